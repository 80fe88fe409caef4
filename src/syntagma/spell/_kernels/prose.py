"""The passes over a whole text: finding its words of prose, and the doubtful ones among them."""

import unicodedata
from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND, PyUnicode_Substring
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.tokenize._kernels.source import read_point

# What stands for a sentence's end, a pause, a number, and anything else that is not a word.
STOP, PAUSE, NUMBER, OTHER = MARKS = (".", ",", "0", "#")
# A word's flags: it is joined to another by a hyphen, or cut short by an apostrophe or a hyphen.
JOINED, CLIPPED = 1, 2

BIT = cython.declare(cython.double, 0.6931471805599453)
WINDOW = cython.declare(cython.int, 5)
FOREIGN_LETTER = cython.declare(cython.double, 2.3)  # A letter's cost in another language.
MOST_FOREIGN = cython.declare(cython.double, 5)  # The most that one word tells of that.

BLANK = cython.declare(cython.int, 0)
LETTER = cython.declare(cython.int, 1)
APOSTROPHE = cython.declare(cython.int, 2)
HYPHEN = cython.declare(cython.int, 3)
END = cython.declare(cython.int, 4)
COMMA = cython.declare(cython.int, 5)
DASH = cython.declare(cython.int, 6)
QUOTE = cython.declare(cython.int, 7)
DIGIT = cython.declare(cython.int, 8)
CODE = cython.declare(cython.int, 9)


def _classify(letter: str) -> int:
    category = unicodedata.category(letter)
    if letter.isspace() or letter in "\ufeff\u200b":
        return BLANK
    if category[0] in "LM" or letter in "\u200c\u200d\xad":
        return LETTER
    for letters, kind in [
        ("'’", APOSTROPHE),
        ("-‐‑", HYPHEN),
        (".!?।。！？؟", END),
        (",;:()،，、", COMMA),
        ("—–…", DASH),
        ('"`*[]¿¡', QUOTE),
    ]:
        if letter in letters:
            return kind
    if category in ("Pi", "Pf", "So", "Sk") and letter != "^":
        return QUOTE
    return DIGIT if category[0] == "N" else CODE


_LATIN = cython.declare(cython.uchar[256])
for _point in range(256):
    _LATIN[_point] = _classify(chr(_point))


_MARK_CODES = cython.declare(dict, {mark: i for i, mark in enumerate(MARKS)})


@cython.final
@cython.no_gc
@cython.cclass
class Tokens:
    """The words and the marks in some `spans` of a text. A `STOP` comes first, and at a blank line.

    `names` has each distinct token, `MARKS` first, and a token's code is its place there.
    """

    names = cython.declare(list, visibility="readonly")
    text: str
    kinds: dict[str, int]
    numbers: dict[str, int]
    rows: Ints  # For each token, its code, its offset and its flags.
    last: cython.int

    def __cinit__(self) -> None:
        self.rows = Ints.__new__(Ints)

    def __init__(self, text: str, spans: list[tuple[int, int]]) -> None:
        self.text, self.kinds, self.last, self.rows.size = text, {}, 1, 0
        self.names, self.numbers = [*MARKS], _MARK_CODES.copy()
        self.add(0, 0, 0)
        for start, stop in spans:
            if not 0 <= start <= stop <= len(text):
                raise IndexError("a span is outside the text")
            self.add_span(start, stop)

    def __len__(self) -> int:
        return self.rows.size // 3

    @cython.cfunc
    @cython.exceptval(-1)
    def cell(self, at: cython.Py_ssize_t, column: cython.int) -> cython.int:
        if not 0 <= at < self.rows.size // 3:
            raise IndexError(f"there is no token {at}")
        return self.rows.data[3 * at + column]

    def word(self, at: cython.Py_ssize_t) -> str:
        """Return a token, or nothing past the end."""
        return self.names[self.cell(at, 0)] if at < self.rows.size // 3 else ""

    def start(self, at: cython.Py_ssize_t) -> int:
        return self.cell(at, 1)

    def flags(self, at: cython.Py_ssize_t) -> int:
        return self.cell(at, 2)

    def codes(self) -> Any:
        return memoryview(self.rows.to_bytes()).cast("i")[::3]

    @cython.cfunc
    @cython.inline
    def kind(self, at: cython.Py_ssize_t) -> cython.int:
        letter: cython.Py_UCS4 = read_point(
            PyUnicode_KIND(self.text), PyUnicode_DATA(self.text), at
        )
        if ord(letter) < 256:
            return _LATIN[ord(letter)]
        if letter not in self.kinds:
            self.kinds[letter] = _classify(letter)
        return self.kinds[letter]

    @cython.cfunc
    def add(self, code: cython.int, start: cython.int, flags: cython.int) -> cython.int:
        if code > 1 or self.last > code:  # Marks do not pile up.
            at = self.rows.add(3)
            self.rows.data[at], self.rows.data[at + 1], self.rows.data[at + 2] = code, start, flags
            self.last = code
        return 0

    @cython.cfunc
    def add_word(self, start: cython.int, end: cython.int, flags: cython.int) -> cython.int:
        word = PyUnicode_Substring(self.text, start, end)
        code: cython.int = self.numbers.setdefault(word, len(self.names))
        if code == len(self.names):
            self.names.append(word)
        return self.add(code, start, flags)

    @cython.cfunc
    def add_marks(self, start: cython.int, end: cython.int, pause: cython.bint) -> cython.int:
        for i in range(start, end):
            kind = self.kind(i)
            if kind == END:
                self.add(0, i, 0)
            elif COMMA <= kind <= DASH or (kind == HYPHEN and pause):
                self.add(1, i, 0)
        return 0

    @cython.cfunc
    def add_piece(self, start: cython.int, end: cython.int) -> cython.int:
        """Add what lies between two blanks or dashes."""
        first: cython.int = start
        last: cython.int = end
        while first < end and APOSTROPHE <= self.kind(first) <= QUOTE:
            first += 1
        while last > first and APOSTROPHE <= self.kind(last - 1) <= QUOTE:
            last -= 1
        # As in .gitignore, --verbose, 'tis, main() and goin'.
        before: cython.int = self.kind(first - 1) if start < first < end else BLANK
        after: cython.int = self.kind(last) if last < end else BLANK
        is_prose: cython.bint = before != END or (first - start > 1 and self.kind(start) == END)
        is_prose = is_prose and not (last < end and self.text[last] == "(")
        flags: cython.int = 0
        for i in range(first, last):
            kind = self.kind(i)
            if kind == HYPHEN:
                flags = 1
            elif kind != LETTER and kind != APOSTROPHE:
                is_prose = False
        is_cut: cython.bint = before == APOSTROPHE and after == BLANK and last - first < 5
        if is_cut or before == HYPHEN or after == HYPHEN:
            flags |= 2
        elif after == APOSTROPHE and before != APOSTROPHE and first < last:
            flags |= 2 if self.text[last - 1] in "no" else 0
        if first < last and not is_prose:
            self.add(2 if self.kind(first) == DIGIT else 3, first, 0)
        elif first < last:
            self.add_marks(start, first, False)
            for i in range(first, last + 1):
                if i == last or (flags & 1 and self.kind(i) == HYPHEN):
                    if first < i:
                        self.add_word(first, i, flags)
                    first = i + 1
        else:
            last = start
        return self.add_marks(last, end, last == start)

    @cython.cfunc
    def add_chunk(self, start: cython.int, end: cython.int) -> cython.int:
        """Add what lies between two blanks. Dashes part words, unless it is an address or code."""
        for i in range(start, end):
            if self.kind(i) == CODE:
                return self.add_piece(start, end)
        i = start
        while i < end:
            stop = i
            while stop < end and self.text[stop] == self.text[i] and self.text[i] in "-.":
                stop += 1
            if self.kind(i) == DASH or (stop - i > 1 and start < i):
                self.add_piece(start, i)
                self.add(1, i, 0)
                start = max(stop, i + 1)
            i = max(stop, i + 1)
        return self.add_piece(start, end)

    @cython.cfunc
    def add_span(self, at: cython.int, stop: cython.int) -> cython.int:
        text = self.text
        breaks: cython.int = 0
        if at:
            self.add(3, at - 1, 0)
        while at < stop:
            start: cython.int = at
            letters: cython.bint = True
            while at < stop and (kind := self.kind(at)) != BLANK:
                letters &= kind == LETTER
                at += 1
            if start == at:
                breaks += text[at] == "\n" or (text[at] == "\r" and text[at + 1 : at + 2] != "\n")
                if breaks > 1:
                    self.add(0, at, 0)
                at += 1
                continue
            breaks = 0
            if letters:
                self.add_word(start, at, 0)
            else:
                self.add_chunk(start, at)
                PyErr_CheckSignals()
        return 0


@cython.final
@cython.cclass
class Sieve:
    """Picks out the few tokens that are worth weighing. Costs are in nats, and scores in bits.

    A word's number is its place in the lexicon, and its id that in the language model. `ids` and
    `alone`, a word's cost out of context, end with the entries of the marks and the unknown word.
    A word adds `extra` to the cost of its id. `firsts`, `meant` and `penalties` list its rivals.
    """

    advance: Any
    start: object
    common: dict[str, int]  # The numbers of frequent words, which spares a walk through the trie.
    ids: cython.const[cython.int][::1]
    alone: cython.const[cython.double][::1]
    extra: cython.const[cython.double][::1]
    firsts: cython.const[cython.longlong][::1]
    meant: cython.const[cython.int][::1]
    penalties: cython.const[cython.double][::1]

    def __init__(self, advance: Any, start: int, words: tuple[Any, ...], rivals: Any) -> None:
        self.advance, self.start = advance, start
        self.common, self.ids, self.alone, self.extra = words
        self.firsts, self.meant, self.penalties = rivals

    def look_up(
        self, tokens: Tokens, find: Any, number_of: Any
    ) -> tuple[list[int], list[int], list[int]]:
        """Return each token's number and id, and the places of the unknown words."""
        names, known = tokens.names, [-5, -4, -3, -2]
        for i in range(4, len(names)):
            found = self.common.get(names[i])
            if found is None:
                found = find(names[i].lower())
            known.append(number_of(names[i]) if found == -1 else found)
        codes = tokens.rows.data
        numbers, line, unknown = [], [], []
        for i in range(tokens.rows.size // 3):
            number: cython.int = known[codes[3 * i]]
            numbers.append(known[codes[3 * i]])
            line.append(self.ids[number if number >= 0 else self.ids.shape[0] + number])
            if number == -1:
                unknown.append(i)
        return numbers, line, unknown

    def excess(
        self,
        tokens: Tokens,
        numbers: list[Any],
        guesses: dict[int, Any],
        at: cython.Py_ssize_t,
    ) -> float:
        """Return how much more the words near a place cost here than in some other language."""
        total: cython.double = 0
        for i in range(max(at - WINDOW, 0), min(at + WINDOW + 1, len(numbers))):
            word: str = tokens.names[tokens.cell(i, 0)]
            number: cython.int = numbers[i]
            if word.islower() and (number >= 0 or i in guesses):
                cost: cython.double = self.alone[number] if number >= 0 else guesses[i].least
                total += min(cost - FOREIGN_LETTER * (len(word) + 1), MOST_FOREIGN)
        return total

    def suspects(
        self, numbers: list[Any], line: list[Any], fits: cython.double, close: cython.double
    ) -> list[int]:
        """Return the places of the words that a rival beats, or comes `close` to.

        A word is passed if its context makes it and the next word `fits` likelier than alone.
        """
        places = []
        size = len(line)
        costs = cython.declare(cython.double[4])  # Of the last tokens, by their places.
        gains = cython.declare(cython.double[4])
        states = [self.start] * 4
        for i in range(size + 2):
            costs[i & 3] = gains[i & 3] = 0
            if i < size:
                score, state = self.advance(states[i & 3], line[i])
                number: cython.int = numbers[i]
                states[(i + 1) & 3] = self.start if number == -5 else state
                costs[i & 3] = -BIT * cython.cast(cython.double, score)
                row = number if number >= 0 else self.ids.shape[0] + number
                gains[i & 3] = self.alone[row] - self.extra[row] - costs[i & 3]
            at = i - 2
            word: cython.int = numbers[at] if at >= 0 else -1
            if word < 0 or gains[at & 3] + gains[(at + 1) & 3] >= fits:
                continue
            span = min(size - at, 2 if at + 1 < size and numbers[at + 1] == -5 else 3)
            own: cython.double = self.extra[word] + close
            for j in range(span):
                own += costs[(at + j) & 3]
            for k in range(self.firsts[word], self.firsts[word + 1]):
                cost: cython.double = self.penalties[k] + self.extra[self.meant[k]]
                state = states[at & 3]
                for j in range(span):
                    if cost >= own:
                        break
                    score, state = self.advance(
                        state, line[at + j] if j else self.ids[self.meant[k]]
                    )
                    cost -= BIT * cython.cast(cython.double, score)
                else:
                    if cost < own:
                        places.append(at)
                        break
            if not i & 0xFFF:
                PyErr_CheckSignals()
        return places
