"""What a dependency treebank must have, to learn from or to score against."""

import re
from itertools import islice

import numpy as np

from syntagma.core.errors import FormatError
from syntagma.doc._kernels.conllu import id_among
from syntagma.doc.columns import Columns
from syntagma.doc.words import UNATTACHED

_WORD_ROW = re.compile(r"[ \t]*[0-9]+\t")


def sentence_id(treebank: Columns, index: int) -> str:
    """Return a sentence's `sent_id`, or else its number from 1."""
    comments = treebank.remarks[index].comments if treebank.remarks else ()
    return id_among(comments, index + 1)


def check_heads(treebank: Columns, source: str, conllu: str = "") -> None:
    """Refuse a word without a head where others have one. The file's text gives its line."""
    for word in np.flatnonzero(treebank.numbers.get("head", 0) == UNATTACHED)[:1].tolist():
        index = int(treebank.sentence_starts.searchsorted(word, "right")) - 1
        lines = enumerate(re.split(r"\r\n?|\n", conllu), 1)
        rows = (f"{source}:{number}" for number, line in lines if _WORD_ROW.match(line))
        number = word - treebank.sentence_starts[index] + 1
        cause = f"word {number} of sentence {sentence_id(treebank, index)} has no head"
        raise FormatError(cause, at=next(islice(rows, word, None), source), fix="Give it one")
