"""Compiled forms of outside resources, kept in the user's cache folder."""

import hashlib
import os
import zipfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, TypeVar

from syntagma.core import container
from syntagma.core.container import Arrays
from syntagma.core.errors import FileError, ModelError

T = TypeVar("T")

_LONGEST_WAIT = 120  # Seconds for another process, after which this one does the work too.


def folder() -> Path:
    """Return SYNTAGMA_CACHE, or else the usual place on this system."""
    if named := os.environ.get("SYNTAGMA_CACHE"):
        return Path(named)
    import platformdirs

    return platformdirs.user_cache_path("syntagma")


def compiled(
    kind: str,
    version: int,
    sources: Sequence[Any],
    make: Callable[[], tuple[Any, Arrays]],
    use: Callable[[Any, Arrays], T],
) -> T:
    """Return `use(*make())`, from a mapped file if `sources` are as they were when it was made.

    A file that is stale or damaged is made again. Where none can be kept, memory serves.
    """
    files = [Path(str(s.root.filename)) if isinstance(s, zipfile.Path) else s for s in sources]
    places = "\n".join([str(version), *(str(file.absolute()) for file in files), str(sources[0])])
    name = f"{kind}-{hashlib.sha256(os.fsencode(places)).hexdigest()[:16]}".replace(" ", "-")
    path = folder() / name
    stamp = [[status.st_size, status.st_mtime_ns] for status in map(os.stat, files)]

    def kept() -> T | None:
        with suppress(FileError, ModelError), container.load(path, kind, version) as (data, arrays):
            if data["stamp"] == stamp:
                return use(data["content"], arrays)
        return None

    if (found := kept()) is not None:
        return found
    from filelock import FileLock

    with ExitStack() as held:
        with suppress(OSError):  # The lock only saves work: writing is atomic without it.
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(f"{path}.lock", timeout=_LONGEST_WAIT))
        if (found := kept()) is not None:
            return found
        content, arrays = make()
        with suppress(OSError):
            container.save(path, kind, version, {"stamp": stamp, "content": content}, arrays)
        found = kept()
        return use(content, arrays) if found is None else found
