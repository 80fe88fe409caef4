"""A history-based parser in which every phrase has a head word."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from syntagma.core import container
from syntagma.core.arrays import narrow
from syntagma.core.checks import check_count, check_tokens
from syntagma.core.garbage import collector_paused
from syntagma.core.rows import Rows
from syntagma.parse.explanation import Explanation
from syntagma.parse.forest import Forest
from syntagma.parse.packed import Packed, rows
from syntagma.parse.treebank._kernels.histories import Model, Table
from syntagma.parse.treebank._kernels.rescoring import Rescorer
from syntagma.parse.treebank.api import ParsedTree, StatisticalParser, Tokens
from syntagma.parse.treebank.charts import trees_of
from syntagma.parse.treebank.cleaning import cleaned, spelling
from syntagma.parse.treebank.frames import Frames, is_verb
from syntagma.parse.treebank.heads import check_heads
from syntagma.parse.treebank.numbering import Numbering
from syntagma.parse.treebank.pcfg import TreebankParser, check_threshold
from syntagma.parse.treebank.predictions import Predictor
from syntagma.parse.treebank.stored import Stored
from syntagma.parse.treebank.surprisals import Surprisals
from syntagma.tree import ProbabilisticTree, Tree
from syntagma.tree.heads import SYNTACTIC_HEADS, HeadRules

_UNLISTED = 1e-9  # The probability of a word under a tag that the lexicon does not give it.


class LexicalisedParser(Stored, StatisticalParser):
    """Make one with `train` or `load`. It weighs anew the pruned forest of its `base`, a PCFG.

    A phrase generates its head child, and then the others outwards, each with its own head word.
    Each choice knows the phrase's head word, its parent and the two sisters before.

    >>> tree = Tree.fromstring("(S (NP (NNS Dogs)) (VP (VBP bark)))")
    >>> LexicalisedParser.train([tree]).parse_one(["Dogs", "bark"]) == tree
    True
    """

    _format = "lexicalised parser", 1

    def __init__(self, data: dict[str, Any], arrays: container.Arrays | None = None) -> None:
        super().__init__(data, arrays)
        arrays = self._arrays
        self.base = TreebankParser(data["base"], nested(arrays))
        self.beam, self.threshold = int(data["beam"]), float(data["threshold"])
        check_count("beam", self.beam)
        numbering = self._numbering = Numbering.of_state(data)
        self._rows, leaves = arrays["rows"].astype(np.int32), arrays["leaves"].astype(np.int64)
        if (numbering.check(self._rows),) != leaves.shape:
            raise ValueError("its words do not fit its trees")
        self._known: dict[str, tuple[tuple[int, int, int], Any]] = {}
        labels = [numbering.label_numbers.get(x, len(data["labels"]) + 1) for x in self.base.labels]
        self._labels = np.array(labels, np.int32)
        verbs = [number for label, number in numbering.label_numbers.items() if is_verb(label)]
        tags = self._rows[np.flatnonzero(self._rows[:, 1] == 0) - 1, 0]
        kinds, places = np.unique(2 * leaves + np.isin(tags, verbs), return_inverse=True)
        words = [numbering.word(numbering.strings[x // 2], x % 2) for x in kinds.tolist()]
        self._counts = Table()
        model = numbering.model(self._counts, np.array(words, np.int32)[places])
        model.score(model.analyse(self._rows, False), True)

    @classmethod
    def train(
        cls,
        trees: Iterable[Tree],
        *,
        heads: HeadRules = SYNTACTIC_HEADS,
        beam: int = 64,
        threshold: float = 1e-4,
        report: Callable[[str], object] | None = None,
    ) -> Self:
        """Count a treebank. Only the labels in the rules for `heads` are used, not their words.

        The base's edges with a posterior under `threshold` are dropped, and each node that is left
        tries `beam` ways to join its children.
        """
        check_count("beam", beam)
        check_threshold(threshold)
        with collector_paused():
            treebank = cleaned(trees)
            numbering = Numbering.of(treebank, check_heads(heads))
            base, base_arrays = TreebankParser.train(treebank).state()
            number = numbering.string_numbers
            leaves = [number[spelling(word)] - 1 for tree in treebank for word in tree.leaves()]
        data = {**numbering.state(), "base": base, "beam": beam, "threshold": threshold}
        arrays = {"rows": narrow(numbering.rows(treebank)), "leaves": narrow(np.array(leaves))}
        parser = cls(data, arrays | nesting(base_arrays))
        if report:
            report(f"counted {len(treebank):,} trees")
        return parser

    @property
    def heads(self) -> HeadRules:
        return self._numbering.heads

    def _word(self, word: str) -> tuple[tuple[int, int, int], Any]:
        numbering, tags = self._numbering, self._tags(word)
        emissions = np.full(len(numbering.labels) + 2, _UNLISTED)
        emissions[[numbering.label_numbers.get(tag, 0) for tag in tags]] = [*tags.values()]
        found = numbering.word(word, any(map(is_verb, tags))), emissions
        if found[0][0]:  # Only the treebank's words are kept, so this has a bound.
            self._known[word] = found
        return found

    def _tags(self, word: str) -> dict[str, float]:
        return self.base.lexicon.tags(word)

    def _model(self, words: Sequence[str]) -> Model:
        numbers, emissions = zip(*(self._known.get(w) or self._word(w) for w in words), strict=True)
        return self._numbering.model(self._counts, np.array(numbers, np.int32), np.array(emissions))

    def _rescored(self, tokens: Tokens) -> tuple[Packed, list[str], bool]:
        packed, words, fallback = self.base.packed(tokens, self.threshold, is_best=False)
        if words:
            graph = Forest(packed, words)._graph
            rescorer = Rescorer(self._model(words), graph, self._labels, self.beam)
            nodes, edges, root, weights = rescorer.run()
            packed = Packed(rows(nodes), rows(edges), root, packed.labels, weights)
        return packed, words, fallback

    def forest(self, tokens: Tokens) -> Forest:
        """Return the parses that survive the beam, with their probabilities under this model."""
        return Forest(*self._rescored(tokens)[:2])

    def parse(self, tokens: Tokens) -> Iterator[ParsedTree]:
        """Return, best first, the trees that survive the beam."""
        return trees_of(*self._rescored(tokens))

    def parse_one(self, tokens: Tokens) -> ParsedTree:
        return self.kbest(tokens, 1)[0]

    def kbest(self, tokens: Tokens, k: int) -> list[ParsedTree]:
        check_count("k", k, 0)
        packed, words, fallback = self._rescored(tokens)
        return [ParsedTree.of(tree, fallback=fallback) for tree in Forest(packed, words).best(k)]

    def steps(self, tokens: Tokens) -> Rows[tuple[str, float]]:
        """Return each phrase of the best tree, with the log probability of its children."""
        tree = self.parse_one(tokens)
        named = self.heads.lexicalise(tree) if tree else tree
        found = []
        for node, own in zip(tree.subtrees(), named.subtrees(), strict=True):
            if own.label() != node.label():
                children = (each.label() if isinstance(each, Tree) else each for each in own)
                below = sum(each.logprob() for each in node if isinstance(each, ProbabilisticTree))
                found.append((f"{own.label()} -> {' '.join(children)}", node.logprob() - below))
        return Rows(["Expansion", "Log probability"], found)

    def explain(self, tokens: Tokens) -> Explanation:
        """Say whether the parse is a fallback and why, and which classes stand for words."""
        return self.base.explain(tokens)

    def logprob(self, tree: Tree) -> float:
        """Return the logarithm to base 2 of the probability of any tree with its words."""
        [tree] = cleaned([tree])
        model = self._model(tree.leaves())
        nodes = model.analyse(self._numbering.rows([tree]), True)
        return float(model.score(nodes, False)) / math.log(2)

    def _treebank(self) -> list[Tree]:
        words = [self._numbering.strings[i] for i in self._arrays["leaves"].tolist()]
        with collector_paused():
            return self._numbering.trees(self._rows, words)

    @cached_property
    def frames(self) -> Frames:
        """How often each verb took each sequence of complements."""
        return Frames.train(self._treebank())

    @cached_property
    def _predictor(self) -> Predictor:
        with collector_paused():
            return Predictor(self._treebank(), self.frames)

    def surprisal(self, tokens: Iterable[str], *, end: bool = False) -> Surprisals:
        """Return exact surprisals under the treebank's rules and each verb's `frames`.

        Other head words play no part, since most of them come after their dependents. An unknown
        word has the surprisal of its class. With `end`, a last row is for the sentence's end.
        """
        words = check_tokens(tokens)
        return Surprisals.of(words, self._predictor.chances(words, self._tags), end)

    def state(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return self._data | {"beam": self.beam, "threshold": self.threshold}, dict(self._arrays)

    def __repr__(self) -> str:
        return f"<LexicalisedParser from {len(self._arrays['leaves']):,} words>"


def nesting(arrays: container.Arrays) -> dict[str, Any]:
    return {f"base {name}": array for name, array in arrays.items()}


def nested(arrays: container.Arrays) -> dict[str, Any]:
    return {name[5:]: array for name, array in arrays.items() if name.startswith("base ")}
