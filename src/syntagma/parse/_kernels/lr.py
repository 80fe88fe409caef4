"""The deterministic LR driver."""

from collections.abc import Sequence
from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.syntagma.core._kernels.ints import Ints

from syntagma.tree import Tree


def drive(
    actions: cython.const[cython.int][:, ::1],
    rules: cython.const[cython.int][:, ::1],
    labels: Sequence[Any],
    tokens: list[Any],
    columns: list[int],
    record: list[Any] | None,
) -> Tree | None:
    """Return the tree, if there is one. `record` receives each action, with the state after it.

    An action is 0 to fail, a state to go to, or `~rule` to reduce. `columns` has each token's, and
    then the end's. Each rule is the column of its left and the length of its right.
    """
    states = Ints()
    states.add(1)
    states.data[0] = 0
    values: list[Any] = []
    kind: Any = Tree
    new = kind.__new__
    position: cython.Py_ssize_t = 0
    column: cython.int = columns[0]
    while True:
        action = actions[states.data[states.size - 1], column]
        if action == 0 or action == ~0:
            return values[0] if action else None
        state: cython.int = action
        if action > 0:
            PyErr_CheckSignals()
            values.append(tokens[position])
            position += 1
            column = columns[position]
        else:
            length = rules[~action, 1]
            tree = new(kind)
            tree._label = labels[~action]
            for i in range(len(values) - length, len(values)):
                cython.cast(list, tree).append(values[i])
            del values[len(values) - length :]
            values.append(tree)
            states.size -= length
            state = actions[states.data[states.size - 1], rules[~action, 0]]
        top = states.add(1)
        states.data[top] = state
        if record is not None:
            record.append((action, state))
