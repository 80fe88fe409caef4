"""What the taggers that search a trellis share: the best taggings, and the search as a table."""

import math
from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.garbage import collector_paused
from syntagma.core.rows import Rows
from syntagma.core.strings import Labels
from syntagma.decode.chains import Chain
from syntagma.tag.api import TaggerI
from syntagma.tag.util import Tagged, check_sentence

# The score of a step that cannot be. It is finite, so that every sentence still gets some tags.
FORBIDDEN = -1e4


class Tagging(NamedTuple):
    tagged: Tagged
    score: float


class Step(NamedTuple):
    """The best way to give a token a tag. `previous` is `None` at the start."""

    position: int
    token: Any
    tag: Any
    previous: Any
    score: float
    chosen: bool


class TrellisTagger(TaggerI):
    """Finds the best tags for a whole sentence at once, by Viterbi's algorithm."""

    _labels: list[Any]  # Of the states.
    _chain: Chain
    _labeller: Any = None

    @abstractmethod
    def _compile(self) -> None:
        """Make `_labeller` from the model's arrays."""

    def _untrained(self) -> NoReturn:
        raise ArgumentError(f"this {type(self).__name__} is not trained", fix="Call train first")

    def _checked(self, tokens: Iterable[Any]) -> list[Any]:
        """Return the tokens as the labeller takes them."""
        listed = check_sentence(tokens)
        for position, token in enumerate(listed, 1):
            try:
                hash(token)
            except TypeError:
                cause, fix = (
                    f"{token!r:.40} cannot be a token",
                    "For many sentences, call tag_sents",
                )
                raise ArgumentTypeError(cause, at=f"token {position:,}", fix=fix) from None
        return listed

    def tag(self, tokens: Iterable[Any]) -> Tagged:
        labeller = self._labeller or self._untrained()
        listed = tokens if type(tokens) is list else check_sentence(tokens)
        try:
            return labeller.tag(listed)  # type: ignore[no-any-return]
        except TypeError:
            checked = self._checked(listed)
        return [(token, pair[1]) for token, pair in zip(listed, labeller.tag(checked), strict=True)]

    def tag_sents(self, sentences: Iterable[Iterable[Any]]) -> list[Tagged]:
        listed = check_sentence(sentences)
        with collector_paused():
            if self._labeller and type(self).tag is TrellisTagger.tag:
                return self._labeller.tag_each(listed, self.tag)  # type: ignore[no-any-return]
            return [*map(self.tag, listed)]

    def _scores(self, tokens: list[Any]) -> NDArray[Any]:
        """Return each state's score for each token."""
        labeller = self._labeller or self._untrained()
        table = np.full((len(tokens), self._chain.states), -np.inf, np.float32)
        labeller.fill(self._checked(tokens), table)
        return table

    def _reported(self, scores: list[float], table: NDArray[Any]) -> list[float]:
        """Return the scores of whole paths as users see them: by default, in bits."""
        return [score / math.log(2) for score in scores]

    def _shown(self, score: float) -> float:
        """Return the score of a cell of the trellis as users see it."""
        return score

    def best_taggings(self, tokens: Iterable[Any], k: int = 5) -> list[Tagging]:
        """Return the `k` best taggings, the best first, or fewer if no more are possible."""
        table = self._scores(listed := check_sentence(tokens))
        paths = self._chain.best_paths(table, k)
        paths = [(path, score) for path, score in paths if self._is_possible(path)]
        scores = self._reported([score for _, score in paths], table)
        return [
            Tagging(self._paired(listed, path), score)
            for (path, _), score in zip(paths, scores, strict=True)
        ]

    def _is_possible(self, path: list[int]) -> bool:
        steps = self._chain.transitions[[self._chain.states, *path], [*path, -1]]
        return not path or bool(steps.min() > FORBIDDEN / 2)

    def _paired(self, tokens: list[Any], path: list[int]) -> Tagged:
        return [(token, self._labels[state]) for token, state in zip(tokens, path, strict=True)]

    def steps(self, tokens: Iterable[Any]) -> Rows[Step]:
        """Return the trellis: the best way to each tag of each token, and the ways chosen."""
        table = self._scores(listed := check_sentence(tokens))
        labels = [*self._labels, None]
        steps = (
            Step(i, listed[i], labels[state], labels[previous], self._shown(score), is_chosen)
            for i, state, previous, score, is_chosen in self._chain.cells(table)
        )
        return Rows(Step._fields, steps, right=(0, 4))

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_labeller": self._labeller is not None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _labeller=None)
        if state["_labeller"]:
            self._compile()


def by_tag(labels: list[Any], marginals: NDArray[np.float64]) -> list[dict[Any, float]]:
    """Return each row's probability of each tag, the highest first."""
    codes, tags = Labels.of(labels)
    sums = marginals @ np.eye(len(tags))[codes] if len(tags) < len(labels) else marginals
    rows = (zip(tags, row, strict=True) for row in sums.tolist())
    return [dict(sorted(row, key=lambda pair: -pair[1])) for row in rows]
