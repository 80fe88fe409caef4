"""The rules of VADER (Hutto and Gilbert, 2014), over words that are hashed as they are read."""

from array import array
from collections.abc import Mapping
from string import punctuation
from typing import Any

import cython
from cython.cimports.cpython.mem import PyMem_Free, PyMem_Realloc
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND
from cython.cimports.libc.math import fabs, rint, sqrt
from cython.cimports.syntagma.sentiment._kernels.opinions import Table, is_lower, is_space, is_upper
from cython.cimports.syntagma.tokenize._kernels.source import is_ascii, lower_point, read_point

PRIME = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
NEGATION = cython.declare(cython.double, -0.74)
SHOUTING = cython.declare(cython.double, 0.733)

# What is known of a word, as bits.
RATED = cython.declare(cython.int, 1)
NEGATES = cython.declare(cython.int, 2)
IN_PHRASE = cython.declare(cython.int, 4)
SHOUTED = cython.declare(cython.int, 8)
NO = cython.declare(cython.int, 16)
OR = cython.declare(cython.int, 32)
NEVER = cython.declare(cython.int, 64)
SO = cython.declare(cython.int, 128)
WITHOUT = cython.declare(cython.int, 256)
DOUBT = cython.declare(cython.int, 512)
LEAST = cython.declare(cython.int, 1024)
BEFORE_LEAST = cython.declare(cython.int, 2048)
KIND = cython.declare(cython.int, 4096)
OF = cython.declare(cython.int, 8192)
BUT = cython.declare(cython.int, 16384)
_NAMED = {
    "no": NO, "or": OR, "nor": OR, "never": NEVER, "so": SO, "this": SO, "without": WITHOUT,
    "doubt": DOUBT, "least": LEAST, "at": BEFORE_LEAST, "very": BEFORE_LEAST, "kind": KIND,
    "of": OF, "but": BUT,
}  # fmt: skip

Word = cython.struct(row=cython.int, traits=cython.int)

IS_MARK = cython.declare(cython.uchar[128])
for _code in range(128):
    IS_MARK[_code] = chr(_code) in punctuation


def _key(word: str) -> int:
    key: cython.ulonglong = 0
    for character in word:
        key = (key + ord(character)) * PRIME
    return key


@cython.cfunc
@cython.inline
def _rounded(value: cython.double, scale: cython.double, digits: cython.int) -> cython.double:
    nearest = rint(value * scale)
    if fabs(fabs(value * scale - nearest) - 0.5) < 1e-6:  # The product may have hidden the side.
        exact: Any = value
        return round(exact, digits)
    return nearest / scale


@cython.final
@cython.cclass
class Rater:
    table: Table
    traits: cython.int[::1]  # Row 0 is for any other word.
    ratings: cython.double[::1]
    boosts: cython.double[::1]
    idioms: dict[tuple[int, ...], float]
    boosting_phrases: dict[tuple[int, ...], float]
    emoji: dict[int, str]
    blank: dict[str, float]

    def __init__(
        self,
        lexicon: Mapping[str, float],
        boosters: Mapping[str, float],
        negators: list[str],
        idioms: Mapping[str, float],
        emoji: Mapping[str, str],
    ) -> None:
        in_phrases = {word for each in [*boosters, *idioms] if " " in each for word in each.split()}
        words = ["", *sorted({*lexicon, *boosters, *negators, *in_phrases, *_NAMED} - {""})]
        rows = {word: row for row, word in enumerate(words)}
        self.table = Table({_key(word): rows[word] for word in words[1:]})
        traits = [
            _NAMED.get(w, 0) | RATED * (w in lexicon) | IN_PHRASE * (w in in_phrases) for w in words
        ]
        for word in negators:
            traits[rows[word]] |= NEGATES
        self.traits = array("i", [0, *traits[1:]])
        self.ratings = array("d", [lexicon.get(word, 0) for word in words])
        self.boosts = array("d", [boosters.get(word, 0) for word in words])
        self.idioms, self.boosting_phrases = [
            {tuple([rows[w] for w in k.split()]): v for k, v in each.items() if " " in k}
            for each in (idioms, boosters)
        ]
        self.emoji = {ord(each): f" {name}" for each, name in emoji.items() if len(each) == 1}
        self.blank = {"neg": 0.0, "neu": 0.0, "pos": 0.0, "compound": 0.0}

    @cython.cfunc
    def spelled(self, text: str) -> str:
        """Put each emoji's name in its place."""
        point: cython.uint
        for point in text:
            if point > 127 and point in self.emoji:
                return text.translate(self.emoji)
        return text

    def scores(self, text: str) -> dict[str, float]:
        if not is_ascii(text):
            text = self.spelled(text)
        data, kind = PyUnicode_DATA(text), cython.cast(cython.int, PyUnicode_KIND(text))
        length: cython.Py_ssize_t = len(text)
        few = cython.declare(Word[256])
        words: cython.pointer[Word] = few
        if length > 510:
            words = cython.cast(
                cython.pointer[Word],
                PyMem_Realloc(cython.NULL, (length // 2 + 1) * cython.sizeof(Word)),
            )
            if not words:
                raise MemoryError
        marks = cython.declare(cython.Py_ssize_t[2], [0, 0])
        try:
            if kind == 1:  # A constant lets the compiler drop the test from the loop.
                count = self.read(1, data, length, words, marks)
            else:
                count = self.read(kind, data, length, words, marks)
            questions = 0.96 if marks[1] > 3 else 0.18 * marks[1] if marks[1] > 1 else 0
            return self.summed(words, count, min(marks[0], 4) * 0.292 + questions)
        finally:
            if length > 510:
                PyMem_Free(words)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def read(
        self,
        kind: cython.int,
        data: cython.p_void,
        length: cython.Py_ssize_t,
        words: cython.pointer[Word],
        marks: cython.pointer[cython.Py_ssize_t],
    ) -> cython.Py_ssize_t:
        """Fill `words`, count the ! and the ? in `marks`, and return the number of words."""
        count: cython.Py_ssize_t = 0
        position: cython.Py_ssize_t = 0
        while position < length:
            start = position
            key: cython.ulonglong = 0
            traits: cython.int = 0
            upper = marked = False
            while position < length:
                point = read_point(kind, data, position)
                if not 0x61 <= point <= 0x7A:
                    if is_space(point):
                        break
                    if point < 128 and IS_MARK[point]:
                        marked = True
                        marks[0] += point == 0x21
                        marks[1] += point == 0x3F
                        if point == 0x27 and start < position < length - 1:
                            before = read_point(kind, data, position - 1) | 32
                            if before == 0x6E and read_point(kind, data, position + 1) | 32 == 0x74:
                                traits = NEGATES
                    elif point < 128:
                        if 0x41 <= point <= 0x5A:
                            upper, point = True, point | 32
                    else:
                        upper, point = upper or is_upper(point), lower_point(point)
                key = (key + point) * PRIME
                position += 1
            if position > start:
                if marked:
                    key = _bare_key(kind, data, start, position, key)
                if upper and not _has_lower(kind, data, start, position):
                    traits |= SHOUTED
                row = self.table.find(key)
                words[count].row, words[count].traits = row, traits | self.traits[row]
                count += 1
            position += 1
        return count

    @cython.cfunc
    def summed(
        self, words: cython.pointer[Word], count: cython.Py_ssize_t, emphasis: cython.double
    ) -> dict[str, float]:
        found = self.blank.copy()
        if not count:
            return found
        all_shouted: cython.int = SHOUTED
        but: cython.Py_ssize_t = -1
        for i in range(count):
            all_shouted &= words[i].traits
            if but < 0 and words[i].traits & BUT:
                but = i
        total: cython.double = 0
        positive: cython.double = 0
        negative: cython.double = 0
        neutral: cython.double = 0
        for i in range(count):
            value: cython.double = 0
            if words[i].traits & RATED and not self.boosts[words[i].row]:
                value = self.valence(words, i, count, SHOUTED ^ all_shouted)
                if but >= 0 and i != but:
                    value *= 0.5 if i < but else 1.5
                total += value
            if value > 0:
                positive += value + 1
            elif value < 0:
                negative += 1 - value
            else:
                neutral += 1
        if total:
            total += emphasis if total > 0 else -emphasis
            found["compound"] = _rounded(total / sqrt(total * total + 15), 1e4, 4)
        if positive > negative:
            positive += emphasis
        elif positive < negative:
            negative += emphasis
        whole = positive + negative + neutral
        if negative:
            found["neg"] = _rounded(negative / whole, 1e3, 3)
        if positive:
            found["pos"] = _rounded(positive / whole, 1e3, 3)
        found["neu"] = _rounded(neutral / whole, 1e3, 3)
        return found

    @cython.cfunc
    def valence(
        self,
        words: cython.pointer[Word],
        i: cython.Py_ssize_t,
        count: cython.Py_ssize_t,
        shouted: cython.int,
    ) -> cython.double:
        own = words[i].traits
        following = words[i + 1].traits if i + 1 < count else 0
        one = words[i - 1].traits if i > 0 else 0
        two = words[i - 2].traits if i > 1 else 0
        three = words[i - 3].traits if i > 2 else 0
        if own & KIND and following & OF:
            return 0
        value = 0 if own & NO and following & RATED else self.ratings[words[i].row]
        if (one | two) & NO or (three & NO and one & OR):
            value = self.ratings[words[i].row] * NEGATION
        if own & shouted:
            value += SHOUTING if value > 0 else -SHOUTING
        for back in range(1, min(i, 3) + 1):
            traits = words[i - back].traits
            if traits & RATED:
                continue
            boost = self.boosts[words[i - back].row]
            if boost:
                boost = -boost if value < 0 else boost
                if traits & shouted:
                    boost += SHOUTING if value > 0 else -SHOUTING
                value += boost * (1 if back == 1 else 0.95 if back == 2 else 0.9)
            between = 0 if back == 1 else one if back == 2 else one | two
            if (traits & NEVER and between & SO) or (back == 3 and one & SO):
                value *= 1.25
            elif traits & NEGATES and not (traits & WITHOUT and between & DOUBT):
                value *= NEGATION
            if back == 3 and (own & (one | following) | two & (one | three)) & IN_PHRASE:
                rows = tuple([words[j].row for j in range(i - 3, min(i + 3, count))])
                value = self.in_phrases(value, rows)
        if one & LEAST and not one & RATED and not two & BEFORE_LEAST:
            value *= NEGATION
        return value

    @cython.cfunc
    def in_phrases(self, value: cython.double, rows: tuple[int, ...]) -> cython.double:
        """`rows` are those of the three words before, the word, and up to two after."""
        for run in rows[:2], rows[:3], rows[1:3], rows[1:4], rows[2:4], rows[3:5], rows[3:6]:
            value = self.idioms.get(run, value)
        for run in rows[:3], rows[:2], rows[1:3]:
            value += self.boosting_phrases.get(run, 0)
        return value


@cython.cfunc
@cython.exceptval(check=False)
def _bare_key(
    kind: cython.int,
    data: cython.p_void,
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    whole: cython.ulonglong,
) -> cython.ulonglong:
    """Drop the punctuation around a word, unless so little is left that it may be an emoticon."""
    while start < end and _is_mark(read_point(kind, data, start)):
        start += 1
    while start < end and _is_mark(read_point(kind, data, end - 1)):
        end -= 1
    if end - start < 3:
        return whole
    key: cython.ulonglong = 0
    for position in range(start, end):
        point: cython.uint = read_point(kind, data, position)
        if point > 127:
            point = lower_point(point)
        elif 0x41 <= point <= 0x5A:
            point |= 32
        key = (key + point) * PRIME
    return key


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_mark(point: cython.uint) -> cython.bint:
    return point < 128 and IS_MARK[point]


@cython.cfunc
@cython.exceptval(check=False)
def _has_lower(
    kind: cython.int, data: cython.p_void, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.bint:
    for position in range(start, end):
        point = read_point(kind, data, position)
        if 0x61 <= point <= 0x7A or (point > 127 and is_lower(point)):
            return True
    return False
