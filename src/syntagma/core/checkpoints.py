"""The state of a training run, in the file container, so that the run can go on after a stop."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from syntagma.core import container
from syntagma.core.writing import StrPath

_KIND, _VERSION = "training checkpoint", 1


class Checkpoint:
    """The file of the run that has these JSON `settings` and this `data`. No path keeps nothing."""

    def __init__(self, path: StrPath | None, settings: object, *data: NDArray[Any]) -> None:
        self.path = path
        digest = hashlib.sha256(json.dumps(settings).encode())
        for array in data if path else ():
            digest.update(array.tobytes())
        self._identity = digest.hexdigest()

    def save(self, passes: int, arrays: container.Arrays) -> None:
        if self.path:
            data = {"identity": self._identity, "passes": passes}
            container.save(self.path, _KIND, _VERSION, data, arrays)

    @contextmanager
    def restoring(self) -> Iterator[tuple[int, container.Arrays]]:
        """Yield the passes done and their arrays: none, if the file is missing or another run's."""
        if not self.path or not Path(self.path).exists():
            yield 0, {}
            return
        with container.load(self.path, _KIND, _VERSION) as (data, arrays):
            yield (int(data["passes"]), arrays) if data["identity"] == self._identity else (0, {})
