"""Summaries: a text's own best sentences, by TextRank or LSA, or new ones by a pretrained model."""

import sys
from types import ModuleType

from syntagma.metrics.overlap import corpus_rouge, rouge
from syntagma.summarize.api import METHODS, abstractive, lsa, steps, summarize, textrank
from syntagma.summarize.results import Sentence, Summary

__all__ = [
    "METHODS",
    "Sentence",
    "Summary",
    "abstractive",
    "corpus_rouge",
    "lsa",
    "rouge",
    "steps",
    "summarize",
    "textrank",
]


class _Callable(ModuleType):
    """So that `sg.summarize(text)` does what it says."""

    __call__ = staticmethod(summarize)


sys.modules[__name__].__class__ = _Callable
