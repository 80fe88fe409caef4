"""From the bytes of a request to those of its answer, whatever the library raises or warns."""

import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from syntagma.core.errors import (
    LanguageError,
    LimitError,
    MissingExtraError,
    MissingResourceError,
    NotationError,
    SyntagmaError,
    choices,
)
from syntagma.wordnet.entries import NoEntryError
from syntagma.workbench import limits
from syntagma.workbench.messages import Answer, Record, Reply, Request, as_json, refusal

_LONGEST_MESSAGE = 2000
_MOST_WARNINGS = 20


@contextmanager
def collecting_warnings() -> Iterator[list[str]]:
    """The list is filled as the block ends. A worker has one thread, so they are its own."""
    messages: list[str] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        yield messages
    ours = (str(each.message) for each in caught if isinstance(each.message, SyntagmaError))
    messages += [*dict.fromkeys(ours)][:_MOST_WARNINGS]


def perform(
    job: Callable[..., Record | Reply], kind: type[Request] | None = None, body: bytes = b""
) -> Reply:
    """Call a job, with the request of this `kind` if it takes one."""
    try:
        requests = [kind.model_validate_json(body)] if kind else []
    except ValidationError as error:
        return invalid(error, kind or Request)
    try:
        with collecting_warnings() as warned:
            result = job(*requests)
        if isinstance(result, Answer):
            result.warnings = [*result.warnings, *warned]
        if isinstance(result, Record):
            result = Reply(as_json(result.model_dump(exclude_unset=True)))
    except Exception as error:
        return _refusal_for(error, kind or Request)
    if len(result.body) > limits.ANSWER:
        cause = f"the answer would be over {limits.ANSWER // limits.MB} MB"
        return refusal("limit", cause, "Ask for less at a time")
    return result


def invalid(error: ValidationError, kind: type[Request]) -> Reply:
    """Describe the first fault, without repeating what was sent. A misspelt key comes first."""
    faults = error.errors(include_url=False, include_input=False)
    fault: Any = min(faults, key=lambda each: each["type"] != "extra_forbidden")
    if fault["type"] == "json_invalid":
        cause = f"the body is not JSON that can be read: {fault['ctx']['error']}"
        return refusal("bad-json", cause, "Send one object, in UTF-8, with no lone surrogate")
    # The other parts of a place name the members of a union.
    parts = [*fault["loc"][:1], *(part for part in fault["loc"][1:] if isinstance(part, int))]
    field = ".".join(map(str, parts))[:100] or None
    if fault["type"] == "extra_forbidden":
        cause, fix = f"there is no field {field!r}", choices(field or "", kind.model_fields)
        return refusal("invalid", cause, fix, field=field, message=_worded(cause, fix))
    if fault["type"] == "string_too_long":
        cause = f"{field} has over {fault['ctx']['max_length']:,} characters"
        fix = "Send it in parts, or use the command line"
        return refusal("too-large", cause, fix, field=field, message=_worded(cause, fix))
    cause = fault["msg"][0].lower() + fault["msg"][1:]
    return refusal("invalid", cause, field=field, message=f"{field or 'the body'}: {cause}")


def _worded(cause: str, fix: str) -> str:
    return str(SyntagmaError(cause, fix=fix))


def _refusal_for(error: Exception, kind: type[Request]) -> Reply:
    if isinstance(error, MemoryError):
        return refusal("memory-limit", "this needs more memory than there is", "Ask for less")
    if isinstance(error, RecursionError):
        return refusal("limit", "this is nested too deep")
    if not isinstance(error, SyntagmaError):
        traceback.print_exception(error)
        return refusal("internal", "this is a fault in Syntagma", "The server's output has more")
    details: dict[str, Any] = {"message": str(error)[:_LONGEST_MESSAGE]}
    source = (error.at or "").partition(":")[0].strip("<>")
    if source.partition(".")[0] in kind.model_fields:
        details["field"] = source
    if isinstance(error, NotationError):
        details |= {"line": error.line, "column": error.column, "width": error.width}
    fix = error.fix and error.fix[:_LONGEST_MESSAGE]
    return refusal(_code(error), error.cause[:_LONGEST_MESSAGE], fix, **details)


def _code(error: SyntagmaError) -> str:
    if isinstance(error, LanguageError | NoEntryError):
        return "invalid"
    if isinstance(error, MissingResourceError | MissingExtraError):
        return "missing"
    if isinstance(error, NotationError):
        return "notation"
    return "limit" if isinstance(error, LimitError) else "invalid"
