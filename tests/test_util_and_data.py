import pickle
from itertools import combinations, product

import nltk
import pytest

import syntagma as sg
from syntagma.core.errors import ArgumentError


def test_ngrams_agree_with_nltk():
    for size, n, left, right in product(range(5), range(1, 5), [False, True], [False, True]):
        items = list(range(size))
        padding = {"pad_left": left, "pad_right": right, "left_pad_symbol": "<"}
        expected = list(nltk.ngrams(items, n, **padding))
        assert list(sg.ngrams(items, n, **padding)) == expected
        assert list(sg.ngrams(iter(items), n, **padding)) == expected
        ours, theirs = (module.everygrams(items, max_len=n, **padding) for module in (sg, nltk))
        assert list(ours) == list(theirs)
    with pytest.raises(ArgumentError):
        sg.ngrams("abc", 0)


def test_index_survives_copying():
    index = sg.Index([("a", 1), ("a", 2)])
    assert pickle.loads(pickle.dumps(index)) == index.copy() == {"a": [1, 2]}


def test_finding_resources(tmp_path, monkeypatch):
    monkeypatch.setattr(sg.data, "path", [str(tmp_path)])
    (tmp_path / "corpora").mkdir()
    (tmp_path / "corpora/brown.zip").touch()
    assert sg.download("brown")
    assert sg.download("punkt", quiet=True)
    assert not sg.download(["punkt", "reuters"])
    with pytest.raises(OSError, match="no-mirror"):
        sg.download("reuters", raise_on_error=True)


@pytest.mark.parametrize(("n", "k"), [(1, 2), (2, 0), (2, 2), (3, 1), (3, 9)])
def test_skipgrams_by_their_definition(n, k):
    expected = [run for run in combinations(range(7), n) if run[-1] - run[0] < n + k]
    assert list(sg.skipgrams(range(7), n, k)) == expected


def test_flatten():
    assert sg.flatten(1, ["ab", (2, [[], 3])], 4) == [1, "ab", 2, 3, 4]


def test_a_negative_skip_is_refused():
    with pytest.raises(ValueError, match="k is -1"):
        sg.util.skipgrams("abc", 2, -1)
