import os
import subprocess
import sys
from pathlib import Path

import pytest

import syntagma as sg

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failed_if_skipped((yield))


def _failed_if_skipped(report):
    if report.skipped and os.environ.get("SYNTAGMA_NO_SKIPS"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def pipeline():
    return sg.Pipeline.load("en")


@pytest.fixture(scope="session")
def story():
    return (FIXTURES / "story.txt").read_text("utf-8")


@pytest.fixture(scope="session")
def treebank_path():
    return FIXTURES / "french.conllu"


@pytest.fixture(scope="session")
def data_folder():
    if "SYNTAGMA_DATA" not in os.environ:
        pytest.skip("set SYNTAGMA_DATA to the folder of treebanks that training/README.md lists")
    return Path(os.environ["SYNTAGMA_DATA"])


@pytest.fixture(scope="session")
def syntagma():
    """Run the command, and return the finished process with its output as text."""

    def run(*arguments, stdin=b""):
        command = [sys.executable, "-m", "syntagma", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, timeout=300)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    return run


@pytest.fixture
def validate(tmp_path):
    """Assert that the official validator passes some CoNLL-U at level 2."""

    def check(conllu):
        path = tmp_path / "validated.conllu"
        path.write_bytes(conllu.encode())
        script = "import sys; from udtools.cli import main; sys.exit(main())"
        command = [sys.executable, "-X", "utf8", "-c", script, "--lang", "en", "--level", "2", path]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        assert "PASSED" in done.stderr

    return check
