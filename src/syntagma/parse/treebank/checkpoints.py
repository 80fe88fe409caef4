"""How far a long training has come, so that the same call can go on from there."""

import hashlib
from pathlib import Path
from typing import Any

from syntagma.core import container
from syntagma.core.writing import StrPath, check_writable

_KIND, _VERSION = "grammar checkpoint", 1


class Checkpoint:
    """Does nothing without a path. `run` is all that the result depends on."""

    def __init__(self, path: StrPath | None, *run: object) -> None:
        self._path = path
        if path is not None:
            check_writable(path)
            self._run = hashlib.sha256(ascii(run).encode()).hexdigest()

    def kept(self) -> Any:
        """Return what this run last kept, or None. Another run's checkpoint is passed over."""
        if self._path is None or not Path(self._path).exists():
            return None
        with container.load(self._path, _KIND, _VERSION) as (data, _):
            return data["state"] if data["run"] == self._run else None

    def keep(self, state: object) -> None:
        if self._path is not None:
            container.save(self._path, _KIND, _VERSION, {"run": self._run, "state": state}, {})
