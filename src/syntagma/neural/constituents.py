"""The head that finds constituents. It reads the encoder's states, and never changes them."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from syntagma.neural._kernels import readout
from syntagma.neural._kernels.spans import FEATURES, KINDS, PUNCTUATION, Bracketer, Candidates
from syntagma.neural.decoding import expect
from syntagma.neural.model import Description, Model
from syntagma.neural.runtime import open_session

if TYPE_CHECKING:
    from syntagma.neural.annotator import Batch


class SpanFeatures:
    """How a model's tags and relations number the rows of the head's table."""

    def __init__(self, about: Description) -> None:
        self.tag_column = "xpos" if len(about.labels["xpos"]) > 1 else "upos"
        self.tags, self.relations = about.labels[self.tag_column], [*about.relations, "root"]
        bits = {name: 1 << bit for bit, names in enumerate(KINDS) for name in names.split()}
        bits["punct"] = PUNCTUATION
        kinds = [bits.get(relation.partition(":")[0], 0) for relation in self.relations]
        brackets = [tag in ("-LRB-", "-RRB-") for tag in self.tags]
        self._tables = np.array(kinds, np.int32), np.array(brackets, np.uint8)
        self._stride = max(len(self.tags), len(self.relations), PUNCTUATION) + 1
        self.rows = FEATURES * self._stride

    def candidates(self, *heads_tags_relations: NDArray[np.int32]) -> Any:
        return Candidates(heads_tags_relations, self._tables, self._stride)


class SpanScorer:
    def __init__(self, model: Model) -> None:
        self._features = SpanFeatures(model.description)
        self._tag_row = readout.XPOS if self._features.tag_column == "xpos" else readout.UPOS
        chains = [[f"({x}" for x in each.split("(")[1:]] for each in model.description.phrases]
        parts = slice(None), slice(1), slice(1, None)
        self._phrases = ["".join(chain[part]) for part in parts for chain in chains]
        self._closers = [")" * phrase.count("(") for phrase in self._phrases]
        self._arrays = {
            name: np.ascontiguousarray(model.arrays[f"span_{name}"], np.float32)
            for name in ("table", "weights", "bias")
        }
        table, weights, bias = self._arrays.values()
        self._width, outputs = table.shape[-1], 1 + len(chains)
        shapes = (self._features.rows, self._width), (outputs, self._width), (outputs,)
        fits = (table.shape, weights.shape, bias.shape) == shapes
        expect(
            fits and chains and all(chains) and table.size and self._width % 16 == 0,
            "the constituents",
        )
        self._session = open_session(model.arrays["span_graph"])

    def check(self, batch: "Batch") -> None:
        self._vectors(batch.states)

    def _vectors(self, states: NDArray[Any]) -> Any:
        (vectors,) = self._session.run(None, {"states": states})
        expect(vectors.shape == (len(states), 3 * self._width), "the constituents")
        return vectors

    def read(self, bits: list[str], batch: "Batch") -> None:
        """Add brackets to the `bits` of a batch, whose tags and heads have been found."""
        windows, states, integers = batch[:3]
        found = integers[readout.HEAD], integers[self._tag_row], integers[readout.RELATION]
        candidates = self._features.candidates(*found)
        bracketer = Bracketer(candidates, self._arrays, self._phrases, self._closers)
        bracketer.read(windows, integers[readout.START], self._vectors(states), bits)
