"""The commands, and the one place where errors become a line of text.

Only the command that is named gets imported, and it imports the library only when it runs.
"""

import io
import signal
import sys
import warnings
from collections.abc import Mapping
from importlib import import_module
from typing import Any

import click

import syntagma
from syntagma.cli.signatures import command
from syntagma.core.errors import SyntagmaError

# Each name has a summary, and the module with a function of that name, or else more commands.
Commands = Mapping[str, tuple[str, "str | Commands"]]

_HELP = """Natural language processing, from tokens to trees.

\b
Example:
  echo "Asha Verma joined Google in 2007." | syntagma analyze
"""
_TRAINERS: Commands = {
    "tagger": ("A part-of-speech tagger.", "train.taggers"),
    "chunker": ("A chunker or an entity recogniser.", "train.taggers"),
    "classifier": ("A text classifier.", "train.texts"),
    "lm": ("An n-gram language model.", "train.texts"),
    "vectors": ("Word vectors.", "train.texts"),
    "topics": ("A topic model.", "train.texts"),
    "dependency": ("A transition-based dependency parser.", "train.dependencies"),
    "pipeline": ("A whole pipeline, from a UD treebank.", "train.dependencies"),
    "pcfg": ("A probabilistic grammar.", "train.constituents"),
    "dop": ("A data-oriented parser.", "train.constituents"),
    "constituents": ("The constituents of a pipeline.", "train.constituents"),
    "translator": ("A phrase-based translator.", "train.translator"),
}
_RESOURCES: Commands = {
    "list": ("List the packages on this machine.", "data:list_packages"),
    "get": ("Download packages, check them and install them.", "data"),
    "path": ("Print where a package is.", "data"),
}
COMMANDS: Commands = {
    "analyze": ("Find sentences, lemmas, tags, trees and entities in raw text.", "analyze"),
    "parse": ("Parse sentences with your own grammar, or learn why they fail.", "parse"),
    "stats": ("Profile a corpus: its sizes, readability and frequent words.", "stats"),
    "batch": ("Analyse a large corpus on all cores, or on a cluster.", "batch"),
    "index": ("Annotate documents into an index for `query` and `search`.", "index"),
    "query": ("Search an index by word, lemma, tag or syntax.", "query"),
    "search": ("Rank documents by how well they match a query.", "search"),
    "define": ("Look a word up in WordNet.", "define"),
    "evaluate": ("Score any model.", "evaluate"),
    "prove": ("Say whether a formula of logic follows from others.", "prove"),
    "ask": ("Answer a question from documents, or from an SQLite file.", "ask"),
    "summarize": ("Summarise each document.", "summarize"),
    "speak": ("Say a text.", "speak"),
    "transcribe": ("Write down speech.", "transcribe"),
    "chat": ("Talk to ELIZA, a task dialogue or an FAQ.", "chat"),
    "translate": ("Translate text.", "translate"),
    "serve": ("Open the workbench: a page for your browser, and its JSON API.", "serve"),
    "train": ("Train a model on your own data.", _TRAINERS),
    "data": ("Find and fetch corpora and other resources.", _RESOURCES),
}


class _Group(click.Group):
    """Has an empty command for each name, which is enough for help and for a mistyped name."""

    def __init__(self, table: Commands, **settings: Any) -> None:
        listed = [click.Command(name, short_help=summary) for name, (summary, _) in table.items()]
        super().__init__(commands=listed, **settings)
        self._table = table

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self._table]

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, rest = super().resolve_command(ctx, args)[::2]
        if name is None:  # A shell is completing a word.
            return None, None, rest
        summary, place = self._table[name]
        if not isinstance(place, str):
            return name, _Group(place, help=summary), rest
        path, _, function = place.partition(":")
        module = import_module(f"syntagma.cli.{path}")
        kind = getattr(module, "Command", click.Command)
        return name, command(getattr(module, function or name), kind), rest

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # Click's status, 1, would pass for an error.
            sys.exit(128 + signal.SIGINT)


def _report(message: Any, *_: object, **__: object) -> None:
    from syntagma.cli.output import report

    report(message)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # So as to clean up.
    warnings.showwarning = _report
    settings = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
    app = _Group(COMMANDS, help=_HELP, context_settings=settings)
    click.version_option(syntagma.__version__, message="%(prog)s %(version)s")(app)
    try:
        app(prog_name="syntagma")
    except (SyntagmaError, OSError) as error:
        _report(error)
        sys.exit(1)
