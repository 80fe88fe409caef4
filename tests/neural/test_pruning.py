import numpy as np
import pytest

from syntagma.neural._kernels.embedding import MARK_ROWS, Aliases, feature_rows
from syntagma.neural.model import Description, Model

pytest.importorskip("torch", reason="needs the train extra")

HASHED = 10


def test_a_dropped_word_is_read_as_the_nearest_kept_one():
    from syntagma.neural.training.pruning import pruned

    random = np.random.default_rng(0)
    words = sorted({"".join(random.choice(list("abcdé"), 6)) for _ in range(900)})
    first = MARK_ROWS + HASHED
    table = random.integers(-127, 128, (first + 1 + len(words), 4)).astype(np.int8)
    scales = random.uniform(0.5, 2, len(table)).astype(np.float32)
    about = Description("en", {}, words, {}, [], [], {}, [])
    small = pruned(Model(about, {"embeddings": table, "scales": scales}), {*words[::3]})

    arrays = small.arrays
    vocabulary = {word: row for row, word in enumerate(small.description.vocabulary, 1)}
    aliases = Aliases(arrays["alias_fingerprints"], arrays["alias_numbers"])
    *rows, unknown = feature_rows([*words, "xyz"], vocabulary, HASHED, False, aliases)[:, 0]
    before, after = table * scales[:, None], arrays["embeddings"] * arrays["scales"][:, None]
    distances = np.linalg.norm(before[first + 1 :, None] - after[first:], axis=2)
    assert list(vocabulary) == words[::3]
    assert rows == list(first + distances.argmin(1))
    assert (distances.min(1)[::3] == 0).all()
    assert unknown == first
    assert (before[: first + 1] == after[: first + 1]).all()
