"""What every parser that learns from a treebank can do."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Self

from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.writing import StrPath
from syntagma.doc import Token
from syntagma.metrics.parses import Parseval, parseval
from syntagma.parse.interface import ParserI
from syntagma.parse.treebank.cleaning import cleaned
from syntagma.tree import ProbabilisticTree, Tree

Tokens = Iterable[str | Token | tuple[str, str | None]]


class ParsedTree(ProbabilisticTree):
    """The root of a parse. It is a `fallback` if the model gave the whole sentence no tree."""

    __slots__ = ()

    fallback = False

    @classmethod
    def of(cls, tree: Tree, logprob: float | None = None, fallback: bool = False) -> Self:
        own = getattr(tree, "_logprob", 0.0)
        result = cls(tree.label(), tree, logprob=own if logprob is None else logprob)
        result.fallback = fallback
        return result

    @classmethod
    def _like(cls, tree: Tree, children: list[Any]) -> Self:
        result = super()._like(tree, children)
        result.fallback = getattr(tree, "fallback", False)
        return result

    def __str__(self) -> str:
        return super().__str__() + " (fallback)" * self.fallback

    def __repr__(self) -> str:
        return super().__repr__() + " (fallback)" * self.fallback

    def to_svg(self) -> str:
        return Tree(f"{self.label()}{' (fallback)' * self.fallback}", self).to_svg()

    _repr_svg_ = to_svg


def words_and_tags(tokens: Tokens) -> tuple[list[str], list[str | None]]:
    if isinstance(tokens, str | bytes) or not isinstance(tokens, Iterable):
        got = "one string" if isinstance(tokens, str | bytes) else type(tokens).__name__
        fix = "Call split() or word_tokenize on a text first"
        raise ArgumentTypeError(f"expected a list of tokens, but got {got}", fix=fix)
    words: list[str] = []
    tags: list[str | None] = []
    for token in tokens:
        match (token, None) if isinstance(token, str) else token:
            case Token():
                words.append(token.text)  # type: ignore[union-attr]
                tags.append(None)
            case (str(word), str() | None as tag):
                words.append(word)
                tags.append(tag)
            case _:
                cause = f"expected a word or (word, tag), but got a {type(token).__name__}"
                fix = "Pass strings, or use parse_sents for many sentences"
                raise ArgumentTypeError(cause, at=f"token {len(words) + 1}", fix=fix)
    return words, tags


def paired_tokens(tokens: Tokens) -> list[tuple[str, str | None]]:
    """Return tokens in a form that can be read again."""
    return [*zip(*words_and_tags(tokens), strict=True)]


class StatisticalParser(ParserI[Tokens, ParsedTree]):
    """Gives every sentence a tree. Tokens are words or (word, tag) pairs. Threads can share it."""

    @abstractmethod
    def parse(self, tokens: Tokens) -> Iterator[ParsedTree]:
        """Return the trees, lazily and best first. There is always one."""

    @abstractmethod
    def save(self, path: StrPath) -> None: ...

    def parse_one(self, tokens: Tokens) -> ParsedTree:
        return next(self.parse(tokens))

    def kbest(self, tokens: Tokens, k: int) -> list[ParsedTree]:
        """Return the `k` best trees, or all if there are fewer."""
        check_count("k", k, 0)
        return list(islice(self.parse(tokens), k))

    def evaluate(
        self, trees: Iterable[Tree], *, longest: int | None = None, tagged: bool = False
    ) -> Parseval:
        """Parse a treebank's words, with their tags if `tagged`, and score the brackets."""
        return parseval(*self.paired(trees, longest=longest, tagged=tagged))

    def paired(
        self, trees: Iterable[Tree], *, longest: int | None = None, tagged: bool = False
    ) -> tuple[list[Tree], list[ParsedTree]]:
        """Return the cleaned trees of up to `longest` words, and this parser's for their words."""
        gold = [tree for tree in cleaned(trees) if longest is None or len(tree.leaves()) <= longest]
        if not gold:
            raise ArgumentError(f"no sentence has {longest} words or fewer")
        return gold, [self.parse_one(tree.pos() if tagged else tree.leaves()) for tree in gold]
