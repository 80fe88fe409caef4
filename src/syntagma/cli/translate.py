"""`syntagma translate`."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from syntagma.cli import options
from syntagma.cli.inputs import Files, Inputs
from syntagma.cli.output import write_all, written_rows
from syntagma.cli.signatures import Option
from syntagma.core.errors import ArgumentError, FileError, LanguageError
from syntagma.core.reading import ending_of

_OWN_ENDINGS = ("model", "translator", "toml")  # Such a name is not looked for on the hub.
_BATCH = 64  # Documents, such as the rows of a table, that are translated together.


class Format(StrEnum):
    text = "text"
    csv = "csv"
    jsonl = "jsonl"


def _load(model: str | None, source: str | None, target: str | None, beams: int | None) -> Any:
    from syntagma import translate as package
    from syntagma.classify.language_names import code_of, name_of

    if model is None and target is None:
        fix = "Name a language with --to, or a translator with --model"
        raise ArgumentError("there is no language to translate into", fix=fix)
    if model is None or not Path(model).is_file():
        if model and ending_of(model) in _OWN_ENDINGS and not Path(model).exists():
            raise FileError("there is no such file", at=model, fix="Check the path")
        return package.NeuralTranslator.load(model, source=source, target=target, beams=beams)
    kind = package.TransferTranslator if ending_of(model) == "toml" else package.Translator
    translator: Any = kind.load(model)
    for asked, own, side in (source, translator.source, "from"), (target, translator.target, "to"):
        if asked and own and code_of(asked) != code_of(own):
            cause = f"it translates {side} {name_of(own)}, not {name_of(code_of(asked))}"
            raise LanguageError(cause, at=model, fix="Name another model")
    if beams:
        translator.beams = beams
    return translator


def _rows(translator: Any, documents: Iterable[Any], lines: bool) -> Iterator[tuple[str, str, str]]:
    rest = ((each.source, each.read()) for each in documents)
    while batch := list(islice(rest, _BATCH)):
        places, texts = zip(*batch, strict=True)
        try:
            translator.check_languages(texts, places)
        except LanguageError as error:
            raise LanguageError(error.cause, at=error.at or places[0], fix=error.fix) from None
        found = translator.translate_many(texts, lines=lines)
        yield from ((*given, text) for given, text in zip(batch, found, strict=True))


def translate(
    files: Files = None,
    model: Annotated[
        str | None,
        Option(
            metavar="MODEL",
            help="A trained translator, a transfer lexicon (.toml), or a pretrained model's name "
            "or folder. [default: google-t5/t5-small, for English to German, French or Romanian]",
        ),
    ] = None,
    source: Annotated[str | None, options.source("The language of the text.")] = None,
    target: Annotated[str | None, options.target("The language to write.")] = None,
    lines: Annotated[
        bool, Option("--lines", help="Keep every line end, even one in mid-sentence.")
    ] = False,
    beams: Annotated[int | None, Option(metavar="N", min=1, help="Hypotheses to keep.")] = None,
    form: Annotated[Format | None, options.TEXT_FORMAT] = None,
    column: options.Column = None,
    encoding: options.Encoding = None,
    output: options.Output = None,
) -> None:
    """Translate text sentence by sentence, and keep its paragraphs.

    \b
    Examples:
      syntagma translate brief.txt --model de-en.model
      echo "The house is small." | syntagma translate --to de
      syntagma translate reviews.csv --column body --to fr -o french.csv
    """
    inputs = Inputs(files, output, model)
    chosen = form or options.format_of(output, Format, "text")
    from syntagma.core.documents import read_documents

    translator = _load(model, source, target, beams)
    with inputs.reading(streaming=True) as watching:
        documents = read_documents(*inputs.paths, column=column, encoding=encoding, **watching)
        rows = inputs.unless_all_skipped(_rows(translator, documents, lines))
        if chosen == "text":
            write_all((text.removesuffix("\n") + "\n" for _, _, text in rows if text), output)
        else:
            write_all(written_rows(["source", "text", "translation"], rows, chosen), output)
    inputs.finish()
