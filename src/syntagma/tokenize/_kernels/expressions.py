"""Longest matches of listed expressions in a list of tokens."""

from typing import Any

import cython


@cython.ccall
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


def merged(tokens: list[str], trie: dict[Any, Any], separator: str) -> list[str]:
    """Join each match into one token, in place."""
    size: cython.Py_ssize_t = 0
    done: cython.Py_ssize_t = 0
    start: cython.Py_ssize_t
    stop: cython.Py_ssize_t
    for start, stop in longest_matches(tokens, trie):
        for i in range(done, start):
            tokens[size] = tokens[i]
            size += 1
        tokens[size] = separator.join(tokens[start:stop])
        size, done = size + 1, stop
    del tokens[size:done]
    return tokens
