import copy
import pickle
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from syntagma import stem
from syntagma.core.errors import ArgumentTypeError

MAKERS = {
    "porter": lambda: stem.PorterStemmer("ORIGINAL_ALGORITHM"),
    "lancaster": lambda: stem.LancasterStemmer(["gni3>", "s1."], True),
    "regexp": lambda: stem.RegexpStemmer("ing$|s$", 4),
    "snowball": lambda: stem.SnowballStemmer("english", True),
    "one language": stem.snowball.FrenchStemmer,
    "indonesian": lambda: stem.IndonesianStemmer(["gugel"]),
}


@pytest.fixture(params=MAKERS)
def make(request):
    return MAKERS[request.param]


def test_copies_keep_their_settings(make):
    words = ["dying", "kilobytes", "having", "was", "gugelan", "chevaux"]
    for twin in (pickle.loads(pickle.dumps(make())), copy.deepcopy(make())):
        assert (repr(twin), twin.stem_all(words)) == (repr(make()), make().stem_all(words))


def test_threads(make, invented_words):
    words, shared = invented_words[:3000] * 3, make()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shared.stem_all, [words] * 8)) == [make().stem_all(words)] * 8


def test_odd_strings(make):
    for word in ["", "猫", "\ud83d", "😀", "\0", "42", "-"]:
        assert make().stem(word) == word
    assert make().stem_all(np.array(["cats"])) == make().stem_all(iter(["cats"]))


def test_wrong_types(make):
    for wrong in [None, 3, b"cats", ["cats"]]:
        with pytest.raises(ArgumentTypeError, match="expected text"):
            make().stem(wrong)
    with pytest.raises(ArgumentTypeError, match="one string"):
        make().stem_all("cats")


def test_memory_is_bounded():
    stemmer = stem.RegexpStemmer("s$")
    tracemalloc.start()
    for number in range(200_000):
        stemmer.stem(word := f"{number:030}s"), stemmer.stem(word)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 13e6  # All of them would take 35 MB.


def test_a_subclass_can_change_stem():
    class Shouting(stem.PorterStemmer):
        def stem(self, word):
            return super().stem(word).upper()

    assert Shouting().stem_all(["cats"]) == ["CAT"]


def test_rule_stemmers_do_not_load_numpy():
    code = """if True:
        import sys
        from syntagma.stem import LancasterStemmer, PorterStemmer, RegexpStemmer, SnowballStemmer
        PorterStemmer().steps("cats"), SnowballStemmer("english").stem("cats")
        sys.exit("numpy" in sys.modules)
    """
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
