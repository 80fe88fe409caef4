"""BLEU of tokens, from 0 to 1, with NLTK's arguments: the references come first."""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.translate._kernels.counting import shared_ngrams
from syntagma.translate.sacre import brevity_penalty, closest_ref_length, statistics

__all__ = [
    "SmoothingFunction",
    "brevity_penalty",
    "closest_ref_length",
    "corpus_bleu",
    "modified_precision",
    "sentence_bleu",
]

Tokens = Sequence[Any]
_EVEN = (0.25, 0.25, 0.25, 0.25)


class Precision(Fraction):
    """A fraction whose `numerator` and `denominator` are the counts, not reduced."""

    def __new__(cls, matches: int, total: int) -> "Precision":
        self = super().__new__(cls, matches, total)
        self._numerator, self._denominator = matches, total  # type: ignore[attr-defined]
        return self

    def __eq__(self, other: object) -> bool:
        return Fraction(self.numerator, self.denominator) == other

    __hash__ = Fraction.__hash__


def checked_references(references: Iterable[Tokens], hypothesis: Tokens) -> list[Tokens]:
    listed = list(references)
    if isinstance(hypothesis, str) or str in map(type, listed):
        fix = "Pass [reference.split()] and hypothesis.split(), or give plain text to bleu"
        raise ArgumentTypeError("expected lists of tokens, but got a string", fix=fix)
    if not listed:
        raise ArgumentError("a hypothesis has no reference")
    return listed


def modified_precision(references: Iterable[Tokens], hypothesis: Tokens, n: int) -> Fraction:
    """Return the share of the n-grams that a reference has, as often as any one has them."""
    if n < 1:
        raise ArgumentError(f"n is {n}, but an n-gram holds at least one token")
    shared = shared_ngrams(hypothesis, checked_references(references, hypothesis), n)
    return Precision(shared[-1], max(1, len(hypothesis) - n + 1))


def sentence_bleu(
    references: Iterable[Tokens],
    hypothesis: Tokens,
    weights: Sequence[Any] = _EVEN,
    smoothing_function: Callable[..., Sequence[Any]] | None = None,
    auto_reweigh: bool = False,
) -> Any:
    """Return `corpus_bleu` of one sentence.

    >>> sentence_bleu([["we", "ate", "rice"]], ["we", "ate", "rice"])
    1.0
    """
    return corpus_bleu([references], [hypothesis], weights, smoothing_function, auto_reweigh)


def corpus_bleu(
    list_of_references: Iterable[Iterable[Tokens]],
    hypotheses: Iterable[Tokens],
    weights: Sequence[Any] = _EVEN,
    smoothing_function: Callable[..., Sequence[Any]] | None = None,
    auto_reweigh: bool = False,
) -> Any:
    """Return BLEU, or a list of scores for a list of weightings.

    An order that every hypothesis is too short for is left out, and its weight is shared among
    the others, so `auto_reweigh` changes nothing. Unsmoothed, an order with no match gives 0.
    """
    given, guesses = list(list_of_references), list(hypotheses)
    if len(given) != len(guesses) or not guesses:
        cause = f"there are {len(guesses):,} hypotheses, and references for {len(given):,}"
        raise ArgumentError(cause, fix="Pass a list of references for each hypothesis")
    several = len(weights) > 0 and isinstance(weights[0], Iterable)
    weightings = weights if several else [weights]
    if not all(len(each) and min(each) >= 0 < max(each) for each in weightings):
        raise ArgumentError(f"the weights are {weights}", fix="Give some above 0, and none below")
    order, references = max(map(len, weightings)), [*map(checked_references, given, guesses)]
    each = [statistics(h, r, order) for h, r in zip(guesses, references, strict=True)]
    sums = [*map(sum, zip(*each, strict=True))] if each[1:] else each[0]
    counts = [pair for pair in zip(sums[:order], sums[order:-1], strict=True) if pair[1]]
    rates: Sequence[Any] = [matches / total for matches, total in counts]
    if smoothing_function and sums[0]:
        rates = smoothing_function(
            [Precision(*pair) for pair in counts],
            references=references[-1],
            hypothesis=guesses[-1],
            hyp_len=sums[order],
        )
    penalty = brevity_penalty(sums[-1], sums[order])
    scores = [penalty * _mean(rates, weighting) for weighting in weightings]
    return scores if several and scores[1:] else scores[0]


def _mean(rates: Sequence[Any], weights: Sequence[float]) -> float:
    kept = sum(weights[: len(rates)])
    product = math.prod([float(p) ** w for p, w in zip(rates, weights, strict=False)])
    return float(product ** (sum(weights) / kept)) if kept else 0.0


class SmoothingFunction:
    """Chen and Cherry's methods. Pass one, such as `SmoothingFunction().method1`."""

    def __init__(self, epsilon: float = 0.1, alpha: float = 5, k: float = 5) -> None:
        self.epsilon, self.alpha, self.k = epsilon, alpha, k

    def method0(self, p_n: Sequence[Any], *_: Any, **__: Any) -> list[Any]:
        """No smoothing."""
        return list(p_n)

    def method1(self, p_n: Sequence[Any], *_: Any, **__: Any) -> list[Any]:
        """An order with no match gets `epsilon` of one."""
        return [p or self.epsilon / p.denominator for p in p_n]

    def method2(self, p_n: Sequence[Any], *_: Any, **__: Any) -> list[Any]:
        """Add one to the matches and the total of each order but the first."""
        return [p_n[0], *(Precision(p.numerator + 1, p.denominator + 1) for p in p_n[1:])]

    def method3(self, p_n: Sequence[Any], *_: Any, **__: Any) -> list[Any]:
        """The first order with no match gets half a match, the next a quarter, and so on."""
        return self._halved(p_n, 1)

    def method4(
        self, p_n: Sequence[Any], references: Any, hypothesis: Tokens, hyp_len: int | None = None
    ) -> list[Any]:
        """As `method3`, but a shorter hypothesis gets less."""
        return self._halved(p_n, math.log(hyp_len or len(hypothesis)) / self.k)

    @staticmethod
    def _halved(p_n: Sequence[Any], start: float) -> list[Any]:
        misses = accumulate(int(not p) for p in p_n)
        return [p or start / 2**n / p.denominator for p, n in zip(p_n, misses, strict=True)]

    def method5(
        self, p_n: Sequence[Any], references: Any, hypothesis: Tokens, hyp_len: int | None = None
    ) -> list[Any]:
        """Average each order with those on either side. A score may pass 1."""
        rates = [*map(float, [*p_n, modified_precision(references, hypothesis, 5)])]
        smoothed = [rates[0] + 1]
        for rate, following in pairwise(rates):
            smoothed.append((smoothed[-1] + rate + following) / 3)
        return smoothed[1:]

    def method6(self, p_n: Sequence[Any], *_: Any, **__: Any) -> list[Any]:
        """From trigrams on, mix in `alpha` n-grams at the rate that the two lower orders imply."""
        smoothed = [*map(float, p_n[:2])]
        for p in p_n[2:]:
            prior = smoothed[-1] ** 2 / smoothed[-2] if smoothed[-2] else 0
            smoothed.append((p.numerator + self.alpha * prior) / (p.denominator + self.alpha))
        return smoothed

    def method7(
        self, p_n: Sequence[Any], references: Any, hypothesis: Tokens, hyp_len: int | None = None
    ) -> list[Any]:
        """`method4`, and then `method5`."""
        halved = self.method4(p_n, references, hypothesis, hyp_len)
        return self.method5(halved, references, hypothesis, hyp_len)
