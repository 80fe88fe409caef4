"""ROUGE (Lin 2004): how much of a reference summary another one has."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import Any
from unicodedata import normalize

import regex
from rapidfuzz.distance import LCSseq

from syntagma.core.checks import check_text, check_tokens
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.metrics.distance import numbered
from syntagma.metrics.scores import Average, Score, Scores, paired
from syntagma.metrics.transcripts import UNSPACED

_SPELLING = r"[\p{L}\p{Nd}]"
_TOKEN = regex.compile(
    rf"(?V1)[{_SPELLING}&&[{UNSPACED}]]\p{{M}}*|(?:[{_SPELLING}--[{UNSPACED}]]\p{{M}}*)+"
)
_ASCII_TOKEN = regex.compile("[a-z0-9]+")
_INVISIBLE = regex.compile("[\xad\u200c\u200d]")


def rouge(reference: str | Iterable[str], summary: str, *, stemmer: Any = None) -> Scores:
    """Return `rouge1`, `rouge2` and `rougeL`. Of several references, each takes its best.

    Case and punctuation do not count. In a script without spaces, each letter is a word.
    A `stemmer` is applied to the words of over three letters.

    >>> scores = rouge("The cat sat on the mat.", "A cat sat on a mat.")
    >>> {name: round(score.f1, 2) for name, score in scores.items()}
    {'rouge1': 0.67, 'rouge2': 0.4, 'rougeL': 0.67}
    """
    references = [reference] if isinstance(reference, str) else check_tokens(reference)
    if not references:
        raise ArgumentError("there is no reference", fix="Give at least one")
    stem = getattr(stemmer, "stem", stemmer)
    if stem is not None and not callable(stem):
        raise ArgumentTypeError(f"stemmer is {stemmer!r}", fix="Pass one such as PorterStemmer()")
    words = _words(check_text(summary), stem)
    found = [_scores(_words(each, stem), words) for each in references]
    return Scores(
        (name, max((each[name] for each in found), key=lambda score: score.f1)) for name in found[0]
    )


def corpus_rouge(
    references: Iterable[str | Iterable[str]], summaries: Iterable[str], *, stemmer: Any = None
) -> dict[str, Average]:
    """Return the mean of each score over many summaries, as papers report it.

    >>> corpus_rouge(["a b", "c d"], ["a b", "c"])["rouge1"].recall
    0.75
    """
    pairs = zip(*paired(references, check_tokens(summaries)), strict=True)
    found = [rouge(*pair, stemmer=stemmer) for pair in pairs]
    return {name: Scores(enumerate(each[name] for each in found)).macro() for name in found[0]}


def _words(text: str, stem: Any) -> list[str]:
    if text.isascii():
        words = _ASCII_TOKEN.findall(text.lower())
    else:
        words = _TOKEN.findall(normalize("NFC", _INVISIBLE.sub("", text).casefold()))
    return [stem(word) if len(word) > 3 else word for word in words] if stem else words


def _scores(gold: list[str], words: list[str]) -> dict[str, Score]:
    def shared(wanted: Counter[Any], found: Counter[Any]) -> Score:
        return Score((wanted & found).total(), found.total(), wanted.total())

    longest = LCSseq.similarity(*numbered(gold, words))
    return {
        "rouge1": shared(Counter(gold), Counter(words)),
        "rouge2": shared(Counter(pairwise(gold)), Counter(pairwise(words))),
        "rougeL": Score(longest, len(words), len(gold)),
    }
