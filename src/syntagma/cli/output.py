"""Where a command's results and its progress go."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from syntagma.core.writing import write_atomically


def write_all(pieces: Iterable[str], path: str | None) -> None:
    """Write to standard output, or to a file that appears only once it is whole."""
    if path is None:
        sys.stdout.writelines(pieces)
        sys.stdout.flush()  # Here a closed pipe still ends quietly.
        return
    with write_atomically(path) as stream:
        # A lone surrogate becomes `\ud800`, which JSON reads back as itself.
        stream.writelines(piece.encode("utf-8", "backslashreplace") for piece in pieces)


@contextmanager
def progress(total: int | None, *, to_screen: bool) -> Iterator[Callable[[int], object] | None]:
    """Show a bar of bytes on a terminal, unless the results are being printed there."""
    if not sys.stderr.isatty() or (to_screen and sys.stdout.isatty()):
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
