"""From strings to symbols, and from many strings of symbols to arcs."""

import cython
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.fst._kernels.keys import Keys, append

DIRECT = cython.declare(cython.int, 256)  # Characters below this are found with no hashing.
MOST_TABLES = cython.declare(cython.int, 1000)


@cython.cclass
class Splitter:
    """Takes the longest symbol at each point. Any other character `c` becomes `~ord(c)`."""

    def __init__(self, numbers: dict[str, int]) -> None:
        self.trie, self.symbols, self.branches, self.direct = Keys(), Ints(), Ints(), Ints()
        name: str
        node: cython.int
        for name, number in numbers.items():
            node = -1
            for character in name:
                if node >= 0:
                    self.branches.data[node] = -1
                node = self.trie.triple(node, ord(character), 0)
                if node == self.symbols.size:
                    append(self.symbols, 0)
                    append(self.branches, 0)
            if node >= 0:
                self.symbols.data[node] = number
        for node in range(-1, self.symbols.size):
            if node >= 0:
                if not self.branches.data[node] or self.direct.size == MOST_TABLES * DIRECT:
                    continue
                self.branches.data[node] = self.direct.size
            for code in range(DIRECT):
                append(self.direct, self.child(node, code))
        self.alone = Ints()
        for code in range(DIRECT):
            node = self.direct.data[code]
            symbol = ~code if node < 0 else self.symbols.data[node]
            append(self.alone, 0 if node >= 0 and self.branches.data[node] else symbol)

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
        kind, data = PyUnicode_KIND(text), PyUnicode_DATA(text)
        if out.room < out.size + size:
            out.size = out.add(min(size, 1_000_000_000))  # At which `add` refuses.
        written: cython.p_int = out.data + out.size
        alone: cython.p_int = self.alone.data
        while at < size:
            code: cython.int = PyUnicode_READ(kind, data, at)
            if code < DIRECT and alone[code]:
                written[0] = alone[code]
                written, at = written + 1, at + 1
                continue
            node = self.direct.data[code] if code < DIRECT else self.child(-1, code)
            symbol: cython.int = ~code
            at += 1
            end = at
            while node >= 0:
                if self.symbols.data[node]:
                    symbol, at = self.symbols.data[node], end
                table = self.branches.data[node]
                if end == size or not table:
                    break
                code = PyUnicode_READ(kind, data, end)
                if table > 0 and code < DIRECT:
                    node = self.direct.data[table + code]
                else:
                    node = self.child(node, code)
                end += 1
            written[0] = symbol
            written += 1
        out.size = written - out.data
        return 0

    def split_all(self, texts: list[str]) -> tuple[bytes, bytes]:
        """Return the symbols of all the texts, and how many each has."""
        symbols, sizes = Ints(), Ints()
        for text in texts:
            before = symbols.size
            self.split(text, symbols)
            append(sizes, symbols.size - before)
        return symbols.to_bytes(), sizes.to_bytes()


def tries(
    uppers: cython.const[cython.int][::1],
    upper_sizes: cython.const[cython.int][::1],
    lowers: cython.const[cython.int][::1],
    lower_sizes: cython.const[cython.int][::1],
    sources: cython.const[cython.int][::1],
    targets: cython.const[cython.int][::1],
    order: cython.const[cython.longlong][::1],
    states: cython.int,
) -> tuple[bytes, bytes, bytes]:
    """Make a chain of arcs for each entry, in `order`. Entries that begin alike share those arcs.

    Return the arcs' sources, the arcs, and each entry's last one. New states count from `states`.
    """
    shared, origins, arcs, lasts, offsets = Keys(), Ints(), Ints(), Ints(), Ints()
    above: cython.int = 0
    below: cython.int = 0
    for entry in range(order.shape[0]):
        append(offsets, above)
        append(offsets, below)
        above, below = above + upper_sizes[entry], below + lower_sizes[entry]
    first: cython.int = -1
    for i in range(order.shape[0]):
        entry = order[i]
        above, below, state = offsets.data[2 * entry], offsets.data[2 * entry + 1], sources[entry]
        if upper_sizes[entry] and uppers[above] != first:  # A small table stays in the cache.
            first, states = uppers[above], states + shared.count
            shared.clear()
        size: cython.int = max(upper_sizes[entry], lower_sizes[entry], 1)
        for step in range(size):
            upper: cython.int = uppers[above + step] if step < upper_sizes[entry] else 0
            lower: cython.int = lowers[below + step] if step < lower_sizes[entry] else 0
            known, target = shared.count, targets[entry]
            if step < size - 1:
                target = states + shared.triple(state, upper, lower)
            if step == size - 1 or shared.count > known:
                append(origins, state)
                append(arcs, upper)
                append(arcs, lower)
                append(arcs, target)
            state = target
        append(lasts, origins.size - 1)
    return origins.to_bytes(), arcs.to_bytes(), lasts.to_bytes()
