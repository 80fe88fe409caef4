"""The likeliest morphemes of a word, by a hidden Markov model that leans to the word's tag."""

from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_Substring
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.decode._kernels.sequences import Edge, Lattice

MOST_TAGS = 63
LONGEST_WORD = 40
LETTERS, DIGITS, LATIN = 0, 1, 2  # The kinds of an unknown morpheme.
LENGTHS = 6  # Longer unknown morphemes count as this long.

_ASTRAY = cython.declare(cython.float, 1)  # The cost of a step that the word's tag does not have.
_NEW_LETTER = cython.declare(cython.float, 13)  # The cost of one that no known morpheme has.

Node = cython.struct(
    start=cython.int, end=cython.int, last=cython.int, piece=cython.int, earlier=cython.int
)


@cython.ccall
@cython.exceptval(check=False)
def kind_of(letter: cython.Py_UCS4) -> cython.int:
    if ord(letter) > 127:
        return 0
    return 2 if letter.isalpha() else 1


@cython.final
@cython.cclass
class Piece:
    """Morphemes that cannot be cut apart, as 했 is 하+았. A `tail` first ends an unknown stem."""

    lemma: str
    tags: bytes
    cost: cython.float
    tail: cython.bint

    def __init__(self, lemma: str, tags: bytes, cost: float, tail: bool) -> None:
        self.lemma, self.tags, self.cost, self.tail = lemma, tags, cost, tail


@cython.final
@cython.cclass
class Analyser:
    """The last row and column of `steps` are a word's ends. `unknown` is by kind, size and tag."""

    pieces: dict[str, list[Piece]]
    letters: dict[str, float]  # The cost of each in an unknown morpheme.
    steps: cython.const[cython.float][:, ::1]
    unknown: cython.const[cython.float][:, :, ::1]
    usual: cython.int  # The tag of most unknown morphemes.

    def __init__(
        self, pieces: dict[str, list[Piece]], letters: dict[str, float], steps: Any, unknown: Any
    ) -> None:
        self.pieces, self.letters, self.steps, self.unknown = pieces, letters, steps, unknown
        self.usual = unknown[0, 1].argmin()

    def lemma(self, tags: bytes, word: str) -> str:
        """Return the morphemes of a word, joined by plus signs. `tags` are those expected."""
        if word.isascii() or len(word) > LONGEST_WORD:
            return word
        search: _Search = _Search.__new__(_Search)
        search.begin(self, tags)
        size: cython.int = len(word)
        for i in range(size):
            cost: cython.float = self.letters.get(word[i], _NEW_LETTER)
            search.spelling[i + 1] = search.spelling[i] + cost
        for start in range(size):
            if search.latest[start] >= 0:
                search.add_from(word, start)
        return search.result(word)


@cython.final
@cython.cclass
class _Search:
    """Each candidate piece is a node of the lattice. Those that end at one place are linked."""

    model: Analyser
    lattice: Lattice
    store: Ints
    used: list[Piece]
    expected: cython.ulonglong[64]  # For each tag, a bit for each that the word's tag has next.
    latest: cython.int[41]  # The last node that ends at each offset.
    spelling: cython.float[41]  # The cost of the letters before each offset.
    edge: cython.int

    @cython.cfunc
    def begin(self, model: Analyser, tags: bytes) -> None:
        self.model, self.lattice, self.store, self.used = model, Lattice(), Ints(), []
        self.edge = model.steps.shape[0] - 1
        one: cython.ulonglong = 1
        before: cython.int = self.edge
        tag: cython.uchar
        for tag in tags:
            self.expected[before] |= one << tag
            before = tag
        self.expected[before] |= one << self.edge
        for i in range(41):
            self.latest[i] = -1
        self.node(0, 0, self.edge, -1)

    @cython.cfunc
    @cython.exceptval(-1)
    def node(
        self, start: cython.int, end: cython.int, last: cython.int, piece: cython.int
    ) -> cython.int:
        number: cython.int = self.store.add(5) // 5
        nodes = cython.cast(cython.pointer[Node], self.store.data)
        nodes[number] = Node(start, end, last, piece, self.latest[end])
        self.latest[end] = number
        self.lattice.extend(number + 1)
        return number

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def step(self, before: cython.int, after: cython.int) -> cython.float:
        return self.model.steps[before, after] + (
            0 if self.expected[before] >> after & 1 else _ASTRAY
        )

    @cython.cfunc
    def link(
        self,
        target: cython.int,
        source: cython.int,
        tag: cython.int,
        cost: cython.float,
        tail: cython.bint,
    ) -> None:
        nodes = cython.cast(cython.pointer[Node], self.store.data)
        while source >= 0:
            if not tail or (source and nodes[source].piece < 0 and nodes[source].last == tag):
                score = -cost - (0 if tail else self.step(nodes[source].last, tag))
                edge = Edge(source, target, score)
                self.lattice.add(cython.address(edge), 1)
            source = nodes[source].earlier

    @cython.cfunc
    def add_from(self, word: str, start: cython.int) -> None:
        size: cython.int = len(word)
        kind, source = kind_of(word[start]), self.latest[start]
        even: cython.bint = True
        piece: Piece
        for end in range(start + 1, size + 1):
            last = kind_of(word[end - 1])
            even = even and last == kind
            if last and end < size and kind_of(word[end]) == last:
                continue  # A number or a Latin word stays whole.
            pieces = self.model.pieces.get(PyUnicode_Substring(word, start, end))
            for piece in pieces or ():
                tags: cython.p_const_uchar = piece.tags
                count: cython.int = len(piece.tags)
                cost = piece.cost
                for i in range(1, count):
                    cost += self.step(tags[i - 1], tags[i])
                target = self.node(start, end, tags[count - 1], len(self.used))
                self.used.append(piece)
                self.link(target, source, tags[0], cost, piece.tail)
            spelling: cython.float = 3 if kind else self.spelling[end] - self.spelling[start]
            for tag in range(self.edge if even else 0):
                length: cython.int = 1 if kind else end - start
                cost = self.model.unknown[kind, min(length, 6) - 1, tag]
                if cost < 20 and (kind or self.expected[tag] or tag == self.model.usual):
                    target = self.node(start, end, tag, -1)
                    self.link(target, source, tag, cost + spelling, False)

    @cython.cfunc
    def result(self, word: str) -> str:
        size: cython.int = len(word)
        source = self.latest[size]
        node: cython.Py_ssize_t = self.node(size, size, self.edge, -1)
        self.link(node, source, self.edge, 0, False)
        nodes = cython.cast(cython.pointer[Node], self.store.data)
        node = self.lattice.arrivals[node].source
        lemma, joint = "", ""
        piece: Piece
        while node > 0:
            if nodes[node].piece < 0:
                lemma = (
                    PyUnicode_Substring(word, nodes[node].start, nodes[node].end) + joint + lemma
                )
                joint = "+"
            else:
                piece = self.used[nodes[node].piece]
                lemma, joint = piece.lemma + joint + lemma, "" if piece.tail else "+"
            node = self.lattice.arrivals[node].source
        return lemma or word
