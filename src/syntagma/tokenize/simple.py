"""Splitting at spaces, tabs, line ends or blank lines."""

from collections.abc import Iterator

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, choices
from syntagma.tokenize._kernels.pieces import lines, paragraphs, spans_between
from syntagma.tokenize.api import Offsets, Tokenizer

_BLANKS = {"discard": 0, "keep": 1, "discard-eof": 2}


class _Separated(Tokenizer):
    _separator: str

    def tokenize(self, text: str) -> list[str]:
        return (text if type(text) is str else check_text(text)).split(self._separator)

    def span_tokenize(self, text: str) -> Iterator[Offsets]:
        return iter(spans_between(check_text(text), self._separator))


class SpaceTokenizer(_Separated):
    """Splits at each single space, as `text.split(" ")` does."""

    _separator = " "


class TabTokenizer(_Separated):
    """Splits at each tab."""

    _separator = "\t"


class BlanklineTokenizer(Tokenizer):
    """Finds paragraphs: what lies between blank lines."""

    def tokenize(self, text: str) -> list[str]:
        return paragraphs(check_text(text), False)

    def span_tokenize(self, text: str) -> Iterator[Offsets]:
        return iter(paragraphs(check_text(text), True))


class LineTokenizer(Tokenizer):
    r"""Finds lines. `blanklines` is `discard`, `keep` or `discard-eof`, which drops only a last.

    >>> LineTokenizer().tokenize("one\r\n \r\n two\r\n")
    ['one', ' two']
    """

    def __init__(self, blanklines: str = "discard") -> None:
        self.blanklines, self._blanks = blanklines, _blanks(blanklines)

    def tokenize(self, text: str) -> list[str]:
        return lines(check_text(text), self._blanks, False)

    def span_tokenize(self, text: str) -> Iterator[Offsets]:
        return iter(lines(check_text(text), self._blanks, True))


def _blanks(blanklines: str) -> int:
    if blanklines not in _BLANKS:
        raise ArgumentError(f"blanklines is {blanklines!r}", fix=choices(blanklines, _BLANKS))
    return _BLANKS[blanklines]


def blankline_tokenize(text: str) -> list[str]:
    return paragraphs(check_text(text), False)


def line_tokenize(text: str, blanklines: str = "discard") -> list[str]:
    return lines(check_text(text), _blanks(blanklines), False)
