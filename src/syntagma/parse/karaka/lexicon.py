"""The words of a karaka grammar, in all their forms."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from syntagma.core.errors import choices
from syntagma.parse.karaka import spelling
from syntagma.parse.karaka.charts import NONE, Features
from syntagma.parse.karaka.notation import Statement, Word

CATEGORIES = "noun pronoun adjective adverb postposition conjunction particle negation".split()

_LONGEST_STEM = 12


class Reading(NamedTuple):
    """One thing that a word may be."""

    category: str
    lemma: str
    features: Features = frozenset()
    marker: str = NONE  # The vibhakti of a noun or postposition, or the label of a verb's form.
    rest: tuple[str, ...] = ()  # The keys of the further words of a phrase.


class Ending(NamedTuple):
    old: str
    new: str
    marker: str
    features: Features
    after: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()

    def fits(self, stem: str) -> bool:
        return stem.endswith(self.after or self.old) and not stem.endswith(self.unless)

    def on(self, stem: str) -> str:
        return stem.removesuffix(self.old) + self.new


class Lexicon:
    """With `indic`, a word is found under any of its spellings."""

    def __init__(self, *, indic: bool) -> None:
        self.indic = indic
        self.key = spelling.key if indic else spelling.folded
        self.written = spelling.romanised if indic else spelling.folded
        self.entries: dict[str, list[Reading]] = {}
        self.vibhaktis: dict[str, str] = {}
        self.stems: dict[str, str] = {}
        self.labels: dict[str, Features] = defaultdict(frozenset)
        self.citations: dict[tuple[str, str], str] = {}  # The first form under a stem and label.
        self.verb_endings: list[Ending] = []
        self.endings: list[tuple[str, Features, Ending]] = []
        self._irregular: dict[str, dict[str, list[tuple[str, Features]]]] = defaultdict(dict)

    def stem(self, text: str) -> str:
        """Return the spelling under which a verb was first named."""
        return self.stems.setdefault(self.key(text), text)

    def uncited(self, word: str) -> list[str]:
        """Return the stems that a name may mean, as dictionaries cite `khā` as `khānā`."""
        written = self.written(word)
        cited = (e.new for e in self.verb_endings if "citation" in self.labels[e.marker])
        ending = next(cited, "")
        if self.key(word) in self.stems or not (ending and written[2:].endswith(ending)):
            return [word]
        stem = written.removesuffix(ending)
        stem = stem.removesuffix("a") if self.indic else stem
        return [stem] if self.key(stem) in self.stems else [stem, word]

    def vibhakti(self, text: str, word: Word) -> str:
        if self.key(text) not in self.vibhaktis:
            known = self.vibhaktis.values()
            near = choices(text, known) if known else ""
            fix = near if near.endswith("?") else f"Add the line `postposition: {text}`"
            raise word.error(f"the grammar has no vibhakti {text!r}", fix)
        return self.vibhaktis[self.key(text)]

    def _declared(self, vibhakti: str) -> str:
        return self.vibhaktis.setdefault(self.key(vibhakti), vibhakti) if vibhakti else NONE

    def add(self, form: str, reading: Reading) -> None:
        first, *rest = map(self.key, form.split("_"))
        readings = self.entries.setdefault(first, [])
        if (reading := reading._replace(rest=tuple(rest)) if rest else reading) not in readings:
            readings.append(reading)

    def read_endings(self, statement: Statement) -> None:
        statement, unless = statement.clause("unless")
        statement, after = statement.clause("after")
        limits = [
            tuple(self.written(part) for word in words for part in word.text.split("|"))
            for words in (after, unless)
        ]
        category, *features = statement.named("a category")
        if category not in (valid := ["verb", *CATEGORIES]):
            raise statement.head[0].error(f"{category} is no category", choices(category, valid))
        for first, *own in statement.items:
            text, _, vibhakti = first.text.partition("=")
            old, _, new = ("" if p in ("0", NONE) else p for p in text.rpartition(">"))
            marker = statement.named("verb", "a label")[1] if category == "verb" else ""
            marker = marker or self._declared(vibhakti)
            given = frozenset(word.text for word in own)
            ending = Ending(self.written(old), self.written(new), marker, given, *limits)
            if category == "verb":
                self.labels[marker] |= {*features[1:]}
                self.verb_endings.append(ending)
            else:
                self.endings.append((category, frozenset(features), ending))

    def read_forms(self, statement: Statement) -> None:
        stem, label, *features = statement.named("a verb", "a label")
        self.labels[label] |= {*features}
        self._irregular[self.stem(stem)][label] = [
            (form.text, frozenset(word.text for word in own)) for form, *own in statement.items
        ]

    def read_words(self, statement: Statement) -> None:
        category, features = statement.keyword.text, frozenset(statement.named())
        endings = [e for c, needs, e in self.endings if c == category and needs <= features]
        for word in statement.words():
            lemma, _, vibhakti = word.text.partition("=")
            if not all(lemma.split("_")):
                raise word.error("a word is missing here")
            if category in ("postposition", "conjunction"):
                vibhakti = vibhakti or lemma
            plain = Reading(category, lemma, features, self._declared(vibhakti))
            stem = self.written(lemma)
            forms = [(e.on(stem), e) for e in endings if e.fits(stem)]
            for form, ending in forms:
                marker = plain.marker if ending.marker == NONE else ending.marker
                self.add(form, Reading(category, lemma, features | ending.features, marker))
            if all(form != stem for form, _ in forms):
                self.add(lemma, plain)

    def inflect(self, defective: Collection[str]) -> None:
        """Enter the forms of every verb. One that is `defective` has only those listed."""
        for stem in self.stems.values():
            for form, label, features in self._forms(stem, stem in defective):
                self.citations.setdefault((stem, label), form)
                self.add(form, Reading("verb", stem, features, label))

    def _forms(self, stem: str, defective: bool) -> Iterator[tuple[str, str, Features]]:
        irregular, written = self._irregular.get(stem, {}), self.written(stem)
        for label, forms in irregular.items():
            yield from ((form, label, features) for form, features in forms)
        for ending in () if defective else self.verb_endings or [Ending("", "", "0", frozenset())]:
            if ending.marker not in irregular and ending.fits(written):
                yield ending.on(written), ending.marker, ending.features

    @cached_property
    def _typed(self) -> spelling.TypedIndex:
        phrases = (key for each in self.entries.values() for one in each for key in one.rest)
        return spelling.TypedIndex([*self.entries, *phrases])

    def keys(self, word: str, *, typed: bool = False) -> list[str]:
        """Return the keys that a word may have. `typed` if its sentence is in plain ASCII."""
        key = self.key(word)
        if not self.indic or (key in self.entries and not typed):
            return [key]
        if word.isascii():
            return self._typed.find(word) or [key]
        nasal = [f"{key}ṁ", f"{key.removesuffix('n')}ṁ"]  # As in नही and nahīn.
        return [key, *(each for each in nasal if each in self.entries)]

    def guesses(self, word: str) -> list[Reading]:
        """Return what an unknown word would be as a regular verb."""
        written = self.written(word)
        endings = sorted(self.verb_endings, key=lambda ending: -len(ending.new))
        return [
            Reading("verb", stem, ending.features | {"unknown"}, ending.marker)
            for ending in endings
            if written.endswith(ending.new)
            and 1 < len(stem := written.removesuffix(ending.new) + ending.old) <= _LONGEST_STEM
            and ending.fits(stem)
        ]
