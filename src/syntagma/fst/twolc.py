"""Reading two-level rules in the twolc notation.

A rule is an acceptor whose symbols are pairs. A character that the grammar never names stands
for itself, as `?` does in other machines.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from syntagma.core.cursor import Cursor
from syntagma.core.errors import choices
from syntagma.fst import operations as op
from syntagma.fst.net import BOUNDARY, TARGET, Net
from syntagma.fst.operations import concatenation as cat
from syntagma.fst.rules import EVERYTHING, MARK
from syntagma.fst.syntax import Reader, RuleError, placed
from syntagma.fst.tokens import Token, unescaped

MOST_CASES = 10_000  # That the variables of one rule may give.

Pair = tuple[str, str]

_SIDE = r"""(?:%.|[^\s!"$%&()*+,\-/:;<=>?\[\\\]^_{|}~])+|\?"""
_TOKEN = re.compile(
    rf"""(?P<sign><==?>|==?>|/?<==?|\$\.(?!\#)|<\[|\]>|[$&()*+\-/;=\[\\\]_{{|}}~])
    |(?P<power>\^(?:\{{\d+,\d+\}}|\d+(?:,\d+)?))
    |(?P<title>"(?:%.|[^"\n])*")
    |(?P<pair>(?:{_SIDE})?:(?:{_SIDE})?|{_SIDE})""",
    re.VERBOSE,
)
_SIDES = re.compile(rf"({_SIDE})?(:)?({_SIDE})?")
_BRACKETED_SIDE = re.compile(rf"(?:{_SIDE})?:\[")
_BLANK = re.compile(r"(?:\s+|![^\n]*)*")
_SECTIONS = ["Alphabet", "Diacritics", "Rule-variables", "Sets", "Definitions", "Rules"]
_KEYWORD = re.compile(
    rf"(?:{'|'.join(_SECTIONS)}|where|except|in|and|matched|mixed|freely)(?![^\s(;])"
)
_ALIASES = {
    "{": "[",
    "}": "]",
    "<[": "[",
    "]>": "]",
    "==>": "=>",
    "<==": "<=",
    "<==>": "<=>",
    "/<==": "/<=",
}
_ARROWS = ("=>", "<=", "<=>", "/<=")
_JOIN = "\0:"


def pair_name(pair: Pair) -> str:
    return _JOIN.join(pair)


def pair_of(name: str) -> Pair:
    upper, joined, lower = name.partition(_JOIN)
    return upper, lower if joined else upper


def _symbol(written: str) -> str:
    return "" if written == "0" else unescaped(written)


class Grammar(NamedTuple):
    pairs: list[Pair]
    faults: list[tuple[str, Net]]  # The strings that each rule rejects, with `FOCUS` at the place.


class _Case(NamedTuple):
    """A rule, with one choice of its variables."""

    title: Token
    arrow: Token
    centre: Net
    contexts: list[tuple[Net, Net]]
    exceptions: list[tuple[Net, Net]]

    def in_context(self, centre: Net) -> Net:
        """Return the strings with a marked `centre` in one of the contexts."""
        inside, excepted = (
            op.union(*(cat(EVERYTHING, x, MARK, centre, MARK, y, EVERYTHING) for x, y in each))
            for each in (self.contexts, self.exceptions)
        )
        return op.difference(inside, excepted) if self.exceptions else inside


def read_grammar(text: str, source: str) -> Grammar:
    return _Twolc(Cursor(text, source, RuleError)).grammar()


def _tokens(cursor: Cursor) -> Iterator[Token]:
    while cursor.take(_BLANK) and (offset := cursor.position) < cursor.end:
        if cursor.text.startswith("]:", offset) or _BRACKETED_SIDE.match(cursor.text, offset):
            raise cursor.error("a side of a pair is one symbol or a set", offset, 2, "Add to Sets")
        if match := cursor.take(_KEYWORD):
            yield Token(match[0], match[0], offset)
        elif match := cursor.take(_TOKEN):
            kind = _ALIASES.get(match[0], match[0]) if match["sign"] else str(match.lastgroup)
            yield Token(kind, match[0], offset)
        else:
            sign = cursor.text[offset]
            fix = f"For the character itself, write %{sign}"
            raise cursor.error(f"{sign} means nothing here", offset, fix=fix)


class _Twolc(Reader):
    starters = {*Reader.starters, "pair"}  # noqa: RUF012
    any_symbol = op.union(op.ANY, op.EDGE)
    anything = EVERYTHING

    def __init__(self, cursor: Cursor) -> None:
        self.pending = _tokens(cursor)
        super().__init__(cursor)
        self.pairs: dict[Pair, None] = {}
        self.sets: dict[str, list[str]] = {}
        self.bodies: dict[str, list[Token]] = {}
        self.definitions: dict[str, Net] = {}

    def scan(self) -> Token:
        return next(self.pending, None) or Token("end", "", len(self.cursor.text.rstrip()))

    def replay(self, tokens: list[Token]) -> None:
        self.pending = iter(tokens)
        self.advance()

    def until(self, *kinds: str) -> list[Token]:
        tokens = []
        while self.token.kind not in (*kinds, *_SECTIONS, "end"):
            tokens.append(self.advance())
        return tokens

    def grammar(self) -> Grammar:
        """The pairs are gathered first, since `a:` stands for those of all the rules."""
        rules = list(self.sections())
        for tokens in [*self.bodies.values(), *rules]:
            self.gather(tokens)
        for name, tokens in self.bodies.items():
            self.replay(tokens)
            self.definitions[name] = self.expression()
            self.expect(";")
        cases = [self.case(tokens) for tokens in rules]
        faults: dict[Token, list[Net]] = {}
        for case in cases:
            with placed(self.cursor, case.arrow):
                faults.setdefault(case.title, []).extend(self.faults(case, cases))
        named = [(x.text[1:-1], self.apply(x, op.union, *nets)) for x, nets in faults.items()]
        return Grammar(list(self.pairs), named)

    def sections(self) -> Iterator[list[Token]]:
        self.expect("Alphabet", "Two-level rules begin with Alphabet")
        self.gather(self.symbols(";"))
        if self.token.kind == "Diacritics":
            raise self.error("Diacritics are not supported", fix="Declare x:0 in the Alphabet")
        if self.take("Rule-variables"):
            self.symbols(";")
        while section := self.take("Sets", "Definitions"):
            while name := self.take("pair"):
                self.expect("=")
                if section.kind == "Sets":
                    self.sets[name.text] = self.members(self.symbols(";"))
                else:
                    self.bodies[name.text] = [*self.until(";"), self.expect(";")]
        self.expect("Rules")
        while self.token.kind != "end":
            if self.token.kind != "title":
                raise self.unexpected("the rule's name in quotation marks")
            title, body = self.advance(), self.until("title", "where")
            if not body or body[-1].kind != ";":
                raise self.error("this rule does not end with ;", [title, *body][-1])
            for values in self.variables(title) if self.take("where") else [{}]:
                yield [title, *(_substituted(token, values) for token in body)]

    def symbols(self, closer: str) -> list[Token]:
        tokens = []
        while token := self.take("pair"):
            tokens.append(token)
        self.expect(closer)
        return tokens

    def members(self, tokens: Iterable[Token]) -> list[str]:
        return [member for token in tokens for member in self.sets.get(token.text, [token.text])]

    def variables(self, title: Token) -> list[dict[str, str]]:
        """Read `X in (a b) Y in Set matched and ... ;`, and return each choice of values."""
        groups: list[list[dict[str, str]]] = []
        while not groups or self.take("and"):
            ranges = {}
            while name := self.take("pair"):
                self.expect("in")
                if self.take("("):
                    ranges[name.text] = self.members(self.symbols(")"))
                elif self.token.text in self.sets:
                    ranges[name.text] = self.members([self.advance()])
                else:
                    fix = choices(self.token.text, [*self.sets, "(a b c)"])
                    raise self.unexpected("a set, or symbols in parentheses", fix)
            sizes = [*map(len, ranges.values())]
            mode = self.take("matched", "mixed", "freely") or Token("freely", "", 0)
            if mode.kind == "matched" and len(set(sizes)) > 1:
                raise self.error("matched variables need as many values each", mode)
            places = [(i,) * len(sizes) for i in range(min(sizes, default=0))]
            if mode.kind != "matched":
                self.check_cases(prod(sizes), title)
                every = product(*map(range, sizes))
                places = [x for x in every if mode.kind == "freely" or len(set(x)) == len(x)]
            groups.append(
                [{k: ranges[k][i] for k, i in zip(ranges, x, strict=True)} for x in places]
            )
        self.expect(";")
        self.check_cases(prod(map(len, groups)), title)
        return [{k: v for part in parts for k, v in part.items()} for parts in product(*groups)]

    def check_cases(self, count: int, title: Token) -> None:
        if count > MOST_CASES:
            raise self.error(f"the variables give more than {MOST_CASES:,} rules", title)

    def gather(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            if token.kind == "pair":
                sides = _sides(token.text)
                if not any(
                    x in ("?", BOUNDARY) or x in self.sets or x in self.bodies for x in sides
                ):
                    self.pairs[_symbol(sides[0]), _symbol(sides[1])] = None
        self.pairs.pop(("", ""), None)

    def atom(self) -> Net:
        if self.token.kind != "pair":
            raise self.unexpected("a pair or a bracket")
        token = self.advance()
        if token.text in self.bodies:
            if token.text not in self.definitions:
                raise self.error(f"{token.text} is used before it is defined", token)
            return self.definitions[token.text]
        sides = _sides(token.text)
        if sides == ("?", "?"):
            return self.any_symbol
        if sides == ("0", "0") or BOUNDARY in sides:
            return op.EDGE if BOUNDARY in sides else op.EMPTY
        above, below = ({*map(_symbol, self.sets.get(x, [x]))} for x in sides)
        pairs = [
            pair
            for pair in self.pairs
            if (sides[0] == "?" or pair[0] in above) and (sides[1] == "?" or pair[1] in below)
        ]
        found = op.any_of([*map(pair_name, pairs)])
        if sides[0] == "#":  # Xerox's boundary, which is also a symbol in compounds.
            return op.union(found, op.EDGE)
        if not pairs and not any(x in self.sets for x in sides):
            raise self.error(f"no pair matches {token.text}", token, "Add one to the Alphabet")
        return found

    def complement(self, net: Net) -> Net:
        return op.difference(EVERYTHING, net)

    def case(self, tokens: list[Token]) -> _Case:
        self.replay(tokens[1:])
        centre = self.expression()
        if self.token.kind not in _ARROWS:
            raise self.unexpected("=>, <=, <=> or /<=")
        arrow, contexts = self.advance(), self.contexts()
        exceptions = self.contexts() if self.take("except") else []
        if self.token.kind != "end":
            raise self.unexpected("another context, or the next rule's name")
        return _Case(tokens[0], arrow, centre, contexts, exceptions)

    def contexts(self) -> list[tuple[Net, Net]]:
        contexts: list[tuple[Net, Net]] = []
        while not contexts or self.token.kind in (*self.starters, "_"):
            contexts.append(self.context())
            self.expect(";")
        return contexts

    def faults(self, case: _Case, cases: list[_Case]) -> Iterator[Net]:
        centre, arrow = case.centre, case.arrow.kind
        if arrow == "/<=":
            yield case.in_context(centre)
        if arrow.endswith("=>"):  # Rules that restrict one pair allow it in each other's contexts.
            strays = cat(EVERYTHING, MARK, centre, MARK, EVERYTHING)
            for other in cases:
                if other.arrow.kind.endswith("=>") and (
                    other is case or set(other.centre.alphabet) & set(centre.alphabet)
                ):
                    strays = op.difference(strays, other.in_context(other.centre))
            yield strays
        if arrow.startswith("<="):
            if centre.size > 2 or centre.is_open or not centre.arcs[:, TARGET].all():
                raise self.error("before <= goes one pair, or a choice of pairs", case.arrow)
            own = {pair_of(name) for name in centre.alphabet}
            uppers = {upper for upper, _ in own}
            rivals = [pair_name(x) for x in self.pairs if x[0] in uppers and x not in own]
            yield case.in_context(op.any_of(rivals))
            if "" in uppers:
                yield case.in_context(op.EMPTY)


def _sides(text: str) -> tuple[str, str]:
    match = _SIDES.fullmatch(text)
    upper, colon, lower = match.groups() if match else (text, None, None)
    return upper or "?", (lower or "?") if colon else upper


def _substituted(token: Token, values: dict[str, str]) -> Token:
    match = _SIDES.fullmatch(token.text) if token.kind == "pair" else None
    parts = match.groups("") if match else [token.text]
    return token._replace(text="".join(values.get(part, part) for part in parts))
