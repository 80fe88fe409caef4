"""Viterbi decoding."""

import cython
from cython.cimports.libc.stdlib import free, malloc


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
