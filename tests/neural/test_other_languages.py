"""`syntagma train pipeline` on invented treebanks with the habits of three real ones."""

from itertools import cycle

import pytest

import syntagma as sg

pytest.importorskip("torch", reason="needs the train extra")
pytest.importorskip("onnx", reason="needs the train extra")

SMALL = {"encoder_width": 60, "embedding_width": 32, "hashed_rows": 500, "dropout": 0.1}


def sentence(rows, misc="_", tokens=()):
    lines = [
        "\t".join([str(i), form, form, upos, "_", "_", str(head), relation, "_", misc])
        for i, (form, upos, head, relation) in enumerate(rows, 1)
    ]
    for first in tokens:
        surface = rows[first][0] + rows[first + 1][0]
        lines.insert(first, "\t".join([f"{first + 1}-{first + 2}", surface, *"_" * 8]))
    return "\n".join(lines) + "\n\n"


def hindi(subject, thing):
    """Labels of UD version 1, with no text and no ids."""
    rows = [(subject, "PROPN", 4, "nsubj"), (thing, "NOUN", 4, "dobj"), ("नहीं", "PART", 4, "neg")]
    return sentence([*rows, ("खाता", "VERB", 0, "root"), ("।", "PUNCT", 4, "punct")])


def marathi(subject, thing):
    rows = [(subject, "PROPN", 4, "nsubj"), (thing, "NOUN", 4, "obl"), ("कडे", "ADP", 2, "case")]
    return sentence([*rows, ("गेला", "VERB", 0, "root"), (".", "PUNCT", 4, "punct")], tokens=[1])


def japanese(subject, thing):
    rows = [(subject, "PROPN", 5, "nsubj"), ("は", "ADP", 1, "case"), (thing, "NOUN", 5, "obj")]
    rows += [("を", "ADP", 3, "case"), ("見る", "VERB", 0, "root"), ("。", "PUNCT", 5, "punct")]
    return sentence(rows, "SpaceAfter=No")


@pytest.mark.parametrize(
    ("write", "subjects", "things"),
    [
        (hindi, "राम मोहन अमित सुरेश", "आम चावल केला रोटी दही सेब दाल पनीर आलू मछली अंडा"),
        (marathi, "राम मोहन अमित सुरेश", "घरा गावा झाडा राजा देवा मुला शेता रस्त्या नदी शाळे बागे"),
        (
            japanese,
            "田中 鈴木 佐藤 山本",
            "映画 テレビ 写真 カメラ 地図 ニュース ドラマ 雑誌 アニメ ビデオ ラジオ",
        ),
    ],
)
def test_a_treebank_is_learned_as_it_is(write, subjects, things, tmp_path):
    *seen, unseen = things.split()
    gold = sg.Doc.from_conllu("".join(write(*x) for x in zip(cycle(subjects.split()), seen)) * 5)
    sg.Pipeline.train(gold, epochs=12, **SMALL).save(tmp_path / "model")
    held_out = sg.Doc.from_conllu("".join(write(each, unseen) for each in subjects.split()))
    scores = sg.Pipeline.load(tmp_path / "model").evaluate(held_out)
    assert [scores[name].f1 for name in ("Words", "Sentences", "UPOS", "LAS")] == [1] * 4
