"""SQuAD's scores for short answers."""

import re
import string
from collections import Counter
from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from syntagma.core.checks import check_text, check_tokens
from syntagma.core.errors import ArgumentError, ArgumentTypeError

_UNPUNCTUATED = str.maketrans("", "", string.punctuation)
_ARTICLES = re.compile(r"\b(?:a|an|the)\b")

References = str | Iterable[str]


class AnswerScores(NamedTuple):
    exact_match: float
    f1: float


def answer_f1(references: References, answer: str | None) -> float:
    """Return the F1 of an answer's words against the nearest reference, as SQuAD computes it.

    Case, ASCII punctuation and English articles are ignored. No answer is `None` or empty, and is
    right only where there is no reference.

    >>> answer_f1("on the beach", "The beach."), answer_f1(["1998", "in 1998"], "1998")
    (0.6666666666666666, 1.0)
    """
    return _scored(references, answer).f1


def answer_scores(references: Iterable[References], answers: Iterable[str | None]) -> AnswerScores:
    """Return the share of answers that match a reference exactly, and their mean `answer_f1`."""
    if isinstance(references, str) or isinstance(answers, str):
        raise ArgumentTypeError("expected lists, but got one string", fix="Call answer_f1")
    wanted, given = list(references), list(answers)
    if len(wanted) != len(given) or not given:
        cause = f"there are references for {len(wanted):,} questions, and {len(given):,} answers"
        raise ArgumentError(cause, fix="Pass as many of each, and at least one")
    return AnswerScores(*map(fmean, zip(*map(_scored, wanted, given), strict=True)))


def _words(text: str) -> list[str]:
    return _ARTICLES.sub(" ", text.lower().translate(_UNPUNCTUATED)).split()


def _scored(references: References, answer: str | None) -> AnswerScores:
    texts = [references] if isinstance(references, str) else check_tokens(references)
    wanted = [words for words in map(_words, texts) if words] or [[]]
    given = _words("" if answer is None else check_text(answer))
    if given in wanted:
        return AnswerScores(1.0, 1.0)
    shared = ((Counter(given) & Counter(each)).total() / len(given + each) for each in wanted)
    return AnswerScores(0.0, 2 * max(shared))
