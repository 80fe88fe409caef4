"""Choosing cases, and keeping the table up to date as they run."""

import sys
import warnings
from collections.abc import Iterator
from importlib import import_module
from inspect import isgeneratorfunction
from itertools import groupby
from operator import itemgetter

from interfaces import table
from interfaces.cases import Case
from interfaces.coverage import uncovered
from interfaces.inputs import FOLDER
from interfaces.measuring import measure

MODULES = "words structures models parsers meaning applications outside".split()


def all_cases() -> Iterator[tuple[str, Case]]:
    """Yield each case with its area, which is the name of the function that yields it."""
    for name in MODULES:
        module = import_module(f"interfaces.{name}")
        for area, function in vars(module).items():
            if isgeneratorfunction(function) and function.__module__ == module.__name__:
                yield from ((area, case) for case in function())


def _row(area: str, case: Case) -> table.Cells:
    try:
        row = table.cells(area, measure(case))
    except Exception as error:
        print(f"{case.ours} fails: {error!r:.400}", file=sys.stderr)
        row = table.failure(area, case, error)
    print(table.line(row), flush=True)
    return row


def run(wanted: list[str], *, save: bool) -> None:
    """Time the areas that are named, and the cases whose code holds any other of `wanted`."""
    warnings.simplefilter("ignore")
    import_module("nltk").data.path.append(FOLDER.name)  # NLTK reads only folders on its path.
    chosen = cases = list(all_cases())
    if wanted:
        pieces = set(wanted) - {area for area, _ in cases}
        chosen = [(a, c) for a, c in cases if a in wanted or any(p in str(c.ours) for p in pieces)]
    if not chosen:
        sys.exit(f"No case matches. The areas are {', '.join(dict(cases))}.")
    current = {table.key(area, case) for area, case in cases}
    names = uncovered(case.ours for _, case in cases) if save else []
    for area, group in groupby(chosen, itemgetter(0)):
        rows = {table.key(area, case): _row(area, case) for _, case in group}
        if save:  # After each area, since a peer's crash would lose what is not written.
            table.write([x for key, x in (table.read() | rows).items() if key in current], names)
