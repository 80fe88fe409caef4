"""Getting a shard in spite of crashes and hangs, and finding the documents that cause them."""

import pickle
from collections.abc import Callable

from syntagma.batch.items import Failure, Item, Part, Shard
from syntagma.batch.pools import Pool
from syntagma.batch.processes import Crash, WorkerError

_TRIALS = 3  # A document is blamed only if, all alone, it crashes this many times in a row.
_ROUNDS = 4


def started(pool: Pool, items: list[Item]) -> Callable[[], Shard]:
    """Start on a shard, and return what waits for it."""
    first = pool.submit(pickle.dumps(items))

    def finished() -> Shard:
        outcome, rest = _outcome(first), items
        for number in range(_ROUNDS):
            while isinstance(outcome, Crash) and (fewer := _without_overdue(pool, rest, outcome)):
                outcome = _tried(pool, rest := fewer)
            if isinstance(outcome, Crash):  # Most often, something else killed the worker.
                rest = _sifted(pool, rest) if number else rest
                outcome = _tried(pool, rest)
        if isinstance(outcome, Crash):
            cause = f"the shard that starts here keeps failing, with {outcome.reason}"
            fix = "If memory is short, use fewer --workers. Then run this again"
            raise WorkerError(cause, at=items[0].source, fix=fix)
        return outcome

    return finished


def _outcome(answer: Callable[[], bytes]) -> Shard | Crash:
    outcome: Shard | Crash | Exception = pickle.loads(answer())
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _tried(pool: Pool, items: list[Item]) -> Shard | Crash:
    return _outcome(pool.submit(pickle.dumps(items)))


def _without_overdue(pool: Pool, items: list[Item], crash: Crash) -> list[Item] | None:
    """Try first the document that a late worker last named, since each halving takes as long."""
    for at, item in enumerate(items):
        if item.id == crash.overdue and not isinstance(item, Failure):
            (blamed,) = _sifted(pool, [item])
            return None if blamed is item else [*items[:at], blamed, *items[at + 1 :]]
    return None


def _sifted(pool: Pool, items: list[Item]) -> list[Item]:
    """Return items that crashed together, with a failure in the place of each that is to blame."""
    if len(items) > 1:
        halves = items[: len(items) // 2], items[len(items) // 2 :]
        return [
            item
            for half in halves
            for item in (_sifted(pool, half) if isinstance(_tried(pool, half), Crash) else half)
        ]
    for _ in range(_TRIALS):
        if not isinstance(outcome := _tried(pool, items), Crash):
            return items
        reason = f"it crashes its worker, with {outcome.reason}"
        if outcome.overdue is not None:
            reason = f"it gives {outcome.reason}. Allow more with --timeout"
            break
    (item,) = items
    offset = item.piece.offset if isinstance(item, Part) else None
    return [Failure(item.id, item.source, reason, offset)]
