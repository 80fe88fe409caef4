"""Scores for labelled spans, such as chunks and entities."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.metrics.scores import Score, Scores, paired
from syntagma.tagsets import iob_to_chunks


def span_scores(reference: Iterable[Iterable[Any]], test: Iterable[Iterable[Any]]) -> Scores:
    """Score each label by exact matches. A sentence is its IOB tags, or (start, stop, label)s.

    >>> span_scores([["B-NP", "I-NP", "O", "B-NP"]], [["B-NP", "O", "O", "B-NP"]])["NP"]
    Score(correct=1, predicted=2, gold=2)
    """
    counts: tuple[Counter[str], ...] = Counter(), Counter(), Counter()
    for number, pair in enumerate(zip(*paired(reference, test), strict=True), 1):
        if any(isinstance(each, str) for each in pair):
            raise ArgumentTypeError("expected sentences, but got tags", fix="Put them in a list")
        listed = [list(each) for each in pair]
        are_tags = [bool(each) and isinstance(each[0], str) for each in listed]
        if all(are_tags) and len(listed[0]) != len(listed[1]):
            cause = f"the reference has {len(listed[0])} tags, and the test {len(listed[1])}"
            raise ArgumentError(cause, at=f"sentence {number}")
        gold, found = (
            set(iob_to_chunks(each) if is_tagged else map(tuple, each))
            for each, is_tagged in zip(listed, are_tags, strict=True)
        )
        for count, spans in zip(counts, (gold & found, found, gold), strict=True):
            count.update(span[-1] for span in spans)
    names = sorted(counts[1] | counts[2])
    return Scores({name: Score(*(count[name] for count in counts)) for name in names})
