"""Floors for the shipped model, on development data that is not in the repository."""

import lzma

import pytest

import syntagma as sg
from syntagma.tagsets import iob_to_chunks


@pytest.mark.parametrize(
    ("name", "floors"),
    [
        ("en_ewt", {"Tokens": 99.0, "Sentences": 89, "UPOS": 96.3, "Lemmas": 97.3, "LAS": 86.8}),
        ("en_gum", {"Tokens": 99.0, "Sentences": 95, "UPOS": 97.3, "Lemmas": 98.2, "LAS": 88.5}),
    ],
)
def test_treebank_scores(pipeline, data_folder, validate, name, floors):
    conllu = lzma.decompress((data_folder / f"ud/{name}-dev.conllu.xz").read_bytes()).decode()
    gold = sg.Doc.from_conllu(conllu)
    scores = pipeline.evaluate(gold)
    assert {m: scores[m].f1 for m, floor in floors.items() if 100 * scores[m].f1 < floor} == {}
    assert gold.to_conllu() == conllu
    validate(pipeline(gold.text).to_conllu())


@pytest.mark.parametrize(("name", "floor"), [("en", 77), ("en-accurate", 78)])
def test_entity_scores(data_folder, name, floor):
    iob2 = lzma.decompress((data_folder / "ner/uner_en_ewt-dev.iob2.xz").read_bytes()).decode()
    rows = [line.split("\t") for line in iob2.splitlines() if line and not line.startswith("# ")]
    text = "".join(f"\n{row[1]}" if row[0] == "1" else f" {row[1]}" for row in rows)
    doc = sg.analyze(text, name, ["entities"], pretokenized=True)
    gold = {*iob_to_chunks(row[2].replace("PER", "PERSON") for row in rows)}
    kinds = {kind for _, _, kind in gold}
    found = {chunk for chunk in doc.columns.entities(0, len(doc)) if chunk[2] in kinds}
    assert len(doc) == len(rows)
    assert 200 * len(gold & found) / (len(gold) + len(found)) > floor


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("Water the plants.", "VB DT NNS ."),
        ("Table the motion.", "VB DT NN ."),
        ("Did the talks end?", "VBD DT NNS VB ."),
        ("Which flights leave Boston?", "WDT NNS VBP NNP ."),
        ("Whose dogs bark at night?", "WP$ NNS VBP IN NN ."),
        ("Firm cuts jobs", "NN VBZ NNS"),
    ],
)
def test_imperatives_questions_and_headlines(pipeline, text, tags):
    assert [token.xpos for token in pipeline(text)] == tags.split()
