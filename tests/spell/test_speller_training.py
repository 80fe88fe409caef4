import pickle

import numpy as np
import pytest

import syntagma as sg
from syntagma.core import container
from syntagma.core.errors import ModelError, SyntagmaError
from syntagma.spell import Speller

TEXTS = ["The cat sat on the mat.", "The bat flew over Paris.", "A dog sat on the log."]


@pytest.fixture(scope="module")
def small():
    return Speller.train(iter(TEXTS))


def test_coursework_on_brown(nltk_file):
    nltk_file("corpora/brown")
    pairs = sg.FreqDist(sg.bigrams([word.lower() for word in sg.corpus.brown.words()]))
    evidence = ["a gun", "a guy", "there are", "their are"]
    assert [pairs[tuple(pair.split())] for pair in evidence] == [17, 6, 334, 0]
    speller = Speller.train(sg.corpus.brown.sents())
    assert speller.correct("I have a gub") == "I have a gun"
    assert speller.correct("Their are two midterms") == "There are two midterms"


def test_texts_sentences_and_words_teach_the_same(small):
    sentences = [sg.word_tokenize(text) for text in TEXTS]
    for data in (sentences, [word for sentence in sentences for word in sentence]):
        assert Speller.train(data).steps("The czt flw") == small.steps("The czt flw")


def test_context_decides(small):
    assert small.correct("The xat sat") == "The cat sat"
    assert small.correct("The bat flew over pariss") == "The bat flew over Paris"
    speller = Speller.train(["a red pin here", "a big bin there"] * 20)
    assert speller.correct("a red zin here, a big zin there") == "a red pin here, a big bin there"


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("Кошка сидит на окне", "Кошка сдиит на окнее"),
        ("बिल्ली खिड़की पर बैठी है", "बिल्लि खिड़की पर बैठी है"),
        ("Le garçon a été élevé ici", "Le garcon a ete elevé ici"),
    ],
)
def test_other_languages(text, typed):
    assert Speller.train([text]).correct(typed) == text


def test_own_errors_change_the_guess():
    texts = ["pat bat"] * 3
    for letter in "pb":
        errors = [(f"x{end}", f"{letter}{end}") for end in ("in", "et", "ull", "ark", "ig")]
        assert Speller.train(texts, errors=errors).suggest("xat", 1) == [f"{letter}at"]


def test_own_confusions():
    texts = ["Ich weiß, dass er kommt.", "Er sieht das Haus."] * 300
    speller = Speller.train(texts, confusions=[("das", "dass")])
    assert speller.correct("Ich weiß, das er kommt.") == texts[0]


def test_own_words():
    english = Speller.load()
    speller = english.accepting(["recieve", "Zorblatt", "form"])
    text = "We recieve it form the zorblat, and their are two."
    assert speller.correct(text) == "We recieve it form the Zorblatt, and there are two."
    assert "recieve" in speller
    assert "recieve" not in english
    rare = Speller.train([*TEXTS, "teh"], min_count=2, words=["ocelot"])
    assert [word in rare for word in ("sat", "teh", "ocelot")] == [True, False, True]


def test_save_and_pickle(small, tmp_path):
    small.save(tmp_path / "a.speller")
    for copy in (Speller.load(tmp_path / "a.speller"), pickle.loads(pickle.dumps(small))):
        assert repr(copy) == "<Speller of 12 words>"
        assert copy.steps("The xat sat") == small.steps("The xat sat")


def test_damaged_arrays_are_refused_or_harmless(tmp_path):
    path = tmp_path / "a.speller"
    Speller.train(TEXTS, confusions=[("cat", "dog")]).save(path)
    with container.load(path, "speller", 1) as (data, arrays):
        arrays = {name: array.copy() for name, array in arrays.items()}
    refused = set()
    for name, array in arrays.items():
        for number, broken in enumerate([array[:-1], np.full_like(array, 120)]):
            other = tmp_path / f"{name}{number}"
            container.save(other, "speller", 1, data, arrays | {name: broken})
            try:
                Speller.load(other).correct("The xat sat on the dog")
            except ModelError:
                refused.add(name)
    assert {"words", "word costs", "confused with", "confusion counts"} <= refused


@pytest.mark.parametrize(
    ("data", "settings", "message"),
    [
        ([], {}, "no words"),
        (["12 ..."], {}, "no words"),
        ("some text", {}, "one str"),
        ([["a"], [("b", "DT")]], {}, "row 2"),
        (["a", None], {}, "row 2"),
        (TEXTS, {"errors": [("teh", "the"), "ab"]}, "row 2 of errors"),
        (TEXTS, {"words": "cat"}, "one string"),
        (TEXTS, {"min_count": 0}, "min_count"),
        (TEXTS, {"min_count": 99}, "99 times"),
    ],
)
def test_bad_training_input(data, settings, message):
    with pytest.raises(SyntagmaError, match=message):
        Speller.train(data, **settings)


def test_accepted_words_fall_in_order_among_the_known():
    small = Speller.train(["their dog is over there", "there is a cat"] * 3)
    larger = small.accepting(["zoë", "Aaron", "dog", "do", "doge", "then"])
    assert len(larger) == len(small) + 5
    assert [*map(larger.correct, ["aaronn", "zoëe", "theirr"])] == ["Aaron", "zoë", "their"]
    assert len(small.accepting([])) == len(small)
