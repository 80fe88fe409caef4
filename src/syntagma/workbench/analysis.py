"""Analysing a text, alone or in a batch with others."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from syntagma import doc
from syntagma.core.errors import ArgumentError
from syntagma.data import shipped_languages
from syntagma.neural.annotator import shipped_annotator
from syntagma.pipeline import Pipeline
from syntagma.pipeline.languages import LanguagePolicy
from syntagma.pipeline.layers import BENEATH, LAYERS, choose_layers
from syntagma.workbench.jobs import collecting_warnings, perform
from syntagma.workbench.messages import Answer, Reply, Request, Text, as_json, encoded, example
from syntagma.workbench.sentences import Sentence

LANGUAGES = shipped_languages()

if TYPE_CHECKING:
    Language = str
    Layer = str
else:  # Only these names pass, so that none can be taken for the path of a model.
    Language, Layer = Literal["auto", *LANGUAGES], Literal["default", *LAYERS]

SAMPLE = "Asha Verma joined Google in 2007. She builds self-driving cars."


def _listed(names: Any) -> Any:
    return [*map(str.strip, names.split(",", 99))] if isinstance(names, str) else names


class AnalyzeRequest(Request):
    model_config = example(text=SAMPLE)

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


def pipeline_for(lang: str, layers: Sequence[str] | None) -> Pipeline:
    return _loaded(lang, None if layers is None else frozenset(layers))


@lru_cache(1)  # Another page, or an export, is likely to be asked for.
def analysed(pipeline: Pipeline, text: str, pretokenized: bool) -> doc.Doc:
    return pipeline(text, pretokenized=pretokenized)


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
        pipeline = pipeline_for(request.language(), request.layers)
    return _written(pipeline(request.text, pretokenized=request.pretokenized), warned)


def analyze_together(requests: Sequence[AnalyzeRequest]) -> list[Reply]:
    """Return what `analyze` does for each, with those that want the same in one batch."""
    groups: defaultdict[tuple[Pipeline, bool], dict[int, list[str]]] = defaultdict(dict)
    replies: dict[int, Reply] = {}
    with suppress(Exception):  # Alone, each meets its own error and no other.
        for number, request in enumerate(requests):
            with collecting_warnings() as warned:
                pipeline = pipeline_for(request.language(), request.layers)
            groups[pipeline, request.pretokenized][number] = warned
        for (pipeline, pretokenized), own in groups.items():
            docs = pipeline.pipe([requests[i].text for i in own], pretokenized=pretokenized)
            replies |= zip(own, map(_written, docs, own.values()), strict=True)
    return [replies.get(i) or perform(partial(analyze, each)) for i, each in enumerate(requests)]


def warm_up() -> None:
    analyze(AnalyzeRequest(text=SAMPLE))
