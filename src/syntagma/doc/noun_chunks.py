"""Base noun phrases, read off the dependency tree."""

from functools import lru_cache

from syntagma.doc.columns import Columns

_NOMINAL = frozenset({"NOUN", "PROPN", "PRON"})
_BEFORE = frozenset({"amod", "compound", "det", "nmod", "nummod", "flat", "goeswith"})
_AFTER = ("flat", "goeswith")


def noun_chunks(columns: Columns, start: int, stop: int) -> list[tuple[int, int]]:
    """Return each noun or pronoun with its modifiers to the left and the rest of its name."""
    columns.require("head", "dependencies")
    columns.require("upos", "tags")
    if start >= stop:
        return []
    tags, relations = columns.strings("upos", start, stop), columns.strings("deprel", start, stop)
    heads = [head - start for head in columns.numbers["head"][start:stop].tolist()]
    size = stop - start
    leftmost = list(range(size))  # Of each word's whole subtree.
    firsts, lasts = list(range(size)), list(range(size))
    inner = [False] * size
    for word, head in enumerate(heads):
        if not 0 <= head < size:
            continue
        if word < head:
            first = leftmost[word]
            if first < leftmost[head]:
                leftmost[head] = first
            if first < firsts[head] and _modifies(relations[word]):
                firsts[head] = first
        elif relations[word].startswith(_AFTER):
            lasts[head], inner[word] = word, True
    chunks: list[tuple[int, int]] = []
    limit = size
    for word in reversed(range(size)):
        if tags[word] in _NOMINAL and not inner[word] and word < limit:
            chunks.append((start + firsts[word], start + min(lasts[word] + 1, limit)))
            limit = firsts[word]
    return chunks[::-1]


@lru_cache(512)
def _modifies(relation: str) -> bool:
    """Only a possessor or a title among the nominal modifiers belongs to the base phrase."""
    basic = relation.partition(":")[0]
    return basic in _BEFORE and (basic != "nmod" or relation in ("nmod:poss", "nmod:desc"))
