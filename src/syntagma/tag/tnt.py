"""Trigrams'n'Tags (Brants 2000)."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from syntagma.core.errors import ArgumentTypeError
from syntagma.tag._kernels.smoothing import interpolated
from syntagma.tag.api import Shelf, TaggerI, restored, stored
from syntagma.tag.lexicon import neighbours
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
        sequence = neighbours(codes, counts.sentences, len(labels))
        steps, pairs = interpolated(sequence, len(labels), MOST_CELLS)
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
