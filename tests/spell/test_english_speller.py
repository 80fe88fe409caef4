import lzma
import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import syntagma as sg
from syntagma import spell
from syntagma.core.errors import ArgumentError, ArgumentTypeError


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Their are two midterms", "There are two midterms"),
        ("I recieved teh  letter,\r\n\ton Monday.", "I received the  letter,\r\n\ton Monday."),
        ("Teh cat (a pershian) sat.", "The cat (a Persian) sat."),
        ("It is better then ever.", "It is better than ever."),
        ("Each town has it's own name.", "Each town has its own name."),
        ("Thank you very mush.", "Thank you very much."),
        ("She dosen’t know.", "She doesn’t know."),
        ("I dont have alot of time.", "I don't have a lot of time."),
        ("We left bec ause of the rain.", "We left because of the rain."),
        ("A well-knwon fact—definately.", "A well-known fact—definitely."),
        ("THIS IS IMPORTENT", "THIS IS IMPORTANT"),
        ("Thsi is a sentnce wiht erors.", "This is a sentence with errors."),
        ("the goverment's plan", "the government's plan"),
        ("Speling", "Spelling"),
    ],
)
def test_corrects(typed, meant):
    assert spell.correct(typed) == meant


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n",
        "Asha Verma met Jonson and McAllistair at Zyntek in Tiruvalla.",
        "Priya went home. Dr. Kowalsky stayed.",
        "See https://exmaple.com/teh-page?q=recieve or www.gogle.com, or mail teh@exmaple.org.",
        "Call recieve_all(), getElemnt or os.pth with --verbos in `teh shel` on #mondayy @jhon.",
        "```\nimprot teh\n```",
        "The NASDQ and UNHCR rose 3rd by 4.5pct.",
        "The colour of the centre, the color of the center; we realise and realize.",
        "The sesquipedalian lexicographer perused a palimpsest.",
        "A rechunkable, nonrenewing hyperparameter.",
        "Привет, мир. 你好世界。 नमस्ते दुनिया",
        "Nous sommes allés au marché avec nos enfants aujourd'hui.",
        "A naïve café, a nai\u0308ve cafe\u0301, and we're goin' home.",
        "Das ist ein schönes Haus und ich wohne gerne dort.",
        "The study was funded by the state, and could form the basis of a law.",
        "Their house is there, and they're in it.",
        "x" * 5000,
    ],
    ids=lambda text: text[:20],
)
def test_leaves_alone(text):
    assert spell.correct(text) == text
    assert spell.check(text) == []


def test_a_terminal_code_hides_no_word():
    assert spell.correct("I \x1b[32mrecieved\x1b[0m it") == "I \x1b[32mreceived\x1b[0m it"


def test_suggestions():
    assert spell.suggest("fonetik")[0] == "phonetic"
    assert spell.suggest("Nessasery", 1) == ["Necessary"]
    assert spell.suggest("goverment's", 1) == ["government's"]
    assert spell.suggest("well-knwon") == ["well-known"]
    assert spell.suggest("house")[0] == "house"
    assert len(set(spell.suggest("teh", 8))) > 3
    assert spell.suggest("") == spell.suggest("1984") == spell.suggest("мир") == []


def test_context_ranks_suggestions():
    assert spell.suggest("peice", before="war and")[0] == "peace"
    assert spell.suggest("peice", before="a", after="of paper")[0] == "piece"
    assert spell.suggest("their", after="are two")[0] == "there"


def test_steps_are_bayes_rule():
    steps = spell.steps("I saw teh dog")
    assert steps[0].candidate == "the"
    assert "teh" in [step.candidate for step in steps]
    evidence = sum(step.channel * step.language_model for step in steps)
    for step in steps:
        assert step.posterior == pytest.approx(step.channel * step.language_model / evidence)


def test_check_tells_what_correct_does_on_any_text():
    rng = random.Random(0)
    pieces = "teh Their are the bec ause it's wrod İß ’ ' ` - -- . , ( \n \xad 猫 😀 \0 \ud800 9"
    pieces = [*pieces.split(" "), *" " * 20]
    for _ in range(500):
        text = mended = "".join(rng.choices(pieces, k=rng.randint(0, 25)))
        for start, end, word, suggestions in reversed(spell.check(text)):
            assert text[start:end] == word
            mended = mended[:start] + suggestions[0] + mended[end:]
        assert spell.correct(text) == mended


def test_long_text_and_threads():
    text = "Their are two midterms, and I recieved no warning. " * 8000
    with ThreadPoolExecutor(2) as pool:
        for corrected in pool.map(spell.correct, [text] * 2):
            assert corrected.count("There are two midterms, and I received no") == 8000


def test_bad_arguments():
    with pytest.raises(ArgumentTypeError, match="expected text, but got list"):
        spell.correct(["teh"])
    with pytest.raises(ArgumentError, match="limit is 0"):
        spell.suggest("teh", 0)


def test_first_guesses(data_folder):
    with lzma.open(data_folder / "spelling/norvig-dev.txt.xz", "rt", encoding="utf-8") as lines:
        rows = [line.replace(":", " ").split() for line in lines]
    pairs = [(wrong, right) for right, *wrongs in rows for wrong in wrongs]
    assert sum(spell.suggest(wrong)[:1] == [right] for wrong, right in pairs) > 0.87 * len(pairs)
    assert sum(spell.correct(wrong) == right for wrong, right in pairs) > 0.85 * len(pairs)


def test_edited_prose_stays(nltk_file):
    nltk_file("corpora/abc")
    text = sg.corpus.abc.raw("science.txt")[:600_000]
    assert len(spell.check(text)) < 0.002 * len(re.findall(r"\w+", text))


@pytest.mark.parametrize(
    "kept",
    [
        "~~~js\nconst elem = teh\n~~~",
        "``the retrun value``",
        "<pre>\nthe retrun value\n</pre>",
        "x = recieve + lenght",
        "Use it:\n\n    def size(a):\n        retrun lenght",
        "The com-\nmittee met.",
        "The com-\r\n  mittee met.",
    ],
)
def test_code_and_broken_words_stay(kept):
    assert spell.correct(f"{kept}\n\nI saw teh dog.") == f"{kept}\n\nI saw the dog."
