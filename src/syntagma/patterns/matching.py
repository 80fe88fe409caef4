"""Matching. All the candidates advance together as arrays, from the pattern's rarest token."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from syntagma.core.arrays import Numbers, distinct, packed, ranges, unpacked
from syntagma.core.errors import LimitError
from syntagma.patterns.syntax import (
    Choice,
    Logic,
    Node,
    Pattern,
    Relation,
    Repeat,
    Run,
    Test,
    Value,
    Word,
    lengths,
)
from syntagma.patterns.tokens import Tokens

MOST_PARTIAL_MATCHES = 50_000_000
_BLOCK = 1 << 16  # Candidates at a time.
_WIDEST_GUESS = 16  # Distances that an anchor may have from the start.


class Found(NamedTuple):
    """Matches in order. For a dependency pattern, `words` has a row of positions for each."""

    starts: Numbers
    ends: Numbers
    words: Numbers | None = None

    def chosen(self, which: Any) -> "Found":
        return Found(
            self.starts[which], self.ends[which], None if self.words is None else self.words[which]
        )


def find(pattern: Pattern, tokens: Tokens) -> Iterator[Found]:
    """Yield every distinct match, overlapping ones too, some at a time."""
    for attribute in pattern.attributes:
        tokens.column(attribute)
    tests = _Tests(tokens)
    if isinstance(pattern.root, Word):
        words = _Trees(tests).matches(pattern.root)
        yield Found(words.min(axis=1), words.max(axis=1) + 1, words)
        return
    bounds = tokens.sentences if pattern.within_sentence else tokens.documents
    root, starts = pattern.root, _candidates(pattern.root, tests)
    single = root.parts[0] if isinstance(root, Run) and len(root.parts) == 1 else None
    if isinstance(single, Value):  # Its candidates are its matches.
        yield Found(starts, starts + 1)
        return
    for first in range(0, len(starts), _BLOCK):
        yield _Runs(tests, starts[first : first + _BLOCK], bounds).matches(root)


def _checked(size: int) -> None:
    if size > MOST_PARTIAL_MATCHES:
        cause = f"the pattern has over {MOST_PARTIAL_MATCHES:,} partial matches at once"
        raise LimitError(cause, fix="Narrow its tokens, or bound its repeats")


def _distinct(sorted_runs: list[Numbers]) -> Numbers:
    _checked(sum(map(len, sorted_runs)))
    return distinct(np.concatenate(sorted_runs))


class _Tests:
    """Each test is tried once on each distinct string, and then on tokens by their numbers."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens, self.size = tokens, int(tokens.documents[-1])
        self._passing: dict[Value, Numbers] = {}
        self._tables: dict[Value, NDArray[np.bool_]] = {}

    def _numbers(self, value: Value) -> Numbers:
        if value not in self._passing:
            self._passing[value] = self.tokens.column(value.attribute).passing(value)
        return self._passing[value]

    def passes(self, test: Test, positions: Numbers) -> NDArray[np.bool_]:
        if isinstance(test, Value):
            column = self.tokens.column(test.attribute)
            if test not in self._tables:
                self._tables[test] = column.table(self._numbers(test))
            return self._tables[test].take(column.codes.take(positions))
        result = np.full(len(positions), test.operator == "&")
        for part in test.parts:
            passed = self.passes(part, positions)
            result = result & passed if test.operator == "&" else result | passed
        return ~result if test.operator == "!" else result

    def estimate(self, test: Test) -> float:
        if isinstance(test, Value):
            return self.tokens.column(test.attribute).estimate(self._numbers(test))
        if test.operator == "!" or not test.parts:
            return self.size + 1
        estimates = [*map(self.estimate, test.parts)]
        return min(estimates) if test.operator == "&" else sum(estimates)

    def positions(self, test: Test) -> Numbers:
        """Return, in order, the tokens that pass."""
        if isinstance(test, Value):
            return self.tokens.column(test.attribute).rows(self._numbers(test))
        if self.estimate(test) > self.size:
            some = np.arange(self.size)
        elif test.operator == "|":
            return _distinct([*map(self.positions, test.parts)])
        else:
            some = self.positions(min(test.parts, key=self.estimate))
        return some[self.passes(test, some)]


def _required(node: Node, least: int, most: float) -> Iterator[tuple[Test, int, float]]:
    """Yield tests that some token of every match passes, with its distances from the start."""
    if isinstance(node, Value | Logic):
        yield node, least, most
    elif isinstance(node, Repeat) and node.least:
        yield from _required(node.part, least, most)
    elif isinstance(node, Run):
        for part in node.parts:
            yield from _required(part, least, most)
            least, most = least + lengths(part)[0], most + lengths(part)[1]
    if not most:
        yield Logic("|", tuple(_openers(node))) if lengths(node)[0] else Logic("&", ()), 0, 0


def _openers(node: Node) -> Iterator[Test]:
    if isinstance(node, Value | Logic):
        yield node
    elif isinstance(node, Repeat):
        yield from _openers(node.part)
    else:
        for part in node.parts:
            yield from _openers(part)
            if isinstance(node, Run) and lengths(part)[0]:
                return


def _candidates(root: Node, tests: _Tests) -> Numbers:
    anchors = [(t, a, int(b)) for t, a, b in _required(root, 0, 0) if b - a < _WIDEST_GUESS]
    test, least, most = min(anchors, key=lambda a: tests.estimate(a[0]) * (a[2] - a[1] + 1))
    found = tests.positions(test)
    starts = [found[found.searchsorted(back) :] - back for back in range(least, most + 1)]
    return starts[0] if least == most else _distinct(starts)


class _Runs:
    """A state is a candidate's number and the position that it has reached, in one integer."""

    def __init__(self, tests: _Tests, starts: Numbers, bounds: Numbers) -> None:
        self._tests, self._starts = tests, starts
        self._limits = bounds[bounds.searchsorted(starts, "right")]

    def matches(self, root: Node) -> Found:
        states = self._after(root, packed(np.arange(len(self._starts)), self._starts))
        candidates, ends = unpacked(states)
        found = Found(self._starts[candidates], ends)
        return found if lengths(root)[0] else found.chosen(found.ends > found.starts)

    def _after(self, node: Node, states: Numbers) -> Numbers:
        if not len(states):
            return states
        if isinstance(node, Choice):
            return _distinct([self._after(part, states) for part in node.parts])
        if isinstance(node, Run):
            for part in node.parts:
                states = self._after(part, states)
            return states
        if isinstance(node, Repeat):
            return self._repeated(node, states)
        candidates, positions = unpacked(states)
        passed = self._tests.passes(node, np.minimum(positions, self._tests.size - 1))
        return states[passed & (positions < self._limits[candidates])] + 1

    def _repeated(self, node: Repeat, states: Numbers) -> Numbers:
        for _ in range(node.least):
            states = self._after(node.part, states)
        reached, size = [states], len(states)
        may_stand_still = not lengths(node.part)[0]
        while len(states) and (node.most is None or len(reached) <= node.most - node.least):
            states = self._after(node.part, states)
            if may_stand_still:
                states = states[~np.isin(states, np.concatenate(reached))]
            reached.append(states)
            _checked(size := size + len(states))
        return _distinct(reached)


class _Trees:
    def __init__(self, tests: _Tests) -> None:
        self._tests = tests
        heads = tests.tokens.heads
        self._heads: Numbers = np.full(tests.size, -1) if heads is None else heads

    def matches(self, root: Word) -> Numbers:
        """Return a row for each way to give the pattern's words distinct tokens."""
        rows = self._rows(root, self._tests.positions(root.test))
        for later in range(1, rows.shape[1]):
            rows = rows[(rows[:, :later] != rows[:, later : later + 1]).all(axis=1)]
        return rows

    def _rows(self, word: Word, positions: Numbers) -> Numbers:
        rows = positions[:, None]
        for relation in word.relations:
            own, others = self._pairs(relation, positions)
            order = np.argsort(packed(own, others), kind="stable")
            own, others = own[order], others[order]
            below = others[:, None]
            if relation.other.relations:
                below = self._rows(relation.other, _distinct([others]))
                pairs, lower = _join(others, below[:, 0])
                own, below = own[pairs], below[lower]
            left, right = _join(rows[:, 0], own)
            rows = np.hstack([rows[left], below[right]])
            positions = _distinct([rows[:, 0]])
        return rows

    def _pairs(self, relation: Relation, positions: Numbers) -> tuple[Numbers, Numbers]:
        """Return the pairs of one of the `positions` and a related token that passes its test."""
        arrow, label, (test, _) = relation
        if arrow[0] == "<":
            lower = positions[self._tests.passes(label, positions)] if label else positions
            lower, upper = self._above(lower, len(arrow) > 1)
            kept = self._tests.passes(test, upper)
            return lower[kept], upper[kept]
        lower = self._tests.positions(Logic("&", (label, test)) if label else test)
        lower, upper = self._above(lower, len(arrow) > 1)
        is_wanted = np.zeros(self._tests.size, bool)
        is_wanted[positions] = True
        return upper[is_wanted[upper]], lower[is_wanted[upper]]

    def _above(self, lower: Numbers, at_any_height: bool) -> tuple[Numbers, Numbers]:
        """Pair each token with its head, or with each token above it."""
        pairs: list[tuple[Numbers, Numbers]] = []
        upper = lower
        while not pairs or (at_any_height and len(upper)):
            upper = self._heads[upper]
            lower, upper = lower[upper >= 0], upper[upper >= 0]
            pairs.append((lower, upper))
            _checked(sum(len(each) for each, _ in pairs))
        return np.concatenate([a for a, _ in pairs]), np.concatenate([b for _, b in pairs])


def _join(keys: Numbers, sorted_keys: Numbers) -> tuple[Numbers, Numbers]:
    """Return the indexes of every pair of equal keys."""
    firsts = sorted_keys.searchsorted(keys)
    counts = sorted_keys.searchsorted(keys, "right") - firsts
    _checked(int(counts.sum()))
    return np.repeat(np.arange(len(keys)), counts), ranges(firsts, counts)
