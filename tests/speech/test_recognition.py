import json
import pickle

import numpy as np
import pytest

from syntagma import speech
from syntagma.core.errors import LanguageError, MissingResourceError, ModelError
from syntagma.lm import LanguageModel
from syntagma.speech import Audio, Segment, Transcript, recognition, windows


def test_word_error_rate_on_lj_speech(transcribe, clips):
    heard = [transcribe(sound) for sound, _ in clips]
    assert speech.word_error_rate([text for _, text in clips], heard) <= 0.08
    assert {each.language for each in heard} == {"en"}


def test_only_clear_english_goes_without_its_padding(transcribe, clips, monkeypatch):
    sizes, encoded = [], recognition.Recognizer._encoded
    monkeypatch.setattr(
        recognition.Recognizer, "_encoded", lambda *x: sizes.append(x[-1] // 16000) or encoded(*x)
    )
    monkeypatch.setattr(recognition, "_SURE", -9)
    heard = transcribe(clips[1][0])
    monkeypatch.setattr(recognition, "_SURE", 0)
    assert speech.word_error_rate(heard, transcribe(clips[1][0])) == 0
    transcribe(clips[1][0], language="de", beams=1)
    assert sizes[:4] == [10, 10, 30, 30]


def test_long_audio_loses_and_doubles_nothing(transcribe, clips):
    sounds = [Audio.load(sound).samples for sound, _ in clips]
    heard = transcribe(Audio(np.concatenate([np.zeros(16000 * 70), *sounds]) / 100, 16000))
    errors = speech.word_errors(" ".join(text for _, text in clips), heard)
    assert max(errors.deletions, errors.insertions) <= 2  # Compounds, joined or parted.
    assert errors.rate <= 0.08
    times = [time for each in heard.segments for time in each[:2]]
    assert times == sorted(times)
    assert (times[0], times[-1]) == pytest.approx((70, heard.duration), abs=0.5)


def test_silence_and_noise_have_no_words(transcribe):
    noise, hum = np.random.default_rng(0).normal(0, 0.1, 48000), np.sin(np.arange(48000) / 9) / 3
    for samples in [np.zeros(0), np.zeros(48000), noise, noise / 100, hum]:
        heard = transcribe(Audio(samples, 16000))
        assert (heard, heard.segments, heard.language, heard.to_srt()) == ("", [], None, "")


def test_noise_that_passes_for_a_voice_has_no_words(transcribe, monkeypatch):
    monkeypatch.setattr(windows, "_speech", lambda samples: [(0, len(samples))])
    heard = transcribe(Audio(np.random.default_rng(0).uniform(-1, 1, 20000), 16000))
    assert (heard, heard.language) == ("", None)


def test_a_language_model_changes_the_choice(transcribe, clips):
    lm = LanguageModel.train([["the", "woodcutters", "of", "the", "netherlands"]] * 9, order=2)
    assert "woodcutters" in transcribe(clips[2][0], language="English", lm=lm)
    assert "wood cutters" in transcribe(clips[2][0], language="en", lm=lm, lm_weight=0)


@pytest.mark.parametrize("seed", range(12))
def test_windows_hold_each_voiced_sample_once(seed, monkeypatch):
    def voiced(samples):
        edges = np.flatnonzero(np.diff(samples != 0, prepend=False, append=False)).tolist()
        return list(zip(edges[::2], edges[1::2], strict=True))

    monkeypatch.setattr(windows, "_speech", voiced)
    rng = np.random.default_rng(seed)
    lengths = rng.choice([2000, 9000, 70_000, 200_000, 600_000], 14)
    sound = np.concatenate([np.full(n, i % 2 / 2, np.float32) for i, n in enumerate(lengths, seed)])
    stream, counts = windows.Windows(iter(np.array_split(sound, 40))), np.zeros(len(sound))
    while window := stream.take():
        assert 0 < len(window.samples) <= windows.LONGEST
        counts[window.start : window.start + len(window.samples)] += window.samples
        stream.advance(len(window.samples))
    assert np.array_equal(counts, sound)
    assert stream.position == len(sound)


def test_speech_after_the_last_timestamp_is_heard_again():
    window = windows.Window(0, np.ones(160_000), [(0, 160_000)])
    parts, used = recognition._settled(
        recognition._Reading([(0, 64_000, " a")], 0, 0, False), window
    )
    assert parts == [(0, pytest.approx(64_000, abs=3200), "a")]
    assert used == pytest.approx(64_000, abs=3200)


def test_wrong_languages_and_models(transcribe, tmp_path):
    with pytest.raises(LanguageError, match="Klingon"):
        transcribe(b"", language="Klingon")
    with pytest.raises(MissingResourceError, match="no such folder"):
        transcribe(b"", model=tmp_path / "none")
    for name in recognition.FILES:
        (tmp_path / name).write_text('{"model_type": "bert"}')
    with pytest.raises(ModelError, match="not Whisper"):
        transcribe(b"", model=tmp_path)


def test_formats():
    heard = Transcript([Segment(0, 1.5, "a <b> --> c"), Segment(3661.2, 3662, "é")], "fr", 3700)
    assert heard.to_srt() == (
        "1\n00:00:00,000 --> 00:00:01,500\na ‹b› --› c\n\n2\n01:01:01,200 --> 01:01:02,000\né\n\n"
    )
    assert heard.to_vtt().startswith(
        "WEBVTT\n\n00:00:00.000 --> 00:00:01.500\na &lt;b&gt; --&gt; c"
    )
    assert json.loads(heard.to_json())["segments"][1] == {"start": 3661.2, "end": 3662, "text": "é"}
    assert pickle.loads(pickle.dumps(heard)).segments == heard.segments


def test_the_command_goes_on_after_a_damaged_file(transcribe, clips, syntagma, tmp_path):
    (tmp_path / "a.wav").write_bytes(b"RIFF")
    (tmp_path / "b.wav").write_bytes(clips[1][0])
    done = syntagma("transcribe", tmp_path, "--format", "jsonl", "--threads", 1)
    assert "comparatively modern" in json.loads(done.stdout)["text"]
    assert (done.returncode, "a.wav: the audio is damaged" in done.stderr) == (1, True)
