"""Where a text without spaces may be cut, and a library's tokens held to those places.

The letters of unspaced scripts are blanked out of the sketch. What the word scanner then finds
(Latin words, numbers, addresses, emoji and punctuation) is never cut inside.
"""

import re
from collections.abc import Callable

import cython
from cython.cimports.cpython.bytes import PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.unicode import (
    PyUnicode_DATA,
    PyUnicode_GET_LENGTH,
    PyUnicode_KIND,
    PyUnicode_Substring,
)
from cython.cimports.libc.string import memset
from cython.cimports.syntagma.tokenize._kernels.addresses import after_address
from cython.cimports.syntagma.tokenize._kernels.cuts import (
    BLANK,
    BREAK,
    EDGE,
    INNER,
    JOINED,
    Script,
)
from cython.cimports.syntagma.tokenize._kernels.source import (
    ALPHANUMERIC,
    COMBINING,
    DIGIT,
    LETTER,
    SPACE,
    Code,
    Lexicon,
    Source,
    read_point,
)
from cython.cimports.syntagma.tokenize._kernels.words import some_words

from syntagma.core.terminal import without_codes

# A library sees this many characters at once. MeCab fails on long texts, and it and newmm take
# quadratic time on some.
PIECE = cython.declare(cython.int, 1000)
OVERLAP = cython.declare(cython.int, 100)  # Read again where a piece has no place to end.

_ODD = re.compile("[\0\ud800-\udfff]")
_scripts = cython.declare(cython.uchar[0x1000])  # By blocks of 16 code points.


@cython.cfunc
def _fill_scripts() -> None:
    for script, ranges in [
        (Script.HAN, "3000-303F 3100-312F 31A0-31BF 3400-9FFF F900-FAFF"),
        (Script.HIRAGANA, "3040-309F"),
        (Script.KATAKANA, "30A0-30FF 31F0-31FF FF60-FF9F"),
        (Script.HANGUL, "1100-11FF 3130-318F A960-A97F AC00-D7FF FFA0-FFDF"),
        (Script.THAI, "0E00-0E7F"),
        (Script.OTHER_UNSPACED, "0E80-109F 1780-17FF 1950-19DF 1A20-1AAF 1B00-1B7F A000-A48F"),
        (Script.OTHER_UNSPACED, "A980-A9FF AA60-AADF"),
    ]:
        for pair in ranges.split():
            for block in range(int(pair[:3], 16), int(pair[5:8], 16) + 1):
                _scripts[block] = script


_fill_scripts()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def script_of(point: cython.uint) -> cython.int:
    """Return the unspaced script of a letter, or else 0."""
    if point < 0x10000:
        return _scripts[point >> 4]
    return Script.HAN if 0x20000 <= point < 0x40000 else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _binds(before: cython.uint, after: cython.uint) -> cython.bint:
    """Say whether two letters belong to one written syllable, though neither is a mark."""
    if 0xE00 <= after < 0xF00:  # Thai, and Lao 0x80 later, write vowels on either side.
        lead, tail = before & 0x7F, after & 0x7F
        return 0x40 <= lead <= 0x44 or lead == 0x31 or tail in (0x30, 0x32, 0x33, 0x45)
    stacks: cython.bint = before in (0x1039, 0x17D2)  # Myanmar and Khmer.
    return stacks or 0x1160 <= after < 0x1200 or after in (0xFF9E, 0xFF9F)  # Jamo, voiced kana.


@cython.no_gc
@cython.cclass
class Cuts:
    """A mark for each position of a text. Only words of the `scripts` may be cut inside."""

    def __init__(self, source: Source, scripts: cython.int) -> None:
        self.text, self.scripts = source.text, scripts
        self.data, self.kind, self.length = source.data, source.kind, source.length
        self.store = PyBytes_FromStringAndSize(cython.NULL, self.length + 1)
        self.marks = cython.cast(cython.p_uchar, PyBytes_AS_STRING(self.store))
        self.is_odd = self.has_unspaced = False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def mark_letters(self, source: Source) -> cython.bint:
        """Blank out the unspaced letters, and say whether a longer token may be left."""
        codes = cython.cast(cython.p_uchar, source.codes)  # It is a copy if there are any.
        marks, traits, scripts = self.marks, source.traits, self.scripts
        data, kind = self.data, self.kind
        previous: cython.int = 0  # The script of the last letter, while its run lasts.
        last: cython.uint = 0
        seen: cython.int = 0
        rest: cython.bint = False
        for i in range(self.length):
            code: cython.uchar = codes[i]
            point: cython.uint = read_point(kind, data, i)
            if previous & scripts == Script.HAN and 0x4E00 <= point < 0xA000:  # The usual case.
                marks[i], codes[i], last = EDGE, ord(" "), point
                continue
            script: cython.int = 0
            if code == Code.CASELESS_LETTER or point >= 0x20000:
                script = script_of(point)
            if script:
                if script != previous:
                    known: cython.bint = previous & scripts or (
                        i and traits[codes[i - 1]] & ALPHANUMERIC
                    )
                    known = known or (script == Script.THAI and last == ord("."))
                    marks[i] = EDGE if known and script & scripts else BREAK
                    seen |= script
                elif not script & scripts:
                    marks[i] = JOINED
                elif script == Script.HAN:
                    marks[i] = EDGE
                else:
                    marks[i] = JOINED if _binds(last, point) else INNER
                codes[i] = ord(" ")
            elif traits[code] & COMBINING and i and marks[i - 1] != BLANK:
                marks[i], script = JOINED, previous
                if previous:
                    codes[i] = ord(" ")
            elif traits[code] & SPACE:
                marks[i] = BLANK
                self.is_odd |= point in (0, 27)
            else:
                joins: cython.bint = traits[code] & ALPHANUMERIC or (
                    previous == Script.THAI and code == ord(".")
                )
                marks[i] = EDGE if joins and previous & scripts else BREAK
                if previous and code in b"+-.":  # After a blank, it would be a number's sign.
                    codes[i - 1] = Code.SYMBOL
                rest |= code not in (Code.STOP, Code.OPENER, Code.CLOSER, Code.SYMBOL)
                self.is_odd |= 0xD800 <= point < 0xE000
            previous, last = script, point
        marks[self.length] = BLANK
        self.has_unspaced = seen & scripts
        return rest

    @cython.cfunc
    def mark_tokens(self, source: Source) -> None:
        unblanked: Source | None = None
        position: cython.Py_ssize_t = 0
        plain_until: cython.Py_ssize_t = 0
        done: cython.Py_ssize_t = 0
        while position < self.length:
            for row in range(some_words(source, cython.address(position))):
                start: cython.Py_ssize_t = source.rows[3 * row]
                end: cython.Py_ssize_t = source.rows[3 * row + 1]
                if start < done or end == start + 1:
                    continue
                is_word: cython.bint = source.traits[source.codes[start]] & ALPHANUMERIC
                opens: cython.bint = self.scripts & Script.SPACED and (
                    is_word or source.codes[start] == ord("#")
                )
                if is_word and source.codes[end - 1] in b"/=#-" and self.marks[end] != BLANK:
                    if unblanked is None:  # A URL may go on in any script.
                        unblanked = Source(self.text, source.lexicon)
                    end = max(end, after_address(unblanked, start, cython.address(plain_until)))
                if opens and is_word and start >= plain_until:
                    opens = not after_address(source, start, cython.address(plain_until))
                if opens:
                    self.open_word(source, start, end)
                else:
                    memset(self.marks + start + 1, JOINED, end - start - 1)
                done = end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def open_word(
        self, source: Source, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.void:
        """Allow cuts inside `#top10songs`, but not inside its number."""
        codes, traits = source.codes, source.traits
        before: cython.int = traits[codes[start]]
        for i in range(start + 1, end):
            after: cython.int = traits[codes[i]]
            if after & COMBINING:
                continue
            if before & DIGIT and codes[i] in b".,:" and traits[codes[i + 1]] & DIGIT:
                after = DIGIT
            elif before & LETTER and codes[i] == ord("'"):
                after = LETTER
            if before & after & DIGIT or codes[i - 1] == ord("'"):
                self.marks[i] = JOINED
            elif before & after & LETTER:
                self.marks[i] = INNER
            before = after


@cython.cfunc
def find_cuts(text: str, lexicon: Lexicon, scripts: cython.int) -> Cuts:
    source = Source(text, lexicon)
    cuts = Cuts(source, scripts)
    if cuts.mark_letters(source):
        cuts.mark_tokens(source)
    return cuts


@cython.cfunc
@cython.inline
def _emit(
    cuts: Cuts, start: cython.Py_ssize_t, end: cython.Py_ssize_t, tokens: list[str]
) -> cython.int:
    """Add the tokens between two cuts."""
    marks = cuts.marks
    while start < end:
        stop = start + 1
        if marks[start] != BLANK:
            while stop < end and marks[stop] < BREAK:
                stop += 1
            tokens.append(PyUnicode_Substring(cuts.text, start, stop))
        start = stop
    return 0


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_token(marks: cython.p_uchar, size: cython.Py_ssize_t) -> cython.bint:
    """Say whether some characters may stand as one token. Few have over two, to branch on."""
    wrong: cython.bint = (marks[0] == BLANK) | (marks[size - 1] >= BREAK) & (size > 1)
    for i in range(1, size - 1):
        wrong |= marks[i] >= BREAK
    return not wrong


@cython.cfunc
def _piece_end(cuts: Cuts, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
    if cuts.length - start <= PIECE:
        return cuts.length
    end: cython.Py_ssize_t = start + PIECE
    while end > start + PIECE // 2:  # After punctuation if possible, since context helps.
        if cuts.marks[end - 1] == BREAK and cuts.marks[end] >= BREAK:
            point = read_point(cuts.kind, cuts.data, end - 1)
            if point in (0x3002, 0xFF01, 0xFF0C, 0xFF1F, ord("."), ord("?"), ord("!")):
                return end
        end -= 1
    return start + PIECE


@cython.final
@cython.cclass
class Guided:
    """Splits as a library does, but only into slices, and only where `Cuts` allows.

    The library's tokens come in order. It may leave out spaces or other characters.
    """

    library: object
    lexicon: Lexicon
    scripts: cython.int

    def __init__(
        self, library: Callable[[str], list[str]], lexicon: Lexicon, scripts: cython.int
    ) -> None:
        self.library, self.lexicon, self.scripts = library, lexicon, scripts

    def split(self, text: str) -> list[str]:
        cuts = find_cuts(text, self.lexicon, self.scripts)
        shown: str = _ODD.sub("\ufffd", without_codes(text)) if cuts.is_odd else text
        data, kind, marks = PyUnicode_DATA(shown), PyUnicode_KIND(shown), cuts.marks
        tokens: list[str] = []
        position: cython.Py_ssize_t = 0 if cuts.has_unspaced else cuts.length
        done: cython.Py_ssize_t = 0
        while position < cuts.length:
            first, stop = position, _piece_end(cuts, position)
            trusted = stop if marks[stop] >= BREAK else stop - OVERLAP
            found: list[str] = self.library(PyUnicode_Substring(shown, first, stop))  # type: ignore[operator]
            # Most tokens are right as they are. These wait, to be passed on together.
            good: cython.Py_ssize_t = 0
            seen: cython.Py_ssize_t = 0
            while seen < len(found):
                token: str = found[seen]
                size = PyUnicode_GET_LENGTH(token)
                lead = read_point(PyUnicode_KIND(token), PyUnicode_DATA(token), 0)
                start = position
                while size and start < stop and read_point(kind, data, start) != lead:
                    start += 1
                if start + size > trusted:
                    break
                seen += 1
                position = start + size
                ends: cython.bint = size and marks[position] != JOINED
                while done < start and marks[done] == BLANK:
                    done += 1
                if ends and start == done and not cuts.is_odd and _is_token(marks + start, size):
                    done = position
                    continue
                for i in range(good, seen - 1):
                    tokens.append(found[i])
                good = seen
                if ends:
                    _emit(cuts, done, position, tokens)
                    done = position
            if tokens or good or seen < len(found):
                tokens += found[good:seen]
            else:
                tokens = found
            if trusted == stop or position < first + OVERLAP:
                position = stop
            if position < cuts.length:
                PyErr_CheckSignals()
        _emit(cuts, done, cuts.length, tokens)
        return tokens


def spans(text: str, tokens: list[str]) -> list[tuple[int, int]]:
    """Return the offsets of tokens that make up a text but for its spaces."""
    text = without_codes(text)
    data, kind, length = PyUnicode_DATA(text), PyUnicode_KIND(text), len(text)
    found = []
    start: cython.Py_ssize_t = 0
    token: str
    for token in tokens:
        lead = read_point(PyUnicode_KIND(token), PyUnicode_DATA(token), 0)
        while start < length and read_point(kind, data, start) != lead:
            start += 1
        found.append((start, start + len(token)))
        start += len(token)
    return found
