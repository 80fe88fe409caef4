"""What the reranker sees of a tree."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Final, NamedTuple

import numpy as np

from syntagma.core.errors import ArgumentError, choices
from syntagma.parse.treebank._kernels.contrasts import Contrast, Index
from syntagma.parse.treebank.binary import Floats, Ints
from syntagma.parse.treebank.cleaning import spelling
from syntagma.parse.treebank.frames import is_verb
from syntagma.parse.treebank.numbering import END, PARENT, Numbering
from syntagma.tree import Tree

SCOPES: Final = ("tag", "phrase", "child")
# Each is a label (L), a string (S) or a number (N). Those from `child` on are only for children.
ATTRIBUTES: Final = {
    "": "N", "label": "L", "parent": "L", "head": "S", "tag": "L", "class": "S",
    "before": "S", "first": "S", "last": "S", "after": "S",
    "tag_before": "L", "first_tag": "L", "last_tag": "L", "tag_after": "L",
    "length": "N", "words_left": "N", "head_child": "L",
    "child": "L", "previous": "L", "earlier": "L", "next": "L", "side": "N",
    "child_head": "S", "child_tag": "L", "child_length": "N", "distance": "N",
    "child_before": "S", "child_first": "S", "previous_tag": "L", "earlier_tag": "L",
    "child_object": "S", "parallel": "N",
}  # fmt: skip
TEMPLATES: Final = """\
tag: label head
tag: label class parent
tag: label before
tag: label after
tag: label class tag_before
tag: label class tag_after
tag: label tag_before tag_after
phrase: label parent head_child
phrase: label parent tag
phrase: label parent head
phrase: label length words_left
phrase: label parent length
phrase: label before
phrase: label first
phrase: label last
phrase: label after
phrase: label parent before
phrase: label parent first
phrase: label last after
phrase: label before first
phrase: label length after
phrase: label tag_before first_tag
phrase: label last_tag tag_after
phrase: label tag_before tag_after
phrase: label first_tag last_tag
child: label child previous next
child: label parent child previous
child: label child previous earlier side
child: label tag child child_tag side
child: label head child side
child: label head child previous
child: label tag child child_head side
child: label head child_head side
child: label head_child child side distance
child: label child child_head distance
child: label child child_length next
child: label child previous child_before
child: label child previous child_first
child: label child child_head child_object
child: label previous parallel next
child: label previous earlier_tag child_tag
child: label previous previous_tag child_head
"""

_FIELDS = 5
_COMMON = 30  # A word seen so often is a class of its own.


class Contrasts(NamedTuple):
    """The features that some of a sentence's candidates have and others lack."""

    candidates: Ints  # With `parts`, each use of a part by a candidate.
    parts: Ints
    features: Ints  # Those of one part after another.
    sizes: Ints

    def scores(self, weights: Any, size: int) -> Floats:
        owners = np.repeat(np.arange(len(self.sizes)), self.sizes)
        by_part = np.bincount(owners, weights[self.features], len(self.sizes))
        return np.bincount(self.candidates, by_part[self.parts], size).astype(float)

    def amounts(self, shares: Floats) -> Floats:
        """Return how much each entry of `features` counts, if each candidate has its share."""
        by_part = np.bincount(self.parts, shares[self.candidates], len(self.sizes))
        return np.repeat(by_part, self.sizes).astype(float)


def rare_class(word: str) -> str:
    shape = "0" if any(map(str.isdigit, word)) else "a" if word == word.lower() else "A"
    return f"<{shape} -{word[-2:].lower()}>" if word.isalpha() else f"<{shape} *>"


def common_words(trees: Iterable[Tree]) -> tuple[list[str], list[str]]:
    """Return the words that are their own class, and the classes of the others."""
    words = [spelling(word) for tree in trees for word in tree.leaves()]
    counts = Counter(map(str.lower, words))
    classes = sorted({rare_class(word) for word in set(words)})
    return [word for word, count in counts.items() if count >= _COMMON], classes


class Describer:
    """Reads templates such as `phrase: label first`, and applies them to candidates."""

    def __init__(self, numbering: Numbering, common: Iterable[str], templates: str) -> None:
        self.numbering, self._common = numbering, frozenset(common)
        self._lines = [line.replace(":", " ").split() for line in templates.splitlines()]
        self._lines = [line for line in self._lines if line]
        self._templates = np.array([*map(_compiled, self._lines)], np.int32).reshape(-1, 6)
        self._verbs = np.array([0, *map(is_verb, numbering.labels), 0], np.int32)

    def words(self, words: Sequence[str]) -> Ints:
        numbering, rows = self.numbering, []
        for word in map(spelling, words):
            kind = word.lower() if word.lower() in self._common else rare_class(word)
            rows.append((*numbering.word(word, True)[1:], numbering.string_numbers.get(kind, 0)))
        return np.array(rows, np.int32)

    def contrasts(self, index: Index, words: Ints, nodes: Ints, noting: int = -1) -> Contrasts:
        if (nodes[nodes[:, PARENT] < 0, END] != len(words)).any():
            raise ArgumentError("the candidates are not all trees of the same words")
        return Contrasts(*Contrast(index, self._templates, self._verbs, words, nodes).run(noting))

    def name(self, feature: Sequence[int]) -> str:
        scope, *names = self._lines[feature[0]]
        known: dict[str, Any] = {"L": self.numbering.labels, "S": self.numbering.strings}

        def shown(name: str, value: int) -> object:
            if (strings := known.get(ATTRIBUTES[name])) is None:
                return value
            return "none" if value < 0 else strings[value - 1] if 0 < value <= len(strings) else "?"

        pairs = zip(names, feature[1:], strict=False)
        return f"{scope}: " + " ".join(f"{name}={shown(name, value)}" for name, value in pairs)


def _compiled(line: list[str]) -> list[int]:
    scope, *names = line
    at = " ".join([f"{scope}:", *names])
    if scope not in SCOPES:
        raise ArgumentError(f"there is no scope {scope!r}", at=at, fix=choices(scope, SCOPES))
    order = list(ATTRIBUTES)
    allowed = order[
        1 : {"tag": order.index("head_child"), "phrase": order.index("child")}.get(scope)
    ]
    for name in names:
        if name not in allowed:
            raise ArgumentError(f"a {scope} has no {name!r}", at=at, fix=choices(name, allowed))
    if not 0 < len(names) <= _FIELDS:
        raise ArgumentError(f"a template has from 1 to {_FIELDS} attributes", at=at)
    return [SCOPES.index(scope), *map(order.index, names), *[0] * (_FIELDS - len(names))]
