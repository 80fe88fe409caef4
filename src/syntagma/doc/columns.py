"""The arrays of a document. Views, writers and drawings all read these."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from syntagma.core.errors import MissingLayerError
from syntagma.core.strings import Labels
from syntagma.doc.words import JOINED, SURE_START, Words
from syntagma.tagsets import Chunk, iob_to_chunks

if TYPE_CHECKING:
    from syntagma.doc._kernels.rows import OpenColumns
    from syntagma.doc.mentions import ChainIndex

CORE_LAYERS = ("tags", "lemmas", "dependencies", "entities")  # Those that meaning is read from.

_SPARSE = ("entity", "roleset", "coref")  # In CoNLL-U, a text that has none shows no sign of them.


class Remarks(NamedTuple):
    """What a sentence's CoNLL-U lines hold besides its words, kept so as to be written back."""

    comments: list[str]
    ranges: dict[int, list[str]]  # The fields of a multiword token, by its first word's ID.
    empty_nodes: dict[int, list[str]]  # Whole lines, by the ID of the word before.

    def opens_document(self) -> bool:
        return any(x.startswith("# newdoc") or x == "# sent_id = 1" for x in self.comments)


@dataclass(eq=False, repr=False)
class Columns:
    """A text, its words, and whichever columns of annotation it has, by name.

    Labels: lemma, upos, xpos, feats, deprel, entity (IOB2), sense, brackets (see `doc.brackets`),
    roleset and arguments (see `doc.predicates`), coref (see `doc.mentions`), and CoNLL-U's deps and
    misc.
    Numbers: head (a word's index in the document), tag_confidence, head_confidence.
    """

    text: str
    words: Words
    sentence_starts: NDArray[np.int32]
    labels: dict[str, Labels] = field(default_factory=dict)
    numbers: dict[str, NDArray[Any]] = field(default_factory=dict)
    remarks: list[Remarks] | None = None
    source: str | None = None  # The file that `text` is from.
    offset: int = 0  # Where `text` starts, if it is one piece of a longer text.
    metadata: dict[str, str] = field(default_factory=dict)  # The other columns of its row.
    lang: str | None = None  # That of the model that analysed it.

    def __len__(self) -> int:
        return len(self.words.starts)

    def sentence_bounds(self, first: int = 0, stop: int | None = None) -> list[tuple[int, int]]:
        """Return the words of each sentence from number `first` to number `stop`."""
        stop = len(self.sentence_starts) if stop is None else stop
        starts = self.sentence_starts[first : stop + 1].tolist()
        return list(pairwise(starts if stop < len(self.sentence_starts) else [*starts, len(self)]))

    def surface_bounds(self, start: int, stop: int) -> list[tuple[int, int]]:
        """Return the words of each surface token that begins between `start` and `stop`."""
        marks = self.words.marks
        firsts = (np.flatnonzero((marks[start:stop] & JOINED) == 0) + start).tolist()
        while stop < len(self) and marks[stop] & JOINED:
            stop += 1
        return list(zip(firsts, [*firsts[1:], stop], strict=False))

    def given_words(self) -> Words:
        """Return the words, marked so that a model keeps these sentences."""
        marks = self.words.marks & ~np.uint8(SURE_START)
        marks[self.sentence_starts] |= SURE_START
        return self.words._replace(marks=marks)

    def text_between(self, start: int, stop: int) -> str:
        if start >= stop:
            return ""
        return self.text[self.words.starts.item(start) : self.words.ends.item(stop - 1)]

    def label(self, name: str, word: int) -> str | None:
        column = self.labels.get(name)
        return (column.names[column.codes.item(word)] or None) if column else None

    def strings(self, name: str, start: int = 0, stop: int | None = None) -> list[str]:
        """Return part of a column of labels, with empty strings if there is no such column."""
        column = self.labels.get(name)
        return column.strings(start, stop) if column else [""] * len(self.words.marks[start:stop])

    def require(self, column: str, layer: str) -> None:
        unmarked = column in _SPARSE and self.remarks is not None
        if len(self) and not unmarked and column not in self.labels and column not in self.numbers:
            fix = f"Analyse its text with {layer!r} among the layers"
            fix += f", if the model for {self.lang} has it" if self.lang not in (None, "en") else ""
            raise MissingLayerError(f"this document has no {layer}", fix=fix)

    def entities(self, start: int, stop: int) -> list[Chunk]:
        tags = self.strings("entity", start, stop)
        return [(start + i, start + j, label) for i, j, label in iob_to_chunks(tags)]

    @cached_property
    def dependents(self) -> tuple[list[int], list[int]]:
        """The words in the order of their heads, and where each head's begin among them."""
        self.require("head", "dependencies")
        heads = self.numbers["head"]
        by_head = np.argsort(heads, kind="stable")
        firsts = np.searchsorted(heads[by_head], np.arange(len(self) + 1))
        return by_head.tolist(), firsts.tolist()

    @cached_property
    def open_columns(self) -> "OpenColumns":
        from syntagma.doc._kernels.rows import OpenColumns

        return OpenColumns()

    @cached_property
    def chains(self) -> "ChainIndex":
        from syntagma.doc.mentions import ChainIndex

        return ChainIndex(self)
