"""Labels, words and trees as the numbers that the head-driven kernels read."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from syntagma.core.errors import LimitError
from syntagma.parse.treebank._kernels.histories import Model, Table, flattened
from syntagma.parse.treebank.binary import Ints
from syntagma.parse.treebank.cleaning import spelling
from syntagma.parse.treebank.frames import is_verb, verb_lemma
from syntagma.tree import Tree
from syntagma.tree.heads import CONJUNCTIONS, HeadRules, category

MOST_LABELS = 3000
LABEL, SHAPE, PARENT, START, END = 0, 1, 4, 6, 7  # Columns of what `Model.analyse` returns.


class Numbering:
    """Label 0 is a word and the last is any other label. String 0 is any other string."""

    def __init__(self, labels: list[str], strings: list[str], heads: HeadRules) -> None:
        if len(labels) > MOST_LABELS:
            raise LimitError(f"there are over {MOST_LABELS:,} labels", fix="Merge some of them")
        self.labels, self.strings, self.heads = labels, strings, heads
        self.label_numbers = {label: i for i, label in enumerate(labels, 1)}
        self.string_numbers = {string: i for i, string in enumerate(strings, 1)}
        if len(self.label_numbers) < len(labels):
            raise ValueError("a label is listed twice")

    @classmethod
    def of(cls, trees: Sequence[Tree], heads: HeadRules, more: Iterable[str] = ()) -> Self:
        labels = sorted({node.label() for tree in trees for node in tree.subtrees()})
        pairs = dict.fromkeys(pair for tree in trees for pair in tree.pos())
        words = [spelling(word) for word, _ in pairs]
        lemmas = [verb_lemma(word) for word, tag in pairs if is_verb(tag)]
        return cls(
            labels, [*dict.fromkeys([*words, *map(str.lower, words), *lemmas, *more])], heads
        )

    @cached_property
    def _tables(self) -> tuple[Ints, Ints]:
        names = ["", *map(category, self.labels), ""]
        ranks = [[self.heads.rank(parent, child) for child in names] for parent in names]
        kinds = [is_verb(name) + 2 * (name in CONJUNCTIONS) for name in names]
        return np.array(ranks, np.int32), np.array(kinds, np.int32)

    def word(self, word: str, may_be_verb: bool) -> tuple[int, int, int]:
        """Return the numbers of a word's spelling, its lower case and its lemma as a verb."""
        number, plain = self.string_numbers.get, spelling(word)
        lower = number(plain.lower(), 0)
        return number(plain, 0), lower, number(verb_lemma(plain), 0) if may_be_verb else lower

    def rows(self, trees: Sequence[Tree]) -> Ints:
        """Return each node's label and number of children, in preorder."""
        return flattened(list(trees), Tree, self.label_numbers)  # type: ignore[no-any-return]

    def trees(self, rows: Ints, words: Sequence[str]) -> list[Tree]:
        built: list[Any] = []
        leaves = list(words)
        for label, size in rows[::-1].tolist():
            children = [built.pop() for _ in range(size)]
            built.append(Tree(self.labels[label - 1], children) if size else leaves.pop())
        return built[::-1]

    def check(self, rows: Ints) -> int:
        """Raise ValueError unless the rows are whole trees. Return their number of words."""
        labels, sizes = rows.T
        owed = np.cumsum(sizes - 1, dtype=np.int64)
        is_whole = sizes.min() >= 0 and owed[-1] < owed[:-1].min(initial=0)
        if not (is_whole and labels.min() >= 0 and labels.max() <= len(self.labels)):
            raise ValueError("its trees are not whole")
        if ((labels == 0) != (sizes == 0)).any():
            raise ValueError("its trees have labels in place of words")
        return int((sizes == 0).sum())

    def model(self, counts: Table | None = None, words: Any = None, emissions: Any = None) -> Model:
        """Without counts, the model can only find heads."""
        return Model(counts or Table(), *self._tables, words, emissions)

    def state(self) -> dict[str, Any]:
        return {"labels": self.labels, "strings": self.strings, "heads": str(self.heads)}

    @classmethod
    def of_state(cls, data: dict[str, Any]) -> Self:
        return cls(data["labels"], data["strings"], HeadRules(data["heads"]))
