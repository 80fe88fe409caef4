"""Drawing words from a table, and finding the likeliest ones."""

import heapq
from collections.abc import Iterator
from random import Random

import numpy as np

from syntagma.core.errors import ArgumentError
from syntagma.lm.table import Table
from syntagma.lm.trie import END, START, UNKNOWN

_TRIES = 20


def _draw(table: Table, state: int, rng: Random) -> int:
    """Mostly this reads only the few words that were seen in the context."""
    for _ in range(_TRIES):
        point = rng.random()
        for words, values in table.tiers(state):
            totals = values.cumsum()
            if len(totals) and point < totals[-1]:
                if (word := int(words[totals.searchsorted(point, "right")])) != UNKNOWN:
                    return word
                break
            point -= totals[-1] if len(totals) else 0
    for context in (state, -1):  # The unknown word has nearly all, or the scores sum to little.
        values = table.distribution(context)
        values[UNKNOWN] = 0
        if (totals := values.cumsum())[-1]:
            return int(totals.searchsorted(rng.random() * totals[-1], "right"))
    raise ArgumentError("the model knows no words", fix="Lower its cut-off")


def sample(table: Table, state: int, seed: int | Random | None) -> Iterator[str]:
    """Yield words for ever, but never the unknown one. After an end mark, a sentence begins."""
    rng = seed if isinstance(seed, Random) else Random(seed)
    while True:
        word = _draw(table, state, rng)
        yield table.names[word]
        state = table.scorer.advance(state, START if word == END else word)[1]


def likeliest(
    table: Table, state: int, n: int, length: int, beam: int, prefix: str
) -> list[tuple[tuple[str, ...], float]]:
    """Return `n` phrases of `length` words, or ended sooner, by a beam search."""
    phrases: list[tuple[float, tuple[int, ...], int]] = [(1.0, (), state)]
    for position in range(length):
        width = n if position == length - 1 else max(n, beam)
        longer = [phrase for phrase in phrases if phrase[1][-1:] == (END,)]
        for so_far, codes, state in phrases:
            if codes[-1:] == (END,):
                continue
            values = table.distribution(state)
            values[UNKNOWN] = 0
            if prefix and not position:
                values *= [name.startswith(prefix) for name in table.names]
            floor = np.partition(values, -width)[-width] if width < len(values) else 0
            best = np.flatnonzero((values >= floor) & (values > 0))
            for word in best[np.argsort(-values[best], kind="stable")[:width]].tolist():
                after = table.scorer.advance(state, word)[1]
                longer.append((so_far * values.item(word), (*codes, word), after))
        phrases = heapq.nlargest(width, longer, key=lambda phrase: phrase[0])
    return [(tuple(table.names[code] for code in codes), p) for p, codes, _ in phrases]
