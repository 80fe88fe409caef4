"""WordNet as a dictionary: what a user typed, and each sense as plain values."""

from typing import Any

from syntagma.core.errors import MissingResourceError
from syntagma.wordnet import lookup
from syntagma.wordnet.reader import WordNet
from syntagma.wordnet.senses import Synset
from syntagma.wordnet.translations import ENGLISH, language_code


class NoEntryError(MissingResourceError):
    """WordNet is there, but the word is not in it."""


def look_up(wordnet: WordNet, word: str, pos: str | None, lang: str) -> list[Synset]:
    """Return the senses of a word, or that of a name such as dog.n.01. None is an error."""
    if lookup.is_name(word):
        return [wordnet.synset(word)]
    if found := wordnet.synsets(word, pos, lang):
        return found
    is_known, is_english = bool(wordnet.synsets(word, lang=lang)), language_code(lang) == ENGLISH
    near = lookup.near_words(wordnet.database, word) if is_english and not is_known else []
    fix = f"Did you mean {' or '.join(near)}?" if near else None
    raise NoEntryError(f"WordNet has no entry for {word!r}" + f" as {pos}" * is_known, fix=fix)


def record(synset: Synset, lang: str) -> dict[str, Any]:
    related = {name: [own.name() for own in found] for name, found in synset.relations().items()}
    for lemma in synset.lemmas():
        for name, found in lemma.relations().items():
            related[name] = [*dict.fromkeys(related.get(name, []) + [x.name() for x in found])]
    return {
        "name": synset.name(),
        "pos": synset.pos(),
        "lemmas": synset.lemma_names(lang),
        "definition": synset.definition(),
        "examples": synset.examples(),
        "relations": related,
    }
