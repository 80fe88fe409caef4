"""The AT&T text format, as foma, HFST and OpenFst write it."""

import math
import re

from syntagma.core.cursor import Cursor
from syntagma.core.errors import ArgumentError
from syntagma.core.strings import StringTable
from syntagma.fst.net import IDENTITY, SPECIAL, TARGET, UNIT, Net, in_units, listed
from syntagma.fst.syntax import RuleError

_EMPTY = {"@0@", "@_EPSILON_SYMBOL_@", "<eps>", "<epsilon>", ""}
_ESCAPES = {"\t": "@_TAB_@", "\n": "@_NEWLINE_@", "\r": "@_RETURN_@"}
_UNESCAPES = {"@_SPACE_@": " ", "@_COLON_@": ":", **{name: x for x, name in _ESCAPES.items()}}
_ESCAPED = re.compile("|".join(_UNESCAPES))
_FORM = "Write an arc as SOURCE TARGET UPPER LOWER [WEIGHT], and a final state as STATE [WEIGHT]"


def write_att(net: Net, space: str) -> str:
    escapes = str.maketrans({**_ESCAPES, " ": space})
    names = [name.translate(escapes) or "@0@" for name in net.symbols]
    is_weighted = net.is_weighted

    def line(*fields: object, weight: float) -> str:
        shown = [f"{weight / UNIT:.9f}".rstrip("0").rstrip(".")] if is_weighted else []
        return "\t".join(map(str, [*fields, *shown])) + "\n"

    arcs = zip(net.sources.tolist(), net.arcs.tolist(), net.weights.tolist(), strict=True)
    lines = [line(at, to, names[up], names[down], weight=w) for at, (up, down, to), w in arcs]
    if net.is_open:  # The format has no alphabet, so a dead end names what `?` must not match.
        unused = set(range(len(SPECIAL), len(names))).difference(net.arcs[:, :TARGET].flat)
        lines += [line(0, net.size, names[i], names[i], weight=0) for i in sorted(unused)]
    return "".join([*lines, *(line(at, weight=net.finals[at]) for at in net.ends.tolist())])


def read_att(text: str, source: str) -> Net:
    """State 0 is the start, or if there is none, the first that is named."""
    cursor = Cursor(text, source, RuleError)
    states, offset = StringTable(), cursor.position
    if re.search(r"^\ufeff? *0\s", text + "\n", re.MULTILINE):
        states["0"] = 0
    arcs: list[tuple[int, int, str, str, float]] = []
    finals: dict[int, float] = {}
    for line in text[offset:].split("\n"):
        start, offset = offset, offset + len(line) + 1
        if not line.strip():
            continue
        if line.strip() == "--":
            raise cursor.error("a second machine begins here", start, 2, "Give each its own file")
        fields = line.rstrip("\t\r").split("\t") if "\t" in line else line.split()
        ends = [field.strip() for field in fields[: 1 + (len(fields) > 2)]]
        if len(fields) > 5 or not all(end.isdecimal() for end in ends):
            raise cursor.error("this is neither an arc nor a final state", start, len(line), _FORM)
        try:
            weight = in_units(float(fields[-1])) if len(fields) in (2, 5) else 0
        except (ValueError, ArgumentError):
            at = start + line.rindex(fields[-1])
            raise cursor.error("expected a finite weight", at, len(fields[-1]), _FORM) from None
        state, *target = (states[end] for end in ends)
        if not target:
            finals[state] = min(weight, finals.get(state, math.inf))
            continue
        upper, lower = _symbol(fields[2]), _symbol(fields[min(3, len(fields) - 1)])
        if (upper == SPECIAL[IDENTITY]) != (lower == SPECIAL[IDENTITY]):
            raise cursor.error(f"{SPECIAL[IDENTITY]} pairs only with itself", start, len(line))
        arcs.append((state, target[0], upper, lower, weight))
    # States keep their numbers where those have no gaps.
    order = sorted(states, key=lambda name: (states[name] > 0, len(name), name))
    new = {states[name]: number for number, name in enumerate(order)}
    arcs = [(new[arc[0]], new[arc[1]], *arc[2:]) for arc in arcs]
    return listed(arcs, {new[state]: weight for state, weight in finals.items()})


def _symbol(name: str) -> str:
    return "" if name in _EMPTY else _ESCAPED.sub(lambda match: _UNESCAPES[match[0]], name)
