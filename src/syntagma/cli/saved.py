"""Opening a model of any kind that a command can use."""

from importlib import import_module
from typing import Any

from syntagma.cli.options import VECTOR_ENDINGS
from syntagma.cli.reading import starts_with
from syntagma.core import container
from syntagma.core.errors import ModelError
from syntagma.core.reading import ending_of
from syntagma.core.writing import MAGIC

PIPELINE = "pipeline"
CONSTITUENT_PARSERS = {
    "treebank grammar": "parse.TreebankParser",
    "DOP parser": "parse.DOPParser",
    "DOP1 parser": "parse.DOP1",
    "lexicalised parser": "parse.LexicalisedParser",
    "reranker": "parse.Reranker",
}

_CLASSES = {
    **CONSTITUENT_PARSERS,
    "tagger": "tag.TaggerI",
    "chunker": "chunk.TaggerChunker",
    "entity recognizer": "chunk.EntityRecognizer",
    "dependency parser": "parse.TransitionParser",
    "text classifier": "classify.TextClassifier",
    "language model": "lm.LanguageModel",
    "word vectors": "vectors.WordVectors",
    "topics": "vectors.LDA",
    "translator": "translate.Translator",
}


def kind_of(path: str) -> str:
    """Our own files say what they are. Those of other programs go by their names."""
    if (kind := container.kind_of(path)) is None:
        foreign = {"arpa": "language model", **dict.fromkeys(VECTOR_ENDINGS, "word vectors")}
        return foreign.get(ending_of(path), PIPELINE)
    if kind not in (PIPELINE, *_CLASSES):
        raise ModelError(f"no command uses a saved {kind}", at=path, fix="Load it in Python")
    return kind


def is_model(path: str) -> bool:
    return starts_with(path, MAGIC)


def load(path: str) -> Any:
    kind = kind_of(path)
    package, name = _CLASSES[kind].split(".")
    owner = getattr(import_module(f"syntagma.{package}"), name)
    if container.kind_of(path):
        return owner.load(path)
    return owner.from_arpa(path) if kind == "language model" else owner.read(path)
