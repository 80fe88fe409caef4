"""A trained pipeline as plain data and arrays, and its file."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

from syntagma.core import container
from syntagma.core.writing import StrPath

KIND = "pipeline"
VERSION = 1


class Description(NamedTuple):
    """All of a model that is not an array."""

    language: str
    segmenter: dict[str, Any]  # The arguments of a `Segmenter`.
    vocabulary: list[str]
    labels: dict[str, list[str]]  # By head, in the order of their scores.
    tags: list[list[int]]  # The combinations of UPOS, XPOS and features that were seen.
    relations: list[str]  # All but `root`.
    lemmas: dict[str, Any]  # The fields of `LemmaTables`.
    layers: list[str]  # Those that the training data had.
    phrases: Sequence[str] = ()  # What a span can be, as its opening brackets: `(NP`, `(S(VP`.
    word_parts: bool = False  # Whether an unknown word is read as the known words at its ends.


class Model(NamedTuple):
    description: Description
    arrays: Mapping[str, NDArray[Any]]

    def save(self, path: StrPath) -> None:
        container.save(path, KIND, VERSION, self.description._asdict(), self.arrays)
