"""The formulas of the association measures, for n-grams of up to four words.

`counts[part]` is the count of a part of the n-gram, with bit `i` set for word `i`. Part 0 is the
total.
"""

import cython
from cython.cimports.libc.math import NAN, log, log2, sqrt
from cython.cimports.syntagma.metrics._kernels.association import Formula


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _by_counts(formula: cython.int, size: cython.int, counts: cython.p_double) -> cython.double:
    whole, total = counts[(1 << size) - 1], counts[0]
    product: cython.double = counts[1]
    added: cython.double = counts[1]
    scale: cython.double = 1
    for i in range(1, size):
        product, added, scale = product * counts[1 << i], added + counts[1 << i], scale * total
    by_chance = product / scale
    if formula == Formula.RAW_FREQ:
        return whole / total
    if formula == Formula.PMI:
        return log2(whole / by_chance)
    if formula == Formula.MI_LIKE:
        return whole * whole * whole / product
    if formula == Formula.STUDENT_T:
        return (whole - by_chance) / sqrt(whole)
    if formula == Formula.POISSON_STIRLING:
        return whole * (log2(whole / by_chance) - 1)
    return size * whole / added


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _by_cells(formula: cython.int, size: cython.int, cells: cython.p_double) -> cython.double:
    """Turn the counts into a contingency table, and score that."""
    parts: cython.int = 1 << size
    whole, given = cells[parts - 1], cells[0]
    for i in range(size):
        for part in range(parts):
            if not part >> i & 1:
                cells[part] -= cells[part | 1 << i]
    shares = cython.declare(cython.double[8])  # Of the cells without each word, and with it.
    for i in range(2 * size):
        shares[i] = 0
    total: cython.double = 0
    for part in range(parts):
        # A word's count includes the ends of the text, where it starts no n-gram.
        cells[part] = 0 if cells[part] < 0 else cells[part]
        total += cells[part]
        for i in range(size):
            shares[2 * i + (part >> i & 1)] += cells[part]
    if formula == Formula.JACCARD:
        return whole / (total - cells[0])
    for i in range(2 * size):
        shares[i] /= total
    score: cython.double = 0 if total else NAN
    for part in range(parts):
        seen, expected = cells[part], total
        for i in range(size):
            expected *= shares[2 * i + (part >> i & 1)]
        if formula != Formula.LIKELIHOOD_RATIO:
            score += (seen - expected) * (seen - expected) / (expected if expected else 1)
        elif seen:
            score += 2 * seen * log(seen / expected)
    return score / given if formula == Formula.PHI_SQ else score


def score_all(formula: cython.int, parts: bytes, table: cython.double[::1]) -> None:
    """`table` has a row of counts for each of the `parts`. Write the scores over the first row."""
    rows: cython.Py_ssize_t = len(parts)
    size: cython.int = 2 if rows == 4 else 3 if rows == 8 else 4
    if rows != 1 << size:
        raise ValueError("an n-gram has 4, 8 or 16 parts")
    counts = cython.declare(cython.double[16])
    places: cython.p_const_uchar = parts
    length: cython.Py_ssize_t = table.shape[0] // rows
    for i in range(length):
        for row in range(rows):
            counts[places[row] & 15] = table[row * length + i]
        if formula < Formula.JACCARD:
            table[i] = _by_counts(formula, size, counts)
        elif size == 2:  # With a constant size, the compiler unrolls the loops.
            table[i] = _by_cells(formula, 2, counts)
        else:
            table[i] = _by_cells(formula, size, counts)
