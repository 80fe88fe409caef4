"""Longest matches of listed expressions in a list of tokens."""

from typing import Any

import cython


def longest_matches(tokens: list[str], trie: dict[Any, Any]) -> list[tuple[int, int]]:
    """Return the start and the stop of each match. The key `None` ends an expression in `trie`."""
    matches = []
    start: cython.Py_ssize_t = 0
    node: dict[Any, Any] | None
    while start < len(tokens):
        stop = position = start + 1
        node = trie.get(tokens[start])
        while node is not None and position < len(tokens):
            node = node.get(tokens[position])
            position += 1
            if node is not None and None in node:
                stop = position
        if stop > start + 1:
            matches.append((start, stop))
        start = stop
    return matches
