"""What shards hold, against the pipeline's own documents and other programs' reading of them."""

import json
import re
import shutil
from collections import Counter
from itertools import groupby
from pathlib import Path

import pytest

import syntagma as sg
from syntagma import batch
from syntagma.core.errors import ArgumentError, FileError
from syntagma.pipeline.choosing import by_language

FORMATS = ["parquet", "conllu"]


def whole(docs, exact):
    """Return each document as plain values, whatever pieces it came in."""
    found = []
    for source, run in groupby(docs, lambda doc: doc.source):
        parts = list(run)
        sentences = [json.loads(x) for doc in parts for x in doc.to_jsonl().split("\n") if x]
        tokens = [
            [{k: v for k, v in token.items() if exact or "conf" not in k} for token in x["tokens"]]
            for x in sentences
        ]
        text = "".join(doc.text for doc in parts)
        found.append((source, parts[0].lang, parts[0].metadata, text, tokens))
    return found


def without_blanks(value):
    if isinstance(value, dict):
        return {key: each for key, each in value.items() if each not in (None, {}, "O")}
    return [*map(without_blanks, value)] if isinstance(value, list | tuple) else value


@pytest.mark.parametrize("form", FORMATS)
def test_documents_come_back_as_the_pipeline_gave_them(form, corpus, made):
    exact = form == "parquet"
    expected = whole(by_language().read(corpus), exact)
    assert without_blanks(whole(batch.read_shards(made[form]), exact)) == without_blanks(expected)
    assert sum(doc.source.endswith("long.txt") for doc in batch.read_shards(made[form])) > 1


@pytest.mark.parametrize("form", FORMATS)
def test_every_layer_is_kept_and_chains_run_through_a_long_text(form, story, tmp_path):
    pytest.importorskip("pyarrow")
    (tmp_path / "long.txt").write_text((story + "\n\n") * (36_000 // len(story) + 1), "utf-8")
    layers, exact = "default,constituents,roles,coref", form == "parquet"
    batch.annotate(tmp_path, tmp_path / "out", format=form, layers=layers, shard_size=1000)
    expected = whole(by_language(layers).read(tmp_path / "long.txt"), exact)
    (doc,) = batch.read_shards(tmp_path / "out")
    assert without_blanks(whole([doc], exact)) == without_blanks(expected)
    assert doc.chains


def test_duckdb_and_pandas_read_a_plain_glob(corpus, made):
    duckdb, pandas = pytest.importorskip("duckdb"), pytest.importorskip("pandas")
    docs, shards = list(by_language().read(corpus)), f"'{made['parquet']}/*.parquet'"
    counted = duckdb.sql(f"SELECT t.upos, count(*) FROM {shards}, unnest(tokens) u(t) GROUP BY 1")
    assert dict(counted.fetchall()) == Counter(token.upos for doc in docs for token in doc)
    note = duckdb.sql(f"SELECT metadata['note'] FROM {shards} WHERE metadata['n'] = '7'")
    assert note.fetchall() == [("a\n  b",)]
    table = pandas.read_parquet(made["parquet"])
    firsts = table[table.text_offset == 0]
    assert firsts.source.tolist() == [doc.source for doc in docs if not doc.offset]
    assert firsts.doc_id.tolist() == list(range(len(firsts)))


def test_conllu_is_valid_when_the_shards_are_joined(made, validate):
    validate("".join(x.read_text("utf-8") for x in sorted(made["conllu"].glob("*.conllu"))))


def seen(index):
    hits = [index.query(x) for x in ['[lemma="dog"] []', '[upos="VERB"] >nsubj []', "[]"]]
    found = sg.search.SearchIndex.load(index.folder).search("dog river Anna", 20)
    lines = [[*map(repr, x.concordance(limit=300))] for x in [*hits, index.query("[]", n=3)]]
    counts = [dict(hits[2].frequencies(x)) for x in ("word", "lemma", "feats", "entity", "source")]
    return index.lang, index.layers, index.fields, len(index), lines, counts, repr(found)


def test_an_index_of_shards_is_that_of_the_sources(corpus, made, tmp_path, monkeypatch):
    expected = seen(sg.CorpusIndex.build(corpus, tmp_path / "sources"))
    monkeypatch.setattr(sg.Pipeline, "__init__", None)
    for form in FORMATS:
        assert seen(sg.CorpusIndex.build(made[form], tmp_path / form)) == expected
        again = sg.CorpusIndex.build(sorted(made[form].glob("part*")), tmp_path / form)
        assert len(again) == expected[3]
        loose = shutil.copytree(
            made[form],
            tmp_path / f"loose-{form}",
            ignore=lambda _, x: [name for name in x if name.startswith("_")],
        )
        assert seen(sg.CorpusIndex.build(loose, tmp_path / f"of-loose-{form}")) == expected


def test_an_index_refuses_to_count_a_document_twice(corpus, made, tmp_path):
    with pytest.raises(FileError, match=r"x.txt, which is among the inputs too"):
        sg.CorpusIndex.build([corpus, made["conllu"]], tmp_path)


def test_an_index_takes_fewer_layers_but_not_more(made, tmp_path):
    fewer = sg.CorpusIndex.build(made["parquet"], tmp_path / "a", layers="lemmas")
    assert fewer.layers == ("tokens", "sentences", "lemmas")
    with pytest.raises(ArgumentError, match=r"the index needs en with .*constituents"):
        sg.CorpusIndex.build(made["parquet"], tmp_path / "b", layers="constituents")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda x: (j := x / "_batch.jsonl").write_bytes(j.read_bytes()[:-3]), "not finished"),
        (lambda x: (x / "part-000001.conllu").unlink(), "is missing"),
        (lambda x: (x / "part-000001.conllu").write_text(""), "is damaged"),
        (lambda x: shutil.copy(x / "part-000001.conllu", x / "part-000900.conllu"), "not write"),
    ],
)
def test_an_index_refuses_a_folder_that_is_not_whole(spoil, message, made, tmp_path):
    spoil(shutil.copytree(made["conllu"], tmp_path / "shards"))
    with pytest.raises(FileError, match=message):
        sg.CorpusIndex.build(tmp_path / "shards", tmp_path / "index", on_error=print)
    assert not list((tmp_path / "index").glob("[!.]*"))


def test_the_manual_has_the_schema_and_every_layer_comes_back(wn, tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    (tmp_path / "a.txt").write_text("Anna saw the river. She liked it.")
    layers = "default,constituents,senses,roles,coref"
    batch.annotate(tmp_path, tmp_path / "out", layers=layers)
    (doc,) = batch.read_shards(tmp_path / "out")
    expected = by_language(layers).read(tmp_path / "a.txt")
    assert without_blanks(whole([doc], True)) == without_blanks(whole(expected, True))

    page = (Path(__file__).parents[2] / "docs/batch.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| (`.*?`) \| (\w+)", page.split("## Parquet")[1].split("\n## ")[0])
    stated = [(name, kind) for names, kind in rows for name in re.findall(r"\w+", names)]
    schema = parquet.read_schema(tmp_path / "out/part-000000.parquet")
    fields = [*schema, *schema.field("tokens").type.value_type]
    assert stated == [
        (x.name, str(x.type).partition("<")[0].replace("float", "float32")) for x in fields
    ]


def test_an_index_takes_batches_one_by_one_and_follows_a_replaced_one(tmp_path):
    def add(name, text):
        (source := tmp_path / f"{name}.txt").write_text(text)
        batch.annotate(source, tmp_path / name, format="conllu", layers="tokens", replace=True)
        return len(sg.CorpusIndex.build(tmp_path / name, tmp_path / "index"))

    assert [add("a", "one two"), add("b", "three"), add("a", "a b c d")] == [2, 3, 5]
