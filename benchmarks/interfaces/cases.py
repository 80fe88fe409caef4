"""A case is a line of code, as `timeit` takes it, so that one line serves several libraries.

In that code `x` is the input, and `it` is whatever was made ready before the clock started. A
package such as `tokenize` is that of the library being timed. Any other name is one of
`inputs.py`, `peers.py` or `processes.py`, or else a module.
"""

import ast
import builtins
import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from pkgutil import iter_modules, resolve_name
from typing import NamedTuple

import syntagma
from interfaces import inputs, peers, processes

PACKAGES = {package.name for package in iter_modules(syntagma.__path__)}
ELSEWHERE = {"logic": "sem.logic", "wordnet": "corpus:wordnet"}  # In NLTK.
WRAPS = 0.91  # The target where the peer is the library that does our work.


class Code(NamedTuple):
    timed: str
    it: str = "None"
    library: str = "syntagma"

    def __str__(self) -> str:
        return f"`{self.timed}`" + f" with `it = {self.it}`" * (self.it != "None")

    def paths(self) -> Iterator[list[str]]:
        """Yield each dotted name that is free in the code, with every beginning of it."""
        nodes = list(ast.walk(ast.parse(f"({self.it}), ({self.timed})")))
        bound = {"x", "it", *vars(builtins)}
        bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        bound |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        for node in nodes:
            if isinstance(node, ast.Name | ast.Attribute):
                path = ast.unparse(node).split(".")
                if path[0] not in bound and all(map(str.isidentifier, path)):
                    yield path

    def our_paths(self) -> list[list[str]]:
        return [path for path in self.paths() if path[0] in {*PACKAGES, "syntagma"} and path[1:]]

    def find(self, path: list[str]) -> object:
        first, *rest = path
        if first in PACKAGES:
            package = first if self.library == "syntagma" else ELSEWHERE.get(first, first)
            found = resolve_name(f"{self.library}.{package}")
        else:
            homes = [home for home in (inputs, peers, processes) if first in vars(home)]
            found = getattr(homes[0], first) if homes else import_module(first)
        for name in rest:
            if not hasattr(found, name) and hasattr(found, "__path__"):
                import_module(f"{found.__name__}.{name}")
            found = getattr(found, name)
        return found

    def functions(self) -> tuple[Callable, Callable]:
        """Return the function that makes `it` of `x`, and the one that is timed."""
        for path in self.paths():
            self.find(path)
        names = {first: self.find([first]) for first, *_ in self.paths()}
        return eval(f"lambda x: ({self.it})", names), eval(f"lambda it, x: ({self.timed})", names)

    def is_offered(self) -> bool:
        """Say whether the library has these names, and one at least is its own work."""
        with suppress(ImportError, AttributeError):
            found = [self.find(path) for path in self.our_paths()]
            return any(str(getattr(f, "__module__", "")).startswith(self.library) for f in found)
        return False


class Case(NamedTuple):
    input: inputs.Input
    ours: Code
    named_peers: dict[str, Code | None]
    needs: int
    target: float
    limit: float
    clock: Callable[[], float]
    warm: bool

    def peers(self) -> dict[str, Code]:
        alike = {name: self.ours._replace(library=name) for name in ("nltk", "fastnltk")}
        offered = {n: c for n, c in alike.items() if n not in self.named_peers and c.is_offered()}
        return offered | {name: code for name, code in self.named_peers.items() if code}


def cases(
    given: inputs.Input,
    *lines: str,
    it: str = "None",
    each: str = "$",
    needs: int = 10,
    target: float = 2,
    limit: float = math.inf,
    clock: Callable[[], float] = time.process_time,
    warm: bool = True,
    **others: str | tuple[str, str] | None,
) -> Iterator[Case]:
    """Yield a case for each line, and for each word of `each` in the place of `$`.

    `needs` is the growth in time that the job needs for ten times the input. NLTK and fastnltk
    run the same code where they have its names, unless they are given as `None`. A peer that
    needs other code is given as its line, or as its line and its `it`. `limit` is in seconds, for
    the tiny input. A case that is not `warm` is timed from its first call.
    """

    def code(word: str, *parts: str) -> Code:
        return Code(*(part.replace("$", word) for part in parts))

    for word in each.split():
        theirs = {
            name: parts and code(word, *([parts] if isinstance(parts, str) else parts))
            for name, parts in others.items()
        }
        for line in lines:
            yield Case(given, code(word, line, it), theirs, needs, target, limit, clock, warm)
