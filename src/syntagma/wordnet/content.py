"""Information content: how surprising each noun and verb synset is in a corpus."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from syntagma import data
from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.core.reading import read_text
from syntagma.core.writing import StrPath
from syntagma.wordnet._kernels.tables import ENDLESS
from syntagma.wordnet.compiling import reporting_damage
from syntagma.wordnet.database import Database
from syntagma.wordnet.names import PARTS

Counts = Mapping[str, Mapping[int, float]]


class InformationContent(dict[str, Mapping[int, float]]):
    """For each part of speech, the count at or below each synset by its offset, and the total at 0.

    The offsets are those of `database`, or without one those of Princeton's 3.0.
    """

    def __init__(self, counts: Counts, database: Database | None = None) -> None:
        super().__init__(counts)
        self._database = database
        self._columns: dict[Database, NDArray[np.float64]] = {}

    def column(self, database: Database) -> NDArray[np.float64]:
        """Return each synset's content, which is NaN for a part of speech that has no counts."""
        if database not in self._columns:
            if self._database not in (None, database):
                raise ArgumentError("this information content is that of another WordNet")
            rows_at = database.rows_at if self._database else database.standard_rows
            column = np.full(len(database) + 1, np.nan)
            for part, counts in self.items():
                offsets, values = np.array([*counts], int), np.array([*counts.values()], float)
                column[:-1][database.arrays["parts"] == PARTS.index(part)] = ENDLESS
                rows = rows_at(np.full(len(offsets), PARTS.index(part)), offsets)
                column[rows[values > 0]] = -np.log(values[values > 0] / counts[0]) + 0.0
            self._columns[database] = column
        return self._columns[database]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self), self._database)

    def __repr__(self) -> str:
        return f"<InformationContent of {sum(map(len, self.values())) - len(self):,} synsets>"


def content_column(ic: Counts | None, database: Database) -> NDArray[np.float64]:
    if not isinstance(ic, dict):
        fix = "Pass one such as corpus.wordnet_ic.ic('ic-brown.dat')"
        raise ArgumentTypeError("this measure needs an information content", fix=fix)
    known = ic if isinstance(ic, InformationContent) else InformationContent(ic, database)
    return known.column(database)


class WordNetICCorpusReader:
    """Reads the files of WordNet::Similarity, by default from the package `wordnet_ic`."""

    def __init__(self, root: StrPath | None = None, fileids: object = None) -> None:
        self._root = root

    @property
    def root(self) -> Any:
        return data.find("corpora/wordnet_ic") if self._root is None else Path(self._root)

    def fileids(self) -> list[str]:
        return sorted(file.name for file in self.root.iterdir() if file.name.endswith(".dat"))

    def ic(self, icfile: str) -> InformationContent:
        if not (file := self.root / icfile).is_file():
            raise ArgumentError(f"there is no file {icfile!r}", fix=choices(icfile, self.fileids()))
        counts: dict[str, dict[int, float]] = {part: defaultdict(float) for part in "nv"}
        lines = filter(None, map(str.split, read_text(file).split("\n")[1:]))
        with reporting_damage(file):
            for place, count, *is_root in lines:
                counts[place[-1]][int(place[:-1])] = float(count)
                counts[place[-1]][0] += float(count) * bool(is_root)
        return InformationContent(counts)

    def __repr__(self) -> str:
        return f"<WordNetICCorpusReader in {str(self._root or 'corpora/wordnet_ic')!r}>"
