"""Splitting at spaces, tabs, line ends or blank lines."""

from syntagma.core.errors import ArgumentError, choices
from syntagma.tokenize.regexp import RegexpTokenizer

_LINES = {"discard": r"[^\S\r\n]*\S[^\r\n]*", "keep": r"(?!\Z)[^\r\n]*"}


class SpaceTokenizer(RegexpTokenizer):
    """Splits at each single space, as `text.split(" ")` does."""

    def __init__(self) -> None:
        super().__init__(" ", gaps=True, discard_empty=False)


class TabTokenizer(RegexpTokenizer):
    """Splits at each tab."""

    def __init__(self) -> None:
        super().__init__("\t", gaps=True, discard_empty=False)


class BlanklineTokenizer(RegexpTokenizer):
    """Finds paragraphs: what lies between blank lines."""

    def __init__(self) -> None:
        super().__init__(r"(?<!\s)(?:[^\S\r\n]*+(?>\r\n?|\n)){2}\s*", gaps=True)


class LineTokenizer(RegexpTokenizer):
    r"""Finds lines. `blanklines` is `discard` or `keep`.

    >>> LineTokenizer().tokenize("one\r\n \r\n two\r\n")
    ['one', ' two']
    """

    def __init__(self, blanklines: str = "discard") -> None:
        if blanklines not in _LINES:
            raise ArgumentError(f"blanklines is {blanklines!r}", fix=choices(blanklines, _LINES))
        start = r"(?:\A|(?<=\n)|(?<=\r)(?!\n))"
        super().__init__(start + _LINES[blanklines], discard_empty=False)


def blankline_tokenize(text: str) -> list[str]:
    return BlanklineTokenizer().tokenize(text)


def line_tokenize(text: str, blanklines: str = "discard") -> list[str]:
    return LineTokenizer(blanklines).tokenize(text)
