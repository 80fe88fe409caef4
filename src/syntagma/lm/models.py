"""The smoothings, by NLTK's names. In none is the start mark a word that can be predicted."""

import math
from typing import ClassVar

from syntagma.core.errors import ArgumentError
from syntagma.lm.api import LanguageModel
from syntagma.lm.smoothing import Smoothing
from syntagma.lm.vocabulary import Vocabulary


def _within(name: str, value: float, most: float) -> float:
    if not 0 < value <= most or value == math.inf:
        limit = "" if most == math.inf else f" and at most {most}"
        raise ArgumentError(f"{name} is {value}, but must be above 0{limit}")
    return float(value)


class MLE(LanguageModel):
    """Relative frequencies. A context that was never seen gives way to its longest seen ending.

    >>> from syntagma.lm.preprocessing import padded_everygram_pipeline
    >>> model = MLE(2)
    >>> model.fit(*padded_everygram_pipeline(2, [["a", "b"], ["a", "c"]]))
    >>> model.score("b", ["a"])
    0.5
    """

    smoothing = "mle"


class Lidstone(LanguageModel):
    """Adds `gamma` to the count of each word, the end mark and the unknown word."""

    smoothing = "lidstone"
    _settings: ClassVar[tuple[str, ...]] = ("gamma",)

    def __init__(
        self, gamma: float = 0.1, order: int = 3, vocabulary: Vocabulary | None = None
    ) -> None:
        super().__init__(order, vocabulary)
        self.gamma = _within("gamma", gamma, math.inf)
        self._smoothing = Smoothing(gamma=self.gamma)


class Laplace(Lidstone):
    """Adds one."""

    smoothing, _settings = "laplace", ()

    def __init__(self, order: int, vocabulary: Vocabulary | None = None) -> None:
        super().__init__(1, order, vocabulary)


class WittenBellInterpolated(LanguageModel):
    """The more distinct words follow a context, the more weight its lower order gets."""

    smoothing, _smoothing = "witten-bell", Smoothing(per_type=1)


class AbsoluteDiscountingInterpolated(LanguageModel):
    """Takes `discount` from each count, and gives it to the lower order."""

    smoothing, _settings = "absolute-discounting", ("discount",)

    def __init__(
        self, order: int, discount: float = 0.75, vocabulary: Vocabulary | None = None
    ) -> None:
        super().__init__(order, vocabulary)
        self.discount = _within("discount", discount, 1)
        self._smoothing = Smoothing(self.discount)


class KneserNeyInterpolated(LanguageModel):
    """Absolute discounting, whose lower orders count the distinct words before an n-gram."""

    smoothing, _settings = "kneser-ney", ("discount",)

    def __init__(
        self, order: int, discount: float = 0.1, vocabulary: Vocabulary | None = None
    ) -> None:
        super().__init__(order, vocabulary)
        self.discount = _within("discount", discount, 1)
        self._smoothing = Smoothing(self.discount, continuations=True)


class ModifiedKneserNey(LanguageModel):
    """Kneser-Ney with three discounts for each order, which it estimates from the counts."""

    smoothing, _smoothing = "modified-kneser-ney", Smoothing(None, continuations=True)


class StupidBackoff(LanguageModel):
    """The relative frequency of the longest n-gram seen, times `alpha` for each word dropped.

    These are scores, which do not sum to one. An unseen word counts as seen `alpha` times.
    """

    smoothing, _settings = "stupid-backoff", ("alpha",)

    def __init__(
        self, alpha: float = 0.4, order: int = 3, vocabulary: Vocabulary | None = None
    ) -> None:
        super().__init__(order, vocabulary)
        self.alpha = _within("alpha", alpha, 1)
        self._smoothing = Smoothing(alpha=self.alpha)
