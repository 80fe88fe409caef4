"""Flag diacritics, such as `@U.case.gen@`: symbols that set and test features along a path."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.core.strings import StringTable
from syntagma.fst._kernels.lookup import flagged
from syntagma.fst.net import IDENTITY, SPECIAL, Net, declared, listed
from syntagma.fst.operations import any_of, composition, ignoring, inversion

FLAG = re.compile(r"@(?=[PNU]\.[^.@]+\.|[RD]|C\.[^.@]+@)(.)\.([^.@]+)(?:\.([^@]+))?@")


def flag_table(symbols: Sequence[str]) -> tuple[Numbers, list[str]]:
    """Return the test, feature and value of each symbol, or zeros, and the features' names."""
    flags = np.zeros((len(symbols), 3), np.int32)
    features, values = StringTable(), StringTable({"": 0})
    for number, symbol in enumerate(symbols):
        if flag := FLAG.fullmatch(symbol):
            flags[number] = ord(flag[1]), features[flag[2]], values[flag[3] or ""]
    return flags, list(features)


def composition_past_flags(first: Net, *others: Net) -> Net:
    """Compose so that no net sees another's flags, as with foma's `flag-is-epsilon`."""

    def passing(net: Net, other: Net) -> Net:
        flags = set(filter(FLAG.fullmatch, other.symbols)).difference(net.symbols)
        return ignoring(declared(net, flags), any_of(flags)) if flags else net

    for other in others:
        first = composition(passing(first, other), passing(other, first))
    return first


def without_flags(net: Net, only: Collection[str] | None = None) -> Net:
    """Drop the paths that flags block on either side, and then the flags."""
    symbols = net.symbols
    flags, features = flag_table(symbols)
    for feature, name in enumerate(features):
        if only is not None and name not in only:
            continue
        own = [(symbols[i], *row) for i, row in enumerate(flags.tolist()) if row[0]]
        own = [flag for flag in own if flag[2] == feature]
        held, arcs = [0], []
        for state, before in enumerate(held):
            arcs.append((state, state, SPECIAL[IDENTITY], SPECIAL[IDENTITY], 0.0))
            for symbol, test, _, value in own:
                if (after := flagged(test, value, before)) is not None:
                    held += [after] * (after not in held)
                    arcs.append((state, held.index(after), symbol, "", 0.0))
        check = listed(arcs, dict.fromkeys(range(len(held)), 0), [flag[0] for flag in own])
        net = composition(inversion(check), composition(net, check))
    return net
