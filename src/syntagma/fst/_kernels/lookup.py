"""Cutting text into symbols, and finding all that a machine makes of it.

A forward pass builds the lattice of (state, position, flag values). A backward pass from its
final nodes collects the distinct endings of outputs at each node. So dead ends and paths with
one output cost no more than the lattice does.
"""

from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.unicode import PyUnicode_FromKindAndData
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memcpy
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.fst._kernels.keys import Keys

UNKNOWN = cython.declare(cython.int, 1)
IDENTITY = cython.declare(cython.int, 2)
DIRECT = cython.declare(cython.int, 256)  # Characters below this begin a symbol with no hashing.

Node = cython.struct(last_in=cython.int, endings=cython.int)
Edge = cython.struct(source=cython.int, target=cython.int, arc=cython.int, next_in=cython.int)
# One ending of an output at one node, with the best way from there: an edge and the next item.
Item = cython.struct(
    weight=cython.double, edge=cython.int, after=cython.int, length=cython.int, queued=cython.int
)


@cython.cfunc
@cython.inline
@cython.exceptval(-1, check=False)
def _append(numbers: Ints, number: cython.int) -> cython.int:
    if numbers.size < numbers.room:
        numbers.size += 1
    else:
        numbers.add(1)
    numbers.data[numbers.size - 1] = number
    return 0


@cython.final
@cython.cclass
class Splitter:
    """Takes the longest symbol at each point. Any other character `c` becomes `~ord(c)`."""

    trie: Keys
    symbols: Ints  # The symbol that ends at each node of the trie, or 0.
    branches: Ints
    direct: Ints

    def __init__(self, numbers: dict[str, int]) -> None:
        self.trie, self.symbols, self.branches, self.direct = Keys(), Ints(), Ints(), Ints()
        name: str
        node: cython.int
        for name, number in numbers.items():
            node = -1
            for character in name:
                if node >= 0:
                    self.branches.data[node] = True
                node = self.trie.triple(node, ord(character), 0)
                if node == self.symbols.size:
                    _append(self.symbols, 0)
                    _append(self.branches, False)
            if node >= 0:
                self.symbols.data[node] = number
        for code in range(DIRECT):
            _append(self.direct, self.child(-1, code))

    @cython.cfunc
    @cython.exceptval(check=False)
    def child(self, node: cython.int, code: cython.int) -> cython.int:
        key = cython.declare(cython.int[3])
        key[0], key[1], key[2] = node, code, 0
        return self.trie.slots.data[self.trie.slot(key, 3)]

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def split(self, text: str, out: Ints) -> cython.int:
        at: cython.Py_ssize_t = 0
        size: cython.Py_ssize_t = len(text)
        while at < size:
            code: cython.int = ord(text[at])
            node = self.direct.data[code] if code < DIRECT else self.child(-1, code)
            symbol: cython.int = ~code
            at += 1
            end = at
            while node >= 0:
                if self.symbols.data[node]:
                    symbol, at = self.symbols.data[node], end
                if end == size or not self.branches.data[node]:
                    break
                node = self.child(node, ord(text[end]))
                end += 1
            _append(out, symbol)
        return 0

    def split_all(self, texts: list[str]) -> tuple[bytes, bytes]:
        """Return the symbols of all the texts, and how many each has."""
        symbols, sizes = Ints(), Ints()
        for text in texts:
            before = symbols.size
            self.split(text, symbols)
            _append(sizes, symbols.size - before)
        return symbols.to_bytes(), sizes.to_bytes()


@cython.final
@cython.cclass
class Index:
    """A machine, arranged for reading one of its sides. It never changes.

    An arc is what it reads (0 for a flag, `UNKNOWN` for any other symbol), what it writes, its
    target and the symbol on the side read. A flag is a test, a feature and a value.
    """

    splitter: Splitter
    starts: cython.const[cython.int][::1]
    arcs: cython.const[cython.int][:, ::1]
    weights: cython.const[cython.double][::1]
    finals: cython.const[cython.double][::1]
    flags: cython.const[cython.int][:, ::1]
    features: cython.int
    spellings: list[str]

    def __init__(self, splitter: Splitter, net: Any, flags: Any, features: int) -> None:
        spellings, self.starts, self.arcs, self.weights, self.finals = net
        self.splitter, self.spellings = splitter, list(spellings)
        self.flags, self.features = flags, features


@cython.cfunc
@cython.exceptval(check=False)
def _passes(test: cython.int, value: cython.int, held: cython.p_int) -> cython.bint:
    """Apply a flag to the value of its feature, which is 0 if unset and negative after `N`."""
    if test == ord("R"):
        return held[0] == value if value else held[0] != 0
    if test == ord("D"):
        return not (held[0] == value or (held[0] < 0 and held[0] != -value) if value else held[0])
    if test == ord("U") and held[0] != value and (held[0] > 0 or held[0] == -value):
        return False
    held[0] = -value if test == ord("N") else 0 if test == ord("C") else value
    return True


def flagged(test: cython.int, value: cython.int, held: cython.int) -> int | None:
    """Return a feature's value after a flag, or None if the flag blocks the path."""
    return held if _passes(test, value, cython.address(held)) else None


@cython.final
@cython.cclass
class Search:
    """The working memory of one caller. Past a limit it raises `OverflowError`."""

    index: Index
    tokens: Ints
    places: Keys  # The state, position and flag values of each node.
    nodes: Ints
    edges: Ints
    settings: Keys
    spare: Ints
    endings: Keys  # A trie of outputs, from the last character back.
    pairs: Keys  # The node and the ending of each item.
    items: Ints
    queue: Ints
    found: Ints
    most_outputs: cython.int
    most_work: cython.longlong
    work: cython.longlong
    left: cython.longlong

    def __init__(self, index: Index, most_outputs: int, most_work: int) -> None:
        self.index, self.most_outputs, self.most_work = index, most_outputs, most_work
        self.places, self.settings, self.endings, self.pairs = Keys(), Keys(), Keys(), Keys()
        self.tokens, self.nodes, self.edges, self.spare = Ints(), Ints(), Ints(), Ints()
        self.items, self.queue, self.found = Ints(), Ints(), Ints()

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def tick(self) -> cython.int:
        self.work += 1
        self.left -= 1
        if not self.work & 0xFFFF:
            PyErr_CheckSignals()
        if self.left < 0:
            raise OverflowError("work")
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def node(self, number: cython.int) -> cython.pointer[Node]:
        return cython.cast(cython.pointer[Node], self.nodes.data) + number

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def edge(self, number: cython.int) -> cython.pointer[Edge]:
        return cython.cast(cython.pointer[Edge], self.edges.data) + number

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def item(self, number: cython.int) -> cython.pointer[Item]:
        return cython.cast(cython.pointer[Item], self.items.data) + number

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def link(
        self, source: cython.int, arc: cython.int, position: cython.int, setting: cython.int
    ) -> cython.int:
        target = self.places.triple(self.index.arcs[arc, 2], position, setting)
        if 2 * target == self.nodes.size:
            _append(self.nodes, -1)
            _append(self.nodes, 0)
        number: cython.int = self.edges.add(4) // 4
        edge, node = self.edge(number), self.node(target)
        edge.source, edge.target, edge.arc, edge.next_in = source, target, arc, node.last_in
        node.last_in = number
        return self.tick()

    @cython.cfunc
    @cython.exceptval(-2, check=False)
    def after_flag(self, symbol: cython.int, setting: cython.int) -> cython.int:
        """Return the flag values after a symbol, or -1 if it blocks the path."""
        index = self.index
        if not index.flags[symbol, 0]:
            return setting
        self.spare.size = 0
        self.spare.add(index.features)
        values = self.spare.data
        memcpy(values, self.settings.items.data + setting * index.features, 4 * index.features)
        if _passes(index.flags[symbol, 0], index.flags[symbol, 2], values + index.flags[symbol, 1]):
            return self.settings.number(values, index.features)
        return -1

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def forward(self, text: str) -> cython.int:
        index = self.index
        self.tokens.size = self.nodes.size = self.edges.size = self.spare.size = 0
        index.splitter.split(text, self.tokens)
        self.left = self.most_work + 20 * cython.cast(cython.longlong, self.tokens.size)
        if index.features:
            self.settings.clear()
            for _ in range(index.features):
                _append(self.spare, 0)
            self.settings.number(self.spare.data, index.features)
        self.places.clear()
        self.places.triple(0, 0, 0)
        _append(self.nodes, -1)
        _append(self.nodes, 0)
        node: cython.int = 0
        while node < self.places.count:
            key = self.places.items.data + 3 * node
            state, position, setting = key[0], key[1], key[2]
            arc, stop = index.starts[state], index.starts[state + 1]
            while arc < stop and not index.arcs[arc, 0]:
                after = self.after_flag(index.arcs[arc, 3], setting) if index.features else 0
                if after >= 0:
                    self.link(node, arc, position, after)
                arc += 1
            if position < self.tokens.size:
                symbol: cython.int = max(self.tokens.data[position], UNKNOWN)
                high = stop
                while arc < high:
                    middle = arc + (high - arc) // 2
                    if index.arcs[middle, 0] < symbol:
                        arc = middle + 1
                    else:
                        high = middle
                while arc < stop and index.arcs[arc, 0] == symbol:
                    self.link(node, arc, position + 1, setting)
                    arc += 1
            node += 1
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def final(self, node: cython.int) -> cython.double:
        key = self.places.items.data + 3 * node
        return self.index.finals[key[0]] if key[1] == self.tokens.size else INFINITY

    @cython.cfunc
    @cython.exceptval(check=False)
    def read(self, edge: cython.pointer[Edge]) -> cython.int:
        return self.tokens.data[self.places.items.data[3 * edge.source + 1]]

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def offer(
        self,
        node: cython.int,
        ending: cython.int,
        weight: cython.double,
        edge: cython.int,
        after: cython.int,
    ) -> cython.int:
        known = self.pairs.count
        number = self.pairs.triple(node, ending, 0)
        if number == known:
            self.items.add(cython.sizeof(Item) // 4)
            self.item(number).queued = False
            self.node(node).endings += 1
            if not node:
                _append(self.found, number)
        elif weight >= self.item(number).weight:
            return self.tick()
        item = self.item(number)
        item.weight, item.edge, item.after = weight, edge, after
        item.length = self.item(after).length + 1 if after >= 0 else 1
        if not item.queued:
            item.queued = True
            _append(self.queue, number)
        if item.length > self.places.count:  # The path is longer than any without a cycle.
            raise OverflowError("cycle")
        if self.node(node).endings > self.most_outputs:
            raise OverflowError("outputs")
        return self.tick()

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def backward(self) -> cython.int:
        index = self.index
        self.items.size = self.queue.size = self.found.size = 0
        self.endings.clear()
        self.pairs.clear()
        for node in range(self.places.count):
            if self.final(node) < INFINITY:
                self.offer(node, -1, self.final(node), -1, -1)
        head: cython.int = 0
        while head < self.queue.size:
            number = self.queue.data[head]
            head += 1
            self.item(number).queued = False
            at = self.node(self.pairs.items.data[3 * number]).last_in
            while at >= 0:
                edge, ending = self.edge(at), self.pairs.items.data[3 * number + 1]
                written = index.arcs[edge.arc, 1]
                if written == IDENTITY:
                    ending = self.endings.triple(ending, ~self.read(edge), 0)
                elif written:
                    spelling: str = index.spellings[written]
                    for i in range(len(spelling) - 1, -1, -1):
                        ending = self.endings.triple(ending, ord(spelling[i]), 0)
                weight = self.item(number).weight + index.weights[edge.arc]
                self.offer(edge.source, ending, weight, at, number)
                at = edge.next_in
        return 0

    @cython.cfunc
    def output(self, number: cython.int) -> str:
        ending = self.pairs.items.data[3 * number + 1]
        self.spare.size = 0
        while ending >= 0:
            _append(self.spare, self.endings.items.data[3 * ending + 1])
            ending = self.endings.items.data[3 * ending]
        return PyUnicode_FromKindAndData(4, self.spare.data, self.spare.size)

    @cython.cfunc
    def ranked(self) -> list[Any]:
        found = []
        for i in range(self.found.size):
            number = self.found.data[i]
            found.append((self.item(number).weight, self.output(number), number))
        found.sort()
        return found

    def outputs(self, texts: list[str], unit: cython.double, results: list[Any]) -> None:
        """Add each text's outputs to `results`, with their weights in `unit`s unless that is 0."""
        for text in texts:
            self.forward(text)
            self.backward()
            if unit:
                results.append([(each[1], each[0] / unit) for each in self.ranked()])
            elif self.found.size == 1:
                results.append([self.output(self.found.data[0])])
            else:
                results.append([each[1] for each in self.ranked()])

    def paths(self, text: str) -> list[tuple[str, list[tuple[int, int]]]]:
        """Return each output with its best path: arcs, and the token that each one read, or 0."""
        self.forward(text)
        self.backward()
        paths = []
        for _, output, number in self.ranked():
            item, path = self.item(number), []
            while item.after >= 0:
                edge = self.edge(item.edge)
                path.append((edge.arc, self.read(edge) if self.index.arcs[edge.arc, 0] else 0))
                item = self.item(item.after)
            paths.append((output, path))
        return paths

    def lattice(self, text: str) -> tuple[bytes, list[float]]:
        """Return each edge's source, target, arc and the token read, and the final weights."""
        self.forward(text)
        for number in range(self.edges.size // 4):
            edge = self.edge(number)
            edge.next_in = self.read(edge) if self.index.arcs[edge.arc, 0] else 0
        return self.edges.to_bytes(), [self.final(node) for node in range(self.places.count)]
