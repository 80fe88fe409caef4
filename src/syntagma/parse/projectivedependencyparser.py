"""Every projective dependency tree that a grammar allows, by Eisner's algorithm."""

from collections import defaultdict
from collections.abc import Iterator
from typing import ClassVar

from syntagma.grammar import DependencyGrammar
from syntagma.parse.deduction import Chart, Deduction, DeductiveParser, Item, Node, Rule, variables
from syntagma.tree import Tree


class ProjectiveDependencyParser(DeductiveParser):
    """A tree's label is a word, and its children are that word's dependents.

    A word gathers its left and its right dependents apart, so each tree has one derivation.

    >>> grammar = DependencyGrammar.fromstring("'saw' -> 'I' | 'stars'; 'stars' -> 'two'")
    >>> print(*ProjectiveDependencyParser(grammar).parse("I saw two stars".split()))
    (saw I (stars two))
    """

    _takes: ClassVar[type] = DependencyGrammar

    def _deduction(self) -> Deduction:
        h, d, i, j, k, head, word = variables("h d i j k head word")

        def arc(h: int, d: int, head: str, word: str, k: int) -> Iterator[Item]:
            if self._grammar.contains(head, word):
                yield "arc", h, d, head, word

        def halves(word: str, i: int, j: int) -> list[Item]:
            return [("left", i, i, word), ("right", i, j, word)]

        return Deduction(
            [
                Rule("word", [], halves, given=[("word", word, i, j)]),
                Rule("attach right", [("right", h, k, head), ("left", d, k, word)], arc),
                Rule("attach left", [("right", d, k, word), ("left", h, k, head)], arc),
                Rule(
                    "complete right",
                    [("arc", h, d, head, word), ("right", d, j, word)],
                    lambda h, d, j, head, word: [("right", h, j, head)] * (h < d),
                ),
                Rule(
                    "complete left",
                    [("left", d, i, word), ("arc", h, d, head, word)],
                    lambda h, d, i, head, word: [("left", h, i, head)] * (d < h),
                ),
                Rule(
                    "root", [("left", h, i, head), ("right", h, j, head)], ("tree", h, i, j, head)
                ),
            ],
            _node,
        )

    def _goals(self, chart: Chart) -> list[Item]:
        return [("tree", h, 0, len(chart.tokens), word) for h, word in enumerate(chart.tokens)]

    def _describe(self, item: Item) -> str:
        kind, head = item[:2]
        if kind == "arc":
            return f"{item[3]} {head} -> {item[4]} {item[2]}"
        return f"{item[-1]} {head}" + ("" if kind == "tree" else f", {kind} to {item[2]}")

    @staticmethod
    def _finish(derivation: Tree) -> Tree:
        (_, root, word), *arcs = (tree.label() for tree in derivation.subtrees())
        words = {root: word} | {dependent: word for _, dependent, word in arcs}
        dependents = defaultdict(list)
        for head, dependent, _ in sorted(arcs):
            dependents[head].append(dependent)
        trees = {
            i: Tree(word, []) if i == root or dependents[i] else word for i, word in words.items()
        }
        for head, own in dependents.items():
            if own:
                trees[head].extend(trees[dependent] for dependent in own)
        return trees[root]


def _node(item: Item) -> Node | None:
    """Label an arc (head, dependent, word), and a whole tree as the arc from -1 to its root."""
    if item[0] == "tree":
        return (-1, item[1], item[4]), item[2], item[3]
    return ((item[1], item[2], item[4]), -1, -1) if item[0] == "arc" else None
