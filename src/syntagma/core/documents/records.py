"""Tables and JSON Lines: one column is the text, and the others are its metadata."""

import csv
import io
import json
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import date, time
from decimal import Decimal
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any

from syntagma.core.checks import require
from syntagma.core.documents.formatted import reading_as
from syntagma.core.errors import FormatError, choices
from syntagma.core.reading import check_decoded, split_lines

Record = tuple[str, str, dict[str, str]]  # A place, a text and its metadata.
Row = Sequence[str]
OnBadRow = Callable[[FormatError], object] | None

LONGEST = "*"  # As a column: that called text, or else the one with the longest cells.
SHARD_KEY = b"syntagma"  # In a Parquet file's metadata, it marks a shard of a batch.
LABEL_NAMES = "label labels class category sentiment polarity target topic tag y".split()

_TEXT_NAMES = "message review sentence content body comment tweet document".split()
_HEADER_WITHIN = 50  # Rows.
_NO_SEPARATOR = "\x1f"


def _bad_row(error: FormatError, on_bad_row: OnBadRow) -> None:
    if on_bad_row is None:
        raise error
    on_bad_row(error)


def _key(name: str) -> str:
    return " ".join(name.split()).casefold()


def _width(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _header(rows: Sequence[Row], column: str | None) -> tuple[int, int] | None:
    """Return the row and the column of the wanted name. A title may be the same word."""
    found = [
        (-_width(row), number, place)
        for number, row in enumerate(rows)
        for place, cell in enumerate(row)
        if _key(cell) == _key(column or "text")
    ]
    return min(found)[1:] if found else None


def _no_column(names: Iterable[str], column: str | None, place: str) -> FormatError:
    listed = [name.strip()[:40] for name in names if name.strip()][:30]
    if column is None:
        fix = f"Name it with --column, or column= in Python: {', '.join(listed)}"
        return FormatError("no column is called text", at=place, fix=fix)
    return FormatError(f"there is no column {column!r}", at=place, fix=choices(column, listed))


def _longest(rows: Sequence[Row]) -> tuple[int, int]:
    """Return the header's row, or else -1 less the first row of data, and the text's column."""
    width = sorted(map(_width, filter(_width, rows)))[sum(map(bool, map(_width, rows))) // 2]
    first = next(number for number, row in enumerate(rows) if _width(row) >= min(width, 2))
    for number in range(first, len(rows)):  # Comments may have separators, but a header follows.
        if _width(rows[number]) and not rows[number][0].startswith("#"):
            is_header = any(_key(cell) in (*_TEXT_NAMES, *LABEL_NAMES) for cell in rows[number])
            first = number if is_header else first
            break
    top, columns = [*map(_key, rows[first])], [*zip_longest(*rows[first:], fillvalue="")]
    place = max(range(len(top)), key=lambda place: sum(map(len, columns[place])))
    if (found := _header(rows[: first + 4], None)) is not None:
        return found
    named = [name for name in top if name in (*_TEXT_NAMES, *LABEL_NAMES)]
    # Labels recur and numbers are numbers, unlike their headings.
    others = [[*map(_key, cells)] for cells in columns if cells is not columns[place]]
    is_odd = any(own[0] not in own[1:] and 4 * len({*own}) < len(own) for own in others)
    is_odd |= any(own[0].isalpha() and "".join(own[1:]).isdecimal() for own in others)
    if (named or is_odd) and len(top[place].split()) <= 2:
        return first, place
    return -1 - first, place


def _records(
    rows: Iterable[Row], name: str, column: str | None, on_bad_row: OnBadRow
) -> Iterator[Record]:
    """A `column` that is a number and no name is that column of a table with no header."""
    rest = iter(rows)
    top = list(islice(rest, _HEADER_WITHIN))
    widest = max(top, key=_width, default=[])
    found = _longest(top) if column == LONGEST and _width(widest) else _header(top, column)
    if found and found[0] < 0:
        first, place, names = -1, found[1], [""] * len(widest)
        top[: -1 - found[0]] = [[]] * (-1 - found[0])  # A title.
    elif found:
        first, place = found
        names = [cell.strip() for cell in top[first]]
        if [*map(_key, names)].count(_key(names[place])) > 1:
            raise FormatError(f"two columns are called {names[place]}", at=name, fix="Rename one")
    elif column and column.isdecimal() and 0 < int(column) <= len(widest):
        first, place, names = -1, int(column) - 1, [""] * len(widest)
    elif _width(widest):
        raise _no_column(widest, column, name)
    else:
        return
    keys = [each or str(number) for number, each in enumerate(names, 1)]
    keys = [f"{key} {n}" if key in keys[: n - 1] else key for n, key in enumerate(keys, 1)]
    for number, row in enumerate(chain(top[first + 1 :], rest), first + 2):
        try:
            if on_bad_row:
                check_decoded("".join(row), f"{name}:{number}")
            if len(row) > len(keys) and _width(row[len(keys) :]):
                cause = f"this row has {len(row)} cells, but the header has {len(keys)}"
                fix = "Put a cell with separators in quotes"
                raise FormatError(cause, at=f"{name}:{number}", fix=fix)
        except FormatError as error:
            _bad_row(error, on_bad_row)
            continue
        if place < len(row) and row[place].strip() and (first < 0 or row != top[first]):
            metadata = {
                key: cell.strip() for key, cell in zip(keys, row, strict=False) if cell.strip()
            }
            del metadata[keys[place]]
            yield f"{name}:{number}", row[place], metadata


def quotes_are_text(rows: Iterable[Row]) -> bool:
    """Many files with tabs never quote. Then quotes fail to pair, or a pair swallows whole rows."""
    try:
        return any(
            "\n" in cell and cell.count("\t") >= len(row) - 1 > 0 for row in rows for cell in row
        )
    except csv.Error:
        return True


def delimited(
    pieces: Iterable[str],
    again: Callable[[], Iterable[str]],
    name: str,
    column: str | None,
    on_bad_row: OnBadRow = None,
) -> Iterator[Record]:
    """The separator is the one that gives the widest header. `again` reads the file afresh."""
    csv.field_size_limit(2**31 - 1)
    rest = split_lines(pieces)
    top = list(islice(rest, 4 * _HEADER_WITHIN))

    def fit(separator: str) -> tuple[bool, int]:
        rows = [row for row in csv.reader(top, delimiter=separator) if row][:_HEADER_WITHIN]
        if found := _header(rows, column):
            return True, len(rows[found[0]])
        return False, sorted(map(len, rows))[len(rows) // 4] if rows else 0

    separator = max([_NO_SEPARATOR, "\t", ",", ";", "|"], key=fit)
    options: dict[str, Any] = {"delimiter": separator, "strict": True}
    if separator in ("\t", _NO_SEPARATOR) and quotes_are_text(
        csv.reader(split_lines(again()), **options)
    ):
        options["quoting"] = csv.QUOTE_NONE
    options["skipinitialspace"] = separator in ",;"
    yield from _records(
        _rows(chain(top, rest), options, name, on_bad_row), name, column, on_bad_row
    )


def _rows(
    lines: Iterator[str], options: dict[str, Any], name: str, on_bad_row: OnBadRow
) -> Iterator[Row]:
    """A quote that is never closed costs its own line. The lines that it took are read again."""
    taken: list[str] = []
    returned: deque[str] = deque()
    done = 0

    def feed() -> Iterator[str]:
        while line := returned.popleft() if returned else next(lines, ""):
            taken.append(line)
            yield line

    while True:
        try:
            for row in csv.reader(feed(), **options):
                done += len(taken)
                taken.clear()
                yield row
            return
        except csv.Error as error:
            done += 1
            cause = f"the quotes do not pair ({error})"
            fix = 'Close each quote, and write a quote inside a cell as ""'
            _bad_row(FormatError(cause, at=f"{name}:{done}", fix=fix), on_bad_row)
            returned.extendleft(reversed(taken[1:]))
            taken.clear()
            yield []


def _cell(value: object) -> str:
    """A workbook has no integers, so that the year 2020 comes as 2020.0."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def workbook(
    data: bytes, name: str, column: str | None, on_bad_row: OnBadRow = None
) -> Iterator[Record]:
    """Read every sheet that has the column."""
    require("documents", "python_calamine")
    from python_calamine import CalamineWorkbook

    with reading_as("workbook", name):
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            title: [
                [*map(_cell, row)]
                for row in book.get_sheet_by_name(title, load_merged_cells=False).to_python(False)
            ]
            for title in book.sheet_names
        }
    having = [title for title, rows in sheets.items() if _header(rows[:_HEADER_WITHIN], column)]
    for title in having or [title for title, rows in sheets.items() if rows]:
        place = f"{name}:{title}" if len(sheets) > 1 else name
        yield from _records(sheets[title], place, column, on_bad_row)


def json_lines(
    pieces: Iterable[str], name: str, column: str | None, on_bad_row: OnBadRow = None
) -> Iterator[Record]:
    for number, line in enumerate(split_lines(pieces), 1):
        if not line.strip():
            continue
        place = f"{name}:{number}"
        try:
            if on_bad_row:
                check_decoded(line, place)
            cells = _json_cells(line, place)
            text = cells.pop(_text_key(cells, column, place))
        except FormatError as error:
            _bad_row(error, on_bad_row)
            continue
        if text.strip():
            yield place, text, {key: cell for key, cell in cells.items() if cell}


def _json_cells(line: str, place: str) -> dict[str, str]:
    try:
        return {key: _json_cell(value) for key, value in json.loads(line).items()}
    except (ValueError, AttributeError, RecursionError) as error:
        fix = "Write one object on each line"
        raise FormatError(f"this is not a JSON object ({error})", at=place, fix=fix) from error


def _text_key(keys: Collection[str], column: str | None, place: str) -> str:
    column = None if column == LONGEST else column
    wanted = _key(column or "text")
    for key in keys:
        if _key(key) == wanted:
            return key
    raise _no_column(keys, column, place)


def _json_cell(value: object) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False, default=str)


def parquet(
    file: Path | io.BytesIO, name: str, column: str | None, on_bad_row: OnBadRow = None
) -> Iterator[Record]:
    """Rows count from 1. A column of bytes is taken for UTF-8, and is left out of the metadata."""
    require("documents", "pyarrow")
    import pyarrow.parquet

    with reading_as("Parquet", name):
        table = pyarrow.parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
    with table:
        is_shard = SHARD_KEY in (table.schema_arrow.metadata or ())
        columns = ["doc_id", "source", "text"] if is_shard else table.schema_arrow.names
        key = _text_key(columns, column, name)
        for number, row in enumerate(_parquet_rows(table, columns, name), 1):
            place, text = f"{name}:{number}", row.pop(key)
            try:
                text = text.decode() if isinstance(text, bytes) else _parquet_cell(text)
            except UnicodeError:
                _bad_row(FormatError("this text is not UTF-8", at=place), on_bad_row)
                continue
            if text.strip():
                yield place, text, {k: cell for k, v in row.items() if (cell := _parquet_cell(v))}


def _parquet_rows(table: Any, columns: list[str], name: str) -> Iterator[dict[str, Any]]:
    with reading_as("Parquet", name):
        for batch in table.iter_batches(256, columns=columns, use_threads=False):
            yield from batch.to_pylist()


def _parquet_cell(value: object) -> str:
    if isinstance(value, bytes):
        return ""
    return str(value) if isinstance(value, date | time | Decimal) else _json_cell(value)
