"""Transition-based parsing: the three systems, their oracles, features and a sparse perceptron.

Words count from 1, 0 is the root, and -1 is no word. A move is `SHIFT` to `UNSHIFT`, or else `LEFT`
or `RIGHT` plus twice a relation's number. Relation 0 is the root's, and only the root's.
"""

from __future__ import annotations

from typing import Any
from zlib import crc32

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.core._kernels.memory import prefetch

from syntagma.core.errors import ArgumentTypeError

EAGER = cython.declare(cython.int, 0)
SWAPPING = cython.declare(cython.int, 2)

SHIFT = cython.declare(cython.int, 0)
REDUCE = cython.declare(cython.int, 1)
SWAP = cython.declare(cython.int, 2)
UNSHIFT = cython.declare(cython.int, 3)
LEFT = cython.declare(cython.int, 4)
RIGHT = cython.declare(cython.int, 5)

# What is known of a word, in the order of `featuremodel.LINKS` and `featuremodel.BUILT`.
HEAD = cython.declare(cython.int, 0)
OUTER = cython.declare(cython.int, 1)  # The leftmost dependent, then the rightmost.
SECOND = cython.declare(cython.int, 3)  # The next ones in.
BEFORE = cython.declare(cython.int, 5)
AFTER = cython.declare(cython.int, 6)
RELATION = cython.declare(cython.int, 7)
COUNT = cython.declare(cython.int, 8)  # Of the left dependents, then of the right.
FIELDS = cython.declare(cython.int, 10)

TICKS = 1 << 16  # The clock of averaging is this coarse so that its sums fit 32 bits.


def unzipped(sentences: Any) -> tuple[list[str], list[str], list[int]]:
    """Return the words, the tags, and the bounds of the sentences."""
    words, tags, bounds = [], [], [0]
    for sentence in sentences:
        for pair in sentence:
            word, tag = pair if isinstance(pair, (tuple, list)) and len(pair) == 2 else (0, 0)
            if not isinstance(word, str) or not (tag is None or isinstance(tag, str)):
                fix = "Tag the words first, or use MaltParser, which tags English"
                raise ArgumentTypeError(f"expected (word, tag), but got {pair!r}", fix=fix)
            words.append(word)
            tags.append(tag or "_")
        bounds.append(len(words))
    return words, tags, bounds


def hashes(strings: Any, attribute: str) -> list[int]:
    """Return the values of an attribute. Saved models depend on them."""
    is_suffix: cython.bint = attribute == "suffix"
    is_folded: cython.bint = is_suffix or attribute == "form"
    found = []
    for string in strings:
        text: str = string if type(string) is str else str.__str__(string)
        text = text.lower() if is_folded else text
        text = text[max(len(text) - 3, 0) :] if is_suffix else text
        found.append(crc32(text.encode("utf-8", "replace")))
    return found


@cython.final
@cython.cclass
class State:
    """A stack, a buffer whose first word is stored last, and the arcs so far."""

    system: cython.int
    stack: cython.int[::1]
    buffer: cython.int[::1]
    words: cython.int[:, ::1]
    depth: cython.int
    waiting: cython.int
    unattached: cython.int
    has_ended: cython.bint

    def __init__(self, system: int, longest: int) -> None:
        self.system = system
        self.stack, self.buffer = np.empty((2, longest + 1), np.int32)
        self.words = np.empty((longest + 1, FIELDS), np.int32)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def start(self, size: cython.int) -> cython.void:
        memset(
            cython.address(self.words[0, 0]), 255, (size + 1) * FIELDS * cython.sizeof(cython.int)
        )
        i: cython.int
        for i in range(size):
            self.buffer[i] = size - i
            self.words[i + 1, BEFORE], self.words[i, AFTER] = i, i + 1
        self.stack[0], self.depth, self.waiting, self.unattached = 0, 1, size, size
        self.has_ended = False

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def stacked(self, back: cython.int) -> cython.int:
        return self.stack[self.depth - 1 - back] if back < self.depth else -1

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def buffered(self, ahead: cython.int) -> cython.int:
        return self.buffer[self.waiting - 1 - ahead] if ahead < self.waiting else -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def candidate(self, side: cython.int) -> cython.int:
        """Return the left (0) or right (1) of the two words that an arc would join."""
        if self.system == EAGER:
            return self.buffered(0) if side else self.stacked(0)
        return self.stacked(1 - side)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def allows(self, kind: cython.int) -> cython.bint:
        """Every run of allowed moves ends in a tree with one root.

        Arc-eager gets there by the unshift of Nivre and Fernández-González (2014).
        """
        left: cython.int = self.candidate(0)
        if self.system != EAGER:
            if kind == SHIFT:
                return self.waiting > 0
            if kind == SWAP:
                return self.system == SWAPPING and 0 < left < self.stacked(0)
            return kind >= LEFT and (left > 0 or (kind == RIGHT and not self.waiting))
        head: cython.int = self.words[left, HEAD]
        if kind == REDUCE:
            return head > 0
        if not self.waiting:
            return kind == UNSHIFT and head < 0
        if kind == SHIFT:
            return not self.has_ended
        return kind == RIGHT or (kind == LEFT and left > 0 and head < 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def attach(self, head: cython.int, word: cython.int, relation: cython.int) -> cython.void:
        self.words[word, HEAD], self.words[word, RELATION] = head, relation
        self.unattached -= 1
        side: cython.int = word > head
        known: cython.p_int = cython.address(self.words[head, side])
        known[COUNT] += 1
        if known[OUTER] < 0 or (word > known[OUTER]) == side:
            known[SECOND], known[OUTER] = known[OUTER], word
        elif known[SECOND] < 0 or (word > known[SECOND]) == side:
            known[SECOND] = word

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def apply(self, move: cython.int) -> cython.void:
        left: cython.int = self.candidate(0)
        right: cython.int = self.candidate(1)
        kind: cython.int = move if move < LEFT else LEFT + move % 2
        if kind == LEFT:
            self.attach(right, left, (move - LEFT) // 2)
        elif kind == RIGHT:
            self.attach(left, right, (move - LEFT) // 2)
        if kind == SHIFT or (kind == RIGHT and self.system == EAGER):
            self.stack[self.depth] = self.buffered(0)
            self.depth += 1
            self.waiting -= 1
            self.has_ended |= not self.waiting
            return
        self.depth -= 1
        if self.system != EAGER and kind != RIGHT:
            self.stack[self.depth - 1] = right
        if SWAP <= kind <= UNSHIFT:
            self.buffer[self.waiting] = left
            self.waiting += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def oracle(self, gold: cython.const[cython.int][:, ::1], at: cython.Py_ssize_t) -> cython.int:
        """Return the static oracle's move. Row `at + word` of `gold` is as `oracles.table` says."""
        left: cython.int = self.candidate(0)
        right: cython.int = self.candidate(1)
        if left < 0:
            return SHIFT
        is_eager: cython.bint = self.system == EAGER
        if left and gold[at + left, 0] == right and self.lacks(left, gold[at + left, 2]) == 0:
            return LEFT + 2 * gold[at + left, 1]
        if gold[at + right, 0] == left and (is_eager or not self.lacks(right, gold[at + right, 2])):
            return RIGHT + 2 * gold[at + right, 1]
        if is_eager:  # Reduce only when the next word has an arc with one deeper in the stack.
            is_needed: cython.bint = gold[at + right, 0] < left or (
                gold[at + right, 4] > self.words[right, COUNT] + 1
            )
            return REDUCE if is_needed and self.words[left, HEAD] > 0 else SHIFT
        return SWAP if left and gold[at + right, 3] < gold[at + left, 3] else SHIFT

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def lacks(self, word: cython.int, dependents: cython.int) -> cython.int:
        """The counts start at -1, as every field does."""
        return dependents - self.words[word, COUNT] - self.words[word, COUNT + 1] - 2

    @cython.cfunc
    def record(self, move: cython.int) -> Any:
        stack = np.asarray(self.stack)[: self.depth]
        buffer = np.asarray(self.buffer)[: self.waiting]
        return stack.tolist(), buffer[::-1].tolist(), move, self.candidate(0), self.candidate(1)


def oracle_steps(system: int, gold: cython.const[cython.int][:, ::1]) -> list[Any]:
    """Return the stack, the buffer, the move and the two candidates at each step of a sentence."""
    state: State = State(system, gold.shape[0])
    state.start(gold.shape[0])
    steps = []
    while state.unattached:
        move: cython.int = state.oracle(gold, -1)
        steps.append(state.record(move))
        state.apply(move)
    return steps


@cython.final
@cython.cclass
class Weights:
    """For each feature's hash, a row: its size, how often it was used, and then its cells.

    A cell is a move, a weight, and the sum of each change times its time, which gives the average.
    A finished model is packed, to stay in the cache: a row is its size and one integer a cell, or
    if it is long, -1 and a short weight for every move.
    """

    slots: cython.uint[:, ::1]  # A hash and where its row is. No row is at 0.
    cells: Ints
    count: cython.Py_ssize_t
    is_packed: cython.bint

    def __init__(self, room: int) -> None:
        self.slots = np.zeros((1 << max(10, (2 * room).bit_length()), 2), np.uint32)
        self.cells = Ints()
        self.cells.add(2)
        self.cells.data[0] = self.cells.data[1] = 0

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def slot(self, key: cython.uint) -> cython.Py_ssize_t:
        last: cython.Py_ssize_t = self.slots.shape[0] - 1
        at: cython.Py_ssize_t = key & last
        while self.slots[at, 1] and self.slots[at, 0] != key:
            at = (at + 1) & last
        return at

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def add(
        self, key: cython.uint, move: cython.int, change: cython.int, time: cython.int
    ) -> cython.int:
        at: cython.Py_ssize_t = self.slot(key)
        row: cython.int = self.slots[at, 1]
        size: cython.int = self.cells.data[row]
        k: cython.int = 0
        while k < size and self.cells.data[row + 2 + 3 * k] != move:
            k += 1
        if k == size:
            if size & (size - 1) == 0:  # A row has room for a power of two, so it is full.
                old, row = row, self.cells.size
                self.cells.add(2 + 3 * max(1, 2 * size))
                memcpy(
                    self.cells.data + row,
                    self.cells.data + old,
                    (2 + 3 * size) * cython.sizeof(cython.int),
                )
                self.slots[at, 0], self.slots[at, 1] = key, row
                self.count += not size
            self.cells.data[row] += 1
        cell: cython.p_int = self.cells.data + row + 2 + 3 * k
        if k == size:
            cell[0], cell[1], cell[2] = move, 0, 0
        cell[1] += change
        cell[2] += change * time
        if 2 * self.count > self.slots.shape[0]:
            self.spread()
        return 0

    def spread(self) -> None:
        old: cython.uint[:, ::1] = self.slots
        self.slots = np.zeros((2 * old.shape[0], 2), np.uint32)
        i: cython.Py_ssize_t
        for i in range(old.shape[0]):
            if old[i, 1]:
                at: cython.Py_ssize_t = self.slot(old[i, 0])
                self.slots[at, 0], self.slots[at, 1] = old[i, 0], old[i, 1]

    def pack(
        self,
        keys: cython.const[cython.uint][::1],
        sizes: cython.const[cython.int][::1],
        cells: cython.const[cython.int][::1],
        moves: cython.int,
    ) -> None:
        """Take each key's cells, with a weight in the high half and a move in the low."""
        self.is_packed = True
        taken: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        for i in range(keys.shape[0]):
            at: cython.Py_ssize_t = self.slot(keys[i])
            is_full: cython.bint = 6 * sizes[i] > moves
            room: cython.int = (moves + 1) // 2 if is_full else sizes[i]
            self.slots[at, 0], self.slots[at, 1] = keys[i], self.cells.add(1 + room)
            row: cython.p_int = self.cells.data + self.slots[at, 1]
            row[0] = -1 if is_full else room
            memset(row + 1, 0, room * cython.sizeof(cython.int))
            for k in range(sizes[i]):
                cell: cython.int = cells[taken + k]
                if is_full:
                    cython.cast(cython.p_short, row + 1)[cell & 0xFFFF] = cell >> 16
                else:
                    row[1 + k] = cell
            taken += sizes[i]

    def resume(self, table: cython.const[cython.int][:, ::1]) -> None:
        """Take in what `table` returned."""
        i: cython.Py_ssize_t
        for i in range(table.shape[1]):
            self.add(table[0, i], table[2, i], table[3, i], 0)
            self.add(table[0, i], table[2, i], 1, table[4, i])  # These two change only the sum.
            self.add(table[0, i], table[2, i], -1, 0)
            self.cells.data[self.slots[self.slot(table[0, i]), 1] + 1] = table[1, i]

    def table(self) -> Any:
        """Return five rows: each cell's hash, uses, move, weight and sum."""
        slots, cells = np.asarray(self.slots), np.empty(self.cells.size, np.int32)
        view: cython.int[::1] = cells
        memcpy(cython.address(view[0]), self.cells.data, cells.nbytes)
        sizes = cells[slots[:, 1]]
        ranks = np.arange(sizes.sum()) - np.repeat(sizes.cumsum() - sizes, sizes)
        at = np.repeat(slots[:, 1], sizes) + 2 + 3 * ranks
        keys, uses = np.repeat([slots[:, 0].view(np.int32), cells[slots[:, 1] + 1]], sizes, 1)
        return np.stack([keys, uses, cells[at], cells[at + 1], cells[at + 2]])


@cython.final
@cython.cclass
class Run:
    """The use of a model by one thread."""

    state: State
    weights: Weights
    atoms: cython.const[cython.int][:, ::1]
    templates: cython.const[cython.int][:, ::1]
    values: cython.const[cython.uint][:, ::1]
    bounds: cython.const[cython.int][::1]
    seen: cython.uint[::1]
    keys: cython.uint[::1]
    rows: cython.uint[::1]
    scores: cython.int[::1]

    def __init__(self, system: int, moves: int, weights: Weights, features: Any) -> None:
        self.weights, self.state = weights, State(system, 0)
        self.atoms, self.templates = features
        self.seen = np.empty(self.atoms.shape[0], np.uint32)
        self.keys, self.rows = np.empty((2, self.templates.shape[0]), np.uint32)
        self.scores = np.empty(moves, np.int32)

    def read(self, values: Any, bounds: Any) -> None:
        """Take sentences, with a row of `values` for each attribute."""
        self.values, self.bounds = values, bounds
        longest: cython.int = 0
        i: cython.Py_ssize_t
        for i in range(1, self.bounds.shape[0]):
            longest = max(longest, self.bounds[i] - self.bounds[i - 1])
        if longest >= self.state.stack.shape[0]:
            self.state = State(self.state.system, longest)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def look(self, atom: cython.int, at: cython.Py_ssize_t) -> cython.uint:
        """An atom is a place, a number, an attribute and links, as `featuremodel` compiles it."""
        word: cython.int
        if self.atoms[atom, 0] == 2:
            if self.state.candidate(0) <= 0 or self.state.candidate(1) <= 0:
                return 0
            word = self.state.candidate(1) - self.state.candidate(0)
            return word if word < 5 else 5 + (word > 9)
        if self.atoms[atom, 0]:
            word = self.state.buffered(self.atoms[atom, 1])
        else:
            word = self.state.stacked(self.atoms[atom, 1])
        k: cython.int = 3
        while word >= 0 and self.atoms[atom, k] >= 0:
            word = self.state.words[word, self.atoms[atom, k]]
            k += 1
        if word <= 0:
            return word + 1
        if self.atoms[atom, 2] < FIELDS:
            return self.state.words[word, self.atoms[atom, 2]] + 3
        return self.values[self.atoms[atom, 2] - FIELDS, at + word]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def score(self, at: cython.Py_ssize_t) -> cython.void:
        """Each step has a loop of its own, so that its cache misses overlap."""
        i: cython.int
        k: cython.int
        factor: cython.ulonglong = 0x5851F42D4C957F2D
        seen, keys = cython.address(self.seen[0]), cython.address(self.keys[0])
        rows, scores = cython.address(self.rows[0]), cython.address(self.scores[0])
        count: cython.int = self.keys.shape[0]
        moves: cython.int = self.scores.shape[0]
        last: cython.Py_ssize_t = self.weights.slots.shape[0] - 1
        for i in range(self.atoms.shape[0]):
            seen[i] = self.look(i, at)
        for i in range(count):
            mixed: cython.ulonglong = (i + 1) * factor
            atom = cython.address(self.templates[i, 0])
            while atom[0] >= 0:
                mixed = (mixed ^ (mixed >> 29) ^ seen[atom[0]]) * factor
                atom += 1
            keys[i] = mixed >> 32
            prefetch(cython.address(self.weights.slots[keys[i] & last, 0]))
        for i in range(count):
            rows[i] = self.weights.slots[self.weights.slot(keys[i]), 1]
            prefetch(self.weights.cells.data + rows[i])
            prefetch(self.weights.cells.data + rows[i] + 16)
        memset(scores, 0, moves * cython.sizeof(cython.int))
        for i in range(count):
            row: cython.p_int = self.weights.cells.data + rows[i]
            size: cython.int = row[0]
            if size < 0:
                for k in range(moves):
                    scores[k] += cython.cast(cython.p_short, row + 1)[k]
            elif self.weights.is_packed:
                for k in range(1, size + 1):
                    scores[row[k] & 0xFFFF] += row[k] >> 16
            else:
                for k in range(size):
                    scores[row[2 + 3 * k]] += row[3 + 3 * k]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def choose(self, at: cython.Py_ssize_t) -> cython.int:
        """Return the allowed move with the best score."""
        self.score(at)
        scores = cython.address(self.scores[0])
        best: cython.int = -1
        top: cython.longlong = -(1 << 40)
        kind: cython.int
        for kind in range(RIGHT + 1):
            if self.state.allows(kind):
                is_labelled: cython.bint = kind >= LEFT and self.state.candidate(0) > 0
                move: cython.int = kind + 2 * is_labelled
                while move < (self.scores.shape[0] if is_labelled else kind + 1):
                    best = move if scores[move] > top else best
                    top = max(top, scores[move])
                    move += 2
        return best

    def parse(self, arcs: cython.int[:, ::1], steps: list[Any] | None) -> None:
        """Write each word's head and its relation."""
        is_recorded: cython.bint = steps is not None
        sentence: cython.Py_ssize_t
        i: cython.int
        for sentence in range(self.bounds.shape[0] - 1):
            PyErr_CheckSignals()
            at: cython.Py_ssize_t = self.bounds[sentence] - 1
            size: cython.int = self.bounds[sentence + 1] - self.bounds[sentence]
            with cython.nogil:
                self.state.start(size)
                while self.state.unattached:
                    move: cython.int = self.choose(at)
                    if is_recorded:
                        with cython.gil:
                            steps.append(self.state.record(move))  # type: ignore[union-attr]
                    self.state.apply(move)
                for i in range(1, size + 1):
                    arcs[0, at + i] = self.state.words[i, HEAD]
                    arcs[1, at + i] = self.state.words[i, RELATION]

    def learn(
        self,
        gold: cython.const[cython.int][:, ::1],
        order: cython.const[cython.longlong][::1],
        epoch: int,
        epochs: int,
    ) -> float:
        """Follow the oracle through sentences in this order. Return the share of wrong guesses."""
        wrong, moves = 0.0, 0.0
        n: cython.Py_ssize_t
        i: cython.Py_ssize_t
        for n in range(order.shape[0]):
            PyErr_CheckSignals()
            time: cython.int = TICKS * (epoch * order.shape[0] + n) // (epochs * order.shape[0])
            at: cython.Py_ssize_t = self.bounds[order[n]] - 1
            self.state.start(self.bounds[order[n] + 1] - self.bounds[order[n]])
            while self.state.unattached:
                right: cython.int = self.state.oracle(gold, at)
                guess: cython.int = self.choose(at)
                moves += 1
                for i in range(self.rows.shape[0]):
                    uses: cython.p_int = self.weights.cells.data + self.rows[i] + 1
                    uses[0] += self.rows[i] > 0 and uses[0] < 1 << 30
                if guess != right:
                    wrong += 1
                    for i in range(self.keys.shape[0]):
                        self.weights.add(self.keys[i], right, 1, time)
                        self.weights.add(self.keys[i], guess, -1, time)
                self.state.apply(right)
        return wrong / moves
