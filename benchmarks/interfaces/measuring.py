"""Timing one case at its three sizes, on each library that can do it."""

import gc
import io
import math
import signal
import sys
import time
from collections.abc import Iterator, Sized
from contextlib import contextmanager, redirect_stdout, suppress
from numbers import Real
from statistics import median_low as median
from typing import NamedTuple
from zlib import crc32

from interfaces.cases import Case, Code
from interfaces.inputs import ROUNDS

ALLOWANCE = 0.015  # Seconds for a size, after which no third or later round starts.
ENOUGH = 0.2  # Likewise for a second round, which shows if the first had something to load.
CAP = 0.3  # A peer that is far behind is spared a size that would take it longer.
FAR_BEHIND = 4
DEADLINE = 30
BRIEF = 1e-4  # A shorter call is timed by the wall clock, which takes far less time to read.

Times = list[list[float]]  # Seconds for each size, and each round.


class Row(NamedTuple):
    case: Case
    ours: Times
    peers: dict[str, Times]  # A list is short if the peer was spared a size.

    def fastest(self, size: int) -> tuple[float, str] | None:
        """Return how many times as long the fastest peer takes on the same inputs, and its name."""
        ratios = [
            (median(times[size]) / median(self.ours[size][: len(times[size])]), name)
            for name, times in self.peers.items()
            if size < len(times)
        ]
        return min(ratios, default=None)

    @property
    def growth(self) -> float:
        return median(self.ours[2]) / median(self.ours[1]) if self.ours[1:] else 0

    @property
    def gap(self) -> float:
        """How far the worst figure is from its target. Above 1 is a miss."""
        ratios = [best[0] for size in range(3) if (best := self.fastest(size))]
        behind = self.case.target / min(ratios, default=math.inf)
        late = median(self.ours[0]) / self.case.limit
        return max(behind, late, self.growth / (2 * self.case.needs))


@contextmanager
def _deadline(seconds: float) -> Iterator[None]:
    """Limit processor time. A timer on that clock itself would make the clock coarse."""
    end = time.process_time() + seconds

    def check(*_):
        if time.process_time() > end:
            raise TimeoutError(f"stopped after {seconds} s of processor time")

    signal.signal(signal.SIGALRM, check)
    signal.setitimer(signal.ITIMER_REAL, seconds, 0.2)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


class Runner:
    def __init__(self, case: Case, code: Code) -> None:
        self.case, self.times = case, []
        self.seed = crc32(str(case.ours).encode())
        self.make, self.work = code.functions()
        if "x" not in compile(code.it, "it", "eval").co_names:
            it = self.make(None)
            self.make = lambda _: it
        if case.warm:
            self.once(case.input.sample(0, -1, self.seed))  # Loads whatever the code reads.
        gc.collect()
        gc.freeze()  # Or a collection would charge one case for the data of all.

    def once(self, x: object) -> tuple[float, object]:
        it, work, clock, wall = self.make(x), self.work, self.case.clock, time.perf_counter
        used, start = clock(), wall()
        result = work(it, x)
        if hasattr(result, "__next__"):
            result = list(result)
        passed = wall() - start
        return passed if passed < BRIEF else clock() - used, result

    def time(self, size: int, rounds: int) -> object:
        """Add the times for inputs of this size, and return the result for the first."""
        timed, start = [], time.process_time()
        patience = 1 if self.case.input.usual else 20  # For a case with only one size.
        for number in range(rounds):
            timed.append(self.once(self.case.input.sample(size, number, self.seed)))
            spent = max(time.process_time() - start, sum(seconds for seconds, _ in timed))
            if spent > patience * (ALLOWANCE if number else ENOUGH):
                break
        self.times.append([seconds for seconds, _ in timed])
        return timed[0][1]


def are_alike(ours: object, theirs: object) -> bool:
    """Say whether two results are of one kind and, if they have a length, roughly of one."""
    if isinstance(ours, Sized) and isinstance(theirs, Sized):
        return max(len(ours), len(theirs)) <= 2 * min(len(ours), len(theirs)) + 2
    return isinstance(ours, Real) == isinstance(theirs, Real)


def _peer(case: Case, code: Code, ours: Times, results: list[object]) -> tuple[Times, bool]:
    with _deadline(DEADLINE):
        runner = Runner(case, code)
        alike = are_alike(results[0], runner.time(0, len(ours[0])))
    with suppress(TimeoutError), _deadline(3 * CAP + FAR_BEHIND * sum(map(sum, ours))):
        for size in range(1, len(ours)):
            ratio = median(runner.times[-1]) / median(ours[size - 1])
            if ratio > FAR_BEHIND and ratio * median(ours[size]) > CAP:
                break
            alike &= are_alike(results[size], runner.time(size, len(ours[size])))
    return runner.times, alike


def measure(case: Case) -> Row:
    with redirect_stdout(io.StringIO()):
        ours = Runner(case, case.ours)  # With no deadline, since it may fetch and convert a model.
        with _deadline(DEADLINE):
            results = [ours.time(size, ROUNDS[size]) for size in range(len(case.input.sizes))]
        peers = {}
        for name, code in case.peers().items():
            try:
                peers[name], alike = _peer(case, code, ours.times, results)
            except Exception as error:  # A peer may have the name, and not the method or the data.
                print(f"{name} cannot run {code}: {error!r:.160}", file=sys.stderr)
                continue
            if not alike:
                print(f"{name} gives another kind of result for {code}", file=sys.stderr)
    return Row(case, ours.times, peers)
