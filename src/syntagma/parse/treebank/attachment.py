"""Baselines that attach a prepositional phrase to the verb or to the noun, from four head words."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple, Self

from syntagma.core import container
from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.parse.treebank.frames import verb_lemma

Case = tuple[str, str, str, str, str]  # The verb, its object, the preposition, its object, N or V.

KIND, _VERSION = "attachment model", 1
METHODS = ("noun", "preposition", "association", "backoff")

_VERB, _NOUN, _PREPOSITION = range(3)
_LEVELS = [[c for c in combinations(range(4), n) if _PREPOSITION in c] for n in (4, 3, 2, 1)]
_NUMBER = re.compile(r"[\d.,/]*\d[\d.,/]*")


class Evidence(NamedTuple):
    words: str
    noun: int
    verb: int


class PPAttacher:
    """Make one with `train`. It answers `N` or `V`, and `N` when the evidence is even.

    >>> model = PPAttacher.train([("eat", "pizza", "with", "forks", "V")])
    >>> model.classify("eat", "rice", "with", "spoons"), model.classify("eat", "lots", "of", "it")
    ('V', 'N')
    """

    def __init__(self, method: str, cases: Iterable[Sequence[str]]) -> None:
        if method not in METHODS:
            raise ArgumentError(f"there is no method {method!r}", fix=choices(str(method), METHODS))
        self.method, self._cases = method, list(_checked(cases))
        self._prepositions = {case[_PREPOSITION] for case in self._cases}
        kept = [(_VERB,), (_NOUN,), (), *(each for level in _LEVELS for each in level)]
        self._counts = Counter(
            (_pattern(words, places), site)
            for words, site in ((self._normalised(case[:4]), case[4]) for case in self._cases)
            for places in kept
        )

    @classmethod
    def train(cls, cases: Iterable[Sequence[str]], *, method: str = "backoff") -> Self:
        """Learn from `ppattach.attachments`, or from (verb, noun, preposition, noun, N or V).

        `noun` always says N, `preposition` takes its commonest site, `association` compares
        P(preposition | verb) with P(preposition | noun) after Hindle and Rooth, and `backoff`
        uses the longest tuples that were seen, after Collins and Brooks.
        """
        return cls(method, cases)

    def steps(self, verb: str, noun1: str, prep: str, noun2: str) -> Rows[Evidence]:
        """Return the counts that were looked up, with `_` for any word."""
        words = self._normalised((verb, noun1, prep, noun2))
        return Rows(["Words", "Noun", "Verb"], self._decide(words)[1])

    def noun_prob(self, verb: str, noun1: str, prep: str, noun2: str) -> float:
        """Return the probability that the phrase goes with the noun."""
        return self._decide(self._normalised((verb, noun1, prep, noun2)))[0]

    def classify(self, verb: str, noun1: str, prep: str, noun2: str) -> str:
        return "N" if self.noun_prob(verb, noun1, prep, noun2) >= 0.5 else "V"

    def accuracy(self, cases: Iterable[Sequence[str]]) -> float:
        right = [self.classify(*case[:4]) == case[4] for case in _checked(cases)]
        return sum(right) / len(right)

    def _normalised(self, words: Sequence[str]) -> list[str]:
        if not all(isinstance(word, str) for word in words):
            raise ArgumentTypeError(f"expected four words, but got {words!r}")
        plain = ["NUM" if _NUMBER.fullmatch(word) else word.lower() for word in words]
        plain[_VERB] = verb_lemma(plain[_VERB])
        if self.method == "preposition" and words[_PREPOSITION] in self._prepositions:
            plain[_PREPOSITION] = words[_PREPOSITION]  # The published baseline keeps capitals.
        return plain

    def _evidence(self, words: Sequence[str], places: Sequence[int]) -> Evidence:
        pattern = _pattern(words, places)
        shown = " ".join("_" if word is None else word for word in pattern)
        return Evidence(shown, self._counts[pattern, "N"], self._counts[pattern, "V"])

    def _decide(self, words: Sequence[str]) -> tuple[float, list[Evidence]]:
        seen: list[Evidence] = []
        if self.method == "association":
            return self._association(words)
        for level in {"noun": [], "preposition": _LEVELS[-1:], "backoff": _LEVELS}[self.method]:
            seen += (found := [self._evidence(words, places) for places in level])
            nouns, verbs = sum(each.noun for each in found), sum(each.verb for each in found)
            if nouns != verbs:
                return nouns / (nouns + verbs), seen
        return 1.0, seen

    def _association(self, words: Sequence[str]) -> tuple[float, list[Evidence]]:
        """Each word's rate of taking the preposition is smoothed by one case of the usual rate."""
        places = [(_NOUN, _PREPOSITION), (_NOUN,), (_VERB, _PREPOSITION), (_VERB,), (_PREPOSITION,)]
        seen = [self._evidence(words, each) for each in places]
        noun_pair, noun, verb_pair, verb, preposition = seen
        size = len(self._cases)
        for_noun = (noun_pair.noun + preposition.noun / size) / (noun.noun + noun.verb + 1)
        for_verb = (verb_pair.verb + preposition.verb / size) / (verb.noun + verb.verb + 1)
        return for_noun / (for_noun + for_verb) if for_verb else 1.0, seen

    def save(self, path: StrPath) -> None:
        container.save(path, KIND, _VERSION, {"method": self.method, "cases": self._cases}, {})

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with container.load(path, KIND, _VERSION) as (data, _):
            return cls(data["method"], data["cases"])

    def __repr__(self) -> str:
        return f"<PPAttacher: {self.method}, from {len(self._cases):,} cases>"


def _pattern(words: Sequence[str], places: Sequence[int]) -> tuple[str | None, ...]:
    return tuple(word if i in places else None for i, word in enumerate(words))


def _checked(cases: Iterable[Any]) -> Iterator[Case]:
    number = 0
    for number, case in enumerate(cases, 1):
        match case:
            case [*rest, str(verb), str(noun1), str(prep), str(noun2), str(site)] if len(
                rest
            ) < 2 and site.upper() in ("N", "V"):
                yield verb, noun1, prep, noun2, site.upper()
            case _:
                fix = "Give a verb, a noun, a preposition, a noun, and N or V"
                raise ArgumentError(f"cannot read {case!r}", at=f"case {number}", fix=fix)
    if not number:
        raise ArgumentError("there are no cases")
