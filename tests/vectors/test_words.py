import pickle
import random
from itertools import combinations

import numpy as np
import pytest

from syntagma import SyntagmaError
from syntagma.core import plots
from syntagma.vectors import WordVectors

WORDS = [f"w{i}" for i in range(60)]
SPACE = WordVectors(WORDS, np.random.default_rng(0).normal(size=(60, 7)))
ROYAL = WordVectors(
    ["man", "woman", "king", "queen", "apple", "nil"],
    [[1, 0, 0], [1, 1, 0], [1, 0, 1], [1, 1, 1], [-1, 0, 0], [0, 0, 0]],
)


def _sentences(count):
    rng = random.Random(0)
    kinds = rng.choices("abcd", k=count)
    return [[f"{kind}{rng.randrange(12)}" for _ in range(rng.randrange(9))] for kind in kinds]


@pytest.mark.parametrize("method", ["skipgram", "cbow", "ppmi"])
def test_words_of_one_kind_become_neighbours(method):
    sentences = _sentences(600)
    space = WordVectors.train(sentences, method=method, dimensions=12)
    assert all(other[0] == word[0] for word in space for other, _ in space.neighbours(word, 5))
    again = WordVectors.train(map(iter, sentences), method=method, dimensions=12)
    assert np.array_equal(space.vectors, again.vectors)


def test_threads_seeds_and_reports():
    lines, sentences = [], _sentences(10_000)
    space = WordVectors.train(sentences, epochs=3, threads=2, report=lines.append)
    assert len(lines) == 3
    assert space.neighbours("a1", 1)[0][0].startswith("a")
    first, second = (WordVectors.train(sentences[:9], seed=seed).vectors for seed in (1, 2))
    assert not np.array_equal(first, second)


def test_scores_as_gensim_does_on_wordsim(data_folder, nltk_file):
    """With one worker and five epochs on Brown, gensim's CBOW scores 0.13."""
    from syntagma.corpus import brown

    nltk_file("corpora/brown")
    space = WordVectors.train(brown.sents(), method="cbow", epochs=5)
    assert space.evaluate_similarity(data_folder / "lexical/wordsim353.tsv.xz").spearman > 0.13


@pytest.mark.parametrize(
    ("sentences", "settings", "message"),
    [
        ([], {}, "no words"),
        ([["a", "b"], "a b"], {}, "sentence 2: this is a string"),
        ("a b", {}, "expected sentences"),
        ([["a", None]], {}, "1.*NoneType"),
        ([["a"], ["b"]], {}, "no sentence has two words"),
        ([["a", "b"]], {"min_count": 2}, "lower min_count"),
        ([["a", "b"]], {"method": "skip-gram"}, "Did you mean skipgram"),
        ([["a", "b"]], {"negative": 64}, "negative"),
        ([["a", "b"]], {"window": 0}, "window is 0"),
    ],
)
def test_bad_training_input(sentences, settings, message):
    with pytest.raises(SyntagmaError, match=message):
        WordVectors.train(sentences, **settings)


@pytest.mark.filterwarnings("ignore::DeprecationWarning:gensim")
def test_queries_and_scores_agree_with_gensim(tmp_path):
    oracle = pytest.importorskip("gensim.models").KeyedVectors(7)
    oracle.add_vectors(WORDS, SPACE.vectors)
    rng, questions = random.Random(0), [": all"]
    for _ in range(20):
        a, b, c = rng.sample(WORDS, 3)
        for ours, theirs in [
            (SPACE.neighbours(a, 4), oracle.most_similar(a, topn=4)),
            (SPACE.analogy(a, b, c, 4), oracle.most_similar([b, c], [a], topn=4)),
            (SPACE.most_similar([b, c], a, 4), oracle.most_similar([b, c], [a], topn=4)),
            (SPACE.analogy(a, b, c, 4, method="mul"), oracle.most_similar_cosmul([b, c], [a], 4)),
        ]:
            assert dict(ours) == pytest.approx(dict(theirs), rel=1e-3)
        questions.append(f"{a} {b} {c} {rng.choice(SPACE.analogy(a, b, c, 2))[0]}")
    path = tmp_path / "test.txt"
    path.write_text("\n".join([*questions, "w1 w2 w3 unknown"]))
    total = SPACE.evaluate_analogies(path)[-1]
    assert (total.accuracy, total.skipped) == (oracle.evaluate_word_analogies(path)[0], 1)
    path.write_text(
        "".join(f"{a}\t{b}\t{rng.randrange(5)}\n" for a, b in combinations(WORDS[:9], 2))
    )
    pearson, spearman, _ = oracle.evaluate_word_pairs(path)
    assert SPACE.evaluate_similarity(path)[:2] == pytest.approx((spearman[0], pearson[0]), abs=1e-5)


@pytest.mark.parametrize(
    "line",
    [
        *("{}\t{}\t{}.5", "{},{},{}.5", '"{}";"{}";{},5', "{} {}  {}.5", "{}, {}, {}.5,7,8"),
        *("0,{},{},{}.5", "{2}.5,{0},{1}", "{},{},0.{}5E+01", '{},{},"{},5"', "{}\t{}\tN\t{}．５"),
    ],
)
def test_ratings_as_people_save_them(line, tmp_path):
    rated = [("King", "queen", 8), ("man", "apple", 1), ("man", "king", 3), ("man", "ufo", 2)]
    text = "\r\n".join(["Ratings", "Word 1,Word 2,Human", "", *(line.format(*r) for r in rated)])
    (tmp_path / "r").write_text(text, "utf-16")
    assert ROYAL.evaluate_similarity(tmp_path / "r") == pytest.approx(
        ROYAL.evaluate_similarity(rated)
    )


def test_a_first_row_without_a_rating_is_not_taken_for_a_header(tmp_path):
    (tmp_path / "r").write_text("a,b,score\nking,queen,n/a\nman,apple,1\nman,king,3\n")
    with pytest.raises(ValueError, match="r:2"):
        ROYAL.evaluate_similarity(tmp_path / "r")


def test_relations_texts_and_unknown_words():
    assert ROYAL.relational_similarity(("man", "woman"), ("king", "queen")) > 0.9
    assert ROYAL.relational_similarity(("man", "woman"), ("queen", "king")) < -0.9
    assert ROYAL.text_vector("The King, the woman.").tolist() == [1, 0.5, 0.5]
    assert ROYAL.text_vector("").tolist() == [0, 0, 0]
    assert ROYAL.similarity("nil", "man") == 0
    assert len(ROYAL.neighbours("man", 99)) == 5
    assert ROYAL.neighbours(ROYAL["king"] - ROYAL["man"] + ROYAL["woman"])[0][0] == "queen"
    with pytest.raises(KeyError, match=r"^'quen' is not .* Did you mean 'queen'\?$"):
        ROYAL.neighbours("quen")


def test_saved_and_pickled(tmp_path):
    SPACE.save(tmp_path / "v")
    for copy in (WordVectors.load(tmp_path / "v"), pickle.loads(pickle.dumps(SPACE))):
        assert copy.neighbours("w1") == SPACE.neighbours("w1")


def test_no_two_labels_of_a_plot_overlap():
    from matplotlib.text import Text

    space = WordVectors([*WORDS[:38], "$a$", "<b>"], SPACE.vectors[:40] // 1)
    axes = space.plot(show=False)
    axes.figure.draw_without_rendering()
    boxes = [Text.get_window_extent(label) for label in axes.texts]
    assert len(boxes) == 40
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert "$a$" in plots.to_svg(axes)
    pytest.importorskip("matplotlib.pyplot").close(axes.figure)
    assert space.project(["w1"]).tolist() == [[0, 0]]
