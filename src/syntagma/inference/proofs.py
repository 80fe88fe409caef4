"""Proofs as numbered lines, and the tableau's picture."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from syntagma.core import screen
from syntagma.core.drawing import element, escape, label, scrolling, svg, text_width
from syntagma.core.rows import Rows
from syntagma.core.tables import Table
from syntagma.logic import Expression

_SIZE, _SMALL, _LINE, _DROP, _GAP = 14, 11, 21, 26, 22
_INK = "#6b86c9"
_MOST_GUIDES = 20


class Parents(list[int]):
    """The numbers of the lines that a line follows from."""

    def __str__(self) -> str:
        return ", ".join(map(str, self))


class Unifier(dict[str, Expression]):
    """The terms that variables of a line's parents stand for."""

    def __str__(self) -> str:
        return ", ".join(f"{name} := {term}" for name, term in self.items())


class Step(NamedTuple):
    """A clause of a resolution proof. Its variables end in its number, so no two share one."""

    number: int
    formula: Expression
    rule: str
    parents: Parents
    unifier: Unifier


class TableauStep(NamedTuple):
    """A line of a tableau. A branch ends in `False` if it is closed, and `True` if it is open."""

    number: int
    formula: Expression
    rule: str
    parents: Parents
    unifier: Unifier
    above: int  # The line before it on its branch, or 0.


@dataclass
class _Run:
    """Lines with no split between them. Lengths are measured from the left edge of its box."""

    steps: list[TableauStep]
    children: list["_Run"] = field(default_factory=list)
    guide: str = ""
    width: float = 0
    centre: float = 0
    left: float = 0
    top: float = 0


class Tableau(Rows[TableauStep]):
    """The lines of a tableau, depth first. It prints as an outline, and draws as a tree."""

    def _runs(self) -> list[_Run]:
        forks = {step.above for step in self if step.above != step.number - 1}
        runs: list[_Run] = []
        holder: dict[int, _Run] = {}
        for step in self:
            if not runs or step.above in forks:
                runs.append(_Run([]))
                if step.above:
                    holder[step.above].children.append(runs[-1])
            runs[-1].steps.append(step)
            holder[step.number] = runs[-1]
        return runs

    def table(self) -> Table:
        cells = []
        for run in self._runs():
            guide = run.guide
            for number, formula, rule, parents, unifier, _ in run.steps:
                text = guide + _end_mark(rule, str(formula))
                cells.append([str(number), text, rule, str(parents), str(unifier)])
                guide = guide.replace("├ ", "│ ").replace("└ ", "  ")
            for child in run.children:
                child.guide = guide[-2 * _MOST_GUIDES :] + "├└"[child is run.children[-1]] + " "
        return Table(self.header[:-1], cells, [0])

    def to_svg(self) -> str:
        runs = self._runs()
        for run in reversed(runs):
            _measure(run)
        marks, edges, height = [], [], 0.0
        for run in runs:
            x, bottom = run.left + run.centre, run.top + len(run.steps) * _LINE
            for row, step in enumerate(run.steps):
                marks.append(_drawn(step, x, run.top + row * _LINE + _SIZE))
            for child in run.children:
                child.left, child.top = child.left + run.left, bottom + _DROP
                edges.append(f"M{x:.1f} {bottom}L{child.left + child.centre:.1f} {child.top - 2}")
            height = max(height, bottom)
        lines = element("path", d="".join(edges), fill="none", stroke=_INK, stroke_width=1.3)
        return svg(lines + "".join(marks), runs[0].width if runs else 1, height + 4, "Tableau")

    def draw(self) -> Path:
        return screen.show(self.to_svg(), "tableau")

    def _repr_html_(self) -> str:
        return scrolling(self.to_svg())


def _end_mark(rule: str, otherwise: str) -> str:
    return "×" if rule.startswith("closed") else "○" if rule == "open" else otherwise


def _pieces(step: TableauStep) -> tuple[str, str, str]:
    """Return what stands left of a formula, the formula, and what stands right of it."""
    if mark := _end_mark(step.rule, ""):
        return "", mark, f"{step.parents}{' (=)' * ('equality' in step.rule)}" or "open"
    reason = "; ".join(filter(None, [str(step.parents) or step.rule, str(step.unifier)]))
    return f"{step.number}.", step.formula.unicode(), f"({reason})"


def _drawn(step: TableauStep, x: float, y: float) -> str:
    number, formula, reason = _pieces(step)
    small = {"font_size": _SMALL, "opacity": 0.65}
    before = element("tspan", escape(f"{number}\xa0\xa0"), **small)
    after = element("tspan", escape(f"\xa0\xa0{reason}"), **small)
    if number:
        return element("text", before + escape(formula) + after, x=x, y=y, font_size=_SIZE)
    ink = "#10b981" if step.rule == "open" else "#ef4444"
    mark = label(formula, x, y, _SIZE + 3, fill=ink, font_weight="700")
    return mark + element("text", after, x=x + 6, y=y - 1, text_anchor="start")


def _measure(run: _Run) -> None:
    """Centre a run over its first and last child, which have been measured."""
    own = _GAP + max(
        text_width(formula, _SIZE) + text_width(f"{number or reason}    {reason}", _SMALL)
        for number, formula, reason in map(_pieces, run.steps)
    )
    right = 0.0
    for child in run.children:
        child.left, right = right, right + child.width
    ends = run.children[:1] + run.children[-1:]
    centre = sum(child.left + child.centre for child in ends) / 2
    shift = max(0, own / 2 - centre)
    for child in run.children:
        child.left += shift
    run.centre, run.width = centre + shift, max(right, centre + own / 2) + shift
