"""The Snowball stemmers, through PyStemmer."""

from collections.abc import Callable
from functools import partial

import Stemmer

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, choices
from syntagma.stem._kernels.memory import Borrowing
from syntagma.stem.api import CompiledStemmer
from syntagma.stem.porter import PorterStemmer as PorterStemmer


def _engine(language: str) -> Callable[[str], str]:
    stem: Callable[[str], str] = Stemmer.Stemmer(language, 0).stemWord  # We keep the cache.
    return stem


def _stop_words(language: str) -> frozenset[str]:
    from syntagma.corpus import stopwords

    name = "english" if language == "porter" else language.removesuffix("_porter")
    return frozenset(stopwords.words(name))


class SnowballStemmer(Borrowing, CompiledStemmer):
    """The current Snowball stemmer for one of `languages`. Stems are in lower case.

    With `ignore_stopwords`, the language's words in `corpus.stopwords` stay whole.

    >>> SnowballStemmer("english").stem("Generously"), SnowballStemmer("hindi").stem("लड़कियों")
    ('generous', 'लड़क')
    """

    languages: tuple[str, ...] = tuple(Stemmer.algorithms())

    def __init__(self, language: str, ignore_stopwords: bool = False) -> None:
        self.language, self.ignore_stopwords = check_text(language).lower(), ignore_stopwords
        if self.language not in self.languages:
            fix = choices(self.language, self.languages)
            raise ArgumentError(f"there is no Snowball stemmer for {language!r}", fix=fix)
        self._stop_words = _stop_words(self.language) if ignore_stopwords else frozenset()
        self._prepare()

    def _prepare(self) -> None:
        self._borrow(partial(_engine, self.language), self._stop_words, self.language == "turkish")

    @property
    def stemmer(self) -> "SnowballStemmer":
        """Itself. NLTK keeps the stemmer for the language here."""
        return self


class _OneLanguage(SnowballStemmer):
    language: str

    def __init__(self, ignore_stopwords: bool = False) -> None:
        super().__init__(self.language, ignore_stopwords)


class ArabicStemmer(_OneLanguage):
    language = "arabic"


class DanishStemmer(_OneLanguage):
    language = "danish"


class DutchStemmer(_OneLanguage):
    language = "dutch"


class EnglishStemmer(_OneLanguage):
    language = "english"


class FinnishStemmer(_OneLanguage):
    language = "finnish"


class FrenchStemmer(_OneLanguage):
    language = "french"


class GermanStemmer(_OneLanguage):
    language = "german"


class HindiStemmer(_OneLanguage):
    language = "hindi"


class HungarianStemmer(_OneLanguage):
    language = "hungarian"


class ItalianStemmer(_OneLanguage):
    language = "italian"


class NorwegianStemmer(_OneLanguage):
    language = "norwegian"


class PortugueseStemmer(_OneLanguage):
    language = "portuguese"


class RomanianStemmer(_OneLanguage):
    language = "romanian"


class RussianStemmer(_OneLanguage):
    language = "russian"


class SpanishStemmer(_OneLanguage):
    language = "spanish"


class SwedishStemmer(_OneLanguage):
    language = "swedish"
