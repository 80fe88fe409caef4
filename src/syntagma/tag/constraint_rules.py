"""The notation of constraint grammars. docs/rule-taggers.md describes it."""

import re
from collections.abc import Collection
from typing import NamedTuple

from syntagma.core.cursor import Cursor
from syntagma.core.errors import GrammarError, NotationError, choices

START, END = ">>>", "<<<"
FARTHEST = 20  # The offset that a context may have.

Marks = frozenset[str]  # Tags, quoted words in lower case, START and END.

_GAP = re.compile(r"(?:\s|#.*)*")
_ITEM = re.compile(r'"(?:\\.|[^"\\\n])+"|[();=]|(?:\\.|[^\s();=#"\\])+')
_POSITION = re.compile(r"(\*?)([-+]?\d{1,9})(\*?)(C?)(\*?)", re.IGNORECASE)
_STATEMENTS = ("REMOVE", "SELECT", "LIST", "UNKNOWN")


class Context(NamedTuple):
    """Holds if the word at `offset`, or with `scans` one further on, has one of the `marks`."""

    offset: int
    marks: Marks
    is_negated: bool
    is_careful: bool  # All its candidates must have one.
    scans: bool
    barrier: Marks


class Constraint(NamedTuple):
    selects: bool
    target: Marks
    contexts: tuple[Context, ...]
    line: int
    text: str

    def __str__(self) -> str:
        return self.text


def word_mark(word: str) -> str:
    return f'"{word.casefold()}"'


class Grammar:
    """The statements of a text. `tags` are those that a lexicon outside it has."""

    def __init__(self, text: str, source: str, tags: Collection[str]) -> None:
        self.lexicon: dict[str, list[str]] = {}
        self.unknown: list[str] = []
        self.rules: list[Constraint] = []
        self._cursor = Cursor(text, source, GrammarError)
        self._lists: dict[str, Marks] = {}
        self._uses: dict[str, int] = {}  # The first place of each tag in a list or a rule.
        self._next, self._at, self._last_end, self._line = "", 0, 0, 1
        self._take()
        while self._next:
            self._statement()
        known = {*tags, *self.unknown, *(tag for each in self.lexicon.values() for tag in each)}
        if not known:
            fix = 'Give words their tags, as in "race" = NN VB ; or pass lexicon='
            raise GrammarError("the lexicon is empty", fix=fix)
        for tag, at in self._uses.items():
            if tag not in known:
                fix = choices(tag, sorted({*known, *self._lists}))
                cause = f"{tag} is neither a tag of the lexicon nor an earlier list"
                raise self._cursor.error(cause, at, len(tag), fix)

    def _take(self) -> str:
        cursor, taken, before = self._cursor, self._next, self._at
        self._last_end = cursor.position
        cursor.take(_GAP)
        self._at = cursor.position
        self._line += cursor.text.count("\n", before, self._at)
        self._next = ""
        if cursor.position < cursor.end:
            self._next = cursor.expect(_ITEM, "a word between two quotes")[0]
        return taken

    def _accept(self, keyword: str) -> bool:
        return self._next.upper() == keyword and bool(self._take())

    def _expect(self, sign: str) -> None:
        if not self._accept(sign) and (self._next or sign != ";"):
            raise self._cursor.error(f"expected {sign}", self._last_end)

    def _error(self, what: str, fix: str | None = None) -> NotationError:
        at = self._at if self._next else self._last_end
        return self._cursor.error(f"expected {what}", at, len(self._next), fix)

    def _statement(self) -> None:
        if self._next.startswith('"'):
            word = _unescaped(self._take()[1:-1])
            self.lexicon.setdefault(word, []).extend(self._tags())
        elif self._accept("UNKNOWN"):
            self.unknown += self._tags()
        elif self._accept("LIST"):
            name = self._name()
            self._lists[name] = frozenset().union(*(self._marks(*each) for each in self._items()))
        elif self._next.upper() in ("REMOVE", "SELECT"):
            self._rule()
        else:
            raise self._error("a quoted word or a keyword", choices(self._next, _STATEMENTS))

    def _name(self) -> str:
        if self._next in ("", "(", ")", ";", "="):
            raise self._error("a tag, a list or a quoted word", "Write a tag such as ( as \\(")
        return self._take()

    def _items(self) -> list[tuple[int, str]]:
        self._expect("=")
        items = [(self._at, self._name())]
        while self._next not in ("", ";", "=", *_STATEMENTS):
            items.append((self._at, self._name()))
        if self._next == "=" and len(items) > 1:  # The last item starts the next entry.
            raise self._cursor.error("expected ;", items[-2][0] + len(items[-2][1]))
        self._expect(";")
        return items

    def _tags(self) -> list[str]:
        return [_unescaped(item) for _, item in self._items()]

    def _marks(self, at: int, item: str) -> Marks:
        if item in self._lists:
            return self._lists[item]
        if item.startswith('"'):
            return frozenset([word_mark(_unescaped(item[1:-1]))])
        if item not in (START, END):
            self._uses.setdefault(_unescaped(item), at)
        return frozenset([_unescaped(item)])

    def _set(self) -> Marks:
        marks: Marks = frozenset()
        while not marks or self._accept("OR"):
            is_bracketed = self._accept("(")
            marks |= self._marks(self._at, self._name())
            if is_bracketed:
                self._expect(")")
        return marks

    def _rule(self) -> None:
        start, line = self._at, self._line
        selects, target = self._take().upper() == "SELECT", self._set()
        contexts = []
        if self._accept("IF") and self._next != "(":
            raise self._error("a context", "Write as in (-1 DT) or (NOT 1C VERB)")
        while self._accept("("):
            contexts.append(self._context())
        written = " ".join(self._cursor.text[start : self._last_end].split())
        self._expect(";")
        self.rules.append(Constraint(selects, target, tuple(contexts), line, written))

    def _context(self) -> Context:
        is_negated = self._accept("NOT")
        position = _POSITION.fullmatch(self._next)
        scans = "*" in self._next
        if not position or abs(offset := int(position[2])) > FARTHEST or (scans and not offset):
            fix = f"Write -1, 0, 2C or *1, no further than {FARTHEST}. A scan cannot start at 0"
            raise self._error("a position", fix)
        self._take()
        marks = self._set()
        barrier = self._set() if scans and self._accept("BARRIER") else frozenset()
        self._expect(")")
        return Context(offset, marks, is_negated, bool(position[4]), scans, barrier)


def _unescaped(item: str) -> str:
    return re.sub(r"\\(.)", r"\1", item)
