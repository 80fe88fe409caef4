"""Where jobs run: in processes of this machine, or on a Dask cluster."""

import logging
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from syntagma.batch.processes import Children, WorkerError, analyze_shard
from syntagma.core.checks import require, warn
from syntagma.core.errors import SyntagmaError

_INLINE = 1 << 16  # Bytes. A larger setup holds a model, which is sent to the cluster only once.
_LOSSES = 5  # How often Dask may give a task up, each time after several workers died with it.
_CONNECTING, _LOOK_AGAIN = 15, 5  # Seconds.


class Pool(NamedTuple):
    submit: Callable[[bytes], Callable[[], bytes]]  # What it returns waits for the job's answer.
    size: Callable[[], int]  # How many jobs can run at once.


@contextmanager
def local_pool(setup: bytes, timeout: float, workers: int) -> Iterator[Pool]:
    children, threads = Children(), ThreadPoolExecutor(workers, "syntagma")
    run = partial(children.run, setup, timeout=timeout)
    try:
        yield Pool(lambda job: threads.submit(run, job).result, lambda: workers)
    finally:
        children.close()
        threads.shutdown(cancel_futures=True)


@contextmanager
def cluster_pool(setup: bytes, timeout: float, address: str) -> Iterator[Pool]:
    require("batch", "distributed")
    import distributed

    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_CONNECTING, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        fix = "Give the address that `dask scheduler` prints, such as tcp://10.0.0.1:8786"
        raise WorkerError(f"no Dask scheduler answers ({error})", at=address, fix=fix) from error
    # If the scheduler is gone, Dask logs a traceback for it, beside the error that we raise.
    log, is_plain = logging.getLogger("distributed.client"), lambda record: not record.exc_info
    log.addFilter(is_plain)
    try:
        with client:
            cluster = _Cluster(client, setup, timeout, address)
            yield Pool(cluster.submit, cluster.size)
    finally:
        log.removeFilter(is_plain)


class _Cluster:
    def __init__(self, client: Any, setup: bytes, timeout: float, address: str) -> None:
        self._client, self._timeout, self._address = client, timeout, address
        self._size, self._counted = -1, -float("inf")
        self._setup = setup if len(setup) < _INLINE else self._task(bytes, setup)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except SyntagmaError as error:
            raise WorkerError(error.cause, at=self._address, fix=error.fix) from error
        except Exception as error:  # Dask passes on whatever its machines raise.
            cause = f"the cluster failed ({type(error).__name__}: {error})"
            fix = "Check that it runs, and that all its machines have Syntagma. Then run this again"
            raise WorkerError(cause, at=self._address, fix=fix) from error

    def _task(self, function: Callable[..., bytes], *arguments: Any) -> Any:
        with self._reporting(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(function, *arguments, pure=False)

    def size(self) -> int:
        if time.monotonic() > self._counted + _LOOK_AGAIN:
            with self._reporting():
                size = sum(self._client.nthreads().values())
            if not size and self._size:
                warn(f"{self._address} has no workers. Waiting for one.")
            self._size, self._counted = size, time.monotonic()
        return max(1, self._size)

    def submit(self, job: bytes) -> Callable[[], bytes]:
        future = self._task(analyze_shard, self._setup, job, self._timeout)
        return lambda: self._answer(future, job)

    def _answer(self, future: Any, job: bytes) -> bytes:
        from distributed import KilledWorker

        losses = 0
        while True:
            with self._reporting():
                try:
                    return bytes(future.result(_LOOK_AGAIN))
                except TimeoutError:
                    pass
                except KilledWorker:
                    if (losses := losses + 1) == _LOSSES:
                        raise
                    future = self._task(analyze_shard, self._setup, job, self._timeout)
            self.size()
