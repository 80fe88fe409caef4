"""Words that a grammar lacks."""

import difflib
from collections.abc import Collection, Hashable, Sequence
from typing import Any
from unicodedata import normalize

from syntagma.core.errors import SyntagmaError


class UnknownWordError(SyntagmaError, ValueError):
    """A sentence has a word that the grammar does not."""


def nearest(word: Hashable, known: Collection[Any]) -> list[str]:
    """Return up to three known words like this one, those that differ only in case first."""
    folded: dict[str, list[str]] = {}
    for each in known:
        folded.setdefault(str(each).lower(), []).append(str(each))
    close = difflib.get_close_matches(str(word).lower()[:100], folded, cutoff=0.6)
    return [spelling for each in close for spelling in folded[each]][:3]


def describe_unknown(tokens: Sequence[Hashable], known: Collection[Any]) -> tuple[str, str]:
    """Return the cause and the fix for a sentence that has unknown words."""
    unknown = list(dict.fromkeys(token for token in tokens if token not in known))
    more = f" and {len(unknown) - 10} more" if len(unknown) > 10 else ""
    cause = f"the grammar does not cover {', '.join(map(repr, unknown[:10]))}{more}"
    if len(str(unknown[0]).split()) > 1:
        return cause, "Split the sentence into tokens first"
    near = nearest(unknown[0], known)
    if near and normalize("NFC", near[0]) == normalize("NFC", str(unknown[0])):
        return cause, f"It is {unknown[0]!a} here and {near[0]!a} there, so normalise both"
    if near:
        return cause, f"For {unknown[0]!r}, did you mean {' or '.join(map(repr, near))}?"
    return cause, f"Add a rule for {unknown[0]!r}"


def check_coverage(tokens: Sequence[Hashable], known: Collection[Any]) -> None:
    if not all(token in known for token in tokens):
        cause, fix = describe_unknown(tokens, known)
        raise UnknownWordError(cause, fix=fix)
