"""The Analyse view: texts and files in, and analyses, pictures and exports out."""

import codecs
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from syntagma import doc, wordnet
from syntagma.core.documents import documents_in
from syntagma.core.drawing import printable
from syntagma.core.errors import ArgumentError, LimitError
from syntagma.core.rows import csv_lines
from syntagma.data import shipped_languages
from syntagma.doc import records
from syntagma.doc.formats import WRITERS
from syntagma.neural.annotator import shipped_annotator
from syntagma.pipeline import Pipeline
from syntagma.pipeline.languages import LanguagePolicy
from syntagma.pipeline.layers import BENEATH, LAYERS, choose_layers
from syntagma.workbench import limits, words
from syntagma.workbench.jobs import collecting_warnings, perform
from syntagma.workbench.messages import (
    Answer,
    Name,
    Reply,
    Request,
    Text,
    as_json,
    encoded,
    example,
)
from syntagma.workbench.sentences import Chain, DrawnSentence, Predicate, Sentence

LANGUAGES = shipped_languages()
FILES = {
    "conllu": ("conllu", "text/plain"),
    "jsonl": ("jsonl", "application/jsonl"),
    "csv": ("csv", "text/csv"),
    "html": ("html", "text/html"),
    "brackets": ("mrg", "text/plain"),
    "table": ("txt", "text/plain"),
}

if TYPE_CHECKING:
    Language = Layer = Format = str
else:  # Only these names pass, so that none can be taken for the path of a model.
    Language, Layer = Literal["auto", *LANGUAGES], Literal["default", *LAYERS]
    Format = Literal[*FILES]

_SAMPLE = "Asha Verma joined Google in 2007. She builds self-driving cars."


def _listed(names: Any) -> Any:
    return [*map(str.strip, names.split(",", 99))] if isinstance(names, str) else names


class AnalyzeRequest(Request):
    model_config = example(text=_SAMPLE)

    text: Text
    lang: Language | None = None
    """Without it the model is English, unless the text is clearly in another shipped language."""
    layers: Annotated[list[Layer], Field(max_length=20), BeforeValidator(_listed)] | None = None
    """`default` stands for tags, morphology, lemmas, dependencies and entities."""
    pretokenized: bool = False
    """Whether each line is a sentence, and spaces part its words."""

    @property
    def is_costly(self) -> bool:
        return any(name in BENEATH for name in self.layers or ())

    def language(self) -> str:
        if self.lang not in (None, "auto"):
            return str(self.lang)
        return LanguagePolicy(LANGUAGES, None if self.lang else "en").choose(self.text)


class Analysis(Answer):
    lang: str
    sentences: list[Sentence]


@lru_cache(32)
def _loaded(lang: str, layers: frozenset[str] | None) -> Pipeline:
    return Pipeline(shipped_annotator(lang), layers)


def _pipeline(lang: str, layers: Sequence[str] | None) -> Pipeline:
    return _loaded(lang, None if layers is None else frozenset(layers))


def layers_of(lang: str) -> list[str]:
    found, trained = [], shipped_annotator(lang).model.description.layers
    for name in LAYERS:
        with suppress(ArgumentError):
            choose_layers(name, trained, lang)
            found.append(name)
    return found


def _written(document: doc.Doc, warned: list[str]) -> Reply:
    """The library's lines of JSON go out as they are, so that no token becomes an object."""
    sentences = encoded(document.to_jsonl()[:-1]).replace(b"\n", b",")
    parts = as_json(document.lang), sentences, as_json(warned)
    return Reply(b'{"lang":%b,"sentences":[%b],"warnings":%b}' % parts)


def analyze(request: AnalyzeRequest) -> Reply:
    """Analyse a text.

    Each sentence is what `syntagma analyze --format jsonl` writes for it.
    """
    with collecting_warnings() as warned:
        pipeline = _pipeline(request.language(), request.layers)
    return _written(pipeline(request.text, pretokenized=request.pretokenized), warned)


def analyze_together(requests: Sequence[AnalyzeRequest]) -> list[Reply]:
    """Return what `analyze` does for each, with those that want the same in one batch."""
    groups: defaultdict[tuple[Pipeline, bool], dict[int, list[str]]] = defaultdict(dict)
    replies: dict[int, Reply] = {}
    with suppress(Exception):  # Alone, each meets its own error and no other.
        for number, request in enumerate(requests):
            with collecting_warnings() as warned:
                pipeline = _pipeline(request.language(), request.layers)
            groups[pipeline, request.pretokenized][number] = warned
        for (pipeline, pretokenized), own in groups.items():
            docs = pipeline.pipe([requests[i].text for i in own], pretokenized=pretokenized)
            replies |= zip(own, map(_written, docs, own.values()), strict=True)
    return [replies.get(i) or perform(partial(analyze, each)) for i, each in enumerate(requests)]


def warm_up() -> None:
    analyze(AnalyzeRequest(text=_SAMPLE))


class ViewRequest(AnalyzeRequest):
    model_config = example(text=_SAMPLE, layers=["default", "constituents", "roles", "coref"])

    offset: int = Field(0, ge=0, le=limits.TEXT)
    """The first sentence to draw, from 0."""
    limit: int = Field(20, ge=1, le=100)


class View(Answer):
    lang: str
    layers: list[str]
    """Those that ran."""
    sentence_count: int
    token_count: int
    offset: int
    sentences: list[DrawnSentence]
    chains: list[Chain]
    """Those of the whole text."""
    senses: dict[str, str]
    """The definition of each sense on this page."""


@lru_cache(1)  # The next page is likely to be asked for.
def _analysed(pipeline: Pipeline, text: str, pretokenized: bool) -> doc.Doc:
    return pipeline(text, pretokenized=pretokenized)


def view(request: ViewRequest) -> View:
    """Analyse a text, and draw a page of its sentences.

    A layer that the language lacks, or senses without WordNet, is left out with a warning.
    """
    lang, asked = request.language(), ["default"] if request.layers is None else request.layers
    lacking = [name for name in asked if name not in ("default", *layers_of(lang))]
    warned = [f"The model for {lang} has no {', '.join(lacking)}."] if lacking else []
    if "senses" in asked and "senses" not in lacking and not words.has_wordnet():
        lacking.append("senses")
        warned.append("Senses need WordNet. Run `syntagma data get wordnet`.")
    pipeline = _pipeline(lang, [name for name in asked if name not in lacking])
    document, layers = _analysed(pipeline, request.text, request.pretokenized), pipeline.layers
    page = document.sentences[request.offset : request.offset + request.limit]
    drawn = [_drawn(document, sentence, layers) for sentence in page]
    senses = (token.sense for each in drawn for token in each.tokens if token.sense)
    return View(
        lang=lang,
        layers=[*layers],
        sentence_count=len(document.sentences),
        token_count=len(document),
        offset=request.offset,
        sentences=drawn,
        chains=Chain.all_in(document) if "coref" in layers else [],
        senses={name: wordnet.synset(name).definition() for name in senses},
        warnings=warned,
    )


def _drawn(document: doc.Doc, sentence: doc.Sentence, layers: Sequence[str]) -> DrawnSentence:
    drawers = {
        "entities": partial(sentence.to_html, "entities"),
        "dependencies": sentence.to_svg,
        "constituents": lambda: sentence.tree.to_svg(),
        "roles": partial(sentence.to_html, "roles"),
        "coref": partial(sentence.to_html, "coref"),
    }
    (line,) = records.json_lines(document.columns, sentence.number, sentence.number + 1)
    return DrawnSentence(
        **json.loads(line),
        pictures={name: draw() for name, draw in drawers.items() if name in layers},
        predicates=Predicate.all_in(sentence) if "roles" in layers else [],
    )


class ExportRequest(AnalyzeRequest):
    model_config = example(text=_SAMPLE, format="conllu")

    format: Format = "conllu"


def export(request: ExportRequest) -> Reply:
    """Analyse a text, and get the result as a file."""
    needed = {"brackets": ["constituents"], "html": ["entities", "dependencies"]}
    asked = ["default"] if request.layers is None else request.layers
    pipeline = _pipeline(request.language(), [*asked, *needed.get(request.format, [])])
    document = _analysed(pipeline, request.text, request.pretokenized)
    if request.format == "csv":  # Without the mark, Excel reads it as Windows-1252.
        body = codecs.BOM_UTF8 + encoded("".join(_csv(document)))
    else:
        body = encoded("".join(WRITERS[request.format]([document])))
    suffix, media_type = FILES[request.format]
    attached = {"content-disposition": f'attachment; filename="analysis.{suffix}"'}
    return Reply(body, 200, media_type, attached)


def _csv(document: doc.Doc) -> Iterator[str]:
    table = records.word_table(document.columns, 0, len(document.sentences))
    numbers = [each.number + 1 for each in document.sentences for _ in range(len(each))]
    rows = zip(numbers, *table.values(), strict=True)
    return csv_lines(["sentence", *table], (["" if x is None else x for x in row] for row in rows))


class Upload(Request):
    name: Annotated[str, Field(max_length=1000)] = "upload.txt"
    """Its ending tells the format. It is never opened."""
    column: Name | None = None
    """The column of a table that has the text. By default it is found."""
    encoding: Annotated[str, Field(max_length=40, pattern=r"^[A-Za-z0-9_ -]*$")] | None = None


class FileText(Answer):
    text: str
    documents: int
    """How many were joined, such as the rows of a table."""


def read(upload: Upload, data: bytes) -> FileText:
    name = printable(upload.name).replace("\\", "/").rpartition("/")[2]
    pieces, size, count = [], 0, 0
    for each in documents_in(data, name, column=upload.column, encoding=upload.encoding):
        pieces.append("\n\n" * bool(count))
        size, count = size + len(pieces[-1]), count + 1
        for chunk in each.chunks:
            pieces.append(chunk)
            if (size := size + len(chunk)) > limits.TEXT:
                cause = f"this file has over {limits.TEXT:,} characters"
                raise LimitError(cause, at=name, fix="Give it to `syntagma analyze`")
        if each.is_conllu:
            pieces = [doc.Doc.from_conllu("".join(pieces)).text]
    whole = "".join(pieces).encode("utf-16", "surrogatepass")  # No request may hold a lone one.
    return FileText(text=whole.decode("utf-16", "replace"), documents=count)
