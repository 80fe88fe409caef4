"""Finding a word's row, and saying what is near when it has none."""

from collections import Counter
from collections.abc import Iterable, Iterator

from syntagma.core.checks import check_text, check_tokens
from syntagma.core.errors import ArgumentError, SyntagmaError
from syntagma.vectors._kernels.counting import fold


class UnknownWordError(SyntagmaError, KeyError):
    """A word is not in the vocabulary."""

    __str__ = Exception.__str__  # A KeyError would put the message in quotes.


class Vocabulary:
    """Distinct `words`. One that is not there as written is looked for in lower case."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = check_tokens(words)
        self._rows = dict(zip(self.words, range(len(self.words)), strict=True))
        if len(self._rows) < len(self.words):
            repeated = Counter(self.words).most_common(1)[0][0]
            raise ArgumentError(f"{repeated!r} is listed more than once", fix="List each word once")

    def find(self, word: str) -> int | None:
        """Return the row of a word, or `None`."""
        row = self._rows.get(check_text(word))
        return self._rows.get(fold(check_text(word), True)) if row is None else row

    def row(self, word: str) -> int:
        """Return the row of a word, or raise an error that suggests others."""
        if (row := self.find(word)) is None:
            from rapidfuzz import fuzz, process

            near = process.extract(
                word, self.words, scorer=fuzz.ratio, processor=str.lower, limit=3, score_cutoff=70
            )
            fix = f"Did you mean {' or '.join(repr(each[0]) for each in near)}?" if near else None
            raise UnknownWordError(f"{word!r} is not among the {len(self):,} words", fix=fix)
        return row

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.find(word) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)
