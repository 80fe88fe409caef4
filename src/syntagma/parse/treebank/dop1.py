"""DOP1 as the textbook has it: every fragment listed, and probabilities as exact fractions."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import count, product
from typing import Any, NamedTuple, Self, TypeVar

from syntagma.core import container
from syntagma.core.checks import check_count
from syntagma.core.errors import LimitError
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.grammar import PCFG, Nonterminal, ProbabilisticProduction, Production, induce_pcfg
from syntagma.parse.forest import describe_count
from syntagma.parse.treebank.api import ParsedTree, StatisticalParser, Tokens, words_and_tags
from syntagma.parse.treebank.cleaning import ROOTS, cleaned
from syntagma.parse.viterbi import InsideChartParser
from syntagma.tree import Tree
from syntagma.tree._kernels.walks import fold

T = TypeVar("T")
Shape = tuple[Any, ...]  # A label and its children: shapes or words. A label alone is an open end.

KIND, _VERSION = "DOP1 parser", 1
MOST_FRAGMENTS = 500_000
MOST_TREES = 1000
MOST_DERIVATIONS = 100_000

_DEEPEST = 100
_START = Nonterminal("START")
_USE_GOODMAN = "Use DOPParser, which needs no list of them"


class Fragment(NamedTuple):
    tree: Tree  # A node without children is where another fragment goes.
    occurrences: int
    probability: Fraction


class Composition(list[Tree]):
    """Fragments, each of which goes into the leftmost node that is still open."""

    def __str__(self) -> str:
        return " ∘ ".join(map(str, self))


class Derivation(NamedTuple):
    fragments: Composition
    tree: Tree
    probability: Fraction


def _tree(shape: Shape) -> Tree:
    return Tree(shape[0], [x if isinstance(x, str) else _tree(x) for x in shape[1:]])


def _rule(shape: Shape) -> Shape:
    return shape[0], *(x if isinstance(x, str) else x[:1] for x in shape[1:])


def _shape(tree: Tree) -> Shape:
    if tree.height() > _DEEPEST:
        raise LimitError(f"a tree is over {_DEEPEST} nodes deep", fix="Use DOPParser")
    return fold(tree, Tree, lambda node, children: (node.label(), *children))  # type: ignore[no-any-return]


def _ends(fragment: Shape, shape: Shape) -> list[Shape] | None:
    """Return what fills a fragment's open ends to make `shape`, or None if it does not fit."""
    if fragment[0] != shape[0] or len(fragment) not in (1, len(shape)):
        return None
    ends = [shape] if len(fragment) == 1 else []
    for own, other in zip(fragment[1:], shape[1:], strict=False):
        if isinstance(own, str) or isinstance(other, str):
            if own != other:
                return None
        elif (below := _ends(own, other)) is None:
            return None
        else:
            ends += below
    return ends


class DOP1(StatisticalParser):
    """Bod's model, for a treebank of a few short trees. Make one with `train` or `load`.

    >>> model = DOP1.train([Tree.fromstring("(S (NP Sam) (VP sleeps))")])
    >>> len(model.fragments()), len(model.derivations(["Sam", "sleeps"]))
    (6, 4)
    """

    def __init__(self, trees: Iterable[Tree], depth: int | None = None) -> None:
        if depth is not None:
            check_count("depth", depth)
        self._trees, self.depth = cleaned(trees), depth
        self._counts: Counter[Shape] = Counter()
        self._listed = 0
        for tree in self._trees:
            self._gather(_shape(tree))
        self._totals: Counter[str] = Counter()
        self._by_rule: defaultdict[Shape, list[Shape]] = defaultdict(list)
        for fragment, occurrences in self._counts.items():
            self._totals[fragment[0]] += occurrences
            self._by_rule[_rule(fragment)].append(fragment)
        self._roots = Counter(tree.label() for tree in self._trees)
        tops = [Tree("the start", [tree]) for tree in self._trees]
        rules = [rule for top in tops for rule in top.productions()]
        self._parser = InsideChartParser(induce_pcfg(rules[0].lhs(), rules))

    @classmethod
    def train(cls, trees: Iterable[Tree], *, depth: int | None = None) -> Self:
        """Count the fragments of up to `depth` levels of rules. At 1, the model is the PCFG."""
        return cls(trees, depth)

    def _gather(self, shape: Shape) -> list[tuple[Shape, int]]:
        """Count a subtree's fragments, and return those at its top with their depths."""
        options: list[list[tuple[Any, int]]] = []
        for child in shape[1:]:
            grown = [] if isinstance(child, str) else self._gather(child)
            end = child if isinstance(child, str) else child[:1]
            options.append([(end, 0), *(each for each in grown if each[1] != self.depth)])
        self._listed += math.prod(map(len, options))
        if self._listed > MOST_FRAGMENTS:
            cause = f"the trees have over {MOST_FRAGMENTS:,} fragments"
            raise LimitError(cause, fix=f"{_USE_GOODMAN}, or give a smaller depth")
        found = [
            ((shape[0], *(part for part, _ in parts)), 1 + max(depth for _, depth in parts))
            for parts in product(*options)
        ]
        self._counts.update(fragment for fragment, _ in found)
        return found

    def _weight(self, fragment: Shape) -> Fraction:
        return Fraction(self._counts[fragment], self._totals[fragment[0]])

    def fragments(self, label: str | None = None) -> Rows[Fragment]:
        """Return the distinct fragments, or those with this root."""
        shapes = sorted((f for f in self._counts if label in (None, f[0])), key=lambda f: f[0])
        rows = [
            Fragment(_tree(shape), self._counts[shape], self._weight(shape)) for shape in shapes
        ]
        return Rows(("Fragment", "Count", "Probability"), rows)

    def _over_derivations(
        self, tree: Tree, combine: Callable[[list[tuple[Shape, list[T]]]], T]
    ) -> T:
        """Give each node a value, from the fragments that fit it and the values of their ends."""
        known: dict[Shape, T] = {}

        def value(shape: Shape) -> T:
            if shape not in known:
                fits = ((each, _ends(each, shape)) for each in self._by_rule.get(_rule(shape), ()))
                known[shape] = combine([(f, [*map(value, e)]) for f, e in fits if e is not None])
            return known[shape]

        return value(_shape(tree))

    def _share(self, tree: Tree) -> Fraction:
        return Fraction(self._roots[tree.label()], len(self._trees))

    def _parses(self, tokens: Tokens, *, every: bool) -> list[Tree]:
        words, tags = words_and_tags(tokens)
        if not all(word in self._parser.words for word in words):
            return []
        forest = self._parser.forest(words)
        if every and forest.count() > MOST_TREES:
            cause = (
                f"the sentence has {describe_count(forest.count())}, and DOP1 sums {MOST_TREES:,}"
            )
            raise LimitError(cause, fix=_USE_GOODMAN)
        trees = [Tree.convert(top[0]) for top in forest.best(MOST_TREES)]
        return [
            tree
            for tree in trees
            if all(tag in (None, own) for tag, (_, own) in zip(tags, tree.pos(), strict=True))
        ]

    def probability(self, parsed: Tree | Tokens) -> Fraction:
        """Return the sum over the derivations of a tree, or of a sentence."""
        if not isinstance(parsed, Tree):
            return sum(map(self.probability, self._parses(parsed, every=True)), Fraction())

        def total(fits: list[tuple[Shape, list[Fraction]]]) -> Fraction:
            return sum((self._weight(f) * math.prod(ends) for f, ends in fits), Fraction())

        return self._share(parsed) * self._over_derivations(parsed, total)

    def derivations(self, parsed: Tree | Tokens) -> Rows[Derivation]:
        """Return each way to build a tree, or a sentence, the most probable first."""
        trees = [parsed] if isinstance(parsed, Tree) else self._parses(parsed, every=True)

        def number(fits: list[tuple[Shape, list[int]]]) -> int:
            return sum(math.prod(ends) for _, ends in fits)

        def listed(fits: list[tuple[Shape, list[list[Shape]]]]) -> list[Shape]:
            return [sum(rest, (f,)) for f, ends in fits for rest in product(*ends)]

        if (size := sum(self._over_derivations(tree, number) for tree in trees)) > MOST_DERIVATIONS:
            cause = f"there are {size:,} derivations, and a list holds {MOST_DERIVATIONS:,}"
            raise LimitError(cause, fix="Call probability for their sum")
        rows = [
            Derivation(
                Composition(map(_tree, own)), tree, share * math.prod(map(self._weight, own))
            )
            for tree, share in zip(trees, map(self._share, trees), strict=True)
            for own in self._over_derivations(tree, listed)
        ]
        rows.sort(key=lambda row: -row.probability)
        return Rows(("Fragments", "Tree", "Probability"), rows)

    steps = derivations

    def parse(self, tokens: Tokens) -> Iterator[ParsedTree]:
        """Rank by their sums the 1,000 trees that are likeliest by single rules."""
        words, tags = words_and_tags(tokens)
        trees = self._parses([*zip(words, tags, strict=True)], every=False)
        if not trees:
            pieces = self._parser.partial(words)
            top = self._parser.grammar().start().symbol()
            pieces = [x[0] if isinstance(x, Tree) and x.label() == top else x for x in pieces]
            return iter([ParsedTree.of(Tree.convert(Tree(ROOTS[0], pieces)), -math.inf, True)])
        scored = sorted(zip(trees, map(self.probability, trees), strict=True), key=lambda x: -x[1])
        return (
            ParsedTree.of(tree, math.log2(p.numerator) - math.log2(p.denominator))
            for tree, p in scored
        )

    def reduction(self) -> PCFG:
        """Return Goodman's PCFG, which gives each sentence the same probability.

        `NP@3` is the treebank's third node, inside a fragment. The fragments have any depth.
        """
        if self.depth is not None:
            return DOP1(self._trees).reduction()
        weights: Counter[Production] = Counter()
        numbers = count(1)

        def reduced(node: Tree) -> list[tuple[Any, int]]:
            """Return what may stand for a node in its parent's rules, and how many fragments."""
            general, own = Nonterminal(node.label()), Nonterminal(f"{node.label()}@{next(numbers)}")
            size = 0
            for parts in product(*(reduced(x) if isinstance(x, Tree) else [(x, 1)] for x in node)):
                weight = math.prod(weight for _, weight in parts)
                size += weight
                for lhs in general, own:
                    weights[Production(lhs, [symbol for symbol, _ in parts])] += weight
            return [(general, 1), (own, size)]

        for tree in self._trees:
            weights[Production(_START, [reduced(tree)[0][0]])] += 1
        rules = (ProbabilisticProduction(r.lhs(), r.rhs(), prob=w) for r, w in weights.items())
        return PCFG(_START, rules, normalize=True).trimmed()

    def save(self, path: StrPath) -> None:
        data = {"trees": [*map(_shape, self._trees)], "depth": self.depth}
        container.save(path, KIND, _VERSION, data, {})

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with container.load(path, KIND, _VERSION) as (data, _):
            return cls(map(_tree, data["trees"]), data["depth"])

    def __repr__(self) -> str:
        return f"<DOP1: {self._counts.total():,} fragments, {len(self._counts):,} distinct>"
