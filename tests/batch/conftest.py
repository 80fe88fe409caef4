import json
import random
from pathlib import Path

import pytest

from syntagma import batch

WORDS = (
    "the dog Anna ran can't Paris saw it 2007 quickly a of river . . , ? \" don't e.g. é".split()
)
GAPS = [" "] * 30 + ["\n", "\n\n", "  ", "\t", "\xa0", " \n \n", "\u200b", "\x0c", "", " \x01"]


def random_text(rng, size):
    return rng.choice(["", "", " \n"]) + "".join(
        rng.choice(WORDS) + rng.choice(GAPS) for _ in range(size)
    )


@pytest.fixture(scope="session")
def corpus(tmp_path_factory, story):
    """Small files with the same names, rows with metadata, another language and a long text."""
    folder, rng = tmp_path_factory.mktemp("corpus"), random.Random(1)
    for name in ["a/x.txt", "a/y.txt", "b/x.txt"]:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(random_text(rng, 60), "utf-8", newline="")
    (folder / "long.txt").write_text((story + "\n\n") * (80_000 // len(story) + 1), "utf-8")
    (folder / "notes.md").write_text("# A title\n\nSome *marked* text.\n", "utf-8")
    (folder / "zh.txt").write_text("我们今天在北京大学学习自然语言处理。他很喜欢这门课。", "utf-8")
    rows = ({"text": random_text(rng, 40), "n": n, "note": "a\n  b"} for n in range(80))
    (folder / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return folder


@pytest.fixture(scope="session")
def made(corpus, tmp_path_factory):
    """The folder of a clean run, by its format. The long text is shared between shards."""
    pytest.importorskip("pyarrow")
    folders = {form: tmp_path_factory.mktemp(form) for form in ("parquet", "conllu")}
    for form, folder in folders.items():
        batch.annotate(corpus, folder, format=form, workers=1, shard_size=4000)
    return folders


@pytest.fixture(scope="session")
def content():
    def read(folder):
        return {x.name: x.read_bytes() for x in Path(folder).iterdir() if x.name != ".lock"}

    return read


@pytest.fixture
def in_workers(tmp_path, monkeypatch):
    """Have each process that analyses run some code as it starts."""

    def run(code):
        (tmp_path / "hook").mkdir(exist_ok=True)
        body = "".join(f"    {line}\n" for line in code.splitlines())
        guard = "import os, sys\nif 'syntagma.batch.child' in sys.orig_argv:\n"
        (tmp_path / "hook/sitecustomize.py").write_text(guard + body)
        monkeypatch.syspath_prepend(tmp_path / "hook")

    return run
