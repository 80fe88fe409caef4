"""What xfst's expressions and two-level rules share: the operators from union to repetition."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ClassVar

from syntagma.core.cursor import Cursor
from syntagma.core.errors import ArgumentError, LimitError, NotationError
from syntagma.fst import operations as op
from syntagma.fst.net import LOWER, Net, in_units
from syntagma.fst.tokens import Token, next_token

_CLOSERS = {"[": "]", "(": ")", "[.": ".]"}
_BOOLEAN: dict[str, Callable[[Net, Net], Net]] = {
    "&": op.intersection,
    "-": op.difference,
    ".P.": op.priority_union,
    ".p.": lambda first, second: op.priority_union(first, second, LOWER),
}
_ATOMS = {"name", "quoted", "braces", "0", "?", ".#.", "[", "(", "~", "\\", "$", "$.", "$?"}


class RuleError(NotationError):
    """An expression, a lexicon or a rule is badly written."""


@contextmanager
def placed(cursor: Cursor, token: Token) -> Iterator[None]:
    """Give the errors of a construction the place of its operator."""
    try:
        yield
    except (ArgumentError, LimitError) as error:
        if error.at:
            raise
        if isinstance(error, ArgumentError):
            raise cursor.error(error.cause, token.offset, len(token.text), error.fix) from None
        raise LimitError(error.cause, at=cursor.place(token.offset), fix=error.fix) from None


class Reader:
    """Builds nets as it reads. `token` is the one that comes next."""

    starters: ClassVar[set[str]] = _ATOMS
    any_symbol = op.ANY
    anything = op.ANYTHING

    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self.token = self.scan()

    def scan(self) -> Token:
        return next_token(self.cursor)

    def advance(self) -> Token:
        token, self.token = self.token, self.scan()
        return token

    def take(self, *kinds: str) -> Token | None:
        return self.advance() if self.token.kind in kinds else None

    def error(self, cause: str, token: Token | None = None, fix: str | None = None) -> Exception:
        token = token or self.token
        return self.cursor.error(cause, token.offset, len(token.text), fix)

    def unexpected(self, wanted: str, fix: str | None = None) -> Exception:
        text = self.token.text
        if not fix and len(text) == 1 and not text.isalnum():
            fix = f"For the character itself, write %{text}"
        return self.error(f"expected {wanted}, but found {text or 'the end'}", fix=fix)

    def expect(self, kind: str, fix: str | None = None) -> Token:
        if self.token.kind != kind:
            raise self.unexpected(kind, fix)
        return self.advance()

    def apply(self, token: Token, operation: Callable[..., Net], *arguments: object) -> Net:
        with placed(self.cursor, token):
            return operation(*arguments)

    def expression(self) -> Net:
        return self.boolean()

    def boolean(self) -> Net:
        """Union, intersection and difference bind alike, from the left."""
        first, nets = self.token, [self.sequence()]
        while sign := self.take("|", *_BOOLEAN):
            if sign.kind == "|":
                nets.append(self.sequence())
            else:
                left = self.apply(first, op.union, *nets)
                nets = [self.apply(sign, _BOOLEAN[sign.kind], left, self.sequence())]
        return self.apply(first, op.union, *nets)

    def sequence(self) -> Net:
        first = self.token
        nets: list[Net] = []
        while not nets or self.token.kind in self.starters:
            net = self.prefixed()
            while sign := self.take("/", "./."):
                ignore = op.ignoring if sign.kind == "/" else self._ignoring_inside
                net = self.apply(sign, ignore, net, self.prefixed())
            nets.append(net)
        return self.apply(first, op.concatenation, *nets)

    def _ignoring_inside(self, net: Net, noise: Net) -> Net:
        edges = op.concatenation(noise, self.anything), op.concatenation(self.anything, noise)
        return op.difference(op.ignoring(net, noise), op.union(*edges))

    def prefixed(self) -> Net:
        signs = []
        while sign := self.take("~", "$", "$.", "$?"):
            signs.append(sign)
        net = self.suffixed(self.operand())
        for sign in reversed(signs):
            net = self.apply(sign, self._prefix, sign.kind, net)
        return net

    def complement(self, net: Net) -> Net:
        return op.complement(net)

    def _prefix(self, kind: str, net: Net) -> Net:
        if kind == "~":
            return self.complement(net)
        cat, anything = op.concatenation, self.anything
        some = cat(anything, net, anything)
        if kind == "$":
            return some
        more = cat(self.any_symbol, anything)
        later = op.intersection(cat(net, anything), cat(more, net, anything))
        longer = op.intersection(net, cat(net, more))
        twice = cat(anything, op.union(later, longer), anything)
        once = op.difference(some, twice)
        return once if kind == "$." else op.union(once, self.complement(some))

    def suffixed(self, net: Net) -> Net:
        while sign := self.take("*", "+", "power", "weight"):
            if sign.kind == "weight":
                with placed(self.cursor, sign):
                    net = op.weighted(net, in_units(float(sign.text[2:])))
            else:
                net = self.apply(sign, op.repetition, net, *_bounds(sign.text))
        return net

    def operand(self) -> Net:
        signs = []
        while sign := self.take("\\"):
            signs.append(sign)
        net = self.bracketed() if self.token.kind in ("[", "(") else self.atom()
        for sign in reversed(signs):
            net = self.apply(sign, op.difference, self.any_symbol, net)
        return net

    def bracketed(self) -> Net:
        opener = self.advance()
        closer = _CLOSERS[opener.kind]
        try:
            with self.cursor.nested():
                net = op.EMPTY if self.token.kind == closer else self.expression()
        except RecursionError:
            raise self.error("this is nested too deeply", opener) from None
        if self.token.kind in ("end", ";"):
            raise self.error(f"this {opener.text} is never closed", opener, f"Add {closer}")
        self.expect(closer)
        return self.apply(opener, op.union, net, op.EMPTY) if opener.kind == "(" else net

    def atom(self) -> Net:
        raise NotImplementedError

    def context(self) -> tuple[Net, Net]:
        left = self.context_side() if self.token.kind in self.starters else op.EMPTY
        self.expect("_", "A context is LEFT _ RIGHT. Put ,, between rules with their own contexts")
        return left, self.context_side() if self.token.kind in self.starters else op.EMPTY

    def context_side(self) -> Net:
        return self.boolean()


def _bounds(sign: str) -> tuple[int, int | None]:
    numbers = [int(digits[:18]) for digits in re.findall(r"\d+", sign)]
    if not numbers:
        return int(sign == "+"), None
    if sign[1] in "<>":
        return (0, numbers[0] - 1) if sign[1] == "<" else (numbers[0] + 1, None)
    return numbers[0], numbers[-1]
