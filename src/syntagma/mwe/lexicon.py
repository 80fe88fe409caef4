"""A list of multiword expressions."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from syntagma.core import container
from syntagma.core.errors import ArgumentError, choices
from syntagma.core.writing import StrPath

TYPES = ("nominal", "verb-particle", "light verb", "prepositional", "idiom")
IDIOMATICITY = ("lexical", "syntactic", "semantic", "pragmatic", "statistical")

_KIND, _VERSION = "multiword lexicon", 1
_ENGLISH = Path(__file__).parents[1] / "models" / "en.mwe"


class Entry(NamedTuple):
    """Each of its words matches that form or that lemma, in any case."""

    words: tuple[str, ...]
    type: str = "idiom"
    idiomaticity: str | None = None


BySecond = dict[str, dict[tuple[str, ...], Entry]]


def folded(text: str) -> str:
    """Return the spelling in which a text's words and the entries are compared."""
    return text.lower().replace("’", "'")


class Lexicon:
    """Expressions, each given as a string or an `Entry`.

    >>> Lexicon(["kick the bucket", Entry(("look", "up"), "verb-particle")])
    <Lexicon of 2 expressions>
    """

    def __init__(self, entries: Iterable[str | Entry] = ()) -> None:
        self._by_opening: dict[str, BySecond] = {}
        for entry in entries:
            self.add(*((entry,) if isinstance(entry, str) else entry))

    def add(
        self, words: str | Iterable[str], type: str = "idiom", idiomaticity: str | None = None
    ) -> None:
        """Add an expression, in place of any with the same words."""
        written = words.replace("_", " ") if isinstance(words, str) else " ".join(words)
        listed = tuple(folded(written).split())
        if len(listed) < 2:
            raise ArgumentError(f"{words!r} is not two or more words")
        if type not in TYPES:
            raise ArgumentError(f"there is no type {type!r}", fix=choices(type, TYPES))
        if idiomaticity is not None and idiomaticity not in IDIOMATICITY:
            raise ArgumentError(
                f"there is no idiomaticity {idiomaticity!r}",
                fix=choices(idiomaticity, IDIOMATICITY),
            )
        self._by_opening.setdefault(listed[0], {}).setdefault(listed[1], {})[listed] = Entry(
            listed, type, idiomaticity
        )

    def starting(self, first: str) -> BySecond | None:
        """Return the entries with this first word, by their second word and then by all."""
        return self._by_opening.get(first)

    def __iter__(self) -> Iterator[Entry]:
        return (
            e for group in self._by_opening.values() for own in group.values() for e in own.values()
        )

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def save(self, path: StrPath) -> None:
        lines = "\n".join(f"{' '.join(e.words)}\t{e.type}\t{e.idiomaticity or ''}" for e in self)
        container.save(
            path, _KIND, _VERSION, None, {"lines": np.frombuffer(lines.encode(), np.uint8)}
        )

    @classmethod
    def load(cls, path: StrPath = _ENGLISH) -> Self:
        """Read a saved lexicon, by default the English one that ships."""
        with container.load(path, _KIND, _VERSION) as (_, arrays):
            rows = (line.split("\t") for line in arrays["lines"].tobytes().decode().splitlines())
            return cls(Entry(tuple(words.split()), kind, how or None) for words, kind, how in rows)

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} expressions>"


@cache
def english() -> Lexicon:
    return Lexicon.load()
