"""Constituents as a column: each word has its part of the brackets, as in CoNLL-2012.

For `(S (NP Dogs) (VP chase (NP cats)))` they are `(S(NP*)`, `(VP*` and `(NP*)))`. The root and
the tags are left out.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from syntagma.core.errors import FormatError
from syntagma.doc.columns import Columns
from syntagma.tree import Tree
from syntagma.tree._kernels.brackets import escaped

ROOT = "ROOT"

_PENN = str.maketrans({"(": "-LRB-", ")": "-RRB-"})
_NEEDS_CARE = re.compile(r"[()\s\\]")


class SentenceTree(Tree):
    """The tree of a sentence."""

    __slots__ = ()

    @property
    def fallback(self) -> bool:
        """Whether the sentence was too long to parse whole, so the root only joins its parts."""
        return self.label() == ROOT and len(self) > 1


def _tags(columns: Columns, start: int = 0, stop: int | None = None) -> list[str]:
    columns.require("brackets", "constituents")
    own = columns.strings("xpos", start, stop)
    if all(own):
        return own
    return [a or b or "X" for a, b in zip(own, columns.strings("upos", start, stop), strict=True)]


def tree_of(columns: Columns, start: int, stop: int) -> SentenceTree:
    root = SentenceTree(ROOT, [])
    path: list[Tree] = [root]
    words = _tags(columns, start, stop), columns.words.forms.strings(start, stop)
    for bit, tag, form in zip(columns.strings("brackets", start, stop), *words, strict=True):
        opened, _, closed = bit.rpartition("*")
        for label in opened.split("(")[1:]:
            path[-1].append(phrase := Tree(label, []))
            path.append(phrase)
        path[-1].append(Tree(tag, [form]))
        if len(closed) >= len(path):
            break
        del path[len(path) - len(closed) :]
    else:
        if len(path) == 1:
            return root
    cause = f"the brackets of {columns.text_between(start, stop)[:60]!r} do not balance"
    raise FormatError(cause, at=columns.source, fix="Analyse its text again")


def bits_of(tree: Tree) -> list[str]:
    """Return the column for a tree whose words all have tags. Its own label is left out."""
    bits: list[str] = []
    opened = ""
    waiting: list[Any] = tree[::-1]
    while waiting:
        node = waiting.pop()
        if node is None:
            bits[-1] += ")"
        elif isinstance(node[0], Tree):
            opened += f"({node.label()}"
            waiting += None, *reversed(node)
        else:
            bits.append(opened + "*")
            opened = ""
    return bits


def phrases_of(bits: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """Yield the first word, the last word and the label of each bracket, children first."""
    path: list[tuple[int, str]] = []
    for word, bit in enumerate(bits):
        opened, _, closed = bit.rpartition("*")
        path += [(word, label) for label in opened.split("(")[1:]]
        for _ in closed:
            first, label = path.pop()
            yield first, word, label


def lines(columns: Columns) -> str:
    """Return a tree on each line, with brackets in words spelt as the Penn Treebank does."""
    tags = _tags(columns)
    spellings = {tag: spelt(tag) for tag in set(tags)}
    forms = columns.words.forms
    words = forms._replace(names=[*map(spelt, forms.names)]).strings()
    bits = columns.strings("brackets")
    parts = {bit: bit.replace("(", " (").rpartition("*") for bit in set(bits)}
    pieces = [
        f"{opened} ({spellings[tag]} {word}){closed}"
        for (opened, _, closed), tag, word in zip(
            map(parts.__getitem__, bits), tags, words, strict=True
        )
    ]
    return "".join(f"({ROOT}{''.join(pieces[i:j])})\n" for i, j in columns.sentence_bounds())


def spelt(word: str) -> str:
    """Return a word or a label as it can stand in a bracketed tree."""
    if not _NEEDS_CARE.search(word):
        return word
    return escaped("_".join(word.translate(_PENN).split()), "()")
