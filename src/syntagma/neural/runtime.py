"""Opening a model's graphs in ONNX Runtime."""

from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray


def open_session(graph: NDArray[np.uint8]) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # It would remember a plan for each length of passage.
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(graph.tobytes(), options, ["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise ValueError("its network cannot be read") from error
