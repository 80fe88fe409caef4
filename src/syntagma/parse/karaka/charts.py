"""Karaka charts, and the transformations that tense, aspect and modality make in them."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from syntagma.core.tables import Table

NONE = "∅"  # The vibhakti of a group that has no marker.
ANY = "*"

Features = frozenset[str]


class Demand(NamedTuple):
    """A row of a chart: a karaka, and what a group must and should be to fill it."""

    karaka: str
    vibhaktis: tuple[str, ...] = ()
    optional: bool = False
    kinds: tuple[str, ...] = ("noun",)
    only: tuple[str, ...] = ()  # The group has one of these features,
    never: tuple[str, ...] = ()  # and none of these.
    prefer: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    shares: tuple[str, ...] = ()  # If it is empty, these karakas of the verb above stand in.
    controls: tuple[str, ...] = ()  # The karaka that a verb which fills it shares as its own.
    adjacent: bool = False  # The group comes just before the verb.

    def accepts(self, kind: str, vibhakti: str, features: Features) -> bool:
        return (
            (vibhakti in self.vibhaktis or (ANY in self.vibhaktis and vibhakti != NONE))
            and kind in self.kinds
            and features.isdisjoint(self.never)
            and not (self.only and features.isdisjoint(self.only))
        )

    def __str__(self) -> str:
        return f"{self.karaka} {'|'.join(self.vibhaktis)}" + " optional" * self.optional


class Chart(NamedTuple):
    """What a verb demands, in the order in which its karakas usually come."""

    name: str
    demands: tuple[Demand, ...]
    features: Features = frozenset()
    transformations: tuple[str, ...] = ()  # Those that have been applied.

    def table(self) -> Table:
        rows = [
            (d.karaka, " or ".join(d.vibhaktis), "optional" if d.optional else "mandatory")
            for d in self.demands
        ]
        return Table(("karaka", "vibhakti", "presence"), rows)

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table().to_html()


class Change(NamedTuple):
    karaka: str
    fields: dict[str, Any]
    adds: bool  # Otherwise a chart that lacks the karaka is left alone.


class Transformation(NamedTuple):
    name: str
    conditions: tuple[str, ...]  # Each is `a|b`, for one of these features, or `-a`.
    changes: tuple[Change, ...]
    variant: bool  # The chart also stands as it was.

    def holds(self, features: Features) -> bool:
        return all(
            each[1:] not in features if each[0] == "-" else features.intersection(each.split("|"))
            for each in self.conditions
        )

    def apply(self, chart: Chart) -> Chart:
        demands = {demand.karaka: demand for demand in chart.demands}
        for karaka, fields, adds in self.changes:
            if adds or karaka in demands:
                demands[karaka] = demands.get(karaka, Demand(karaka))._replace(**fields)
        if (changed := tuple(demands.values())) == chart.demands:
            return chart
        return chart._replace(demands=changed, transformations=(*chart.transformations, self.name))


def transformed(chart: Chart, tam: Features, rules: Iterable[Transformation]) -> Iterator[Chart]:
    """Apply, in order, the rules that hold of the verb group, the chart and its karakas."""
    features = tam.union(chart.features, (demand.karaka for demand in chart.demands))
    holding = [rule for rule in rules if rule.holds(features)]
    for variant in [None, *(rule for rule in holding if rule.variant)]:
        changed = chart
        for rule in holding:
            if not rule.variant or rule is variant:
                changed = rule.apply(changed)
        yield changed
