"""What every parser can do, whether it has a grammar or has learned from a treebank."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from syntagma.core.errors import ArgumentTypeError

Input = TypeVar("Input")
Parse = TypeVar("Parse")


class ParserI(ABC, Generic[Input, Parse]):
    """A subclass gives `parse`."""

    @abstractmethod
    def parse(self, tokens: Input, /) -> Iterator[Parse]:
        """Return a sentence's parses, lazily."""

    def parse_one(self, tokens: Input) -> Parse | None:
        """Return the first parse, if there is one."""
        return next(iter(self.parse(tokens)), None)

    def parse_all(self, tokens: Input) -> list[Parse]:
        """Return the parses as a list, unless there are too many to hold."""
        return list(self.parse(tokens))

    def parse_sents(self, sentences: Iterable[Input]) -> Iterator[Iterator[Parse]]:
        """Yield each sentence's parses."""
        if isinstance(sentences, str):
            raise ArgumentTypeError("expected sentences, but got one string", fix="Use parse")
        return map(self.parse, sentences)
