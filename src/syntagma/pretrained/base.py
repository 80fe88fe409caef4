"""What the task classes share."""

import os
import threading
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar

from syntagma.core.errors import ArgumentError
from syntagma.core.writing import StrPath
from syntagma.pretrained.loading import Source, check_name

M = TypeVar("M", bound="TaskModel")

_SHARING = threading.Lock()


class TaskModel:
    """A pretrained model that does one task, for text of any length."""

    task: ClassVar[str]
    is_exact = True  # Whether the model itself runs, and not its 8-bit copy.

    def __init__(self, source: Source, exact: bool = False, threads: int | None = None) -> None:
        self._arguments = (source, exact, threads)
        self._source, self._exact = source, exact
        self._threads = threads or _usual_threads()
        self.name = source.name
        self.config: dict[str, Any] = source.settings("config.json")
        self._prepare()

    @classmethod
    def load(
        cls,
        name_or_folder: StrPath,
        *,
        revision: str | None = None,
        exact: bool = False,
        threads: int | None = None,
    ) -> Self:
        """Load a hub's model, or a folder's. It runs as an 8-bit copy, which is made once and kept.

        `exact` runs the model itself, in PyTorch. The copy uses `threads`, or else as many as
        OMP_NUM_THREADS says, or else every core.
        """
        if threads is not None and threads < 1:
            raise ArgumentError(f"threads is {threads}", fix="Give 1 or more")
        return cls(Source.find(name_or_folder, revision), exact, threads)

    @cached_property
    def model(self) -> Any:
        """The Transformers model, which is read when it is first needed."""
        return self._source.model(self.task)

    def _prepare(self) -> None:
        raise NotImplementedError

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}, {'exact' if self.is_exact else '8-bit'}>"


def shared(kind: type[M], model: M | StrPath) -> M:
    """Return `model` if it is loaded, or else load it. The last few stay loaded."""
    if isinstance(model, kind):
        return model
    name = check_name(model)
    folder = Path(name).expanduser()
    files = sorted(folder.absolute().iterdir()) if name and folder.is_dir() else []
    stamps = tuple((file, file.stat().st_mtime_ns) for file in files if file.is_file())
    with _SHARING:
        loaded: M = _loaded(kind, model, stamps)  # type: ignore[arg-type]
    return loaded


@lru_cache(4)
def _loaded(kind: Any, name: StrPath, stamps: object) -> Any:
    return kind.load(name)


def _usual_threads() -> int:
    named = os.environ.get("OMP_NUM_THREADS", "")
    return int(named) if named.isdecimal() else 0  # With 0, the runtime counts the cores.
