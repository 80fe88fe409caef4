"""Reading feature structures in NLTK's notation."""

import ast
import re
from collections.abc import Callable
from typing import Any, Protocol

from syntagma.core.cursor import Cursor
from syntagma.featstruct import values
from syntagma.featstruct.values import SLASH, TYPE
from syntagma.logic.reader import DrtParser, LogicParser
from syntagma.logic.terms import Variable

CATEGORY = r"\??\w(?:[\w$^]|-(?!-?>))*"

_START = re.compile(rf"\s*(?:\((\d+)\)\s*)?({CATEGORY})?(\[)?")
_STRUCTURE_AHEAD = re.compile(rf"\s*(?:\(\d+\)\s*)?(?:(?:{CATEGORY})?\[|{CATEGORY}/)")
_NAME = r"[^\s()<>\"'=\[\],+→-]+"
# Most features are `+NAME` or `NAME=word`, and one match reads all of such a feature.
_FEATURE = re.compile(
    rf"\s*(?:([+-])({_NAME})|({_NAME})\s*=\s*(\??[^\W\d]\w*|\d{{1,18}}))\s*(?:,|(?=\]))"
    rf"|\s*({_NAME})\s*(?:=|(?:->|→)\s*\((\d+)\))"
)
_SCALAR = re.compile(
    r"""\s*(?:(?P<string>[ru]?(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"))
    | (?P<word>-?\d{1,18}(?![\w.])|\??\w+) | <(?P<term>.*?)(?<![-=])> | (?:->|→)\s*\((?P<tag>\d+)\)
    | (?P<open>[({]))""",
    re.VERBOSE,
)
_CLOSE, _COMMA, _SLASH = re.compile(r"\s*\]"), re.compile(r"\s*(?:,|(?=\]))"), re.compile("/")
_SEPARATOR = re.compile(r"\s*([,+])")
_ENDS = {"(": re.compile(r"\s*/?\s*\)"), "{": re.compile(r"\s*/?\s*\}")}
_APPLICATION = re.compile(r"app\((\?\w+),\s*(\?\w+)\)")  # NLTK's other way to write ?f(?x).
_CONSTANTS = {"True": True, "False": False, "None": None}


def _has_items(text: str, start: int, end: int) -> bool:
    return not (_FEATURE.match(text, start, end) or _CLOSE.match(text, start, end))


def opens_list(text: str) -> bool:
    """Say whether a text starts as `[1, 2]` does, and not as `[a=1]` or `NP[a=1]`."""
    start = _START.match(text)
    return bool(start and start[3] and not start[2] and _has_items(text, start.end(), len(text)))


class TermParser(Protocol):
    def parse(self, text: str, /) -> Any: ...


class StructureReader:
    """Reads at a cursor. `make` gives an empty structure, or an empty list if told `True`."""

    def __init__(
        self, cursor: Cursor, make: Callable[[bool], Any], logic_parser: TermParser | None = None
    ) -> None:
        self._cursor, self._make, self._logic_parser = cursor, make, logic_parser
        self._words: dict[str, Any] = dict(_CONSTANTS)
        self.tagged: dict[str, Any] = {}

    def structure(self) -> Any:
        cursor = self._cursor
        tag, category, bracket = cursor.expect(_START, "a structure").groups()
        if not category and not bracket:
            raise cursor.error("expected a feature structure", fix="Write one as in [NUM=sg]")
        is_list = not category and _has_items(cursor.text, cursor.position, cursor.end)
        structure = self._make(is_list)
        if tag:
            self.tagged[tag] = structure
        with cursor.nested():
            if is_list:
                while not cursor.take(_CLOSE):
                    structure.append(self._value())
                    cursor.expect(_COMMA, "a comma or ]")
                return structure
            features = (
                {TYPE: Variable(category) if category[0] == "?" else category} if category else {}
            )
            if bracket:
                self._features(features)
            if cursor.take(_SLASH):
                features[SLASH] = self.structure()
        dict.update(structure, features)
        return structure

    def _features(self, features: dict[str, Any]) -> None:
        cursor, words = self._cursor, self._words
        while match := cursor.take(_FEATURE):
            sign, flag, simple, word, other, tag = match.groups()
            name = flag or simple or other
            if name in features:
                offset = match.start() + match[0].index(name)
                raise cursor.error(f"{name} is given twice", offset, len(name), "Keep one value")
            if other:
                features[name] = self._tagged(tag) if tag else self._value()
                cursor.expect(
                    _COMMA, "a comma or ]", "Put a value in quotes if it has spaces or signs"
                )
            else:
                features[name] = sign == "+" if flag else words.get(word) or self._word(word)
        cursor.expect(_CLOSE, "a feature or ]", "Write a feature as NAME=value, +NAME or -NAME")

    def _word(self, word: str) -> Any:
        if word not in self._words:
            number = re.fullmatch(r"-?[0-9]{1,18}", word)
            self._words[word] = int(word) if number else Variable(word) if word[0] == "?" else word
        return self._words[word]

    def _tagged(self, tag: str) -> Any:
        if tag not in self.tagged:
            fix = f"Put ({tag}) before the structure to share"
            offset = self._cursor.position - len(tag) - 2
            raise self._cursor.error(f"nothing is tagged ({tag})", offset, len(tag) + 2, fix)
        return self.tagged[tag]

    def _value(self) -> Any:
        cursor = self._cursor
        if _STRUCTURE_AHEAD.match(cursor.text, cursor.position, cursor.end):
            return self.structure()
        match = cursor.expect(_SCALAR, "a value", "Write a word, a 'string', a ?variable or [...]")
        if match["word"]:
            return self._word(match["word"])
        if match["tag"]:
            return self._tagged(match["tag"])
        if match["open"]:
            with cursor.nested():
                return self._collection(match["open"])
        if match["string"]:
            try:
                return (
                    ast.literal_eval(match["string"])
                    if "\\" in match[0]
                    else match["string"].lstrip("ru")[1:-1]
                )
            except (SyntaxError, ValueError) as error:
                raise cursor.error("this string has a bad escape", match.start("string")) from error
        parser: Any = self._logic_parser or LogicParser()
        if applied := _APPLICATION.fullmatch(match["term"]):
            return parser.parse(applied.expand(r"\1(\2)"))
        if type(parser) not in (LogicParser, DrtParser):
            return parser.parse(match["term"])
        inner = Cursor(cursor.text, cursor.source, cursor.error_type)
        inner.position, inner.end = match.span("term")
        return parser.read(inner)

    def _collection(self, bracket: str) -> Any:
        cursor = self._cursor
        items, joined = [], False
        while not cursor.take(_ENDS[bracket]):
            item = self._value()
            if isinstance(item, dict | list):
                raise cursor.error(
                    "a sequence or a set cannot hold a structure", fix="Use a [list]"
                )
            items.append(item)
            if not _ENDS[bracket].match(cursor.text, cursor.position, cursor.end):
                joined |= cursor.expect(_SEPARATOR, "a comma, + or a closing bracket")[1] == "+"
        if bracket == "(":
            return values.evaluated(
                (values.Concatenation if joined else values.FeatureValueTuple)(items), {}
            )
        return values.evaluated((values.Union if joined else values.FeatureValueSet)(items), {})
