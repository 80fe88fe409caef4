"""Proving Pelletier's problems, beside NLTK, on those that its provers solve."""

import re
from collections.abc import Iterator
from pathlib import Path

import nltk
from timing import HEADER, Comparison, compare

from syntagma import inference, logic

PROBLEMS = Path(__file__).parents[1] / "tests/inference/pelletier.txt"
# On the rest, NLTK says no, raises an error or takes over 0.3 s.
SOLVED_BY_NLTK = {
    "TableauProver": [*range(1, 20), *range(21, 26), *range(27, 34), 39, 42],
    "ResolutionProver": [*range(1, 9), 11, 15, 16, 18, 19, 20, 27, 31, 32, 35, 36, 41, 43, 44],
}


def problems(read, numbers):
    """NLTK takes no single small letter for a proposition."""
    lines = PROBLEMS.read_text().splitlines()
    texts = (re.sub(r"\b([p-s])\b", r"\1\1(k)", lines[n].split(": ")[1]) for n in numbers)
    return [[*map(read, text.split("; "))] for text in texts]


def _proving(prover, parsed):
    def work():
        proved = [prover().prove(each[-1], each[:-1]) for each in parsed]
        if not all(proved) and prover.__module__.startswith("syntagma"):  # NLTK's answers vary.
            raise RuntimeError(f"{prover.__module__} missed a proof")

    return work


def comparisons() -> Iterator[Comparison]:
    for name, numbers in SOLVED_BY_NLTK.items():
        ours = _proving(getattr(inference, name), problems(logic.Expression.fromstring, numbers))
        theirs = _proving(getattr(nltk, name), problems(nltk.Expression.fromstring, numbers))
        task = f"`{name}`, on {len(numbers)} of Pelletier's problems"
        yield compare(task, ours, {"NLTK": theirs}, rounds=3, amount=len(numbers))


def rows() -> Iterator[list[str]]:
    yield HEADER
    yield from (comparison.cells() for comparison in comparisons())
