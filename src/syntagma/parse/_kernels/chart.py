"""The agenda-driven chart. Every strategy is the same three inference rules, started differently.

A node is four integers: what it is, its start, its end, and the next node on the agenda. What it is
is a category, -1 for a word, or `-2 - state` for an item of the automaton. An edge is four too: the
node that it derives, an item or -1, a constituent or -1, and the rule that it completes or -1. A
prediction's edge has `-2 - cause` for its rule.
"""

from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.string import memset
from cython.cimports.syntagma.core._kernels.ints import Ints

# The bits of a strategy.
PREDICTING = 1  # Start rules from the goals above, not from the constituents below.
FILTERING = 2  # From below, start only the rules that can be a left corner of a goal.
LOOKING_AHEAD = 4  # Wait only for what the next word can begin.
BY_WIDTH = 8  # Take narrow nodes first, not those that end first.
DEPTH_FIRST = 16  # Take the newest node first.
SPARING_WORDS = 32  # Predict no rule that starts with a word other than the next.


@cython.final
@cython.cclass
class Machine:
    """The arrays of an `Automaton`."""

    categories: cython.int
    owners: cython.const[cython.int][::1]
    finals: cython.const[cython.int][::1]
    first_arcs: cython.const[cython.int][::1]
    arc_symbols: cython.const[cython.int][::1]
    arc_targets: cython.const[cython.int][::1]
    first_starts: cython.const[cython.int][::1]
    starts: cython.const[cython.int][::1]
    first_openings: cython.const[cython.int][::1]
    openings: cython.const[cython.int][::1]
    nullable: cython.const[cython.uchar][::1]
    corners: cython.const[cython.ulonglong][:, ::1]
    beginners: cython.const[cython.ulonglong][:, ::1]
    has_empty_rules: cython.bint

    def __init__(self, automaton: Any) -> None:
        self.categories, self.owners, self.finals = (
            automaton.categories,
            automaton.owners,
            automaton.finals,
        )
        self.first_arcs, self.arc_symbols = automaton.first_arcs, automaton.arc_symbols
        self.arc_targets = automaton.arc_targets
        self.first_starts, self.starts = automaton.first_starts, automaton.starts
        self.first_openings, self.openings = automaton.first_openings, automaton.openings
        self.nullable, self.has_empty_rules = automaton.nullable, automaton.nullable.any()
        self.corners, self.beginners = automaton.corners, automaton.beginners


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _has(bits: cython.p_const_ulonglong, index: cython.int) -> cython.bint:
    return (bits[index >> 6] >> (index & 63)) & 1


@cython.final
@cython.cclass
class _Chart:
    machine: Machine
    tokens: Ints
    nodes: Ints
    edges: Ints
    table: Ints  # Open addressing over `nodes`.
    cells: Ints  # Lists: a node, the state that it moves to, and the next cell.
    agenda: Ints  # The first and the last node of each bucket.
    allowed: Ints  # For each position, the bits of the categories that may start there.
    slots: Ints  # A category, a position, and the first cells of what waits for it and of itself.
    slot_table: Ints
    length: cython.int
    bucket: cython.int
    limit: cython.longlong
    predicting: cython.bint
    filtering: cython.bint
    looking_ahead: cython.bint
    by_width: cython.bint
    depth_first: cython.bint
    sparing_words: cython.bint

    def __init__(self, machine: Machine, tokens: list[int], strategy: int, limit: int) -> None:
        self.machine, self.length, self.limit = machine, len(tokens), min(limit, 2 * 10**8)
        self.tokens, self.nodes, self.edges, self.table = Ints(), Ints(), Ints(), Ints()
        self.cells, self.agenda, self.allowed = Ints(), Ints(), Ints()
        self.slots, self.slot_table = Ints(), Ints()
        words = machine.corners.shape[1]
        self.predicting, self.by_width = strategy & PREDICTING, strategy & BY_WIDTH
        self.depth_first, self.sparing_words = strategy & DEPTH_FIRST, strategy & SPARING_WORDS
        self.filtering = strategy & FILTERING and 0 < words * (self.length + 1) < 10**7
        self.looking_ahead = strategy & LOOKING_AHEAD and words > 0
        self.tokens.add(self.length + 1)
        for i in range(self.length):
            self.tokens.data[i] = tokens[i]
        self.tokens.data[self.length] = -1
        _fill(self.agenda, 2 * self.length + 2, -1)
        _fill(self.table, 1024, -1)
        _fill(self.slot_table, 512, -1)
        if self.filtering:
            _fill(self.allowed, 2 * words * (self.length + 1), 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def start(self) -> cython.int:
        for i in range(self.length):
            self.node(-1, i, i + 1)
        if self.predicting:
            self.slot(0, 0)
            return self.predict(0, 0, -1)
        if self.filtering:
            self.allow(0, 0)
        for k in range(self.machine.starts.shape[0] if self.machine.has_empty_rules else 0):
            state = self.machine.starts[k]
            for i in range(self.length + 1 if self.machine.finals[state] >= 0 else 0):
                self.derive(self.machine.owners[state], i, i, -1, -1, self.machine.finals[state])
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def work(self) -> cython.int:
        """Take nodes from the agenda for a while. Return 1 if more are left."""
        pause = self.edges.size + 4_000_000
        while self.bucket <= self.length:
            node = self.agenda.data[2 * self.bucket]
            if node < 0:
                self.bucket += 1
                continue
            if self.edges.size > pause or self.is_too_large():
                return 1
            self.agenda.data[2 * self.bucket] = self.nodes.data[4 * node + 3]
            if self.nodes.data[4 * node] < -1:
                self.take_item(node)
            else:
                self.take_constituent(node)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_too_large(self) -> cython.bint:
        return (self.nodes.size >> 2) + (self.edges.size >> 2) + (self.cells.size >> 2) > self.limit

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def take_item(self, item: cython.int) -> cython.int:
        state = -2 - self.nodes.data[4 * item]
        start, end = self.nodes.data[4 * item + 1], self.nodes.data[4 * item + 2]
        token = self.tokens.data[end]
        if self.machine.finals[state] >= 0:
            self.derive(
                self.machine.owners[state], start, end, item, -1, self.machine.finals[state]
            )
        for arc in range(self.machine.first_arcs[state], self.machine.first_arcs[state + 1]):
            symbol, target = self.machine.arc_symbols[arc], self.machine.arc_targets[arc]
            if symbol == token:
                self.derive(-2 - target, start, end + 1, item, end, -1)
            elif symbol < self.machine.categories and (
                not self.looking_ahead
                or self.machine.nullable[symbol]
                or (token >= 0 and _has(cython.address(self.machine.beginners[token, 0]), symbol))
            ):
                self.wait(item, symbol, target)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def wait(self, item: cython.int, category: cython.int, target: cython.int) -> cython.int:
        start, end = self.nodes.data[4 * item + 1], self.nodes.data[4 * item + 2]
        known = self.slots.size
        slot = self.slot(category, end)
        self.link(slot + 2, item, target)
        if self.predicting and slot == known:
            self.predict(category, end, item)
        elif self.filtering and start < end:
            self.allow(category, end)
        cell = self.slots.data[slot + 3]
        while cell >= 0:
            found = self.cells.data[cell]
            self.derive(-2 - target, start, self.nodes.data[4 * found + 2], item, found, -1)
            cell = self.cells.data[cell + 2]
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def take_constituent(self, node: cython.int) -> cython.int:
        symbol = self.nodes.data[4 * node]
        start, end = self.nodes.data[4 * node + 1], self.nodes.data[4 * node + 2]
        if symbol < 0:
            symbol = self.tokens.data[start]
        else:
            slot = self.slot(symbol, start)
            self.link(slot + 3, node, 0)
            cell = self.slots.data[slot + 2]
            while cell >= 0:
                item = self.cells.data[cell]
                self.derive(
                    -2 - self.cells.data[cell + 1],
                    self.nodes.data[4 * item + 1],
                    end,
                    item,
                    node,
                    -1,
                )
                cell = self.cells.data[cell + 2]
        if self.predicting or symbol < 0:
            return 0
        # What is allowed at a position is not yet known while its empty constituents are taken.
        filtering: cython.bint = self.filtering and start < end
        for k in range(
            self.machine.first_openings[symbol], self.machine.first_openings[symbol + 1]
        ):
            state = self.machine.openings[k]
            if not filtering or _has(self.allowed_at(start), self.machine.owners[state]):
                self.derive(-2 - state, start, end, -1, node, -1)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def predict(self, category: cython.int, position: cython.int, cause: cython.int) -> cython.int:
        first, count = self.machine.first_starts[category], self.machine.first_starts[category + 1]
        for k in range(count - first):
            state = self.machine.starts[count - 1 - k if self.depth_first else first + k]
            arc = self.machine.first_arcs[state]
            if self.sparing_words and arc < self.machine.first_arcs[state + 1]:
                symbol = self.machine.arc_symbols[arc]
                if symbol >= self.machine.categories and symbol != self.tokens.data[position]:
                    continue
            self.derive(-2 - state, position, position, -1, -1, -2 - cause)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def allowed_at(self, position: cython.int) -> cython.p_ulonglong:
        return (
            cython.cast(cython.p_ulonglong, self.allowed.data)
            + position * self.machine.corners.shape[1]
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def allow(self, category: cython.int, position: cython.int) -> cython.void:
        bits = self.allowed_at(position)
        if not _has(bits, category):
            corners = cython.address(self.machine.corners[category, 0])
            for i in range(self.machine.corners.shape[1]):
                bits[i] |= corners[i]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def derive(
        self,
        what: cython.int,
        start: cython.int,
        end: cython.int,
        left: cython.int,
        right: cython.int,
        rule: cython.int,
    ) -> cython.int:
        head = self.node(what, start, end)
        edge = self.edges.add(4)
        self.edges.data[edge], self.edges.data[edge + 1] = head, left
        self.edges.data[edge + 2], self.edges.data[edge + 3] = right, rule
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def node(self, what: cython.int, start: cython.int, end: cython.int) -> cython.int:
        """Return a node's number. A new one goes on the agenda."""
        count = self.nodes.size
        node = _intern(self.table, self.nodes, what, start, end, 3) >> 2
        if self.nodes.size > count:
            bucket = self.agenda.data + 2 * (
                0 if self.depth_first else end - start if self.by_width else end
            )
            self.nodes.data[4 * node + 3] = bucket[0] if self.depth_first else -1
            if self.depth_first or bucket[0] < 0:
                bucket[0] = node
            else:
                self.nodes.data[4 * bucket[1] + 3] = node
            bucket[1] = node
        return node

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def slot(self, category: cython.int, position: cython.int) -> cython.int:
        return _intern(self.slot_table, self.slots, category, position, -1, 2)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def link(self, owner: cython.int, node: cython.int, target: cython.int) -> cython.int:
        cell = self.cells.add(3)
        self.cells.data[cell], self.cells.data[cell + 1] = node, target
        self.cells.data[cell + 2], self.slots.data[owner] = self.slots.data[owner], cell
        return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def _fill(ints: Ints, size: cython.int, value: cython.int) -> cython.int:
    """Set `ints` to `size` times 0 or -1."""
    ints.size = 0
    ints.add(size)
    memset(ints.data, value, size * cython.sizeof(cython.int))
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _place(
    table: Ints, rows: Ints, a: cython.int, b: cython.int, c: cython.int, keys: cython.int
) -> cython.int:
    """Return the place in `table` that has, or would have, the row that starts `a, b[, c]`."""
    multiplier: cython.ulonglong = 0x9E3779B97F4A7C15
    key: cython.ulonglong = (cython.cast(cython.uint, a) * multiplier + b) * multiplier
    key = (key + (c if keys == 3 else 0)) * multiplier
    place: cython.int = (key >> 33) & (table.size - 1)
    while table.data[place] >= 0:
        row = rows.data + table.data[place]
        if row[0] == a and row[1] == b and (keys == 2 or row[2] == c):
            break
        place = (place + 1) & (table.size - 1)
    return place


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1)
def _intern(
    table: Ints, rows: Ints, a: cython.int, b: cython.int, c: cython.int, keys: cython.int
) -> cython.int:
    """Return where the row of four with these `keys` first values starts. Add it if new."""
    place = _place(table, rows, a, b, c, keys)
    if table.data[place] >= 0:
        return table.data[place]
    row = rows.add(4)
    table.data[place] = row
    rows.data[row], rows.data[row + 1], rows.data[row + 2], rows.data[row + 3] = a, b, c, -1
    if rows.size > 2 * table.size:
        _fill(table, 4 * table.size, -1)
        for old in range(0, rows.size, 4):
            table.data[
                _place(table, rows, rows.data[old], rows.data[old + 1], rows.data[old + 2], keys)
            ] = old
    return row


def fill_chart(
    machine: Machine, tokens: list[int], strategy: int, limit: int
) -> tuple[bytes, bytes, int] | None:
    """Return the nodes, the edges, and the start's node or -1; or, past `limit`, None."""
    chart = _Chart(machine, tokens, strategy, limit)
    chart.start()
    more: cython.int = 1
    while more and not chart.is_too_large():
        PyErr_CheckSignals()
        with cython.nogil:
            more = chart.work()
    if more:
        return None
    root = chart.table.data[_place(chart.table, chart.nodes, 0, 0, chart.length, 3)]
    return chart.nodes.to_bytes(), chart.edges.to_bytes(), root >> 2
