"""The peak memory of `syntagma analyze` on large files. This needs Linux or macOS."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import texts

# A child's peak counts its parent's memory at the fork, so a small process starts the command.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
unit = 1 if sys.platform == "darwin" else 1024
print(unit * resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def peak_and_time(command: list) -> tuple[int, float]:
    start = time.perf_counter()
    peak = int(subprocess.check_output([sys.executable, "-c", _MEASURE, *command]))
    return peak, time.perf_counter() - start


def rows() -> Iterator[list[str]]:
    yield ["Input", "Peak memory", "Time"]
    novel = texts.novel()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.txt")
        for name, text in {
            "novels": novel,
            "novels on one line": " ".join(novel.split()) + " ",
        }.items():
            for megabytes in (10, 100):
                size = megabytes * 10**6
                path.write_text((text * (size // len(text) + 1))[:size], "utf-8")
                command = [sys.executable, "-m", "syntagma", "analyze", path, "--format", "conllu"]
                peak, elapsed = peak_and_time(command)
                yield [f"{megabytes} MB of {name}", f"{peak / 1e6:.0f} MB", f"{elapsed:.0f} s"]
