"""VADER, under NLTK's name. Its word lists are read from the `vaderSentiment` package."""

from collections.abc import Callable, Mapping
from functools import cache
from numbers import Real
from typing import Any

from vaderSentiment import vaderSentiment as published

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentTypeError, FormatError
from syntagma.core.reading import read_text
from syntagma.core.writing import StrPath
from syntagma.sentiment._kernels.vader import Rater

_NLTK_LEXICON = "sentiment/vader_lexicon.zip/vader_lexicon/vader_lexicon.txt"


@cache
def _lists() -> tuple[dict[str, float], dict[str, str]]:
    original = published.SentimentIntensityAnalyzer()
    return original.lexicon, original.emojis


def _noticed(change: Callable[..., Any]) -> Any:
    def method(self: "_Lexicon", *arguments: Any, **keywords: Any) -> Any:
        self.rater = None
        return change(self, *arguments, **keywords)

    return method


class _Lexicon(dict[str, float]):
    """A dictionary that drops its compiled form when it changes."""

    rater: Rater | None = None

    __setitem__, __delitem__ = _noticed(dict.__setitem__), _noticed(dict.__delitem__)
    __ior__, update = _noticed(dict.__ior__), _noticed(dict.update)
    pop, popitem = _noticed(dict.pop), _noticed(dict.popitem)
    clear, setdefault = _noticed(dict.clear), _noticed(dict.setdefault)

    def compile(self) -> Rater:
        for word, value in self.items():
            if not isinstance(word, str) or not isinstance(value, Real):
                raise ArgumentTypeError("expected a string with a number", at=f"entry {word!r}")
        lists = published.BOOSTER_DICT, published.NEGATE, published.SPECIAL_CASES
        self.rater = Rater(self, *lists, _lists()[1])
        return self.rater

    def __reduce__(self) -> tuple[Any, ...]:
        return _Lexicon, (dict(self),)


class SentimentIntensityAnalyzer:
    """Hutto and Gilbert's rules for social media. `sentiment.analyze` is right more often.

    `lexicon` is a dictionary that you may change. A `lexicon_file` replaces it: each line has a
    word, a tab and a rating.

    >>> SentimentIntensityAnalyzer().polarity_scores("The plot was not good.")
    {'neg': 0.376, 'neu': 0.624, 'pos': 0.0, 'compound': -0.3412}
    """

    def __init__(self, lexicon_file: StrPath = _NLTK_LEXICON) -> None:
        self.lexicon = _lists()[0] if lexicon_file == _NLTK_LEXICON else _read(lexicon_file)

    @property
    def lexicon(self) -> dict[str, float]:
        return self._lexicon

    @lexicon.setter
    def lexicon(self, ratings: Mapping[str, float]) -> None:
        self._lexicon = _Lexicon(ratings)

    def polarity_scores(self, text: str) -> dict[str, float]:
        """Return the shares `neg`, `neu` and `pos`, and the `compound` score from -1 to 1."""
        rater = self._lexicon.rater or self._lexicon.compile()
        return rater.scores(text if type(text) is str else check_text(text))

    def __repr__(self) -> str:
        return f"SentimentIntensityAnalyzer(<{len(self.lexicon):,} words>)"


def _read(path: StrPath) -> dict[str, float]:
    ratings = {}
    for number, line in enumerate(read_text(path).splitlines(), 1):
        try:
            if line.strip():
                word, rating, *_ = line.strip().split("\t")
                ratings[word] = float(rating)
        except ValueError:
            raise FormatError(
                "expected a word, a tab and a number", at=f"{path}:{number}"
            ) from None
    return ratings
