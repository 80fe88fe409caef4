"""Lexicons whose entries are feature structures, which inherit by default."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, ClassVar, Self

from syntagma.core.checks import check_text
from syntagma.core.cursor import Cursor
from syntagma.core.errors import ArgumentError, SyntagmaError, choices
from syntagma.core.reading import read_text, source_name
from syntagma.core.writing import StrPath
from syntagma.featstruct import FeatStruct
from syntagma.featstruct.reader import StructureReader

_SKIP, _NAME = re.compile(r"(?:\s|#.*)*+"), re.compile(r"([\w.'-]+)\s*(?=\[)")


class MissingEntryError(SyntagmaError, KeyError):
    """A lexicon has no entry for a word."""

    __str__ = Exception.__str__


@cache
def shipped(name: str) -> str:
    return (files(__package__) / "data" / name).read_text("utf-8")


def words_in(value: Any) -> list[str]:
    """Return the words of a value: one word, several in quotes, a list or a set."""
    if isinstance(value, str):
        return value.split()
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    return " ".join(map(str, value)).split() if isinstance(value, list | tuple) else []


class Entries(Mapping[str, FeatStruct]):
    """The shipped entries, and any more in the notation `name [isa=parent, feature=value]`.

    An entry has each value of its parents that it does not give itself. Of several parents, the
    first wins. A later entry replaces an earlier one of the same name.
    """

    FILE: ClassVar[str]
    FEATURES: ClassVar[dict[str, bool]]  # And whether each is a structure.

    def __init__(self, entries: str = "", *, source: str = "<string>") -> None:
        self._own: dict[str, FeatStruct] = {}
        self._whole: dict[str, FeatStruct] = {}
        self._read(shipped(self.FILE), self.FILE)
        self._read(check_text(entries), source)
        for name in self._own:
            self._check(name, self[name])

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Return the shipped entries with those of a file."""
        return cls(read_text(path), source=source_name(path))

    def _read(self, text: str, source: str) -> None:
        cursor, places = Cursor(text, source), {}
        while cursor.take(_SKIP) and cursor.position < cursor.end:
            name = cursor.expect(_NAME, "an entry", "Write it like novel [isa=book]")
            entry = StructureReader(cursor, FeatStruct.empty).structure()
            if not isinstance(entry, FeatStruct):
                raise cursor.error("expected features", name.end(), fix="Write each as name=value")
            for key, value in entry.items():
                offset = text.find(key, name.end())
                if key != "isa" and key not in self.FEATURES:
                    fix = choices(key, ["isa", *self.FEATURES])
                    raise cursor.error(f"there is no feature {key}", offset, len(key), fix)
                if isinstance(value, dict) != self.FEATURES.get(key, False):
                    shape = (
                        "[name=value]" if self.FEATURES.get(key) else "a word, or words in quotes"
                    )
                    raise cursor.error(f"{key} must be {shape}", offset, len(key))
            self._own[name[1].lower()], places[name[1].lower()] = entry, name.start()
        for key, offset in places.items():
            for parent in self._parents(key):
                if parent not in self._own:
                    fix = choices(parent, self._own)
                    raise cursor.error(f"there is no entry {parent}", offset, len(key), fix)
        for key, offset in places.items():
            if any(key in self._parents(each) for each in self.ancestors(key)):
                raise cursor.error(f"{key} inherits from itself", offset, len(key))

    def _check(self, name: str, entry: FeatStruct) -> None:
        """Raise an error if an entry cannot be used."""

    def _parents(self, name: str) -> list[str]:
        return [parent.lower() for parent in words_in(self._own[name].get("isa"))]

    def ancestors(self, name: str) -> list[str]:
        """Return an entry's name and those of all that it inherits from, the nearest first."""
        line = [self._key(name)]
        seen = set(line)
        for each in line:
            line += (parent for parent in self._parents(each) if parent not in seen)
            seen.update(self._parents(each))
        return line

    def _key(self, name: str) -> str:
        if (key := "_".join(check_text(name).lower().split())) not in self._own:
            fix = f"Add one, as in {type(self).__name__}('{key} [isa=...]')"
            raise MissingEntryError(f"there is no entry for {name!r}", fix=fix)
        return key

    def __getitem__(self, name: str) -> FeatStruct:
        """Return an entry with all that it inherits. It is frozen."""
        if (key := self._key(name)) not in self._whole:
            whole = FeatStruct()
            for each in reversed(self.ancestors(key)):
                _overlay(whole, self._own[each].copy(), each)
            whole.freeze()
            self._whole[key] = whole
        return self._whole[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._own)

    def __len__(self) -> int:
        return len(self._own)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self):,} entries>"


def _overlay(whole: FeatStruct, nearer: FeatStruct, name: str, depth: int = 0) -> None:
    if depth > 100:
        raise ArgumentError(f"the entry {name} holds itself")
    for key, value in nearer.items():
        if isinstance(value, FeatStruct):
            if not isinstance(whole.get(key), FeatStruct):
                whole[key] = FeatStruct()
            _overlay(whole[key], value, name, depth + 1)
        else:
            whole[key] = value
