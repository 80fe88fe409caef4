"""What a text is searched by: its words' stems, each known by a 64-bit key."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import Any
from unicodedata import name, normalize

from syntagma.core.checks import check_text, check_tokens
from syntagma.search._kernels.postings import split, weigh
from syntagma.search.stopwords import STOP_WORDS
from syntagma.stem.snowball import SnowballStemmer
from syntagma.tokenize.languages import LANGUAGES, find_language

SAMPLE = 20_000  # Characters that settle a collection's language.

_BY_SCRIPT = {"ARABIC": "ar fa ur", "CYRILLIC": "ru", "DEVANAGARI": "hi mr", "GREEK": "el"}
_BY_SCRIPT |= {"TAMIL": "ta"}
_NOT_LATIN = " ".join([*_BY_SCRIPT.values(), "bn ja ko ml te th zh"]).split()
_UNSPELLED = re.compile("[-.,&\u2010\u2011\xad\u200c\u200d\u2060\ufeff\ufe00-\ufe0f]")
_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_BRITISH = re.compile(
    r"s(?<=\w\w[aeiou][cdglmnrst]is|\w\w\wlys)(?=(?:e[drs]?|ers|ing|ations?|ational|able)$)"
    r"|u(?<=\w\w\wou)(?=r(?:s|ed|ing|abl[ey]|al|ites?|ful|less|hoods?)?$)"
    r"|re(?:(?<=centre|heatre)|(?<=metre|litre|fibre))(?=[ds]?$)"
)
_LONGEST_STEMMED = 64


def fold(form: str) -> str:
    if form.isascii():
        return form.lower() if form.isalnum() else _UNSPELLED.sub("", form.lower())
    return normalize("NFKC", _UNSPELLED.sub("", form)).casefold().replace("i\u0307", "i")


def _unaccented(word: str) -> str:
    if word.isascii():
        return word
    return normalize("NFC", _ACCENTS.sub("", normalize("NFD", word))).replace("ı", "i")


def _american(word: str) -> str:
    """Respell the endings of such words as "organise", "colour" and "centre"."""
    if "is" in word or "ys" in word or "our" in word or "re" in word:  # The pattern is slow.
        return _BRITISH.sub(lambda found: {"s": "z", "u": "", "re": "er"}[found[0]], word)
    return word


def digest(content: bytes) -> int:
    return int.from_bytes(blake2b(content, digest_size=8).digest(), "little", signed=True)


def key_of(term: str, is_stop: bool) -> int:
    """The keys of stop words are odd."""
    return digest(term.encode("utf-8", "surrogatepass")) & ~1 | is_stop


def language_of(texts: Iterable[str]) -> str:
    """Return English, unless the texts are clearly in another language that we have rules for."""
    from syntagma.classify.language_names import identifier

    sample = " ".join(text[: SAMPLE // 10] for text in texts)
    odds = identifier().log_odds(sample)
    known = [each.code for each in LANGUAGES if each.code in odds]
    best = max(known, key=odds.__getitem__, default="en")
    return best if odds.get(best, 0) - odds.get("en", 0) > 10 else "en"


@lru_cache(16)
def _stemmer(code: str) -> Callable[[str], str]:
    if code == "id":
        from syntagma.stem.indonesian import IndonesianStemmer

        return IndonesianStemmer().stem
    language = find_language(code).name
    return SnowballStemmer(language).stem if language in SnowballStemmer.languages else str


class Analyzer:
    """A word in another script than the language's is stemmed as that script's main language.

    >>> Analyzer.of("en").terms("The cafés' boundary-layers, 图书")
    ['cafe', 'boundari', 'layer', '图', '书', '图书']
    """

    def __init__(self, language: str, stem: bool, stop_words: Iterable[str]) -> None:
        self.language, self.stem = find_language(language).code, bool(stem)
        self.stop_words = frozenset(stop_words)
        self._of_latin = "en" if self.language in _NOT_LATIN else self.language

    @staticmethod
    def of(language: str, stem: bool = True, stop_words: Any = True) -> "Analyzer":
        code = find_language(language).code
        if stop_words is True:
            lists = ("en" if code in _NOT_LATIN else code, "hi", "ru")
            stop_words = " ".join(STOP_WORDS.get(each, "") for each in lists).split()
        elif isinstance(stop_words, str):
            stop_words = STOP_WORDS.get(find_language(stop_words).code, "").split()
        return _analyzer(code, bool(stem), tuple(check_tokens(stop_words or ())))

    def settings(self) -> list[Any]:
        return [self.language, self.stem, sorted(self.stop_words)]

    def term(self, form: str) -> tuple[str, bool]:
        """Return what a word counts as, and whether it is a stop word."""
        word = fold(form)
        if word in self.stop_words:
            return word, True
        code = self._of_latin if word < "\u0250" else self._language_of(word)
        if code and self.stem and len(word) <= _LONGEST_STEMMED:
            word = _stemmer(code)(_american(_unaccented(word)) if code == "en" else word) or word
        return _unaccented(word), False

    def _language_of(self, word: str) -> str | None:
        script = name(word[0], "").partition(" ")[0]
        codes = _BY_SCRIPT.get(script, "").split()
        return self.language if self.language in codes else next(iter(codes), None)

    def key(self, form: str) -> int:
        return key_of(*self.term(form))

    @cached_property
    def cached_key(self) -> Callable[[str], int]:
        return lru_cache(1 << 16)(self.key)

    def terms(self, text: str) -> list[str]:
        return [term for term, is_stop in map(self.term, split(check_text(text))) if not is_stop]

    def weights(self, parts: list[tuple[str, float]]) -> dict[int, float]:
        return weigh(parts, self.cached_key)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self.settings())


@lru_cache(8)
def _analyzer(code: str, stem: bool, stop_words: tuple[str, ...]) -> Analyzer:
    """Indexes with the same settings share one, and so the keys that it has worked out."""
    return Analyzer(code, stem, map(fold, stop_words))
