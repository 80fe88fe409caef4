"""The smoothed estimates of hidden Markov taggers: each word's tags, and each tag's successors."""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.syntagma.core._kernels.floats import add_scaled
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.fst._kernels.keys import Keys, append

from syntagma.core.errors import LimitError
from syntagma.tag._kernels.labelling import SPELLING_CLASSES, spelling_class

_RARE = cython.declare(cython.int, 10)  # Unseen words are like those seen at most so often.
_LONGEST_ENDING = cython.declare(cython.int, 5)
_ENDING_PRIOR = cython.declare(cython.float, 4)  # In words: the weight of the next shorter ending.
# In tokens: the weight of the ending against the word in other cases, and of both against the word.
_FAMILY_PRIOR = cython.declare(cython.float, 0.6)
_WORD_PRIOR = cython.declare(cython.float, 0.35)
_UNSEEN = cython.declare(cython.float, 0.1)  # The count of a word seen only in another case.
_LEAST = cython.declare(cython.float, 0.01)  # A tag with a smaller share of a word is not listed.


@cython.final
@cython.cclass
class Smoother:
    """The rows are the words, their other cases, the endings, and one for anything else.

    Row `r` has the masses `values[starts[r] : starts[r + 1]]`, for the tags in `states`.
    """

    rows = cython.declare(dict, visibility="readonly")
    endings = cython.declare(list, visibility="readonly")
    families = cython.declare(Ints, visibility="readonly")  # Each word's row in lower case.
    starts = cython.declare(Ints, visibility="readonly")
    states = cython.declare(Ints, visibility="readonly")
    values = cython.declare(Ints, visibility="readonly")  # Floats.
    counts: cython.float[:, ::1]
    width: cython.Py_ssize_t
    totals: Ints
    words: list[Any]
    trie: Keys  # An ending is the next shorter one and a letter, or at first a spelling class.
    kept: Ints  # Each ending's row in `guesses`, or -1.
    guesses: cython.float[:, ::1]

    def __init__(self, words: list[Any], counts: Any, totals: cython.longlong[::1]) -> None:
        """`counts` has a row for each word, and `totals` its sum."""
        self.words, self.counts, self.width = words[:], counts, counts.shape[1]
        self.families, self.totals, self.kept, self.trie = Ints(), Ints(), Ints(), Keys()
        self.starts, self.states, self.values, self.rows = Ints(), Ints(), Ints(), {}
        rare: cython.longlong = totals[0]
        for row in range(len(words)):
            self.rows[words[row]], rare = row, min(rare, totals[row])
            append(self.totals, totals[row])
            append(self.families, row)
        self.add_cases()
        sizes: Ints = self.guess_endings(max(rare, _RARE))
        append(self.starts, 0)
        self.list_words()
        for row in range(sizes.size):
            self.emit(cython.address(self.guesses[row, 0]), _UNSEEN * sizes.data[row], cython.NULL)

    @cython.cfunc
    def add_case(self, word: str, family: cython.int) -> cython.int:
        row: cython.int = self.rows.setdefault(word, len(self.words))
        if row == len(self.words):
            self.words.append(word)
            append(self.families, row if family < 0 else family)
        return row

    @cython.cfunc
    def add_cases(self) -> cython.int:
        for row in range(self.totals.size):
            if isinstance(self.words[row], str):
                word: str = _exact(self.words[row])
                family: cython.int = self.add_case(word.lower(), -1)
                self.families.data[row] = family
                self.add_case(word.capitalize(), family)
                if self.totals.data[row] > 2:
                    self.add_case(word.upper(), family)
        return 0

    @cython.cfunc
    def guess_endings(self, rare: cython.int) -> Ints:
        """Find the tags of each ending that two rare words have. Return how many stop at each."""
        support, examples, leaves, sizes = Ints(), Ints(), Ints(), Ints()
        node: cython.int
        for row in range(self.totals.size):
            node = -1
            if self.totals.data[row] <= rare and isinstance(self.words[row], str):
                word: str = _exact(self.words[row])
                for length in range(min(len(word), _LONGEST_ENDING) + 1):
                    node = self.trie.triple(node, _letter(word, length), length)
                    if node == support.size:
                        append(support, 0)
                        append(examples, row)
                    support.data[node] += 1
            append(leaves, node)
        self.endings = [{} for _ in range(SPELLING_CLASSES)]
        for node in range(support.size):
            append(self.kept, sizes.size if support.data[node] > 1 else -1)
            if support.data[node] > 1:
                word = _exact(self.words[examples.data[node]])
                ending = word[len(word) - self.trie.items.data[3 * node + 2] :]
                self.endings[spelling_class(word)][ending] = len(self.words) + sizes.size
                append(sizes, 1)
        last: cython.int = sizes.size
        append(sizes, 1)
        self.guesses = np.zeros((sizes.size, self.width), np.float32)
        everything = cython.address(self.guesses[last, 0])
        tokens: cython.double = 0
        rare_words: cython.int = 0
        for row in range(self.totals.size):
            tokens += self.totals.data[row]
        for row in range(self.totals.size):
            own, share = cython.address(self.counts[row, 0]), 1.0 / self.totals.data[row]
            is_rare: cython.bint = self.totals.data[row] <= rare
            add_scaled(everything, own, 1 / tokens + share * is_rare, self.width)
            node, rare_words = leaves.data[row], rare_words + is_rare
            while node >= 0 and self.kept.data[node] < 0:
                node = self.trie.items.data[3 * node]
            sizes.data[self.kept.data[node] if node >= 0 else last] += is_rare
            while node >= 0:
                add_scaled(self.guess(node), own, share, self.width)
                node = self.trie.items.data[3 * node]
        for tag in range(self.width):
            everything[tag] /= rare_words + 1
        for node in range(support.size):  # A shorter ending comes first.
            if self.kept.data[node] >= 0:
                sums, shorter = self.guess(node), self.guess(self.trie.items.data[3 * node])
                _blend(sums, support.data[node], shorter, _ENDING_PRIOR, sums, self.width)
        return sizes

    @cython.cfunc
    @cython.exceptval(check=False)
    def guess(self, node: cython.int) -> cython.p_float:
        row = self.kept.data[node] if node >= 0 else self.guesses.shape[0] - 1
        return cython.address(self.guesses[row, 0])

    @cython.cfunc
    def ending(self, word: str) -> cython.int:
        """Return the longest of the word's endings that is kept, or -1."""
        key = cython.declare(cython.int[3])
        key[0] = -1
        for length in range(min(len(word), _LONGEST_ENDING) + 1):
            key[1], key[2] = _letter(word, length), length
            node = self.trie.slots.data[self.trie.slot(key, 3)]
            if node < 0 or self.kept.data[node] < 0:
                break
            key[0] = node
        return key[0]

    @cython.cfunc
    def list_words(self) -> cython.int:
        seen, width = self.totals.size, self.width
        room: cython.float[:, ::1] = np.zeros((2, width), np.float32)
        shares, relatives = cython.address(room[0, 0]), cython.address(room[1, 0])
        firsts, nexts = Ints(), Ints()  # The seen words of each family, as a linked list.
        for _ in range(len(self.words)):
            append(firsts, -1)
        for row in range(seen):
            append(nexts, firsts.data[self.families.data[row]])
            firsts.data[self.families.data[row]] = row
        for row in range(len(self.words)):
            word = self.words[row]
            guess = self.guess(self.ending(_exact(word)) if isinstance(word, str) else -1)
            total: cython.float = 0
            other: cython.int = firsts.data[self.families.data[row]]
            for tag in range(width):
                relatives[tag] = 0
            while other >= 0:
                if other != row:
                    add_scaled(relatives, cython.address(self.counts[other, 0]), 1, width)
                    total += self.totals.data[other]
                other = nexts.data[other]
            if total > 2:  # However common they are, they count as two tokens.
                for tag in range(width):
                    relatives[tag] *= 2 / total
            _blend(relatives, min(total, 2), guess, _FAMILY_PRIOR, shares, width)
            if row < seen:
                own = cython.address(self.counts[row, 0])
                _blend(own, self.totals.data[row], shares, _WORD_PRIOR, shares, width)
                self.emit(shares, self.totals.data[row], own)
            else:
                self.emit(shares, _UNSEEN, cython.NULL)
            if not row & 0xFFF:
                PyErr_CheckSignals()
        return 0

    @cython.cfunc
    def emit(self, shares: cython.p_float, mass: cython.float, own: cython.p_float) -> cython.int:
        """List a row's likely tags, and those that it has in `own` counts."""
        at: cython.int = self.states.add(self.width)
        self.values.add(self.width)
        states, values = self.states.data, cython.cast(cython.p_float, self.values.data)
        least: cython.float = _LEAST
        if self.width * _LEAST >= 1:  # Then even the likeliest may have less.
            least = 0
            for tag in range(self.width):
                least = min(max(least, shares[tag]), _LEAST)
        for tag in range(self.width):
            states[at], values[at] = tag, shares[tag] * mass
            at += (shares[tag] >= least) | (own != cython.NULL and own[tag] > 0)
        self.states.size = self.values.size = at
        return append(self.starts, at)


@cython.cfunc
@cython.inline
def _exact(word: Any) -> str:
    return word if type(word) is str else str.__str__(word)


@cython.cfunc
@cython.inline
def _letter(word: str, back: cython.Py_ssize_t) -> cython.int:
    return ord(word[len(word) - back]) if back else spelling_class(word)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _blend(
    counts: cython.p_float,
    total: cython.float,
    prior: cython.p_float,
    weight: cython.float,
    out: cython.p_float,
    width: cython.Py_ssize_t,
) -> cython.void:
    scale: cython.float = 1 / (total + weight)
    for tag in range(width):
        out[tag] = (counts[tag] + weight * prior[tag]) * scale


def interpolated(states: cython.const[cython.int][::1], edge: cython.int, most: int) -> Any:
    """Return the steps and the pairs of a second-order chain, in at `most` so many cells.

    `states` has `edge` around each sentence. The orders are weighed by deleted interpolation.
    """
    size: cython.int = edge + 1
    row: cython.int
    one: cython.double
    two: cython.double
    three: cython.double
    table = np.arange(size, dtype=np.int32)[None].repeat(size, 0)
    pairs: cython.int[:, ::1] = table
    rows, lasts = Ints(), Ints()  # The row of the pair at each place, and each pair's last state.
    for i in range(states.shape[0] - 1):
        pair = cython.address(pairs[edge if states[i] == edge else states[i - 1], states[i]])
        if pair[0] < size:
            pair[0] = size + lasts.size
            append(lasts, states[i])
        append(rows, pair[0])
    if lasts.size > most // size:
        cause = f"{edge:,} tags in {lasts.size:,} different pairs are too many for trigrams"
        raise LimitError(cause, fix="Use HiddenMarkovModelTagger or PerceptronTagger")
    result = np.zeros((size + lasts.size, size))
    steps: cython.double[:, ::1] = result  # At first they are counts.
    totals: cython.double[::1] = np.zeros(size + lasts.size)
    singles: cython.double[::1] = np.zeros(size)
    for i in range(rows.size):
        singles[states[i + 1]] += 1
        steps[states[i], states[i + 1]] += 1
        steps[rows.data[i], states[i + 1]] += 1
        totals[states[i]] += 1
        totals[rows.data[i]] += 1
    votes: cython.double[::1] = np.ones(3)  # For unigrams, bigrams and trigrams.
    for i in range(rows.size):
        one = (singles[states[i + 1]] - 1) / (rows.size - 1)
        two = (steps[states[i], states[i + 1]] - 1) / max(totals[states[i]] - 1, 1)
        three = (steps[rows.data[i], states[i + 1]] - 1) / max(totals[rows.data[i]] - 1, 1)
        # On a tie the bigram wins, which is the order that little data can still teach.
        votes[2 if three > max(one, two) else 1 if two >= one else 0] += 1
    one, two, three = np.asarray(votes) / (rows.size + 3)
    for state in range(size):
        singles[state] = (singles[state] + 0.5) / (rows.size + 0.5 * size)
    for row in range(size + lasts.size):
        for state in range(size):
            steps[row, state] = steps[row, state] / totals[row] if totals[row] else singles[state]
    for row in range(size + lasts.size - 1, -1, -1):  # The bigrams are needed until the end.
        bigrams = cython.address(steps[row if row < size else lasts.data[row - size], 0])
        for state in range(size):
            lower = one * singles[state] + two * bigrams[state]
            steps[row, state] = lower + three * steps[row, state]
    result[edge] = result[pairs[edge, edge]]
    return result, table[:, :edge]
