"""Taggers that combine the answers of other taggers."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any, Self

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.rows import Rows
from syntagma.tag.api import Report, Shelf, TaggerI, restored, stored
from syntagma.tag.inner import check_tagger, trained
from syntagma.tag.perceptron import PerceptronTagger
from syntagma.tag.util import Tagged, TaggedSentences, check_sentence, check_tagged, untag


class _Ensemble(TaggerI):
    def __init__(self, taggers: Iterable[TaggerI]) -> None:
        self.taggers = tuple(map(check_tagger, _listed(taggers), map("tagger {}".format, count(1))))

    def steps(self, tokens: Iterable[Any]) -> Rows[tuple[Any, ...]]:
        """Return each token with each tagger's answer, and the tag that it gets."""
        listed = check_sentence(tokens)
        answers = _answers(self.taggers, listed)
        rows = zip(listed, answers, self._combined(listed, answers), strict=True)
        header = ["token", *(type(tagger).__name__ for tagger in self.taggers), "tag"]
        return Rows(header, ((token, *each, tag) for token, each, tag in rows))

    def tag(self, tokens: Iterable[Any]) -> Tagged:
        listed = check_sentence(tokens)
        return [*zip(listed, self._combined(listed, _answers(self.taggers, listed)), strict=True)]

    @abstractmethod
    def _combined(self, tokens: list[Any], answers: list[tuple[Any, ...]]) -> list[Any]: ...

    def __repr__(self) -> str:
        names = ", ".join(type(tagger).__name__ for tagger in self.taggers)
        return f"<{type(self).__name__}: {names}>"


def _listed(taggers: Iterable[Any]) -> list[Any]:
    if not isinstance(taggers, Iterable):
        raise ArgumentTypeError("expected several taggers", fix="Put them in a list")
    if not (listed := list(taggers)):
        raise ArgumentError("there are no taggers to combine")
    return listed


def _answers(taggers: Sequence[TaggerI], tokens: list[Any]) -> list[tuple[Any, ...]]:
    """Return the taggers' tags for each token."""
    columns = [[tag for _, tag in tagger.tag(tokens)] for tagger in taggers]
    for number, column in enumerate(columns, 1):
        if len(column) != len(tokens):
            raise ArgumentError(f"tagger {number} gave {len(column)} tags to {len(tokens)} tokens")
    return list(zip(*columns, strict=True))


class VotingTagger(_Ensemble):
    """Gives the tag with the most votes. `None` is no vote, and a tie goes to the earlier tagger.

    >>> from syntagma.tag import DefaultTagger
    >>> VotingTagger(map(DefaultTagger, "NVN")).tag(["flies"])
    [('flies', 'N')]
    """

    def __init__(
        self, taggers: Iterable[TaggerI], *, weights: Iterable[float] | None = None
    ) -> None:
        super().__init__(taggers)
        self.weights = tuple(map(float, [1] * len(self.taggers) if weights is None else weights))
        is_valid = all(0 <= weight < math.inf for weight in self.weights)
        if len(self.weights) != len(self.taggers) or not is_valid:
            fix = f"Give {len(self.taggers)} numbers from 0 up"
            raise ArgumentError(f"the weights are {list(self.weights)}", fix=fix)

    def _combined(self, tokens: list[Any], answers: list[tuple[Any, ...]]) -> list[Any]:
        return [*map(self._winner, answers)]

    def _winner(self, tags: tuple[Any, ...]) -> Any:
        if tags.count(tags[0]) == len(tags):
            return tags[0]
        votes: dict[Any, float] = {}
        for tag, weight in zip(tags, self.weights, strict=True):
            if tag is not None:
                votes[tag] = votes.get(tag, 0) + weight
        return max(votes, key=votes.__getitem__)

    def _stored(self, shelf: Shelf) -> Any:
        return {"taggers": [stored(each, shelf) for each in self.taggers], "weights": self.weights}

    @classmethod
    def _restored(cls, data: Any, shelf: Shelf) -> Self:
        return cls([restored(each, shelf) for each in data["taggers"]], weights=data["weights"])


class StackedTagger(_Ensemble):
    """A `judge` tags each word together with the other taggers' answers, as (word, tag, ...)."""

    def __init__(self, taggers: Iterable[TaggerI], judge: TaggerI) -> None:
        super().__init__(taggers)
        self.judge = check_tagger(judge, "judge")

    @classmethod
    def train(
        cls,
        data: TaggedSentences,
        *,
        taggers: Iterable[Any],
        judge: Any = PerceptronTagger,
        folds: int = 5,
        seed: int = 0,
        report: Report = None,
    ) -> Self:
        """Train the taggers, and the judge on their answers for `folds` held-out parts.

        Each of `taggers` is a class, a function from sentences to a tagger, or a ready tagger that
        has not seen this data.
        """
        makers, sentences = _listed(taggers), list(filter(None, check_tagged(data, least_tags=2)))
        if not isinstance(folds, int) or min(folds, len(sentences)) < 2:
            cause = f"cannot hold out {folds!r} parts of {len(sentences):,} sentences"
            raise ArgumentError(cause, fix="Give two or more of each")

        def members(part: list[Tagged]) -> list[TaggerI]:
            return [m if isinstance(m, TaggerI) else trained(m, part, seed) for m in makers]

        folds = min(folds, len(sentences))
        examples = []
        for fold in range(folds):
            start, stop = (len(sentences) * k // folds for k in (fold, fold + 1))
            unseen_by = members(sentences[:start] + sentences[stop:])
            for sentence in sentences[start:stop]:
                tokens = untag(sentence)
                rows = _rows(tokens, _answers(unseen_by, tokens))
                examples.append([(row, tag) for row, (_, tag) in zip(rows, sentence, strict=True)])
            if report:
                report(f"fold {fold + 1} of {folds}")
        return cls(members(sentences), trained(judge, examples, seed, report))

    def _combined(self, tokens: list[Any], answers: list[tuple[Any, ...]]) -> list[Any]:
        return [tag for _, tag in self.judge.tag(_rows(tokens, answers))]

    def _stored(self, shelf: Shelf) -> Any:
        return [stored(each, shelf) for each in (*self.taggers, self.judge)]

    @classmethod
    def _restored(cls, data: Any, shelf: Shelf) -> Self:
        *taggers, judge = (restored(each, shelf) for each in data)
        return cls(taggers, judge)


def _rows(tokens: list[Any], answers: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    return [
        (*token, *tags) if isinstance(token, tuple) else (token, *tags)
        for token, tags in zip(tokens, answers, strict=True)
    ]
