"""What the heads for roles and coreference share. Each is a file of its own beside its model."""

import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core import container
from syntagma.core.errors import ModelError
from syntagma.core.writing import StrPath
from syntagma.data import shipped_model
from syntagma.doc.columns import CORE_LAYERS
from syntagma.neural._kernels.phrases import EDGE_SIZES, Edges, Summer, describe, key_of
from syntagma.neural.annotator import Annotator, Batch
from syntagma.neural.decoding import expect
from syntagma.neural.runtime import open_session

Ints = NDArray[np.int32]

LAYERS = CORE_LAYERS  # Those that a `Word` is made from.
EDGE_WIDTH = 48  # A word's vector begins with three such parts: as a head, a first and a last word.
INDEX, HEAD, DEPTH, START, STOP, RELATION, KIND = range(7)  # The first fields of a `Word`.

# `_kernels/words.pxd` names these in the same order.
RELATION_KINDS = (
    "nsubj nsubj:pass nsubj:outer csubj csubj:pass csubj:outer",
    "nsubj:pass csubj:pass aux:pass obl:agent",
    *"obj iobj ccomp xcomp cop case mark conj appos compound:prt".split(),
    "det det:predet",
    "nmod:poss",
    "flat fixed goeswith",
    *"compound nmod:desc punct".split(),
)
PARTS = ("", "NOUN", "VERB", "AUX", "ADJ", "PROPN", "PRON", "NUM", "DET")
SHAPES = ("", "NNS NNPS", "WDT WP WP$ EX", "-LRB-", "-RRB-", "``", "''")
TYPES = "he she it they I you we pointing vague named definite possessed indefinite".split()
USES = ("", "personal", "possessive", "reflexive", "quantifier")
# The last four are taken out of the others, which are WordNet's files of nouns.
CATEGORIES = """
    unknown Tops act animal artifact attribute body cognition communication event feeling food
    group location motive object person phenomenon plant possession process quantity relation
    shape state substance time tool mark vehicle building
""".split()


def entry(category: str = "unknown", agrees: str = "", kind: str = "he", use: str = "") -> int:
    """Pack what a lexicon knows: a noun's category and pronouns, or a pronoun's type and use."""
    pronouns = sum(1 << TYPES.index(pronoun) for pronoun in agrees.split())
    return (
        CATEGORIES.index(category) | pronouns << 6 | TYPES.index(kind) << 10 | USES.index(use) << 14
    )


def lookup_table(words: Mapping[str, int], names: Mapping[str, int] | None = None) -> Ints:
    """Return the sorted keys of words and names, over their entries."""
    entries = {key_of(name) ^ 1: value for name, value in (names or {}).items()}
    entries |= {key_of(word): value for word, value in words.items()}
    return np.array(sorted(entries.items()), np.int32).T.copy()


def encoder_of(annotator: Annotator) -> int:
    """Return what tells one trained encoder from another."""
    return zlib.crc32(annotator.model.arrays["graph"].data)


class Describer:
    """Turns a batch into the words that the kernels read."""

    def __init__(self, annotator: Annotator, lexicon: Ints) -> None:
        about = annotator.model.description
        columns = [
            [
                sum(1 << bit for bit, names in enumerate(RELATION_KINDS) if name in names.split())
                for name in about.relations
            ],
            _places(about.labels["upos"], PARTS),
            _places(about.labels["xpos"], SHAPES),
            _places([tag[2:] for tag in annotator.entity_tags], ("", "LOC", "PERSON", "ORG")),
        ]
        self._tables = np.zeros((len(columns), max(map(len, columns)) + 1), np.int32)
        for row, column in zip(self._tables, columns, strict=True):
            row[: len(column)] = column
        self.lexicon = checked_table(lexicon)

    def __call__(self, batch: Batch) -> Ints:
        return describe(batch, self._tables, self.lexicon)  # type: ignore[no-any-return]


def _places(names: Sequence[str], groups: Sequence[str]) -> list[int]:
    places = {name: place for place, group in enumerate(groups) for name in group.split()}
    return [places.get(name, 0) for name in names]


def checked_table(table: NDArray[Any]) -> Ints:
    expect(table.dtype == np.int32 and table.ndim == 2 and len(table) == 2 and table.size, "a list")
    return table


class Head:
    """A trained head, ready to run on the model whose encoder it learned from."""

    LAYER: ClassVar[str]
    WIDTH: ClassVar[int]  # Of a word's vector.

    def __init__(self, annotator: Annotator, about: Any, arrays: container.Arrays) -> None:
        self._annotator, self._about, self._arrays = annotator, about, arrays
        self._describe = Describer(annotator, arrays["lexicon"])
        self._projection = open_session(arrays["projection"])
        self._perceptron = open_session(arrays["perceptron"])
        left, right = [
            self._summer(name, EDGE_SIZES, EDGE_WIDTH, 0, side * EDGE_WIDTH)
            for side, name in enumerate(["left", "right"], 1)
        ]
        self._edges = Edges(left, right, self._weights("edge_weights", 2, EDGE_WIDTH))

    @classmethod
    def load(cls, path: StrPath, annotator: Annotator) -> Self:
        with container.load(path, f"{cls.LAYER} head", 1) as (about, arrays):
            if about["encoder"] != encoder_of(annotator):
                cause = f"the {cls.LAYER} layer was trained for another model's encoder"
                raise ModelError(cause, at=path, fix="Use the shipped English model")
            return cls(annotator, about, arrays)

    def save(self, path: StrPath) -> None:
        container.save(path, f"{self.LAYER} head", 1, self._about, self._arrays)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._annotator, self._about, self._arrays)

    def _table(self, name: str, rows: int, width: int) -> tuple[NDArray[np.uint8], float]:
        """Return a table's bytes, in which 128 stands for 0, and their scale."""
        values = self._arrays[name]
        expect(values.shape == (rows, width) and values.dtype == np.uint8, f"the {name}")
        return values, self._arrays[f"{name}_scale"].item()

    def _weights(self, name: str, rows: int, width: int) -> NDArray[np.float32]:
        values, scale = self._table(name, rows, width)
        return (values.astype(np.float32) - 128) * np.float32(scale)

    def _summer(self, name: str, sizes: Sequence[int], width: int, *columns: int) -> Any:
        return Summer(*self._table(name, sum(sizes), width), sizes, columns)

    def _vectors(self, batch: Batch) -> Any:
        return self._run(self._projection, "states", batch.states, self.WIDTH)

    def _run(self, session: Any, name: str, inputs: NDArray[Any], width: int) -> Any:
        try:
            (outputs,) = session.run(None, {name: inputs})
            expect(outputs.shape == (len(inputs), width), "its scores")
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise ModelError(f"the {self.LAYER} layer is damaged", fix="Train it again") from error
        return outputs


def shipped_file(layer: str) -> Path:
    return shipped_model("en").with_suffix(f".{layer}")
