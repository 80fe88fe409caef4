"""Trigrams'n'Tags (Brants 2000)."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core.errors import ArgumentTypeError, LimitError
from syntagma.tag.api import Shelf, TaggerI, restored, stored
from syntagma.tag.lexicon import neighbours, tally
from syntagma.tag.markov import Counts, MarkovTagger
from syntagma.tag.util import Tagged, TaggedSentences, check_tagged

MOST_CELLS = 100_000_000  # Pairs of tags that were seen, times tags.


class TnT(MarkovTagger):
    """A hidden Markov model of tag trigrams, which guesses unknown words from their endings.

    If there is an `unk` tagger, `tag` takes its answer for them instead; unless it is `Trained`,
    `train` trains it too. With `C`, a tag has separate states for words with and without a
    capital. The search is exact, so NLTK's beam width `N` has no effect.

    >>> tagger = TnT().train([[("dogs", "N"), ("bark", "V")], [("cats", "N"), ("nap", "V")]])
    >>> tagger.tag(["rats", "bark"])
    [('rats', 'N'), ('bark', 'V')]
    """

    def __init__(
        self,
        unk: TaggerI | None = None,
        Trained: bool = False,
        N: int = 1000,
        C: bool = False,
    ) -> None:
        if unk is not None and not hasattr(unk, "tag"):
            cause = f"unk should be a tagger, but is a {type(unk).__name__}"
            raise ArgumentTypeError(cause, fix="To train, call TnT().train(sentences)")
        self._unknown, self._is_trained, self._splits_case = unk, Trained, C
        self._sentences: list[Tagged] = []

    def train(self, data: TaggedSentences) -> Self:
        """Count tagged sentences, with those of earlier calls, and return this tagger."""
        counts = Counts.of([*self._sentences, *check_tagged(data)] if self._sentences else data)
        labels, codes = counts.labels, counts.tag_codes
        emissions = counts.smoothed()[0]
        if self._splits_case:
            words, endings, starts, _ = emissions.lexicon
            groups = np.zeros(len(starts) - 1, np.int64)
            groups[: len(words)] = [isinstance(w, str) and w != w.lower() for w in words]
            groups[[*endings[1].values(), *endings[2].values()]] = 1
            states = np.arange(2 * len(labels), dtype=np.int32).reshape(2, -1)
            labels, codes = labels * 2, states[groups[counts.word_codes], codes]
            emissions = emissions.split(groups, states)
        steps, pairs = _interpolated(neighbours(codes, counts.sentences, len(labels)), len(labels))
        if not self._is_trained and hasattr(self._unknown, "train"):
            trained = self._unknown.train(counts.sentences)  # type: ignore[union-attr]
            self._unknown = trained if isinstance(trained, TaggerI) else self._unknown
        self._sentences = [*map(list, counts.sentences)]
        return self._adopt(labels, steps, emissions, pairs)

    def tag(self, tokens: Iterable[Any]) -> Tagged:
        tagged = super().tag(tokens)
        if self._unknown is None:
            return tagged
        others = self._unknown.tag([token for token, _ in tagged])
        return [
            own if self._labeller.row(own[0]) < self._emissions.seen or other[1] is None else other
            for own, other in zip(tagged, others, strict=True)
        ]

    def tagdata(self, data: Iterable[Iterable[Any]]) -> list[Tagged]:
        """NLTK's other name for `tag_sents`."""
        return self.tag_sents(data)

    def _is_possible(self, path: list[int]) -> bool:
        return True

    def _stored(self, shelf: Shelf) -> Any:
        unknown = None if self._unknown is None else stored(self._unknown, shelf)
        return {**super()._stored(shelf), "unknown": unknown, "splits_case": self._splits_case}

    @classmethod
    def _restored(cls, data: Any, shelf: Shelf) -> Self:
        tagger = super()._restored(data, shelf)
        unknown = None if data["unknown"] is None else restored(data["unknown"], shelf)
        TnT.__init__(tagger, unknown, True, C=bool(data["splits_case"]))
        return tagger

    def __repr__(self) -> str:
        if not self._labeller:
            return "<TnT: not trained>"
        return f"<TnT: {len(set(self._labels)):,} tags, {self._emissions.seen:,} words>"


def _interpolated(
    states: NDArray[np.int32], edge: int
) -> tuple[NDArray[np.float64], NDArray[np.int32]]:
    """Return a second-order chain, with weights for the three orders by deleted interpolation."""
    size, second, third = edge + 1, states[:-1], states[1:]
    first = np.where(second == edge, edge, np.concatenate([[edge], second[:-1]]))
    seen, rows = np.unique(first * size + second, return_inverse=True)
    if len(seen) * size > MOST_CELLS:
        cause = f"{edge:,} tags in {len(seen):,} different pairs are too many for trigrams"
        raise LimitError(cause, fix="Use HiddenMarkovModelTagger or PerceptronTagger")
    bigrams, trigrams = tally(second, third, (size, size)), tally(rows, third, (len(seen), size))
    unigrams = bigrams.sum(0)
    held_out = [
        (unigrams[third] - 1) / (len(third) - 1),
        (bigrams[second, third] - 1) / np.maximum(bigrams.sum(1)[second] - 1, 1),
        (trigrams[rows, third] - 1) / np.maximum(trigrams.sum(1)[rows] - 1, 1),
    ]
    # On a tie the bigram wins, which is the order that little data can still teach.
    votes = np.bincount(np.argmax(np.array(held_out)[[1, 0, 2]], axis=0), minlength=3) + 1
    two, one, three = votes / votes.sum()
    unigrams = (unigrams + 0.5) / (unigrams + 0.5).sum()
    totals = bigrams.sum(1, keepdims=True)
    bigrams = np.where(totals, bigrams / np.maximum(totals, 1), unigrams)
    lower = one * unigrams + two * bigrams
    higher = lower[seen % size] + three * trigrams / trigrams.sum(1, keepdims=True)
    steps = np.concatenate([lower + three * bigrams, higher])
    pairs = np.tile(np.arange(size, dtype=np.int32), (size, 1))
    pairs.ravel()[seen] = size + np.arange(len(seen))
    steps[edge] = steps[pairs[edge, edge]]
    return steps, pairs[:, :edge]
