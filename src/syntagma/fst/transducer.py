"""Lookup, as machines and two-level rules both offer it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from syntagma.core.checks import check_text, check_tokens
from syntagma.core.errors import ArgumentError, choices
from syntagma.core.garbage import collector_paused
from syntagma.fst.lookup import Lookup, Step
from syntagma.fst.net import LOWER, UPPER, Net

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
        return _outputs(self._down, text, best)

    def analyze(self, text: str, *, best: int | None = None) -> list[str]:
        """Apply upwards, as `generate` does downwards."""
        return _outputs(self._up, text, best)

    def generate_weighted(self, text: str, *, best: int | None = None) -> Weighted:
        """Return each output of `generate` with the weight of its best path."""
        return _weighted(self._down, text, best)

    def analyze_weighted(self, text: str, *, best: int | None = None) -> Weighted:
        return _weighted(self._up, text, best)

    def generate_all(self, texts: Iterable[str]) -> list[list[str]]:
        """Return what `generate` gives for each text, in one compiled loop."""
        with collector_paused():
            return self._down.outputs(_listed(texts))

    def analyze_all(self, texts: Iterable[str]) -> list[list[str]]:
        with collector_paused():
            return self._up.outputs(_listed(texts))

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


def _listed(texts: Iterable[str]) -> list[str]:
    """The kernel checks the members of a list, at less cost."""
    return texts if type(texts) is list else check_tokens(texts)


def _outputs(lookup: Lookup, text: str, best: int | None) -> list[str]:
    if best is None:
        return lookup.outputs([check_text(text)])[0]  # type: ignore[no-any-return]
    return [output for output, _ in lookup.best(check_text(text), best)]


def _weighted(lookup: Lookup, text: str, best: int | None) -> Weighted:
    if best is None:
        return lookup.outputs([check_text(text)], weighted=True)[0]  # type: ignore[no-any-return]
    return lookup.best(check_text(text), best)
