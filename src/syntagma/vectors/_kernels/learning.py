"""The training loops of word2vec and of LDA.

Rows are padded to a multiple of `LANES`, and sums run in that many lanes, so that they are
vectorised and yet come out the same on every processor.
"""

import cython
import numpy as np
from cython.cimports.libc.math import exp, fabs
from cython.cimports.libc.string import memset
from cython.cimports.syntagma.core._kernels.floats import add_scaled

LANES = 8
MOST_NEGATIVES = 63

_sigmoid = cython.declare(cython.float[1025])  # From -8 to 8.
for _step in range(1025):
    _sigmoid[_step] = 1 / (1 + exp(8 - _step / 64))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _random(state: cython.p_ulonglong) -> cython.uint:
    """The high half of Knuth's linear congruential generator."""
    state[0] = state[0] * cython.cast(cython.ulonglong, 6364136223846793005) + 1
    return state[0] >> 32


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _below(state: cython.p_ulonglong, limit: cython.ulonglong) -> cython.int:
    return _random(state) * limit >> 32


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _total(lanes: cython.p_float) -> cython.float:
    low = (lanes[0] + lanes[4]) + (lanes[2] + lanes[6])
    return low + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _dot(a: cython.p_float, b: cython.p_float, width: cython.Py_ssize_t) -> cython.float:
    lanes = cython.declare(cython.float[8])
    for j in range(8):
        lanes[j] = 0
    end = a + width
    while a < end:
        for j in range(8):
            lanes[j] += a[j] * b[j]
        a += 8
        b += 8
    return _total(lanes)


@cython.final
@cython.cclass
class Word2Vec:
    """Negative sampling (Mikolov et al. 2013) over a stretch of text, in one thread.

    The pairs of one window share their negative samples (Ji et al. 2016), which stay in the cache.
    """

    inputs: cython.float[:, ::1]
    outputs: cython.float[:, ::1]
    noise: cython.const[cython.int][::1]  # Each word, as often as it should be drawn.
    scratch: cython.float[:, ::1]
    targets: cython.p_float[64]  # The output rows of the true word, and of the samples.
    count: cython.int
    width: cython.Py_ssize_t
    window: cython.int
    negatives: cython.int
    cbow: cython.bint
    state: cython.ulonglong

    def __init__(
        self,
        inputs: cython.float[:, ::1],
        outputs: cython.float[:, ::1],
        noise: cython.const[cython.int][::1],
        window: int,
        negatives: int,
        cbow: bool,
        seed: int,
    ) -> None:
        self.inputs, self.outputs, self.noise, self.width = inputs, outputs, noise, inputs.shape[1]
        self.window, self.negatives, self.cbow, self.state = window, negatives, cbow, seed
        self.scratch = np.zeros((2, self.width), np.float32)

    def train(
        self,
        words: cython.const[cython.int][::1],
        owners: cython.const[cython.int][::1],
        rate: cython.float,
    ) -> None:
        """Learn from each word's window, which stays within the word's sentence, its owner."""
        hidden, change = cython.address(self.scratch[0, 0]), cython.address(self.scratch[1, 0])
        width = self.width
        with cython.nogil:
            for centre in range(words.shape[0]):
                reach = 1 + _below(cython.address(self.state), self.window)
                first, last = max(centre - reach, 0), min(centre + reach, words.shape[0] - 1)
                while owners[first] != owners[centre]:
                    first += 1
                while owners[last] != owners[centre]:
                    last -= 1
                if first == last:
                    continue
                self.choose_targets(words[centre])
                if self.cbow:
                    memset(hidden, 0, width * cython.sizeof(cython.float))
                    share: cython.float = 1.0 / (last - first)
                    for i in range(first, last + 1):
                        if i != centre:
                            add_scaled(
                                hidden, cython.address(self.inputs[words[i], 0]), share, width
                            )
                    self.predict(hidden, change, rate)
                for i in range(first, last + 1):
                    if i != centre:
                        row = cython.address(self.inputs[words[i], 0])
                        if not self.cbow:
                            self.predict(row, change, rate)
                        add_scaled(row, change, 1, width)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def choose_targets(self, word: cython.int) -> cython.void:
        self.targets[0], self.count = cython.address(self.outputs[word, 0]), 1
        for _ in range(self.negatives):
            sample = self.noise[_below(cython.address(self.state), self.noise.shape[0])]
            if sample != word:
                self.targets[self.count] = cython.address(self.outputs[sample, 0])
                self.count += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def predict(
        self, hidden: cython.p_float, change: cython.p_float, rate: cython.float
    ) -> cython.void:
        """Move the targets' rows by one step, and put the step for `hidden` in `change`."""
        steps = cython.declare(cython.float[64])
        width = self.width
        for i in range(self.count):
            place: cython.float = 64 * _dot(hidden, self.targets[i], width) + 512.5
            index = cython.cast(cython.int, min(place, 1024)) if place > 0 else 0
            steps[i] = rate * ((i == 0) - _sigmoid[index])
        memset(change, 0, width * cython.sizeof(cython.float))
        for i in range(self.count):
            target, step = self.targets[i], steps[i]
            for j in range(width):
                value = target[j]
                change[j] += step * value
                target[j] = value + step * hidden[j]


def resample(
    words: cython.const[cython.int][::1],
    bounds: cython.const[cython.int][::1],
    topics: cython.int[::1],
    by_word: cython.int[:, ::1],
    sizes: cython.int[::1],
    count: cython.int,
    alpha: cython.float,
    betas: cython.const[cython.float][::1],
    seeds: cython.const[cython.longlong][:],
) -> None:
    """Draw each token's topic afresh, given all the others (Griffiths and Steyvers 2004).

    There is a pass for each of `betas` and `seeds`.
    `by_word` counts each word's tokens in each of `count` topics, and `sizes` all their tokens.
    """
    width = by_word.shape[1]
    here: cython.int[::1] = np.zeros(width, np.int32)
    scratch: cython.float[:, ::1] = np.zeros((2, width), np.float32)
    factors, odds = cython.address(scratch[0, 0]), cython.address(scratch[1, 0])
    documents = bounds.shape[0] - 1
    state: cython.ulonglong = 0
    with cython.nogil:
        for turn in range(betas.shape[0] * documents):
            document, beta = turn % documents, betas[turn // documents]
            state = state if document else seeds[turn // documents]
            smoothing: cython.float = beta * by_word.shape[0]
            here[:] = 0
            for i in range(bounds[document], bounds[document + 1]):
                here[topics[i]] += 1
            for k in range(count):
                factors[k] = (here[k] + alpha) / (sizes[k] + smoothing)
            for i in range(bounds[document], bounds[document + 1]):
                row, old = cython.address(by_word[words[i], 0]), topics[i]
                for j in range(width):
                    odds[j] = (row[j] + beta) * factors[j]
                without: cython.float = (here[old] - 1 + alpha) / (sizes[old] - 1 + smoothing)
                stay: cython.float = (row[old] - 1 + beta) * without
                total: cython.float = _sum(odds, width) - odds[old] + stay
                left: cython.float = _random(cython.address(state)) * 2.0**-32 * total - stay
                if left < 0:  # The usual case, once the topics have settled.
                    continue
                odds[old] = 0
                new: cython.int = 0
                while new < count - 1 and left >= odds[new]:
                    left -= odds[new]
                    new += 1
                row[old] -= 1
                here[old] -= 1
                sizes[old] -= 1
                factors[old] = without
                row[new] += 1
                here[new] += 1
                sizes[new] += 1
                factors[new] = (here[new] + alpha) / (sizes[new] + smoothing)
                topics[i] = new


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sum(values: cython.p_float, width: cython.Py_ssize_t) -> cython.float:
    lanes = cython.declare(cython.float[8])
    for j in range(8):
        lanes[j] = 0
    end = values + width
    while values < end:
        for j in range(8):
            lanes[j] += values[j]
        values += 8
    return _total(lanes)


def mix(
    data: cython.const[cython.double][::1],
    indices: cython.const[cython.int][::1],
    indptr: cython.const[cython.int][::1],
    chances: cython.const[cython.double][:, ::1],
    alpha: cython.double,
    out: cython.double[:, ::1],
) -> None:
    """Refine each document's mixture in `out` by EM, given each word's chance in each topic."""
    count = out.shape[1]
    expected: cython.double[::1] = np.zeros(count)
    with cython.nogil:
        for row in range(out.shape[0]):
            for _ in range(100):
                expected[:] = 0
                whole: cython.double = alpha * count
                for i in range(indptr[row], indptr[row + 1]):
                    total: cython.double = 0
                    for k in range(count):
                        total += out[row, k] * chances[indices[i], k]
                    weight: cython.double = data[i] / total
                    for k in range(count):
                        expected[k] += weight * chances[indices[i], k]
                    whole += data[i]
                moved: cython.double = 0
                for k in range(count):
                    share: cython.double = (expected[k] * out[row, k] + alpha) / whole
                    moved += fabs(share - out[row, k])
                    out[row, k] = share
                if moved < 1e-4:
                    break
