"""A position in a text, for the readers of our notations."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from syntagma.core.errors import NotationError, Place

DEEPEST = 100  # Levels of brackets.


class Cursor:
    """Reads `text` from `position` to `end`. Its errors are of the class `error_type`."""

    def __init__(
        self,
        text: str,
        source: str = "<string>",
        error_type: type[NotationError] = NotationError,
    ) -> None:
        self.text, self.source, self.error_type = text, source, error_type
        self.position, self.end = int(text.startswith("\ufeff")), len(text)
        self._depth = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Move past the pattern if it comes next."""
        match = pattern.match(self.text, self.position, self.end)
        if match:
            self.position = match.end()
        return match

    def expect(self, pattern: re.Pattern[str], what: str, fix: str | None = None) -> re.Match[str]:
        if match := self.take(pattern):
            return match
        raise self.error(f"expected {what}", fix=fix)

    def place(self, offset: int | None = None, width: int = 1) -> Place:
        """Return a place, by default that of the next visible character on this line."""
        if offset is None:
            rest = self.text[self.position : min(self.end, self.position + 200)]
            offset = self.position + len(rest) - len(rest.lstrip(" \t"))
        return Place(self.source, self.text, offset, width)

    def error(
        self, cause: str, offset: int | None = None, width: int = 1, fix: str | None = None
    ) -> NotationError:
        return self.error_type(cause, at=self.place(offset, width), fix=fix)

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > DEEPEST:
            raise self.error(f"this is nested more than {DEEPEST} deep")
        yield
        self._depth -= 1
