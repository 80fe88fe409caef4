"""A sentence tokenizer that learns from raw text, after Kiss and Strunk (2006)."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

from syntagma.core.checks import check_tokens
from syntagma.tokenize._kernels.source import Lexicon, Role
from syntagma.tokenize.languages import find_language
from syntagma.tokenize.scanning import SentenceTokenizer, WhitespaceTokenizer

if TYPE_CHECKING:
    from syntagma.core.writing import StrPath

_KIND = "sentence tokenizer"
_LEAST_SCORE = 0.3
_EDGES = "\"'()[]{}“”‘’«»,;:"


class PunktParameters:
    """Words to give a `PunktSentenceTokenizer` in place of a text to learn them from."""

    def __init__(self) -> None:
        self.abbrev_types: set[str] = set()
        self.sent_starters: set[str] = set()


class PunktSentenceTokenizer(SentenceTokenizer):
    """`sent_tokenize`, with the abbreviations and the sentence starters of the user's own text.

    >>> tokenizer = PunktSentenceTokenizer(abbreviations=["temp"])
    >>> tokenizer.tokenize("Check the temp. daily. It drifts.")
    ['Check the temp. daily.', 'It drifts.']
    """

    def __init__(
        self,
        train_text: str | PunktParameters | None = None,
        verbose: bool = False,
        *,
        language: str = "english",
        abbreviations: Iterable[str] = (),
        starters: Iterable[str] = (),
    ) -> None:
        super().__init__(language)
        if isinstance(train_text, PunktParameters):
            abbreviations = check_tokens(abbreviations) + check_tokens(train_text.abbrev_types)
            starters = check_tokens(starters) + check_tokens(train_text.sent_starters)
            train_text = None
        self._abbreviations = frozenset(a.lower().rstrip(".") for a in check_tokens(abbreviations))
        self._starters = frozenset(map(str.lower, check_tokens(starters)))
        self.train(train_text or "", verbose)

    @property
    def abbreviations(self) -> frozenset[str]:
        """Those given and those learned, in lower case and without their last period."""
        return self._abbreviations

    @property
    def starters(self) -> frozenset[str]:
        """The words whose capital shows that a sentence has ended, even at an abbreviation."""
        return self._starters

    def train(self, train_text: str, verbose: bool = False) -> Self:
        """Add what a text teaches. `verbose` prints the abbreviations."""
        if chunks := WhitespaceTokenizer().tokenize(train_text):
            words = [word for chunk in chunks if (word := chunk.strip(_EDGES))]
            self._abbreviations |= _abbreviations(words)
            self._starters |= _starters(words)
        self._lexicon = _lexicon_of(self.language, self._abbreviations, self._starters)
        if verbose:
            print("Abbreviations:", *sorted(self._abbreviations))
        return self

    def tokenize(self, text: str, realign_boundaries: bool = True) -> list[str]:
        """Return the sentences. A closing quote or bracket always stays with its own."""
        return SentenceTokenizer.tokenize(self, text)

    sentences_from_text = tokenize

    def save(self, path: "StrPath") -> None:
        from syntagma.core import container

        container.save(path, _KIND, 1, self.__getstate__(), {})

    @classmethod
    def load(cls, path: "StrPath") -> Self:
        from syntagma.core import container

        with container.load(path, _KIND, 1) as (settings, _):
            return cls(**settings)

    def __getstate__(self) -> dict[str, Any]:
        lists = {"abbreviations": sorted(self._abbreviations), "starters": sorted(self._starters)}
        return {"language": self.language, **lists}

    def __setstate__(self, state: dict[str, Any]) -> None:
        PunktSentenceTokenizer.__init__(self, **state)


@lru_cache(8)  # Programs make a new tokenizer for each text.
def _lexicon_of(name: str, abbreviations: frozenset[str], starters: frozenset[str]) -> Lexicon:
    language = find_language(name)
    roles = language.roles(abbreviations)
    roles |= {word: roles.get(word, 0) | Role.STARTER for word in starters}
    return Lexicon(roles, language.dotted_ordinals)


def _abbreviations(words: list[str]) -> set[str]:
    """Find the short words that are followed by a period far more often than chance allows."""
    counts = Counter(word.lower() for word in words)
    dotted = {word[:-1]: n for word, n in counts.items() if word[-1] == "." and word[-2:] != ".."}
    chance = min(0.5, sum(dotted.values()) / (len(words) or 1))
    found = set()
    for word, with_period in dotted.items():
        letters = word.replace(".", "")
        if with_period < 2 or len(letters) < 2 or not letters.isalpha():
            continue
        without = counts[word] + counts[word + "?"] + counts[word + "!"]
        ratio = with_period * math.log(0.99 / chance) + without * math.log(0.01 / (1 - chance))
        weight = math.exp(-len(letters)) * (word.count(".") + 1) * math.pow(len(letters), -without)
        if 2 * ratio * weight >= _LEAST_SCORE:
            found.add(word)
    return found


def _starters(words: list[str]) -> set[str]:
    """Find the words that have a capital only after a stop, and are in lower case elsewhere."""
    lower: set[str] = set()
    after_stop: set[str] = set()
    inside: set[str] = set()
    for before, word in zip([".", *words], words, strict=False):
        if word.islower():
            lower.add(word)
        elif word.istitle():
            (after_stop if before[-1] in ".!?" else inside).add(word.lower())
    return {word for word in (lower & after_stop) - inside if word.isalpha()}
