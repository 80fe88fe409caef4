"""A trie of words, and an A* search of it for the likeliest sources of a typed word.

Costs are negative log probabilities in eighths of a nat. A search never lets go of the GIL, so
threads can share its working memory.
"""

from typing import Any

import cython
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memset

END = cython.declare(cython.int, 0)  # The symbol of the line break that ends each word.
SHARED = cython.declare(cython.int, 31)  # Rarer symbols share this bit of a set.
FOREIGN = cython.declare(cython.int, 0xFFFF)  # The symbol of a character that no word has.
LONGEST = cython.declare(cython.int, 48)
STATES = cython.declare(cython.int, 1 << 16)
BUCKETS = cython.declare(cython.int, 128)  # Of the agenda, one for each nat.
NEVER = cython.declare(cython.int, 1 << 20)
# An edit costs at least this much for each letter of length that it changes, and for each letter
# that it brings in. So these bound the cost that is still to come.
LENGTH = cython.declare(cython.int, 14)
LETTER = cython.declare(cython.int, 16)

Node = cython.struct(
    children=cython.uint,  # The set of their symbols.
    below=cython.uint,  # The set of all symbols further down.
    first=cython.int,  # The first child, or at a word's end its number.
    symbol=cython.ushort,
    count=cython.ushort,
    ahead=cython.uchar[16],  # The least cost to come, by the number of typed symbols left.
)
Edit = cython.struct(
    bit=cython.uint,  # That of the first symbol meant.
    rank=cython.int,  # The cost, less what `ahead` may have counted. A list is in this order.
    cost=cython.short,
    size=cython.short,
    meant=cython.ushort[4],
)
State = cython.struct(
    node=cython.int,
    place=cython.int,
    cost=cython.int,
    following=cython.int,  # In its bucket.
    stage=cython.int,  # 0 when new, 1 when the typed symbol is followed, 2 after the plain edits.
    edits=cython.int[5],  # The next to try, for each number of typed symbols.
)
Visit = cython.struct(key=cython.ulonglong, cost=cython.int, search=cython.uint)
Slot = cython.struct(typed=cython.ulonglong, first=cython.int)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _count_bits(bits: cython.uint) -> cython.int:
    bits = bits - (bits >> 1 & cython.cast(cython.uint, 0x55555555))
    pairs: cython.uint = 0x33333333
    bits = (bits & pairs) + (bits >> 2 & pairs)
    bits = (bits + (bits >> 4)) & cython.cast(cython.uint, 0x0F0F0F0F)
    bits *= cython.cast(cython.uint, 0x01010101)
    return bits >> 24


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _bit(symbol: cython.int) -> cython.uint:
    return cython.cast(cython.uint, 1) << min(symbol, SHARED)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _hash(key: cython.ulonglong) -> cython.uint:
    return key * cython.cast(cython.ulonglong, 0x9E3779B97F4A7C15) >> 40


@cython.cfunc
def _allocate(count: cython.size_t, size: cython.size_t) -> cython.p_void:
    memory = calloc(count, size)
    if not memory:
        raise MemoryError
    return memory


@cython.final
@cython.no_gc
@cython.cclass
class Trie:
    """Sorted `words`, each ended by a line break, with their costs and the edits of a channel.

    `alphabet` has the words' characters, the line break first and then the commonest. `edits`
    maps what is typed to what may be meant and its cost. `plain` is the cost of any other
    edit of one letter or swap of two, and `initial` is added for changing the first letter.
    """

    nodes: cython.pointer[Node]
    size: cython.int
    ascii: cython.ushort[128]
    symbols: dict[str, int]
    edits: cython.pointer[Edit]
    slots: cython.pointer[Slot]
    mask: cython.uint
    plain: cython.int
    initial: cython.int

    states: cython.pointer[State]
    visits: cython.pointer[Visit]
    searches: cython.uint
    used: cython.int
    agenda: cython.int[128]
    bucket: cython.int
    limit: cython.int
    most: cython.int
    length: cython.int
    haste: cython.int[56]  # What the search expects the edits from each place on to cost.
    room: cython.int[56]  # How many more states may be opened at each place.
    typed: cython.int[56]
    left: cython.uint[56]  # The set of the typed symbols from each place on.
    lists: cython.int[280]  # Five for each place: the edits of 0 to 4 typed symbols.

    def __init__(
        self,
        words: str,
        costs: cython.const[cython.uchar][::1],
        alphabet: str,
        edits: dict[str, dict[str, int]],
        plain: cython.int,
        initial: cython.int,
    ) -> None:
        if alphabet[:1] != "\n" or len(alphabet) >= FOREIGN or not 0 <= initial < plain < 256:
            raise ValueError("a bad alphabet or channel")
        self.plain, self.initial = plain, initial
        self.symbols = {letter: i for i, letter in enumerate(alphabet)}
        for point in range(128):
            self.ascii[point] = self.symbols.get(chr(point), FOREIGN)
        self.states = cython.cast(cython.pointer[State], _allocate(STATES, cython.sizeof(State)))
        self.visits = cython.cast(cython.pointer[Visit], _allocate(4096, cython.sizeof(Visit)))
        self._add_words(words, costs)
        self._add_edits(edits)

    def __dealloc__(self) -> None:
        free(self.nodes)
        free(self.edits)
        free(self.slots)
        free(self.states)
        free(self.visits)

    @cython.cfunc
    @cython.inline
    def _symbol(self, letter: cython.Py_UCS4) -> cython.int:
        if ord(letter) < 128:
            return self.ascii[ord(letter)]
        return self.symbols.get(letter, FOREIGN)

    @cython.cfunc
    def _add_words(self, words: str, costs: cython.const[cython.uchar][::1]) -> cython.int:
        count: cython.int = costs.shape[0]
        if not count or words.count("\n") != count or not words.endswith("\n"):
            raise ValueError("the words do not match their costs")
        self.nodes = cython.cast(
            cython.pointer[Node], _allocate(len(words) + 1, cython.sizeof(Node))
        )
        starts = cython.cast(cython.p_int, _allocate(count + 1, cython.sizeof(cython.int)))
        try:
            word: cython.int = 0
            for i in range(len(words)):
                if words[i] == "\n":
                    word += 1
                    starts[word] = i + 1
            self.size = 1
            self._grow(0, words, starts, cython.address(costs[0]), 0, count, 0)
        finally:
            free(starts)
        return 0

    @cython.cfunc
    def _grow(
        self,
        parent: cython.int,
        words: str,
        starts: cython.p_int,
        costs: cython.pointer[cython.const[cython.uchar]],
        low: cython.int,
        high: cython.int,
        depth: cython.int,
    ) -> cython.int:
        """Make the children of the node that the words from `low` to `high` go through."""
        node = self.nodes + parent
        last: cython.int = -1
        i: cython.int
        for i in range(low, high):
            point: cython.int = ord(words[starts[i] + depth])
            if point < last or point == last == 10 or depth > LONGEST:
                raise ValueError("the words are out of order, repeated or too long")
            if point > last:
                symbol = self._symbol(point)
                if symbol == FOREIGN:
                    raise ValueError("a letter is not in the alphabet")
                node.children |= _bit(symbol)
                node.count += 1
                last = point
        node.first = self.size
        self.size += node.count
        memset(node.ahead, 255, 16)
        rare: cython.int = 0
        while low < high:
            letter: cython.Py_UCS4 = words[starts[low] + depth]
            stop = low + 1
            while stop < high and words[starts[stop] + depth] == letter:
                stop += 1
            symbol = self._symbol(letter)
            number: cython.int = node.first + _count_bits(node.children & (_bit(symbol) - 1))
            if symbol >= SHARED:
                number += rare
                rare += 1
            child = self.nodes + number
            child.symbol = symbol
            if symbol == END:
                child.first = low
                for i in range(16):
                    child.ahead[i] = min(costs[low] + LENGTH * i, 255)
            else:
                self._grow(number, words, starts, costs, low, stop, depth + 1)
            node.below |= child.below | _bit(symbol)
            node.ahead[0] = min(node.ahead[0], child.ahead[0] + LENGTH)
            for i in range(15):
                node.ahead[i + 1] = min(node.ahead[i + 1], child.ahead[i])
            node.ahead[15] = min(node.ahead[15], child.ahead[15])
            low = stop
        return 0

    @cython.cfunc
    def _add_edits(self, edits: dict[str, dict[str, int]]) -> cython.int:
        room = 1 + len(edits) + sum(map(len, edits.values()))
        self.edits = cython.cast(cython.pointer[Edit], _allocate(room, cython.sizeof(Edit)))
        self.mask = (4 << len(edits).bit_length()) - 1
        self.slots = cython.cast(
            cython.pointer[Slot], _allocate(self.mask + 1, cython.sizeof(Slot))
        )
        self.edits[0].rank = NEVER  # Each list ends so, and this is the empty one.
        used: cython.int = 1
        typed: str
        meant: str
        for typed, sources in edits.items():
            key: cython.ulonglong = 0
            for letter in typed:
                key = key << 16 | self._symbol(letter) + 1
            slot = self._slot(key)
            if len(typed) > 4 or slot.first or not set(typed) <= self.symbols.keys():
                continue
            slot.typed, slot.first = key, used
            ranked = []
            for meant, given in sources.items():
                stretch: cython.int = LENGTH * abs(len(meant) - len(typed))
                least: cython.int = stretch
                for i in range(len(typed)):
                    if typed[i] not in meant and typed.find(typed[i]) == i:
                        least += LETTER
                cost: cython.int = min(max(cython.cast(cython.int, given), least, 1), 255)
                if len(meant) <= 4 and meant != typed:
                    ranked.append((cost - stretch, cost, meant))
            ranked.sort()
            for rank, cost, meant in ranked:
                edit = self.edits + used
                edit.rank, edit.cost, edit.size = rank, cost, len(meant)
                for i in range(len(meant)):
                    edit.meant[i] = self._symbol(meant[i])
                edit.bit = _bit(edit.meant[0]) if edit.size else ~cython.cast(cython.uint, 0)
                used += 1
            self.edits[used].rank = NEVER
            used += 1
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _slot(self, typed: cython.ulonglong) -> cython.pointer[Slot]:
        at = _hash(typed) & self.mask
        while self.slots[at].first and self.slots[at].typed != typed:
            at = (at + 1) & self.mask
        return self.slots + at

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _child(self, parent: cython.int, symbol: cython.int) -> cython.int:
        """Return the child by `symbol`, or 0."""
        node = self.nodes + parent
        bit = _bit(symbol)
        if not node.children & bit:
            return 0
        child: cython.int = node.first + _count_bits(node.children & (bit - 1))
        if symbol < SHARED:
            return child
        while child < node.first + node.count:
            if self.nodes[child].symbol == symbol:
                return child
            child += 1
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _word(self, start: cython.int, stop: cython.int) -> cython.int:
        """Return the node that ends the word of some of the typed symbols, or 0."""
        node: cython.int = 0
        for i in range(start, stop):
            node = self._child(node, self.typed[i])
            if not node:
                return 0
        return self._child(node, END)

    @cython.cfunc
    def _read(self, word: str) -> cython.bint:
        if len(word) > LONGEST or "\n" in word:
            return False
        self.length = len(word) + 1
        for i in range(len(word)):
            self.typed[i] = self._symbol(word[i])
        self.typed[len(word)] = END
        return True

    def find(self, word: str) -> int:
        """Return the number of a word, or -1."""
        node = self._word(0, len(word)) if self._read(word) else 0
        return self.nodes[node].first if node else -1

    def halves(self, word: str) -> list[tuple[int, int, int]]:
        """Return each way to cut a word into two words: their joint cost and their numbers."""
        found = []
        if self._read(word):
            for cut in range(1, self.length - 1):
                before = self._word(0, cut)
                after = self._word(cut, self.length - 1) if before else 0
                if after:
                    first, second = self.nodes + before, self.nodes + after
                    found.append((first.ahead[0] + second.ahead[0], first.first, second.first))
        return found

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _schedule(self, state: cython.int, due: cython.int) -> cython.void:
        if due <= self.limit:
            bucket = max(due >> 3, self.bucket)
            self.states[state].following = self.agenda[bucket]
            self.agenda[bucket] = state

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _reach(self, number: cython.int, place: cython.int, cost: cython.int) -> cython.void:
        node = self.nodes + number
        if not self.room[place] or (place == self.length) != (number != 0 and node.symbol == END):
            return
        due: cython.int = cost + node.ahead[min(self.length - place, 15)] + self.haste[place]
        due += LETTER * _count_bits(self.left[place] & ~node.below)
        if due <= self.limit and cost <= self.most and self.used < STATES:
            state = self.states + self.used
            state.node, state.place, state.cost, state.stage = number, place, cost, 0
            self._schedule(self.used, due)
            self.used += 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def _edit_plainly(self, number: cython.int, place: cython.int, cost: cython.int) -> cython.void:
        node = self.nodes + number
        cost += self.plain + (0 if number or place else self.initial)
        more: cython.bint = place + 1 < self.length
        for child in range(node.first + (node.children & 1), node.first + node.count):
            self._reach(child, place, cost)
            if more:
                self._reach(child, place + 1, cost)
        if more:
            self._reach(number, place + 1, cost)
        if place + 2 < self.length:
            swapped = self._child(number, self.typed[place + 1])
            swapped = self._child(swapped, self.typed[place]) if swapped else 0
            if swapped:
                self._reach(swapped, place + 2, cost)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _edit(self, number: cython.int) -> cython.void:
        """Try the edits of a state that are due, and put it back until the next ones are."""
        state = self.states + number
        node, place = self.nodes + state.node, state.place
        base: cython.int = state.cost + node.ahead[min(self.length - place, 15)] + self.haste[place]
        allowed: cython.int = min(8 * self.bucket + 7, self.limit) - base
        allowed = min(allowed, self.most - state.cost)
        soonest: cython.int = NEVER
        for taken in range(5):
            if not self.room[place + taken]:
                continue
            edit = self.edits + state.edits[taken]
            while edit.rank <= allowed:
                if edit.bit & node.children:
                    target: cython.int = state.node
                    for i in range(edit.size):
                        target = self._child(target, edit.meant[i])
                        if not target:
                            break
                    if target or not edit.size:
                        cost: cython.int = state.cost + edit.cost
                        if not state.node and not place:
                            kept: cython.bint = taken > 0 and edit.bit == _bit(self.typed[0])
                            cost += 0 if kept else self.initial
                        self._reach(target, place + taken, cost)
                edit += 1
            state.edits[taken] = edit - self.edits
            soonest = min(soonest, edit.rank)
        if state.stage == 1 and self.room[place + 1]:
            if self.plain - LENGTH <= allowed:
                state.stage = 2
                self._edit_plainly(state.node, place, state.cost)
            else:
                soonest = min(soonest, self.plain - LENGTH)
        if state.cost + soonest <= self.most:
            self._schedule(number, base + soonest)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _begin(self, limit: cython.int, width: cython.int, haste: cython.int) -> cython.void:
        for place in range(self.length + 5):
            self.room[place] = width if place <= self.length else 0
            self.haste[place] = haste * min(max(self.length - place - 1, 0), 8)
        self.left[self.length] = 0
        for place in range(self.length - 1, -1, -1):
            self.left[place] = self.left[place + 1] | _bit(self.typed[place])
            key: cython.ulonglong = 0
            self.lists[5 * place] = self._slot(0).first
            known: cython.bint = True
            for taken in range(1, 5):
                known = known and place + taken <= self.length
                known = known and self.typed[place + taken - 1] != FOREIGN
                key = key << 16 | self.typed[place + taken - 1] + 1
                self.lists[5 * place + taken] = self._slot(key).first if known else 0
        memset(self.agenda, 0, BUCKETS * cython.sizeof(cython.int))
        self.searches += 1
        self.limit, self.used, self.bucket = min(limit, 8 * BUCKETS - 1), 1, 0
        self._reach(0, 0, 0)

    def search(
        self,
        word: str,
        count: cython.int,
        margin: cython.int,
        limit: cython.int,
        width: cython.int,
        haste: cython.int,
        most: cython.int,
    ) -> list[Any]:
        """Return up to `count` sources of `word`, best first: whole cost, number and edits' cost.

        None costs more than `limit`, or `margin` above the best, or has edits that cost more than
        `most`. At most `width` prefixes are tried at each place. With `haste` the search expects
        each letter to come to add that cost, and so may miss a near tie with early edits.
        """
        if count < 1 or haste < 0 or not self._read(word):
            return []
        self.most = most
        self._begin(limit, width, haste)
        totals = cython.declare(cython.int[256])
        ends = cython.declare(cython.int[256])  # States, in the order of their totals.
        found: cython.int = 0
        count = min(count, 255)
        while 8 * self.bucket <= self.limit:
            number = self.agenda[self.bucket]
            if not number:
                self.bucket += 1
                continue
            state = self.states + number
            self.agenda[self.bucket] = state.following
            if state.stage:
                self._edit(number)
            elif state.place < self.length:
                key: cython.ulonglong = cython.cast(cython.ulonglong, state.node) << 6 | state.place
                visit = self.visits + (_hash(key) & 4095)
                if visit.key == key and visit.search == self.searches and visit.cost <= state.cost:
                    continue
                if not self.room[state.place]:
                    continue
                self.room[state.place] -= 1
                visit.key, visit.search, visit.cost = key, self.searches, state.cost
                state.stage = 1
                for i in range(5):
                    state.edits[i] = self.lists[5 * state.place + i]
                self._edit(number)
                child = self._child(state.node, self.typed[state.place])
                if child:
                    self._reach(child, state.place + 1, state.cost)
            else:
                total: cython.int = state.cost + self.nodes[state.node].ahead[0]
                at: cython.int = 0
                while at < found and self.states[ends[at]].node != state.node:
                    at += 1
                if total > self.limit or (at < found and totals[at] <= total):
                    continue
                found = min(max(found, at + 1), count)
                while at and totals[at - 1] > total:
                    totals[at], ends[at] = totals[at - 1], ends[at - 1]
                    at -= 1
                totals[at], ends[at] = total, number
                self.limit = min(self.limit, totals[0] + margin)
                if found == count:
                    self.limit = min(self.limit, totals[found - 1] - 1)
        sources = []
        for at in range(found):
            if totals[at] <= totals[0] + margin:
                state = self.states + ends[at]
                sources.append((totals[at], self.nodes[state.node].first, state.cost))
        return sources
