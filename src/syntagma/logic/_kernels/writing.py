"""Writing terms as text that reads back."""

from typing import Any

import cython
from cython.cimports.syntagma.logic._kernels.nodes import (
    APPLY,
    BOX,
    LAMBDA,
    NAME,
    QUANTIFIER,
    Node,
    sort_of,
)
from cython.cimports.syntagma.logic._kernels.reading import is_name

from syntagma.logic import boxes, terms

_BINARY = cython.declare(object, terms.BinaryExpression)
_NEGATION = cython.declare(object, terms.NegatedExpression)


@cython.cfunc
def _spelled(name: str) -> str:
    return name if is_name(name) else _quoted(name)


@cython.cfunc
def _quoted(name: str) -> str:
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _rank(name: str) -> tuple[int, str, int, str]:
    sort = sort_of(name)
    return (0, 3, 1, 2)[sort], name[:1] if sort else name, len(name), name


def in_order(referents: tuple[str, ...]) -> list[str]:
    """Sort referents as NLTK shows them: constants, events, functions and then individuals."""
    return [_spelled(name) for name in sorted(referents, key=_rank)]


@cython.final
@cython.cclass
class Style:
    """A way to write terms. `signs` replaces those of NLTK's notation."""

    signs: dict[str, str]

    def __init__(self, signs: dict[str, str]) -> None:
        self.signs = signs

    @cython.ccall
    def sign(self, symbol: str) -> str:
        return self.signs.get(symbol, symbol)

    @cython.ccall
    def prefix(self, binder: Any) -> str:
        names = [_quoted(x) if x == "in" or "∈" in x else _spelled(x) for x in binder.bound]
        return f"{self.sign(binder.symbol)}{' '.join(names)}."

    def written(self, term: Node) -> str:
        out: list[str] = []
        self.write(term, out, term.has_box)
        return "".join(out)

    @cython.cfunc
    def write(self, term: Node, out: list[str], drt: cython.bint) -> cython.void:
        parts = term.parts
        if term.kind == NAME:
            out.append(_spelled(term.name))
            return
        first: Node = parts[0] if parts else None
        if term.kind == APPLY:
            if drt and (first.name == "DRS" or _looks_like_a_proposition(term)):
                out.append(_quoted(first.name))
            else:
                self.enclose(first, first.kind != NAME and not isinstance(first, _BINARY), out, drt)
            out.append("(")
            self.several(parts, 1, ",", ")", out, drt)
        elif term.kind in (LAMBDA, QUANTIFIER):
            out.append(self.prefix(term))
            self.enclose(first, term.kind == LAMBDA and _applies_a_compound(first), out, drt)
        elif term.kind == BOX:
            out.append(f"([{','.join(in_order(term.bound))}],[")
            self.several(parts, 0, ", ", "])", out, drt)
        elif isinstance(term, _BINARY):
            symbol: str = term.symbol
            between = f" {self.sign(symbol)} "
            out.append("(")
            self.enclose(first, symbol == "=" and _would_take_in(first), out, drt)
            out.append(between)
            self.several(parts, 1, between, ")", out, drt)
        elif isinstance(term, _NEGATION):
            out.append(self.sign("-"))
            self.enclose(first, _applies_a_compound(first), out, drt)
        elif isinstance(term, boxes.Proposition):
            out.append(f"{_spelled(first.name)}:")
            self.enclose(parts[1], parts[1].kind != BOX, out, drt)
        else:
            out.append("[")
            self.several(parts, 0, ",", "]", out, drt)

    @cython.cfunc
    def enclose(
        self, term: Node, bracketed: cython.bint, out: list[str], drt: cython.bint
    ) -> cython.void:
        if bracketed:
            out.append("(")
        self.write(term, out, drt)
        if bracketed:
            out.append(")")

    @cython.cfunc
    def several(
        self,
        parts: tuple[Any, ...],
        first: cython.Py_ssize_t,
        between: str,
        closing: str,
        out: list[str],
        drt: cython.bint,
    ) -> cython.void:
        for index in range(first, len(parts)):
            if index > first:
                out.append(between)
            self.write(parts[index], out, drt)
        out.append(closing)


@cython.cfunc
def _looks_like_a_proposition(term: Node) -> cython.bint:
    return len(term.parts) == 3 and term.parts[0].name == "prop" and term.parts[2].has_box


@cython.cfunc
def _applies_a_compound(term: Node) -> cython.bint:
    r"""`(f)(a)` needs brackets, since `\x.(f)(a)` applies the whole abstraction to `a`."""
    return term.kind == APPLY and cython.cast(Node, term.parts[0]).kind != NAME


@cython.cfunc
def _would_take_in(term: Node) -> cython.bint:
    """Say whether `=` after a term would be read as part of the term's last quantifier."""
    while term.kind == LAMBDA or isinstance(term, _NEGATION):
        term = term.parts[0]
    return term.kind == QUANTIFIER


ASCII = Style({})
UNICODE = Style(
    {"\\": "λ", "exists ": "∃", "all ": "∀", "-": "¬", "&": "∧", "|": "∨", "->": "→", "<->": "↔"}
)
