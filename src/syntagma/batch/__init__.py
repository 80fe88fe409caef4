"""Analysing more text than one process can, into shards. A run that stops can be resumed."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.batch.driver import Report as Report, annotate as annotate
    from syntagma.batch.processes import WorkerError as WorkerError
    from syntagma.batch.reading import read_shards as read_shards
else:  # Dask's scheduler and workers import this package, and need neither NumPy nor a model.
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {"driver": "Report annotate", "processes": "WorkerError", "reading": "read_shards"},
    )
