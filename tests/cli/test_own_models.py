import csv
import io
import json
import math
from pathlib import Path

import pytest

import syntagma as sg

MESSAGES = Path(__file__).parents[2] / "examples/messages.csv"
TAGGED = "the/DET dog/NOUN barks/VERB ./PUNCT\na/DET cat/NOUN sleeps/VERB ./PUNCT\n" * 3
CHUNKED = "the DT B-NP\ndog NN I-NP\nbarks VBZ O\n\ncats NNS B-NP\nsleep VBP O\n\n" * 3
THEMES = "cats chase mice and purr\nstocks fell as markets closed\n" * 10


@pytest.fixture
def trained(syntagma, tmp_path):
    """Train on a text, and return the data's file and the model's."""

    def train(kind, text, *options, name="model"):
        (data := tmp_path / "data.txt").write_text(text)
        done = syntagma("train", kind, data, "-o", tmp_path / name, *options)
        assert done.returncode == 0, done.stderr
        assert "Wrote" in done.stderr
        return data, tmp_path / name

    return train


def scores(syntagma, *arguments):
    return json.loads(syntagma("evaluate", *arguments, "--format", "json").stdout)


def records(syntagma, model, text, *options):
    done = syntagma("analyze", "--model", model, "--format", "jsonl", *options, stdin=text.encode())
    assert done.returncode == 0, done.stderr
    return [*map(json.loads, done.stdout.splitlines())]


@pytest.mark.parametrize("method", "perceptron crf maxent hmm tnt brill trigram".split())
def test_a_tagger(syntagma, trained, method):
    data, model = trained("tagger", TAGGED, "--method", method)
    assert scores(syntagma, data, "--model", model)["accuracy"] == 1
    assert sg.tag.load_tagger(model).tag(["a", "dog"]) == [("a", "DET"), ("dog", "NOUN")]


def test_a_tagger_applies_to_raw_text(syntagma, trained, treebank_path, tmp_path):
    data, model = trained("tagger", TAGGED.replace("NOUN", "NN"))
    first, second = records(syntagma, model, "The cat barks. A dog sleeps.")
    assert [token["xpos"] for token in first["tokens"]] == ["DET", "NN", "VERB", "PUNCT"]
    assert (second["text"], second["start"]) == ("A dog sleeps.", 15)
    assert len(records(syntagma, model, "a dog\n\n the cat.\n", "--pretokenized")[1]["tokens"]) == 2
    assert records(syntagma, model, " \n") == []
    done = syntagma("analyze", treebank_path, "--model", model, "--format", "conllu")
    assert len(sg.Doc.from_conllu(done.stdout)) == len(sg.read_conllu(treebank_path))
    syntagma("evaluate", data, "--model", model, "--confusion", tmp_path / "a.svg")
    assert (tmp_path / "a.svg").read_text().startswith("<svg")
    data.write_text("the/at dog/nn\n")
    assert "--tag" in syntagma("evaluate", data, "--model", model).stderr


@pytest.mark.parametrize("has_tags", [True, False])
def test_a_chunker(syntagma, trained, has_tags):
    rows = (" ".join(line.split()[:: 2 - has_tags]) for line in CHUNKED.split("\n"))
    data, model = trained("chunker", "\n".join(rows))
    assert scores(syntagma, data, "--model", model)["labels"]["NP"]["f1"] == 1
    (record,) = records(syntagma, model, "the dog barks")
    assert [(chunk["text"], chunk["label"]) for chunk in record["entities"]] == [("the dog", "NP")]


def test_a_classifier(syntagma, tmp_path):
    model = tmp_path / "model"
    done = syntagma("train", "classifier", "--train", MESSAGES, "--dev", MESSAGES, "-o", model)
    assert "Accuracy  1.0000" in done.stdout
    rows = records(syntagma, model, "claim your free prize\n\nsee you at dinner\n", "--lines")
    assert [(row["source"], row["label"]) for row in rows] == [
        ("<stdin>:1", "spam"),
        ("<stdin>:3", "ham"),
    ]
    (tmp_path / "new.csv").write_text('id,message\n1,"=1+1 free prize, claim now"\n2,Home late\n')
    done = syntagma("analyze", tmp_path / "new.csv", "--model", model, "--format", "csv")
    first, _ = csv.DictReader(io.StringIO(done.stdout))
    assert (first["label"], first["text"]) == ("spam", "'=1+1 free prize, claim now")


@pytest.mark.parametrize("name", ["model", "model.arpa.gz"])
def test_a_language_model(syntagma, trained, name):
    data, model = trained("lm", THEMES, "--lines", "--order", "2", name=name)
    sentences = [line.split() for line in THEMES.splitlines()]
    expected = sg.lm.LanguageModel.train(sentences, order=2)
    found = scores(syntagma, data, "--model", model, "--lines")
    assert (found["words"], found["unknown"]) == (100, 0)
    assert found["perplexity"] == pytest.approx(expected.perplexity(sentences), 1e-4)
    (row,) = records(syntagma, model, "cats purr")
    assert row["log2_probability"] == pytest.approx(expected.logprob(["cats", "purr"]), abs=1e-3)


def test_a_model_of_characters(syntagma, trained):
    data, model = trained("lm", THEMES, "--lines", "--characters")
    assert scores(syntagma, data, "--model", model, "--lines")["characters"] == len(THEMES) - 20
    assert math.isfinite(records(syntagma, model, "猫 purrs")[0]["perplexity"])


@pytest.mark.parametrize("name", ["model", "model.vec"])
def test_vectors(syntagma, trained, name):
    data, model = trained(
        "vectors", THEMES, "--pretokenized", "--method", "ppmi", "--dimensions", "4", name=name
    )
    data.write_text("cats\tmice\t9\ncats\tstocks\t1\ncats\tdogs\t8\n")
    found = scores(syntagma, data, "--model", model)
    assert (round(found["spearman"]), found["pairs"], found["skipped"]) == (1, 2, 1)


def test_vectors_are_scored_in_the_given_encoding(syntagma, tmp_path):
    rows = {"кот": [1, 0], "пёс": [1, 0.2], "дом": [0, 1], "сад": [0.1, 1]}
    (model := tmp_path / "ru.vec").write_text(
        "4 2\n" + "".join(f"{word} {x} {y}\n" for word, (x, y) in rows.items()), "utf-8"
    )
    for text, counted, count in [
        ("кот\tпёс\t9\nкот\tдом\t1\nкот\tсад\t2\n", "pairs", 3),
        ("Аналогии\n: звери\nкот пёс дом сад\n", "skipped", 0),
    ]:
        (data := tmp_path / "data.txt").write_text(text, "cp1251")
        assert scores(syntagma, data, "--model", model, "--encoding", "cp1251")[counted] == count


def test_topics(syntagma, trained):
    data, model = trained("topics", THEMES, "--lines", "--topics", "2")
    cats, stocks = records(syntagma, model, "mice purr\nmarkets fell\n", "--lines")
    assert "cats" in cats["words"]
    assert "stocks" in stocks["words"]
    coherence = sg.vectors.LDA.load(model).coherence(THEMES.splitlines())
    assert scores(syntagma, data, "--model", model, "--lines")["coherence"] == coherence


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("tagger", "", "no tagged words"),
        ("tagger", "a DT\nbig\ndog NN\n", "data.txt:2"),
        ("chunker", "a O\ndog O\n", "no chunks"),
        ("classifier", "pos\tfine\npos\tgood\n", "pos"),
        ("lm", " \n", "no words"),
        ("topics", "One document.", "--lines"),
    ],
)
def test_bad_data_leaves_the_old_model(syntagma, tmp_path, kind, text, message):
    (tmp_path / "data.txt").write_text(text)
    (tmp_path / "model").write_text("old")
    done = syntagma("train", kind, tmp_path / "data.txt", "-o", tmp_path / "model")
    assert done.returncode == 1
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert (tmp_path / "model").read_text() == "old"


def test_a_dependency_parser_trains_scores_and_applies(syntagma, tmp_path, treebank_path):
    model, features = tmp_path / "my.parser", tmp_path / "features.txt"
    features.write_text("# Pairs\ns0.form s1.form b0.form\ns0.tag s1.tag\n", "utf-16")
    settings = "--system", "Swap", "--features", features, "--dev", treebank_path
    trained = syntagma("train", "dependency", treebank_path, "-o", model, *settings)
    assert trained.stdout == syntagma("evaluate", treebank_path, "--model", model).stdout
    assert float(trained.stdout.split()[-1]) > 90
    parsed = syntagma("analyze", "--model", model, "--format", "conllu", stdin=b"Dogs bark. Run!")
    assert parsed.stdout.count("\t0\troot\t") == 2
    again = syntagma("analyze", treebank_path, "--model", model, "--format", "conllu").stdout
    assert "2\tparle\tparler\tVERB\t_\tNumber=Sing|Person=3\t0\troot" in again


@pytest.mark.parametrize(
    ("text", "words"),
    [("她昨天在北京买了一本书。", 10), ("她 昨天 在 北京 买了 一本书 。", 7), ("ฉันชอบกินข้าว", 3)],
)
def test_a_script_without_spaces_is_split_into_words_by_default(syntagma, tmp_path, text, words):
    (data := tmp_path / "data.txt").write_text(text, "utf-8")
    syntagma("train", "lm", data, "-o", tmp_path / "model")
    found = scores(syntagma, data, "--model", tmp_path / "model")
    assert (found["words"], found["unknown"]) == (words, 0)
