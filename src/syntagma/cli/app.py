"""The commands, and the one place where errors become a line of text.

A command imports the library only when it runs, so that `--help` is quick.
"""

import io
import signal
import sys
import warnings
from typing import Annotated, Any

import typer

import syntagma
from syntagma.cli import (
    analyze,
    ask,
    batch,
    chat,
    corpora,
    data,
    define,
    evaluate,
    parse,
    prove,
    query,
    search,
    serve,
    speech,
    summarize,
    train,
    train_parsers,
    train_translator,
    translate,
)
from syntagma.cli.output import report
from syntagma.core.errors import SyntagmaError

_PLAIN: dict[str, Any] = {
    "no_args_is_help": True,
    "add_completion": False,
    "rich_markup_mode": None,
    "pretty_exceptions_enable": False,
    "context_settings": {"help_option_names": ["-h", "--help"], "max_content_width": 100},
}

app = typer.Typer(**_PLAIN)
app.command()(analyze.analyze)
app.command()(parse.parse)
app.command()(corpora.stats)
app.command()(batch.batch)
app.command()(corpora.index)
app.command()(query.query)
app.command()(search.search)
app.command()(define.define)
app.command()(evaluate.evaluate)
app.command(cls=prove.Command)(prove.prove)
app.command()(ask.ask)
app.command()(summarize.summarize)
app.command()(speech.speak)
app.command()(speech.transcribe)
app.command()(chat.chat)
app.command()(translate.translate)
app.command()(serve.serve)
trainers = typer.Typer(help="Train a model on your own data.", **_PLAIN)
for trainer in "tagger chunker classifier lm vectors topics dependency pipeline".split():
    trainers.command()(getattr(train, trainer))
trainers.command()(train_parsers.pcfg)
trainers.command()(train_parsers.dop)
trainers.command()(train_parsers.constituents)
trainers.command()(train_translator.translator)
app.add_typer(trainers, name="train")
resources = typer.Typer(help="Find and fetch corpora and other resources.", **_PLAIN)
resources.command("list")(data.list_packages)
resources.command()(data.get)
resources.command()(data.path)
app.add_typer(resources, name="data")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"syntagma {syntagma.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Natural language processing, from tokens to trees.

    \b
    Example:
      echo "Asha Verma joined Google in 2007." | syntagma analyze
    """


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # So as to clean up.
    warnings.showwarning = lambda message, *_, **__: report(message)
    try:
        app(prog_name="syntagma")
    except (SyntagmaError, OSError) as error:
        report(error)
        sys.exit(1)
