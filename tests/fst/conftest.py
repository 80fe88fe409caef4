import shutil
import subprocess
from itertools import product
from pathlib import Path

import pytest

from syntagma.fst import FST


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[2] / "examples/morphology"


@pytest.fixture(scope="session")
def strings():
    def every(letters, longest):
        return ["".join(x) for size in range(longest + 1) for x in product(letters, repeat=size)]

    return every


@pytest.fixture
def tool(tmp_path):
    """Run one of foma's or HFST's programs in the test's folder, and return what it prints."""

    def run(*command, stdin=""):
        if not shutil.which(command[0]):
            pytest.skip(f"install {'hfst' if 'hfst' in command[0] else 'foma'}")
        done = subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", cwd=tmp_path, timeout=60
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture
def flookup(tool):
    def look_up(file, words, *options):
        blocks = tool("flookup", "-w", "=", *options, file, stdin="\n".join(words) + "\n")
        lines = [block.split("\n")[:-1] for block in blocks.split("=")[:-1]]
        return [sorted({line.split("\t")[1] for line in each} - {"+?"}) for each in lines]

    return look_up


@pytest.fixture
def foma(tool, tmp_path):
    """Compile expressions in one run of foma. Each is also saved as NUMBER.bin."""

    def compile_all(expressions):
        steps = "regex {1};\nwrite att {0}.att\nsave stack {0}.bin\nclear stack\n"
        script = "".join(steps.format(*each) for each in enumerate(expressions))
        (tmp_path / "all.foma").write_text(script, "utf-8")
        tool("foma", "-q", "-f", "all.foma")
        return [FST.read(tmp_path / f"{number}.att") for number in range(len(expressions))]

    return compile_all
