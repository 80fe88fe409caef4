"""Answers to questions, as stretches of a passage."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from syntagma.core.arrays import softmax
from syntagma.core.errors import ArgumentTypeError
from syntagma.pretrained.network import Floats, Network
from syntagma.pretrained.pieces import Window, check_texts

_WINDOW = 384  # Word pieces, as readers are trained.
_LONGEST = 30  # Word pieces in an answer.
_MAY_ABSTAIN = re.compile(r"squad[-_]?v?2", re.IGNORECASE)


class Extract(NamedTuple):
    """`text` is `passage[start:end]`, and `score` its probability among the window's stretches.

    `margin` is its logit less that of no answer, which compares better between passages.
    """

    text: str
    start: int
    end: int
    score: float
    margin: float


class Reader(Network):
    """A model that was trained on questions such as SQuAD's. A long passage is read in windows."""

    task = "answering"

    def answer(self, question: str, passage: str) -> Extract | None:
        """Return the best answer. A model that was trained on SQuAD 2 may find none."""
        return self.answers([(question, passage)])[0]

    def answers(
        self, pairs: Iterable[tuple[str, str]], *, abstain: bool = True
    ) -> list[Extract | None]:
        """Answer each question from its passage. Without `abstain`, a SQuAD 2 model must too."""
        listed = list(pairs)
        if any(isinstance(pair, str) or len(pair) != 2 for pair in listed):
            raise ArgumentTypeError("expected pairs of a question and a passage")
        split = cache(self._pieces.split)
        encoded = [[*map(split, check_texts(pair))] for pair in listed]
        size = min(_WINDOW, self.window)
        owned = [
            (number, window)
            for number, (question, passage) in enumerate(encoded)
            if len(question) and len(passage)
            for window in self._pieces.windows(size, question.ids, passage.ids)
        ]
        best: dict[int, tuple[float, float, int, int]] = {}
        for i, logits in self._read([window for _, window in owned]):
            number, window = owned[i]
            found = _best(window, logits)
            best[number] = max(found, best.get(number, found))
        may_abstain = _MAY_ABSTAIN.search(f"{self.name} {self.config.get('_name_or_path')}")
        extracts: list[Extract | None] = [None] * len(listed)
        for number, (margin, score, first, last) in best.items():
            passage, pieces = listed[number][1], encoded[number][1]
            start, end = _whole(passage, pieces.offsets[first][0], pieces.offsets[last][1])
            if start < end and (margin > 0 or not (abstain and may_abstain)):
                extracts[number] = Extract(passage[start:end], start, end, score, margin)
        return extracts


def _best(window: Window, logits: Floats) -> tuple[float, float, int, int]:
    """Return the margin, the probability, and the first and last piece of the best stretch."""
    own = logits[window.at : window.at + len(window.part)]
    ends = np.append(own[:, 1], np.full(_LONGEST - 1, -np.inf))
    sums = own[:, :1] + np.lib.stride_tricks.sliding_window_view(ends, _LONGEST)
    first, more = divmod(int(sums.argmax()), _LONGEST)
    shares = softmax(np.vstack([own, logits[:1]]).T)  # The opening mark stands for no answer.
    score = float(shares[0, first] * shares[1, first + more])
    return float(sums.max() - logits[0].sum()), score, window.part[first], window.part[first + more]


def _whole(text: str, start: int, end: int) -> tuple[int, int]:
    """Leave out spaces, and take in the rest of a word in a script that spaces its words."""

    def joined(at: int) -> bool:
        pair = text[at - 1 : at + 1] if 0 < at < len(text) else " "
        return pair.isdigit() or all(each.lower() != each.upper() for each in pair)

    stretch = text[start:end]
    start, end = end - len(stretch.lstrip()), start + len(stretch.rstrip())
    while start < end and joined(start):
        start -= 1
    while start < end and joined(end):
        end += 1
    return start, end
