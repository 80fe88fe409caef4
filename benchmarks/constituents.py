"""The constituents layer: its accuracy, and what it costs."""

import os
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import texts
from timing import HEADER, compare, show

import syntagma as sg


def accuracy(pipeline: sg.Pipeline) -> Iterator[list[str]]:
    yield ["Trees", "Precision", "Recall", "F1"]
    trees = sg.corpus.read_trees(Path(os.environ["SYNTAGMA_DATA"], "const/en_ewt-dev.ptb.xz"))
    scores = pipeline.evaluate_constituents(trees)
    yield ["EWT dev", *(f"{100 * score:.1f}" for score in scores[:3])]


def rows() -> Iterator[list[str]]:
    plain, full = (sg.Pipeline.load("en", layers=x) for x in (None, "default,constituents"))
    show(accuracy(full))
    paragraphs = [" ".join(p.split()) for p in texts.novel()[100_000:400_000].split("\n\n")]
    details = {"target": 0.5, "amount": sum(map(len, plain.pipe(paragraphs))), "unit": "tokens"}
    without = {"without the layer": lambda: deque(plain.pipe(paragraphs), 0)}
    yield HEADER
    yield compare("`pipe`", lambda: deque(full.pipe(paragraphs), 0), without, **details).cells()

    def with_trees() -> None:
        deque((s.tree for doc in full.pipe(paragraphs) for s in doc.sentences), 0)

    yield compare("`pipe`, and each `sentence.tree`", with_trees, without, **details).cells()
    short = ["Is the shop open on Sunday?"] * 200
    without = {"without the layer": lambda: [*map(plain, short)]}
    each = {"target": 0.5, "amount": len(short)}
    yield compare("One short sentence", lambda: [*map(full, short)], without, **each).cells()
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "novel.txt")).write_text("\n\n".join(paragraphs), "utf-8")
        command = [sys.executable, "-m", "syntagma", "analyze", path, "--format"]
        run = partial(subprocess.run, stdout=subprocess.DEVNULL, check=True)
        without = {"`--format conllu`": partial(run, [*command, "conllu"])}
        ours = partial(run, [*command, "brackets"])
        yield compare("`analyze --format brackets`", ours, without, rounds=3, **details).cells()
