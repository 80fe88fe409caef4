"""Personalised PageRank: the sense that walks from the context's senses reach most often."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from syntagma.core.arrays import distinct, packed, unpacked
from syntagma.core.pagerank import Graph
from syntagma.doc.columns import Columns
from syntagma.wordnet.database import Database
from syntagma.wordnet.names import PARTS
from syntagma.wsd._kernels.overlaps import WINDOW
from syntagma.wsd.api import Disambiguator, Scores
from syntagma.wsd.context import sentence_numbers
from syntagma.wsd.glosses import glosses_of
from syntagma.wsd.targets import Target

# Chosen on documents of SemCor.
_DAMPING, _LEAST, _TRUST, _FLOOR, _DOMINANT, _RARE = 0.85, 1e-5, 0.6, 1e-4, 0.6, 4.5


class PageRank(Disambiguator):
    """Walks start from the other words of the sentence, and follow relations and glosses."""

    def _notes(self, columns: Columns) -> list[list[Target]]:
        """Return the targets of each word's sentence."""
        numbers = sentence_numbers(columns)
        sentences: dict[int, list[Target]] = {number: [] for number in numbers}
        for target in self._finder.targets(columns):
            sentences[numbers[target.head]].append(target)
        return [sentences[number] for number in numbers]

    def _ranks(self, notes: list[list[Target]], target: Target) -> NDArray[Any]:
        database = self._database
        graph: Graph = database.once(PageRank, lambda: _graph(database))
        owners, restart = database.arrays["owners"], np.zeros(graph.size)
        for other in notes[target.head]:
            if abs(other.head - target.head) <= WINDOW and {*other.senses}.isdisjoint(
                target.senses
            ):
                restart[owners[list(other.senses)]] += np.exp(self._finder.prior(other.senses))
        if restart.any():
            restart = graph.pagerank(restart, damping=_DAMPING, tolerance=0.02, least=_LEAST)
        return restart[owners[list(target.senses)]]

    def _scores(self, notes: list[list[Target]], targets: Sequence[Target]) -> Scores:
        return [
            score for each in targets for score in self._weighed(self._ranks(notes, each), each)
        ]

    def _weighed(self, ranks: NDArray[Any], target: Target) -> Scores:
        return list(
            map(float, _TRUST * np.log1p(ranks / _FLOOR) + self._finder.prior(target.senses))
        )

    def _explained(self, notes: list[list[Target]], target: Target) -> dict[str, Sequence[Any]]:
        ranks = self._ranks(notes, target)
        return {
            "score": self._weighed(ranks, target),
            "prior": np.exp(self._finder.prior(target.senses)).tolist(),
            "pagerank": ranks.tolist(),
        }


def _graph(database: Database) -> Graph:
    """Glosses are not tagged with senses, so only a word with a dominant sense makes an edge."""
    arrays, glosses = database.arrays, glosses_of(database).arrays
    owners = arrays["owners"]

    def rows_of(table: Any, name: str) -> Any:
        sizes = np.diff(table[f"{name}.starts"])
        return np.repeat(np.arange(len(sizes)), sizes)

    words, weights = (
        rows_of(arrays, "senses") // len(PARTS),
        arrays["counts"][arrays["senses"]] + 0.2,
    )
    is_dominant = weights > _DOMINANT * np.bincount(words, weights)[words]
    is_dominant &= glosses["rarity"][words] > _RARE
    meant = np.full(len(database.words), -1)
    meant[words[is_dominant]] = owners[arrays["senses"][is_dominant]]
    ends = np.hstack(
        [
            [rows_of(glosses, "related"), glosses["related"]],
            [rows_of(glosses, "words"), meant[glosses["words"]]],
        ]
    )
    ends = ends[:, (ends[1] >= 0) & (ends[0] != ends[1])]
    return Graph(len(database), *unpacked(distinct(packed(*np.hstack([ends, ends[::-1]])))))
