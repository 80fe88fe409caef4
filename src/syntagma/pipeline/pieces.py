"""Cutting a stream of text into pieces whose analyses add up to that of the whole."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from syntagma.core.checks import check_text
from syntagma.doc.columns import Columns

PIECE = 1 << 15  # Characters.
LONGEST_PASSAGE = 1 << 18  # With no certain sentence end in this many characters, we cut anyway.

_LOOKAHEAD = 1000  # More than any rule reads past a sentence start.
_LAST_SPACE = re.compile(r".*\s(?=\S)", re.DOTALL)

# Gives the offset of each certain sentence start, and whether a paragraph starts there too.
FindStarts = Callable[[str], list[tuple[int, bool]]]


class Piece(NamedTuple):
    text: str
    source: str | None = None
    offset: int = 0
    opens_paragraph: bool = True
    is_last: bool = True
    metadata: Mapping[str, str] | None = None
    lang: str | None = None


Analysed = tuple[Piece, Columns, Any]  # The last is its mentions, which are linked in order.


def cut(chunks: Iterable[str], find_starts: FindStarts, source: str | None) -> Iterator[Piece]:
    """Yield at least one piece, and never hold much more than one piece's text."""
    held: list[str] = []
    size = offset = 0
    needed = PIECE + _LOOKAHEAD
    opens_paragraph = True
    for chunk in map(check_text, chunks):
        for start in range(0, len(chunk), PIECE):
            held.append(chunk[start : start + PIECE])
            size += len(held[-1])
            while size >= needed:
                text = "".join(held)
                end, paragraph = _best_cut(text[:needed], find_starts)
                if end:
                    yield Piece(text[:end], source, offset, opens_paragraph, is_last=False)
                    blank = opens_paragraph and text[:end].isspace()
                    offset, opens_paragraph = offset + end, paragraph or blank
                held, size = [text[end:]], size - end
                needed = PIECE + _LOOKAHEAD if end else 2 * needed
    yield Piece("".join(held), source, offset, opens_paragraph)


def _best_cut(text: str, find_starts: FindStarts) -> tuple[int, bool]:
    """Return where to cut, or 0 to wait for more text."""
    limit = len(text) - _LOOKAHEAD
    starts = [start for start in find_starts(text)[1:] if start[0] <= limit]
    # The heading rules take the start of a text for the start of a line, so prefer a real one.
    lines = [start for start in starts if text[start[0] - 1] == "\n" and 2 * start[0] > limit]
    if starts:
        return (lines or starts)[-1]
    if len(text) < LONGEST_PASSAGE:
        return 0, False
    space = _LAST_SPACE.match(text)
    return space.end() if space else len(text), False


def line_starts(text: str) -> list[tuple[int, bool]]:
    """Find the starts in a text that has one sentence a line."""
    return [(line.start(), False) for line in re.finditer(r"[^\r\n]+", text)]
