"""Joining tokens back into text."""

from collections.abc import Iterable

from syntagma.tokenize._kernels.joining import joined


class TreebankWordDetokenizer:
    """Undoes `word_tokenize`, as far as tokens without their offsets allow.

    >>> TreebankWordDetokenizer().detokenize(['"', "It", "is", "n't", "$", "5", ".", '"'])
    '"It isn\\'t $5."'
    """

    def detokenize(self, tokens: Iterable[str], convert_parentheses: bool = False) -> str:
        """Join `tokens`. With `convert_parentheses`, `-LRB-` and the like become brackets."""
        return joined(tokens, convert_parentheses)

    tokenize = detokenize

    def __repr__(self) -> str:
        return "TreebankWordDetokenizer()"
