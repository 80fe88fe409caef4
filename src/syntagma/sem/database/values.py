"""Finding the words of a question among the values that a database stores."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from syntagma.sem.database.connection import Connection, quoted
from syntagma.sem.database.schema import Column, Kind
from syntagma.sem.database.words import Words, words

MOST_PER_COLUMN = 5_000  # A column with more distinct values is searched for each question.
MOST_IN_ALL = 200_000
LONGEST_VALUE = 120

Found = dict[Column, tuple[str, ...]]  # The spellings in each column that has the value.


class Values:
    def __init__(self, connection: Connection, columns: Iterable[Column], timeout: float) -> None:
        self.whole: dict[Words, Found] = defaultdict(dict)
        self.partial: dict[Words, list[tuple[Column, str]]] = defaultdict(list)
        self.unread: list[Column] = []
        for column in columns:
            connection.allow(timeout)
            stored = [] if len(self.whole) > MOST_IN_ALL else _distinct(connection, column)
            if len(stored) > MOST_PER_COLUMN or len(self.whole) > MOST_IN_ALL:
                self.unread.append(column)
                continue
            is_person = _names_people(column)
            for value in stored:
                key = words(value)
                _add(self.whole[key], column, value)
                for part in _short_forms(key, is_person):
                    self.partial[part].append((column, value))

    def search(self, connection: Connection, phrases: Sequence[str]) -> Mapping[Words, Found]:
        """Look for phrases in the columns that were too large to keep, one pass over each."""
        found: dict[Words, Found] = defaultdict(dict)
        cased = {form for p in phrases for form in (p, p.title(), p.lower(), p.upper())}
        forms = sorted({form for p in cased for form in (p, p.replace(" ", "_"))})
        for column in self.unread if forms else ():
            name, marks = quoted(column.name), ", ".join("?" * len(forms))
            rows = f"{column.kind.source} WHERE {name} COLLATE NOCASE IN ({marks})"
            for (value,) in connection.execute(f"SELECT DISTINCT {name} FROM {rows}", forms):
                _add(found[words(str(value))], column, value)
        return found


def text_columns(kinds: Iterable[Kind]) -> Iterator[Column]:
    return (c for kind in kinds for c in kind.columns if c.type == "text" and not c.is_reference)


def _add(found: Found, column: Column, value: str) -> None:
    found[column] = (*found.get(column, ()), value)


def _distinct(connection: Connection, column: Column) -> list[str]:
    name = quoted(column.name)
    rows = f"{column.kind.source} WHERE length({name}) <= {LONGEST_VALUE}"
    found = connection.execute(f"SELECT DISTINCT {name} FROM {rows} LIMIT {MOST_PER_COLUMN + 1}")
    return [value for (value,) in found if isinstance(value, str)]


def _names_people(column: Column) -> bool:
    return (column.kind if column in column.kind.label else column.values.end).is_person


def _short_forms(key: Words, is_person: bool) -> set[Words]:
    """A title goes without its article, and a person by the first name or the last."""
    if len(key) > 1 and key[0] in ("the", "dr", "mr", "mrs", "ms", "prof"):
        return {key[1:]} | ({key[-1:]} if is_person and key[0] != "the" else set())
    return {key[:1], key[-1:]} if is_person and 1 < len(key) < 5 else set()
