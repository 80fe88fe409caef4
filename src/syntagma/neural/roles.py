"""The head that finds predicates, their rolesets and their arguments."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from syntagma.core import container
from syntagma.neural._kernels import phrases as kernel
from syntagma.neural.annotator import Annotator, Batch
from syntagma.neural.decoding import expect
from syntagma.neural.heads import CATEGORIES, EDGE_WIDTH, INDEX, STOP, Head, Ints, checked_table
from syntagma.neural.thematic import PREPOSITIONS, thematic_name

PAIR_WIDTH, SENSE_WIDTH = 128, 48
PAIR_COLUMNS = 3 * EDGE_WIDTH, 3 * EDGE_WIDTH + PAIR_WIDTH  # As a predicate, and as an argument.
SENSE_COLUMN = PAIR_COLUMNS[1] + PAIR_WIDTH
CORES = ("ARG0", "ARG1", "ARG2", "ARG3", "ARG4")  # They follow the empty label.
UNSEEN = 1  # The sense of a predicate whose lemma the training data lacked.

_PREPOSITIONS = {kernel.key_of(word): word for word in PREPOSITIONS}
_WITH, _MARK = kernel.key_of("with"), CATEGORIES.index("mark")
_OBJECT = 1 + CORES.index("ARG1")


@lru_cache(50_000)
def _name(frame: str, label: str, category: int, preposition: str) -> str:
    roles = dict(zip(CORES, frame.split(), strict=False))
    noun = CATEGORIES[category % len(CATEGORIES)]
    return f"{label}:{thematic_name(roles, label, noun, preposition)}"


def _lacks_particle(roleset: str, lemmas: list[str], word: int, stop: int) -> bool:
    verb, particle, *_ = roleset.replace(".", "_").split("_")
    return verb == lemmas[word] and particle not in lemmas[word:stop]


class RolesHead(Head):
    LAYER = "roles"
    WIDTH = SENSE_COLUMN + SENSE_WIDTH

    def __init__(self, annotator: Annotator, about: Any, arrays: container.Arrays) -> None:
        super().__init__(annotator, about, arrays)
        self._labels, self._rolesets = [*map(str, about["labels"])], about["rolesets"].split(" ")
        self._frames = {
            name: roles for roles, names in about["frames"].items() for name in names.split()
        }
        self._lemmas, self._senses = checked_table(arrays["lemmas"]), arrays["senses"]
        count = len(self._rolesets)
        expect(
            self._senses.shape == (count, 2)
            and self._senses.dtype == np.int32
            and 0 <= self._lemmas[1].min() <= self._lemmas[1].max() < count
            and self._senses[:, 1].max() <= count
            and len(self._labels) > len(CORES),
            "the rolesets",
        )
        self._sense_weights = self._weights("sense_weights", count, SENSE_WIDTH)
        sizes, columns = kernel.PREDICATE_SIZES, (SENSE_COLUMN, SENSE_COLUMN)
        self._predicates = self._summer("predicates", sizes, SENSE_WIDTH, *columns)
        self._pairs = self._summer("pairs", kernel.PAIR_SIZES, PAIR_WIDTH, *PAIR_COLUMNS)

    def read(
        self, rolesets: list[str], arguments: list[str], given: Sequence[bool] | None, batch: Batch
    ) -> None:
        """Fill in the two columns that `doc.predicates` reads. Predicates may be `given`."""
        words, forced = self._describe(batch), given is not None
        items = kernel.predicate_items(words, self._lemmas, forced)
        if given is not None:
            items = items[[given[word] for word in words[items[:, 0], INDEX].tolist()]]
        if not len(items):
            return
        vectors = self._vectors(batch)
        hidden = self._predicates.hidden(items, vectors)
        predicates = kernel.choose_senses(items, hidden, self._sense_weights, self._senses, forced)
        places = {}
        for row, sense, _ in predicates.tolist():
            word = places[row] = words.item(row, INDEX)
            name = rolesets[word] = self._rolesets[sense]
            if "_" in name:
                stop = word + words.item(row, STOP) - row
                name = "" if _lacks_particle(name, batch.lemmas, word, stop) else name
            if not name:
                rolesets[word] = f"{batch.lemmas[word].lower().replace('|', '')}.01"
        pairs = kernel.pair_items(words, predicates)
        if len(pairs):
            hidden = self._pairs.hidden(pairs, vectors)
            scores = self._run(self._perceptron, "hidden", hidden, len(self._labels))
            found = kernel.choose_arguments(words, vectors, pairs, scores, self._edges, len(CORES))
            self._write(found, places, rolesets, arguments)

    def _write(
        self, found: Ints, places: dict[int, int], rolesets: list[str], arguments: list[str]
    ) -> None:
        frames, labels, before, frame = self._frames, self._labels, (-1, 0, 0), ""
        for row, label, first, last, category, marker in found.tolist():
            word = places[row]
            if row != before[0]:
                roleset = rolesets[word]
                frame = frames.get(roleset) or frames.get(roleset.rpartition(".")[0], "")
            # A crack or a stain is nothing to do a thing with, so it describes the object.
            if marker == _WITH and category == _MARK and before == (row, _OBJECT, first - 1):
                kept, _, own = arguments[word].rpartition("-")
                arguments[word] = f"{kept}-{last}:{own.partition(':')[2]}"
                continue
            name = _name(frame, labels[label], category, _PREPOSITIONS.get(marker, ""))
            earlier = arguments[word]
            arguments[word] = (
                f"{earlier},{first}-{last}:{name}" if earlier else f"{first}-{last}:{name}"
            )
            before = row, label, last
