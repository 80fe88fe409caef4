"""A summary, and the steps that led to it."""

from dataclasses import dataclass
from typing import NamedTuple

from syntagma.core.drawing import element, escape

_UNSPACED_ENDS = ("。", "！", "？", "。”", "！”", "？”", "」")


class Sentence(NamedTuple):
    """Sentence `number` of the text, from 0, which is `text[start:end]`. The best scores 1."""

    text: str
    number: int
    start: int
    end: int
    score: float

    def __str__(self) -> str:
        return self.text


class Step(NamedTuple):
    """A sentence had the highest `value`: its `score`, less a share of its `overlap`."""

    number: int
    score: float
    overlap: float
    value: float
    outcome: str
    text: str


class Writing(NamedTuple):
    """In one `round`, a model read a chunk of so many word `pieces` and wrote `text`."""

    round: int
    pieces: int
    text: str


@dataclass(frozen=True, repr=False)
class Summary:
    """It prints as its `text`. `sentences` are those that were taken, in their order in the source.

    An abstractive summary takes none. `language` is an ISO 639-1 code, or `und` for none.
    """

    text: str
    sentences: list[Sentence]
    method: str
    language: str
    language_name: str

    def __str__(self) -> str:
        return self.text

    def __format__(self, spec: str) -> str:
        return format(self.text, spec)

    def __bool__(self) -> bool:
        return bool(self.text)

    def __repr__(self) -> str:
        text = self.text if len(self.text) <= 200 else self.text[:197] + "..."
        return f"Summary({self.method}, {self.language_name}, {text!r})"

    def _repr_html_(self) -> str:
        about = element("small", f"{self.method}, {self.language_name}")
        return element("div", element("p", escape(self.text), dir="auto") + about)


def joined(sentences: list[str]) -> str:
    """Return sentences as a paragraph. One with no closing mark, such as a title, ends its line."""
    lines = (" ".join(sentence.split()) for sentence in sentences)
    return "".join(
        line + ("" if line.endswith(_UNSPACED_ENDS) else "\n" if line[-1:].isalnum() else " ")
        for line in lines
    ).strip()
