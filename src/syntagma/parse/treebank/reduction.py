"""Goodman's reduction: the weights of all a treebank's fragments, in space linear in its size."""

from typing import Final

import numpy as np

from syntagma.core.container import Arrays
from syntagma.core.errors import ArgumentError, LimitError, choices
from syntagma.parse._kernels import graph
from syntagma.parse.packed import WORD, Packed, too_large
from syntagma.parse.treebank._kernels.fragments import Scores
from syntagma.parse.treebank.binary import Floats, Ints, grouped
from syntagma.parse.treebank.cleaning import spelling
from syntagma.parse.treebank.pcfg import TreebankParser

ESTIMATORS: Final = ("bonnema", "equal-weights", "dop1")
COLUMNS: Final = ("symbol", "rule", "left", "right", "uses")

_MOST_FRAGMENTS = 1e120  # Of one subtree, where they are counted. Scores hold their square.
_MOST_SCORES = 1 << 26


def check_estimator(estimator: str, growth: float) -> None:
    if estimator not in ESTIMATORS:
        cause = f"there is no estimator {estimator!r}"
        raise ArgumentError(cause, fix=choices(str(estimator), ESTIMATORS))
    if not 0 <= growth < 1:
        raise ArgumentError(f"growth is {growth}", fix="Give a probability under 1")


def _fragment_counts(lefts: Ints, rights: Ints) -> Floats:
    counts = [0.0] * (len(lefts) + 1)  # The last is for a child that is not there.
    for number, (left, right) in enumerate(zip(lefts.tolist(), rights.tolist(), strict=True)):
        counts[number] = (1 + counts[left]) * (1 + counts[right])
    if max(counts) > _MOST_FRAGMENTS:
        cause = f"a tree has over {_MOST_FRAGMENTS:g} fragments"
        raise LimitError(cause, fix="Leave out the longest trees, or use the estimator bonnema")
    return np.array(counts[:-1])


class Reduction:
    """Takes the `COLUMNS` of `Subtrees`, and the grammar that was read off them.

    A fragment weighs the sum, over the subtrees that it is the top of, of their weights, times
    the factors of the nodes below its root: the first where it ends, the second where it goes on.
    """

    def __init__(self, table: Arrays, base: TreebankParser, estimator: str, growth: float) -> None:
        check_estimator(estimator, growth)
        data, arrays = base.state()
        words, symbols, rules = base.lexicon.terminals, len(base.symbols), len(arrays["rules"])
        symbol, rule, left, right, count = (table[name].astype(np.int32) for name in COLUMNS)
        is_tag, numbers = right < 0, np.arange(len(symbol))
        in_order = (np.minimum(left, right) >= -1) & (np.maximum(left, right) < numbers)
        in_range = (rule >= 0) & (rule < np.where(is_tag, len(words), rules)) & (symbol < symbols)
        if not (in_order & in_range & (count > 0)).all():
            raise ValueError("its subtrees do not fit its grammar")
        totals = np.bincount(symbol, count, symbols)
        factors = np.ones((symbols + 2, 2))  # With those of a fallback.
        if estimator == "bonnema":
            factors[:] = 1 - growth, growth
            weights = count / totals[symbol]
        elif estimator == "equal-weights":
            weights = count / totals[symbol] / _fragment_counts(left, right)
        else:
            fragments = np.bincount(symbol, count * _fragment_counts(left, right))
            weights = count / fragments[symbol]
        # The lexicon stands in for the fragments that are just a tag and its word.
        self._lexical_factors = np.ones(symbols)
        self._lexical_factors[symbol[is_tag]] = (weights * totals[symbol] / count)[is_tag]
        blocks = np.where(is_tag, rules + is_tag.cumsum() - 1, rule)  # A tag has its own.
        size = rules + int(is_tag.sum())
        firsts, order = grouped(blocks, size)
        if np.diff(firsts).min() < 1:
            raise ValueError("a rule is in no subtree")
        places = np.append(np.argsort(order) - firsts[blocks], [0])
        first, second = np.where(left < 0, right, left), np.where(left < 0, -1, right)
        of = np.append(blocks, [size])
        children = np.column_stack([of[first], places[first], of[second], places[second]])
        own = np.where(is_tag, 0, weights)[order]
        self._arrays = firsts, children[order].astype(np.int32), own, factors
        entries = np.column_stack([symbol, rule, blocks])[is_tag].tolist()
        self._tag_blocks = {(tag, words[word]): block for tag, word, block in entries}
        # A start that the treebank lacks is in no fragment. Rules past these are a fallback's.
        is_added = (arrays["rules"][:, 0] == data["start"]) & (not data["chains"][data["start"]])
        self._rule_blocks = np.append(np.where(is_added, -1, np.arange(rules)), [-1]).astype(
            np.int32
        )

    def refined(self, packed: Packed, words: list[str]) -> Packed:
        """Weigh a forest so that each edge has its posterior, and the sentence its probability."""
        assert packed.weights is not None
        nodes, edges, firsts, _ = graph.prune(packed.nodes, packed.edges, packed.root)
        heads, rules = edges[:, 0], edges[:, 3]
        blocks = self._rule_blocks[rules.clip(max=len(self._rule_blocks) - 1)]
        plain = np.where(blocks < 0, packed.weights[rules], -np.inf)
        tagging = (nodes[edges[:, 1], 0] == WORD).nonzero()[0]
        _, starts, _, tags = nodes[heads[tagging]].T
        keys = zip(tags.tolist(), (spelling(words[i]) for i in starts.tolist()), strict=True)
        blocks[tagging] = [self._tag_blocks.get(key, -1) for key in keys]
        plain[tagging] += np.log(self._lexical_factors[tags])
        scores = Scores(self._arrays, (nodes, edges, firsts), blocks, plain)
        if not scores.allot(_MOST_SCORES):
            raise too_large(_MOST_SCORES, "chart of fragments", "Raise the threshold")
        logprob, uses = scores.solve()
        uses = np.maximum(uses, np.finfo(float).tiny)
        weights = np.log(uses / np.bincount(heads, uses)[heads])
        weights[firsts[-2] :] += logprob
        edges[:, 3] = np.arange(len(edges))
        return Packed(nodes, edges, len(nodes) - 1, packed.labels, weights)
