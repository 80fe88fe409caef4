"""The limits on a search."""

import time

from syntagma.core.errors import ArgumentError

TIMEOUT = 10.0  # Seconds.
LIMIT = 1_000_000  # Units of work, of which each method does about this many in a second.

_BETWEEN_LOOKS = 2000  # Units of work between looks at the clock.


class GaveUp(Exception):
    """A search has reached a limit. The caller turns this into the answer "unknown"."""


class OutOfTime(GaveUp):
    """No other search should be tried either."""


def check_limits(limit: int, timeout: float | None) -> None:
    if not isinstance(limit, int | float) or not 1 <= limit < float("inf"):
        raise ArgumentError(f"limit is {limit!r}", fix="Pass a number of at least 1")
    if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
        raise ArgumentError(f"timeout is {timeout!r}", fix="Pass seconds above 0, or None")


class Budget:
    """Work is counted, so that every machine gives the same answer. The clock is a last resort."""

    def __init__(self, limit: int, timeout: float | None) -> None:
        check_limits(limit, timeout)
        self.limit, self._timeout = int(limit), timeout
        self._deadline = time.monotonic() + (timeout or float("inf"))
        self.allow(1)

    def allow(self, share: float) -> None:
        """Start one attempt, which may do a share of the limit."""
        self._reserve, self._left = int(share * self.limit), 0

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            self._reserve += self._left
            if self._reserve < 0:
                raise self.exhausted()
            self.seconds_left()
            self._left = min(self._reserve, _BETWEEN_LOOKS)
            self._reserve -= self._left

    def exhausted(self) -> GaveUp:
        return GaveUp(f"the search reached its limit of {self.limit:,} units of work")

    def seconds_left(self) -> float:
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise OutOfTime(f"the search reached its timeout of {self._timeout:g} s")
        return left
