import pytest

import syntagma as sg
from syntagma import sentiment
from syntagma.core.errors import ArgumentError, ArgumentTypeError

SIGNS = {"positive": "+", "negative": "-", "neutral": "="}


def verdicts(text, named=None):
    found = sentiment.aspects(text, named)
    assert all(str(text)[each.start : each.end] == each.text for each in found)
    return ", ".join(SIGNS[each.label] + each.text for each in found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The screen is great but the battery is awful.", "+screen, -battery"),
        ("I love the camera, but I hate the keyboard.", "+camera, -keyboard"),
        ("Great food and terrible service.", "+food, -service"),
        ("The battery life is not good.", "-battery life"),
        ("The pizza, which was delicious, came with a soggy salad.", "+pizza, -salad"),
        ("The screen and the keyboard are excellent.", "+screen, +keyboard"),
        ("I am very happy with the sound quality.", "+sound quality"),
        ("I found the menu confusing.", "-menu"),
        ("The ending ruined the film.", "-ending"),
        ("I had no problems with the software.", "+software"),
        ("The lens is a great feature.", "+lens"),
        ("I bought a phone and it is terrible.", "-phone"),
        ("The portions were small and the price was high.", "-portions, -price"),
        ("The quality of the pictures is superb.", "+quality of the pictures"),
        ("The meeting is on Tuesday.", ""),
        ("", ""),
    ],
)
def test_found_by_the_tree(text, expected):
    assert verdicts(text) == expected


def test_opinion_words():
    (room,) = sentiment.analyze("The room was clean and not very noisy.").aspects
    assert room.opinions == ["clean", "not very noisy"]


def test_named():
    text = "Batteries are awful. The quality of the Screen is superb. It has a case."
    named = iter(["battery", "screen", "case", "price"])
    assert verdicts(text, named) == "-Batteries, +Screen, =case"
    assert verdicts("The battery life is great.", "battery life") == "+battery life"
    with pytest.raises(ArgumentError, match="empty"):
        sentiment.aspects(text, [" "])
    with pytest.raises(ArgumentTypeError):
        sentiment.aspects(text, [1])


def test_a_doc_without_trees_is_parsed():
    assert verdicts(sg.analyze("The screen is great.", layers=["tags"])) == "+screen"
