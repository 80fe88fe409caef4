import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import syntagma as sg
from syntagma import wsd
from syntagma.core import container
from syntagma.core.errors import FormatError, ModelError
from syntagma.wsd import storage

CLASSROOM = [
    ("This device is used to jam the signal", "jam", "jam.v.04"),
    ("I am stuck in a traffic jam", "jam", "crush.n.02"),
    ("I love reading books on coding .", "books", "book.n.01"),
    ("The table was already booked by someone else .", "booked", "reserve.v.04"),
]
RIVER = "We fished from the muddy bank of the river .".split()
MONEY = "She deposited the money at the bank to pay off a loan .".split()


@pytest.fixture(scope="module", autouse=True)
def model(wn):
    return wsd.SenseModel.load()


@pytest.fixture(scope="module")
def semeval(data_folder):
    folder = data_folder / "wsd"
    return wsd.read_senseval(
        folder / "semeval2007.data.xml.xz", folder / "semeval2007.gold.key.txt.xz"
    )


def senses(doc):
    return {token.text: token.sense.name() for token in doc if token.sense}


@pytest.mark.parametrize(("sentence", "word", "sense"), CLASSROOM)
def test_classroom_sentences(wn, sentence, word, sense):
    tokens = sentence.split()
    found = wsd.disambiguate(tokens, tokens.index(word), lemma=wn.morphy(word, sense[-4]))
    assert found.name() == sense


@pytest.mark.parametrize(("sentence", "word", "sense"), CLASSROOM)
def test_classroom_sentences_by_lesk(sentence, word, sense):
    tokens = sentence.split()
    assert wsd.lesk(tokens, word).name() == sense


def test_an_entry_of_several_words_wins_unless_a_lemma_is_given():
    assert wsd.disambiguate("I am stuck in a traffic jam".split(), -1).name() == "traffic_jam.n.01"
    assert "take_place" in wsd.disambiguate(["It", "took_place", "here"], 1).lemma_names()


def test_lesk_takes_satellites_and_falls_back_on_frequency(wn):
    assert wsd.lesk("her coat looked shabby".split(), "shabby", "a") in wn.synsets("shabby")
    assert wsd.lesk("Our dog barked".split(), "dog", "n").name() == "dog.n.01"
    assert wsd.lesk([], "dog").name() == "dog.n.01"
    assert wsd.lesk(RIVER, "zzz") is wsd.lesk(RIVER, "bank", synsets=[]) is None
    assert wsd.lesk(" ".join(MONEY), "Bank") == wsd.lesk(MONEY, "bank")
    assert wsd.lesk("He ate two hot dogs".split(), "hot dog").pos() == "n"
    verbs = wn.synsets("bank", "v")
    assert wsd.lesk(MONEY, "bank", synsets=verbs) in verbs


def test_lesk_shows_its_overlaps():
    steps = wsd.lesk.steps(MONEY, "bank")
    assert steps.header == ["sense", "score", "prior", "overlap", "definition"]
    assert steps[0][0] == wsd.lesk(MONEY, "bank").name()
    assert {"deposit", "money"} <= set(steps[0][3])
    assert sum(row[2] for row in steps) == pytest.approx(1)


@pytest.mark.parametrize("kind", [wsd.Lesk, wsd.PageRank, wsd.SenseModel.load])
def test_each_method_reads_the_context(kind):
    method = pickle.loads(pickle.dumps(kind()))
    assert method.disambiguate(RIVER, 5).name() == "bank.n.01"
    money = method.disambiguate(MONEY, 6)
    assert "bank" in money.lemma_names()
    assert money.name() != "bank.n.01"
    assert method.steps(MONEY, 6)[0][0] == money.name()
    assert method.tag(MONEY)[5:7] == [("the", None), ("bank", money)]
    assert method.tag([]) == []


def test_the_callers_class_overrides_the_taggers():
    assert wsd.disambiguate(MONEY, 6, pos="VBZ").pos() == "v"
    assert wsd.disambiguate(MONEY, 6, lemma="Dog", pos="NOUN").pos() == "n"
    assert wsd.disambiguate(MONEY, 6, pos="DET") is wsd.disambiguate(MONEY, 0) is None


def test_the_margin_on_semeval(model, semeval):
    baseline = wsd.FirstSense().evaluate(semeval)
    assert baseline == (251, 455, 455)  # The published 55.2.
    assert model.evaluate(semeval).f1 >= baseline.f1 + 0.03


def test_the_margin_on_documents_that_were_held_out(model, nltk_file):
    nltk_file("corpora/semcor")
    held = wsd.read_semcor(sg.corpus.semcor.fileids()[8:186:10])
    assert model.evaluate(held).f1 >= wsd.FirstSense().evaluate(held).f1 + 0.03


def test_a_call_for_each_word_scores_as_the_batch_does(wn, model, semeval):
    right = 0
    for tokens, tagged in semeval:
        for index, keys in tagged.items():
            gold = [wn.lemma_from_key(key) for key in keys]
            found = wsd.disambiguate(
                tokens, index, lemma=gold[0].name(), pos=gold[0].synset().pos()
            )
            right += found in [lemma.synset() for lemma in gold]
    assert right == model.evaluate(semeval).correct


def test_the_margin_with_an_encoder(semeval):
    pytest.importorskip("transformers")
    assert wsd.EncoderSenseModel.load().evaluate(semeval).f1 >= 251 / 455 + 0.1


def test_the_layer(wn):
    text = "Daniel Weber has looked it up in Paris. The well-known dog was in a traffic jam."
    doc = sg.analyze(text, layers="senses")
    found = senses(doc)
    assert found["looked"] == found["up"] == "consult.v.02"
    assert found["traffic"] == found["jam"] == "traffic_jam.n.01"
    assert found["well"] == found["known"] == "well-known.s.01"
    assert (found["Paris"], found["dog"]) == ("paris.n.01", "dog.n.01")
    assert not {"Daniel", "Weber", "has", "the", "in"} & found.keys()
    assert senses(sg.Doc.from_conllu(doc.to_conllu())) == found
    assert senses(sg.Doc.from_jsonl(doc.to_jsonl())) == found
    assert [match.text for match in doc.match(r'[sense="dog\.n\.01"]')] == ["dog"]
    assert not senses(sg.analyze(text)) | senses(sg.analyze("", layers="senses"))


def test_the_layer_depends_on_no_other_text(story):
    pipeline = sg.Pipeline.load(layers="senses", threads=2)
    whole = [token.sense for token in pipeline(story)]
    assert sum(map(bool, whole)) > len(whole) / 4
    docs = pickle.loads(pickle.dumps(pipeline)).pipe(story.split("\n\n"))
    assert [token.sense for doc in docs for token in doc] == whole


def test_another_method_and_another_wordnet(wn, nltk_file):
    first = sg.Pipeline.load(layers="senses", senses=wsd.FirstSense())
    assert senses(first(" ".join(MONEY)))["bank"] == "bank.n.01"
    nltk_file("corpora/wordnet31")
    newer = wsd.SenseModel.load(wordnet=sg.corpus.wordnet31)
    assert newer.disambiguate(MONEY, 6).definition() == wsd.disambiguate(MONEY, 6).definition()
    with pytest.raises(sg.SyntagmaError, match=r"3\.0"):
        sg.Pipeline.load(layers="senses", senses=newer)


def test_threads_share_a_model(story):
    sentences = [*map(sg.word_tokenize, sg.sent_tokenize(story))]
    asked = [(tokens, i) for tokens in sentences[:12] for i in range(len(tokens))]
    random.Random(0).shuffle(asked)
    fresh = wsd.SenseModel.load()
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda pair: fresh.disambiguate(*pair), asked))
    assert found == [wsd.disambiguate(*pair) for pair in asked]


def test_training_adapts_the_model(wn, model, tmp_path):
    pytest.importorskip("torch")
    key = wn.lemma("mouse.n.04.mouse").key()
    texts = ["I lost my mouse .", "The old mouse died .", "A grey mouse lay there ."]
    data = [wsd.Tagged(own, {own.index("mouse"): [key]}) for own in map(str.split, texts)]
    wsd.SenseModel.train(iter(data)).save(tmp_path / "mine")
    mine, tokens = wsd.SenseModel.load(tmp_path / "mine"), "The little mouse is dead .".split()
    assert model.disambiguate(tokens, 2).name() == "mouse.n.01"
    assert mine.disambiguate(tokens, 2).name() == "mouse.n.04"
    assert mine.tag(MONEY) == model.tag(MONEY)
    with pytest.raises(FormatError, match="not in WordNet"):
        wsd.SenseModel.train([(["mouse"], {0: ["mouse%1:99:00::"]})])
    with pytest.raises(FormatError, match="sentence 2"):
        wsd.SenseModel.train([data[0], (["mouse"], {3: [key]})])


def test_rounded_arithmetic_is_near_the_trainers(model, story):
    torch = pytest.importorskip("torch")
    from syntagma.wsd import context, training

    seen = context.context_of(sg.analyze(story).columns, *model._tables)
    weights = {name: torch.tensor(model.weights.real(name)) for name in training._READING}
    exact = training.read(weights, seen).numpy()
    assert np.abs(model._reader(seen) - exact).mean() < 0.02 * np.abs(exact).mean()


def test_weights_that_do_not_fit_are_refused(model, tmp_path):
    about, arrays = model.weights
    short = {**arrays, "words": arrays["words"][:9], "words.scales": arrays["words.scales"][:9]}
    container.save(tmp_path / "bad", storage.KIND, 1, about._asdict(), short)
    with pytest.raises(ModelError, match="damaged"):
        wsd.SenseModel.load(tmp_path / "bad")


def test_bad_input(tmp_path):
    (tmp_path / "a.xml").write_text('<c><sentence><instance id="t1">dog</instance></sentence></c>')
    (tmp_path / "a.key").write_text("t2 dog%1:05:00::\n")
    for call, message in [
        (lambda: wsd.disambiguate("a bank", 1), "got one string"),
        (lambda: wsd.disambiguate(RIVER, 10), "no token 10 among these 10"),
        (lambda: wsd.disambiguate(RIVER, "bank"), "tokens.index"),
        (lambda: wsd.disambiguate(RIVER, 5, pos="thing"), "no part of speech"),
        (lambda: wsd.read_senseval(tmp_path / "a.xml", tmp_path / "a.key"), "no key for t1"),
        (lambda: wsd.read_senseval(tmp_path / "a.key", tmp_path / "a.key"), "not XML"),
    ]:
        with pytest.raises(sg.SyntagmaError, match=message):
            call()
    assert wsd.disambiguate(["", "\ud800", "_", " ", "dog"] * 300, 4).name() == "dog.n.01"


def test_define_in_a_sentence(syntagma):
    done = syntagma("define", "bank", "--in", " ".join(RIVER))
    assert done.stdout.startswith("bank.n.01")
    assert "depository" not in done.stdout
