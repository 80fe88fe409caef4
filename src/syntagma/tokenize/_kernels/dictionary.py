"""A dictionary: reading its lines, its trie, and the three ways to cut a text by it."""

from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.list import PyList_New, PyList_SET_ITEM
from cython.cimports.cpython.ref import Py_INCREF
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND, PyUnicode_Substring
from cython.cimports.libc.math import log
from cython.cimports.libc.stdlib import calloc, free, malloc
from cython.cimports.libc.string import memset
from cython.cimports.syntagma.core._kernels.memory import prefetch
from cython.cimports.syntagma.decode._kernels.sequences import Edge, Lattice
from cython.cimports.syntagma.tokenize._kernels.cuts import (
    BLANK,
    BREAK,
    INNER,
    JOINED,
    Cuts,
    find_cuts,
    script_of,
)
from cython.cimports.syntagma.tokenize._kernels.source import Lexicon, lower_point, read_point

BATCH = cython.declare(cython.int, 1 << 16)  # Characters between two takings of the GIL.
BLOCK = cython.declare(cython.int, 512)  # Places whose words are looked up together.
CHOSEN = cython.declare(cython.int, 8)  # Added to a mark: a token starts or ends here.
ROOT = cython.declare(cython.uint, 0xFFFFFFFF)

# A node is a slot of one hash table, whose key is its parent and its character. Before the hashed
# slots come `direct` ones, in which a word's first character is its own number.
Node = cython.struct(
    parent=cython.uint,
    point=cython.uint,  # 0 in a free slot.
    score=cython.float,  # A word's log probability, which is negative. 0 where no word ends.
    children=cython.uint,  # A bit for each, by its character. It saves most lookups that fail.
)
# A word being looked up: it may go on with the character at `end`, whose node may be in `slot`.
Probe = cython.struct(start=cython.int, end=cython.int, parent=cython.uint, slot=cython.uint)
Extent = cython.struct(start=cython.Py_ssize_t, end=cython.Py_ssize_t)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _folded(point: cython.uint) -> cython.uint:
    """Return a character in lower case, plus 1 so that none is 0."""
    if point < 128:
        return point + (33 if ord("A") <= point <= ord("Z") else 1)
    if 0x3000 <= point < 0xA000 or 0xE00 <= point < 0xF00 or 0xFF00 <= point <= 0xFF20:
        return point + 1
    return 1 + (ord("'") if point == 0x2019 else lower_point(point))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _leads_to(node: cython.pointer[Node], point: cython.uint) -> cython.uint:
    """Return 1 if the node may have this child, and otherwise 0."""
    return node.children >> (point & 31) & (point != 0)


@cython.final
@cython.no_gc
@cython.cclass
class Trie:
    """Words in any letter case, with their shares of the total count, each above 0."""

    nodes: cython.pointer[Node]
    direct: cython.uint
    hashed: cython.ulonglong
    size: cython.Py_ssize_t
    longest: cython.Py_ssize_t
    backward: cython.bint
    scripts = cython.declare(cython.int, visibility="readonly")  # Those of its unspaced letters.
    spaced = cython.declare(cython.double, visibility="readonly")  # The share of words with none.
    rarest = cython.declare(cython.double, visibility="readonly")  # The least score.
    mean = cython.declare(cython.double, visibility="readonly")  # The expected score.

    def __init__(self, counts: dict[str, Any], total: cython.double, backward: cython.bint) -> None:
        self.direct = 1 << 16 if len(counts) > 1000 else 0
        self.hashed = sum(map(len, counts)) * 5 // 4 + 8
        self.size = self.direct + self.hashed
        if self.size < ROOT:
            self.nodes = cython.cast(cython.pointer[Node], calloc(self.size, cython.sizeof(Node)))
        if not self.nodes:
            raise MemoryError
        self.backward = backward
        for word, count in counts.items():
            self.insert(word, max(cython.cast(cython.double, count) / total, 1e-37))
        if self.longest > 255:
            raise ValueError("a word is longer than a reader's buffer")
        for slot in range(self.size):
            share: cython.double = self.nodes[slot].score
            if share:
                score: cython.float = min(log(share), -1e-30)
                self.nodes[slot].score = score
                self.rarest = min(self.rarest, score)
                self.mean += share * score

    def __dealloc__(self) -> None:
        free(self.nodes)

    @cython.cfunc
    def insert(self, word: str, share: cython.double) -> cython.int:
        data, kind, length = PyUnicode_DATA(word), PyUnicode_KIND(word), len(word)
        node: cython.uint = ROOT
        scripts: cython.int = 0
        for i in range(length):
            point = read_point(kind, data, length - 1 - i if self.backward else i)
            scripts |= script_of(point)
            point = _folded(point)
            child = self.slot(node, point)
            self.nodes[child].parent, self.nodes[child].point = node, point
            if node != ROOT:
                self.nodes[node].children |= cython.cast(cython.uint, 1) << (point & 31)
            node = child
        if length:
            self.nodes[node].score += share
        self.longest = max(self.longest, length)
        self.scripts |= scripts
        self.spaced += 0 if scripts else share
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def slot(self, parent: cython.uint, point: cython.uint) -> cython.uint:
        """Return the slot of a child, or the free one where it would be."""
        if parent == ROOT and point < self.direct:
            return point
        slot, nodes = self.home(parent, point), self.nodes
        while nodes[slot].point and (nodes[slot].point != point or nodes[slot].parent != parent):
            slot = self.after(slot)
        return slot

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def home(self, parent: cython.uint, point: cython.uint) -> cython.uint:
        key: cython.ulonglong = cython.cast(cython.ulonglong, parent) << 21 | point
        key *= cython.cast(cython.ulonglong, 0x1E3779B97F4A7C15)
        return self.direct + ((key >> 32) * self.hashed >> 32)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def after(self, slot: cython.uint) -> cython.uint:
        return slot + 1 if slot + 1 < self.size else self.direct


# Words of up to three characters that were made lately, by their code points.
_RECENT = cython.declare(list, [""] * 8192)
_RECENT_KEYS = cython.declare(cython.ulonglong[8192])


@cython.cfunc
@cython.inline
def _slice(cuts: Cuts, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> object:
    if end - start > 3:
        return PyUnicode_Substring(cuts.text, start, end)
    key: cython.ulonglong = read_point(cuts.kind, cuts.data, start)  # No token has a NUL.
    key = key << 21 | read_point(cuts.kind, cuts.data, (start + end) >> 1) * (end - start > 1)
    key = key << 21 | read_point(cuts.kind, cuts.data, end - 1) * (end - start > 2)
    slot: cython.Py_ssize_t = (key * cython.cast(cython.ulonglong, 0x1E3779B97F4A7C15)) >> 51
    if _RECENT_KEYS[slot] != key:
        _RECENT[slot] = PyUnicode_Substring(cuts.text, start, end)
        _RECENT_KEYS[slot] = key
    return _RECENT[slot]


@cython.final
@cython.no_gc
@cython.cclass
class _Reader:
    """One text on its way through a trie. `steps`, if it is a list, gets each word that is seen."""

    trie: Trie
    cuts: Cuts
    steps: list[Any] | None
    words: cython.pointer[Edge]  # Of two or more characters, counted from the block's start.
    edges: cython.pointer[Edge]
    lattice: Lattice
    opening: cython.double  # The scores of an unknown word's first cluster,
    continuing: cython.double  # and of each further letter of an alphabet.
    base: cython.Py_ssize_t  # Where the lattice starts.

    def __init__(self, trie: Trie) -> None:
        self.trie = trie
        most = BLOCK * (trie.longest + 4)
        self.words = cython.cast(cython.pointer[Edge], malloc(2 * most * cython.sizeof(Edge)))
        if not self.words:
            raise MemoryError
        self.edges = self.words + most

    def __dealloc__(self) -> None:
        free(self.words)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def record(
        self, start: cython.Py_ssize_t, end: cython.Py_ssize_t, score: cython.double
    ) -> cython.int:
        with cython.gil:
            self.steps.append((start, end, score))  # type: ignore[union-attr]
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def look_up(
        self, origin: cython.Py_ssize_t, size: cython.Py_ssize_t, singles: cython.p_float
    ) -> cython.Py_ssize_t:
        """Find the words at `size` places from `origin` on, in the trie's direction.

        `singles` gets the scores of lone characters. Return the number of longer `words`.
        All the lookups advance in rounds, with no branch on what they find. That way the
        processor waits for many nodes at once, and never guesses wrong.
        """
        points = cython.declare(cython.uint[768])  # A block and a word. A blank is 0.
        allowed = cython.declare(cython.uchar[768])
        probes = cython.declare(Probe[512])
        nodes, words, marks = self.trie.nodes, self.words, self.cuts.marks
        kind, data = self.cuts.kind, self.cuts.data
        behind: cython.int = self.trie.backward
        step: cython.int = 1 - 2 * behind
        reach = min(size + self.trie.longest, origin if behind else self.cuts.length - origin)
        for i in range(reach):
            place = origin + step * i
            point = _folded(read_point(kind, data, place - behind))
            points[i] = 0 if marks[place - behind] & BLANK else point
            allowed[i] = marks[place] != JOINED
        points[reach], allowed[reach] = 0, marks[origin + step * reach] != JOINED
        waiting: cython.Py_ssize_t = 0
        count: cython.Py_ssize_t = 0
        for i in range(size):
            slot = self.trie.slot(ROOT, points[i])
            singles[i] = nodes[slot].score * (allowed[i] & allowed[i + 1])
            probes[waiting] = Probe(i, i + 1, slot, self.trie.home(slot, points[i + 1]))
            prefetch(nodes + probes[waiting].slot)
            waiting += allowed[i] & _leads_to(nodes + slot, points[i + 1])
        while waiting:
            last, waiting = waiting, 0
            for i in range(last):
                start, end, parent = probes[i].start, probes[i].end, probes[i].parent
                slot = probes[i].slot
                node = nodes + slot
                hit: cython.uint = (node.parent == parent) & (node.point == points[end])
                words[count] = Edge(start, end + 1, node.score)
                count += hit & (node.score < 0) & allowed[end + 1]
                deeper, aside = self.trie.home(slot, points[end + 1]), self.trie.after(slot)
                following: cython.uint = aside + hit * (deeper - aside)
                prefetch(nodes + following)
                probes[waiting] = Probe(start, end + hit, parent + hit * (slot - parent), following)
                waiting += hit & _leads_to(node, points[end + 1]) | (1 - hit) & (node.point != 0)
        for i in range(size if self.steps is not None else 0):
            if singles[i]:
                self.record(origin + step * i, origin + step * (i + 1), singles[i])
        for i in range(count if self.steps is not None else 0):
            near, far = origin + step * words[i].source, origin + step * words[i].target
            self.record(near, far, words[i].score)
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def match(self, origin: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Take the longest word, or else one cluster, again and again to the end of a block."""
        singles, ends = cython.declare(cython.float[512]), cython.declare(cython.int[512])
        marks = self.cuts.marks
        step: cython.int = -1 if self.trie.backward else 1
        size = min(BLOCK, origin if self.trie.backward else self.cuts.length - origin)
        for i in range(size):
            ends[i] = i + 1
        for i in range(self.look_up(origin, size, singles)):
            ends[self.words[i].source] = self.words[i].target
        done: cython.Py_ssize_t = 0
        while done < size:
            done = ends[done]
            while marks[origin + step * done] == JOINED:
                done += 1
            marks[origin + step * done] |= CHOSEN
        return origin + step * done

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def weigh(self, origin: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Add a block to the lattice, and settle the best path if no edge passes over its end.

        Node `2 * i` is the cut at `i`. The node before it is an unknown word that has got to `i`
        and may go on.
        """
        singles, places = cython.declare(cython.float[512]), cython.declare(cython.int[512])
        marks, words, edges = self.cuts.marks + origin, self.words, self.edges
        size = min(BLOCK, self.cuts.length - origin)
        while size > BLOCK - 64 and marks[size] < BREAK:
            size -= 1
        count = self.look_up(origin, size, singles)
        first, opening = 2 * (origin - self.base), self.opening
        memset(places, 0, size * cython.sizeof(cython.int))
        farthest: cython.Py_ssize_t = 0
        for i in range(count):
            places[words[i].source] += 1
            farthest = max(farthest, words[i].target)
        start: cython.Py_ssize_t = 0
        total: cython.Py_ssize_t = 0
        while start < size:  # Each cluster's own edges, with room before them for its words'.
            end = start + 1
            while marks[end] == JOINED:
                end += 1
            source, target = first + 2 * start, first + 2 * end
            places[start], total = total, total + places[start]
            goes_on: cython.int = marks[end] == INNER
            if marks[start] == INNER:  # A syllable may be a word, so it costs more than any.
                syllable = script_of(read_point(self.cuts.kind, self.cuts.data, origin + start))
                score = (self.trie.rarest + opening) / 2 if syllable else self.continuing
                edges[total] = Edge(source - 1, target - goes_on, score)
                total += 1
            if goes_on:
                edges[total] = Edge(source, target - 1, opening)
                edges[total + 1] = Edge(target - 1, target, 0)
                total += 2
            edges[total] = Edge(source, target, singles[start] + (singles[start] == 0) * opening)
            total += 1
            start = end
        for i in range(count):
            place = places + words[i].source
            source, target = first + 2 * words[i].source, first + 2 * words[i].target
            edges[place[0]] = Edge(source, target, words[i].score)
            place[0] += 1
        last = first + 2 * start
        self.lattice.extend(max(last, first + 2 * farthest) + 1)
        self.lattice.add(edges, total)
        if self.lattice.size == last + 1 and marks[start] != INNER:
            self.settle(last)
            self.base = origin + start
        return origin + start

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def settle(self, node: cython.Py_ssize_t) -> cython.int:
        arrivals, marks = self.lattice.arrivals, self.cuts.marks + self.base
        while node:
            source = arrivals[node].source
            while source & 1:
                source = arrivals[source].source
            marks[node >> 1] |= CHOSEN
            if self.steps is not None:
                score = arrivals[node].total - arrivals[source].total
                self.record(self.base + node // 2, self.base + source // 2, score)
            node = source
        self.lattice.size = 0
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def advance(self, position: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Read a batch, and return how many characters have been read in all."""
        length = self.cuts.length
        stop = min(position + BATCH, length)
        while position < stop:
            if self.trie.backward:
                position = length - self.match(length - position)
            else:
                position = self.match(position) if self.lattice is None else self.weigh(position)
        return position

    @cython.cfunc
    def tokens(self) -> list[str]:
        marks, length = self.cuts.marks, self.cuts.length
        position: cython.Py_ssize_t = self.advance(0) if length < BATCH else 0
        while position < length:
            PyErr_CheckSignals()
            with cython.nogil:
                position = self.advance(position)
        ends = cython.declare(cython.Py_ssize_t[513])
        made: cython.Py_ssize_t = 0
        for i in range(length):
            made += (marks[i] & BLANK == 0) & (marks[i + 1] >= BLANK)
        tokens = PyList_New(made)
        start: cython.Py_ssize_t = 0
        made = 0
        for position in range(0, length, 512):
            count: cython.Py_ssize_t = 0
            for end in range(position + 1, min(position + 512, length) + 1):
                ends[count] = end
                count += marks[end] >= BLANK
            for i in range(count):
                if not marks[start] & BLANK:
                    token = _slice(self.cuts, start, ends[i])
                    Py_INCREF(token)
                    PyList_SET_ITEM(tokens, made, token)
                    made += 1
                start = ends[i]
        return tokens


@cython.final
@cython.cclass
class Matcher:
    """Cuts by maximum matching, in the trie's direction, or else by the best path.

    For that, `unknown` gives the scores of an unknown word's first and further letters.
    """

    trie: Trie
    lexicon: Lexicon
    scripts: cython.int
    unknown: tuple[float, float] | None
    spare: _Reader  # It is taken and put back under the GIL.

    def __init__(
        self,
        trie: Trie,
        lexicon: Lexicon,
        scripts: cython.int,
        unknown: tuple[float, float] | None,
    ) -> None:
        self.trie, self.lexicon, self.scripts, self.unknown = trie, lexicon, scripts, unknown

    def split(self, text: str, steps: list[Any] | None = None) -> list[str]:
        """`steps` gets each word's two ends and score, and the best path with its ends swapped."""
        cuts = find_cuts(text, self.lexicon, self.scripts)
        reader: _Reader = self.spare
        self.spare = None  # type: ignore[assignment]
        if reader is None:
            reader = _Reader(self.trie)
            if self.unknown:
                reader.lattice = Lattice()
                reader.opening, reader.continuing = self.unknown
        reader.cuts, reader.steps, reader.base = cuts, steps, 0
        tokens = reader.tokens()
        if cuts.length < BATCH:  # A longer text may have grown the lattice.
            reader.cuts = reader.steps = None
            self.spare = reader
        return tokens


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_space(letter: cython.Py_UCS4) -> cython.bint:
    return letter == " " or ((letter < " " or "~" < letter <= "\u3000") and letter.isspace())


@cython.cfunc
@cython.exceptval(check=False)
def _cell(line: str, separator: cython.Py_UCS4, column: cython.Py_ssize_t) -> Extent:
    """Return where a cell is, without its spaces. As a separator, a space is any run of them."""
    size: cython.Py_ssize_t = len(line)
    start: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t = -1
    for _ in range(column + 1):
        start = min(end + 1, size)
        while (
            start < size
            and _is_space(line[start])
            and (separator == " " or line[start] != separator)
        ):
            start += 1
        end = start
        while end < size and not (
            _is_space(line[end]) if separator == " " else line[end] == separator
        ):
            end += 1
    while end > start and _is_space(line[end - 1]):
        end -= 1
    return Extent(start, end)


@cython.cfunc
@cython.exceptval(check=False)
def _number(line: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.double:
    """Return the value of up to 15 digits, or else -1."""
    value: cython.double = 0
    for i in range(start, end):
        if not "0" <= line[i] <= "9":
            return -1
        value = 10 * value + (ord(line[i]) - ord("0"))
    return value if 0 < end - start <= 15 else -1


def add_counts(
    rows: list[Any],
    first: cython.Py_ssize_t,
    separator: cython.Py_UCS4,
    word_column: cython.Py_ssize_t,
    count_column: cython.Py_ssize_t,
    counts: dict[str, Any],
) -> list[int]:
    """Add each line's word and its count in digits. Return the lines that are not so plain."""
    others = []
    for number in range(max(first, 0), len(rows)):
        line: str = rows[number] or ""
        cell, digits = _cell(line, separator, word_column), _cell(line, separator, count_column)
        count = _number(line, digits.start, digits.end)
        if count < 0 or cell.end <= cell.start or line[0] == "#" or '"' in line:
            others.append(number)
            continue
        word, known = PyUnicode_Substring(line, cell.start, cell.end), len(counts)
        total = counts.setdefault(word, count)
        if len(counts) == known:
            counts[word] = total + count
    return others
