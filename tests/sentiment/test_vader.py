import pickle
import random

import pytest
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer as Original

import syntagma as sg
from syntagma.core.errors import ArgumentTypeError, FormatError
from syntagma.sentiment.vader import SentimentIntensityAnalyzer


@pytest.fixture
def vader():
    return SentimentIntensityAnalyzer()


def test_coursework(vader):
    texts = "The plot was not good.", "The screen is great but the battery is awful."
    assert [vader.polarity_scores(text)["compound"] for text in texts] == [-0.3412, -0.3506]


def test_same_scores_as_the_original(vader):
    rng = random.Random(0)
    words = """good bad great horrible no not never so this without doubt least at very kind of sort
        just enough barely extremely or nor isn't xn't the bomb shit to die for yeah right kiss
        death bad ass bus stop :) :D <3 😍 💔 é ÉTÉ a I""".split()
    original = Original()
    for _ in range(4000):
        chosen = rng.choices(words, k=rng.randint(0, 12))
        cases = rng.choices([str, str.upper, str.title], [8, 1, 1], k=len(chosen))
        ends = rng.choices([" ", ", ", "! ", "?? ", "\n", ""], [20, 1, 1, 1, 1, 1], k=len(chosen))
        text = "".join(case(w) + end for w, case, end in zip(chosen, cases, ends, strict=True))
        assert vader.polarity_scores(text) == original.polarity_scores(text), text


def test_but_weighs_each_word_once(vader):
    vader.lexicon.update(aaa=2, bbb=1)
    total = 2 * 0.5 + 1 * 1.5
    assert vader.polarity_scores("aaa but bbb")["compound"] == round(
        total / (total**2 + 15) ** 0.5, 4
    )


def test_long_text(vader):
    assert vader.polarity_scores("a good film " * 100_000)["pos"] == round(2.9 / 4.9, 3)


def test_changes_to_the_lexicon_count(vader):
    assert vader.polarity_scores("zorp")["compound"] == 0
    vader.lexicon["zorp"] = 2
    assert pickle.loads(pickle.dumps(vader)).polarity_scores("zorp")["compound"] == 0.4588
    assert vader.polarity_scores("zorp")["compound"] == 0.4588
    vader.lexicon.pop("zorp")
    assert vader.polarity_scores("zorp")["compound"] == 0
    assert "zorp" not in SentimentIntensityAnalyzer().lexicon


def test_lexicon_file(tmp_path):
    path = tmp_path / "own.txt"
    path.write_bytes(b"zorp\t2\t0.5\r\n\r\n")
    assert SentimentIntensityAnalyzer(path).polarity_scores("good zorp")["compound"] == 0.4588
    path.write_text("zorp\t2\nblah")
    with pytest.raises(FormatError, match=r"own\.txt:2"):
        SentimentIntensityAnalyzer(path)


def test_wrong_type(vader):
    with pytest.raises(ArgumentTypeError):
        vader.polarity_scores(None)


def test_nothing_to_download(tmp_path):
    assert sg.download("vader_lexicon", download_dir=tmp_path, force=True, raise_on_error=True)
