"""A WordNet, with the methods of NLTK's reader."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError, choices
from syntagma.core.reading import read_text
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.wordnet import names
from syntagma.wordnet._kernels.tables import MEASURES
from syntagma.wordnet.compiling import source_files
from syntagma.wordnet.content import Counts, InformationContent, content_column
from syntagma.wordnet.database import STANDARD, Database, open_database
from syntagma.wordnet.lookup import (
    Pos,
    first_base_form,
    lemma_named,
    spelling,
    synset_named,
    synsets_of,
    types_of,
)
from syntagma.wordnet.names import PARTS, WordNetError
from syntagma.wordnet.senses import Lemma, Synset, row_in
from syntagma.wordnet.translations import ENGLISH, language, language_code, language_files

LARGEST_MATRIX = 1_000_000_000  # Cells, of eight bytes each.

_PACKAGES = {"3.0": STANDARD, "3.1": "wordnet31", "2021": "wordnet2021"}


class WordNet:
    """Version 3.0, 3.1 or 2021 from nltk_data, or a folder of files in WordNet's format.

    Nothing is read until it is used. `pos` may be WordNet's letter, a Penn tag or a UD tag.
    """

    NOUN, VERB, ADJ, ADV, ADJ_SAT = names.NOUN, names.VERB, names.ADJ, names.ADV, names.ADJ_SAT

    def __init__(self, root: StrPath = "3.0", omw_reader: object = None) -> None:
        self._source = _PACKAGES.get(str(root)) or Path(root).expanduser().absolute()

    @cached_property
    def database(self) -> Database:
        return open_database(self._source)

    @property
    def root(self) -> Any:
        return self.database.root

    def ensure_loaded(self) -> None:
        len(self.database)

    def get_version(self) -> str:
        return str(self.database.version)

    def fileids(self) -> list[str]:
        return sorted(file.name for file in source_files(self.root))

    def readme(self) -> str:
        return read_text(self.root / "README")

    def license(self) -> str:
        return read_text(self.root / "LICENSE")

    def citation(self) -> str:
        return read_text(self.root / "citation.bib")

    def langs(self) -> list[str]:
        return [ENGLISH, *sorted(language_files())]

    def synsets(
        self, lemma: str, pos: Pos = None, lang: str = ENGLISH, check_exceptions: bool = True
    ) -> list[Synset]:
        """Return the meanings of a word in any form, commonest first in each part of speech."""
        word = lemma if type(lemma) is str else check_text(lemma)
        kinds = PARTS if pos is None else types_of(pos)
        return [*synsets_of(self.database, word, kinds, lang, check_exceptions)]

    def lemmas(self, lemma: str, pos: Pos = None, lang: str = ENGLISH) -> list[Lemma]:
        """Return the senses of a base form."""
        word = spelling(lemma)
        own = (each for synset in self.synsets(word, pos, lang) for each in synset.lemmas(lang))
        return [each for each in own if each.name().lower() == word]

    def morphy(self, form: str, pos: Pos = None, check_exceptions: bool = True) -> str | None:
        """Return the first entry that a word is, or is a form of."""
        parts = PARTS if pos is None else types_of(pos).replace("s", "a")
        return first_base_form(self.database, spelling(form), parts, check_exceptions)

    def synset(self, name: str) -> Synset:
        return synset_named(self.database, name)

    def lemma(self, name: str, lang: str = ENGLISH) -> Lemma:
        return lemma_named(self.database, name, lang)

    def lemma_from_key(self, key: str) -> Lemma:
        row = self.database.lemma_of_key(spelling(key))
        if row is None:
            keys = [str(lemma.key()) for lemma in self.lemmas(key.partition("%")[0])]
            fix = f"The word has {', '.join(keys[:8])}" if keys else "Write one like dog%1:05:00::"
            raise WordNetError(f"there is no sense key {key!r}", fix=fix)
        return Lemma(self.database, row)

    def synset_from_sense_key(self, sense_key: str) -> Synset:
        return self.lemma_from_key(sense_key).synset()

    def synset_from_pos_and_offset(self, pos: str, offset: int) -> Synset:
        for kind in types_of(pos).replace("s", "a") if 0 <= int(offset) < 2**31 else ():
            (row,) = self.database.rows_at(np.array([PARTS.index(kind)]), np.array([int(offset)]))
            if row >= 0:
                return Synset(self.database, int(row))
        cause = f"WordNet {self.get_version()} has no synset at {offset} for {pos!r}"
        raise WordNetError(cause, fix="Offsets differ between versions; sense keys do not")

    def of2ss(self, of: str) -> Synset:
        """Return the synset for an identifier such as `02084071-n`."""
        if not of[:8].isdecimal():
            raise WordNetError(f"{of!r} is no offset", fix="Write one like 02084071-n")
        return self.synset_from_pos_and_offset(of[-1], int(of[:8]))

    def ss2of(self, ss: Synset) -> str:
        return f"{ss.offset():08}-{ss.pos()}"

    def lemma_count(self, lemma: Lemma) -> int:
        return lemma.count()

    def all_synsets(self, pos: Pos = None, lang: str = ENGLISH) -> Iterator[Synset]:
        database = self.database
        found = map(partial(Synset, database), database.rows_of(types_of(pos).replace("a", "as")))
        return found if lang == ENGLISH else (s for s in found if s.lemma_names(lang))

    def all_lemma_names(self, pos: Pos = None, lang: str = ENGLISH) -> Iterator[str]:
        database, kinds = self.database, types_of(pos)
        if (code := language_code(lang)) != ENGLISH:
            return (
                word for word in language(database, code).words if self.synsets(word, pos, code)
            )
        if "s" in kinds:
            return (word for word in database.words if self.lemmas(word, pos))
        sizes = np.diff(database.arrays["senses.starts"]).reshape(-1, len(PARTS))
        rows = np.flatnonzero(sizes[:, [*map(PARTS.index, kinds)]].any(axis=1))
        return map(database.words.__getitem__, rows.tolist())

    def words(self, lang: str = ENGLISH) -> Iterator[str]:
        return self.all_lemma_names(lang=lang)

    def synonyms(self, word: str, lang: str = ENGLISH) -> list[list[str]]:
        """Return the other words for each of a word's meanings."""
        synsets = self.synsets(word, lang=lang)
        return [sorted(set(synset.lemma_names(lang)) - {word}) for synset in synsets]

    def opposites(self, word: str, pos: Pos = None) -> Rows[tuple[str, str, str]]:
        """Return each antonym of each sense, with its kind where that is known."""
        forms = [form for kind in types_of(pos) if (form := self.morphy(word, kind))]
        lemmas = dict.fromkeys(lemma for form in forms for lemma in self.lemmas(form, pos))
        rows = (
            (lemma.synset().name(), other.name(), kind or "")
            for lemma in lemmas
            for other, kind in lemma.opposites()
        )
        return Rows(("sense", "opposite", "kind"), rows)

    path_similarity = staticmethod(Synset.path_similarity)
    lch_similarity = staticmethod(Synset.lch_similarity)
    wup_similarity = staticmethod(Synset.wup_similarity)
    res_similarity = staticmethod(Synset.res_similarity)
    jcn_similarity = staticmethod(Synset.jcn_similarity)
    lin_similarity = staticmethod(Synset.lin_similarity)

    def similarity_matrix(
        self,
        synsets: Iterable[Synset | str],
        others: Iterable[Synset | str] | None = None,
        *,
        measure: str = "wup",
        ic: Counts | None = None,
        simulate_root: bool = True,
    ) -> NDArray[np.float64]:
        """Compare each synset, or name of one, with each of `others`, or else of the same list.

        `measure` is path, lch, wup, res, jcn or lin. A pair that has no similarity gets NaN.
        """
        if measure not in MEASURES:
            raise ArgumentError(f"there is no measure {measure!r}", fix=choices(measure, MEASURES))
        database, number = self.database, MEASURES.index(measure)
        rows = self._rows(synsets)
        columns = rows if others is None else self._rows(others)
        if len(rows) * len(columns) > LARGEST_MATRIX:
            cause = f"a matrix holds at most {LARGEST_MATRIX:,} pairs"
            raise LimitError(cause, fix="Ask for some of its rows at a time")
        content = content_column(ic, database) if number > 2 else np.empty(0)
        matrix = np.empty((len(rows), len(columns)))
        database.taxonomy.fill(number, rows, columns, simulate_root, content, matrix)
        return matrix

    def _rows(self, synsets: Iterable[Synset | str]) -> NDArray[np.int32]:
        if isinstance(synsets, str | Synset):
            raise ArgumentTypeError("expected a list of synsets, but got one")
        found = (self.synset(each) if isinstance(each, str) else each for each in synsets)
        return np.array([row_in(self.database, synset) for synset in found], np.int32)

    def ic(
        self, corpus: Any, weight_senses_equally: bool = False, smoothing: float = 1.0
    ) -> InformationContent:
        """Count the synsets of a corpus or of a list of words. A word's senses share its count."""
        if isinstance(corpus, str):
            raise ArgumentTypeError("expected words, but got one string", fix="Tokenize it first")
        database = self.database
        counts = np.full(len(database), float(smoothing))
        totals = np.bincount(database.arrays["parts"], counts, len(PARTS))
        for word, count in Counter(corpus.words() if hasattr(corpus, "words") else corpus).items():
            for synset in (synsets := self.synsets(word)):
                share = count if weight_senses_equally else count / len(synsets)
                counts[database.ancestors(synset.row)] += share
                totals[database.parts[synset.row]] += share
        tables = {}
        for number, part in enumerate("nv"):
            own = database.arrays["parts"] == number
            pairs = zip(database.arrays["offsets"][own].tolist(), counts[own].tolist(), strict=True)
            tables[part] = defaultdict(float, [(0, float(totals[number])), *pairs])
        return InformationContent(tables, database)

    def __repr__(self) -> str:
        return f"<WordNet in {str(self._source)!r}>"
