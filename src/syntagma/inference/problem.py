"""A goal and its assumptions, read and checked to be first-order."""

from syntagma import logic
from syntagma.core.errors import ArgumentError, LimitError
from syntagma.core.phrasing import shortened
from syntagma.inference import formulas as tuples
from syntagma.inference.formulas import ATOM, EQUALS, NOT, Formula, Symbol, Term
from syntagma.logic import Expression
from syntagma.logic.terms import Formulas, listed

Statement = Expression | str
Statements = Formulas

_CONNECTIVES: dict[type, int] = {
    logic.AndExpression: tuples.AND,
    logic.OrExpression: tuples.OR,
    logic.ImpExpression: tuples.IMP,
    logic.IffExpression: tuples.IFF,
}
_TRUTH_VALUES: dict[str, Formula] = {"True": (tuples.AND, ()), "False": tuples.FALSITY}


class NotFirstOrderError(ArgumentError):
    """A term that was given to a prover is not a formula of first-order logic."""


class Problem:
    """The goal follows if `expressions`, the assumptions and then its denial, have no model.

    A free variable is a constant: it stands for the same individual wherever it appears.
    """

    def __init__(self, goal: Statement | None, assumptions: Statements) -> None:
        self.goal: Expression | None = None
        self.assumptions: list[Expression] = []
        self.obstacle = ""  # Why no search can start.
        try:
            self.goal = None if goal is None else logic.as_formula(goal)
            self.assumptions = [logic.as_formula(each) for each in listed(assumptions)]
        except LimitError as error:
            self.obstacle = error.cause
        self.expressions = self.assumptions + ([] if self.goal is None else [-self.goal])
        self._reserved = {name for each in self.expressions for name in each.unbound()}
        self.names = set(self._reserved)  # Bound ones too.
        self._spare = logic.fresh_names("z", self.names)
        self._symbols: dict[tuple[str, int, bool], None] = {}
        self.formulas = [self._formula(each, {}) for each in self.expressions]
        self.symbols = [Symbol(*each) for each in self._symbols]

    def rule(self, index: int) -> str:
        return "assumption" if index < len(self.assumptions) else "negated goal"

    def _formula(self, term: Expression, bound: dict[str, str]) -> Formula:
        if (kind := _CONNECTIVES.get(type(term))) is not None:
            return kind, tuple([self._formula(part, bound) for part in term.parts])
        if isinstance(term, logic.NegatedExpression):
            return NOT, self._formula(term.parts[0], bound)
        if isinstance(term, logic.AllExpression | logic.ExistsExpression):
            inner = dict(bound)
            variables = tuple([self._bind(name, inner) for name in term.bound])
            kind = tuples.ALL if isinstance(term, logic.AllExpression) else tuples.EXISTS
            return tuples.quantified(kind, variables, self._formula(term.body, inner))
        if isinstance(term, logic.EqualityExpression):
            return ATOM, EQUALS, tuple([self._term(part, bound) for part in term.parts])
        if isinstance(term, logic.VariableExpression) and term.name in _TRUTH_VALUES:
            return _TRUTH_VALUES[term.name]
        applied = self._applied(term, bound, is_predicate=True)
        return ATOM, applied[0], applied[1:]

    def _bind(self, name: str, bound: dict[str, str]) -> str:
        """Rename a variable that would hide a constant or another variable."""
        own = name
        if name in bound or name in self._reserved:
            self._reserved.add(own := next(self._spare))
        self.names.update((name, own))
        bound[name] = own
        return own

    def _term(self, term: Expression, bound: dict[str, str]) -> Term:
        if isinstance(term, logic.VariableExpression) and term.name in bound:
            return bound[term.name]
        return self._applied(term, bound, is_predicate=False)

    def _applied(self, term: Expression, bound: dict[str, str], is_predicate: bool) -> Term:
        head, *arguments = term.parts if isinstance(term, logic.ApplicationExpression) else [term]
        if not isinstance(head, logic.VariableExpression) or head.name in _TRUTH_VALUES:
            raise _refusal(head, bool(arguments))
        if head.name in bound:
            role = "predicate" if is_predicate else "function"
            cause = f"{head} is quantified, and is also the {role} of {_brief(term)}"
            fix = "In first-order logic, quantifiers range over individuals only"
            raise NotFirstOrderError(cause, fix=fix)
        self._symbols[head.name, len(arguments), is_predicate] = None
        return (head.name, *[self._term(each, bound) for each in arguments])


def _brief(term: Expression) -> str:
    return shortened(str(term), 80)


def _refusal(term: Expression, is_applied: bool) -> NotFirstOrderError:
    if isinstance(term, logic.LambdaExpression):
        cause, fix = "is a function", "Apply it to its arguments"
    elif isinstance(term, logic.IotaExpression):
        cause, fix = "is a description", "Write it out with exists, all and ="
    elif is_applied:
        cause, fix = "is given arguments", "Check for a missing operator"
    else:
        cause, fix = "stands where an individual should", "To equate formulas, write <->"
    return NotFirstOrderError(f"{_brief(term)} {cause}, which is not first-order", fix=fix)
