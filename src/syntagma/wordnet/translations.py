"""Words, definitions and examples in other languages: the Open Multilingual Wordnet."""

from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from syntagma import data
from syntagma.core import cache
from syntagma.core.container import Arrays
from syntagma.core.errors import MissingResourceError, choices
from syntagma.core.reading import read_text
from syntagma.wordnet import compiling
from syntagma.wordnet.database import Database, lists, strings
from syntagma.wordnet.names import PARTS, WordNetError

ENGLISH = "eng"

_KIND, _VERSION = "wordnet language", 1
_PACKAGES = ("omw-1.4", "omw")
_FIELDS = ("lemma", "def", "exe")
_SHORT_CODES = """
    ar:arb bg:bul ca:cat da:dan el:ell en:eng es:spa eu:eus fa:fas fi:fin fr:fra gl:glg he:heb
    hr:hrv id:ind is:isl it:ita ja:jpn lt:lit ms:zsm nb:nob nl:nld nn:nno pl:pol pt:por ro:ron
    sk:slk sl:slv sq:als sv:swe th:tha zh:cmn
"""
_CODES = dict(pair.split(":") for pair in _SHORT_CODES.split())


def language_code(lang: str) -> str:
    """Return the three-letter code for one of two or three letters."""
    return lang if lang == ENGLISH else _CODES.get(code := str(lang).lower(), code)


def language_files() -> dict[str, Any]:
    """Return each language's file, from the newest package that has the language."""
    files: dict[str, Any] = {}
    for package in _PACKAGES:
        with suppress(MissingResourceError):
            for folder in sorted(data.find(f"corpora/{package}").iterdir(), key=str):
                for file in sorted(folder.iterdir(), key=str) if folder.is_dir() else ():
                    if file.name.startswith("wn-data-") and file.name.endswith(".tab"):
                        code = file.name[8:-4] + "_iwn" * (folder.name == "iwn")  # Italian has two.
                        files.setdefault(code, file)
            break
    return files


class Language:
    def __init__(self, _: object, arrays: Arrays) -> None:
        self._texts = {field: strings(arrays, field) for field in _FIELDS}
        self.words, self._rows = strings(arrays, "words"), lists(arrays, "rows")

    def texts(self, field: str, row: int) -> list[str]:
        """Return a synset's values of `lemma`, `def` or `exe`."""
        text: str = self._texts[field][row]
        return text.split("\n") if text else []

    def rows(self, word: str) -> list[int]:
        found = self.words.find(word)
        return [] if found < 0 else self._rows(found)


def language(database: Database, code: str) -> Language:
    return database.once(("language", code), partial(_open, database, code))  # type: ignore[no-any-return]


def _open(database: Database, code: str) -> Language:
    files = language_files()
    if not files:
        data.find(f"corpora/{_PACKAGES[0]}")  # Its error says how to get it.
    if code not in files:
        raise WordNetError(f"there is no language {code!r}", fix=choices(code, [ENGLISH, *files]))
    sources = [files[code], *compiling.source_files(database.root)]
    make = partial(_compile, database, files[code], code.partition("_")[0])
    return cache.compiled(_KIND, _VERSION, sources, make, Language)


def _compile(database: Database, file: Any, code: str) -> tuple[None, Arrays]:
    known = {label: field for field in _FIELDS for label in (field, f"{code}:{field}")}
    lines = (line.split("\t") for line in read_text(file, "utf-8").split("\n"))
    entries = [
        e for e in lines if len(e) > 2 and e[1] in known and e[0][0] != "#" and e[-1].strip()
    ]
    with compiling.reporting_damage(file):
        parts = np.array([PARTS.index(entry[0][-1].replace("s", "a")) for entry in entries], int)
        offsets = np.array([int(entry[0][:-2]) for entry in entries], int)
    texts: dict[str, dict[int, dict[str, None]]] = {field: defaultdict(dict) for field in _FIELDS}
    synsets: dict[str, dict[int, None]] = defaultdict(dict)
    for row, entry in zip(database.standard_rows(parts, offsets).tolist(), entries, strict=True):
        field, text = known[entry[1]], entry[-1].strip()
        if field == "lemma" and row >= 0:
            text = text.replace(" ", "_")
            synsets[text.lower()][row] = None
        texts[field][row][text] = None
    words = sorted(synsets, key=str.encode)
    arrays = compiling.pack_strings("words", words)
    arrays |= compiling.pack_lists("rows", [list(synsets[word]) for word in words])
    for field, own in texts.items():
        joined = ("\n".join(own.get(row, ())) for row in range(len(database)))
        arrays |= compiling.pack_strings(field, joined)
    return None, arrays
