"""Which language a text is in."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from syntagma.classify._kernels.languages import UNITS, Scorer, words
from syntagma.classify.examples import documents, joined, labelled
from syntagma.classify.spelling import Profile
from syntagma.core import container
from syntagma.core.arrays import softmax
from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath

SHIPPED = Path(__file__).parents[1] / "models" / "languages.profiles"
_KIND = "language identifier"


class Guess(NamedTuple):
    language: str
    name: str
    probability: float


class LanguageIdentifier:
    """Identifies the shipped languages, or only some of them. Codes are those of ISO 639-1.

    >>> LanguageIdentifier(["de", "nl"]).identify("Wo ist der Bahnhof?")
    'de'
    """

    _rows: Sequence[Sequence[Any]]  # Each language's code, name and prior.
    _arrays: container.Arrays
    _codes: list[str]
    _score: Callable[[str, bool, list[Any] | None], Any]

    def __init__(self, languages: Iterable[str] | None = None) -> None:
        whole = _shipped()
        vars(self).update(vars(whole if languages is None else whole.restrict(languages)))

    @classmethod
    def train(
        cls,
        data: Mapping[str, str | Iterable[str]] | Iterable[tuple[str, str]],
        *,
        report: Callable[[str], object] | None = None,
    ) -> Self:
        """Learn from pairs of a text and its language, or from each language's text or texts."""
        if isinstance(data, Mapping):
            grouped = {code: [x] if isinstance(x, str) else x for code, x in data.items()}
            data = [(text, code) for code, texts in grouped.items() for text in [*texts] or [""]]
        texts, codes, numbers = labelled(data, "text")
        if not all(isinstance(code, str) for code in codes):
            raise ArgumentTypeError("a language is named by a string", fix="Use a code such as en")
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for text, number in zip(documents(texts), numbers.tolist(), strict=True):
            counts[codes[number]].update(words(check_text(joined(text))))
        profiles = {}
        for code, counted in counts.items():
            if not counted:
                raise ArgumentError(f"the text for {code!r} has no letters", fix="Give it some")
            profiles[code] = Profile.of(counted, 10_000, 10_000)
            if report:
                report(f"{code}: {counted.total():,} words")
        return cls.from_profiles(profiles)

    @classmethod
    def from_profiles(
        cls,
        profiles: Mapping[str, Profile],
        names: Mapping[str, str] | None = None,
        priors: Mapping[str, float] | None = None,
    ) -> Self:
        """`priors` are natural logarithms of the odds, which are equal by default."""
        entries = [profile.entries() for profile in profiles.values()]
        keys = np.concatenate([np.fromiter(each, np.uint32) for each in entries])
        weights = np.concatenate([np.fromiter(each.values(), np.int8) for each in entries])
        columns = np.repeat(np.arange(len(entries)), [*map(len, entries)])
        order = np.argsort(keys, kind="stable")
        distinct, sizes = np.unique(keys, return_counts=True)
        small = np.min_scalar_type(len(entries))
        arrays = {
            "keys": distinct,
            "sizes": sizes.astype(small),
            "columns": columns[order].astype(small),
            "weights": weights[order],
        }
        rows = [(c, (names or {}).get(c, c), (priors or {}).get(c, 0)) for c in profiles]
        return cls._of(rows, arrays)

    @classmethod
    def _of(cls, rows: Sequence[Sequence[Any]], arrays: container.Arrays) -> Self:
        self = cls.__new__(cls)
        self._rows, self._arrays = rows, dict(arrays)
        self._codes = [code for code, _, _ in rows]
        keys = arrays["keys"]
        if not rows or keys.ndim != 1:
            raise ValueError("it has no languages")
        table = np.zeros((len(keys), -(-len(rows) // 16) * 16), np.int8)  # Whole vectors are quick.
        cells = np.repeat(np.arange(len(keys)), arrays["sizes"]), arrays["columns"]
        table[:, : len(rows)][cells] = arrays["weights"]
        table[:, len(rows) :] = table[:, :1]
        priors = np.array([round(2 * UNITS * prior) for _, _, prior in rows], np.int32)
        self._score = Scorer(keys, table, priors).score
        return self

    @property
    def languages(self) -> dict[str, str]:
        """Each code, with the language's name in English."""
        return {code: name for code, name, _ in self._rows}

    def restrict(self, languages: Iterable[str]) -> Self:
        """Return an identifier that chooses among some of the languages, by code or by name."""
        known = {name.casefold(): i for i, row in enumerate(self._rows) for name in row[:2]}
        known |= {code: i for i, code in enumerate(self._codes)}
        chosen = set()
        for name in map(check_text, [languages] if isinstance(languages, str) else languages):
            if (number := known.get(name, known.get(name.casefold()))) is None:
                raise ArgumentError(
                    f"there is no language {name!r}", fix=choices(name, self._codes)
                )
            chosen.add(number)
        if not chosen:
            raise ArgumentError("there are no languages to choose from", fix="Name some")
        kept, old = sorted(chosen), self._arrays
        wanted = np.isin(old["columns"], kept)
        rows = np.repeat(np.arange(len(old["keys"])), old["sizes"])[wanted]
        used, sizes = np.unique(rows, return_counts=True)
        arrays = {
            "keys": old["keys"][used],
            "sizes": sizes.astype(old["sizes"].dtype),
            "columns": np.searchsorted(kept, old["columns"][wanted]).astype(old["columns"].dtype),
            "weights": old["weights"][wanted],
        }
        return self._of([self._rows[i] for i in kept], arrays)

    def identify(self, text: str) -> str | None:
        """Return the likeliest language, or `None` if no letter belongs to any of them."""
        best = self._score(text if type(text) is str else check_text(text), False, None)
        return None if best is None else self._codes[best]

    def rank(self, text: str, n: int | None = 5) -> Rows[Guess]:
        """Return the `n` likeliest languages. The probabilities of all of them sum to one."""
        scores = self._score(check_text(text), True, None)
        shares = softmax(np.array(scores)).tolist() if scores else []
        order = sorted(range(len(shares)), key=lambda i: -scores[i])[:n]
        return Rows(
            Guess._fields, (Guess(self._codes[i], self._rows[i][1], shares[i]) for i in order)
        )

    def log_odds(self, text: str) -> dict[str, float]:
        """Return each language's log probability less the best, if any has the text's letters."""
        scores = self._score(check_text(text), True, None) or []
        best = max(scores, default=0)
        return {code: score - best for code, score in zip(self._codes, scores, strict=False)}

    def steps(self, text: str) -> Rows[tuple[Any, ...]]:
        """Return each word's log probability in the best three languages, less its highest."""
        seen: list[tuple[str, list[float]]] = []
        scores = self._score(check_text(text), True, seen) or []
        best = sorted(range(len(scores)), key=lambda i: -scores[i])[:3]
        rows = [("(prior)", [float(row[2]) for row in self._rows]), *seen] if seen else []
        header = ["word", *(self._codes[i] for i in best)]
        return Rows(header, ((word, *(each[i] for i in best)) for word, each in rows))

    def save(self, path: StrPath) -> None:
        container.save(path, _KIND, 1, self._rows, self._arrays)

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with container.load(path, _KIND, 1) as (rows, arrays):
            return cls._of(rows, {name: array.copy() for name, array in arrays.items()})

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (self._rows, self._arrays)

    def __repr__(self) -> str:
        return f"<LanguageIdentifier of {len(self._codes)} languages>"


@cache
def _shipped() -> LanguageIdentifier:
    return LanguageIdentifier.load(SHIPPED)


_among = lru_cache(16)(LanguageIdentifier)


def identify_language(text: str, *, languages: Iterable[str] | None = None) -> str | None:
    """Return the ISO 639-1 code of a text's language, or `None` if it has no known letters.

    >>> identify_language("Où est la gare ?"), identify_language("12:45")
    ('fr', None)
    """
    if languages is None:
        return _shipped().identify(text)
    return _among(languages if isinstance(languages, str) else tuple(languages)).identify(text)
