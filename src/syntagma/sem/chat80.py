"""SQL on the Chat-80 city database, or any other, for grammars whose meanings are SQL text."""

import sqlite3
from pathlib import Path

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError
from syntagma.core.writing import StrPath
from syntagma.data.resources import find


def sql_query(dbname: StrPath, query: str, *, timeout: float = 30) -> sqlite3.Cursor:
    """Run a SELECT statement, and return a cursor over its rows. Nothing else is let through.

    `dbname` is a path, or a resource such as `corpora/city_database/city.db`.
    """
    from syntagma.sem.database.connection import connect, translated

    place = find(dbname)
    connection = connect(place if isinstance(place, Path) else place.read_bytes(), timeout)
    try:
        with translated(dbname, timeout):
            cursor = connection.execute(check_text(query))
    except BaseException:
        connection.close()
        raise
    if cursor.description is None:
        connection.close()
        raise ArgumentError("the query is empty", fix="Pass a SELECT statement")
    connection.set_progress_handler(None, 0)  # The caller takes the rows at its own pace.
    return cursor
