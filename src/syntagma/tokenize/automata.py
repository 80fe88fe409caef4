r"""Regular expressions as automata, which find the same matches as `re` several times as fast.

A thread is a tuple of what is left to match. A state is the threads that are alive, in the order
in which `re` would try them. `re` itself says which letters an atom such as `[^\W\d]` matches.
"""

import math
import re
import threading
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from syntagma.tokenize._kernels.pieces import Automaton

Thread = tuple[Any, ...]  # Of atoms as they are written, `_Choice`s and `_Repeat`s.
State = tuple[Thread, ...]  # If it accepts, the last is empty.

_PART = re.compile(
    r"""(?P<atom>
        \\(?:[dDsSwWfnrtv]|x..|u....|[^\w])
        |\[\^?+\]?+(?:\\.|(?!\[:)[^\\\]])*\]  # The two engines differ on [[:alpha:]].
        |[^\\\[(){|*+?^$]
    )
    |(?P<repeat>(?:[*+?]|\{[0-9]+(?:,[0-9]*)?\})\??)
    |(?P<opening>\((?:\?:|\?P<\w+>|(?!\?)))
    |[|)]""",
    re.VERBOSE | re.DOTALL,
)
_FLAGS = re.compile(r"(?:\(\?[aimsux]+\))*")
_BLANK = re.compile(r"(?:[ \t\n\r\f\v]|#(?:\\.|[^\n])*)*", re.DOTALL)  # In a verbose pattern.
_BOUNDS = {"*": "0,", "+": "1,", "?": "0,1"}
# Past these, making the tables would cost more than they save.
_LONGEST = 2000  # Characters of a pattern.
_MOST_ATOMS = 100
_LARGEST_STATE = 5000  # Items in its threads. Nested counts, as in `(a{1,99}){1,99}`, make many.


class _Choice(NamedTuple):
    options: tuple[Thread, ...]


class _Repeat(NamedTuple):
    item: Any
    least: int
    most: float
    is_lazy: bool


def automaton_of(
    pattern: re.Pattern[str], matches: Callable[[str, str], object]
) -> Automaton | None:
    """Return None for a pattern with anchors, references or the like, or with empty matches.

    `matches(atom, letter)` says whether a piece of the pattern matches a letter.
    """
    parts = _parts(pattern.pattern, bool(pattern.flags & re.VERBOSE))
    groups: list[list[list[Any]]] = [[[]]]  # The options so far of each group that is open.
    for part in parts:
        items = groups[-1][-1]
        if part.lastgroup == "atom":
            items.append(part[0])
        elif part.lastgroup == "repeat":
            if isinstance(items[-1], _Repeat) or () in _state([(items[-1],)]):
                return None  # It is possessive, or could go round without reading.
            items[-1] = _repeat(items[-1], part[0])
        elif part.lastgroup == "opening":
            groups.append([[]])
        elif part[0] == "|":
            groups[-1].append([])
        else:
            options = groups.pop()
            groups[-1][-1].append(_Choice(tuple(map(tuple, options))))
    start = _state(map(tuple, groups[0]))
    atoms = {part[0] for part in parts if part.lastgroup == "atom"}
    return None if () in start or len(atoms) > _MOST_ATOMS else _Lazy(start, atoms, matches)


def _parts(pattern: str, is_verbose: bool) -> list[re.Match[str]]:
    """Return the parts of a valid pattern, or none if it has one that is not known here."""
    parts: list[re.Match[str]] = []
    position = _end_of(_FLAGS, pattern, 0)
    while True:
        position = _end_of(_BLANK, pattern, position) if is_verbose else position
        if position == len(pattern):
            return parts
        if position > _LONGEST or not (part := _PART.match(pattern, position)):
            return []
        parts.append(part)
        position = part.end()


def _end_of(run: re.Pattern[str], text: str, start: int) -> int:
    return match.end() if (match := run.match(text, start)) else start


def _repeat(item: Any, sign: str) -> _Repeat:
    least, comma, most = _BOUNDS.get(sign[0], sign.strip("{}?")).partition(",")
    limit = float(most or math.inf) if comma else int(least)
    return _Repeat(item, int(least), limit, is_lazy=sign[1:].endswith("?"))


def _state(threads: Iterable[Thread]) -> State:
    """Unfold threads until each starts with an atom. One that is done ends all after it."""
    stack, seen = [*threads][::-1], set()
    found: list[Thread] = []
    while stack:
        if (thread := stack.pop()) in seen:
            continue
        seen.add(thread)
        if not thread:
            return (*found, ())
        first, rest = thread[0], thread[1:]
        if isinstance(first, _Choice):
            stack += (option + rest for option in reversed(first.options))
        elif isinstance(first, _Repeat):
            item, least, most, is_lazy = first
            again = (item, _Repeat(item, max(least - 1, 0), most - 1, is_lazy), *rest)
            ways = [again] * (most > 0) + [rest] * (not least)
            stack += ways if is_lazy else ways[::-1]
        else:
            found.append(thread)
    return tuple(found)


class _Lazy(Automaton):
    """A class of letters is the atoms that match them."""

    def __init__(
        self, start: State, atoms: set[str], matches: Callable[[str, str], object]
    ) -> None:
        self._atoms, self._matches, self._lock = atoms, matches, threading.Lock()
        self._classes: list[Any] = [None]
        self._states: list[Any] = [None, (), start]

    def _number(self, known: list[Any], item: object) -> int:
        with self._lock:
            if item not in known:
                if len(known) > 255:
                    raise OverflowError
                known.append(item)
            return known.index(item)

    def _class_of(self, letter: str) -> int:
        return self._number(self._classes, {x for x in self._atoms if self._matches(x, letter)})

    def _move(self, state: int, letter_class: int) -> tuple[int, bool]:
        atoms = self._classes[letter_class]
        target = _state(each[1:] for each in self._states[state] if each and each[0] in atoms)
        if sum(map(len, target)) > _LARGEST_STATE:
            raise OverflowError
        return self._number(self._states, target), () in target
