"""The default, regular-expression, lookup, affix and n-gram taggers."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError, NotationError, Place
from syntagma.core.values import from_json, to_json
from syntagma.tag._kernels.backoff import Level, Remembered, Table
from syntagma.tag.api import Shelf, TaggerI, restored, stored
from syntagma.tag.backoff import (
    ContextTagger as ContextTagger,
    SequentialBackoffTagger as SequentialBackoffTagger,
)
from syntagma.tag.classifier_based import (
    ClassifierBasedPOSTagger as ClassifierBasedPOSTagger,
    ClassifierBasedTagger as ClassifierBasedTagger,
)
from syntagma.tag.util import TaggedSentences, check_tagged

_LONGEST = 100  # Of an n-gram.


class DefaultTagger(SequentialBackoffTagger):
    """Gives every token the same tag.

    >>> DefaultTagger("NN").tag(["green", "eggs"])
    [('green', 'NN'), ('eggs', 'NN')]
    """

    def __init__(self, tag: Any) -> None:
        self._tag = tag

    def choose_tag(self, tokens: Sequence[Any], index: int, history: Sequence[Any]) -> Any:
        return self._tag

    def _level(self) -> Level:
        return Level(self._tag)

    def _stored(self, shelf: Shelf) -> Any:
        return to_json(self._tag)

    @classmethod
    def _restored(cls, data: Any, shelf: Shelf) -> Self:
        return cls(from_json(data))

    def __repr__(self) -> str:
        return f"<DefaultTagger: tag={self._tag}>"


class RegexpTagger(SequentialBackoffTagger):
    """Gives the tag of the first (pattern, tag) whose pattern matches from the start of the word.

    >>> RegexpTagger([(".*ing$", "VBG"), (".*", "NN")]).tag(["running", "water"])
    [('running', 'VBG'), ('water', 'NN')]
    """

    def __init__(
        self,
        regexps: Iterable[Sequence[Any]] | Mapping[Any, Any],
        backoff: TaggerI | None = None,
    ) -> None:
        super().__init__(backoff)
        self._regexps: list[tuple[re.Pattern[str], Any]] = []
        for number, row in enumerate(regexps.items() if isinstance(regexps, Mapping) else regexps):
            at = f"pattern {number + 1}"
            if not (isinstance(row, tuple | list) and len(row) == 2):
                raise ArgumentTypeError(f"expected (pattern, tag), but got {row!r:.40}", at=at)
            try:
                self._regexps.append((re.compile(row[0]), row[1]))
            except re.error as error:
                raise NotationError(error.msg, at=Place(at, row[0], error.pos or 0)) from error

    def choose_tag(self, tokens: Sequence[Any], index: int, history: Sequence[Any]) -> Any:
        word = check_text(tokens[index])
        for pattern, tag in self._regexps:
            if pattern.match(word):
                return tag
        return None

    def _level(self) -> Level:
        return Remembered(self.choose_tag)

    def _stored(self, shelf: Shelf) -> Any:
        rows = [(pattern.pattern, pattern.flags, to_json(tag)) for pattern, tag in self._regexps]
        return {"regexps": rows, "backoff": self._backoff and stored(self._backoff, shelf)}

    @classmethod
    def _restored(cls, data: Any, shelf: Shelf) -> Self:
        try:
            rows = [
                (re.compile(text, flags), from_json(tag)) for text, flags, tag in data["regexps"]
            ]
        except re.error as error:
            raise ValueError(error) from error
        return cls(rows, data["backoff"] and restored(data["backoff"], shelf))

    def __repr__(self) -> str:
        return f"<RegexpTagger: size={len(self._regexps)}>"


class NgramTagger(ContextTagger):
    """Gives a word its commonest tag after the same `n - 1` tags.

    It keeps a context only if `backoff` errs there, and the tag was seen over `cutoff` times.

    >>> data = [[("to", "TO"), ("race", "VB")], [("a", "DT"), ("race", "NN")]]
    >>> NgramTagger(2, data, backoff=DefaultTagger("NN")).tag(["to", "race", "cars"])
    [('to', 'TO'), ('race', 'VB'), ('cars', 'NN')]
    """

    def __init__(
        self,
        n: int,
        train: TaggedSentences | None = None,
        model: Mapping[Any, Any] | None = None,
        backoff: TaggerI | None = None,
        cutoff: int = 0,
        verbose: bool = False,
    ) -> None:
        if not isinstance(n, int) or not 1 <= n <= _LONGEST:
            raise ArgumentError(f"n is {n!r:.40}", fix=f"Give a length from 1 to {_LONGEST} first")
        self._n = n
        # A word may come with its empty history.
        if n == 1 and model and isinstance(model, Mapping):
            model = {k[1] if type(k) is tuple and k[:-1] == ((),) else k: model[k] for k in model}
        super().__init__(model, backoff)
        self._fill(train, model, cutoff, verbose)

    def context(self, tokens: Sequence[Any], index: int, history: Sequence[Any]) -> Any:
        if self._n == 1:
            return tokens[index]
        return tuple(history[max(0, index - self._n + 1) : index]), tokens[index]

    def _own_shape(self) -> tuple[int, int, int]:
        return self._n - 1, 0, 0

    def _arguments(self) -> dict[str, Any]:
        return super()._arguments() | ({"n": self._n} if type(self) is NgramTagger else {})


class _FixedOrder(NgramTagger):
    def __init__(
        self,
        train: TaggedSentences | None = None,
        model: Mapping[Any, Any] | None = None,
        backoff: TaggerI | None = None,
        cutoff: int = 0,
        verbose: bool = False,
    ) -> None:
        super().__init__(self._n, train, model, backoff, cutoff, verbose)


class UnigramTagger(_FixedOrder):
    """Gives a word its commonest tag."""

    _n = 1


class BigramTagger(_FixedOrder):
    """Gives a word its commonest tag after the same tag."""

    _n = 2


class TrigramTagger(_FixedOrder):
    """Gives a word its commonest tag after the same two tags."""

    _n = 3


class LookupTagger(UnigramTagger):
    """Gives a word its tag in a dict."""

    def __init__(self, model: Mapping[Any, Any], backoff: TaggerI | None = None) -> None:
        super().__init__(None, model, backoff)

    @classmethod
    def train(
        cls, data: TaggedSentences, *, size: int | None = None, backoff: TaggerI | None = None
    ) -> Self:
        """Give each of the `size` commonest words its commonest tag."""
        if size is not None and size < 0:
            raise ArgumentError(f"size is {size}", fix="Give a number of words")
        sentences = check_tagged(data)
        tags = UnigramTagger(sentences).model
        counts = Counter(word for sentence in sentences for word, _ in sentence)
        return cls({word: tags.get(word) for word, _ in counts.most_common(size)}, backoff)


class AffixTagger(ContextTagger):
    """Gives the commonest tag of a word's first letters or, for a negative length, its last."""

    def __init__(
        self,
        train: TaggedSentences | None = None,
        model: Mapping[Any, Any] | None = None,
        affix_length: int = -3,
        min_stem_length: int = 2,
        backoff: TaggerI | None = None,
        cutoff: int = 0,
        verbose: bool = False,
    ) -> None:
        if not isinstance(affix_length, int) or not affix_length:
            fix = "Give a number of letters: 2 for a prefix, or -3 for a suffix"
            raise ArgumentError(f"affix_length is {affix_length!r:.40}", fix=fix)
        self._affix, self._shortest = affix_length, abs(affix_length) + min_stem_length
        super().__init__(model, backoff)
        self._fill(train, model, cutoff, verbose)

    def context(self, tokens: Sequence[Any], index: int, history: Sequence[Any]) -> Any:
        return Table(*self._own_shape(), None).key([tokens[index]], 0, [])

    def _own_shape(self) -> tuple[int, int, int]:
        return 0, self._affix, self._shortest

    def _arguments(self) -> dict[str, Any]:
        stem = self._shortest - abs(self._affix)
        return super()._arguments() | {"affix_length": self._affix, "min_stem_length": stem}
