"""What counts as a term of a document: the thin caller of the compiled reader."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.core.checks import check_text, check_tokens
from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.tokenize.languages import UNSPACED, find_language, rules
from syntagma.tokenize.scanning import word_tokenize
from syntagma.tokenize.stopwords import ENGLISH
from syntagma.vectors._kernels.counting import Reader, Terms, fold

Document = str | Iterable[str]  # A raw text, or its tokens.
Documents = Iterable[Document]

_ANALYZERS = ("word", "char", "char_wb")
_STEMMERS = ("porter", "lancaster", "snowball", "lemma")
STOP_WORDS = (*ENGLISH, "ca", "wo", "sha", "ai")  # With what "n't" leaves of "can't" and the like.


class Numbered(NamedTuple):
    """The terms of documents, in order: those of document `i` are from `bounds[i]` on."""

    terms: Numbers
    bounds: Numbers

    def kept(self, chosen: Numbers, size: int) -> "Numbered":
        """Keep the `chosen` of `size` terms, and number them in that order."""
        numbers = np.full(size, -1, np.int32)
        numbers[chosen] = np.arange(len(chosen))
        terms = numbers.take(self.terms)
        if len(chosen) == size:
            return Numbered(terms, self.bounds)
        dropped = np.searchsorted(np.flatnonzero(terms < 0), self.bounds)
        return Numbered(terms[terms >= 0], (self.bounds - dropped).astype(np.int32))


class Analyzer:
    """The checked settings of a vectorizer that say how a document becomes terms."""

    def __init__(
        self,
        *,
        analyzer: str = "word",
        ngram_range: tuple[int, int] = (1, 1),
        lowercase: bool = True,
        punctuation: bool = False,
        stop_words: str | Iterable[str] | None = None,
        language: str = "english",
        stemmer: Any = None,
        tokenizer: Callable[[str], Iterable[str]] | None = None,
    ) -> None:
        if analyzer not in _ANALYZERS:
            fix = choices(str(analyzer), _ANALYZERS)
            raise ArgumentError(f"there is no analyzer {analyzer!r}", fix=fix)
        is_pair = np.shape(ngram_range) == (2,) and np.asarray(ngram_range).dtype.kind in "iu"
        if not is_pair or not 1 <= ngram_range[0] <= ngram_range[1] < 1 << 30:
            fix = "Pass the least and the greatest length, such as (1, 2)"
            raise ArgumentError(f"ngram_range is {ngram_range!r}", fix=fix)
        self.stop_words = _stop_words(stop_words)
        self._analyzer, self._language = analyzer, language
        self._lexicon, self._style = rules(language)
        if tokenizer is not None and not callable(tokenizer):
            raise ArgumentTypeError(f"tokenizer is {tokenizer!r}", fix="Pass a function, or None")
        self._tokenizer = tokenizer
        if tokenizer is None and find_language(language).code in UNSPACED:
            self._tokenizer = lambda text: word_tokenize(text, language)
        sizes = int(ngram_range[0]), int(ngram_range[1])
        stem = _stem(stemmer, language)
        self._settings = sizes, bool(lowercase), bool(punctuation), self.stop_words, stem

    def read(self, documents: Documents, terms: Terms, *, grow: bool = False) -> Numbered:
        """Number the documents' terms. Those not among `terms` are added, or else left out."""
        if isinstance(documents, str | bytes | Mapping) or not isinstance(documents, Iterable):
            found = "one string" if isinstance(documents, str) else type(documents).__name__
            raise ArgumentTypeError(f"expected texts, but got {found}", fix="Pass a list of them")
        if hasattr(documents, "columns"):  # A data frame would yield its columns' names.
            raise ArgumentTypeError("expected texts, but got a table", fix="Pass one column")
        reader = Reader(terms, grow, *self._settings)
        by_word, tokenizer = self._analyzer == "word", self._tokenizer
        for row, document in enumerate(documents, 1):
            text = document if type(document) is str else _checked(document, row)
            if not by_word:
                joined = text if isinstance(text, str) else " ".join(text)
                reader.read_characters(joined, self._analyzer == "char_wb")
            elif isinstance(text, list):
                reader.read_tokens(text)
            elif tokenizer:
                reader.read_tokens(check_tokens(tokenizer(text)))
            else:
                reader.read_text(text, self._lexicon, self._style)
        return Numbered(*reader.result())


def _checked(document: Any, row: int) -> str | list[str]:
    try:
        if isinstance(document, str | bytes | Mapping) or not isinstance(document, Iterable):
            return check_text(document)
        return check_tokens(document)
    except ArgumentTypeError as error:
        fix = "Give each as a string, or as a list of strings"
        raise ArgumentTypeError(error.cause, at=f"document {row}", fix=fix) from None


def _stop_words(words: str | Iterable[str] | None) -> frozenset[str]:
    if isinstance(words, str):
        if words.lower() in ("english", "en"):
            return frozenset(STOP_WORDS)
        from syntagma.corpus import stopwords

        words = stopwords.words(words)
    return frozenset(fold(word, True) for word in check_tokens(() if words is None else words))


def _named_stemmer(name: str, language: str) -> Any:
    from syntagma import stem

    if name not in _STEMMERS:
        raise ArgumentError(f"there is no stemmer {name!r}", fix=choices(name, _STEMMERS))
    if name == "snowball":
        return stem.SnowballStemmer(find_language(language).name)
    if name == "lemma":
        return stem.WordNetLemmatizer()
    return stem.PorterStemmer() if name == "porter" else stem.LancasterStemmer()


def _stem(stemmer: Any, language: str) -> Any:
    if isinstance(stemmer, str):
        stemmer = _named_stemmer(stemmer, language)
    stem = getattr(stemmer, "stem", getattr(stemmer, "lemmatize", stemmer))
    if stem is not None and not callable(stem):
        fix = f"Pass a stemmer, a function, or one of {', '.join(_STEMMERS)}"
        raise ArgumentTypeError(f"stemmer is {stemmer!r}", fix=fix)
    return stem


def stemmer_name(stemmer: Any, language: str) -> str | None:
    """Return the name that a file can hold in place of a stemmer."""
    if stemmer is None or isinstance(stemmer, str):
        return stemmer
    for name in _STEMMERS:
        with suppress(ArgumentError):  # Snowball lacks some languages.
            named = _named_stemmer(name, language)
            if isinstance(stemmer, type(named)) and vars(stemmer) == vars(named):
                return name
    fix = f"Pass one of {', '.join(_STEMMERS)}, or stem the tokens beforehand"
    raise ArgumentError(f"a file cannot hold the stemmer {stemmer!r}", fix=fix)
