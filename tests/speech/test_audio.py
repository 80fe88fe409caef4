import io
import sys
import wave
from types import SimpleNamespace

import numpy as np
import pytest

from syntagma import SyntagmaError
from syntagma.core.errors import ArgumentError, FileError, FormatError, MissingResourceError
from syntagma.speech import Audio, audio

pytest.importorskip("av")

ENDINGS = ["wav", "mp3", "flac", "ogg", "m4a"]


def tone(rate, seconds=3):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(rate * seconds) / rate)


def pitch(sound):
    return np.abs(np.fft.rfft(sound.samples)).argmax() / sound.duration


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("rate", [8000, 22050, 96000])
def test_what_is_written_is_read(ending, rate, tmp_path):
    Audio(tone(rate), rate).save(path := tmp_path / f"é 1:.{ending.upper()}")
    sound = Audio.load(path)
    assert sound.duration == pytest.approx(3, abs=0.25)
    assert pitch(sound) == pytest.approx(440, abs=1)


def wav(channels):
    with wave.open(stream := io.BytesIO(), "wb") as file:
        file.setparams((channels.shape[1], 2, 44100, 0, "NONE", ""))
        file.writeframes((channels * 32767).astype("<i2").tobytes())
    return stream.getvalue()


@pytest.mark.parametrize("gains", [[1], [1, 1], [1, -1], [-0.9, 1], [0, 1], [1] * 6, [1, -1] * 5])
def test_channels_are_mixed_and_never_cancel(gains):
    channels = np.outer(tone(44100, 9), gains)
    for sound in Audio.load(wav(channels)), Audio(channels, 44100), Audio(channels.T, 44100):
        assert pitch(sound) == pytest.approx(440, abs=1)
        wanted = tone(sound.rate, 9) * np.abs(gains).mean() * (np.sign(gains[0]) or 1)
        assert np.abs(sound.samples - wanted)[99:-99].max() < 0.01


def test_a_tag_need_not_be_utf8():
    whole, tag = wav(tone(44100)[:, None]), b"LIST\x12\0\0\0INFOINAM\6\0\0\0Caf\xe9\xff\0"
    assert Audio.load(whole[:36] + tag + whole[36:]).duration == 3


def test_arrays_of_integers_and_of_channels():
    assert Audio(np.full((5, 2), -16384, np.int16), 8000).samples.tolist() == [-0.5] * 5
    for samples, rate in [(["a"], 8000), ([np.nan], 8000), ([0.0], 0)]:
        with pytest.raises(ArgumentError):
            Audio(samples, rate)


@pytest.mark.parametrize("ending", ENDINGS)
def test_damage_is_an_error(ending, tmp_path):
    noise = np.random.default_rng(0).normal(0, 0.1, 96000)
    Audio(noise, 16000).save(path := tmp_path / f"a.{ending}")
    whole = path.read_bytes()
    half = len(whole) // 2
    holed = whole[:half] + whole[half + len(whole) // 8 :]
    for damaged in [
        b"",
        whole[:30],
        b"some text\n" * 99,
        holed if ending == "ogg" else whole[:half],
    ]:
        path.write_bytes(damaged)
        with pytest.raises(FormatError, match=rf"a\.{ending}: the audio is damaged"):
            Audio.load(path)


def test_a_playlist_leads_to_no_other_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Audio(tone(8000), 8000).save("other.wav")
    (tmp_path / "list.wav").write_text("ffconcat version 1.0\nfile other.wav\n")
    with pytest.raises(SyntagmaError):
        Audio.load("list.wav")


def test_bad_names(tmp_path):
    with pytest.raises(FileError, match="No such file"):
        Audio.load(tmp_path / "none.wav")
    with pytest.raises(ArgumentError, match=r"\.wav, \.mp3"):
        Audio(tone(8000), 8000).save(tmp_path / "a.txt")


def test_playing_on_a_mock_device(monkeypatch):
    played = []
    device = SimpleNamespace(
        play=lambda samples, rate: played.append((len(samples), rate)),
        wait=lambda: None,
        PortAudioError=ZeroDivisionError,
    )
    monkeypatch.setitem(sys.modules, "sounddevice", device)
    monkeypatch.setattr(audio, "require", lambda *_: None)
    Audio(tone(8000), 8000).play()
    assert played == [(24000, 8000)]
    device.play = lambda *_: 1 / 0
    with pytest.raises(MissingResourceError, match="no speakers"):
        Audio(tone(8000), 8000).play()
