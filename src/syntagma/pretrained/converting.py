"""Making the quick copy of a model: an ONNX graph that multiplies 8-bit integers."""

import io
import warnings
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from syntagma.core.checks import require
from syntagma.pretrained.loading import ONE_AT_A_TIME, quiet
from syntagma.pretrained.network import runner
from syntagma.pretrained.pieces import Pieces

_LARGEST = 500_000_000  # Parameters. An ONNX graph holds under 2 GB.
_SMALLEST = 2**15  # Weights. A smaller matrix, such as a head's, costs nothing as it is.
_TOLERANCE = 0.2  # Of the copy's error, relative to the size of the output.
_PROBE = (
    "The old bridge was closed in 1987, after a storm had damaged two of its arches. "
    "Nobody liked the ferry that replaced it, though it was cheap and rarely late."
)


class Plain(torch.nn.Module):
    """A Transformers model, from unpadded ids and types to the one output that its task needs."""

    def __init__(self, model: Any, task: str, has_types: bool) -> None:
        super().__init__()
        self.model, self.task, self.has_types = model, task, has_types
        self.eval()

    def forward(self, ids: torch.Tensor, types: torch.Tensor) -> Any:
        output = self.model(input_ids=ids, **({"token_type_ids": types} if self.has_types else {}))
        if self.task == "answering":
            return torch.stack([output.start_logits, output.end_logits], -1)
        return output.last_hidden_state if self.task == "encoder" else output.logits

    def run(self, ids: NDArray[np.int64], types: NDArray[np.int64]) -> Any:
        with torch.inference_mode():
            return self(torch.from_numpy(ids), torch.from_numpy(types)).float().numpy()


def quick_graph(model: Any, task: str, about: dict[str, Any], pieces: Pieces) -> bytes | None:
    """Return the copy, or None if no faithful one can be made, as with some rare architectures."""
    require("pretrained", "onnx")
    import onnx

    if model.num_parameters() > _LARGEST:
        return None
    plain = Plain(model, task, about["has_types"])
    ids = pieces.split(_PROBE).ids
    short, longer = (
        (np.array([window.ids] * rows), np.array([window.types] * rows))
        for size, rows in ((8, 2), (about["window"], 3))
        for window in [next(pieces.windows(size, ids))]
    )
    wanted = plain.run(*longer)
    try:
        graph = onnx.load_from_string(_traced(plain, short))
        _quantize(graph.graph)
        graph.opset_import.append(onnx.helper.make_opsetid("com.microsoft", 1))
        copy: bytes = graph.SerializeToString()
        error = np.linalg.norm(runner(copy, 1)(*longer) - wanted)
    except Exception:  # The exporter and the runtime each have errors of their own.
        return None
    return copy if error <= _TOLERANCE * np.linalg.norm(wanted) else None


def _traced(plain: Plain, example: tuple[Any, Any]) -> bytes:
    stream: Any = io.BytesIO()
    with ONE_AT_A_TIME, quiet(), warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter("ignore")
        plain.model.set_attn_implementation(
            "eager"
        )  # The fused kind is traced with needless steps.
        torch.onnx.export(
            plain,
            tuple(map(torch.from_numpy, example)),
            stream,
            input_names=["ids", "types"],
            output_names=["output"],
            dynamic_axes={name: {0: "batch", 1: "length"} for name in ("ids", "types")},
            opset_version=18,
            dynamo=False,
        )
    return bytes(stream.getvalue())


def _quantize(graph: Any) -> None:
    """Give each column of weights a scale of its own, and each piece's state too.

    One scale for all the states would tie a result to its batch, and lose most pieces' detail to
    a few large values. Weights take 7 bits, since sums of 8 overflow on processors without VNNI.
    """
    from onnx import TensorProto, helper, numpy_helper

    stored = {tensor.name: tensor for tensor in graph.initializer}
    added: dict[str, Any] = {
        "8:last": np.array([-1]),
        "8:zero": np.array(128, np.uint8),
        "8:step": np.array(1 / 127, np.float32),
        "8:tiny": np.array(1e-12, np.float32),
    }
    nodes: list[Any] = []
    rounded: set[str] = set()

    def add(kind: str, inputs: list[str], output: str, **settings: Any) -> str:
        nodes.append(helper.make_node(kind, inputs, [output], **settings))
        return output

    def large(name: str) -> Any:
        tensor = stored.get(name)
        if tensor is None or len(tensor.dims) != 2 or np.prod(tensor.dims) < _SMALLEST:
            return None
        return numpy_helper.to_array(tensor) if tensor.data_type == TensorProto.FLOAT else None

    for node in graph.node:
        output = node.output[0]
        if node.op_type == "Gather" and (table := large(name := node.input[0])) is not None:
            added[f"{name}:16"] = table.astype(np.float16)
            node.input[0], node.output[0] = f"{name}:16", f"{output}:16"
            nodes.append(node)
            add("Cast", [f"{output}:16"], output, to=TensorProto.FLOAT)
        elif node.op_type == "MatMul" and (weights := large(name := node.input[1])) is not None:
            if (x := node.input[0]) not in rounded:
                rounded.add(x)
                most = add("ReduceMax", [add("Abs", [x], f"{x}:abs"), "8:last"], f"{x}:most")
                unit = add("Div", [x, add("Max", [most, "8:tiny"], f"{x}:scale")], f"{x}:unit")
                add("QuantizeLinear", [unit, "8:step", "8:zero"], f"{x}:8")
            scales = np.abs(weights).max(0).clip(1e-12) / 63
            added[f"{name}:8"] = np.round(weights / scales).astype(np.int8)
            added[f"{name}:scales"] = scales
            inputs = [f"{x}:8", f"{name}:8", "8:step", f"{name}:scales", "8:zero"]
            add("MatMulIntegerToFloat", inputs, f"{output}:unit", domain="com.microsoft")
            add("Mul", [f"{output}:unit", f"{x}:scale"], output)
        else:
            nodes.append(node)
    used = {name for node in nodes for name in node.input}
    tensors = [*stored.values(), *(numpy_helper.from_array(a, name) for name, a in added.items())]
    del graph.node[:], graph.initializer[:]
    graph.node.extend(nodes)
    graph.initializer.extend(tensor for tensor in tensors if tensor.name in used)
