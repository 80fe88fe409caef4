"""How well words fit their place in a text, by a trigram model. Costs are in nats."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import Self

import numpy as np

from syntagma.lm import LanguageModel
from syntagma.spell._kernels.prose import MARKS, OTHER, Sieve, Tokens
from syntagma.spell.channel import NAT
from syntagma.spell.confusions import Confusions
from syntagma.spell.lexicon import Candidate, Lexicon

_BIT = math.log(2)
_START, _END, _UNKNOWN = range(3)  # As the language model numbers them.
_SMALL = 50_000  # In fewer tokens, a word seen once is worth its own place in the model.


class Context:
    """A language model in which rare words, unknown words and what is not prose are one class.

    A `line` is a text's tokens as the model numbers them.
    """

    def __init__(self, model: LanguageModel, lexicon: Lexicon) -> None:
        self.model, self.lexicon = model, lexicon
        self._scorer = model.scorer
        ids = self._scorer.ids
        self._other = ids.get(OTHER, _UNKNOWN)
        # The marks and the unknown word come last, where their negative numbers find them.
        self.ids = np.full(len(lexicon.words) + len(MARKS) + 1, self._other, np.int32)
        numbers = np.fromiter(map(lexicon.find, ids), np.intp, len(ids))
        self.ids[numbers[numbers >= 0]] = np.flatnonzero(numbers >= 0)
        self._common = {x: n for x, n in zip(ids, numbers.tolist(), strict=True) if n >= 0}
        self.ids[-len(MARKS) - 1 : -1] = [_END, *(ids.get(mark, self._other) for mark in MARKS[1:])]
        self._alone = -_BIT * np.array(self._scorer.candidates(-1, range(len(ids)), []))
        self._class = self._alone.item(self._other)

    def __reduce__(self) -> tuple[type, tuple[LanguageModel, Lexicon]]:
        return Context, (self.model, self.lexicon)

    @classmethod
    def train(
        cls, tokens: Tokens, lexicon: Lexicon, *, min_count: int = 0, size: int | None = None
    ) -> Self:
        """Words seen fewer than `min_count` times join the class. `size` limits the n-grams."""
        codes, found = np.asarray(tokens.codes()), map(lexicon.number, tokens.names[len(MARKS) :])
        numbers = np.array([*range(-len(MARKS) - 1, -1), *found])[codes]
        counts = np.bincount(numbers[numbers >= 0], minlength=len(lexicon.words)).tolist()
        least = min_count or 1 + (len(numbers) > _SMALL)
        known = zip(lexicon.words, counts, strict=True)
        names = [word.lower() if count >= least else OTHER for word, count in known]
        words = np.array([*names, *MARKS, OTHER], object)[numbers].tolist()
        stops = [*np.flatnonzero(codes == 0).tolist(), len(words)]
        sentences = (words[a + 1 : b] for a, b in pairwise(stops) if a + 1 < b)
        model = LanguageModel.train(sentences, order=3)
        return cls(model.pruned(size=size) if size else model, lexicon)

    def _in_class(self, word: int, prior: float) -> float:
        """Return what a word adds to the cost of its class, which is 0 if it has its own place."""
        return max(prior - self._class, 0) if self.ids.item(word) == self._other else 0

    def _surroundings(self, line: list[int], at: int) -> tuple[int, list[int]]:
        """Return the model's state before a place, and the two words after it in its sentence."""
        before = line[max(at - 2, 0) : at]
        if _END in before:
            before = [_START] if before[-1] == _END else [_START, before[-1]]
        after = line[at + 1 : at + 3]
        return self._scorer.state(before), after[:1] if after[:1] == [_END] else after

    def costs(self, line: list[int], at: int, candidates: Iterable[Candidate]) -> list[float]:
        """Return the cost of each candidate, and of what follows it, at a place."""
        state, after = self._surroundings(line, at)
        costs = []
        for word, second, _, prior in candidates:
            if second < 0:
                rest, rarity = after, self._in_class(word, prior)
            else:
                rest = [self.ids.item(second), *after]
                rarity = sum(
                    self._in_class(each, self.lexicon.cost(each)) for each in (word, second)
                )
            [score] = self._scorer.candidates(state, [self.ids.item(word)], rest)
            costs.append(rarity - _BIT * score)
        return costs

    def alone(self, candidate: Candidate) -> float:
        """Return the cost of a candidate out of context."""
        first, second, _, prior = candidate
        if second < 0:
            return prior
        one, other = self.ids.item(first), self.ids.item(second)
        score: float = self._scorer.advance(self._scorer.state([one]), other)[0]
        rarity = self._in_class(second, self.lexicon.cost(second))
        return self.lexicon.cost(first) + rarity - _BIT * score

    def sieve(self, confusions: Confusions) -> Sieve:
        alone = self._alone[self.ids]
        alone[: len(self.lexicon.costs)] = self.lexicon.costs / NAT
        extra = np.where(self.ids == self._other, np.maximum(alone - self._class, 0), 0)
        rivals = confusions.firsts.astype(np.longlong), confusions.meant, confusions.costs / NAT
        start = self._scorer.state([_START])
        return Sieve(self._scorer.advance, start, (self._common, self.ids, alone, extra), rivals)
