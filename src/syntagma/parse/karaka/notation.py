"""The statements of a karaka grammar: `keyword head...: item, item`, and indented lines after."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from syntagma.core.errors import GrammarError, Place, choices
from syntagma.parse.karaka.charts import ANY, NONE, Change, Demand

KINDS = ("noun", "adjective", "adverb", "verb", "clause")
MOST_DEMANDS = 12

_FLAGS = {
    "optional": ("optional", True),
    "mandatory": ("optional", False),
    "adjacent": ("adjacent", True),
}
_LISTS = ("only", "never", "prefer", "avoid", "shares", "controls")
_LINE = re.compile(r"^\ufeff?([^#\n]*)", re.MULTILINE)
_PIECE = re.compile(r"[:,]|[^\s:,]+")


class Word(NamedTuple):
    text: str
    place: Place

    def error(self, cause: str, fix: str | None = None) -> GrammarError:
        return GrammarError(cause, at=self.place, fix=fix)


class Statement(NamedTuple):
    keyword: Word
    head: list[Word]
    items: list[list[Word]]

    def words(self) -> list[Word]:
        return [word for item in self.items for word in item]

    def named(self, *wanted: str) -> list[str]:
        """Return the head, which starts with the `wanted` parts."""
        if len(self.head) < len(wanted):
            cause = f"expected {wanted[len(self.head)]} before the colon"
            raise [self.keyword, *self.head][-1].error(cause)
        return [word.text for word in self.head]

    def clause(self, keyword: str) -> tuple["Statement", list[Word]]:
        """Cut the head at a keyword, and return the statement and the words after it."""
        for i, word in enumerate(self.head):
            if word.text == keyword:
                if not self.head[i + 1 :]:
                    raise word.error(f"nothing follows {keyword}")
                return self._replace(head=self.head[:i]), self.head[i + 1 :]
        return self, []


def statements(text: str, source: str) -> Iterator[Statement]:
    blocks: list[list[Word]] = []
    margin = len(text)  # That of the first statement, so that all may be indented alike.
    for line in _LINE.finditer(text):
        pieces = _PIECE.finditer(text, *line.span(1))
        if words := [Word(p[0], Place(source, text, p.start(), len(p[0]))) for p in pieces]:
            indent = words[0].place.offset - line.start(1)
            if indent <= margin or words[0].text != ":" in (word.text for word in words):
                margin = indent
                blocks.append([])
            blocks[-1] += [*words, Word(",", words[-1].place)]
    return map(_statement, blocks)


def _statement(words: list[Word]) -> Statement:
    colon = next(i for i, word in enumerate(words) if word.text in ":,")
    if words[colon].text != ":" or not colon:
        fix = "A statement is like `verbs transitive: khā pī`, and its further lines are indented"
        raise words[colon].error("expected a keyword and then a colon", fix)
    items: list[list[Word]] = [[]]
    for word in words[colon + 1 :]:
        if word.text == ":":
            raise word.error("a statement has one colon", "Start the next on its own line")
        if word.text == ",":
            items.append([])
        else:
            items[-1].append(word)
    if not any(items):
        raise words[colon].error("nothing follows the colon")
    return Statement(words[0], words[1:colon], [*filter(None, items)])


Vibhakti = Callable[[str, Word], str]  # Gives the declared name of a marker, or raises.


def change(item: list[Word], vibhakti: Vibhakti) -> Change:
    """Read `[add] karaka [vibhakti|...] [setting]...`."""
    adds = item[0].text == "add" and len(item) > 1
    karaka, *rest = item[adds:]
    fields: dict[str, Any] = {}
    for word in (words := iter(rest)):
        parts = tuple(word.text.split("|"))
        if word.text in _FLAGS:
            fields.update([_FLAGS[word.text]])
        elif word.text in _LISTS:
            if (value := next(words, None)) is None:
                raise word.error(f"nothing follows {word.text}")
            fields[word.text] = tuple(value.text.split("|"))
        elif set(parts) <= set(KINDS):
            fields["kinds"] = parts
        elif word is rest[0]:
            fields["vibhaktis"] = tuple(
                NONE if p in (NONE, "0", "ø", "Ø") else p if p == ANY else vibhakti(p, word)
                for p in parts
            )
        else:
            fix = choices(word.text, [*_FLAGS, *_LISTS, *KINDS])
            raise word.error(f"{word.text} is not a setting, and no comma comes before it", fix)
    if adds and "vibhaktis" not in fields:
        raise karaka.error(f"{karaka.text} has no vibhakti", f"Write {NONE} or 0 for none")
    return Change(karaka.text, fields, adds)


def demand(item: list[Word], vibhakti: Vibhakti) -> Demand:
    karaka, fields, _ = change([item[0]._replace(text="add"), *item], vibhakti)
    return Demand(karaka, **fields)


def demands(statement: Statement, vibhakti: Vibhakti) -> tuple[Demand, ...]:
    found: dict[str, Demand] = {}
    for item in statement.items:
        if item[0].text in found:
            raise item[0].error(f"the chart already has {item[0].text}", "Join vibhaktis with |")
        if len(found) == MOST_DEMANDS:
            raise item[0].error(f"a chart has at most {MOST_DEMANDS} karakas")
        found[item[0].text] = demand(item, vibhakti)
    return tuple(found.values())
