import pytest

from syntagma.morphology.numerals import cardinal, value_of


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


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a million and a half", 1_500_000),
        ("a dozen and a half", 18),
        ("two and a half", 2.5),
        ("two hundredth", 200),
        ("one hundredth", None),
        ("twelve hundred and 50", 1250),
        ("one hundred and 200", None),
    ],
)
def test_values(text, value):
    assert value_of(text) == value
