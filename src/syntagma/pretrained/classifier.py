"""Labels for texts and for pairs of texts: sentiment, entailment, relevance."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TypeVar

import numpy as np

from syntagma.core.arrays import softmax
from syntagma.core.errors import ArgumentError, ModelError
from syntagma.pretrained.network import AT_ONCE, Floats, Network
from syntagma.pretrained.pieces import check_texts

T = TypeVar("T")


class Classifier(Network):
    """A model that was trained to label a text or a pair. A long text is read in windows."""

    task = "classification"

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self._about["labels"])

    def by_window(self, texts: Iterable[str], seconds: Iterable[str] | None = None) -> list[Floats]:
        """Return the logits of each text, or of each with its second: a row for each window."""
        columns = [check_texts(texts), *([] if seconds is None else [check_texts(seconds)])]
        if len(columns[0]) != len(columns[-1]):
            cause = f"there are {len(columns[0])} texts and {len(columns[-1])} seconds"
            raise ArgumentError(cause, fix="Give a second for each")
        rows = list(zip(*columns, strict=True))
        parts = (rows[first : first + AT_ONCE] for first in range(0, len(rows), AT_ONCE))
        return [logits for part in parts for logits in self._by_window(part)]

    def _by_window(self, rows: list[tuple[str, ...]]) -> list[Floats]:
        ids = cache(lambda text: self._pieces.split(text).ids)
        groups = [list(self._pieces.windows(self.window, *map(ids, row))) for row in rows]
        windows = [window for group in groups for window in group]
        logits = np.zeros((len(windows), len(self.labels)), np.float32)
        for i, row in self._read(windows):
            logits[i] = row
        return np.split(logits, np.cumsum([*map(len, groups)], dtype=int))[:-1]

    def logits(self, texts: Iterable[str], seconds: Iterable[str] | None = None) -> Floats:
        """Return a row for each text, and a column for each label. Windows are averaged."""
        return self._stacked([rows.mean(0) for rows in self.by_window(texts, seconds)])

    def probabilities(self, texts: Iterable[str], seconds: Iterable[str] | None = None) -> Floats:
        """Return a row for each text, and a column for each label. Windows are averaged."""
        each_alone = self.config.get("problem_type") == "multi_label_classification"
        squash = _sigmoid if each_alone or len(self.labels) == 1 else softmax
        return self._stacked([squash(rows).mean(0) for rows in self.by_window(texts, seconds)])

    def classify(self, text: str, second: str | None = None) -> str:
        (row,) = self.probabilities([text], None if second is None else [second])
        return self.labels[int(row.argmax())]

    def relevance(self, query: str, passages: Iterable[str]) -> Floats:
        """Score passages for a query, with a cross-encoder. A long one has its best window's."""
        if len(self.labels) > 2:
            fix = "Name a reranker, such as cross-encoder/ms-marco-MiniLM-L6-v2"
            raise ModelError(f"its labels are {', '.join(self.labels)}", at=self.name, fix=fix)
        listed = check_texts(passages)
        weights = np.array([-1, 1][-len(self.labels) :], np.float32)
        found = self.by_window([query] * len(listed), listed)
        return np.array([(rows @ weights).max() for rows in found], np.float32)

    def meanings(self, known: Mapping[str, T], task: str, example: str) -> list[T]:
        """Return what `known` has for each label, in any letter case. No label is guessed at."""
        names = [" ".join(re.split(r"[\s_-]+", label.lower().strip())) for label in self.labels]
        if len(set(names)) < 2 or not set(names) <= set(known):
            cause = f"its labels ({', '.join(self.labels[:6])}) are not known to be those of {task}"
            fix = (
                f"Name a model such as {example}, or name the labels in its config.json's id2label"
            )
            raise ModelError(cause, at=self.name, fix=fix)
        return [known[name] for name in names]

    def _stacked(self, rows: list[Floats]) -> Floats:
        return np.array(rows, np.float32).reshape(-1, len(self.labels))


def _sigmoid(logits: Floats) -> Floats:
    shares: Floats = np.exp(-np.logaddexp(0, -logits))
    return shares
