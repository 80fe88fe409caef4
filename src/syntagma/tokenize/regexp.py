"""Tokenizing by a regular expression of the user's."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError
from syntagma.core.terminal import ESCAPE
from syntagma.tokenize.api import Offsets, Tokenizer
from syntagma.tokenize.scanning import WordRunTokenizer

_FLAGS = re.UNICODE | re.MULTILINE | re.DOTALL
_WORDS = WordRunTokenizer()  # The scanner does the commonest pattern itself, and faster.
_MARKS_MATTER = re.compile(r"\\[wWbB]")


class RegexpTokenizer(Tokenizer):
    """Finds tokens that match a pattern or, with `gaps`, that lie between its matches.

    A token is a whole match, even if the pattern has groups. `\\w` takes in combining marks, so
    it keeps a Hindi word whole.

    >>> RegexpTokenizer(r"\\$(\\d|\\.)+|\\w+").tokenize("हिन्दी for $3.50!")
    ['हिन्दी', 'for', '$3.50']
    """

    def __init__(
        self,
        pattern: str | re.Pattern[str],
        gaps: bool = False,
        discard_empty: bool = True,
        flags: int = _FLAGS,
    ) -> None:
        if isinstance(pattern, re.Pattern):
            flags = pattern.flags | (flags & ~re.UNICODE)
            pattern = pattern.pattern
        self.pattern, self.gaps, self.discard_empty = check_text(pattern), gaps, discard_empty
        self._flags = int(flags)
        try:
            self._plain = re.compile(pattern, flags)
        except re.error as error:
            place = f"column {error.colno} of the pattern {pattern!r}"
            raise ArgumentError(error.msg, at=place, fix="Escape it if it is plain text") from error
        self._plain_only = bool(self._plain.flags & re.ASCII) or not _MARKS_MATTER.search(pattern)
        self._finds_words = pattern == r"\w+" and not gaps and not self._plain_only

    def _compiled(self, text: str) -> Any:
        """Return `re`'s pattern, which is the faster, unless it could break a word at a mark."""
        if self._plain_only or check_text(text).isascii():
            return self._plain
        return _with_marks(self.pattern, self._flags)

    def tokenize(self, text: str) -> list[str]:
        if self._finds_words and ESCAPE not in check_text(text):
            return _WORDS.tokenize(text)
        pattern = self._compiled(text)
        if pattern.groups:
            return [text[start:end] for start, end in self.span_tokenize(text)]
        tokens: list[str] = (pattern.split if self.gaps else pattern.findall)(check_text(text))
        return list(filter(None, tokens)) if self.discard_empty and "" in tokens else tokens

    def span_tokenize(self, text: str) -> Iterator[Offsets]:
        if self._finds_words and ESCAPE not in check_text(text):
            return _WORDS.span_tokenize(text)
        spans = [match.span() for match in self._compiled(text).finditer(check_text(text))]
        if self.gaps:
            edges = [0, *(edge for span in spans for edge in span), len(text)]
            spans = list(zip(edges[::2], edges[1::2], strict=True))
        return ((start, end) for start, end in spans if start < end or not self.discard_empty)


@lru_cache(64)
def _with_marks(pattern: str, flags: int) -> Any:
    import regex

    return regex.compile(pattern, flags)


def regexp_tokenize(
    text: str,
    pattern: str | re.Pattern[str],
    gaps: bool = False,
    discard_empty: bool = True,
    flags: int = _FLAGS,
) -> list[str]:
    """Return the tokens that a `RegexpTokenizer` with these settings finds."""
    return _tokenizer(pattern, gaps, discard_empty, flags).tokenize(text)


_tokenizer = lru_cache(64)(RegexpTokenizer)
