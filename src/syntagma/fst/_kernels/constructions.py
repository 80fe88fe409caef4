"""Products, the subset construction, trimming and minimisation.

Each takes `Net`s with one table of symbols, and returns the bytes of a new one's four arrays.
A construction that passes its limit raises `OverflowError`, and one that meets a cycle of
negative weight `FloatingPointError`.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memcpy, memmove
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.fst._kernels.keys import Keys, append

UNKNOWN = cython.declare(cython.int, 1)
IDENTITY = cython.declare(cython.int, 2)

# Moves are sorted by their fields in this order.
Move = cython.struct(
    label=cython.longlong, rank=cython.double, target=cython.longlong, weight=cython.double
)


@cython.final
@cython.cclass
class _Graph:
    size: cython.int
    starts: cython.const[cython.int][::1]
    arcs: cython.const[cython.int][:, ::1]
    weights: cython.const[cython.double][::1]
    finals: cython.const[cython.double][::1]
    sources: cython.int[::1]
    last_in: cython.int[::1]  # The arcs into each state, as a linked list.
    next_in: cython.int[::1]

    def __init__(self, net: Any) -> None:
        _, self.starts, self.arcs, self.weights, self.finals = net
        self.size = self.finals.shape[0]

    @cython.cfunc
    def link_backwards(self) -> None:
        self.sources, self.next_in = np.empty((2, self.arcs.shape[0]), np.int32)
        self.last_in = np.full(self.size, -1, np.int32)
        for state in range(self.size):
            for arc in range(self.starts[state], self.starts[state + 1]):
                self.sources[arc] = state
                self.next_in[arc] = self.last_in[self.arcs[arc, 2]]
                self.last_in[self.arcs[arc, 2]] = arc

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def seek(self, state: cython.int, upper: cython.int, lower: cython.int) -> cython.int:
        """Return a state's first arc whose label is not less than this one."""
        low, high = self.starts[state], self.starts[state + 1]
        while low < high:
            middle = low + (high - low) // 2
            found = self.arcs[middle, 0]
            if found < upper or (found == upper and self.arcs[middle, 1] < lower):
                low = middle + 1
            else:
                high = middle
        return low


@cython.final
@cython.cclass
class _Builder:
    """Takes each state's arcs and then its end. `keys` numbers the states."""

    keys: Keys
    starts: Ints
    arcs: Ints
    weights: Ints
    finals: Ints
    most_states: cython.longlong
    most_work: cython.longlong
    work: cython.longlong
    next_check: cython.longlong

    def __init__(self, most_states: int = 2**62, most_work: int = 2**62) -> None:
        self.keys = Keys()
        self.starts, self.arcs, self.weights, self.finals = Ints(), Ints(), Ints(), Ints()
        self.most_states, self.most_work = most_states, most_work
        self.starts.add(1)
        self.starts.data[0] = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def spend(self, work: cython.int) -> cython.int:
        self.work += work
        if self.work > self.next_check:
            self.next_check = self.work + 200_000
            with cython.gil:
                PyErr_CheckSignals()
                if self.keys.count > self.most_states:
                    raise OverflowError(f"{self.most_states:,} states")
                if self.work > self.most_work:
                    raise OverflowError(f"{self.most_work:,} steps")
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def arc(
        self, upper: cython.int, lower: cython.int, target: cython.int, weight: cython.double
    ) -> cython.int:
        at = self.arcs.add(3)
        self.arcs.data[at], self.arcs.data[at + 1], self.arcs.data[at + 2] = upper, lower, target
        _append_double(self.weights, weight)
        return self.spend(1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def end(self, final: cython.double) -> cython.int:
        append(self.starts, self.arcs.size // 3)
        _append_double(self.finals, final)
        return self.spend(1)

    def result(self) -> list[bytes]:
        return [each.to_bytes() for each in (self.starts, self.arcs, self.weights, self.finals)]


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _append_double(numbers: Ints, number: cython.double) -> cython.int:
    at = numbers.add(2)
    number += 0.0  # Keys compare bits, and -0.0 has others.
    memcpy(numbers.data + at, cython.address(number), 8)
    return 0


def compose(first: Any, second: Any, together: cython.bint, limits: Any) -> list[bytes]:
    """Compose. The first's arcs need not be sorted, and those that come back are not.

    Between two matches, the first machine makes its empty moves and then the second. If
    `together`, they move side by side while both can (Mohri, Pereira and Riley's filter).
    """
    a, b, out = _Graph(first), _Graph(second), _Builder(*limits)
    current: cython.int = 0
    with cython.nogil:
        out.keys.triple(0, 0, 0)
        while current < out.keys.count:
            key = out.keys.items.data + 3 * current
            p, q, alone = key[0], key[1], key[2]  # Which machine last moved alone, or 0.
            waits: cython.bint = False
            out.spend(a.starts[p + 1] - a.starts[p])
            for i in range(a.starts[p], a.starts[p + 1]):
                upper, middle, target = a.arcs[i, 0], a.arcs[i, 1], a.arcs[i, 2]
                if not middle:
                    waits = True
                    if alone != 2:
                        out.arc(upper, 0, out.keys.triple(target, q, together), a.weights[i])
                    if alone or not together:
                        continue
                is_open: cython.bint = UNKNOWN <= middle <= IDENTITY
                j = b.seek(q, UNKNOWN if is_open else middle, 0)
                while j < b.starts[q + 1] and b.arcs[j, 0] <= (IDENTITY if is_open else middle):
                    lower, weight = b.arcs[j, 1], a.weights[i] + b.weights[j]
                    state = out.keys.triple(target, b.arcs[j, 2], 0)
                    if upper == IDENTITY and lower != IDENTITY:
                        out.arc(UNKNOWN, lower, state, weight)
                    elif lower == IDENTITY and upper != IDENTITY:
                        out.arc(upper, UNKNOWN, state, weight)
                    else:
                        out.arc(upper, lower, state, weight)
                        if upper == UNKNOWN and lower == UNKNOWN:
                            out.arc(IDENTITY, IDENTITY, state, weight)
                    j += 1
            if alone != 1:
                for j in range(b.starts[q], b.seek(q, 1, 0)):
                    state = out.keys.triple(p, b.arcs[j, 2], 2 if waits else 0)
                    out.arc(0, b.arcs[j, 1], state, b.weights[j])
            out.end(a.finals[p] + b.finals[q])
            current += 1
    return out.result()


def intersect(first: Any, second: Any, limits: Any) -> list[bytes]:
    """Run two machines with no empty arcs in step."""
    a, b, out = _Graph(first), _Graph(second), _Builder(*limits)
    current: cython.int = 0
    with cython.nogil:
        out.keys.triple(0, 0, 0)
        while current < out.keys.count:
            p, q = out.keys.items.data[3 * current], out.keys.items.data[3 * current + 1]
            out.spend(a.starts[p + 1] - a.starts[p])
            for i in range(a.starts[p], a.starts[p + 1]):
                upper, lower = a.arcs[i, 0], a.arcs[i, 1]
                for j in range(b.seek(q, upper, lower), b.seek(q, upper, lower + 1)):
                    state = out.keys.triple(a.arcs[i, 2], b.arcs[j, 2], 0)
                    out.arc(upper, lower, state, a.weights[i] + b.weights[j])
            out.end(a.finals[p] + b.finals[q])
            current += 1
    return out.result()


def subtract(first: Any, second: Any, traps: cython.uchar[::1], limits: Any) -> list[bytes]:
    """Run a machine in step with the set of states that another is in. Neither has empty arcs.

    So the second is determinised only as far as the first leads. From its `traps`, it accepts all.
    """
    a, b, out, key = _Graph(first), _Graph(second), _Builder(*limits), Ints()
    current: cython.int = 0
    with cython.nogil:
        append(key, 0)
        append(key, 0)
        out.keys.number(key.data, 2)
        while current < out.keys.count:
            start, stop = out.keys.starts.data[current], out.keys.starts.data[current + 1]
            p = out.keys.items.data[start]
            for i in range(a.starts[p], a.starts[p + 1]):
                upper, lower = a.arcs[i, 0], a.arcs[i, 1]
                key.size, key.data[0] = 1, a.arcs[i, 2]
                is_trapped: cython.bint = False
                for member in range(start + 1, stop):
                    q = out.keys.items.data[member]
                    j = b.seek(q, upper, lower)
                    while j < b.starts[q + 1] and b.arcs[j, 0] == upper and b.arcs[j, 1] == lower:
                        is_trapped |= traps[b.arcs[j, 2]]
                        out.spend(_include(key, b.arcs[j, 2]) // 8)
                        j += 1
                out.spend(stop - start)
                if not is_trapped:
                    out.arc(upper, lower, out.keys.number(key.data, key.size), a.weights[i])
            final = a.finals[p]
            for member in range(start + 1, stop):
                if b.finals[out.keys.items.data[member]] < INFINITY:
                    final = INFINITY
            out.end(final)
            current += 1
    return out.result()


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _include(key: Ints, state: cython.int) -> cython.int:
    """Add to the sorted set that follows a key's first number, and return how many were passed."""
    at = key.size
    while at > 1 and key.data[at - 1] > state:
        at -= 1
    if at == 1 or key.data[at - 1] != state:
        append(key, 0)
        memmove(key.data + at + 1, key.data + at, 4 * (key.size - 1 - at))
        key.data[at] = state
    return key.size - at


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _before(one: cython.pointer[Move], other: cython.pointer[Move]) -> cython.bint:
    if one.label != other.label:
        return one.label < other.label
    if one.rank != other.rank:
        return one.rank < other.rank
    return one.target < other.target if one.target != other.target else one.weight < other.weight


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _sort(moves: cython.pointer[Move], size: cython.int, spare: cython.pointer[Move]) -> cython.int:
    """A merge sort that leaves alone what is in order, as each state's arcs are."""
    if size < 2:
        return 0
    half: cython.int = size // 2
    _sort(moves, half, spare)
    _sort(moves + half, size - half, spare)
    if _before(moves + half, moves + half - 1):
        memcpy(spare, moves, half * cython.sizeof(Move))
        left: cython.int = 0
        right: cython.int = half
        while left < half:
            if right < size and _before(moves + right, spare + left):
                moves[left + right - half] = moves[right]
                right += 1
            else:
                moves[left + right - half] = spare[left]
                left += 1
    return 0


@cython.final
@cython.cclass
class _Costs:
    """The least cost of reaching each state, by Bellman and Ford's queue."""

    costs: cython.double[::1]
    lengths: cython.int[::1]
    queued: cython.int[::1]
    queue: Ints
    reached: Ints
    head: cython.int

    def __init__(self, size: int) -> None:
        self.costs = np.full(size, np.inf)
        self.lengths, self.queued = np.zeros((2, size), np.int32)
        self.queue, self.reached = Ints(), Ints()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def offer(self, state: cython.int, cost: cython.double, length: cython.int) -> cython.int:
        if cost < self.costs[state]:
            if self.costs[state] == INFINITY:
                append(self.reached, state)
            if length > self.reached.size:
                with cython.gil:
                    raise FloatingPointError
            self.costs[state], self.lengths[state] = cost, length
            if not self.queued[state]:
                self.queued[state] = True
                append(self.queue, state)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def take(self) -> cython.int:
        """Return the next state whose cost has fallen, or -1."""
        if self.head == self.queue.size:
            self.head = self.queue.size = 0
            return -1
        self.head += 1
        self.queued[self.queue.data[self.head - 1]] = False
        return self.queue.data[self.head - 1]


def subsets(net: Any, merge: cython.bint, delay: cython.bint, limits: Any) -> list[bytes]:
    """Remove empty arcs and, if `merge`, join the arcs with one label and weight.

    With `delay`, arcs of different weights are joined too, and each member of a subset carries
    what it still owes (Mohri 1997). That need not end.
    """
    g, out, moves, key = _Graph(net), _Builder(*limits), Ints(), Ints()
    closure = _Costs(g.size)
    # Most subsets have one member, and need no hashing. `queue` has that member, or else ~key.
    singles: cython.int[::1] = np.full(g.size, -1, np.int32)
    queue, of_key = Ints(), Ints()
    width: cython.int = 3 if delay else 1
    ints: cython.int = cython.sizeof(Move) // cython.sizeof(cython.int)
    current: cython.int = 0
    owed: cython.double = 0
    count: cython.int
    i: cython.int
    with cython.nogil:
        singles[0] = 0
        append(queue, 0)
        while current < queue.size:
            subset = queue.data[current]
            if subset >= 0:
                closure.offer(subset, 0, 1)
            else:
                i = out.keys.starts.data[~subset]
                while i < out.keys.starts.data[~subset + 1]:
                    if delay:
                        memcpy(cython.address(owed), out.keys.items.data + i + 1, 8)
                    closure.offer(out.keys.items.data[i], owed, 1)
                    i += width
            state = closure.take()
            while state >= 0:
                arc = g.starts[state]
                while arc < g.starts[state + 1] and not (g.arcs[arc, 0] or g.arcs[arc, 1]):
                    cost = closure.costs[state] + g.weights[arc]
                    closure.offer(g.arcs[arc, 2], cost, closure.lengths[state] + 1)
                    arc += 1
                out.spend(1 + arc - g.starts[state])
                state = closure.take()

            final: cython.double = INFINITY
            moves.size = count = 0
            for i in range(closure.reached.size):
                state = closure.reached.data[i]
                cost, closure.costs[state] = closure.costs[state], INFINITY
                final = min(final, cost + g.finals[state])
                moves.add(ints * (g.starts[state + 1] - g.starts[state]))
                for arc in range(g.starts[state], g.starts[state + 1]):
                    move = cython.cast(cython.pointer[Move], moves.data) + count
                    move.label = cython.cast(cython.longlong, g.arcs[arc, 0]) << 32 | g.arcs[arc, 1]
                    move.target, move.weight = g.arcs[arc, 2], cost + g.weights[arc]
                    move.rank = move.weight if merge and not delay else 0
                    count += move.label != 0
            closure.reached.size = 0
            out.spend(count)
            moves.add(ints * (count // 2 + 1))
            move = cython.cast(cython.pointer[Move], moves.data)
            stop = move + count
            _sort(move, count, stop)

            while move < stop:
                end, least = move, move.weight
                while end < stop and end.label == move.label and end.rank == move.rank:
                    if not merge and end.target != move.target:
                        break
                    least = min(least, end.weight)
                    end += 1
                key.size = 0
                for i in range(end - move):
                    if not i or move[i].target != move[i - 1].target:
                        append(key, move[i].target)
                        if delay:
                            _append_double(key, move[i].weight - least)
                if key.size > width:
                    subset = out.keys.number(key.data, key.size)
                    if subset == of_key.size:
                        append(of_key, queue.size)
                        append(queue, ~subset)
                    state = of_key.data[subset]
                else:
                    if singles[move.target] < 0:
                        singles[move.target] = queue.size
                        append(queue, move.target)
                    state = singles[move.target]
                out.arc(move.label >> 32, cython.cast(cython.int, move.label), state, least)
                move = end
            out.end(final)
            current += 1
    return out.result()


def distances(net: Any) -> Any:
    """Return the weight of the best way from each state to the end."""
    g, clock = _Graph(net), _Builder()
    found = _Costs(g.size)
    g.link_backwards()
    with cython.nogil:
        for state in range(g.size):
            found.offer(state, g.finals[state], 1)
        state = found.take()
        while state >= 0:
            arc = g.last_in[state]
            while arc >= 0:
                cost = found.costs[state] + g.weights[arc]
                found.offer(g.sources[arc], cost, found.lengths[state] + 1)
                clock.spend(1)
                arc = g.next_in[arc]
            state = found.take()
    return np.asarray(found.costs)


def live_states(net: Any) -> Any:
    """Return the number of each state that leads to a final one, and -1 for the others."""
    g, stack = _Graph(net), Ints()
    live: cython.int[::1] = np.full(g.size, -1, np.int32)
    g.link_backwards()
    with cython.nogil:
        for state in range(g.size):
            if g.finals[state] < INFINITY:
                live[state] = state
                append(stack, state)
        while stack.size:
            stack.size -= 1
            arc = g.last_in[stack.data[stack.size]]
            while arc >= 0:
                if live[g.sources[arc]] < 0:
                    live[g.sources[arc]] = g.sources[arc]
                    append(stack, g.sources[arc])
                arc = g.next_in[arc]
    return np.asarray(live)


@cython.cfunc
def _renumbered(g: _Graph, blocks: cython.int[::1]) -> list[bytes]:
    """Keep one state of each block, but none of block -1, in breadth-first order."""
    numbers: cython.int[::1] = np.full(g.size, -1, np.int32)
    out, order = _Builder(), Ints()
    current: cython.int = 0
    with cython.nogil:
        append(order, 0)
        numbers[max(blocks[0], 0)] = 0
        while current < order.size:
            state = order.data[current]
            for arc in range(g.starts[state], g.starts[state + 1]):
                block = blocks[g.arcs[arc, 2]]
                if block >= 0:
                    if numbers[block] < 0:
                        numbers[block] = order.size
                        append(order, g.arcs[arc, 2])
                    out.arc(g.arcs[arc, 0], g.arcs[arc, 1], numbers[block], g.weights[arc])
            out.end(g.finals[state])
            current += 1
    return out.result()


def trim(net: Any) -> list[bytes]:
    """Keep the start, and the states that are on a path from it to a final state."""
    return _renumbered(_Graph(net), live_states(net))


@cython.final
@cython.cclass
class _Partition:
    """Block `b` is `members[first[b] : past[b]]`, with those that are marked at its front."""

    count: cython.int
    members: cython.int[::1]
    places: cython.int[::1]
    blocks: cython.int[::1]
    first: cython.int[::1]
    past: cython.int[::1]
    marked: cython.int[::1]
    touched: Ints

    def __init__(self, blocks: cython.int[::1], count: cython.int) -> None:
        self.blocks, self.count, self.touched = blocks, count, Ints()
        columns = np.zeros((5, blocks.shape[0] + 1), np.int32)
        self.members, self.places, self.first, self.past, self.marked = columns
        for member in range(blocks.shape[0]):
            self.first[blocks[member] + 1] += 1
        for block in range(count):
            self.first[block + 1] += self.first[block]
            self.past[block] = self.first[block]
        for member in range(blocks.shape[0]):
            self.places[member] = self.past[blocks[member]]
            self.members[self.places[member]] = member
            self.past[blocks[member]] += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def mark(self, member: cython.int) -> cython.int:
        block, place = self.blocks[member], self.places[member]
        front = self.first[block] + self.marked[block]
        self.members[place] = self.members[front]
        self.places[self.members[place]] = place
        self.members[front], self.places[member] = member, front
        self.marked[block] += 1
        return append(self.touched, block) if self.marked[block] == 1 else 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def split(self) -> cython.int:
        """Part the marked from the others. The smaller part is the new block."""
        for i in range(self.touched.size):
            block, new = self.touched.data[i], self.count
            cut = self.first[block] + self.marked[block]
            self.marked[block] = 0
            if cut == self.past[block]:
                continue
            if cut - self.first[block] <= self.past[block] - cut:
                self.first[new], self.past[new], self.first[block] = self.first[block], cut, cut
            else:
                self.first[new], self.past[new], self.past[block] = cut, self.past[block], cut
            for place in range(self.first[new], self.past[new]):
                self.blocks[self.members[place]] = new
            self.count += 1
        self.touched.size = 0
        return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def _kind(kinds: Keys, upper: cython.int, lower: cython.int, weight: cython.double) -> cython.int:
    key = cython.declare(cython.int[4])
    key[0], key[1] = upper, lower
    weight += 0.0
    memcpy(cython.address(key[2]), cython.address(weight), 8)
    return kinds.number(key, 4 if weight else 2)


def minimize(net: Any) -> list[bytes]:
    """Merge the equivalent states of a trim machine whose arcs are sorted, with no two alike."""
    g = _Graph(net)
    blocks = _registered(g)
    return _renumbered(g, _refined(g) if blocks is None else blocks)


@cython.cfunc
def _registered(g: _Graph) -> object:
    """Number states by their arcs, the last first (Revuz 1992), or return None at a cycle."""
    result = np.full(g.size, -1, np.int32)  # -2 while a state is on the stack.
    blocks: cython.int[::1] = result
    register, stack, key, clock = Keys(), Ints(), Ints(), _Builder()
    with cython.nogil:
        append(stack, 0)
        append(stack, g.starts[0])
        blocks[0] = -2
        while stack.size:
            state, arc = stack.data[stack.size - 2], stack.data[stack.size - 1]
            while arc < g.starts[state + 1] and blocks[g.arcs[arc, 2]] >= 0:
                arc += 1
            if arc < g.starts[state + 1]:
                target = g.arcs[arc, 2]
                if blocks[target] == -2:
                    break
                stack.data[stack.size - 1], blocks[target] = arc, -2
                append(stack, target)
                append(stack, g.starts[target])
                continue
            key.size = 0
            _append_double(key, g.finals[state])
            for arc in range(g.starts[state], g.starts[state + 1]):
                at = key.add(3)
                key.data[at], key.data[at + 1] = g.arcs[arc, 0], g.arcs[arc, 1]
                key.data[at + 2] = blocks[g.arcs[arc, 2]]
                if g.weights[arc]:
                    key.data[at] = ~key.data[at]
                    _append_double(key, g.weights[arc])
            blocks[state] = register.number(key.data, key.size)
            stack.size -= 2
            clock.spend(1)
    return None if stack.size else result


@cython.cfunc
def _refined(g: _Graph) -> object:
    """Valmari's (2012) refinement of states and arcs by each other, in O(m log n)."""
    kinds, clock = Keys(), _Builder()
    g.link_backwards()
    numbers: cython.int[::1] = np.empty(g.size, np.int32)
    for state in range(g.size):
        numbers[state] = _kind(kinds, 0, 0, g.finals[state])
    states = _Partition(numbers, kinds.count)
    kinds.clear()
    numbers = np.empty(g.arcs.shape[0], np.int32)
    each: cython.Py_ssize_t
    for each in range(g.arcs.shape[0]):
        numbers[each] = _kind(kinds, g.arcs[each, 0], g.arcs[each, 1], g.weights[each])
    cords = _Partition(numbers, kinds.count)
    block: cython.int = 1
    cord: cython.int = 0
    with cython.nogil:
        while cord < cords.count:
            clock.spend(cords.past[cord] - cords.first[cord])
            for place in range(cords.first[cord], cords.past[cord]):
                states.mark(g.sources[cords.members[place]])
            states.split()
            cord += 1
            while block < states.count:
                for place in range(states.first[block], states.past[block]):
                    arc = g.last_in[states.members[place]]
                    while arc >= 0:
                        cords.mark(arc)
                        arc = g.next_in[arc]
                cords.split()
                block += 1
    return states.blocks
