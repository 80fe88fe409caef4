"""Floors for the shipped model, on development data that is not in the repository."""

import lzma

import pytest

import syntagma as sg


@pytest.mark.parametrize(
    ("name", "floors"),
    [
        ("en_ewt", {"Tokens": 99.0, "Sentences": 85, "UPOS": 95.0, "Lemmas": 96.5, "LAS": 82.5}),
        ("en_gum", {"Tokens": 99.0, "Sentences": 90, "UPOS": 96.0, "Lemmas": 97.0, "LAS": 84.0}),
    ],
)
def test_treebank_scores(pipeline, data_folder, validate, name, floors):
    conllu = lzma.decompress((data_folder / f"ud/{name}-dev.conllu.xz").read_bytes()).decode()
    gold = sg.Doc.from_conllu(conllu)
    scores = pipeline.evaluate(gold)
    assert {m: scores[m].f1 for m, floor in floors.items() if 100 * scores[m].f1 < floor} == {}
    assert gold.to_conllu() == conllu
    validate(pipeline(gold.text).to_conllu())
