"""Nets made from many strings at once."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.core.checks import check_text, check_tokens
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.fst._kernels.splitter import Splitter, tries
from syntagma.fst.net import (
    SPECIAL,
    Net,
    assembled,
    check_size,
    in_units,
    numbering,
    table,
)
from syntagma.fst.operations import minimized


class Strings(NamedTuple):
    """The symbols of many strings, end to end."""

    symbols: Numbers
    sizes: Numbers


def split(
    sides: Sequence[list[str]], names: Mapping[str, str]
) -> tuple[tuple[str, ...], list[Strings]]:
    """Cut strings into characters and the keys of `names`, each of which stands for its value."""
    splitter = Splitter({spelling: number for number, spelling in enumerate(names, 1)})
    cut = [[np.frombuffer(part, np.int32) for part in splitter.split_all(side)] for side in sides]
    characters = np.flatnonzero(np.bincount(np.concatenate([~x[x < 0] for x, _ in cut])))
    letters = [*map(chr, characters.tolist())]
    symbols = table([*names.values(), *letters])
    numbers = numbering(symbols)
    # A character's negative number counts from the end.
    final = np.zeros(len(names) + 2 + characters.max(initial=0), np.int32)
    final[1 : len(names) + 1] = [numbers[name] for name in names.values()]
    final[~characters] = [numbers[letter] for letter in letters]
    return symbols, [Strings(final[tokens], sizes) for tokens, sizes in cut]


def chains(
    symbols: tuple[str, ...],
    sides: Sequence[Strings],
    sources: Numbers,
    targets: Numbers,
    weights: Numbers,
    finals: Numbers,
) -> Net:
    """Join states by a chain of arcs for each upper and lower string, paired from the left."""
    check_size(sum(len(side.symbols) for side in sides) // 2)
    beginnings, at = np.zeros(len(sources), np.int64), sides[0].sizes.cumsum() - sides[0].sizes
    for step in range(4 * bool(len(sides[0].symbols))):
        beginnings = beginnings << 15 | sides[0].symbols.take(at + step, mode="clip")
    order = np.argsort(beginnings, kind="stable")
    ends = sources.astype(np.int32), targets.astype(np.int32)
    built = tries(*sides[0], *sides[1], *ends, order, len(finals))
    origins, arcs, lasts = (np.frombuffer(part, np.int32) for part in built)
    costs, arcs = np.zeros(len(origins)), arcs.reshape(-1, 3)
    costs[lasts] = np.broadcast_to(weights, len(order))[order]
    added = np.full(len(origins) - len(lasts), math.inf)
    return assembled(symbols, origins, arcs, costs, np.append(finals, added))


def _lexicon(sides: list[list[str]], weights: Iterable[Any], multichar: Iterable[str]) -> Net:
    names = check_tokens(multichar)
    if reserved := set(names).intersection(SPECIAL):
        raise ArgumentError(f"{reserved.pop()!r} cannot be a symbol")
    costs = np.array([*map(in_units, weights)] or 0, float)
    symbols, cut = split(sides, {name: name for name in names})
    starts = np.zeros(len(sides[0]), np.int32)
    finals = np.array([math.inf, 0])
    return minimized(chains(symbols, [cut[0], cut[-1]], starts, starts + 1, costs, finals))


def from_words(words: Iterable[str] | Mapping[str, float], multichar: Iterable[str]) -> Net:
    spelled = check_tokens(words)
    weights = words.values() if isinstance(words, Mapping) else ()
    return _lexicon([spelled], weights, multichar)


def from_pairs(pairs: Iterable[Sequence[Any]] | Mapping[str, str], multichar: Iterable[str]) -> Net:
    entries = list(pairs.items() if isinstance(pairs, Mapping) else pairs)
    for entry in entries:
        if not isinstance(entry, tuple | list) or len(entry) not in (2, 3):
            cause = f"expected (upper, lower) or (upper, lower, weight), but got {entry!r}"
            raise ArgumentTypeError(cause)
    sides = [[check_text(entry[side]) for entry in entries] for side in (0, 1)]
    is_weighted = max(map(len, entries), default=0) > 2
    weights = (entry[2] if len(entry) > 2 else 0 for entry in entries)
    return _lexicon(sides, weights if is_weighted else (), multichar)
