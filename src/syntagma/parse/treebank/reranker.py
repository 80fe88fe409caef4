"""A log-linear model that chooses among another parser's best trees."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Self

import numpy as np

from syntagma.core import container
from syntagma.core.arrays import narrow
from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentError, choices
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.parse.explanation import Explanation
from syntagma.parse.treebank._kernels.contrasts import Index
from syntagma.parse.treebank.api import ParsedTree, StatisticalParser, Tokens
from syntagma.parse.treebank.binary import Floats
from syntagma.parse.treebank.cleaning import cleaned
from syntagma.parse.treebank.features import TEMPLATES, Contrasts, Describer, common_words
from syntagma.parse.treebank.lexicalised import LexicalisedParser, nested, nesting
from syntagma.parse.treebank.numbering import Numbering
from syntagma.parse.treebank.pcfg import TreebankParser
from syntagma.parse.treebank.reranking import candidate_lists, dealt, fitted
from syntagma.parse.treebank.stored import Stored
from syntagma.tree import Tree
from syntagma.tree.heads import SYNTACTIC_HEADS

BASES: dict[str, Any] = {"lexicalised": LexicalisedParser, "pcfg": TreebankParser}


class Weight(NamedTuple):
    feature: str
    weight: float


class Reranker(Stored, StatisticalParser):
    """Make one with `train` or `load`. It reorders the `k` best trees of its `base`.

    A tree's probability is its share among those `k`.
    """

    _format = "reranker", 1

    def __init__(self, data: dict[str, Any], arrays: container.Arrays | None = None) -> None:
        super().__init__(data, arrays)
        arrays = self._arrays
        self.base: StatisticalParser = BASES[data["kind"]](data["base"], nested(arrays))
        self.k, self._trust = int(data["k"]), float(data["trust"])
        check_count("k", self.k)
        self._describer = Describer(Numbering.of_state(data), data["common"], data["templates"])
        self._features = np.ascontiguousarray(arrays["features"], np.int32) - 1
        self._weights = arrays["weights"].astype(np.float64)
        if self._features.shape != (len(self._weights), 6) or not np.isfinite(self._weights).all():
            raise ValueError("its weights do not fit its features")
        self._index = Index(self._features)

    @classmethod
    def train(
        cls,
        trees: Iterable[Tree],
        *,
        base: str = "lexicalised",
        k: int = 30,
        folds: int = 5,
        templates: str = TEMPLATES,
        epochs: int = 4,
        seed: int = 0,
        checkpoint: StrPath | None = None,
        report: Callable[[str], object] | None = None,
    ) -> Self:
        """Learn from each sentence's candidates, by a `base` that was trained on the other folds.

        `base` is `lexicalised` or `pcfg`. Parsing the folds takes most of the time, so each is
        added to the file `checkpoint`, and the same call resumes from there.
        """
        if base not in BASES:
            raise ArgumentError(f"there is no base {base!r}", fix=choices(str(base), BASES))
        for name, count, least in ("k", k, 1), ("folds", folds, 2), ("epochs", epochs, 1):
            check_count(name, count, least)
        check_count("seed", seed, 0)
        treebank, tell = cleaned(trees), report or (lambda _: None)
        common, classes = common_words(treebank)
        numbering = Numbering.of(treebank, SYNTACTIC_HEADS, classes)
        describer = Describer(numbering, common, templates)
        folded = dealt(treebank, folds)
        lists = candidate_lists(folded, numbering, BASES[base], k, folds, checkpoint, tell)
        features, weights, trust = fitted(folded, lists, describer, epochs, seed, tell)
        base_data, base_arrays = BASES[base].train(treebank).state()
        data = {"kind": base, "base": base_data, "k": k, "trust": trust, "common": common}
        arrays = {"features": narrow(features + 1), "weights": weights.astype(np.float16)}
        return cls(
            data | {"templates": templates} | numbering.state(), arrays | nesting(base_arrays)
        )

    def _scored(self, tokens: Tokens) -> tuple[list[ParsedTree], Floats, Contrasts | None]:
        """Return the base's trees, the log to base 2 of the share of each, and their features."""
        trees = self.base.kbest(tokens, self.k)
        if len(trees) == 1:
            return trees, np.zeros(1), None
        describer = self._describer
        nodes = describer.numbering.model().analyse(describer.numbering.rows(trees), True)
        found = describer.contrasts(self._index, describer.words(trees[0].leaves()), nodes)
        scores = found.scores(self._weights, len(trees))
        scores += self._trust * np.array([tree.logprob() for tree in trees])
        return trees, (scores - np.logaddexp.reduce(scores)) / np.log(2), found

    def parse(self, tokens: Tokens) -> Iterator[ParsedTree]:
        trees, shares, _ = self._scored(tokens)
        order = np.argsort(-shares, kind="stable").tolist()
        return (ParsedTree.of(trees[i], float(shares[i]), trees[i].fallback) for i in order)

    def steps(self, tokens: Tokens) -> Rows[tuple[int, float, float, str]]:
        """Return the candidates in their new order, each with its rank and score by the base."""
        trees, shares, _ = self._scored(tokens)
        rows = [
            (rank, tree.logprob(), 2**share, tree.pformat(margin=1 << 30))
            for rank, (tree, share) in enumerate(zip(trees, shares.tolist(), strict=True), 1)
        ]
        header = ["Base rank", "Base log probability", "Share", "Tree"]
        return Rows(header, sorted(rows, key=lambda row: -row[2]))

    def explain(self, tokens: Tokens) -> Explanation:
        """Say whether the base's parse is a fallback and why."""
        return self.base.explain(tokens)  # type: ignore[attr-defined, no-any-return]

    def reasons(self, tokens: Tokens) -> Rows[Weight]:
        """Return what each feature adds to the winner's lead over the best of the base's others."""
        trees, shares, found = self._scored(tokens)
        if found is None:
            return self._named([], [])
        winner = int(shares.argmax())
        signs = np.zeros(len(trees))
        signs[winner], signs[int(not winner)] = 1, -1
        features, places = np.unique(found.features, return_inverse=True)
        leads = np.bincount(places, found.amounts(signs)) * self._weights[features]
        order = np.argsort(-abs(leads), kind="stable")[: np.count_nonzero(leads)]
        rows = self._named(features[order], leads[order])
        gap = self._trust * float(signs @ [tree.logprob() for tree in trees])
        rows.insert(0, Weight("the base's score", gap))
        return rows

    def weights(self, n: int | None = 20) -> Rows[Weight]:
        """Return the `n` features that weigh most, for or against, or all if `n` is None."""
        check_count("n", n or 0, 0)
        order = np.argsort(-abs(self._weights), kind="stable")[:n]
        return self._named(order, self._weights[order])

    def _named(self, features: Any, values: Any) -> Rows[Weight]:
        names = map(self._describer.name, self._features[features].tolist())
        return Rows(["Feature", "Weight"], map(Weight, names, map(float, values)), right=[1])

    def state(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return self._data | {"k": self.k}, dict(self._arrays)

    def __repr__(self) -> str:
        return f"<Reranker of {self.k} trees, {len(self._weights):,} weights, over {self.base!r}>"
