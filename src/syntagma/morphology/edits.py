"""A lemma as an edit of its word: change the ends, then set the letter case."""

from difflib import SequenceMatcher
from typing import NamedTuple

CASINGS = ("lower", "keep", "title", "upper")


class Edit(NamedTuple):
    """Turns a lower-case word into its lemma. It applies to words that have the old ends."""

    old_prefix: str
    new_prefix: str
    old_suffix: str
    new_suffix: str

    def __str__(self) -> str:
        return "\t".join(self)


def find_edit(word: str, lemma: str) -> Edit:
    """Return the edit that keeps the longest stretch which the two have in common.

    >>> find_edit("tries", "try"), find_edit("gemacht", "machen")[:2]
    (Edit(old_prefix='', new_prefix='', old_suffix='ies', new_suffix='y'), ('ge', ''))
    """
    if word == lemma:
        return Edit("", "", "", "")
    i, j, size = SequenceMatcher(None, word, lemma, autojunk=False).find_longest_match()
    return Edit(word[:i], lemma[:j], word[i + size :], lemma[j + size :])
