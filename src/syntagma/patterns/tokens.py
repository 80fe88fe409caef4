"""What patterns are matched on: columns of numbered strings, in sentences and documents."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from syntagma.core.arrays import Numbers
from syntagma.core.errors import MissingLayerError
from syntagma.core.phrasing import counted
from syntagma.patterns.syntax import Value

LAYER_OF = {
    "lemma": "lemmas",
    "upos": "tags",
    "xpos": "tags",
    "feats": "morphology",
    "deprel": "dependencies",
    "entity": "entities",
    "sense": "senses",
}


class Column:
    """Row `i` holds `names[codes[i]]`. An index's column answers faster, and alike."""

    def __init__(self, codes: Numbers, names: Sequence[str]) -> None:
        self.codes, self.names = codes, names

    def passing(self, value: Value) -> Numbers:
        """Return, in order, the numbers of the names that pass a test."""
        matches, names = value.expression.fullmatch, self.names
        if value.attribute == "feats":  # One feature of several will do.
            found = [i for i, n in enumerate(names) if any(map(matches, [n, *n.split("|")]))]
        elif value.attribute == "entity":
            found = [i for i, name in enumerate(names) if matches(name) or matches(name[2:])]
        elif value.literals is None or len(value.literals) > 20:
            return self.matching(value.expression)
        else:
            any_case = bool(value.expression.flags & re.IGNORECASE)
            found = sorted({i for each in value.literals for i in self.spelled(each, any_case)})
        return np.array(found, np.intp)

    def matching(self, expression: re.Pattern[str]) -> Numbers:
        return np.flatnonzero([*map(bool, map(expression.fullmatch, self.names))])

    def spelled(self, literal: str, any_case: bool) -> Sequence[int]:
        if any_case:
            return [
                i for i, name in enumerate(map(str.lower, self.names)) if name == literal.lower()
            ]
        return [i for i, name in enumerate(self.names) if name == literal]

    def estimate(self, numbers: Numbers) -> float:
        """Return about how many rows have one of these names."""
        return len(self.codes) * len(numbers) / max(len(self.names), 1)

    def table(self, numbers: Numbers) -> NDArray[np.bool_]:
        table = np.zeros(len(self.names), bool)
        table[numbers] = True
        return table

    def rows(self, numbers: Numbers) -> Numbers:
        """Return, in order, the rows that have one of these names."""
        if len(numbers) == 1:
            return np.flatnonzero(self.codes == numbers.item(0))
        return np.flatnonzero(self.table(numbers).take(self.codes))

    def __repr__(self) -> str:
        rows, names = counted(len(self.codes), "row"), counted(len(self.names), "name")
        return f"<{type(self).__name__}: {rows}, {names}>"


class Tokens(NamedTuple):
    columns: Mapping[str, Column]
    sentences: Numbers  # The start of each, and then the number of tokens.
    documents: Numbers  # Likewise.
    heads: Numbers | None  # The position of each token's head, or a negative number.

    def column(self, attribute: str) -> Column:
        """`lower` is the column of words, which the caller puts in lower case."""
        attribute = "word" if attribute == "lower" else attribute
        if attribute not in self.columns:
            layer = LAYER_OF[attribute]
            fix = f"Analyse or index the text with {layer} among the layers"
            raise MissingLayerError(f"{attribute} needs {layer}, which this text lacks", fix=fix)
        return self.columns[attribute]
