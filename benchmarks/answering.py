"""Answers to XQuAD's English questions: from the paragraph, from a wrong one, and from all.

The rules were developed on the even articles, counting from 0. To be quick, the wrong paragraph and
retrieval are tried on every sixth question, and the pretrained reader on a quarter of all that.
`python benchmarks/answering.py 1 [MODEL]` takes every question.
"""

import json
import lzma
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from timing import show

from syntagma import qa
from syntagma.metrics import answer_scores
from syntagma.search import SearchIndex

READER = "distilbert/distilbert-base-cased-distilled-squad"
HEADER = ["Reader", "Questions", "F1", "Even articles", "Odd articles", "Exact", "No answer"]
HEADER += ["No answer, wrong paragraph", "F1, retrieving", "Time each", "Target F1"]


class Case(NamedTuple):
    article: int
    question: str
    paragraph: str
    unrelated: str  # The paragraph in the same place of the next article.
    references: list[str]


def _cases() -> list[Case]:
    path = Path(os.environ["SYNTAGMA_DATA"]) / "qa/xquad_en-dev.json.xz"
    articles = [a["paragraphs"] for a in json.loads(lzma.decompress(path.read_bytes()))["data"]]
    return [
        Case(number, each["question"], own["context"], other["context"], _texts(each["answers"]))
        for number, paragraphs in enumerate(articles)
        for own, other in zip(paragraphs, articles[(number + 1) % len(articles)], strict=True)
        for each in own["qas"]
    ]


def _texts(answers) -> list[str]:
    return [each["text"] for each in answers]


def _scores(pairs):
    cases, answers = zip(*pairs, strict=True)
    return answer_scores([case.references for case in cases], [each.text for each in answers])


def _row(name, cases: list[Case], step: int, index: SearchIndex, target, **options) -> list[str]:
    qa.answer("Who won?", "Asha won.", **options)
    start = time.perf_counter()
    given = [(case, qa.answer(case.question, case.paragraph, **options)) for case in cases]
    each = (time.perf_counter() - start) / len(cases)
    wrong = [qa.answer(case.question, case.unrelated, **options) for case in cases[::step]]
    retrieved = [(case, qa.ask(case.question, index, **options)) for case in cases[::step]]
    halves = ([pair for pair in given if pair[0].article % 2 == half] for half in (0, 1))
    scores = [_scores(pairs).f1 for pairs in (given, *halves)] + [_scores(given).exact_match]
    declined = [sum(not a.found for a in own) / len(own) for own in ([a for _, a in given], wrong)]
    return [
        name,
        f"{len(cases):,}",
        *(f"{100 * score:.1f}" for score in scores),
        *(f"{share:.1%}" for share in declined),
        f"{100 * _scores(retrieved).f1:.1f}",
        f"{1000 * each:.0f} ms",
        target,
    ]


def rows(step: int = 6, model: str = READER) -> Iterator[list[str]]:
    cases = _cases()
    index = SearchIndex.build(enumerate(dict.fromkeys(case.paragraph for case in cases)))
    yield HEADER
    yield _row("By syntax, without WordNet", cases, step, index, "35", wordnet=False)
    yield _row("By syntax, with WordNet", cases, step, index, "35", wordnet=True)
    yield _row(model, cases[:: 1 if step == 1 else 4], step, index, "80", model=model)


if __name__ == "__main__":
    show(rows(*map(int, sys.argv[1:2]), *sys.argv[2:]))
