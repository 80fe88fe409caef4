"""Lookup, as machines and two-level rules both offer it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, choices
from syntagma.fst.lookup import Lookup, Step
from syntagma.fst.net import LOWER, UNIT, UPPER, Net

Weighted = list[tuple[str, float]]


class Transducer:
    """Lookup in both directions. Analyses are on the upper side, and words on the lower."""

    _net: Net

    @cached_property
    def _down(self) -> Lookup:
        return Lookup(self._net, UPPER)

    @cached_property
    def _up(self) -> Lookup:
        return Lookup(self._net, LOWER)

    def __getstate__(self) -> dict[str, Any]:
        return {key: x for key, x in vars(self).items() if not isinstance(x, Lookup)}

    def generate(self, text: str, *, best: int | None = None) -> list[str]:
        """Apply downwards. The outputs are distinct, by weight and then in alphabetical order.

        `best` asks for that many at most, and works even where there are infinitely many.
        """
        return self._down.outputs(text) if best is None else _bare(self._down.best(text, best))

    def analyze(self, text: str, *, best: int | None = None) -> list[str]:
        """Apply upwards, as `generate` does downwards."""
        return self._up.outputs(text) if best is None else _bare(self._up.best(text, best))

    def generate_weighted(self, text: str, *, best: int | None = None) -> Weighted:
        """Return each output of `generate` with the weight of its best path."""
        return self._down.outputs(text, UNIT) if best is None else self._down.best(text, best)

    def analyze_weighted(self, text: str, *, best: int | None = None) -> Weighted:
        return self._up.outputs(text, UNIT) if best is None else self._up.best(text, best)

    def generate_all(self, texts: Iterable[str]) -> list[list[str]]:
        """Return what `generate` gives for each text, in one compiled loop."""
        return self._down.all_outputs(texts)

    def analyze_all(self, texts: Iterable[str]) -> list[list[str]]:
        return self._up.all_outputs(texts)

    def _paths(
        self, text: str, output: str | None, direction: str | None
    ) -> Iterator[tuple[str, str, list[Step]]]:
        """Yield the upper string, the lower string and the path of each result."""
        text, directions = check_text(text), ["generate", "analyze"]
        if direction not in (None, *directions):
            fix = choices(str(direction), directions)
            raise ArgumentError(f"there is no direction {direction!r}", fix=fix)
        for each in [direction] if direction else directions:
            down = each == "generate"
            for found, path in (self._down if down else self._up).paths(text):
                if output in (None, found):
                    yield (text, found, path) if down else (found, text, path)


def _bare(outputs: Weighted) -> list[str]:
    return [output for output, _ in outputs]
