"""Sentences as the padded n-grams that `fit` takes."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentTypeError
from syntagma.lm.trie import END_MARK, START_MARK
from syntagma.util import everygrams, pad_sequence

flatten = chain.from_iterable


def pad_both_ends(sequence: Iterable[Any], n: int, **padding: Any) -> Iterator[Any]:
    """Put `n - 1` marks at each end.

    >>> list(pad_both_ends(["hello"], n=2))
    ['<s>', 'hello', '</s>']
    """
    marks = {"left_pad_symbol": START_MARK, "right_pad_symbol": END_MARK}
    return pad_sequence(sequence, n, **{"pad_left": True, "pad_right": True, **marks, **padding})


def padded_everygrams(order: int, sentence: Iterable[str]) -> Iterator[tuple[str, ...]]:
    return everygrams(pad_both_ends(sentence, order), max_len=order)


def check_sentences(sentences: Any) -> Iterable[Any]:
    """Return the sentences, which may be those of a `Doc`."""
    if isinstance(sentences, str | bytes) or not isinstance(sentences, Iterable):
        found = "one string" if isinstance(sentences, str) else type(sentences).__name__
        raise ArgumentTypeError(f"expected sentences, but got {found}", fix="Pass a list of them")
    return getattr(sentences, "sentences", sentences)


class _Source:
    """The sentences that both halves of a pipeline read."""

    def __init__(self, order: int, sentences: Iterable[Iterable[str]]) -> None:
        self.order, self.sentences = order, sentences

    def each(self) -> Iterator[list[str]]:
        if isinstance(self.sentences, Iterator):  # The other half will need them too.
            self.sentences = list(self._checked())
        yield from self._checked()

    def _checked(self) -> Iterator[list[str]]:
        for row, sentence in enumerate(self.sentences, 1):
            if isinstance(sentence, str):
                cause = f"expected a list of words, but got the string {sentence[:30]!r}"
                fix = "Give each sentence as a list, such as word_tokenize(text)"
                raise ArgumentTypeError(cause, at=f"sentence {row}", fix=fix)
            yield list(sentence)


class Padded(Iterator[Any]):
    """Half of a pipeline. While it is `fresh`, `fit` reads its sentences and makes no n-grams."""

    def __init__(self, source: _Source, items: Iterator[Any]) -> None:
        self.source, self.fresh, self._items = source, True, items

    def __next__(self) -> Any:
        self.fresh = False
        return next(self._items)


def padded_everygram_pipeline(order: int, text: Iterable[Iterable[str]]) -> tuple[Padded, Padded]:
    """Return the n-grams of each padded sentence, and all the padded words. Both are lazy.

    >>> ngrams, words = padded_everygram_pipeline(2, [["hi"]])
    >>> list(next(ngrams)), list(words)
    ([('<s>',), ('<s>', 'hi'), ('hi',), ('hi', '</s>'), ('</s>',)], ['<s>', 'hi', '</s>'])
    """
    source = _Source(check_count("the order", order), check_sentences(text))
    words = flatten(pad_both_ends(sentence, order) for sentence in source.each())
    ngrams = (padded_everygrams(order, sentence) for sentence in source.each())
    return Padded(source, ngrams), Padded(source, words)
