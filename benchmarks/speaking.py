"""Transcribing LJ Speech on one thread, beside faster-whisper and a Transformers pipeline."""

import os
import shutil
import tarfile
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from syntagma import speech
from syntagma.pretrained import fetch
from syntagma.speech.conversion import FILES, converted
from syntagma.speech.recognition import DEFAULT_MODEL

CLOCK = time.perf_counter


def _clips() -> tuple[list[speech.Audio], list[str]]:
    with tarfile.open(Path(os.environ["SYNTAGMA_DATA"], "speech/ljspeech-dev.tar.xz")) as archive:
        files = {Path(m.name).name: archive.extractfile(m).read() for m in archive if m.isfile()}
    lines = [line.split("|") for line in files["metadata.csv"].decode().splitlines()]
    return [speech.Audio.load(files[f"{line[0]}.wav"]) for line in lines], [x[2] for x in lines]


def _faster_whisper():
    from faster_whisper import WhisperModel

    source = fetch(DEFAULT_MODEL, FILES)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(converted(source), folder, dirs_exist_ok=True)
        shutil.copy(source / "tokenizer.json", folder)
        model = WhisperModel(folder, device="cpu", compute_type="int8", cpu_threads=1)
    return lambda clip: "".join(each.text for each in model.transcribe(clip.samples)[0])


def _transformers():
    import torch
    import transformers

    torch.set_num_threads(1)
    transformers.logging.set_verbosity_error()
    pipeline = transformers.pipeline("automatic-speech-recognition", DEFAULT_MODEL, device="cpu")
    return lambda clip: pipeline(clip.samples, return_timestamps=True)["text"]


def rows() -> Iterator[list[str]]:
    clips, texts = _clips()
    joined = speech.Audio(np.concatenate([clip.samples for clip in clips]), clips[0].rate)
    ours = speech.Recognizer.load(threads=1).transcribe
    yield ["Whisper base", "Audio", "Word error rate", "Times real time"]
    for name, transcribe, sounds, references in [
        ("Syntagma", ours, clips, texts),
        ("Syntagma", ours, [joined], [" ".join(texts)]),
        ("faster-whisper, 8 bits", peer := _faster_whisper(), clips, texts),
        ("faster-whisper, 8 bits", peer, [joined], [" ".join(texts)]),
        ("Transformers", _transformers(), clips[:2], texts[:2]),
    ]:
        start = CLOCK()
        heard = [*map(transcribe, sounds)]
        speed = (length := sum(sound.duration for sound in sounds)) / (CLOCK() - start)
        rate = speech.word_error_rate(references, heard)
        audio = f"{len(sounds)} clip{'s' * (len(sounds) > 1)}, {length:.0f} s"
        yield [name, audio, f"{rate:.1%}", f"{speed:.1f}×"]
