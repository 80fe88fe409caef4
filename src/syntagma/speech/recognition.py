"""Speech to text with Whisper, a window at a time."""

import os
import re
import zlib
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from syntagma.classify.language_names import code_of
from syntagma.core.checks import require
from syntagma.core.errors import ArgumentError, LanguageError, ModelError, SyntagmaError
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.speech.audio import Progress, Source, read_audio
from syntagma.speech.channel import Prior, log_prior, rescore
from syntagma.speech.conversion import FILES, converted
from syntagma.speech.transcripts import Segment, Transcript
from syntagma.speech.windows import LONGEST, RATE, Window, Windows, quietest

DEFAULT_MODEL = "openai/whisper-base"

_SIZE = re.compile(r"(?:onnx-community/)?(?:whisper-)?((?:tiny|base|small|medium|large)[\w.-]*)")
_TICK = RATE // 50  # The samples from one of Whisper's timestamps to the next.
_MOST_TOKENS = 224  # For one window.
_SHORTEST = 5 * RATE
_BEAMS, _BEAMS_TO_RESCORE = 5, 10
# The best hypotheses for a long window, or with timestamps, hardly differ in their words.
_LONGEST_TO_RESCORE = 10 * RATE
# A brief window is first encoded with this much silence after it, and at this length or more.
_SILENCE, _LEAST_ENCODED = 3 * RATE, 10 * RATE
_SURE, _SURELY_ENGLISH = -0.35, 0.9  # A token's mean log probability; a probability.


class Step(NamedTuple):
    start: float
    end: float
    text: str
    acoustic: float
    language: float
    posterior: float


class _Reading(NamedTuple):
    """One hypothesis for a window."""

    parts: list[tuple[int, int | None, str]]  # In samples. The last may have no end.
    score: float
    mean: float  # Of its tokens' scores.
    is_cut: bool

    @property
    def text(self) -> str:
        return "".join(text for *_, text in self.parts).strip()

    @property
    def is_stuck(self) -> bool:
        """Whisper's own test is for text that compresses too well."""
        data = self.text.encode()
        loops = len(data) > (2.4 if data.isascii() else 4) * len(zlib.compress(data))
        return loops or (self.is_cut and len(self.parts) < 2)


class Recognizer:
    """A Whisper model. Threads may share one."""

    def __init__(self, name: str, folder: Path, threads: int) -> None:
        import ctranslate2
        from faster_whisper.feature_extractor import FeatureExtractor
        from tokenizers import Tokenizer

        self.name, self.threads = name, threads
        self._model = ctranslate2.models.Whisper(
            str(converted(folder)), compute_type="int8", intra_threads=threads
        )
        tokenizer: Any = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer = tokenizer
        self._features = FeatureExtractor(feature_size=self._model.n_mels)
        self._time_zero: int = self._tokenizer.token_to_id("<|notimestamps|>") + 1
        marks = (mark.content for mark in self._tokenizer.get_added_tokens_decoder().values())
        codes = sorted(mark[2:-2] for mark in marks if re.fullmatch(r"<\|[a-z]{2,3}\|>", mark))
        self.languages: list[str] = codes if self._model.is_multilingual else ["en"]

    @classmethod
    def load(cls, model: StrPath = DEFAULT_MODEL, *, threads: int = 0) -> Self:
        """Open a size such as `small`, a hub's Whisper model, or a folder. 0 threads is up to 4."""
        require("speech", "faster_whisper", "safetensors")
        from syntagma.pretrained import fetch

        if threads < 0:
            raise ArgumentError(f"threads is {threads}", fix="Give 1 or more, or 0 for up to 4")
        if isinstance(model, str) and not Path(model).is_dir() and (size := _SIZE.fullmatch(model)):
            model = f"openai/whisper-{size[1]}"
        folder = Path(model) if Path(model, "model.bin").is_file() else fetch(model, FILES)
        try:
            return cls(os.fspath(model), folder, threads)
        except SyntagmaError:
            raise
        except Exception as error:  # Each of several libraries has errors of its own.
            fix = f"Name a Whisper model, such as {DEFAULT_MODEL}"
            raise ModelError(f"cannot load it: {error}", at=model, fix=fix) from error

    def transcribe(
        self,
        audio: Source,
        *,
        language: str | None = None,
        lm: Prior = None,
        lm_weight: float = 0.5,
        beams: int | None = None,
        progress: Progress = None,
    ) -> Transcript:
        """See `speech.transcribe`. `progress` is told of the bytes that are read."""
        return self._run(audio, language, lm, lm_weight, beams, progress)[0]

    def steps(
        self,
        audio: Source,
        *,
        language: str | None = None,
        lm: Prior = None,
        lm_weight: float = 0.5,
        beams: int | None = None,
    ) -> Rows[Step]:
        """Return each window's hypotheses, the chosen one first, with their log probabilities."""
        return self._run(audio, language, lm, lm_weight, beams, None)[1]

    def _run(
        self,
        audio: Source,
        language: str | None,
        lm: Prior,
        weight: float,
        beams: int | None,
        progress: Progress,
    ) -> tuple[Transcript, Rows[Step]]:
        language = self.known_language(language)
        if lm is not None:
            log_prior(lm)
        if beams is None:
            beams = _BEAMS if lm is None else _BEAMS_TO_RESCORE
        if not 1 <= beams <= 100:
            raise ArgumentError(f"beams is {beams}", fix="Give a number from 1 to 100")
        windows = Windows(read_audio(audio, RATE, progress))
        longest = usual = LONGEST if lm is None else _LONGEST_TO_RESCORE
        segments: list[Segment] = []
        steps: list[Step] = []
        while window := windows.take(longest):
            spoken, readings = "en", self._quickly(window, language, beams) if lm is None else []
            if not readings:
                spoken, readings = self._thoroughly(window, language, beams, timed=lm is None)
            if not readings:
                windows.advance(len(window.samples))
                continue
            language = spoken
            if readings[0].is_stuck and len(window.samples) > _SHORTEST:
                longest = len(window.samples) * 2 // 3  # Less sound at once most often cures it.
                continue
            distinct = {each.text: each for each in reversed(readings)}
            scores = {each.text: distinct[each.text].score for each in readings}
            ranking = rescore(scores, _uniform if lm is None else lm, weight=weight, log=True)
            if lm is None:  # Whisper's own choice goes by the mean score of the tokens.
                ranking.sort(key=lambda each: each.text != readings[0].text)
            parts, used = _settled(distinct[ranking.best.text], window)
            segments += (
                Segment(_seconds(window.start + start), _seconds(window.start + end), text)
                for start, end, text in parts
            )
            span = _seconds(window.start), _seconds(window.start + len(window.samples))
            steps += (Step._make((*span, *each)) for each in ranking)
            windows.advance(used)
            longest = usual
        return Transcript(segments, language, _seconds(windows.position)), Rows(Step._fields, steps)

    def known_language(self, language: str | None) -> str | None:
        """Return the code of a language that the model knows, or `None` for one to be detected."""
        if language is None or language.lower() == "auto":
            return None
        code = code_of(language, region=True).partition("-")[0]
        code = {"jv": "jw", "nb": "no", "fil": "tl"}.get(code, code)
        if code not in self.languages:
            fix = f"Choose from {', '.join(self.languages)}"
            raise LanguageError(
                f"it does not know the language {language!r}", at=self.name, fix=fix
            )
        return code

    def _quickly(self, window: Window, language: str | None, beams: int) -> list[_Reading]:
        """Return the readings of clear English without the padding to 30 s, or else none.

        The padding takes most of a brief window's time. Whisper learned with it, so this is only
        for the model and the language with which it was found to change almost nothing.
        """
        size = max(len(window.samples) + _SILENCE, _LEAST_ENCODED)
        if self.name != DEFAULT_MODEL or language not in (None, "en") or size > LONGEST * 2 // 3:
            return []
        encoded = self._encoded(window, size)
        if not language and self._chances(encoded)["en"] < _SURELY_ENGLISH:
            return []
        readings = self._readings(encoded, window, self._prompt("en", timed=True), beams)
        if not readings or (best := readings[0]).is_stuck or best.mean < _SURE:
            return []
        is_within = all(end and end < len(window.samples) + RATE for _, end, _ in best.parts)
        return readings if is_within else []

    def _thoroughly(
        self, window: Window, language: str | None, beams: int, *, timed: bool
    ) -> tuple[str, list[_Reading]]:
        """Return the language and the readings."""
        encoded = self._encoded(window, LONGEST)
        if not language:
            chances = self._chances(encoded)
            if len(window.samples) < 2 * RATE:  # A word or two is little evidence.
                chances["en"] *= 5
            language = max(chances, key=chances.__getitem__)
        read = partial(self._readings, encoded, window, self._prompt(language, timed=timed), beams)
        if (readings := read()) and readings[0].is_stuck and len(window.samples) <= _SHORTEST:
            readings = read(no_repeat_ngram_size=4) or readings
        return language, readings

    def _encoded(self, window: Window, size: int) -> Any:
        from ctranslate2 import StorageView

        features = self._features(np.pad(window.samples, (0, size - len(window.samples))))
        frames = np.ascontiguousarray(features[None, :, : size // _TICK * 2], np.float32)
        return self._model.encode(StorageView.from_array(frames))

    def _chances(self, encoded: Any) -> dict[str, float]:
        if not self._model.is_multilingual:
            return {"en": 1.0}
        return {mark[2:-2]: p for mark, p in self._model.detect_language(encoded)[0]}

    def _prompt(self, language: str, *, timed: bool) -> list[str]:
        task = [f"<|{language}|>", "<|transcribe|>"] if self._model.is_multilingual else []
        return ["<|startoftranscript|>", *task, *([] if timed else ["<|notimestamps|>"])]

    def _readings(
        self, encoded: Any, window: Window, prompt: list[str], beams: int, **options: int
    ) -> list[_Reading]:
        """Return the best hypotheses, or none for noise that the voice detector let through."""
        (result,) = self._model.generate(
            encoded,
            [prompt],
            beam_size=beams,
            num_hypotheses=beams,
            return_scores=True,
            return_no_speech_prob=True,
            max_length=2 * _MOST_TOKENS,
            **options,
        )
        is_brief = sum(stop - start for start, stop in window.speech) < 2 * RATE
        if result.no_speech_prob > 0.6 and (is_brief or result.scores[0] < -1):
            return []
        return [
            _Reading([*self._parts(ids)], mean * len(ids), mean, len(ids) >= _MOST_TOKENS - 1)
            for ids, mean in zip(result.sequences_ids, result.scores, strict=True)
        ]

    def _parts(self, tokens: list[int]) -> Iterator[tuple[int, int | None, str]]:
        start, words = 0, []
        for token in tokens:
            if token < self._time_zero:
                words.append(token)
                continue
            time = (token - self._time_zero) * _TICK
            if words:
                yield start, time, self._tokenizer.decode(words)
            start, words = time, []
        if words:
            yield start, None, self._tokenizer.decode(words)

    def __reduce__(self) -> Any:
        return _loaded, (self.name, self.threads)

    def __repr__(self) -> str:
        return f"<Recognizer {self.name!r}>"


def _uniform(text: str) -> float:
    return 0.0


def _seconds(samples: int) -> float:
    return round(samples / RATE, 2)


def _settled(reading: _Reading, window: Window) -> tuple[list[tuple[int, int, str]], int]:
    """Return the timed texts, and the samples that they cover. The rest is heard again."""
    used, (first, _), (_, last) = len(window.samples), window.speech[0], window.speech[-1]
    parts = reading.parts[:-1] if reading.is_cut and len(reading.parts) > 1 else reading.parts
    reached = parts[-1][1] if parts else None
    if reached and reached > RATE:
        left = sum(max(0, stop - max(start, reached)) for start, stop in window.speech)
        if left > (0 if reading.is_cut else 0.7 * RATE):
            used = last = quietest(window.samples, reached - RATE // 5, reached + RATE // 5)
    timed = []
    for start, end, text in parts:
        if any(map(str.isalnum, text)):
            start = min(max(start, first), max(last - _TICK, 0))
            first = max(min(end or last, last), start + _TICK)
            timed.append((start, first, " ".join(text.split())))
    return timed, used


@lru_cache(maxsize=2)
def _loaded(model: StrPath, threads: int) -> Recognizer:
    return Recognizer.load(model, threads=threads)


def transcribe(
    audio: Source,
    *,
    language: str | None = None,
    model: StrPath = DEFAULT_MODEL,
    lm: Prior = None,
    lm_weight: float = 0.5,
    beams: int | None = None,
    threads: int = 0,
) -> Transcript:
    """Return the words in an audio file, its bytes, or an `Audio`. Silence and noise have none.

    Unless it is named, the `language` is that of the first speech. With `lm`, a `LanguageModel`,
    the best `beams` hypotheses for each window are ranked again, as by `rescore`.
    """
    key: Any = model
    recognizer = _loaded(key, threads)
    return recognizer.transcribe(audio, language=language, lm=lm, lm_weight=lm_weight, beams=beams)
