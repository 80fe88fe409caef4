"""Rewriting an ONNX graph to multiply 8-bit integers, with as little error as is cheap.

Each piece's state has a scale of its own, so that no result depends on its batch. The few channels
that hold very large values would make that scale coarse, so each is spread over several copies.
Weights take 7 bits, since sums of 8 overflow on processors without VNNI.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

_SMALLEST = 2**15  # Weights. A smaller matrix, such as a head's, costs nothing as it is.
_COPIES = 1 / 16  # Of the channels.
_LOW_ZERO = 24  # After GELU or ReLU, few of the 256 levels are needed below zero.


def quantize(model: Any, observe: Callable[[bytes], list[NDArray[Any]]]) -> None:
    """Change `model` in place. `observe` gives a graph's outputs for some sample text."""
    graph = model.graph
    large = {
        tensor.name: tensor
        for tensor in graph.initializer
        if tensor.data_type == TensorProto.FLOAT
        and len(tensor.dims) == 2
        and np.prod(tensor.dims) >= _SMALLEST
    }

    def is_product(node: Any) -> bool:
        return node.op_type == "MatMul" and node.input[1] in large

    states = list(dict.fromkeys(node.input[0] for node in graph.node if is_product(node)))
    graph.output.extend(map(helper.make_empty_tensor_value_info, states))
    samples = dict(zip(states, observe(model.SerializeToString())[1:], strict=True))
    del graph.output[1:]
    new = _Builder()
    for node in graph.node:
        if is_product(node):
            state, weights = node.input
            new.product(
                state, samples[state], numpy_helper.to_array(large[weights]), node.output[0]
            )
        elif node.op_type == "Gather" and node.input[0] in large:
            table = numpy_helper.to_array(large[node.input[0]]).astype(np.float16)
            axis = {each.name: each.i for each in node.attribute}
            rows = new.add("Gather", table, node.input[1], **axis)
            new.add("Cast", rows, to=TensorProto.FLOAT, output=node.output[0])
        else:
            new.nodes.append(node)
    used = {name for node in new.nodes for name in node.input}
    kept = [tensor for tensor in graph.initializer if tensor.name in used]
    del graph.node[:], graph.initializer[:]
    graph.node.extend(new.nodes)
    graph.initializer.extend(kept + new.tensors)
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))


class _Builder:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.tensors: list[Any] = []
        self._rounded: dict[str, tuple[str, str, np.uint8, NDArray[Any]]] = {}

    def add(self, kind: str, *inputs: Any, output: str | None = None, **settings: Any) -> str:
        """Add a node, whose inputs are names or constants, and return its output's name."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = output or f"quick:{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **settings))
        return output

    def _constant(self, value: Any) -> str:
        name = f"constant:{len(self.tensors)}"
        self.tensors.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def product(self, state: str, sample: NDArray[Any], weights: NDArray[Any], output: str) -> None:
        if state not in self._rounded:
            self._rounded[state] = self._round(state, sample.reshape(-1, sample.shape[-1]))
        levels, step, zero, copies = self._rounded[state]
        scales = np.abs(weights).max(0).clip(1e-12) / 63
        channels, turns = _layout(copies)
        # Each copy rounds at another threshold, so that their mean is nearer than any one.
        thresholds = ((turns + 0.5) / copies[channels]).astype(np.float32)[:, None]
        rounded = np.floor((weights / scales)[channels] + thresholds).astype(np.int8)
        inputs = (levels, rounded, np.float32(1), scales, zero)
        sums = self.add("MatMulIntegerToFloat", *inputs, domain="com.microsoft")
        self.add("Mul", sums, step, output=output)

    def _round(self, state: str, sample: NDArray[Any]) -> tuple[str, str, np.uint8, NDArray[Any]]:
        highest = np.abs(sample).max(0)
        copies = np.ones(len(highest), np.int64)
        for _ in range(int(_COPIES * len(copies))):
            copies[(highest / copies).argmax()] += 1
        zero = _LOW_ZERO if sample.min() > -0.3 else 128
        add, last = self.add, np.array([-1])
        even = add("Mul", state, (1 / copies).astype(np.float32))
        above = add("Mul", add("ReduceMax", even, last), np.float32(1 / (255 - zero)))
        below = add("Mul", add("ReduceMin", even, last), np.float32(-1 / zero))
        step = add("Max", above, below, np.float32(1e-12))
        levels = add("QuantizeLinear", add("Div", even, step), np.float32(1), np.uint8(zero))
        repeated = add("Gather", levels, _layout(copies)[0][len(copies) :], axis=-1)
        return add("Concat", levels, repeated, axis=-1), step, np.uint8(zero), copies


def _layout(copies: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Return each place's channel, and which of its copies it is. The further copies come last."""
    further = [(channel, turn) for channel, n in enumerate(copies) for turn in range(1, n)]
    channels, turns = np.array([(channel, 0) for channel in range(len(copies))] + further).T
    return channels.astype(np.int64), turns
