"""The Indonesian, Chinese and Korean pipelines beside UDPipe 1, trained on the same treebanks.

UDPipe's models take half an hour to train, and are then kept in Syntagma's cache folder. Indonesian
and Chinese are scored on the fifth that `python training/pipelines CODE DATA --fold 0` holds out.
"""

import os
from collections.abc import Iterator
from pathlib import Path

import udpipes
from timing import HEADER, compare
from ufal import udpipe

import syntagma as sg
from syntagma.core.reading import read_text
from syntagma.metrics.treebank import raw_text, score_treebank

FOLDS = Path(__file__).parents[1] / "build" / "training"
# The name, the files that are all for training, and the file that is held out, whole or in part.
LANGUAGES = {
    "id": ("Indonesian", ["id_csui-train"], "id_gsd-dev"),
    "zh": ("Chinese", [], "zh_gsdsimp-dev"),
    "ko": ("Korean", ["ko_gsd-train"], "ko_gsd-dev"),
}
METRICS = {"Words": "", "UPOS": "", "Lemmas": "", "LAS": "+2"}


def _sentences(name: str) -> list[str]:
    text = read_text(Path(os.environ["SYNTAGMA_DATA"], "ud", f"{name}.conllu.xz"))
    return [f"{sentence}\n\n" for sentence in text.strip().split("\n\n")]


def _split(code: str) -> tuple[list[str], list[str]]:
    _, whole, scored = LANGUAGES[code]
    given, dev = [each for name in whole for each in _sentences(name)], _sentences(scored)
    if code == "ko":
        return given, dev
    return [each for i, each in enumerate(dev) if i % 5] + given, dev[::5]


def _language(code: str) -> Iterator[list[str]]:
    name, (train, held_out) = LANGUAGES[code][0], _split(code)
    model, default = udpipes.trained(code, "".join(train)), udpipe.Pipeline.DEFAULT
    theirs = udpipe.Pipeline(model, "tokenize", default, default, "conllu").process
    ours, gold = sg.Pipeline.load(code), sg.Doc.from_conllu("".join(held_out))
    text = raw_text(sg.Doc.from_conllu("".join(_sentences(LANGUAGES[code][2]))).columns)
    yield compare(
        f"{name}, raw text to CoNLL-U",
        lambda: ours(text).to_conllu(),
        {"UDPipe": lambda: theirs(text)},
        rounds=5,
        target=5,
        amount=len(ours(text)),
        unit="words",
    ).cells()
    if code != "ko":
        if not (FOLDS / f"{code}-0.model").exists():
            yield [f"{name}, accuracy", "not measured: train the fold", "", "", ""]
            return
        ours = sg.Pipeline.load(FOLDS / f"{code}-0.model")
    found = sg.Doc.from_conllu(theirs(raw_text(gold.columns)))
    scores = ours.evaluate(gold), score_treebank(gold.columns, found.columns)
    for metric, target in METRICS.items():
        a, b = (100 * each[metric].f1 for each in scores)
        missed = ", missed" if target and a - b < float(target) else ""
        yield [
            f"{name}, {metric}",
            f"{a:.1f}",
            f"UDPipe: {b:.1f}",
            f"{a - b:+.1f}",
            target + missed,
        ]


def rows() -> Iterator[list[str]]:
    yield HEADER
    if "SYNTAGMA_DATA" in os.environ:
        yield from (row for code in LANGUAGES for row in _language(code))
