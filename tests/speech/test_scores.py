import math
import random
from functools import cache

import pytest

from syntagma.core.errors import ArgumentError
from syntagma.lm import LanguageModel
from syntagma.metrics import word_error_rate, word_errors
from syntagma.speech import rescore

HEARD = {"recognize speech": 0.4, "wreck a nice beach": 0.5}


def test_the_noisy_channel():
    ranking = rescore(HEARD, {"recognize speech": 0.001, "wreck a nice beach": 0.00001})
    assert (ranking.best.text, round(ranking.best.posterior, 4)) == ("recognize speech", 0.9877)
    assert rescore(HEARD, lambda text: 0, weight=0).best.text == "wreck a nice beach"
    assert rescore(
        {"a": -9000, "b": -9001}, lambda _: -5, log=True
    ).best.posterior == pytest.approx(1 / (1 + math.exp(-1)))


def test_a_model_without_capitals_or_punctuation():
    lm = LanguageModel.train([["recognize", "speech"], ["a", "beach"]], order=2)
    best = rescore({"Recognize speech.": 0.4, "Wreck a nice beach.": 0.5}, lm).best
    assert best.language == pytest.approx(lm.logprob(["recognize", "speech"], base=math.e))


@pytest.mark.parametrize(
    ("acoustic", "lm"), [({}, {}), (HEARD, {}), ({"a": -3}, {"a": 1}), ({"a": 1}, {"a": 0})]
)
def test_bad_scores(acoustic, lm):
    with pytest.raises(ArgumentError):
        rescore(acoustic, lm)


@cache
def distance(a, b):
    if not a or not b:
        return len(a + b)
    return min(
        distance(a[1:], b) + 1, distance(a, b[1:]) + 1, distance(a[1:], b[1:]) + (a[0] != b[0])
    )


def test_word_error_rate_by_its_definition():
    rng = random.Random(0)
    for _ in range(200):
        a, b = (tuple(rng.choices("xyz", k=rng.randint(least, 7))) for least in (1, 0))
        errors = word_errors(" ".join(a), " ".join(b))
        assert word_error_rate(" ".join(a), " ".join(b)) == errors.rate == distance(a, b) / len(a)
        assert errors.insertions - errors.deletions == len(b) - len(a)


def test_normalisation():
    assert word_error_rate("It’s well-known: 1,000 CAFÉS.", "it's well known 1000 cafe\u0301s") == 0
    assert word_error_rate("A b", "a b", normalize=False) == 0.5
    assert word_errors("मैं ठीक हूँ। 你好", "मैं ठीक हूँ 你们") == (1, 0, 0, 5)
    assert word_error_rate(["a b c", "d"], iter(["a b c", "e"])) == 0.25
    with pytest.raises(ArgumentError, match="2 references for 1"):
        word_error_rate(["a", "b"], "a")
