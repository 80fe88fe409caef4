"""The moves of the transition systems, and those that build a given tree."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from syntagma.core.errors import ArgumentError, choices
from syntagma.core.rows import Rows
from syntagma.decode import projective_tree
from syntagma.doc import Sentence
from syntagma.parse._kernels import transitions
from syntagma.parse.dependencygraph import DependencyGraph

SYSTEMS = ("arc-eager", "arc-standard", "swap")
MOVES = ("SH", "RE", "SW", "UN", "LA", "RA")

_LEFT = MOVES.index("LA")


class Transition(NamedTuple):
    stack: tuple[str, ...]
    buffer: tuple[str, ...]
    move: str
    arc: str


def system_number(system: str) -> int:
    if system not in SYSTEMS:
        raise ArgumentError(f"there is no system {system!r}", fix=choices(system, SYSTEMS))
    return SYSTEMS.index(system)


def count_moves(relations: Sequence[str]) -> int:
    return _LEFT + 2 * len(relations)


def oracle(tree: DependencyGraph | Sentence, system: str = "arc-eager") -> Rows[Transition]:
    """Return the moves that build a tree. Only `swap` can build one whose arcs cross.

    >>> [step.move for step in oracle(DependencyGraph("Dogs N 2\\nchase V 0\\ncats N 2"))]
    ['SH', 'LA', 'RA', 'RA']
    """
    nodes = (tree if isinstance(tree, DependencyGraph) else DependencyGraph.of(tree)).words()
    heads = [node["head"] for node in nodes]
    rows = np.array(table(heads, range(len(heads)), None), np.int32)
    if system_number(system) != SYSTEMS.index("swap") and (np.diff(rows[:, 3]) < 0).any():
        raise ArgumentError(f"{system} builds no crossing arcs", fix='Use the system "swap"')
    steps = transitions.oracle_steps(system_number(system), rows)
    return shown(steps, [node["word"] for node in nodes], [node["rel"] for node in nodes])


def table(
    heads: list[int], relations: Iterable[int], place: str | None, *, uncross: bool = False
) -> list[tuple[int, ...]]:
    """Return what an oracle needs to know of each word, where 0 is the root's head.

    That is its head, its relation, how many dependents it has, its rank in the order in which no
    arcs cross, and how many dependents it has on its left.
    """
    if heads.count(0) != 1:
        fix = "Give it one word whose head is 0"
        raise ArgumentError(f"the sentence has {heads.count(0)} roots", at=place, fix=fix)
    if min(heads) < 0 or max(heads) > len(heads):
        raise ArgumentError("a head is not a word of the sentence", at=place)
    below: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    lefts = [0] * len(below)
    for word, head in enumerate(heads, 1):
        below[head].append(word)
        lefts[head] += word < head
    ranks, waiting, rank = [0] * len(below), below[0][:], 0
    while waiting:
        if (word := waiting.pop()) < 0:  # Its left dependents are done.
            ranks[-word] = rank = rank + 1
        else:
            waiting += [*below[word][: lefts[word]], -word, *below[word][lefts[word] :]][::-1]
    if rank < len(heads):
        raise ArgumentError("the sentence has a cycle", at=place, fix="Break it")
    if uncross and ranks != sorted(ranks):
        return table(_uncrossed(heads), relations, place)
    return list(zip(heads, relations, map(len, below[1:]), ranks[1:], lefts[1:], strict=True))


def _uncrossed(heads: list[int]) -> list[int]:
    """Keep the root and as many arcs as can be kept. Lift the others, if possible by one step."""
    scores = np.zeros((len(heads), len(heads)))
    for word, head in enumerate(heads):
        if head and heads[head - 1]:
            scores[word, heads[head - 1] - 1] = 1 / len(heads)
        scores[word, head - 1 if head else word] = 1 if head else 2 * len(heads)
    return (projective_tree(scores) + 1).tolist()  # type: ignore[no-any-return]


def shown(steps: list[Any], words: Sequence[str], relations: Sequence[str]) -> Rows[Transition]:
    names, rows = ["ROOT", *words], []
    for stack, buffer, move, left, right in steps:
        relation, is_right = divmod(move - _LEFT, 2)
        arc = ""
        if move >= _LEFT:
            head, word = (left, right) if is_right else (right, left)
            arc, move = f"{relations[relation]}({names[head]}, {names[word]})", _LEFT + is_right
        stacked, waiting = (tuple(names[i] for i in each) for each in (stack, buffer))
        rows.append(Transition(stacked, waiting, MOVES[move], arc))
    return Rows(Transition._fields, rows)
