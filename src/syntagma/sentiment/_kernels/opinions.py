"""Finding a lexicon's entries in raw text, and weighing each by its context.

Words are hashed as they are read, so no string is made: cutting the text into tokens first would
take longer than all of this.
"""

import sys
from array import array
from collections.abc import Iterable
from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from cython.cimports.libc.math import fabs, sqrt
from cython.cimports.libc.string import memcpy
from cython.cimports.syntagma.sentiment._kernels.opinions import (
    Role,
    Rule,
    is_alphanumeric,
    is_space,
)
from cython.cimports.syntagma.tokenize._kernels.source import lower_point, read_point

from syntagma.core.terminal import without_codes

PRIME = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
ONES = cython.declare(cython.ulonglong, 0x0101010101010101)
LITTLE_ENDIAN = cython.declare(cython.bint, sys.byteorder == "little")
LONGEST = cython.declare(cython.int, 400)  # Words in a sentence; a longer one is read in parts.

# A word's shape.
TITLE = cython.declare(cython.int, 1)
SHOUTED = cython.declare(cython.int, 2)
DRAWN_OUT = cython.declare(cython.int, 4)
IN_NAME = cython.declare(cython.int, 8)  # It has a capital inside a sentence, beside another.

# In a table, beside the role: an entry, and what only starts one.
ROLE = cython.declare(cython.int, 31)
WHOLE = cython.declare(cython.int, 32)
OPENING = cython.declare(cython.int, 64)

# Sets of roles, as bits.
VALUED = cython.declare(cython.int, 1 << Role.LEANING | 1 << Role.OPINION | 1 << Role.COMPARATIVE)
KEPT = cython.declare(cython.int, ~(1 << Role.PLAIN | 1 << Role.FILLER))

Word = cython.struct(
    key=cython.ulonglong,
    start=cython.Py_ssize_t,
    end=cython.Py_ssize_t,
    entry=cython.int,  # As `_packed` makes it, or 0.
    shape=cython.int,
    place=cython.int,  # Among the words and phrases of the sentence.
    gap=cython.int,  # How many words of content came since the last entry.
    role=cython.int,
    rules=cython.int,
    listed=cython.double,
    value=cython.double,  # What the word says of its subject,
    weight=cython.double,  # and how much that counts in the sentence.
)
Text = cython.struct(
    data=cython.p_void, kind=cython.int, length=cython.Py_ssize_t, position=cython.Py_ssize_t,
    rules=cython.int, has_lower=cython.bint,
)  # fmt: skip

FOLDED = cython.declare(cython.uchar[128])  # An ASCII letter or digit in lower case, or else 0.
for _code in range(128):
    FOLDED[_code] = ord(chr(_code).lower()) if chr(_code).isalnum() else 0
GOES_ON = cython.declare(cython.uchar[256])  # Whether a byte may belong to the word before it.
for _code in range(256):
    GOES_ON[_code] = _code > 127 or chr(_code).isalnum() or chr(_code) in "':"


@cython.final
@cython.cclass
class Table:
    """From 64-bit keys to numbers of 24 bits, by perfect hashing. Any other key gives 0.

    Reading waits mostly for memory, so a look-up reads one slot of a table that is nearly full. A
    slot has 40 bits of the key beside the number. Each few keys share a seed that finds theirs.
    """

    def __init__(self, numbers: dict[int, int]) -> None:
        self.groups, self.size = len(numbers) // 3 + 1, len(numbers) * 9 // 8 + 64
        self.seeds = array("H", bytes(2 * self.groups))
        self.slots = array("Q", bytes(8 * self.size))
        groups: list[list[Any]] = [[] for _ in range(self.groups)]
        for key, number in numbers.items():
            groups[self.group_of(_scattered(key))].append((_scattered(key), number))
        for group in sorted(filter(None, groups), key=len, reverse=True):
            seed = cython.address(self.seeds[self.group_of(group[0][0])])
            while not self.place(group):
                seed[0] += 1

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def place(self, group: list) -> cython.bint:  # type: ignore[type-arg]
        """Fill the slots of a group, unless one of them is taken."""
        key: cython.ulonglong
        number: cython.ulonglong
        for i in range(len(group)):
            key, number = group[i]
            if self.slots[self.slot_of(key)]:
                for j in range(i):
                    self.slots[self.slot_of(group[j][0])] = 0
                return False
            self.slots[self.slot_of(key)] = key << 24 | number
        return True

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def group_of(self, key: cython.ulonglong) -> cython.ulonglong:
        return (key >> 32) * self.groups >> 32

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def slot_of(self, key: cython.ulonglong) -> cython.ulonglong:
        return (key * (PRIME + 2 * self.seeds[self.group_of(key)]) >> 32) * self.size >> 32

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def find(self, key: cython.ulonglong) -> cython.int:
        key = _scattered(key)
        number = self.slots[self.slot_of(key)] ^ key << 24
        return cython.cast(cython.int, number * (number >> 24 == 0))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _scattered(key: cython.ulonglong) -> cython.ulonglong:
    key *= PRIME
    return (key ^ key >> 32) * PRIME


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _extended(
    key: cython.ulonglong, length: cython.Py_ssize_t, point: cython.uint
) -> cython.ulonglong:
    """Add a character to a key, in a way that `_read_plain_words` can do for 16 at once."""
    if length < 16 and point < 128:
        shifted = cython.cast(cython.ulonglong, point) << 8 * (length & 7)
        return key + (shifted if length < 8 else shifted * PRIME)
    return (key + point) * PRIME


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _at(text: cython.pointer[Text], position: cython.Py_ssize_t) -> cython.uint:
    return read_point(text.kind, text.data, position) if position < text.length else 32


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _folded(point: cython.uint) -> cython.uint:
    if point < 128:
        return FOLDED[point]
    return lower_point(point) if is_alphanumeric(point) else 0


@cython.cfunc
@cython.exceptval(check=False)
def _squeezed(
    text: cython.pointer[Text], word: cython.pointer[Word], most: cython.int
) -> cython.ulonglong:
    """Return the key of a word with each run of three or more of a character cut to `most`."""
    key: cython.ulonglong = 0
    length: cython.Py_ssize_t = 0
    position = word.start
    while position < word.end:
        point, end = lower_point(_at(text, position)), position + 1
        while end < word.end and lower_point(_at(text, end)) == point:
            end += 1
        for _ in range(most if end - position > 2 else end - position):
            key, length = _extended(key, length, point), length + 1
        position = end
    return key


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _read_word(text: cython.pointer[Text], word: cython.pointer[Word], table: Table) -> cython.void:
    """Read letters and digits, with the marks inside `isn't`, `4.5` and `9/10`."""
    key: cython.ulonglong = 0
    capitals: cython.Py_ssize_t = 0
    last: cython.uint = 0
    second_last: cython.uint = 0
    tripled: cython.bint = False
    position = word.start
    while _at(text, position) != 32:
        point = _at(text, position)
        folded = _folded(point)
        if not folded:
            after = _folded(_at(text, position + 1))
            if point in (0x27, 0x2019) and after:
                point = folded = 0x27
            elif point in (0x2E, 0x2F) and 0x30 <= last <= 0x39 and 0 < after <= 0x39:
                folded = point
            else:
                break
        key = _extended(key, position - word.start, folded)
        capitals += folded != point
        tripled |= (folded == last) & (last == second_last)
        second_last, last = last, folded
        position += 1
    word.key, word.end, word.entry = key, position, table.find(key)
    if not capitals:
        text.has_lower |= _at(text, word.start) > 0x39
    elif capitals == position - word.start:
        word.shape = SHOUTED if capitals > 2 else 0
    else:
        word.shape = TITLE
    if tripled and not word.entry:
        word.shape |= DRAWN_OUT
        for most in range(2, 0, -1):
            if not word.entry:
                word.key = _squeezed(text, word, most)
                word.entry = table.find(word.key)


@cython.cfunc
@cython.exceptval(check=False)
def _read_emoticon(
    text: cython.pointer[Text], word: cython.pointer[Word], table: Table
) -> cython.bint:
    """Read the longest run of marks that the lexicon has, such as `:-)`, if no word goes on."""
    key: cython.ulonglong = 0
    for position in range(word.start, word.start + 5):
        point = _at(text, position)
        if is_space(point):
            break
        key = _extended(key, position - word.start, lower_point(point))
        after = _at(text, position + 1)
        if position > word.start and not _folded(after) and after != 0x2F:
            entry = table.find(key)
            if entry:
                word.key, word.end, word.entry = key, position + 1, entry
    return word.entry != 0


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _letters(chunk: cython.ulonglong) -> cython.ulonglong:
    """Return a mask of the ASCII letters with which eight bytes start."""
    low = chunk & ONES * 0x7F | ONES * 0x20
    others = (chunk | ~(low + ONES * 0x1F) | low + ONES * 0x05) & ONES * 0x80
    return ((others & ~others + 1) >> 7) - 1


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _triples(chunk: cython.ulonglong, after: cython.ulonglong) -> cython.ulonglong:
    """Return zero unless some letter of a chunk is the first of three that are the same."""
    changes = chunk ^ (chunk >> 8 | after << 56) | chunk ^ (chunk >> 16 | after << 48)
    return ~(changes + ONES * 0x7F) & chunk << 1 & ONES * 0x80


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _read_plain_words(
    text: cython.pointer[Text], words: cython.pointer[Word], count: cython.int, table: Table
) -> cython.int:
    """A short cut, 16 bytes at a time, through words with no inner capital. Return the count."""
    data = cython.cast(cython.p_uchar, text.data)
    position: cython.Py_ssize_t = text.position
    last: cython.Py_ssize_t = text.length - 17
    low: cython.ulonglong = 0
    high: cython.ulonglong = 0
    while position <= last and count < LONGEST:
        memcpy(cython.address(low), data + position, 8)
        memcpy(cython.address(high), data + position + 8, 8)
        low_mask = _letters(low)
        high_mask = _letters(high) * (low_mask >> 63)
        low, high = low & low_mask, high & high_mask
        length: cython.ulonglong = ((low_mask & ONES) + (high_mask & ONES)) * ONES >> 56
        end: cython.Py_ssize_t = position + cython.cast(cython.Py_ssize_t, length)
        capitals = ((~low & low_mask) >> 8 | ~high & high_mask) & ONES * 0x20
        is_title: cython.ulonglong = ~low >> 5 & 1
        low |= 0x20
        if capitals | _triples(low, high) | _triples(high, 0) | GOES_ON[data[end]] | (not length):
            break
        word = words + count
        word.key, word.start, word.end = low + high * PRIME, position, end
        word.shape = TITLE * cython.cast(cython.int, is_title & (length > 1))
        text.has_lower |= not is_title
        word.entry = table.find(word.key)
        position, count = end + (data[end] == 32), count + 1
    text.position = position
    return count


@cython.cfunc
@cython.exceptval(check=False)
def _read_sentence(
    text: cython.pointer[Text], words: cython.pointer[Word], table: Table
) -> cython.int:
    """Fill `words` up to a full stop or an empty line, and return how many there are."""
    count: cython.int = 0
    breaks: cython.int = 0
    position = text.position
    text.rules = text.has_lower = 0
    while position < text.length and count < LONGEST:
        if text.kind == 1 and LITTLE_ENDIAN:
            text.position = position
            count = _read_plain_words(text, words, count, table)
            position, breaks = text.position, breaks * (text.position == position)
            if count == LONGEST:
                break
        point = _at(text, position)
        if point == 32:
            position += 1
            continue
        word = words + count
        word.start, word.end, word.entry, word.shape = position, position + 1, 0, 0
        if _folded(point):
            _read_word(text, word, table)
            if _at(text, word.end) == 32:
                position, breaks, count = word.end + 1, 0, count + 1
                continue
            if _at(text, word.end) == 0x3A and _at(text, word.end + 2) == 0x2F:  # A web address.
                while not is_space(_at(text, word.end)):
                    word.end += 1
                word.key = word.entry = 0
        elif is_space(point):
            position += 1
            breaks += point == 10
            if breaks > 1:
                break
            continue
        elif point in (0x21, 0x2E, 0x3F):
            while _at(text, position) in (0x21, 0x2E, 0x3F):
                text.rules |= Rule.EXCLAIMED if _at(text, position) == 0x21 else 0
                text.rules |= Rule.ASKED if _at(text, position) == 0x3F else 0
                position += 1
            if text.rules or position == word.end:
                break
            word.end, word.key = position, 0x2C  # An ellipsis is as a comma.
            word.entry = table.find(word.key)
        elif point == 0x40:  # A user's name.
            while _folded(_at(text, word.end)) or _at(text, word.end) == 0x5F:
                word.end += 1
            word.key = 0
        elif point > 127 or not _read_emoticon(text, word, table):
            word.key = _extended(0, 0, point)
            word.entry = table.find(word.key)
            if not word.entry or (point == 0x2D and _folded(_at(text, position + 1))):
                position += 1  # Quotes, hyphens and skin tones part no phrase.
                continue
        position, breaks = word.end, 0
        count += 1
    text.position = min(position, text.length)
    return count


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _joined(phrase: cython.ulonglong, word: cython.ulonglong) -> cython.ulonglong:
    return _scattered(phrase) + word


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _open(text: cython.pointer[Text], string: str) -> cython.void:
    text.data, text.kind = PyUnicode_DATA(string), PyUnicode_KIND(string)
    text.length, text.position = PyUnicode_GET_LENGTH(string), 0


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_opinion(word: cython.pointer[Word]) -> cython.bint:
    return word.role == Role.OPINION or word.role == Role.COMPARATIVE


_NO_ENTRIES = cython.declare(Table, Table({}))


def entry_keys(entry: str) -> list[int]:
    """Return the keys of an entry's first word, its first two, and so on."""
    text = cython.declare(Text)
    words = cython.declare(Word[401])
    key: cython.ulonglong = 0
    _open(cython.address(text), entry)
    if entry and not _folded(ord(entry[0])) and entry[0] not in "#'" and " " not in entry:
        for length, character in enumerate(entry[0] if entry[0] > "~" else entry.lower()):
            key = _extended(key, length, ord(character))
        return [key]
    keys = []
    for i in range(_read_sentence(cython.address(text), words, _NO_ENTRIES)):
        key = _joined(key, words[i].key) if i else words[i].key
        keys.append(key)
    return keys if text.position == text.length else []


@cython.ccall
@cython.exceptval(check=False)
def squash(total: cython.double, length: cython.Py_ssize_t) -> cython.double:
    """Bring a sum to between -1 and 1. A text of more characters needs a greater one."""
    return total / sqrt(total * total + 6 + 0.06 * length)


def _packed(role: int, value: float) -> int:
    """The low five bits have the role, and the high sixteen the value in thousandths."""
    return (round(1000 * value) & 0xFFFF) << 8 | WHOLE | role


@cython.cclass
class Scored:
    """The fields of a sentiment. To fill them in Python would take as long as a short text."""

    text = cython.declare(str, visibility="readonly")
    score = cython.declare(cython.double, visibility="readonly")
    _analyzer = cython.declare(object, visibility="readonly")

    def __init__(self, text: str, score: cython.double, analyzer: object) -> None:
        self.text, self.score, self._analyzer = text, score, analyzer


@cython.final
@cython.cclass
class Judge:
    """The rules, with entries' roles and values. One replaces an earlier that reads the same."""

    words: Table
    phrases: Table  # With their openings.
    pairs: cython.uchar[32768]  # A bit for each first two words, which spares most a look-up.

    def __init__(self, entries: Iterable[tuple[str, tuple[int, float]]]) -> None:
        words: dict[int, int] = {}
        phrases: dict[int, int] = {}
        for entry, (role, value) in entries:
            keys = entry_keys(entry)
            if len(keys) > 1:
                bit = _scattered(keys[1]) >> 46
                self.pairs[bit >> 3] |= 1 << (bit & 7)
            (phrases if len(keys) > 1 else words)[keys.pop()] = _packed(role, value)
            for key in keys[1:]:
                phrases.setdefault(key, OPENING)
        self.words, self.phrases = Table(words), Table(phrases)

    def score(self, string: str, record: list[Any] | None = None) -> float:
        """`record` gains each entry's offsets, role, listed value, value, weight and rules."""
        text = cython.declare(Text)
        words = cython.declare(Word[401])
        total: cython.double = 0
        if "\x1b" in string:
            string = without_codes(string)
        _open(cython.address(text), string)
        while text.position < text.length:
            count = _read_sentence(cython.address(text), words, self.words)
            count = self.match(words, count)
            _stress(cython.address(text), words, count)
            _negate(cython.address(text), words, count)
            total += _weigh(words, count, text.rules)
            if record is not None:
                record += [
                    (w.start, w.end, w.role, round(w.listed, 3), w.value, w.weight, w.rules)
                    for w in words[:count]
                    if w.role != Role.PLAIN or w.rules & Rule.NAME
                ]
            if text.position < text.length:
                PyErr_CheckSignals()
        return squash(total, text.length)

    @cython.cfunc
    @cython.exceptval(check=False)
    def match(self, words: cython.pointer[Word], count: cython.int) -> cython.int:
        """Keep the entries that the rules read, longest first, and return how many there are."""
        kept: cython.int = 0
        first: cython.int = 0
        place: cython.int = 0
        gap: cython.int = 0
        before: cython.int = Role.PAUSE
        after_title: cython.bint = False
        words[count].key = words[count].shape = words[count].entry = 0
        while first < count:
            found, shape, last = words[first].entry, words[first].shape, first
            key = words[first].key
            bit = _scattered(_joined(key, words[first + 1].key)) >> 46
            if self.pairs[bit >> 3] >> (bit & 7) & 1:
                for i in range(first + 1, count):
                    key = _joined(key, words[i].key)
                    entry = self.phrases.find(key)
                    if not entry:
                        break
                    if entry & WHOLE:
                        found, last = entry, i
                ending = words[last].entry
                if found & ROLE == Role.EXPECTED and ending & ROLE == Role.OPINION:
                    found = ending  # "The best" is praise even where nothing denies it.
            role: cython.int = found & ROLE
            titled: cython.bint = shape & TITLE and place > 0 and before < Role.AND
            if titled and (after_title or _is_name(words + last + 1)):
                shape |= IN_NAME
            word = words + kept
            word.start, word.end, word.shape = words[first].start, words[last].end, shape
            word.role, word.place, word.gap, word.weight, word.rules = role, place, gap, 1, 0
            word.listed = cython.cast(cython.short, found >> 8) * 0.001
            word.value = cython.cast(cython.short, found >> 8) * (VALUED >> role & 1) * 0.001
            # No branch decides this, since none could be predicted.
            keep: cython.int = (KEPT >> role & 1) | (before == Role.EXCESS) & (role == Role.PLAIN)
            gap = (gap + (role == Role.PLAIN)) * (1 - keep)
            kept, first, place, before = kept + keep, last + 1, place + 1, role
            after_title = titled & (role <= Role.LEANING)
        return kept


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_name(word: cython.pointer[Word]) -> cython.bint:
    return word.shape & TITLE and word.entry & ROLE <= Role.LEANING


@cython.cfunc
@cython.exceptval(check=False)
def _stress(
    text: cython.pointer[Text], words: cython.pointer[Word], count: cython.int
) -> cython.void:
    """Apply the rules that look at a word and its neighbours."""
    factor: cython.double = 1
    reach: cython.int = 0
    for i in range(count):
        word = words + i
        reach = max(reach - word.gap, 0)
        if word.role == Role.SCALE or word.role == Role.MORE:
            factor, reach = word.listed * (factor if reach == 2 else 1), 2
            continue
        if word.role >= Role.NEGATOR:
            reach = 0
        elif (
            i and words[i - 1].role == Role.EXCESS and _is_next(word) and word.role <= Role.EXPECTED
        ):
            word.role, word.value = Role.OPINION, -max(-word.value, -words[i - 1].listed)
            word.start, word.rules = words[i - 1].start, Rule.EXCESSIVE
        if not word.value:
            reach -= reach > 0
            continue
        if (
            _reads(text, word, b"least")
            and i + 1 < count
            and _is_next(word + 1)
            and _is_opinion(word + 1)
            and not (i and Role.NEGATOR <= words[i - 1].role <= Role.INABILITY)
        ):  # It denies in "the least fun", but not in "not the least funny".
            word.role, word.value, word.listed, reach = Role.NEGATOR, 0, 0, 0
            continue
        if not word.place and _at(text, word.end) == 0x2C and _reads(text, word, b"well"):
            word.role, word.value = Role.PLAIN, 0
        elif word.shape & IN_NAME and text.has_lower:
            word.role, word.value, word.rules = Role.PLAIN, 0, Rule.NAME
        elif (
            _at(text, word.end - 1) | 32 == 0x79
            and _at(text, max(word.end - 2, 0)) | 32 == 0x6C
            and i + 1 < count
            and _is_next(word + 1)
            and _is_opinion(word + 1)
            and words[i + 1].value * word.value < 0
        ):  # In "painfully funny" and "perfectly awful", the word in -ly gives only force.
            word.role, word.value, word.rules, factor, reach = Role.SCALE, 0, Rule.ADVERB, 1.3, 2
            continue
        elif reach:
            word.value, word.rules = word.value * min(factor, 2), word.rules | Rule.SCALED
        if word.shape & SHOUTED and text.has_lower:
            word.value, word.rules = word.value * 1.3, word.rules | Rule.CAPITALS
        if word.shape & DRAWN_OUT:
            word.value, word.rules = word.value * 1.3, word.rules | Rule.STRETCHED
        reach = 0


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_next(word: cython.pointer[Word]) -> cython.bint:
    """Say whether an entry comes straight after the one before it."""
    return word.place == (word - 1).place + 1


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _reads(
    text: cython.pointer[Text], word: cython.pointer[Word], letters: cython.p_const_char
) -> cython.bint:
    """Say whether an entry is these letters, in either case."""
    i: cython.Py_ssize_t = 0
    while letters[i] and _at(text, word.start + i) | 32 == cython.cast(cython.uint, letters[i]):
        i += 1
    return not letters[i] and word.start + i == word.end


@cython.cfunc
@cython.exceptval(check=False)
def _negate(
    text: cython.pointer[Text], words: cython.pointer[Word], count: cython.int
) -> cython.void:
    """Turn what each negator governs: up to five words of content, within its clause."""
    i: cython.int = 0
    while i < count:
        negator = words + i
        i += 1
        if negator.role != Role.NEGATOR and negator.role != Role.INABILITY:
            continue
        if text.rules & Rule.ASKED and not negator.place:
            text.rules ^= Rule.ASKED  # "Isn't it lovely?" neither denies nor asks.
            continue
        first: cython.int = i
        reach: cython.int = 5
        used = cancelled = unsurpassed = False
        while i < count and reach > words[i].gap and words[i].role < Role.AND:
            role, reach = words[i].role, reach - words[i].gap
            if role >= Role.NEGATOR:
                if used or (words[i].listed > -1 and negator.listed > -1 and words[i].listed):
                    break  # "Doesn't do nothing" is one negation; "does not lack" is none.
                cancelled, reach = not cancelled, 4
            elif negator.role == Role.INABILITY and (
                role in (Role.MORE, Role.COMPARATIVE) or (role == Role.ENOUGH and used)
            ):
                unsurpassed = True
            elif role == Role.SCALE and not used and _reads(text, negator, b"never"):
                unsurpassed |= _reads(text, words + i, b"so") or _reads(text, words + i, b"such")
            if _is_opinion(words + i) or role == Role.EXPECTED:
                used, reach = True, 4 if negator.role == Role.INABILITY else 3
            reach -= role <= Role.EXPECTED
            i += 1
        last: cython.int = i
        is_final: cython.bint = first == count and text.position - negator.end < 3
        if is_final and first > 1 and words[first - 2].role == Role.BUT and not negator.gap:
            first, last = 0, first - 2  # "It should be fun, but it isn't" denies what came before.
            for j in range(last):
                used |= _is_opinion(words + j)
        denied: cython.double = 0  # The value of the first opinion that is turned.
        for j in range(first, last):
            word = words + j
            if word.role == Role.PLAIN or word.role > Role.EXPECTED:
                continue
            if unsurpassed or cancelled:
                word.value *= 1.3 if unsurpassed else 0.8
                word.rules |= Rule.UNSURPASSED if unsurpassed else 0
            elif word.rules & Rule.NEGATED:
                continue
            elif denied * word.listed < 0 and not word.rules & Rule.EXCESSIVE:
                continue  # "I don't regret buying it" denies only the regret.
            elif word.role == Role.EXPECTED:
                word.role, word.value, word.rules = Role.OPINION, -word.listed, Rule.NEGATED
            else:
                if not denied and _is_opinion(word):
                    denied = word.value
                # "Not great" is milder than "awful", and "not awful" is faint praise.
                word.value = -min(word.value, 2) if word.value > 0 else min(-0.5 * word.value, 1)
                word.rules |= Rule.NEGATED
        if not (used or cancelled or unsurpassed):
            negator.value = negator.listed


@cython.cfunc
@cython.exceptval(check=False)
def _weigh(words: cython.pointer[Word], count: cython.int, mood: cython.int) -> cython.double:
    """Apply the rules of clauses and of the whole sentence, and return its sum."""
    clause: cython.int = 0
    last_but: cython.int = -1
    has_opinion: cython.bint = False
    for i in range(count):
        word = words + i
        if word.role < Role.PAUSE and not clause:
            pass
        elif word.role == Role.PAUSE:
            clause = 0
        elif word.role == Role.BUT:
            clause, last_but = 0, i
        elif word.role == Role.CONCESSION:
            clause = Rule.CONCEDED
        elif word.role == Role.CONDITION:
            clause = Rule.SUPPOSED
        elif word.role == Role.WISH:
            clause, word.value = Rule.WISHED, word.listed
        elif word.value and clause:
            word.rules |= clause
            if clause == Rule.WISHED:
                word.value = -0.5 * fabs(word.value)
            else:
                word.weight = 0.35
        if not (clause == Rule.SUPPOSED or mood & Rule.ASKED) or word.value < 0:
            has_opinion |= _is_opinion(word) | (word.value <= -1)
    total: cython.double = 0
    for i in range(count):
        word = words + i
        if last_but > 0:
            word.weight *= 0.4 if i < last_but else 1.3
            word.rules |= Rule.BEFORE_BUT if i < last_but else Rule.AFTER_BUT
        if mood & Rule.ASKED and word.value > 0:
            word.weight, word.rules = word.weight * 0.3, word.rules | Rule.ASKED
        elif mood & Rule.EXCLAIMED:
            word.weight, word.rules = word.weight * 1.2, word.rules | Rule.EXCLAIMED
        if not has_opinion:
            word.weight, word.rules = word.weight * 0.05, word.rules | Rule.UNSUPPORTED
        total += word.value * word.weight
    return total
