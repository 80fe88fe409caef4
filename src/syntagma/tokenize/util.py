"""Offsets for the tokens of a tokenizer that gives none."""

from collections.abc import Iterable

from syntagma.core.checks import check_text, check_tokens
from syntagma.core.errors import ArgumentError
from syntagma.tokenize._kernels.pieces import spans_of
from syntagma.tokenize.api import Offsets


def align_tokens(tokens: Iterable[str], sentence: str) -> list[Offsets]:
    """Return where each token first stands after the one before it.

    >>> align_tokens(["I", "ca", "n't"], " I can't")
    [(1, 2), (3, 5), (5, 8)]
    """
    spans = spans_of(check_text(sentence), listed := check_tokens(tokens))
    if len(spans) < len(listed):
        end = spans[-1][1] if spans else 0
        cause = f"{listed[len(spans)]!r} is not in the text after offset {end}"
        fix = "Use a tokenizer's span_tokenize"
        raise ArgumentError(cause, at=f"token {len(spans) + 1}", fix=fix)
    return spans
