"""The two engines that speak: Piper's neural voices, and eSpeak NG."""

import re
import shutil
import subprocess
import threading
from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import regex

from syntagma.core.checks import require
from syntagma.core.errors import (
    ArgumentError,
    LanguageError,
    MissingResourceError,
    ModelError,
)
from syntagma.speech.audio import Audio

Voice = Callable[[str], Audio]

ESPEAK = "espeak"
ENGLISH = "en_US-ljspeech-medium"

_PIPER_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(\w+)")
_WORDS_A_MINUTE = 160
_ONE_AT_A_TIME = threading.Lock()  # Piper's phonemiser has global state.


def piper_voice(name: str, language: str | None, speed: float) -> Voice:
    require("speech", "piper")
    from piper import SynthesisConfig

    model = _piper(name)
    own = model.config.espeak_voice.partition("-")[0]
    if language and language.partition("-")[0] not in (own, Path(name).name.partition("_")[0]):
        fix = "Name a voice for that language, or leave the voice out"
        raise LanguageError(f"this voice speaks {own}, not {language}", at=name, fix=fix)
    # With no noise, a text sounds the same each time.
    length = model.config.length_scale / speed
    settings = SynthesisConfig(length_scale=length, noise_scale=0, noise_w_scale=0, volume=0.9)

    def say(text: str) -> Audio:
        with _ONE_AT_A_TIME:
            chunks = [chunk.audio_float_array for chunk in model.synthesize(text, settings)]
        return Audio(np.concatenate([np.zeros(0, np.float32), *chunks]), model.config.sample_rate)

    return say


@lru_cache(maxsize=2)
def _piper(name: str) -> Any:
    from piper import PiperVoice

    from syntagma.pretrained import fetch

    if not (file := Path(name).expanduser()).is_file():
        if not (parts := _PIPER_NAME.fullmatch(name)):
            fix = f"Name {ESPEAK}, a Piper voice such as {ENGLISH}, or its .onnx file"
            raise ArgumentError(f"there is no voice {name!r}", fix=fix)
        place = f"{parts[2]}/{parts[1]}/{parts[3]}/{parts[4]}/{name}.onnx"
        try:
            file = fetch("rhasspy/piper-voices", [place, f"{place}.json"]) / place
        except MissingResourceError as error:
            fix = "Check the voice's name and the network, or name its .onnx file"
            raise MissingResourceError(error.cause, at=name, fix=fix) from error
    try:
        return PiperVoice.load(file)
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        fix = "Name a Piper voice's .onnx file, with its .onnx.json beside it"
        raise ModelError(f"cannot load it: {error}", at=name, fix=fix) from error


def espeak_voice(language: str, speed: float) -> Voice:
    if not (program := shutil.which("espeak-ng")):
        fix = "Install it (apt install espeak-ng, or brew install espeak-ng), or name a Piper voice"
        raise MissingResourceError(f"speaking {language} needs eSpeak NG", fix=fix)
    voices = _espeak_languages(program)
    code = next((each for each in (language, language.partition("-")[0]) if each in voices), None)
    if code is None:
        fix = "Name one that `espeak-ng --voices` lists, or a Piper voice"
        raise LanguageError(f"there is no voice for {language!r}", fix=fix)
    rate = str(round(_WORDS_A_MINUTE * speed))
    return partial(_espeak, [program, "--stdin", "--stdout", "-b", "1", "-s", rate, "-v", code])


def _espeak(command: list[str], text: str) -> Audio:
    """The text goes to its standard input, so none of it can be taken for an option."""
    if command[-1] == "ja" and regex.search(r"\p{Han}", text):
        raise LanguageError("eSpeak NG cannot read kanji", fix="Write the text in kana")
    done = subprocess.run(command, input=f"{text}\n".encode(), capture_output=True)
    if done.returncode:
        raise ModelError(f"eSpeak NG failed: {done.stderr.decode(errors='replace').strip()}")
    return Audio.load(done.stdout, rate=22050)


@cache
def _espeak_languages(program: str) -> list[str]:
    listing = subprocess.run([program, "--voices"], capture_output=True, encoding="utf-8").stdout
    own = re.findall(r"(?m)^\s*\d+\s+(\S+)", listing)
    return sorted({code.lower() for code in [*own, *re.findall(r"\((\S+) \d+\)", listing)]})
