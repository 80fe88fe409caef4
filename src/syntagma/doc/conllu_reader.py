"""Reading CoNLL-U into the columns of a document."""

import re
from collections import defaultdict
from operator import itemgetter

import numpy as np

from syntagma.core.strings import Labels
from syntagma.doc._kernels.conllu import Layout, blocks, heads_of
from syntagma.doc.columns import Columns
from syntagma.doc.mentions import kept_apart
from syntagma.doc.words import (
    UNATTACHED,
    Words,
)

FIRST_LINE = re.compile(r"(?m)^1(?:-\d+)?(?:\t[^\t\n]*){9}$")  # It tells the format from others.

_IN_MISC = {
    "NER": ("entity", re.compile(".*")),
    "Sense": ("sense", re.compile(r".+\.[nvars]\.\d+")),
    "Brackets": ("brackets", re.compile(r"(?:\([^()]+)*\*\)*")),
    "Roleset": ("roleset", re.compile(".+")),
    "Arguments": ("arguments", re.compile(r"\d+-\d+:.+")),
    "Coref": ("coref", re.compile(r"[()\d]+")),
}
_COLUMNS = {"lemma": 2, "upos": 3, "xpos": 4, "feats": 5, "deprel": 7, "deps": 8}


def parse(conllu: str, source: str) -> Columns:
    """Read all the sentences of a CoNLL-U text. Errors give their place in `source`."""
    layout = Layout()
    rows: list[list[str]] = []
    heads: list[int] = []
    sentence_starts, remarks = [], []
    for block in blocks(conllu, source):
        first = len(rows)
        heads += [head + first if head >= 0 else head for head in heads_of(block, source)]
        layout.add(block, source)
        rows += block.rows
        sentence_starts.append(first)
        remarks.append(block.remarks)
    labels = {name: _column(rows, field) for name, field in _COLUMNS.items()}
    labels |= _split_misc(_column(rows, 9))
    labels = {name: column for name, column in labels.items() if any(column.names)}
    if "entity" in labels:
        labels["entity"] = Labels(
            labels["entity"].codes, [n or "O" for n in labels["entity"].names]
        )
    numbers = {} if set(heads) <= {UNATTACHED} else {"head": np.array(heads, np.int32)}
    words = Words(
        np.array(layout.starts, np.int32),
        np.array(layout.ends, np.int32),
        np.array(layout.marks, np.uint8),
        Labels.of(map(itemgetter(1), rows)),
    )
    starts = np.array(sentence_starts, np.int32)
    if "coref" in labels:
        firsts = [
            i for i, own in zip(sentence_starts, remarks, strict=True) if own.opens_document()
        ]
        labels["coref"] = kept_apart(labels["coref"], firsts)
    return Columns("".join(layout.pieces), words, starts, labels, numbers, remarks)


def _column(rows: list[list[str]], field: int) -> Labels:
    codes, names = Labels.of(map(itemgetter(field), rows))
    return Labels(codes, ["" if name == "_" else name for name in names])


def _split_misc(misc: Labels) -> dict[str, Labels]:
    """Take the entity tags and the other layers' columns out of MISC."""
    found: dict[str, list[str]] = defaultdict(lambda: [""] * len(misc.names))
    for code, cell in enumerate(misc.names):
        others = []
        for item in cell.split("|"):
            key, equals, value = item.partition("=")
            if equals and key in _IN_MISC and _IN_MISC[key][1].fullmatch(value):
                column = found[_IN_MISC[key][0]]
                column[code] = column[code] or value
            elif item not in ("_", ""):
                others.append(item)
        found["misc"][code] = "|".join(others)
    return {name: Labels(misc.codes, values) for name, values in found.items()}
