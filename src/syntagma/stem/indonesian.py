"""A stemmer for Indonesian that strips confixes and checks what is left in a dictionary."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.rows import Rows
from syntagma.stem import confixes, roots as dictionaries
from syntagma.stem._kernels.affixes import Analyser, Reading, fold, words_of
from syntagma.stem._kernels.memory import Remembering
from syntagma.stem.api import CompiledStemmer


class Candidate(NamedTuple):
    stem: str
    parts: str
    known: bool  # The dictionary has the root.
    probability: float


class IndonesianStemmer(Remembering, CompiledStemmer):
    """Finds the root of a word, or of each word in a text, in lower case.

    Your own `roots` join the shipped dictionary, or replace it if `shipped` is false.

    >>> stemmer = IndonesianStemmer()
    >>> stemmer.stem("Anak-anak menuliskannya, seharga Rp2.500,50.")
    'anak tulis harga rp2.500,50'
    >>> IndonesianStemmer(["gugel"]).stem("digugel")
    'gugel'
    """

    def __init__(self, roots: Iterable[str] = (), *, shipped: bool = True) -> None:
        if isinstance(roots, str | bytes) or not isinstance(roots, Iterable):
            cause = f"expected a list of roots, but got {type(roots).__name__}"
            raise ArgumentTypeError(cause, fix="Pass a list, or an open file with one on each line")
        spaced = (" ".join(fold(check_text(root)).split()) for root in roots)
        self.roots, self.shipped = tuple(dict.fromkeys(filter(None, spaced))), shipped
        self._prepare()

    def _prepare(self) -> None:
        dictionary = dictionaries.with_roots(self.roots, alone=not self.shipped)
        self._analyser = Analyser(dictionary.roots, dictionary.costs)
        self._analyser.recall = Remembering.stem.__get__(self)
        self._remember(self._analyser.stem)

    def candidates(self, word: str) -> Rows[Candidate]:
        """Return each stem that one word could have, the likeliest first.

        >>> [each.parts for each in IndonesianStemmer().candidates("beruang")]
        ['beruang', 'ber-uang', 'be-ruang']
        """
        words = _words(word)
        if len(words) > 1:
            raise ArgumentError(f"{word!r} is {len(words)} words", fix="Pass one, or call steps")
        readings = self._analyser.readings(words[0]) if words else []
        best: dict[str, Reading] = {}
        for reading in sorted(readings, key=lambda reading: reading.cost):
            if reading.known or reading is readings[0]:
                best.setdefault(reading.stem, reading)
        weights = [math.exp(readings[0].cost - each.cost) for each in best.values()]
        return Rows(
            Candidate._fields,
            [
                Candidate(each.stem, _parts(each), each.known, weight / sum(weights))
                for each, weight in zip(best.values(), weights, strict=True)
            ],
        )

    def steps(self, word: str) -> Rows[tuple[str, str, str]]:
        """Return what was removed from a word, or from each word of a text, and what was left."""
        rows = (
            row for each in _words(word) for row in _steps(each, self._analyser.readings(each)[0])
        )
        return Rows(["step", "removed", "word"], rows)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_analyser"}

    def __repr__(self) -> str:
        own = [f"<{len(self.roots):,} own roots>"] * bool(self.roots)
        return f"{type(self).__name__}({', '.join(own + ['shipped=False'] * (not self.shipped))})"


def _words(text: str) -> list[str]:
    return [word for chunk in fold(check_text(text)).split() for word in words_of(chunk)]


def _parts(reading: Reading) -> str:
    parts = [*reading.prefix.source.parts, reading.root, *reading.ending.source]
    return "-".join(filter(None, parts))


def _steps(word: str, reading: Reading) -> Iterator[tuple[str, str, str]]:
    if reading.half:
        before, _, after = (
            word.partition(reading.half)
            if word.startswith(reading.half)
            else word.rpartition(reading.half)
        )
        kind = (
            "prefix"
            if before
            else "clitic"
            if after.replace("-", "") in confixes.CLITICS
            else "repetition"
        )
        word = reading.half
        yield kind, before + after, word
    for kind, ending in zip(
        ("particle", "possessive", "suffix"), reading.ending.source[::-1], strict=True
    ):
        if ending:
            word = word.removesuffix(ending)
            yield kind, f"-{ending}", word
    spelling = reading.prefix.source
    for written, restored in zip(spelling.parts, spelling.restored, strict=True):
        word = restored + word.removeprefix(written)
        yield "prefix" + f", restoring {restored}" * bool(restored), f"{written}-", word
    yield "root" if reading.known else "unknown root", "", reading.stem
