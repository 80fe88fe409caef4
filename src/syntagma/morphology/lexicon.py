"""The words that are known, as a weighted transducer from analyses to forms."""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from syntagma.fst import FST
from syntagma.morphology import storage
from syntagma.morphology.spelling import LONGEST_WORD, Spelling
from syntagma.morphology.tags import BASES

# Weights are negative natural logarithms of rough frequencies.
_CAPITALIZED, _SHOUTED = 3, 5.5  # For a word written in other case than its own.
_COMMON = 15
_FALSE_TAILS = frozenset("let ken pen don rise".split())  # Leaflet, chicken, memorise.
PREFIXES = frozenset(
    "anti auto bio co counter cross cyber de dis eco fore geo hyper inter macro mega micro mini "
    "mis multi nano neo non out over post pre pseudo re semi sub super tele ultra un "
    "under up".split()
)


class Reading(NamedTuple):
    weight: float
    lemma: str
    tag: str

    def __str__(self) -> str:
        return f"{self.lemma}+{self.tag}"


class Lexicon(NamedTuple):
    forms: FST
    false_splits: FST  # Accepts `moth+er` and `re+ally`.
    spelling: Spelling

    def save(self, path: Path, lemmas: Mapping[str, str]) -> None:
        """`lemmas` holds the answers for common words that have no tag, to save finding them."""
        changed = {word: lemma for word, lemma in lemmas.items() if word != lemma}
        texts = {"own": sorted(lemmas.keys() - changed.keys()), "words": sorted(changed)}
        texts["lemmas"] = [changed[word] for word in texts["words"]]
        arrays = {
            **self.forms.to_arrays("forms."),
            **self.false_splits.to_arrays("false splits."),
            **self.spelling.rules.to_arrays("rules."),
            **{
                f"listed.{name}": np.frombuffer(" ".join(words).encode(), np.uint8)
                for name, words in texts.items()
            },
        }
        storage.save(path, {"marks": self.spelling.marks, "repairs": self.spelling.repairs}, arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        prefixes = "forms.", "false splits."
        with storage.load(path, *prefixes) as (_, arrays):
            forms, false_splits = (FST.from_arrays(arrays, prefix) for prefix in prefixes)
            return cls(forms, false_splits, Spelling.load(path))

    def exact_readings(self, word: str, penalty: float = 0) -> list[Reading]:
        found = []
        for analysis, weight in self.forms.analyze_weighted(word):
            lemma, _, tag = analysis.partition("+")
            found.append(Reading(weight + penalty, lemma, tag))
        return found

    def readings(self, word: str) -> list[Reading]:
        """Return the readings of a word, likeliest first. Its capitals may be the sentence's."""
        word = word.replace("’", "'")
        found, lower = self.exact_readings(word), word.lower()
        if word == lower:
            return found
        if word.isupper() and len(word) > 1:
            found += self.exact_readings(lower, _SHOUTED)
            found += self.exact_readings(word.capitalize(), _SHOUTED)
        else:
            found += self.exact_readings(lower, _CAPITALIZED)
        return sorted(found)

    def has(self, lemma: str, word_class: str) -> bool:
        tags = ["N+SG", "N+PL"] if word_class == "N" else [BASES[word_class]]
        return any(self.forms.generate(f"{lemma}+{tag}") for tag in tags)

    def weight(self, word: str) -> float:
        """Return the weight of a word's likeliest reading."""
        return next((weight for _, weight in self.forms.analyze_weighted(word)), math.inf)

    def is_common(self, word: str) -> bool:
        return self.weight(word) <= _COMMON

    def tails(self, word: str) -> Iterator[tuple[str, str]]:
        """Yield each way to cut a prefix or a common word off the front, the shortest first."""
        for cut in range(2, len(word) - 2 if len(word) <= LONGEST_WORD else 0):
            front, tail = word[:cut], word[cut:]
            long_enough = cut > 2 and len(word) > 6 and tail not in _FALSE_TAILS
            if front in PREFIXES or (long_enough and self.is_common(front)):
                yield front, tail


def listed_lemmas() -> dict[str, str]:
    with storage.load(storage.PATH, "listed.") as (_, arrays):
        own, words, lemmas = (
            arrays[f"listed.{name}"].tobytes().decode().split()
            for name in ("own", "words", "lemmas")
        )
        return dict(zip(own + words, own + lemmas, strict=True))


@cache
def english() -> Lexicon:
    return Lexicon.load(storage.PATH)
