"""Words of a script without spaces, as a treebank cuts them: a conditional random field."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.decode import Chain
from syntagma.tokenize._kernels import letters as kernel
from syntagma.tokenize.languages import rules

Arrays = Mapping[str, NDArray[Any]]
Sentence = tuple[str, Sequence[int]]  # A text, and the offsets at which its words start.

_PREFIX = "segmenter/"  # Of the names of our arrays among a pipeline's.
_FOLDS = 10
_PASSES = 20
_BATCH_RUNS = 24
_RATE = 0.07
_DROPOUT = 0.4
# Which of first, inner, last, single and the end may follow each of those four, and the start.
_ALLOWED = np.array([[0, 1, 1, 0, 0]] * 2 + [[1, 0, 0, 1, 1]] * 2 + [[1, 0, 0, 1, 0]], bool)


class WordList(NamedTuple):
    """Knowledge of a language's words from outside its treebank, by any standard."""

    counts: Mapping[str, float] = {}
    kinds: Mapping[str, str] = {}  # Such as parts of speech.
    clusters: Sequence[str] = ()  # Each has letters that are used alike.
    variants: Mapping[str, str] = {}  # The usual letter for another, as 国 is for 國.
    multiword: Mapping[str, Sequence[str]] = {}  # The words of tokens, be they one or more.


class WordCutter:
    """Labels each letter by its place in its word, from its neighbours and the words around it."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = {name: array for name, array in arrays.items() if name.startswith(_PREFIX)}
        scripts, longest = self._array("settings").tolist()
        variants, words, weights, steps = map(
            self._array, ("variants", "words", "weights", "steps")
        )
        fits = 1 <= longest <= kernel.LONGEST_WORD and len(words) > 1 and not words[-1]
        if not (fits and weights.size and weights.shape[1:] == (kernel.STATES,)):
            raise ValueError("the segmenter's tables do not fit the rest")
        self.variants = dict(variants.T.tolist())
        letters = _letters(variants, self._array("clusters"))
        self._tables = kernel.Tables(
            rules("und")[0], scripts, longest, letters, words, weights, _chain(steps).transitions
        )
        self.split, self.word_rows = self._tables.split, self._tables.word_rows

    def _array(self, name: str) -> NDArray[Any]:
        return self.arrays[_PREFIX + name]

    def __reduce__(self) -> tuple[type[Self], tuple[Arrays]]:
        return type(self), (self.arrays,)

    @classmethod
    def found_in(cls, arrays: Arrays) -> Self | None:
        return cls(arrays) if _PREFIX + "weights" in arrays else None

    @classmethod
    def train(cls, sentences: Sequence[Sentence], listed: WordList) -> Self:
        found = Counter(kernel.scripts_of("".join(text for text, _ in sentences)))
        scripts = sum(script for script, count in found.items() if 200 * count > found.total())
        words = [
            [text[a:b].strip() for a, b in zip(starts, [*starts[1:], len(text)], strict=True)]
            for text, starts in sentences
        ]
        lengths = [len(word) for each in words for word in each if kernel.scripts_of(word)]
        longest = min(max(int(np.percentile(lengths, 99.5)), 4), kernel.LONGEST_WORD)
        variants = _pairs({ord(odd): ord(usual) for odd, usual in listed.variants.items()})
        clusters = _pairs({ord(x): i for i, each in enumerate(listed.clusters, 1) for x in each})
        letters, values = _letters(variants, clusters), _values(listed)
        weights = np.zeros((min(max(4 * len(lengths), 1 << 14), 1 << 20), kernel.STATES), np.int8)

        def table(fold: int | None) -> Any:
            seen = [word for i, each in enumerate(words) if i % _FOLDS != fold for word in each]
            own = {word: values.get(word, 0) | kernel.SEEN for word in seen}
            return kernel.word_table(own | values | own, letters)

        runs = []
        for fold in range(_FOLDS):  # A sentence must not find its own words among those seen.
            steps = np.zeros(_ALLOWED.shape, np.float32)
            tables = kernel.Tables(
                rules("und")[0], scripts, longest, letters, table(fold), weights, steps
            )
            runs += [run for each in sentences[fold::_FOLDS] for run in _runs(tables, *each)]
        learned, steps = _fit(runs, len(weights))
        scale = 127 / max(np.abs(learned).max(), 1e-6)
        arrays = {
            "settings": np.array([scripts, longest], np.int32),
            "variants": variants,
            "clusters": clusters,
            "words": table(None),
            "weights": (learned * scale).round().astype(np.int8),
            "steps": (steps * scale).astype(np.float32),
        }
        return cls({_PREFIX + name: array for name, array in arrays.items()})


def _chain(steps: NDArray[Any]) -> Chain:
    return Chain(np.where(_ALLOWED, steps.reshape(_ALLOWED.shape), -np.inf))


def _pairs(by_letter: Mapping[int, int]) -> NDArray[np.uint16]:
    pairs = [pair for pair in sorted(by_letter.items()) if max(pair) < 1 << 16]
    return np.array(pairs, np.uint16).reshape(-1, 2).T.copy()


def _letters(variants: NDArray[Any], clusters: NDArray[Any]) -> NDArray[np.uint32]:
    letters = np.arange(1 << 16, dtype=np.uint32)
    letters[0xFF01:0xFF5F] -= 0xFEE0  # The full-width forms of ASCII.
    letters[variants[0]] = variants[1]
    letters[clusters[0]] |= clusters[1].astype(np.uint32) << 16
    return letters


def _values(listed: WordList) -> dict[str, int]:
    """Return each listed word's kind and rarity as the table has them, commonest first."""
    common = Counter(listed.kinds.values()).most_common(kernel.KINDS - 1)
    kinds = {kind: number for number, (kind, _) in enumerate(common, 1)}
    total = math.fsum(listed.counts.values())
    return {
        word: kinds.get(listed.kinds.get(word, ""), 0) << kernel.KIND_SHIFT
        | min(max(round(math.log(total / n)) - 4, 1), kernel.RARITIES - 1) << kernel.RARITY_SHIFT
        for word, n in sorted(listed.counts.items(), key=lambda entry: -entry[1])
    }


_Run = tuple[NDArray[np.int32], NDArray[np.int64]]  # Each unit's rows of weights, and its state.


def _runs(tables: kernel.Tables, text: str, starts: Sequence[int]) -> list[_Run]:
    rows, offsets, lengths = tables.features(text)
    bounds = list(accumulate(lengths))
    first = np.isin(offsets, starts)
    first[[0, *bounds][:-1]] = True
    last = np.roll(first, -1)
    states = np.array([[1, 2], [0, 3]])[first.astype(int), last.astype(int)]
    return list(zip(np.split(rows, bounds), np.split(states, bounds), strict=True))[:-1]


def _fit(runs: Sequence[_Run], size: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """Maximise the likelihood by AdaGrad, with some features left out of each step."""
    random = np.random.default_rng(0)
    weights, steps = np.zeros((size, kernel.STATES)), np.zeros(_ALLOWED.shape)
    squares, step_squares = np.full(size, 0.1), np.ones_like(steps)
    for _ in range(_PASSES):
        order = random.permutation(len(runs)).tolist()
        for first in range(0, len(runs), _BATCH_RUNS):
            batch = [runs[i] for i in order[first : first + _BATCH_RUNS]]
            rows, states = map(np.concatenate, zip(*batch, strict=True))
            lengths = [len(each) for _, each in batch]
            kept = (random.random(rows.shape) > _DROPOUT) / (1 - _DROPOUT)
            scores = np.einsum("ufs,uf->us", weights[rows], kept)
            _, errors, step_errors = _chain(steps).forward_backward(scores, lengths)
            errors[np.arange(len(states)), states] -= 1
            path = np.insert(states, [0, *accumulate(lengths)], kernel.STATES)
            np.subtract.at(step_errors, (path[:-1], path[1:]), 1)
            used, places = np.unique(rows.ravel(), return_inverse=True)
            gradient = np.stack(
                [np.bincount(places, (kept * each[:, None]).ravel()) for each in errors.T], 1
            )
            squares[used] += (gradient**2).mean(1)
            weights[used] -= _RATE * gradient / np.sqrt(squares[used, None])
            step_squares += step_errors**2
            steps -= _RATE * step_errors / np.sqrt(step_squares)
    return weights, steps
