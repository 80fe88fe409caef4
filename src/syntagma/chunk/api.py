"""What all chunkers have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from syntagma.chunk.examples import read_examples
from syntagma.chunk.scoring import ChunkScore
from syntagma.chunk.util import tree_of
from syntagma.tree import Tree


class ChunkParserI(ABC):
    """Groups the tokens of a sentence. A subclass gives `parse`."""

    @abstractmethod
    def parse(self, tokens: Any, /) -> Tree:
        """Return a tree whose leaves are the tokens."""

    def parse_sents(self, sents: Iterable[Any]) -> list[Tree]:
        return [self.parse(sentence) for sentence in sents]

    def accuracy(self, gold: Iterable[Any]) -> ChunkScore:
        """Score this chunker on chunk trees, or on sentences of (word, tag, IOB tag)."""
        examples = read_examples(gold)
        guesses = self.parse_sents([tokens for tokens, _ in examples])
        score = ChunkScore()
        for example, guess in zip(examples, guesses, strict=True):
            score.score(tree_of("S", *example), guess)
        return score

    def evaluate(self, gold: Iterable[Any]) -> ChunkScore:
        """The same as `accuracy`."""
        return self.accuracy(gold)
