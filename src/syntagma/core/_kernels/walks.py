"""A random walk on a graph."""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals


def visits(
    starts: cython.const[cython.longlong][::1],
    targets: cython.const[cython.int][::1],
    shares: cython.const[cython.float][::1],
    mass: cython.double[::1],
    damping: cython.double,
    tolerance: cython.double,
    least: cython.double,
) -> Any:
    """Pass `mass` along the edges until it is spent, and return how much each node has had.

    A node with no more than `least` passes none.
    """
    result = np.zeros(mass.shape[0])
    total: cython.double[::1] = result
    moved: cython.double[::1] = np.zeros(mass.shape[0])
    edge: cython.longlong
    left: cython.double = 1 if mass.shape[0] else 0
    while left > tolerance:
        PyErr_CheckSignals()
        with cython.nogil:
            for node in range(mass.shape[0]):
                own = mass[node]
                if own > least:
                    for edge in range(starts[node], starts[node + 1]):
                        moved[targets[edge]] += own * shares[edge]
            left = 0
            for node in range(mass.shape[0]):
                total[node] += mass[node]
                mass[node], moved[node] = moved[node] * damping, 0
                left += mass[node]
    return result
