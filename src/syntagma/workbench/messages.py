"""What all requests and answers share, and the one shape of an error."""

import json
import math
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field

from syntagma.core.rows import Rows, shown
from syntagma.core.tables import Table as TextTable
from syntagma.workbench import limits

JSON = "application/json"

Text = Annotated[str, Field(max_length=limits.TEXT)]
Line = Annotated[str, Field(max_length=limits.LINE)]
Name = Annotated[str, Field(max_length=200)]
Markup = Annotated[str, Field(description="SVG or HTML, in which users' text is escaped.")]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


def example(**body: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [body]})


class Record(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Answer(Record):
    warnings: list[str] = Field(default_factory=list)


class Table(Record):
    header: list[str]
    rows: list[list[str | int | float]]
    right: list[int]
    """The columns that line up on the right."""
    total: int
    """The number of rows before any limit."""

    @classmethod
    def of(cls, table: Rows[Any] | TextTable, limit: int | None = None) -> Self:
        rows: Sequence[Any] = table.rows if isinstance(table, TextTable) else table
        cells = [[*map(_cell, row)] for row in rows[:limit]]
        return cls(header=[*table.header], rows=cells, right=[*table.right], total=len(rows))


class TableAnswer(Table, Answer):
    pass


def _cell(value: object) -> str | int | float:
    return value if isinstance(value, int | float) and math.isfinite(value) else shown(value)


class Reply(NamedTuple):
    """An HTTP response, as it crosses from a worker."""

    body: bytes
    status: int = 200
    media_type: str = JSON
    headers: Mapping[str, str] | None = None


def encoded(text: str) -> bytes:
    """A lone surrogate becomes `\\ud800`, which JSON reads back as itself."""
    return text.encode("utf-8", "backslashreplace")


def as_json(value: object) -> bytes:
    return encoded(json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False))


class Fault(Record):
    code: str
    """What kind of fault it is, such as `invalid`, `notation` or `time-limit`."""
    message: str
    """The place, the cause and the fix. It may have several lines."""
    cause: str
    fix: str | None = None
    field: str | None = None
    """The part of the request that is at fault, such as `grammar` or `assumptions.2`."""
    line: int | None = None
    column: int | None = None
    width: int | None = None


class Failure(Record):
    """The request was refused. The status is 4xx, unless the fault is the server's."""

    error: Fault


STATUSES = {
    "bad-json": 400,
    "forbidden": 403,
    "not-found": 404,
    "wrong-method": 405,
    "slow-body": 408,
    "too-large": 413,
    "wrong-type": 415,
    "invalid": 422,
    "notation": 422,
    "limit": 422,
    "time-limit": 422,
    "memory-limit": 422,
    "missing": 424,
    "busy": 429,
    "internal": 500,
    "stopping": 503,
}


def refusal(code: str, cause: str, fix: str | None = None, **details: Any) -> Reply:
    message = cause[:1].upper() + cause[1:] + (f". {fix}." if fix else ".")
    fault = Fault(code=code, cause=cause, fix=fix, **{"message": message, **details})
    headers = {"retry-after": "1"} if code == "busy" else None
    return Reply(as_json(Failure(error=fault).model_dump()), STATUSES[code], JSON, headers)
