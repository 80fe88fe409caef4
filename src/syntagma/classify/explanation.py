"""Why a text got its label."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from syntagma.classify.textfeatures import UNSPACED
from syntagma.core.drawing import element, escape
from syntagma.core.rows import Rows

_SHOWN = 20_000  # Characters of the text, in a notebook.


class Evidence(NamedTuple):
    feature: str
    weight: float


class Explanation(Rows[Evidence]):
    """A weight above zero speaks for the `label`, and one below for its nearest `rival`."""

    def __init__(
        self, rows: Iterable[Evidence], text: str, label: Any, rival: Any, probability: float
    ) -> None:
        super().__init__(Evidence._fields, rows)
        self.text, self.label, self.rival, self.probability = text, label, rival, probability

    def _verdict(self) -> str:
        return f"{self.label} ({self.probability:.0%}), rather than {self.rival}"

    def __repr__(self) -> str:
        return f"{self._verdict()}\n{super().__repr__()}"

    def to_html(self) -> str:
        """Return the text, blue where it speaks for the label and orange where it does not."""
        text = self.text[:_SHOWN]
        heat = np.zeros(len(text))
        for feature, weight in self:
            pattern = r"\s*".join(map(re.escape, feature.split()))
            if not UNSPACED.search(feature):
                before = r"(?<![^\W\d])" * (feature[0].isalpha() and feature != "n't")
                pattern = before + pattern + r"(?:(?![^\W\d])|(?=n't))" * feature[-1].isalpha()
            for match in re.finditer(pattern, text, re.IGNORECASE):
                heat[match.start() : match.end()] += weight
        levels = np.round(0.6 * heat / (abs(heat).max(initial=0) or 1), 2).tolist()
        parts = []
        for level, run in groupby(zip(levels, text, strict=True), lambda pair: pair[0]):
            part = escape("".join(char for _, char in run))
            colour = f"rgba({'40,130,230' if level > 0 else '240,130,20'},{abs(level)})"
            parts.append(element("span", part, style=f"background:{colour}") if level else part)
        body = "".join(parts) + "…" * (len(self.text) > _SHOWN)
        lines = (
            element("b", escape(self._verdict())),
            element("p", body, style="white-space:pre-wrap"),
        )
        return element("div", "".join(lines) + self.table().to_html())

    def _repr_html_(self) -> str:
        return self.to_html()
