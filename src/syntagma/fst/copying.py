"""foma's `_eq`, for reduplication: keep the strings whose bracketed parts are all alike."""

from syntagma.core.errors import ArgumentError, LimitError
from syntagma.fst import operations as op
from syntagma.fst.net import IDENTITY, LOWER, SPECIAL, TARGET, UPPER, Net, check_size, listed
from syntagma.fst.operations import ANY, ANYTHING, EMPTY, concatenation as cat, difference, star
from syntagma.fst.paths import count

MOST_COPIED = 200_000


def equal_parts(net: Net, left: Net, right: Net) -> Net:
    """Filter the lower side. Strings with no two parts, or with unpaired brackets, pass."""
    opening, closing = _symbol(left), _symbol(right)
    plain = star(difference(ANY, op.union(left, right)))
    part = cat(left, plain, right, plain)
    several = cat(plain, part, part, star(part))
    lower = op.intersection(op.domain(net, LOWER), several)

    def found_after(before: Net) -> Net:
        erased = [op.cross_product(x, EMPTY) for x in (cat(before, left), cat(right, ANYTHING))]
        return op.projection(op.composition(lower, cat(erased[0], plain, erased[1])), LOWER)

    parts = op.intersection(found_after(plain), found_after(cat(plain, part)))
    if parts.is_open or count(parts) > MOST_COPIED:
        raise LimitError(
            f"_eq can copy up to {MOST_COPIED:,} different strings, and here there are more",
            fix="No transducer copies strings of any length: apply it to a lexicon",
        )
    between = op.intersection(op.domain(op.composition(lower, _gaps(right, plain)), LOWER), plain)
    gaps = {between.symbols[label] for label in between.arcs[:, UPPER].tolist()}
    check_size(int(count(parts)) * len(gaps))
    alike = cat(plain, _repeats(parts, opening, closing, gaps, lower.symbols))
    return op.composition(net, op.union(op.complement(several), alike))


def _symbol(net: Net) -> str:
    if len(net.arcs) != 1 or net.size != 2 or net.arcs[0, UPPER] <= IDENTITY:
        raise ArgumentError("each bracket of _eq must be one symbol")
    return str(net.symbols[net.arcs[0, UPPER]])


def _gaps(right: Net, plain: Net) -> Net:
    """Return a relation that picks out a symbol that follows a part and is in none."""
    before = op.cross_product(cat(ANYTHING, right, plain), EMPTY)
    return cat(before, ANY, op.cross_product(ANYTHING, EMPTY))


def _repeats(
    parts: Net, opening: str, closing: str, gaps: set[str], alphabet: tuple[str, ...]
) -> Net:
    """Return a net that reads one of `parts` in brackets, and then only the same again."""
    arcs: list[tuple[int, int, str, str, float]] = []
    finals = {}

    def chain(state: int, symbols: list[str], end: int | None = None) -> int:
        for place, symbol in enumerate(symbols, 1):
            target = end if end is not None and place == len(symbols) else len(arcs) + 1
            arcs.append((state, target, symbol, symbol, 0))
            state = target
        return state

    stack = [(0, [opening])]
    while stack:
        state, read = stack.pop()
        if not parts.finals[state]:
            home = chain(0, [*read, closing])
            chain(home, [*read, closing], home)
            arcs += [(home, home, gap, gap, 0) for gap in sorted(gaps)]
            finals[home] = 0.0
        for arc in parts.arcs[parts.starts[state] : parts.starts[state + 1]].tolist():
            stack.append((arc[TARGET], [*read, parts.symbols[arc[UPPER]]]))
    return op.compact(listed(arcs, finals, alphabet if SPECIAL[IDENTITY] in gaps else ()))
