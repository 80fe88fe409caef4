"""Where a command's results go."""

import codecs
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from syntagma.core.errors import NotationError
from syntagma.core.phrasing import visible
from syntagma.core.rows import Rows, csv_lines
from syntagma.core.writing import write_atomically

_ALIGNED = 1000  # Rows of a table that share their widths.


def say(line: object) -> None:
    """Tell the user something that is not a result."""
    print(line, file=sys.stderr, flush=True)


def report(error: Exception) -> None:
    kept = "\n" if isinstance(error, NotationError) else ""  # It shows the line at fault.
    say(f"syntagma: {visible(str(error), kept)}")


def write_all(pieces: Iterable[str], path: str | None) -> None:
    """Write to standard output, or to a file that appears only once it is whole."""
    if path is None or path == "-":
        sys.stdout.writelines(pieces)
        sys.stdout.flush()  # Here a closed pipe still ends quietly.
        return
    with write_atomically(path) as stream:
        if path.lower().endswith(".csv"):
            stream.write(codecs.BOM_UTF8)  # Without it, Excel reads the file as Windows-1252.
        # A lone surrogate becomes `\ud800`, which JSON reads back as itself.
        stream.writelines(piece.encode("utf-8", "backslashreplace") for piece in pieces)


def written_rows(
    header: Sequence[str], rows: Iterable[Any], kind: str, right: Sequence[int] = (), none: str = ""
) -> Iterator[str]:
    if kind == "csv":
        yield from csv_lines(header, rows)
    elif kind == "jsonl":
        yield from (
            json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False) + "\n"
            for row in rows
        )
    else:
        rest, skipped = iter(rows), 0
        while batch := Rows(header, islice(rest, _ALIGNED), right=right):
            yield repr(batch).split("\n", skipped)[-1] + "\n"
            skipped = 1
        if none and not skipped:
            say(none)
