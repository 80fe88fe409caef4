"""Reading a term, in NLTK's notation or in Unicode."""

import re
from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_FindChar, PyUnicode_READ_CHAR
from cython.cimports.syntagma.logic._kernels.nodes import (
    APPLY,
    BOX,
    CHAIN,
    IMPLY,
    LAMBDA,
    MERGE,
    NAME,
    PLAIN,
    Node,
    build,
    leaf,
)

from syntagma.core.checks import warn
from syntagma.core.cursor import Cursor
from syntagma.core.errors import LimitError
from syntagma.core.phrasing import shortened
from syntagma.logic import boxes, notation, terms
from syntagma.logic._kernels import nodes

_HAS_BOX = re.compile(r"\(\s*\[[^\[\]()]*\][\s,]*\[")
_DEEPEST = cython.declare(cython.int, nodes.DEEPEST)
_EQUALITY = cython.declare(cython.int, notation.EQUALITY)
_TIGHTEST = cython.declare(cython.int, notation.TIGHTEST)
_APPLICATION = cython.declare(object, terms.ApplicationExpression)
_NEGATION = cython.declare(object, terms.NegatedExpression)


@cython.final
@cython.cclass
class _Token:
    """What a sign does. A character is a token too, so that its term is made only once."""

    mark: cython.Py_UCS4  # Punctuation stands for itself, `a` for a name, and `$` for the end.
    text: str
    cls: Any
    kind: cython.int
    tightness: cython.int  # Of an operator.
    negates: cython.bint
    term: Node

    def __init__(self, text: str, signs: frozenset[str], operators: dict[str, Any]) -> None:
        self.text = text
        self.negates = text in notation.NEGATIONS or text in notation.UNEQUAL
        if text in operators:
            self.mark, (self.tightness, self.cls) = "&", operators[text]
        elif text in notation.BINDERS:
            self.mark, self.cls = "λ", notation.BINDERS[text]
        elif text in notation.CONSTANTS:
            self.mark, self.term = "⊤", notation.CONSTANTS[text]
        elif text in signs:
            self.mark = "-" if self.negates else text or "$"
        else:
            self.mark, self.term = "a", leaf(text) if len(text) == 1 else None
        self.kind = self.cls._kind if self.cls else NAME


def _tables(signs: frozenset[str], operators: dict[str, Any]) -> Any:
    characters = [_Token(chr(code), signs, operators) for code in range(127)]
    return {text: _Token(text, signs, operators) for text in signs}, characters


_PLAIN_TOKENS = cython.declare(dict)
_DRT_TOKENS = cython.declare(dict)
_PLAIN_CHARACTERS = cython.declare(list)
_DRT_CHARACTERS = cython.declare(list)
_PLAIN_TOKENS, _PLAIN_CHARACTERS = _tables(notation.SIGNS, notation.OPERATORS)
_DRT_TOKENS, _DRT_CHARACTERS = _tables(notation.DRT_SIGNS, notation.DRT_OPERATORS)
_WORD = cython.declare(_Token, _Token("word", frozenset(), {}))


@cython.cfunc
@cython.inline
def _name_end(
    text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t, tokens: dict[str, Any]
) -> cython.Py_ssize_t:
    """A name runs to a space or a sign. A λ opens one only in a Greek word."""
    letter: cython.Py_UCS4
    if PyUnicode_READ_CHAR(text, start) == "λ" and not (
        start + 2 < end and _is_greek(text[start + 1]) and _is_greek(text[start + 2])
    ):
        return start
    for at in range(start, end):
        letter = PyUnicode_READ_CHAR(text, at)
        if "a" <= letter <= "z" or "A" <= letter <= "Z" or letter in "0123456789_λ":
            continue
        if letter in "(),.\\ " or letter.isspace() or letter in tokens:
            return at
    return end


@cython.cfunc
def _is_greek(letter: cython.Py_UCS4) -> cython.bint:
    return "\u0370" <= letter <= "\u03ff" or "\u1f00" <= letter <= "\u1fff"


@cython.cfunc
def is_name(text: str) -> cython.bint:
    """Say whether a text is read as a name without quotes, among boxes or not."""
    return text not in _DRT_TOKENS and _name_end(text, 0, len(text), _DRT_TOKENS) == len(text)


@cython.final
@cython.no_gc
@cython.freelist(2)
@cython.cclass
class _Reader:
    """The next token is `word`, from `start` to `stop`."""

    text: str
    end: cython.Py_ssize_t
    cursor: Any
    drt: cython.bint
    tokens: dict[str, Any]
    characters: list[Any]
    start: cython.Py_ssize_t
    stop: cython.Py_ssize_t
    word: str
    token: _Token
    mark: cython.Py_UCS4
    cut_short: list[Any] | None  # Quantifiers that end at a connective, and where.
    chained: tuple[Any, ...] | None  # The first `P -> Q -> R`, and where.

    @cython.cfunc
    def advance(self) -> cython.void:
        start = self.after_spaces()
        stop: cython.Py_ssize_t = start
        if self.letter(start) in "(),.\\":  # Half of all tokens.
            stop += 1
        elif start < self.end:
            stop = _name_end(self.text, start, self.end, self.tokens)
            stop = stop if stop > start else self.sign_end(start)
        self.start, self.stop = start, stop
        if stop == start + 1 and self.letter(start) < "\x7f":  # As most are.
            self.token = self.characters[ord(self.letter(start))]
            self.word = self.token.text
        else:
            self.word = self.text[start:stop]
            self.token = self.tokens.get(self.word, _WORD)
        self.mark = self.token.mark

    @cython.cfunc
    @cython.exceptval(check=False)
    def after_spaces(self) -> cython.Py_ssize_t:
        at = self.stop
        while at < self.end and self.letter(at).isspace():
            at += 1
        return at

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def letter(self, at: cython.Py_ssize_t) -> cython.Py_UCS4:
        return PyUnicode_READ_CHAR(self.text, at) if at < self.end else " "

    @cython.cfunc
    def sign_end(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        first, second = self.letter(start), self.letter(start + 1)
        if first == '"':
            at = start + 1
            while at < self.end:
                if self.text[at] == '"':
                    return at + 1
                at += 2 if self.text[at] == "\\" else 1
        elif first == "<" and second in "-=" and self.letter(start + 2) == ">":
            return start + 3
        elif (first in "-=" and second == ">") or (first in "=!" and second == "="):
            return start + 2
        return start + 1

    @cython.cfunc
    def placing(self) -> Any:
        return self.cursor or Cursor(self.text, "<string>", notation.LogicalExpressionException)

    @cython.cfunc
    def error(self, cause: str, fix: str | None = None) -> Any:
        return self.placing().error(cause, self.start, len(self.word) or 1, fix)

    @cython.cfunc
    def advice(self) -> str:
        if self.mark in "()[]$":
            return "Check the brackets"
        return "Join formulas with &, |, -> or <->, and quote a name that has a space or a sign"

    @cython.cfunc
    def expect(self, mark: cython.Py_UCS4) -> cython.void:
        if self.mark != mark:
            raise self.error(f"expected {mark}", self.advice())
        self.advance()

    @cython.cfunc
    def whole(self) -> Node:
        self.advance()
        try:
            term = self.formula(1, 0)
        except LimitError as error:
            raise self.error(error.cause) from None
        if self.mark != "$":
            raise self.error("expected an operator or the end", self.advice())
        if self.chained is not None:
            self.warn_of_grouping(self.chained[0], self.chained[1])
        for names, offset in self.cut_short or ():
            for name in names:
                if name in term.unbound():
                    self.warn_of_use(name, offset)
                    return term
        return term

    @cython.cfunc
    def warn_of_grouping(self, term: Node, offset: cython.Py_ssize_t) -> cython.void:
        p, q, r = [shortened(str(each), 40) for each in (*term.parts[0].parts, term.parts[1])]
        cause = f"conditionals group to the left, so this is ({p} -> {q}) -> {r}"
        fix = f"Put in those brackets, or write {p} -> ({q} -> {r})"
        warn(notation.ScopeWarning(cause, at=self.placing().place(offset), fix=fix))

    @cython.cfunc
    def warn_of_use(self, name: str, offset: cython.Py_ssize_t) -> cython.void:
        self.stop = offset
        self.advance()
        while self.word not in (name, ""):
            self.advance()
        if self.word:
            cause = f"{name} is free here, since its quantifier ends at the first connective"
            fix = f"Put brackets round the scope, as in all {name}.(P({name}) -> Q({name}))"
            place = self.placing().place(self.start)
            warn(notation.ScopeWarning(cause, at=place, fix=fix))

    @cython.cfunc
    def name(self, what: str) -> Node:
        if self.mark != "a":
            raise self.error(f"expected {what}")
        term: Node = self.token.term
        if term is None:
            word: str = self.word
            if word[0] == '"':
                word = re.sub(r"\\(.)", r"\1", word[1 : len(word) - 1], flags=re.S)
            term = leaf(word)
        self.advance()
        return term

    @cython.cfunc
    def formula(self, loosest: cython.int, depth: cython.int) -> Node:
        """Read operators that bind at least as tightly as `loosest`. All group to the left."""
        if depth > _DEEPEST:
            raise self.error(f"this is nested more than {_DEEPEST} deep")
        word = self.word
        term: Node = self.name("a name") if self.mark == "a" else self.compound(depth + 1)
        if term.kind == NAME and self.mark == "(":
            term = self.named(term, word, depth + 1)
        elif term.kind == NAME and self.mark == ":":
            self.advance()
            term = boxes.Proposition(term, self.formula(_TIGHTEST + 1, depth + 1))
        while self.mark == "(" and loosest <= _TIGHTEST:
            term = self.applied(term, depth + 1)
        follows_a_conditional: cython.bint = False
        while self.token.tightness >= loosest:
            operator, parts, offset = self.token, [term], self.start
            while len(parts) == 1 or (
                operator.kind in (CHAIN, MERGE) and self.token.cls is operator.cls
            ):
                self.advance()
                parts.append(self.formula(operator.tightness + 1, depth))
            term = build(operator.cls, operator.kind, (), tuple(parts))
            if follows_a_conditional and operator.kind == IMPLY and self.chained is None:
                self.chained = term, offset
            follows_a_conditional = operator.kind == IMPLY
            term = build(_NEGATION, PLAIN, (), (term,)) if operator.negates else term
        return term

    @cython.cfunc
    def named(self, name: Node, written: str, depth: cython.int) -> Node:
        if self.drt and written == "DRS":
            self.advance()
            return self.box(depth)
        term = self.applied(name, depth)
        if self.drt and written == "prop" and len(term.parts) == 3 and term.parts[2].has_box:
            return boxes.Proposition(*term.parts[1:])
        return term

    @cython.cfunc
    def applied(self, function: Node, depth: cython.int) -> Node:
        self.advance()
        parts: tuple[Any, ...] = (function, self.formula(1, depth))
        if self.mark == ",":
            listed = list(parts)
            while self.mark == ",":
                self.advance()
                listed.append(self.formula(1, depth))
            parts = tuple(listed)
        self.expect(")")
        return build(_APPLICATION, APPLY, (), parts)

    @cython.cfunc
    def compound(self, depth: cython.int) -> Node:
        mark = self.mark
        if mark == "λ":
            return self.binder(self.token, depth)
        if mark == "[" and self.drt:
            return boxes.PossibleAntecedents(self.listed(depth, _EQUALITY))
        if mark not in "([-⊤":
            raise self.error("expected a name, a binder or a bracket")
        term: Node = self.token.term
        self.advance()
        if mark == "-":
            term = self.formula(_TIGHTEST + 1, depth)
            while term.kind == LAMBDA and self.mark == "(":
                term = self.applied(term, depth)
            return build(_NEGATION, PLAIN, (), (term,))
        if mark in "([":
            if self.drt and self.mark == "[":
                return self.box(depth)
            term = self.formula(1, depth)
            self.expect(")" if mark == "(" else "]")
        return term

    @cython.cfunc
    def binder(self, sign: _Token, depth: cython.int) -> Node:
        names = []
        while self.token.cls is sign.cls:
            self.advance()
            names.append(self.variable("a variable"))
            while self.mark not in ".([λ-" and not self.opens_a_body():
                what = "a dot after the variables"
                if self.mark == ",":
                    what = "a variable"
                    self.advance()
                names.append(self.variable(what))
            if self.mark == ".":
                self.advance()
        body: Node = self.formula(_TIGHTEST + 1 if sign.kind == LAMBDA else _EQUALITY, depth)
        term = build(sign.cls, sign.kind, tuple(names), (body,))
        if sign.kind != LAMBDA and self.token.tightness:
            while isinstance(body, (terms.Binder, _NEGATION)):
                body = body.parts[0]
            if not isinstance(body, terms.BooleanExpression):
                self.cut_short = self.cut_short or []
                self.cut_short.append((names, self.start))
        return term

    @cython.cfunc
    def variable(self, what: str) -> str:
        """Other notations, such as `all x: P(x)`, would bind odd names and mean something else."""
        word = self.word
        if ":" in word and word[0] != '"':
            raise self.error("a colon cannot follow a variable", "Write a dot, as in all x.P(x)")
        if word == "in" or ("∈" in word and word[0] != '"'):
            raise self.error("a variable has no range", "Write it like all x.(D(x) -> P(x))")
        return self.name(what).name

    @cython.cfunc
    def opens_a_body(self) -> cython.bint:
        """With no dot, the body starts at the first name that has arguments."""
        is_applied = self.mark == "a" and self.letter(self.after_spaces()) == "("
        return is_applied and (len(self.word) > 1 or self.word < "a")

    @cython.cfunc
    def listed(self, depth: cython.int, loosest: cython.int) -> list[Any]:
        """Read terms as `formula` does or, if `loosest` is 0, names."""
        self.expect("[")
        items = []
        while self.mark not in "])$":
            items.append(self.formula(loosest, depth) if loosest else self.name("a referent").name)
            if self.token.tightness:
                raise self.error("expected a comma or ]", "Write a box like ([x],[man(x)])")
            if self.mark == ",":
                self.advance()
        self.expect("]")
        return items

    @cython.cfunc
    def box(self, depth: cython.int) -> Node:
        referents = tuple(dict.fromkeys(self.listed(depth, 0)))
        if self.mark == ",":
            self.advance()
        box = build(boxes.DRS, BOX, referents, tuple(self.listed(depth, 1)))
        self.expect(")")
        return box


def read(text: str, drt: cython.bint = False, cursor: Any = None) -> Any:
    """Read a text as one term or, given a `cursor` on it, what is left before the cursor's end.

    Without `drt`, `+` and `:` are signs only in a text that has a box.
    """
    reader: _Reader = _Reader.__new__(_Reader)
    if cursor is None:
        reader.stop, reader.end = len(text) > 0 and text[0] == "\ufeff", len(text)
    else:
        reader.stop, reader.end = max(cursor.position, 0), min(cursor.end, len(text))
    if not drt and PyUnicode_FindChar(text, "[", reader.stop, reader.end, 1) >= 0:
        drt = _HAS_BOX.search(text, reader.stop, reader.end) is not None
    reader.text, reader.cursor, reader.drt = text, cursor, drt
    reader.tokens = _DRT_TOKENS if drt else _PLAIN_TOKENS
    reader.characters = _DRT_CHARACTERS if drt else _PLAIN_CHARACTERS
    return reader.whole()
