import pickle
import random

import pytest
from nltk.metrics import association

from syntagma import metrics


@pytest.mark.parametrize(("name", "cells"), [("Bigram", 4), ("Trigram", 8), ("Quadgram", 16)])
@pytest.mark.parametrize("measure", ["pmi", "student_t", "jaccard", "raw_freq"])
def test_cells_score_as_in_nltk(name, cells, measure):
    ours, theirs = (
        each.ContingencyMeasures(getattr(each, f"{name}AssocMeasures")())
        for each in (metrics, association)
    )
    table = random.Random(0).sample(range(1, 500), cells)
    score = getattr(pickle.loads(pickle.dumps(ours)), measure)
    assert score(*table) == pytest.approx(getattr(theirs, measure)(*table))
    with pytest.raises(TypeError, match=f"expected {cells} cells"):
        score(*table[1:])
