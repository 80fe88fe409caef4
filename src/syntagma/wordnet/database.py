"""A compiled WordNet. Synsets and lemmas are rows of its arrays."""

import threading
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from syntagma import data
from syntagma.core import cache
from syntagma.core.container import Arrays
from syntagma.core.errors import FileError, MissingResourceError
from syntagma.wordnet import compiling
from syntagma.wordnet._kernels.tables import Index, Lists, Strings, Taxonomy
from syntagma.wordnet.names import PARTS, RELATION_CODES, TYPES

STANDARD = "wordnet"  # The package that has Princeton's 3.0.

_KIND, _VERSION = "wordnet", 1
_DEBIAN = Path("/usr/share/wordnet")
_STANDARD_OFFSETS = (
    674_692_361_024  # Their sum. Debian's 3.0 has the same synsets at other offsets.
)

_opened: dict[str | Path, "Database"] = {}
_opening = threading.RLock()


def strings(arrays: Arrays, name: str) -> Any:
    return Strings(arrays[name], arrays[f"{name}.starts"])


def lists(arrays: Arrays, name: str) -> Callable[[int], list[int]]:
    return Lists(arrays[name], arrays[f"{name}.starts"])


class Database:
    def __init__(self, source: str | Path, root: Any, about: Any, arrays: Arrays) -> None:
        self.source, self.root, self.version, self.arrays = source, root, about["version"], arrays
        self.names, self.glosses = strings(arrays, "names"), strings(arrays, "glosses")
        self.lemmas, self.words = strings(arrays, "lemmas"), strings(arrays, "words")
        self._irregular, self._bases = strings(arrays, "irregular"), strings(arrays, "bases")
        self.links = Lists(arrays["links"], arrays["links.starts"])
        self.lemma_links = Lists(arrays["lemma_links"], arrays["lemma_links.starts"])
        self.frames, self.ancestors = lists(arrays, "frames"), lists(arrays, "ancestors")
        index = Index(self.words, Lists(arrays["senses"], arrays["senses.starts"]), PARTS)
        self.senses: Callable[[str, str], list[int]] = index.senses
        self.senses_at: Callable[[int, str], list[int]] = index.senses_at
        self.taxonomy = Taxonomy(arrays)
        # Indexing a memoryview is several times as fast as indexing an array.
        self.owners, self.firsts = arrays["owners"].data, arrays["lex_ids.starts"].data
        self.types, self.parts = arrays["types"].data, arrays["parts"].data
        self.derived: dict[Any, Any] = {}

    def __len__(self) -> int:
        return len(self.types)

    def __reduce__(self) -> tuple[Any, ...]:
        return open_database, (self.source,)

    def rows_of(self, kinds: str) -> Iterable[int]:
        """Return the synsets of some of the `TYPES`, in order."""
        if set(kinds) == set(TYPES):
            return range(len(self))
        is_wanted = np.array([kind in kinds for kind in TYPES])
        return np.flatnonzero(is_wanted.take(self.arrays["types"])).data

    def parts_of(self, row: int) -> str:
        """Return the parts of speech in which a row of `words` has senses."""
        return "".join([part for part in PARTS if self.senses_at(row, part)])

    def irregular_bases(self, word: str, part: str) -> list[str]:
        row = self._irregular.find(part + word)
        return [] if row < 0 else self._bases[row].split()

    def key(self, lemma: int) -> str:
        row, lex_ids = self.owners[lemma], self.arrays["lex_ids"]
        kind, head = TYPES[self.types[row]], None
        for link in self.links(row) if kind == "s" else ():
            if link & 31 == RELATION_CODES["similar_tos"] and not head:
                first = self.firsts[link >> 5]
                head = self.lemmas[first], lex_ids.item(first)
        lexname = self.arrays["lexnames"].item(row)
        return compiling.sense_key(self.lemmas[lemma], kind, lexname, lex_ids.item(lemma), head)

    def lemma_of_key(self, key: str) -> int | None:
        word, _, rest = key.lower().partition("%")
        part = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}.get(rest[:1])
        for sense in self.senses(word, part) if part else ():
            row = self.owners[sense]  # It may have both `earth` and `Earth`.
            for lemma in range(sense, self.firsts[row + 1]):
                if self.lemmas[lemma].lower() == word and self.key(lemma) == key.lower():
                    return lemma
        return None

    def rows_at(self, parts: NDArray[Any], offsets: NDArray[Any]) -> NDArray[np.int32]:
        """Return the row of the synset at each offset in the file of each part, or -1."""
        places, order = self._places
        wanted = parts.astype(np.int64) << 32 | offsets
        found = places.searchsorted(wanted).clip(max=len(places) - 1)
        return np.where(places[found] == wanted, order[found], -1).astype(np.int32)

    @cached_property
    def _places(self) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
        places = self.arrays["parts"].astype(np.int64) << 32 | self.arrays["offsets"]
        order = places.argsort(kind="stable")
        return places[order], order

    def standard_rows(self, parts: NDArray[Any], offsets: NDArray[Any]) -> NDArray[np.int32]:
        """As `rows_at`, for the offsets of Princeton's 3.0, which other resources use."""
        if self.is_standard:
            return self.rows_at(parts, offsets)
        standard = open_database(STANDARD)
        if not standard.is_standard:
            raise MissingResourceError(
                f"this needs Princeton's offsets for WordNet 3.0, which {standard.root} lacks",
                fix="Get it with syntagma.download('wordnet'), or `syntagma data get wordnet`",
            )
        same = self.once("from standard", partial(self._same_as, standard))
        return same[standard.rows_at(parts, offsets)]  # type: ignore[no-any-return]

    def _same_as(self, other: "Database") -> NDArray[np.int32]:
        """Return our synset that has most of the sense keys of each of the other's, and then -1."""
        ours = {self.key(lemma): self.owners[lemma] for lemma in range(len(self.owners))}
        same = np.full(len(other) + 1, -1, np.int32)
        for row in range(len(other)):
            keys = map(other.key, range(other.firsts[row], other.firsts[row + 1]))
            votes = [ours[key] for key in keys if key in ours]
            same[row] = max(votes, key=votes.count, default=-1)
        return same

    @cached_property
    def is_standard(self) -> bool:
        return int(self.arrays["offsets"].sum(dtype=np.int64)) == _STANDARD_OFFSETS

    def once(self, name: Any, make: Callable[[], Any]) -> Any:
        """Return something that is made from this database, making it only the first time."""
        if name not in self.derived:
            with _opening:
                if name not in self.derived:
                    self.derived[name] = make()
        return self.derived[name]


def open_database(source: str | Path) -> Database:
    """Open a package of nltk_data by its name, or a folder. A process opens each once."""
    with _opening:
        if source not in _opened:
            root = find_root(source)
            _opened[source] = cache.compiled(
                _KIND,
                _VERSION,
                compiling.source_files(root),
                partial(compiling.compile_database, root),
                partial(Database, source, root),
            )
        return _opened[source]


def find_root(source: str | Path) -> Any:
    try:
        root = source if isinstance(source, Path) else data.find(f"corpora/{source}")
    except MissingResourceError:
        if source != STANDARD or not (_DEBIAN / "data.noun").exists():
            raise
        root = _DEBIAN
    for folder in (root, root / "dict"):
        if (folder / "data.noun").exists():
            return folder
    raise FileError(
        "there is no data.noun here", at=root, fix="Name 3.0, 3.1, 2021 or a WordNet's folder"
    )
