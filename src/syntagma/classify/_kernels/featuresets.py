"""Feature dictionaries: numbering them, summing their weights, and trees of tests."""

import reprlib
from collections.abc import Mapping
from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.dict import PyDict_GetItemWithError
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memset
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.fst._kernels.keys import append

from syntagma.core.errors import ArgumentTypeError


def unzip(rows: list[Any]) -> tuple[list[Any], list[Any]]:
    """Return the firsts and the seconds, as far as the rows are pairs."""
    firsts, seconds = [], []
    for row in rows:
        if not isinstance(row, (tuple, list, np.ndarray)) or len(row) != 2:
            break
        firsts.append(row[0])
        seconds.append(row[1])
    return firsts, seconds


def encode(
    featuresets: list[Any], table: dict[Any, Any], pairs: list[Any], ends: cython.longlong[::1]
) -> bytes:
    """Number each pair of a name and a value, which is added to `pairs` and `table` if it is new.

    `ends[row + 1]` is set when a row is done, so it shows where an error arose.
    """
    out: Ints = Ints()
    for row in range(len(featuresets)):
        given = featuresets[row]
        featureset: dict[Any, Any] = (
            given if type(given) is dict else as_dict(given, f"row {row + 1}")
        )
        for name, value in featureset.items():
            found = PyDict_GetItemWithError(table, name)
            values: dict[Any, Any] = cython.cast(dict, found) if found else {}
            if not found:
                table[name] = values
            found = PyDict_GetItemWithError(values, value)
            at = out.add(1)
            if found:
                out.data[at] = cython.cast(object, found)
            else:
                out.data[at] = values[value] = len(pairs)
                pairs.append((name, value))
        ends[row + 1] = out.size
        if not row & 63:
            PyErr_CheckSignals()
    return out.to_bytes()


def as_dict(featureset: object, at: str | None = None) -> dict[Any, Any]:
    """Return the features as a plain dictionary, or say what is wrong with them."""
    if not isinstance(featureset, Mapping):
        cause = f"expected a dictionary of features, but got {reprlib.repr(featureset)}"
        raise ArgumentTypeError(cause, at=at, fix="Extract its features, or use TextClassifier")
    for name, value in featureset.items():
        try:
            hash(value)
        except TypeError:
            cause = f"the value of {name!r} is a {type(value).__name__}"
            raise ArgumentTypeError(cause, at=at, fix="Use a string, a number or a tuple") from None
    return dict(featureset.items())


@cython.cclass
class Summing:
    """Sums rows of weights: `table[name][value]`, or `unseen[name]` for another value."""

    table: dict[Any, Any]
    unseen: dict[Any, Any]
    ranked: list[Any]  # The labels of the columns. The first wins a tie.
    weights: cython.const[cython.double][:, ::1]  # The last row is where the sum starts.

    def _use(self, table: Any, unseen: Any, ranked: Any, weights: Any) -> None:
        self.table, self.unseen, self.weights, self.ranked = table, unseen, weights, ranked

    def classify(self, featureset: Any) -> Any:
        return self._sum(featureset, None)

    def _scores(self, featureset: Any, steps: list[Any]) -> Any:
        """Return each column's sum. Each name that is used is added to `steps`, then its row."""
        return self._sum(featureset, steps)

    @cython.cfunc
    def _sum(self, featureset: Any, steps: list[Any] | None) -> Any:
        plain: dict[Any, Any] = featureset if type(featureset) is dict else as_dict(featureset)
        width = len(self.ranked)
        sums = cython.cast(cython.p_double, malloc(8 * width))
        if not sums:
            raise MemoryError
        try:
            for column in range(width):
                sums[column] = self.weights[self.weights.shape[0] - 1, column]
            for name, value in plain.items():
                found = PyDict_GetItemWithError(self.table, name)
                if found:
                    found = PyDict_GetItemWithError(cython.cast(dict, found), value)
                    if not found:
                        found = PyDict_GetItemWithError(self.unseen, name)
                if found:
                    row: cython.Py_ssize_t = cython.cast(object, found)
                    for column in range(width):
                        sums[column] += self.weights[row, column]
                    if steps is not None:
                        steps.append(name)
                        steps.append(cython.cast(object, found))
            if steps is not None:
                return [sums[column] for column in range(width)]
            best: cython.Py_ssize_t = 0
            for column in range(width):
                if sums[column] > sums[best]:
                    best = column
            return self.ranked[best]
        except TypeError:
            as_dict(plain)
            raise
        finally:
            free(sums)


@cython.final
@cython.cclass
class Splitter:
    """Finds the test that labels most examples rightly. Of equal tests, the first one wins.

    A test asks which of its pairs an example has. `tests` gives each pair's test, or -1.
    """

    ends: cython.const[cython.longlong][::1]
    features: cython.const[cython.int][::1]
    targets: cython.const[cython.Py_ssize_t][::1]
    tests: cython.const[cython.Py_ssize_t][::1]
    width: cython.Py_ssize_t
    # These hold 0 between calls. A row has a count for each label, and then a sum.
    by_pair: cython.int[:, ::1]
    by_test: cython.int[:, ::1]
    sizes: cython.int[::1]

    def __init__(self, data: Any, tests: Any) -> None:
        self.ends, self.features, self.targets = data.ends, data.features, data.targets
        self.tests, self.width = tests, len(data.labels)
        self.by_pair = np.zeros((len(tests), self.width + 1), np.int32)
        self.by_test = np.zeros((tests.max(initial=0) + 1, self.width + 1), np.int32)
        self.sizes = np.zeros(self.width, np.int32)

    def best(self, rows: list[Any]) -> tuple[int, int]:
        """Return the test, or -1 if none beats the commonest label, and how many it gets right."""
        pairs, tests, width = Ints(), Ints(), self.width
        row: cython.Py_ssize_t
        self.sizes[:] = 0
        for row in rows:
            self.sizes[self.targets[row]] += 1
            for i in range(self.ends[row], self.ends[row + 1]):
                counts = cython.address(self.by_pair[self.features[i], 0])
                if not counts[width]:
                    append(pairs, self.features[i])
                counts[self.targets[row]] += 1
                counts[width] = 1
        for k in range(pairs.size):
            counts = cython.address(self.by_pair[pairs.data[k], 0])
            if self.tests[pairs.data[k]] >= 0:
                sums = cython.address(self.by_test[self.tests[pairs.data[k]], 0])
                if not sums[width]:
                    append(tests, self.tests[pairs.data[k]])
                most: cython.int = 0
                for label in range(width):
                    sums[label] += counts[label]
                    most = max(most, counts[label])
                sums[width] += most
            memset(counts, 0, (width + 1) * cython.sizeof(cython.int))
        best: cython.int = -1
        top: cython.int = 0
        for label in range(width):
            top = max(top, self.sizes[label])
        for k in range(tests.size):
            sums, most = cython.address(self.by_test[tests.data[k], 0]), 0
            for label in range(width):  # Among the examples that have none of its pairs.
                most = max(most, self.sizes[label] - sums[label])
            if sums[width] + most + (tests.data[k] < best) > top:
                best, top = tests.data[k], sums[width] + most
            memset(sums, 0, (width + 1) * cython.sizeof(cython.int))
        PyErr_CheckSignals()
        return best, top

    def split(self, rows: list[Any], test: cython.Py_ssize_t) -> dict[int, list[Any]]:
        """Group the rows by the pair that they have for a test, or -1."""
        groups: dict[int, list[Any]] = {}
        for number in rows:
            row: cython.Py_ssize_t = number
            pair: cython.int = -1
            for i in range(self.ends[row], self.ends[row + 1]):
                if self.tests[self.features[i]] == test:
                    pair = self.features[i]
                    break
            groups.setdefault(pair, []).append(number)
        return groups


@cython.cclass
class Descending:
    """Follows a path through nodes of a label, a name, its branches and a default."""

    _root = cython.declare(tuple, visibility="public")

    def classify(self, featureset: Any) -> Any:
        return self._descend(featureset, None)

    def _path(self, featureset: Any) -> list[Any]:
        steps: list[Any] = []
        self._descend(featureset, steps)
        return steps

    @cython.cfunc
    def _descend(self, featureset: Any, steps: list[Any] | None) -> Any:
        plain: dict[Any, Any] = featureset if type(featureset) is dict else as_dict(featureset)
        node = self._root
        try:
            while node[2] is not None:
                value = plain.get(node[1])
                below = cython.cast(dict, node[2]).get(value, node[3])
                if steps is not None:
                    steps.append((node[1], value, (below or node)[0]))
                if below is None:
                    break
                node = below
        except TypeError:
            as_dict(plain)
            raise
        return node[0]
