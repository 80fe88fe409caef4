import random

import pytest


@pytest.fixture(scope="session")
def corpus():
    def make(seed, sentences=40, types=9):
        rng = random.Random(seed)
        words = [f"w{i}" * (1 + i % 7) + "é" * (i % 5 == 4) for i in range(types)]
        weights = [1 / (rank + 1) for rank in range(types)]
        return [rng.choices(words, weights, k=rng.randint(1, 8)) for _ in range(sentences)]

    return make


@pytest.fixture
def bakers():
    return [line.split() for line in ["we bake bread", "we sell bread", "they bake pies"]]
