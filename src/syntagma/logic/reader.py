"""Reading terms, in NLTK's notation and in Unicode."""

from __future__ import annotations

import inspect
import re
import warnings
from itertools import islice
from typing import TYPE_CHECKING, Any

from syntagma.core.checks import check_text
from syntagma.core.cursor import Cursor
from syntagma.core.errors import LimitError, NotationError, SyntagmaError
from syntagma.logic import notation, terms
from syntagma.logic._kernels.nodes import APPLY, CHAIN, DEEPEST, LAMBDA, MERGE, build, leaf
from syntagma.logic.boxes import DRS, PossibleAntecedents, Proposition
from syntagma.logic.notation import BINDERS, EQUALITY, NEGATIONS, SIGNS, TIGHTEST
from syntagma.logic.terms import ApplicationExpression, Expression

if TYPE_CHECKING:
    from syntagma.logic.types import Signature

_TOKEN, _DRT_TOKEN = re.compile(notation.TOKEN, re.S), re.compile(notation.DRT_TOKEN, re.S)
_DRT_SIGNS = SIGNS | {"+", ":"}
_HAS_BOX = re.compile(r"\(\s*\[[^\[\]()]*\][\s,]*\[")
_BRACKETS = "Check the brackets"


class LogicalExpressionException(NotationError):
    """A formula is badly written."""


class ScopeWarning(SyntagmaError, UserWarning):
    """A variable is free just after a quantifier that seems meant to bind it."""


class LogicParser:
    """Reads terms. A feature grammar takes any object with this `parse` for its `<...>` values."""

    reads_drt = False  # Otherwise `+` and `:` are signs only in a text that has a box.

    def __init__(self, type_check: bool = False) -> None:
        self.type_check = type_check

    def parse(self, data: str, signature: Signature | None = None) -> Expression:
        cursor = Cursor(check_text(data), "<string>", LogicalExpressionException)
        return self.read(cursor, signature)

    def read(self, cursor: Cursor, signature: Signature | None = None) -> Expression:
        """Read all that is left before the cursor's end as one term."""
        term = _Reader(cursor, self.reads_drt).whole()
        if self.type_check or signature:
            from syntagma.logic.inferring import with_types

            return with_types(term, signature)
        return term

    def __repr__(self) -> str:
        return f"{type(self).__name__}(type_check={self.type_check})"


class DrtParser(LogicParser):
    """Reads terms with boxes, such as `([x],[dog(x)]) + P(x)`."""

    reads_drt = True


def read_logic(
    s: str, logic_parser: Any = None, encoding: str | None = None, *, source: str = "<string>"
) -> list[Expression]:
    """Read a formula from each line that is not blank or a `#` comment."""
    text = s.decode(encoding or "utf-8") if isinstance(s, bytes) else check_text(s)
    parser = logic_parser or LogicParser()
    cursor, formulas = Cursor(text, source, LogicalExpressionException), []
    for line in re.finditer(r"^[^\S\n]*+\ufeff?+([^#\s].*)", text.replace("\r", "\n"), re.M):
        cursor.position, cursor.end = line.span(1)
        is_ours = type(parser) in (LogicParser, DrtParser)
        formulas.append(parser.read(cursor) if is_ours else parser.parse(line[1]))
    return formulas


class _Reader:
    def __init__(self, cursor: Cursor, drt: bool) -> None:
        span = cursor.text, cursor.position, cursor.end
        self._drt = drt = drt or _HAS_BOX.search(*span) is not None
        self._cursor, self._pattern = cursor, _DRT_TOKEN if drt else _TOKEN
        self._operators: dict[str, Any] = notation.DRT_OPERATORS if drt else notation.OPERATORS
        self._signs = _DRT_SIGNS if drt else SIGNS
        self._tokens = ["", *reversed(self._pattern.findall(*span))]  # The next one is last.
        self._count = len(self._tokens)
        self._names: dict[str, Expression] = {}
        self._cut_short: list[tuple[Expression, int]] = []  # Quantifiers, and the tokens left.

    def whole(self) -> Expression:
        try:
            term: Expression = self._formula(1, 0)
        except RecursionError:
            raise self._error("this is nested too deep") from None
        except LimitError as error:
            raise self._error(error.cause) from None
        if self._tokens[-1]:
            raise self._error("expected an operator or the end", _BRACKETS)
        for quantified, left in self._cut_short:
            if loose := [name for name in quantified.bound if name in term.unbound()]:
                self._warn(loose[0], left)
                break
        return term

    def _matches(self, left: int) -> Any:
        matches = self._pattern.finditer(self._cursor.text, self._cursor.position, self._cursor.end)
        return islice(matches, self._count - left, None)

    def _error(self, cause: str, fix: str | None = None) -> NotationError:
        match = next(self._matches(len(self._tokens)), None)
        offset, width = (match.start(), len(match[0])) if match else (self._cursor.end, 1)
        return self._cursor.error(cause, offset, width, fix)

    def _warn(self, name: str, left: int) -> None:
        if use := next((match for match in self._matches(left) if match[0] == name), None):
            level, frame = 1, inspect.currentframe()
            while frame and frame.f_globals.get("__name__", "").startswith("syntagma."):
                level, frame = level + 1, frame.f_back
            cause = f"{name} is free here, since its quantifier ends at the first connective"
            fix = f"Put brackets round the scope, as in all {name}.(P({name}) -> Q({name}))"
            place = self._cursor.place(use.start())
            warnings.warn(ScopeWarning(cause, at=place, fix=fix), stacklevel=level)

    def _expect(self, token: str) -> None:
        if self._tokens[-1] != token:
            raise self._error(f"expected {token}", _BRACKETS)
        self._tokens.pop()

    def _name(self, what: str) -> Expression:
        token = self._tokens[-1]
        if token in self._signs:
            raise self._error(f"expected {what}")
        self._tokens.pop()
        name = re.sub(r"\\(.)", r"\1", token[1:-1], flags=re.S) if token[0] == '"' else token
        self._names[token] = term = leaf(name)
        return term  # type: ignore[no-any-return]

    def _formula(self, loosest: int, depth: int) -> Any:
        """Read operators that bind at least as tightly as `loosest`. All group to the left."""
        tokens, operators = self._tokens, self._operators
        if depth > DEEPEST:
            raise self._error(f"this is nested more than {DEEPEST} deep")
        if (term := self._names.get(tokens[-1])) is not None:
            tokens.pop()
        elif tokens[-1] not in self._signs:
            term = self._name("a name")
        else:
            term = self._compound(depth + 1)
        if tokens[-1] == "(" and term.name:
            term = self._named(term, depth + 1)
        elif self._drt and tokens[-1] == ":" and term.name:
            tokens.pop()
            term = Proposition(term, self._formula(TIGHTEST + 1, depth + 1))
        while tokens[-1] == "(" and loosest <= TIGHTEST:
            term = self._applied(term, depth + 1)
        while (operator := operators.get(tokens[-1])) and operator[0] >= loosest:
            sign, (tightness, cls) = tokens.pop(), operator
            parts = [term, self._formula(tightness + 1, depth)]
            while cls._kind in (CHAIN, MERGE) and operators.get(tokens[-1]) == operator:
                tokens.pop()
                parts.append(self._formula(tightness + 1, depth))
            term = build(cls, cls._kind, (), tuple(parts))
            term = -term if sign in notation.UNEQUAL else term
        return term

    def _named(self, name: Expression, depth: int) -> Expression:
        if self._drt and name.name == "DRS":
            self._tokens.pop()
            return self._box(depth)
        term = self._applied(name, depth)
        if self._drt and name.name == "prop" and len(term.parts) == 3 and term.parts[2].has_box:
            return Proposition(*term.parts[1:])
        return term

    def _applied(self, function: Expression, depth: int) -> Expression:
        tokens, parts = self._tokens, [function]
        while len(parts) == 1 or tokens[-1] == ",":
            tokens.pop()
            parts.append(self._formula(1, depth))
        self._expect(")")
        return build(ApplicationExpression, APPLY, (), tuple(parts))  # type: ignore[no-any-return]

    def _compound(self, depth: int) -> Any:
        tokens = self._tokens
        token = tokens[-1]
        if token == "(" or (token == "[" and not self._drt):
            tokens.pop()
            if self._drt and tokens[-1] == "[":
                return self._box(depth)
            term = self._formula(1, depth)
            self._expect(")" if token == "(" else "]")
            return term
        if token in BINDERS:
            return self._binder(BINDERS[token], depth)
        if token in NEGATIONS:
            tokens.pop()
            term = self._formula(TIGHTEST + 1, depth)
            while term.kind == LAMBDA and tokens[-1] == "(":
                term = self._applied(term, depth)
            return -term
        if token == "[":
            return PossibleAntecedents(self._list(depth))
        if token in notation.CONSTANTS:
            return notation.CONSTANTS[tokens.pop()]
        raise self._error("expected a name, a binder or a bracket")

    def _binder(self, cls: type[terms.Binder], depth: int) -> Expression:
        tokens, names = self._tokens, []
        while BINDERS.get(tokens[-1]) is cls:
            tokens.pop()
            names.append(self._name("a variable").name)
            while (token := tokens[-1]) != ".":
                if token in ("(", "[") or token in BINDERS or token in NEGATIONS:
                    break
                if token == ",":
                    tokens.pop()
                    names.append(self._name("a variable").name)
                    continue
                # With no dot, the body starts at the first name that has arguments.
                if (
                    token not in self._signs
                    and tokens[-2] == "("
                    and (len(token) > 1 or token < "a")
                ):
                    break
                names.append(self._name("a dot after the variables").name)
            else:
                tokens.pop()
        body = self._formula(TIGHTEST + 1 if cls._kind == LAMBDA else EQUALITY, depth)
        term: Expression = build(cls, cls._kind, tuple(names), (body,))
        if cls._kind != LAMBDA and tokens[-1] in self._operators:
            while isinstance(body, terms.Binder | terms.NegatedExpression):
                body = body.parts[0]
            if not isinstance(body, terms.BooleanExpression):
                self._cut_short.append((term, len(tokens)))
        return term

    def _list(self, depth: int, names: bool = False) -> list[Expression]:
        self._expect("[")
        items = []
        while self._tokens[-1] not in ("]", ")", ""):
            items.append(self._name("a referent") if names else self._formula(1, depth))
            if self._tokens[-1] == ",":
                self._tokens.pop()
        self._expect("]")
        return items

    def _box(self, depth: int) -> Expression:
        referents = self._list(depth, names=True)
        if self._tokens[-1] == ",":
            self._tokens.pop()
        box = DRS(referents, self._list(depth))
        self._expect(")")
        return box
