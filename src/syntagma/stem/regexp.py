"""Stemming by a regular expression of the user's."""

import re
from typing import Any

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.rows import Rows
from syntagma.stem._kernels.memory import Removing
from syntagma.stem.api import CompiledStemmer


class RegexpStemmer(Removing, CompiledStemmer):
    """Removes every match of `regexp` from words of at least `min` letters. Case is kept.

    >>> RegexpStemmer("ing$|s$", min=4).stem_all(["Writing", "cars", "was"])
    ['Writ', 'car', 'was']
    """

    def __init__(self, regexp: str | re.Pattern[str], min: int = 0) -> None:
        if not isinstance(min, int):
            raise ArgumentTypeError(f"min is {min!r}", fix="Pass a number of letters")
        try:
            self.regexp: Any = regexp if hasattr(regexp, "sub") else re.compile(check_text(regexp))
        except re.error as error:
            place = f"column {error.colno} of the pattern {regexp!r}"
            raise ArgumentError(error.msg, at=place, fix="Escape it if it is plain text") from error
        self.min = min
        self._prepare()

    def _prepare(self) -> None:
        self._remove(self.regexp.sub, self.min)

    def steps(self, word: str) -> Rows[tuple[str, int, str]]:
        """Return each match that is removed, where it starts, and the word after that."""
        matches: list[re.Match[str]] = []

        def note(match: re.Match[str]) -> str:
            matches.append(match)
            return ""

        self._without(check_text(word), note)
        rows, kept, end = [], "", 0
        for match in filter(lambda match: match[0], matches):
            kept, end = kept + word[end : match.start()], match.end()
            rows.append((match[0], match.start(), kept + word[end:]))
        return Rows(["removed", "at", "word"], rows)
