"""Decision trees, grown as NLTK grows them: each test is the one that leaves the fewest errors."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Self

import numpy as np

from syntagma.classify._kernels.featuresets import Descending, Splitter
from syntagma.classify.api import ClassifierI, Examples, Features
from syntagma.classify.examples import listed
from syntagma.classify.features import Encoded, Pair
from syntagma.classify.util import accuracy
from syntagma.core import container
from syntagma.core.arrays import offsets_of
from syntagma.core.errors import LimitError
from syntagma.core.rows import Rows
from syntagma.core.values import from_json, to_json
from syntagma.core.writing import StrPath

# A label; the feature tested; a node for each value, or None in a leaf; the node for other values.
Node = tuple[Any, Any, Any, Any]

_KIND = "decision tree"
_DEEPEST = 200


class _Grower(NamedTuple):
    pairs: list[Pair]
    labels: list[Any]  # Of each example.
    splitter: Splitter
    entropy_cutoff: float
    support_cutoff: int
    binary: bool
    verbose: bool

    def leaf(self, rows: list[int]) -> tuple[Node, float]:
        """Return the commonest label, or the first met of several, and the labels' entropy."""
        sizes = Counter(map(self.labels.__getitem__, rows))
        entropy = -sum([n / len(rows) * math.log2(n / len(rows)) for n in sizes.values()])
        return (max(sizes, key=sizes.__getitem__), None, None, None), entropy

    def grow(self, rows: list[int], leaf: Node, depth: int) -> Node:
        test, right = self.splitter.best(rows)
        if test < 0:
            return leaf
        groups = sorted(self.splitter.split(rows, test).items())
        name, branches, default = self.pairs[groups[-1][0]][0], {}, None
        if self.verbose:
            error = 1 - right / len(rows)
            print(f"best stump for {len(rows):6} toks uses {name!s:20} err={error:6.4f}")
        for pair, group in groups:
            node, entropy = self.leaf(group)
            if depth > 1 and len(rows) > self.support_cutoff and entropy > self.entropy_cutoff:
                node = self.grow(group, node, depth - 1)
            if pair >= 0:
                branches[self.pairs[pair][1]] = node
            elif self.binary:
                default = node
            else:
                branches[None] = node
        return leaf[0], name, branches, default


class DecisionTreeClassifier(Descending, ClassifierI):
    """A value that no branch has gets the commonest label at that point.

    >>> names = [({"last": "a"}, "female"), ({"last": "k"}, "male")]
    >>> print(DecisionTreeClassifier.train(names).pseudocode(), end="")
    if last == 'a': return 'female'
    if last == 'k': return 'male'
    """

    def __init__(
        self,
        label: Any,
        feature_name: Any = None,
        decisions: "Mapping[Any, DecisionTreeClassifier] | None" = None,
        default: "DecisionTreeClassifier | None" = None,
    ) -> None:
        branches = {value: tree._root for value, tree in decisions.items()} if decisions else None
        self._root = (label, feature_name, branches, default and default._root)

    @classmethod
    def train(
        cls,
        labeled_featuresets: Examples,
        entropy_cutoff: float = 0.05,
        depth_cutoff: int = 100,
        support_cutoff: int = 10,
        binary: bool = False,
        feature_values: Mapping[Any, Any] | None = None,
        verbose: bool = False,
    ) -> Self:
        """A branch is split again if its entropy, and its parent's size, are over the cutoffs.

        A `binary` tree asks whether a feature has one value, of `feature_values` if given.
        """
        examples = listed(labeled_featuresets, "(features, label) pairs")
        data = Encoded.of(examples)
        # A value of None is the same as no value.
        blank = {name: None for name, values in data.table.items() if None in values}
        if blank and binary:
            data = Encoded.of(({**blank, **features}, label) for features, label in examples)
        elif blank:
            kept = np.array([value is not None for _, value in data.pairs])[data.features]
            ends = offsets_of(kept)[data.ends]
            data = data._replace(ends=ends, features=data.features[kept])
        tests = np.arange(len(data.pairs)) if binary else data.owners()
        if binary and feature_values is not None:
            tests[[value not in feature_values.get(name, ()) for name, value in data.pairs]] = -1
        labels = [*map(data.labels.__getitem__, data.targets.tolist())]
        settings = entropy_cutoff, support_cutoff, binary, verbose
        grower = _Grower(data.pairs, labels, Splitter(data, tests), *settings)
        rows = [*range(len(labels))]
        tree = cls(None)
        tree._root = grower.grow(rows, grower.leaf(rows)[0], min(depth_cutoff, _DEEPEST + 1))
        if depth_cutoff > _DEEPEST and max(depth for _, depth in _nodes(tree._root)) > _DEEPEST:
            raise LimitError(f"the tree is over {_DEEPEST} tests deep", fix="Lower depth_cutoff")
        return tree

    def labels(self) -> list[Any]:
        return list(dict.fromkeys(node[0] for node, _ in _nodes(self._root)))

    def steps(self, featureset: Features) -> Rows[tuple[Any, Any, Any]]:
        """Return each feature that is tested, its value, and the best label so far."""
        return Rows(["feature", "value", "label"], self._path(featureset))

    def error(self, labeled_featuresets: Examples) -> float:
        return 1 - accuracy(self, labeled_featuresets)

    def pseudocode(self, prefix: str = "", depth: int = 4) -> str:
        if self._root[2] is None:
            return f"{prefix}return {self._root[0]!r}\n"
        lines = []
        for level, (_, name, branches, _), values, node in _branches(self._root, depth):
            test = f"if {name} == {values[0]!r}" if values else "else"
            if not values and len(branches) == 1:
                test = f"if {name} != {next(iter(branches))!r}"
            end = "" if node[2] is not None and level + 1 < depth else f"return {node[0]!r}"
            lines.append(f"{prefix}{'  ' * level}{test}: {end}\n")
        return "".join(lines)

    def pretty_format(self, width: int = 70, prefix: str = "", depth: int = 4) -> str:
        heads = [
            (prefix + "  " * level + (f"{parent[1]}={values[0]}? " if values else "else: "), node)
            for level, parent, values, node in _branches(self._root, depth)
        ]
        heads = heads or [(prefix + " ", self._root)]
        dots = width - 15 + (self._root[2] is None)
        return "".join(f"{head.ljust(dots, '.')} {node[0]}\n" for head, node in heads)

    def save(self, path: StrPath) -> None:
        def nested(node: Node) -> tuple[Any, ...]:
            branches = node[2] and [(value, nested(below)) for value, below in node[2].items()]
            return (
                to_json(node[:2]),
                branches and [(to_json(v), n) for v, n in branches],
                (node[3] and nested(node[3])),
            )

        container.save(path, _KIND, 1, nested(self._root), {})

    @classmethod
    def load(cls, path: StrPath) -> Self:
        def built(head: Any, branches: Any, default: Any) -> Any:
            label, name = from_json(head)
            decisions: dict[Any, Any] = {
                from_json(value): built(*below) for value, below in branches or ()
            }
            return cls(label, name, decisions, None if default is None else built(*default))

        with container.load(path, _KIND, 1) as (data, _):
            return built(*data)  # type: ignore[no-any-return]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (None,), self._root

    def __setstate__(self, root: Node) -> None:
        self._root = root

    def __str__(self) -> str:
        return self.pretty_format()

    def __repr__(self) -> str:
        return f"<DecisionTreeClassifier of {sum(1 for _ in _nodes(self._root)):,} nodes>"


def _branches(
    parent: Node, depth: float, level: int = 0
) -> Iterator[tuple[int, Node, tuple[Any, ...], Node]]:
    """Yield each branch's level, parent, value (as a tuple, empty for the default) and node."""
    values = sorted(parent[2] or (), key=lambda v: (v in (None, False, True), str(v).lower()))
    below = [((v,), parent[2][v]) for v in values] + [((), parent[3])] * (parent[3] is not None)
    for value, node in below:
        yield level, parent, value, node
        if node[2] is not None and level + 1 < depth:
            yield from _branches(node, depth, level + 1)


def _nodes(root: Node) -> list[tuple[Node, int]]:
    return [(root, 0), *((node, level + 1) for level, _, _, node in _branches(root, math.inf))]
