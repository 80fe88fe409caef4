"""The constraints of Bharati, Chaitanya and Sangal, solved for every solution, cheapest first.

Each group has one head, a mandatory karaka is filled once and an optional one at most once. The
book hands these to an integer program, which gives one answer. Here a non-finite verb also takes
only an unbroken run of groups before it, so a table over the position and the karakas filled so
far packs all the answers. They are unpacked lazily, by algorithm 3 of Huang and Chiang (2005).
"""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from syntagma.core.errors import LimitError

MOST_EDGES = 150_000
DISORDER = 2  # The cost of two karakas that are not in the order of their chart.


class Option(NamedTuple):
    """An arc that a group may have."""

    group: int
    head: int
    label: str
    slot: int | None = None  # The row of the chart that it fills.
    cost: int = 0
    needs: int = 0  # A bit for each row that other groups must then fill.
    reasons: tuple[str, ...] = ()


class Frame(NamedTuple):
    """One chart of one verb group, with the arcs that it offers to each group."""

    verb: int
    number: int
    cost: int
    vacancies: Sequence[int | None]  # The cost of leaving each row empty, or None if it can't be.
    options: Mapping[int, Sequence[Option]]


class Clause(NamedTuple):
    verb: int
    groups: Sequence[int]  # The others, in order. Another clause is there as its verb.


class Answer(NamedTuple):
    cost: int
    arcs: tuple[Option, ...]
    frames: tuple[Frame, ...]


class _Edge(NamedTuple):
    own: Answer
    tails: "tuple[_Node, ...]"


class _Node:
    """The ways to reach a state. Those with the same arcs count once, at their least cost."""

    def __init__(self) -> None:
        self.edges: list[_Edge] = []
        self.least = 0
        self._found: list[Answer] = []
        self._waiting: list[tuple[int, int, tuple[int, ...]]] | None = None
        self._seen: set[object] = set()
        self._last: tuple[int, tuple[int, ...]] | None = None

    def add(self, own: Answer, *tails: "_Node") -> None:
        cost = own.cost + sum(tail.least for tail in tails)
        self.least = min(self.least, cost) if self.edges else cost
        self.edges.append(_Edge(own, tails))

    def ranked(self, rank: int) -> Answer | None:
        if self._waiting is None:
            self._waiting = sorted(
                (own.cost + sum(tail.least for tail in tails), i, (0,) * len(tails))
                for i, (own, tails) in enumerate(self.edges)
            )
        while len(self._found) <= rank:
            if self._last:
                self._follow(self._waiting, *self._last)
                self._last = None
            if not self._waiting:
                return None
            cost, edge, ranks = heapq.heappop(self._waiting)
            self._last = edge, ranks
            (_, arcs, frames), tails = self.edges[edge]
            for tail, its_rank in zip(tails, ranks, strict=True):
                part = tail.ranked(its_rank)
                assert part
                arcs, frames = arcs + part.arcs, frames + part.frames
            if (key := frozenset(arc[:3] for arc in arcs)) not in self._seen:
                self._seen.add(key)
                self._found.append(Answer(cost, arcs, frames))
        return self._found[rank]

    def _follow(
        self, waiting: list[tuple[int, int, tuple[int, ...]]], edge: int, ranks: tuple[int, ...]
    ) -> None:
        own, tails = self.edges[edge]
        for i, tail in enumerate(tails):
            if tail.ranked(ranks[i] + 1):
                moved = (*ranks[:i], ranks[i] + 1, *ranks[i + 1 :])
                parts = filter(None, map(_Node.ranked, tails, moved))
                heapq.heappush(waiting, (own.cost + sum(p.cost for p in parts), edge, moved))
            if ranks[i]:  # So that each tuple of ranks is reached in one way.
                break


class Solver:
    """Solves the problems of one sentence, within one limit on the work."""

    def __init__(self) -> None:
        self._edges = 0

    def solve(
        self, clauses: Sequence[Clause], frames: Mapping[int, Sequence[Frame]]
    ) -> Iterator[Answer]:
        finite, roots = {clause.verb for clause in clauses}, []
        for verb, groups in clauses:
            runs: dict[int, dict[int, _Node]] = {}  # By a non-finite verb's place, and their start.
            for place, group in enumerate(groups):
                if group in frames and group not in finite:
                    runs[place] = self._runs(frames[group], groups[:place], runs)
            roots.append(self._runs(frames[verb], groups, runs).get(0))
        top = _Node()
        if roots and all(roots):
            top.add(Answer(0, (), ()), *filter(None, roots))
        ranks = count()
        return iter(lambda: top.ranked(next(ranks)), None)

    def _runs(
        self, frames: Sequence[Frame], groups: Sequence[int], runs: dict[int, dict[int, _Node]]
    ) -> dict[int, _Node]:
        """Return, for each start, the ways in which a verb can take the groups from there on."""
        complete: dict[int, _Node] = {}
        for frame in frames:
            # A state is the rows that are filled, and those that still have to be.
            table: list[dict[tuple[int, int], _Node]] = [{} for _ in range(len(groups) + 1)]
            needed = sum(1 << i for i, cost in enumerate(frame.vacancies) if cost is None)
            table[-1][0, needed] = first = _Node()
            first.add(Answer(frame.cost, (), (frame,)))
            for end in range(len(groups), -1, -1):
                options = frame.options.get(groups[end - 1], ()) if end else ()
                below = [(start, (node,)) for start, node in runs.get(end - 1, {}).items()]
                for (filled, needed), node in table[end].items():
                    if not needed:
                        empty = (c or 0 for i, c in enumerate(frame.vacancies) if ~filled >> i & 1)
                        complete.setdefault(end, _Node()).add(Answer(sum(empty), (), ()), node)
                    for option in options:
                        bit = 0 if option.slot is None else 1 << option.slot
                        if filled & bit:
                            continue
                        disorder = DISORDER * (filled & (bit - 1)).bit_count() if bit else 0
                        own = Answer(option.cost + disorder, (option,), ())
                        state = filled | bit, (needed | option.needs) & ~(filled | bit)
                        for start, run in below if end - 1 in runs else [(end - 1, ())]:
                            if state not in table[start]:
                                table[start][state] = _Node()
                            table[start][state].add(own, node, *run)
                            self._edges += 1
                if self._edges > MOST_EDGES:
                    cause = f"the sentence needs more than {MOST_EDGES:,} partial solutions"
                    raise LimitError(cause, fix="Parse it a clause at a time")
        return complete
