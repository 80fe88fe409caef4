"""A progress bar."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(
    total: int | None, *, hidden: bool = False
) -> Iterator[Callable[[int], object] | None]:
    """Show a bar of bytes, if standard error is a terminal."""
    if hidden or not sys.stderr.isatty():
        yield None
        return
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        *(bars.BarColumn(), bars.DownloadColumn(), bars.TimeRemainingColumn()),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda size: bar.advance(task, size)
