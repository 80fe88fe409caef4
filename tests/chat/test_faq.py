import pickle
from pathlib import Path

import pytest

from syntagma.chat import FAQ, load
from syntagma.core.errors import ArgumentError, FormatError


@pytest.fixture(scope="module")
def bot():
    return FAQ.read(Path(__file__).parents[2] / "examples/faq.csv")


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("when are you open", "9 to 6"),
        ("i forgot my pasword", "Forgot password"),
        ("do you have wi-fi", "network"),
        ("MEMBERSHIP", "front desk"),
        ("late fees", 'is "What is the fine for a late return?" Twenty'),
        ("How many DVDs can I borrow?", "nearest question"),
        ("thanks!", "welcome"),
        *[
            (each, "don't know")
            for each in ["What is the capital of France?", "how do I", "", "?!"]
        ],
    ],
)
def test_answers(bot, text, part):
    assert part in bot.respond(text)


def test_each_question_finds_itself(bot, tmp_path):
    bot.save(tmp_path / "a.faq")
    for each in bot, FAQ.load(tmp_path / "a.faq"), pickle.loads(pickle.dumps(bot)):
        assert [each.answer(q) for q, _ in bot.pairs] == [(1, *pair) for pair in bot.pairs]


def test_train_takes_the_settings_of_the_class():
    bot = FAQ.train({"When do you open?": "At nine."}, unknown="Ask at the desk.")
    assert bot.respond("Who wrote Hamlet?") == "Ask at the desk."


def test_question_words_tell_questions_apart():
    bot = FAQ({"When is the exam?": "May", "Where is the exam?": "Hall"})
    assert [bot.respond(each) for each in ("where's the exam", "exam when?")] == ["Hall", "May"]


@pytest.mark.parametrize(
    ("language", "question", "asked"),
    [
        ("id", "Bagaimana cara membayar tagihan?", "bayar tagihan"),
        ("zh", "图书馆几点开门？", "几点开门"),
        ("hi", "पुस्तकालय कब खुलता है?", "पुस्तकालय कब"),
    ],
)
def test_other_languages(language, question, asked):
    assert FAQ({question: "a", "other": "b"}, language=language).respond(asked) == "a"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Our FAQ\r\n\r\nAnswer;Question\r\nOui;Café?\r\n".encode("utf-8-sig")),
        ("a.tsv", "question\tanswer\nCafé?\tOui\n".encode("utf-16")),
        ("a.jsonl", '{"question": "Café?", "answer": "Oui"}\n'.encode()),
    ],
)
def test_files(name, content, tmp_path):
    (tmp_path / name).write_bytes(content)
    assert FAQ.read(tmp_path / name).pairs == [("Café?", "Oui")]


def test_a_tiny_table_is_no_damaged_model(tmp_path):
    (tmp_path / "a.csv").write_text("Q,A\nWhy?,So\n")
    assert load(tmp_path / "a.csv", question="Q", answer="A").respond("why") == "So"


def test_bad_input(tmp_path):
    (tmp_path / "a.csv").write_text("question,answer\nWhy?,\n")
    with pytest.raises(FormatError, match=r"a\.csv:2: this question has no answer"):
        FAQ.read(tmp_path / "a.csv")
    for pairs in [], "ab", {"?": "a"}:
        with pytest.raises(ArgumentError):
            FAQ(pairs)
