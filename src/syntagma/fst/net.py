"""A machine as arrays, and its alphabet.

State 0 is the start. Each state's arcs are sorted by their upper and then their lower symbol.
The alphabet is open, as in xfst: `IDENTITY` copies any symbol that is not in the table, and
`UNKNOWN` stands for any such symbol, or on both sides for two that differ.
"""

import math
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import pairwise
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from syntagma.core.arrays import Numbers, offsets_of, packed
from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError

EPSILON, UNKNOWN, IDENTITY = 0, 1, 2
SPECIAL = ("", "@_UNKNOWN_SYMBOL_@", "@_IDENTITY_SYMBOL_@")
UPPER, LOWER, TARGET = 0, 1, 2
BOUNDARY = ".#."
MARKER = "\0marker "  # The start of the names that constructions use for themselves.
# Weights are whole numbers of billionths, held in floats. Their sums are exact, so states that
# should merge do.
UNIT = 1e9
HEAVIEST = 1e30
MOST_ARCS = 30_000_000


class Net(NamedTuple):
    symbols: tuple[str, ...]  # `SPECIAL`, and then the others in order.
    starts: Numbers  # State `s` has the arcs from `starts[s]` up to `starts[s + 1]`.
    arcs: Numbers  # Rows of upper symbol, lower symbol and target.
    weights: Numbers
    finals: Numbers  # Infinite where a state is not final.

    @property
    def size(self) -> int:
        return len(self.finals)

    @property
    def alphabet(self) -> tuple[str, ...]:
        return self.symbols[len(SPECIAL) :]

    @property
    def spellings(self) -> tuple[str, ...]:
        """What each symbol is in a string. `?` stands for any other."""
        return ("", "?", "?", *self.alphabet)

    @property
    def sources(self) -> Numbers:
        return np.repeat(np.arange(self.size, dtype=np.int32), self.starts[1:] - self.starts[:-1])

    @property
    def ends(self) -> Numbers:
        return np.flatnonzero(self.finals < math.inf)

    @property
    def is_open(self) -> bool:
        labels = self.arcs[:, :TARGET]
        return bool(((labels == UNKNOWN) | (labels == IDENTITY)).any())

    @property
    def is_acceptor(self) -> bool:
        uppers = self.arcs[:, UPPER]
        return bool(((uppers == self.arcs[:, LOWER]) & (uppers != UNKNOWN)).all())

    @property
    def is_weighted(self) -> bool:
        return bool(self.weights.any() or self.finals[self.ends].any())


def in_units(weight: object) -> float:
    if not isinstance(weight, float | int | Real):
        raise ArgumentTypeError(f"a weight must be a number, not {weight!r}")
    if not abs(float(weight)) < HEAVIEST:
        raise ArgumentError(f"a weight must be finite and below {HEAVIEST:g}, not {weight}")
    return float(round(float(weight) * UNIT))


def check_size(arcs: int) -> None:
    if arcs > MOST_ARCS:
        raise LimitError(
            f"the machine would have {arcs:,} arcs, and the limit is {MOST_ARCS:,}",
            fix="Build it in smaller parts, and apply them in turn",
        )


def table(names: Iterable[str]) -> tuple[str, ...]:
    return (*SPECIAL, *sorted(set(names).difference(SPECIAL)))


def numbering(symbols: Sequence[str]) -> dict[str, int]:
    return dict(zip(symbols, range(len(symbols)), strict=True))


def rows(uppers: Any, lowers: Any, targets: Any, count: int) -> Numbers:
    """Return `count` arcs. Each column is an array or one number."""
    arcs = np.empty((count, 3), np.int32)
    arcs[:, UPPER], arcs[:, LOWER], arcs[:, TARGET] = uppers, lowers, targets
    return arcs


def assembled(
    symbols: tuple[str, ...], sources: Numbers, arcs: Numbers, weights: Numbers, finals: Numbers
) -> Net:
    """Make a net of arcs in any order."""
    if len(finals) * len(symbols) ** 2 < 2**63:
        keys = (sources.astype(np.int64) * len(symbols) + arcs[:, UPPER]) * len(symbols)
        order = np.argsort(keys + arcs[:, LOWER], kind="stable")
    else:
        order = np.lexsort((arcs[:, LOWER], packed(sources, arcs[:, UPPER])))
    starts = offsets_of(np.bincount(sources, minlength=len(finals)), np.int32)
    return Net(symbols, starts, arcs.take(order, axis=0), weights[order], finals)


def listed(
    arcs: Sequence[tuple[int, int, str, str, float]],
    finals: Mapping[int, float],
    alphabet: Iterable[str] = (),
) -> Net:
    """Make a net of (source, target, upper, lower, weight) rows."""
    sources, targets, uppers, lowers, weights = zip(*arcs, strict=True) if arcs else [()] * 5
    symbols = table([*alphabet, *uppers, *lowers])
    number = numbering(symbols).__getitem__
    ends = np.full(max(0, *sources, *targets, *finals, 0) + 1, math.inf)
    ends[list(finals)] = list(finals.values())
    labelled = rows([*map(number, uppers)], [*map(number, lowers)], targets, len(arcs))
    return assembled(symbols, np.array(sources, np.int32), labelled, np.array(weights, float), ends)


def relabelled(net: Net, uppers: object, lowers: object) -> Net:
    arcs = rows(uppers, lowers, net.arcs[:, TARGET], len(net.arcs))
    return assembled(net.symbols, net.sources, arcs, net.weights, net.finals)


def _renumbered(net: Net, symbols: tuple[str, ...], numbers: Mapping[str, int]) -> Net:
    arcs = net.arcs.copy()
    new = np.array([numbers[name] for name in net.symbols], np.int32)
    arcs[:, :TARGET] = new[arcs[:, :TARGET]]
    return Net(symbols, net.starts, arcs, net.weights, net.finals)


def declared(net: Net, names: Iterable[str]) -> Net:
    """Add symbols to a net's table, so that its open arcs no longer match them."""
    symbols = table([*net.symbols, *names])
    return _renumbered(net, symbols, numbering(symbols))


def _widened(net: Net, symbols: tuple[str, ...], numbers: Mapping[str, int]) -> Net:
    """Give a net a larger table. Its open arcs are copied for each new symbol."""
    renumbered = _renumbered(net, symbols, numbers)
    if not net.is_open:
        return renumbered
    arcs = renumbered.arcs
    known = {*net.symbols, BOUNDARY}
    new = np.array(
        [i for i, name in enumerate(symbols) if name not in known and not name.startswith(MARKER)],
        np.int32,
    )
    origins, parts = [np.arange(len(arcs))], [arcs]

    def copy(chosen: Numbers, uppers: Numbers | None, lowers: Numbers | None) -> None:
        found = np.flatnonzero(chosen)
        if len(found):
            count = len(new if uppers is None else uppers)
            check_size(len(arcs) + len(found) * count)
            origins.append(found.repeat(count))
            parts.append(arcs[origins[-1]])
            for side, labels in enumerate([uppers, lowers]):
                if labels is not None:
                    parts[-1][:, side] = np.tile(labels, len(found))

    above, below = arcs[:, UPPER] == UNKNOWN, arcs[:, LOWER] == UNKNOWN
    copy(arcs[:, UPPER] == IDENTITY, new, new)
    copy(above, new, None)
    copy(below, None, new)
    if (above & below).any():
        check_size(len(new) ** 2)
        firsts, seconds = np.nonzero(new[:, None] != new)
        copy(above & below, new[firsts], new[seconds])
    each = np.concatenate(origins)
    sources, weights = net.sources[each], net.weights[each]
    return assembled(symbols, sources, np.concatenate(parts), weights, net.finals)


def harmonized(*nets: Net) -> list[Net]:
    """Give nets one table."""
    symbols = table(name for net in nets for name in net.symbols)
    numbers = numbering(symbols)
    return [
        net if len(net.symbols) == len(symbols) else _widened(net, symbols, numbers) for net in nets
    ]


def narrowed(net: Net, forget: Container[str] = (BOUNDARY,)) -> Net:
    """Drop the symbols that no arc has. An open net drops only markers and those to `forget`."""
    used = np.zeros(len(net.symbols), bool)
    used[net.arcs[:, :TARGET]] = True
    if used[UNKNOWN] or used[IDENTITY]:
        used |= [not (name in forget or name.startswith(MARKER)) for name in net.symbols]
    used[: len(SPECIAL)] = True
    if used.all():
        return net
    arcs = net.arcs.copy()
    arcs[:, :TARGET] = (used.cumsum() - 1)[arcs[:, :TARGET]]
    return net._replace(symbols=tuple(net.symbols[i] for i in np.flatnonzero(used)), arcs=arcs)


def to_arrays(net: Net) -> dict[str, Numbers]:
    names = net.alphabet
    return {
        "symbols": np.frombuffer("".join(names).encode("utf-8", "surrogatepass"), np.uint8),
        "lengths": np.array([*map(len, names)], np.int32),
        "starts": net.starts,
        "arcs": net.arcs,
        "weights": net.weights if net.weights.any() else net.weights[:0],
        "finals": net.finals,
    }


def from_arrays(arrays: Mapping[str, Numbers]) -> Net:
    """Check all that a kernel relies on. A fault is a `ValueError` or a `LookupError`."""

    def column(name: str, dtype: type, dimensions: int = 1) -> Numbers:
        if arrays[name].dtype != dtype or arrays[name].ndim != dimensions:
            raise ValueError(f"{name} is the wrong kind of array")
        return np.ascontiguousarray(arrays[name])

    text = column("symbols", np.uint8).tobytes().decode("utf-8", "surrogatepass")
    cuts = offsets_of(column("lengths", np.int32)).tolist()
    symbols = (*SPECIAL, *(text[start:stop] for start, stop in pairwise(cuts)))
    starts, arcs = column("starts", np.int32), column("arcs", np.int32, 2)
    weights, finals = column("weights", np.float64), column("finals", np.float64)
    net = Net(symbols, starts, arcs, weights if len(weights) else np.zeros(len(arcs)), finals)
    if not (
        symbols == table(symbols)
        and len(starts) == len(finals) + 1 > 1
        and arcs.shape == (len(net.weights), 3)
        and starts[0] == 0
        and starts[-1] == len(arcs)
        and (starts[:-1] <= starts[1:]).all()
        and arcs.min(initial=0) >= 0
        and max(arcs[:, side].max(initial=0) for side in (UPPER, LOWER)) < len(symbols)
        and arcs[:, TARGET].max(initial=0) < len(finals)
        and ((arcs[:, UPPER] == IDENTITY) == (arcs[:, LOWER] == IDENTITY)).all()
        and np.isfinite(weights).all()
        and (finals > -math.inf).all()
    ):
        raise ValueError("the arrays do not fit each other")
    falls = np.zeros(len(arcs) + 1, bool)
    falls[1 : len(arcs)] = np.diff(packed(arcs[:, UPPER], arcs[:, LOWER])) < 0
    falls[starts] = False
    if falls.any():
        raise ValueError("the arcs are out of order")
    return net
