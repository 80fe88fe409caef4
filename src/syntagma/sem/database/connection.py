"""Connections that can only read, and only for so long."""

import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path

from syntagma.core.errors import ArgumentError, FileError, FormatError, LimitError

_READING = {
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
}
_DESCRIBING = {"table_xinfo", "foreign_key_list", "data_version"}


def _authorize(action: int, name: str | None, *_: str | None) -> int:
    allowed = action in _READING or (action == sqlite3.SQLITE_PRAGMA and name in _DESCRIBING)
    return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY


class Connection(sqlite3.Connection):
    def allow(self, seconds: float) -> None:
        """Stop any statement that is still running after so many seconds from now."""
        deadline = time.monotonic() + seconds
        self.set_progress_handler(lambda: time.monotonic() > deadline, 20_000)

    def __del__(self) -> None:
        self.close()


def connect(source: Path | bytes, timeout: float) -> Connection:
    """Open a file, or the bytes of one, for reading. A missing file is not created."""
    if isinstance(source, Path) and not source.is_file():
        cause = "this is a folder" if source.is_dir() else "there is no such file"
        raise FileError(cause, at=source, fix="Name an SQLite file")
    address = f"{source.resolve().as_uri()}?mode=ro" if isinstance(source, Path) else ":memory:"
    with translated(source if isinstance(source, Path) else None, timeout):
        connection = sqlite3.connect(address, uri=True, factory=Connection, check_same_thread=False)
        if isinstance(source, bytes):
            connection.deserialize(source)
    connection.text_factory = lambda raw: raw.decode(errors="replace")
    connection.set_authorizer(_authorize)
    connection.allow(timeout)
    return connection


@contextmanager
def translated(path: object, timeout: float) -> Iterator[None]:
    """Turn SQLite's errors into ours."""
    started = time.monotonic()
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if code == sqlite3.SQLITE_INTERRUPT:
            if time.monotonic() - started < timeout / 2:  # SQLite swallows Ctrl-C in a handler.
                raise KeyboardInterrupt from None
            cause = f"the query ran for more than {timeout:g} s"
            raise LimitError(cause, at=path, fix="Pass a larger timeout") from None
        if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            cause = "this is not an SQLite database, or it is damaged or encrypted"
            raise FormatError(cause, at=path, fix="Name an SQLite file") from None
        if code == sqlite3.SQLITE_AUTH or "not authorized" in str(error):
            cause = "the database is open for reading only"
            raise ArgumentError(cause, at=path, fix="Pass a SELECT statement") from None
        if code == sqlite3.SQLITE_ERROR:
            raise ArgumentError(f"SQLite cannot run the query: {error}", at=path) from None
        raise FileError(f"cannot read the database: {error}", at=path) from None


@lru_cache(4096)
def quoted(name: str) -> str:
    """Return the name of a table or a column as SQL, in quotes only if it needs them.

    >>> print(quoted("city"), quoted("order"), quoted('a "b" c'))
    city "order" "a ""b"" c"
    """
    safe = '"' + name.replace('"', '""') + '"'
    if not re.fullmatch("[A-Za-z_][A-Za-z0-9_]*", name):
        return safe
    probe = f"WITH {safe} AS (SELECT 7 AS {safe}) SELECT {name} FROM {name} WHERE {name} = 7"
    with closing(sqlite3.connect(":memory:")) as scratch:  # SQLite knows its own keywords.
        try:
            return name if scratch.execute(probe).fetchall() == [(7,)] else safe
        except sqlite3.Error:
            return safe
