"""Combinatory categorial grammar."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, NamedTuple, Self

from syntagma.core.checks import check_text
from syntagma.core.cursor import Cursor
from syntagma.core.errors import GrammarError, choices
from syntagma.parse.deduction import Chart, Deduction, DeductiveParser, Item, Rule, variables

_ATOM = re.compile(r"[ \t]*(?:(\()|(\w+)(?:\[([\w, ]*)\])?)")
_SLASH = re.compile(r"[ \t]*([/\\])")
_CLOSE, _END = re.compile(r"[ \t]*\)"), re.compile(r"[ \t]*(?:#.*)?(?:\r?\n|;|\Z)")
_PRIMITIVES = re.compile(r"[ \t]*:-([\w, \t]+)")
_ENTRY = re.compile(r"[ \t]*([^\n#]+?)[ \t]*(=>|->|::|:=|=|→)")
_CONJUNCTION = re.compile(r"[ \t]*(?:conj\b|var\\[.,]*var/[.,]*var)")


class Atom(NamedTuple):
    name: str
    features: frozenset[str] = frozenset()

    def __repr__(self) -> str:
        return self.name + (f"[{','.join(sorted(self.features))}]" if self.features else "")


class Functor(NamedTuple):
    result: Category
    slash: str
    argument: Category

    def __repr__(self) -> str:
        result, argument = (f"({c})" if isinstance(c, Functor) else c for c in self[::2])
        return f"{result}{self.slash}{argument}"


Category = Atom | Functor
CONJUNCTION = Atom("conj")


def _satisfies(found: Category, wanted: Category) -> bool:
    """An argument needs all the features that are asked for: `NP[sg]` will do for `NP`."""
    if isinstance(found, Atom) or isinstance(wanted, Atom):
        return (
            isinstance(found, Atom)
            and isinstance(wanted, Atom)
            and found.name == wanted.name
            and found.features >= wanted.features
        )
    return (
        found.slash == wanted.slash
        and _satisfies(found.result, wanted.result)
        and _satisfies(wanted.argument, found.argument)
    )


class CCGLexicon:
    r"""The categories of each word. `conj` coordinates any two like categories.

    >>> CCGLexicon.fromstring(r":- S, NP; Sam, Kim => NP; sees => (S\NP)/NP").words["sees"]
    [(S\NP)/NP]
    """

    def __init__(self, words: Mapping[str, Iterable[Category]], start: Category) -> None:
        self.words = {word: list(dict.fromkeys(own)) for word, own in words.items()}
        self.start = start

    @classmethod
    def fromstring(cls, text: str, *, source: str = "<string>") -> Self:
        """Read `:- S, NP` (the start comes first), `Family :: category` and `word => category`."""
        cursor = Cursor(check_text(text), source, GrammarError)
        reader = _CategoryReader(cursor)
        words = defaultdict(list)
        while cursor.position < cursor.end:
            if declared := cursor.take(_PRIMITIVES):
                reader.primitives += declared[1].replace(",", " ").split()
            elif entry := cursor.take(_ENTRY):
                category = CONJUNCTION if cursor.take(_CONJUNCTION) else reader.category()
                for word in re.split(r"(?<=\S),\s*(?=\S)", entry[1]):
                    if entry[2] == "::":
                        reader.families[word] = category
                    else:
                        words[word].append(category)
            cursor.expect(_END, "the end of the entry", r"Write one as in sees => (S\NP)/NP")
        if not words:
            raise cursor.error("there are no words", 0, fix="Write one as in Sam => NP")
        return cls(words, Atom([*reader.primitives, "S"][0]))

    def __repr__(self) -> str:
        return f"<CCG lexicon with {len(self.words)} words>"


class _CategoryReader:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self.primitives: list[str] = []
        self.families: dict[str, Category] = {}

    def category(self, slashes: int = 0) -> Category:
        category = self._operand()
        while slash := self._cursor.take(_SLASH):
            category, slashes = Functor(category, slash[1], self._operand()), slashes + 1
            if slashes > 50:
                raise self._cursor.error("a category has over 50 arguments")
        return category

    def _operand(self) -> Category:
        cursor = self._cursor
        match = cursor.expect(_ATOM, "a category")
        if match[1]:
            with cursor.nested():
                category = self.category()
            cursor.expect(_CLOSE, ")", "Check the brackets")
            return category
        if match[2] in self.families:
            return self.families[match[2]]
        if self.primitives and match[2] not in self.primitives:
            fix = choices(match[2], [*self.primitives, *self.families])
            raise cursor.error(f"{match[2]} is not declared", match.start(2), len(match[2]), fix)
        return Atom(match[2], frozenset((match[3] or "").replace(",", " ").split()))


# How a constituent was made, where the normal form cares.
_PLAIN, _FORWARD, _BACKWARD, _RAISED, _CONJOINED = "", ">B", "<B", ">T", "&"


class CCGParser(DeductiveParser):
    r"""Application, composition, type raising and coordination, in Eisner's (1996) normal form.

    What was composed or raised is never the functor in the same direction, so there is one
    derivation for each reading.

    >>> lexicon = CCGLexicon.fromstring(r"Sam, Kim => NP; sees => (S\NP)/NP")
    >>> [tree.label() for tree in CCGParser(lexicon).parse_one("Sam sees Kim".split())]
    ['NP', 'S\\NP']
    """

    _takes: ClassVar[type] = CCGLexicon

    def _deduction(self) -> Deduction:
        x, y, s, t, i, j, k, word = variables("x y s t i j k word")
        pair = [("span", x, s, i, k), ("span", y, t, k, j)]
        # An atom is raised only over a function that the lexicon has a use for.
        self._raisable = {
            part
            for categories in self._grammar.words.values()
            for category in categories
            for part in _parts(category)
            if isinstance(part, Functor)
            and part.slash == "\\"
            and part.result[0] == self._grammar.start.name
        }

        def binary(name: str, combine: Any) -> Rule:
            return Rule(
                name,
                pair,
                lambda x, y, s, t, i, j, k: [("span", *c, i, j) for c in combine(x, s, y, t)],
            )

        return Deduction(
            [
                Rule("lexicon", [("word", word, i, j)], self._lexical),
                Rule(">T", [("span", x, _PLAIN, i, j)], self._raised),
                binary(">", _forward),
                binary("<", _backward),
                binary(">B", _forward_composed),
                binary("<B", _backward_composed),
                binary("&", _conjoined),
            ],
            lambda item: (repr(item[1]), item[3], item[4]),
        )

    def _lexical(self, word: str, i: int, j: int) -> list[Item]:
        return [("span", category, _PLAIN, i, j) for category in self._grammar.words.get(word, ())]

    def _raised(self, x: Category, i: int, j: int) -> list[Item]:
        functions = sorted(
            (f for f in self._raisable if isinstance(x, Atom) and _satisfies(x, f.argument)),
            key=repr,
        )
        return [("span", Functor(f.result, "/", f), _RAISED, i, j) for f in functions]

    def _goals(self, chart: Chart) -> list[Item]:
        whole = (
            item for item in chart.items if item[0] == "span" and item[3:] == (0, len(chart.tokens))
        )
        return [item for item in whole if _satisfies(item[1], self._grammar.start)]

    def _describe(self, item: Item) -> str:
        return repr(item[1])


def _parts(category: Category) -> list[Category]:
    parts = [category]
    for part in parts:
        parts += part[::2] if isinstance(part, Functor) else ()
    return parts


_Results = Iterator[tuple[Category, str]]


def _forward(x: Category, s: str, y: Category, t: str) -> _Results:
    if (
        isinstance(x, Functor)
        and x.slash == "/"
        and s not in (_FORWARD, _RAISED)
        and t != _CONJOINED
        and _satisfies(y, x.argument)
    ):
        yield x.result, _PLAIN


def _backward(x: Category, s: str, y: Category, t: str) -> _Results:
    if t == _CONJOINED and isinstance(y, Functor) and s != _CONJOINED:
        # Two raised conjuncts say no more than their raised coordination.
        if (_satisfies(x, y.argument) or _satisfies(y.argument, x)) and s != _RAISED:
            yield y.result if _satisfies(x, y.argument) else x, _PLAIN
    elif (
        isinstance(y, Functor)
        and y.slash == "\\"
        and t != _BACKWARD
        and s != _CONJOINED
        and _satisfies(x, y.argument)
    ):
        yield y.result, _PLAIN


def _forward_composed(x: Category, s: str, y: Category, t: str) -> _Results:
    if s == _FORWARD or not isinstance(x, Functor) or not isinstance(y, Functor):
        return
    if x.slash == y.slash == "/" and _satisfies(y.result, x.argument):
        yield Functor(x.result, "/", y.argument), _FORWARD


def _backward_composed(x: Category, s: str, y: Category, t: str) -> _Results:
    if t == _BACKWARD or not isinstance(x, Functor) or not isinstance(y, Functor):
        return
    if x.slash == y.slash == "\\" and _CONJOINED not in (s, t) and _satisfies(x.result, y.argument):
        yield Functor(y.result, "\\", x.argument), _BACKWARD


def _conjoined(x: Category, s: str, y: Category, t: str) -> _Results:
    if x == CONJUNCTION and y != CONJUNCTION and t not in (_RAISED, _CONJOINED):
        yield Functor(y, "\\", y), _CONJOINED
