"""Reading, writing and playing sound. FFmpeg, inside PyAV, does all decoding and resampling."""

import base64
import io
import os
import shutil
import sys
import tempfile
import wave
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, Self

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.core.checks import require
from syntagma.core.errors import (
    ArgumentError,
    ArgumentTypeError,
    FileError,
    FormatError,
    MissingResourceError,
)
from syntagma.core.reading import STANDARD_INPUT, source_name
from syntagma.core.writing import StrPath, write_atomically

Progress = Callable[[int], object] | None

ENCODERS = {  # By a name's ending: the container, the codec, and the rate that it needs.
    "wav": ("wav", "pcm_s16le", None),
    "mp3": ("mp3", "libmp3lame", None),
    "flac": ("flac", "flac", None),
    "ogg": ("ogg", "libopus", 24000),
    "opus": ("ogg", "libopus", 24000),
    "m4a": ("ipod", "aac", None),
}

_BLOCK = 1 << 16  # Samples.
_OPPOSITE = -0.5  # The correlation below which two channels are in opposite phase.
_UNKNOWN_SIZE = 0x7FFF0000  # A WAV file that was written to a pipe claims this many bytes or more.
_AGAIN = "Copy or export it again as WAV, MP3, FLAC, OGG or M4A"


@dataclass(frozen=True, eq=False, repr=False)
class Audio:
    """One channel of `samples` from -1 to 1, at `rate` a second. A notebook plays it.

    Whole numbers are scaled by the range of their type, and several channels are mixed.

    >>> Audio(np.zeros(8000), 16000)
    <Audio of 0.50 s at 16,000 Hz>
    """

    samples: Numbers
    rate: int

    def __post_init__(self) -> None:
        given = np.asarray(self.samples)
        if given.dtype.kind not in "fi" or given.ndim not in (1, 2) or not np.isfinite(given).all():
            fix = "Pass finite floats or signed integers, in one or two dimensions"
            raise ArgumentError("these are not samples of sound", fix=fix)
        if not isinstance(self.rate, int | np.integer) or not 1000 <= self.rate <= 768_000:
            raise ArgumentError(f"the rate is {self.rate!r}", fix="Give one such as 16000")
        samples = given.astype(np.float32, copy=False)
        if given.dtype.kind == "i":
            samples /= np.iinfo(given.dtype).max + 1
        if samples.ndim == 2:
            samples = _mixed(samples if len(samples) > len(samples.T) else samples.T)
        vars(self).update(samples=np.ascontiguousarray(samples), rate=int(self.rate))

    @classmethod
    def load(cls, source: "Source", *, rate: int = 16000) -> Self:
        return cls(np.concatenate([np.zeros(0, np.float32), *read_audio(source, rate)]), rate)

    @property
    def duration(self) -> float:
        return len(self.samples) / self.rate

    def save(self, path: StrPath) -> None:
        """Write the format that the name ends in: wav, mp3, flac, ogg, opus or m4a."""
        write_audio([self], path)

    def play(self) -> None:
        play([self])

    def __repr__(self) -> str:
        return f"<Audio of {self.duration:.2f} s at {self.rate:,} Hz>"

    def _repr_html_(self) -> str:
        _encode([self], stream := io.BytesIO(), "mp3")
        data = base64.b64encode(stream.getvalue()).decode()
        return f'<audio controls src="data:audio/mpeg;base64,{data}"></audio>'


Source = StrPath | bytes | BinaryIO | Audio


def _mixed(channels: Numbers) -> Numbers:
    """Return the mean of the columns. One in opposite phase would cancel, so it is turned over."""
    if not channels.size or channels.shape[1] == 1:
        return channels.ravel()
    products = np.cov(channels, rowvar=False, bias=True)
    powers = products.diagonal()
    loudest = powers.argmax()
    signs = np.where(products[loudest] < _OPPOSITE * np.sqrt(powers * powers[loudest]), -1, 1)
    mean: Numbers = channels @ (signs * signs[0] / len(signs)).astype(np.float32)
    return mean


def read_audio(source: Source, rate: int, progress: Progress = None) -> Iterator[Numbers]:
    """Yield blocks of one channel at `rate`. `progress` is told of the bytes that are read."""
    require("speech", "av")
    import av

    frames = _frames(source) if isinstance(source, Audio) else _decoded(source, progress)
    resampler, layout = None, None
    for frame in chain(frames, [None]):
        # Files that were joined end to end may change their rate on the way.
        own = frame and (frame.rate, frame.layout.name, frame.format.name)
        ready = resampler.resample(None) if resampler and own != layout else []
        if frame:
            if own != layout:
                resampler, layout = av.AudioResampler("flt", frame.layout, rate, _BLOCK), own
            frame.pts = None
            ready += resampler.resample(frame) if resampler else []
        for each in ready:
            yield _mixed(np.nan_to_num(each.to_ndarray().reshape(each.samples, -1), False, 0, 0, 0))


def _frames(audio: Audio) -> Iterator[Any]:
    import av

    for start in range(0, len(audio.samples), _BLOCK):
        frame = av.AudioFrame.from_ndarray(
            audio.samples[None, start : start + _BLOCK], "flt", "mono"
        )
        frame.rate = audio.rate
        yield frame


def _decoded(source: Any, progress: Progress) -> Iterator[Any]:
    import av

    is_path = isinstance(source, str | os.PathLike)
    if not (is_path or isinstance(source, bytes) or hasattr(source, "read")):
        fix = "Pass a file's name, its bytes, or Audio(samples, rate)"
        raise ArgumentTypeError(f"expected audio, but got {type(source).__name__}", fix=fix)
    name, heard = source_name(source) if is_path else "<audio>", 0.0
    try:
        with ExitStack() as opened:
            if source == STANDARD_INPUT:
                # M4A has its index at the end, which a pipe cannot go back from.
                spool = opened.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(sys.stdin.buffer, spool)
                spool.seek(0)
                stream: Any = spool
            elif is_path:
                # By its descriptor, so that FFmpeg goes by the content and never by the name.
                number = opened.enter_context(Path(source).open("rb")).fileno()
                stream = opened.enter_context(os.fdopen(number, "rb", closefd=False))
            else:
                stream = io.BytesIO(source) if isinstance(source, bytes) else source
            declared = _wav_duration(stream) if stream.seekable() else 0
            # With no protocols, a playlist cannot lead to other files or to the network.
            file = opened.enter_context(av.open(stream, options={"protocol_whitelist": "none"}))
            if not file.streams.audio:
                raise FormatError("there is no sound in it", at=name, fix="Name an audio file")
            track = file.streams.audio[0]
            declared = declared or _declared_duration(file.format.name, track)
            slack = 0.01 if file.format.name in ("wav", "flac") else 0.25  # Lossy codecs pad.
            for packet in file.demux(track):
                if progress:
                    progress(packet.size)
                for frame in packet.decode():
                    heard += frame.samples / frame.rate
                    yield frame
    except FormatError:
        raise
    except av.FFmpegError as error:
        cause = f"is damaged after {heard:.1f} s" if heard else "is damaged, or this is not audio"
        raise FormatError(f"the audio {cause}", at=name, fix=_AGAIN) from error
    except OSError as error:
        raise FileError(f"cannot read it: {error.strerror or error}", at=name) from error
    if heard < declared - slack:
        cause = f"the audio is damaged or cut short: it has {heard:.1f} s of {declared:.1f} s"
        raise FormatError(cause, at=name, fix=_AGAIN)


def _wav_duration(stream: BinaryIO) -> float:
    """FFmpeg takes a WAV file that is cut short for a whole one."""
    start, seconds = stream.tell(), 0.0
    with (
        suppress(wave.Error, EOFError, RuntimeError, ZeroDivisionError),
        wave.open(stream, "rb") as it,
    ):
        if it.getnframes() * it.getnchannels() * it.getsampwidth() < _UNKNOWN_SIZE:
            seconds = it.getnframes() / it.getframerate()
    stream.seek(start)
    return seconds


def _declared_duration(container: str, track: Any) -> float:
    """Return the length where a header states it. Elsewhere FFmpeg estimates one."""
    is_stated = container in ("flac", "ogg") or "m4a" in container
    is_stated |= container == "mp3" and bool(track.start_time)  # Which comes of an encoder's tag.
    return float(track.duration * track.time_base) if is_stated and track.duration else 0


def check_ending(path: StrPath) -> str:
    ending = "wav" if path == "-" else Path(path).suffix[1:].lower()
    if ending not in ENCODERS:
        fix = f"End it in .{', .'.join(ENCODERS)}"
        raise ArgumentError("this name gives no audio format", at=path, fix=fix)
    return ending


def write_audio(pieces: Iterable[Audio], path: StrPath) -> None:
    """Write pieces of one rate as they come. `-` is WAV on standard output."""
    ending = check_ending(path)
    if path == "-":
        return _encode(pieces, sys.stdout.buffer, ending)
    with write_atomically(path) as stream:
        return _encode(pieces, stream, ending)


def _encode(pieces: Iterable[Audio], stream: BinaryIO, ending: str) -> None:
    require("speech", "av")
    import av

    container, codec, needed = ENCODERS[ending]
    first = next(rest := iter(pieces))
    rates = av.Codec(codec, "w").audio_rates or [first.rate]
    rate = needed or min(rates, key=lambda rate: abs(rate - first.rate))
    with av.open(stream, "w", container) as file:
        track: Any = file.add_stream(codec, rate, layout="mono")
        file.start_encoding()
        for frame in chain(chain.from_iterable(map(_frames, chain([first], rest))), [None]):
            file.mux(track.encode(frame))


def play(pieces: Iterable[Audio]) -> None:
    """Play each piece on the default device while the next is made."""
    require("speech", "sounddevice")
    instead = "write a file with -o, or with path= in Python"
    try:
        import sounddevice
    except OSError as error:
        fix = f"Install it (libportaudio2 on Debian), or {instead}"
        raise MissingResourceError("playing sound needs PortAudio", fix=fix) from error
    try:
        for piece in pieces:
            sounddevice.wait()
            sounddevice.play(piece.samples, piece.rate)
        sounddevice.wait()
    except sounddevice.PortAudioError as error:
        cause = f"there are no speakers to play on ({error})"
        raise MissingResourceError(cause, fix=instead.capitalize()) from error
