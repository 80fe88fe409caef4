import numpy as np
import pytest

import syntagma as sg
from syntagma.core.errors import ModelError
from syntagma.neural.annotator import shipped_annotator
from syntagma.neural.model import Model


def test_the_model_is_small():
    english = sg.data.shipped_model("en")
    assert english.stat().st_size < 15_000_000
    assert sum(file.stat().st_size for file in english.parent.iterdir()) < 50_000_000


@pytest.mark.parametrize(
    ("part", "change"),
    [
        ("embeddings", lambda array: array[:100]),
        ("embeddings", lambda array: array[:, :8]),
        ("embeddings", lambda array: array.astype(np.int16)),
        ("scales", lambda array: array[:-1]),
        ("alias_numbers", lambda array: array[:-1]),
        ("alias_numbers", lambda array: np.full_like(array, 65535)),
        ("alias_fingerprints", lambda array: array.astype(np.uint8)),
        ("graph", lambda array: array[:1000]),
        ("relation_weights", lambda array: array[:-1]),
        ("relation_bias", lambda array: array[:3]),
        ("relation_reach", lambda array: array[:2]),
        ("tags", lambda tags: [*tags, [0, 0, 10**6]]),
        ("tags", lambda tags: []),
        ("relations", lambda names: names[:5]),
        ("labels", lambda labels: {**labels, "entity": ["O"]}),
        ("labels", lambda labels: {**labels, "casing": []}),
        ("lemmas", lambda lemmas: {**lemmas, "edits": {"NOUN\tNN": ["?"]}}),
        ("segmenter", lambda settings: {**settings, "expansions": {"a": [True, []]}}),
        ("segmenter", lambda settings: {**settings, "language": None}),
        ("layers", lambda layers: 5),
    ],
)
def test_parts_that_do_not_fit_are_refused_before_a_kernel_sees_them(tmp_path, part, change):
    description, arrays, _ = shipped_annotator("en").model
    if part in arrays:
        arrays = {**arrays, part: change(arrays[part])}
    else:
        description = description._replace(**{part: change(getattr(description, part))})
    Model(description, arrays).save(tmp_path / "odd.model")
    with pytest.raises(ModelError, match=r"odd\.model: the file is damaged"):
        sg.Pipeline.load(tmp_path / "odd.model")
