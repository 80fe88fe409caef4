"""Every projective dependency tree that a grammar allows, by Eisner's algorithm."""

from collections.abc import Collection
from typing import Any, ClassVar, NamedTuple

from syntagma.grammar import DependencyGrammar
from syntagma.parse.api import Parser
from syntagma.parse.packed import PART, Packed, rows, too_large
from syntagma.parse.steps import ChartStep, Steps
from syntagma.tree import Tree

# What a node is, in its spare number.
_RULES = ("word", "attach right", "attach left", "complete right", "complete left", "root")
_WORD, _ATTACH_RIGHT, _ATTACH_LEFT, _RIGHT, _LEFT, _ROOT = range(len(_RULES))


class Arc(NamedTuple):
    """The label of a node of the forest. The root's head is -1."""

    head: int
    dependent: int
    word: Any

    def __str__(self) -> str:
        return str(self.word)


class ProjectiveDependencyParser(Parser):
    """A tree's label is a word, and its children are that word's dependents.

    A word gathers its left and its right dependents apart, so each tree has one derivation.

    >>> grammar = DependencyGrammar.fromstring("'saw' -> 'I' | 'stars'; 'stars' -> 'two'")
    >>> print(*ProjectiveDependencyParser(grammar).parse("I saw two stars".split()))
    (saw I (stars two))
    """

    _takes: ClassVar[type] = DependencyGrammar

    @property
    def words(self) -> Collection[Any]:
        return self._grammar.words  # type: ignore[no-any-return]

    def _chart(self, tokens: list[Any], *, exhaustive: bool = False) -> Packed:
        pairs, limit = self._grammar.pairs, self.max_size // 10
        nodes: list[int] = []
        edges: list[int] = []
        labels: list[Arc] = []

        def add(rule: int, start: int, end: int, ways: list[Any], label: Arc | None = None) -> int:
            node = len(nodes) >> 2
            nodes.extend((len(labels) if label else PART, start, end, rule))
            if label:
                labels.append(label)
            for left, right in ways:
                edges.extend((node, left, right, -1))
            if len(edges) > 4 * limit:
                raise too_large(limit)
            return node

        # For each word: the nodes of its halves, by where they stop, and of its arcs to the right.
        lefts: list[dict[int, int]] = []
        rights: list[dict[int, int]] = []
        arcs: list[dict[int, int]] = []
        for j, word in enumerate(tokens):
            alone = add(_WORD, j, j + 1, [(-1, -1)])
            lefts.append(left := {j: alone})
            rights.append({j + 1: alone})
            arcs.append({})
            left_arcs: dict[int, int] = {}
            for i in range(j - 1, -1, -1):
                goes_right, goes_left = (tokens[i], word) in pairs, (word, tokens[i]) in pairs
                if (goes_right or goes_left) and (
                    ways := [(half, left[k]) for k, half in rights[i].items() if k in left]
                ):
                    if goes_right:
                        arcs[i][j] = add(_ATTACH_RIGHT, i, i, ways, Arc(i, j, word))
                    if goes_left:
                        left_arcs[i] = add(_ATTACH_LEFT, i, i, ways, Arc(j, i, tokens[i]))
                if arcs[i] and (
                    ways := [
                        (a, rights[d][j + 1]) for d, a in arcs[i].items() if j + 1 in rights[d]
                    ]
                ):
                    rights[i][j + 1] = add(_RIGHT, i, j + 1, ways)
                if left_arcs and (
                    ways := [(lefts[d][i], arc) for d, arc in left_arcs.items() if i in lefts[d]]
                ):
                    left[i] = add(_LEFT, i, j + 1, ways)
        roots = []
        for head, word in enumerate(tokens):
            for start in lefts[head] if exhaustive else lefts[head].keys() & {0}:
                for end in rights[head] if exhaustive else rights[head].keys() & {len(tokens)}:
                    halves = lefts[head][start], rights[head][end]
                    tree = add(_ROOT, start, end, [halves], Arc(-1, head, word))
                    roots += [(tree, -1)] * (end - start == len(tokens))
        root = add(_ROOT, 0, len(tokens), roots) if roots else -1
        return Packed(rows(nodes), rows(edges), root, labels)

    def _steps(self, tokens: list[Any]) -> Steps[Any]:
        chart, steps = self._chart(tokens), []
        nodes = chart.nodes.tolist()
        for node, *tails, _ in chart.edges[chart.edges[:, 0] != chart.root].tolist():
            label, start, end, rule = nodes[node]
            head = end - 1 if rule == _LEFT else start
            item = f"{tokens[head]} {head}"
            if label >= 0:
                head, dependent, word = chart.labels[label]
                item = f"{word} {dependent}"
                if head >= 0:
                    item = f"{tokens[head]} {head} -> {item}"
                    start, end = min(head, dependent), max(head, dependent) + 1
            sources = tuple(tail + 1 for tail in tails if tail >= 0)
            steps.append(ChartStep(node + 1, _RULES[rule], start, end, item, sources))
        return Steps(steps, len(tokens))

    @staticmethod
    def _finish(derivation: Tree) -> Tree:
        parts = [derivation]
        for part in parts:
            parts += part
        arcs = sorted([part._label for part in parts])
        words = {dependent: word for _, dependent, word in arcs}
        _, root, word = arcs[0]
        trees = {root: Tree(word, [])}
        for head, _, _ in arcs[1:]:
            if head not in trees:
                trees[head] = Tree(words[head], [])
        for head, dependent, word in arcs[1:]:
            trees[head].append(trees.get(dependent, word))
        return trees[root]
