"""Linear-chain conditional random fields (Lafferty, McCallum and Pereira 2001)."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core.errors import ArgumentError
from syntagma.core.writing import StrPath
from syntagma.tag.api import Report
from syntagma.tag.linear import Examples, FeatureFunction, Features
from syntagma.tag.loglinear import LogLinearTagger
from syntagma.tag.util import TaggedSentences

_OPTIONS = ("c2", "max_iterations", "feature.possible_states", "feature.possible_transitions")


class CRFTagger(LogLinearTagger):
    """Gives a probability to each tagging of a whole sentence.

    `feature_func` is NLTK's name for `features`. In `training_opt`, `max_iterations` is the
    number of epochs, and `c2` is half of `l2`.

    >>> tagger = CRFTagger().train([[("dogs", "N"), ("bark", "V")], [("cats", "N"), ("nap", "V")]])
    >>> tagger.tag(["rats", "bark"])
    [('rats', 'N'), ('bark', 'V')]
    """

    _most_extra = 2
    _verbose = False
    _options: Mapping[str, Any] = {}

    def __init__(
        self,
        feature_func: FeatureFunction | None = None,
        verbose: bool = False,
        training_opt: Mapping[str, Any] | None = None,
        *,
        features: Features = None,
    ) -> None:
        super().__init__(feature_func or features)
        self._verbose, self._options = verbose, dict(training_opt or {})
        for name, value in self._options.items():
            if name not in _OPTIONS and value:
                raise ArgumentError(f"there is no option {name!r}", fix="Use c2 or max_iterations")

    def train(
        self,
        train_data: TaggedSentences,
        model_file: StrPath | None = None,
        *,
        l2: float = 0.2,
        epochs: int | None = None,
        seed: int = 0,
        report: Report = None,
    ) -> Self:
        """Learn afresh, save to `model_file` if there is one, and return this tagger.

        The loss has `l2 / 2` times the sum of the squared weights added to it.
        """
        l2 = 2 * self._options.get("c2", l2 / 2)
        epochs = self._options.get("max_iterations", epochs)
        self._learn(train_data, l2, epochs, seed, report or (print if self._verbose else None))
        if model_file is not None:
            self.save(model_file)
        return self

    def _pieces(self, examples: Examples, edge: int) -> NDArray[np.int32]:
        return examples.pieces(edge)
