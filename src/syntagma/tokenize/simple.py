"""Splitting at spaces, tabs, line ends or blank lines."""

from collections.abc import Iterator

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, choices
from syntagma.tokenize._kernels.lines import lines, paragraphs, spans_between
from syntagma.tokenize.api import Offsets, Tokenizer

_KEEPS_BLANK = {"discard": False, "keep": True}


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
    r"""Finds lines. `blanklines` is `discard` or `keep`.

    >>> LineTokenizer().tokenize("one\r\n \r\n two\r\n")
    ['one', ' two']
    """

    def __init__(self, blanklines: str = "discard") -> None:
        self.blanklines, self._keeps_blank = blanklines, _keeps_blank(blanklines)

    def tokenize(self, text: str) -> list[str]:
        return lines(check_text(text), self._keeps_blank, False)

    def span_tokenize(self, text: str) -> Iterator[Offsets]:
        return iter(lines(check_text(text), self._keeps_blank, True))


def _keeps_blank(blanklines: str) -> bool:
    if blanklines not in _KEEPS_BLANK:
        raise ArgumentError(f"blanklines is {blanklines!r}", fix=choices(blanklines, _KEEPS_BLANK))
    return _KEEPS_BLANK[blanklines]


def blankline_tokenize(text: str) -> list[str]:
    return paragraphs(check_text(text), False)


def line_tokenize(text: str, blanklines: str = "discard") -> list[str]:
    return lines(check_text(text), _keeps_blank(blanklines), False)
