"""The content words of every gloss, as entries of WordNet, compiled once."""

import hashlib
import re
from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from syntagma.core import cache as stored
from syntagma.core.container import Arrays
from syntagma.doc.columns import Columns
from syntagma.tokenize.stopwords import ENGLISH
from syntagma.wordnet import Synset
from syntagma.wordnet.compiling import pack_lists, pack_strings, source_files
from syntagma.wordnet.database import Database, strings
from syntagma.wordnet.lookup import base_forms
from syntagma.wordnet.names import PARTS
from syntagma.wsd._kernels.overlaps import WINDOW, Overlaps, Text
from syntagma.wsd.context import sentence_numbers
from syntagma.wsd.targets import Target

_KIND, _VERSION = "wordnet glosses", 1
_WORD = re.compile(r"[a-z]{2,}")
_EMPTY = frozenset([*ENGLISH, *"would could may might must something someone especially".split()])


class Glosses:
    """Words are rows of the database's index. A synset's own lemmas count as part of its gloss."""

    def __init__(self, database: Database, _: object, arrays: Arrays) -> None:
        self._database, self.arrays = database, arrays
        self.key_hashes = arrays["key_hashes"]  # Of each lemma's sense key.
        self.overlaps = Overlaps(arrays, database.arrays["owners"]).totals
        self._forms, self._entries = strings(arrays, "forms"), arrays["entries"]
        self._entry = lru_cache(1 << 16)(self._find_entry)

    def _find_entry(self, token: str) -> int:
        word = token.lower().strip(".,;:!?")
        if (known := self._forms.find(word)) >= 0:
            return int(self._entries[known])
        return _commonest_entry(self._database, word) if _WORD.fullmatch(word) else -1

    def read(self, columns: Columns) -> Text:
        return self.text(columns.words.forms.strings(), sentence_numbers(columns))

    def text(self, words: Sequence[str], sentences: list[int]) -> Text:
        return Text([*map(self._entry, words)], sentences)

    def shared(self, text: Text, target: Target) -> list[tuple[str, ...]]:
        """Return the words that count for each sense, the weightiest first."""
        rows: list[list[float]] = []
        self.overlaps(text, [target], rows)
        words, first = self._database.words, target.head - WINDOW
        return [
            tuple(words[text.entries[first + i]] for i in np.argsort(-row, kind="stable") if row[i])
            for row in np.array(rows)
        ]


def glosses_of(database: Database) -> Glosses:
    def opened() -> Glosses:
        sources = source_files(database.root)
        return stored.compiled(
            _KIND, _VERSION, sources, partial(_compile, database), partial(Glosses, database)
        )

    return database.once(Glosses, opened)  # type: ignore[no-any-return]


def _commonest_entry(database: Database, word: str) -> int:
    """Return the row of the likeliest base form of a lower-case content word, or -1."""
    counts, totals = database.arrays["counts"], {}
    for part in PARTS if word not in _EMPTY else ():
        for form in base_forms(database, word, part):
            totals[form, part] = sum(counts.item(sense) for sense in database.senses(form, part))
    return database.words.find(max(totals, key=totals.__getitem__)[0]) if totals else -1


def _compile(database: Database) -> tuple[None, Arrays]:
    entries: dict[str, int] = {}
    bags, related = [], []
    for row in range(len(database)):
        synset = Synset(database, row)
        text = " ".join([*synset.lemma_names(), synset.gloss()]).lower()
        forms = set(_WORD.findall(text))
        entries |= {form: _commonest_entry(database, form) for form in forms if form not in entries}
        bags.append(sorted({entries[form] for form in forms} - {-1}))
        linked = {link >> 5 for link in database.links(row)}
        for lemma in range(database.firsts[row], database.firsts[row + 1]):
            linked.update(database.owners[link >> 5] for link in database.lemma_links(lemma))
        related.append(sorted(linked))
    arrays = pack_lists("words", bags) | pack_lists("related", related)
    arrays |= pack_strings("forms", sorted(entries))
    arrays["entries"] = np.array([*map(entries.get, sorted(entries)), -1], np.int32)
    keys = (database.key(lemma).encode() for lemma in range(len(database.owners)))
    hashes = (int.from_bytes(hashlib.sha256(key).digest()[:8]) for key in keys)
    arrays["key_hashes"] = np.fromiter(hashes, np.uint64)
    spread = np.bincount(arrays["words"], minlength=len(database.words))
    arrays["rarity"] = np.log(len(database) / (spread + 1)).clip(0).astype(np.float32)
    return None, arrays
