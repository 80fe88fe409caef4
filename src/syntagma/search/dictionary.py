"""Translating a query word by word, to search documents in another language."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from syntagma.core.checks import check_text, check_tokens
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.search._kernels.postings import split
from syntagma.search.terms import Analyzer, fold


class Dictionary:
    """Gives a word or a phrase one translation, a list of them, or a weight for each.

    With the `language` of its words, other forms of them are found too. The longest phrase wins,
    its translations share its weight, and a word that is not listed, such as a name, is kept.

    >>> Dictionary({"murah": ["cheap", "inexpensive"]}, "id").translate("Xiaomi termurah")
    [('Xiaomi', 1.0), ('cheap', 0.5), ('inexpensive', 0.5)]
    """

    def __init__(
        self, entries: Mapping[str, Any] | Iterable[tuple[str, Any]], language: str | None = None
    ) -> None:
        if isinstance(entries, str) or not isinstance(entries, Iterable):
            cause = f"the dictionary is a {type(entries).__name__}"
            raise ArgumentTypeError(cause, fix='Pass a mapping, such as {"murah": "cheap"}')
        self._analyzer = Analyzer.of(language) if language else None
        self._entries: defaultdict[tuple[Any, ...], dict[str, float]] = defaultdict(dict)
        for phrase, given in entries.items() if isinstance(entries, Mapping) else entries:
            listed = check_tokens([given] if isinstance(given, str) else given)
            weights = given if isinstance(given, Mapping) else dict.fromkeys(listed, 1)
            if not all(0 <= weight < float("inf") for weight in weights.values()):
                raise ArgumentError(f"a weight of {phrase!r} is negative or is not a number")
            for spelling in self._spellings(split(check_text(phrase))):
                self._entries[tuple(spelling)].update({t: w for t, w in weights.items() if w})
        self._longest = max(map(len, self._entries), default=0)

    def _spellings(self, words: list[str]) -> Iterator[list[Any]]:
        yield [*map(fold, words)]
        if self._analyzer:
            yield [*map(self._analyzer.term, words)]

    def translate(self, query: str) -> list[tuple[str, float]]:
        """Return words of the other language, with their weights."""
        words = split(check_text(query))
        spellings, parts, at = list(self._spellings(words)), [], 0
        while at < len(words):
            ends = range(min(at + self._longest, len(words)), at, -1)
            found = ((end, self._entries.get(tuple(s[at:end]))) for end in ends for s in spellings)
            end, weights = next((each for each in found if each[1]), (at + 1, None))
            if weights:
                parts += [(word, each / sum(weights.values())) for word, each in weights.items()]
            elif not (self._analyzer and spellings[1][at][1]):  # Its own stop words are dropped.
                parts.append((words[at], 1.0))
            at = end
        return parts

    def __repr__(self) -> str:
        count = sum(isinstance(key[0], str) for key in self._entries if key)
        return f"<Dictionary of {count:,} entries>"
