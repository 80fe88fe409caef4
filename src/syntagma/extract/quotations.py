"""Quotations, which may run over several sentences."""

import re
from bisect import bisect_left
from itertools import compress, count, pairwise

from syntagma.extract._kernels.branches import Branches
from syntagma.extract.operators import listed

_MARKS = listed("\" “ ” « » `` '' ‘ ’ ' `")
_OPENING = listed("“ ‘ « `` `")
_SINGLE = listed("‘ ’ ' `")
_BLANK_LINE = re.compile(r"\n\s*\n")


def in_quotes(parse: Branches) -> list[bool]:
    """Say of each word whether it is quoted. A quotation left open ends at a blank line."""
    text, words, starts, ends = parse.source, parse.words, parse.starts, parse.ends
    quoted = [False] * len(words)
    opened: list[bool] = []  # Whether each open mark is a single one.
    for at, stop in pairwise([*compress(count(), map(_MARKS.__contains__, words)), len(words)]):
        word = words[at]
        single = word in _SINGLE
        before, after = text[starts[at] - 1 : starts[at]], text[ends[at] : ends[at] + 1]
        if parse.xpos[at] == "POS":  # It may be a closing mark with the wrong tag.
            opened = [] if opened == [True] and before != "s" else opened
        elif opened and opened[-1] == single and word not in _OPENING:
            opened.pop()
        elif word in _OPENING or (not before.isalnum() and after.strip()):
            opened.append(single)
        if opened:
            if blank := _BLANK_LINE.search(text, ends[at], starts[min(stop, len(words) - 1)]):
                stop, opened = bisect_left(starts, blank.end(), at, stop), []
            quoted[at:stop] = [True] * (stop - at)
    return quoted
