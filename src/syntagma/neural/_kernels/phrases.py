"""From a batch's dependency trees to the extents of phrases, and to the arguments of predicates.

Whatever is scored is an item: the rows of two words, and then the values of its features. The
same lists of items train a head and run it.
"""

from collections.abc import Sequence
from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.unicode import Py_UNICODE_TOLOWER
from cython.cimports.libc.math import expf, logf
from cython.cimports.syntagma.core._kernels.floats import argmax, dot
from cython.cimports.syntagma.core._kernels.memory import prefetch
from cython.cimports.syntagma.neural._kernels import words as w
from cython.cimports.syntagma.neural._kernels.words import Phrase, Word, bucket, mixed

# The rows that each feature has in its table. A larger value wraps round.
EDGE_SIZES = (256, 64, 512, 512, 1024, 512, 64, 256, 256, 1024, 128, 512)
PREDICATE_SIZES = (64, 64, 256, 2048, 512, 512, 64, 64)
PAIR_SIZES = (1024, 2048, 512, 2048, 512, 256, 256, 256, 256, 512, *[128] * 4, *[64] * 8, 512, 256)

_BEYOND = cython.declare(cython.int, 12)  # How far a phrase may reach past its head's subtree.
_VERB_BONUS = cython.declare(cython.float, 4)  # Hardly any verb is not a predicate.
_TAKEN = cython.declare(cython.float, 1e6)  # The cost of a word that another argument has.
_LEAST_CHANCE = cython.declare(cython.float, 0.38)  # Of an argument's label and edges together.


@cython.ccall
def key_of(text: str) -> cython.int:
    """Return a number for a word that is the same in any letter case."""
    key: cython.int = 0
    for letter in text:
        key = mixed(key, Py_UNICODE_TOLOWER(letter))
    return key


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _looked_up(lexicon: cython.const[cython.int][:, ::1], key: cython.int) -> cython.int:
    low: cython.Py_ssize_t = 0
    size = lexicon.shape[1]
    while size > 1:
        half = size // 2
        low += half if lexicon[0, low + half] <= key else 0
        size -= half
    return lexicon[1, low] if lexicon[0, low] == key else 0


def describe(batch: Any, tables: cython.const[cython.int][:, ::1], entries: Any) -> Any:
    """Return a `Word` for each row of a batch. `tables` give kinds, parts, shapes and entities."""
    windows: cython.const[cython.int][:, ::1] = batch.windows
    found: cython.const[cython.int][:, ::1] = batch.integers  # In the order of `readout.ROWS`.
    confidences: cython.const[cython.float][:, ::1] = batch.confidences
    codes: cython.const[cython.int][::1] = batch.codes
    lexicon: cython.const[cython.int][:, ::1] = entries
    forms: list[str] = batch.forms
    lemmas: list[str] = batch.lemmas
    table = np.zeros((len(batch.states), cython.sizeof(Word) // 4), np.int32)
    cells: cython.int[:, ::1] = table
    words = cython.cast(cython.pointer(Word), cython.address(cells[0, 0]))
    row: cython.int = 0
    start: cython.int = 0
    i: cython.int
    for window in range(windows.shape[0]):
        for i in range(windows[window, 0], windows[window, 1]):
            word = words + row
            row += 1
            word.index = i if i < windows[window, 3] else -1
            if word.index < 0:
                continue
            start = row - 1 if i == windows[window, 0] or found[0, i] else start
            # The root of a very long sentence may be in another window.
            word.head = found[1, i] - i + row - 1 if found[1, i] >= windows[window, 0] else -1
            word.relation, word.entity, word.tag = found[2, i], tables[3, found[3, i]], found[6, i]
            word.kind, word.part = tables[0, word.relation], tables[1, found[5, i]]
            word.shape, sure = tables[2, word.tag], confidences[1, i]
            word.doubt = (sure < 0.97) + (sure < 0.85) + (sure < 0.6)
            word.key = key_of(lemmas[i] if w.NOUN <= word.part <= w.ADJ else forms[codes[i]])
            if word.part == w.NOUN or word.part >= w.PROPN:
                word.entry = _looked_up(lexicon, word.key ^ (word.part == w.PROPN))
            if i + 1 == windows[window, 3] or found[0, i + 1]:
                _connect(words, start, row)
    return table


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _connect(words: cython.pointer(Word), start: cython.int, stop: cython.int) -> cython.void:
    for i in range(start, stop):
        word = words + i
        word.start, word.stop = start, stop
        word.subject = word.object = -1
        word.edges[0] = word.edges[1] = word.tops[0] = word.tops[1] = i
    for i in range(start, stop):
        word = words + i
        above = word.head
        while above >= 0:
            word.depth += 1
            if word.kind != w.PUNCTUATION:
                words[above].edges[0] = min(words[above].edges[0], i)
                words[above].edges[1] = max(words[above].edges[1], i)
            above = words[above].head
        if word.head >= 0:
            head = words + word.head
            head.below |= word.kind
            head.marker = (
                word.key if word.kind & (w.CASE | w.MARK) and not head.marker else head.marker
            )
            head.particle = word.key if word.kind & w.PARTICLE else head.particle
            head.subject = i if word.kind & w.SUBJECT else head.subject
            head.object = i if word.kind & w.OBJECT else head.object
    for i in range(start, stop):
        for side in range(2):
            edge = words + words[i].edges[side]
            if words[i].depth < words[edge.tops[side]].depth:
                edge.tops[side] = i


@cython.final
@cython.cclass
class Summer:
    """Gives an item its hidden layer: a part of each of its words' vectors, and rows of a table."""

    table: cython.const[cython.uchar][:, ::1]  # Bytes add up several times faster than floats.
    scale: cython.float
    offsets: cython.int[32]
    masks: cython.int[32]
    features: cython.int  # A multiple of 4.
    width: cython.Py_ssize_t
    columns: cython.int[2]

    def __init__(self, table: Any, scale: float, sizes: Sequence[int], columns: Any) -> None:
        self.table, self.scale = table, scale
        self.features, self.width = len(sizes), table.shape[1]
        self.columns[0], self.columns[1] = columns
        for i, size in enumerate(sizes):
            self.offsets[i], self.masks[i] = sum(sizes[:i]), size - 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def row(self, item: cython.p_const_int, i: cython.int) -> cython.p_const_uchar:
        return cython.address(self.table[self.offsets[i] + (item[2 + i] & self.masks[i]), 0])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add(
        self,
        item: cython.p_const_int,
        vectors: cython.const[cython.float][:, ::1],
        hidden: cython.p_float,
    ) -> cython.void:
        sums = cython.declare(cython.short[256])
        width, scale = self.width, self.scale
        for unit in range(width):
            sums[unit] = -128 * self.features
        for i in range(0, self.features, 4):
            a, b = self.row(item, i), self.row(item, i + 1)
            c, d = self.row(item, i + 2), self.row(item, i + 3)
            prefetch(a + width - 1)  # Without a call here, GCC merges two rounds into scalar code.
            for unit in range(width):
                sums[unit] += a[unit] + b[unit] + c[unit] + d[unit]
        first = cython.address(vectors[item[0], self.columns[0]])
        second = cython.address(vectors[item[1], self.columns[1]])
        for unit in range(width):
            total: cython.float = first[unit] + second[unit] + scale * sums[unit]
            hidden[unit] = max(total, cython.cast(cython.float, 0))

    def hidden(
        self, items: cython.const[cython.int][:, ::1], vectors: cython.const[cython.float][:, ::1]
    ) -> Any:
        result = np.empty((items.shape[0], self.width), np.float32)
        rows: cython.float[:, ::1] = result
        with cython.nogil:
            for i in range(items.shape[0]):
                self.add(cython.address(items[i, 0]), vectors, cython.address(rows[i, 0]))
        return result


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _attachment(
    words: cython.pointer(Word), phrase: Phrase, top: cython.int, edge: cython.int
) -> cython.int:
    """Return a word's relation, and where its head is as seen from a phrase that ends at `edge`."""
    head, own = words[top].head, words + phrase.head
    place: cython.int = 7
    if words[top].edges[0] <= phrase.head <= words[top].edges[1]:
        place = 1 + (top != phrase.head)
    elif head in (phrase.head, phrase.predicate):
        place = 3 + (head != phrase.head)
    elif min(edge, phrase.head) <= head <= max(edge, phrase.head):
        place = 5
    elif head == own.head:
        place = 6
    return words[top].relation * 8 + place


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _list_edges(
    words: cython.pointer(Word), phrase: Phrase, side: cython.int, items: cython.p_int
) -> cython.int:
    """Write an item for each word where a phrase may end on one side, going out from its head."""
    head, step = words + phrase.head, 2 * side - 1
    end = (
        min(head.stop, head.edges[1] + _BEYOND)
        if side
        else max(head.start - 1, head.edges[0] - _BEYOND)
    )
    if (
        phrase.predicate >= 0
        and 0 < (phrase.predicate - phrase.head) * step < (end - phrase.head) * step
    ):
        end = phrase.predicate
    holds: cython.int = head.edges[0] <= phrase.predicate <= head.edges[1]
    taken: cython.int = 0
    strays: cython.int = 0
    unclosed: cython.int = 0
    count: cython.int = (end - phrase.head) * step
    for n in range(count):
        i = phrase.head + n * step
        word, item = words + i, items + 14 * n
        taken |= word.kind if word.head == phrase.head else 0
        if n and word.kind != w.PUNCTUATION and (word.head - phrase.head) * step < 0:
            strays += 1
        unclosed += 2 * (word.shape & 1) - 1 if word.shape >= w.OPENER else 0
        after = i + step
        has_next: cython.bint = head.start <= after < head.stop
        item[0], item[1], item[2] = phrase.head, i, word.tag
        item[3], item[9] = (
            words[after].tag + 1 if has_next else 0,
            words[after].key if has_next else 0,
        )
        while head.start <= after < head.stop and words[after].kind == w.PUNCTUATION:
            after += step
        has_next = head.start <= after < head.stop
        item[4] = _attachment(words, phrase, words[after].tops[1 - side], i) if has_next else 0
        item[5] = _attachment(words, phrase, word.tops[side], i)
        past = (i - head.edges[side]) * step
        state: cython.int = (past >= 0) + (past > 0) + 4 * (after == phrase.predicate) + 8 * holds
        item[6], item[7] = head.relation * 16 + state, phrase.context * 16 + state
        item[8] = min(bucket(n), 15) * 4 + (
            words[words[after].tops[1 - side]].doubt if has_next else 0
        )
        item[10] = mixed(taken & (2 * w.APPOSITION - 1), holds)
        item[2] += 64 * ((unclosed != 0) + 2 * (strays > 0))
        marker = words[words[after].tops[1 - side]].marker if has_next else 0
        item[11] = mixed(phrase.frame, marker) if marker and side else 0
        item[12], item[13] = word.key, mixed(item[4], phrase.context)
    return count


def edge_items(table: cython.int[:, ::1], phrase: Phrase, side: cython.int) -> Any:
    items = np.empty((256, 14), np.int32)
    cells: cython.int[:, ::1] = items
    words = cython.cast(cython.pointer(Word), cython.address(table[0, 0]))
    return items[: _list_edges(words, phrase, side, cython.address(cells[0, 0]))].copy()


@cython.final
@cython.cclass
class Edges:
    """Finds where phrases begin and end, in sentences of up to 256 words."""

    left: Summer
    right: Summer
    weights: cython.const[cython.float][:, ::1]  # By side.

    def __init__(self, left: Summer, right: Summer, weights: Any) -> None:
        self.left, self.right, self.weights = left, right, weights

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def best(
        self,
        words: cython.pointer(Word),
        vectors: cython.const[cython.float][:, ::1],
        phrase: Phrase,
        side: cython.int,
        costs: cython.p_const_float,
        chance: cython.p_float,
    ) -> cython.int:
        """Return the best edge, and multiply `chance` by its probability.

        To take in a word has its cost, if there are `costs` for the words of the sentence.
        """
        items = cython.declare(cython.int[3584])
        scores = cython.declare(cython.float[256])
        hidden = cython.declare(cython.float[256])
        count = _list_edges(words, phrase, side, items)
        if count == 1:
            return phrase.head
        for n in range(count):
            if side:
                self.right.add(items + 14 * n, vectors, hidden)
            else:
                self.left.add(items + 14 * n, vectors, hidden)
            scores[n] = dot(hidden, cython.address(self.weights[side, 0]), self.weights.shape[1])
        best: cython.int = 0
        spent: cython.float = 0
        top = scores[0]
        for n in range(1, count):
            spent += costs[items[14 * n + 1] - words[phrase.head].start] if costs else 0
            scores[n] -= spent if spent < _TAKEN else 3
            if scores[n] > top and spent < _TAKEN:
                best, top = n, scores[n]
        chance[0] /= _total(scores, count, top)
        return items[14 * best + 1]

    def reaches(
        self,
        table: cython.int[:, ::1],
        vectors: cython.const[cython.float][:, ::1],
        phrases: cython.int[:, :],
    ) -> None:
        """Given the row and the context of phrases, add how far each reaches back and on."""
        words = cython.cast(cython.pointer(Word), cython.address(table[0, 0]))
        chance: cython.float = 1
        phrase = cython.declare(Phrase)
        side: cython.int
        with cython.nogil:
            for i in range(phrases.shape[0]):
                phrase.head, phrase.predicate, phrase.context = phrases[i, 0], -2, phrases[i, 1]
                phrase.frame = 0
                for side in range(2):
                    edge = self.best(
                        words, vectors, phrase, side, cython.NULL, cython.address(chance)
                    )
                    phrases[i, 2 + side] = edge - phrase.head


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _total(scores: cython.p_const_float, count: cython.int, origin: cython.float) -> cython.float:
    """Return the sum of exp(score - origin), less the terms that are too small to matter."""
    total: cython.float = 0
    for i in range(count):
        if scores[i] > origin - 7:
            total += expf(scores[i] - origin)
    return total


def predicate_items(
    table: cython.int[:, ::1], lemmas: cython.const[cython.int][:, ::1], everything: cython.bint
) -> Any:
    """Return an item for each verb and each other word in `lemmas`.

    After its features come whether it is a verb, and its entry there.
    """
    words = cython.cast(cython.pointer(Word), cython.address(table[0, 0]))
    result = np.empty((table.shape[0], 12), np.int32)
    items: cython.int[:, ::1] = result
    count: cython.int = 0
    for i in range(table.shape[0]):
        word, item = words + i, cython.address(items[count, 0])
        if word.index < 0 or not (everything or w.NOUN <= word.part <= w.PROPN):
            continue
        item[10], item[11] = word.part == w.VERB, _looked_up(lemmas, word.key)
        if item[10] or item[11] or everything:
            count += 1
            item[0], item[1], item[2], item[3], item[4] = i, i, word.tag, word.relation, word.below
            after = word.particle or (
                words[i + 1].key if i + 1 < word.stop and not words[i + 1].part else 0
            )
            item[5], item[6] = word.key, after
            item[7] = words[word.object].key if word.object >= 0 else 0
            item[8] = words[word.object].entry if word.object >= 0 else 63
            item[9] = words[word.head].tag + 1 if word.head >= 0 else 0
    return result[:count]


def choose_senses(
    items: cython.const[cython.int][:, ::1],
    hidden: cython.const[cython.float][:, ::1],
    weights: cython.const[cython.float][:, ::1],
    senses: cython.const[cython.int][:, ::1],
    forced: cython.bint,
) -> Any:
    """Return the row, the sense and the frame of each word that is a predicate.

    A lemma's first sense is to be no predicate. Each sense gives its frame and its lemma's end.
    """
    result = np.empty((items.shape[0], 3), np.int32)
    chosen: cython.int[:, ::1] = result
    count: cython.int = 0
    for i in range(items.shape[0]):
        first = items[i, 11]
        best, top = first, cython.cast(cython.float, -1e30)
        for sense in range(first + forced, senses[first, 1]):
            score = dot(
                cython.address(hidden[i, 0]), cython.address(weights[sense, 0]), hidden.shape[1]
            )
            score -= _VERB_BONUS * items[i, 10] if sense == first else 0
            if score > top:
                best, top = sense, score
        if best != first:
            chosen[count, 0], chosen[count, 1], chosen[count, 2] = (
                items[i, 0],
                best,
                senses[best, 0],
            )
            count += 1
    return result[:count]


def pair_items(table: cython.int[:, ::1], predicates: cython.const[cython.int][:, ::1]) -> Any:
    """Return an item for each predicate and each word near enough to head an argument."""
    words = cython.cast(cython.pointer(Word), cython.address(table[0, 0]))
    most: cython.int = 1
    for n in range(predicates.shape[0]):
        most += words[predicates[n, 0]].stop - words[predicates[n, 0]].start
    result = np.empty((most, 26), np.int32)
    items: cython.int[:, ::1] = result
    count: cython.int = 0
    with cython.nogil:
        for n in range(predicates.shape[0]):
            row = predicates[n, 0]
            for i in range(words[row].start, words[row].stop):
                if i != row and words[i].kind != w.PUNCTUATION:
                    count += _describe_pair(
                        words, row, predicates[n, 2], i, cython.address(items[count, 0])
                    )
    return result[:count]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _describe_pair(
    words: cython.pointer(Word),
    row: cython.int,
    frame: cython.int,
    i: cython.int,
    item: cython.p_int,
) -> cython.bint:
    predicate, word = words + row, words + i
    a, b = row, i
    ups: cython.int = 0
    downs: cython.int = 0
    rising: cython.int = 0
    falling: cython.int = 0
    last: cython.int = 0  # The relation at the top of the way up.
    passed: cython.int = 0  # The subjects and objects that lie nearer on the way up.
    while a != b:
        if a < 0 or b < 0 or downs > 2:
            return False
        if words[a].depth >= words[b].depth:
            passed |= words[a].below & (w.SUBJECT | w.OBJECT) if ups else 0
            last = words[a].relation + 1
            rising, ups, a = mixed(rising, last), ups + 1, words[a].head
        else:
            falling, downs, b = mixed(falling, words[b].relation), downs + 1, words[b].head
    is_minor: cython.bint = word.kind & (w.CASE | w.MARK | w.DETERMINER | w.FLAT | w.COPULA)
    is_nominal: cython.bint = word.part == w.NOUN or word.part == w.PROPN or word.part == w.PRON
    if downs > 2 or (is_minor and ups + downs > 1 and abs(i - row) > 1):
        return False
    if downs == 2 and not (ups <= 1 and (word.marker or word.kind & w.SUBJECT or abs(i - row) < 4)):
        return False
    if ups > 2 and not (is_nominal and ups < 6):
        return False
    before: cython.int = i < row
    clause = words + predicate.head if predicate.kind & w.COPULA else predicate
    voice = clause.below & (2 * w.COPULA - 1)
    path = mixed(mixed(rising, falling), before)
    slot = mixed(word.relation if ups == 0 else 99, voice & (w.PASSIVE | w.OBJECT))
    if word.marker and i > row:  # The verb may want this preposition, wherever the parser put it.
        slot = word.marker
    shape = (min(ups, 3) * 4 + downs) * 2 + before
    gap = row - word.edges[1] if before else word.edges[0] - row
    item[0], item[1], item[2], item[3], item[4] = row, i, path, mixed(frame, slot), word.key
    item[5], item[6], item[7] = frame, mixed(word.marker, word.entry & 63), word.marker
    item[8], item[9] = voice * 2 + before, word.below
    item[10], item[11] = shape * 8 + passed + 2 * (words[a].subject >= 0), mixed(path, voice)
    item[12], item[13] = word.relation * 2 + (ups == 0), bucket(max(gap, 0)) * 2 + before
    item[14], item[15] = predicate.marker, words[a].key if a != row and a != i else 0
    item[16], item[17], item[18], item[19] = word.tag, predicate.tag, predicate.relation, last
    item[20], item[21] = word.entry, words[word.head].relation + 1 if downs == 2 else 0
    item[22] = words[clause.subject].entry if clause.subject >= 0 else 63
    item[23] = bucket(abs(i - row)) * 2 + before
    item[24] = (shape * 4 + word.doubt) * 4 + predicate.doubt
    item[25] = mixed(
        words[word.edges[0]].tag if word.edges[0] < i else 99,
        words[i - 1].tag if i > word.start else 99,
    )
    return True


def choose_arguments(
    table: cython.int[:, ::1],
    vectors: cython.const[cython.float][:, ::1],
    items: cython.const[cython.int][:, ::1],
    scores: cython.float[:, ::1],
    edges: Edges,
    cores: cython.int,
) -> Any:
    """Return each argument's predicate, label, first word, last word, lexical class and marker.

    The likeliest are taken first, so none overlap, and none of the labels from 1 to `cores` is
    given twice. Label 0 is for a word that heads no argument. `scores` is spoilt.
    """
    words = cython.cast(cython.pointer(Word), cython.address(table[0, 0]))
    result = np.empty((items.shape[0], 6), np.int32)
    chosen: cython.int[:, ::1] = result
    labels: cython.int = scores.shape[1]
    owners = cython.declare(cython.int[256])  # Of each word of the sentence, by its item.
    found = cython.declare(cython.int[768])  # The label and the two edges of each item.
    chances = cython.declare(cython.float[256])
    costs = cython.declare(cython.float[256])  # That of a word is how likely it is to be a head.
    phrase = cython.declare(Phrase)
    first: cython.int = 0
    size: cython.int
    count: cython.int = 0
    side: cython.int
    with cython.nogil:
        while first < items.shape[0]:
            phrase.predicate, phrase.frame, size = items[first, 0], items[first, 5], 0
            start, stop = words[phrase.predicate].start, words[phrase.predicate].stop
            while first + size < items.shape[0] and items[first + size, 0] == phrase.predicate:
                chances[size] = _normalised(cython.address(scores[first + size, 0]), labels)
                size += 1
            for i in range(stop - start):
                owners[i], costs[i] = -1, 0
            for n in range(size):
                if chances[n]:
                    costs[items[first + n, 1] - start] = -logf(max(1 - chances[n], 1e-3))
            used: cython.int = 0
            while True:
                n = argmax(chances, size)
                chance: cython.float = chances[n]
                if not chance > _LEAST_CHANCE:
                    break
                own = cython.address(scores[first + n, 0])
                phrase.head, phrase.context = items[first + n, 1], 1 + argmax(own + 1, labels - 1)
                if phrase.context <= cores and used >> phrase.context & 1:
                    own[phrase.context] = 0
                    chances[n] = own[1 + argmax(own + 1, labels - 1)]
                    continue
                chances[n] = 0
                if owners[phrase.head - start] >= 0:
                    continue
                for side in range(2):
                    found[3 * n + 1 + side] = edges.best(
                        words, vectors, phrase, side, costs, cython.address(chance)
                    )
                if chance > _LEAST_CHANCE:
                    found[3 * n] = phrase.context
                    used |= 1 << phrase.context if phrase.context <= cores else 0
                    for i in range(found[3 * n + 1], found[3 * n + 2] + 1):
                        owners[i - start], costs[i - start] = n, _TAKEN
            for i in range(start, stop):
                n = owners[i - start]
                if n >= 0 and found[3 * n + 1] == i:
                    head, row = words + items[first + n, 1], cython.address(chosen[count, 0])
                    row[0], row[1], row[2] = phrase.predicate, found[3 * n], i - start + 1
                    row[3], row[4], row[5] = (
                        found[3 * n + 2] - start + 1,
                        head.entry & 63,
                        head.marker,
                    )
                    count += 1
            first += size
    return result[:count]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _normalised(scores: cython.p_float, labels: cython.int) -> cython.float:
    """Make scores probabilities, and return the highest but label 0's, unless that is hopeless."""
    best = 1 + argmax(scores + 1, labels - 1)
    if not scores[best] > scores[0] - 2:
        return 0
    top = scores[best]
    total = _total(scores, labels, top)
    for label in range(labels):
        scores[label] = expf(scores[label] - top) / total if scores[label] > top - 3 else 0
    return scores[best]
