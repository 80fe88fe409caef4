"""Tagging with a lexicon, weights and a trellis, and learning the weights."""

from typing import Any

import cython
from cython.cimports.cpython.dict import PyDict_GetItemWithError
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.list import PyList_GET_ITEM
from cython.cimports.libc.math import INFINITY, exp
from cython.cimports.libc.string import memset
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.core._kernels.memory import prefetch, text_code, untrack
from cython.cimports.syntagma.decode._kernels.sequences import Trellis, posterior
from cython.cimports.syntagma.fst._kernels.keys import Keys, append
from cython.cimports.syntagma.tag._kernels.features import Entry, Extractor, Weights

SPELLING_CLASSES = 6

_RIVALS = cython.declare(cython.const[cython.int], 16)  # Kept in training, where tags are many.
_ENDING = cython.declare(cython.const[cython.int], 15)  # The most letters of one that count.
_RUN = cython.declare(cython.const[cython.int], 24)  # Tokens whose weights are fetched together.


@cython.ccall
def spelling_class(word: str) -> cython.int:
    """0 is plain, 1 has a capital, 2 is in capitals, 3 has digits, 4 marks, and 5 no letters."""
    letters: cython.Py_ssize_t = 0
    capitals: cython.Py_ssize_t = 0
    has_marks: cython.bint = False
    for character in word:
        if ord("a") <= cython.cast(cython.int, character) <= ord("z"):
            letters += 1
            continue
        if character.isdigit():
            return 3
        letters += character.isalpha()
        capitals += character.isupper()
        has_marks |= character in "-./@_"
    if not letters:
        return 5
    if capitals:
        return 2 if capitals == letters > 1 else 1
    return 4 if has_marks else 0


@cython.final
@cython.cclass
class _Bench:
    """The memory for one call."""

    trellis: Trellis
    attributes: Ints
    keys: Ints
    bounds: Ints  # Of each token's keys.
    path: Ints
    entries: Ints
    scores: Ints

    def __init__(self, trellis: Trellis) -> None:
        self.trellis = trellis
        self.attributes, self.keys, self.path, self.scores = Ints(), Ints(), Ints(), Ints()
        self.entries, self.bounds = Ints(), Ints()
        self.bounds.add(_RUN + 1)
        self.scores.add(2 * trellis.states)


@cython.final
@cython.cclass
class Labeller:
    """A token's row in a `Lexicon` has the states that it may take, and features add to them."""

    labels: list[Any]
    rows: dict[Any, int]
    endings: Keys  # Each is a spelling class, and letters from the last backwards.
    ending_rows: Ints
    starts: cython.const[cython.int][::1]
    states: cython.const[cython.int][::1]
    scores: cython.const[cython.float][::1]
    tables: tuple[Any, Any, Any]
    extractor: Extractor
    weights: Weights
    spare: _Bench
    index: Ints  # Entries by the 64-bit hash of their word: one fetch where a dict takes four.
    pairs: list[Any]  # Each listed word with each of its tags, made when first needed.
    mask: cython.size_t
    is_indexed: cython.bint

    def __init__(
        self,
        labels: list[Any],
        lexicon: Any,
        scores: Any,
        tables: tuple[Any, Any, Any],
        extractor: Extractor | None = None,
        weights: Weights | None = None,
    ) -> None:
        self.labels, self.rows = labels, lexicon.rows
        self.endings, self.ending_rows = Keys(), Ints()
        key = cython.declare(cython.int[16])
        ending: str
        for kind, endings in enumerate(lexicon.endings):
            key[0] = kind
            for ending, row in endings.items():
                for i in range(1, min(len(ending), _ENDING) + 1):
                    key[i] = ord(ending[len(ending) - i])
                if self.endings.number(key, 1 + min(len(ending), _ENDING)) == self.ending_rows.size:
                    append(self.ending_rows, row)
        self.starts, self.states, self.scores = lexicon.starts, lexicon.states, scores
        self.tables, self.extractor, self.weights = tables, extractor, weights
        self.index, self.mask = Ints(), (1 << (2 * len(self.rows)).bit_length()) - 1
        self.index.add(4 * (self.mask + 1))
        memset(self.index.data, 0, self.index.size * cython.sizeof(cython.int))
        self.pairs = [None] * (self.starts[len(self.rows)] + 1)
        self.is_indexed = cython.sizeof(cython.Py_hash_t) >= 8
        for word, row in self.rows.items():
            if isinstance(word, str) and self.is_indexed:
                entry: Entry = self.entry(row)
                entry.code = text_code(word if type(word) is str else str.__str__(word))
                self.slot(entry.code)[0] = entry

    @cython.cfunc
    @cython.exceptval(check=False)
    def slot(self, code: cython.Py_hash_t) -> cython.pointer[Entry]:
        index = cython.cast(cython.pointer[Entry], self.index.data)
        at: cython.size_t = code & self.mask
        while index[at].code != code and index[at].count:
            at = (at + 1) & self.mask
        return index + at

    @cython.cfunc
    @cython.exceptval(check=False)
    def entry(self, row: cython.int) -> Entry:
        return Entry(0, self.starts[row], self.starts[row + 1] - self.starts[row])

    @cython.cfunc
    def look_up(self, tokens: list[Any], bench: _Bench) -> cython.pointer[Entry]:
        if len(tokens) > 100_000_000:
            raise MemoryError
        bench.entries.size = 0
        bench.entries.add(4 * len(tokens) + 4)
        entries = cython.cast(cython.pointer[Entry], bench.entries.data)
        index = cython.cast(cython.pointer[Entry], self.index.data)
        for i in range(len(tokens)):
            if type(tokens[i]) is str:
                entries[i].code = text_code(tokens[i])
                prefetch(index + (entries[i].code & self.mask))
        for i in range(len(tokens)):
            if type(tokens[i]) is str:
                entries[i] = self.slot(entries[i].code)[0]
                if not entries[i].count:
                    entries[i] = self.entry(
                        self.guess(tokens[i]) if self.is_indexed else self.row(tokens[i])
                    )
            else:
                entries[i] = self.entry(self.row(tokens[i]))
            prefetch(cython.address(self.states[entries[i].first]))
            prefetch(cython.address(self.scores[entries[i].first]))
        return entries

    @cython.ccall
    def row(self, token: Any) -> cython.int:
        if not self.rows:
            return self.starts.shape[0] - 2
        if type(token) is tuple and self.extractor is not None and self.extractor.columns:
            token = token[0]
        found = PyDict_GetItemWithError(self.rows, token)
        return cython.cast(object, found) if found else self.guess(token)

    @cython.cfunc
    def guess(self, token: Any) -> cython.int:
        """Return the row of an unknown word's longest known ending, or else the last."""
        row: cython.int = self.starts.shape[0] - 2
        if self.endings.count and isinstance(token, str):
            word: str = token if type(token) is str else str.__str__(token)
            key = cython.declare(cython.int[16])
            size: cython.int
            for size in range(min(len(word), _ENDING) + 1):
                key[size] = ord(word[len(word) - size]) if size else spelling_class(word)
                found = self.endings.slots.data[self.endings.slot(key, size + 1)]
                if found < 0:
                    break
                row = self.ending_rows.data[found]
        return row

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def weigh(
        self, entry: Entry, keys: cython.p_const_int, count: cython.int, out: cython.p_float
    ) -> cython.void:
        """Set `out` to the features' score for each state of `entry`."""
        self.weights.score(keys, count, out)
        if entry.count < self.weights.states:
            for k in range(entry.count):
                out[k] = out[self.states[entry.first + k]]

    @cython.cfunc
    @cython.inline
    def column(
        self, tokens: list[Any], i: cython.Py_ssize_t, entries: cython.pointer[Entry], bench: _Bench
    ) -> cython.p_const_float:
        """Return the scores of token `i`. The tokens must be taken in order."""
        if self.weights is None:
            return cython.address(self.scores[entries[i].first])
        bounds = bench.bounds.data
        if not i % _RUN:
            bench.keys.size = bounds[0] = 0
            for j in range(i, min(i + _RUN, len(tokens))):
                if entries[j].count > 1:
                    self.extractor.extract(tokens, j, bench.attributes, bench.keys)
                bounds[j - i + 1] = bench.keys.size
            self.weights.fetch(bench.keys.data, bench.keys.size)
        out, bounds = cython.cast(cython.p_float, bench.scores.data), bounds + i % _RUN
        out[0] = 0
        if entries[i].count > 1:
            self.weigh(entries[i], bench.keys.data + bounds[0], bounds[1] - bounds[0], out)
        return out

    @cython.cfunc
    def bench(self, tokens: list[Any]) -> _Bench:
        """A call takes the spare bench away, so that another thread makes its own."""
        bench: _Bench = self.spare
        self.spare = None  # type: ignore[assignment]
        if bench is None:
            bench = _Bench(Trellis(*self.tables))
        if self.extractor is not None:
            self.extractor.describe(tokens, bench.attributes)
        return bench

    @cython.cfunc
    @cython.inline
    def pair(self, token: Any, entry: Entry, state: cython.int) -> Any:
        cell: cython.int = entry.first
        if entry.code:
            for k in range(entry.first + 1, entry.first + entry.count):
                cell += self.states[k] <= state
            if self.pairs[cell] is not None:
                return self.pairs[cell]
        pair = (token, self.labels[state])
        if type(token) is str and type(pair[1]) is str:
            untrack(cython.cast(cython.p_void, pair))  # As the collector would.
        if entry.code:
            self.pairs[cell] = pair
        return pair

    @cython.ccall
    def tag(self, sentence: list[Any]) -> list[tuple[Any, Any]]:
        tokens: list[Any] = sentence[:]  # A user's function could change the list.
        length: cython.Py_ssize_t = len(tokens)
        bench: _Bench = self.bench(tokens)
        trellis: Trellis = bench.trellis
        trellis.start(trellis.states)
        entries = self.look_up(tokens, bench)
        for i in range(length):
            scores = self.column(tokens, i, entries, bench)
            trellis.advance(cython.address(self.states[entries[i].first]), scores, entries[i].count)
            if i & 0xFFF == 0xFFF:
                PyErr_CheckSignals()
        bench.path.size = 0
        bench.path.add(length)
        trellis.finish(trellis.states, bench.path.data)
        for i in range(length):
            tokens[i] = self.pair(tokens[i], entries[i], bench.path.data[i])
        if length < 10_000:
            self.spare = bench
        return tokens

    def tag_each(self, sentences: list[Any], fallback: Any) -> list[Any]:
        """What is not a list of plain tokens goes to `fallback`."""
        tagged = sentences[:]
        for i in range(len(tagged)):
            if i + 1 < len(tagged) and type(tagged[i + 1]) is list:
                following: list[Any] = tagged[i + 1]
                for k in range(min(len(following), 64)):
                    token = cython.cast(cython.p_char, PyList_GET_ITEM(following, k))
                    prefetch(token)
                    prefetch(token + 56)  # Its letters may lie in the next line of the cache.
            try:
                tagged[i] = self.tag(tagged[i])
            except TypeError:
                tagged[i] = fallback(tagged[i])
            if i & 0xFF == 0xFF:
                PyErr_CheckSignals()
        return tagged

    def fill(self, tokens: list[Any], table: cython.float[:, ::1]) -> None:
        """Write the scores that `tag` decodes into a table with a row for each token."""
        bench: _Bench = self.bench(tokens)
        entries = self.look_up(tokens, bench)
        for i in range(table.shape[0]):
            scores = self.column(tokens, i, entries, bench)
            for k in range(entries[i].count):
                table[i, self.states[entries[i].first + k]] = scores[k]
        if table.shape[0] < 10_000:
            self.spare = bench


@cython.final
@cython.cclass
class Learner:
    """Changes a labeller's weights and `transitions`, one piece of a sentence at a time.

    A piece is its first token, its end, and the states before and after it.
    """

    model: Labeller
    bench: _Bench
    transitions: cython.float[:, ::1]
    gold: cython.const[cython.int][::1]
    entries: Ints  # With a count of 0 where there is no choice to learn from.
    bounds: Ints  # Of each token's keys.

    def __init__(self, model: Labeller, sentences: list[list[Any]], gold: Any) -> None:
        self.model, self.gold, self.transitions = model, gold, model.tables[0]
        self.bench, self.entries, self.bounds = model.bench([]), Ints(), Ints()
        self.entries.add(4 * self.gold.shape[0])
        entries = cython.cast(cython.pointer[Entry], self.entries.data)
        self.bounds.add(self.gold.shape[0] + 1)
        at: cython.Py_ssize_t = 0
        self.bounds.data[0] = 0
        tokens: list[Any]
        for tokens in sentences:
            model.extractor.describe(tokens, self.bench.attributes)
            found = model.look_up(tokens, self.bench)
            for i in range(len(tokens)):
                entries[at].count = 0
                for k in range(found[i].count if found[i].count > 1 else 0):
                    if model.states[found[i].first + k] == self.gold[at]:
                        entries[at] = found[i]
                        model.extractor.extract(tokens, i, self.bench.attributes, self.bench.keys)
                        break
                at += 1
                self.bounds.data[at] = self.bench.keys.size
            PyErr_CheckSignals()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def weigh(self, at: cython.int) -> cython.p_float:
        out, first = cython.cast(cython.p_float, self.bench.scores.data), self.bounds.data[at]
        count: cython.int = self.bounds.data[at + 1] - first
        entry = cython.cast(cython.pointer[Entry], self.entries.data)[at]
        self.model.weigh(entry, self.bench.keys.data + first, count, out)
        return out

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def change(
        self,
        at: cython.int,
        state: cython.int,
        step: cython.float,
        share: cython.float,
    ) -> cython.int:
        keys = self.bench.keys.data + self.bounds.data[at]
        count: cython.int = self.bounds.data[at + 1] - self.bounds.data[at]
        return self.model.weights.change(keys, count, state, step, share)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def guess(self, piece: cython.p_const_int, margin: cython.float) -> cython.int:
        """Find the best path when each right state is held back by `margin`."""
        self.bench.trellis.start(piece[2])
        first: cython.int = self.bounds.data[piece[0]]
        self.model.weights.fetch(self.bench.keys.data + first, self.bounds.data[piece[1]] - first)
        nothing: cython.float = 0
        for at in range(piece[0], piece[1]):
            entry = cython.cast(cython.pointer[Entry], self.entries.data)[at]
            if not entry.count:
                self.bench.trellis.advance(
                    cython.address(self.gold[at]), cython.address(nothing), 1
                )
                continue
            scores = self.weigh(at)
            states, count = cython.address(self.model.states[entry.first]), entry.count
            right: cython.int = self.gold[at]
            for k in range(count):
                scores[k] -= margin * (states[k] == right)
            if count > 4 * _RIVALS:
                before = self.gold[at - 1] if at > piece[0] else piece[2]
                after = self.gold[at + 1] if at + 1 < piece[1] else piece[3]
                self.shortlist(states, scores, count, before, right, after)
            else:
                self.bench.trellis.advance(states, scores, count)
        self.bench.path.size = 0
        self.bench.path.add(piece[1] - piece[0])
        self.bench.trellis.finish(piece[3], self.bench.path.data)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def shortlist(
        self,
        states: cython.p_const_int,
        scores: cython.p_float,
        count: cython.int,
        before: cython.int,
        right: cython.int,
        after: cython.int,
    ) -> cython.int:
        """Advance by the right state, and by those that do best between its neighbours."""
        kept = cython.declare(cython.int[16])
        own = cython.declare(cython.float[16])
        merits = cython.declare(cython.float[16])
        weakest: cython.int = 0
        for k in range(count):
            state: cython.int = states[k]
            merit: cython.float = scores[k] + self.transitions[before, state]
            merit += INFINITY if state == right else self.transitions[state, after]
            if k < _RIVALS or merit > merits[weakest]:
                at: cython.int = k if k < _RIVALS else weakest
                kept[at], own[at], merits[at] = state, scores[k], merit
                for other in range(min(k + 1, _RIVALS)):
                    weakest = other if merits[other] < merits[weakest] else weakest
        return self.bench.trellis.advance(kept, own, _RIVALS)

    def correct(
        self,
        pieces: cython.const[cython.int][:, ::1],
        shares: cython.const[cython.float][::1],
        margin: cython.float,
        means: cython.double[:, ::1],
        errors: cython.int[::1],
    ) -> None:
        """Collins's (2002) perceptron. `shares` says how much training follows each piece."""
        with cython.nogil:
            for p in range(pieces.shape[0]):
                piece, share = cython.address(pieces[p, 0]), shares[p]
                self.guess(piece, margin)
                right_before: cython.int = piece[2]
                found_before: cython.int = piece[2]
                for at in range(piece[0], piece[1] + 1):
                    right: cython.int = self.gold[at] if at < piece[1] else piece[3]
                    found = self.bench.path.data[at - piece[0]] if at < piece[1] else right
                    if found != right:
                        errors[p] += 1
                        self.change(at, right, 1, share)
                        self.change(at, found, -1, share)
                    if found != right or found_before != right_before:
                        self.transitions[right_before, right] += 1
                        self.transitions[found_before, found] -= 1
                        means[right_before, right] += share
                        means[found_before, found] -= share
                    right_before, found_before = right, found

    def descend(
        self,
        pieces: cython.const[cython.int][:, ::1],
        rates: cython.const[cython.float][::1],
        factors: cython.double[:, ::1],
        counts: cython.double[:, ::1],
        cells: cython.double[:, :, ::1],
    ) -> tuple[float, float]:
        """Descend the pieces' log loss. Return it, and the largest error in a tag's probability.

        `factors` are the exponentials of the transitions, `counts` are 0, and `cells` has room for
        two pieces. A single token with -1 after it is an example for maximum entropy.
        """
        states: cython.int = cells.shape[2]
        loss: cython.double = 0
        largest: cython.double = 0
        worst: cython.double = 0
        with cython.nogil:
            table, spare = cython.address(cells[0, 0, 0]), cython.address(cells[1, 0, 0])
            for p in range(pieces.shape[0]):
                first, stop, start, end = pieces[p, 0], pieces[p, 1], pieces[p, 2], pieces[p, 3]
                before: cython.int = start
                for at in range(first, stop):
                    scores, right = self.weigh(at), self.gold[at]
                    for s in range(states):
                        cells[0, at - first, s] = scores[s]
                    loss -= scores[right] + self.transitions[before, right]
                    counts[before, right] -= 1
                    before = right
                if end >= 0:
                    loss -= self.transitions[before, end]
                    counts[before, end] -= 1
                total = posterior(table, stop - first, factors, start, end, 1e-6, counts, spare)
                rate: cython.double = rates[p] if total > -INFINITY else 0
                loss += total
                for at in range(first, stop):
                    steps = cython.cast(cython.p_float, self.bench.scores.data)
                    for s in range(states):
                        error: cython.double = (s == self.gold[at]) - cells[0, at - first, s]
                        steps[s], largest = rate * error, max(largest if s else 0, abs(error))
                        if abs(error) > 0.05:  # Only such an error earns a new weight.
                            self.change(at, s, 0, 0)
                    worst = max(worst, largest)
                    if largest > 1e-3:
                        keys = self.bench.keys.data + self.bounds.data[at]
                        count: cython.int = self.bounds.data[at + 1] - self.bounds.data[at]
                        self.model.weights.add(keys, count, steps)
                for a in range(start if end < 0 else 0, start + 1 if end < 0 else states + 1):
                    for b in range(states + 1):
                        if abs(counts[a, b]) > 1e-4:
                            self.transitions[a, b] -= rate * counts[a, b]
                            factors[a, b] = exp(self.transitions[a, b])
                        counts[a, b] = 0
        return loss, worst
