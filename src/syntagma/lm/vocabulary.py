"""The words that a model knows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.lm.trie import END_MARK, START_MARK


class Vocabulary:
    """The words seen at least `unk_cutoff` times, and a label for all others.

    The cut-off does not apply to the marks `<s>` and `</s>`.

    >>> vocab = Vocabulary("a rose is a rose".split(), unk_cutoff=2)
    >>> vocab.lookup(["a", "is"]), vocab["is"], list(vocab)
    (('a', '<UNK>'), 1, ['a', 'rose', '<UNK>'])
    """

    def __init__(
        self,
        counts: Iterable[str] | Mapping[str, int] | None = None,
        unk_cutoff: int = 1,
        unk_label: str = "<UNK>",
    ) -> None:
        if unk_cutoff < 1:
            raise ArgumentError(f"the cut-off is {unk_cutoff}, but must be at least 1")
        if unk_label in (START_MARK, END_MARK):
            raise ArgumentError(f"{unk_label} is a sentence mark", fix="Choose another unk_label")
        self._cutoff, self.unk_label = unk_cutoff, unk_label
        self.counts: Counter[str] = Counter()
        self._size: int | None = None
        if counts is not None:
            self.update(counts)

    @property
    def cutoff(self) -> int:
        return self._cutoff

    def update(self, words: Iterable[str] | Mapping[str, int]) -> None:
        fix = "Pass one flat list of words, such as flatten(sentences)"
        if isinstance(words, str):
            raise ArgumentTypeError("expected words, but got one string", fix=fix)
        try:
            counted = Counter(words)
        except TypeError as error:
            raise ArgumentTypeError(f"expected words ({error})", fix=fix) from error
        for kind in set(map(type, counted)):
            if not issubclass(kind, str):
                raise ArgumentTypeError(f"expected words, but got a {kind.__name__}", fix=fix)
        if self.counts:
            self.counts.update(counted)
        else:
            self.counts = counted
        self._size = None

    def lookup(self, words: Any) -> Any:
        """Return a word or its label; for several words, a tuple of those."""
        if isinstance(words, str):
            return words if words in self else self.unk_label
        if not isinstance(words, Iterable):
            raise ArgumentTypeError(f"expected a word or words, but got {type(words).__name__}")
        return tuple(map(self.lookup, words))

    def __getitem__(self, word: str) -> int:
        return self._cutoff if word == self.unk_label else self.counts[word]

    def __contains__(self, word: Any) -> bool:
        return self[word] >= (1 if word in (START_MARK, END_MARK) else self._cutoff)

    def __iter__(self) -> Iterator[str]:
        cutoff, label = self._cutoff, self.unk_label
        known = [
            word
            for word, count in self.counts.items()
            if (count >= cutoff or word in self) and word != label
        ]
        return iter([*known, label] if self.counts else [])

    def __bool__(self) -> bool:
        return bool(self.counts)

    def __len__(self) -> int:
        if self._size is None:
            self._size = len(list(iter(self)))
        return self._size

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Vocabulary):
            return NotImplemented
        same = (self.unk_label, self.cutoff) == (other.unk_label, other.cutoff)
        return same and self.counts == other.counts

    def __repr__(self) -> str:
        settings = f"cutoff={self.cutoff} unk_label={self.unk_label!r}"
        return f"<Vocabulary with {settings} and {len(self)} items>"
