import random
import re

import numpy as np

from syntagma.query.columns import StoredColumn, to_arrays


def test_a_stored_vocabulary_matches_as_re_does():
    rng = random.Random(0)
    words = {"".join(rng.choices("abABé猫É-", k=rng.randrange(6))) for _ in range(500)}
    column = StoredColumn(to_arrays("word", np.arange(len(words)), sorted(words), True), "word")
    for _ in range(1500):
        source = "".join(rng.choices([*"abAé猫-.", *[".*"] * 4, "a+", "[aB]"], k=rng.randint(1, 5)))
        expression = re.compile(source, rng.choice([0, re.IGNORECASE]))
        expected = [i for i, name in enumerate(column.names) if expression.fullmatch(name)]
        assert column.matching(expression).tolist() == expected, expression
