"""Copies of a corpus as other people would type it, so that the model holds up on their text."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from syntagma.core.strings import Labels
from syntagma.doc.columns import Columns
from syntagma.doc.words import (
    GLUED_AFTER,
    GLUED_BEFORE,
    JOINED,
    NEW_PARAGRAPH,
    ROOT,
    SURE_START,
    UNATTACHED,
    lay_out,
)
from syntagma.neural.training.settings import Corpus


def with_variants(corpus: Corpus) -> Iterator[Corpus]:
    """Yield a corpus and its variants, which divide its share among them."""
    if corpus.by_model:
        yield corpus
        return
    columns, share = corpus.columns, corpus.share
    bare = without_punctuation(columns)
    if 2 * np.count_nonzero(bare.words.marks & GLUED_BEFORE) > len(bare):
        # With no spaces either, nobody runs sentences together, and a guess would split clauses.
        bare.words.marks[bare.sentence_starts] |= SURE_START
    for variant, part in [
        (columns, 0.5),
        (run_together(columns), 0.24),
        (pretokenized(columns), 0.12),
        (recased(columns, str.lower), 0.055),
        (recased(columns, str.upper), 0.025),
        (bare, 0.03),
        (recased(bare, str.lower), 0.03),
    ]:
        yield Corpus(variant, share * part)


def rewritten(columns: Columns, forms: list[str], marks: NDArray[np.uint8]) -> Columns:
    text, words = lay_out(forms, marks.tolist())
    return replace(columns, text=text, words=words, remarks=None)


def recased(columns: Columns, change: Callable[[str], str]) -> Columns:
    return rewritten(columns, list(map(change, columns.words.forms.strings())), columns.words.marks)


def run_together(columns: Columns) -> Columns:
    """Take out the paragraph breaks, so that headings and signatures run into what follows."""
    marks = columns.words.marks & ~np.uint8(NEW_PARAGRAPH)
    return rewritten(columns, columns.words.forms.strings(), marks)


def pretokenized(columns: Columns) -> Columns:
    marks = np.zeros(len(columns), np.uint8)
    marks[columns.sentence_starts] = SURE_START
    return rewritten(columns, columns.words.forms.strings(), marks)


def without_punctuation(columns: Columns) -> Columns:
    codes, names = columns.words.forms
    silent = np.array([not name.strip('.,;:!?"“”()') for name in names], bool)[codes]
    if "head" in columns.numbers:
        heads = columns.numbers["head"]
        silent[heads == ROOT] = silent[heads[heads >= 0]] = False
    return keeping(columns, ~silent)


def keeping(columns: Columns, kept: NDArray[np.bool_]) -> Columns:
    """Return a copy with only the `kept` words, which must include the heads of all of them."""
    new_index = np.cumsum(kept, dtype=np.int32) - kept
    size = int(kept.sum())
    marks = columns.words.marks & np.uint8(JOINED | GLUED_BEFORE | SURE_START)
    marks[1:][~kept[:-1]] &= np.uint8(SURE_START)
    marks = marks[kept]
    marks[:-1][(marks[1:] & GLUED_BEFORE) > 0] |= GLUED_AFTER
    paragraphs = new_index[(columns.words.marks & NEW_PARAGRAPH) > 0]
    marks[paragraphs[paragraphs < size]] |= NEW_PARAGRAPH
    starts = np.unique(new_index[columns.sentence_starts])
    numbers = {}
    if "head" in columns.numbers:
        heads = columns.numbers["head"][kept]
        numbers["head"] = np.where(heads > ROOT, new_index[heads.clip(0)], heads.clip(UNATTACHED))
    forms = columns.words.forms
    text, words = lay_out(Labels(forms.codes[kept], forms.names).strings(), marks.tolist())
    labels = {name: Labels(codes[kept], names) for name, (codes, names) in columns.labels.items()}
    return Columns(text, words, starts[starts < size], labels, numbers)
