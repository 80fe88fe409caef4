"""An answer, where it stands, and how it was found."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from syntagma.core.drawing import element, escape
from syntagma.core.rows import Rows
from syntagma.understand.answers import Worded

Source = str | int | None
NO_ANSWER = "no answer"


class Found(NamedTuple):
    """A reader's candidate, by its offsets in a passage and those of its sentence."""

    start: int
    end: int
    score: float
    sentence: tuple[int, int]
    evidence: dict[str, float]  # The parts of the score.
    objection: str


@dataclass(frozen=True, repr=False)
class Steps:
    """What the question asks for, the passages that were read, and the best candidates."""

    type: str
    keywords: list[str]
    passages: Rows[tuple[Any, ...]]
    candidates: Rows[tuple[Any, ...]]

    def _heading(self) -> str:
        return f"Type: {self.type}. Keywords: {', '.join(self.keywords) or 'none'}."

    def __repr__(self) -> str:
        return "\n".join([self._heading(), *map(repr, filter(None, self._tables()))])

    def _tables(self) -> tuple[Rows[tuple[Any, ...]], ...]:
        return self.passages, self.candidates

    def _repr_html_(self) -> str:
        tables = (each.table().to_html() for each in self._tables() if each)
        return element("p", escape(self._heading())) + "".join(tables)


@dataclass(frozen=True, repr=False, eq=False)
class Answer(Worded):
    """A short text that it prints as and equals. It is `document[start:end]` of its `source`.

    If none was `found`, it prints as `no answer`, is false, and has a `reason`. The offsets of
    `yes` and `no` are those of their evidence, and `no` is false too.
    """

    text: str
    steps: Steps
    source: Source = None
    start: int | None = None
    end: int | None = None
    sentence: str = ""
    score: float | None = None
    reason: str = ""

    @property
    def found(self) -> bool:
        return self.start is not None

    def record(self) -> dict[str, Any]:
        """Return the answer as plain data. Its `answer` is `None` if there is none."""
        names = "source", "start", "end", "sentence", "score", "reason"
        own = {name: getattr(self, name) for name in names}
        return {"answer": self.text if self.found else None, **own}

    def __bool__(self) -> bool:
        return self.found and (self.text, self.steps.type) != ("no", "yes or no")

    def __str__(self) -> str:
        return self.text if self.found else NO_ANSWER

    def __repr__(self) -> str:
        if not self.found:
            return f"<{NO_ANSWER}: {self.reason}>"
        source = "" if self.source is None else f", source={self.source!r}"
        return f"Answer({self.text!r}{source}, start={self.start}, end={self.end})"

    def _repr_html_(self) -> str:
        place = "" if self.source is None else f" ({self.source})"
        why = self.sentence + place if self.found else self.reason
        return element("p", element("b", escape(str(self)))) + element("p", escape(why))
