"""The options that several commands share, and what they load."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from syntagma.cli.signatures import Option, as_text
from syntagma.core.errors import ArgumentError

if TYPE_CHECKING:
    from syntagma.pipeline import Pipeline


class RowFormat(StrEnum):
    table = "table"
    csv = "csv"
    jsonl = "jsonl"


def language(help: str) -> Option:
    return Option("--lang", "--language", metavar="L", type=as_text, help=help)


def source(help: str) -> Option:
    return Option("--from", "--source", metavar="L", type=as_text, help=help)


def target(help: str) -> Option:
    return Option("--to", "--target", metavar="L", type=as_text, help=help)


def heading(help: str) -> Option:
    """The name of a table's column."""
    return Option(metavar="NAME", type=as_text, help=help)


def destination(metavar: str, help: str, **settings: Any) -> Option:
    return Option("--output", "-o", metavar=metavar, help=help, **settings)


Lang = Annotated[
    str | None,
    language("The language of the text, or auto. [default: en, unless it is clearly another]"),
]
Model = Annotated[
    str | None,
    Option(
        metavar="PATH",
        help="A model from `syntagma train`, or en-accurate.",
        callback=lambda _, __, name: _model_file(name),
    ),
]
Layers = Annotated[
    str | None,
    Option(
        metavar="A,B",
        help="Any of tags, morphology, lemmas, dependencies, entities, constituents, senses, "
        "roles, coref; default stands for the first five.",
    ),
]
Output = Annotated[
    str | None,
    destination(
        "OUT", "Write to this file.", callback=lambda _, __, path: None if path == "-" else path
    ),
]
TEXT_FORMAT, TABLE_FORMAT = (
    Option("--format", help=f"[default: as OUT's name ends, or {usual}]")
    for usual in ("text", "table")
)
Column = Annotated[
    str | None, heading("The text's column in tables and JSON Lines. [default: text]")
]
Threads = Annotated[int, Option(metavar="N", help="How many threads to use.")]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="The input's encoding, if not UTF-8, UTF-16 or Windows-1252."),
]
Tag = Annotated[str | None, heading("The column of tags: upos, xpos, a heading or a number.")]
Label = Annotated[str | None, heading("The column of labels in a table.")]
Lines = Annotated[bool, Option("--lines", help="Take each line as one sentence or document.")]
Pretokenized = Annotated[
    bool, Option("--pretokenized", help="Read one sentence a line, split at spaces.")
]
Longest = Annotated[
    int | None,
    Option("--max-length", metavar="N", min=1, help="Score only the trees of up to N words."),
]
Voice = Annotated[
    str | None,
    Option(
        metavar="NAME", help="A Piper voice or its .onnx file, or espeak. [default: by language]"
    ),
]
Whisper = Annotated[
    str, Option(metavar="NAME", help="A size such as small, a hub's Whisper, or a folder.")
]

VECTOR_ENDINGS = ("vec", "txt", "bin")

_ALIASES = {"conll": "conllu", "htm": "html", "ptb": "brackets", "mrg": "brackets"}
_OTHER_ENDINGS = "csv tsv json jsonl xml xlsx parquet svg png jpg pdf gz html conllu".split()


def format_of(output: str | None, formats: Iterable[str], default: str) -> str:
    """Return the format that a file's name asks for. One that we do not write is refused."""
    ending = Path(output or "").suffix[1:].lower()
    ending = _ALIASES.get(ending, ending)
    known = [str(form) for form in formats]
    if ending in _OTHER_ENDINGS and ending not in known:
        endings = ", ".join(f".{form}" for form in known if form in _OTHER_ENDINGS)
        fix = f"End the name in {endings} or .txt, or give --format"
        raise ArgumentError(f"there is no format {ending}", at=output, fix=fix)
    return ending if ending in known else default


def load_pipeline(
    lang: str | None, model: str | None, layers: str | None, threads: int
) -> "Pipeline":
    from syntagma.pipeline import Pipeline

    if lang is None and model is None:
        from syntagma.pipeline.choosing import by_language

        return by_language(layers, threads)
    if model is None and str(lang).lower() == "auto":
        return Pipeline.load("auto", layers=layers, threads=threads)
    return Pipeline.load(model_path(lang, model), layers=layers, threads=threads)


def _model_file(name: str | None) -> str | None:
    if name is None:
        return None
    from syntagma.data.resources import is_model_name, shipped_model

    return str(shipped_model(name)) if is_model_name(name) else name


def model_path(lang: str | None, model: str | None) -> Path:
    from syntagma.data import shipped_model

    if lang is not None and model is not None:
        raise ArgumentError("--lang and --model both name a model", fix="Give one of them")
    if str(lang).lower() == "auto":
        raise ArgumentError("this command takes one language for all its input", fix="Name it")
    return shipped_model(lang or "en") if model is None else Path(model)


def model_or_language(lang: str | None, model: str | None) -> Path | str | None:
    """Return the `model` of an index or a batch, which may choose one for each document."""
    return model_path(lang, model) if model else lang and lang.replace("_", "-")
