"""Plain words that the index holds in parts, as it does Chinese 图书馆 and Indonesian ibunya."""

import re
from collections.abc import Iterator, Sequence

from syntagma.patterns import Pattern
from syntagma.patterns.syntax import MOST_TOKENS
from syntagma.query.hits import Hits
from syntagma.query.segment import Segment

_PLAIN = re.compile(r"(?:[\w\s-]|[^\0-\x7f“”’])+")  # Nothing here is notation.
_SAMPLE = 100  # Of the places where the parts stand together.


def pattern_for(text: str, segments: Sequence[Segment]) -> Pattern:
    """Read a pattern. A plain word also matches each way in which these segments split it."""
    pattern = Pattern(text)
    if len(text) > MOST_TOKENS or not _PLAIN.fullmatch(text):
        return pattern
    if text.isascii() and next(iter(Hits(segments, pattern, {})), None):
        return pattern  # Only a script without spaces splits a word here and not there.
    ways = [[*_ways(word, [], segments)] for word in text.split()]
    if not all(ways) or all(len(way) == 1 for each in ways for way in each):
        return pattern
    return Pattern(" ".join(f"({' | '.join(map(_written, each))})" for each in ways))


def _written(parts: list[str]) -> str:
    return " ".join(f'"{re.escape(part)}"%c' for part in parts)


def _ways(rest: str, parts: list[str], segments: Sequence[Segment]) -> Iterator[list[str]]:
    """Yield the runs of tokens that spell a word, with no space inside, somewhere in the index."""
    if not rest:
        yield parts
    for end in range(1, len(rest) + 1):
        longer = [*parts, rest[:end]]
        if any(each.tokens.column("word").spelled(rest[:end], True) for each in segments):
            lines = zip(range(_SAMPLE), Hits(segments, Pattern(_written(longer)), {}), strict=False)
            if not parts or any(len(line.match.split()) == 1 for _, line in lines):
                yield from _ways(rest[end:], longer, segments)
