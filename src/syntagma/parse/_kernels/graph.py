"""A forest as a hypergraph: keeping what the root reaches, and sums over its trees.

Nodes and edges are as in `parse.packed`. After `prune`, an edge's tails come before its head unless
they share a cycle, and the edges of node `v` are those from `firsts[v]` to `firsts[v + 1]`.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import INFINITY, exp, log1p

from syntagma.core.errors import LimitError
from syntagma.grammar.normal_forms import endless_cycle, solved

MOST_SWEEPS = cython.declare(cython.int, 2000)
LARGEST_CYCLE = 3000  # Nodes, where sweeps are not enough.


def prune(
    nodes: cython.const[cython.int][:, ::1],
    edges: cython.const[cython.int][:, ::1],
    root: cython.int,
) -> tuple[Any, Any, Any, list[tuple[int, int]]]:
    """Return the nodes, the edges, `firsts`, and the bounds of each group of nodes in a cycle.

    This is Tarjan's algorithm for strongly connected components, without recursion.
    """
    size = nodes.shape[0]
    work: cython.int[:, ::1] = np.full((7, size), -1, np.int32)
    first, cursor, order, low, number = work[0], work[1], work[2], work[3], work[4]
    path, stack = work[5], work[6]
    following: cython.int[::1] = np.empty(edges.shape[0], np.int32)
    for edge in range(edges.shape[0] - 1, -1, -1):
        following[edge], first[edges[edge, 0]] = first[edges[edge, 0]], edge
    cycles = []
    depth: cython.int = 0
    stacked: cython.int = 0
    count: cython.int = 0
    kept: cython.int = 0
    tail: cython.int = root
    while tail >= 0 or depth:
        if tail >= 0:
            path[depth], stack[stacked], cursor[tail] = tail, tail, 2 * first[tail]
            order[tail] = low[tail] = stacked
            depth, stacked = depth + 1, stacked + 1
        node = path[depth - 1]
        tail = -1
        while cursor[node] >= 0 and tail < 0:
            edge, side = cursor[node] >> 1, cursor[node] & 1
            cursor[node] = 2 * following[edge] if side else cursor[node] + 1
            kept += side
            tail = edges[edge, 1 + side]
            if tail >= 0 and order[tail] >= 0:
                if number[tail] < 0:
                    low[node] = min(low[node], low[tail])
                if tail == node:
                    first[node] = first[node] | 1 << 30
                tail = -1
        if tail >= 0:
            continue
        depth -= 1
        if low[node] < order[node]:
            low[path[depth - 1]] = min(low[path[depth - 1]], low[node])
            continue
        if stacked - order[node] > 1 or first[node] >= 1 << 30:
            cycles.append((count, count + stacked - order[node]))
        while stacked > order[node]:
            stacked -= 1
            number[stack[stacked]] = count
            count += 1
    arrays = (
        np.empty((count, 4), np.int32),
        np.empty((kept, 4), np.int32),
        np.empty(count + 1, np.int32),
    )
    new_nodes: cython.int[:, ::1] = arrays[0]
    new_edges: cython.int[:, ::1] = arrays[1]
    firsts: cython.int[::1] = arrays[2]
    for node in range(size):
        if number[node] >= 0:
            path[number[node]] = node
    kept = 0
    for new in range(count):
        for column in range(4):
            new_nodes[new, column] = nodes[path[new], column]
        firsts[new] = kept
        edge = first[path[new]] & ~(1 << 30) if first[path[new]] >= 0 else -1
        while edge >= 0:
            new_edges[kept, 0], new_edges[kept, 3] = new, edges[edge, 3]
            for column in range(1, 3):
                new_edges[kept, column] = (
                    number[edges[edge, column]] if edges[edge, column] >= 0 else -1
                )
            kept, edge = kept + 1, following[edge]
    firsts[count] = kept
    return *arrays, cycles


def count_trees(
    edges: cython.const[cython.int][:, ::1], firsts: cython.const[cython.int][::1]
) -> int:
    """Count the root's trees, in a forest with no cycle."""
    counts: list[object] = []
    total: Any = 0
    for node in range(firsts.shape[0] - 1):
        total = 0 if firsts[node] < firsts[node + 1] else 1
        for edge in range(firsts[node], firsts[node + 1]):
            left: Any = counts[edges[edge, 1]] if edges[edge, 1] >= 0 else 1
            total += left * counts[edges[edge, 2]] if edges[edge, 2] >= 0 else left
        counts.append(total)
    return total


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _log_add(a: cython.double, b: cython.double) -> cython.double:
    if a < b:
        a, b = b, a
    return a if b == -INFINITY else a + log1p(exp(b - a))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _through(
    edge: cython.p_const_int, weight: cython.double, inside: cython.p_const_double
) -> cython.double:
    return (
        weight + (inside[edge[1]] if edge[1] >= 0 else 0) + (inside[edge[2]] if edge[2] >= 0 else 0)
    )


def stretches(size: int, cycles: list[tuple[int, int]]) -> list[tuple[int, int, bool]]:
    """Cut the nodes into runs, and say which are cycles."""
    result, done = [], 0
    for start, stop in cycles:
        result += [(done, start, False), (start, stop, True)]
        done = stop
    return [*result, (done, size, False)]


def inside_scores(
    edges: cython.const[cython.int][:, ::1],
    firsts: cython.const[cython.int][::1],
    weights: cython.const[cython.double][::1],
    cycles: list[tuple[int, int]],
) -> Any:
    """Return the logarithm of the total weight of each node's trees."""
    result = np.full(firsts.shape[0] - 1, -np.inf)
    inside: cython.double[::1] = result
    start: cython.int
    stop: cython.int
    cyclic: cython.bint
    changed: cython.bint = False
    for start, stop, cyclic in stretches(inside.shape[0], cycles):
        for _ in range(MOST_SWEEPS if cyclic else 1):
            PyErr_CheckSignals()
            changed = False
            for node in range(start, stop):
                total: cython.double = -INFINITY if firsts[node] < firsts[node + 1] else 0
                for edge in range(firsts[node], firsts[node + 1]):
                    score = _through(
                        cython.address(edges[edge, 0]), weights[edge], cython.address(inside[0])
                    )
                    total = _log_add(total, score)
                changed = changed or total > inside[node] + 1e-14
                inside[node] = total
            if not changed:
                break
        if cyclic and changed:
            _settle(edges, firsts, weights, result, start, stop)
    return result


def _shares(
    edges: cython.const[cython.int][:, ::1],
    firsts: cython.const[cython.int][::1],
    weights: cython.const[cython.double][::1],
    inside: cython.const[cython.double][::1],
    start: cython.int,
    stop: cython.int,
) -> tuple[Any, Any]:
    """Linearise a cycle's equations, relative to the present scores: x = matrix x + gaps."""
    if stop - start > LARGEST_CYCLE:
        raise LimitError(f"a cycle of over {LARGEST_CYCLE:,} nodes has a probability near 1")
    matrix, gaps = np.zeros((stop - start, stop - start)), np.zeros(stop - start)
    for node in range(start, stop):
        if inside[node] > -INFINITY:
            gaps[node - start] = -1
            for edge in range(firsts[node], firsts[node + 1]):
                row = cython.address(edges[edge, 0])
                share = exp(_through(row, weights[edge], cython.address(inside[0])) - inside[node])
                gaps[node - start] += share
                for side in range(1, 3):
                    if row[side] >= start:
                        matrix[node - start, row[side] - start] += share
    return matrix, gaps


def _settle(edges: Any, firsts: Any, weights: Any, inside: Any, start: int, stop: int) -> None:
    """Finish, by Newton's method, a cycle that sweeps are slow to sum."""
    for _ in range(60):
        matrix, gaps = _shares(edges, firsts, weights, inside, start, stop)
        if abs(gaps).max() < 1e-15:
            return
        steps = solved(matrix, gaps)
        if steps.min() < -1e-3:  # Scores only rise to a finite sum.
            raise endless_cycle()
        inside[start:stop] += np.log1p(steps)


def expected_uses(
    edges: cython.const[cython.int][:, ::1],
    firsts: cython.const[cython.int][::1],
    weights: cython.const[cython.double][::1],
    cycles: list[tuple[int, int]],
    inside: cython.const[cython.double][::1],
) -> tuple[Any, Any]:
    """Return how often a tree is expected to use each node, and each edge.

    A node passes what it receives to its edges, in proportion to their inside weights. In a cycle
    some of that comes back, and is passed on again.
    """
    results = np.zeros(inside.shape[0]), np.zeros(edges.shape[0])
    node_uses: cython.double[::1] = results[0]
    edge_uses: cython.double[::1] = results[1]
    unspent: cython.double[::1] = np.zeros(inside.shape[0])
    unspent[inside.shape[0] - 1] = 1
    start: cython.int
    stop: cython.int
    cyclic: cython.bint
    for start, stop, cyclic in reversed(stretches(inside.shape[0], cycles)):
        for sweep in range(MOST_SWEEPS if cyclic else 1):
            PyErr_CheckSignals()
            changed: cython.bint = False
            is_solved: cython.bint = sweep == MOST_SWEEPS - 1
            if is_solved:  # Add all that would still come back, and pass it on only outwards.
                rest = np.asarray(unspent)[start:stop]
                rest[:] = solved(_shares(edges, firsts, weights, inside, start, stop)[0].T, rest)
            for node in range(stop - 1, start - 1, -1):
                flow, unspent[node] = unspent[node], 0
                changed = changed or flow > 1e-15 * node_uses[node]
                node_uses[node] += flow
                for edge in range(firsts[node], firsts[node + 1] if flow else 0):
                    score = _through(
                        cython.address(edges[edge, 0]), weights[edge], cython.address(inside[0])
                    )
                    share = flow * exp(score - inside[node])
                    edge_uses[edge] += share
                    for side in range(1, 3):
                        if edges[edge, side] >= 0 and not (
                            is_solved and edges[edge, side] >= start
                        ):
                            unspent[edges[edge, side]] += share
            if not changed:
                break
    return results
