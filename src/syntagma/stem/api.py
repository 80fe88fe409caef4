"""What all stemmers have in common."""

import copyreg
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from syntagma.core.checks import check_tokens


class StemmerI(ABC):
    """Maps the forms of a word to one string, which need not be a word."""

    @abstractmethod
    def stem(self, word: str) -> str:
        """Return the stem of `word`."""

    def stem_all(self, words: Iterable[str]) -> list[str]:
        """Return the stem of each word, in order."""
        return list(map(self.stem, check_tokens(words) if isinstance(words, str) else words))

    def __repr__(self) -> str:
        settings = (f"{k}={v!r}" for k, v in vars(self).items() if not k.startswith("_"))
        return f"{type(self).__name__}({', '.join(settings)})"


class CompiledStemmer(StemmerI):
    """A stemmer whose `stem` is a kernel's. Its pickle holds only its settings."""

    @abstractmethod
    def _prepare(self) -> None:
        """Set up the kernel from the attributes."""

    def __reduce__(self) -> tuple[Any, ...]:
        return vars(copyreg)["__newobj__"], (type(self),), self.__getstate__()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._prepare()
