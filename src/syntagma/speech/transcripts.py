"""What was heard and when, and the subtitle formats."""

import html
import json
import math
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, Self

from syntagma.core.errors import ArgumentError
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath, write_atomically

UNSPACED = frozenset("zh yue ja th lo my km bo".split())


class Segment(NamedTuple):
    start: float  # In seconds.
    end: float
    text: str


class Transcript(str):
    """The words as a string, with timed `segments`, the `language` and the audio's `duration`.

    >>> heard = Transcript([Segment(0.5, 2, "Hello.")], "en", 3)
    >>> heard, heard.to_srt().split("\\n")[:3]
    ('Hello.', ['1', '00:00:00,500 --> 00:00:02,000', 'Hello.'])
    """

    segments: Rows[Segment]
    language: str | None  # None if no one spoke and none was named.
    duration: float

    def __new__(cls, segments: Iterable[Segment], language: str | None, duration: float) -> Self:
        rows = Rows(Segment._fields, segments)
        space = "" if language in UNSPACED else " "
        self = super().__new__(cls, space.join(each.text for each in rows))
        self.segments, self.language, self.duration = rows, language, duration
        return self

    def __reduce__(self) -> Any:
        return type(self), (list(self.segments), self.language, self.duration)

    @property
    def text(self) -> str:
        return str(self)

    def to_srt(self) -> str:
        return "".join(f"{n}\n{cue}" for n, cue in enumerate(self._cues(","), 1))

    def to_vtt(self) -> str:
        return "".join(["WEBVTT\n\n", *self._cues(".")])

    def to_dict(self) -> dict[str, Any]:
        own = {"language": self.language, "duration": self.duration, "text": self.text}
        return own | {"segments": [each._asdict() for each in self.segments]}

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), ensure_ascii=False) + "\n"

    def save(self, path: StrPath) -> None:
        """Write the format that the name ends in: srt, vtt, json or txt."""
        ending = Path(path).suffix[1:].lower()
        if ending not in ("srt", "vtt", "json", "txt"):
            fix = "End it in .srt, .vtt, .json or .txt"
            raise ArgumentError("this name gives no format", at=path, fix=fix)
        with write_atomically(path) as stream:
            stream.write(
                (f"{self}\n" if ending == "txt" else getattr(self, f"to_{ending}")()).encode()
            )

    def _cues(self, point: str) -> Iterator[str]:
        for start, end, text in self.segments:
            # Two lines of even length. SRT has no escapes, so what would be markup is replaced.
            width = max(42, math.ceil(len(text) / 2) + 8)
            lines = "\n".join(textwrap.wrap(text, width, break_on_hyphens=False))
            safe = html.escape(lines, False) if point == "." else lines.translate(_NO_MARKUP)
            yield f"{clock(start, point)} --> {clock(end, point)}\n{safe}\n\n"


_NO_MARKUP = str.maketrans("<>{}", "‹›()")


def clock(seconds: float, point: str = ".") -> str:
    """
    >>> clock(3599.9996)
    '01:00:00.000'
    """
    whole, milliseconds = divmod(round(1000 * seconds), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{point}{milliseconds:03}"
