"""Minimising a smooth convex function by L-BFGS (Nocedal and Wright, algorithm 7.5)."""

from collections import deque
from collections.abc import Callable, Iterator

from syntagma.classify.examples import Floats

_MEMORY = 8


def minimise(function: Callable[[Floats], tuple[float, Floats]], point: Floats) -> Iterator[Floats]:
    """Yield better and better points. `function` gives a mean loss and its gradient.

    Each point is the last that `function` was called with.
    """
    loss, slope = function(point)
    yield point
    history: deque[tuple[Floats, Floats, float]] = deque(maxlen=_MEMORY)
    while slope.size and abs(slope).max() > 1e-8:
        step, shares = -slope, []
        for moved, turned, curve in reversed(history):
            shares.append(moved @ step / curve)
            step -= shares[-1] * turned
        if history:
            step *= history[-1][2] / (history[-1][1] @ history[-1][1])
        else:
            step /= (slope @ slope) ** 0.5
        for (moved, turned, curve), share in zip(history, reversed(shares), strict=True):
            step += (share - turned @ step / curve) * moved
        for _ in range(40):
            new_loss, new_slope = function(point + step)
            if new_loss <= loss + 1e-4 * (slope @ step):
                break
            step /= 2
        else:
            return
        if (curve := float(step @ (new_slope - slope))) > 0:
            history.append((step, new_slope - slope, curve))
        point, gain, loss, slope = point + step, loss - new_loss, new_loss, new_slope
        yield point
        if gain < 1e-10:
            return
