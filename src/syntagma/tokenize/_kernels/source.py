"""A text as the scanners read it: a sketch of one byte a character, and a lexicon.

In a sketch, ASCII stands for itself and any other character is replaced by an ASCII one that
behaves like it (`'` for `’`, `$` for `€`) or by a `Code`. A terminal's escape codes become spaces.
Plain ASCII is its own sketch. Every sketch ends in a NUL, which counts as a space: a scanner may
look at the next code whenever the present one is not a space.
"""

import unicodedata
from array import array
from collections.abc import Mapping

import cython
from cython.cimports.cpython.bytes import PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cython.cimports.cpython.list import PyList_New, PyList_SET_ITEM
from cython.cimports.cpython.mem import PyMem_Free, PyMem_Realloc
from cython.cimports.cpython.ref import Py_INCREF
from cython.cimports.cpython.unicode import (
    PyUnicode_DATA,
    PyUnicode_GET_LENGTH,
    PyUnicode_KIND,
    PyUnicode_New,
    PyUnicode_Substring,
)
from cython.cimports.libc.string import memchr, memcpy
from cython.cimports.syntagma.tokenize._kernels.source import (
    BREAKING,
    COMBINING,
    DIGIT,
    LETTER,
    LOWER,
    SPACE,
    TERMINAL,
    UPPER,
    Code,
    Role,
    is_ascii,
    lower_point,
    read_point,
)

from syntagma.core.terminal import without_codes

Unit = cython.fused_type(cython.uchar, cython.ushort, cython.uint)

LONGEST_ENTRY = cython.declare(cython.int, 24)
_traits = cython.declare(cython.uchar[256])
_known_codes = cython.declare(cython.uchar[0x110000])  # Filled as characters are first met.
_LEADING = cython.declare(cython.uchar[16])  # From `8 - n` on: a mask for the first n bytes.
_LEADING[:] = [255] * 8 + [0] * 8

_CODE_OF_CHARACTER = {
    character: code
    for characters, code in [
        ("’´", ord("'")),
        ("‐‑−", ord("-")),
        ("٫٬", ord(",")),
        ("\x85\u2028", ord("\n")),
        ("\u200b\ufeff", ord(" ")),
        ("\u2029", Code.PARAGRAPH_SEPARATOR),
        ("\u200d", Code.JOINER),
        ("\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff", Code.MARK),
        ("。！？．｡।॥؟۔։።፧။។៕᙮", Code.STOP),
        ("…", Code.ELLIPSIS),
        ("•◦‣▪●■", Code.BULLET),
        ("↔↕⤴⤵◻◼◽◾", Code.EMOJI),
    ]
    for character in characters
}
_CODE_OF_CATEGORY = {
    category: code
    for categories, code in [
        ("Ll", Code.SMALL_LETTER),
        ("Lu Lt", Code.CAPITAL_LETTER),
        ("Lo Lm Nl No", Code.CASELESS_LETTER),
        ("Mn Mc Me Cf", Code.MARK),
        ("Nd", ord("0")),
        ("Sc", ord("$")),
        ("Zs Cc", ord(" ")),
        ("So Cn", Code.EMOJI),  # Characters newer than Python's tables are mostly emoji.
        ("Ps Pi", Code.OPENER),
        ("Pe Pf", Code.CLOSER),
        ("Pd", Code.DASH),
    ]
    for category in categories.split()
}


@cython.cfunc
def _learn_code(point: cython.uint) -> cython.uchar:
    character: str = chr(point)
    if 0x1F1E6 <= point <= 0x1F1FF:
        _known_codes[point] = Code.FLAG_HALF
    elif character in _CODE_OF_CHARACTER:
        _known_codes[point] = _CODE_OF_CHARACTER[character]
    else:
        _known_codes[point] = _CODE_OF_CATEGORY.get(unicodedata.category(character), Code.SYMBOL)
    return _known_codes[point]


@cython.cfunc
def _fill_traits() -> None:
    for codes, traits in [
        ([*range(33), 127, Code.PARAGRAPH_SEPARATOR], SPACE),
        ([*range(ord("a"), ord("z") + 1), Code.SMALL_LETTER], LOWER | LETTER),
        ([*range(ord("A"), ord("Z") + 1), Code.CAPITAL_LETTER], UPPER | LETTER),
        ([Code.CASELESS_LETTER], LETTER),
        (b"0123456789", DIGIT),
        ([Code.MARK, Code.JOINER], COMBINING),
        ([*b"\n\r", Code.PARAGRAPH_SEPARATOR], BREAKING),
        ([*b".!?", Code.STOP, Code.ELLIPSIS], TERMINAL),
    ]:
        for code in codes:
            _traits[code] |= traits


_fill_traits()


@cython.cfunc
def _draw(units: cython.pointer[Unit], length: cython.Py_ssize_t) -> bytes:
    sketch = PyBytes_FromStringAndSize(cython.NULL, length)
    codes = cython.cast(cython.p_uchar, PyBytes_AS_STRING(sketch))
    block: cython.Py_ssize_t
    for block in range(0, length, 32):
        seen: Unit = 0
        if block + 32 <= length:
            for i in range(32):  # A fixed count and no branch, so that this is vectorised.
                seen |= units[block + i]
                codes[block + i] = cython.cast(cython.uchar, units[block + i])
            if seen < 128:
                continue
        for position in range(block, min(block + 32, length)):
            point: cython.uint = units[position]
            if point >= 128:
                codes[position] = _known_codes[point] or _learn_code(point)
            elif not seen:
                codes[position] = point
    return sketch


@cython.cfunc
def _sketch(text: str) -> bytes:
    data, length = PyUnicode_DATA(text), len(text)
    if PyUnicode_KIND(text) == 1:
        return _draw(cython.cast(cython.p_uchar, data), length)
    if PyUnicode_KIND(text) == 2:
        return _draw(cython.cast(cython.p_ushort, data), length)
    return _draw(cython.cast(cython.p_uint, data), length)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _eight(spelling: cython.p_const_uchar) -> cython.ulonglong:
    number: cython.ulonglong = 0
    memcpy(cython.address(number), spelling, 8)
    return number


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _first(count: cython.Py_ssize_t) -> cython.ulonglong:
    """Return a mask for the first `count` of eight bytes."""
    return _eight(cython.address(_LEADING[8 - count]))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _key(source: "Source", start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.ulonglong:
    """Hash a slice in lower case. No key is 0, which marks a free slot."""
    if end - start > 8:
        return _long_key(source.kind, source.data, start, end)
    key: cython.ulonglong = 0
    if start + 8 <= source.length:
        key = _eight(source.codes + start)
    else:
        memcpy(cython.address(key), source.codes + start, end - start)
    ones: cython.ulonglong = 0x0101010101010101
    ones &= _first(end - start)
    if key & ones << 7:
        return _long_key(source.kind, source.data, start, end)
    return (key & ones * 255 | ones << 5) * cython.cast(cython.ulonglong, 0x1E3779B97F4A7C15)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _long_key(
    kind: cython.int, data: cython.p_void, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.ulonglong:
    """64-bit FNV-1a, for what is not eight bytes of ASCII."""
    key: cython.ulonglong = 0xCBF29CE484222325
    prime: cython.ulonglong = 0x100000001B3
    for position in range(start, end):
        point: cython.uint = read_point(kind, data, position)
        if point >= 128:
            point = lower_point(point)
        elif ord("A") <= point <= ord("Z"):
            point += 32
        key = (key ^ point) * prime
    return key | 1


@cython.cclass
class Lexicon:
    """Maps words, in any letter case, to their `Role` bits."""

    def __init__(self, roles: Mapping[str, int], dotted_ordinals: bool = False) -> None:
        size = 4 << len(roles).bit_length()
        self.mask = size - 1
        self.keys = array("Q", [0]) * size
        self.roles = array("i", [0]) * size
        self.dotted_ordinals = dotted_ordinals
        word: str
        for word in roles:
            key = _key(Source(word, self), 0, len(word))
            slot = self.slot(key)
            self.keys[slot] = key
            self.roles[slot] |= roles[word]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def slot(self, key: cython.ulonglong) -> cython.Py_ssize_t:
        slot: cython.Py_ssize_t = (key >> 40) & self.mask
        while self.keys[slot] and self.keys[slot] != key:
            slot = (slot + 1) & self.mask
        return slot


# Short words that were made lately, by a hash of their bytes. Most tokens are among them.
_RECENT = cython.declare(list, [""] * 4096)
_RECENT_KEYS = cython.declare(cython.ulonglong[4096])


@cython.cfunc
@cython.inline
def _short_slice(
    text: str, spelling: cython.p_const_uchar, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> object:
    """Slice under 8 characters. `spelling` has them as bytes, and can be read for 8."""
    key = _eight(spelling) & _first(end - start)
    slot: cython.Py_ssize_t = (key * cython.cast(cython.ulonglong, 0x1E3779B97F4A7C15)) >> 52
    piece = _RECENT[slot]
    if _RECENT_KEYS[slot] != key or PyUnicode_GET_LENGTH(piece) != end - start:
        piece = _RECENT[slot] = PyUnicode_Substring(text, start, end)
        _RECENT_KEYS[slot] = key
    return piece


@cython.cfunc
def _long_slice(units: cython.p_const_ushort, size: cython.Py_ssize_t) -> object:
    """As `PyUnicode_Substring` for two-byte text, but in loops that a compiler vectorises."""
    seen: cython.ushort = 0
    for i in range(size):
        seen |= units[i]
    piece = PyUnicode_New(size, seen)
    if seen > 255:
        memcpy(PyUnicode_DATA(piece), units, 2 * size)
    else:
        narrow = cython.cast(cython.p_uchar, PyUnicode_DATA(piece))
        for i in range(size):
            narrow[i] = cython.cast(cython.uchar, units[i])
    return piece


@cython.no_gc
@cython.cclass
class Source:
    """A text with its sketch. The word and the sentence scanner may use it in turn."""

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        if text is None or lexicon is None:
            raise TypeError("a source needs a text and a lexicon")
        self.text = text
        self.lexicon = lexicon
        self.length = len(text)
        self.kind = PyUnicode_KIND(text)
        self.data = PyUnicode_DATA(text)
        self.traits = _traits
        self.rows = cython.NULL
        self.codes = cython.cast(cython.p_uchar, self.data)
        if not is_ascii(text):
            self.sketch = _sketch(text)
            self.codes = cython.cast(cython.p_uchar, PyBytes_AS_STRING(self.sketch))
        if memchr(self.codes, 27, self.length):
            self.sketch = _sketch(without_codes(text))
            self.codes = cython.cast(cython.p_uchar, PyBytes_AS_STRING(self.sketch))

    def __dealloc__(self) -> None:
        PyMem_Free(self.rows)

    @cython.cfunc
    def reserve(self, count: cython.Py_ssize_t) -> None:
        """Make room for a scanner's rows, each a start, an end and one more number."""
        size = 3 * min(count, self.length + 1) * cython.sizeof(cython.longlong)
        rows = cython.cast(cython.p_longlong, PyMem_Realloc(self.rows, size))
        if not rows:
            raise MemoryError
        self.rows = rows

    @cython.cfunc
    def slices(self, count: cython.Py_ssize_t) -> list[str]:
        """Return the text of the first `count` rows."""
        result = PyList_New(count)
        spelling = cython.cast(cython.p_const_uchar, self.data) if self.kind == 1 else self.codes
        for i in range(count):
            start, end = self.rows[3 * i], self.rows[3 * i + 1]
            if end - start < 8 and start + 8 <= self.length and _is_bytes(self, start, end):
                piece = _short_slice(self.text, spelling + start, start, end)
            elif self.kind == 2 and end - start > 16:
                piece = _long_slice(cython.cast(cython.p_ushort, self.data) + start, end - start)
            else:
                piece = PyUnicode_Substring(self.text, start, end)
            Py_INCREF(piece)
            PyList_SET_ITEM(result, i, piece)
        return result

    @cython.cfunc
    def packed(self, count: cython.Py_ssize_t) -> bytes:
        return cython.cast(cython.p_char, self.rows)[: 3 * count * cython.sizeof(cython.longlong)]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def roles(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
        """Return what the lexicon says of the slice from `start` to `end`."""
        if not 0 < end - start <= LONGEST_ENTRY:
            return 0
        return self.lexicon.roles[self.lexicon.slot(_key(self, start, end))]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def skip(self, position: cython.Py_ssize_t, traits: cython.int) -> cython.Py_ssize_t:
        """Return the first position from `position` on whose code has none of the `traits`."""
        while position < self.length and _traits[self.codes[position]] & traits:
            position += 1
        return position

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def abbreviation(self, start: cython.Py_ssize_t, dot: cython.Py_ssize_t) -> cython.int:
        """Say whether the period at `dot` belongs to the word that begins at `start`.

        Returns 0 if not, and otherwise the role that says whether it can also end a sentence:
        TITLE (never), ABBREVIATION (before a word that starts sentences) or
        CLOSING_ABBREVIATION (before any capital).
        """
        if not 0 < dot - start <= LONGEST_ENTRY:
            return 0
        codes = self.codes
        roles: cython.int = self.roles(start, dot)
        if (
            not roles
            and dot - start > 2
            and _traits[codes[dot - 2]] & _traits[codes[dot - 3]] & LETTER
        ):
            return 0  # The usual case: a plain word.
        next_word = self.skip(dot + 1, SPACE)
        following: cython.int = _traits[codes[next_word]]
        capitalised: cython.bint = _traits[codes[start]] & UPPER
        if roles & Role.BEFORE_NUMBER and _is_number(codes, next_word):
            return Role.TITLE
        if roles & Role.BEFORE_LOWER and (following & LOWER or codes[dot + 1] in b",;:"):
            return Role.TITLE
        if capitalised or not roles & Role.IF_CAPITALISED:
            roles &= Role.TITLE | Role.ABBREVIATION | Role.CLOSING_ABBREVIATION
            if roles:
                return roles & -roles
        if _traits[codes[start]] & DIGIT:
            letters = start
            while _traits[codes[letters]] & DIGIT or codes[letters] == ord(":"):
                letters += 1
            if _is_dotted(codes, letters, dot):  # As in `5:30p.m.`
                return self.abbreviation(letters, dot)
            ordinal: cython.bint = dot - start <= 2 and self.skip(start, DIGIT) == dot
            continues: cython.bint = ordinal and self.lexicon.dotted_ordinals and following & LETTER
            return Role.ABBREVIATION if continues else 0
        if dot - start == 1:
            return Role.ABBREVIATION if capitalised and _is_initial(self, start) else 0
        ending = dot - 2
        if (
            ending > start
            and codes[ending - 1] == ord(".")
            and not capitalised
            and self.roles(ending, dot) & Role.DOMAIN
        ):
            return 0  # A name such as `a.py`.
        return Role.ABBREVIATION if _is_dotted(codes, start, dot) else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_number(codes: cython.p_const_uchar, start: cython.Py_ssize_t) -> cython.bint:
    """Recognise what follows `Fig.` or `Vol.`: `3`, `(3)`, `S1`, `IV` or `iv`."""
    if _traits[codes[start]] & DIGIT:
        return True
    lead: cython.bint = codes[start] == ord("(") or _traits[codes[start]] & UPPER
    if lead and _traits[codes[start + 1]] & DIGIT:
        return True
    end = start
    while end < start + 8 and codes[end] in b"IVXivx":
        end += 1
    return end > start + 1 and not _traits[codes[end]] & LETTER


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_initial(source: Source, position: cython.Py_ssize_t) -> cython.bint:
    """Tell the initial in `John I. Smith` from the pronoun in `so do I.`"""
    codes = source.codes
    if position and codes[position - 1] in b"'&/":
        return False
    if codes[position] != ord("I") or position < 2:
        return True
    if (
        codes[position + 2] == ord(" ")
        and _traits[codes[position + 3]] & UPPER
        and codes[position + 4] == ord(".")
    ):
        return True
    before = position - 2
    while before and position - before < LONGEST_ENTRY and not _traits[codes[before - 1]] & SPACE:
        before -= 1
    return _traits[codes[before]] & UPPER


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_dotted(
    codes: cython.p_const_uchar, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.bint:
    """Recognise `U.S`, `a.m` and `Ph.D`: groups of one or two letters between periods."""
    group: cython.int = 0
    periods: cython.int = 0
    for position in range(start, end):
        if codes[position] == ord(".") and group:
            periods += 1
            group = 0
        elif _traits[codes[position]] & (LOWER | UPPER) and group < 2:
            group += 1
        else:
            return False
    return periods > 0 and group > 0


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_bytes(source: Source, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.bint:
    """Say whether the text, or else its sketch, spells a slice in one byte a character."""
    seen: cython.uint = 0
    for position in range(start, start if source.kind == 1 else end):
        point: cython.uint = read_point(source.kind, source.data, position)
        seen |= point ^ (source.codes[position] & 127)
    return not seen
