"""Applying a machine to strings, in one direction."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from syntagma.core.arrays import packed
from syntagma.core.checks import check_text, check_tokens
from syntagma.core.errors import LimitError
from syntagma.core.garbage import collector_paused
from syntagma.fst._kernels.lookup import Index, Search
from syntagma.fst._kernels.splitter import Splitter
from syntagma.fst.flags import flag_table
from syntagma.fst.net import EPSILON, IDENTITY, TARGET, UNIT, UNKNOWN, UPPER, Net, listed
from syntagma.fst.paths import best_pairs

MOST_OUTPUTS = 100_000
MOST_STEPS = 10_000_000  # And 20 more for each symbol of the input.

_BEST = "Ask for the best few with best=10"


class Step(NamedTuple):
    """One arc of a path. An empty side is `0`."""

    source: int
    upper: str
    lower: str
    target: int
    weight: float

    @property
    def pair(self) -> str:
        return f"{self.upper}:{self.lower}"


class Lookup:
    def __init__(self, net: Net, side: int) -> None:
        flags, features = flag_table(net.symbols)
        visible = np.where(flags[:, 0], EPSILON, np.arange(len(flags))).astype(np.int32)
        keys = np.where(visible == IDENTITY, UNKNOWN, visible)
        arcs = np.empty((len(net.arcs), 4), np.int32)
        arcs[:, 0], arcs[:, 1] = keys.take(net.arcs[:, side]), visible.take(net.arcs[:, 1 - side])
        arcs[:, 2], arcs[:, 3] = net.arcs[:, TARGET], net.arcs[:, side]
        if side == UPPER and not features:
            self._order = np.arange(len(arcs))
        else:
            self._order = np.argsort(packed(net.sources, arcs[:, 0]), kind="stable")
        self._arcs, self._weights = arcs.take(self._order, axis=0), net.weights[self._order]
        self._net, self._side = net, side
        self._spellings = net.spellings
        readable = {net.symbols[i]: i for i in visible.tolist() if i > IDENTITY}
        arranged = (self._spellings, net.starts, self._arcs, self._weights, net.finals)
        self._index = Index(Splitter(readable), arranged, flags, len(features))
        self._idle: list[Any] = []  # Searches that no thread is using.

    def _search(self) -> Any:
        return Search(self._index, MOST_OUTPUTS, MOST_STEPS)

    def outputs(self, text: str, unit: float = 0) -> list[Any]:
        """Return the outputs, with their weights in `unit`s unless that is 0."""
        try:
            search = self._idle.pop()
        except IndexError:
            search = self._search()
        try:
            found: list[Any] = search.outputs(text, unit)
        except OverflowError as error:
            raise _refusal(error, text) from None
        if search.is_small:
            self._idle.append(search)
        return found

    def all_outputs(self, texts: Iterable[str]) -> list[list[str]]:
        listed = texts if type(texts) is list else check_tokens(texts)  # The kernel checks a list.
        results: list[list[str]] = []
        try:
            with collector_paused():
                self._search().all_outputs(listed, results)
        except OverflowError as error:
            raise _refusal(error, listed[len(results)]) from None
        return results

    def _lattice(self, text: str) -> tuple[bytes, list[float]]:
        try:
            return self._search().lattice(check_text(text))  # type: ignore[no-any-return]
        except OverflowError as error:
            raise _refusal(error, text) from None

    def accepts(self, text: str) -> bool:
        return min(self._lattice(text)[1]) < np.inf

    def best(self, text: str, count: int) -> list[tuple[str, float]]:
        """Return the best outputs, however many there are in all."""
        edges, finals = self._lattice(text)
        arcs = []
        for source, target, arc, token in np.frombuffer(edges, np.int32).reshape(-1, 4).tolist():
            written = self._arcs.item(arc, 1)
            output = chr(~token) if written == IDENTITY else self._spellings[written]
            arcs.append((source, target, "", output, self._weights.item(arc)))
        lattice = listed(arcs, dict(enumerate(finals)))
        return [(output, weight) for _, output, weight in best_pairs(lattice, count)]

    def paths(self, text: str) -> Iterator[tuple[str, list[Step]]]:
        """Return the best path to each output."""
        try:
            paths = self._search().paths(text)
        except OverflowError as error:
            raise _refusal(error, text) from None
        return ((output, self._steps(path)) for output, path in paths)

    def _steps(self, path: list[tuple[int, int]]) -> list[Step]:
        steps, source = [], 0
        for arc, token in path:
            *labels, target = self._net.arcs[self._order[arc]].tolist()
            sides = [self._spellings[label] or "0" for label in labels]
            for side, label in enumerate(labels):
                if label == IDENTITY or (label == UNKNOWN and side == self._side):
                    sides[side] = chr(~token)
            weight = self._weights.item(arc) / UNIT
            steps.append(Step(source, sides[UPPER], sides[1], target, weight))
            source = target
        return steps


def _refusal(error: OverflowError, text: str) -> LimitError:
    shown = repr(text if len(text) < 50 else f"{text[:40]}…")
    if error.args == ("cycle",):
        cause = (
            f"{shown} has infinitely many outputs, or no best one: on its way is a cycle that "
            "reads nothing, and writes something or has a negative weight"
        )
        return LimitError(cause, fix=f"To insert once, write [..] -> x, not 0 -> x. {_BEST}")
    if error.args == ("outputs",):
        cause = f"{shown} has more than the limit of {MOST_OUTPUTS:,} outputs, if they end at all"
    else:
        cause = f"{shown} has so many paths or outputs that it passed {MOST_STEPS:,} steps"
    return LimitError(cause, fix=f"Compose the rules with a lexicon. {_BEST}")
