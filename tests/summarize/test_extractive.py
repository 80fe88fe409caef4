import json
import pickle
import random

import numpy as np
import pytest

import syntagma as sg
from syntagma import summarize as summaries
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.summarize import lsa, ranking, steps, summarize, textrank
from syntagma.vectors import SparseMatrix

PETS = "Kucing suka ikan. Kucing dan anjing suka bermain. Anjing menjaga rumah."


def test_a_classroom_summary():
    summary = textrank(PETS, 1)
    assert [each.number for each in summary.sentences] == [1]
    assert (summary.language, summary.language_name) == ("id", "Indonesian")
    assert str(summary) == "Kucing dan anjing suka bermain."
    assert summaries(PETS) == summary == pickle.loads(pickle.dumps(summary))


@pytest.mark.parametrize("method", [textrank, lsa])
@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Cats like fish. A cat and a dog like playing. Dogs guard houses."),
        ("zh", "小猫喜欢吃鱼。小猫和小狗喜欢玩耍。小狗看守房子。"),
        ("hi", "बिल्ली को मछली पसंद है। बिल्ली और कुत्ते को खेलना पसंद है। कुत्ता घर बचाता है।"),
        ("ru", "Кошки любят рыбу. Кошка и собака любят играть. Собаки охраняют дом."),
        ("vi", "Mèo thích ăn cá. Mèo và chó thích chơi đùa. Chó giữ nhà."),
    ],
)
def test_the_sentence_that_joins_the_others_wins(method, language, text):
    summary = method(text, 1)
    (sentence,) = summary.sentences
    assert (summary.language, sentence.number, sentence.score) == (language, 1, 1)
    assert text[sentence.start : sentence.end] == sentence.text


@pytest.mark.parametrize("seed", range(30))
def test_scores_against_dense_algebra(seed, monkeypatch):
    monkeypatch.setattr(ranking, "_FEW", 100 * (seed % 2))
    rng = np.random.default_rng(seed)
    count = rng.integers(2, 30)
    terms = (rng.random((count, 25)) < rng.uniform(0.04, 0.3)) * rng.uniform(1, 2, 25)
    terms[:2, 0] = 1
    squares = (terms**2).sum(1)
    rows = terms / np.sqrt(np.maximum(squares, np.median(squares[squares > 0])))[:, None]
    edges = rows @ rows.T * (1 - np.eye(count))
    moves = edges / edges.sum(1, keepdims=True).clip(1e-12)
    wanted = np.linalg.solve(np.eye(count) - 0.85 * moves.T, np.ones(count))
    found = ranking.textrank(SparseMatrix.of(terms))
    assert found / found.sum() == pytest.approx(wanted / wanted.sum(), rel=1e-3)
    left, values, _ = np.linalg.svd(rows[:, (terms > 0).sum(0) > 1], full_matrices=False)
    wanted = np.linalg.norm((left * values)[:, : max(1, round(count**0.5 / 2))], axis=1)
    assert ranking.lsa(SparseMatrix.of(terms)) == pytest.approx(wanted, abs=1e-6)


@pytest.mark.parametrize("seed", range(10))
def test_lengths_and_order(seed):
    rng = random.Random(seed)
    words = [f"w{number}" for number in range(60)]
    text = " ".join(f"The {' '.join(rng.sample(words, rng.randint(4, 12)))}." for _ in range(40))
    assert [len(summarize(text, **how).sentences) for how in ({}, {"ratio": 0.1})] == [8, 4]
    assert [each.number for each in summarize(text, 99).sentences] == list(range(40))
    assert 30 < len(summarize(text, words=50).text.split()) <= 50
    taken = steps(text, 6)
    assert sorted(s.number for s in taken) == [s.number for s in summarize(text, 6).sentences]
    assert [s.value for s in taken] == pytest.approx(
        [0.7 * s.score - 0.3 * s.overlap for s in taken]
    )


def test_what_repeats_is_left_out():
    same = "The storm closed the old bridge over the river"
    text = f"{same}. {same}! {same} again. A ferry crosses the river now. Nobody likes the ferry."
    assert summarize(text, 3).text.count("storm") == 1
    assert summarize(text, 5).text.count("storm") == 1
    assert summarize(text, 5, diversity=0).text.count("storm") == 3


def test_a_heading_is_no_summary():
    text = "Cats and dogs\n\nCats like fish. Cats and dogs play all day. Dogs guard houses."
    assert summarize(text, 1).text == "Cats and dogs play all day."


def test_odd_input(pipeline):
    assert not summarize(" \n")
    assert [summarize(text).text for text in ("...", "It is.", "\ud800")] == [
        "...",
        "It is.",
        "\ud800",
    ]
    assert summarize("Title\n\nOne line\r\nwraps.", 2).text == "Title\nOne line wraps."
    assert summarize(PETS, language="English").language == "en"
    doc = pipeline("Cats like fish. A cat and a dog like playing. Dogs guard houses.")
    assert summarize(doc).sentences[0].start == doc.sentences[1].start
    for bad in [
        {"sentences": 0},
        {"sentences": 0.5},
        {"ratio": 20},
        {"words": 2},
        {"words": 5, "ratio": 0.5},
        {"method": "lda"},
        {"method": "lsa", "model": "t5"},
        {"language": "klingon"},
        {"diversity": 1},
    ]:
        with pytest.raises(ArgumentError):
            summarize(PETS, **bad)
    for bad in (None, b"text", sg.sent_tokenize(PETS)):
        with pytest.raises(ArgumentTypeError):
            summarize(bad)


def test_the_command(syntagma, tmp_path):
    done = syntagma("summarize", stdin=PETS.encode("utf-16"))
    assert (done.stdout, done.stderr) == (
        "Kucing dan anjing suka bermain.\n",
        "Language: Indonesian\n",
    )
    (table := tmp_path / "news.csv").write_text(f"id,text\n1,{PETS}\n2,It is raining here.\n")
    lines = syntagma("summarize", table, "--format", "jsonl").stdout.splitlines()
    assert [json.loads(line)["language"] for line in lines] == ["id", "en"]
    assert json.loads(lines[0])["sentences"][0]["start"] == 18
    empty = syntagma("summarize")
    assert (empty.returncode, empty.stderr) == (1, "syntagma: there is no text to summarise\n")


@pytest.mark.parametrize(
    "text",
    [
        "The drug is safe for children. The drug is not safe for children.",
        "The drug isn't safe for children. The drug is safe for children.",
        "Obat itu aman untuk anak. Obat itu tidak aman untuk anak.",
    ],
)
def test_a_denial_is_no_repeat(text):
    assert summarize(f"{text} {text}", 4).text == text


@pytest.mark.parametrize(
    "lines",
    [
        ["cats like fish", "cats and dogs play", "dogs guard houses"],
        ["小猫喜欢吃鱼", "小猫和小狗喜欢玩耍", "小狗看守房子"],
        ["बिल्ली को मछली पसंद है", "बिल्ली और कुत्ते को खेलना पसंद है", "कुत्ता घर बचाता है"],
    ],
)
def test_lines_without_closing_marks(lines):
    assert summarize("\r\n".join(lines), 1).text == lines[1]
