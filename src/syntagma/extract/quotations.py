"""Quotations, which may run over several sentences."""

import re

from syntagma.extract.parses import Parse


def quotations(parse: Parse) -> list[tuple[int, int]]:
    """Return the bounds of what is in double quotes. One left open ends with its paragraph."""
    found, opened = [], -1
    marks = [i for i, word in enumerate(parse.words) if word in ('"', "“", "”", "``", "''")]
    for mark in [*marks, len(parse.words)]:
        if opened >= 0:
            stop = _paragraph_end(parse, opened, mark)
            found.append((opened, stop))
            opened = -1
            if stop == mark:
                continue
        if mark < len(parse.words) and parse.words[mark] not in ("”", "''"):
            inches = mark and parse.words[mark - 1].isdigit() and parse.xpos[mark] != "``"
            opened = -1 if inches else mark
    return found


def _paragraph_end(parse: Parse, first: int, stop: int) -> int:
    span = parse.span(first, stop)
    if not (blank := re.search(r"\n\r?\n", span.text)):
        return stop
    limit = span.start + blank.start()
    return first + sum(token.start < limit for token in span)
