"""The pipeline beside spaCy's small English model, and its memory."""

import os
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import spacy
import texts
from timing import HEADER, Comparison, compare, seconds

import syntagma as sg

SPACY_MODEL = os.environ.get("SPACY_MODEL", "en_core_web_sm")
COMMAND = [sys.executable, "-m", "syntagma", "analyze"]
SHORT = ["The quick brown fox jumps over the lazy dog.", "Is the shop open on Sunday?"] * 50


def _drain(pipe, items, **options):
    return lambda: deque(pipe(items, **options), 0)


def _python(code):
    return partial(subprocess.run, [sys.executable, "-c", code], check=True)


def comparisons(folder: Path) -> Iterator[Comparison]:
    ours, two, theirs = sg.Pipeline.load(), sg.Pipeline.load(threads=2), spacy.load(SPACY_MODEL)
    accurate = sg.Pipeline.load("en-accurate")
    paragraphs = [" ".join(p.split()) for p in texts.novel()[100_000:250_000].split("\n\n")]
    inputs = {
        "paragraphs of a novel": paragraphs,
        "news stories": texts.news()[:120],
        "sentences": sg.sent_tokenize(" ".join(paragraphs)),
    }
    for name, items in inputs.items():
        peers = {
            f"spaCy, batches of {n}": _drain(theirs.pipe, items, batch_size=n) for n in (16, 128)
        }
        count = sum(map(len, ours.pipe(items)))
        details = {"rounds": 2, "target": 10, "amount": count, "unit": "tokens"}
        found = compare(f"`pipe`, {name}", _drain(ours.pipe, items), peers, **details)
        yield found
        if items is paragraphs:
            slower = min(seconds(_drain(accurate.pipe, items)) for _ in range(3))
            yield found._replace(task=f"`en-accurate`, {name}", ours=slower, target=3)
    chapter = "\n\n".join(paragraphs[:100])
    details = {"rounds": 3, "target": 10, "amount": len(ours(chapter)), "unit": "tokens"}
    yield compare(
        "`analyze`, a chapter",
        lambda: sg.analyze(chapter),
        {"spaCy": lambda: theirs(chapter)},
        **details,
    )
    peers = {"spaCy": _drain(partial(map, theirs), SHORT)}
    yield compare(
        "`analyze`, one short sentence",
        _drain(partial(map, sg.analyze), SHORT),
        peers,
        target=8,
        amount=len(SHORT),
    )
    sentences = [sg.word_tokenize(sentence) for sentence in inputs["sentences"]]
    tagger = spacy.load(SPACY_MODEL, enable=["tok2vec", "tagger"])
    docs = lambda: (spacy.tokens.Doc(tagger.vocab, words) for words in sentences)  # noqa: E731
    yield compare(
        "`pos_tag`, a sentence a call",
        _drain(partial(map, sg.pos_tag), sentences),
        {"spaCy's tagger": lambda: deque(map(tagger, docs()), 0)},
        rounds=2,
        amount=sum(map(len, sentences)),
        unit="tokens",
    )
    start = _python("import syntagma; syntagma.analyze('It works.')")
    peers = {"spaCy": _python(f"import spacy; spacy.load({SPACY_MODEL!r})('It works.')")}
    yield compare("Process start to first `Doc`", start, peers, rounds=5, target=4)
    stories = texts.news()
    details = {
        "rounds": 3,
        "target": 1.6,
        "amount": sum(map(len, ours.pipe(stories))),
        "unit": "tokens",
    }
    yield compare(
        "`pipe`, two threads",
        _drain(two.pipe, stories),
        {"one thread": _drain(ours.pipe, stories)},
        **details,
    )
    yield from _commands(folder, ours, theirs, paragraphs)


def _commands(folder, ours, theirs, paragraphs) -> Iterator[Comparison]:
    """Time the whole command, start and output included, against spaCy's analysis alone."""
    each = seconds(_drain(theirs.pipe, paragraphs, batch_size=64)) / sum(
        map(len, ours.pipe(paragraphs))
    )
    path = folder / "novels.txt"
    path.write_text(texts.novel() * 4, "utf-8")
    count = sum(map(len, ours.read(path)))
    for options in (
        "--format conllu",
        "--format jsonl",
        "--format table",
        "--format conllu --threads 2",
    ):
        run = partial(
            subprocess.run,
            [*COMMAND, path, *options.split()],
            stdout=subprocess.DEVNULL,
            check=True,
        )
        task = f"`syntagma analyze {options}`"
        yield Comparison(
            task, min(seconds(run), seconds(run)), "spaCy", each * count, 10, count, "tokens"
        )


def rows() -> Iterator[list[str]]:
    yield HEADER
    with tempfile.TemporaryDirectory() as folder:
        yield from (comparison.cells() for comparison in comparisons(Path(folder)))
