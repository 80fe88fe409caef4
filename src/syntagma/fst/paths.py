"""A net's strings: all of them, the best few, and whether two nets have the same."""

import math
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice

import numpy as np

from syntagma.core.checks import check_count
from syntagma.core.errors import LimitError
from syntagma.fst import operations as op
from syntagma.fst.net import (
    IDENTITY,
    LOWER,
    TARGET,
    UNIT,
    UNKNOWN,
    UPPER,
    Net,
    harmonized,
    listed,
)

MOST_PAIRS = 5_000_000
MOST_STEPS = 500_000  # In search of one more path.

Pair = tuple[str, str, float]
Path = list[int]


def count(net: Net) -> int | float:
    """Return the number of paths of a trim net."""
    starts, targets = net.starts.tolist(), net.arcs[:, TARGET].tolist()
    entering = np.bincount(net.arcs[:, TARGET], minlength=net.size).tolist()
    ways, ready = [1] + [0] * (net.size - 1), [] if entering[0] else [0]
    for state in ready:
        for target in targets[starts[state] : starts[state + 1]]:
            ways[target] += ways[state]
            entering[target] -= 1
            if not entering[target]:
                ready.append(target)
    return math.inf if any(entering) else sum(ways[state] for state in net.ends.tolist())


def all_pairs(net: Net) -> list[Pair]:
    """Return each distinct pair of strings, by weight and then in alphabetical order."""
    net = op.compact(net)
    if (total := count(net)) > MOST_PAIRS:
        many = "infinitely many" if total == math.inf else f"more than {MOST_PAIRS:,}"
        raise LimitError(f"this machine has {many} paths", fix="Ask for a few with best=10")
    names, starts, finals = net.spellings, net.starts.tolist(), net.finals.tolist()
    rows = zip(net.arcs.tolist(), net.weights.tolist(), strict=True)
    arcs = [(target, names[upper], names[lower], w) for (upper, lower, target), w in rows]
    found, stack = [], [(0, "", "", 0.0)]
    while stack:
        state, upper, lower, weight = stack.pop()
        if finals[state] < math.inf:
            found.append((weight + finals[state], upper, lower))
        for target, above, below, cost in arcs[starts[state] : starts[state + 1]]:
            stack.append((target, upper + above, lower + below, weight + cost))
    best: dict[tuple[str, str], float] = {}
    for weight, upper, lower in sorted(found):
        best.setdefault((upper, lower), weight / UNIT)
    return [(*pair, weight) for pair, weight in best.items()]


def best_paths(net: Net) -> Iterator[tuple[Pair, Path]]:
    """Yield the best path of each distinct pair in a trim net, by weight and then by length.

    This is A* with the exact weight and length to go, so it never leaves the paths it yields.
    """
    if not len(net.ends):
        return
    names, to_go = net.spellings, op.distances(net)
    sizes = np.array([*map(len, names)])
    lengths = sizes[net.arcs[:, UPPER]] + sizes[net.arcs[:, LOWER]]
    is_best = net.weights + to_go[net.arcs[:, TARGET]] <= to_go[net.sources]
    ends = np.where(net.finals <= to_go, 0, math.inf)
    left = op.distances(net._replace(weights=np.where(is_best, lengths, math.inf), finals=ends))
    # Each entry: weight and length expected, the strings, state or -1, weight so far, last arc.
    heap = [(0.0, 0.0, "", "", 0, 0.0, -1, -1)]
    seen: set[tuple[int, str, str]] = set()
    trail: list[tuple[int, int]] = []
    budget = MOST_STEPS
    while heap:
        _, _, upper, lower, state, weight, arc, before = heappop(heap)
        if (state, upper, lower) in seen:
            continue
        seen.add((state, upper, lower))
        if state < 0:
            path = []
            while before > 0:
                arc, before = trail[before]
                path.append(arc)
            yield (upper, lower, weight / UNIT), path[::-1]
            budget = MOST_STEPS
            continue
        trail.append((arc, before))
        here, length = len(trail) - 1, len(upper) + len(lower)
        if (total := weight + net.finals.item(state)) < math.inf:
            heappush(heap, (total, length, upper, lower, -1, total, -1, here))
        for arc in range(net.starts.item(state), net.starts.item(state + 1)):
            above, below, target = net.arcs[arc].tolist()
            total = weight + net.weights.item(arc)
            rank = total + to_go.item(target), length + lengths.item(arc) + left.item(target)
            strings = upper + names[above], lower + names[below]
            heappush(heap, (*rank, *strings, target, total, arc, here))
            budget -= 1 + length // 500
        if budget < 0:
            raise LimitError(f"the search for the next best path passed {MOST_STEPS:,} steps")


def _first_paths(net: Net, count: int) -> Iterator[tuple[Pair, Path]]:
    return islice(best_paths(net), check_count("the number of paths", count, 0, MOST_PAIRS))


def best_pairs(net: Net, count: int) -> list[Pair]:
    return [pair for pair, _ in _first_paths(op.trimmed(net), count)]


def shortest(net: Net, count: int) -> Net:
    net = op.trimmed(net)
    arcs: list[tuple[int, int, str, str, float]] = []
    finals = {}
    for _, path in _first_paths(net, count):
        source = state = 0
        for arc in path:
            upper, lower, state = net.arcs[arc].tolist()
            labels = net.symbols[upper], net.symbols[lower]
            arcs.append((source, len(arcs) + 1, *labels, net.weights.item(arc)))
            source = len(arcs)
        finals[source] = net.finals.item(state)
    return op.compact(listed(arcs, finals, net.symbols))


def _same_paths(first: Net, second: Net) -> bool:
    a, b = harmonized(op.minimized(first), op.minimized(second))
    a, b = op.trimmed(a), op.trimmed(b)  # The larger table may have changed the order of states.
    return all(np.array_equal(x, y) for x, y in zip(a[1:], b[1:], strict=True))


def _is_identity(net: Net) -> bool:
    """In a trim net that only copies, each state has one delay between the two sides."""
    delays: dict[int, tuple[list[int], list[int]]] = {0: ([], [])}
    for source, (upper, lower, target) in zip(net.sources.tolist(), net.arcs.tolist(), strict=True):
        above, below = delays[source]  # Breadth-first order has reached it.
        if UNKNOWN in (upper, lower) or (upper == IDENTITY and (above or below)):
            return False
        above, below = above + [upper] * bool(upper), below + [lower] * bool(lower)
        shared = min(len(above), len(below))
        delay = above[shared:], below[shared:]
        if above[:shared] != below[:shared] or delays.setdefault(target, delay) != delay:
            return False
    return not any(any(delays[state]) for state in net.ends.tolist())


def _agree(first: Net, second: Net) -> bool:
    """Tell whether the two give one and the same output wherever both give any."""
    return _is_identity(op.composition(op.inversion(op.unweighted(first)), op.unweighted(second)))


def equivalent(first: Net, second: Net) -> bool:
    """Tell whether two nets have the same pairs of strings, with the same weights."""
    first, second = op.compact(first), op.compact(second)
    if first.symbols == second.symbols and all(map(np.array_equal, first[1:], second[1:])):
        return True
    if not all(_same_paths(op.domain(first, s), op.domain(second, s)) for s in (UPPER, LOWER)):
        return False
    if (same := _same_paths(first, second)) or (first.is_acceptor and second.is_acceptor):
        return same
    # Equal relations may still line their two sides up differently.
    if not all(
        _same_paths(*(op.projection(n, s) for n in (first, second))) for s in (UPPER, LOWER)
    ):
        return False
    for a, b in ((first, second), (op.inversion(first), op.inversion(second))):
        if _agree(a, a) or _agree(b, b):
            return _agree(a, b)
    first, second = (op.trimmed(net) for net in harmonized(first, second))
    if count(first) <= MOST_PAIRS and not first.is_open:
        return all_pairs(first) == all_pairs(second)
    if set(best_pairs(first, 500)) != set(best_pairs(second, 500)):
        return False
    raise LimitError(
        "these transducers agree on their first 500 pairs, but line them up differently, and "
        "for ambiguous ones with cycles no method can always tell if they agree on all",
        fix="Compose each with a finite set of words, and compare those",
    )
