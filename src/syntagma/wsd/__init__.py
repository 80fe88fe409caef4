"""Choosing the sense that a word has in its context. This needs WordNet."""

from syntagma.wsd.api import Disambiguator, FirstSense
from syntagma.wsd.corpora import Tagged, read_semcor, read_senseval
from syntagma.wsd.model import EncoderSenseModel, SenseModel, disambiguate
from syntagma.wsd.overlap import Lesk, lesk
from syntagma.wsd.walking import PageRank

__all__ = [
    "Disambiguator",
    "EncoderSenseModel",
    "FirstSense",
    "Lesk",
    "PageRank",
    "SenseModel",
    "Tagged",
    "disambiguate",
    "lesk",
    "read_semcor",
    "read_senseval",
]
