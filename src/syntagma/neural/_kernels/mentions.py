"""Mentions, the pairs of them that may corefer, and the chains that their scores give."""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import expf
from cython.cimports.syntagma.core._kernels.floats import argmax
from cython.cimports.syntagma.neural._kernels import words as w
from cython.cimports.syntagma.neural._kernels.words import Word, bucket, mixed

REACH = 1000  # Words. An antecedent is no further back.
LINK_SIZES = (
    512,
    256,
    256,
    512,
    1024,
    512,
    128,
    1024,
    256,
    512,
    512,
    256,
    256,
    256,
    256,
    256,
    256,
    128,
    128,
    128,
)
ROW, IS_GROUP, BACK, ON, WORD, CHAIN, NAME = range(7)

# Other words are given by their distance from the head, and 0 is none.
Mention = cython.struct(
    row=cython.int,
    is_group=cython.int,  # Whether it is all of a coordination, or its head's own phrase.
    back=cython.int,
    on=cython.int,
    word=cython.int,
    chain=cython.int,
    name=cython.int,  # The key of all its words, if it is a name.
    sentence=cython.int,
    paragraph=cython.int,
    key=cython.int,
    surname=cython.int,
    type=cython.int,
    agrees=cython.int,  # The pronouns that can stand for it.
    settled=cython.int,  # The same, given the rest of its chain.
    use=cython.int,  # Of a pronoun.
    is_quantified=cython.int,
    text=cython.int,
    modifiers=cython.int,  # A bit for each.
    determiner=cython.int,
    relation=cython.int,
    category=cython.int,
    entity=cython.int,
    plural=cython.int,
    quoted=cython.int,
    governor=cython.int,
    verb=cython.int,
    subject=cython.int,  # That of its clause.
    is_bound=cython.int,  # Whether only a reflexive could corefer with that subject here.
    first=cython.int,  # Of its subtree.
    last=cython.int,
    repeats=cython.int,
)
FIELDS = cython.sizeof(Mention) // 4

_REACH = cython.declare(cython.int, REACH)
_NEAR_PRONOUN = cython.declare(cython.int, 16)  # How many of the latest mentions are tried.
_NEAR = cython.declare(cython.int, 8)
_ALIKE = cython.declare(cython.int, 6)  # How many earlier ones are too, which share a word.
_MOST = cython.declare(cython.int, 23)
_NEW = cython.declare(cython.float, 0.8)  # Starting a chain is made a little less likely.


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_third(mention: cython.pointer(Mention)) -> cython.bint:
    return mention.type <= w.THEY


def find(table: cython.int[:, ::1]) -> Any:
    """Return a `Mention` for each noun, name, pronoun and coordination of them in a batch."""
    words = cython.cast(cython.pointer(Word), cython.address(table[0, 0]))
    result = np.zeros((2 * table.shape[0], FIELDS), np.int32)
    cells: cython.int[:, ::1] = result
    mentions = cython.cast(cython.pointer(Mention), cython.address(cells[0, 0]))
    count: cython.int = 0
    i: cython.int
    with cython.nogil:
        for i in range(table.shape[0]):
            word = words + i
            if word.index < 0 or word.kind & (w.FLAT | w.TITLE | w.DETERMINER | w.PUNCTUATION):
                continue
            if (word.part == w.NOUN or word.part >= w.PROPN) and word.shape != w.RELATIVE:
                if word.below & w.CONJUNCT and _is_coordinated(words, i):
                    _describe(words, i, mentions + count, True)
                    count += 1
                _describe(words, i, mentions + count, False)
                count += 1
    return result[:count]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_coordinated(words: cython.pointer(Word), row: cython.int) -> cython.bint:
    for i in range(row + 1, words[row].edges[1] + 1):
        word = words + i
        is_nominal: cython.bint = word.part == w.NOUN or word.part >= w.PROPN
        if word.head == row and word.kind & w.CONJUNCT and word.subject < 0 and is_nominal:
            return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe(
    words: cython.pointer(Word), row: cython.int, m: cython.pointer(Mention), is_group: cython.bint
) -> cython.void:
    word = words + row
    m.row, m.is_group, m.word, m.key, m.surname = row, is_group, word.index, word.key, word.key
    m.relation, m.entity, m.category = word.relation, word.entity, word.entry & 31
    m.plural, m.agrees = word.shape == w.PLURAL, word.entry >> 6 & 15
    m.first, m.last = word.edges[0] - row, word.edges[1] - row
    titled: cython.int = 0
    for i in range(word.edges[0], word.edges[1] + 1):
        other = words + i
        is_own: cython.bint = other.head == row
        if is_own and other.kind & w.CONJUNCT and i > row and not is_group:
            m.last = other.edges[0] - 1 - row
        if is_own and other.kind & (w.DETERMINER | w.POSSESSOR):
            m.determiner, m.is_quantified = other.key, other.entry >> 14 == w.QUANTIFIER
            m.type = w.POSSESSED if other.kind & w.POSSESSOR else other.entry >> 10 & 15
        if is_own and other.kind & w.FLAT:
            m.surname = other.key
        if is_own and i < row and not titled and other.kind & (w.TITLE | w.COMPOUND):
            titled = other.entry >> 6 & 15 if other.entry >> 6 & 15 in (1, 2) else 0
        if i == row or (
            is_own and other.kind & (w.FLAT | w.COMPOUND | (w.CONJUNCT if is_group else 0))
        ):
            m.text = mixed(m.text, other.key)
    for i in range(max(word.edges[0], row - 6), min(row + m.last, row + 6) + 1):
        other = words + i
        is_clause: cython.bint = word.below & w.COPULA and i <= word.subject
        if i != row and w.NOUN <= other.part <= w.NUM and other.part != w.AUX and not is_clause:
            m.modifiers |= 1 << other.key % 31
    if word.part == w.PROPN:
        m.type, m.name = w.NAMED, m.text
        m.agrees = (titled or m.agrees) | (12 if word.entity & 1 else 0)
    elif word.part != w.NOUN:
        m.use, m.determiner = word.entry >> 14 & 3, word.key
        m.type = word.entry >> 10 & 15 if m.use else w.NUMERAL if word.part == w.NUM else w.VAGUE
    elif not w.DEFINITE <= m.type <= w.INDEFINITE:
        m.type = w.DEFINITE if m.type == w.POINTING else w.BARE
    m.agrees = 8 if m.plural or is_group else m.agrees or 15
    if is_group:
        m.type, m.plural, m.use, m.name = w.GROUP, True, 0, 0
        m.key = m.surname = m.text
    m.settled = m.agrees
    _place(words, row, m)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _place(words: cython.pointer(Word), row: cython.int, m: cython.pointer(Mention)) -> cython.void:
    """Note what governs a mention, which subject it has, and whether it is within quotes."""
    word = words + row
    above = row if word.below & w.COPULA else word.head
    if word.head >= 0:
        m.governor, m.verb = word.head - row, words[word.head].key
    while above >= 0 and (words[above].subject < 0 or words[above].subject == row):
        is_inner: cython.bint = words[above].kind & w.CONTROLLED and words[above].head >= 0
        if is_inner and words[words[above].head].object >= 0:  # She told him to wash himself.
            m.subject = words[words[above].head].object - row
            break
        above = words[above].head
    if above >= 0 and not m.subject and not word.kind & w.SUBJECT:
        m.subject = words[above].subject - row
    if m.subject and word.head >= 0 and word.kind & (w.OBJECT | w.RECEIVER):
        m.is_bound = above == word.head or (
            words[word.head].kind & w.CONJUNCT and above == words[word.head].head
        )
    for i in range(word.start, word.stop):
        if words[i].shape >= w.OPEN_QUOTE:
            m.quoted = (words[i].shape == w.OPEN_QUOTE) == (i < row)
            if i > row:
                break


def number(
    cells: cython.int[:, ::1],
    old: cython.int,
    starts: cython.const[cython.int][::1],
    marks: cython.const[cython.uchar][::1],
    paragraph_mark: cython.int,
    origin: cython.int,
) -> None:
    """Number the sentences of the mentions after the `old` ones, whose text begins at `origin`.

    Numbers count back from the end of that text, and the old ones move back to make room.
    """
    mentions = cython.cast(cython.pointer(Mention), cython.address(cells[0, 0]))
    sentence: cython.int = 0
    paragraph: cython.int = 0
    i: cython.Py_ssize_t = old
    for sentence in range(starts.shape[0]):
        paragraph += (marks[starts[sentence]] & paragraph_mark) > 0
        stop = starts[sentence + 1] if sentence + 1 < starts.shape[0] else marks.shape[0]
        while i < cells.shape[0] and mentions[i].word - origin < stop:
            mentions[i].word -= origin
            mentions[i].sentence, mentions[i].paragraph = sentence, paragraph
            i += 1
    for i in range(cells.shape[0]):
        mentions[i].word -= marks.shape[0]
        mentions[i].sentence -= starts.shape[0]
        mentions[i].paragraph -= paragraph


def link_items(cells: cython.int[:, ::1], first: cython.int, stop: cython.int) -> Any:
    """Return an item for each mention and each antecedent to try. The last is itself, for none."""
    mentions = cython.cast(cython.pointer(Mention), cython.address(cells[0, 0]))
    result = np.empty((_MOST * (stop - first), 2 + len(LINK_SIZES)), np.int32)
    items: cython.int[:, ::1] = result
    count: cython.int = 0
    j: cython.int
    with cython.nogil:
        for i in range(first, stop):
            m = mentions + i
            near = _NEAR_PRONOUN if _is_third(m) else _NEAR
            rank: cython.int = 0
            alike: cython.int = 0
            for j in range(i - 1, -1, -1):
                a = mentions + j
                if (
                    m.word - a.word > _REACH
                    or (rank >= near and alike >= _ALIKE)
                    or rank == _MOST - 1
                ):
                    break
                is_alike: cython.bint = _are_alike(m, a)
                if (rank < near or is_alike) and _may_corefer(m, a):
                    items[count, 0], items[count, 1] = i, j
                    _describe_link(m, a, rank, alike, cython.address(items[count, 2]))
                    count, rank, alike = count + 1, rank + 1, alike + is_alike
            m.repeats = min(alike, 3)
            items[count, 0] = items[count, 1] = i
            _describe_link(m, m, rank, alike, cython.address(items[count, 2]))
            count += 1
    return result[:count]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _are_alike(m: cython.pointer(Mention), a: cython.pointer(Mention)) -> cython.bint:
    if m.type <= w.WE:
        return m.type == a.type or (m.type <= w.SHE and a.agrees == m.agrees)
    return m.key == a.key or m.surname == a.surname or m.key == a.surname or m.surname == a.key


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _may_corefer(m: cython.pointer(Mention), a: cython.pointer(Mention)) -> cython.bint:
    if m.word == a.word:
        return False
    is_new: cython.bint = m.type == w.INDEFINITE and not m.plural
    if (
        is_new
        and m.word + m.subject != a.word
        and m.word + m.governor != a.word
        and a.type > w.VAGUE
    ):
        return False  # A dog is not the dog before, but it can be what `Fido is`.
    if a.is_quantified and not a.plural and m.sentence != a.sentence and m.type != w.THEY:
        return False
    if m.type <= w.WE and a.type <= w.WE and (m.type == w.WE) != (a.type == w.WE):
        return m.type in (w.YOU, w.THEY) or a.type in (w.YOU, w.THEY)
    return m.agrees & a.agrees or not (_is_third(m) or _is_third(a))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _broad_type(m: cython.pointer(Mention)) -> cython.int:
    return 0 if m.type < w.NAMED else 1 if m.type == w.NAMED else 2 + (m.type > w.POSSESSED)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_link(
    m: cython.pointer(Mention),
    a: cython.pointer(Mention),
    rank: cython.int,
    alike: cython.int,
    values: cython.p_int,
) -> cython.void:
    is_new: cython.int = m == a
    is_alike: cython.int = _are_alike(m, a)
    gap, own = m.word - a.word, m.type * 16
    words: cython.int = (m.key == a.key) + 2 * (m.text == a.text) + 4 * (m.surname == a.surname)
    words += 8 * (not m.modifiers & ~a.modifiers) + 16 * (not a.modifiers & ~m.modifiers)
    syntax: cython.int = 0
    if not is_new:
        syntax = (m.governor == -gap) + 2 * (a.governor == gap) + 4 * (m.subject == -gap)
        syntax += (
            8 * (m.governor - a.governor == -gap) + 16 * (a.last >= gap) + 32 * (m.first <= -gap)
        )
    values[0], values[1] = (own + a.type) * 2 + is_new, own + bucket(m.sentence - a.sentence)
    values[2], values[3] = own + bucket(gap // 2), (own + bucket(rank)) * 2 + is_new
    values[4] = (
        0
        if is_new
        else ((words * 2 + (m.plural == a.plural)) * 4 + _broad_type(m)) * 4 + _broad_type(a)
    )
    values[5] = (own + min(alike, 3) * 4 + a.repeats * (not is_new)) * 2 + is_alike - is_new
    values[6], values[7] = (
        m.relation * 2 + is_new,
        m.category * 32 + (a.category if not is_new else 31),
    )
    values[8], values[9] = own + (0 if is_new else a.agrees), own * 2 + a.category
    values[10] = (syntax * 4 + m.use) * 2 + m.is_bound
    values[11] = m.relation * 4 + (syntax & 1) + 2 * (syntax >> 2 & 1)
    values[12] = own + m.quoted * 8 + a.quoted * 4 + (m.paragraph == a.paragraph) * 2 + is_new
    values[13], values[14] = m.determiner, 0 if is_new else a.determiner
    values[15] = m.entity * 8 + (4 if is_new else a.entity) + 32 * _broad_type(m)
    values[16] = a.relation * 4 + (
        3 if is_new else min(m.sentence - a.sentence, 2) if _is_third(m) else 3
    )
    values[17] = (
        _broad_type(m) * 16
        + is_new * 8
        + (m.verb == a.verb) * 4
        + (m.relation == a.relation) * 2
        + (m.determiner == a.determiner)
    )
    values[18] = m.type * 8 + m.plural * 4 + a.plural * 2 + (not m.agrees & a.agrees)
    values[19] = a.relation * 2 + (syntax >> 1 & 1)


def link(
    cells: cython.int[:, ::1],
    items: cython.const[cython.int][:, ::1],
    scores: cython.const[cython.float][:, ::1],
    origin: cython.int,
) -> None:
    """Put each mention in the chain that has most of its probability, and that agrees with it.

    A new chain is numbered by its mention, counting from `origin`.
    """
    mentions = cython.cast(cython.pointer(Mention), cython.address(cells[0, 0]))
    shares = cython.declare(cython.float[23])
    first: cython.int = 0
    with cython.nogil:
        for last in range(items.shape[0]):
            if items[last, 0] != items[last, 1]:
                continue
            m, count = mentions + items[last, 0], last + 1 - first
            m.chain = origin + items[last, 0]
            top = scores[first + argmax(cython.address(scores[first, 0]), count), 0]
            subject = _subject(mentions, items[last, 0])
            for n in range(count):
                a, shares[n] = mentions + items[first + n, 1], 0
                if a == m or _fits(m, a, subject):
                    leader: cython.int = 0
                    while mentions[items[first + leader, 1]].chain != a.chain:
                        leader += 1
                    weight: cython.float = 1 if a != m else 1e-4 if m.type <= w.SHE else _NEW
                    shares[leader] += weight * expf(max(scores[first + n, 0] - top, -30))
            best = mentions + items[first + argmax(shares, count), 1]
            if (
                m.use == w.REFLEXIVE
                and _is_third(m)
                and subject != cython.NULL
                and m.agrees & subject.settled
            ):
                best = subject
            _join(mentions, m, best)
            first = last + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _subject(mentions: cython.pointer(Mention), i: cython.int) -> cython.pointer(Mention):
    """Return the whole subject of a mention's clause, if that comes before it."""
    if mentions[i].subject >= 0:
        return cython.NULL
    word = mentions[i].word + mentions[i].subject
    while i and mentions[i - 1].word >= word:
        i -= 1
    return mentions + i if mentions[i].word == word else cython.NULL


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fits(
    m: cython.pointer(Mention), a: cython.pointer(Mention), subject: cython.pointer(Mention)
) -> cython.bint:
    if subject != cython.NULL and m.is_bound and m.use != w.REFLEXIVE and a.chain == subject.chain:
        return False
    is_full_name: cython.bint = (
        m.type == w.NAMED
        and m.agrees < 3
        and (m.key != m.surname or m.first < 0 or not _are_alike(m, a))
    )
    return m.agrees & a.settled or not (_is_third(m) or is_full_name)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _join(
    mentions: cython.pointer(Mention), m: cython.pointer(Mention), a: cython.pointer(Mention)
) -> cython.void:
    known = a.settled
    m.chain, m.settled = a.chain, m.agrees & known or known
    if m.type in (w.IT, w.THEY) and known & 12 == 12:  # A company is both.
        m.settled = 12
    other = m
    while m.settled != known and other > mentions and m.word - other.word <= _REACH:
        other -= 1
        if other.chain == m.chain:
            other.settled = m.settled


def brackets(cells: cython.const[cython.int][:, ::1], numbers: list[int], bits: list[str]) -> None:
    """Write the mentions that have `numbers` into the column that `doc.chains` reads."""
    mentions = cython.cast(cython.pointer(Mention), cython.address(cells[0, 0]))
    for i in range(cells.shape[0]):
        if numbers[i]:
            first, last = mentions[i].word + mentions[i].back, mentions[i].word + mentions[i].on
            first, last, chain = first + len(bits), last + len(bits), str(numbers[i])
            if first == last:
                bits[first] += f"({chain})"
            else:
                bits[first] += f"({chain}"
                bits[last] = f"{chain}){bits[last]}"
