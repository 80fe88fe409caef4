"""Reading terms, in NLTK's notation and in Unicode."""

import re

from syntagma.core.checks import check_text
from syntagma.core.cursor import Cursor
from syntagma.logic import terms
from syntagma.logic.terms import Expression, Variable

_NAME = r"[?@]?\w+'*"
_TOKEN = re.compile(rf"\s*(<->|<=>|->|=>|==|!=|[λ∀∃]|{_NAME}|\S)")
_IS_NAME = re.compile(_NAME)

_BINDERS: dict[str, type[terms.Binder]] = {
    **dict.fromkeys(["\\", "λ"], terms.LambdaExpression),
    **dict.fromkeys(["exists", "exist", "some", "∃"], terms.ExistsExpression),
    **dict.fromkeys(["all", "forall", "∀"], terms.AllExpression),
}
_NEGATIONS = ("-", "!", "not", "¬", "~")
_UNEQUAL = ("!=", "≠")
_EQUALITY, _TIGHTEST = 5, 6
_OPERATORS: dict[str, tuple[int, type[terms.BinaryExpression]]] = {
    **dict.fromkeys(["<->", "<=>", "iff", "↔", "⇔"], (1, terms.IffExpression)),
    **dict.fromkeys(["->", "=>", "implies", "→", "⇒"], (2, terms.ImpExpression)),
    **dict.fromkeys(["|", "or", "∨"], (3, terms.OrExpression)),
    **dict.fromkeys(["&", "^", "and", "∧"], (4, terms.AndExpression)),
    **dict.fromkeys(["=", "==", *_UNEQUAL], (_EQUALITY, terms.EqualityExpression)),
}


class LogicParser:
    """Reads terms. A feature grammar takes any object with this `parse` for its `<...>` values."""

    def parse(self, text: str) -> Expression:
        return read_term(Cursor(check_text(text)))


def read_term(cursor: Cursor) -> Expression:
    """Read all that is left before the cursor's end as one term."""
    reader = _Reader(cursor)
    term = reader.formula(1)
    if reader.peek():
        raise cursor.error("expected an operator or the end", fix="Check the brackets")
    return term


class _Reader:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor

    def peek(self) -> str:
        match = _TOKEN.match(self._cursor.text, self._cursor.position, self._cursor.end)
        return match[1] if match else ""

    def _take(self, *tokens: str) -> bool:
        return self.peek() in tokens and bool(self._cursor.take(_TOKEN))

    def _name(self, what: str) -> Variable:
        token = self.peek()
        if not _IS_NAME.fullmatch(token) or token in _OPERATORS or token in _BINDERS:
            raise self._cursor.error(f"expected {what}")
        self._take(token)
        return Variable(token)

    def formula(self, loosest: int) -> Expression:
        """Read operators that bind at least as tightly as `loosest`. All group to the left."""
        term = self._applied(self._operand(), loosest)
        while (token := self.peek()) in _OPERATORS and _OPERATORS[token][0] >= loosest:
            self._take(token)
            tightness, kind = _OPERATORS[token]
            term = kind(term, self.formula(tightness + 1))
            term = -term if token in _UNEQUAL else term
        return term

    def _applied(self, term: Expression, loosest: int) -> Expression:
        while loosest <= _TIGHTEST and self.peek() == "(":
            term = self._arguments(term)
        return term

    def _arguments(self, function: Expression) -> Expression:
        with self._cursor.nested():
            self._take("(")
            function = function(self.formula(1))
            while self._take(","):
                function = function(self.formula(1))
        self._close()
        return function

    def _close(self) -> None:
        if not self._take(")"):
            raise self._cursor.error("expected )", fix="Check the brackets")

    def _operand(self) -> Expression:
        token = self.peek()
        if token == "(" or token in _NEGATIONS or token in _BINDERS:
            self._take(token)
            with self._cursor.nested():
                if token in _BINDERS:
                    return self._binder(_BINDERS[token])
                if token in _NEGATIONS:
                    term = self.formula(_TIGHTEST + 1)
                    is_function = isinstance(term, terms.LambdaExpression)
                    return -(self._applied(term, 1) if is_function else term)
                term = self.formula(1)
            self._close()
            return term
        name = terms.VariableExpression(self._name("a name, a binder or a bracket"))
        return self._arguments(name) if self.peek() == "(" else name

    def _binder(self, kind: type[terms.Binder]) -> Expression:
        variables = [self._name("a variable")]
        while not self._take(".") and self.peek() not in ("(", *_BINDERS, *_NEGATIONS):
            variables.append(self._name("a dot after the variables"))
        term = self.formula(_TIGHTEST + 1 if kind is terms.LambdaExpression else _EQUALITY)
        for variable in reversed(variables):
            term = kind(variable, term)
        return term
