"""Fetching an address that the user gave. Nothing else uses the network."""

from collections.abc import Iterator
from typing import Any

from syntagma.core.errors import FileError

LARGEST = 4 << 30  # Bytes.
_PATIENCE = 30  # Seconds of silence.


def is_url(path: object) -> bool:
    return isinstance(path, str) and path.lower().startswith(("http://", "https://"))


def _failed(url: str, error: Exception) -> FileError:
    cause = f"cannot fetch it: {getattr(error, 'reason', error)}"
    return FileError(cause, at=url, fix="Check the address and the connection")


def open_url(url: str) -> Any:
    import string
    from http.client import HTTPException
    from urllib.parse import quote
    from urllib.request import Request, urlopen

    try:
        request = Request(quote(url, string.punctuation), headers={"User-Agent": "syntagma"})
        return urlopen(request, timeout=_PATIENCE)
    except (OSError, ValueError, HTTPException) as error:
        raise _failed(url, error) from error


def url_blocks(response: Any, url: str) -> Iterator[bytes]:
    from http.client import HTTPException

    size = 0
    try:
        with response:
            while size <= LARGEST and (block := response.read(1 << 16)):
                size += len(block)
                yield block
    except (OSError, HTTPException) as error:
        raise _failed(url, error) from error
    if size > LARGEST:
        raise FileError("it is over 4 GB", at=url, fix="Save it to a file first")
    if getattr(response, "length", None):
        raise FileError("the connection closed before its end", at=url, fix="Try again")
