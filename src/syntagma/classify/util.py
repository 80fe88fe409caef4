"""Making feature dictionaries on demand, and scoring a classifier."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from syntagma import metrics
from syntagma.classify.api import ClassifierI, Examples, Features
from syntagma.classify.examples import unzipped


class _Applied(Sequence[Any]):
    def __init__(self, extract: Callable[[Any], Features], items: Any, labeled: bool) -> None:
        self._extract, self._items, self._labeled = extract, items, labeled

    def _one(self, item: Any) -> Any:
        return (self._extract(item[0]), item[1]) if self._labeled else self._extract(item)

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            return _Applied(self._extract, self._items[key], self._labeled)
        return self._one(self._items[key])

    def __iter__(self) -> Iterator[Any]:
        return map(self._one if self._labeled else self._extract, self._items)

    def __add__(self, other: Iterable[Any]) -> list[Any]:
        return [*self, *other]

    def __repr__(self) -> str:
        return repr(list(self[:2]))[:-1] + ", ..." * (len(self) > 2) + "]"


def apply_features(
    feature_func: Callable[[Any], Features], toks: Iterable[Any], labeled: bool | None = None
) -> Sequence[Any]:
    """Return a list that makes each item's features when it is read, to save memory.

    By default, the items are `labeled` pairs if the first is a tuple or a list.

    >>> apply_features(lambda name: {"last": name[-1]}, [("Ada", "female")])
    [({'last': 'a'}, 'female')]
    """
    items: Any = toks if isinstance(toks, Sequence) else list(toks)
    if labeled is None:
        labeled = len(items) > 0 and isinstance(items[0], tuple | list)
    return _Applied(feature_func, items, labeled)


def accuracy(classifier: ClassifierI, gold: Examples) -> float:
    """Return the share of the labelled examples that a classifier gets right."""
    items, labels = unzipped(gold, "features")
    return metrics.accuracy(labels, classifier.classify_many(items))


def log_likelihood(classifier: ClassifierI, gold: Examples) -> float:
    """Return the logarithm of the mean probability of the right labels, as NLTK defines it."""
    items, labels = unzipped(gold, "features")
    guesses = zip(classifier.prob_classify_many(items), labels, strict=True)
    mean = sum(guess.prob(label) for guess, label in guesses) / len(labels)
    return math.log(mean) if mean else -math.inf
