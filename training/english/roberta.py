"""RoBERTa's lower layers in two parts, one frozen and one to tune, over passages end to end."""

import io
import warnings
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from syntagma.doc.words import GLUED_BEFORE
from syntagma.neural._kernels.embedding import MARK_ROWS
from syntagma.neural.runtime import open_session
from syntagma.pretrained.quantizing import quantize

MODEL = "FacebookAI/roberta-base"
WIDTH, _HEADS = 768, 12
_MOST_PIECES = 6  # Of a word. A longer one keeps its ends.
_START, _PADDING, _END, _FIRST_POSITION, _LAST_POSITION = 0, 1, 2, 2, 513
_SAMPLE = "Dr. Verma ( of Google ) paid $ 4.5 million for it , did n't she ? I thought it grand !"


class Pieces(NamedTuple):
    """The pieces of some passages end to end, so that padding costs nothing but in attention."""

    ids: NDArray[np.int64]
    marks: NDArray[np.int64]
    positions: NDArray[np.int64]
    grid: NDArray[np.int64]  # The piece at each (passage, position).
    mask: NDArray[np.float32]  # Added to attention, to hide the grid's padding.
    cells: NDArray[np.int64]  # Each piece's place in the flattened grid.
    ends: NDArray[np.int64]  # Each word's first and last piece.


@cache
def _tokenizer() -> Any:
    return AutoTokenizer.from_pretrained(MODEL).backend_tokenizer


def piece_rows(forms: list[str]) -> NDArray[np.int32]:
    """Return each form's pieces after a space, and after none."""
    rows = np.full((len(forms), 2, _MOST_PIECES), _PADDING, np.int32)
    for glued, space in enumerate([" ", ""]):
        found = _tokenizer().encode_batch([space + f for f in forms], add_special_tokens=False)
        for row, ids in zip(rows, (each.ids for each in found), strict=True):
            kept = ids if len(ids) <= _MOST_PIECES else ids[: _MOST_PIECES - 2] + ids[-2:]
            row[glued, : len(kept)] = kept
    return rows


def pieces_of(rows: NDArray[Any], marks: NDArray[Any], lengths: NDArray[Any]) -> Pieces:
    """Take the `piece_rows` and marks of the words of some passages, end to end."""
    words, last = np.arange(len(marks)), np.cumsum(lengths) - 1
    slots = np.full((len(marks), _MOST_PIECES + 2), _PADDING, np.int64)
    slots[:, 1:-1] = rows[words, np.sign(marks & GLUED_BEFORE)]
    slots[last + 1 - lengths, 0], slots[last, -1] = _START, _END
    filled = slots != _PADDING
    numbers = np.cumsum(filled).reshape(filled.shape) - 1
    ends = np.stack([numbers[:, 1], numbers[:, -2]])
    sizes = np.diff(numbers[last, -1], prepend=-1)
    inside = np.arange(sizes.max()) < sizes[:, None]
    grid = np.cumsum(inside).reshape(inside.shape) - 1
    positions = np.minimum(inside.nonzero()[1] + _FIRST_POSITION, _LAST_POSITION)
    mask = np.where(inside, 0, -1e4).astype(np.float32)[:, None, None]
    own_marks = (marks.astype(np.int64) % MARK_ROWS)[filled.nonzero()[0]]
    return Pieces(slots[filled], own_marks, positions, grid, mask, np.flatnonzero(inside), ends)


def _through(
    layers: nn.ModuleList, states: Tensor, grid: Tensor, mask: Tensor, cells: Tensor
) -> Tensor:
    for layer in layers:
        own = layer.attention.self
        spread = (
            functional.embedding(grid, part(states)[0]).unflatten(-1, (_HEADS, -1))
            for part in (own.query, own.key, own.value)
        )
        queries, keys, values = (each.transpose(1, 2) for each in spread)
        weights = (queries @ keys.transpose(2, 3) * (_HEADS / WIDTH) ** 0.5 + mask).softmax(-1)
        mixed = (weights @ values).transpose(1, 2).reshape(-1, WIDTH)
        states = layer.attention.output(functional.embedding(cells, mixed)[None], states)
        states = layer.output(layer.intermediate(states), states)
    return states


class Frozen(nn.Module):
    """Gives a state for each piece."""

    inputs = ("ids", "positions", "grid", "mask", "cells")

    def __init__(self, embeddings: nn.Module, layers: nn.ModuleList) -> None:
        super().__init__()
        self.embeddings, self.layers = embeddings, layers

    def forward(self, ids: Tensor, positions: Tensor, *layout: Tensor) -> Tensor:
        states = self.embeddings(ids[None], torch.zeros_like(ids)[None], positions[None])
        return _through(self.layers, states, *layout)


class Tuned(nn.Module):
    """Takes the frozen part's states, and gives a state for each word."""

    inputs = ("states", "marks", "ends", "grid", "mask", "cells")

    def __init__(self, layers: nn.ModuleList) -> None:
        super().__init__()
        self.layers, self.marks = layers, nn.Parameter(torch.zeros(MARK_ROWS, WIDTH))

    def forward(self, states: Tensor, marks: Tensor, ends: Tensor, *layout: Tensor) -> Tensor:
        states = _through(self.layers, states + functional.embedding(marks, self.marks), *layout)
        return functional.embedding(ends, states[0]).mean(0, keepdim=True)


def parts(frozen: int, tuned: int) -> tuple[Frozen, Tuned]:
    model = AutoModel.from_pretrained(
        MODEL, num_hidden_layers=frozen + tuned, add_pooling_layer=False
    )
    layers = model.encoder.layer
    return Frozen(model.embeddings, layers[:frozen]).eval(), Tuned(layers[frozen:]).eval()


Arrays = dict[str, NDArray[Any]]


def sample() -> Arrays:
    forms = _SAMPLE.split()
    lengths = np.array([len(forms) - 5, 5])
    return pieces_of(piece_rows(forms), np.zeros(len(forms), int), lengths)._asdict()


def in_8_bits(part: Frozen | Tuned, example: Arrays) -> Callable[[Arrays], NDArray[np.float32]]:
    def taken(arrays: Arrays) -> Arrays:
        return {name: arrays[name] for name in part.inputs}

    def opened(graph: bytes) -> Any:
        return open_session(np.frombuffer(graph, np.uint8))

    stream, example = io.BytesIO(), taken(example)
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            part,
            tuple(map(torch.from_numpy, example.values())),
            stream,
            input_names=list(example),
            dynamic_axes={name: list(range(each.ndim)) for name, each in example.items()},
            opset_version=18,
            dynamo=False,
        )
    graph = onnx.load_from_string(stream.getvalue())
    quantize(graph, lambda watched: opened(watched).run(None, example))
    session = opened(graph.SerializeToString())
    return lambda arrays: session.run(None, taken(arrays))[0]
