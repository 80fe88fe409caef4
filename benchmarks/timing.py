"""Timing Syntagma beside its peers, and the table of results."""

import gc
import time
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple


class Comparison(NamedTuple):
    task: str
    ours: float  # Seconds.
    peer: str
    theirs: float
    target: float | None = 2  # The ratio that we hold ourselves to.
    amount: int = 1  # Of `unit`, for a rate. With no unit, the table gives the time for each.
    unit: str = ""

    def cells(self) -> list[str]:
        ratio = self.theirs / self.ours
        missed = self.target is not None and ratio < self.target
        target = "" if self.target is None else f"{self.target:g}×" + ", missed" * missed
        peer = f"{self.peer}: {self._shown(self.theirs)}"
        return [self.task, self._shown(self.ours), peer, f"{ratio:,.1f}×", target]

    def _shown(self, seconds: float) -> str:
        if not self.unit:
            each = seconds / self.amount
            return f"{each:.3g} s" if each >= 1 else f"{1000 * each:.3g} ms"
        rate = self.amount / seconds
        return f"{rate / 1e6:,.1f}M {self.unit}/s" if rate >= 1e6 else f"{rate:,.0f} {self.unit}/s"


HEADER = ["Task", "Syntagma", "Fastest peer", "Ratio", "Target"]


def seconds(work: Callable[[], object]) -> float:
    gc.collect()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(
    task: str,
    ours: Callable[[], object],
    peers: Mapping[str, Callable[[], object]],
    *,
    rounds: int = 7,
    **details,
) -> Comparison:
    """Run all in turn, `rounds` times, and compare our best time with the best of any peer."""
    everyone = {"": ours, **peers}
    times = [{name: seconds(work) for name, work in everyone.items()} for _ in range(rounds)]
    best = {name: min(each[name] for each in times) for name in everyone}
    fastest = min(peers, key=best.__getitem__)
    return Comparison(task, best[""], fastest, best[fastest], **details)


def show(rows: Iterable[list[str]]) -> None:
    """Print a Markdown table as its rows arrive. The first is the header."""
    for number, row in enumerate(rows):
        print("| " + " | ".join(row) + " |", flush=True)
        if not number:
            print("|---" * len(row) + "|")
    print()
