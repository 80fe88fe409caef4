import json
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest

import syntagma as sg

GRAMMARS = Path(__file__).parents[2] / "examples/grammars"
ENGLISH = GRAMMARS / "english.cfg"
BIRD = "I saw a bird on the roof"


@pytest.mark.parametrize("algorithm", ["earley", "CKY", "shift-reduce", "glr", "rtn"])
def test_algorithms(syntagma, algorithm):
    done = syntagma("parse", ENGLISH, BIRD, "--algorithm", algorithm, "--steps")
    assert (done.returncode, done.stderr, done.stdout.count("(S\n")) == (0, "", 2)
    assert done.stdout.index("bird") < done.stdout.index("(S\n")


def test_counting_and_the_best(syntagma):
    lines = f"{BIRD}\n\nI saw\nI saw a bird{' on the roof' * 19}\n".encode()
    assert syntagma("parse", ENGLISH, "--count", stdin=lines).stdout == "2\n0\n6564120420\n"
    done = syntagma("parse", GRAMMARS / "english.pcfg", BIRD, "--best", 1)
    assert done.stdout.count("(p=") == 1
    assert "Showing 1 of 2 trees" in done.stderr


def test_signs_need_no_spaces(syntagma):
    assert syntagma("parse", GRAMMARS / "arithmetic.bnf", "(x+y)*x", "--count").stdout == "1\n"


def test_pictures(syntagma, tmp_path):
    printed = syntagma("parse", ENGLISH, BIRD, "--svg").stdout
    assert [e.text for e in ET.fromstring(printed).iterfind(".//{*}text")].count("S") == 2
    syntagma("parse", ENGLISH, BIRD, "--svg", tmp_path / "trees.svg")
    assert (tmp_path / "trees.svg").read_text("utf-8") == printed


def test_failures(syntagma, tmp_path):
    done = syntagma("parse", ENGLISH, "I saw a brid")
    assert (done.returncode, done.stdout) == (1, "")
    assert "did you mean 'bird'" in done.stderr
    (tmp_path / "bad.cfg").write_text("S -> NP VPP\nNP -> 'Sam\n", "utf-16")
    done = syntagma("parse", tmp_path / "bad.cfg", "Sam")
    assert done.stderr.splitlines()[1:3] == ["    NP -> 'Sam", "          ^"]
    (tmp_path / "bad.cfg").write_text("S -> NP VPP\nNP -> 'Sam'\nVP -> 'ran'")
    done = syntagma("parse", tmp_path / "bad.cfg", "--lint")
    assert (done.returncode, "Did you mean VP?" in done.stdout) == (1, True)


def test_files_in_the_working_folder(monkeypatch, capsys):
    monkeypatch.chdir(GRAMMARS)
    assert isinstance(sg.load_parser("agreement.fcfg"), sg.FeatureChartParser)
    assert isinstance(sg.data.load("file:english.pcfg"), sg.PCFG)
    sg.data.show_cfg("english.cfg")
    assert "\nS -> NP VP\n" in capsys.readouterr().out


def test_formats_and_weights(syntagma, tmp_path):
    path = tmp_path / "toy.pcfg"
    path.write_text("S -> A [1] | B [3]; A -> '<a>' [1]; B -> '<a>' [1]")
    command = ["parse", path, "<a>", "--normalize"]
    done = syntagma(*command, "--format", "jsonl", "--algorithm", "viterbi", "--best", 2)
    record = json.loads(done.stdout)
    assert (record["count"], record["trees"]) == (2, ["(S (B <a>))", "(S (A <a>))"])
    assert record["logprobs"][1] == -2
    syntagma(*command, "--steps", "-o", tmp_path / "steps.html")
    page = (tmp_path / "steps.html").read_text("utf-8")
    assert ("<svg" in page, "<table" in page, "<a>" in page) == (True, True, False)
    assert "no format png" in syntagma(*command, "--svg", "-o", tmp_path / "tree.png").stderr
