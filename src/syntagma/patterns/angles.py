"""NLTK's patterns, in which `<...>` is a regular expression for one token.

Tokens that pass the same tests are of one kind and share one character, so `re` does the search.
"""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from syntagma.core.errors import NotationError, Place
from syntagma.core.strings import Labels

TOKEN = re.compile(r"(?<!\(\?)(?<!\(\?P)<((?:[^<>\\]|\\.)*)>")
FIRST = 0x10000  # The character of the first kind.


def over_kinds(pattern: str, tests: Sequence[str], kinds: Sequence[Sequence[object]]) -> str:
    """Return the pattern over the kinds' characters. A kind says which of `tests` it passes."""

    def characters(token: re.Match[str]) -> str:
        test = tests.index(token[1])
        return f"[\0{''.join(chr(FIRST + i) for i, kind in enumerate(kinds) if kind[test])}]"

    return "".join(TOKEN.sub(characters, pattern).split())


def spans(pattern: str, tokens: Labels) -> Iterator[tuple[int, int]]:
    """Yield the bounds of each match from the left, or of its first group if it has groups."""
    tests = list(dict.fromkeys(TOKEN.findall(pattern)))
    try:
        passed = [[*map(bool, map(re.compile(test).fullmatch, tokens.names))] for test in tests]
        kinds = Labels.of(zip(*passed, strict=True))  # type: ignore[arg-type]
        if not tests or re.search("[<>]", re.sub(r"\(\?P?<(?:\w+>)?", "", TOKEN.sub("", pattern))):
            raise re.error("each token needs both its angle brackets")
        expression = re.compile(over_kinds(pattern, tests, kinds.names))
    except re.error as error:
        place = Place("pattern", pattern, max(0, pattern.find(str(error.pattern))))
        raise NotationError(error.msg, at=place, fix="Write it as in <a> (<.*>) <man>") from error
    text = (kinds.codes[tokens.codes] + FIRST).astype(np.dtype("<u4")).tobytes().decode("utf-32-le")
    found = (match.span(min(1, expression.groups)) for match in expression.finditer(text))
    return (span for span in found if span[0] < span[1])
