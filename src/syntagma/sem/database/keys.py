"""The foreign keys of a database, declared or not, and the columns that name its rows."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from syntagma.sem.database.connection import Connection
from syntagma.sem.database.english import PEOPLE, SUPERIORS
from syntagma.sem.database.schema import SAMPLE, Column, Kind, link, stem


def connect_kinds(connection: Connection, kinds: Sequence[Kind]) -> None:
    for kind in kinds:
        for keys, targets in _declared(connection, kind, kinds):
            link(keys, targets, _is_one_to_one(keys[0], targets[0]) and len(keys) == 1)
    for kind in kinds:
        kind.label = _label(kind, kinds)
    for kind in kinds:
        for column in kind.columns:
            if not column.is_reference and (target := _guessed(column, kinds)):
                link([column], [target], _is_one_to_one(column, target))
    for kind in kinds:
        kind.label = tuple(c for c in kind.label if not c.is_reference) or _likely_label(kind)


def _declared(
    connection: Connection, kind: Kind, kinds: Sequence[Kind]
) -> Iterator[tuple[list[Column], list[Column]]]:
    listed = connection.execute(f"PRAGMA foreign_key_list({kind.source})").fetchall()
    for _, group in groupby(listed, lambda row: row[0]):
        rows = list(group)
        for other in (each for each in kinds if each.table.lower() == rows[0][2].lower()):
            described = connection.execute(f"PRAGMA table_xinfo({other.source})").fetchall()
            primary = [row[1] for row in sorted(described, key=lambda row: row[5]) if row[5]]
            names = [row[4] for row in rows] if rows[0][4] else primary
            keys = [column for row in rows if (column := kind.column(row[3]))]
            targets = [column for name in names if (column := other.column(name))]
            if len(keys) == len(targets) == len(rows):
                yield keys, targets


def _is_one_to_one(key: Column, target: Column) -> bool:
    """Tell whether a table only adds columns to another."""
    complete = 20 <= len(key.sample) == len(target.sample) < SAMPLE
    return key.is_key or (complete and key.is_unique and key is key.kind.columns[0])


def _label(kind: Kind, kinds: Sequence[Kind]) -> tuple[Column, ...]:
    texts = {each.words: each for each in kind.columns if each.type == "text"}
    for own in (kind.words, kind.words[-1:], ()):
        for name in [("name",), ("title",), ("full", "name"), ()]:
            is_job = name == ("title",) and (kind.is_person or ("last", "name") in texts)
            if (column := texts.get((*own, *name))) and not is_job:
                return (column,)
        for first, last in [("first", "last"), ("given", "family")]:
            if (*own, first, "name") in texts and (*own, last, "name") in texts:
                return texts[*own, first, "name"], texts[*own, last, "name"]
    others = {other.words for other in kinds}
    names = (c for w, c in texts.items() if w[-1:] in [("name",), ("title",)] and c.is_unique)
    return tuple(each for each in names if stem(each.words) not in others)[:1]


def _likely_label(kind: Kind) -> tuple[Column, ...]:
    texts = [c for c in kind.columns if c.type == "text" and c.is_unique and not c.is_reference]
    if any(step.up for step in kind.steps):
        naming = {"username", "model", "label", "code", "number"}
        texts = [c for c in texts if naming & set(c.words) or not c.name.isascii()]
    return tuple(texts[:1])


def _key(kind: Kind) -> Column | None:
    keys = (c for c in kind.columns if c.is_identifier and stem(c.words) in ((), kind.words))
    declared = (each for each in kind.columns if each.is_key)
    return next(declared, None) or next((c for c in keys if c.is_unique or not c.sample), None)


def _guessed(column: Column, kinds: Sequence[Kind]) -> Column | None:
    """Return what a column refers to, going by its name and then by its values."""
    kind, name = column.kind, stem(column.words)
    if column.type not in ("number", "text") or not name:
        return None
    is_own = name == kind.words or column in kind.label
    if is_own and (column.is_unique or column.type != "text"):
        return None
    if name[: len(kind.words)] == kind.words != name:
        name = name[len(kind.words) :]
    others = [other for other in kinds if other is not kind and not other.cost]

    def fitting(candidates: Sequence[Kind], share: float) -> Iterator[Column]:
        for other in candidates:
            for target in (_key(other), *other.label[:1]):
                if target and target is not column and _fits(column, target, share):
                    yield target

    named = [o for o in others if o.words == name]
    named += [o for o in others if (key := _key(o)) and key.words == column.words]
    named += [o for o in others if column.is_identifier and o.words == name[-len(o.words) :]]
    if name[0] in SUPERIORS and (column.is_identifier or len(name) == 1 or name[-1] == "to"):
        named.append(kind)
    people = [other for other in others if other.is_person]
    if name[-1] in PEOPLE and column.is_identifier and len(people) == 1:
        named += people
    if found := next(fitting(named, 0.5), None):
        return found
    if column.type == "text" and len(set(column.sample)) > 2:
        alike = list(fitting(others, 0.95))
        return next((target for target in alike if not _guessed_by_name(target, kinds)), None)
    return None


def _guessed_by_name(column: Column, kinds: Sequence[Kind]) -> bool:
    return any(stem(column.words) == other.words for other in kinds if other is not column.kind)


def _fits(column: Column, target: Column, share: float) -> bool:
    if column.type != target.type or (target.sample and not target.is_unique):
        return False
    values = set(column.sample)
    if share < 0.9 and (len(target.sample) == SAMPLE or not values):
        return column.is_identifier or column.words == target.words
    return len(values & set(target.sample)) >= share * len(values)
