import lzma
import math
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest

from syntagma.classify import TextClassifier, learners
from syntagma.classify.text import MODELS
from syntagma.core import container
from syntagma.core.errors import ModelError, SyntagmaError
from syntagma.vectors import SparseMatrix

TOPICS = {"pets": "cat dog fur paw", "money": "bank loan cash tax", "sky": "rain sun cloud wind"}


def corpus(seed, size=90, topics=tuple(TOPICS)):
    rng = random.Random(seed)
    labels = rng.choices(topics, k=size)
    filler = ["the", "of", "very", "good", "2024", "!"]
    words = (rng.choices(TOPICS[label].split(), k=2) + rng.choices(filler, k=5) for label in labels)
    return [" ".join(rng.sample(each, 7)) for each in words], labels


def test_classroom_naive_bayes():
    seen = [("cheap cheap pills", "spam"), ("cheap offer", "spam"), ("meeting offer", "ham")]
    model = TextClassifier.train(seen, model="naive_bayes")
    assert model.predict_proba(["cheap meeting"])[0] == pytest.approx([0.36, 0.64])


@pytest.mark.parametrize("alpha", [0.1, 1])
def test_naive_bayes_is_scikit_learns(alpha):
    bayes = pytest.importorskip("sklearn.naive_bayes")
    texts, labels = corpus(0)
    words = sorted({word for text in texts for word in text.split()} - {"!"})
    counts = [[text.split().count(word) for word in words] for text in texts]
    wanted = bayes.MultinomialNB(alpha=alpha).fit(counts, labels).predict_proba(counts)
    ours = TextClassifier("naive_bayes", alpha=alpha).fit(texts, labels)
    assert ours.predict_proba(texts) == pytest.approx(wanted)


@pytest.mark.parametrize("logistic", [True, False])
@pytest.mark.parametrize("seed", range(5))
def test_the_solver_reaches_the_optimum(seed, logistic, monkeypatch):
    monkeypatch.setattr(learners, "_TOLERANCE", 1e-5)
    rng = np.random.default_rng(seed)
    dense = rng.normal(size=(40, 12)) * (rng.random((40, 12)) < 0.2)
    signs, costs = rng.choice([-1.0, 1.0], 40), rng.uniform(0.1, 1, 40)
    rows = SparseMatrix.of(dense)
    weights = learners.solve(rows, rows.data, signs, costs, logistic, seed)
    signed = np.c_[dense, np.ones(40)] * signs[:, None]
    margins = signed @ weights
    pulls = 1 / (1 + np.exp(margins)) if logistic else 2 * (1 - margins).clip(0)
    assert weights == pytest.approx((costs * pulls) @ signed, abs=2e-3)


def test_the_network_learns_what_no_linear_model_can():
    seen = [("a c", 0), ("b d", 0), ("a d", 1), ("b c", 1)]
    plain = {"word_ngrams": (1, 1), "char_ngrams": None}
    assert TextClassifier.train(seen, model="network", epochs=30, **plain).accuracy(seen) == 1
    assert TextClassifier.train(seen, **plain).accuracy(seen) < 1


@pytest.mark.parametrize("topics", [("pets", "sky"), tuple(TOPICS)])
@pytest.mark.parametrize("kind", MODELS)
def test_each_model_learns_explains_and_is_kept(kind, topics, tmp_path):
    model = TextClassifier(kind).fit(*map(iter, corpus(0, topics=topics)))
    texts, labels = corpus(1, 30, topics)
    assert model.score(texts, labels) > 0.95
    assert model.classes_.tolist() == sorted(topics)
    texts += ["", "未知", "cat " * 100_000, "\ud800"]
    shares = model.predict_proba(texts)
    assert shares.sum(1) == pytest.approx(1)
    assert (model.classes_[shares.argmax(1)] == model.predict(texts)).all()
    for text in "The very good cat, in 2024!", "":
        scores = np.sort(model.decision_function([text])[0], None)
        lead = abs(scores[0]) if len(topics) == 2 else scores[-1] - scores[-2]
        assert sum(weight for _, weight in model.steps(text)) == pytest.approx(lead)
    assert model.explain("The very good cat, in 2024!")[0].feature == "cat"
    assert all(word in TOPICS[label] for label, word, _ in model.top_features(1))
    model.save(tmp_path / "m")
    again = TextClassifier(kind).fit(*corpus(0, topics=topics))
    for copy in TextClassifier.load(tmp_path / "m"), pickle.loads(pickle.dumps(model)), again:
        assert (copy.predict_proba(texts) == shares).all()
        assert copy.get_params() == model.get_params()
    assert model.predict([]).shape == (0,)


@pytest.mark.parametrize("labels", [(True, False), (None, 3), (7, "7"), (("a", 1), ("a", 2))])
def test_labels_keep_their_types(labels, tmp_path):
    texts = ["cat", ["a", "bank"]]
    TextClassifier(class_weight={labels[0]: 2}).fit(texts, labels).save(tmp_path / "m")
    model = TextClassifier.load(tmp_path / "m")
    assert [*map(repr, model.predict(texts).tolist())] == [*map(repr, labels)]
    assert model.class_weight == {labels[0]: 2}


def test_text_without_spaces_and_a_rare_class():
    seen = [
        ("我喜欢这部电影", "好"),
        ("大家都喜欢它", "好"),
        ("我讨厌这部电影", "坏"),
        ("真让人讨厌", "坏"),
    ]
    model = TextClassifier.train(seen)
    assert model.classify_many(["他喜欢猫", "他讨厌猫"]) == ["好", "坏"]
    assert model.explain("他讨厌猫")[0].feature in "讨厌"
    texts, labels = corpus(0, 500, ["pets"])
    model = TextClassifier().fit([*texts, "the good rain", "very wind"], [*labels, "sky", "sky"])
    assert model.classify("rain of the wind") == "sky"


def test_markup_in_a_text_stays_text():
    model = TextClassifier.train([("<script>cat</script>", "<i>"), ("bank", "&")])
    page = model.explain("<script>cat</script>")._repr_html_()
    assert "background" in page
    assert "<script" not in page
    assert "<i>" not in page


def test_it_is_a_scikit_learn_estimator():
    selection = pytest.importorskip("sklearn.model_selection")
    from sklearn.base import clone, is_classifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import FunctionTransformer

    texts, labels = corpus(0, topics=("pets", "sky"))
    assert is_classifier(TextClassifier())
    assert repr(clone(TextClassifier("logistic"))) == "TextClassifier(model='logistic')"
    assert selection.cross_val_score(TextClassifier(), texts, labels, scoring="roc_auc").min() > 0.9
    grid = {"textclassifier__word_ngrams": [(6, 6), (1, 1)]}
    pipeline = make_pipeline(FunctionTransformer(list), TextClassifier(char_ngrams=None))
    search = selection.GridSearchCV(pipeline, grid, cv=3).fit(np.array(texts), np.array(labels))
    assert search.best_params_ == {"textclassifier__word_ngrams": (1, 1)}


def test_it_needs_no_extra():
    script = (
        "import sys; sys.modules.update(sklearn=None, scipy=None);"
        "from syntagma.classify import TextClassifier as T;"
        "print(T.train([('cat', 1), ('bank', 2)]).classify('banks'))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"2"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: m.fit([], []), "no examples"),
        (lambda m: m.fit(["a", "b"], [1, 1]), "every example has the label 1"),
        (lambda m: m.fit(["a", "b"], [1]), "2 texts but 1 labels"),
        (lambda m: m.fit(["a", math.nan], [1, 2]), "row 2: expected a text"),
        (lambda m: m.fit(["a", "b"], np.array([1, math.nan])), "row 2: the label is missing"),
        (lambda m: m.fit("ab", [1, 2]), "expected a list of texts"),
        (lambda m: m.train(["ab", "cd"]), "row 1: expected"),
        (lambda m: m.predict(["a"]), "not been trained"),
        (lambda m: m.fit(["a", "b"], [1, 2]).predict("a"), "expected a list of texts"),
        (lambda m: m.set_params(modle="svm"), "Did you mean model"),
        (lambda m: m.set_params(model="bayes").fit(["a", "b"], [1, 2]), "naive_bayes"),
        (lambda m: m.set_params(C=0).fit(["a", "b"], [1, 2]), "C is 0"),
        (lambda m: m.set_params(class_weight={3: 1}).fit(["a", "b"], [1, 2]), "class_weight"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(SyntagmaError, match=message):
        call(TextClassifier())


def test_weights_that_do_not_fit_are_refused(tmp_path):
    TextClassifier().fit(*corpus(0)).save(tmp_path / "m")
    with container.load(tmp_path / "m", "text classifier", 1) as (data, arrays):
        container.save(
            tmp_path / "n", "text classifier", 1, data, {"layer 0": arrays["layer 0"][1:]}
        )
    with pytest.raises(ModelError, match="do not fit"):
        TextClassifier.load(tmp_path / "n")


def read(folder, name):
    with lzma.open(folder / f"classify/{name}.tsv.xz", "rt", encoding="utf-8") as lines:
        return [line.rstrip("\n").split("\t", 1)[::-1] for line in lines]


def test_the_default_on_spam_and_sentiment(data_folder):
    texts, gold = zip(*read(data_folder, "sms_spam-dev"), strict=True)
    found = TextClassifier.train(read(data_folder, "sms_spam-train")).predict(texts) == "spam"
    spam = np.array(gold) == "spam"
    assert 2 * (found & spam).sum() / (found.sum() + spam.sum()) >= 0.95
    model = TextClassifier.train(read(data_folder, "sst2-train"))
    assert model.accuracy(read(data_folder, "sst2-dev")) >= 0.82
