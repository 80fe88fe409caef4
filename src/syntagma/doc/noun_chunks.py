"""Base noun phrases, read off the dependency tree."""

from syntagma.doc.columns import Columns

_NOMINAL = frozenset({"NOUN", "PROPN", "PRON"})
_BEFORE = frozenset({"amod", "compound", "det", "nmod", "nummod", "flat", "goeswith"})
_AFTER = frozenset({"flat", "goeswith"})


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
        relation = relations[word].partition(":")[0]
        if word < head:
            leftmost[head] = min(leftmost[head], leftmost[word])
            if _modifies(relations[word], relation):
                firsts[head] = min(firsts[head], leftmost[word])
        elif relation in _AFTER:
            lasts[head], inner[word] = word, True
    chunks: list[tuple[int, int]] = []
    limit = size
    for word in reversed(range(size)):
        if tags[word] in _NOMINAL and not inner[word] and word < limit:
            chunks.append((start + firsts[word], start + min(lasts[word] + 1, limit)))
            limit = firsts[word]
    return chunks[::-1]


def _modifies(relation: str, basic: str) -> bool:
    """Only a possessor or a title among the nominal modifiers belongs to the base phrase."""
    return basic in _BEFORE and (basic != "nmod" or relation in ("nmod:poss", "nmod:desc"))
