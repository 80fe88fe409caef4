"""Lexicons in the lexc notation: classes of entries, each of which names the class that follows."""

import math
import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from syntagma.core.cursor import Cursor
from syntagma.core.errors import ArgumentError, choices
from syntagma.core.garbage import collector_paused
from syntagma.core.strings import StringTable
from syntagma.fst import operations as op
from syntagma.fst.expressions import Definitions, Expression
from syntagma.fst.flags import FLAG
from syntagma.fst.lexicons import chains, split
from syntagma.fst.net import SPECIAL, Net, in_units
from syntagma.fst.syntax import RuleError
from syntagma.fst.tokens import NAME, NUMBER, unescaped

_GAP = r"(?:\s+|![^\n]*)*+"
_WORD = r'(?:[^\s%;!"]+|%.)++'
_SIDE = r"(?:[^\s%;!:]+|%.)*+"
_END = r"(?![^\s;!])"
_BLANK = re.compile(_GAP)
_KEYWORD = re.compile(
    rf"(?:LEXICON|Lexicon(?=[ \t]+\S+\s*(?:!|\n))|(?i:Multichar_Symbols)|Definitions|END){_END}"
    rf"(?![ \t]*(?:[^\s=;!]+[ \t]*)?;)"  # Then it is a word in an entry.
)
_NAME = re.compile(_GAP + f"({_WORD})")
_SYMBOL = re.compile(r"(?:[^\s%!]+|%.)++")
_DEFINITION = re.compile(rf"({NAME}?)\s*=")
_TAIL = rf'(?P<next>{_WORD}){_GAP}(?:"(?P<gloss>[^"\n]*)"{_GAP})?;'
_ENTRY = re.compile(
    rf"(?:(?P<upper>{_SIDE})(?:[ \t]*:(?:[ \t]+(?={_SIDE}[ \t]+{_WORD}))?(?P<lower>{_SIDE}))?"
    rf"(?=[\s!]){_GAP})?{_TAIL}"
)
# Most lines of a large lexicon are `word Class ;`, which need no more than splitting.
_PLAIN = r'[^\s%;!"<@:]++'
_PLAIN_LINES = re.compile(
    rf"(?:(?!LEXICON|Lexicon|END){_PLAIN}(?::{_PLAIN})?+[ \t]++{_PLAIN}[ \t]*+;\s*+)++"
)
_CONTINUATION = re.compile(_GAP + _TAIL)
_REGEX = re.compile(r'<((?:%.|"[^"\n]*"|\{[^}\n]*\}|[-=@^<]>|[^>;])*+)>(?=\s+[^;]*;)')
_WEIGHT = re.compile(rf"\s*weight:\s*({NUMBER})\s*", re.IGNORECASE)
_ESCAPE = re.compile(r"%(.)")
_ZERO = "\ud800"  # Stands for %0, since a bare 0 is the empty string.


def _spelled(text: str) -> str:
    return _ESCAPE.sub(lambda m: _ZERO if m[1] == "0" else m[1], text) if "%" in text else text


def read_lexc(text: str, source: str, definitions: Definitions) -> Net:
    with collector_paused():
        return _Lexc(Cursor(text, source, RuleError), definitions).read()


class _Lexc:
    def __init__(self, cursor: Cursor, definitions: Definitions) -> None:
        self.cursor, self.definitions = cursor, dict(definitions)
        self.names = {"0": "", _ZERO: "0"}
        self.states = StringTable({"": 0, "#": 1})
        self.defined = {"#": 1}
        # The source, target, weight, upper string and lower string of each entry.
        self.columns: list[list[Any]] = [[], [], [], [], []]
        self.expressions: list[tuple[int, int, Net]] = []

    def read(self) -> Net:
        cursor, section, state = self.cursor, "", 0
        while cursor.take(_BLANK) and cursor.position < cursor.end:
            if keyword := cursor.take(_KEYWORD):
                if (section := keyword[0].lower()) == "end":
                    break
                if section == "lexicon":
                    name = unescaped(cursor.expect(_NAME, "the lexicon's name")[1])
                    state = self.defined[name] = self.states[name]
            elif section == "lexicon" and (lines := cursor.take(_PLAIN_LINES)):
                self.plain_entries(state, lines[0])
            elif section == "lexicon":
                self.entry(state)
            elif section == "multichar_symbols":
                self.declare(cursor.expect(_SYMBOL, "a symbol")[0])
            elif section == "definitions":
                name = cursor.expect(_DEFINITION, "a definition", "Write Name = expression ;")[1]
                self.definitions[name] = Expression(cursor, self.definitions).statement()
            else:
                raise cursor.error("expected Multichar_Symbols, Definitions or LEXICON Root")
        return self.net()

    def declare(self, written: str) -> None:
        if (name := unescaped(written)) not in SPECIAL and written != "0":
            self.names[_spelled(written)] = self.names[name.replace("0", _ZERO)] = name
            self.names.setdefault(name, name)

    def plain_entries(self, state: int, text: str) -> None:
        fields = text.replace(";", " ").split()
        uppers = lowers = fields[::2]
        if ":" in text:  # In a large lexicon, few have two sides.
            uppers = [form.partition(":")[0] if ":" in form else form for form in lowers]
            lowers = [form.partition(":")[2] if ":" in form else form for form in lowers]
        targets = [*map(self.states.__getitem__, fields[1::2])]
        self.add([state] * len(uppers), targets, [0] * len(uppers), uppers, lowers)

    def add(self, *columns: Iterable[Any]) -> None:
        for column, values in zip(self.columns, columns, strict=True):
            column += values

    def entry(self, state: int) -> None:
        cursor, start, net = self.cursor, self.cursor.position, None
        if cursor.text[start] == "<" and (regex := cursor.take(_REGEX)):
            cursor.position, cursor.end = regex.span(1)
            net = Expression(cursor, self.definitions).statement("end")
            cursor.position, cursor.end = regex.end(), len(cursor.text)
        if not (match := cursor.take(_ENTRY if net is None else _CONTINUATION)):
            fix = "Write upper:lower Class ; and put % before a space, colon, semicolon or !"
            raise cursor.error("this entry should end with its next class and ;", start, fix=fix)
        if net is None and match["upper"] and match["lower"] is None:
            self.check_end(match)
        name, weight = unescaped(match["next"]), 0.0
        if match["gloss"] and match["gloss"].lstrip().lower().startswith("weight:"):
            try:
                number = _WEIGHT.fullmatch(match["gloss"])
                weight = in_units(float(number[1]) if number else math.nan)
            except ArgumentError:
                raise cursor.error("expected a finite weight", match.start("gloss")) from None
        if net is not None:
            self.expressions.append((state, self.states[name], op.weighted(net, weight)))
            return
        upper = _spelled(match["upper"] or "")
        lower = upper if match["lower"] is None else _spelled(match["lower"])
        if "@" in upper or "@" in lower:
            self.names.update((flag[0], flag[0]) for flag in FLAG.finditer(f"{upper} {lower}"))
        self.add([state], [self.states[name]], [weight], [upper], [lower])

    def check_end(self, entry: re.Match[str]) -> None:
        """A class that lacks its semicolon would be read as a word before the next class."""
        text, word = self.cursor.text, entry["upper"]
        if "\n" not in text[entry.start() : entry.start("next")]:
            return
        if word[0] == "#" or word in self.lexicons:
            fix = "End each entry with ; and begin a comment with !"
            raise self.cursor.error("this line is not a whole entry", entry.start(), len(word), fix)

    @cached_property
    def lexicons(self) -> set[str]:
        return set(re.findall(rf"LEXICON\s+({_WORD})", self.cursor.text))

    def net(self) -> Net:
        lexicons = [name for name in self.defined if name != "#"]
        if not lexicons:
            raise self.cursor.error("there is no LEXICON", fix="Begin with LEXICON Root")
        for name in self.states:
            if name and name not in self.defined:
                spelled = "".join(f"%?{re.escape(character)}" for character in name)
                use = rf'(?m)^(?:[^!%\n]|%.)*?(?<![^\s;>])({spelled}){_GAP}(?:"[^"\n]*"{_GAP})?;'
                offset = match.start(1) if (match := re.search(use, self.cursor.text)) else 0
                fix = choices(name, [*lexicons[:2000], "#"])
                fix = fix if len(fix) < 200 else f"Add LEXICON {name}"
                raise self.cursor.error(f"there is no LEXICON {name}", offset, len(name), fix)
        root = max(lexicons, key=lambda name: (name == "Root", name.lower() == "root"))
        self.add([0], [self.defined[root]], [0.0], [""], [""])
        *numbers, uppers, lowers = self.columns
        sources, targets, weights = map(np.array, numbers)
        symbols, sides = split([uppers, lowers], self.names)
        finals = np.full(len(self.states), math.inf)
        finals[1] = 0
        net = chains(symbols, sides, sources, targets, weights, finals)
        return op.compact(op.spliced(net, self.expressions) if self.expressions else net)
