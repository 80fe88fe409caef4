"""What the hidden Markov taggers of both orders share."""

import math
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core.values import from_json, to_json
from syntagma.decode.chains import Chain
from syntagma.tag._kernels.labelling import Labeller
from syntagma.tag._kernels.pairs import column
from syntagma.tag._kernels.smoothing import Smoother
from syntagma.tag.api import Shelf
from syntagma.tag.emissions import Emissions
from syntagma.tag.lexicon import Lexicon, numbered, numbered_tags, tally
from syntagma.tag.trellis import FORBIDDEN, TrellisTagger
from syntagma.tag.util import Tagged, TaggedSentences, check_tagged


class Counts(NamedTuple):
    sentences: list[Tagged]
    labels: list[Any]
    words: list[Any]
    word_codes: NDArray[np.int32]
    tag_codes: NDArray[np.int32]

    @classmethod
    def of(cls, sentences: TaggedSentences) -> Self:
        listed = check_tagged(sentences, least_tags=2)
        tags = numbered_tags(listed)
        words = numbered(column(listed, 0), listed)
        return cls(listed, [*tags.names], [*words.names], words.codes, tags.codes)

    def emitted(self, dtype: Any = np.float64) -> NDArray[Any]:
        return tally(self.word_codes, self.tag_codes, (len(self.words), len(self.labels)), dtype)

    def smoothed(self) -> tuple[Emissions, NDArray[np.int32]]:
        """Return the emissions, and for each of their words a number that its other cases share.

        P(tag | word) backs off to the word in other cases, and then to its ending (Brants 2000).
        Bayes's rule turns it round.
        """
        totals = np.bincount(self.word_codes).astype(np.longlong)
        found = Smoother(self.words, self.emitted(np.float32), totals)
        starts, states, families = (
            np.frombuffer(each.to_bytes(), np.int32)
            for each in (found.starts, found.states, found.families)
        )
        masses = np.frombuffer(found.values.to_bytes(), np.float32)
        lexicon = Lexicon(found.rows, found.endings, starts, states)
        probabilities = masses / np.bincount(states, masses)[states]
        return Emissions(lexicon, probabilities, len(self.words)), families


def logarithms(probabilities: NDArray[np.float64], zero: float = -math.inf) -> NDArray[np.float64]:
    return np.log(
        probabilities, out=np.full(probabilities.shape, zero, float), where=probabilities > 0
    )


class MarkovTagger(TrellisTagger):
    """A tagging's score is the log2 of its joint probability with the words."""

    _steps: NDArray[np.float64]  # Probabilities, laid out as a `Chain`'s transitions.
    _emissions: Emissions

    def _adopt(
        self, labels: list[Any], steps: NDArray[np.float64], emissions: Emissions, pairs: Any = None
    ) -> Self:
        self._chain = Chain(logarithms(steps, FORBIDDEN), pairs)
        self._labels, self._steps, self._emissions = labels, steps, emissions
        self._compile()
        return self

    def _compile(self) -> None:
        tables = self._chain.transitions, self._chain.pairs, self._chain.slack
        scores = self._emissions.logarithms()
        self._labeller = Labeller(self._labels, self._emissions.lexicon, scores, tables)

    def _shown(self, score: float) -> float:
        return score / math.log(2)

    def _stored(self, shelf: Shelf) -> Any:
        labels = self._labels if self._labeller else self._untrained()
        return {
            "labels": [*map(to_json, labels)],
            "steps": shelf.put(self._steps),
            "pairs": None if self._chain.pairs is None else shelf.put(self._chain.pairs),
            "emissions": self._emissions.stored(shelf),
        }

    @classmethod
    def _restored(cls, data: Any, shelf: Shelf) -> Self:
        labels = [*map(from_json, data["labels"])]
        steps = np.array(shelf[data["steps"]], np.float64)
        if steps.ndim != 2 or steps.shape[1] != len(labels) + 1:
            raise ValueError("the transitions do not fit the tags")
        pairs = None if data["pairs"] is None else np.array(shelf[data["pairs"]])
        emissions = Emissions.restored(data["emissions"], shelf, len(labels))
        return cls.__new__(cls)._adopt(labels, steps, emissions, pairs)
