"""`syntagma batch`."""

import json
import sys
from contextlib import nullcontext
from enum import StrEnum
from itertools import islice
from typing import Annotated

from syntagma.cli import options
from syntagma.cli.inputs import Files, Inputs
from syntagma.cli.output import report, say
from syntagma.cli.signatures import Option
from syntagma.core.errors import FileError, SyntagmaError
from syntagma.core.phrasing import counted
from syntagma.core.reading import STANDARD_INPUT

_SHOWN = 3  # Of the failures.
_SOME_FAILED = 3  # The status. After 1, the same command may get further.


class Format(StrEnum):
    parquet = "parquet"
    conllu = "conllu"


def batch(
    output: Annotated[str, options.destination("DIR", "The folder of shards.")],
    files: Files = None,
    form: Annotated[Format, Option("--format")] = Format.parquet,
    workers: Annotated[
        int | None, Option(metavar="N", help="How many processes. [default: one for each core]")
    ] = None,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Use the workers of this Dask scheduler.")
    ] = None,
    column: options.Column = None,
    lang: options.Lang = None,
    model: options.Model = None,
    layers: options.Layers = None,
    pretokenized: options.Pretokenized = False,
    threads: Annotated[int, Option(metavar="N", help="How many threads each process uses.")] = 1,
    encoding: options.Encoding = None,
    shard_size: Annotated[
        int | None,
        Option(metavar="N", help="Characters in a shard. [default: growing with the input]"),
    ] = None,
    timeout: Annotated[
        float, Option(metavar="S", help="Give up on a document after S seconds.")
    ] = 600,
    replace: Annotated[bool, Option("--replace", help="Start afresh instead of resuming.")] = False,
) -> None:
    """Analyse a large corpus into shards, on all cores or on a cluster. Run it again to resume.

    The exit status is 3 if it finished, but some documents failed.

    \b
    Examples:
      syntagma batch corpus/ -o shards
      syntagma batch crawl.jsonl.gz --column body -o shards --format conllu
      syntagma batch corpus/ -o shards --cluster tcp://10.0.0.1:8786
    """
    # Listing millions of files takes a while, so it is done here only for a bar that is seen.
    inputs = Inputs(files, None) if sys.stderr.isatty() or not files else None
    from syntagma.batch import annotate

    with inputs.reading() if inputs else nullcontext({"progress": None}) as watching:
        done = annotate(
            files or STANDARD_INPUT,
            output,
            format=str(form),
            cluster=cluster,
            workers=workers,
            model=options.model_or_language(lang, model),
            layers=layers,
            pretokenized=pretokenized,
            threads=threads,
            column=column,
            encoding=encoding,
            shard_size=shard_size,
            timeout=timeout,
            replace=replace,
            progress=watching["progress"],
        )
    if done.errors:
        with done.error_file.open(encoding="utf-8") as lines:
            for first in map(json.loads, islice(lines, _SHOWN)):
                report(SyntagmaError(first["reason"], at=first["source"]))
        say(f"{counted(done.errors, 'document')} failed: see {done.error_file}")
    if not done.documents:
        cause = "every document failed" if done.errors else "the input has no text"
        raise FileError(f"{cause}, so nothing was analysed", at=output)
    counts = f"{counted(done.documents, 'document')} and {counted(done.tokens, 'token')}"
    reused = f" ({done.reused:,} from an earlier run)" * bool(done.reused)
    say(f"{output} has {counts} in {counted(done.shards, 'shard')}{reused}.")
    if done.errors:
        sys.exit(_SOME_FAILED)
