"""Word error rate."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError
from syntagma.metrics.distance import edit_distance, numbered

Texts = str | Iterable[str]

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTERS = rf"[[\p{{L}}\p{{M}}\p{{N}}\u200c\u200d]--[{UNSPACED}]]+"
_WORD = regex.compile(
    rf"(?V1)[{UNSPACED}]\p{{M}}*|{_LETTERS}(?:(?:'|(?<=\d)[.,](?=\d)){_LETTERS})*"
)


class WordErrors(NamedTuple):
    substitutions: int
    deletions: int
    insertions: int
    words: int  # In the reference.

    @property
    def rate(self) -> float:
        return (self.substitutions + self.deletions + self.insertions) / max(self.words, 1)


def word_error_rate(reference: Texts, hypothesis: Texts, *, normalize: bool = True) -> float:
    """Return the word edits from a reference to a hypothesis, for each word of the reference.

    Two lists of texts give all their edits over all their words. Case and punctuation are ignored,
    hyphens part words, and in scripts without spaces each character counts as a word. Numbers and
    spellings stay as they are. Without `normalize`, words are whatever lies between spaces.

    >>> word_error_rate("The cat sat down.", "the cat sat"), word_error_rate("", "you")
    (0.25, 1.0)
    """
    pairs = _pairs(reference, hypothesis, normalize)
    edits: int = sum(edit_distance(one, other) for one, other in pairs)
    return edits / max(sum(len(words) for words, _ in pairs), 1)


def word_errors(reference: Texts, hypothesis: Texts, *, normalize: bool = True) -> WordErrors:
    """Return the counts behind `word_error_rate`.

    >>> word_errors("recognize speech", "wreck a nice beach")
    WordErrors(substitutions=2, deletions=0, insertions=2, words=2)
    """
    pairs = _pairs(reference, hypothesis, normalize)
    edits = Counter(edit.tag for pair in pairs for edit in Levenshtein.editops(*numbered(*pair)))
    words = sum(len(words) for words, _ in pairs)
    return WordErrors(edits["replace"], edits["delete"], edits["insert"], words)


def _pairs(reference: Texts, hypothesis: Texts, normalize: bool) -> list[tuple[list[str], ...]]:
    def words(text: str) -> list[str]:
        if not normalize:
            return check_text(text).split()
        folded = unicodedata.normalize("NFKC", check_text(text)).casefold().replace("’", "'")
        return [word.replace(",", "") for word in _WORD.findall(folded)]

    def each(texts: Texts) -> Iterable[str]:
        return texts if isinstance(texts, Iterable) and not isinstance(texts, str) else [texts]

    one, other = [*map(words, each(reference))], [*map(words, each(hypothesis))]
    if len(one) != len(other):
        fix = "Pass two texts, or two lists of as many texts; join tokens with spaces"
        raise ArgumentError(f"there are {len(one):,} references for {len(other):,} texts", fix=fix)
    return list(zip(one, other, strict=True))
