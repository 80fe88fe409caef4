"""From the PyTorch network to the arrays of a model: 8-bit embeddings and an ONNX graph.

A word's scores must not depend on its batch, so every activation is quantised on a fixed scale.
ONNX Runtime's fast LSTM has no such setting: it takes its scales from the least and the greatest
value in the batch. So the input, and each direction of each layer, gets two more units, the pegs.
They stay at the two bounds, which makes them those values in any batch, and nothing reads them.
"""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor
from torch.nn.functional import pad

from syntagma.neural.layout import HIDDEN_BOUND, INPUT_BOUND, PEGS, STATE_SCALE, STATE_ZERO
from syntagma.neural.training.network import Bidirectional, Heads, Network

# Full 8-bit weights overflow the 16-bit sums of processors that lack VNNI.
_LARGEST_WEIGHT = 63
_RUNTIME = "com.microsoft"  # The domain of ONNX Runtime's own quantised operators.
_SATURATED = 30.0  # Its sigmoid and its tanh are 1.
_declare = helper.make_tensor_value_info


@torch.no_grad()
def export(network: Network) -> dict[str, NDArray[Any]]:
    network.eval()
    embeddings, scales = _quantised(network.embeddings.table(), 127, dim=1)
    return {
        "embeddings": embeddings,
        "scales": scales,
        "graph": _graph(network, embeddings.shape[1]),
        **relation_arrays(network),
    }


def relation_arrays(network: Heads) -> dict[str, NDArray[Any]]:
    return {
        "relation_weights": _array(network.relation.weight.T),
        "relation_bias": _array(network.relation.bias),
        "relation_reach": _array(network.relation_reach),
    }


def _array(values: Tensor) -> NDArray[Any]:
    return np.array(values.detach().numpy(), order="C")


def _quantised(values: Tensor, largest: int, dim: int) -> tuple[NDArray[Any], NDArray[Any]]:
    scales = values.abs().amax(dim, keepdim=True).clamp(min=1e-8) / largest
    return _array((values / scales).round().to(torch.int8)), _array(scales.squeeze(dim))


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def add(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        return self.add_many(operator, [f"value{len(self.nodes)}"], *inputs, **attributes)[0]

    def add_many(
        self, operator: str, outputs: list[str], *inputs: str | NDArray[Any], **attributes: Any
    ) -> list[str]:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self.nodes.append(helper.make_node(operator, names, outputs, **attributes))
        return outputs

    def _constant(self, array: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return str(self.constants[-1].name)

    def serialised(self, inputs: list[Any], results: dict[str, str]) -> NDArray[np.uint8]:
        for name, value in results.items():
            self.add_many("Identity", [name], value)
        outputs = [
            _declare(name, TensorProto.UINT8 if name == "states" else TensorProto.FLOAT, [None] * 2)
            for name in results
        ]
        model = helper.make_model(
            helper.make_graph(self.nodes, "syntagma", inputs, outputs, self.constants),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)],
            ir_version=9,
        )
        return np.frombuffer(model.SerializeToString(), np.uint8)

    def quantise(self, values: str, low: float, high: float) -> tuple[str, float, int]:
        """Clip values to a range and make them bytes. Return those, their scale and their zero."""
        scale = (high - low) / 254
        zero = round(-low / scale)
        arguments = np.array(scale, np.float32), np.array(zero, np.uint8)
        return self.add("QuantizeLinear", values, *arguments), scale, zero

    def linear(self, quantised: tuple[str, float, int], weight: Tensor, bias: Tensor) -> str:
        inputs, scale, zero = quantised
        weights, scales = _quantised(weight.T, _LARGEST_WEIGHT, dim=0)
        return self.add(
            "MatMulIntegerToFloat",
            *(inputs, weights, np.array(scale, np.float32), scales),
            *(np.array(zero, np.uint8), "", _array(bias)),
            domain=_RUNTIME,
        )

    def lstm(self, inputs: str, parts: int, layer: Bidirectional, cells: str) -> str:
        """Add a layer whose input has pegs at the end of each of its equal `parts`."""

        def both(name: str) -> Tensor:
            """Stack the directions, with the gates in ONNX's order: input, output, forget, cell."""
            gates = [getattr(lstm, f"{name}_l0").chunk(4) for lstm in (layer.ahead, layer.back)]
            stacked = torch.stack([torch.cat([i, o, f, c]) for i, f, c, o in gates])
            return _with_pegs(stacked.movedim(1, -1), 4)

        size = layer.ahead.hidden_size + PEGS
        weights, scales = _quantised(_with_pegs(both("weight_ih").mT, parts).mT, _LARGEST_WEIGHT, 1)
        own, own_scales = _quantised(_with_pegs(both("weight_hh").mT, 1).mT, _LARGEST_WEIGHT, 1)
        bias = torch.stack([both("bias_ih"), both("bias_hh")], 1).view(2, 2, 4, size)
        bias[:, 0, 1:3, -PEGS:] = _SATURATED  # A peg shows its cell, and never forgets it.
        zeros = np.zeros(scales.shape, np.int8)
        outputs = self.add(
            "DynamicQuantizeLSTM",
            *(inputs, weights, own, _array(bias.flatten(1)), "lengths", "", cells, ""),
            *(scales, zeros, own_scales, zeros),
            domain=_RUNTIME,
            direction="bidirectional",
            hidden_size=size,
        )
        by_word = self.add("Transpose", outputs, perm=[0, 2, 1, 3])
        return self.add("Reshape", by_word, np.array([0, 0, -1]))


def _with_pegs(weights: Tensor, parts: int) -> Tensor:
    """Put zeros for the pegs after each of the equal `parts` of the last axis."""
    return pad(torch.unflatten(weights, -1, (parts, -1)), (0, PEGS)).flatten(-2)


def _encoder(graph: _Graph, network: Network) -> str:
    layers = [layer for layer in network.encoder if isinstance(layer, Bidirectional)]
    first_cells = np.zeros((2, 1, layers[0].ahead.hidden_size + PEGS), np.float32)
    first_cells[..., -PEGS:] = _SATURATED, -_SATURATED
    one = np.array([1])
    shape = graph.add("Concat", one, graph.add("Shape", "lengths"), one, axis=0)
    cells = graph.add("Expand", first_cells, shape)
    state = graph.lstm("words", 1, layers[0], cells)
    for layer in layers[1:]:
        state = graph.add("Add", state, graph.lstm(state, 2, layer, cells))
    return state


def _graph(network: Network, width: int) -> NDArray[np.uint8]:
    """Take padded `words` and their `lengths`, and give the outputs of the `rows` asked for."""
    graph = _Graph()
    both = graph.add("Concat", _encoder(graph, network), "words", axis=2)
    bound = max(INPUT_BOUND, len(network.encoder))
    padded, scale, zero = graph.quantise(both, -bound, bound)
    state = graph.add("Gather", graph.add("Flatten", padded, axis=2), "rows"), scale, zero
    weight, bias = network.shared.weight, network.shared.bias
    weight = torch.cat([_with_pegs(weight[:, :-width], 2), _with_pegs(weight[:, -width:], 1)], 1)
    hidden, dependents, heads, parts = (
        graph.linear(state, *part)
        for part in zip(
            *(torch.split(each, network.widths) for each in (weight, bias)), strict=True
        )
    )
    results = {
        name: graph.linear(graph.quantise(inputs, 0, HIDDEN_BOUND), layer.weight, layer.bias)
        for name, inputs, layer in [
            ("scores", hidden, network.scores),
            ("queries", dependents, network.biaffine),
        ]
    } | {"keys": graph.add("Relu", heads), "parts": parts, "states": state[0]}
    inputs = [
        _declare("words", TensorProto.FLOAT, [None, None, width + PEGS]),
        _declare("lengths", TensorProto.INT32, [None]),
        _declare("rows", TensorProto.INT32, [None]),
    ]
    return graph.serialised(inputs, results)


@torch.no_grad()
def projection(layer: torch.nn.Linear) -> NDArray[np.uint8]:
    """Return the graph of a later head's first layer, which takes the encoder's `states`."""
    graph = _Graph()
    vectors = graph.linear(("states", STATE_SCALE, STATE_ZERO), layer.weight, layer.bias)
    inputs = [_declare("states", TensorProto.UINT8, [None, layer.in_features])]
    return graph.serialised(inputs, {"vectors": vectors})


@torch.no_grad()
def perceptron(first: torch.nn.Linear, second: torch.nn.Linear) -> NDArray[np.uint8]:
    """Return the graph of a later head's last two layers. Each clips its input to the bounds."""
    graph, values = _Graph(), "hidden"
    for layer in (first, second):
        values = graph.linear(graph.quantise(values, 0, HIDDEN_BOUND), layer.weight, layer.bias)
    inputs = [_declare("hidden", TensorProto.FLOAT, [None, first.in_features])]
    return graph.serialised(inputs, {"scores": values})


def table(name: str, rows: Tensor) -> dict[str, NDArray[Any]]:
    """Return a later head's table as bytes, in which 128 stands for 0, and their scale."""
    values, scale = _quantised(rows.detach().view(1, -1), 127, dim=1)
    return {name: (values.view(np.uint8) ^ 128).reshape(rows.shape), f"{name}_scale": scale}
