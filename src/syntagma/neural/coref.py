"""The head that finds chains of coreference, by ranking the antecedents of each mention."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from syntagma.core import container
from syntagma.core.arrays import offsets_of
from syntagma.core.strings import Labels
from syntagma.doc.columns import Columns
from syntagma.doc.words import NEW_PARAGRAPH
from syntagma.neural._kernels import mentions as kernel
from syntagma.neural.annotator import Annotator, Batch
from syntagma.neural.heads import EDGE_WIDTH, Head, Ints

LINK_WIDTH = 64
LINK_COLUMNS = 3 * EDGE_WIDTH, 3 * EDGE_WIDTH + LINK_WIDTH  # As an anaphor, and as an antecedent.

_AT_ONCE = 128  # Mentions. Their scores stay in cache.
_MOST_NAMES = 100_000


class Mentions(NamedTuple):
    """Mentions in the order of their heads. Their words count from `origin`."""

    table: Ints
    vectors: NDArray[np.float32]
    origin: int = 0


_NONE = Mentions(np.empty((0, kernel.FIELDS), np.int32), np.empty((0, 2 * LINK_WIDTH), np.float32))


class CorefHead(Head):
    LAYER = "coref"
    WIDTH = LINK_COLUMNS[1] + LINK_WIDTH

    def __init__(self, annotator: Annotator, about: Any, arrays: container.Arrays) -> None:
        super().__init__(annotator, about, arrays)
        self._links = self._summer("links", kernel.LINK_SIZES, LINK_WIDTH, 0, LINK_WIDTH)

    def read(self, found: list[Mentions], batch: Batch) -> None:
        """Add the mentions of a batch to those `found`."""
        words = self._describe(batch)
        if len(table := kernel.find(words)):
            vectors = self._vectors(batch)
            self._edges.reaches(words, vectors, table)
            found.append(Mentions(table, vectors[table[:, kernel.ROW], LINK_COLUMNS[0] :]))

    def link(self, table: Ints, vectors: NDArray[np.float32], old: int, origin: int) -> None:
        """Give chains to the mentions after the `old` ones."""
        for first in range(old, len(table), _AT_ONCE):
            items = kernel.link_items(table, first, min(first + _AT_ONCE, len(table)))
            scores = self._run(self._perceptron, "hidden", self._links.hidden(items, vectors), 1)
            kernel.link(table, items, scores, origin)


def by_text(found: Sequence[Mentions], texts: Sequence[Columns]) -> list[Mentions]:
    """Sort the mentions of texts that were analysed together, and give each text its own."""
    if len(found) == len(texts) == 1 and len(texts[0].sentence_starts) == 1:
        return [*found]
    table = np.concatenate([each.table for each in [_NONE, *found]])
    order = table[:, kernel.WORD].argsort(kind="stable")
    table, vectors = table[order], np.concatenate([x.vectors for x in [_NONE, *found]])[order]
    origins = offsets_of(map(len, texts))
    cuts = table[:, kernel.WORD].searchsorted(origins).tolist()
    return [
        Mentions(table[first:stop], vectors[first:stop], origin)
        for first, stop, origin in zip(cuts, cuts[1:], origins.tolist(), strict=False)
    ]


class Linker:
    """Links the mentions of one text, which may come in pieces.

    A piece is held until no later mention can reach it, so the cuts change nothing.
    """

    def __init__(self, head: CorefHead) -> None:
        self._head = head
        self._recent = _NONE
        self._mentions = self._words = self._chains = 0
        self._held: deque[tuple[Columns, Ints, int]] = deque()  # With the word where each ends.
        self._numbers: dict[int, int] = {}  # By chain, once it has two mentions; 0 until written.
        self._named: dict[int, tuple[int, int]] = {}  # Each name's chain number, and its last word.

    def add(self, columns: Columns, new: Mentions) -> None:
        old, (table, vectors, origin) = len(self._recent.table), new
        if old:
            table = np.concatenate([self._recent.table, table])
            vectors = np.concatenate([self._recent.vectors, vectors])
        if len(table):
            starts, marks = columns.sentence_starts, columns.words.marks
            kernel.number(table, old, starts, marks, NEW_PARAGRAPH, origin)
            self._head.link(table, vectors, old, self._mentions - old)
        for i, chain in enumerate(table[old:, kernel.CHAIN].tolist(), self._mentions):
            if chain != i:
                self._numbers.setdefault(chain, 0)
        self._mentions += len(new.table)
        self._words += len(columns)
        self._held.append((columns, table[old:].copy(), self._words))
        first = table[:, kernel.WORD].searchsorted(-kernel.REACH)
        self._recent = Mentions(table[first:], vectors[first:])

    def finished(self, *, at_end: bool) -> Iterator[Columns]:
        """Yield the pieces that nothing more can change, with their chains."""
        while self._held and (at_end or self._words - self._held[0][2] > kernel.REACH):
            columns, table, end = self._held.popleft()
            bits = [""] * len(columns)
            if len(table) and (self._numbers or self._named):
                kernel.brackets(table, self._numbered(table, end), bits)
            columns.labels["coref"] = Labels.of(bits)
            yield columns
        if not at_end:
            tables = [self._recent.table, *(table for _, table, _ in self._held)]
            alive = {chain for table in tables for chain in table[:, kernel.CHAIN].tolist()}
            self._numbers = {x: number for x, number in self._numbers.items() if x in alive}

    def _numbered(self, table: Ints, end: int) -> list[int]:
        """Number chains as they appear. A name that returns from out of reach keeps its chain."""
        numbers, named, result = self._numbers, self._named, []
        for word, chain, name in table[:, kernel.WORD : kernel.NAME + 1].tolist():
            number = numbers.get(chain)
            if not number and name in named and end + word - named[name][1] > kernel.REACH:
                number = numbers[chain] = named[name][0]
            elif number == 0:
                number = numbers[chain] = self._chains = self._chains + 1
            if name and number and (len(named) < _MOST_NAMES or name in named):
                named[name] = number, end + word
            result.append(number or 0)
        return result
