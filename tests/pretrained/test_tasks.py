import doctest
import json
import pickle
import random
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from syntagma import pretrained, sentiment
from syntagma.core.errors import (
    ArgumentError,
    ArgumentTypeError,
    LimitError,
    MissingResourceError,
    ModelError,
)
from syntagma.pretrained import Classifier, Encoder, Reader
from syntagma.pretrained.reader import _whole
from syntagma.understand import entails

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

WORDS = "the old bridge was closed dog ran query passage : .".split()
PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS]


def invented(folder, kind, width=8, **settings):
    """A BERT that reads 32 pieces at a time."""
    sizes = {"hidden_size": width, "intermediate_size": width, "max_position_embeddings": 32}
    config = transformers.BertConfig(
        vocab_size=len(PIECES), num_hidden_layers=1, num_attention_heads=2, **sizes, **settings
    )
    torch.manual_seed(0)
    getattr(transformers, kind)(config).save_pretrained(folder)
    transformers.BertTokenizer({p: i for i, p in enumerate(PIECES)}).save_pretrained(folder)
    return folder


def labelled(folder, *labels):
    names = {"id2label": dict(enumerate(labels)), "initializer_range": 1.0}
    return invented(folder, "BertForSequenceClassification", **names)


def texts(seed, count, longest):
    rng = random.Random(seed)
    return [" ".join(rng.choices(WORDS, k=rng.randint(1, longest))) for _ in range(count)]


def output(folder, task, *inputs):
    _, model, tokenizer = pretrained.load(folder, task)
    with torch.no_grad():
        return model(**tokenizer(*inputs, padding=True, return_tensors="pt"))


@pytest.fixture(scope="module")
def wide(tmp_path_factory):
    """Wide enough for its matrices to be rounded."""
    folder = tmp_path_factory.mktemp("wide")
    return invented(folder, "BertForSequenceClassification", 192, initializer_range=0.08)


def test_the_copy_is_near_the_model_and_needs_it_only_once(wide, monkeypatch):
    firsts, seconds = texts(0, 40, 12), texts(1, 40, 12)
    wanted = output(wide, "classification", firsts, seconds).logits.numpy()
    assert Classifier.load(wide, exact=True).logits(firsts, seconds) == pytest.approx(
        wanted, abs=1e-4
    )
    found = Classifier.load(wide).logits(firsts, seconds)
    assert 1e-4 < np.abs(found - wanted).max() < 0.1 * np.abs(wanted).max()
    monkeypatch.delattr(pretrained.loading.Source, "model")
    again = pickle.loads(pickle.dumps(Classifier.load(wide)))
    assert (again.logits(firsts, seconds) == found).all()


def test_a_result_depends_on_neither_batch_nor_thread(wide):
    classifier, some = Classifier.load(wide), texts(2, 60, 5)
    with ThreadPoolExecutor(3) as pool:
        alone = np.vstack(list(pool.map(lambda text: classifier.logits([text]), some)))
    assert classifier.logits(some) == pytest.approx(alone, abs=1e-5)
    assert classifier.logits([]).shape == (0, 2)


def test_windows_cover_both_texts_and_fit(wide):
    pieces, rng = Classifier.load(wide)._pieces, random.Random(0)
    for _ in range(200):
        first, second = ([*range(at, at + rng.randrange(70))] for at in (100, 200))
        windows = list(pieces.windows(size := rng.randint(12, 40), first, second))
        met = {(a, b) for w in windows for a in w.ids for b in w.ids if a < 200 <= b and a >= 100}
        assert len(met) == len(first) * len(second)
        assert {i for w in windows for i in w.ids} == {2, 3, *first, *second}
        for window in windows:
            assert len(window.ids) == len(window.types) <= size
            assert window.ids[window.at : -1] == [second[i] for i in window.part]


def test_long_and_bad_input(wide):
    classifier, long = Classifier.load(wide), "the " * 200
    one, other = classifier.probabilities([long + "dog", long + "ran"])
    assert (one != other).any()
    (windows,) = classifier.by_window(["dog"], [long + "dog"])
    assert classifier.relevance("dog", [long + "dog"]) == pytest.approx([max(windows @ [-1, 1])])
    assert classifier.classify("\ud800\0") in classifier.labels
    with pytest.raises(LimitError):
        classifier.classify(long * 9, long * 9)
    with pytest.raises(ArgumentTypeError, match="in a list"):
        classifier.logits("dog")
    with pytest.raises(ArgumentError, match="1 texts and 0 seconds"):
        classifier.logits(["dog"], [])
    with pytest.raises(ModelError, match="wrong kind"):
        pretrained.Generator.load(wide)


def test_the_reader_finds_the_best_stretch(tmp_path):
    folder = invented(tmp_path, "BertForQuestionAnswering", initializer_range=1.0)
    reader, passages = Reader.load(folder, exact=True), texts(3, 10, 20)
    logits = output(folder, "answering", ["dog ran"] * 10, passages)
    for row, passage in enumerate(passages):
        words, starts, ends = passage.split(), logits[0][row, 4:], logits[1][row, 4:]
        pairs = [(i, j) for j in range(len(words)) for i in range(j + 1)]
        i, j = max(pairs, key=lambda pair: starts[pair[0]] + ends[pair[1]])
        found = reader.answer("dog ran", passage)
        assert found.text == passage[found.start : found.end] == " ".join(words[i : j + 1])
    assert reader.answers([("dog", " "), ("", "dog")]) == [None, None]
    assert _whole("a Googler, 北京市", 3, 5) == (2, 9)
    assert _whole("a Googler, 北京市", 10, 13) == (11, 13)


def test_a_sentence_models_own_pooling_and_prefixes(tmp_path):
    folder = invented(tmp_path / "e5-small", "BertModel")
    modules = [{"type": "sentence_transformers.models.Pooling", "path": "1_Pooling"}]
    (folder / "modules.json").write_text(json.dumps(modules))
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling/config.json").write_text('{"pooling_mode_cls_token": true}')
    encoder = Encoder.load(folder, exact=True)
    for role, prefix in [("query", "query: "), ("document", "passage: ")]:
        state = output(folder, "encoder", [prefix + "dog"]).last_hidden_state[0, 0].numpy()
        wanted = state / np.linalg.norm(state)
        assert encoder.texts(["dog"], role=role)[0] == pytest.approx(wanted, abs=1e-5)
    (folder / "modules.json").write_text(json.dumps([*modules, {"type": "models.Dense"}]))
    with pytest.raises(ModelError, match="cls and Dense"):
        Encoder.load(folder, exact=True).texts(["dog"])


def test_labels_are_mapped_by_name_or_refused(tmp_path):
    def load(*labels):
        return Classifier.load(labelled(tmp_path / "-".join(labels), *labels), exact=True)

    usual, turned, text = load("NEGATIVE", "POSITIVE"), load("pos", "neg"), "The dog ran. Old dog."
    negative, positive = usual.probabilities([text])[0]
    found = sentiment.analyze(text, model=usual)
    assert found.score == pytest.approx(positive - negative)
    assert found.label == usual.classify(text).lower()
    assert sentiment.scores([text, " "], model=turned) == pytest.approx([-found.score, 0])
    assert found.sentences[1].score == sentiment.analyze("Old dog.", model=usual).score
    steps = sentiment.steps(text, model=usual)
    assert sum(step.contribution for step in steps) == pytest.approx(found.score)
    assert sentiment.analyze("", model=usual).label == "neutral"
    inferring = load("Neutral", "CONTRADICTION", "entailment")
    for claim in ["dog ran", "the bridge", "old passage was closed"]:
        assert entails(text, claim, model=inferring) == inferring.classify(text, claim).lower()
    for model in (load("LABEL_0", "LABEL_1"), inferring):
        with pytest.raises(ModelError, match="those of sentiment"):
            sentiment.analyze(text, model=model)
    with pytest.raises(ModelError, match="those of entailment"):
        entails(text, "dog", model=load("entailment", "not_entailment"))


def test_a_named_model_is_shared_until_it_changes(tmp_path):
    folder = labelled(tmp_path / "model", "a", "b")
    first = pretrained.shared(Classifier, folder)
    assert pretrained.shared(Classifier, folder) is pretrained.shared(Classifier, first) is first
    shutil.rmtree(folder)
    assert pretrained.shared(Classifier, labelled(folder, "c", "d")).labels == ("c", "d")


def test_fetching(wide, monkeypatch):
    def offline(*_, **__):
        raise OSError("no network")

    assert pretrained.fetch(wide, ["*.json"]) == wide
    with pytest.raises(MissingResourceError, match=r"no onnx/\*"):
        pretrained.fetch(wide, ["onnx/*"])
    monkeypatch.setattr("huggingface_hub.snapshot_download", offline)
    with pytest.raises(MissingResourceError, match=r"some/model: .*no network"):
        Reader.load("some/model")


def test_the_manual_and_real_models(from_hub):
    page = (Path(__file__).parents[2] / "docs/pretrained.md").read_text("utf-8")
    (block,) = re.findall(r"(?s)```python\n(.*?)```", page)
    from_hub(*re.findall(r'load\("(.*?)"', block))
    test = doctest.DocTestParser().get_doctest(block, {}, "pretrained.md", None, 0)
    assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False)[0]
    models = [test.globs[name] for name in ("encoder", "reranker", "reader", "t5")]
    assert not any(model.is_exact for model in models)
    long = "The ferry is cheap. " * 90 + "Asha Verma joined Google in 2007."
    assert models[2].answer("Who joined Google?", long)[:2] == ("Asha Verma", 1800)
    t5 = models[3]
    for text in [long * 3, "word " * 1500, "ab" * 3000]:
        chunks = t5.chunks(text, prefix="summarize: ")
        assert "".join("".join(chunks).split()) == "".join(text.split())
        assert max(t5.count(f"summarize: {chunk}") for chunk in chunks) < t5.window
    assert t5.unspellable("über राम") == set("राम")
    assert t5.tokenizer.eos_token_id not in t5._ids("a </s> b")
