"""Applying Brill's rules, and keeping the score of every rule that would mend an error.

The text is a table with a row for each property, of which the tags are the first. Sentences have
-1 between them, as far as any rule can see. A shape is a number of conditions, then for each its
row, its number of offsets, and those. A context is a shape's place, a tag, and a value for each
condition. A rule is a context and a new tag.
"""

from typing import Any

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.syntagma.core._kernels.ints import Ints
from cython.cimports.syntagma.fst._kernels.keys import Keys, append

UNKNOWN = cython.declare(cython.int, -1)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _holds(
    shapes: cython.p_int, context: cython.p_int, at: cython.p_int, width: cython.Py_ssize_t
) -> cython.bint:
    """Say whether a context fits the token whose tag `at` points to."""
    if at[0] != context[1]:
        return False
    shape: cython.p_int = shapes + context[0] + 1
    c: cython.int
    k: cython.int
    for c in range(shapes[context[0]]):
        for k in range(shape[1]):
            if at[shape[0] * width + shape[2 + k]] == context[2 + c]:
                break
        else:
            return False
        shape += 2 + shape[1]
    return True


@cython.cfunc
def _ints(numbers: list[int]) -> Ints:
    result = Ints()
    for number in numbers:
        append(result, number)
    return result


@cython.final
@cython.cclass
class Program:
    """Rules in order: each is its length, its new tag and its context."""

    shapes: Ints
    rules: Ints
    codes: list[Any]  # For each row, a dict that numbers the values which the rules name.
    reach: cython.int

    def __init__(self, shapes: list[int], rules: list[int], codes: list[Any], reach: int) -> None:
        self.shapes, self.rules, self.codes, self.reach = _ints(shapes), _ints(rules), codes, reach

    def changes(self, rows: list[Any]) -> list[tuple[int, int]]:
        """Return each rule that fires on one sentence, with the position that it changes."""
        size: cython.int = len(rows[0])
        width: cython.int = size + 2 * self.reach
        table, hits, changes = Ints(), Ints(), []
        table.add(width * len(rows))
        tags: cython.p_int = table.data + self.reach
        i: cython.int
        row: cython.int
        for i in range(table.size):
            table.data[i] = -1
        for row in range(len(rows)):
            codes: dict[Any, Any] = self.codes[row]
            values: list[Any] = rows[row]
            for i in range(min(size, len(values))):
                tags[row * width + i] = codes.get(values[i], -1)
        number: cython.int = 0
        rule: cython.p_int = self.rules.data
        while rule < self.rules.data + self.rules.size:
            hits.size = 0
            for i in range(size):
                if _holds(self.shapes.data, rule + 2, tags + i, width):
                    append(hits, i)
            for i in range(hits.size):
                tags[hits.data[i]] = rule[1]
                changes.append((number, hits.data[i]))
            rule += rule[0]
            number += 1
        return changes


@cython.final
@cython.cclass
class Learner:
    """A rule's score is the errors that it fixes, less the right tags that its context has.

    Only contexts of errors are kept. One that turns up later has its right tags counted when it
    might win. After a rule, only the tokens near its changes are counted again (Ngai and Florian).
    """

    table: cython.int[:, ::1]
    gold: cython.int[::1]
    by_gold: cython.int[::1]  # Positions, with those of tag `t` from `bounds[t]`.
    bounds: cython.int[::1]
    shapes: Ints
    templates: Ints  # The place of each shape.
    offsets: Ints  # Those at which a shape reads a tag, and 0.
    contexts: Keys
    rules: Keys
    broken: Ints  # For each context.
    fixed: Ints  # For each rule.
    is_listed: Ints
    candidates: Ints  # The rules that have fixed `least` errors.
    key: Ints
    marks: Ints
    least: cython.int

    def __init__(
        self,
        table: Any,
        gold: Any,
        by_gold: Any,
        bounds: Any,
        shapes: list[int],
        templates: list[int],
        offsets: list[int],
        least: int,
    ) -> None:
        self.table, self.gold, self.by_gold, self.bounds = table, gold, by_gold, bounds
        self.shapes, self.templates, self.offsets = _ints(shapes), _ints(templates), _ints(offsets)
        self.contexts, self.rules, self.least = Keys(), Keys(), least
        self.broken, self.fixed, self.is_listed, self.candidates = Ints(), Ints(), Ints(), Ints()
        self.key, self.marks = _ints([0] * (2 + len(shapes))), _ints([0] * len(gold))
        i: cython.int
        for i in range(self.gold.shape[0]):
            if self.table[0, i] != self.gold[i]:
                self.count(i, 1)
        for i in range(self.broken.size):
            self.broken.data[i] = 0
        for i in range(self.gold.shape[0]):
            if self.table[0, i] == self.gold[i] and self.gold[i] >= 0:
                self.count(i, 1)

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def count(self, i: cython.int, change: cython.int) -> cython.int:
        """Add a token to the counts of all its contexts, or take it away."""
        if not i & 0xFFF:
            PyErr_CheckSignals()
        t: cython.int
        self.key.data[1] = self.table[0, i]
        for t in range(self.templates.size):
            self.key.data[0] = self.templates.data[t]
            shape: cython.p_int = self.shapes.data + self.templates.data[t]
            self.expand(i, change, shape + 1, 2, 2 + shape[0])
        return 0

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def expand(
        self,
        i: cython.int,
        change: cython.int,
        condition: cython.p_int,
        size: cython.int,
        full: cython.int,
    ) -> cython.int:
        """Extend the key by each distinct value that the next condition can see."""
        if size == full:
            return self.tally(i, change, size)
        at: cython.p_int = cython.address(self.table[condition[0], i])
        k: cython.int
        j: cython.int
        for k in range(condition[1]):
            value: cython.int = at[condition[2 + k]]
            j = 0
            while j < k and at[condition[2 + j]] != value:
                j += 1
            if j == k and value >= 0:
                self.key.data[size] = value
                self.expand(i, change, condition + 2 + condition[1], size + 1, full)
        return 0

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def tally(self, i: cython.int, change: cython.int, size: cython.int) -> cython.int:
        context: cython.int
        if self.table[0, i] == self.gold[i]:
            context = self.contexts.slots.data[self.contexts.slot(self.key.data, size)]
            if context >= 0 and self.broken.data[context] != UNKNOWN:
                self.broken.data[context] += change
            return 0
        context = self.contexts.number(self.key.data, size)
        if context == self.broken.size:
            append(self.broken, UNKNOWN)
        pair = cython.declare(cython.int[2])
        pair[0], pair[1] = context, self.gold[i]
        rule: cython.int = self.rules.number(pair, 2)
        if rule == self.fixed.size:
            append(self.fixed, 0)
            append(self.is_listed, 0)
        self.fixed.data[rule] += change
        if self.fixed.data[rule] >= self.least and not self.is_listed.data[rule]:
            self.is_listed.data[rule] = 1
            append(self.candidates, rule)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def context_of(self, rule: cython.int) -> cython.p_int:
        return self.contexts.items.data + self.contexts.starts.data[self.rules.items.data[2 * rule]]

    @cython.cfunc
    @cython.exceptval(check=False)
    def breaks(self, rule: cython.int) -> cython.int:
        broken: cython.p_int = self.broken.data + self.rules.items.data[2 * rule]
        k: cython.int
        if broken[0] == UNKNOWN:
            context: cython.p_int = self.context_of(rule)
            broken[0] = 0
            for k in range(self.bounds[context[1]], self.bounds[context[1] + 1]):
                at: cython.p_int = cython.address(self.table[0, self.by_gold[k]])
                broken[0] += _holds(self.shapes.data, context, at, self.table.shape[1])
        return broken[0]

    @cython.cfunc
    @cython.exceptval(check=False)
    def precedes(self, rule: cython.int, other: cython.int) -> cython.bint:
        """Ties go by template, old tag, new tag and values."""
        a: cython.p_int = self.context_of(rule)
        b: cython.p_int = self.context_of(other)
        new: cython.p_int = self.rules.items.data + 1
        k: cython.int
        for k in range(2 + self.shapes.data[a[0]]):
            if k == 2 and new[2 * rule] != new[2 * other]:
                break
            if a[k] != b[k]:
                return a[k] < b[k]
        return new[2 * rule] < new[2 * other]

    def learn(self, accuracy: cython.double) -> tuple[list[int], int, int, int, int] | None:
        """Apply the best rule. Return its context, new tag, and tags fixed, broken and moved."""
        best: cython.int = -1
        top: cython.int = self.least
        k: cython.int
        for k in range(self.candidates.size):
            rule: cython.int = self.candidates.data[k]
            fixed: cython.int = self.fixed.data[rule]
            if fixed < top or (fixed == top and best >= 0 and not self.precedes(rule, best)):
                continue
            broken: cython.int = self.breaks(rule)
            if (
                fixed - broken < top
                or cython.cast(cython.double, fixed) / (fixed + broken) < accuracy
            ):
                continue
            if fixed - broken > top or best < 0 or self.precedes(rule, best):
                best, top = rule, fixed - broken
        if best < 0:
            return None
        context: cython.p_int = self.context_of(best)
        found = [context[k] for k in range(2 + self.shapes.data[context[0]])]
        new: cython.int = self.rules.items.data[2 * best + 1]
        fixed = self.fixed.data[best]
        return found, new, fixed, fixed - top, self.apply(context, new)

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def apply(self, context: cython.p_int, new: cython.int) -> cython.int:
        hits, near = Ints(), Ints()
        tags: cython.p_int = cython.address(self.table[0, 0])
        i: cython.int
        k: cython.int
        for i in range(self.table.shape[1]):
            if _holds(self.shapes.data, context, tags + i, self.table.shape[1]):
                append(hits, i)
                for k in range(self.offsets.size):
                    j: cython.int = i - self.offsets.data[k]
                    if tags[j] >= 0 and not self.marks.data[j]:
                        self.marks.data[j] = 1
                        append(near, j)
        for k in range(near.size):
            self.count(near.data[k], -1)
        for k in range(hits.size):
            tags[hits.data[k]] = new
        for k in range(near.size):
            self.count(near.data[k], 1)
            self.marks.data[near.data[k]] = 0
        return hits.size
