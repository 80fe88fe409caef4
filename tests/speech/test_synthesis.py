import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from syntagma import speech
from syntagma.core.errors import ArgumentError, LanguageError
from syntagma.speech import synthesis

pytest.importorskip("piper")
espeak = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="install espeak-ng")


def test_what_we_say_is_heard(transcribe, tmp_path):
    text = "Welcome to natural language programming."
    speech.speak(text, tmp_path / "a.mp3")
    assert speech.word_error_rate(text, transcribe(tmp_path / "a.mp3")) == 0


@espeak
def test_the_manual(transcribe, tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/speech.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    exec("".join(re.findall(r"(?s)```python\n(.*?)```", page)), {})
    assert "programming" in Path("welcome.srt").read_text("utf-8").lower()


def test_a_text_always_sounds_the_same():
    assert np.array_equal(speech.synthesize("Hi.").samples, speech.synthesize("Hi.").samples)


@espeak
@pytest.mark.parametrize(("text", "language"), [("Selamat pagi", "Indonesian"), ("नमस्ते", None)])
def test_other_languages(text, language):
    sound = speech.synthesize(text, language=language)
    assert sound.duration > 0.5
    assert np.abs(sound.samples).max() > 0.1
    assert speech.synthesize(text, language=language, speed=2).duration < 0.7 * sound.duration


@espeak
def test_text_stays_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert speech.synthesize("-w out.wav", language="id").duration > 1
    assert not list(tmp_path.iterdir())
    assert [*synthesis._sentences("a [[h@l'oU]] \x0150S\0b")] == ["a [ h@l'oU] 50S b"]


@espeak
def test_errors(tmp_path):
    with pytest.raises(LanguageError, match="no voice for 'xx'"):
        speech.speak("a", tmp_path / "a.wav", language="xx")
    with pytest.raises(LanguageError, match="speaks en, not hi"):
        speech.synthesize("a", language="hi", voice="en_US-ljspeech-medium")
    for text, settings in [(" ...", {}), ("a", {"speed": 0}), ("a", {"voice": "Zed"})]:
        with pytest.raises(ArgumentError):
            speech.synthesize(text, **settings)
    assert not list(tmp_path.iterdir())


def test_commands_keep_names_and_texts_apart(syntagma, tmp_path):
    said, recording = tmp_path / "a.txt", tmp_path / "a.wav"
    said.write_text("Hello.")
    recording.write_bytes(b"kept")
    assert "no such" in syntagma("speak", said, tmp_path / "b.txt", "-o", recording).stderr
    assert "names a recording" in syntagma("transcribe", said, "-o", recording).stderr
    assert recording.read_bytes() == b"kept"


@espeak
def test_a_decomposed_accent_sounds_the_same():
    whole, parts = (speech.synthesize(f"A caf{e}.", voice="espeak") for e in ("\xe9", "e\u0301"))
    assert np.array_equal(whole.samples, parts.samples)
