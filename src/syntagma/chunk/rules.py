"""Chunk rules. Each moves the brackets of a sentence that is written as one character a token."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import pairwise

from syntagma.chunk import notation
from syntagma.core.checks import check_text
from syntagma.core.cursor import Cursor
from syntagma.core.errors import GrammarError

Spans = list[tuple[int, int]]
Expressions = Sequence[re.Pattern[str]]


class RegexpChunkRule(ABC):
    """A rule of a `RegexpChunkParser`. `str` gives it as a grammar writes it."""

    _written: str  # With a %s for each tag pattern.
    _searches: tuple[str, ...]  # What the rule looks for, with the tag patterns by number.

    def __init__(self, patterns: Sequence[str], descr: str) -> None:
        self._patterns = tuple(map(check_text, patterns))
        self._descr = descr
        cursors = [Cursor(pattern, "<pattern>", GrammarError) for pattern in self._patterns]
        cleaned = [notation.tag_pattern(cursor, 0, cursor.end) for cursor in cursors]
        self.searches = [search.format(*cleaned) for search in self._searches]

    @staticmethod
    def fromstring(s: str) -> "RegexpChunkRule":
        """Read one rule, with its comment.

        >>> RegexpChunkRule.fromstring("}<VBD|IN>+{  # Verbs end a phrase")
        <StripRule: '<VBD|IN>+'>
        """
        return read_rule(Cursor(check_text(s).strip(), "<rule>", GrammarError))

    def descr(self) -> str:
        return self._descr

    @abstractmethod
    def moved(self, searches: Expressions, text: str, chunks: Spans) -> Spans:
        """Return the chunks after this rule, given its compiled searches."""

    def __str__(self) -> str:
        return self._written % self._patterns

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {', '.join(map(repr, self._patterns))}>"


class _OnePattern(RegexpChunkRule):
    _searches = ("{0}",)

    def __init__(self, tag_pattern: str, descr: str = "") -> None:
        super().__init__([tag_pattern], descr)


class _TwoPatterns(RegexpChunkRule):
    _searches: tuple[str, ...] = (r"(?:{0})\Z", "{1}")

    def __init__(self, left_tag_pattern: str, right_tag_pattern: str, descr: str = "") -> None:
        super().__init__([left_tag_pattern, right_tag_pattern], descr)


def _gaps(text: str, chunks: Spans) -> Iterator[tuple[int, int]]:
    """Return the stretch before each chunk, and the one after the last."""
    starts = [0, *[stop for _, stop in chunks]]
    return zip(starts, [*[start for start, _ in chunks], len(text)], strict=True)


def _through(text: str, stop: int) -> int:
    """A search in the last chunk must see the mark that ends the text."""
    return stop + (stop == len(text) - 1)


def _with_new(search: re.Pattern[str], group: int | str, text: str, chunks: Spans) -> Spans:
    if not chunks:
        return [span for m in search.finditer(text) if (span := m.span(group))[0] < span[1]]
    found = [
        span
        for start, stop in _gaps(text, chunks)
        if start < stop
        for match in search.finditer(text, start, stop)
        if (span := match.span(group))[0] < span[1]
    ]
    return sorted(chunks + found) if found else chunks


class ChunkRule(_OnePattern):
    """`{pattern}` makes a chunk of each match that is outside all chunks."""

    _written = "{%s}"

    def moved(self, searches: Expressions, text: str, chunks: Spans) -> Spans:
        return _with_new(searches[0], 0, text, chunks)


class ChunkRuleWithContext(RegexpChunkRule):
    """`left{pattern}right` makes a chunk between contexts, which no other match may share."""

    _written = "%s{%s}%s"
    _searches = ("(?:{0})(?P<chunk>{1})(?:{2})",)

    def __init__(
        self,
        left_context_tag_pattern: str,
        chunk_tag_pattern: str,
        right_context_tag_pattern: str,
        descr: str = "",
    ) -> None:
        patterns = [left_context_tag_pattern, chunk_tag_pattern, right_context_tag_pattern]
        super().__init__(patterns, descr)

    def moved(self, searches: Expressions, text: str, chunks: Spans) -> Spans:
        return _with_new(searches[0], "chunk", text, chunks)


class StripRule(_OnePattern):
    """`}pattern{` takes each match out of its chunk. It is also called a chink."""

    _written = "}%s{"

    def moved(self, searches: Expressions, text: str, chunks: Spans) -> Spans:
        pieces = []
        for start, stop in chunks:
            for match in searches[0].finditer(text, start, _through(text, stop)):
                first, last = match.span()
                if first < last:
                    if start < first:
                        pieces.append((start, first))
                    start = last
            if start < stop:
                pieces.append((start, stop))
        return pieces


ChinkRule = StripRule


class UnChunkRule(_OnePattern):
    """Removes each chunk that matches as a whole."""

    _written = "unchunk {%s}"
    _searches = (f"(?:{{0}}){notation.END}?",)

    def moved(self, searches: Expressions, text: str, chunks: Spans) -> Spans:
        return [c for c in chunks if not searches[0].fullmatch(text, c[0], _through(text, c[1]))]


class SplitRule(_TwoPatterns):
    """`left}{right` cuts a chunk in two between the patterns."""

    _written = "%s}{%s"
    _searches = ("(?:{0})(?={1})",)

    def moved(self, searches: Expressions, text: str, chunks: Spans) -> Spans:
        pieces = []
        for start, stop in chunks:
            for match in searches[0].finditer(text, start, _through(text, stop)):
                if start < match.end() < stop:
                    pieces.append((start, match.end()))
                    start = match.end()
            pieces.append((start, stop))
        return pieces


class MergeRule(_TwoPatterns):
    """`left{}right` joins a chunk that ends with one pattern to one that starts with the other."""

    _written = "%s{}%s"

    def moved(self, searches: Expressions, text: str, chunks: Spans) -> Spans:
        left, right = searches
        merged = chunks[:1]
        for (first, last), (start, stop) in pairwise(chunks):
            if (
                last == start
                and right.match(text, start, _through(text, stop))
                and left.search(text, first, last)
            ):
                start = merged.pop()[0]
            merged.append((start, stop))
        return merged


class ExpandLeftRule(_TwoPatterns):
    """Adds a match of the left pattern to a chunk that starts with the right one."""

    _written = "expand %s{%s"

    def moved(self, searches: Expressions, text: str, chunks: Spans) -> Spans:
        left, right = searches
        grown = []
        for gap, (start, stop) in zip(_gaps(text, chunks), chunks, strict=False):
            added = right.match(text, start, _through(text, stop)) and left.search(text, *gap)
            grown.append((added.start() if added else start, stop))
        return grown


class ExpandRightRule(_TwoPatterns):
    """Adds a match of the right pattern to a chunk that ends with the left one."""

    _written = "expand %s}%s"

    def moved(self, searches: Expressions, text: str, chunks: Spans) -> Spans:
        left, right = searches
        grown = []
        for gap, (start, stop) in zip(list(_gaps(text, chunks))[1:], chunks, strict=True):
            added = left.search(text, start, stop) and right.match(text, *gap)
            grown.append((start, added.end() if added else stop))
        return grown


def read_rule(cursor: Cursor) -> RegexpChunkRule:
    """Read from the cursor to its end."""
    braces, (left, middle, right), comment = notation.rule_parts(cursor)
    if not middle:
        return (MergeRule if braces == "{}" else SplitRule)(left, right, comment)
    if not left and not right:
        return (ChunkRule if braces == "{}" else StripRule)(middle, comment)
    return ChunkRuleWithContext(left, middle, right, comment)
