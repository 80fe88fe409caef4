"""`syntagma index`."""

from typing import Annotated

from syntagma.cli import options
from syntagma.cli.inputs import Files, Inputs
from syntagma.cli.output import say
from syntagma.cli.signatures import Option
from syntagma.core.phrasing import counted


def index(
    output: Annotated[str, options.destination("DIR", "The index's folder.")],
    files: Files = None,
    layers: Annotated[
        str | None,
        Option(
            metavar="A,B",
            help="Only these of tags, morphology, lemmas, dependencies, entities; or tokens alone, "
            "which is the fastest.",
        ),
    ] = None,
    column: options.Column = None,
    replace: Annotated[bool, Option("--replace", help="Start afresh instead of adding.")] = False,
    lang: options.Lang = None,
    model: options.Model = None,
    threads: options.Threads = 1,
    encoding: options.Encoding = None,
) -> None:
    """Annotate documents into an index for `query` and `search`, or add them to one.

    \b
    Examples:
      syntagma index papers/ -o papers.index --threads 4
      syntagma index crawl.jsonl.gz --column body --layers tokens -o crawl.index
    """
    from syntagma.query import CorpusIndex

    inputs = Inputs(files, None)
    with inputs.reading() as watching:
        built = CorpusIndex.build(
            inputs.paths,
            output,
            layers=layers,
            model=options.model_or_language(lang, model),
            threads=threads,
            replace=replace,
            column=column,
            encoding=encoding,
            **watching,
        )
    say(f"{output} now has {counted(len(built), 'token')}.")
    inputs.finish()
