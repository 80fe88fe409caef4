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
_TOLERANCE = 0.2  # Of the copy's error, relative to the size of the output.
_QUESTION = "Why wasn't the old bridge repaired, and who paid for the ferry?"
_PASSAGE = (
    "The old bridge over the Tay was closed on 12 March 1987, after a storm had damaged two of its "
    'arches. "It is a terrible loss," said Dr. Asha Verma (the town\'s engineer). Nobody liked the '
    "ferry that replaced it, though it was cheap, clean and rarely late; I thought it wonderful! "
    "The council spent $4.5 million on it - about 30% of all that it had."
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
            return [self(torch.from_numpy(ids), torch.from_numpy(types)).float().numpy()]


def quick_graph(model: Any, task: str, about: dict[str, Any], pieces: Pieces) -> bytes | None:
    """Return the copy, or None if no faithful one can be made, as with some rare architectures."""
    require("pretrained", "onnx")
    import onnx

    from syntagma.pretrained.quantizing import quantize

    if model.num_parameters() > _LARGEST:
        return None
    plain = Plain(model, task, about["has_types"])
    question, passage = (pieces.split(text).ids for text in (_QUESTION, _PASSAGE))
    texts = [passage] if task == "encoder" else [question, passage]

    def example(size: int, rows: int, *texts: list[int]) -> tuple[Any, Any]:
        window = next(pieces.windows(min(size, about["window"]), *texts))
        return np.array([window.ids] * rows), np.array([window.types] * rows)

    sample, unseen = example(128, 1, *texts), example(40, 3, passage[len(passage) // 2 :] * 2)
    wanted = plain.run(*unseen)[0]
    try:
        graph = onnx.load_from_string(_traced(plain, example(8, 2, passage)))
        quantize(graph, lambda watched: runner(watched, 1)(*sample))
        copy: bytes = graph.SerializeToString()
        error = np.linalg.norm(runner(copy, 1)(*unseen)[0] - wanted)
    except MemoryError:  # Another time there may be room, so this must not be remembered.
        raise
    except Exception:  # The exporter and the runtime each have errors of their own.
        return None
    return copy if error <= _TOLERANCE * max(np.linalg.norm(wanted), wanted.size**0.5) else None


def _traced(plain: Plain, example: tuple[Any, Any]) -> bytes:
    stream: Any = io.BytesIO()
    with ONE_AT_A_TIME, quiet(), warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter("ignore")
        # The fused kind of attention is traced with needless steps.
        plain.model.set_attn_implementation("eager")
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
