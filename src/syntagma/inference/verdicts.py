"""Answers that have three values, and their evidence."""

from dataclasses import dataclass, field
from typing import Any

from syntagma.core.drawing import preformatted
from syntagma.core.rows import Rows
from syntagma.inference.proofs import Step
from syntagma.logic import Expression
from syntagma.sem.evaluate import Model

VALID, INVALID, UNKNOWN = "valid", "invalid", "unknown"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Answer:
    """It prints as its `status` and equals that word. It is true only if the answer is yes."""

    status: str
    method: str  # What gave the answer.
    core: tuple[Expression, ...] = ()  # The given formulas that a proof rests on,
    needed: tuple[int, ...] = ()  # and their positions.
    model: Model | None = None
    steps: Rows[Any] = field(default_factory=lambda: Rows(Step._fields))
    reason: str = ""  # Why there is neither a proof nor a model.

    def __bool__(self) -> bool:
        return self.status in (VALID, "consistent", "informative")

    def __eq__(self, other: object) -> bool:
        return self.status == (other.status if isinstance(other, Answer) else other)

    def __hash__(self) -> int:
        return hash(self.status)

    def __format__(self, specification: str) -> str:
        return format(self.status, specification)

    def __repr__(self) -> str:
        return self.status

    def explain(self) -> str:
        """Return the answer with its evidence, as text."""
        lines = [f"{self.status}: {self.reason}" if self.reason else self.status]
        if self.core:
            lines += ["It rests on:", *(f"  {each}" for each in self.core)]
        if self.model is not None:
            lines.append("Model:" if self.status == "consistent" else "Countermodel:")
            lines.append(f"  domain = {_written(set(self.model.domain))}")
            lines += [f"  {name} = {_written(x)}" for name, x in self.model.valuation.items()]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        steps = self.steps._repr_html_() if self.steps else ""
        return preformatted(self.explain()) + steps


class Verdict(Answer):
    """Whether a goal follows: `valid`, `invalid` or `unknown`."""

    def to_dict(self, *, steps: bool = False) -> dict[str, Any]:
        """Return the answer and its evidence as values that JSON can hold."""
        record: dict[str, Any] = {
            "status": self.status,
            "method": self.method,
            "reason": self.reason,
            "needed": self.needed,
            "core": [*map(str, self.core)],
            "countermodel": None,
        }
        if (model := self.model) is not None:
            valuation = {name: _meaning(value) for name, value in model.valuation.items()}
            record["countermodel"] = {"domain": sorted(model.domain), "valuation": valuation}
        if steps:
            record["steps"] = [
                step._asdict()
                | {
                    "formula": str(step.formula),
                    "unifier": {x: str(t) for x, t in step.unifier.items()},
                }
                for step in self.steps
            ]
        return record

    @property
    def countermodel(self) -> Model | None:
        """A model in which the assumptions are true and the goal is false."""
        return self.model


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_written(x)}: {y}" for x, y in value.items()) + "}"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(map(_written, sorted(value))) + "}"
    if isinstance(value, tuple):
        return value[0] if len(value) == 1 else f"({', '.join(value)})"
    return str(value)


def _meaning(value: Any) -> Any:
    """A relation is a list of rows. So is a function, with its value last in each."""
    if isinstance(value, dict):
        return [[*x, y] if isinstance(x, tuple) else [x, y] for x, y in value.items()]
    return value if isinstance(value, str | bool) else sorted(value)
