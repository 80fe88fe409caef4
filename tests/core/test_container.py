import random

import numpy as np
import pytest

from syntagma.core import container
from syntagma.core.errors import FileError, ModelError

ARRAYS = {"a": np.arange(6, dtype=np.int8).reshape(2, 3), "b": np.ones(3), "none": np.zeros((0, 2))}


def load(path, kind="thing", version=2):
    with container.load(path, kind, version) as (data, arrays):
        return data, {name: array.copy() for name, array in arrays.items()}


@pytest.fixture
def saved(tmp_path):
    container.save(tmp_path / "saved", "thing", 2, {"word": "é\ud800"}, ARRAYS)
    return tmp_path / "saved"


def test_round_trip(saved):
    data, arrays = load(saved)
    assert data == {"word": "é\ud800"}
    for name, array in ARRAYS.items():
        np.testing.assert_array_equal(arrays[name], array, strict=True)


def test_any_damage_is_refused_by_name(saved, tmp_path):
    content, rng = saved.read_bytes(), random.Random(0)
    for trial in range(300):
        damaged = bytearray(content)
        position = rng.randrange(len(content))
        if trial % 2:
            damaged[position] ^= 1 << rng.randrange(8)
        else:
            del damaged[position:]
        path = tmp_path / f"damaged{trial}"
        path.write_bytes(damaged)
        with pytest.raises(ModelError, match=path.name):
            load(path)


def test_wrong_kind_newer_version_and_missing_file(saved):
    with pytest.raises(ModelError, match="a saved thing, not a grammar"):
        load(saved, kind="grammar")
    with pytest.raises(ModelError, match="Upgrade"):
        load(saved, version=1)
    with pytest.raises(FileError, match="absent"):
        load(saved.with_name("absent"))
