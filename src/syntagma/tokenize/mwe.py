"""Merging listed expressions of several words into single tokens."""

from collections.abc import Iterable, Iterator
from typing import Any

from syntagma.core.checks import check_tokens
from syntagma.tokenize._kernels.expressions import longest_matches, merged
from syntagma.tokenize.api import Offsets, Tokenizer
from syntagma.tokenize.scanning import TreebankWordTokenizer, word_tokenize


class MWETokenizer(Tokenizer):
    """Joins the longest listed expression at each place, in tokens or in a text's words.

    >>> MWETokenizer([("New", "Delhi")]).tokenize(["in", "New", "Delhi", "."])
    ['in', 'New_Delhi', '.']
    """

    def __init__(self, mwes: Iterable[Iterable[str]] | None = None, separator: str = "_") -> None:
        self.separator = separator
        self._trie: dict[Any, Any] = {}
        for expression in mwes or ():
            self.add_mwe(expression)

    def add_mwe(self, mwe: Iterable[str]) -> None:
        node = self._trie
        for word in check_tokens(mwe):
            node = node.setdefault(word, {})
        node[None] = None

    def tokenize(self, text: str | Iterable[str]) -> list[str]:
        tokens = word_tokenize(text) if isinstance(text, str) else check_tokens(text)
        return merged(tokens, self._trie, self.separator)

    def span_tokenize(self, text: str | Iterable[str]) -> Iterator[Offsets]:
        """Return offsets in characters for a text, and in tokens for a list of tokens."""
        if isinstance(text, str):
            spans = list(TreebankWordTokenizer().span_tokenize(text))
            tokens = [text[start:end] for start, end in spans]
        else:
            tokens = check_tokens(text)
            spans = [(i, i + 1) for i in range(len(tokens))]
        stops = dict(longest_matches(tokens, self._trie))
        start = 0
        while start < len(tokens):
            stop = stops.get(start, start + 1)
            yield spans[start][0], spans[stop - 1][1]
            start = stop
