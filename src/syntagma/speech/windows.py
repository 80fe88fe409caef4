"""Cutting a stream of sound into stretches of speech that fit Whisper's window."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from syntagma.core.arrays import Numbers

RATE = 16000
LONGEST = 30 * RATE

_MARGIN = RATE * 3 // 10  # Kept on each side of speech, for its faint edges.
_LONG_PAUSE = 3 * RATE  # Whisper makes words up in a longer one.
_FRAME = RATE // 20


class Window(NamedTuple):
    start: int  # In samples, from the start of the recording.
    samples: Numbers
    speech: list[tuple[int, int]]  # Where a voice is heard, from the start of the window.


class Windows:
    """Holds at most two windows of sound. `take` gives one, and `advance` moves past some of it."""

    def __init__(self, blocks: Iterator[Numbers]) -> None:
        self._blocks, self._held = blocks, np.zeros(0, np.float32)
        self.position = 0

    def advance(self, count: int) -> None:
        self.position += min(count, len(self._held))
        self._held = self._held[count:]

    def take(self, longest: int = LONGEST) -> Window | None:
        """Return the next speech, up to a pause. What has no voice in it is passed over."""
        while len(ahead := self._ahead(longest)):
            goes_on = len(self._held) > longest
            ahead = _levelled(ahead)
            if not (speech := _speech(ahead)):
                self.advance(len(ahead) - 2 * _MARGIN * goes_on)
                continue
            skipped = max(speech[0][0] - _MARGIN, 0)
            self.advance(skipped)
            if goes_on and skipped > longest // 4:
                continue
            ahead, speech = ahead[skipped:], [(a - skipped, b - skipped) for a, b in speech]
            end = _end(ahead, speech, goes_on)
            within = [(start, min(stop, end)) for start, stop in speech if start < end]
            return Window(self.position, ahead[:end], within)
        return None

    def _ahead(self, count: int) -> Numbers:
        parts = [self._held]
        while sum(map(len, parts)) <= count and (block := next(self._blocks, None)) is not None:
            parts.append(block)
        self._held = np.concatenate(parts)
        return self._held[:count]


def _levelled(samples: Numbers) -> Numbers:
    """Make a faint recording loud enough for the voice detector."""
    peak = float(np.abs(samples).max())
    return samples * np.float32(0.5 / peak) if peak > 1 or 1e-4 < peak < 0.5 else samples


def _speech(samples: Numbers) -> list[tuple[int, int]]:
    if np.abs(samples).max() <= 1e-4:
        return []
    from faster_whisper.vad import VadOptions, get_speech_timestamps

    options = VadOptions(threshold=0.4, min_silence_duration_ms=100, speech_pad_ms=0)
    return [(each["start"], each["end"]) for each in get_speech_timestamps(samples, options)]


def _end(samples: Numbers, speech: list[tuple[int, int]], goes_on: bool) -> int:
    pauses = [(one[1], other[0]) for one, other in pairwise(speech)]
    for start, stop in pauses:
        if stop - start > _LONG_PAUSE:
            return start + _MARGIN
    if not goes_on or speech[-1][1] + 2 * _MARGIN < len(samples):
        return min(speech[-1][1] + _MARGIN, len(samples))
    if late := [pause for pause in pauses if pause[0] > 0.6 * len(samples)]:
        return quietest(samples, *max(late, key=lambda pause: (pause[1] - pause[0], pause[0])))
    return quietest(samples, len(samples) * 3 // 4, len(samples))


def quietest(samples: Numbers, start: int, stop: int) -> int:
    """Return the middle of the quietest tenth of a second in a stretch."""
    part = samples[(start := max(start, 0)) : stop]
    if (count := len(part) // _FRAME) < 2:
        return start + len(part) // 2
    energy = np.square(part[: count * _FRAME]).reshape(count, _FRAME).sum(1)
    return start + _FRAME * (1 + int(np.argmin(energy[:-1] + energy[1:])))
