"""Tokenizing by a regular expression of the user's."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError
from syntagma.core.terminal import ESCAPE
from syntagma.tokenize._kernels.pieces import Automaton
from syntagma.tokenize.api import Offsets, Tokenizer
from syntagma.tokenize.automata import automaton_of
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
        try:
            self._flags = re.compile(pattern, flags).flags
        except re.error as error:
            place = f"column {error.colno} of the pattern {pattern!r}"
            raise ArgumentError(error.msg, at=place, fix="Escape it if it is plain text") from error
        self._finds_words = pattern == r"\w+" and not gaps and not self._flags & re.ASCII

    def _split(self, text: str, as_spans: bool) -> list[Any]:
        if automaton := _automaton(self.pattern, self._flags):
            try:
                return automaton.split(text, self.gaps, self.discard_empty, as_spans)
            except OverflowError:
                pass  # The text leads it through too many states, or too large a one.
        pattern = _compiled(self.pattern, self._flags, text.isascii())
        if not (as_spans or pattern.groups):
            tokens: list[str] = (pattern.split if self.gaps else pattern.findall)(text)
            return list(filter(None, tokens)) if self.discard_empty and "" in tokens else tokens
        spans = [match.span() for match in pattern.finditer(text)]
        if self.gaps:
            edges = [0, *(edge for span in spans for edge in span), len(text)]
            spans = list(zip(edges[::2], edges[1::2], strict=True))
        spans = [(start, end) for start, end in spans if start < end or not self.discard_empty]
        return spans if as_spans else [text[start:end] for start, end in spans]

    def tokenize(self, text: str) -> list[str]:
        text = text if type(text) is str else check_text(text)
        if self._finds_words and ESCAPE not in text:
            return _WORDS.tokenize(text)
        return self._split(text, False)

    def span_tokenize(self, text: str) -> Iterator[Offsets]:
        if self._finds_words and ESCAPE not in check_text(text):
            return _WORDS.span_tokenize(text)
        return iter(self._split(check_text(text), True))


@lru_cache(512)
def _compiled(pattern: str, flags: int, for_ascii: bool) -> Any:
    """Return `re`'s pattern, which is the faster, unless it could break a word at a mark."""
    if for_ascii or flags & re.ASCII or not _MARKS_MATTER.search(pattern):
        return re.compile(pattern, flags)
    import regex

    return regex.compile(pattern, flags)


@lru_cache(64)
def _automaton(pattern: str, flags: int) -> Automaton | None:
    def matches(atom: str, letter: str) -> object:
        return _compiled(atom, flags, letter.isascii()).fullmatch(letter)

    return automaton_of(re.compile(pattern, flags), matches)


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
