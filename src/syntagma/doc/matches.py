"""Patterns on one document."""

from itertools import repeat

import numpy as np

from syntagma.core.garbage import collector_paused
from syntagma.doc.columns import Columns
from syntagma.doc.views import Span, Token
from syntagma.patterns import Column, Pattern, Tokens, find


class Match(Span):
    """The span of a match. `words` are its tokens, in the pattern's order."""

    __slots__ = ("_positions",)

    def __init__(
        self, columns: Columns, first: int, stop: int, positions: list[int] | None
    ) -> None:
        self._columns, self._first, self._stop = columns, first, stop
        self.label, self._positions = None, positions

    @property
    def words(self) -> list[Token]:
        positions = self._positions or range(self._first, self._stop)
        return [Token(self._columns, position) for position in positions]


def matches(columns: Columns, pattern: Pattern) -> list[Match]:
    labels = {**columns.labels, "word": columns.words.forms}
    tokens = Tokens(
        {name: Column(*column) for name, column in labels.items()},
        np.append(columns.sentence_starts, [len(columns)]),
        np.array([0, len(columns)]),
        columns.numbers.get("head"),
    )
    result: list[Match] = []
    with collector_paused():
        for starts, ends, words in find(pattern, tokens) if len(columns) else ():
            positions = repeat(None) if words is None else words.tolist()
            result += map(Match, repeat(columns), starts.tolist(), ends.tolist(), positions)
    return result
