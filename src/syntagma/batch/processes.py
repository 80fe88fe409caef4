"""The processes that do the analysis, for this machine's driver or for a Dask worker.

So a crash costs one child, never its parent or the jobs beside it, and a parent that dies takes
its children with it, by closing their pipes. Setups, jobs and answers pass through here pickled.
"""

import os
import pickle
import subprocess
import sys
import time
from contextlib import suppress
from threading import Event, Lock, Thread
from typing import Any, NamedTuple

from syntagma.core.errors import SyntagmaError

IDLE_SECONDS = 60  # A child that has waited this long for a job ends.
READY = b""

_STARTS = 5


class WorkerError(SyntagmaError, RuntimeError):
    """The workers of a batch cannot be reached, cannot start, or differ from the driver."""


class Crash(NamedTuple):
    reason: str
    overdue: int | None = None  # If it ran out of time, the document that it last named.


class _Child:
    def __init__(self, setup: bytes) -> None:
        self.setup = setup
        search = os.pathsep.join(map(os.path.abspath, sys.path))
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "syntagma.batch.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONPATH": search},
            process_group=0,  # Ctrl-C is for the parent to handle.
        )

    def ask(self, message: bytes, timeout: float = float("inf")) -> bytes | Crash:
        """Before it answers, a child names documents as it comes to them. That renews its time."""
        pipes: Any = self.process
        document, deadline, is_over = -1, time.monotonic() + timeout, Event()

        def watch() -> None:
            while not is_over.wait(min(deadline - time.monotonic(), IDLE_SECONDS)):
                if time.monotonic() >= deadline:
                    return self.process.kill()
            return None

        Thread(target=watch, daemon=True).start()
        try:
            pickle.dump(message, pipes.stdin)
            pipes.stdin.flush()
            while isinstance(answer := pickle.load(pipes.stdout), int):
                document, deadline = answer, time.monotonic() + timeout
            return bytes(answer)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            is_late = time.monotonic() >= deadline
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(5)
            status = self.close()
            if is_late:
                return Crash(f"no result in {timeout:g} s", document)
            return Crash(f"signal {-status}" if status < 0 else f"exit status {status}")
        finally:
            is_over.set()

    def close(self) -> int:
        self.process.kill()
        with suppress(OSError), self.process:  # This closes the pipes, and waits.
            pass
        return self.process.wait()


class Children:
    """Starts a child for each thread that calls `run` at one time, and keeps them for more."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._idle: list[_Child] = []
        self._busy: set[_Child] = set()
        self._is_closed = False

    def run(self, setup: bytes, job: bytes, timeout: float) -> bytes:
        for _ in range(_STARTS):
            child, is_new = self._take(setup)
            answer = child.ask(setup) if is_new else READY
            was_ready = answer == READY
            if was_ready:
                answer = child.ask(job, timeout)
            self._give_back(child, is_usable=was_ready and isinstance(answer, bytes))
            if isinstance(answer, bytes):
                return answer
            if was_ready:
                return pickle.dumps(answer)
        raise WorkerError(f"a worker ends as soon as it starts, with {answer[0]}")

    def _take(self, setup: bytes) -> tuple[_Child, bool]:
        with self._lock:
            if self._is_closed:
                raise WorkerError("the batch has stopped")
            while self._idle:
                child = self._idle.pop()
                if child.setup == setup and child.process.poll() is None:
                    self._busy.add(child)
                    return child, False
                child.close()
            self._busy.add(child := _Child(setup))
            return child, True

    def _give_back(self, child: _Child, is_usable: bool) -> None:
        with self._lock:
            self._busy.remove(child)
            if is_usable and not self._is_closed:
                self._idle.append(child)
            else:
                child.close()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for child in self._busy:
                child.process.kill()
            while self._idle:
                self._idle.pop().close()


_OF_THIS_WORKER = Children()


def analyze_shard(setup: bytes, job: bytes, timeout: float) -> bytes:
    """The task that a Dask worker is given."""
    return _OF_THIS_WORKER.run(setup, job, timeout)
