"""What a question means: sets of things, conditions on them, and measures of them."""

from dataclasses import dataclass, replace
from typing import Literal

from syntagma.sem.database.numbers import Period
from syntagma.sem.database.schema import Column, Kind, Route, Step


@dataclass(frozen=True)
class Hop:
    """A step to the rows that meet some conditions."""

    step: Step
    conditions: "Conditions" = ()


Path = tuple[Hop, ...]


@dataclass(frozen=True)
class Tally:
    """A measure of one thing, taken over those at the end of a path: its number of cities."""

    function: str  # One of SQL's aggregates.
    path: Path
    column: Column | None = None


Measure = Column | Tally


@dataclass(frozen=True)
class Is:
    column: Column
    values: tuple[object, ...]  # None at all stands for any value.


@dataclass(frozen=True)
class Like:
    column: Column
    pattern: str


@dataclass(frozen=True)
class Compare:
    measure: Measure
    operator: str
    other: "float | Period | Total | Measure"


@dataclass(frozen=True)
class Linked:
    path: Path


@dataclass(frozen=True)
class Not:
    conditions: "Conditions"
    or_unknown: bool = False  # Whether it holds where a value to compare is missing.


@dataclass(frozen=True)
class Either:
    options: "tuple[Conditions, ...]"


@dataclass(frozen=True)
class Best:
    """To be among the first `count` of the `pool`, or to have the `rank`-th value. Ties stay."""

    measure: Measure
    highest: bool
    count: int = 1
    rank: int = 1
    pool: "Conditions" = ()
    within: tuple[Column, ...] = ()


Condition = Is | Like | Compare | Linked | Not | Either | Best
Conditions = tuple[Condition, ...]


@dataclass(frozen=True)
class Things:
    """The rows of a kind that meet all the conditions. The other fields serve composition."""

    kind: Kind
    conditions: Conditions = ()
    best: Best | None = None  # A superlative, which waits until the phrase is whole.
    role: Route = ()  # The way here that the noun names: from anyone to their "manager".
    count: int = 0  # The 3 of "3 cities", for the superlative to use.
    groups: Path = ()  # The way to what "each" ranges over.
    quantifier: Literal["", "name", "some", "all", "each", "no"] = ""
    parts: "tuple[Things, ...]" = ()  # The two sides of an "and".
    plural: bool = False
    singly: bool = False  # "Each" may mean "all", but not so that they are added up.
    apart: tuple[Column, ...] = ()  # "The largest cities of the states" are one for each state.

    def where(self, *conditions: Condition) -> "Things":
        added = tuple(each for each in conditions if each not in self.conditions)
        return replace(self, conditions=self.conditions + added)

    def closed(self) -> "Things":
        if self.best is None:
            return self
        apart = () if self.count or self.best.rank > 1 else self.apart
        within = self.groups[0].step.here if self.groups else apart
        best = replace(self.best, count=self.count or 1, pool=self.conditions, within=within)
        return replace(self, conditions=(best,), best=None, count=0)

    def __str__(self) -> str:
        first = self.conditions[0] if self.conditions else None
        if isinstance(first, Is) and first.values:
            return f"{first.column} = {first.values[0]!r}"
        if self.role:
            return f"{self.kind} as {self.role[-1].here[0]}"
        return f"some of {self.kind}" if first else str(self.kind)


@dataclass(frozen=True)
class Listing:
    things: Things
    measures: tuple[Measure, ...]
    order: tuple[Measure, bool] | None = None  # True for the highest first.


@dataclass(frozen=True)
class Total:
    function: str
    things: Things
    measure: Measure | None = None
    also: "tuple[Total, ...]" = ()  # Others of the same things, in the same row.


@dataclass(frozen=True)
class Whether:
    """Whether there are such things, and no `exceptions`."""

    things: Things
    exceptions: Things | None = None


Query = Listing | Total | Whether
