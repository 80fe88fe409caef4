"""`syntagma serve` starts, or says in one line why it cannot."""

import socket
import subprocess
import sys

import pytest

pytestmark = pytest.mark.usefixtures("start_server")


def the_line(done):
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    return line


def test_a_port_in_use(syntagma):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = the_line(syntagma("serve", "--port", port))
    assert line == f"syntagma: port {port} is in use. Name another with --port."


@pytest.mark.parametrize("name", ["absent", "."])
def test_a_missing_index(syntagma, tmp_path, name):
    line = the_line(syntagma("serve", "--port", 0, "--index", tmp_path / name))
    assert str(tmp_path / name) in line
    assert "index" in line.replace(str(tmp_path), "")


def test_a_missing_extra():
    script = "import sys; sys.modules['fastapi'] = None; from syntagma.cli import main; main()"
    command = [sys.executable, "-c", script, "serve", "--port", "0"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert 'pip install ".[serve]"' in the_line(done)


@pytest.mark.parametrize("option", [("--host", ""), ("--timeout", 0), ("--timeout", "nan")])
def test_a_senseless_option(syntagma, option):
    done = syntagma("serve", "--port", 0, *option)
    assert done.returncode == 2
    assert option[0] in done.stderr


def test_workers_run_no_script_from_the_working_folder(start_server, tmp_path):
    for name in ("tokenize", "numpy"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('imported')")
    with start_server(cwd=tmp_path) as server:
        assert server.ask("/api/analyze", text="Hi")["sentences"]
