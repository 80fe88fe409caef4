"""The algebra of nets. Results are compact: trim, with no empty arcs, and with states merged."""

import math
from collections.abc import Callable, Collection, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from syntagma.core.arrays import Numbers, distinct, packed
from syntagma.core.errors import ArgumentError, LimitError
from syntagma.fst._kernels import constructions
from syntagma.fst.net import (
    BOUNDARY,
    EPSILON,
    IDENTITY,
    LOWER,
    MOST_ARCS,
    SPECIAL,
    TARGET,
    UNKNOWN,
    UPPER,
    Net,
    assembled,
    check_size,
    harmonized,
    listed,
    narrowed,
    numbering,
    relabelled,
    rows,
)

# A construction may go this far beyond a multiple of the size of what it was given.
MOST_STATES = 1_000_000
MOST_STEPS = 50_000_000

_BLOWN_UP = (
    "Such growth comes of a long fixed distance, or of many rules with no lexicon above them"
)
_NEVER_ENDS = "Two cycles with the same labels and different weights make this endless"


def _built(net: Net, kernel: Callable[..., list[bytes]], *arguments: Any) -> Net:
    starts, arcs, weights, finals = _checked(kernel, net, *arguments)
    return Net(
        net.symbols,
        np.frombuffer(starts, np.int32),
        np.frombuffer(arcs, np.int32).reshape(-1, 3),
        np.frombuffer(weights),
        np.frombuffer(finals),
    )


def _checked(kernel: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return kernel(*arguments)
    except FloatingPointError:
        cause = "a cycle has a negative weight, so no path is best"
        raise ArgumentError(cause, fix="Raise the weights on the cycle") from None


def _limited(
    name: str, kernel: Callable[..., Any], nets: Sequence[Net], *flags: object, fix: str = _BLOWN_UP
) -> Net:
    states = MOST_STATES + 4 * sum(net.size for net in nets)
    steps = MOST_STEPS + 20 * sum(len(net.arcs) for net in nets)
    try:
        return _built(nets[0], kernel, *nets[1:], *flags, (states, min(steps, 10 * MOST_ARCS)))
    except OverflowError as error:
        raise LimitError(f"{name} passed its limit of {error}", fix=fix) from None


def trimmed(net: Net) -> Net:
    return _built(net, constructions.trim)


def _alive(net: Net) -> Net:
    """Trim only if there are dead ends. The subset construction ignores what it cannot reach."""
    is_dead = constructions.live_states(net) < 0
    return trimmed(net) if is_dead.any() and is_dead[net.arcs[:, TARGET]].any() else net


def distances(net: Net) -> Numbers:
    return _checked(constructions.distances, net)  # type: ignore[no-any-return]


def without_epsilons(net: Net) -> Net:
    return _limited("removing empty arcs", constructions.subsets, [_alive(net)], False, False)


def compact(net: Net) -> Net:
    """Determinise and minimise, with each weight as part of its label. This always ends."""
    merged = _limited("determinisation", constructions.subsets, [_alive(net)], True, False)
    return narrowed(_built(merged, constructions.minimize))


def determinized(net: Net) -> Net:
    weighted = net.is_weighted
    fix = _NEVER_ENDS if weighted else _BLOWN_UP
    return _limited(
        "determinisation", constructions.subsets, [_alive(net)], True, weighted, fix=fix
    )


def minimized(net: Net) -> Net:
    """Return the least deterministic net, with its weights as near the start as they go."""
    if not net.is_weighted or not len((net := determinized(net)).ends):
        return compact(net)
    to_go = distances(net)
    merged = _built(_reweighted(net, to_go), constructions.minimize)
    owed = np.zeros(merged.size)
    owed[0] = -to_go[0]  # There is no initial weight, so the start's arcs carry it.
    return narrowed(_reweighted(merged, owed))


def _reweighted(net: Net, potentials: Numbers) -> Net:
    weights = net.weights + potentials[net.arcs[:, TARGET]] - potentials[net.sources]
    return net._replace(weights=weights, finals=net.finals - potentials)


def string(symbols: Sequence[str]) -> Net:
    return listed([(i, i + 1, x, x, 0) for i, x in enumerate(symbols)], {len(symbols): 0})


def any_of(symbols: Collection[str]) -> Net:
    return listed([(0, 1, x, x, 0) for x in symbols], {1: 0})


NOTHING = listed([], {})
EMPTY = string([])
EDGE = string([BOUNDARY])
ANY = string([SPECIAL[IDENTITY]])
ANYTHING = listed([(0, 0, SPECIAL[IDENTITY], SPECIAL[IDENTITY], 0)], {0: 0})


def spliced(frame: Net, parts: Sequence[tuple[int, int, Net]]) -> Net:
    """Put each (source, target, net) between two states of a frame. The result is not compact."""
    check_size(sum(len(net.arcs) + 1 for _, _, net in parts))
    frame, *nets = harmonized(frame, *(net for _, _, net in parts))
    sizes = [net.size for net in nets]
    offsets = np.array([*accumulate(sizes, initial=frame.size)])[:-1]
    entries, exits = (np.array([part[i] for part in parts], np.int64) for i in (0, 1))
    every = [frame, *nets]
    arcs = np.concatenate([net.arcs for net in every])
    arcs[len(frame.arcs) :, TARGET] += offsets.repeat([len(net.arcs) for net in nets])
    finals = np.concatenate([net.finals for net in every])
    degrees = np.concatenate([net.starts[1:] - net.starts[:-1] for net in every])
    ends = np.flatnonzero(finals[frame.size :] < math.inf)
    targets = np.concatenate([offsets, exits.repeat(sizes)[ends]])
    ends += frame.size
    weights = np.concatenate([*(net.weights for net in every), np.zeros(len(nets)), finals[ends]])
    finals[ends] = math.inf
    sources = np.concatenate([np.arange(len(finals)).repeat(degrees), entries, ends])
    arcs = np.concatenate([arcs, rows(EPSILON, EPSILON, targets, len(targets))])
    return assembled(frame.symbols, sources, arcs, weights, finals)


def _frame(*finals: int) -> Net:
    return listed([], dict.fromkeys(finals, 0))


def union(*nets: Net) -> Net:
    if len(nets) < 2:
        return nets[0] if nets else NOTHING
    return compact(spliced(_frame(1), [(0, 1, net) for net in nets]))


def concatenation(*nets: Net) -> Net:
    if len(nets) < 2:
        return nets[0] if nets else EMPTY
    return compact(chained(*nets))


def chained(*nets: Net) -> Net:
    """Concatenate, and leave the result as it comes, for `difference` to take away."""
    return spliced(_frame(len(nets)), [(i, i + 1, net) for i, net in enumerate(nets)])


def star(net: Net) -> Net:
    return compact(spliced(_frame(0), [(0, 0, net)]))


def repetition(net: Net, least: int, most: int | None) -> Net:
    """Repeat from `least` to `most` times, or without end."""
    if most is not None and most < least:
        return NOTHING
    copies = least if most is None else most
    if copies * net.size > MOST_STATES + 4 * net.size:
        raise LimitError(f"{copies:,} copies would pass the limit of {MOST_STATES:,} states")
    if net.finals[0] == 0 and net.weights.min(initial=0) >= 0:
        least = 0  # Skipping the empty copies keeps the subsets small.
        net = difference(net, EMPTY)
    parts = [(i, i + 1, net) for i in range(copies)]
    if most is None:
        parts.append((copies, copies, net))
    return compact(spliced(_frame(*range(least, copies + 1)), parts))


def containing(net: Net) -> Net:
    return concatenation(ANYTHING, net, ANYTHING)


def composition(first: Net, *others: Net, together: bool = False) -> Net:
    """Compose from the left. A net on the way is made compact only if it has grown."""
    net, enough = first, 1.25 * len(first.arcs)
    for other in others:
        if len(net.arcs) > enough:
            net = compact(_in_order(net))
            enough = 1.25 * len(net.arcs)
        pair = harmonized(net, other)
        net = _alive(_limited("composition", constructions.compose, pair, together))
    return compact(_in_order(net)) if others else net


def _in_order(net: Net) -> Net:
    return assembled(net.symbols, net.sources, *net[2:])


def _stepwise(net: Net) -> Net:
    return net if net.arcs[:, :TARGET].any(axis=1).all() else without_epsilons(net)


def intersection(first: Net, second: Net) -> Net:
    """Transducers are compared as strings of symbol pairs, here and in `difference`."""
    nets = harmonized(_stepwise(first), _stepwise(second))
    return compact(_limited("intersection", constructions.intersect, nets))


def difference(first: Net, second: Net) -> Net:
    a, b = harmonized(_stepwise(first), _stepwise(unweighted(second)))
    labels = [packed(net.arcs[:, UPPER], net.arcs[:, LOWER]) for net in (a, b)]
    needed = distinct(labels[0])
    loops = (b.sources == b.arcs[:, TARGET]) & np.isin(labels[1], needed)
    owners = distinct(packed(b.sources[loops], needed.searchsorted(labels[1][loops]))) >> 32
    traps = (np.bincount(owners, minlength=b.size) == len(needed)) & (b.finals < math.inf)
    return compact(_limited("subtraction", constructions.subtract, [a, b], traps.view(np.uint8)))


def complement(net: Net) -> Net:
    if not net.is_acceptor:
        raise ArgumentError("a transducer has no complement", fix="Take one of its sides first")
    return difference(ANYTHING, net)


def unweighted(net: Net) -> Net:
    finals = np.where(net.finals < math.inf, 0, math.inf)
    return net._replace(weights=np.zeros(len(net.arcs)), finals=finals)


def weighted(net: Net, weight: float) -> Net:
    return net._replace(finals=net.finals + weight)


def _one_side(net: Net, side: int, onto: int) -> Net:
    labels = np.where(net.arcs[:, side] == IDENTITY, UNKNOWN, net.arcs[:, side])
    return relabelled(net, *((labels, EPSILON) if onto == UPPER else (EPSILON, labels)))


def cross_product(first: Net, second: Net) -> Net:
    """Pair symbols from the left, and what is left over with nothing."""
    above, below = _one_side(first, UPPER, UPPER), _one_side(second, LOWER, LOWER)
    if not (first.is_acceptor and second.is_acceptor):
        above, below = compact(above), compact(below)
    return composition(above, below, together=True)


def projection(net: Net, side: int) -> Net:
    labels = np.where(net.arcs[:, side] == UNKNOWN, IDENTITY, net.arcs[:, side])
    return compact(relabelled(net, labels, labels))


def domain(net: Net, side: int = UPPER) -> Net:
    return projection(unweighted(net), side)


def inversion(net: Net) -> Net:
    return trimmed(relabelled(net, net.arcs[:, LOWER], net.arcs[:, UPPER]))


def reversal(net: Net) -> Net:
    ends = net.ends
    turned = rows(net.arcs[:, UPPER], net.arcs[:, LOWER], net.sources + 1, len(net.arcs))
    arcs = np.concatenate([rows(EPSILON, EPSILON, ends + 1, len(ends)), turned])
    sources = np.concatenate([np.zeros_like(ends), net.arcs[:, TARGET] + 1])
    finals = np.full(net.size + 1, math.inf)
    finals[1] = 0
    weights = np.concatenate([net.finals[ends], net.weights])
    return compact(assembled(net.symbols, sources, arcs, weights, finals))


def priority_union(first: Net, second: Net, side: int = UPPER) -> Net:
    """Use the second only for the strings that the first lacks on one side."""
    others = complement(domain(first, side))
    rest = composition(others, second) if side == UPPER else composition(second, others)
    return union(first, rest)


def lenient_composition(first: Net, second: Net) -> Net:
    return priority_union(composition(first, second), first)


def ignoring(net: Net, noise: Net) -> Net:
    """Allow any number of the strings of `noise` anywhere."""
    net, noise = harmonized(net, noise)
    if noise.size != 2 or noise.starts[1] != len(noise.arcs) or not noise.arcs[:, TARGET].all():
        return compact(spliced(net, [(state, state, noise) for state in range(net.size)]))
    check_size(net.size * len(noise.arcs))
    states = np.arange(net.size).repeat(len(noise.arcs))
    loops = np.tile(noise.arcs, (net.size, 1))
    loops[:, TARGET] = states
    weights = np.concatenate([net.weights, np.tile(noise.weights + noise.finals[1], net.size)])
    sources, arcs = np.concatenate([net.sources, states]), np.concatenate([net.arcs, loops])
    return compact(assembled(net.symbols, sources, arcs, weights, net.finals))


def shuffle(first: Net, second: Net) -> Net:
    a, b = harmonized(first, second)
    if a.size * b.size > MOST_STATES + 4 * (a.size + b.size):
        raise LimitError(f"this shuffle would pass the limit of {MOST_STATES:,} states")
    check_size(len(a.arcs) * b.size + len(b.arcs) * a.size)
    parts = []
    for one, other, scale, other_scale in ((a, b, b.size, 1), (b, a, 1, b.size)):
        each = np.arange(len(one.arcs)).repeat(other.size)
        resting = np.tile(np.arange(other.size, dtype=np.int32), len(one.arcs)) * other_scale
        arcs = one.arcs[each]
        arcs[:, TARGET] = arcs[:, TARGET] * scale + resting
        parts.append((one.sources[each] * scale + resting, arcs, one.weights[each]))
    sources, arcs, weights = map(np.concatenate, zip(*parts, strict=True))
    finals = np.add.outer(a.finals, b.finals).ravel()
    return compact(assembled(a.symbols, sources, arcs, weights, finals))


def substitution(net: Net, replacements: dict[str, str]) -> Net:
    """Rename symbols on both sides. The empty string erases one."""
    net, _ = harmonized(net, any_of(replacements.values()))
    numbers = numbering(net.symbols)
    new = np.array([numbers[replacements.get(name, name)] for name in net.symbols])
    return compact(relabelled(net, new[net.arcs[:, UPPER]], new[net.arcs[:, LOWER]]))
