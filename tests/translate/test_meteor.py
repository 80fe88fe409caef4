import random

import pytest
from nltk.translate import meteor_score as theirs

from syntagma.translate.meteor_score import meteor_score, single_meteor_score


def test_as_in_nltk(wn):
    rng = random.Random(0)
    words = "the The cat cats car auto on mat big walk walked".split()
    for _ in range(100):
        guess, *references = (rng.choices(words, k=rng.randint(1, 9)) for _ in range(3))
        expected = theirs.meteor_score(references, guess, wordnet=wn)
        assert meteor_score(references, guess) == pytest.approx(expected), (references, guess)


def test_a_synonym_counts_whatever_its_stem(wn):
    assert single_meteor_score(["automobile"], ["car"]) == single_meteor_score(["car"], ["car"])
