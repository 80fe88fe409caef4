import json

import pytest

import syntagma as sg

TREES = """
( (S (NP-SBJ (DT The) (NN dog))
     (VP (VBD saw) (NP (DT a) (NN cat)))
     (. .)) )
( (S (NP-SBJ (DT A) (NN cat)) (VP (VBD slept) (NP (-NONE- *))) (. .)) )
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "trees.mrg").write_text(TREES * 12)
    (tmp_path / "text.txt").write_text("A dog slept.\n")
    return tmp_path


@pytest.mark.parametrize("how", ["pcfg", "dop", "pcfg --lexicalised --rerank"])
def test_train_evaluate_and_apply(syntagma, folder, how):
    trees, model = folder / "trees.mrg", folder / "my.parser"
    done = syntagma("train", *how.split(), trees, "--self-train", folder / "text.txt", "-o", model)
    assert done.returncode == 0, done.stderr
    assert len([*folder.iterdir()]) == 3
    done = syntagma("evaluate", model, trees, "--max-length", 4, "--format", "json")
    scores = json.loads(done.stdout)
    assert (scores["sentences"], scores["fallbacks"], scores["f1"]) == (12, 0, 1)
    done = syntagma("analyze", "--model", model, "--format", "jsonl", stdin=b"A dog slept. saw the")
    first, *_, last = map(json.loads, done.stdout.splitlines() * 2)
    assert first["tree"].replace("(ROOT ", "").startswith("(S (NP (DT A) (NN dog)) (VP (VBD slept)")
    assert last["fallback"]
    assert "got a fallback" in done.stderr
    assert "(NP (DT A) (NN dog))" in syntagma("parse", model, "A dog slept.", "--steps").stdout


def test_a_teacher_and_penn_spellings(syntagma, folder):
    teacher, model = folder / "teacher", folder / "model"
    sg.parse.DOPParser.train([sg.Tree.fromstring("(S (X A) (X dog) (X slept) (X .))")]).save(
        teacher
    )
    taught = ["--self-train", folder / "text.txt", "--teacher", teacher]
    syntagma("train", "pcfg", folder / "trees.mrg", *taught, "-o", model)
    assert "X" in sg.parse.TreebankParser.load(model).labels
    done = syntagma("analyze", "--model", teacher, "--format", "brackets", stdin=b"A (dog)")
    assert done.stdout == "(S (X A) (X -LRB-) (X dog) (X -RRB-))\n"


def test_inside_outside_writes_a_grammar_or_a_parser(syntagma, folder):
    (text := folder / "some.txt").write_text('(the dog) barks\n(the cat\'s) "purr"\n')
    command = ["train", "pcfg", text, "--inside-outside", "bracketed", "--categories", 3, "-o"]
    assert syntagma(*command, folder / "fitted.pcfg").returncode == 0
    expected = sg.parse.inside_outside(sg.corpus.read_bracketed(text), categories=3).grammar
    assert sg.data.load(folder / "fitted.pcfg").productions() == expected.productions()
    assert syntagma(*command, folder / "model").returncode == 0
    tree = sg.parse.TreebankParser.load(folder / "model").parse_one("the dog barks".split())
    assert tree[0].leaves() == ["the", "dog"]


def test_mistakes_are_named(syntagma, folder):
    (bad := folder / "bad.mrg").write_text(TREES[:-3])
    done = syntagma("train", "dop", bad, "-o", folder / "model")
    assert "bad.mrg:5:1: tree 2 leaves 1 bracket open" in done.stderr
    done = syntagma("train", "pcfg", folder / "trees.mrg", "--epochs", 3, "-o", folder / "model")
    assert "--epochs is for --inside-outside" in done.stderr
    assert not (folder / "model").exists()
