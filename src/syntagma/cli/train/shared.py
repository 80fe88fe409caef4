"""The options, the first step and the last step of all training."""

from typing import Annotated, Any

from syntagma.cli import options
from syntagma.cli.output import say, write_all
from syntagma.cli.reading import Reading
from syntagma.cli.signatures import Argument, Option
from syntagma.core.errors import ArgumentError
from syntagma.core.reading import find_files
from syntagma.core.writing import check_writable

Files = Annotated[list[str] | None, Argument(metavar="FILE...", help="What to learn from.")]
Train = Annotated[list[str] | None, Option(metavar="FILE", help="The same. It may be repeated.")]
Saved = Annotated[str, options.destination("MODEL", "The file to write.")]
Dev = Annotated[str | None, Option(metavar="FILE", help="Data to score the model on.")]
Seed = Annotated[int, Option(metavar="N", help="Chooses among equally good runs.")]
Epochs = Annotated[int, Option(metavar="N", help="Passes over the data.")]
Language = Annotated[
    str | None, options.language("Whose rules split the text. [default: en, or by its script]")
]


def sources(
    files: list[str] | None, train: list[str] | None, output: str, *others: str | None
) -> list[str]:
    """Check all the paths before any work is done. `others` are further files that are read."""
    if not (paths := [*(files or ()), *(train or ())]):
        raise ArgumentError("there is nothing to learn from", fix="Name a file, or - for stdin")
    check_writable(output, find_files([*paths, *filter(None, others)]))
    return paths


def finish(model: Any, output: str, dev: str | None = None, **reading: Any) -> None:
    model.save(output)
    say(f"Wrote {output}. Use it with: syntagma analyze FILE --model {output}")
    if dev:
        from syntagma.cli import scoring

        write_all([scoring.of_saved(output, [dev], Reading(**reading)).text()], None)
