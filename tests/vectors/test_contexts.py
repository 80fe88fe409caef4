import math
import random
from collections import Counter

import numpy as np
import pytest

from syntagma import SyntagmaError
from syntagma.vectors import Cooccurrences, cbow_examples, one_hot, ppmi, skipgram_pairs


def test_coursework_pairs_and_examples():
    assert skipgram_pairs(["a", "b", "c"], 1) == [("a", "b"), ("b", "a"), ("b", "c"), ("c", "b")]
    assert cbow_examples(["a", "b", "c"], 1) == [(("b",), "a"), (("a", "c"), "b"), (("b",), "c")]
    assert cbow_examples(["a"]) == skipgram_pairs([]) == []


def test_one_hot():
    assert one_hot(["b", "a"], ["b", "c", "a"]).tolist() == [[1, 0, 0], [0, 0, 1]]
    assert one_hot([]).shape == (0, 0)
    with pytest.raises(KeyError, match="Did you mean 'cat'"):
        one_hot(["cats"], ["cat"])


@pytest.mark.parametrize("seed", range(10))
def test_counts_and_ppmi_follow_their_definitions(seed):
    rng = random.Random(seed)
    words = [f"w{i}" for i in range(rng.choice([4, 70]))]
    sentences = [rng.choices(words, k=rng.choice([0, 1, 3, 40])) for _ in range(60)]
    window = rng.choice([1, 3, 10**12])
    pairs = Counter(pair for each in sentences for pair in skipgram_pairs(each, window))
    totals, total = Counter(word for word, _ in pairs.elements()), pairs.total()
    near = Cooccurrences(iter(sentences), window=window)
    assert near.counts.toarray().tolist() == [[pairs[a, b] for b in near] for a in near]
    expected = [
        [math.log2(max(pairs[a, b] * total / (totals[a] * totals[b]), 1)) for b in near]
        for a in near
    ]
    assert np.allclose(near.ppmi().toarray(), expected)


def test_ppmi_of_the_textbook_table():
    """Jurafsky and Martin's cherry, strawberry, digital and information."""
    counts = [
        [2, 8, 9, 442, 25],
        [0, 0, 1, 60, 19],
        [1670, 1683, 85, 5, 4],
        [3325, 3982, 378, 5, 13],
    ]
    assert ppmi(counts).toarray()[[0, 3], [3, 1]].round(2).tolist() == [4.38, 0.09]
    with pytest.raises(SyntagmaError, match="negative"):
        ppmi([[-1]])
