"""Summaries: a text's own best sentences, by TextRank or LSA, or new ones by a pretrained model."""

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
