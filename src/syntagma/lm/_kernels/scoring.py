"""Sentences as rows of word numbers, and their probabilities by a trie with backoff weights."""

from collections.abc import Iterable
from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.dict import PyDict_GetItemWithError
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.list import PyList_GET_ITEM
from cython.cimports.cpython.mem import PyMem_Free, PyMem_Malloc
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_GET_LENGTH
from cython.cimports.libc.math import log2
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.core._kernels.memory import is_compact_ascii, prefetch

from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError

START = cython.declare(cython.int, 0)
END = cython.declare(cython.int, 1)
UNKNOWN = cython.declare(cython.int, 2)
BLOCK = cython.declare(cython.int, 1024)  # Words that are scored together.
AHEAD = cython.declare(cython.int, 24)  # Look-ups whose memory is on its way.
TINY = cython.declare(cython.double, 1e-150)  # Its square is still a normal number.
MIX = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
ONES = cython.declare(cython.ulonglong, 0x0101010101010101)

Slot = cython.struct(word=cython.int, node=cython.int)
Spelling = cython.struct(key=cython.ulonglong, code=cython.int)
Walk = cython.struct(place=cython.int, node=cython.int, key=cython.ulonglong)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def eight(at: cython.p_uchar) -> cython.ulonglong:
    """Return eight bytes, the first lowest. Compilers make this one load."""
    low: cython.ulonglong = at[0] | at[1] << 8 | at[2] << 16 | cython.cast(cython.uint, at[3]) << 24
    top: cython.ulonglong = at[4] | at[5] << 8 | at[6] << 16 | cython.cast(cython.uint, at[7]) << 24
    return low | top << 32


@cython.cfunc
@cython.exceptval(check=False)
def spelled(at: cython.p_uchar, key: cython.p_ulonglong) -> cython.int:
    """Return the length of the word that a space or a control character ends, and set its key.

    Under eight bytes, the key is the word itself. A longer one is known by a 63-bit hash.
    """
    length: cython.int = 0
    mixed: cython.ulonglong = 0
    while True:
        chunk = eight(at + length)
        blanks = (chunk - 33 * ONES) & ~chunk & (ONES << 7)
        if blanks:
            mask = ((blanks & (~blanks + 1)) >> 7) - 1
            key[0] = mixed ^ (chunk & mask)
            return length + cython.cast(cython.int, ((mask & ONES) * ONES) >> 56)
        mixed = stirred(stirred(mixed ^ chunk)) | ONES << 63
        length += 8


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def stirred(key: cython.ulonglong) -> cython.ulonglong:
    key *= MIX
    return key ^ key >> 32


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def pair(parent: cython.int, word: cython.int) -> cython.ulonglong:
    return stirred(cython.cast(cython.ulonglong, parent) << 32 | word) * MIX


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def slot_of(key: cython.ulonglong, size: cython.ulonglong) -> cython.Py_ssize_t:
    return (key >> 32) * size >> 32


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def bits_of(key: cython.ulonglong) -> cython.ulonglong:
    """Return the three bits that stand for a key in its word of the Bloom filter."""
    one: cython.ulonglong = 1
    return one << (key >> 14 & 63) | one << (key >> 20 & 63) | one << (key >> 26 & 63)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def times(first: cython.double, second: cython.double) -> cython.double:
    """Multiply, but never underflow to 0."""
    product = first * second
    return TINY if product < TINY and first > 0 and second > 0 else product


def located(row: int) -> str | None:
    return f"sentence {row}" if row else None


@cython.final
@cython.cclass
class Coder:
    """Numbers the words of sentences, and puts the marks around them."""

    ids = cython.declare(dict, visibility="readonly")
    characters: cython.bint
    ends: cython.bint
    growing: cython.bint  # Whether a new word gets a number, or is unknown.
    spellings: cython.pointer[Spelling]  # Finds a word within a line, with no string made.
    size: cython.Py_ssize_t
    owner: object

    def __init__(self, ids: Any, characters: bool, ends: bool, growing: bool = False) -> None:
        self.ids, self.characters, self.ends, self.growing = ids, characters, ends, growing

    def encode(self, sentences: Iterable[Any], keep_empty: bool) -> bytes:
        out = Ints()
        row: cython.Py_ssize_t
        for row, sentence in enumerate(sentences, 1):
            first = out.size
            if not self.add(sentence, out, row) and not keep_empty:
                out.size = first
            if not row & 1023:
                PyErr_CheckSignals()
        return out.to_bytes()

    @cython.cfunc
    @cython.exceptval(-1)
    def add(self, sentence: Any, out: Ints, row: cython.Py_ssize_t) -> cython.int:
        """Append a sentence, and return its length."""
        words: list[Any] = sentence if type(sentence) is list else self.listed(sentence, row)
        if not self.spellings and not self.growing:
            self.spell()
        size = len(words)
        first = out.add(size + 2)
        key: cython.ulonglong = 0
        for i in range(size):
            prefetch(PyList_GET_ITEM(words, i))
        for i in range(size):
            word = words[i]
            if self.spellings and type(word) is str and is_compact_ascii(word):
                # As in strlen, an aligned read that has the closing 0 stays within its block.
                text = cython.cast(cython.p_uchar, PyUnicode_DATA(word))
                if not cython.cast(cython.size_t, text) & 7:
                    width = spelled(text, cython.address(key))
                    if width == PyUnicode_GET_LENGTH(word) and width:
                        out.data[first + 1 + i] = self.entry(key).code
                        continue
            out.data[first + 1 + i] = self.number(word, row)
            if len(words) != size:
                raise ArgumentError("it changed while it was read", at=located(row))
        return self.close(out, first, size, row)

    @cython.cfunc
    def listed(self, sentence: Any, row: cython.Py_ssize_t) -> list[Any]:
        if isinstance(sentence, str) and not self.characters:
            raise ArgumentTypeError(
                f"expected a list of words, but got the string {sentence[:30]!r}",
                at=located(row),
                fix="Give each sentence as a list, such as word_tokenize(text)",
            )
        if isinstance(sentence, bytes) or not isinstance(sentence, Iterable):
            cause = f"expected a sentence, but got {type(sentence).__name__}"
            raise ArgumentTypeError(cause, at=located(row))
        return list(sentence)

    @cython.cfunc
    @cython.exceptval(-1)
    def number(self, word: Any, row: cython.Py_ssize_t) -> cython.int:
        found = PyDict_GetItemWithError(self.ids, word) if type(word) is str else cython.NULL
        if found:
            return cython.cast(object, found)
        if type(word) is not str:
            text = word if isinstance(word, str) else getattr(word, "text", None)  # A Doc's token.
            if not isinstance(text, str):
                cause = (
                    f"a word must be a string, but one is the {type(word).__name__} {word!r:.40}"
                )
                fix = "Drop any tags; n-grams go to perplexity in one flat list"
                raise ArgumentTypeError(
                    cause, at=located(row), fix=fix if type(word) is tuple else None
                )
            word = str.__str__(text)
        if self.characters and len(word) != 1 and word not in self.ids:
            cause = f"this is a model of characters, but {word[:30]!r} is not one"
            raise ArgumentTypeError(cause, at=located(row), fix="Give each sentence as a string")
        if self.growing:
            return self.ids.setdefault(word, len(self.ids))
        return self.ids.get(word, UNKNOWN)

    @cython.cfunc
    @cython.exceptval(-1)
    def close(
        self, out: Ints, first: cython.int, size: cython.int, row: cython.Py_ssize_t
    ) -> cython.int:
        """Put one mark at each end of the `size` words after `first`, whatever marks they had."""
        codes = out.data + first
        marks: cython.int = 0
        for i in range(1, size + 1):
            marks += codes[i] <= END
        if marks:
            skipped: cython.int = 0
            while skipped < size and codes[skipped + 1] == START:
                skipped += 1
            while size > skipped and codes[size] == END:
                size, marks = size - 1, marks - 1
            if marks > skipped:
                cause = "<s> and </s> mark the ends of a sentence, but one is inside it"
                raise ArgumentError(cause, at=located(row), fix="Split it there, or drop it")
            size -= skipped
            for i in range(1, size + 1):
                codes[i] = codes[i + skipped]
        codes[0], codes[size + 1] = START, END
        out.size = first + size + 1 + self.ends
        return size

    @cython.cfunc
    @cython.exceptval(-1)
    def add_line(self, line: Any, out: Ints, room: Ints, row: cython.Py_ssize_t) -> cython.int:
        """Append a line with spaces between its words. `room` is for a padded copy."""
        if self.characters or not isinstance(line, str):
            return self.add(line, out, row)
        if not self.spellings:
            self.spell()
        length: cython.Py_ssize_t
        if is_compact_ascii(line):
            source, length = PyUnicode_DATA(line), PyUnicode_GET_LENGTH(line)
        else:
            data: bytes = str.encode(line, "utf-8", "surrogatepass")
            source, length = cython.cast(cython.p_char, data), len(data)
        if length >= 1 << 30:
            raise LimitError("the line has over a billion bytes", at=located(row))
        room.size = 0
        room.add(length // 4 + 4)
        text = cython.cast(cython.p_uchar, room.data)
        memcpy(text, source, length)
        memset(text + length, 0, 8)
        first = out.add(length // 2 + 3)
        codes = out.data + first + 1
        size: cython.int = 0
        key: cython.ulonglong = 0
        at: cython.Py_ssize_t = 0
        while at < length:
            width = spelled(text + at, cython.address(key))
            if width:
                codes[size] = self.entry(key).code
                size += 1
            at += width + 1
        return self.close(out, first, size, row)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def entry(self, key: cython.ulonglong) -> cython.pointer[Spelling]:
        """Return the entry with a key, or else an empty one, whose word is the unknown one."""
        entry = self.spellings + slot_of(key * MIX, self.size)
        while entry.key != key and entry.key:
            entry += 1
        return entry

    @cython.cfunc
    def spell(self) -> None:
        words = [name.encode("utf-8", "surrogatepass") + bytes(8) for name in self.ids]
        owner: cython.uchar[::1] = np.zeros(5 * len(words) * cython.sizeof(Spelling), np.uint8)
        if self.spellings:  # Another thread was quicker.
            return
        self.owner, self.size = owner, 4 * len(words)
        self.spellings = cython.cast(cython.pointer[Spelling], cython.address(owner[0]))
        for i in range(5 * len(words)):
            self.spellings[i].code = UNKNOWN
        key: cython.ulonglong = 0
        for i in range(len(words)):
            word: bytes = words[i]
            if 0 < spelled(word, cython.address(key)) == len(word) - 8:
                entry = self.entry(key)
                entry.key, entry.code = key, i


@cython.final
@cython.cclass
class Scorer:
    """Scores by word numbers, which `ids` gives. A state is a node of the trie, or -1 for none.

    N-grams are found by bisection, until there have been enough searches to pay for a hash table.
    """

    coder: Coder
    ids = cython.declare(dict, visibility="readonly")
    words: cython.const[cython.int][::1]
    starts: cython.const[cython.int][::1]
    shorter: cython.const[cython.int][::1]
    probabilities: cython.const[cython.double][::1]
    backoffs: cython.const[cython.double][::1]
    depth: cython.int
    inner: cython.int  # The nodes before this one can be contexts.
    types: cython.int
    searches: cython.Py_ssize_t
    sieve: cython.p_ulonglong  # A Bloom filter, small enough for the cache.
    sieve_size: cython.Py_ssize_t
    slots: cython.pointer[Slot]
    size: cython.Py_ssize_t
    owner: object

    def __init__(self, coder: Coder, trie: Any, probabilities: Any, backoffs: Any) -> None:
        self.coder, self.ids, self.depth, self.types = coder, coder.ids, trie.depth, trie.bounds[1]
        self.words, self.starts, self.shorter = trie.words, trie.starts, trie.shorter
        self.probabilities, self.backoffs, self.inner = probabilities, backoffs, len(backoffs)

    @cython.cfunc
    @cython.exceptval(-1)
    def expect(self, searches: cython.Py_ssize_t) -> cython.int:
        self.searches += searches
        if self.slots or 16 * self.searches < self.words.shape[0]:
            return 0
        entries = self.words.shape[0] - self.types
        size, sieve_size = 2 * entries + 1, entries // 6 + 1
        # With the spare slots, no probe needs a test for the end. Untouched, they take no memory.
        owner: cython.ulonglong[::1] = np.zeros(sieve_size + size + entries, np.uint64)
        if self.slots:  # Another thread was quicker.
            return 0
        self.owner, self.size, self.sieve_size = owner, size, sieve_size
        self.sieve = cython.address(owner[0])
        self.slots = cython.cast(cython.pointer[Slot], self.sieve + sieve_size)
        parent: cython.int
        for parent in range(self.inner):
            for node in range(self.starts[parent], self.starts[parent + 1]):
                key = pair(parent, self.words[node])
                self.sieve[slot_of(key, sieve_size)] |= bits_of(key)
                slot = self.slots + slot_of(key, size)
                while slot.node:
                    slot += 1
                slot.word, slot.node = self.words[node], node
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def find(self, parent: cython.int, word: cython.int, key: cython.ulonglong) -> cython.int:
        """Return the node that extends `parent` by `word`, or 0."""
        if self.slots:
            slot = self.slots + slot_of(key, self.size)
            while slot.node and not (
                slot.word == word and self.starts[parent] <= slot.node < self.starts[parent + 1]
            ):
                slot += 1
            return slot.node
        at: cython.int = self.starts[parent]
        size: cython.int = self.starts[parent + 1] - at
        while size > 1:
            half = size >> 1
            at += half * (self.words[at + half] <= word)
            size -= half
        return at if size and self.words[at] == word else 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def answer(self, state: cython.int, word: cython.int, weight: cython.p_double) -> cython.int:
        """Return the longest n-gram that has `word`, and set the backoff `weight` on the way."""
        weight[0] = 1
        while state >= 0:
            node = self.find(state, word, pair(state, word))
            if node:
                return node
            weight[0] = times(weight[0], self.backoffs[state])
            state = self.shorter[state]
        return word

    @cython.cfunc
    @cython.exceptval(check=False)
    def after(self, state: cython.int, node: cython.int) -> cython.int:
        """Return the shortest context that predicts as `node` does, so that equal states merge."""
        if node >= self.inner:
            unused: cython.double = 0
            if state < 0:
                return -1
            node = self.answer(self.shorter[state], self.words[node], cython.address(unused))
        while node >= 0 and self.starts[node] == self.starts[node + 1] and self.backoffs[node] == 1:
            node = self.shorter[node]
        return node

    @cython.cfunc
    @cython.exceptval(-1)
    def move(self, state: cython.p_int, word: cython.int, weight: cython.p_double) -> cython.int:
        if not (-1 <= state[0] < self.inner and 0 <= word < self.types):
            cause = f"this model has no state {state[0]} or no word numbered {word}"
            raise ArgumentError(cause, fix="Use the states and numbers that it gave")
        self.expect(1)
        node = self.answer(state[0], word, weight)
        state[0] = self.after(state[0], node)
        return node

    def step(self, state: cython.int, word: cython.int) -> tuple[int, float, float, int]:
        """Return the node that answers, the backoff weight, the probability, and the next state."""
        weight: cython.double = 1
        node = self.move(cython.address(state), word, cython.address(weight))
        return node, weight, times(weight, self.probabilities[node]), state

    def advance(self, state: cython.int, word: cython.int) -> tuple[float, int]:
        """Return the base 2 logarithm of a word's probability, and the next state."""
        weight: cython.double = 1
        node = self.move(cython.address(state), word, cython.address(weight))
        return log2(times(weight, self.probabilities[node])), state

    def state(self, words: Iterable[int]) -> int:
        state: cython.int = -1
        weight: cython.double = 1
        for word in words:
            self.move(cython.address(state), word, cython.address(weight))
        return state

    def usual(self, word: Any, context: Any, order: cython.Py_ssize_t) -> Any:
        """Return the `probability`, or `None` if the context is short or an end mark takes part."""
        if type(context) is not tuple and type(context) is not list:
            return None
        size: cython.Py_ssize_t = len(context)
        if size + 1 < order or word == "</s>" or (size and context[size - 1] == "</s>"):
            return None
        return self.probability(word, context)

    @cython.ccall
    def probability(self, word: Any, context: Any) -> cython.double:
        """This one takes the words themselves."""
        state: cython.int = -1
        weight: cython.double = 1
        size: cython.Py_ssize_t = len(context)
        for i in range(max(0, size + 1 - self.depth), size):
            code = self.coder.number(context[i], 0)
            self.move(cython.address(state), code, cython.address(weight))
        node = self.answer(state, self.coder.number(word, 0), cython.address(weight))
        return times(weight, self.probabilities[node])

    def candidates(self, state: cython.int, words: Iterable[int], after: list[int]) -> list[float]:
        """Return the base 2 logarithm of the probability of each word, with those `after` it."""
        scores = []
        weight: cython.double = 1
        for word in words:
            now: cython.int = state
            total: cython.double = 0
            for i in range(len(after) + 1):
                code: cython.int = after[i - 1] if i else word
                node = self.move(cython.address(now), code, cython.address(weight))
                total += log2(times(weight, self.probabilities[node]))
            scores.append(total)
        return scores

    def sentence(self, sentence: Any, split: cython.bint) -> float:
        scores: list[float] = []
        codes = Ints.__new__(Ints)
        if split:
            self.coder.add_line(sentence, codes, Ints.__new__(Ints), 0)
        else:
            self.coder.add(sentence, codes, 0)
        self.flush(codes, scores)
        return scores[0]

    def sentences(self, sentences: Iterable[Any], split: cython.bint) -> tuple[list[float], int]:
        """Return the base 2 logarithm of each one's probability, and the number of predictions."""
        scores: list[float] = []
        codes, room = Ints(), Ints()
        row: cython.Py_ssize_t
        predictions: cython.Py_ssize_t = 0
        for row, sentence in enumerate(sentences, 1):
            if type(sentences) is list and row + 2 < len(cython.cast(list, sentences)):
                ahead = cython.cast(cython.p_char, PyList_GET_ITEM(sentences, row + 2))
                prefetch(ahead)
                prefetch(ahead + 64)
            if split:
                predictions += self.coder.add_line(sentence, codes, room, row) + self.coder.ends
            else:
                predictions += self.coder.add(sentence, codes, row) + self.coder.ends
            if codes.size >= BLOCK:
                self.flush(codes, scores)
                PyErr_CheckSignals()
        self.flush(codes, scores)
        return scores, predictions

    @cython.cfunc
    @cython.exceptval(-1)
    def flush(self, row: Ints, scores: list[float]) -> cython.int:
        size = row.add(1)
        row.data[size], row.size = START, 0
        self.expect(size)
        each = cython.cast(
            cython.p_double,
            PyMem_Malloc(size * (cython.sizeof(cython.double) + cython.sizeof(Walk))),
        )
        if not each:
            raise MemoryError
        try:
            self.predict(row.data, size, each, cython.cast(cython.pointer[Walk], each + size))
            total: cython.double = 0
            product: cython.double = 1
            for i in range(1, size + 1):
                if row.data[i] == START:
                    scores.append(total + log2(product))
                    total, product = 0, 1
                else:
                    product *= each[i]
                    if product < TINY:
                        total, product = total + log2(product), 1
        finally:
            PyMem_Free(each)
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def predict(
        self,
        codes: cython.p_int,
        size: cython.int,
        out: cython.p_double,
        walks: cython.pointer[Walk],
    ) -> cython.void:
        """Set the probability of each word, an order at a time.

        Unlike the steps from state to state, these look-ups do not wait for one another.
        """
        probabilities = cython.address(self.probabilities[0])
        alive: cython.int = 0
        for i in range(size):
            prefetch(probabilities + codes[i])
            walks[alive].place, walks[alive].node = i + 1, codes[i]
            alive += codes[i + 1] != START
        for i in range(size):
            out[i] = probabilities[codes[i]]
        for _ in range(1, self.depth):
            backoffs = cython.address(self.backoffs[0])
            for j in range(alive):
                walks[j].key = pair(walks[j].node, codes[walks[j].place])
                prefetch(self.sieve + slot_of(walks[j].key, self.sieve_size))
                prefetch(backoffs + walks[j].node)
            count, alive = alive, 0
            for j in range(count):  # Each backs off, until its n-gram is found.
                walk = walks[j]
                out[walk.place] = times(out[walk.place], backoffs[walk.node])
                walks[alive] = walk
                if self.slots:
                    alive += not bits_of(walk.key) & ~self.sieve[slot_of(walk.key, self.sieve_size)]
                else:
                    alive += 1
            for j in range(-AHEAD, alive):
                if j + AHEAD < alive:
                    prefetch(self.slots + slot_of(walks[j + AHEAD].key, self.size))
                    prefetch(cython.address(self.starts[walks[j + AHEAD].node]))
                if j >= 0:
                    walks[j].node = self.find(walks[j].node, codes[walks[j].place], walks[j].key)
                    prefetch(probabilities + walks[j].node)
            count, alive = alive, 0
            for j in range(count):
                place, node = walks[j].place, walks[j].node
                if node:
                    out[place] = probabilities[node]
                    walks[alive].place, walks[alive].node = place + 1, node
                    alive += codes[place + 1] != START
