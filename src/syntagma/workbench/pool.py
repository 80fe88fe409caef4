"""Workers that start as they are needed, and are killed when a call costs too much."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from syntagma.workbench import limits
from syntagma.workbench.messages import Reply, refusal
from syntagma.workbench.worker import Worker

T = TypeVar("T")

_TICK = 0.05  # Seconds between looks at the workers.
_SLOW = 1.0  # Seconds. A call this old is worth killing if its client has gone.
_HOGGING = 2.0  # Seconds. A call this old may have to make way.
_IDLE = 60.0  # Seconds, after which a spare worker is stopped.

_STOPPING = refusal("stopping", "the server is stopping")
_GONE = refusal("busy", "the client has gone")
_CROWDED = refusal("busy", "too many slow requests are running", "Try again in a moment")
_CRASHED = refusal("internal", "the process that worked on this has crashed")


@dataclass
class _Call:
    is_abandoned: Callable[[], bool]
    refusal: Reply | None = None  # Why its worker was killed.


class Pool:
    """Runs up to `most` calls at once, each in a process of its own, for up to `seconds`.

    `warm` workers are kept ready. If `making_way`, a call that finds every worker taken does not
    wait for a slow one to finish: the youngest of those is refused. The oldest half of the calls
    are spared, so that some finish however many come.
    """

    def __init__(
        self,
        most: int,
        seconds: float,
        *,
        warm: int = 0,
        yielding: bool = False,
        making_way: bool = False,
        memory: int = limits.MEMORY,
    ) -> None:
        self.most, self._seconds, self._memory = most, seconds, memory
        self._warm, self._yielding, self._making_way = warm, yielding, making_way
        self._idle: list[Worker] = []  # The last was used last, and so has the most loaded.
        self._busy: dict[Worker, _Call] = {}
        self._places, self._waiting, self._is_closed = asyncio.Semaphore(most), 0, False
        self._watcher = asyncio.create_task(self._watch())

    async def run(
        self, function: Callable[[], T], is_abandoned: Callable[[], bool] = bool
    ) -> T | Reply:
        """Return what the function returns in a worker, or else a refusal."""
        self._waiting += 1
        try:
            await self._places.acquire()
        finally:
            self._waiting -= 1
        try:
            if self._is_closed or is_abandoned():
                return _STOPPING if self._is_closed else _GONE
            return await self._run(function, _Call(is_abandoned))
        finally:
            self._places.release()

    async def _run(self, function: Callable[[], T], call: _Call) -> T | Reply:
        while self._idle and not self._idle[-1].is_alive():
            self._idle.pop().close()
        try:
            worker = self._idle.pop() if self._idle else Worker(yielding=self._yielding)
        except (EOFError, OSError):  # The system has no room for another process.
            return _CROWDED
        self._busy[worker], is_sound = call, False
        try:
            result: T = await worker.call(function)
            is_sound = call.refusal is None
        except (EOFError, OSError):
            return call.refusal or _CRASHED
        finally:
            del self._busy[worker]
            if is_sound:
                self._idle.append(worker)
            else:
                worker.close()
        return result

    def _stop(self, worker: Worker, why: Reply) -> None:
        self._busy[worker].refusal = why
        worker.kill()

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_TICK if self._busy else 4 * _TICK)
            self._check_calls()
            with suppress(EOFError, OSError):
                self._check_spares()

    def _check_calls(self) -> None:
        now = time.monotonic()
        sizes = {worker: worker.memory() for worker, call in self._busy.items() if not call.refusal}
        for worker, size in sizes.items():
            if size > self._memory:
                cause = f"this needs over {self._memory // limits.MB:,} MB of memory"
                self._stop(worker, refusal("memory-limit", cause, "Ask for less"))
            elif now - worker.since > self._seconds:
                cause = f"this takes over {self._seconds:g} s"
                fix = "Ask for less, or start the server with a longer --timeout"
                self._stop(worker, refusal("time-limit", cause, fix))
            elif now - worker.since > _SLOW and self._busy[worker].is_abandoned():
                self._stop(worker, _GONE)
        if sum(sizes.values()) > max(limits.ALL_MEMORY, self._memory):
            self._stop(max(sizes, key=sizes.__getitem__), _CROWDED)
        if self._making_way and self._waiting:
            going = sum(call.refusal is not None for call in self._busy.values())
            hogs = [w for w in sizes if now - w.since > _HOGGING and not self._busy[w].refusal]
            younger = sorted(hogs, key=lambda worker: worker.since)[self.most // 2 :]
            for worker in younger[::-1][: max(0, self._waiting - going)]:
                self._stop(worker, _CROWDED)

    def _check_spares(self) -> None:
        for worker in self._idle[:]:
            is_unwanted = len(self._idle) > self._warm and time.monotonic() - worker.since > _IDLE
            if is_unwanted or not worker.is_alive() or 2 * worker.memory() > self._memory:
                self._idle.remove(worker)
                worker.close()
        if len(self._idle) < min(self._warm, self.most - len(self._busy)):
            self._idle.insert(0, Worker(yielding=self._yielding))

    def close(self) -> None:
        self._is_closed = True
        self._watcher.cancel()
        for worker in self._busy:
            self._stop(worker, _STOPPING)
        while self._idle:
            self._idle.pop().close()
