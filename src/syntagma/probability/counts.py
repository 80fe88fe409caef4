"""Frequency distributions."""

from __future__ import annotations

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import wraps
from itertools import accumulate
from typing import Any, Self, TextIO

from syntagma.core import plots
from syntagma.core._kernels.tally import Tally, count
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.rows import Printed, Rows


def _changing(method: Any) -> Any:
    """Wrap a method that changes counts without assigning to them."""

    @wraps(method)
    def changing(self: Tally, /, *arguments: Any, **counts: Any) -> Any:
        try:
            return method(self, *arguments, **counts)
        finally:
            self._changed()

    return changing


class FreqDist(Tally, Counter[Any]):
    """A `Counter` that iterates from the most frequent sample down.

    >>> counts = FreqDist("a rose is a rose".split())
    >>> counts.N(), counts.B(), counts.freq("rose"), counts.hapaxes()
    (5, 3, 0.4, ['is'])
    """

    def __init__(self, samples: Iterable[Any] | None = None) -> None:
        if type(samples) is not list and isinstance(samples, Mapping):
            dict.update(self, samples if type(samples) is dict else samples.items())
        elif samples is not None:
            dict.update(self, count(samples))

    def __init_subclass__(cls, **options: Any) -> None:
        """The compiled look-up answers 0 without asking `__missing__`."""
        super().__init_subclass__(**options)
        if cls.__missing__ is not Counter.__missing__ and cls.__getitem__ is Tally.__getitem__:
            cls.__getitem__ = dict.__getitem__  # type: ignore[method-assign]

    update, clear, pop = map(_changing, (Counter.update, dict.clear, dict.pop))
    popitem, setdefault = map(_changing, (dict.popitem, dict.setdefault))
    total = Tally.N

    def B(self) -> int:
        """Return the number of distinct samples."""
        return len(self)

    def max(self) -> Any:
        if not self:
            raise ArgumentError("nothing has been counted, so nothing is most frequent")
        return self.most_common(1)[0][0]

    def r_Nr(self, bins: int | None = None) -> Counter[int]:
        """Return, for each count, the number of samples that have it."""
        spectrum = Counter(self.values())
        spectrum[0] = 0 if bins is None else bins - self.B()
        return spectrum

    def Nr(self, r: int, bins: int | None = None) -> int:
        return self.r_Nr(bins)[r]

    def __iter__(self) -> Iterator[Any]:
        return iter(sorted(self.keys(), key=self.get, reverse=True))  # type: ignore[arg-type]

    # With `__iter__` of its own, a dictionary is no longer copied or compared in its own order.
    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self.items()),)

    def __add__(self, other: Counter[Any]) -> Self:
        return type(self)(super().__add__(other))

    def __sub__(self, other: Counter[Any]) -> Self:
        return type(self)(super().__sub__(other))

    def __or__(self, other: Counter[Any]) -> Self:  # type: ignore[override]
        return type(self)(super().__or__(other))

    def __and__(self, other: Counter[Any]) -> Self:
        return type(self)(super().__and__(other))

    def _top(self, n: int | None, samples: Iterable[Any] | None) -> list[Any]:
        return [each for each, _ in self.most_common(n)] if samples is None else list(samples)

    def _values(
        self, samples: Sequence[Any], cumulative: bool, percents: bool = False
    ) -> list[Any]:
        values: list[Any] = [self[sample] for sample in samples]
        values = list(accumulate(values)) if cumulative else values
        total = self.N() or 1
        return [100 * value / total for value in values] if percents else values

    def tabulate(
        self,
        n: int | None = None,
        *,
        samples: Iterable[Any] | None = None,
        cumulative: bool = False,
    ) -> list[tuple[Any, int]]:
        """Print, and return, the `n` most frequent samples with their counts."""
        chosen = self._top(n, samples)
        values = self._values(chosen, cumulative)
        return Printed(zip(chosen, values, strict=True), Rows([*map(str, chosen)], [values]))

    def plot(
        self,
        n: int | None = None,
        *,
        title: str = "",
        cumulative: bool = False,
        percents: bool = False,
        show: bool = True,
        **style: Any,
    ) -> Any:
        """Plot the `n` most frequent samples, and return Matplotlib's axes."""
        return _plot({None: self}, self._top(n, None), title, cumulative, percents, show, style)

    def zipf_plot(self, *, title: str = "", show: bool = True) -> Any:
        """Plot count against rank on logarithmic scales, and return Matplotlib's axes."""
        axes = plots.current_axes("zipf")
        plots.zipf(axes, self.values(), title)
        if show:
            plots.show(axes)
        return axes

    def pformat(self, maxlen: int = 10) -> str:
        items = [f"{sample!r}: {times!r}" for sample, times in self.most_common(maxlen)]
        return f"FreqDist({{{', '.join(items + ['...'] * (len(self) > maxlen))}}})"

    def pprint(self, maxlen: int = 10, stream: TextIO | None = None) -> None:
        print(self.pformat(maxlen), file=stream)

    def __repr__(self) -> str:
        return self.pformat()

    def __str__(self) -> str:
        return f"<FreqDist with {len(self)} samples and {self.N()} outcomes>"


def _plot(
    counts: Mapping[Any, FreqDist],
    samples: list[Any],
    title: str,
    cumulative: bool,
    percents: bool,
    show: bool,
    style: dict[str, Any],
) -> Any:
    axes = plots.current_axes("counts")
    series = {name: each._values(samples, cumulative, percents) for name, each in counts.items()}
    measure = ("cumulative " * cumulative + ("percent" if percents else "count")).capitalize()
    plots.lines(axes, samples, series, title, measure, **style)
    if show:
        plots.show(axes)
    return axes


def _in_order(items: Iterable[Any]) -> list[Any]:
    listed = list(items)
    try:
        return sorted(listed)
    except TypeError:
        return sorted(listed, key=str)


class ConditionalFreqDist(defaultdict[Any, FreqDist]):
    """A `FreqDist` for each condition, counted from (condition, sample) pairs.

    >>> ConditionalFreqDist((len(word), word) for word in "a rose is a rose".split())[4]
    FreqDist({'rose': 2})
    """

    def __init__(self, cond_samples: Iterable[tuple[Any, Any]] | None = None) -> None:
        super().__init__(FreqDist)
        for pair, times in count(map(tuple, cond_samples or ())).items():
            if len(pair) != 2:
                raise ArgumentTypeError(f"expected (condition, sample) pairs, but got {pair!r}")
            self[pair[0]][pair[1]] = times

    def conditions(self) -> list[Any]:
        return list(self)

    def N(self) -> int:
        return sum(counts.N() for counts in self.values())

    def _chosen(
        self, conditions: Iterable[Any] | None, samples: Iterable[Any] | None
    ) -> tuple[dict[Any, FreqDist], list[Any]]:
        names = _in_order(self) if conditions is None else conditions
        chosen = {name: self.get(name, FreqDist()) for name in names}
        if samples is None:
            samples = _in_order(set().union(*(each.keys() for each in chosen.values())))
        return chosen, list(samples)

    def tabulate(
        self,
        *,
        conditions: Iterable[Any] | None = None,
        samples: Iterable[Any] | None = None,
        cumulative: bool = False,
    ) -> list[tuple[Any, ...]]:
        """Print, and return, a row for each condition with a count for each sample."""
        chosen, columns = self._chosen(conditions, samples)
        rows = [(name, *each._values(columns, cumulative)) for name, each in chosen.items()]
        return Printed(rows, Rows(["", *map(str, columns)], [(str(r[0]), *r[1:]) for r in rows]))

    def plot(
        self,
        *,
        conditions: Iterable[Any] | None = None,
        samples: Iterable[Any] | None = None,
        title: str = "",
        cumulative: bool = False,
        percents: bool = False,
        show: bool = True,
        **style: Any,
    ) -> Any:
        """Plot a line for each condition, and return Matplotlib's axes."""
        return _plot(*self._chosen(conditions, samples), title, cumulative, percents, show, style)

    def _combined(self, other: ConditionalFreqDist, combine: Callable[..., FreqDist]) -> Self:
        result, none = type(self)(), FreqDist()
        for name in dict.fromkeys([*self, *other]):
            if counts := combine(self.get(name, none), other.get(name, none)):
                result[name] = counts
        return result

    def __add__(self, other: ConditionalFreqDist) -> Self:
        return self._combined(other, operator.add)

    def __sub__(self, other: ConditionalFreqDist) -> Self:
        return self._combined(other, operator.sub)

    def __or__(self, other: ConditionalFreqDist) -> Self:  # type: ignore[override]
        return self._combined(other, operator.or_)

    __ior__ = __or__  # type: ignore[assignment]

    def __and__(self, other: ConditionalFreqDist) -> Self:
        return self._combined(other, operator.and_)

    def __le__(self, other: ConditionalFreqDist) -> bool:
        return all(each <= other.get(name, FreqDist()) for name, each in self.items())

    def __lt__(self, other: ConditionalFreqDist) -> bool:
        return self <= other and not other <= self

    def copy(self) -> Self:
        other = type(self)()
        other.update({condition: counts.copy() for condition, counts in self.items()})
        return other

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), None, None, iter(self.items())

    def __repr__(self) -> str:
        return f"<ConditionalFreqDist with {len(self)} conditions>"
