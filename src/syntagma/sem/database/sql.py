"""Compiling a meaning to SQL. Names are quoted, and every value is a parameter."""

import re
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from syntagma.sem.database import meaning as m
from syntagma.sem.database.connection import quoted
from syntagma.sem.database.numbers import Period
from syntagma.sem.database.schema import Column, Kind

Joins = dict[m.Tally, tuple[str, str]]  # Each tally's value, and the join that supplies it.


class Statement(NamedTuple):
    sql: str
    parameters: tuple[object, ...]


def compile_query(query: m.Query) -> Statement:
    compiler = _Compiler()
    text = compiler.query(query)
    if compiler.shared:
        named = (f"{name} AS ({select})" for select, name in compiler.shared.items())
        text = f"WITH {', '.join(named)} {text}"
    pieces = re.split("\0(\\d+)\0", text)
    return Statement("?".join(pieces[::2]), tuple(compiler.values[int(n)] for n in pieces[1::2]))


def headings(query: m.Query) -> list[str]:
    if isinstance(query, m.Listing):
        return [_heading(measure) for measure in query.measures]
    if isinstance(query, m.Whether):
        return ["answer"]
    totals = (query, *query.also)
    return [
        f"{t.function.lower()}({_heading(t.measure)})" if t.measure else "count" for t in totals
    ]


def _heading(measure: m.Measure) -> str:
    if isinstance(measure, Column):
        return measure.name
    if all(hop.step.up or hop.step.one_to_one for hop in measure.path) and measure.column:
        return str(measure.column)
    return f"{measure.function.lower()}({measure.column.name})" if measure.column else "count"


def _names(columns: Iterable[Column]) -> list[str]:
    return [quoted(column.name) for column in columns]


def _row(expressions: Sequence[str]) -> str:
    return expressions[0] if len(expressions) == 1 else f"({', '.join(expressions)})"


def _comparable(column: Column) -> str:
    name = quoted(column.name)
    if column.type == "date":
        return column.as_iso or f"NULLIF({name}, '')"
    if not column.untidy or column.type == "text":
        return name
    digits = f"ltrim(replace({name}, ',', ''), ' $€£')"
    return f"CASE WHEN {digits} GLOB '[-.0-9]*' AND {name} <> '-' THEN {digits} + 0 END"


def _is_measured(conditions: m.Conditions) -> bool:
    return all(
        isinstance(each, m.Compare)
        or (isinstance(each, m.Not) and _is_measured(each.conditions))
        or (isinstance(each, m.Either) and all(map(_is_measured, each.options)))
        for each in conditions
    )


class _Compiler:
    def __init__(self) -> None:
        self.values: list[object] = []
        self.shared: dict[str, str] = {}
        self.numbers = count(1)

    def value(self, value: object) -> str:
        """Return a mark, which no name can contain, for a parameter."""
        self.values.append(value)
        return f"\0{len(self.values) - 1}\0"

    def nested(self, select: str) -> str:
        """Lift a deep subquery into the WITH clause, since SQLite's parser has a short stack."""
        if select.count("SELECT") < 4:
            return f"({select})"
        return f"(SELECT * FROM {self.shared.setdefault(select, f'_set{next(self.numbers)}')})"

    def query(self, query: m.Query) -> str:
        things = query.things
        joins: Joins = {}
        if isinstance(query, m.Whether):
            sets = [things, *([query.exceptions] if query.exceptions else [])]
            tests = (f"EXISTS (SELECT 1 {self.rows(s.kind, s.conditions, {})})" for s in sets)
            return "SELECT " + " AND NOT ".join(tests)
        if isinstance(query, m.Total):
            total = ", ".join(
                f"{each.function}({self.measure(each.measure, joins) if each.measure else '*'})"
                for each in (query, *query.also)
            )
            return f"SELECT {total} {self.rows(things.kind, things.conditions, joins)}"
        shown = (
            quoted(each.name) if isinstance(each, Column) else self.measure(each, joins)
            for each in query.measures
        )
        select, order = ", ".join(shown), ""
        if query.order:
            measure, highest = query.order
            order = f" ORDER BY {self.measure(measure, joins)}{' DESC' * highest} NULLS LAST"
        return f"SELECT {select} {self.rows(things.kind, things.conditions, joins)}{order}"

    def rows(self, kind: Kind, conditions: m.Conditions, joins: Joins, *more: str) -> str:
        tests = " AND ".join([*(self.condition(each, kind, joins) for each in conditions), *more])
        source = " ".join([kind.source, *(join for _, join in joins.values())])
        return f"FROM {source}" + (f" WHERE {tests}" if tests else "")

    def all_of(self, conditions: m.Conditions, kind: Kind, joins: Joins) -> str:
        return " AND ".join(self.condition(each, kind, joins) for each in conditions) or "1"

    def condition(self, condition: m.Condition, kind: Kind, joins: Joins) -> str:
        match condition:
            case m.Is(column, ()):
                return f"{quoted(column.name)} <> ''"
            case m.Is(column, (value,)):
                return f"{quoted(column.name)} = {self.value(value)}"
            case m.Is(column, values):
                return f"{quoted(column.name)} IN ({', '.join(map(self.value, values))})"
            case m.Like(column, pattern):
                return f"{quoted(column.name)} LIKE {self.value(pattern)} ESCAPE '\\'"
            case m.Compare():
                return self.comparison(condition, joins)
            case m.Linked(path):
                return self.linked(path, joins)
            case m.Not(conditions, or_unknown):
                test = self.all_of(conditions, kind, joins)
                # An unknown age is neither over 30 nor not so; but no department is not Sales.
                measured = _is_measured(conditions) and not or_unknown
                return f"NOT ({test})" if measured else f"({test}) IS NOT 1"
            case m.Either(options):
                return f"({' OR '.join(self.all_of(each, kind, joins) for each in options)})"
        assert isinstance(condition, m.Best)
        best = self.best(condition, kind, joins)
        return f"{self.all_of(condition.pool, kind, joins)} AND {best}" if condition.pool else best

    def comparison(self, comparison: m.Compare, joins: Joins) -> str:
        value, operator = self.measure(comparison.measure, joins), comparison.operator
        other = comparison.other
        if isinstance(other, m.Total):
            return f"{value} {operator} {self.nested(self.query(other))}"
        if isinstance(other, m.Measure):
            return f"{value} {operator} {self.measure(other, joins)}"
        if not isinstance(other, Period):
            return f"{value} {operator} {self.value(other)}"
        ends: list[object] = [other.first, other.last]
        if isinstance(comparison.measure, Column) and comparison.measure.type == "year":
            ends = [int(other.first), int(other.last)]
        else:
            value = f"substr({value}, 1, {len(other.first)})"
        if operator in ("=", "<>") and other.first != other.last:
            between = "BETWEEN" if operator == "=" else "NOT BETWEEN"
            return f"{value} {between} {self.value(ends[0])} AND {self.value(ends[1])}"
        return f"{value} {operator} {self.value(ends[operator in ('>', '<=')])}"

    def linked(self, path: m.Path, joins: Joins) -> str:
        step = path[0].step
        conditions = (*path[0].conditions, *([m.Linked(path[1:])] if path[1:] else []))
        match conditions:
            case (m.Is(column, values),) if step.up and step.there == (column,):
                return self.condition(m.Is(step.here[0], values), step.start, joins)
            case () if step.end.owner:
                return self.condition(m.Is(step.here[0], ()), step.start, joins)
        select = f"SELECT {', '.join(_names(step.there))} {self.rows(step.end, conditions, {})}"
        return f"{_row(_names(step.here))} IN {self.nested(select)}"

    def best(self, best: m.Best, kind: Kind, joins: Joins) -> str:
        inner: Joins = {}
        own, value = self.measure(best.measure, joins), self.measure(best.measure, inner)
        extreme = "MAX" if best.highest else "MIN"
        if best.count == best.rank == 1:
            keys = _names(best.within)
            select = f"SELECT {', '.join([*keys, f'{extreme}({value})'])}"
            select += f" {self.rows(kind, best.pool, inner)}"
            if keys:
                grouped = self.nested(f"{select} GROUP BY {', '.join(keys)}")
                return f"{_row([*keys, own])} IN {grouped}"
            return f"{own} = {self.nested(select)}"
        rows = self.rows(kind, best.pool, inner, f"{value} IS NOT NULL")
        rows += f" ORDER BY 1{' DESC' * best.highest} LIMIT"
        if best.rank > 1:
            nth = f"SELECT DISTINCT {value} {rows} 1 OFFSET {self.value(best.rank - 1)}"
            return f"{own} = {self.nested(nth)}"
        return f"{own} IN {self.nested(f'SELECT {value} {rows} {self.value(best.count)}')}"

    def measure(self, measure: m.Measure, joins: Joins) -> str:
        """A tally is joined as a grouped table, which takes one pass in all."""
        if isinstance(measure, Column):
            return _comparable(measure)
        if measure not in joins:
            n, here = next(self.numbers), _names(measure.path[0].step.here)
            keys = [f"_key{n}_{i}" for i in range(len(here))]
            same = " AND ".join(f"{key} = {name}" for key, name in zip(keys, here, strict=True))
            join = f"LEFT JOIN {self.nested(self.tally(measure, keys, f'_value{n}'))} ON {same}"
            from_zero = measure.function in ("COUNT", "SUM")
            joins[measure] = f"IFNULL(_value{n}, 0)" if from_zero else f"_value{n}", join
        return joins[measure][0]

    def tally(self, tally: m.Tally, keys: Sequence[str], name: str) -> str:
        first, last = tally.path[0], tally.path[-1]
        value = _comparable(tally.column) if tally.column else "*"
        if first is last:
            sources, rows = _names(first.step.there), self.rows(last.step.end, last.conditions, {})
        else:
            sources = [f"_in0_{i}" for i in range(len(keys))]
            kept = [*sources, *["_value"] * bool(tally.column)]
            kept += [f"_in{len(tally.path) - 1}_{i}" for i in range(len(last.step.there))]
            distinct = "DISTINCT " * last.step.up  # Many rows may lead to the same thing.
            rows = f"FROM (SELECT {distinct}{', '.join(kept)} FROM {self.chain(tally.path, value)})"
            value = "_value" if tally.column else "*"
        named = ", ".join(f"{source} AS {key}" for source, key in zip(sources, keys, strict=True))
        total = f"{tally.function}({value}) AS {name}"
        return f"SELECT {named}, {total} {rows} GROUP BY {', '.join(sources)}"

    def chain(self, path: m.Path, value: str) -> str:
        tables = []
        for n, hop in enumerate(path):
            kept = [f"{name} AS _in{n}_{i}" for i, name in enumerate(_names(hop.step.there))]
            if n + 1 < len(path):
                onward = _names(path[n + 1].step.here)
                kept += [f"{name} AS _out{n + 1}_{i}" for i, name in enumerate(onward)]
            elif value != "*":
                kept.append(f"{value} AS _value")
            table = f"(SELECT {', '.join(kept)} {self.rows(hop.step.end, hop.conditions, {})})"
            same = " AND ".join(f"_in{n}_{i} = _out{n}_{i}" for i in range(len(hop.step.here)))
            tables.append(f"{table} ON {same}" if n else table)
        return " JOIN ".join(tables)
