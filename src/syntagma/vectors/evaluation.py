"""Word vectors against people's ratings of similarity, and against analogy questions."""

import re
from collections.abc import Iterable, Iterator
from os import PathLike
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np

from syntagma.core.arrays import Numbers
from syntagma.core.errors import ArgumentError, FormatError
from syntagma.core.reading import read_text
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.vectors.words import WordVectors

_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?")
_SCORES_AT_ONCE = 1 << 23


class SimilarityScore(NamedTuple):
    spearman: float
    pearson: float
    pairs: int  # Those that were scored.
    skipped: int  # Those with an unknown word.


class AnalogyScore(NamedTuple):
    section: str
    accuracy: float  # Of those asked, or 0 if none was.
    correct: int
    asked: int
    skipped: int  # Those with an unknown word.


def _lines(path: StrPath, encoding: str | None) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(read_text(path, encoding).split("\n"), 1):
        if line.strip(" \t,;") and not line.startswith("#"):
            yield f"{path}:{number}", line.strip()


def _rated(cells: list[str]) -> tuple[str, str, float] | None:
    """Return a row's first two words, and the first number after them, or else before them."""
    numbers = [_NUMBER.fullmatch(normalize("NFKC", cell)) for cell in cells]
    words = [i for i, number in enumerate(numbers) if not number]
    first, second = words[:2] if len(words) > 1 else (0, 1)  # A word may itself be a number.
    for rating in filter(None, numbers[second + 1 :] + numbers[:first]):
        return cells[first], cells[second], float(rating[0].replace(",", "."))
    return None


def _ratings(path: StrPath, encoding: str | None) -> Iterator[tuple[str, str, float]]:
    started = False  # Titles and one header may come first.
    for place, line in _lines(path, encoding):
        mark = next((mark for mark in "\t;," if line.count(mark) > 1), None)
        parts = re.findall(f' *"[^"]*"|[^{mark}]+', line) if mark else line.split()
        cells = [cell for part in parts if (cell := part.strip(' "'))]
        if rated := _rated(cells):
            yield rated
        elif started:
            raise FormatError("expected two words and a rating", at=place, fix="Mend the line")
        started = bool(rated or (mark and len(cells) > 2))


def _ranks(values: Numbers) -> Numbers:
    """Equal values share their mean rank."""
    ordered = np.sort(values)
    return np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")


def score_similarity(
    space: WordVectors, pairs: StrPath | Iterable[tuple[str, str, float]], encoding: str | None
) -> SimilarityScore:
    rated = list(_ratings(pairs, encoding) if isinstance(pairs, str | PathLike) else pairs)
    known = [(space.similarity(a, b), float(y)) for a, b, y in rated if a in space and b in space]
    ours, theirs = np.reshape(known, (-1, 2)).T
    if len(set(ours)) < 2 or len(set(theirs)) < 2:
        cause = (
            f"{len(known)} of {len(rated)} rated pairs have vectors, too few or too alike to rank"
        )
        raise ArgumentError(cause, fix="Give two words and a rating a line, or train on more text")
    spearman, pearson = np.corrcoef(_ranks(ours), _ranks(theirs)), np.corrcoef(ours, theirs)
    return SimilarityScore(spearman.item(1), pearson.item(1), len(known), len(rated) - len(known))


def score_analogies(
    space: WordVectors, path: StrPath, method: str, encoding: str | None
) -> Rows[AnalogyScore]:
    sections: dict[str, list[list[int | None]]] = {}
    name = ""
    for place, line in _lines(path, encoding):
        if line.startswith(":"):
            name = line[1:].strip()
        elif len(words := line.replace(",", " ").split()) == 4:
            sections.setdefault(name, []).append([*map(space.find, words)])
        elif sections or name:  # Lines above the first question or section are a title.
            cause = f"expected four words, but found {len(words)}"
            raise FormatError(cause, at=place, fix="Write `a b c d` for a is to b as c is to d")
    if not sections:
        raise FormatError("this file holds no questions", at=path)
    counts: list[tuple[Any, ...]] = []
    for name, questions in sections.items():
        known = np.array([each for each in questions if None not in each], int).reshape(-1, 4)
        counts.append(
            (name, _correct(space, known, method), len(known), len(questions) - len(known))
        )
    counts.append(("Total", *np.sum([each[1:] for each in counts], 0).tolist()))
    scores = (
        AnalogyScore(n, right / max(asked, 1), right, asked, s) for n, right, asked, s in counts
    )
    return Rows([field.capitalize() for field in AnalogyScore._fields], scores)


def _correct(space: WordVectors, questions: Numbers, method: str) -> int:
    correct, step = 0, max(_SCORES_AT_ONCE // len(space), 32)
    for start in range(0, len(questions), step):
        batch = questions[start : start + step]
        a, b, c = space.vectors[batch[:, :3].T]
        scores = space.analogy_scores(a, b, c, method)
        np.put_along_axis(scores, batch[:, :3], -np.inf, 1)
        correct += int(np.count_nonzero(scores.argmax(1) == batch[:, 3]))
    return correct
