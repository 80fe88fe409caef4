import csv
import json
import subprocess
import sys

import pytest

import syntagma as sg
from syntagma.query import building

TABLE = """Year,text
2020,The storm broke the old window. It broke glass too.
2021,She breaks the records. The sun rose.
2021,=SUM(A1) broke the window
"""


@pytest.fixture
def table(tmp_path):
    (tmp_path / "news.csv").write_text(TABLE)
    return tmp_path / "news.csv"


@pytest.mark.parametrize("size", [5, 10**6])
def test_results(table, tmp_path, monkeypatch, size):
    monkeypatch.setattr(building, "SEGMENT_SIZE", size)
    index = sg.CorpusIndex.build(table, tmp_path / "index")
    hits = index.query('[lemma="break"]')
    assert hits.concordance(1, context=2) == [("The storm", "broke", "the old", f"{table}:2")]
    assert (hits.frequencies(), hits.frequencies("year")) == (
        [("broke", 3), ("breaks", 1)],
        [("2020", 2), ("2021", 2)],
    )
    assert {row.word: row.together for row in hits.sketch() if row.relation == "obj"} == {
        "window": 2,
        "glass": 1,
        "record": 1,
    }
    assert [row[:3] for row in index.query("broke").collocates(3) if row.word == "window"] == [
        ("window", 2, 2)
    ]
    assert index.query('[lemma="break"] >obj []', year=2021).frequencies("lemma") == [
        ("break record", 1),
        ("break window", 1),
    ]
    assert (index.query(". she").count(), index.query(". the").count()) == (0, 1)
    assert (
        index.query("absent").frequencies()
        == index.query("absent").collocates()
        == index.query("absent").sketch()
        == []
    )


def test_adding_never_doubles_a_file(table, tmp_path):
    index = sg.CorpusIndex.build(tmp_path, tmp_path / "index", layers="tokens")
    (tmp_path / "more.txt").write_text("A window")
    index.add(tmp_path)
    assert index.query("window").count() == 3
    table.write_text("text\nNo glass")
    index.add(table)
    assert (index.query("window").count(), len(index)) == (1, 4)
    with pytest.raises(LookupError, match="lemmas"):
        index.query('[lemma="a"]')
    with pytest.raises(ValueError, match="--replace"):
        index.add(table, layers="tags")
    with pytest.raises(OSError, match="neither an index nor an empty folder"):
        sg.CorpusIndex.build(table, tmp_path)


def test_a_killed_build_leaves_the_old_index(table, tmp_path):
    sg.CorpusIndex.build(table, tmp_path / "index", layers="tokens")
    script = """import os, sys, syntagma as sg
sg.query.building.Manifest.save = lambda *_: os._exit(9)
sg.CorpusIndex.build(sys.argv[1], sys.argv[2], layers="tokens", replace=True)"""
    assert (
        subprocess.run([sys.executable, "-c", script, __file__, tmp_path / "index"]).returncode == 9
    )
    assert sg.CorpusIndex(tmp_path / "index").query("window").count() == 2
    sg.CorpusIndex.build(table, tmp_path / "index")
    assert len(list(tmp_path.glob("index/*.segment"))) == 1


def test_the_commands(table, tmp_path, syntagma):
    (tmp_path / "photo.png").write_bytes(bytes(range(256)) * 9)
    done = syntagma("index", tmp_path, "-o", tmp_path / ".index")
    assert (done.returncode, "photo.png" in done.stderr, "1 of 2 files" in done.stderr) == (
        1,
        True,
        True,
    )
    assert (
        syntagma("query", tmp_path / ".index", "broke", "--count", "--where", "year=2020").stdout
        == "2\n"
    )
    syntagma("query", tmp_path / ".index", "broke", "-o", tmp_path / ".hits.csv")
    rows = list(csv.reader((tmp_path / ".hits.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[0][-1], rows[3][:2]) == ("Year", ["'=SUM(A1)", "broke"])
    assert "obj" in syntagma("query", tmp_path / ".index", "broke", "--sketch", "--limit", 1).stdout
    done = syntagma("analyze", tmp_path, "--format", "jsonl")
    assert (done.returncode, json.loads(done.stdout.splitlines()[0])["metadata"]) == (
        1,
        {"Year": "2020"},
    )
    figures = json.loads(syntagma("stats", table, "--format", "json").stdout)
    assert (figures["Documents"], figures["Sentences"], figures["Commonest words"][0]) == (
        3,
        5,
        ["the", 5],
    )
    assert syntagma("stats", table, "--format", "html").stdout.count("<svg") == 4


def test_another_column_a_new_name_and_a_column_called_source(tmp_path):
    (tmp_path / "a.csv").write_text("title,body,source\napple,pear,BBC\n")
    index = sg.CorpusIndex.build(tmp_path, tmp_path / "index", layers="tokens", column="title")
    index.add(tmp_path, column="body")
    (tmp_path / "a.csv").rename(tmp_path / "b.csv")
    index.add(tmp_path, column="body")
    assert (len(index), index.query("pear", source="bbc").count()) == (1, 1)


def test_a_build_deletes_only_its_own_files(table, tmp_path):
    sg.CorpusIndex.build(table, tmp_path / "index", layers="tokens")
    (tmp_path / "own").mkdir()
    for folder in ("index", "own"):
        (tmp_path / folder / "story.segment").write_text("Mine")
    sg.CorpusIndex.build(table, tmp_path / "index", layers="tokens", replace=True)
    with pytest.raises(OSError, match="neither an index nor an empty folder"):
        sg.CorpusIndex.build(table, tmp_path / "own", layers="tokens")
    assert len(list(tmp_path.glob("*/story.segment"))) == 2


@pytest.mark.parametrize(
    ("name", "content"), [("a.txt", ""), ("a.txt", " \n"), ("a.csv", "text\n")]
)
def test_an_empty_export_does_not_replace_an_index(tmp_path, name, content):
    full, empty, folder = tmp_path / "full.txt", tmp_path / name, tmp_path / "index"
    full.write_text("Dogs bark.")
    empty.write_text(content)
    sg.CorpusIndex.build(full, folder, layers="tokens")
    with pytest.raises(sg.SyntagmaError, match="has no text"):
        sg.CorpusIndex.build(empty, folder, layers="tokens", replace=True)
    assert sg.CorpusIndex(folder).query("bark").count() == 1
