import os

import pytest

from syntagma.core.errors import FileError
from syntagma.core.writing import check_writable, write_atomically


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out"
    path.write_bytes(b"old")

    def interrupted():
        with write_atomically(path) as stream:
            stream.write(b"half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"old")]


def test_a_private_file_stays_private(tmp_path):
    path = tmp_path / "out"
    path.touch(0o600)
    mode = path.stat().st_mode
    with write_atomically(path) as stream:
        stream.write(b"new")
    assert (path.read_bytes(), path.stat().st_mode) == (b"new", mode)


def test_an_input_is_recognised_under_another_name(tmp_path):
    (tmp_path / "in").touch()
    os.link(tmp_path / "in", tmp_path / "alias")
    with pytest.raises(FileError, match="overwrite an input"):
        check_writable(tmp_path / "alias", [tmp_path / "in"])
