"""Finding all that a machine makes of a string.

Most words have few paths, and a depth-first walk follows them all. Where that runs past its
budget, a forward pass builds the lattice of (state, position, flag values), and a backward pass
from its final nodes collects the distinct endings of outputs at each node. So dead ends and many
paths to one output cost no more than the lattice does.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.unicode import (
    PyUnicode_DATA,
    PyUnicode_FromKindAndData,
    PyUnicode_New,
)
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.core._kernels.memory import untrack
from cython.cimports.syntagma.fst._kernels.keys import Keys, append
from cython.cimports.syntagma.fst._kernels.splitter import Splitter

from syntagma.core.checks import check_text

UNKNOWN = cython.declare(cython.int, 1)
IDENTITY = cython.declare(cython.int, 2)
BUDGET = cython.declare(cython.int, 1000)  # Steps of a walk, and 16 more for each symbol.
END = cython.declare(cython.uint, 1 << 30)
RECENT = cython.declare(cython.int, 1 << 14)
MIXER = cython.declare(cython.uint, 0x2C1B3C6D)
LONGEST_WALKED = cython.declare(cython.int, 5000)

# For the walk, a state is a head and then its arcs. Bit `b` of the mask says that one of them
# reads a symbol of class `b`. The head begins with `~state`, which ends the arcs before it.
Head = cython.struct(mark=cython.int, empty_and_final=cython.int, mask=cython.ulonglong)
# An arc writes a character, or else `~symbol`. If it reads nothing, `reads` is the folded mask of
# what may come next, with `END` if the word may end.
Cell = cython.struct(reads=cython.uint, writes=cython.int, head=cython.int, arc=cython.int)
# An arc that the walk has yet to take, with the position after it and the output before it.
Choice = cython.struct(
    weight=cython.double, cell=cython.int, position=cython.int, size=cython.int, setting=cython.int
)

Node = cython.struct(last_in=cython.int, endings=cython.int)
Edge = cython.struct(source=cython.int, target=cython.int, arc=cython.int, next_in=cython.int)
# One ending of an output at one node, with the best way from there: an edge and the next item.
Item = cython.struct(
    weight=cython.double, edge=cython.int, after=cython.int, length=cython.int, queued=cython.int
)


@cython.cfunc
@cython.inline
def _text(codes: cython.p_int, size: cython.int) -> str:
    bits: cython.int = 0
    for i in range(size):
        bits |= codes[i]
    if bits > 127:
        return PyUnicode_FromKindAndData(4, codes, size)
    text = PyUnicode_New(size, 127)
    data: cython.p_char = cython.cast(cython.p_char, PyUnicode_DATA(text))
    for i in range(size):
        data[i] = codes[i]
    return text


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
    letters: Ints  # The characters of each symbol start at `spellings[symbol]`.
    spellings: Ints
    bits: cython.ulonglong[::1]  # The class of each symbol. Classes rise with the symbols.
    cells: Ints
    weighted: cython.bint

    def __init__(self, splitter: Splitter, net: Any, flags: Any, features: int) -> None:
        spellings, self.starts, self.arcs, self.weights, self.finals = net
        self.splitter, self.flags, self.features = splitter, flags, features
        self.letters, self.spellings, self.cells = Ints(), Ints(), Ints()
        append(self.spellings, 0)
        for spelling in spellings:
            for character in spelling:
                append(self.letters, ord(character))
            append(self.spellings, self.letters.size)
        used: cython.int[::1] = np.zeros(len(spellings), np.int32)
        for arc in range(self.arcs.shape[0]):
            used[self.arcs[arc, 0]] = True
        ranks = np.cumsum(used) - used
        classes = (ranks * 64 // max(ranks[len(ranks) - 1] + 1, 64)).astype(np.uint64)
        self.bits = np.asarray(used, np.uint64) << classes
        self.lay_out()

    @cython.cfunc
    def lay_out(self) -> None:
        """Write the states depth first, so that those of one word are near each other."""
        heads: cython.int[::1] = np.full(self.finals.shape[0], -1, np.int32)
        self.cells.add(4 * (self.finals.shape[0] + self.arcs.shape[0] + 1))
        cells = cython.cast(cython.pointer[Cell], self.cells.data)
        stack, empties = Ints(), Ints()
        append(stack, 0)
        at: cython.int = 0
        while stack.size:
            stack.size -= 1
            state = stack.data[stack.size]
            if heads[state] >= 0:
                continue
            heads[state] = at
            head = cython.cast(cython.pointer[Head], cells + at)
            head.mark, head.empty_and_final, head.mask = ~state, self.finals[state] < INFINITY, 0
            self.weighted |= head.empty_and_final and self.finals[state] != 0
            at += 1
            for arc in range(self.starts[state], self.starts[state + 1]):
                symbol = self.arcs[arc, 1]
                cells[at].reads, cells[at].writes = self.arcs[arc, 0], ~symbol
                start = self.spellings.data[symbol]
                if symbol != IDENTITY and self.spellings.data[symbol + 1] == start + 1:
                    cells[at].writes = self.letters.data[start]
                cells[at].head, cells[at].arc = self.arcs[arc, 2], arc
                if cells[at].reads:
                    head.mask |= self.bits[cells[at].reads]
                else:
                    head.empty_and_final += 2
                    cells[at].reads = 2 * END - 1
                    append(empties, at)
                self.weighted |= self.weights[arc] != 0
                append(stack, cells[at].head)
                at += 1
        cython.cast(cython.pointer[Head], cells + at).mark = -1
        for cell in range(at):
            if cython.cast(cython.int, cells[cell].reads) >= 0:
                cells[cell].head = heads[cells[cell].head]
        for _ in range(4):  # Each pass sees through one more empty arc.
            for i in range(empties.size - 1, -1, -1):
                head = cython.cast(cython.pointer[Head], cells + cells[empties.data[i]].head)
                ahead: cython.uint = _folded(head.mask) | END * (head.empty_and_final & 1)
                for later in range(head.empty_and_final >> 1):
                    ahead |= cython.cast(cython.pointer[Cell], head)[1 + later].reads
                cells[empties.data[i]].reads = ahead

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def seek(self, state: cython.int, symbol: cython.int) -> cython.int:
        """Return a state's first arc that reads this symbol or a later one."""
        low, high = self.starts[state], self.starts[state + 1]
        while low < high:
            middle = low + (high - low) // 2
            if self.arcs[middle, 0] < symbol:
                low = middle + 1
            else:
                high = middle
        return low


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _folded(bits: cython.ulonglong) -> cython.uint:
    return (bits | bits >> 30 | bits >> 60) & (END - 1)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _ones(bits: cython.ulonglong) -> cython.int:
    pairs: cython.ulonglong = 0x5555555555555555
    fours: cython.ulonglong = 0x3333333333333333
    eights: cython.ulonglong = 0x0F0F0F0F0F0F0F0F
    every: cython.ulonglong = 0x0101010101010101
    bits -= bits >> 1 & pairs
    bits = (bits & fours) + (bits >> 2 & fours)
    return ((bits + (bits >> 4)) & eights) * every >> 56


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
    written: Ints
    choices: Ints
    costs: Ints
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
        self.tokens, self.written, self.choices = Ints(), Ints(), Ints()
        self.costs, self.spare = Ints(), Ints()
        if index.features:
            self.settings = Keys()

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
            append(self.nodes, -1)
            append(self.nodes, 0)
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
    def begin(self, text: str) -> cython.int:
        self.tokens.size = self.spare.size = 0
        self.index.splitter.split(text, self.tokens)
        if self.index.features:
            self.settings.clear()
            for _ in range(self.index.features):
                append(self.spare, 0)
            self.settings.number(self.spare.data, self.index.features)
        return 0

    @cython.cfunc
    def walk(self) -> list[Any] | None:
        """Return the output of each path, with its weight in `costs`, or None past the budget."""
        index, tokens, length = self.index, self.tokens.data, self.tokens.size
        if length > LONGEST_WALKED:
            return None
        budget: cython.int = BUDGET + 16 * length
        if self.written.size <= budget:  # A choice takes a step, and so does a character.
            self.written.add(budget + 1 - self.written.size)
            self.costs.add(max(2 * self.written.size - self.costs.size, 0))
            self.choices.add(self.written.size * cython.sizeof(Choice) // 4 - self.choices.size)
        cells: cython.pointer[Cell] = cython.cast(cython.pointer[Cell], index.cells.data)
        bottom: cython.pointer[Choice] = cython.cast(cython.pointer[Choice], self.choices.data)
        top: cython.pointer[Choice] = bottom
        head: cython.pointer[Head]
        first: cython.pointer[Cell]
        cell: cython.pointer[Cell]
        far: cython.pointer[Cell]
        written: cython.p_int = self.written.data
        outputs: list[Any] | None = None
        position: cython.int = 0
        size: cython.int = 0
        setting: cython.int = 0
        weight: cython.double = 0
        head = cython.cast(cython.pointer[Head], cells)
        while True:
            first = cython.cast(cython.pointer[Cell], head) + 1
            empty = head.empty_and_final >> 1
            budget -= 1 + empty
            if budget < 0:
                return None
            for i in range(empty):
                ahead: cython.uint = END
                if position < length:
                    ahead = _folded(index.bits[max(tokens[position], UNKNOWN)])
                if not first[i].reads & ahead:
                    continue
                top.weight, top.cell, top.position = weight, first + i - cells, position
                top.size, top.setting = size, setting
                if index.features:
                    top.setting = self.after_flag(index.arcs[first[i].arc, 3], setting)
                top += top.setting >= 0
            cell = cython.NULL
            if position < length:
                symbol: cython.uint = max(tokens[position], UNKNOWN)
                bit = index.bits[symbol]
                if head.mask & bit:
                    cell = first + empty
                    if head.mask != bit:
                        cell += _ones(head.mask & (bit - 1))
                    far = cell + 12  # Several arcs may read one class.
                    while cell.reads < symbol and cell < far:
                        cell += 1
                    if cell.reads < symbol:
                        cell = first + (index.seek(~head.mark, symbol) - first.arc)
                    position += 1
                    if cell.reads != symbol:
                        cell = cython.NULL
                    while cell and cell[1].reads == symbol:
                        budget -= 1
                        if budget < 0:
                            return None
                        top.weight, top.cell, top.position = weight, cell - cells, position
                        top.size, top.setting = size, setting
                        top, cell = top + 1, cell + 1
            elif head.empty_and_final & 1:
                output = _text(written, size)
                if outputs is None:
                    outputs = [output]  # This wastes no room, as `append` would.
                else:
                    outputs.append(output)
                budget -= size // 4
                total = weight + index.finals[~head.mark] if index.weighted else 0
                cython.cast(cython.p_double, self.costs.data)[len(outputs) - 1] = total
            if not cell:
                if top == bottom:
                    return [] if outputs is None else outputs
                top -= 1
                cell, weight, position = cells + top.cell, top.weight, top.position
                size, setting = top.size, top.setting
            written[size] = cell.writes
            size += cell.writes >= 0
            if cell.writes == ~IDENTITY:
                written[size] = ~tokens[position - 1]
                size += 1
            elif cell.writes < -1:
                bounds: cython.p_int = index.spellings.data + ~cell.writes
                budget -= bounds[1] - bounds[0]
                if budget < 0:
                    return None
                for i in range(bounds[0], bounds[1]):
                    written[size] = index.letters.data[i]
                    size += 1
            if index.weighted:
                weight += index.weights[cell.arc]
            head = cython.cast(cython.pointer[Head], cells + cell.head)

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def forward(self) -> cython.int:
        index = self.index
        if self.places is None:
            self.places, self.endings, self.pairs = Keys(), Keys(), Keys()
            self.nodes, self.edges = Ints(), Ints()
            self.items, self.queue, self.found = Ints(), Ints(), Ints()
        self.nodes.size = self.edges.size = 0
        self.left = self.most_work + 20 * cython.cast(cython.longlong, self.tokens.size)
        self.places.clear()
        self.places.triple(0, 0, 0)
        append(self.nodes, -1)
        append(self.nodes, 0)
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
                arc = index.seek(state, symbol)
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
                append(self.found, number)
        elif weight >= self.item(number).weight:
            return self.tick()
        item = self.item(number)
        item.weight, item.edge, item.after = weight, edge, after
        item.length = self.item(after).length + 1 if after >= 0 else 1
        if not item.queued:
            item.queued = True
            append(self.queue, number)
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
                    bounds = index.spellings.data + written
                    for i in range(bounds[1] - 1, bounds[0] - 1, -1):
                        ending = self.endings.triple(ending, index.letters.data[i], 0)
                weight = self.item(number).weight + index.weights[edge.arc]
                self.offer(edge.source, ending, weight, at, number)
                at = edge.next_in
        return 0

    @cython.cfunc
    def output(self, number: cython.int) -> str:
        ending = self.pairs.items.data[3 * number + 1]
        self.spare.size = 0
        while ending >= 0:
            append(self.spare, self.endings.items.data[3 * ending + 1])
            ending = self.endings.items.data[3 * ending]
        return _text(self.spare.data, self.spare.size)

    @cython.cfunc
    def ranked(self) -> list[Any]:
        found = []
        for i in range(self.found.size):
            number = self.found.data[i]
            found.append((self.item(number).weight, self.output(number), number))
        found.sort()
        return found

    @cython.cfunc
    def ordered(self, outputs: list[Any]) -> list[Any]:
        """Sort the outputs of a walk and their costs, and keep the best of those that are alike."""
        costs = cython.cast(cython.p_double, self.costs.data)
        if len(outputs) > 50:  # The lattice does this in less than quadratic time.
            return self.from_lattice()
        kept: cython.Py_ssize_t = 0
        for i in range(len(outputs)):
            output: str = outputs[i]
            cost, at = costs[i], kept
            for j in range(kept):
                if cython.cast(str, outputs[j]) == output:
                    at = j
            if at < kept and costs[at] <= cost:
                continue
            kept += at == kept
            while at and (
                costs[at - 1] > cost or (costs[at - 1] == cost and outputs[at - 1] > output)
            ):
                costs[at], outputs[at] = costs[at - 1], outputs[at - 1]
                at -= 1
            costs[at], outputs[at] = cost, output
        del outputs[kept:]
        return outputs

    @cython.cfunc
    def from_lattice(self) -> list[Any]:
        self.forward()
        self.backward()
        outputs: list[Any] = []
        self.costs.add(max(2 * self.found.size - self.costs.size, 0))
        for cost, output, _ in self.ranked():
            cython.cast(cython.p_double, self.costs.data)[len(outputs)] = cost
            outputs.append(output)
        return outputs

    @cython.cfunc
    def results(self, unit: cython.double) -> list[Any]:
        found: list[Any] | None = self.walk()
        if found is None:
            found = self.from_lattice()
        elif len(found) > 1:
            found = self.ordered(found)
        if not unit:
            return found
        costs: cython.p_double = cython.cast(cython.p_double, self.costs.data)
        return [(found[i], costs[i] / unit) for i in range(len(found))]

    @property
    def is_small(self) -> bool:
        """Say whether it has made no lattice, and so is worth keeping for the next caller."""
        return self.places is None

    def outputs(self, text: object, unit: cython.double) -> list[Any]:
        """Return a text's outputs, with their weights in `unit`s unless that is 0."""
        self.begin(text if type(text) is str else check_text(text))
        return self.results(unit)

    @cython.boundscheck(True)  # Another thread might shorten the list.
    def all_outputs(self, texts: list[Any], results: list[Any]) -> None:
        """Add each text's outputs to `results`.

        Running text repeats its words, so a small table has the hash and place of recent ones.
        """
        recent = Ints()
        slots: cython.int = RECENT if len(texts) > 1000 else 0
        if slots:
            recent.add(2 * slots)
            memset(recent.data, 255, 8 * slots)
        repeats: cython.int = 0
        is_tried: cython.bint = False
        for text in texts:
            if not len(results) & 0xFF:
                PyErr_CheckSignals()
            if not len(results) & 0xFFF:  # A word list has no repeats, so look for them less often.
                is_tried = slots and (repeats > 400 or not len(results) & 0xFFFF)
                repeats = 0
            self.begin(text if type(text) is str else check_text(text))
            found = None
            if is_tried:
                mixed: cython.uint = 0
                for i in range(self.tokens.size):
                    mixed = 31 * mixed + self.tokens.data[i]
                mixed *= MIXER
                slot: cython.p_int = recent.data + 2 * (mixed >> 16 & (slots - 1))
                mark: cython.int = mixed >> 1
                if slot[0] == mark and texts[slot[1]] == text:
                    found = cython.cast(list, results[slot[1]])[:]
                    repeats += 1
                slot[0], slot[1] = mark, len(results)
            if found is None:
                found = self.results(0)
            # Strings make no cycles, and the collector's passes would take a tenth of the time.
            untrack(cython.cast(cython.p_void, found))
            results.append(found)

    def paths(self, text: str) -> list[tuple[str, list[tuple[int, int]]]]:
        """Return each output with its best path: arcs, and the token that each one read, or 0."""
        self.begin(text)
        self.forward()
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
        self.begin(text)
        self.forward()
        for number in range(self.edges.size // 4):
            edge = self.edge(number)
            edge.next_in = self.read(edge) if self.index.arcs[edge.arc, 0] else 0
        return self.edges.to_bytes(), [self.final(node) for node in range(self.places.count)]
