"""METEOR (Lavie and Agarwal, 2007), which gives credit for stems and synonyms too."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any

from syntagma.stem import PorterStemmer
from syntagma.translate.bleu_score import checked_references
from syntagma.wordnet import standard

_STEMMER = PorterStemmer()


def meteor_score(
    references: Iterable[Sequence[str]],
    hypothesis: Sequence[str],
    preprocess: Callable[[str], str] = str.lower,
    stemmer: Any = _STEMMER,
    wordnet: Any = standard,
    alpha: float = 0.9,
    beta: float = 3.0,
    gamma: float = 0.5,
) -> float:
    """Return the best score against any of the references, from 0 to 1. It needs WordNet.

    `alpha` is recall's weight. `gamma` is the most that word order can cost, and `beta` how
    slowly that cost rises.
    """
    stages = [lambda word: [word], lambda word: [stemmer.stem(word)], wordnet.synsets]
    guessed = [*map(preprocess, hypothesis)]

    def score(reference: Sequence[str]) -> float:
        links: dict[int, int] = {}
        free = dict(enumerate(map(preprocess, reference)))
        for keys_of in stages:  # Two words match if they have a key in common.
            keys = {place: set(keys_of(word)) for place, word in reversed(free.items())}
            for i in (i for i in reversed(range(len(guessed))) if free and i not in links):
                wanted = set(keys_of(guessed[i]))
                if (j := next((j for j, key in keys.items() if key & wanted), None)) is not None:
                    links[i] = j
                    del free[j], keys[j]
        if not links:
            return 0.0
        chunks = 1 + sum(b != (i + 1, j + 1) for (i, j), b in pairwise(sorted(links.items())))
        mean = len(links) / (alpha * len(reference) + (1 - alpha) * len(guessed))
        return float(mean * (1 - gamma * (chunks / len(links)) ** beta))

    return max(map(score, checked_references(references, hypothesis)))


meteor = meteor_score


def single_meteor_score(
    reference: Sequence[str], hypothesis: Sequence[str], **settings: Any
) -> float:
    return meteor_score([reference], hypothesis, **settings)
