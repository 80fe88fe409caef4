from pathlib import Path

import pytest

from syntagma.core.errors import FormatError
from syntagma.translate import TransferError, TransferTranslator


@pytest.fixture(scope="module")
def korean(wn):
    return TransferTranslator.load(Path(__file__).parents[2] / "examples/english-korean.toml")


@pytest.mark.parametrize(
    ("english", "wanted"),
    [
        ("They lost the battle.", "kutul-un centhwu-eyse ciessta."),
        ("John lost his computer.", "John-un ku-uy khemphyuthe-lul ilepelyessta."),
        ("The army did not lose the big war.", "kwuntay-nun khun cencayng-eyse an ciessta."),
        ("The battle was lost by the army.", "kwuntay-nun centhwu-eyse ciessta."),
        ("She wore a hat.", "kunye-nun moca-lul ssessta."),
        (
            "The teacher's children will eat rice in the park.",
            "sensayngnim-uy ai-tul-un kongwen-eyse pap-ul mekul kesita.",
        ),
    ],
)
def test_the_object_chooses_the_verb(korean, english, wanted):
    assert korean.translate(english) == wanted


def test_order_is_data(wn):
    lexicon = {
        "verbs": {"see": "melihat"},
        "words": {"i": "saya", "a": "", "red": "merah", "car": "mobil"},
    }
    orders = {
        "order": ["Experiencer", "verb", "Stimulus"],
        "phrase_order": ["determiner", "head", "adjective"],
    }
    assert TransferTranslator(lexicon | orders)("I saw a red car.") == "saya melihat mobil merah."


def test_steps_give_the_reason(korean):
    assert "artifact.n.01" in korean.steps("We lost the computer.")[-1].because


@pytest.mark.parametrize(
    ("english", "cause"),
    [
        ("They lost the zebra.", "no entry for 'lose'"),
        ("They bought a zebra.", "lacks 'zebra'"),
        ("They might lose the battle.", "auxiliary 'might'"),
        ("They have lost the battle.", "no present_perfect form"),
        ("Did they lose the battle?", "only a statement"),
        ("They bought a hat and a coat.", "'and a coat' cannot be transferred"),
        ("They bought a hat near the school.", "no marker for 'Location near'"),
    ],
)
def test_what_it_cannot_say(korean, english, cause):
    with pytest.raises(TransferError, match=cause):
        korean.translate(english)


def test_a_bad_lexicon(wn):
    with pytest.raises(FormatError, match=r"verbs\.lose: WordNet has no sense"):
        TransferTranslator({"order": ["verb"], "verbs": {"lose": {"Patient": "batle.n.01"}}})
    with pytest.raises(FormatError, match="Did you mean verbs"):
        TransferTranslator({"order": ["verb"], "verb": {}})
