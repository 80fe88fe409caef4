"""Scores for a chunker."""

import re
from collections import Counter
from collections.abc import Sequence
from operator import eq
from typing import Any

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.metrics.scores import Score, Scores
from syntagma.tagsets import Chunk, chunks_to_iob
from syntagma.tree import Tree

_Found = dict[tuple[int, Chunk], Sequence[Any]]  # A chunk's tokens, by its sentence and place.


def check_tree(tree: Any) -> None:
    if not isinstance(tree, list):
        fix = "Pass a Tree, as chunked_sents or conlltags2tree gives"
        raise ArgumentTypeError(f"expected a chunk tree, but got {type(tree).__name__}", fix=fix)


def chunks_of(tree: Any) -> tuple[list[Any], list[Chunk]]:
    """Return a tree's tokens, and the spans of its outermost chunks."""
    check_tree(tree)
    tokens: list[Any] = []
    chunks = []
    for child in tree:
        if not isinstance(child, Tree):
            tokens.append(child)
        elif leaves := child.leaves():
            chunks.append((len(tokens), len(tokens) + len(leaves), child.label()))
            tokens += leaves
    return tokens, chunks


class ChunkScore:
    """Adds up exact matches of outermost chunks, of the labels that `chunk_label` matches.

    >>> score = ChunkScore()
    >>> score.score(Tree.fromstring("(S (NP a b) (NP c))"), Tree.fromstring("(S a b (NP c))"))
    >>> score.precision(), score.recall(), score.missed()
    (1.0, 0.5, [Tree('NP', ['a', 'b'])])
    """

    def __init__(self, *, chunk_label: str = ".*") -> None:
        self._wanted = re.compile(chunk_label)
        self._gold: _Found = {}
        self._guessed: _Found = {}
        self._sentences = self._tags = self._right_tags = 0

    def score(self, correct: Tree, guessed: Tree) -> None:
        """Add one sentence."""
        (tokens, gold), (others, found) = chunks_of(correct), chunks_of(guessed)
        if len(tokens) != len(others):
            cause = f"the correct tree has {len(tokens)} tokens, and the guess has {len(others)}"
            raise ArgumentError(cause, at=f"sentence {self._sentences + 1}")
        for chunks, kept in (gold, self._gold), (found, self._guessed):
            for chunk in chunks:
                if self._wanted.match(str(chunk[2])):
                    kept[self._sentences, chunk] = tokens[chunk[0] : chunk[1]]
        self._sentences += 1
        self._tags += len(tokens)
        tags = (chunks_to_iob(chunks, len(tokens)) for chunks in (gold, found))
        self._right_tags += sum(map(eq, *tags))

    def accuracy(self) -> float:
        """Return the share of tokens with the right IOB tag."""
        return self._right_tags / self._tags if self._tags else 1.0

    def scores(self) -> Scores:
        """Return the precision, recall and F1 of each label."""
        groups = self._gold.keys() & self._guessed.keys(), self._guessed, self._gold
        counts = [Counter(chunk[2] for _, chunk in group) for group in groups]
        labels = sorted(counts[1] | counts[2], key=str)
        return Scores({label: Score(*(count[label] for count in counts)) for label in labels})

    def precision(self) -> float:
        return self._total().precision

    def recall(self) -> float:
        return self._total().recall

    def f_measure(self, alpha: float = 0.5) -> float:
        return self._total().f_measure(alpha)

    def _total(self) -> Score:
        return Score.of(self._gold.keys(), self._guessed.keys())

    def correct(self) -> list[Tree]:
        """Return all the chunks of the correct trees."""
        return _trees(self._gold, {})

    def guessed(self) -> list[Tree]:
        return _trees(self._guessed, {})

    def missed(self) -> list[Tree]:
        return _trees(self._gold, self._guessed)

    def incorrect(self) -> list[Tree]:
        return _trees(self._guessed, self._gold)

    def __len__(self) -> int:
        return len(self._gold)

    def __repr__(self) -> str:
        figures = {
            "IOB Accuracy:": self.accuracy(),
            "Precision:": self.precision(),
            "Recall:": self.recall(),
            "F-Measure:": self.f_measure(),
        }
        lines = (f"    {name:14}{100 * value:5.1f}%" for name, value in figures.items())
        return "\n".join(["ChunkParse score:", *lines])


def _trees(chunks: _Found, without: _Found) -> list[Tree]:
    return [Tree(key[1][2], tokens) for key, tokens in chunks.items() if key not in without]
