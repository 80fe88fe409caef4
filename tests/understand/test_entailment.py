from pathlib import Path

import pytest

import syntagma as sg
from syntagma.core.errors import ArgumentError
from syntagma.understand import entails

PAIRS = (Path(__file__).parent / "entailments.txt").read_text("utf-8").splitlines()[1:]


@pytest.mark.parametrize("line", PAIRS)
def test_pairs(line, wn):
    premise, hypothesis, label = line.split(" | ")
    allowed = ["neutral", "contradiction"] if label == "open" else [label]
    assert entails(premise, hypothesis) in allowed


@pytest.mark.parametrize(
    ("clause", "hypothesis"),
    [
        ("the court blocked Google's acquisition of YouTube.", "Google acquired YouTube."),
        ("Smith's brother killed Jones.", "Smith killed Jones."),
        ("Smith killed Jones's dog.", "Smith killed Jones."),
        ("Smith bought a red car and a blue bike.", "Smith bought a blue car."),
        ("Smith met the president of Acme.", "Smith works for Acme."),
        ("Smith sued Acme.", "Smith owns Acme."),
        ("Smith visited Berlin.", "Smith lives in Berlin."),
        ("Smith investigated the murder of Jones.", "Smith murdered Jones."),
        ("Smith arrived without his wife.", "Smith arrived with his wife."),
        ("a bomb near the school killed a guard.", "The school killed a guard."),
        ("the mayor spoke to the clerk about the judge.", "The mayor spoke to the judge."),
        ("the mayor remained outside the hall.", "The mayor was in the hall."),
    ],
)
def test_a_long_sentence_keeps_its_roles(clause, hypothesis, wn):
    opening = "On Monday morning, after a long meeting with investors in the capital, "
    assert not entails(opening + clause, hypothesis)


def test_without_wordnet():
    assert entails("Sam bought a red car.", "A car was bought.", wordnet=False) == "entailment"
    assert entails("Sam bought a poodle.", "Sam bought a dog.", wordnet=False) == "neutral"


def test_strict_takes_no_paraphrase(wn):
    pair = "Google's acquisition of YouTube was a surprise.", "Google acquired YouTube."
    assert entails(*pair)
    assert not entails(*pair, strict=True)


def test_empty_texts():
    assert entails("", "Tom sleeps.") == "neutral"
    with pytest.raises(ArgumentError):
        entails("Tom sleeps.", " ")


@pytest.mark.filterwarnings("ignore:text that looks")  # "Johann Wolfgang von Goethe was born"
def test_rte3_development_pairs(wn, nltk_file):
    nltk_file("corpora/rte")
    pairs = sg.corpus.rte.pairs(["rte3_dev.xml"])
    said = [pair.value for pair in pairs if entails(pair.text, pair.hyp)]
    assert sum(said) >= 0.75 * len(said)
    assert sum(said) >= 0.15 * sum(pair.value for pair in pairs)


@pytest.mark.parametrize("frame", ["Mia says that {}.", "Perhaps {}.", "{}, according to Mia."])
@pytest.mark.parametrize("claim", ["Tom is taller than Ann", "Tom is in the garden"])
def test_a_relation_that_is_only_reported_is_no_paraphrase(frame, claim):
    assert entails(frame.format(claim), f"{claim}.") == "neutral"
