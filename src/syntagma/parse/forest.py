"""All the parses of a sentence, packed."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import count, islice
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from syntagma.core.checks import check_count
from syntagma.core.drawing import element, escape, scrolling
from syntagma.core.errors import ArgumentError, LimitError
from syntagma.core.streams import Unlistable
from syntagma.grammar import CFG, PCFG, Nonterminal, ProbabilisticProduction, Production
from syntagma.parse._kernels import graph
from syntagma.parse._kernels.derivations import Derivations
from syntagma.parse.packed import MAX_ITEMS, WORD, Packed
from syntagma.tree import Tree

MOST_TREES = 1_000_000  # In one list.
_USE_THE_FOREST = "Call forest(tokens).count(), .best(k) or .sample(n), or loop over parse(tokens)"
T = TypeVar("T")

Constituent = tuple[Any, int, int]  # A label, a start and an end.


class _Graph(NamedTuple):
    nodes: NDArray[np.int32]
    edges: NDArray[np.int32]
    firsts: NDArray[np.int32]
    cycles: list[tuple[int, int]]
    weights: NDArray[np.float64]  # For each edge.


class Forest:
    """Every parse of some tokens, in space that grows only with the cube of their number.

    Without probabilities, each tree has the weight 1, and the best trees are the smallest.

    >>> from syntagma import CFG, ChartParser
    >>> forest = ChartParser(CFG.fromstring("S -> S S | 'a'")).forest(["a"] * 21)
    >>> forest.count(), forest.best(1)[0].label()
    (6564120420, 'S')
    """

    def __init__(
        self, packed: Packed, tokens: Sequence[Any], finish: Callable[[Tree], Tree] | None = None
    ) -> None:
        self.tokens = tokens
        self._labels, self._finish = packed.labels, finish
        self._weighted = packed.weights is not None
        nodes, edges, firsts, cycles = graph.prune(packed.nodes, packed.edges, packed.root)
        if packed.weights is None or not len(edges):
            weights = np.zeros(len(edges))
        else:
            weights = np.where(edges[:, 3] >= 0, packed.weights[edges[:, 3].clip(0)], 0)
        self._graph = _Graph(nodes, edges, firsts, cycles, weights)

    def __bool__(self) -> bool:
        return len(self._graph.nodes) > 0

    @property
    def nodes(self) -> NDArray[np.int32]:
        """The nodes that some tree uses, as `Packed` has them. The root is the last."""
        return self._graph.nodes

    @property
    def edges(self) -> NDArray[np.int32]:
        """The edges between `nodes`, in the order of their heads."""
        return self._graph.edges

    def count(self) -> int | float:
        """Return the exact number of trees, or `math.inf`."""
        return self._count

    @cached_property
    def _count(self) -> int | float:
        return (
            math.inf
            if self._graph.cycles
            else graph.count_trees(self._graph.edges, self._graph.firsts)
        )

    def __iter__(self) -> Iterator[Tree]:
        """Yield the trees, best first, each built only when it is asked for."""
        return guarded(self._trees(), self._count)

    def _derivations(self) -> Derivations:
        return Derivations(self._graph, self._labels, self.tokens, self._weighted)

    def _trees(self, first: int = 0) -> Iterator[Tree]:
        derivations = self._derivations()
        for rank in count(first) if self._count > 10**18 else range(first, int(self._count)):
            tree = derivations.tree(rank)
            assert tree is not None
            yield self._finish(tree) if self._finish else tree

    def best(self, k: int = 1, *, skip: int = 0) -> list[Tree]:
        """Return the `k` most probable trees after the first `skip`, or all if there are fewer."""
        check_count("skip", skip, 0, MOST_TREES)
        if k < 0 or k % 1:
            raise ArgumentError(f"k is {k}, but it must be a whole number from 0 up")
        if min(k, self._count) > MOST_TREES:
            raise _too_many(self._count, _USE_THE_FOREST)
        return list(islice(self._trees(skip), int(min(k, MOST_TREES))))

    @cached_property
    def _inside(self) -> NDArray[np.float64]:
        _, edges, firsts, cycles, weights = self._graph
        if cycles and not self._weighted:
            fix = "Give the rules probabilities, or remove the cycle that lint() finds"
            raise ArgumentError("there are infinitely many trees, each of equal weight", fix=fix)
        return graph.inside_scores(edges, firsts, weights, cycles)  # type: ignore[no-any-return]

    def log_inside(self) -> float:
        """Return the logarithm to base 2 of `inside()`, which cannot underflow."""
        if not self:
            return -math.inf
        return float(self._inside[-1]) / math.log(2) if self._weighted else math.log2(self._count)

    def inside(self) -> float:
        """Return the sentence's probability: the sum over its trees."""
        return math.exp2(self.log_inside()) if self._weighted else self._count

    def uses(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Return how often a tree is expected to use each of the `nodes`, and of the `edges`."""
        _, edges, firsts, cycles, weights = self._graph
        if self._inside[-1] == -math.inf:
            raise ArgumentError("every tree has probability 0")
        return graph.expected_uses(edges, firsts, weights, cycles, self._inside)

    def posteriors(self) -> dict[Constituent, float]:
        """Return the probability, given the sentence, of each (label, start, end).

        For a constituent that a cycle can repeat, this is its expected number of uses.
        """
        result: defaultdict[Constituent, float] = defaultdict(float)
        uses = self.uses()[0].tolist() if self else []
        for (label, start, end, _), use in zip(self._graph.nodes.tolist(), uses, strict=True):
            if label >= 0:
                result[self._labels[label], start, end] += use
        return dict(sorted(result.items(), key=lambda item: (item[0][1], -item[0][2])))

    def sample(self, n: int = 1, *, seed: int = 0) -> list[Tree]:
        """Draw `n` trees independently, each with its probability given the sentence."""
        check_count("n", n, 0, MOST_TREES)
        if not self or self._inside[-1] == -math.inf:
            fix = "Ask the parser to explain the tokens"
            raise ArgumentError("there is no tree to draw", fix=fix)
        derivations, chance = self._derivations(), random.Random(seed).random
        trees = [derivations.sample(self._inside, chance) for _ in range(n)]
        return list(map(self._finish, trees)) if self._finish else trees

    def local_trees(self) -> Iterator[tuple[int, list[int], float]]:
        """Yield each way to expand a node that trees show: the node, its children, a log weight."""
        labels, edges = self._graph.nodes[:, 0].tolist(), self._graph.edges.tolist()
        firsts, weights = self._graph.firsts.tolist(), self._graph.weights.tolist()
        steps = count()

        def expansions(node: int, done: list[int], rest: list[int], weight: float) -> list[Any]:
            """`rest` is what still has to be flattened, last first."""
            return [
                (
                    done,
                    [*rest, *(tail for tail in edges[edge][2:0:-1] if tail >= 0)],
                    weight + weights[edge],
                )
                for edge in range(firsts[node], firsts[node + 1])
            ]

        for node in range(len(labels)):
            stack = (
                expansions(node, [], [], 0) if labels[node] >= 0 or node == len(labels) - 1 else []
            )
            while stack:
                if next(steps) == MAX_ITEMS:
                    raise LimitError(f"the forest has over {MAX_ITEMS:,} ways to expand its nodes")
                children, rest, weight = stack.pop()
                while rest and labels[rest[-1]] >= WORD:
                    children = [*children, rest.pop()]
                if rest:
                    stack += expansions(rest[-1], children, rest[:-1], weight)
                else:
                    yield node, children, weight

    def constituents(self) -> list[Constituent]:
        """Return the label, start and end of each node. A word's label is the word."""
        return [
            (
                self.tokens[start]
                if label == WORD
                else self._labels[label]
                if label >= 0
                else None,
                start,
                end,
            )
            for label, start, end, _ in self._graph.nodes.tolist()
        ]

    def to_grammar(self) -> CFG:
        """Return a grammar of just this sentence, whose categories are such as `NP_0_2`.

        With probabilities, each tree has its probability given the sentence.
        """
        symbols: list[Any] = []
        taken: defaultdict[str, int] = defaultdict(int)
        for (label, start, end), kind in zip(
            self.constituents(), self._graph.nodes[:, 0].tolist(), strict=True
        ):
            name = f"{'ROOT' if label is None else label}_{start}_{end}"
            taken[name] += kind != WORD and (
                kind >= 0 or len(symbols) == len(self._graph.nodes) - 1
            )
            symbols.append(label if kind == WORD else Nonterminal(name + "'" * (taken[name] - 1)))
        start_symbol = symbols[-1] if symbols else Nonterminal("S")
        rules = list(self.local_trees())[::-1]
        if not self._weighted:
            return CFG(
                start_symbol,
                [Production(symbols[n], [symbols[c] for c in cs]) for n, cs, _ in rules],
            )
        inside = self._inside.tolist()
        return PCFG.unchecked(start_symbol, [
            ProbabilisticProduction(
                symbols[node],
                [symbols[child] for child in children],
                prob=math.exp(weight + sum(inside[child] for child in children) - inside[node]),
            )
            for node, children, weight in rules
            if inside[node] > -math.inf
        ])  # fmt: skip

    def __repr__(self) -> str:
        return f"<Forest of {describe_count(self._count)} over {len(self.tokens)} tokens>"

    def _repr_html_(self) -> str:
        shown = self.best(3)
        note = describe_count(self._count) + (
            ", of which these are the best" if self._count > 3 else ""
        )
        return element("p", escape(note)) + "".join(scrolling(tree.to_svg()) for tree in shown)


def _too_many(number: int | float, fix: str) -> LimitError:
    cause = f"there are {describe_count(number)}, and a list holds {MOST_TREES:,}"
    return LimitError(cause, fix=fix)


def guarded(trees: Iterator[T], number: int | float, fix: str = _USE_THE_FOREST) -> Iterator[T]:
    """Return the trees, so that `list` refuses them if their `number` is too great."""
    return Unlistable(trees, _too_many(number, fix)) if number > MOST_TREES else trees


def describe_count(number: int | float) -> str:
    if number == math.inf:
        return "infinitely many trees"
    if number > 10**30:
        return f"about 10^{math.log10(number):.0f} trees"
    return "1 tree" if number == 1 else f"{number:,} trees"
