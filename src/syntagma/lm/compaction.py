"""Making a table smaller, while each of its distributions still sums to one."""

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.lm.table import Table
from syntagma.lm.trie import END, START


def losses(table: Table, counts: Numbers | None) -> Numbers:
    """Return the relative entropy that dropping each n-gram alone would add (Stolcke, 1998).

    A context weighs as its count, if there is one: Kneser-Ney's lower orders misjudge it.
    """
    trie = table.trie
    found = np.full(trie.bounds[-1], np.inf)
    chances = table.probabilities[trie.level(1)].copy()
    chances[START] = chances[END]
    for length in range(2, trie.depth + 1):
        parents, level = trie.parents(length), trie.level(length)
        own, lower = table.probabilities[level], table.lower(length)
        if counts is not None:
            chances = table.masses(length, counts[level]) / counts[END : trie.bounds[1]].sum()
        weight = table.backoffs[trie.level(length - 1)][parents]
        rest = (1 - table.masses(length, lower)).clip(0)[parents]
        with np.errstate(divide="ignore", invalid="ignore"):
            changed = (weight * rest + own) / (rest + lower)
            others = np.where(weight * rest > 0, weight * rest * np.log2(weight / changed), 0)
            loss = own * np.log2(own / (changed * lower)) + others
            found[level] = np.nan_to_num(chances[parents] * loss).clip(0)
        chances = chances[parents] * own
    return found


def with_parts(table: Table, worth: Numbers) -> Numbers:
    """Raise the worth of each n-gram to that of any longer one that holds it."""
    trie = table.trie
    for length in range(trie.depth, 1, -1):
        own = worth[trie.level(length)]
        np.maximum.at(worth[trie.level(length - 1)], trie.parents(length), own.copy())
        np.maximum.at(worth, trie.suffixes(length), own.copy())
    return worth


def pruned(table: Table, kept: Numbers, normalise: bool) -> Table:
    """Keep the n-grams that a mask names. What the others had goes to the backoff weights."""
    trie, backoffs = table.trie, table.backoffs.copy()
    for length in range(2, trie.depth + 1) if normalise else ():
        level, lower = trie.level(length), table.lower(length)
        weights, dropped = backoffs[trie.level(length - 1)], ~kept[level]
        rest = (1 - table.masses(length, lower)).clip(0)
        spare = weights * rest + table.masses(length, table.probabilities[level] * dropped)
        freed = table.masses(length, lower * dropped)
        np.divide(spare, rest + freed, out=weights, where=freed > 0)
    small = trie.only(kept)
    backoffs = backoffs[kept[: len(backoffs)]][: small.bounds[-2]]
    return Table(table.ids, small, table.probabilities[kept], backoffs, table.characters)


def quantised(values: Numbers, bits: int) -> tuple[Numbers, Numbers]:
    """Return a code for each value, and the value of each code. Zero keeps a code of its own."""
    logs = np.log(values[values > 0])
    low, high = (logs.min(), logs.max()) if len(logs) else (0, 0)
    steps = min(2**bits - 2, len(logs) * 256)
    codes = np.zeros(len(values), np.min_scalar_type(2**bits - 1))
    codes[values > 0] = 1 + np.rint((logs - low) / (high - low or 1) * steps)
    return codes, np.array([low, high, steps], float)


def restored(codes: Numbers, scale: Numbers) -> Numbers:
    low, high, steps = scale.tolist()
    if not (low <= high < 700 and codes.max(initial=0) <= steps + 1):
        raise ValueError("its scales are out of range")
    return np.where(codes > 0, np.exp(low + (codes - 1.0) * (high - low) / max(steps, 1)), 0)


def renormalise(table: Table) -> None:
    """Scale each distribution, in place, so that it sums to one."""
    trie, values = table.trie, table.probabilities
    values[trie.level(1)] /= values[trie.level(1)].sum()
    for length in range(2, trie.depth + 1):
        own, weights = values[trie.level(length)], table.backoffs[trie.level(length - 1)]
        rest = (1 - table.masses(length, table.lower(length))).clip(0)
        totals = table.masses(length, own) + weights * rest
        totals[totals == 0] = 1
        own /= totals[trie.parents(length)]
        weights /= totals
