"""Words of a text without spaces, by a user's dictionary."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, Self

import numpy as np

from syntagma.core import container
from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, choices
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.tokenize._kernels.cuts import Script, spans
from syntagma.tokenize._kernels.dictionary import Matcher, Trie
from syntagma.tokenize.api import Offsets, Tokenizer
from syntagma.tokenize.languages import rules
from syntagma.tokenize.wordcounts import Dictionary, word_counts

_LEXICON = rules("und")[0]
_VERSION = 1

Tried = list[tuple[int, int, float]]


class Match(NamedTuple):
    start: int
    end: int
    candidates: tuple[str, ...]  # The dictionary's words here, shortest first.
    token: str


class Edge(NamedTuple):
    start: int
    end: int
    word: str
    known: bool
    log_probability: float
    chosen: bool


class _ByDictionary(Tokenizer):
    _KIND: str

    def __init__(
        self, dictionary: Dictionary, split_latin: bool | None, encoding: str | None, backward: bool
    ) -> None:
        self._counts = word_counts(dictionary, encoding)
        trie = Trie(self._counts, math.fsum(self._counts.values()), backward)
        self.split_latin = trie.spaced > 0.5 if split_latin is None else bool(split_latin)
        scripts = trie.scripts | Script.HAN | Script.SPACED * self.split_latin
        self._split = Matcher(trie, _LEXICON, scripts, self._unknown(trie)).split

    def _unknown(self, trie: Trie) -> tuple[float, float] | None:
        return None

    def tokenize(self, text: str) -> list[str]:
        return self._split(text if type(text) is str else check_text(text))

    def span_tokenize(self, text: str) -> Iterator[Offsets]:
        return iter(spans(check_text(text), self.tokenize(text)))

    def _recorded(self, text: str) -> tuple[list[Offsets], Tried]:
        tried: Tried = []
        tokens = self._split(check_text(text), tried)
        return spans(check_text(text), tokens), tried

    def _settings(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if not key.startswith("_")}

    def save(self, path: StrPath) -> None:
        arrays = {
            "words": np.frombuffer("".join(self._counts).encode("utf-8", "surrogatepass"), "u1"),
            "lengths": np.fromiter(map(len, self._counts), np.uint8),
            "counts": np.fromiter(self._counts.values(), np.float64),
        }
        container.save(path, self._KIND, _VERSION, self._settings(), arrays)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with container.load(path, cls._KIND, _VERSION) as (settings, arrays):
            joined = arrays["words"].tobytes().decode("utf-8", "surrogatepass")
            ends = arrays["lengths"].cumsum().tolist()
            words = map(joined.__getitem__, map(slice, [0, *ends], ends))
            return cls(dict(zip(words, arrays["counts"].tolist(), strict=True)), **settings)

    def __getstate__(self) -> dict[str, Any]:
        return {"dictionary": self._counts, **self._settings()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        type(self).__init__(self, **state)

    def __repr__(self) -> str:
        return super().__repr__().replace("(", f"(<{len(self._counts):,} words>, ", 1)


class MaxMatchTokenizer(_ByDictionary):
    """Takes the longest word of the dictionary at each step, or else one character.

    The dictionary is words, a mapping of words to counts, or a file's path. Words of scripts
    that have spaces, such as Latin, are split only if most of the dictionary is in such scripts,
    or with `split_latin=True`.

    >>> words = ["研究", "研究生", "生命", "命", "起源"]
    >>> MaxMatchTokenizer(words).tokenize("研究生命起源")
    ['研究生', '命', '起源']
    >>> MaxMatchTokenizer(words, direction="backward").tokenize("研究生命起源")
    ['研究', '生命', '起源']
    """

    _KIND = "maximum matching tokenizer"

    def __init__(
        self,
        dictionary: Dictionary,
        *,
        direction: Literal["forward", "backward"] = "forward",
        split_latin: bool | None = None,
        encoding: str | None = None,
    ) -> None:
        if direction not in ("forward", "backward"):
            fix = choices(str(direction), ["forward", "backward"])
            raise ArgumentError(f"there is no direction {direction!r}", fix=fix)
        self.direction = direction
        super().__init__(dictionary, split_latin, encoding, direction == "backward")

    def steps(self, text: str) -> Rows[Match]:
        """Return the tokens in the order that they were taken, each with its rivals."""
        taken, tried = self._recorded(text)
        found = defaultdict(list)
        for origin, far, _ in tried:
            found[origin].append(text[min(origin, far) : max(origin, far)])
        back = self.direction == "backward"
        rows = [Match(a, b, tuple(found[b if back else a]), text[a:b]) for a, b in taken]
        return Rows(Match._fields, rows[::-1] if back else rows)


class UnigramTokenizer(_ByDictionary):
    """Finds the words whose probabilities have the highest product.

    It takes what `MaxMatchTokenizer` takes. With no counts, the fewest words win. An unknown
    word is half as likely as the rarest known one, and less so for each further letter.

    >>> counts = {"now": 50, "here": 40, "no": 90, "where": 30, "is": 200, "it": 150}
    >>> UnigramTokenizer(counts).tokenize("#NowhereIsZug")
    ['#', 'No', 'where', 'Is', 'Zug']
    """

    _KIND = "unigram tokenizer"

    def __init__(
        self,
        dictionary: Dictionary,
        *,
        split_latin: bool | None = None,
        encoding: str | None = None,
    ) -> None:
        super().__init__(dictionary, split_latin, encoding, False)

    def _unknown(self, trie: Trie) -> tuple[float, float]:
        # Two more letters cost as much as a usual word, so that they seldom swallow a known one.
        letter = min(trie.mean / 2, -math.log(26))
        return trie.rarest - math.log(2), max(letter, trie.rarest - math.log(2) / 2)

    def steps(self, text: str) -> Rows[Edge]:
        """Return the lattice: every known word in the text, and the unknown ones that were chosen.

        Logarithms are natural.
        """
        taken, tried = self._recorded(text)
        chosen, known = set(taken), {(a, b): score for a, b, score in tried if a < b}
        scores = {(b, a): score for a, b, score in tried if (b, a) in chosen} | known
        rows = (
            Edge(a, b, text[a:b], (a, b) in known, score, (a, b) in chosen)
            for (a, b), score in sorted(scores.items())
        )
        return Rows(Edge._fields, rows, right=[0, 1, 4])
