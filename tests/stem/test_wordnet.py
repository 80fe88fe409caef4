import lzma
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import syntagma as sg
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.morphology.lexicon import listed_lemmas
from syntagma.stem.wordnet import WordNetLemmatizer

lemmatize = WordNetLemmatizer().lemmatize


def lemmas(words, pos=None):
    return " ".join(lemmatize(word, pos) for word in words.split())


def test_with_no_tag():
    assert lemmas("rocks corpora was has us boss men Dogs") == "rock corpus be have us boss man dog"
    assert lemmas("taxes lives building running geese news leaves people") == (
        "tax life building run goose news leaf people"
    )


@pytest.mark.parametrize("pos", ["n", "N", "NN", "NNS", "NOUN", "noun"])
def test_a_wrong_tag_makes_no_non_word(pos):
    words = "was has us boss is as his this thus its yes always perhaps less"
    assert lemmas(words, pos) == words


@pytest.mark.parametrize("pos", [None, "v", "V", "VERB", "VBD", "vbn"])
def test_silent_e(pos):
    assert lemmas("hated rated dined stares taped tapped", pos) == "hate rate dine stare tape tap"


def test_the_tag_chooses():
    for word, lemma_by_tag in {
        "better": {
            "a": "good",
            "s": "good",
            "JJR": "good",
            "r": "well",
            "ADV": "well",
            "v": "better",
        },
        "saw": {"VBD": "see", "VB": "saw", "v": "see", "n": "saw"},
        "leaves": {"NNS": "leaf", "VBZ": "leave"},
        "meeting": {"n": "meeting", "v": "meet"},
        "us": {"PRP": "we", "PRON": "we"},
        "'s": {"VBZ": "be", "POS": "'s"},
        "could": {"MD": "could", "AUX": "could", None: "could"},
        "Jobs": {"NNP": "Jobs", "PROPN": "Jobs", "NNS": "job"},
        "Americans": {"NNPS": "American", "n": "American"},
    }.items():
        assert {tag: lemmatize(word, tag) for tag in lemma_by_tag} == lemma_by_tag


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("She was riding home and paid her taxes.", "she be ride home and pay her tax ."),
        (
            "They are allowlisting hosts and geotagging photos.",
            "they be allowlist host and geotag photo .",
        ),
    ],
)
def test_sentences(sentence, expected):
    doc = sg.analyze(sentence)
    assert [token.lemma for token in doc] == expected.split()
    assert [lemmatize(token.text) for token in doc] == expected.split()
    assert [lemmatize(token.text, token.xpos) for token in doc] == expected.split()


def test_new_words():
    words = "unmuted doomscrolling subreddits outswam ex-wives re-indexed state-owned GPUs covfefe"
    assert (
        lemmas(words)
        == "unmute doomscroll subreddit outswim ex-wife re-index state-owned GPU covfefe"
    )


def test_names_numbers_and_other_scripts_stay():
    words = (
        "Texas texas James Kubernetes NASA US iOS 1990s 3.14 собаки 狗 a@b.is http://a.b/cars ..."
    )
    assert lemmas(words) == lemmas(words, "n") == words
    assert lemmatize("") == ""
    assert lemmatize("x" * 100_000 + "s") == "x" * 100_000 + "s"


def test_the_listed_lemmas_are_those_that_the_lexicon_gives():
    words = random.Random(0).sample(sorted(listed_lemmas()), 10_000)
    assert [word for word in words if lemmatize(word) != lemmatize(word, "")] == []


def test_bad_input():
    with pytest.raises(ArgumentError, match="'verbb' is not a part of speech"):
        lemmatize("dogs", "verbb")
    for arguments in [(None,), (b"dogs",), ("dogs", 3), (["dogs"],)]:
        with pytest.raises(ArgumentTypeError):
            lemmatize(*arguments)


def test_pickles_and_threads(story):
    words = story.split()
    copy = pickle.loads(pickle.dumps(WordNetLemmatizer()))
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(copy.lemmatize, words))
    assert found == list(map(pickle.loads(pickle.dumps(lemmatize)), words))


def test_accuracy_on_a_treebank(data_folder):
    with lzma.open(data_folder / "ud/en_gum-dev.conllu.xz", "rt", encoding="utf-8") as lines:
        rows = [line.split("\t") for line in lines if line.partition("\t")[0].isdigit()]
    right = sum(lemmatize(row[1], row[4]).lower() == row[2].lower() for row in rows)
    assert right / len(rows) > 0.98
