"""Paninian parsing: word groups, karaka charts and their transformations, and constraints."""

from syntagma.parse.karaka.charts import Chart, Demand
from syntagma.parse.karaka.grammar import KarakaGrammar
from syntagma.parse.karaka.parser import KarakaParser
from syntagma.parse.karaka.solutions import KarakaArc, KarakaSolution, WordGroup

__all__ = [
    "Chart",
    "Demand",
    "KarakaArc",
    "KarakaGrammar",
    "KarakaParser",
    "KarakaSolution",
    "WordGroup",
]
