"""Rewriting the end of a word by a table of rules. Porter's and Lancaster's are two such tables."""

from collections.abc import Sequence
from typing import Any

import cython
from cython.cimports.cpython.mem import PyMem_Free, PyMem_Malloc
from cython.cimports.cpython.unicode import (
    PyUnicode_4BYTE_KIND,
    PyUnicode_DATA,
    PyUnicode_FromKindAndData,
    PyUnicode_KIND,
    PyUnicode_New,
    PyUnicode_READ,
)

from syntagma.core.checks import check_text
from syntagma.core.errors import LimitError

# The fields of `stem.rules.Rule`. Its tests are bits, in the order of `stem.rules.Test`.
Rule = cython.struct(
    ending=cython.p_const_char,
    size=cython.Py_ssize_t,
    cut=cython.Py_ssize_t,
    added=cython.p_const_char,
    step=cython.int,
    then=cython.int,
    otherwise=cython.int,
    tests=cython.int,
    measure=cython.int,
    length=cython.Py_ssize_t,
    number=cython.Py_ssize_t,
)
HAS_VOWEL = cython.declare(cython.int, 1)
AFTER_CONSONANT = cython.declare(cython.int, 2)
DOUBLED = cython.declare(cython.int, 4)
SHORT = cython.declare(cython.int, 8)
NOT_SHORT = cython.declare(cython.int, 16)
TWO_ARE_SHORT = cython.declare(cython.int, 32)
ACCEPTABLE = cython.declare(cython.int, 64)
INTACT = cython.declare(cython.int, 128)
ROOM = cython.declare(cython.Py_ssize_t, 192)  # How many letters rules may add to a word.


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def is_aeiou(letter: cython.uint) -> cython.bint:
    place: cython.uint = letter - ord("a")
    return (place < 26) & (0x104111 >> (place & 31))  # A bit for each of a to z.


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def is_aeiouy(letter: cython.uint) -> cython.bint:
    return is_aeiou(letter) | (letter == ord("y"))


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def porter_tests(
    rule: cython.pointer[Rule], word: cython.p_uint, kept: cython.Py_ssize_t
) -> cython.bint:
    """Test the first `kept` letters. A `y` is a vowel after a consonant."""
    vowels: cython.uint = 0  # A bit for each of the latest letters.
    vowel: cython.uint
    seen: cython.uint = 0
    measure: cython.Py_ssize_t = 0
    for i in range(kept):
        vowel = is_aeiou(word[i]) | ((word[i] == ord("y")) & (i > 0) & ~vowels & 1)
        measure += vowels & ~vowel & 1
        vowels = vowels << 1 | vowel
        seen |= vowel
    if measure < rule.measure:
        return False
    if rule.tests & HAS_VOWEL:
        return seen
    if rule.tests & AFTER_CONSONANT:
        return kept > 1 and not vowels & 1
    if rule.tests & DOUBLED:  # The letter that is cut is the second of the two.
        if kept == 0 or word[kept] != word[kept - 1] or is_aeiou(word[kept]):
            return False
        if word[kept] == ord("y"):
            return vowels & 1
        return word[kept] not in (ord("l"), ord("s"), ord("z"))
    if not rule.tests & (SHORT | NOT_SHORT):
        return True
    short: cython.bint = measure == 1 and vowels & 7 == 2
    if short:
        short = (
            rule.tests & TWO_ARE_SHORT if kept == 2 else not ord("w") <= word[kept - 1] <= ord("y")
        )
    return short if rule.tests & SHORT else not short


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def leading_letters(word: cython.p_uint, length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    for i in range(length):
        if (
            not ord("a") <= word[i] <= ord("z")
            and not cython.cast(cython.Py_UCS4, word[i]).isalpha()
        ):
            return i
    return length


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def key(letter: cython.uint) -> cython.uint:
    return min(cython.cast(cython.uint, letter - ord("a")), 26)


def _keys(ending: str, from_end: int) -> Sequence[int]:
    return [key(ord(ending[len(ending) - from_end]))] if from_end <= len(ending) else range(27)


@cython.final
@cython.cclass
class Table:
    """Rules by the last two letters of the words that they can fit."""

    rules: cython.pointer[Rule]
    starts: cython.int[1025]
    source: tuple[Any, ...]
    strings: list[bytes]  # What the rules point into.
    shortest: cython.Py_ssize_t

    def __init__(self, rules: Sequence[Any], shortest: cython.Py_ssize_t = 0) -> None:
        self.source, self.shortest = tuple(rules), shortest
        self.strings = [text.encode() for rule in rules for text in (rule.ending, rule.added)]
        listed = [
            (32 * last + second, number)
            for number, rule in enumerate(rules)
            for last in _keys(rule.ending, 1)
            for second in _keys(rule.ending, 2)
        ]
        self.rules = cython.cast(
            cython.pointer[Rule], PyMem_Malloc(len(listed) * cython.sizeof(Rule))
        )
        if not self.rules:
            raise MemoryError
        for i, (bucket, number) in enumerate(sorted(listed)):
            rule = rules[number]
            ending: bytes = self.strings[2 * number]
            added: bytes = self.strings[2 * number + 1]
            self.rules[i].ending, self.rules[i].size = ending, len(ending)
            self.rules[i].added, self.rules[i].cut = added, rule.cut
            self.rules[i].step, self.rules[i].number = rule.step, number
            self.rules[i].then, self.rules[i].otherwise = rule.then, rule.otherwise
            self.rules[i].tests, self.rules[i].measure = rule.tests, rule.measure
            self.rules[i].length = rule.length
            self.starts[bucket + 1] += 1
        for i in range(1024):
            self.starts[i + 1] += self.starts[i]

    def __dealloc__(self) -> None:
        PyMem_Free(self.rules)

    @cython.cfunc
    def rewrite(self, given: Any, lower: cython.bint, trace: list[Any] | None) -> str:
        text: str = given if type(given) is str else check_text(given)
        length: cython.Py_ssize_t = len(text)
        small = cython.declare(cython.uint[256])
        word: cython.p_uint = small
        if length + ROOM > 256:
            large = bytearray(4 * (length + ROOM))
            word = cython.cast(cython.p_uint, cython.cast(cython.p_char, large))
        kind: cython.int = PyUnicode_KIND(text)
        data: cython.p_void = PyUnicode_DATA(text)
        letter: cython.uint
        every: cython.uint = 0
        capital: cython.bint
        changed: cython.bint = False
        for i in range(length):
            letter = PyUnicode_READ(kind, data, i)
            capital = lower & (letter - ord("A") < 26)
            word[i] = letter + 32 * capital
            changed |= capital
            every |= letter
        if every > 127 and lower:
            return self.rewrite(text.lower(), False, trace)
        if length >= self.shortest:
            changed |= self.apply(word, cython.address(length), trace)
        if not changed:
            return text
        if every > 127 or length < 2:
            return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, word, length)
        stem: str = PyUnicode_New(length, 127)
        out: cython.p_uchar = cython.cast(cython.p_uchar, PyUnicode_DATA(stem))
        for i in range(length):
            out[i] = word[i]
        return stem

    @cython.cfunc
    @cython.exceptval(-1)
    def apply(
        self,
        word: cython.p_uint,
        extent: cython.pointer[cython.Py_ssize_t],
        trace: list[Any] | None,
    ) -> cython.int:
        """Fire rules until none fits, and return whether any did."""
        length: cython.Py_ssize_t = extent[0]
        fired: cython.Py_ssize_t = 0
        letters: cython.Py_ssize_t = -1  # How many the word starts with, once that is needed.
        step: cython.int = 0
        rule: cython.pointer[Rule]
        matched: cython.Py_ssize_t
        while length and step >= 0:
            last: cython.uint = word[length - 1]
            bucket: cython.Py_ssize_t = 32 * key(last) + key(word[length - 2] if length > 1 else 0)
            for i in range(self.starts[bucket], self.starts[bucket + 1]):
                rule = self.rules + i
                if rule.step < step or rule.size > length or rule.cut > length:
                    continue
                if (rule.length and rule.length != length) or (
                    rule.otherwise < 0 and rule.step > step
                ):
                    continue
                matched = 2
                while matched < rule.size and (
                    word[length - 1 - matched]
                    == cython.cast(cython.uint, rule.ending[rule.size - 1 - matched])
                ):
                    matched += 1
                if matched < rule.size:
                    continue
                kept: cython.Py_ssize_t = length - rule.cut
                if rule.tests & ACCEPTABLE:
                    if (fired and rule.tests & INTACT) or kept < 3 - is_aeiouy(word[0]):
                        continue
                    if not (is_aeiouy(word[0]) or is_aeiouy(word[1]) or is_aeiouy(word[2])):
                        continue
                    if letters < 0:
                        letters = leading_letters(word, length)
                    # As in NLTK, the rules are those for the letter before the first non-letter.
                    if letters >= length or (letters and word[letters - 1] == last):
                        break
                elif not (rule.tests or rule.measure) or porter_tests(rule, word, kept):
                    break
                else:
                    step = max(step, rule.otherwise)
            else:
                break
            length, step, fired = kept, rule.then, fired + 1
            if letters >= kept:
                letters = extent[0] + ROOM
            while rule.added[length - kept] and length < extent[0] + ROOM:
                word[length] = rule.added[length - kept]
                length += 1
            if length == extent[0] + ROOM or fired > 4 * extent[0] + ROOM:
                name = self.source[rule.number].name
                raise LimitError(
                    f"the rule {name} fires without end", fix="End it with a full stop"
                )
            if trace is not None:
                after = PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, word, length)
                trace.append((self.source[rule.number], after))
        extent[0] = length
        return fired > 0


@cython.cclass
class Rewriter:
    """The base of the stemmers that have a `Table`, so that `stem` is one compiled call."""

    table: Table
    prefixes: tuple[str, ...]

    def __cinit__(self) -> None:
        self.table, self.prefixes = _NO_RULES, ()

    def _use(self, table: Table, prefixes: tuple[str, ...] = ()) -> None:
        self.table, self.prefixes = table, prefixes

    def stem(self, word: object, to_lowercase: cython.bint = True) -> str:
        """Return the stem of `word`. The rules match lower-case letters only."""
        return self.run(word, to_lowercase, None)

    def _trace(self, word: object, to_lowercase: cython.bint) -> list[tuple[Any, str]]:
        """Return each rule that fires, or prefix that goes, with the word after it."""
        trace: list[tuple[Any, str]] = []
        self.run(word, to_lowercase, trace)
        return trace

    @cython.cfunc
    @cython.final
    @cython.inline
    def run(self, word: Any, lower: cython.bint, trace: list[Any] | None) -> str:
        if self.prefixes:
            word = check_text(word).lower() if lower else check_text(word)
            if word.startswith(self.prefixes):
                for prefix in self.prefixes:
                    if word.startswith(prefix):
                        word = word[len(prefix) :]
                        if trace is not None:
                            trace.append((prefix, word))
                        break
        return self.table.rewrite(word, lower, trace)


_NO_RULES = Table(())
