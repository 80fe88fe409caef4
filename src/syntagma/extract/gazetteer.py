"""Finding the values of a closed list in a text, whatever their case and accents."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from syntagma.core.errors import ArgumentTypeError
from syntagma.extract.found import Found
from syntagma.morphology.lexicon import english

_WORD = re.compile(r"[^\W_][\w\u0300-\u036f]*")
_ACCENTS = re.compile("[\u0300-\u036f]")


class Gazetteer:
    def __init__(self, values: Sequence[str]) -> None:
        is_list = isinstance(values, list | tuple)
        if not is_list or not all(isinstance(each, str) and _key(each) for each in values):
            fix = 'Write values = ["small", "large"]'
            raise ArgumentTypeError("values is not a list of words or names", fix=fix)
        self._values = {_key(each): each for each in reversed(values)}
        self._longest = max(key.count(" ") for key in self._values) + 1

    def find(self, text: str, likely: list[Found] | None) -> list[Found]:
        """Return the listed values, and with a problem any of the `likely` stretches that has none.

        Given those, an everyday word such as `nice` counts only within one.
        """
        within = {at for each in likely or () for at in range(each.start, each.end)}
        found = [
            each
            for each in self._mentions(text)
            if likely is None or each.start in within or not english().readings(each.text.lower())
        ]
        covered = {at for each in found for at in range(each.start, each.end)}
        others = (each for each in likely or () if covered.isdisjoint(range(each.start, each.end)))
        return [*found, *map(self._refused, others)]

    def _mentions(self, text: str) -> Iterator[Found]:
        words = list(_WORD.finditer(text))
        keys = [_key(word[0]) for word in words]
        for first in range(len(words)):
            for stop in range(first + 1, min(first + self._longest, len(words)) + 1):
                if value := self._values.get(" ".join(keys[first:stop])):
                    start, end = words[first].start(), words[stop - 1].end()
                    yield Found(text[start:end], value, start, end)

    def _refused(self, found: Found) -> Found:
        key, problem = _key(found.text), f'"{found.text}" is not on the list.'
        near = process.extractOne(
            key, list(self._values), scorer=OSA.distance, score_cutoff=len(key) // 4
        )
        problem += f" The nearest is {self._values[near[0]]}." if near else ""
        return found._replace(value=None, problem=problem)


def _key(text: str) -> str:
    return " ".join(_WORD.findall(_ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))))
