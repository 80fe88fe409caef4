"""Running a model's graphs in ONNX Runtime."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from syntagma.neural._kernels.embedding import MARK_ROWS, Aliases, Embedder, feature_rows
from syntagma.neural.batching import Windows
from syntagma.neural.decoding import expect
from syntagma.neural.layout import score_columns
from syntagma.neural.model import Model

_OUTPUTS = ["scores", "queries", "keys", "parts", "states"]

# Gives those outputs for the words of some windows, the last only if it is asked for.
Score = Callable[[Windows, bool], list[NDArray[Any]]]
# Takes a run of words: its distinct forms, and each word's form and marks.
Scorer = Callable[[list[str], NDArray[np.int32], NDArray[np.uint8]], Score]
Heads = Mapping[str, Sequence[str]]  # The labels of each.


def open_session(graph: NDArray[np.uint8]) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # It would remember a plan for each length of passage.
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(graph.tobytes(), options, ["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise ValueError("its network cannot be read") from error


class QuantisedScorer:
    """A model's own network."""

    def __init__(self, model: Model) -> None:
        about = model.description
        self._vocabulary = {word: row for row, word in enumerate(about.vocabulary, 1)}
        self._word_parts = about.word_parts
        self._table, self._scales = model.arrays["embeddings"], model.arrays["scales"]
        self._hashed = len(self._table) - MARK_ROWS - 1 - len(about.vocabulary)
        expect(self._hashed > 0 and self._scales.shape == (len(self._table),), "the embeddings")
        self._aliases = _aliases(model)
        self._score_width = max(head.stop for head in score_columns(about.labels).values())
        self._parts_width = 2 * len(model.arrays["relation_weights"])
        self._session = open_session(model.arrays["graph"])

    def __call__(
        self, forms: list[str], codes: NDArray[np.int32], marks: NDArray[np.uint8]
    ) -> Score:
        rows = feature_rows(forms, self._vocabulary, self._hashed, self._word_parts, self._aliases)
        embedder = Embedder(self._table, self._scales, rows, codes, marks)
        return lambda windows, with_states: self._run(embedder.inputs(windows), with_states)

    def _run(self, inputs: dict[str, NDArray[Any]], with_states: bool) -> list[NDArray[Any]]:
        outputs: list[NDArray[Any]] = self._session.run(_OUTPUTS[: 4 + with_states], inputs)
        size, arcs = len(inputs["rows"]), outputs[1].shape[-1]
        widths = (self._score_width, arcs, arcs, self._parts_width)
        fits = [output.shape for output in outputs[:4]] == [(size, width) for width in widths]
        expect(fits and arcs and arcs % 16 == 0, "the network's scores")
        return outputs


def _aliases(model: Model) -> Aliases | None:
    if "alias_numbers" not in model.arrays:
        return None
    fingerprints, numbers = model.arrays["alias_fingerprints"], model.arrays["alias_numbers"]
    known = numbers.max(initial=0) <= len(model.description.vocabulary)
    expect(known and fingerprints.shape == numbers.shape, "the rare words")
    return Aliases(fingerprints, numbers)


class PairedScorer:
    """A model's own network, but for the entities, which its partner's scores."""

    def __init__(self, own: Scorer, partner: Scorer, ours: Heads, theirs: Heads) -> None:
        self._own, self._partner = own, partner
        expect(ours["entity"] == theirs["entity"], "the partner's entities")
        self._ours, self._theirs = (np.array(score_columns(x)["entity"]) for x in (ours, theirs))

    def __call__(
        self, forms: list[str], codes: NDArray[np.int32], marks: NDArray[np.uint8]
    ) -> Score:
        own, partner = self._own(forms, codes, marks), self._partner(forms, codes, marks)

        def score(windows: Windows, with_states: bool) -> list[NDArray[Any]]:
            outputs = own(windows, with_states)
            outputs[0][:, self._ours] = partner(windows, False)[0][:, self._theirs]
            return outputs

        return score
