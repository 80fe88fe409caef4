"""A bot that answers from a list of questions and their answers."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from syntagma.chat import acts
from syntagma.chat.bots import Bot, check_turn, pairs_of
from syntagma.chat.retrieval import Retriever
from syntagma.core import container
from syntagma.core.checks import check_count, check_text
from syntagma.core.documents import read_documents
from syntagma.core.errors import ArgumentError, FormatError, ModelError
from syntagma.core.reading import ending_of
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath

Pairs = Mapping[str, str] | Iterable[tuple[str, str]]

TABLES = ("csv", "tsv", "jsonl", "ndjson", "xlsx", "xlsm", "xls", "ods")
THRESHOLD = 0.3
UNKNOWN = "Sorry, I don't know the answer to that."
_SURE = 0.5  # Below this score, a reply says which question it answers.


class Match(NamedTuple):
    score: float
    question: str
    answer: str


class FAQ(Bot):
    """Gives the answer of the nearest question, or `unknown` if none scores `threshold`.

    >>> bot = FAQ({"When do you open?": "At nine.", "Where can I park?": "Behind the shop."})
    >>> bot.respond("is there any parking"), bot.answer("Who wrote Hamlet?")
    ('Behind the shop.', None)
    """

    greeting = "Hello. What would you like to know?"

    def __init__(
        self,
        pairs: Pairs,
        *,
        language: str = "english",
        threshold: float = THRESHOLD,
        unknown: str = UNKNOWN,
    ) -> None:
        if isinstance(pairs, str) or not (listed := pairs_of(pairs, "(question, answer)")):
            fix = "Pass (question, answer) pairs, or open a file with FAQ.read"
            raise ArgumentError("there are no questions with answers", fix=fix)
        if not isinstance(threshold, int | float) or not 0 < threshold <= 1:
            raise ArgumentError(f"the threshold is {threshold!r}", fix="Give one above 0, up to 1")
        self.pairs = [(check_text(q).strip(), check_text(a).strip()) for q, a in listed]
        self.language, self.threshold, self.unknown = language, threshold, unknown
        self._retriever = Retriever(
            [q for q, _ in self.pairs], [a for _, a in self.pairs], language
        )

    @classmethod
    def train(
        cls,
        pairs: Pairs,
        *,
        language: str = "english",
        threshold: float = THRESHOLD,
        unknown: str = UNKNOWN,
    ) -> Self:
        return cls(pairs, language=language, threshold=threshold, unknown=unknown)

    @classmethod
    def read(
        cls,
        path: StrPath,
        *,
        question: str = "question",
        answer: str = "answer",
        encoding: str | None = None,
        language: str = "english",
        threshold: float = THRESHOLD,
    ) -> Self:
        """Read the two columns of a CSV, TSV, JSON Lines or Excel file."""
        if not (pairs := list(_pairs(path, question, answer, encoding))):
            raise FormatError("there are no questions in it", at=path)
        return cls(pairs, language=language, threshold=threshold)

    def save(self, path: StrPath) -> None:
        names = ("pairs", "language", "threshold", "unknown")
        container.save(path, "FAQ", 1, {name: getattr(self, name) for name in names}, {})

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Open what `save` wrote, or a table with the columns `question` and `answer`."""
        if not is_saved(path):
            return cls.read(path)
        with container.load(path, "FAQ", 1) as (data, _):
            return cls(**data)

    def steps(self, text: str) -> Rows[Match]:
        """Return the five questions that `respond` finds nearest."""
        return self.nearest(text)

    def nearest(self, text: str, k: int = 5) -> Rows[Match]:
        """Return the `k` nearest questions, with scores from 0 to 1."""
        check_count("k", k)
        scores = self._retriever.scores(check_turn(text))
        near = np.flatnonzero(scores)
        best = near[np.argsort(-scores[near], kind="stable")[:k]].tolist()
        return Rows(Match._fields, (Match(round(scores.item(i), 6), *self.pairs[i]) for i in best))

    def answer(self, text: str) -> Match | None:
        return next((best for best in self.nearest(text, 1) if best.score >= self.threshold), None)

    def respond(self, text: str) -> str:
        match, act = self.answer(text), acts.courtesy(check_turn(text))
        self.finished = act == "bye"
        if match and (not act or match.score > 0.8):
            is_other = self._retriever.swaps_a_word(text, match.question, match.answer)
            if match.score < _SURE or is_other:
                return f'The nearest question that I know is "{match.question}" {match.answer}'
            return match.answer
        courtesies = {"hello": self.greeting, "thanks": acts.WELCOME, "bye": "Goodbye."}
        return courtesies.get(act, self.unknown)

    def __reduce__(self) -> tuple[object, ...]:
        make = partial(type(self), language=self.language, threshold=self.threshold)
        return make, (self.pairs,), {"unknown": self.unknown, "greeting": self.greeting}

    def __repr__(self) -> str:
        return f"<FAQ of {len(self.pairs):,} questions>"


def is_saved(path: StrPath) -> bool:
    """Say whether `save` wrote a file. A table may be too short for the container to judge."""
    try:
        return container.kind_of(path) is not None
    except ModelError:
        if ending_of(path) in TABLES:
            return False
        raise


def _pairs(
    path: StrPath, question: str, answer: str, encoding: str | None
) -> Iterator[tuple[str, str]]:
    if ending_of(path) not in TABLES:
        fix = f"Save it as .csv, .tsv, .jsonl or .xlsx, with the columns {question} and {answer}"
        raise FormatError("this is not a table", at=path, fix=fix)
    for row in read_documents(path, column=question, encoding=encoding):
        cells = {" ".join(name.split()).casefold(): cell for name, cell in row.metadata.items()}
        if answer.casefold() not in cells:
            fix = f"Fill in the column {answer}, or name another with --answer (answer= in Python)"
            raise FormatError("this question has no answer", at=row.source, fix=fix)
        yield row.read(), cells[answer.casefold()]
