"""Data-Oriented Parsing for real treebanks, by Goodman's reduction."""

from collections.abc import Iterable, Iterator
from typing import Any, Final, Self

from syntagma.core import container
from syntagma.core.errors import ArgumentError, LimitError, choices
from syntagma.parse.explanation import Explanation
from syntagma.parse.treebank.annotation import subtrees_of
from syntagma.parse.treebank.api import ParsedTree, Tokens, paired_tokens
from syntagma.parse.treebank.charts import Pruned, PruningParser, by_constituents, trees_of
from syntagma.parse.treebank.cleaning import cleaned
from syntagma.parse.treebank.pcfg import Settings, TreebankParser, check_threshold
from syntagma.parse.treebank.reduction import COLUMNS, Reduction, check_estimator
from syntagma.parse.treebank.stored import Stored
from syntagma.tree import Tree

OBJECTIVES: Final = {"constituents": by_constituents, "rules": trees_of}


class DOPParser(Stored, PruningParser):
    """Parses with every fragment of a treebank. Make one with `train` or `load`.

    Its `base`, a PCFG of the same trees, prunes the chart. In `forest`, the sentence and each edge
    have their exact weights over what is left, and a tree has the product of its edges' shares.

    >>> tree = Tree.fromstring("(S (NP Sam) (VP (V likes) (NP Kim)))")
    >>> DOPParser.train([tree]).parse_one(["Kim", "likes", "Sam"]).pos()
    [('Kim', 'NP'), ('likes', 'V'), ('Sam', 'NP')]
    """

    _format = "DOP parser", 1

    def __init__(self, data: dict[str, Any], arrays: container.Arrays | None = None) -> None:
        super().__init__(data, arrays)
        arrays = self._arrays
        self.base = TreebankParser(data["base"], arrays)
        self.labels, self._threshold = self.base.labels, check_threshold(data["threshold"])
        self._ranked = OBJECTIVES[data["objective"]]
        self._reduction = Reduction(arrays, self.base, data["estimator"], data["growth"])

    @classmethod
    def train(
        cls,
        trees: Iterable[Tree],
        *,
        estimator: str = "bonnema",
        growth: float = 0.4,
        objective: str = "constituents",
        threshold: float = 1e-3,
        vertical: int = 2,
        horizontal: int | None = 1,
        smoothing: float = 0.5,
    ) -> Self:
        """Index a treebank's subtrees, once made binary as `TreebankParser.train` does.

        The estimator `bonnema` picks a node of the treebank and goes on into each child with the
        probability `growth`. `equal-weights` picks a node and then any of its fragments, and `dop1`
        picks any fragment. The best tree has the likeliest `constituents`, or `rules`.
        """
        settings = Settings(vertical, horizontal, smoothing)
        settings.check()
        check_estimator(estimator, growth)
        check_threshold(threshold)
        if objective not in [*OBJECTIVES]:
            cause = f"there is no objective {objective!r}"
            raise ArgumentError(cause, fix=choices(str(objective), OBJECTIVES))
        table = subtrees_of(cleaned(trees), vertical, horizontal)
        base = TreebankParser.of_subtrees(table, settings)
        is_tag = table.right < 0
        words = [base.lexicon.number(table.words[word]) for word in table.rule[is_tag].tolist()]
        table.rule[is_tag] = words
        base_data, arrays = base.state()
        data = {"estimator": estimator, "growth": growth, "objective": objective}
        columns = {name: getattr(table, name) for name in COLUMNS}
        return cls(data | {"threshold": threshold, "base": base_data}, arrays | columns)

    def _pruned(self, tokens: Tokens, threshold: float) -> Pruned:
        return self.base.packed(tokens, threshold, is_best=False, refine=self._reduction.refined)

    def parse(self, tokens: Tokens) -> Iterator[ParsedTree]:
        """Return the trees that pruning leaves, the best by the objective first."""
        pairs = paired_tokens(tokens)
        try:
            return self._ranked(*self._pruned(pairs, self._threshold))
        except LimitError:  # The chart is too large, so the base's tree is the fallback.
            return iter([ParsedTree.of(self.base.parse_one(pairs), fallback=True)])

    def explain(self, tokens: Tokens) -> Explanation:
        """Say whether the parse is a fallback and why, and which classes stand for words."""
        return self.base.explain(tokens)

    def __repr__(self) -> str:
        return f"<DOPParser: {self._data['estimator']}, {len(self._arrays['uses']):,} subtrees>"
