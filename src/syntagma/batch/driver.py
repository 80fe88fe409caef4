"""The driver: it reads all the input, hands it out, and writes all the output."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from syntagma.batch import crashes, planning
from syntagma.batch.folder import AFRESH, Output, check_ours, opened
from syntagma.batch.items import Item, Shard
from syntagma.batch.pools import Pool, cluster_pool, local_pool
from syntagma.batch.recipe import Recipe, chosen_model, header_of
from syntagma.core.checks import check_count, require, warn
from syntagma.core.errors import ArgumentError, FileError, choices
from syntagma.core.reading import ERRORS, decode
from syntagma.core.writing import StrPath
from syntagma.pipeline.layers import Layers, layer_names
from syntagma.pipeline.threads import usable_cores

FORMATS = ("parquet", "conllu")
LARGEST_SHARD_SIZE = 100_000_000
TIMEOUT = 600

_AHEAD = 3  # Shards handed out for each worker, which is what bounds the driver's memory.


class Report(NamedTuple):
    """What is in a batch's folder. Of its `shards`, `reused` were there from an earlier run."""

    folder: Path
    documents: int
    tokens: int
    shards: int
    reused: int
    errors: int

    @property
    def error_file(self) -> Path:
        return self.folder / ERRORS


def annotate(
    inputs: StrPath | Iterable[StrPath],
    folder: StrPath,
    *,
    format: str = "parquet",
    cluster: str | None = None,
    workers: int | None = None,
    model: StrPath | None = None,
    layers: Layers = None,
    pretokenized: bool = False,
    threads: int = 1,
    column: str | None = None,
    encoding: str | None = None,
    shard_size: int | None = None,
    timeout: float = TIMEOUT,
    replace: bool = False,
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Analyse files, folders and URLs into shards of `parquet` or `conllu` in a folder.

    The work is done by `workers` processes, one for each core by default, or by the Dask `cluster`
    at an address. `model` is a language, `auto` or a path. `shard_size` is in characters.

    The same call resumes a run that stopped. With other input or settings it is refused, unless
    you `replace` the shards. A bad document goes to the report's `error_file`, and so does one
    that takes over `timeout` seconds.
    """
    if format not in FORMATS:
        raise ArgumentError(f"there is no format {format!r}", fix=choices(str(format), FORMATS))
    if cluster is not None and workers is not None:
        raise ArgumentError("a cluster has its own workers", fix="Leave out --workers")
    cores = max(1, usable_cores() // check_count("threads", threads))
    workers = cores if workers is None else check_count("workers", workers)
    if shard_size is not None:
        shard_size = check_count("shard_size", shard_size, most=LARGEST_SHARD_SIZE)
    if not timeout > 0:
        raise ArgumentError(f"the timeout is {timeout}", fix="Give a number of seconds above 0")
    list(decode([], "", encoding))  # This refuses an encoding that does not exist.
    if format == "parquet":
        require("batch", "pyarrow")
    check_ours(target := Path(folder))
    files = planning.distinct_files(
        [inputs] if isinstance(inputs, str | PathLike) else inputs, target
    )

    own_model, model_name = chosen_model(model)
    names = None if layers is None else sorted(set(layer_names(layers)))
    recipe = Recipe(format, own_model, names, pretokenized, encoding, threads)
    pipeline = recipe.pipeline()
    installed = recipe.installed(pipeline)
    settings: dict[str, object] = {"format": format, "model": model_name, "layers": names}
    settings |= {"pretokenized": pretokenized, "column": column, "encoding": encoding}
    settings |= {"shard_size": shard_size, **installed}
    reader = planning.Reader(
        pipeline, pretokenized, shard_size, column=column, encoding=encoding, progress=progress
    )
    plan = planning.shards(chain.from_iterable(map(reader.items, files)), shard_size)
    terms = pickle.dumps((recipe, installed)), timeout

    # The pool comes first, so that a wrong address leaves the folder as it is.
    with (
        local_pool(*terms, workers) if cluster is None else cluster_pool(*terms, cluster) as pool,
        opened(target, header_of(pipeline), settings, replace) as output,
    ):
        written = _run(_missing(plan, output), pool, output)
        output.finish()
    entries, shards = output.journal.entries, len(output.journal.shards())
    documents, tokens = sum(x.documents for x in entries), sum(x.tokens for x in entries)
    return Report(
        target, documents, tokens, shards, shards - written, sum(x.errors for x in entries)
    )


def _missing(plan: Iterable[list[Item]], output: Output) -> Iterator[tuple[int, str, list[Item]]]:
    """Yield the shards to be made. A new one comes only once all the old ones' input is checked."""
    journal = output.journal
    old, number = list(journal.entries), -1

    def changed(how: str) -> FileError:
        return FileError(
            f"the input {how} since these shards were made", at=journal.folder, fix=AFRESH
        )

    for number, items in enumerate(plan):
        digest = planning.digest(items)
        if number >= len(old):
            if journal.is_finished:
                raise changed(f"has grown by {items[0].source}")
            yield number, digest, items
        elif digest != old[number].input:
            first, last = items[0].source, items[-1].source
            place = f"in {first}" if first == last else f"between {first} and {last}"
            raise changed(f"has changed {place}, in its text or its names,")
        elif output.has_lost(number):
            yield number, digest, items
    if number + 1 < len(old):
        raise changed("has shrunk")


def _run(jobs: Iterable[tuple[int, str, list[Item]]], pool: Pool, output: Output) -> int:
    """Return how many files were written."""
    running: deque[tuple[int, str, Callable[[], Shard]]] = deque()
    said: set[str] = set()

    def finish_oldest() -> bool:
        number, digest, finished = running.popleft()
        output.add(number, digest, shard := finished())
        for warning in shard.warnings:
            if warning.cause not in said:
                said.add(warning.cause)
                warn(warning)
        return bool(shard.content)

    written = 0
    for number, digest, items in jobs:
        running.append((number, digest, crashes.started(pool, items)))
        while len(running) > _AHEAD * pool.size():
            written += finish_oldest()
    while running:
        written += finish_oldest()
    return written
