"""NLTK's patterns, in which `<...>` is a regular expression for one token."""

import re
from collections.abc import Iterator

import numpy as np

from syntagma.core.errors import NotationError, Place
from syntagma.core.strings import Labels

_TOKEN = re.compile(r"(?<!\(\?)(?<!\(\?P)<((?:[^<>\\]|\\.)*)>")
_FIRST = 0x10000


def spans(pattern: str, tokens: Labels) -> Iterator[tuple[int, int]]:
    """Yield the bounds of each match from the left, or of its first group if it has groups.

    Tokens that pass the same tests share one character, so `re` does the search.
    """
    tests = list(dict.fromkeys(_TOKEN.findall(pattern)))
    try:
        passed = [[*map(bool, map(re.compile(test).fullmatch, tokens.names))] for test in tests]
        kinds = Labels.of(zip(*passed, strict=True))  # type: ignore[arg-type]

        def characters(token: re.Match[str]) -> str:
            test = tests.index(token[1])
            return f"[\0{''.join(chr(_FIRST + i) for i, k in enumerate(kinds.names) if k[test])}]"

        if not tests or re.search("[<>]", re.sub(r"\(\?P?<(?:\w+>)?", "", _TOKEN.sub("", pattern))):
            raise re.error("each token needs both its angle brackets")
        expression = re.compile("".join(_TOKEN.sub(characters, pattern).split()))
    except re.error as error:
        place = Place("pattern", pattern, max(0, pattern.find(str(error.pattern))))
        raise NotationError(error.msg, at=place, fix="Write it as in <a> (<.*>) <man>") from error
    text = (
        (kinds.codes[tokens.codes] + _FIRST).astype(np.dtype("<u4")).tobytes().decode("utf-32-le")
    )
    found = (match.span(min(1, expression.groups)) for match in expression.finditer(text))
    return (span for span in found if span[0] < span[1])
