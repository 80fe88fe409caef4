"""Regular expressions in the notation of xfst and foma, with their replace rules."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import ClassVar, NamedTuple

from syntagma.core.cursor import Cursor
from syntagma.core.errors import FileError, choices
from syntagma.core.reading import read_text
from syntagma.fst import operations as op
from syntagma.fst.copying import equal_parts
from syntagma.fst.flags import without_flags
from syntagma.fst.lexicons import from_words
from syntagma.fst.net import IDENTITY, LOWER, MARKER, SPECIAL, UPPER, Net, listed
from syntagma.fst.rules import Context, Replacement, Rule, replacement, restriction
from syntagma.fst.syntax import Reader, RuleError, placed
from syntagma.fst.tokens import Token, unescaped, unquoted

MOST_CALLS = 10_000  # Of functions, in one expression.

_ARROWS = {"->", "<-", "<->", "@->", "@>", "->@", ">@"}
_ARROWS |= {f"({arrow})" for arrow in _ARROWS}
_SIDES = {"||": (UPPER, UPPER), "//": (LOWER, UPPER), "\\\\": (UPPER, LOWER), "\\/": (LOWER, LOWER)}
_CONSTANTS = {"0": op.EMPTY, "?": op.ANY, "∅": op.NOTHING, ".#.": op.EDGE}
_LOOSEST: dict[str, Callable[..., Net]] = {
    ".o.": op.composition,
    ".O.": op.lenient_composition,
    ".x.": op.cross_product,
}
_SUFFIXES: dict[str, Callable[[Net], Net]] = {
    ".u": lambda net: op.projection(net, UPPER),
    ".l": lambda net: op.projection(net, LOWER),
    ".i": op.inversion,
    ".r": op.reversal,
    ".f": without_flags,
}
_ESCAPED_BRACE = re.compile(r"%([{}%])")


# The names of texts that come from strangers, and so may open no file.
SEALED = RULES, LEXICON = "<rules>", "<lexicon>"


class Function(NamedTuple):
    parameters: list[str]
    cursor: Cursor
    start: int


Definitions = Mapping[str, Net | Function]


@lru_cache(maxsize=1024)
def _symbol(name: str) -> Net:
    return op.string([name] if name else [])


def read_beside(cursor: Cursor, name: str, offset: int) -> Cursor:
    """Open a file that a text names. Its path starts from that text's folder, or from here."""
    if cursor.source in SEALED:
        fix = "Write out what the file holds"
        raise cursor.error("these rules may not read files", offset, len(name), fix)
    beside = Path(cursor.source).parent / name
    path = beside if beside.exists() or not Path(name).exists() else Path(name)
    try:
        if path.exists() and not path.is_file():
            raise FileError("it is not a file")
        return Cursor(read_text(path), str(path), RuleError)
    except FileError as error:
        raise cursor.error(f"{path}: {error.cause}", offset, len(name)) from None


def word_list(cursor: Cursor) -> Net:
    return from_words(filter(None, map(str.strip, cursor.text.split("\n"))), ())


def spaced_list(cursor: Cursor) -> Net:
    """An entry is a line of symbols, or an upper and a lower line. Blank lines part entries."""
    arcs: list[tuple[int, int, str, str, float]] = []
    for entry in re.finditer(r"(?:.*\S.*\n?)+", cursor.text):
        sides = [line.split() for line in entry[0].strip().split("\n")]
        if len(sides) > 2:
            raise cursor.error("this entry has over two lines", entry.start(), fix="Part entries")
        pairs = [*zip_longest(sides[0], sides[-1], fillvalue="0")]
        states = [0, *range(len(arcs) + 2, len(arcs) + len(pairs) + 1), 1]
        for (source, target), pair in zip(pairwise(states), pairs, strict=True):
            upper, lower = ({"0": "", "%0": "0"}.get(name, name) for name in pair)
            arcs.append((source, target, upper, lower, 0))
    return op.compact(listed(arcs, {1: 0}))


def read_expression(text: str, source: str, definitions: Definitions) -> Net:
    reader = Expression(Cursor(text, source, RuleError), definitions)
    if reader.token.text in ("define", "regex", "LEXICON") and re.search(r";\s*\w", text):
        fix = "Use FST.from_script or FST.from_lexc"
        raise reader.error("this is a script or a lexicon, not one expression", fix=fix)
    net = reader.expression()
    reader.take(";")
    if reader.token.kind != "end":
        raise reader.unexpected("an operator or the end")
    return net


class Expression(Reader):
    starters: ClassVar[set[str]] = {*Reader.starters, "call", "file", "∅", "`"}

    def __init__(self, cursor: Cursor, definitions: Definitions) -> None:
        super().__init__(cursor)
        self.definitions = definitions
        self.callers: list[Function] = []
        self.calls = [0]
        self.loosest = dict(_LOOSEST)

    def expression(self) -> Net:
        net = self._rules()
        while sign := self.take(*self.loosest):
            others = [self._rules()]
            while sign.kind == ".o." and self.take(".o."):
                others.append(self._rules())
            net = self.apply(sign, self.loosest[sign.kind], net, *others)
        return net

    def _rules(self) -> Net:
        first = self.token
        left, once = self._matched()
        if sign := self.take("=>"):
            return self.apply(sign, restriction, left, self._contexts())
        if self.token.kind not in _ARROWS and not once:
            return left
        rules, replacements = [], []
        while True:
            replacements.append(self._replacement(left, once))
            if not self.take(","):
                sign = self.take(*_SIDES)
                sides = _SIDES[sign.kind if sign else "||"]
                rules.append(Rule(replacements, self._contexts() if sign else [], sides))
                replacements = []
                if not self.take(",,"):
                    break
            left, once = self._matched()
        if self.token.kind in _ARROWS:
            raise self.error("a rule has one arrow", fix="Put ,, or .o. between two rules")
        return self.apply(first, replacement, rules)

    def _matched(self) -> tuple[Net, bool]:
        """Read one side of an arrow, and tell whether it is in dotted brackets."""
        if self.take("[..]"):
            return op.EMPTY, True
        if self.token.kind == "[.":
            return self.bracketed(), True
        return self.context_side(), False

    def _replacement(self, left: Net, once: bool) -> Replacement:
        if self.token.kind not in _ARROWS:
            raise self.unexpected("an arrow such as ->")
        sign = self.advance()
        arrow = sign.kind.strip("()")
        given = self.token.kind in (*self.starters, "[..]", "[.")
        right, dotted = self._matched() if given else (op.EMPTY, False)
        with placed(self.cursor, sign):
            if marks := self.take("..."):
                after = self.context_side() if self.token.kind in self.starters else op.EMPTY
                opening, closing = (op.cross_product(op.EMPTY, x) for x in (right, after))
                relation = op.concatenation(opening, left, closing)
            elif not given and left.is_acceptor:
                raise self.unexpected("the replacement", f"To delete, write {sign.text} 0")
            elif not given:
                relation = left
            elif left.is_acceptor and right.is_acceptor:
                relation = op.cross_product(left, right)
            else:
                fix = "Name one side of it, with .u or .l"
                raise self.error("a side of this arrow has pairs such as a:b", sign, fix)
        sides = {"<-": [LOWER], "<->": [UPPER, LOWER]}.get(arrow, [UPPER]) * (arrow == sign.kind)
        written = [left, right if given and not marks else relation]
        obliged = {side: op.domain(written[side], side) for side in sides}
        match = "" if "@" not in arrow else "longest" if "-" in arrow else "shortest"
        return Replacement(relation, obliged, match, arrow[-1] == "@", once or dotted)

    def _contexts(self) -> list[Context]:
        contexts = [self.context()]
        while self.take(","):
            contexts.append(self.context())
        return contexts

    def context_side(self) -> Net:
        net = self.boolean()
        while sign := self.take("<>", "<", ">"):
            other = self.boolean()
            with placed(self.cursor, sign):
                if sign.kind == "<>":
                    net = op.shuffle(net, other)
                else:
                    early, late = (other, net) if sign.kind == "<" else (net, other)
                    net = op.complement(op.containing(op.concatenation(early, op.ANYTHING, late)))
        return net

    def suffixed(self, net: Net) -> Net:
        net = super().suffixed(net)
        while sign := self.take(*_SUFFIXES):
            net = super().suffixed(self.apply(sign, _SUFFIXES[sign.kind], net))
        return net

    def operand(self) -> Net:
        net = super().operand()
        while sign := self.take(":"):
            net = self.apply(sign, op.cross_product, net, super().operand())
        return net

    def atom(self) -> Net:
        token = self.token
        if token.kind not in self.starters or token.kind in ("~", "$", "$.", "$?"):
            raise self.unexpected("a symbol or a bracket")
        self.advance()
        if token.kind in _CONSTANTS:
            return _CONSTANTS[token.kind]
        if token.kind == "braces":
            return op.string(_ESCAPED_BRACE.sub(r"\1", token.text[1:-1]))
        if token.kind == "file":
            return self._file(token)
        if token.kind == "`":
            return self._substitution(token)
        if token.kind == "call":
            if token.text != "_eq(":
                raise self.error(f"there is no function {token.text})", token, choices("", ["_eq"]))
            return self.apply(token, equal_parts, *self._arguments(token, 3))
        defined = self.definitions.get(token.text) if token.kind == "name" else None
        if isinstance(defined, Function):
            self.expect("(", f"{token.text} is a function")
            return self._call(token, defined)
        return _symbol(self._name(token)) if defined is None else defined

    def _name(self, token: Token) -> str:
        name = unquoted(token.text) if token.kind == "quoted" else unescaped(token.text)
        if name in SPECIAL[1 : IDENTITY + 1] or name.startswith(MARKER):
            raise self.error("this name is reserved", token)
        return "" if name in ("@0@", "@_EPSILON_SYMBOL_@") or token.kind == "0" else name

    def _file(self, token: Token) -> Net:
        kind, name, _ = token.text.split('"')
        if kind not in ("@txt", "@stxt"):
            raise self.error("only a list of words can be read here", token, f'Write @txt"{name}"')
        file = read_beside(self.cursor, name, token.offset + len(kind) + 1)
        return word_list(file) if kind == "@txt" else spaced_list(file)

    def _substitution(self, token: Token) -> Net:
        self.expect("[")
        with self.cursor.nested():
            net = self.context_side()
        names = []
        for _ in range(2):
            self.expect(",")
            if self.token.kind not in ("name", "quoted", "0"):
                raise self.unexpected("one symbol")
            names.append(self._name(self.advance()))
        self.expect("]")
        return self.apply(token, op.substitution, net, {names[0]: names[1]} if names[0] else {})

    def _arguments(self, token: Token, count: int) -> list[Net]:
        with self.cursor.nested():
            arguments = [self.expression()]
            while self.take(","):
                arguments.append(self.expression())
        self.expect(")")
        if len(arguments) != count:
            cause = f"{token.text.rstrip('(')} takes {count} arguments, not {len(arguments)}"
            raise self.error(cause, token)
        return arguments

    def _call(self, token: Token, function: Function) -> Net:
        arguments = self._arguments(token, len(function.parameters))
        self.calls[0] += 1
        if function in self.callers:
            raise self.error(f"{token.text} calls itself, so it would never end", token)
        if self.calls[0] > MOST_CALLS or len(self.callers) > 30:
            cause = f"this passes the limit of {MOST_CALLS:,} calls, or of 30 within each other"
            raise self.error(cause, token)
        cursor = Cursor(function.cursor.text, function.cursor.source, RuleError)
        cursor.position = function.start
        bound = dict(zip(function.parameters, arguments, strict=True))
        body = Expression(cursor, {**self.definitions, **bound})
        body.callers, body.calls = [*self.callers, function], self.calls
        body.loosest = self.loosest
        return body.statement()

    def statement(self, closer: str = ";") -> Net:
        """Read an expression and its closing sign, and leave the cursor just after that."""
        net = self.expression()
        if self.token.kind not in (closer, "end"):
            raise self.unexpected(f"an operator or {closer}")
        return net
