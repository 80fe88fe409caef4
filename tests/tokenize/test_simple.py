import random

import nltk
import pytest

import syntagma as sg


@pytest.mark.parametrize(
    ("name", "arguments"),
    [("Space", ()), ("Tab", ()), ("Blankline", ()), ("Line", ()), ("Line", ("keep",))],
)
def test_as_in_nltk(name, arguments):
    rng = random.Random(0)
    ours, theirs = (getattr(m, f"{name}Tokenizer")(*arguments) for m in (sg, nltk))
    for _ in range(3000):
        text = "".join(rng.choices(["a", "b", " ", "\t", "\n", "\r\n"], k=rng.randrange(12)))
        assert ours.tokenize(text) == theirs.tokenize(text), repr(text)
        assert [text[i:j] for i, j in ours.span_tokenize(text)] == ours.tokenize(text)


def test_a_carriage_return_ends_a_line():
    assert sg.line_tokenize("a\r\rb\r", "keep") == ["a", "", "b"]
    assert sg.blankline_tokenize("a \r\r b\r\nc\r") == ["a", "b\r\nc\r"]
