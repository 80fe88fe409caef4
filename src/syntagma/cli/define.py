"""`syntagma define`."""

import json
import shutil
import textwrap
from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

from syntagma.cli import options
from syntagma.cli.output import write_all
from syntagma.cli.signatures import Argument, Option, as_text
from syntagma.core.errors import ArgumentError

if TYPE_CHECKING:
    from syntagma.wordnet import Synset, WordNet

_SHOWN = {"hypernyms": "kind of", "instance_hypernyms": "instance of", "antonyms": "opposite"}


class Format(StrEnum):
    text = "text"
    json = "json"
    svg = "svg"


def define(
    word: Annotated[
        list[str],
        Argument(
            metavar="WORD...", type=as_text, help="A word or phrase, or a name like dog.n.01."
        ),
    ],
    pos: Annotated[
        str | None, Option(metavar="P", help="Only this of noun, verb, adj and adv.")
    ] = None,
    lang: Annotated[str, options.language("The word's language, such as fr.")] = "eng",
    sentence: Annotated[
        str | None,
        Option(
            "--in", metavar="TEXT", type=as_text, help="Only the sense that it has in this text."
        ),
    ] = None,
    relations: Annotated[bool, Option("--relations", help="List every relation.")] = False,
    version: Annotated[
        str, Option("--wordnet", metavar="V", help="3.0, 3.1, 2021 or a folder.")
    ] = "3.0",
    form: Annotated[Format | None, options.TEXT_FORMAT] = None,
    output: options.Output = None,
) -> None:
    """Look a word up in WordNet. The svg format draws the hypernyms of its senses.

    \b
    Examples:
      syntagma define bank
      syntagma define bank --in "We fished from the bank of the river."
      syntagma define dog.n.01 -o dog.svg
    """
    from syntagma.wordnet import WordNet, entries

    chosen = form or options.format_of(output, Format, "text")
    synsets = _senses(WordNet(version), " ".join(word), pos, lang, sentence)
    if chosen == Format.svg:
        write_all([synsets[0].hypernym_graph(*synsets[1:]).to_svg(), "\n"], output)
        return
    records = [entries.record(synset, lang) for synset in synsets]
    if chosen == Format.json:
        write_all([json.dumps(records, ensure_ascii=False, indent=2), "\n"], output)
    else:
        write_all(["\n".join("".join(_lines(each, relations)) for each in records)], output)


def _senses(
    wordnet: "WordNet", word: str, pos: str | None, lang: str, sentence: str | None
) -> "list[Synset]":
    from syntagma.wordnet import entries, lookup, translations

    found = entries.look_up(wordnet, word, pos, lang)
    if sentence is None or lookup.is_name(word):
        return found
    from syntagma.tokenize import word_tokenize
    from syntagma.wsd import SenseModel

    tokens = word_tokenize(sentence)
    is_english = translations.language_code(lang) == translations.ENGLISH
    index = lookup.position_of(wordnet.database, word, tokens) if is_english else None
    if index is None:
        raise ArgumentError(f"{word!r} is not an English word of that text")
    sense = SenseModel.load(wordnet=wordnet).disambiguate(tokens, index, pos=pos)
    return [sense] if sense else found


def _lines(record: dict[str, Any], every_relation: bool) -> Iterator[str]:
    lines = [record["definition"], *(f'"{example}"' for example in record["examples"])]
    for name, found in record["relations"].items():
        if every_relation or name in _SHOWN:
            lines.append(f"{_SHOWN.get(name, name.replace('_', ' '))}: {', '.join(found)}")
    yield f"{record['name']}  {', '.join(record['lemmas']).replace('_', ' ')}\n"
    width = min(max(shutil.get_terminal_size((100, 0)).columns, 30), 100)
    for line in lines:
        yield textwrap.fill(line, width, initial_indent="  ", subsequent_indent="    ") + "\n"
