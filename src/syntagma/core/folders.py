"""A folder whose files never change, and count only once its manifest names them."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from syntagma.core.errors import FileError

_WRITTEN = re.compile(r"[0-9a-f]{12}(-\d+\.segment|\.postings)|\.[0-9a-f]{12}\.part")


def _is_ours(file: Path) -> bool:
    return bool(_WRITTEN.fullmatch(file.name)) or file.name.startswith(".")


@contextmanager
def writing(
    manifest: Path, named: Callable[[Path], Collection[str]], patience: float = 0
) -> Iterator[None]:
    """Hold the lock of a manifest's folder. Afterwards, remove the files that are not `named`."""
    from filelock import FileLock, Timeout

    folder = manifest.parent
    if folder.is_file() or (
        folder.exists() and not manifest.exists() and not all(map(_is_ours, folder.iterdir()))
    ):
        cause = "this is neither an index nor an empty folder"
        if any(folder.glob("*.syntagma")):
            cause = "this is an index of another kind"
        raise FileError(cause, at=folder, fix="Name a new folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / ".lock").acquire(timeout=patience)
    except Timeout as error:
        cause = "another build is writing this index"
        raise FileError(cause, at=folder, fix="Wait for it") from error
    except OSError as error:
        raise FileError(f"cannot write it: {error.strerror}", at=folder) from error
    with lock:
        try:
            yield
        finally:
            kept = named(folder) if manifest.exists() else ()
            for file in list(folder.iterdir()):
                with suppress(OSError):  # Windows keeps a file that a reader has open.
                    if _WRITTEN.fullmatch(file.name) and file.name not in kept:
                        file.unlink()
