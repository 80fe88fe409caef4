"""Words and sentences by rule: the thin callers of the compiled scanners."""

from collections.abc import Callable, Iterator
from typing import Any

from syntagma.core.checks import check_text
from syntagma.tokenize._kernels.sentences import sentence_spans, sentences
from syntagma.tokenize._kernels.source import Lexicon
from syntagma.tokenize._kernels.words import Style, word_spans, words
from syntagma.tokenize.api import Offsets, Tokenizer
from syntagma.tokenize.languages import UNSPACED, find_language, rules

_RUNS, _SPACES = int(Style.RUNS), int(Style.SPACES)
_PLAIN = rules("und")[0]

_WordRules = tuple[Lexicon, int, Callable[[str], list[str]] | None]
_known: dict[str, _WordRules] = {}  # Quicker than `cache`, which shows on a short sentence.


def _word_rules(language: str) -> _WordRules:
    """The last is for a language whose words only a model or a library can find."""
    if language not in _known:
        library = None
        if (code := find_language(language).code) in UNSPACED:
            from syntagma.tokenize.asian import splitter

            library = splitter(code)
        _known[language] = *rules(language), library
    return _known[language]


def word_tokenize(text: str, language: str = "english", preserve_line: bool = False) -> list[str]:
    """Return the words and punctuation of a text. Each is a slice of it.

    No sentence is split off first, so NLTK's `preserve_line` has nothing to change.
    Japanese, Korean and Thai need the `asian` extra.

    >>> word_tokenize("Dr. Rao’s self-driving car won't cost $3.50.")
    ['Dr.', 'Rao', '’s', 'self-driving', 'car', 'wo', "n't", 'cost', '$', '3.50', '.']
    """
    lexicon, style, library = _known[language] if language in _known else _word_rules(language)
    if library:
        return library(text if type(text) is str else check_text(text))
    return words(text if type(text) is str else check_text(text), lexicon, style)


def sent_tokenize(text: str, language: str = "english") -> list[str]:
    """Return the sentences of a text. Each is a slice of it, without the space around.

    >>> sent_tokenize("Opening hours\\n\\nDr. Rao is in at 9 a.m. She leaves at five.")
    ['Opening hours', 'Dr. Rao is in at 9 a.m.', 'She leaves at five.']
    """
    return sentences(text if type(text) is str else check_text(text), rules(language)[0])


def wordpunct_tokenize(text: str) -> list[str]:
    """Return the runs of letters, digits and marks, and the runs of other visible characters.

    >>> wordpunct_tokenize("It's $3.50!?")
    ['It', "'", 's', '$', '3', '.', '50', '!?']
    """
    return words(text if type(text) is str else check_text(text), _PLAIN, _RUNS)


class _Scanning(Tokenizer):
    _lexicon = _PLAIN
    _style = 0

    def tokenize(self, text: str) -> list[str]:
        return words(text if type(text) is str else check_text(text), self._lexicon, self._style)

    def span_tokenize(self, text: str) -> Iterator[Offsets]:
        text = text if type(text) is str else check_text(text)
        return iter(word_spans(text, self._lexicon, self._style))


class _InLanguage(_Scanning):
    def __init__(self, language: str = "english") -> None:
        self.language = language
        self._lexicon, self._style = rules(language)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_lexicon"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lexicon=rules(state["language"])[0])


class TreebankWordTokenizer(_InLanguage):
    """`word_tokenize` as an object, for its offsets.

    >>> list(TreebankWordTokenizer().span_tokenize('Say "hi"'))
    [(0, 3), (4, 5), (5, 7), (7, 8)]
    """

    def tokenize(self, text: str) -> list[str]:
        return word_tokenize(text, self.language)

    def span_tokenize(self, text: str) -> Iterator[Offsets]:
        if not _word_rules(self.language)[2]:
            return super().span_tokenize(text)
        from syntagma.tokenize._kernels.cuts import spans

        return iter(spans(check_text(text), self.tokenize(text)))


class WordPunctTokenizer(_Scanning):
    """`wordpunct_tokenize` as an object, for its offsets."""

    _style = _RUNS


class WordRunTokenizer(_Scanning):
    """Finds the runs of letters, digits and marks, and drops all else."""

    _style = _RUNS | int(Style.NO_PUNCTUATION)


class WhitespaceTokenizer(_Scanning):
    """Splits at white space and control characters."""

    _style = _SPACES


class SentenceTokenizer(_InLanguage):
    """`sent_tokenize` as an object, for its offsets."""

    def tokenize(self, text: str) -> list[str]:
        return sentences(text if type(text) is str else check_text(text), self._lexicon)

    def span_tokenize(self, text: str) -> Iterator[Offsets]:
        return iter(sentence_spans(text if type(text) is str else check_text(text), self._lexicon))
