"""Viterbi and forward-backward over a trellis of states, and Viterbi over a lattice of edges."""

from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import INFINITY, exp, log
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.libc.string import memset
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.decode._kernels.sequences import Arrival, Column, Edge, Node


@cython.cclass
class Trellis:
    """Viterbi's search, a column at a time. `decode.chains.Chain` explains the three tables."""

    def __init__(self, transitions: Any, pairs: Any = None, slack: Any = None) -> None:
        self.transitions, self.pairs, self.slack = transitions, pairs, slack
        self.states = self.transitions.shape[1] - 1
        self.nodes, self.columns, self.spare = Ints(), Ints(), Ints()
        self.spare.add(2 * self.states)
        self.start(self.states)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def start(self, state: cython.int) -> cython.int:
        """Begin afresh, after `state`. It fills column 0."""
        self.nodes.size = self.columns.size = self.length = 0
        self.nodes.add(4)
        self.columns.add(4)
        cython.cast(cython.pointer[Node], self.nodes.data)[0] = Node(state, -1, state, 0)
        cython.cast(cython.pointer[Column], self.columns.data)[0] = Column(0, 1, 0)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def advance(
        self, states: cython.p_const_int, scores: cython.p_const_float, count: cython.int
    ) -> cython.int:
        """Add a column for `count` `states`, which are not read if they are all."""
        if self.columns.size + 4 > self.columns.room:
            self.columns.size = self.columns.add(4)
        self.columns.size += 4
        column = cython.cast(cython.pointer[Column], self.columns.data) + self.length
        self.length += 1
        live: cython.int = column.stop - column.first
        self.nodes.size = 4 * column.stop
        needed: cython.int = 4 * count * (1 if self.pairs is None else min(live, self.states + 1))
        if self.nodes.size + needed > self.nodes.room:
            self.nodes.add(needed)
        before = cython.cast(cython.pointer[Node], self.nodes.data) + column.first
        top: cython.float = 0
        if self.pairs is None and count == 1:  # Most words have one tag.
            state: cython.int = states[0] if self.states > 1 else 0
            top = before.total + self.transitions[before.row, state]
            for p in range(1, live):
                top = max(top, before[p].total + self.transitions[before[p].row, state])
            before[live], top = Node(state, -1, state, 0), top + scores[0]
        elif self.pairs is None:
            count = self.after_one(before, live, states, scores, count, cython.address(top))
        else:
            count = self.after_two(before, live, states, scores, count, cython.address(top))
        # Totals are kept relative to the column's best, so a long sequence loses no precision.
        column[1] = Column(column.stop, column.stop + count, column.best + top)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def after_one(
        self,
        before: cython.pointer[Node],
        live: cython.int,
        states: cython.p_const_int,
        scores: cython.p_const_float,
        count: cython.int,
        top: cython.p_float,
    ) -> cython.int:
        totals = cython.cast(cython.p_float, self.spare.data)
        is_dense: cython.bint = count == self.states
        k: cython.int
        total: cython.float  # Left to inference it is a double, and each maximum a branch.
        steps = cython.address(self.transitions[before.row, 0])
        if is_dense:  # These loops become vector instructions.
            for k in range(count):
                totals[k] = before.total + steps[k]
            for p in range(1, live):
                steps, total = cython.address(self.transitions[before[p].row, 0]), before[p].total
                for k in range(count):
                    totals[k] = max(totals[k], total + steps[k])
        best: cython.int = 0
        most: cython.float = -INFINITY
        for k in range(count):
            total = totals[k] if is_dense else before.total + steps[states[k]]
            for p in range(1, 0 if is_dense else live):
                total = max(total, before[p].total + self.transitions[before[p].row, states[k]])
            total = totals[k] = total + scores[k]
            best = k if total > most else best
            most = max(most, total)
        top[0], nodes = most, before + live
        state: cython.int = best if is_dense else states[best]
        slack = cython.cast(cython.p_const_float, cython.NULL)
        if self.slack is not None:
            slack = cython.address(self.slack[state, 0])
        kept: cython.int = 0
        for k in range(count):
            state, total = k if is_dense else states[k], totals[k] - most
            nodes[kept] = Node(state, -1, state, total)
            kept += total + slack[state] >= 0 if slack else total > -INFINITY
        if not kept:  # No path is possible, but some path is returned.
            nodes[0].total = 0
        return max(kept, 1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def after_two(
        self,
        before: cython.pointer[Node],
        live: cython.int,
        states: cython.p_const_int,
        scores: cython.p_const_float,
        count: cython.int,
        top: cython.p_float,
    ) -> cython.int:
        """A node is a pair of states, and nodes with the same last state lie together."""
        nodes = before + live
        kept: cython.int = 0
        most: cython.float = -INFINITY
        total: cython.float
        k: cython.int
        for k in range(count):
            state: cython.int = k if count == self.states else states[k]
            if scores[k] == -INFINITY and (kept or k < count - 1):
                continue
            for p in range(live):
                total = before[p].total + self.transitions[before[p].row, state] + scores[k]
                if not p or before[p].state != before[p - 1].state:
                    row: cython.int = self.pairs[before[p].state, state]
                    nodes[kept] = Node(state, before[p].state, row, total)
                    kept += 1
                nodes[kept - 1].total, most = max(nodes[kept - 1].total, total), max(most, total)
        for k in range(kept):
            nodes[k].total -= most
        top[0] = most
        return kept

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def finish(self, state: cython.int, path: cython.p_int) -> cython.void:
        """Fill `path` with the best states that lead to `state`.

        Finding each choice again on the way back is cheaper than recording all of them.
        """
        nodes = cython.cast(cython.pointer[Node], self.nodes.data)
        columns = cython.cast(cython.pointer[Column], self.columns.data)
        wanted: cython.int = -1
        for i in range(self.length, 0, -1):
            best: cython.int = columns[i].first
            most: cython.float = -INFINITY
            for p in range(columns[i].first, columns[i].stop):
                if wanted < 0 or nodes[p].state == wanted:
                    total: cython.float = nodes[p].total + self.transitions[nodes[p].row, state]
                    best += (p - best) * (total > most)  # A branch would often be missed.
                    most = max(most, total)
            state, wanted = nodes[best].state, nodes[best].before
            path[i - 1] = state

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def fill(self, scores: cython.const[cython.float][:, :]) -> cython.int:
        self.start(self.states)
        row = cython.cast(cython.p_float, self.spare.data) + self.states
        for i in range(scores.shape[0]):
            for state in range(self.states):
                row[state] = scores[i, state]
            self.advance(cython.NULL, row, self.states)
        return 0

    def search(self, scores: cython.const[cython.float][:, :], path: cython.int[::1]) -> None:
        """Fill `path` for one or more rows of `scores`."""
        with cython.nogil:
            self.fill(scores)
            self.finish(self.states, cython.address(path[0]))

    def records(self) -> tuple[bytes, bytes]:
        """Return the nodes and the columns of the last search."""
        columns = cython.cast(cython.pointer[Column], self.columns.data)
        self.nodes.size = 4 * columns[self.length].stop
        return self.nodes.to_bytes(), self.columns.to_bytes()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def posterior(
    cells: cython.p_double,
    length: cython.Py_ssize_t,
    factors: cython.double[:, ::1],
    start: cython.int,
    end: cython.int,
    least: cython.double,
    counts: cython.double[:, ::1],
    spare: cython.p_double,
) -> cython.double:
    """Turn the scores in `cells` into marginals, add to `counts`, and return the log of the sum.

    `factors` are the exponentials of the transitions. The path comes from the state `start`, and
    goes to `end` unless that is -1. It does not go on from a state whose share is `least` or less.
    `spare` is as large as `cells`. Every row is scaled to sum to one, so that nothing underflows.
    """
    states: cython.Py_ssize_t = factors.shape[1] - 1
    logarithm: cython.double = 0
    for i in range(length):
        row, reach = cells + i * states, spare + i * states
        for s in range(states):
            reach[s] = 0 if i else factors[start, s]
        for p in range(states if i else 0):
            share, steps = row[p - states], cython.address(factors[p, 0])
            if share > least:
                for s in range(states):
                    reach[s] += share * steps[s]
        most: cython.double = -INFINITY
        for s in range(states):
            if reach[s] > 1e-300 and (i < length - 1 or end < 0 or factors[s, end]):
                most = max(most, row[s])
            else:
                row[s] = -INFINITY
        if most == -INFINITY:
            return most
        total: cython.double = 0
        for s in range(states):
            row[s] = reach[s] * exp(row[s] - most)
            if i == length - 1 and end >= 0:
                row[s] *= factors[s, end]
            total += row[s]
        if not total:
            return -INFINITY
        for s in range(states):
            row[s] /= total
        logarithm += most + log(total)
    for i in range(length - 1, 0, -1):
        row, reach = cells + i * states, spare + i * states
        for s in range(states):
            reach[s] = row[s] / reach[s] if row[s] else 0
        for p in range(states):
            share, total = row[p - states], 0
            if share > least:
                steps, used = cython.address(factors[p, 0]), cython.address(counts[p, 0])
                for s in range(states):
                    flow: cython.double = share * steps[s] * reach[s]
                    used[s] += flow
                    total += flow
            row[p - states] = total
    for s in range(states):
        counts[start, s] += cells[s]
        if end >= 0:
            counts[s, end] += cells[(length - 1) * states + s]
    return logarithm


def posteriors(
    cells: cython.double[:, ::1],
    bounds: cython.const[cython.longlong][::1],
    factors: cython.double[:, ::1],
    counts: cython.double[:, ::1],
    spare: cython.double[:, ::1],
    sums: cython.double[::1],
) -> None:
    """Run `posterior` on the rows between each two `bounds`."""
    edge: cython.int = cells.shape[1]
    for i in range(sums.shape[0]):
        length: cython.Py_ssize_t = bounds[i + 1] - bounds[i]
        if length:
            with cython.nogil:
                first, room = cython.address(cells[bounds[i], 0]), cython.address(spare[0, 0])
                sums[i] = posterior(first, length, factors, edge, edge, 0, counts, room)
                if sums[i] == -INFINITY:
                    memset(first, 0, length * edge * cython.sizeof(cython.double))
        PyErr_CheckSignals()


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
