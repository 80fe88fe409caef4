"""The Logic view: formulas, proofs, and questions about a story."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from importlib.util import find_spec
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Field

from syntagma import logic
from syntagma.core.errors import SyntagmaError
from syntagma.inference.api import prove_by_any
from syntagma.inference.proofs import Tableau
from syntagma.logic import Expression, normal_forms
from syntagma.understand import Story
from syntagma.workbench.messages import Answer, Line, Markup, Record, Request, Table, Text, example
from syntagma.workbench.sentences import Stretch

T = TypeVar("T")

_read = logic.LogicParser().parse

_MOST_ROWS = 2000
_MOST_DRAWN = 500  # Lines of a tableau.
_NORMAL_FORMS = {
    "nnf": normal_forms.nnf,
    "prenex": normal_forms.prenex,
    "cnf": normal_forms.cnf,
    "skolem": normal_forms.skolem_form,
}


class Term(Record):
    text: str
    unicode: str
    svg: Markup | None
    """A picture, if it has boxes."""

    @classmethod
    def of(cls, term: Expression, *, drawn: bool = False) -> Self:
        svg = term.to_svg() if drawn or term.has_box else None
        return cls(text=str(term), unicode=term.unicode(), svg=svg)


class FormulaRequest(Request):
    model_config = example(formula=r"(\P.all x.(dog(x) -> P(x)))(\y.bark(y))")

    formula: Line
    """A formula, a lambda term or a DRS."""


class Formula(Term, Answer):
    type: str | None
    free: list[str]
    simplified: Term
    reductions: Table
    resolved: Term | None
    """With its pronouns resolved, if it has any."""
    first_order: Term | None
    """The translation of its boxes, if it has any."""
    normal_forms: dict[str, Term]
    """Those of nnf, prenex, cnf and skolem that it has."""


def formula(request: FormulaRequest) -> Formula:
    """Read a formula, and reduce, type and translate it.

    What cannot be done with it is null, with a warning that says why.
    """
    term, warned = _read(request.formula, source="formula"), []

    def attempt(work: Callable[[], T]) -> T | None:
        try:
            return work()
        except SyntagmaError as error:
            warned.append(str(error))
            return None

    simple = term.simplify()
    resolved = attempt(simple.resolve_anaphora) if simple.has_box else None
    plain = attempt((resolved or simple).fol) if simple.has_box else None
    forms = {}
    for name, convert in _NORMAL_FORMS.items():
        with suppress(SyntagmaError):
            forms[name] = Term.of(convert(plain or simple))
    return Formula(
        **dict(Term.of(term)),
        type=attempt(lambda: str(term.type)),
        free=sorted(map(str, term.free())),
        simplified=Term.of(simple),
        reductions=Table.of(term.steps(), _MOST_ROWS),
        resolved=Term.of(resolved) if resolved and resolved != simple else None,
        first_order=Term.of(plain) if plain else None,
        normal_forms=forms,
        warnings=warned,
    )


class ProveRequest(Request):
    model_config = example(goal="mortal(sam)", assumptions="all x.(man(x) -> mortal(x))\nman(sam)")

    goal: Line
    assumptions: Text | Annotated[list[Line], Field(max_length=10_000)] = ""
    """A list, or one text with a formula on each line."""
    method: Literal["auto", "tableau", "resolution", "z3"] = "auto"
    """`auto` tries them in that order, since the first two can show their proofs."""


class Countermodel(Record):
    domain: list[str]
    valuation: dict[str, bool | str | list[Any]]
    """A relation is a list of rows. So is a function, with its value last in each."""


class Verdict(Answer):
    status: Literal["valid", "invalid", "unknown"]
    method: str
    reason: str
    """Why the answer is unknown."""
    needed: list[int]
    """The positions of the assumptions that the proof rests on, from 0."""
    core: list[str]
    explanation: str
    countermodel: Countermodel | None
    proof: Table | None
    svg: Markup | None
    """The tableau, unless it is very large."""


def prove(seconds: float, request: ProveRequest) -> Verdict:
    """Prove a formula, or find a countermodel."""
    goal, given = _read(request.goal, source="goal"), request.assumptions
    if isinstance(given, str):
        assumptions = logic.read_logic(given, source="assumptions")
    else:
        assumptions = [_read(each, source=f"assumptions.{i}") for i, each in enumerate(given)]
    every = ["tableau", "resolution", *["z3"] * bool(find_spec("z3"))]
    methods = every if request.method == "auto" else [request.method]
    # It gives up in good time, since unknown says more than a request that is cut off.
    verdict = prove_by_any(goal, assumptions, methods, timeout=round(0.6 * seconds, 2))
    lines = verdict.steps
    return Verdict(
        **verdict.to_dict(),
        explanation=verdict.explain(),
        proof=Table.of(lines.table(), _MOST_ROWS) if lines else None,
        svg=lines.to_svg()
        if isinstance(lines, Tableau) and 0 < len(lines) <= _MOST_DRAWN
        else None,
    )


class StoryRequest(Request):
    model_config = example(
        text="Sam owns a dog. Every dog barks.", questions=["Does Sam's dog bark?"]
    )

    text: Text
    questions: list[Line] = Field(default_factory=list, max_length=20)
    events: bool = True
    """Without events, a verb with nothing but its arguments is a relation."""


class Source(Stretch):
    number: int


class StoryAnswer(Record):
    question: str
    answer: str
    sources: list[Source]
    steps: Table


class Reading(Answer):
    drs: Term
    formula: Term
    omissions: Table
    """The words that the meaning leaves out."""
    answers: list[StoryAnswer]


_story = lru_cache(1)(Story)  # Another question is likely to follow.


def story(request: StoryRequest) -> Reading:
    """Turn an English story into a DRS, and answer questions about it."""
    told = _story(request.text)
    drs, answers = told.to_drs(events=request.events), map(told.ask, request.questions)
    return Reading(
        drs=Term.of(drs),
        formula=Term.of(drs.fol()),
        omissions=Table.of(told.omissions, _MOST_ROWS),
        answers=[
            StoryAnswer(
                question=question,
                answer=answer.text,
                sources=[Source.model_validate(x, from_attributes=True) for x in answer.sources],
                steps=Table.of(answer.steps),
            )
            for question, answer in zip(request.questions, answers, strict=True)
        ],
    )
