"""Agglomerative clustering in quadratic time, by a spanning tree or a chain of nearest neighbours.

Only rows are ever read or written, since a column costs a cache miss for each entry. A cluster's
row is copied when it is first needed, and catches up with the merges that it has missed.
"""

from operator import itemgetter

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdlib import calloc, free, malloc
from cython.cimports.libc.string import memmove

SINGLE, COMPLETE = cython.declare(cython.int, 0), cython.declare(cython.int, 1)

# Infinity is worked with as FAR, so that an average still tells how many pairs are infinite.
FAR = cython.declare(cython.double, 1e290)

Cluster = cython.struct(
    row=cython.p_double,
    seen=cython.Py_ssize_t,  # How many merges the row has taken in.
    size=cython.Py_ssize_t,
    height=cython.double,
    chained=cython.bint,
    previous=cython.int,  # In the chain, or -1,
    link=cython.double,  # and how far that is.
)
Join = cython.struct(gone=cython.int, kept=cython.int, share=cython.double)  # Of `gone`'s items.


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _joined(
    linkage: cython.int, gone: cython.double, kept: cython.double, share: cython.double
) -> cython.double:
    if linkage == COMPLETE:
        return max(gone, kept)
    return kept + share * (gone - kept)


@cython.final
@cython.cclass
class _Chain:
    distances: cython.const[cython.double][:, ::1]
    linkage: cython.int
    clusters: cython.pointer[Cluster]
    joins: cython.pointer[Join]
    alive: cython.p_int  # In order.
    size: cython.Py_ssize_t
    merges: cython.Py_ssize_t
    tip: cython.int

    def __init__(self, distances: cython.const[cython.double][:, ::1], linkage: cython.int) -> None:
        size = distances.shape[0]
        self.distances, self.linkage, self.tip = distances, linkage, -1
        self.clusters = cython.cast(cython.pointer[Cluster], calloc(size, cython.sizeof(Cluster)))
        self.joins = cython.cast(cython.pointer[Join], calloc(size, cython.sizeof(Join)))
        self.alive = cython.cast(cython.p_int, calloc(size, cython.sizeof(cython.int)))
        if not (self.clusters and self.joins and self.alive):
            raise MemoryError
        self.size = size
        for item in range(size):
            self.alive[item], self.clusters[item].size = item, 1

    def __dealloc__(self) -> None:
        for item in range(self.size):
            free(self.clusters[item].row)
        free(self.clusters)
        free(self.joins)
        free(self.alive)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def refresh(self, number: cython.int) -> cython.int:
        cluster = self.clusters + number
        row, linkage, far = cluster.row, self.linkage, FAR
        if not row:
            row = cython.cast(cython.p_double, malloc(self.size * cython.sizeof(cython.double)))
            if not row:
                with cython.gil:
                    raise MemoryError
            cluster.row = row
            given = cython.address(self.distances[number, 0])
            for other in range(self.size):
                row[other] = min(given[other], far)
        for merge in range(cluster.seen, self.merges):
            join = self.joins[merge]
            row[join.kept] = _joined(linkage, row[join.gone], row[join.kept], join.share)
        cluster.seen = self.merges
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def push(self, number: cython.int, link: cython.double) -> cython.void:
        cluster = self.clusters + number
        cluster.chained, cluster.previous, cluster.link = True, self.tip, link
        self.tip = number

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def climb(self) -> cython.int:
        """Lengthen the chain until its last two are each other's nearest."""
        alive = self.alive
        if self.tip < 0:
            self.push(alive[0], INFINITY)
        while True:
            self.refresh(self.tip)
            row, least = self.clusters[self.tip].row, self.clusters[self.tip].link
            nearest: cython.int = -1
            for i in range(self.size - self.merges):
                # Rounding may differ between two rows, and must not lead back into the chain.
                if row[alive[i]] < least and not self.clusters[alive[i]].chained:
                    nearest, least = alive[i], row[alive[i]]
            if nearest < 0:
                return 0
            self.push(nearest, least)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def merge(self) -> cython.int:
        alive, linkage, count = self.alive, self.linkage, self.size - self.merges
        last, before = self.tip, self.clusters[self.tip].previous
        height, self.tip = self.clusters[last].link, self.clusters[before].previous
        self.refresh(before)
        gone, kept = self.clusters + max(last, before), self.clusters + min(last, before)
        kept.size += gone.size
        share = cython.cast(cython.double, gone.size) / kept.size
        place: cython.Py_ssize_t = 0
        gone_row, kept_row = gone.row, kept.row
        for i in range(count):
            other = alive[i]
            kept_row[other] = _joined(linkage, gone_row[other], kept_row[other], share)
            place += other < max(last, before)
        memmove(alive + place, alive + place + 1, (count - place - 1) * cython.sizeof(cython.int))
        self.joins[self.merges] = Join(max(last, before), min(last, before), share)
        self.merges += 1
        kept.height = gone.height = max(height, kept.height, gone.height)
        kept.seen, kept.chained = self.merges, False
        free(gone.row)
        gone.row = cython.NULL
        return 0


@cython.cfunc
def _spanning_tree(distances: cython.const[cython.double][:, ::1]) -> list[tuple[float, int, int]]:
    """Return the edges of the lightest tree, by Prim's method, which reads each row once."""
    size = distances.shape[0]
    outside: cython.Py_ssize_t[::1] = np.arange(size, dtype=np.intp)
    gaps: cython.double[::1] = np.full(size, INFINITY)
    edges = []
    place: cython.Py_ssize_t = 0
    for left in range(size - 1, 0, -1):
        PyErr_CheckSignals()
        last = outside[place]
        for i in range(place, left):
            outside[i], gaps[i] = outside[i + 1], gaps[i + 1]
        row, least, place = cython.address(distances[last, 0]), INFINITY, 0
        for i in range(left):
            gaps[i] = gap = min(gaps[i], row[outside[i]])
            if gap < least:
                least, place = gap, i
        # In order of length, an edge from the last item joins what one from the nearest would.
        edges.append((least, last, outside[place]))
    return edges


@cython.cfunc
def _chained(
    distances: cython.const[cython.double][:, ::1], linkage: cython.int
) -> list[tuple[float, int, int]]:
    chain = _Chain(distances, linkage)
    while chain.merges < chain.size - 1:
        PyErr_CheckSignals()
        with cython.nogil:
            for _ in range(min(64, chain.size - 1 - chain.merges)):
                chain.climb()
                chain.merge()
    return [
        (chain.clusters[chain.joins[i].gone].height, chain.joins[i].kept, chain.joins[i].gone)
        for i in range(chain.merges)
    ]


def symmetrize(matrix: cython.double[:, ::1], rounding: cython.double) -> tuple[int, int] | None:
    """Mend errors of rounding, in place. Return the row and column of a worse fault, if any."""
    size = min(matrix.shape[0], matrix.shape[1])
    top: cython.Py_ssize_t
    for top in range(0, size, 16):  # Strips, since a whole column misses the cache.
        PyErr_CheckSignals()
        for column in range(top, size):
            for row in range(top, min(top + 16, column + 1)):
                above, below = matrix[row, column], matrix[column, row]
                if above == below and above >= 0:
                    continue
                if not above >= -rounding:
                    return row, column
                if not below >= -rounding:
                    return column, row
                least: cython.double = max(min(above, below), 0)
                if max(above, below) > least * (1 + 10 * rounding) + rounding:
                    return row, column
                matrix[row, column] = matrix[column, row] = least
    return None


def merges(
    distances: cython.const[cython.double][:, ::1], linkage: cython.int
) -> list[tuple[int, int, float, int]]:
    """Return two clusters, their distance and their size, for each merge from the nearest on.

    The matrix is square, not empty, and free of NaN. Clusters are numbered after the items.
    """
    edges = _spanning_tree(distances) if linkage == SINGLE else _chained(distances, linkage)
    edges.sort(key=itemgetter(0))
    size = distances.shape[0]
    # For each item: one earlier in its cluster, or itself, and then that cluster's number and size.
    items: cython.Py_ssize_t[:, ::1] = np.empty((size, 3), np.intp)
    for i in range(size):
        items[i, 0], items[i, 1], items[i, 2] = i, i, 1
    found: list[tuple[int, int, float, int]] = []
    height: cython.double
    for height, one, other in edges:
        a, b = _earliest(items, one), _earliest(items, other)
        a, b = min(a, b), max(a, b)
        items[b, 0], items[a, 2] = a, items[a, 2] + items[b, 2]
        height = INFINITY if height > FAR * 1e-20 else height
        found.append((items[a, 1], items[b, 1], height, items[a, 2]))
        items[a, 1] = size + len(found) - 1
    return found


@cython.cfunc
@cython.inline
def _earliest(items: cython.Py_ssize_t[:, ::1], item: cython.Py_ssize_t) -> cython.Py_ssize_t:
    while items[item, 0] != item:
        items[item, 0] = items[items[item, 0], 0]
        item = items[item, 0]
    return item
