"""Writing terms as text that reads back."""

import re
from functools import lru_cache

from syntagma.logic import notation, terms
from syntagma.logic._kernels import nodes
from syntagma.logic.boxes import Proposition
from syntagma.logic.terms import Expression

_WORD = re.compile(notation.DRT_NAME)


@lru_cache(maxsize=4096)
def spelled(name: str) -> str:
    """Put quotes round a name that would not be read as one."""
    if _WORD.fullmatch(name) and name not in notation.SIGNS:
        return name
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'


def in_order(referents: tuple[str, ...]) -> list[str]:
    """Sort referents as NLTK shows them: constants, events, functions and then individuals."""

    def key(name: str) -> tuple[int, str, int, str]:
        sort = nodes.sort_of(name)
        return (0, 3, 1, 2)[sort], name[:1] if sort else name, len(name), name

    return [spelled(name) for name in sorted(referents, key=key)]


class Style:
    """A way to write terms. `signs` replaces those of NLTK's notation."""

    def __init__(self, signs: dict[str, str]) -> None:
        self._signs = signs

    def sign(self, symbol: str) -> str:
        return self._signs.get(symbol, symbol)

    def prefix(self, binder: terms.Binder) -> str:
        return f"{self.sign(binder.symbol)}{' '.join(map(spelled, binder.bound))}."

    def written(self, term: Expression) -> str:
        kind, parts = term.kind, term.parts
        if kind == nodes.NAME:
            return spelled(term.name)
        first, *others = [*map(self.written, parts)] or [""]
        if kind == nodes.APPLY:
            return f"{first if _is_bare(parts[0]) else f'({first})'}({','.join(others)})"
        if isinstance(term, terms.BinaryExpression):
            if term.symbol == "=" and _would_take_in(parts[0]):
                first = f"({first})"
            return f"({f' {self.sign(term.symbol)} '.join([first, *others])})"
        if isinstance(term, terms.Binder):
            return self.prefix(term) + (_tight(parts[0], first) if kind == nodes.LAMBDA else first)
        if isinstance(term, terms.NegatedExpression):
            return self.sign("-") + _tight(parts[0], first)
        if kind == nodes.BOX:
            return f"([{','.join(in_order(term.bound))}],[{', '.join([first, *others])}])"
        if isinstance(term, Proposition):
            return f"{first}:{others[0] if parts[1].kind == nodes.BOX else f'({others[0]})'}"
        return f"[{','.join([first, *others])}]"


def _is_bare(function: Expression) -> bool:
    r"""Say whether a function needs no brackets, as in `\x.walk(x)(sam)`."""
    if function.kind != nodes.LAMBDA:
        return function.kind == nodes.NAME or isinstance(function, terms.BinaryExpression)
    body = function.parts[0]
    is_simple = body.kind == nodes.APPLY and len(body.parts) == 2 and not body.parts[0].parts
    return len(function.bound) == 1 and (is_simple or isinstance(body, terms.BooleanExpression))


def _tight(term: Expression, text: str) -> str:
    r"""Bracket `(f)(a)`, since `\x.(f)(a)` applies the whole abstraction to `a`."""
    return f"({text})" if term.kind == nodes.APPLY and term.parts[0].kind != nodes.NAME else text


def _would_take_in(term: Expression) -> bool:
    """Say whether `=` after a term would be read as part of the term's last quantifier."""
    while isinstance(term, terms.NegatedExpression | terms.LambdaExpression):
        term = term.parts[0]
    return isinstance(term, terms.Binder)


ASCII = Style({})
UNICODE = Style(
    {"\\": "λ", "exists ": "∃", "all ": "∀", "-": "¬", "&": "∧", "|": "∨", "->": "→", "<->": "↔"}
)
