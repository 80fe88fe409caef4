import tarfile
from functools import partial

import pytest

from syntagma import speech


@pytest.fixture(scope="session")
def transcribe():
    pytest.importorskip("faster_whisper")
    return partial(speech.transcribe, threads=1)


@pytest.fixture(scope="session")
def clips(data_folder):
    """LJ Speech: each clip's bytes, and its words."""
    with tarfile.open(data_folder / "speech/ljspeech-dev.tar.xz") as archive:
        files = {
            m.name.split("/")[-1]: archive.extractfile(m).read() for m in archive if m.isfile()
        }
    rows = [line.split("|") for line in files["metadata.csv"].decode().splitlines()]
    return [(files[f"{row[0]}.wav"], row[2]) for row in rows]
