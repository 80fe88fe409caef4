"""The sentence scanner: it looks only at stops and line breaks, and skips all between."""

from array import array
from collections.abc import Sequence

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.string import memchr
from cython.cimports.syntagma.tokenize._kernels.sentences import Start
from cython.cimports.syntagma.tokenize._kernels.source import (
    ALPHANUMERIC,
    BREAKING,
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
)

BATCH = cython.declare(cython.int, 1 << 12)  # Sentences between two takings of the GIL.
CANDIDATES = cython.declare(cython.uchar[8])  # The two common ones first, the non-ASCII ones last.
CANDIDATES[:] = [*b".\n\r?!", Code.STOP, Code.ELLIPSIS, Code.PARAGRAPH_SEPARATOR]
LONGEST_HEADING = cython.declare(cython.int, 100)
LOOKBEHIND = cython.declare(cython.int, 25)


@cython.final
@cython.no_gc
@cython.cclass
class _SentenceScanner:
    source: Source
    codes: cython.p_const_uchar
    traits: cython.p_const_uchar
    length: cython.Py_ssize_t
    start: cython.Py_ssize_t  # Of the sentence being read.
    certainty: cython.int  # Of that start.
    on_first_line: cython.bint  # It began a line, and no line break has come since.
    upcoming: cython.Py_ssize_t[8]  # Where each of the candidates was last found.
    next_rare: cython.Py_ssize_t
    found: cython.p_longlong  # Start, end and certainty.

    def __init__(self, source: Source) -> None:
        self.source = source
        self.codes = source.codes
        self.traits = source.traits
        self.length = source.length
        self.start = source.skip(0, SPACE)
        source.reserve(BATCH)
        self.found = source.rows
        self.certainty = Start.PARAGRAPH
        self.on_first_line = True
        self.next_rare = -1
        for kind in range(8):
            self.upcoming[kind] = source.length if kind > 4 and source.sketch is None else -1

    @cython.cfunc
    def next_batch(self) -> cython.int:
        if self.length - self.start < 100_000:
            return self.fill()
        PyErr_CheckSignals()
        with cython.nogil:
            return self.fill()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def fill(self) -> cython.int:
        count: cython.int = 0
        while count < BATCH and self.start < self.length:
            self.found[3 * count] = self.start
            self.found[3 * count + 2] = self.certainty
            self.found[3 * count + 1] = self.read_sentence()
            count += 1
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def read_sentence(self) -> cython.Py_ssize_t:
        """Return the end of the present sentence, and move on to the start of the next."""
        codes, traits = self.codes, self.traits
        position = self.start
        while True:
            stop = self.next_candidate(position)
            stopped: cython.bint = traits[codes[stop]] & TERMINAL
            if stopped:
                end = self.after_closers(self.after_stops(stop))
            else:
                end = stop
                while traits[codes[end - 1]] & SPACE:
                    end -= 1
            position = end
            breaks: cython.int = 0
            while position < self.length and traits[codes[position]] & SPACE:
                if traits[codes[position]] & BREAKING:
                    breaks += codes[position] != ord("\r") or codes[position + 1] != ord("\n")
                    breaks += codes[position] == Code.PARAGRAPH_SEPARATOR
                position += 1
            certainty: cython.int = Start.NO
            if breaks > 1 or position == self.length:
                certainty = Start.PARAGRAPH
            elif breaks and self.is_layout_break(end, position, stopped):
                certainty = Start.SURE
            elif stopped:
                certainty = self.judge_stop(stop, end, position)
            if certainty:
                self.start, self.certainty, self.on_first_line = position, certainty, breaks > 0
                return end
            if breaks:
                self.on_first_line = False

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def next_candidate(self, position: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Return the next stop or line break. `memchr` finds each kind far faster than a loop."""
        if self.next_rare < position:
            self.next_rare = self.length
            for kind in range(2, 8):
                self.next_rare = min(self.next_rare, self.next_of(kind, position))
        return min(self.next_of(0, position), self.next_of(1, position), self.next_rare)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def next_of(self, kind: cython.int, position: cython.Py_ssize_t) -> cython.Py_ssize_t:
        if self.upcoming[kind] < position:
            found = memchr(self.codes + position, CANDIDATES[kind], self.length - position)
            self.upcoming[kind] = (
                cython.cast(cython.p_uchar, found) - self.codes if found else self.length
            )
        return self.upcoming[kind]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def after_stops(self, position: cython.Py_ssize_t) -> cython.Py_ssize_t:
        while self.traits[self.codes[position]] & TERMINAL:
            position += 1
        return position

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def after_closers(self, position: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Skip what trails a stop in its sentence: quotes, brackets, a `[12]`, emoji."""
        codes, traits = self.codes, self.traits
        while True:
            code = codes[position]
            closer: cython.bint = code in b"\"')]}*_" or code == Code.CLOSER
            if code == Code.OPENER:  # As in „German“.
                closer = traits[codes[position + 1]] & SPACE
            if closer or traits[code] & COMBINING or code in (Code.EMOJI, Code.FLAG_HALF):
                position += 1
            elif code == ord(" ") and codes[position + 1] == Code.EMOJI:
                position += 2
            elif code == ord(" ") and codes[position + 1] == Code.CLOSER:  # « French »
                if traits[codes[position + 2]] & WORD:
                    return position
                position += 2
            elif code == ord("[") and traits[codes[position + 1]] & WORD:
                bracket = position + 2
                while bracket < position + 20 and (
                    traits[codes[bracket]] & DIGIT
                    or codes[bracket] in b",- "
                    or codes[bracket] == Code.DASH
                ):
                    bracket += 1
                if codes[bracket] != ord("]"):
                    return position
                position = bracket + 1
            elif code == ord("-") and codes[position + 1] == ord("-"):  # `It ended.--She left.`
                return position + 2 if traits[codes[position + 2]] & UPPER else position
            else:
                return position

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def after_openers(self, position: cython.Py_ssize_t) -> cython.Py_ssize_t:
        limit = position + 4
        while position < limit and (
            self.codes[position] in b"\"'`([*_" or self.codes[position] == Code.OPENER
        ):
            position += 1
        return position

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def word_before(self, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Return the start of the word, inner periods included, that ends at `end`."""
        codes, traits = self.codes, self.traits
        limit = max(self.start, end - LOOKBEHIND)
        start = end
        while start > limit and (
            traits[codes[start - 1]] & WORD
            or (codes[start - 1] == ord(".") and start > 1 and traits[codes[start - 2]] & WORD)
        ):
            start -= 1
        return start

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_starter(self, word: cython.Py_ssize_t) -> cython.bint:
        """Say whether this is a word such as `The` or `She`, whose capital starts a sentence."""
        if not self.traits[self.codes[word]] & UPPER:
            return False
        end = self.source.skip(word, WORD)
        if end == word + 1 and self.codes[end] == ord("."):
            return False
        return self.source.roles(word, end) & Role.STARTER

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def judge_stop(
        self, stop: cython.Py_ssize_t, end: cython.Py_ssize_t, following: cython.Py_ssize_t
    ) -> cython.int:
        """Judge the stops and closers from `stop` to `end`; the text resumes at `following`."""
        codes, traits = self.codes, self.traits
        last = self.after_stops(stop) - 1
        enclosed: cython.bint = end > last + 1
        if codes[stop] == Code.STOP or codes[last] == Code.STOP:
            in_number: cython.bint = (
                stop and traits[codes[stop - 1]] & traits[codes[stop + 1]] & DIGIT
            )
            return Start.NO if in_number else Start.SURE
        if following == end and codes[end - 1] != ord("-"):  # Only Chinese needs no space.
            caseless: cython.bint = stop and codes[stop - 1] == codes[end] == Code.CASELESS_LETTER
            if caseless and codes[stop] == ord("."):
                caseless = ends_korean_sentence(self.source, stop)
            return Start.LIKELY if caseless else Start.NO
        if codes[following] in b",;:" or traits[codes[following]] & TERMINAL:
            return Start.NO
        word = self.after_openers(following)
        first: cython.int = traits[codes[word]]
        capital: cython.bint = first & LETTER and not first & LOWER
        if enclosed and first & LOWER:
            return Start.NO
        if codes[last] in b"!?":
            if first & LOWER:  # `Alas! the day` goes on, unless the writer shuns capitals.
                return Start.LIKELY if traits[codes[self.start]] & LOWER else Start.NO
            if enclosed and self.is_speech_tag(word):
                return Start.NO
        elif last > stop or codes[stop] == Code.ELLIPSIS or self.ends_spaced_ellipsis(stop):
            pronoun: cython.bint = codes[word] == ord("I") and not traits[codes[word + 1]] & WORD
            return Start.LIKELY if capital and not pronoun else Start.NO
        else:
            return self.judge_period(stop, word, capital, enclosed)
        return Start.SURE if capital else Start.LIKELY

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def judge_period(
        self,
        dot: cython.Py_ssize_t,
        word: cython.Py_ssize_t,
        capital: cython.bint,
        enclosed: cython.bint,
    ) -> cython.int:
        before = self.word_before(dot)
        codes, traits = self.codes, self.traits
        listing: cython.bint = (
            before > 1 and codes[before] == ord("1") and codes[before - 2] == ord(":")
        )
        if (before == self.start or listing) and self.after_item_number(before) == dot + 1:
            return Start.NO
        role: cython.int = self.source.abbreviation(before, dot)
        if role == Role.TITLE and not enclosed:
            return Start.NO
        if role and self.is_starter(word):
            return Start.SURE
        if role:
            if not capital or self.source.roles(word, self.source.skip(word, WORD)) & Role.CALENDAR:
                return Start.NO
            return Start.LIKELY if enclosed or role == Role.CLOSING_ABBREVIATION else Start.NO
        titled: cython.bint = (
            dot - before < 5 and traits[codes[before]] & UPPER and traits[codes[dot - 1]] & LOWER
        )
        if titled and traits[codes[word]] & LOWER and traits[codes[word + 1]] & WORD:
            return Start.NO  # `Brown of Ore. said so.`
        # A short word may be an abbreviation that we lack, and a short number an ordinal.
        doubtful: cython.bint = dot - before < 3 and not self.traits[self.codes[before]] & LOWER
        return Start.SURE if capital and (not doubtful or self.is_starter(word)) else Start.LIKELY

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def ends_spaced_ellipsis(self, dot: cython.Py_ssize_t) -> cython.bint:
        return dot > 1 and self.codes[dot - 1] == ord(" ") and self.codes[dot - 2] == ord(".")

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_speech_tag(self, word: cython.Py_ssize_t) -> cython.bint:
        """Recognise `Mary asked` and `Mr. Rao said`, which continue a quoted question."""
        if self.is_starter(word) and self.traits[self.codes[word + 1]] & WORD:
            return False
        for _ in range(3):
            if not self.traits[self.codes[word]] & UPPER:
                break
            word = self.source.skip(word, WORD)
            word = self.source.skip(word + (self.codes[word] == ord(".")), SPACE)
        return self.source.roles(word, self.source.skip(word, WORD)) & Role.SPEECH_VERB

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def after_item_number(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Return the end of a list number (`3.`, `2.1.`, `b)`, `IV.`) at `start`, or else 0."""
        codes, traits = self.codes, self.traits
        end = start
        if traits[codes[start]] & DIGIT:
            while end < start + 8 and (
                traits[codes[end]] & DIGIT
                or (codes[end] == ord(".") and traits[codes[end + 1]] & DIGIT)
            ):
                end += 1
            if traits[codes[start + 1]] & DIGIT and traits[codes[start + 2]] & DIGIT:
                return 0
        elif codes[start] in b"IVX":
            while end < start + 5 and codes[end] in b"IVX":
                end += 1
        elif ord("a") <= codes[start] <= ord("h"):
            end += 1
        if end > start and codes[end] in b".)" and codes[end + 1] in b" \t":
            return end + 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_bulleted(self, line: cython.Py_ssize_t) -> cython.bint:
        code = self.codes[line]
        return code == Code.BULLET or (code in b"-*+" and self.codes[line + 1] in b" \t")

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_field(self, line: cython.Py_ssize_t) -> cython.bint:
        """Recognise a line such as `Subject: lunch`."""
        end = line
        while end < line + LOOKBEHIND and self.traits[self.codes[end]] & LETTER:
            end += 1
        return self.traits[self.codes[line]] & UPPER and self.codes[end] == ord(":")

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_markup(self, line: cython.Py_ssize_t) -> cython.bint:
        """Recognise a Markdown heading, or the row of signs that underlines a heading."""
        code = self.codes[line]
        if code not in b"#=-_*~":
            return False
        end = line
        while self.codes[end] == code and end < line + LONGEST_HEADING:
            end += 1
        if code == ord("#"):
            return self.codes[end] == ord(" ")
        return end - line >= 3 and self.traits[self.codes[end]] & SPACE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_layout_break(
        self, end: cython.Py_ssize_t, line: cython.Py_ssize_t, stopped: cython.bint
    ) -> cython.bint:
        """Tell the end of a heading or list item, at `end`, from a hard wrap before `line`."""
        codes, traits = self.codes, self.traits
        if not traits[codes[line]] & LETTER and (self.is_bulleted(line) or self.is_markup(line)):
            return True
        if not self.on_first_line and traits[codes[line]] & LETTER:
            return False
        if self.after_item_number(line) and (
            stopped
            or codes[end - 1] == ord(":")
            or self.after_item_number(self.start)
            or (self.on_first_line and codes[line] == ord("1") and codes[line + 1] in b".)")
        ):
            return True
        if not self.on_first_line:
            return False
        if self.is_markup(self.start) or (self.is_field(line) and self.is_field(self.start)):
            return True
        width = end - self.start
        word = self.after_openers(line)
        if stopped or width > LONGEST_HEADING or not traits[codes[word]] & UPPER:
            return False
        if not (traits[codes[end - 1]] & WORD or codes[end - 1] in b":)"):
            return False
        last_word = self.word_before(end)
        if self.source.roles(last_word, end) & Role.CONNECTIVE and end > last_word + 1:
            return False
        word_end = self.source.skip(word, ALPHANUMERIC)
        unambiguous: cython.bint = word == line and traits[codes[word + 1]] & LOWER
        if unambiguous and self.is_starter(word):
            return True
        if traits[codes[last_word]] & LOWER and self.is_starter(self.start):
            return False  # `We met` is the start of a sentence, however short its line.
        return self.had_room(width + 1 + word_end - line, line)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def had_room(self, needed: cython.Py_ssize_t, line: cython.Py_ssize_t) -> cython.bint:
        """Say whether a line could have been `needed` long, going by the next `line`."""
        if needed > 66:
            return False
        end = min(self.next_of(1, line), self.next_of(2, line), self.next_of(7, line))
        if end > line + needed + needed // 4:
            return True
        # Two short lines with no stop are a list: nobody wraps text so narrowly.
        return needed < 24 and self.traits[self.codes[end - 1]] & WORD


def sentences(text: str, lexicon: Lexicon) -> list[str]:
    """Return the sentences of a text, without the white space between them."""
    source = Source(text, lexicon)
    scanner = _SentenceScanner(source)
    result = source.slices(scanner.next_batch())
    while scanner.start < scanner.length:
        result.extend(source.slices(scanner.next_batch()))
    return result


def sentence_spans(text: str, lexicon: Lexicon) -> list[tuple[int, int]]:
    """Return the offsets of the sentences of a text."""
    source = Source(text, lexicon)
    scanner = _SentenceScanner(source)
    result = []
    while scanner.start < scanner.length:
        for row in range(scanner.next_batch()):
            result.append((source.rows[3 * row], source.rows[3 * row + 1]))
    return result


def sentence_rows(source: Source) -> Sequence[int]:
    """Return the start, the end and the certainty of each sentence, in one flat array."""
    scanner = _SentenceScanner(source)
    rows = array("q")
    while scanner.start < scanner.length:
        rows.frombytes(source.packed(scanner.next_batch()))
    return rows
