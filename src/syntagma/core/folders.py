"""A folder whose files never change, and count only once its manifest names them."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from syntagma.core.errors import FileError

DRAFT = re.compile(r"\.[0-9a-f]{12}\.part")  # What `write_atomically` leaves if it is killed.

_WRITTEN = re.compile(rf"[0-9a-f]{{12}}(-\d+\.segment|\.postings)|{DRAFT.pattern}")


def _is_ours(file: Path) -> bool:
    return bool(_WRITTEN.fullmatch(file.name)) or file.name.startswith(".")


@contextmanager
def locked(folder: Path, if_taken: str, patience: float = 0) -> Iterator[None]:
    """Make a folder, and hold its lock. The system frees it if this process is killed."""
    from filelock import FileLock, Timeout

    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / ".lock").acquire(timeout=patience)
    except Timeout as error:
        raise FileError(if_taken, at=folder, fix="Wait for it") from error
    except OSError as error:
        raise FileError(f"cannot write it: {error.strerror}", at=folder) from error
    with lock:
        yield


@contextmanager
def writing(
    manifest: Path, named: Callable[[Path], Collection[str]], patience: float = 0
) -> Iterator[None]:
    """Hold the lock of a manifest's folder. Afterwards, remove the files that are not `named`."""
    folder = manifest.parent
    if folder.is_file() or (
        folder.exists() and not manifest.exists() and not all(map(_is_ours, folder.iterdir()))
    ):
        cause = "this is neither an index nor an empty folder"
        if any(folder.glob("*.syntagma")):
            cause = "this is an index of another kind"
        raise FileError(cause, at=folder, fix="Name a new folder")
    with locked(folder, "another build is writing this index", patience):
        try:
            yield
        finally:
            kept = named(folder) if manifest.exists() else ()
            for file in list(folder.iterdir()):
                with suppress(OSError):  # Windows keeps a file that a reader has open.
                    if _WRITTEN.fullmatch(file.name) and file.name not in kept:
                        file.unlink()
