"""The roles and coref layers: their accuracy, and what they cost."""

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

TARGET = round(1 / 1.5, 2)  # A layer adds at most half.


def accuracy(pipeline: sg.Pipeline) -> Iterator[list[str]]:
    data = Path(os.environ["SYNTAGMA_DATA"])
    propbank = sg.corpus.read_roles(data / "srl/propbank_ewt-dev.conll.xz")
    scores = {f"EWT dev: {x.lower()}": s for x, s in pipeline.evaluate_roles(propbank).items()}
    gum = sg.read_conllu(data / "ud/en_gum-dev.conllu.xz")
    scores |= {f"GUM dev, raw text: {x}": s for x, s in pipeline.evaluate_coref(gum).items()}
    scores["GUM dev, gold words: CoNLL"] = pipeline.evaluate_coref(gum, pretokenized=True)["CoNLL"]
    yield ["Task", "Precision", "Recall", "F1"]
    for name, score in scores.items():
        yield [name, *(f"{100 * x:.1f}" for x in (score.precision, score.recall, score.f1))]


def rows() -> Iterator[list[str]]:
    plain = sg.Pipeline.load("en")
    show(accuracy(plain))
    paragraphs = [" ".join(p.split()) for p in texts.novel()[100_000:400_000].split("\n\n")]
    text, short = "\n\n".join(paragraphs), ["The dog saw him in the park."] * 200
    long = {"amount": len(plain(text)), "unit": "tokens"}

    def piped(pipeline: sg.Pipeline) -> None:
        deque(pipeline.pipe(paragraphs), 0)

    yield HEADER
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "novel.txt")).write_text(text, "utf-8")

        def command(pipeline: sg.Pipeline) -> None:
            words = ["analyze", path, "--format", "conllu", "--layers", ",".join(pipeline.layers)]
            subprocess.run(
                [sys.executable, "-m", "syntagma", *words], stdout=subprocess.DEVNULL, check=True
            )

        for layer in ("roles", "coref"):
            full = sg.Pipeline.load("en", layers=["default", layer])
            for task, work, details in [
                ("one long text", lambda pipeline: pipeline(text), long),
                ("`pipe`, by paragraph", piped, long),
                ("one short sentence", lambda x: [*map(x, short)], {"amount": len(short)}),
                ("`analyze --format conllu`", command, long),
            ]:
                ours, without = partial(work, full), {"without the layer": partial(work, plain)}
                name = f"`{layer}`, {task}"
                yield compare(name, ours, without, rounds=3, target=TARGET, **details).cells()
