"""Unification of graphs that are stored as bytes, and so can be hashed, shared and compared.

A graph is an array of integers with its root at 0. A node is one of

    n, feature, value, ...      a structure with n features, in rising order
    VARIABLE, name
    TEMPLATE, n, id, value, ... a value to compute from n others, once they are all atoms

A value is `2 * atom + 1`, or twice the distance from its own slot to a node. Unifying copies both
graphs to a workspace and merges nodes there by union-find, so a failure has nothing to undo.
"""

from collections.abc import Callable

import cython
from cython.cimports.cpython.bytes import PyBytes_AS_STRING
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.syntagma.core._kernels.ints import Ints

VARIABLE, TEMPLATE = -1, -2
WHOLE = -1  # In place of a feature: the root itself.
LENGTH = -2  # The first feature of a list. Each index is a feature too.

# Inside the kernel, a reference is a node's position, or `~atom`.
_VARIABLE = cython.declare(cython.int, VARIABLE)
_TEMPLATE = cython.declare(cython.int, TEMPLATE)
_LENGTH = cython.declare(cython.int, LENGTH)


@cython.final
@cython.cclass
class Unifier:
    """A workspace for one thread. `evaluate` takes a template's id and atoms, and gives an atom."""

    cells: Ints
    links: Ints  # For a merged node, the value that replaces it, or else 0.
    pairs: Ints  # Two references, the pair that they came from, and by which feature.
    copies: Ints
    output: Ints
    pending: Ints
    evaluate: object
    failed: cython.int  # The pair that did not unify.

    def __init__(self, evaluate: Callable[[int, tuple[int, ...]], int]) -> None:
        self.cells, self.links, self.pairs = Ints(), Ints(), Ints()
        self.copies, self.output, self.pending = Ints(), Ints(), Ints()
        self.evaluate = evaluate

    def unify(
        self, graph: bytes, feature: cython.int, other: bytes, keep: cython.bint
    ) -> bytes | None:
        """Unify a `feature` of `graph` with `other`, and `keep` or drop that feature."""
        self.cells.size = self.links.size = 0
        self.load(graph)
        if not self.merge(self.value_of(feature), self.load(other)):
            return None
        return self.write(0, WHOLE if keep else feature)

    def extract(self, graph: bytes, feature: cython.int) -> bytes:
        """Return the structure that is the value of a feature."""
        self.cells.size = self.links.size = 0
        self.load(graph)
        return self.write(self.value_of(feature), WHOLE)

    def clash(self) -> tuple[list[int], int, int]:
        """Return the path at which the last call failed, and the two atoms (-1 for a structure)."""
        pair = self.failed
        first, second = self.find(self.pairs.data[pair]), self.find(self.pairs.data[pair + 1])
        path = []
        while pair:
            path.append(self.pairs.data[pair + 3])
            pair = self.pairs.data[pair + 2]
        return path[::-1], ~first if first < 0 else -1, ~second if second < 0 else -1

    @cython.cfunc
    def reserve(self, count: cython.int) -> cython.int:
        self.links.add(count)
        first = self.cells.add(count)
        memset(self.links.data + first, 0, count * cython.sizeof(cython.int))
        return first

    @cython.cfunc
    def load(self, graph: bytes) -> cython.int:
        first = self.reserve(len(graph) // cython.sizeof(cython.int))
        memcpy(self.cells.data + first, PyBytes_AS_STRING(graph), len(graph))
        return first

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def at(self, slot: cython.int) -> cython.int:
        value = self.cells.data[slot]
        return ~(value >> 1) if value & 1 else slot + (value >> 1)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def find(self, reference: cython.int) -> cython.int:
        while reference >= 0 and self.links.data[reference]:
            link = self.links.data[reference]
            reference = ~(link >> 1) if link & 1 else reference + (link >> 1)
        return reference

    @cython.cfunc
    def value_of(self, feature: cython.int) -> cython.int:
        if feature < 0:
            return 0
        for i in range(self.cells.data[0]):
            if self.cells.data[1 + 2 * i] == feature:
                return self.at(2 + 2 * i)
        raise KeyError(feature)

    @cython.cfunc
    @cython.inline
    def push(
        self, a: cython.int, b: cython.int, parent: cython.int, feature: cython.int
    ) -> cython.int:
        pair = self.pairs.add(4)
        self.pairs.data[pair], self.pairs.data[pair + 1] = a, b
        self.pairs.data[pair + 2], self.pairs.data[pair + 3] = parent, feature
        return pair

    @cython.cfunc
    def merge(self, first: cython.int, second: cython.int) -> cython.bint:
        self.pairs.size = 0
        pair: cython.int = self.push(first, second, 0, 0)
        while pair < self.pairs.size:
            self.failed = pair
            a, b = self.find(self.pairs.data[pair]), self.find(self.pairs.data[pair + 1])
            if a == b:
                pass
            elif b >= 0 and self.cells.data[b] == _VARIABLE:
                self.links.data[b] = _value(a, b)
            elif a >= 0 and self.cells.data[a] == _VARIABLE:
                self.links.data[a] = _value(b, a)
            elif a < 0 or b < 0:
                return False
            elif self.cells.data[a] >= 0 and self.cells.data[b] >= 0:
                if not self.merge_structures(a, b, pair):
                    return False
            elif (
                self.cells.data[a] == self.cells.data[b]
                and self.cells.data[a + 2] == self.cells.data[b + 2]
            ):
                self.links.data[b] = _value(a, b)
                for i in range(self.cells.data[a + 1]):
                    self.push(self.at(a + 3 + i), self.at(b + 3 + i), pair, -1)
            else:
                return False
            pair += 4
        return True

    @cython.cfunc
    def merge_structures(self, a: cython.int, b: cython.int, pair: cython.int) -> cython.bint:
        i: cython.int = a + 1
        j: cython.int = b + 1
        a_end, b_end = i + 2 * self.cells.data[a], j + 2 * self.cells.data[b]
        has_both: cython.bint = i < a_end and j < b_end
        if has_both and (self.cells.data[i] == _LENGTH) != (self.cells.data[j] == _LENGTH):
            return False  # A list has no named features.
        merged = self.reserve(1 + a_end - i + b_end - j)
        cells = self.cells.data
        slot = merged + 1
        while i < a_end or j < b_end:
            if j == b_end or (i < a_end and cells[i] < cells[j]):
                cells[slot], value = cells[i], self.at(i + 1)
                i += 2
            elif i == a_end or cells[j] < cells[i]:
                cells[slot], value = cells[j], self.at(j + 1)
                j += 2
            else:
                cells[slot], value, other = cells[i], self.at(i + 1), self.at(j + 1)
                if value != other:
                    self.failed = self.push(value, other, pair, cells[i])
                    if value < 0 and other < 0:
                        return False
                i, j = i + 2, j + 2
            cells[slot + 1] = _value(value, slot + 1)
            slot += 2
        cells[merged] = (slot - merged) // 2
        self.links.data[a], self.links.data[b] = _value(merged, a), _value(merged, b)
        return True

    @cython.cfunc
    def settled(self, reference: cython.int, depth: cython.int) -> cython.int:
        """Follow links, and compute a template whose arguments are all atoms by now."""
        node = self.find(reference)
        if node < 0 or self.cells.data[node] != _TEMPLATE or depth > 20:
            return node
        atoms = []
        for i in range(self.cells.data[node + 1]):
            argument = self.settled(self.at(node + 3 + i), depth + 1)
            if argument >= 0:
                return node
            atoms.append(~argument)
        atom: cython.int = self.evaluate(self.cells.data[node + 2], tuple(atoms))  # type: ignore[operator]
        self.links.data[node] = _value(~atom, node)
        return ~atom

    @cython.cfunc
    def write(self, root: cython.int, dropped: cython.int) -> bytes:
        """Copy what `root` reaches, in an order that makes equal graphs equal bytes."""
        self.copies.size = self.output.size = self.pending.size = 0
        self.copies.add(self.cells.size)
        memset(self.copies.data, -1, self.cells.size * cython.sizeof(cython.int))
        self.copy(self.find(root), dropped)
        done: cython.int = 0
        while done < self.pending.size:
            slot = self.pending.data[done]
            node = self.settled(self.output.data[slot], 0)
            if node >= 0:
                node = (
                    self.copies.data[node] if self.copies.data[node] >= 0 else self.copy(node, -1)
                )
            self.output.data[slot] = _value(node, slot)
            done += 1
        return self.output.to_bytes()

    @cython.cfunc
    def copy(self, node: cython.int, dropped: cython.int) -> cython.int:
        cells = self.cells.data
        kind = cells[node]
        first = self.output.add(3 if kind == _TEMPLATE else 2 if kind == _VARIABLE else 1)
        memcpy(
            self.output.data + first,
            cells + node,
            (self.output.size - first) * cython.sizeof(cython.int),
        )
        self.copies.data[node] = first
        for i in range(cells[node + 1] if kind == _TEMPLATE else 0):
            self.copy_value(node + 3 + i)
        for i in range(kind):
            if cells[node + 1 + 2 * i] == dropped:
                self.output.data[first] -= 1
            else:
                slot = self.output.add(1)
                self.output.data[slot] = cells[node + 1 + 2 * i]
                self.copy_value(node + 2 + 2 * i)
        return first

    @cython.cfunc
    @cython.inline
    def copy_value(self, source: cython.int) -> cython.int:
        slot = self.output.add(1)
        reference = self.at(source)
        if reference < 0:
            self.output.data[slot] = self.cells.data[source]
        else:
            self.output.data[slot] = reference
            waiting = self.pending.add(1)
            self.pending.data[waiting] = slot
        return slot


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _value(reference: cython.int, slot: cython.int) -> cython.int:
    return 2 * ~reference + 1 if reference < 0 else 2 * (reference - slot)
