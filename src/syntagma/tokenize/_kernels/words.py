"""The word scanner. One pass; `Style` bits choose between the conventions."""

from array import array
from collections.abc import Sequence

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.syntagma.core._kernels.memory import untrack
from cython.cimports.syntagma.tokenize._kernels.addresses import after_address, after_rooted_path
from cython.cimports.syntagma.tokenize._kernels.source import (
    ALPHANUMERIC,
    COMBINING,
    DIGIT,
    LETTER,
    LOWER,
    SPACE,
    TERMINAL,
    UPPER,
    WORD,
    Code,
    Lexicon,
    Role,
    Source,
    ends_korean_sentence,
    read_point,
)
from cython.cimports.syntagma.tokenize._kernels.symbols import after_phone_number, after_symbol
from cython.cimports.syntagma.tokenize._kernels.words import Style

BATCH = cython.declare(cython.int, 1 << 14)  # Words between two takings of the GIL.


@cython.final
@cython.no_gc
@cython.cclass
class _WordScanner:
    source: Source
    codes: cython.p_const_uchar
    traits: cython.p_const_uchar
    style: cython.int
    position: cython.Py_ssize_t
    plain_until: cython.Py_ssize_t  # No address starts before this position.
    in_quote: cython.bint
    count: cython.int
    found: cython.p_longlong  # Start, end, and whether the word leans on the one before.

    def __init__(self, source: Source, style: cython.int) -> None:
        self.source = source
        self.codes = source.codes
        self.traits = source.traits
        self.style = style
        source.reserve(BATCH + 4)  # One step adds at most four words.
        self.found = source.rows

    @cython.cfunc
    def next_batch(self) -> cython.int:
        if self.source.length - self.position < BATCH:
            self.fill()
        else:
            PyErr_CheckSignals()
            with cython.nogil:
                self.fill()
        return self.count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def fill(self) -> cython.void:
        codes, traits, length = self.codes, self.traits, self.source.length
        position = self.position
        self.count = 0
        if self.style & Style.SPACES:
            self.fill_between_spaces()
            return
        while self.count < BATCH:
            while position < length and traits[codes[position]] & SPACE:
                position += 1
            if position == length:
                break
            if self.style & Style.RUNS:
                position = self.read_run(position)
            elif traits[codes[position]] & ALPHANUMERIC:
                position = self.read_word(position, position)
            else:
                position = self.read_other(position)
        self.position = position

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def fill_between_spaces(self) -> cython.void:
        """Note each edge of a space with no branch, since a processor cannot guess them."""
        codes, traits, found = self.codes, self.traits, self.found
        start = self.source.skip(self.position, SPACE)
        stop = min(start + BATCH, self.source.length)
        edges: cython.Py_ssize_t = 0
        was_space: cython.int = SPACE
        for position in range(start, stop):
            is_space: cython.int = traits[codes[position]] & SPACE
            found[edges + (edges >> 1)] = position
            edges += is_space ^ was_space
            was_space = is_space
        while not (was_space or traits[codes[stop]] & SPACE):
            stop += 1
        found[edges + (edges >> 1)] = self.position = stop
        self.count = (edges + 1) >> 1
        for row in range(self.count):
            found[3 * row + 2] = False

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def emit(
        self, start: cython.Py_ssize_t, end: cython.Py_ssize_t, leans: cython.bint
    ) -> cython.Py_ssize_t:
        self.found[3 * self.count] = start
        self.found[3 * self.count + 1] = end
        self.found[3 * self.count + 2] = leans
        self.count += 1
        return end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def read_run(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Read up to a space, or to where word characters and others meet."""
        codes, traits = self.codes, self.traits
        end = start + 1
        if traits[codes[start]] & ALPHANUMERIC or codes[start] == ord("_"):
            while traits[codes[end]] & WORD or codes[end] == ord("_"):
                end += 1
        else:
            while not traits[codes[end]] & (SPACE | ALPHANUMERIC) and codes[end] != ord("_"):
                end += 1
            if self.style & Style.NO_PUNCTUATION:
                return end
        return self.emit(start, end, False)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def read_word(self, start: cython.Py_ssize_t, body: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Read a word whose first letter or digit is at `body`, after any sign at `start`."""
        codes, traits = self.codes, self.traits
        end = body + 1
        while traits[codes[end]] & WORD:
            end += 1
        if traits[codes[body]] & DIGIT or not traits[codes[end]] & SPACE:
            return self.read_complex_word(start, body, end)
        return self.emit_plain(start, end)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def emit_plain(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Emit a word, or the two in `cannot` and `gonna`: all such split after three letters."""
        codes = self.codes
        if (
            5 <= end - start <= 6
            and codes[start + 2] == codes[start + 3]
            and self.style & Style.CLITICS
            and self.source.roles(start, end) & Role.FUSED
        ):
            return self.emit(self.emit(start, start + 3, False), end, True)
        return self.emit(start, end, False)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def read_complex_word(
        self, start: cython.Py_ssize_t, body: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        codes, traits = self.codes, self.traits
        numeric: cython.bint = traits[codes[body]] & DIGIT
        if numeric and self.style & (Style.PHONES | Style.HYPHENS):
            phone = after_phone_number(self.source, start, self.style & Style.PHONES)
            if phone:
                return self.emit(start, phone, False)
        if not traits[codes[end]] & SPACE and not traits[codes[end + 1]] & SPACE:
            if body >= self.plain_until:
                address = after_address(self.source, body, cython.address(self.plain_until))
                if address:  # Chinese and Japanese run into an address without a space.
                    while body < end and codes[body] == Code.CASELESS_LETTER:
                        body += 1
                    return self.emit(
                        start,
                        body if start < body < end and codes[body - 1] >= 128 else address,
                        False,
                    )
            part = body
            while self.joins(body, part, end):
                if codes[end] != ord("."):
                    part = end + 1
                end = self.source.skip(end + 1, WORD)
            if codes[end] == ord("'") and self.is_elision(part, end):
                return self.emit(start, end + 1, False)
        if numeric and self.style & Style.TREEBANK:
            unit = end
            while traits[codes[unit - 1]] & LETTER:
                unit -= 1
            # `3M` and `5G` are names, but `$3M` is an amount.
            name: cython.bint = end == unit + 1 and traits[codes[unit]] & UPPER
            name = name and not (start and codes[start - 1] == ord("$"))
            if (
                traits[codes[unit - 1]] & DIGIT
                and not name
                and self.source.roles(unit, end) & Role.UNIT
            ):
                return self.emit(start, unit, False)
        if not traits[codes[end]] & SPACE:
            suffixed = self.after_suffix(body, end)
            if suffixed > end:
                return self.emit(start, suffixed, False)
        if not self.style & Style.CLITICS:
            return self.emit(start, end, False)
        return self.emit_with_clitics(start, end)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def joins(
        self, start: cython.Py_ssize_t, part: cython.Py_ssize_t, sign: cython.Py_ssize_t
    ) -> cython.bint:
        """Say whether the word at `start`, whose last part began at `part`, goes on past `sign`."""
        codes, traits = self.codes, self.traits
        code = codes[sign]
        if code not in b".-',:/&_*":
            return False
        before: cython.int = traits[codes[sign - 1]]
        after: cython.int = traits[codes[sign + 1]]
        if code == ord(".") and codes[sign + 1] == ord("-") and not self.style & Style.HYPHENS:
            return traits[codes[sign + 2]] & LETTER and self.source.abbreviation(part, sign)
        if not after & ALPHANUMERIC:
            return code == codes[sign + 1] == ord("_") and traits[codes[sign + 2]] & ALPHANUMERIC
        between_digits: cython.bint = before & after & DIGIT
        if code == ord("."):
            if between_digits:
                return True
            if ends_korean_sentence(self.source, sign):
                return False
            single: cython.bint = not traits[codes[sign + 2]] & WORD
            if after & DIGIT or (after & UPPER and traits[codes[sign + 2]] & LOWER):
                # `Rs.1500`, `Mr.Smith` and `late.Then` lack a space; `v.2` and `M.Sc` do not.
                short: cython.bint = sign - part == 1 and (
                    after & DIGIT or not traits[codes[sign + 3]] & WORD
                )
                return short or (after & DIGIT and not self.source.abbreviation(part, sign))
            return not before & DIGIT or single or after & LOWER
        if code == ord("-"):
            if not self.style & Style.HYPHENS:
                return True
            if after & DIGIT and codes[sign - 1] in b"eE" and traits[codes[start]] & DIGIT:
                return True  # 3e-10
            if not self.source.roles(start, sign) & Role.BOUND_PREFIX:
                return False
            second = self.source.roles(sign + 1, self.source.skip(sign + 1, WORD))
            return not second & Role.CONNECTIVE and (after & LETTER or sign > start + 2)
        if code == ord("'"):
            return after & LETTER and not self.is_quote(sign) and not self.is_elision(part, sign)
        if code == ord(","):
            return between_digits and self.source.skip(sign + 1, DIGIT) <= sign + 4
        if code == ord(":"):
            return between_digits
        letters: cython.bint = sign - start == 1 and not traits[codes[sign + 2]] & WORD
        if code == ord("/"):
            return between_digits or letters or not self.style & Style.TREEBANK
        if code == ord("&"):
            return letters or before & after & UPPER
        return code == ord("_") or before & after & LOWER

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_elision(self, start: cython.Py_ssize_t, apostrophe: cython.Py_ssize_t) -> cython.bint:
        """Recognise the first word of `l'eau` and `dell'anno`."""
        return (
            self.style & Style.ELISIONS
            and self.traits[self.codes[apostrophe + 1]] & LETTER
            and (apostrophe - start <= 2 or self.source.roles(start, apostrophe) & Role.ELIDED)
            and not self.is_quote(apostrophe)
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_quote(self, sign: cython.Py_ssize_t) -> cython.bint:
        """East Asian words have no apostrophes, and Korean puts its particles after a quote."""
        kind, data = self.source.kind, self.source.data
        return max(read_point(kind, data, sign - 1), read_point(kind, data, sign + 1)) >= 0x2E80

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def after_suffix(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Take in the sign that ends `etc.`, `US$`, `C++` or `C#`."""
        codes, traits = self.codes, self.traits
        code, following = codes[end], codes[end + 1]
        if code == ord("."):
            ellipsis: cython.bint = following == ord(".") and codes[end + 2] == ord(".")
            word = start
            for position in range(max(start, end - 12), end):  # As in `mid-Jan.` and `ex-U.S.`
                if codes[position] == ord("-"):
                    word = position + 1
            return end + (not ellipsis and self.source.abbreviation(word, end) != 0)
        if end - start <= 2 and traits[codes[start]] & traits[codes[end - 1]] & UPPER:
            if code == ord("$") or (code == ord("#") and not traits[following] & WORD):
                return end + 1
            if code == ord("+") and following == ord("+"):
                return end + 2
        return end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def clitic_before(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Return where a clitic (`n't`, `'s`, `'ll`) that ends at `end` starts, or else `end`."""
        codes = self.codes
        if end - start < 3:
            return end
        apostrophe = end - 2 if codes[end - 2] == ord("'") else end - 3
        if codes[apostrophe] != ord("'") or apostrophe == start:
            return end
        if codes[end - 1] in b"tT" and codes[end - 3] in b"nN":
            return end - 3 if end - 3 > start else end
        if self.style & Style.TREEBANK and self.traits[codes[apostrophe - 1]] & DIGIT:
            return end  # The 1980's.
        return apostrophe if self.source.roles(apostrophe + 1, end) & Role.CLITIC else end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def emit_with_clitics(
        self, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        codes = self.codes
        last = self.clitic_before(start, end)
        first = self.clitic_before(start, last) if last < end else end  # As in `shouldn't've`.
        self.emit_plain(start, first)
        if first < last:
            self.emit(first, last, True)
        if last < end:
            return self.emit(last, end, True)
        if (
            codes[end] == ord("'")
            and codes[end - 1] in b"sS"
            and codes[end + 1] == ord(" ")
            and not self.in_quote
        ):
            return self.emit(end, end + 1, True)
        return end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def read_other(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Read a token that starts with neither a letter nor a digit."""
        codes, traits = self.codes, self.traits
        code = codes[start]
        after: cython.int = traits[codes[start + 1]]
        before = codes[start - 1] if start else 0
        apart: cython.bint = traits[before] & SPACE or before in b'([{"=$' or before == Code.OPENER
        if traits[code] & TERMINAL:
            self.in_quote = False
        if self.style & Style.PHONES and code in b"+(":
            phone = after_phone_number(self.source, start, True)
            if phone:
                return self.emit(start, phone, False)
        if code in b"@#" and not traits[before] & WORD and not after & COMBINING:
            end = start + 1
            while traits[codes[end]] & WORD or codes[end] == ord("_"):
                end += 1
            numeral: cython.bint = self.source.skip(start + 1, DIGIT) == end
            if end > start + 1 and (not numeral or self.style & Style.CASUAL):
                return self.emit(start, end, False)
        if apart and code in b"/~." and (path := after_rooted_path(self.source, start)):
            return self.emit(start, path, False)
        if apart and after & DIGIT and code in b"+-.":
            return self.read_word(start, start + 1)
        if code == ord(".") and after & LETTER and self.is_dotted_name(start):
            return self.read_word(start, start + 1)
        if code == ord("'") and after & ALPHANUMERIC:
            end = self.source.skip(start + 1, WORD)
            year: cython.bint = after & DIGIT and self.source.skip(start + 1, DIGIT) == start + 3
            year = year and not traits[before] & DIGIT  # 5'11"
            known: cython.bint = self.source.roles(start + 1, end) & (Role.CLITIC | Role.ELIDED)
            if (year or known) and codes[end] != ord("'"):  # `'90s`, `'em`, the `'s` of `Inc.'s`
                return self.emit(start, end, before == ord(".") and self.style & Style.CLITICS)
        if code == ord("'") or code == Code.OPENER:
            self.in_quote = after & ALPHANUMERIC
        end = after_symbol(self.source, start, self.style & Style.TREEBANK)
        while traits[codes[end]] & COMBINING:
            end += 1
        return self.emit(start, end, False)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_dotted_name(self, dot: cython.Py_ssize_t) -> cython.bint:
        """Tell `.NET`, `.bz2` and `~/.bashrc` from the misplaced stop in `late .Then`."""
        codes, traits = self.codes, self.traits
        first = dot
        if dot and (codes[dot - 1] in b"\"'`*" or codes[dot - 1] == Code.OPENER):
            first -= 1
        before: cython.uchar = codes[first - 1] if first else 0
        if codes[dot + 1] >= 128 or not (traits[before] & SPACE or before in b"([{=/"):
            return False
        end = self.source.skip(dot + 1, WORD)
        roles = self.source.roles(dot + 1, end)
        titled: cython.bint = traits[codes[dot + 1]] & UPPER and traits[codes[end - 1]] & LOWER
        if roles & Role.DOMAIN or codes[end] == ord("_"):
            return True
        return not (titled or roles & (Role.STARTER | Role.CONNECTIVE))


@cython.cfunc
@cython.exceptval(-1)
def some_words(source: Source, position: cython.p_Py_ssize_t) -> cython.int:
    """Put a batch of words in `source.rows`, move `position` past them, and return their count."""
    scanner = _WordScanner(source, 0)
    scanner.position = position[0]
    count = scanner.next_batch()
    position[0] = scanner.position
    return count


def words(text: str, lexicon: Lexicon, style: cython.int) -> list[str]:
    """Return the words of a text."""
    source = Source(text, lexicon)
    scanner = _WordScanner(source, style)
    result = source.slices(scanner.next_batch())
    while scanner.position < source.length:
        result.extend(source.slices(scanner.next_batch()))
    return result


def word_spans(text: str, lexicon: Lexicon, style: cython.int) -> list[tuple[int, int]]:
    """Return the offsets of the words of a text."""
    source = Source(text, lexicon)
    scanner = _WordScanner(source, style)
    result = []
    while scanner.position < source.length:
        for row in range(scanner.next_batch()):
            span: tuple = (source.rows[3 * row], source.rows[3 * row + 1])  # type: ignore[type-arg]
            untrack(cython.cast(cython.p_void, span))  # Numbers make no cycles.
            result.append(span)
    return result


def word_rows(source: Source, style: cython.int) -> Sequence[int]:
    """Return each word's start, end, and 1 if it shares a surface token with the one before."""
    scanner = _WordScanner(source, style)
    rows = array("q")
    while scanner.position < source.length:
        rows.frombytes(source.packed(scanner.next_batch()))
    return rows
