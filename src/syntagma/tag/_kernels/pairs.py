"""Tagged tokens: checking that they are pairs, taking them apart, and writing them."""

from collections.abc import Sequence
from typing import Any

import cython


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_pair(pair: Any) -> cython.bint:
    return type(pair) is tuple and len(cython.cast(tuple, pair)) == 2


def are_pairs(sentences: list[Any]) -> bool:
    """Say whether these are lists of pairs, and not all empty, so that no slower check is due."""
    for sentence in sentences:
        if type(sentence) is not list:
            return False
        for pair in cython.cast(list, sentence):
            if not _is_pair(pair):
                return False
    return any(sentences)


def column(sentences: list[Any], place: cython.bint) -> Any:
    """Return all the tokens, or with `place` 1 the tags. It is `None` unless `are_pairs` holds."""
    found = []
    for sentence in sentences:
        if type(sentence) is not list:
            return None
        for pair in cython.cast(list, sentence):
            if not _is_pair(pair):
                return None
            found.append(cython.cast(tuple, pair)[place])
    return found


def tuple2str(tagged_token: Sequence[Any], sep: Any = "/") -> str:
    """Write a token with its tag, if it has one, as in `fly/NN`."""
    word, tag = tagged_token
    return str(word) if tag is None else f"{word}{sep}{tag}"
