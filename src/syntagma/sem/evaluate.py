"""Models of first-order logic, and the truth of formulas in them."""

import re
from collections.abc import Hashable, Iterable, Mapping
from pprint import pformat
from typing import Any, NamedTuple, Self

from syntagma.core.checks import check_text
from syntagma.core.cursor import Cursor
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.rows import Rows
from syntagma.logic import Expression, Variable, as_formula
from syntagma.logic._kernels.truth import Evaluation, Undefined as Undefined
from syntagma.logic.reader import text_of
from syntagma.logic.terms import name_of, table

_Pairs = Mapping[str, Any] | Iterable[tuple[str, Any]]
_COMMENT = re.compile(r"#(?<![^\s(){},]#).*")  # Within a word, as in `c#`, it is a letter.
_GAP = re.compile(r"\s*")
_ENTRY = re.compile(r"([^\s=]+)[ \t]*=+>\s*(\{)?")
_WORD = re.compile(r"[^\s,(){}](?:[^\n,(){}]*[^\s,(){}])?")
_ROWS = re.compile(r"(?:[^(){}]+|\([^(){}]*+\))*+")
_ROW = re.compile(rf"\(([^)]*)\)|({_WORD.pattern})")
_CLOSING = re.compile(r"\}")


def set2rel(s: Iterable[Any]) -> set[tuple[Any, ...]]:
    """Return a relation, in which each lone individual has become a tuple of one."""
    return {x if type(x) is tuple else (x,) if type(x) is str else _row(x) for x in s}


def _row(member: Any) -> tuple[Any, ...]:
    return tuple(member) if isinstance(member, (tuple, list)) else (member,)


def is_rel(s: Iterable[Any]) -> bool:
    """Return True for a set of tuples of one length, and raise an error for any other."""
    if len(lengths := {len(x) if isinstance(x, tuple) else -1 for x in s}) > 1 or -1 in lengths:
        raise ArgumentError("a relation must hold tuples, all of one length")
    return True


def arity(rel: Iterable[tuple[Any, ...]]) -> int:
    return len(next(iter(rel), ()))


class Valuation(dict[str, Any]):
    """What each name stands for: an individual, a truth value, a set, or a dict for a function.

    >>> Valuation.fromstring("fido => d1 \\n dog => {d1}")
    {'fido': 'd1', 'dog': {('d1',)}}
    """

    def __init__(self, xs: _Pairs = ()) -> None:
        if isinstance(xs, str):
            raise ArgumentTypeError("expected names with values", fix="Use Valuation.fromstring")
        self.update(xs)

    def update(self, xs: _Pairs = (), **more: Any) -> None:  # type: ignore[override]
        for name, value in (table(xs) | more).items():
            self[name] = value

    def __setitem__(self, name: str, value: Any) -> None:
        if isinstance(value, (set, frozenset, list)):
            value = set2rel(value)
            if len({*map(len, value)}) > 1:
                raise ArgumentError(f"the tuples of {name} differ in length")
        super().__setitem__(name_of(name), value)

    def __missing__(self, name: str) -> Any:
        raise Undefined(f"{name} has no value in the valuation")

    def __str__(self) -> str:
        return pformat(dict(self))

    @property
    def domain(self) -> set[Any]:
        """All the individuals that it mentions. NLTK's `{(None, None)}` mentions none."""
        found: set[Any] = set()
        for value in (values := [*self.values()]):
            if isinstance(value, dict):
                found.update(*set2rel(value))
                values += value.values()
            elif isinstance(value, set):
                found.update(*value)
            elif not isinstance(value, bool):
                found.add(value)
        found.discard(None)
        return found

    @property
    def symbols(self) -> list[str]:
        return sorted(self)

    @classmethod
    def fromstring(cls, s: str, *, source: str = "<string>") -> Self:
        """Read lines such as `sam => b1`, `dog => {d1, d2}` and `see => {(b1, d1)}`."""
        text = _COMMENT.sub("", check_text(s).replace("\r\n", "\n").replace("\r", "\n"))
        cursor, valuation, flags = Cursor(text, source), cls(), {}
        while cursor.take(_GAP) and cursor.position < cursor.end:
            entry = cursor.expect(_ENTRY, "a name and =>", "Write a line as in dog => {d1, d2}")
            if entry[1] in valuation:
                raise cursor.error(f"{entry[1]} is given twice", entry.start(1), len(entry[1]))
            if entry[2]:
                dict.__setitem__(valuation, entry[1], _rows(cursor))
            else:
                word = cursor.expect(_WORD, "a value")[0]
                if "=>" in word:
                    raise cursor.error("expected one value before the end of the line", entry.end())
                valuation[entry[1]] = word
                if word.lower() in ("true", "false"):
                    flags[entry[1]] = word
        if flags:  # They are truth values, unless individuals are so called.
            members = cls({k: x for k, x in valuation.items() if k not in flags}).domain
            valuation.update({k: x.lower() == "true" for k, x in flags.items() if x not in members})
        return valuation


def _rows(cursor: Cursor) -> set[tuple[str, ...]]:
    """Read individuals and tuples, up to the brace that closes their set."""
    listed = cursor.expect(_ROWS, "individuals")
    if cursor.text.startswith("(", cursor.position):
        raise cursor.error("expected ) to close this")
    cursor.expect(_CLOSING, "}")
    found = _ROW.findall(listed[0])
    rows = {(word,) if word else tuple(_WORD.findall(several)) for several, word in found}
    if len({*map(len, rows)}) > 1:
        raise cursor.error("these tuples differ in length", listed.start() - 1)
    return rows


def read_valuation(s: str | bytes, encoding: str | None = None) -> Valuation:
    return Valuation.fromstring(text_of(s, encoding, "<string>"))


def _domain(individuals: Iterable[Hashable]) -> set[Any]:
    if isinstance(individuals, set):  # It is shared, as in NLTK.
        return individuals
    if isinstance(individuals, (str, Valuation)) or not isinstance(individuals, Iterable):
        cause = f"expected a domain, but got {type(individuals).__name__}"
        raise ArgumentTypeError(cause, fix="Pass a set of individuals, such as `valuation.domain`")
    return set(individuals)


class Assignment(dict[str, Any]):
    """The individual that each variable stands for.

    >>> print(Assignment({"b1", "d1"}, [("x", "b1")]).add("y", "d1"))
    g[b1/x][d1/y]
    """

    def __init__(self, domain: Iterable[Hashable], assign: _Pairs | None = None) -> None:
        self.domain = _domain(domain)
        for variable, value in table(assign or ()).items():
            self.add(variable, value)

    def add(self, var: str | Variable, val: Hashable) -> Self:
        if not isinstance(val, Hashable) or val not in self.domain:
            raise ArgumentError(f"{val!r} is not in the domain")
        self[name_of(var)] = val
        return self

    def purge(self, var: str | None = None) -> None:
        """Forget one variable, or all."""
        if var is None:
            self.clear()
        else:
            self.pop(name_of(var), None)

    def copy(self) -> "Assignment":
        return Assignment(self.domain, self)

    @property
    def variant(self) -> list[tuple[Any, str]]:
        return [(value, variable) for variable, value in self.items()]

    def __missing__(self, name: str) -> Any:
        raise Undefined(f"{name} has no value in the assignment")

    def __str__(self) -> str:
        pairs = sorted(self.variant, key=lambda pair: (str(pair[0]), pair[1]))
        return "g" + "".join(f"[{value}/{variable}]" for value, variable in pairs)


class _NoValue(str):
    """NLTK's 'Undefined'. As a plain string, it would pass for true."""

    reason: str

    def __bool__(self) -> bool:
        raise Undefined(f"this is neither true nor false: {self.reason}")


class TruthStep(NamedTuple):
    depth: int
    formula: Expression
    assignment: dict[str, Any]
    value: Any


class Model:
    """A domain of individuals, and a valuation. Formulas may be text, terms or boxes.

    >>> model = Model({"a", "b"}, Valuation({"love": {("a", "b"), ("b", "a")}}))
    >>> model.evaluate("all y.exists x.love(x,y)"), model.evaluate("exists x.all y.love(x,y)")
    (True, False)
    """

    def __init__(self, domain: Iterable[Hashable], valuation: _Pairs) -> None:
        self.domain = _domain(domain)
        self.valuation = valuation if isinstance(valuation, Valuation) else Valuation(valuation)
        self._known: tuple[set[Any], list[Any]] = set(), []
        if outside := sorted(map(repr, self.valuation.domain - self.domain)):
            cause = f"the valuation has {', '.join(outside[:5])}, which the domain lacks"
            raise ArgumentError(cause, fix="Use `valuation.domain`")

    def _individuals(self) -> list[Any]:
        """Return the domain, which users may change, in an order that is the same on each run."""
        if self._known[0] != self.domain:
            self._known = set(self.domain), sorted(self.domain, key=str)
        return self._known[1]

    def _evaluation(self, g: Mapping[str, Any] | None, log: list[Any] | None = None) -> Any:
        values = g if isinstance(g, Assignment) or not g else Assignment(self.domain, g)
        return Evaluation(self._individuals, self.valuation, dict(values) if values else {}, log)

    def evaluate(
        self, expr: Expression | str, g: Mapping[str, Any] | None = None, trace: int | None = None
    ) -> Any:
        """Return what `satisfy` does or, as NLTK does, the string 'Undefined' if it raises."""
        try:
            value = self.satisfy(expr, g)
        except Undefined as error:
            value = _NoValue("Undefined")
            value.reason = error.cause
        if trace:
            outcome = "is undefined" if value == "Undefined" else f"evaluates to {value}"
            print(f"\n'{expr}' {outcome} under M, {'g' if g is None else g}")
        return value

    def satisfy(
        self, parsed: Expression | str, g: Mapping[str, Any] | None = None, trace: int | None = None
    ) -> Any:
        """Return a formula's truth or a term's value, or raise `Undefined` with the reason."""
        if trace:
            print(self.steps(parsed, g))
        return self._evaluation(g).value(as_formula(parsed))

    def i(self, parsed: Expression | str, g: Mapping[str, Any] | None = None) -> Any:
        """Return the value of a name."""
        return self.satisfy(parsed, g)

    def satisfiers(
        self,
        parsed: Expression | str,
        varex: Variable | str,
        g: Mapping[str, Any] | None = None,
        trace: int | None = None,
    ) -> set[Any]:
        """Return the individuals that make a formula true as the value of a free variable."""
        formula, name, found = as_formula(parsed), name_of(varex), set()
        if name not in formula.unbound():
            raise Undefined(f"{name} is not free in {formula}")
        evaluation = self._evaluation(g)
        values, holds = evaluation.values, evaluation.holds
        for individual in self._individuals():
            values[name] = individual
            if truth := holds(formula):
                found.add(individual)
            if trace:
                print(f"value of '{formula}' under g[{individual}/{name}] is {truth}")
        return found

    def steps(self, expr: Expression | str, g: Mapping[str, Any] | None = None) -> Rows[TruthStep]:
        """Return each formula that `satisfy` looks at, after its parts, with its value."""
        log: list[Any] = []
        self._evaluation(g, log).value(as_formula(expr))
        return Rows(
            ["Depth", "Formula", "Assignment", "Value"], map(TruthStep._make, log), right=[0]
        )

    def __repr__(self) -> str:
        return f"({self.domain!r}, {self.valuation!r})"

    def __str__(self) -> str:
        return f"Domain = {self.domain},\nValuation = \n{self.valuation}"
