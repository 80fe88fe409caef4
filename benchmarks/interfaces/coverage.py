"""The public names that no case covers. What is public is what the API reference shows."""

import dataclasses
import enum
import inspect
import re
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import get_args

from interfaces.cases import Code
from interfaces.processes import routes
from syntagma.cli.app import COMMANDS

sys.path.append(str(Path(__file__).parents[2] / "docs" / "tools"))
reference = import_module("reference")


def _is_inert(thing: object) -> bool:
    """Say whether it is an error, a protocol, or a class that only holds fields or constants."""
    if not inspect.isclass(thing):
        return False
    if issubclass(thing, BaseException | enum.Enum) or getattr(thing, "_is_protocol", False):
        return True
    methods = [name for name, x in vars(thing).items() if inspect.isfunction(x)]
    if dataclasses.is_dataclass(thing) or hasattr(thing, "_fields"):
        return all(name.startswith("_") for name in methods)
    return thing.__bases__ == (object,) and not any(map(inspect.isroutine, vars(thing).values()))


def _reached(code: Code) -> list[object]:
    """Return what the code names, the classes that its calls return, and the bases of all those."""
    attributes = {"__iter__", "__getitem__", *re.findall(r"\.(\w+)", str(code))}
    named = [code.find(path) for path in code.our_paths()]
    found = [x if reference.is_definition(x) else type(x) for x in named]
    for thing in found:
        parts, more = [thing], []
        if inspect.isclass(thing):
            parts = [inspect.getattr_static(thing, name, None) for name in attributes]
            items = [x for base in vars(thing).get("__orig_bases__", ()) for x in get_args(base)]
            more = [*thing.__mro__, *items]
        more += [result for part in parts for result in reference.results_of(part)]
        found += [x for x in more if x not in found and reference.is_definition(x)]
    return found


def _commands(table, start: str = "syntagma") -> Iterator[str]:
    for name, (_, place) in table.items():
        yield from (
            [f"{start} {name}"] if isinstance(place, str) else _commands(place, f"{start} {name}")
        )


def uncovered(codes: Iterable[Code]) -> list[str]:
    codes = list(codes)
    covered = {id(thing) for code in codes for thing in _reached(code)}
    names = {}
    for module in reference.public_modules():
        for name, thing in reference.contents(module).items():
            if reference.is_definition(thing) and id(thing) not in covered and not _is_inert(thing):
                names.setdefault(id(thing), f"{module.__name__}.{name}".removeprefix("syntagma."))
    timed = "\n".join(code.timed for code in codes)
    others = [
        name for name in [*_commands(COMMANDS), *routes()] if not re.search(f"{name}[ '?]", timed)
    ]
    return [*names.values(), *others]
