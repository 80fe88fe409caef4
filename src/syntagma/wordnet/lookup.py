"""From a word as it is written, or a name, to its entries."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from syntagma import morphology
from syntagma.core.checks import check_text
from syntagma.morphology.tags import OF_PENN, OF_UPOS, word_class
from syntagma.wordnet.database import Database
from syntagma.wordnet.names import PARTS, TYPES, WordNetError
from syntagma.wordnet.senses import Lemma, Synset
from syntagma.wordnet.translations import ENGLISH, language, language_code

Pos = str | Iterable[str] | None

_NAME = re.compile(r"(.+?)\.([nvars])\.(\d{1,9})(?:\.(.+))?", re.IGNORECASE | re.DOTALL)
# Only a word with one of these is worth loading the spelling rules for.
_ENDINGS = {"n": ("s", "men"), "v": ("s", "ed", "ing"), "a": ("er", "est"), "r": ("er", "est")}
_OF_CLASS = {"N": "n", "PROPN": "n", "V": "v", "ADJ": "a", "ADV": "r"}
_OF_TAG = {
    **dict.fromkeys("FW LS SYM X PUNCT ADD AFX GW HYPH NFP XX PRT CONJ".split(), ""),
    **{tag: _OF_CLASS.get(word_class(own), "") for tag, own in (OF_PENN | OF_UPOS).items()},
    **{kind.upper(): kind for kind in TYPES},
}


def spelling(word: str) -> str:
    """Return a word as WordNet's index spells it."""
    if type(word) is str and word.isalpha():
        return word.lower()
    return "_".join(check_text(word).lower().replace("’", "'").split())


def types_of(pos: Pos) -> str:
    """Return WordNet's letters for some tags. A tag of a class that it lacks gives none."""
    if pos is None:
        return PARTS
    if isinstance(pos, Iterable) and not isinstance(pos, str):
        return "".join(map(types_of, pos))
    if not check_text(pos).strip(TYPES):
        return pos
    if pos.isalpha() and pos.upper() not in _OF_TAG:
        fix = "Use n, v, a, s or r, or a Penn or UD tag"
        raise WordNetError(f"there is no part of speech {pos!r}", fix=fix)
    return _OF_TAG.get(pos.upper(), "")


@lru_cache(1 << 16)
def synsets_of(
    database: Database, written: str, kinds: str, lang: str, irregular: bool
) -> tuple[Synset, ...]:
    word = spelling(written)
    if (code := language_code(lang)) == ENGLISH:
        rows = [
            database.owners[sense]
            for part in kinds.replace("s", "a")
            for form in base_forms(database, word, part, irregular)
            for sense in database.senses(form, part)
        ]
    else:
        rows = language(database, code).rows(word)
    kinds = kinds.replace("a", "as")
    return tuple(
        Synset(database, i) for i in dict.fromkeys(rows) if TYPES[database.types[i]] in kinds
    )


def base_forms(database: Database, word: str, part: str, irregular: bool = True) -> list[str]:
    """Return the entries that a word, as `spelling` gives it, could be a form of."""
    bases = _bases(database, word, part, irregular)
    forms = dict.fromkeys([word, *bases]) if bases else (word,)
    return [form for form in forms if database.senses(form, part)]


def first_base_form(database: Database, word: str, parts: str, irregular: bool) -> str | None:
    """Return the first of `base_forms` in the first part that has any, with no more work."""
    row = database.words.find(word)
    for part in parts:
        if row >= 0 and database.senses_at(row, part):
            return word
        for base in _bases(database, word, part, irregular):
            if database.senses(base, part):
                return base
    return None


def _bases(database: Database, word: str, part: str, irregular: bool) -> list[str]:
    bases = database.irregular_bases(word, part) if irregular else []
    if bases:
        return bases
    if word.endswith(_ENDINGS[part]):
        bases = morphology.lemma_candidates(
            word, part, where=lambda x: database.senses(x, part) and _may_inflect(database, x, word)
        )
    if part == "v" and "_" in word:  # As `looked_up`.
        first, _, rest = word.partition("_")
        bases += (f"{base}_{rest}" for base in base_forms(database, first, part, irregular))
    return bases


def _may_inflect(database: Database, base: str, word: str) -> bool:
    """`ads` is a plural, but `gas`, `was` and `his` are not those of Ga, WA and hi."""
    if len(base) > 2 or not word.endswith("s"):
        return True
    return not (
        word in ("his", "its") or database.senses(word, "n") or database.irregular_bases(word, "v")
    )


def position_of(database: Database, word: str, tokens: Sequence[str]) -> int | None:
    """Return where a word or a phrase first stands, as it is written or else in another form."""
    wanted = spelling(word)
    for size in sorted({1, wanted.count("_") + 1}):
        phrases = (
            tokens if size == 1 else [" ".join(tokens[i : i + size]) for i in range(len(tokens))]
        )
        if word in phrases:
            return phrases.index(word)
        for index, phrase in enumerate(phrases):
            if wanted in _spellings(database, phrase):
                return index
    return None


@lru_cache(1 << 16)
def _spellings(database: Database, token: str) -> frozenset[str]:
    word = spelling(token)
    bare = word.strip('.,;:!?"()')
    return frozenset([word, bare, *(f for part in PARTS for f in base_forms(database, bare, part))])


def is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text))


def synset_named(database: Database, name: str) -> Synset:
    match = _NAME.fullmatch(spelling(name))
    if not match or match[4]:
        raise _unknown(database, name, spelling(name).partition(".")[0])
    return _numbered(database, name, *match.group(1, 2, 3))


def _numbered(database: Database, name: str, word: str, kind: str, number: str) -> Synset:
    senses, place = database.senses(word, kind.replace("s", "a")), int(number) - 1
    if not 0 <= place < len(senses):
        raise _unknown(database, name, word)
    synset = Synset(database, database.owners[senses[place]])
    if kind == "s" and synset.pos() != "s":
        raise _unknown(database, name, word)
    return synset


def lemma_named(database: Database, name: str, lang: str = ENGLISH) -> Lemma:
    match = _NAME.fullmatch(check_text(name))
    if not match or not match[4]:
        raise WordNetError(f"{name!r} is not a lemma's name", fix="Write one like dog.n.01.dog")
    word, kind, number, wanted = match.groups()
    synset = _numbered(database, name[: match.end(3)], spelling(word), kind.lower(), number)
    names = synset.lemma_names(lang)
    if wanted in names:
        place = names.index(wanted)
    elif spelling(wanted) in (spelled := [*map(spelling, names)]):
        place = spelled.index(spelling(wanted))
    else:
        fix = f"It has {', '.join(names)}" if names else None
        raise WordNetError(f"{synset.name()} has no lemma {wanted!r}", fix=fix)
    if lang == ENGLISH:
        return Lemma(database, database.firsts[synset.row] + place)
    return synset.lemmas(lang)[place]


def near_words(database: Database, word: str) -> list[str]:
    """Return the entries whose spelling is nearest, the commoner first among equals."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    def order(match: tuple[str, float, int]) -> tuple[float, int]:
        senses = [sense for part in PARTS for sense in database.senses(match[0], part)]
        return match[1], -int(database.arrays["counts"][senses].sum())

    words = list(database.words)
    most = (len(word) > 2) + (len(word) > 5)
    matches = process.extract(
        spelling(word), words, scorer=OSA.distance, score_cutoff=most, limit=None
    )
    return [match[0] for match in sorted(matches, key=order)[:3]]


def _unknown(database: Database, name: str, word: str) -> WordNetError:
    def names(words: list[str]) -> Iterator[str]:
        for part in sorted(PARTS, key=lambda part: f".{part}." not in name):
            for form in (form for each in words for form in base_forms(database, each, part)):
                senses = database.senses(form, part)
                yield from (f"{form}.{part}.{n:02}" for n in sorted({1, len(senses)}))

    near = [*names([word])][:4] or [*names(near_words(database, word))][:4]
    fix = f"Did you mean {' or '.join(near)}?" if near else "Write a name like dog.n.01"
    return WordNetError(f"there is no synset {name!r}", fix=fix)
