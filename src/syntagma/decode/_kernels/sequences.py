"""Viterbi decoding, over a table of states and over a lattice of edges."""

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdlib import free, malloc, realloc
from cython.cimports.syntagma.decode._kernels.sequences import Arrival, Edge


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def best_path(
    scores: cython.const[cython.float][:, :],
    transitions: cython.const[cython.float][:, ::1],
    path: cython.int[:],
) -> cython.int:
    """Fill `path` for one or more rows of `scores`. The last state of `transitions` is the edge."""
    length, states = scores.shape[0], scores.shape[1]
    totals = cython.cast(cython.p_float, malloc(length * states * cython.sizeof(cython.float)))
    if not totals:
        with cython.gil:
            raise MemoryError
    for state in range(states):
        totals[state] = transitions[states, state] + scores[0, state]
    for i in range(1, length):
        before, row = totals + (i - 1) * states, totals + i * states
        for state in range(states):
            row[state] = before[0] + transitions[0, state]
        for previous in range(1, states):
            for state in range(states):
                row[state] = max(row[state], before[previous] + transitions[previous, state])
        for state in range(states):
            row[state] += scores[i, state]
    # Finding each choice again on the way back is cheaper than recording all of them.
    following = states
    for i in range(length - 1, -1, -1):
        row = totals + i * states
        best: cython.Py_ssize_t = 0
        for state in range(1, states):
            if (
                row[state] + transitions[state, following]
                > row[best] + transitions[best, following]
            ):
                best = state
        path[i] = best
        following = best
    free(totals)
    return 0


def viterbi(
    scores: cython.const[cython.float][:, :],
    transitions: cython.const[cython.float][:, ::1],
    path: cython.int[:],
) -> None:
    with cython.nogil:
        best_path(scores, transitions, path)


@cython.cclass
class Lattice:
    """The best way to each node from node 0. Edges are not kept, so memory is linear in nodes.

    Add all the edges into a node before any out of it. Of equal ways, the first stays.
    Setting `size` to 0 starts afresh.
    """

    def __init__(self) -> None:
        self.arrivals = cython.NULL
        self.size = self.room = 0

    def __dealloc__(self) -> None:
        free(self.arrivals)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def extend(self, size: cython.Py_ssize_t) -> cython.int:
        if size > self.room:
            memory = realloc(self.arrivals, (size + size // 2) * cython.sizeof(Arrival))
            if not memory:
                with cython.gil:
                    raise MemoryError
            self.arrivals, self.room = (
                cython.cast(cython.pointer[Arrival], memory),
                size + size // 2,
            )
        arrivals = self.arrivals
        for node in range(self.size, size):
            arrivals[node].total, arrivals[node].source = -INFINITY, -1
        arrivals[0].total = 0
        self.size = max(self.size, size)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add(self, edges: cython.pointer[Edge], count: cython.Py_ssize_t) -> cython.void:
        """The lattice must have been extended past their nodes."""
        arrivals = self.arrivals
        for i in range(count):
            total = arrivals[edges[i].source].total + edges[i].score
            arrival = arrivals + edges[i].target
            better: cython.Py_ssize_t = total > arrival.total  # A branch would often be missed.
            arrival.source += better * (edges[i].source - arrival.source)
            arrival.total = max(arrival.total, total)


def lattice_path(edges: list[tuple[int, int, float]], last: cython.Py_ssize_t) -> list[int]:
    """Return the nodes of the best path to `last`, or none. The edges are sorted by source."""
    lattice = Lattice()
    lattice.extend(last + 1)
    for source, target, score in edges:
        edge: Edge = Edge(source, target, score)
        lattice.add(cython.address(edge), 1)
    path = [last]
    while last > 0:
        last = lattice.arrivals[last].source
        path.append(last)
    return [] if last else path[::-1]
