"""One step of a random walk on a graph."""

import cython


def spread(
    starts: cython.const[cython.longlong][::1],
    targets: cython.const[cython.int][::1],
    shares: cython.const[cython.float][::1],
    mass: cython.const[cython.double][::1],
    least: cython.double,
    moved: cython.double[::1],
) -> None:
    """Add to `moved` what each node passes along its edges. A node under `least` passes none."""
    edge: cython.longlong
    with cython.nogil:
        for node in range(mass.shape[0]):
            if mass[node] > least:
                for edge in range(starts[node], starts[node + 1]):
                    moved[targets[edge]] += mass[node] * shares[edge]
