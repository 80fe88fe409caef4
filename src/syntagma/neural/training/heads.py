"""The heads that give each word one label. To add one, add a row to `HEADS`."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from syntagma.core.strings import Labels
from syntagma.doc.columns import Columns
from syntagma.doc.words import SURE_START
from syntagma.morphology.lemmas import casing_name, edit_name

UNKNOWN = "\n"  # The label of a word that has nothing to teach a head.


class Head(NamedTuple):
    name: str
    needs: str | None  # The column without which a corpus does not train this head.
    targets: Callable[[Columns], Labels]
    weight: float


def _starts(columns: Columns) -> Labels:
    codes = np.zeros(len(columns), np.int32)
    codes[columns.sentence_starts] = 1
    codes[(columns.words.marks & SURE_START) > 0] = 2
    return Labels(codes, ["no", "yes", UNKNOWN])


def _column(name: str, blank: str = "") -> Callable[[Columns], Labels]:
    def targets(columns: Columns) -> Labels:
        codes, names = columns.labels[name]
        return Labels(codes, [each or blank for each in names])

    return targets


def _of_lemmas(describe: Callable[[str, str, str], str]) -> Callable[[Columns], Labels]:
    def targets(columns: Columns) -> Labels:
        forms = columns.words.forms.strings()
        words = list(zip(forms, columns.strings("upos"), columns.strings("lemma"), strict=True))
        names = {word: (word[2] and describe(*word)) or UNKNOWN for word in set(words)}
        return Labels.of(map(names.__getitem__, words))

    return targets


def _entities(columns: Columns) -> Labels:
    """Label in BIOES, where the decoder can weigh both ends of a span."""
    labels = ["O"] * len(columns)
    for start, stop, kind in columns.entities(0, len(columns)):
        positions = "S" if stop == start + 1 else "B" + "I" * (stop - start - 2) + "E"
        labels[start:stop] = [f"{position}-{kind}" for position in positions]
    return Labels.of(labels)


HEADS = [
    Head("start", "upos", _starts, 1.0),  # Only a treebank's sentences are sure to be right.
    Head("upos", "upos", _column("upos", UNKNOWN), 0.6),
    Head("xpos", "xpos", _column("xpos"), 0.5),
    Head("feats", "feats", _column("feats"), 0.4),
    Head("edit", "lemma", _of_lemmas(lambda form, _, lemma: edit_name(form, lemma)), 0.4),
    Head("casing", "lemma", _of_lemmas(casing_name), 0.4),
    Head("entity", "entity", _entities, 1.5),
]
