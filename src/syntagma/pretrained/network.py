"""Running a model that reads its input once: an encoder, a classifier or a reader."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from syntagma.core import cache
from syntagma.core.container import Arrays
from syntagma.core.errors import ModelError
from syntagma.pretrained.base import TaskModel
from syntagma.pretrained.pieces import Pieces, Window

Floats = NDArray[np.float32]

_VERSION = 2
_WINDOW = 512  # Word pieces.
AT_ONCE = 4096  # Texts, whose pieces are all held in memory.
_BATCH = 256  # Word pieces. The states of more would not stay in the processor's cache.


class Network(TaskModel):
    window: int

    def _prepare(self) -> None:
        if self._exact:
            self._use(*self._convert())
        else:
            kind = f"pretrained {self.task}"
            cache.compiled(kind, _VERSION, self._source.files(), self._convert, self._use)

    def _convert(self) -> tuple[dict[str, Any], Arrays]:
        from syntagma.pretrained.converting import quick_graph

        model, tokenizer = self.model, self._source.tokenizer()
        if not tokenizer.is_fast:
            fix = "Name a model that has a tokenizer.json"
            raise ModelError("its tokenizer gives no offsets", at=self.name, fix=fix)
        positions = getattr(model.config, "max_position_embeddings", _WINDOW)
        saved = tokenizer.backend_tokenizer.to_str()
        about = {
            "window": min(_WINDOW, positions, tokenizer.model_max_length),
            "has_types": "token_type_ids" in tokenizer.model_input_names,
            "labels": [label for _, label in sorted(model.config.id2label.items())],
            "width": model.config.hidden_size,
        }
        arrays = {"tokenizer": np.frombuffer(saved.encode(), np.uint8)}
        if not self._exact and (graph := quick_graph(model, self.task, about, Pieces(saved))):
            arrays["graph"] = np.frombuffer(graph, np.uint8)
            del self.model  # Its memory is not needed any more.
        return about, arrays

    def _use(self, about: dict[str, Any], arrays: Arrays) -> bool:
        self._about, self.window = about, about["window"]
        self._pieces = Pieces(arrays["tokenizer"].tobytes().decode())
        self._run: Any = None
        if "graph" in arrays:
            self._run = runner(arrays["graph"].tobytes(), self._threads)
            self.is_exact = False
        return True

    def _read(self, windows: Sequence[Window]) -> Iterator[tuple[int, Floats]]:
        """Yield the number and the output of each window.

        Only windows of one length share a batch. So nothing is padded, and no result depends on
        what else was asked.
        """
        run = self._run
        if run is None:
            from syntagma.pretrained.converting import Plain

            run = Plain(self.model, self.task, self._about["has_types"]).run
        order = sorted(range(len(windows)), key=lambda i: len(windows[i].ids))
        for length, group in groupby(order, lambda i: len(windows[i].ids)):
            alike = list(group) if length else []
            step = max(1, _BATCH // max(1, length))
            for first in range(0, len(alike), step):
                batch = alike[first : first + step]
                ids = np.array([windows[i].ids for i in batch], np.int64)
                types = np.array([windows[i].types for i in batch], np.int64)
                yield from zip(batch, run(ids, types)[0], strict=True)


def runner(graph: bytes, threads: int) -> Any:
    """Return a function from ids and types to the outputs of an ONNX graph."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_mem_pattern = False  # It would remember a plan for each length.
    options.log_severity_level = 4
    try:
        session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise ModelError("its converted network cannot be read") from error
    names = [each.name for each in session.get_inputs()]
    return lambda *columns: session.run(None, dict(zip(names, columns, strict=False)))
