"""Which words of a text have senses, alone or together, and which senses they could have."""

import math
import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from syntagma import mwe
from syntagma.doc import Doc, Token
from syntagma.doc.columns import CORE_LAYERS, Columns
from syntagma.mwe.lexicon import BySecond
from syntagma.wordnet.database import Database
from syntagma.wordnet.lookup import Pos, base_forms, spelling, types_of
from syntagma.wordnet.names import PARTS

Senses = tuple[int, ...]  # Rows of WordNet's lemmas.

LAYERS = CORE_LAYERS  # Those that a `Finder` reads.

# The tagger's choice, and then the classes with which it is confused.
CLASSES = {"NOUN": "nav", "VERB": "van", "ADJ": "avnr", "ADV": "ra", "AUX": "v", "PROPN": "n"}
_WORD = re.compile(r"'s(?![^_])|-|[^_-]+?(?='s(?![^_]))|[^_-]+")
_PARTICLES = (
    "about along apart around aside away back by down forward in off on out over through up"
).split()
_REMEMBERED = 1 << 16


class Target(NamedTuple):
    head: int
    words: tuple[int, ...]
    senses: Senses


class Finder:
    """`literal` lists the entries, such as `go_to`, whose words seldom mean them."""

    def __init__(self, database: Database, literal: Collection[str]) -> None:
        self.database = database
        self._literal = frozenset(literal)
        self._lexicon = _Multiwords(database)
        self.of_lemma = lru_cache(_REMEMBERED)(self._of_lemma)
        self.of_word = lru_cache(_REMEMBERED)(self._of_word)
        self.in_likeliest = lru_cache(_REMEMBERED)(self._in_likeliest)
        self.prior = lru_cache(_REMEMBERED)(self._prior)
        self._kinds = lru_cache(_REMEMBERED)(self._find_kinds)

    def _of_lemma(self, lemma: str, parts: str) -> Senses:
        """Return an entry's senses in all of `parts`. An inflected form stands for its bases."""
        database, word = self.database, spelling(lemma)
        for written in dict.fromkeys([word, word.replace("-", "_"), word.replace("_", "-")]):
            if found := [sense for part in parts for sense in database.senses(written, part)]:
                return tuple(found)
        forms = ((form, part) for part in parts for form in base_forms(database, word, part))
        return tuple(sense for form, part in forms for sense in database.senses(form, part))

    def _of_word(self, form: str, lemma: str, parts: str) -> Senses:
        """Return the senses in the first of `parts` that has any. `arms` has its own and arm's."""
        database = self.database
        for part in parts:
            senses = [*database.senses(spelling(lemma), part)]
            senses += database.senses(spelling(form), part) if part != "v" else ()
            if found := senses or self.of_lemma(form, part):
                return tuple({database.owners[sense]: sense for sense in found}.values())
        return ()

    def _in_likeliest(self, lemma: str, upos: str) -> Senses:
        """Return an entry's senses in the class of a tag or, if it has none, in the nearest."""
        return next(filter(None, (self.of_lemma(lemma, part) for part in self.likely(upos))), ())

    def _prior(self, senses: Senses) -> list[float]:
        """Return the log probabilities of the senses by WordNet's counts, and then by its order."""
        counts = self.database.arrays["counts"]
        weights = [counts.item(sense) + rank**-0.5 for rank, sense in enumerate(senses, 1)]
        total = sum(weights)
        return [math.log(weight / total) for weight in weights]

    def narrowed(self, target: Target, before: str) -> Target:
        """The `jam` of `traffic jam` has a sense that the whole is a kind of, if it has any."""
        if len(target.senses) < 2 or not (kinds := self._kinds(before, target.senses)):
            return target
        return target._replace(senses=kinds)

    def _find_kinds(self, before: str, senses: Senses) -> Senses:
        database = self.database
        if not (whole := database.senses(f"{before}_{database.lemmas[senses[0]]}".lower(), "n")):
            return ()
        above = {row for sense in whole for row in database.ancestors(database.owners[sense])}
        return tuple(sense for sense in senses if database.owners[sense] in above)

    @staticmethod
    def likely(upos: str) -> str:
        """Return all the parts of speech, from the likeliest for a word with this tag."""
        return CLASSES.get(upos, "") + "ranv"

    def only(self, senses: Senses, pos: Pos) -> Senses:
        parts, owners = types_of(pos).replace("s", "a"), self.database.owners
        return tuple(i for i in senses if PARTS[self.database.parts[owners[i]]] in parts)

    def targets(self, columns: Columns) -> list[Target]:
        """Return the content words, and the multiword entries in place of their words."""
        forms, lemmas = columns.words.forms.strings(), columns.strings("lemma")
        tags, relations = columns.strings("upos"), columns.strings("deprel")
        found = [*self.multiwords(columns)]
        taken = {word for target in found for word in target.words}
        for word, tag in enumerate(tags):
            is_auxiliary = tag == "AUX" and relations[word].startswith("aux")
            if tag in CLASSES and word not in taken and not is_auxiliary:
                senses = self.of_word(forms[word], lemmas[word], CLASSES[tag])
                if senses and tag == "PROPN":
                    senses = self._of_name(columns, word, senses)
                if senses:
                    found.append(Target(word, (word,), senses))
        return sorted(found)

    def _of_name(self, columns: Columns, word: int, senses: Senses) -> Senses:
        """WordNet has Paris and Friday, but its Weber is not Daniel, and its bush is no Bush."""
        beside = [i for i in (word - 1, word + 1) if 0 <= i < len(columns)]
        is_part = any(columns.label("upos", i) == "PROPN" for i in beside)
        if is_part or (columns.label("entity", word) or "").endswith("PERSON"):
            return ()
        written = columns.words.forms.at(word), columns.label("lemma", word)
        return tuple(sense for sense in senses if self.database.lemmas[sense] in written)

    def multiwords(self, columns: Columns) -> Iterator[Target]:
        heads = columns.numbers["head"] if len(columns) else ()
        for expression in mwe.find(Doc(columns), self._lexicon):
            words = tuple(token.index for token in expression.tokens)
            head = next(word for word in words if heads[word] not in words)
            entry, parts = self._lexicon.entries[expression.lemma]
            tag = columns.label("upos", head) or ""
            if entry in self._literal and not is_transitive_phrasal(columns, words):
                continue
            if parts == "v" and columns.label("upos", words[0]) not in ("VERB", "AUX"):
                continue
            if columns.label("upos", words[0]) in ("VERB", "AUX") and "v" in parts:
                head, parts = words[0], "v"
            elif columns.label("upos", words[0]) == "ADP" and "r" in parts:
                parts = "r"
            order = sorted(parts, key=lambda part: part != CLASSES.get(tag, "r")[0])
            yield Target(head, words, self.of_lemma(entry, order[0]))


def is_transitive_phrasal(columns: Columns, words: tuple[int, ...]) -> bool:
    """One who looks up may only raise her eyes, but not one who looks a word up."""
    below = {child.deprel for child in Token(columns, words[0]).children}
    has_object = not below.isdisjoint(("obj", "nsubj:pass"))
    is_particle = columns.label("deprel", words[-1]) in ("compound:prt", "advmod")
    return has_object and is_particle and columns.label("lemma", words[-1]) in _PARTICLES


class _Multiwords(mwe.Lexicon):
    """WordNet's entries of several words, read when their first word is first met."""

    def __init__(self, database: Database) -> None:
        super().__init__()
        self._database = database
        self._opening = lru_cache(_REMEMBERED)(self._read)
        self.entries: dict[str, tuple[str, str]] = {}  # Each one's spelling and parts of speech.

    def starting(self, first: str) -> BySecond | None:
        return self._opening(first)

    def _read(self, first: str) -> BySecond | None:
        index, found = self._database.words, BySecond()
        # Of all that may follow a word in the index, ' comes first, and _ is the last before `.
        for row in range(bisect_left(index, first + "'"), len(index)):
            if (entry := index[row]) >= first + "`":
                break
            words = tuple(_WORD.findall(entry))
            if len(words) > 1 and words[0] == first:
                parts = self._database.parts_of(row)
                self.entries["_".join(words)] = entry, parts
                found.setdefault(words[1], {})[words] = mwe.Entry(words, _type(words, parts))
        return found or None


def _type(words: tuple[str, ...], parts: str) -> str:
    if parts == "v" and len(words) == 2 and words[1] in _PARTICLES:
        return "verb-particle"
    return "nominal" if parts == "n" else "idiom"
