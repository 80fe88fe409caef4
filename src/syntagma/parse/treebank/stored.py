"""Saving, loading and pickling a parser that is made from plain data and arrays."""

from typing import Any, ClassVar, Self

from syntagma.core import container
from syntagma.core.errors import ArgumentTypeError
from syntagma.core.writing import StrPath


class Stored:
    """A subclass is made from the two parts of its `state`."""

    _format: ClassVar[tuple[str, int]]  # The kind of its files, and their version.

    def __init__(self, data: dict[str, Any], arrays: container.Arrays | None) -> None:
        if arrays is None:  # It was given trees or a grammar, as NLTK's parsers are.
            fix = f"Use {type(self).__name__}.train(trees)"
            raise ArgumentTypeError("a parser is made by training", fix=fix)
        self._data, self._arrays = data, arrays

    def state(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return self._data, dict(self._arrays)

    def save(self, path: StrPath) -> None:
        container.save(path, *self._format, *self.state())

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with container.load(path, *cls._format) as state:
            return cls(*state)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.state()
