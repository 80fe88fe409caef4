"""The options that several commands share, and what they load."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from typer import Option

from syntagma.core.errors import ArgumentError, FormatError
from syntagma.core.reading import find_files, read_text, source_name
from syntagma.core.writing import StrPath

if TYPE_CHECKING:
    from syntagma.doc import Doc
    from syntagma.pipeline import Pipeline

Lang = Annotated[
    str | None,
    Option(
        "--lang",
        metavar="L",
        help="The language of the text, or auto. [default: en, unless it is clearly another]",
    ),
]
Model = Annotated[
    str | None, Option("--model", metavar="PATH", help="A model from `syntagma train`.")
]
Layers = Annotated[
    str | None,
    Option(
        metavar="A,B",
        help="Any of tags, morphology, lemmas, dependencies, entities, constituents, senses, "
        "roles, coref; default stands for the first five.",
    ),
]
Output = Annotated[str | None, Option("--output", "-o", metavar="OUT", help="Write to this file.")]
TEXT_FORMAT, TABLE_FORMAT = (
    Option("--format", case_sensitive=False, help=f"[default: as OUT's name ends, or {usual}]")
    for usual in ("text", "table")
)
Column = Annotated[
    str | None,
    Option(metavar="NAME", help="The text's column in tables and JSON Lines. [default: text]"),
]
Threads = Annotated[int, Option(metavar="N", help="How many threads to use.")]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="The input's encoding, if not UTF-8, UTF-16 or Windows-1252."),
]
Tag = Annotated[
    str | None,
    Option(metavar="NAME", help="The column of tags: upos, xpos, a heading or a number."),
]
Label = Annotated[str | None, Option(metavar="NAME", help="The column of labels in a table.")]
Lines = Annotated[bool, Option("--lines", help="Take each line as one sentence or document.")]
Pretokenized = Annotated[
    bool, Option("--pretokenized", help="Read one sentence a line, split at spaces.")
]
Longest = Annotated[
    int | None,
    Option("--max-length", metavar="N", min=1, help="Score only the trees of up to N words."),
]

VECTOR_ENDINGS = ("vec", "txt", "bin")

_MALT_ROW = re.compile(r"(?m)\s*[^#\s]\S*[\t ]+\S+[\t ]+[0-9]+(?:[\t ]+\S+)?[\t \r]*$")
_ALIASES = {"conll": "conllu", "htm": "html", "ptb": "brackets", "mrg": "brackets"}


class Reading(NamedTuple):
    """How to read the files that a user's own model learns from, or is applied to."""

    column: str | None = None
    encoding: str | None = None
    language: str = "en"
    lines: bool = False
    pretokenized: bool = False
    tag: str | None = None
    label: str | None = None
    longest: int | None = None  # These three are for scoring trees.
    tagged: bool = False
    labelled: bool = True
    is_language_given: bool = False

    def _options(self) -> dict[str, Any]:
        return {"column": self.column, "encoding": self.encoding, "any_column": True}

    def docs(self, paths: Sequence[StrPath], **watching: Any) -> "Iterator[Doc]":
        from syntagma.pipeline.splitting import read_split

        splitting: Any = {"lines": self.lines, "pretokenized": self.pretokenized}
        return read_split(
            *paths, language=self.language, **splitting, **self._options(), **watching
        )

    def sentences(
        self, paths: Sequence[StrPath], unit: str = "word", **watching: Any
    ) -> Iterator[Any]:
        """Yield lists of words or, for a model of characters, strings."""
        from syntagma.doc.conllu_writer import one_line
        from syntagma.pipeline.splitting import token_lists

        for doc in self.docs(paths, **watching):
            yield from (
                token_lists(doc) if unit == "word" else (one_line(s.text) for s in doc.sentences)
            )

    def texts(self, paths: Sequence[StrPath], **watching: Any) -> Iterator[tuple[str, str]]:
        """Yield the place and the text of each document, or of each line."""
        from syntagma.doc.document import Doc, with_treebanks

        for each in with_treebanks(*paths, **self._options(), **watching):
            source, text = each.source or "", each.text if isinstance(each, Doc) else each.read()
            lines = enumerate(text.split("\n"), 1) if self.lines else ()
            parts = [(f"{source}:{number}", line) for number, line in lines] or [(source, text)]
            yield from (part for part in parts if part[1].strip())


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


def model_path(lang: str | None, model: str | None) -> Path:
    from syntagma.data import shipped_model

    if lang is not None and model is not None:
        raise ArgumentError("--lang and --model both name a model", fix="Give one of them")
    if str(lang).lower() == "auto":
        raise ArgumentError("this command takes one language for all its input", fix="Name it")
    return shipped_model(lang or "en") if model is None else Path(model)


def read_treebank(path: StrPath, encoding: str | None) -> "Doc":
    """Read CoNLL-U, or MaltParser's lines of a word, a tag, a head and perhaps a relation."""
    from syntagma.corpus.treebanks import check_heads
    from syntagma.doc import Doc, conllu_reader
    from syntagma.parse.dependencygraph import DependencyGraph, doc_of

    text, source = read_text(path, encoding), source_name(path)
    if _MALT_ROW.match(text):
        doc = doc_of(DependencyGraph.all_in(text, source))
    else:
        doc = Doc(conllu_reader.parse(text, source))
        check_heads(doc.columns, source, text)
    if not doc:
        raise FormatError("there are no sentences in it", at=path, fix="Name a CoNLL-U treebank")
    doc.columns.source = str(path)
    return doc


def read_treebanks(paths: list[str], encoding: str | None) -> "list[Doc]":
    return [read_treebank(path, encoding) for path in find_files(paths)]
