"""The program of a process that analyses: it answers a setup, and then one job after another."""

import os
import pickle
import sys
import time
from contextlib import suppress
from threading import Timer
from typing import BinaryIO

from syntagma.batch.annotating import Annotating
from syntagma.batch.items import Item, Packed
from syntagma.batch.processes import IDLE_SECONDS, READY, Crash, WorkerError
from syntagma.core.errors import MissingExtraError, ModelError

_QUIET = 0.1  # Seconds. To name each of many short texts would keep the parent busy.


class _NoPandas:
    """PyArrow imports pandas if it can, which doubles the time that a worker takes to start."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("a worker does without pandas", name=name)


def _serve(answers: BinaryIO) -> None:
    annotating, last_sent = None, 0.0

    def send(answer: bytes | int) -> None:
        nonlocal last_sent
        pickle.dump(answer, answers)
        answers.flush()
        last_sent = time.monotonic()

    def on_item(item: Item) -> None:
        if isinstance(item, Packed) or time.monotonic() > last_sent + _QUIET:
            send(item.id)

    while True:
        patience = Timer(IDLE_SECONDS, os._exit, [0])
        patience.daemon = True
        patience.start()
        message = pickle.load(sys.stdin.buffer)
        patience.cancel()
        try:
            if annotating is None:
                annotating, answer = Annotating(*pickle.loads(message)), READY
            else:
                answer = pickle.dumps(annotating(pickle.loads(message), on_item))
        except Exception as error:
            reason = f"{type(error).__name__}: {error}"
            if isinstance(error, WorkerError | MissingExtraError | ModelError):
                answer = pickle.dumps(error)
            elif annotating is None:
                answer = pickle.dumps(WorkerError(f"a worker cannot start ({reason})"))
            else:
                answer = pickle.dumps(Crash(reason))
        send(answer)


if __name__ == "__main__":
    sys.meta_path.insert(0, _NoPandas())
    own = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not get among the answers.
    with suppress(EOFError, OSError, pickle.UnpicklingError):  # The parent is gone.
        _serve(own)
    os._exit(0)
