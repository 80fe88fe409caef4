"""A database as kinds of thing, with their columns and the steps that lead from one to another."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from syntagma.sem.database import dates
from syntagma.sem.database.connection import Connection, quoted
from syntagma.sem.database.english import IDENTIFIERS, PEOPLE, TIMES
from syntagma.sem.database.words import Words, name_words

SAMPLE = 1000  # The rows of each table from which types and keys are judged.
LONGEST_ROUTE = 4

Type = Literal["number", "text", "date", "year", "flag", "other"]

_NUMERAL = re.compile(r"\s*[$€£]?-?(?:0|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*)(?:\.\d+)?\s*")
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[ T].*)?")
_MISSING = {"", "n/a", "na", "null", "none", "-", "?", "unknown"}
_FLAGS = ({"0", "1"}, {"yes", "no"}, {"y", "n"}, {"true", "false"}, {"t", "f"})
_YEARS = {"year", "born", "founded", "published", "released", "established", "built", "died"}
_PADDING = {"table", "info", "data", "list", "master", "dim", "fact", "t", "v", "vw", "view"}


@dataclass(eq=False, repr=False)
class Column:
    kind: "Kind"
    name: str
    words: Words
    type: Type = "other"
    sample: Sequence[object] = ()  # Less the nulls.
    untidy: bool = False  # Numbers or dates, with text among them or stored as text.
    as_iso: str = ""  # SQL for a date that is stored in another form.
    is_key: bool = False
    is_reference: bool = False

    @property
    def is_unique(self) -> bool:
        return self.is_key or len(set(self.sample)) == len(self.sample) > 0

    @property
    def is_identifier(self) -> bool:
        return self.is_reference or bool(self.words and self.words[-1] in IDENTIFIERS)

    @cached_property
    def values(self) -> "Step":
        """The step to its distinct values, taken as things: the countries in a table of cities."""
        kind = projection(self.name, self.words, [self])
        kind.owner = self
        return Step((self,), (kind.columns[0],), up=True)

    def __repr__(self) -> str:
        return repr(self.kind.owner) if self.kind.owner else f"{self.kind.table}.{self.name}"


@dataclass(eq=False, repr=False)
class Kind:
    """The rows of a table or a view, or the distinct rows of some of its columns."""

    table: str
    source: str  # As SQL.
    words: Words
    columns: list[Column] = field(default_factory=list)
    label: tuple[Column, ...] = ()  # What a row is called. Events and junctions have none.
    steps: list["Step"] = field(default_factory=list)
    owner: Column | None = None  # The column whose values these are.
    cost: float = 0  # Of taking a name for one of these.
    routes: dict["Kind", list["Route"]] | None = None

    @property
    def is_person(self) -> bool:
        personal = len(self.label) > 1 or any("salary" in each.words for each in self.columns)
        return personal or not PEOPLE.isdisjoint(self.words[-1:])

    def column(self, name: str) -> Column | None:
        return next((each for each in self.columns if each.name.lower() == name.lower()), None)

    def __repr__(self) -> str:
        return repr(self.owner) if self.owner else self.table


@dataclass(frozen=True)
class Step:
    """A join. It goes `up` from a foreign key to the one row that the key names."""

    here: tuple[Column, ...]
    there: tuple[Column, ...]
    up: bool
    one_to_one: bool = False

    @property
    def start(self) -> Kind:
        return self.here[0].kind

    @property
    def end(self) -> Kind:
        return self.there[0].kind

    @cached_property
    def back(self) -> "Step":
        return Step(self.there, self.here, not self.up, self.one_to_one)

    @cached_property
    def role(self) -> Words:
        """What the foreign key calls its target, if not by the target's name: `manager`."""
        key, target = (self.here[0], self.there[0]) if self.up else (self.there[0], self.here[0])
        name = stem(key.words)
        return () if name in (target.kind.words, stem(target.words)) else name


Route = tuple[Step, ...]


def stem(words: Words) -> Words:
    return tuple(word for word in words if word not in IDENTIFIERS and word != "name")


def link(keys: Sequence[Column], targets: Sequence[Column], one_to_one: bool = False) -> None:
    step = Step(tuple(keys), tuple(targets), up=True, one_to_one=one_to_one)
    step.start.steps.append(step)
    step.end.steps.append(step.back)
    if len(keys) == 1:
        keys[0].is_reference = True


def projection(name: str, words: Words, columns: Sequence[Column]) -> Kind:
    """Return the kind whose rows are the distinct ones of `columns`, named by the first."""
    names = [quoted(column.name) for column in columns]
    rows = f"SELECT DISTINCT {', '.join(names)} FROM {columns[0].kind.source}"
    kind = Kind(name, f"({rows} WHERE {names[0]} <> '')", words)
    kind.columns = [
        Column(kind, c.name, c.words, c.type, c.sample, c.untidy, c.as_iso) for c in columns
    ]
    kind.label = (kind.columns[0],)
    return kind


def routes(start: Kind, end: Kind) -> list[Route]:
    """Return the ways from one kind to another that go down foreign keys and then up them.

    Up and then down would relate any two things that share a third, which nobody asked about.
    """
    if start.owner and start is not end:
        first, base = start.owner.values.back, start.owner.kind
        rest = [()] if base is end else routes(base, end)
        return [(first, *route) for route in rest]
    if end.owner:
        return [reverse(route) for route in routes(end, start)] if start is not end else []
    if start.routes is None:
        found: dict[Kind, list[Route]] = {}
        for route in _walks(start):
            found.setdefault(route[-1].end, []).append(route)
        start.routes = found
    return start.routes.get(end, [])


def reverse(route: Route) -> Route:
    return tuple(step.back for step in reversed(route))


def _walks(start: Kind) -> Iterator[Route]:
    level: list[Route] = [(step,) for step in start.steps]
    nearest = {start: 0}
    for length in range(1, LONGEST_ROUTE + 1):
        level = [r for r in level if length <= nearest.setdefault(r[-1].end, length) + 2]
        yield from level
        level = [
            (*route, step)
            for route in level
            if route[-1].end not in [each.start for each in route]
            for step in route[-1].end.steps
            if step != route[-1].back
            and step.end not in [each.end for each in route]
            and (step.end is not start or length == 1)
            and (step.up or step.one_to_one or not any(s.up and not s.one_to_one for s in route))
        ]


def read_tables(connection: Connection, timeout: float) -> list[Kind]:
    """Return a kind for each table and view, as yet without steps or labels."""
    listing = "SELECT name, type FROM sqlite_master WHERE type IN ('table', 'view') ORDER BY type"
    kinds = []
    for name, sort in connection.execute(listing).fetchall():
        if name.startswith("sqlite_"):
            continue
        connection.allow(timeout)
        try:
            kinds.append(_read_table(connection, name, is_view=sort == "view"))
        except sqlite3.DatabaseError as error:  # A broken view, or a module that is not here.
            if error.sqlite_errorcode not in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_AUTH):
                raise
    return kinds


def _read_table(connection: Connection, name: str, *, is_view: bool) -> Kind:
    words = name_words(name)
    kind = Kind(name, quoted(name), tuple(w for w in words if w not in _PADDING) or words)
    kind.cost = is_view / 2
    described = connection.execute(f"PRAGMA table_xinfo({kind.source})").fetchall()
    described = [row for row in described if row[6] != 1]
    names = [quoted(row[1]) for row in described]
    cells = ", ".join(
        f"CASE WHEN length({each}) > 200 THEN substr({each}, 1, 200) ELSE {each} END"
        for each in names
    )
    rows = connection.execute(f"SELECT {cells} FROM {kind.source} LIMIT {SAMPLE}").fetchall()
    has_one_key = sum(row[5] > 0 for row in described) == 1
    for at, (_, title, declared, _, _, key, _) in enumerate(described):
        sample = [row[at] for row in rows if row[at] is not None]
        column = Column(kind, title, name_words(title), sample=sample, is_key=key and has_one_key)
        column.type = _type(column, declared.upper())
        kind.columns.append(column)
    measured = [
        each for each in kind.columns if each.type in ("number", "year") and not each.is_key
    ]
    if measured:  # Text sorts after every number, so a single "n/a" would be the maximum.
        tests = ", ".join(f"typeof(max({quoted(each.name)})) = 'text'" for each in measured)
        found = connection.execute(f"SELECT {tests} FROM {kind.source}").fetchone()
        for column, untidy in zip(measured, found, strict=True):
            column.untidy = bool(untidy)
    return kind


def _type(column: Column, declared: str) -> Type:
    words = set(column.words)
    if any(isinstance(value, bytes) for value in column.sample):
        return "other"
    present = [text for text in map(str, column.sample) if text.strip().lower() not in _MISSING]
    if not present:
        if "DATE" in declared or "date" in words:
            return "date"
        return "number" if re.search("INT|REAL|FLOA|DOUB|NUM|DEC", declared) else "text"
    if all(map(_DATE.fullmatch, present)):
        return "date"
    if dates.are_dates(present):
        column.as_iso, column.untidy = dates.as_iso(quoted(column.name), present), True
        return "date" if column.as_iso else "text"
    spellings = {text.lower() for text in present}
    if not column.is_identifier and not column.is_key and any(spellings <= f for f in _FLAGS):
        return "flag"
    is_text = any(isinstance(v, str) and _NUMERAL.fullmatch(v) for v in column.sample)
    if is_text and words & {"name", "title", "phone", "zip", "isbn", *IDENTIFIERS}:
        return "text"
    if not all(isinstance(v, float | int) for v in column.sample) and not all(
        map(_NUMERAL.fullmatch, present)
    ):
        return "text"
    if words & _YEARS and all(re.fullmatch(r"\d{3,4}(\.0)?", text) for text in present):
        return "year"
    return "other" if words & (TIMES - {"year", "time", "day", "on", "at"}) else "number"
