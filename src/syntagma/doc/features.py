"""Morphological features."""

from collections.abc import Iterator, Mapping


class Features(Mapping[str, str]):
    """A word's features, as a read-only mapping that prints as CoNLL-U writes it.

    >>> feats = Features("Number=Plur|Person=3")
    >>> feats["Number"], str(feats), feats == {"Number": "Plur", "Person": "3"}
    ('Plur', 'Number=Plur|Person=3', True)
    """

    __slots__ = ("_values",)

    def __init__(self, written: str = "") -> None:
        self._values = dict(item.partition("=")[::2] for item in written.split("|") if item)

    def __getitem__(self, name: str) -> str:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __str__(self) -> str:
        return "|".join(f"{name}={value}" for name, value in self._values.items())

    def __repr__(self) -> str:
        return f"Features({str(self)!r})"
