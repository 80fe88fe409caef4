"""A trained pipeline as plain data and arrays, and its file."""

import json
import zlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from syntagma.core import container
from syntagma.core.writing import StrPath

KIND = "pipeline"
VERSION = 1

_LEMMAS = "lemmas"  # They are most of a description, so they are stored compressed.
_LARGEST_LEMMAS = 1 << 30  # Bytes.
_PARTNER = "partner/"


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
    partner_of: str = ""  # The shipped model that this one runs beside, and is opened with.


class Model(NamedTuple):
    description: Description
    arrays: Mapping[str, NDArray[Any]]
    partner: "Model | None" = None  # A second network, which finds the entities.

    def save(self, path: StrPath) -> None:
        container.save(path, KIND, VERSION, *self._stored())

    def _stored(self) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
        data = self.description._asdict()
        lemmas = zlib.compress(json.dumps(data.pop("lemmas")).encode(), 9)
        arrays = {**self.arrays, _LEMMAS: np.frombuffer(lemmas, np.uint8)}
        if self.partner:
            data[_PARTNER], own = self.partner._stored()
            arrays |= {_PARTNER + name: array for name, array in own.items()}
        return data, arrays

    @classmethod
    def from_stored(cls, data: dict[str, Any], stored: container.Arrays) -> Self:
        data, arrays, partner = dict(data), dict(stored), None
        if _PARTNER in data:
            names = [name for name in arrays if name.startswith(_PARTNER)]
            own = {name.removeprefix(_PARTNER): arrays.pop(name) for name in names}
            partner = cls.from_stored(data.pop(_PARTNER), own)
        try:
            lemmas = zlib.decompressobj().decompress(arrays.pop(_LEMMAS).data, _LARGEST_LEMMAS)
        except zlib.error as error:
            raise ValueError("its lemmas cannot be read") from error
        return cls(Description(**data, lemmas=json.loads(lemmas)), arrays, partner)
