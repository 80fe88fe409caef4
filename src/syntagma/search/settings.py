"""What an index is built with."""

from collections.abc import Iterable
from math import inf
from typing import Any, NamedTuple, Self

from syntagma.core.errors import ArgumentError
from syntagma.search.terms import Analyzer, language_of


class Settings(NamedTuple):
    k1: float = 1.2
    b: float = 0.75
    language: str | None = None  # Or else that of the first documents.
    stem: bool = True
    stop_words: Any = True
    model: str | None = None
    dimensions: int | None = None

    def checked(self) -> Self:
        if not (0 <= self.k1 < inf and 0 <= self.b <= 1):
            cause = f"k1 is {self.k1!r} and b is {self.b!r}"
            raise ArgumentError(cause, fix="Give k1 from 0 up, and b from 0 to 1")
        if self.dimensions is not None and not (
            type(self.dimensions) is int and self.dimensions > 0
        ):
            raise ArgumentError(f"dimensions is {self.dimensions!r}", fix="Give a number from 1 up")
        self.analyzer()
        return self._replace(k1=float(self.k1), b=float(self.b), stem=bool(self.stem))

    def settled(self, texts: Iterable[str]) -> Self:
        """Name the language and list the stop words, so that they never change."""
        analyzer = Analyzer.of(self.language or language_of(texts), self.stem, self.stop_words)
        return self._replace(language=analyzer.language, stop_words=sorted(analyzer.stop_words))

    def analyzer(self) -> Analyzer:
        return Analyzer.of(self.language or "en", self.stem, self.stop_words)
