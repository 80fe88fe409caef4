"""Translating a query word by word, to search documents in another language."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from syntagma.core.checks import check_text, check_tokens
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.search._kernels.postings import spans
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
            for spelling in self._spellings(check_text(phrase)):
                self._entries[tuple(spelling)].update({t: w for t, w in weights.items() if w})
        self._longest = max(map(len, self._entries), default=0)

    def _spellings(self, text: str) -> Iterator[list[Any]]:
        words = [text[start:end] for start, end in spans(text)]
        yield [*map(fold, words)]
        if self._analyzer:
            yield [*map(self._analyzer.term, words)]

    def translate(self, query: str) -> list[tuple[str, float]]:
        """Return words of the other language, with their weights."""
        places = spans(check_text(query))
        spellings, parts = list(self._spellings(query)), []
        at, kept = 0, None  # Where the stretch of unlisted words began.
        while at < len(places):
            ends = range(min(at + self._longest, len(places)), at, -1)
            found = (
                (end, self._entries.get(tuple(s[at:end]), {})) for end in ends for s in spellings
            )
            end, weights = next((each for each in found if each[1]), (at + 1, {}))
            if weights or (self._analyzer and spellings[1][at][1]):  # Its stop words are dropped.
                total, kept = sum(weights.values()), None
                parts += [(word, weight / total) for word, weight in weights.items()]
            else:
                if kept is None:
                    kept = places[at][0]
                else:
                    parts.pop()
                parts.append((query[kept : places[at][1]], 1.0))
            at = end
        return parts

    def __repr__(self) -> str:
        count = sum(isinstance(key[0], str) for key in self._entries if key)
        return f"<Dictionary of {count:,} entries>"
