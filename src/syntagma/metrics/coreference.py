"""The scores of CoNLL-2012 for coreference: MUC, B-cubed and CEAF-e."""

from collections import Counter
from collections.abc import Hashable, Iterable
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from syntagma.core.errors import ArgumentError
from syntagma.core.tables import Table
from syntagma.metrics.scores import Average

Chains = Iterable[Iterable[Hashable]]


class CorefScores(dict[str, Average]):
    """Precision, recall and F1 by metric. `CoNLL` is the mean of the other three."""

    @property
    def f1(self) -> float:
        return self["CoNLL"].f1

    def table(self) -> Table:
        rows = [[name, *(f"{100 * x:.2f}" for x in score)] for name, score in self.items()]
        return Table(["Metric", "Precision", "Recall", "F1"], rows, (1, 2, 3))

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table().to_html()


def coreference_scores(reference: Chains, test: Chains, *, singletons: bool = False) -> CorefScores:
    """Score chains of mentions, which match if equal. Chains of one count only with `singletons`.

    For many documents, pass all their chains, with mentions such as `(document, start, end)`.

    >>> round(coreference_scores(["abc", "defg"], ["ab", "cd", "fghi"])["MUC"].f1, 3)
    0.4
    """
    gold, found = (_sets(chains, singletons) for chains in (reference, test))
    owners = {mention: j for j, chain in enumerate(found) for mention in chain}
    shared = Counter((i, owners[m]) for i, chain in enumerate(gold) for m in chain if m in owners)
    links = sum(shared.values()) - len(shared)
    alike = {(i, j): 2 * n / (len(gold[i]) + len(found[j])) for (i, j), n in shared.items()}
    aligned = sum(_best_pairing(block) for block in _blocks(alike))
    ratios: dict[str, list[float]] = {"MUC": [], "B-cubed": [], "CEAF-e": []}
    for side, chains in ((1, found), (0, gold)):
        mentions = sum(map(len, chains))
        overlap = sum(n * n / len(chains[pair[side]]) for pair, n in shared.items())
        ratios["MUC"].append(links / (mentions - len(chains) or 1))
        ratios["B-cubed"].append(overlap / (mentions or 1))
        ratios["CEAF-e"].append(aligned / (len(chains) or 1))
    scores = {name: Average(p, r, 2 * p * r / (p + r or 1)) for name, (p, r) in ratios.items()}
    return CorefScores(scores, CoNLL=Average(*map(fmean, zip(*scores.values(), strict=True))))


def _sets(chains: Chains, singletons: bool) -> list[set[Hashable]]:
    sets = [chain for chain in map(set, chains) if len(chain) > (not singletons)]
    for mention, count in Counter(m for chain in sets for m in chain).most_common(1):
        if count > 1:
            raise ArgumentError(f"the mention {mention!r} is in {count} chains")
    return sets


def _blocks(alike: dict[tuple[int, int], float]) -> Iterable[NDArray[np.float64]]:
    """Split a sparse matrix into dense ones that share no row or column."""
    neighbours: dict[int, list[int]] = {}
    for i, j in alike:
        neighbours.setdefault(i, []).append(~j)
        neighbours.setdefault(~j, []).append(i)
    while neighbours:
        waiting, nodes = [next(reversed(neighbours))], set()
        while waiting:
            nodes.add(node := waiting.pop())
            waiting += neighbours.pop(node, ())
        rows, columns = [i for i in nodes if i >= 0], [~j for j in nodes if j < 0]
        yield np.array([[alike.get((i, j), 0.0) for j in columns] for i in rows])


def _best_pairing(gains: NDArray[np.float64]) -> float:
    """Return the most that rows can gain from a column each, by shortest augmenting paths."""
    costs = -gains if gains.shape[0] <= gains.shape[1] else -gains.T
    height, width = costs.shape
    row_prices, prices = np.zeros(height), np.zeros(width + 1)
    owners = np.full(width + 1, -1)  # The last column is where each path starts.
    for row in range(height):
        owners[width], column = row, width
        slack, before = np.full(width + 1, np.inf), np.zeros(width + 1, int)
        seen = np.zeros(width + 1, bool)
        while owners[column] >= 0:
            seen[column], slack[column] = True, np.inf
            reduced = np.append(costs[owners[column]], [0]) - row_prices[owners[column]] - prices
            nearer = ~seen & (reduced < slack)
            slack[nearer], before[nearer] = reduced[nearer], column
            column = int(slack.argmin())
            step = slack[column]
            row_prices[owners[seen]] += step
            prices[seen] -= step
            slack -= step
        while column != width:
            owners[column], column = owners[before[column]], before[column]
    return -float(sum(costs[row, j] for j, row in enumerate(owners[:width]) if row >= 0))
