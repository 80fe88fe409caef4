import pytest

import syntagma as sg
from syntagma import inference
from syntagma.core.errors import ArgumentTypeError, LanguageError, MissingLayerError
from syntagma.understand import Meaning, formula


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sam owns a dog.", "exists x y.(Sam(x) & dog(y) & own(x,y))"),
        ("Some politicians are mortal.", "exists x.(politician(x) & mortal(x))"),
        (
            "All Australian students like Kim.",
            "exists z.(Kim(z) & all x.((student(x) & australian(x)) -> like(x,z)))",
        ),
        (
            "Every farmer who owns a donkey feeds it.",
            "all x y.((farmer(x) & donkey(y) & own(x,y)) -> feed(x,y))",
        ),
        ("A man sleeps. He snores.", "exists x.(man(x) & sleep(x) & snore(x))"),
        ("A woman owns a dog. She smiles.", "exists x y.(woman(x) & dog(y) & own(x,y) & smile(x))"),
        ("Tom and Ann sleep.", "exists x y.(Tom(x) & Ann(y) & sleep(x) & sleep(y))"),
        ("Sam owns a dog. That is a lie.", "exists x.(Sam(x) & -exists y.(dog(y) & own(x,y)))"),
        ("No dog barks.", "-exists x.(dog(x) & bark(x))"),
    ],
)
def test_textbook_formulas(text, expected):
    assert inference.equivalent(formula(text, events=False), expected)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Sam broke the window.", "The window was broken by Sam."),
        ("Sam gave Kim a book.", "Sam gave a book to Kim."),
    ],
)
def test_alternations_mean_the_same(first, second):
    assert inference.equivalent(formula(first), formula(second))


@pytest.mark.parametrize(
    ("text", "pronoun"),
    [("Every man sleeps. He snores.", "He"), ("Sam has no car. It is red.", "It")],
)
def test_an_inaccessible_antecedent_is_reported(text, pronoun):
    assert Meaning(text).omissions == [(pronoun, "the pronoun has no accessible antecedent", 1)]


def test_what_is_unread_does_not_strengthen_a_denial():
    meaning = Meaning("Tom does not smile more.")
    assert [omission.words for omission in meaning.omissions] == ["more"]
    assert not inference.prove(formula("Tom does not smile."), [meaning.formula])


@pytest.mark.filterwarnings("ignore:text that looks")
@pytest.mark.parametrize("text", ["猫が好き。", "a " * 2000, "Tom said that " * 60 + "it rained."])
def test_odd_text_is_reported(text):
    meaning = Meaning(text)
    assert meaning.omissions
    assert not meaning.formula.free()


def test_bad_input():
    with pytest.raises(ArgumentTypeError):
        Meaning(["Tom", "sleeps"])
    with pytest.raises(MissingLayerError):
        Meaning(sg.analyze("Tom sleeps.", layers=["tags"]))
    with pytest.raises(LanguageError, match="English"):
        Meaning(sg.analyze("Kucing itu tidur.", "id"))


def test_a_page_escapes_the_text():
    assert "<script>" not in Meaning("Tom saw <script>alert(1)</script>.")._repr_html_()


def test_a_treebank_has_a_closed_formula(data_folder):
    assert not Meaning(sg.read_conllu(data_folder / "ud/en_gum-dev.conllu.xz")).formula.free()
