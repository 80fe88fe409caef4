"""Every dependency tree that a grammar allows, whether its arcs cross or not."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from syntagma.core.errors import LimitError
from syntagma.core.rows import Rows
from syntagma.grammar import DependencyGrammar
from syntagma.grammar.analysis import components
from syntagma.grammar.words import check_coverage
from syntagma.parse.api import Tokens, check_grammar, listed_tokens
from syntagma.parse.dependencygraph import DependencyGraph
from syntagma.parse.explanation import Explanation, pointing, unknown_word
from syntagma.parse.forest import MOST_TREES, describe_count, guarded
from syntagma.parse.interface import ParserI

MOST_WORDS = 150  # Counting takes cubic time, in numbers that grow too.

Heads = list[list[int]]  # Those that each word may have. Words count from 1, and 0 is the root.


class HeadStep(NamedTuple):
    """A word, its possible heads, those that the earlier choices leave, and the one chosen."""

    position: int
    word: str
    allowed: tuple[str, ...]
    left: tuple[str, ...]
    chosen: str


class NonprojectiveDependencyParser(ParserI[Tokens, DependencyGraph]):
    """Gives each word a head in turn. It takes no head that leads nowhere, so no search fails.

    >>> grammar = DependencyGrammar.fromstring("'saw' -> 'man' | 'today'; 'man' -> 'tall'")
    >>> print(NonprojectiveDependencyParser(grammar).parse_one("saw man today tall".split()).tree())
    (saw (man tall) today)
    """

    def __init__(self, dependency_grammar: DependencyGrammar) -> None:
        check_grammar(self, dependency_grammar, DependencyGrammar)
        self._grammar = dependency_grammar

    def grammar(self) -> DependencyGrammar:
        return self._grammar

    def _heads(self, tokens: Tokens) -> tuple[list[Any], Heads]:
        words = listed_tokens(tokens)
        if len(words) > MOST_WORDS:
            raise LimitError(f"there are over {MOST_WORDS} words", fix="Split the sentence")
        check_coverage(words, self._grammar.words)
        allows, numbered = self._grammar.contains, [*enumerate(words, 1)]
        heads = [[h for h, head in numbered if h != i and allows(head, w)] for i, w in numbered]
        return words, [[], *heads]

    def count(self, tokens: Tokens) -> int:
        """Return the exact number of trees, without making any."""
        return _count(self._heads(tokens)[1])

    def parse(self, tokens: Tokens) -> Iterator[DependencyGraph]:
        """Return the trees, lazily. If there are none, `explain` says why."""
        words, heads = self._heads(tokens)
        graphs = (
            DependencyGraph.of_rows(
                (word, "_", "_", "_", "_", head, "")
                for word, (head,) in zip(words, tree[1:], strict=True)
            )
            for tree in _trees(heads, [])
        )
        # Counting takes longer than the first tree, so it is spared if there must be few.
        most = math.prod(len(own) + 1 for own in heads)
        number = _count(heads) if most > MOST_TREES else most
        return guarded(graphs, number, "Call count, or loop over parse")

    def steps(self, tokens: Tokens) -> Rows[HeadStep]:
        """Return the choices that make the first tree."""
        words, heads = self._heads(tokens)
        names = ["ROOT", *(f"{word}:{i}" for i, word in enumerate(words, 1))]
        record: Heads = []
        next(_trees(heads, record), None)
        steps = []
        for i, word in enumerate(words, 1):
            allowed = tuple(names[head] for head in heads[i])
            left = tuple(names[head] for head in record[i - 1]) if record else ()
            steps.append(HeadStep(i, word, allowed, left, "".join(left[:1])))
        return Rows(HeadStep._fields, steps)

    def explain(self, tokens: Tokens) -> Explanation:
        """Say why the tokens have no parse, or how many they have."""
        if unknown := unknown_word(listed := listed_tokens(tokens), self._grammar.words):
            return unknown
        words, heads = self._heads(listed)
        if number := _count(heads):
            return Explanation("parsed", f"The sentence has {describe_count(number)}.")
        if not words:
            return Explanation("stuck", "The sentence has no words.", 0)
        first, second = sorted(min(group) - 1 for group in _tops(heads))[:2]
        message = f"No word can be above both {words[first]!r} and {words[second]!r}."
        return Explanation("stuck", f"{message}\n{pointing(words, second, second + 1)}", second)

    def __repr__(self) -> str:
        return f"<NonprojectiveDependencyParser for {self._grammar!r}>"


def _tops(heads: Heads) -> list[list[int]]:
    """Return the groups of words that have no head outside. A tree needs there to be only one."""
    groups = components(heads)[1:]
    return [group for group in groups if {h for word in group for h in heads[word]} <= {*group}]


def _trees(heads: Heads, record: Heads) -> Iterator[Heads]:
    """Yield tables with one head for each word. `record` gains each set of choices."""
    tops = _tops(heads)
    for root in sorted(tops[0]) if len(tops) == 1 else ():
        stack = [(1, [*heads[:root], [0], *heads[root + 1 :]])]
        while stack:
            word, table = stack.pop()
            if word == len(table):
                yield table
                continue
            choices = table[word]
            if len(choices) > 1:
                reached = _reached_without(word, table)
                choices = [head for head in choices if head in reached]
            record[word - 1 :] = [choices]
            stack += [(word + 1, [*table[:word], [h], *table[word + 1 :]]) for h in choices[::-1]]


def _reached_without(word: int, heads: Heads) -> set[int]:
    """Only a word that the root reaches without `word` can be its head and leave a tree."""
    below: Heads = [[] for _ in heads]
    for dependent, own in enumerate(heads):
        for head in own if dependent != word else ():
            below[head].append(dependent)
    reached, waiting = {0}, [0]
    while waiting:
        waiting += (new := {*below[waiting.pop()]} - reached)
        reached |= new
    return reached


def _count(heads: Heads) -> int:
    """Use the matrix-tree theorem for one root (Koo et al. 2007), and Bareiss's elimination."""
    tops = _tops(heads)
    if len(tops) != 1:
        return 0
    # With a word that can be the root last, no pivot is 0.
    order = sorted(range(1, len(heads)), key=tops[0][0].__eq__)
    rows = [[len(heads[w]) if w == h else -(h in heads[w]) for w in order] for h in order[:-1]]
    rows.append([1] * len(order))
    divisor = 1
    while len(rows) > 1:
        (pivot, *top), *rest = rows
        rows = [
            [
                (pivot * cell - first * above) // divisor
                for cell, above in zip(row, top, strict=True)
            ]
            for first, *row in rest
        ]
        divisor = pivot
    return rows[0][0]
