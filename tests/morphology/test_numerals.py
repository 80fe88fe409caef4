import pytest

from syntagma.morphology.numerals import cardinal


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("90,000", 90000),
        ("-2.5", -2.5),
        ("5k", 5000),
        ("a dozen", 12),
        ("half a million", 500000),
        ("two thousand and one", 2001),
        *[(text, None) for text in ["2 and 5", "five ten", "million", "second", "a", "half", ""]],
    ],
)
def test_cardinals(text, value):
    assert cardinal(text.split()) == value
