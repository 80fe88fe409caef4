"""Resuming, refusing, and going on past bad documents and dying processes."""

import gzip
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import syntagma as sg
from syntagma import batch
from syntagma.batch import planning
from syntagma.batch.items import Text
from syntagma.batch.processes import WorkerError
from syntagma.core.errors import ArgumentError, FileError, LanguageWarning
from syntagma.core.folders import locked

pa = pytest.importorskip("pyarrow")
pq = pytest.importorskip("pyarrow.parquet")

BEFORE_EACH_JOB = """
from syntagma.batch.annotating import Annotating
def call(self, items, on_item, usual=Annotating.__call__):
    {}
    return usual(self, items, on_item)
Annotating.__call__ = call
"""


def errors_of(report):
    records = map(json.loads, report.error_file.read_text().splitlines())
    return {Path(x["source"]).name: x["reason"] for x in records}


def test_a_killed_driver_and_then_a_killed_worker_change_nothing(
    corpus, made, content, in_workers, tmp_path
):
    out = tmp_path / "out"
    command = [sys.executable, "-m", "syntagma", "batch", corpus, "-o", out, "--shard-size", "4000"]
    with subprocess.Popen([*command, "--workers", "1"], stderr=subprocess.PIPE) as driver:
        while not (out / "part-000001.parquet").exists():
            assert driver.poll() is None
            time.sleep(0.002)
        driver.kill()
        driver.communicate(timeout=30)  # The pipe closes only once the worker has gone too.
    assert b"finished" not in (out / "_batch.jsonl").read_bytes()
    for name, half in {
        "_batch.jsonl": b'{"inp',
        "_errors.jsonl": b"{",
        f".{'0' * 12}.part": b"",
    }.items():
        with (out / name).open("ab") as stream:
            stream.write(half)
    flag = tmp_path / "flag"
    flag.touch()
    once = f"if items[0].id and os.path.exists({str(flag)!r}): os.remove({str(flag)!r}); os.abort()"
    in_workers(BEFORE_EACH_JOB.format(once))
    report = batch.annotate(corpus, out, workers=2, shard_size=4000)
    assert not flag.exists()
    assert 0 < report.reused < report.shards
    assert content(out) == content(made["parquet"])


def test_a_lost_or_damaged_shard_is_made_again(corpus, made, content, tmp_path):
    out = shutil.copytree(made["conllu"], tmp_path / "out")
    (out / "part-000001.conllu").unlink()
    (out / "part-000003.conllu").write_text("")
    report = batch.annotate(corpus, out, format="conllu", workers=1, shard_size=4000)
    assert report.reused == report.shards - 2
    assert content(out) == content(made["conllu"])


@pytest.mark.parametrize(
    "change",
    [
        {"format": "conllu"},
        {"layers": "tags"},
        {"model": "id"},
        {"pretokenized": True},
        {"column": "n"},
    ],
    ids=str,
)
def test_other_settings_are_refused(change, corpus, made, content):
    before = content(made["parquet"])
    with pytest.raises(FileError, match=f"were made with {next(iter(change))} "):
        batch.annotate(corpus, made["parquet"], shard_size=4000, **change)
    assert content(made["parquet"]) == before


def test_another_version_is_refused(corpus, made, monkeypatch):
    monkeypatch.setattr(sg, "__version__", "99")
    with pytest.raises(FileError, match=r"made with syntagma [\d.]+, not 99"):
        batch.annotate(corpus, made["parquet"], shard_size=4000)


def test_changed_input_or_model_is_refused_until_it_is_replaced(content, tmp_path):
    (texts := tmp_path / "texts").mkdir()
    for name in "abc":
        (texts / name).write_text("Anjing itu lari.")
    model, out = shutil.copy(sg.data.shipped_model("id"), tmp_path / "my.model"), texts / "out"

    def run(**more):
        return batch.annotate(
            [texts, texts / "a"], out, model=model, shard_size=1, workers=1, **more
        )

    def refused(message):
        with pytest.raises(FileError, match=message):
            run()
        assert content(out) == before

    assert run()[1:] == (3, 12, 3, 0, 0)
    assert run()[1:] == (3, 12, 3, 3, 0)
    (out / "notes.txt").write_text("Mine")
    before, status = content(out), (texts / "c").stat()
    (texts / "d").write_text("Lagi.")
    refused("has grown")
    (texts / "d").unlink()
    (texts / "c").write_text("Kucing itu lari.")
    os.utime(texts / "c", ns=(status.st_atime_ns, status.st_mtime_ns))
    refused("has changed in .*c")
    (texts / "c").unlink()
    refused("has shrunk")
    model.unlink()
    shutil.copy(sg.data.shipped_model("ko"), model)
    refused("made with model a file with the checksum")
    assert run(replace=True, format="conllu").documents == 2
    assert sorted(content(out)) == [
        *["_batch.jsonl", "_errors.jsonl", "notes.txt", "part-000000.conllu", "part-000001.conllu"]
    ]


def test_a_folder_that_is_not_ours_or_is_in_use_is_refused(corpus, tmp_path):
    (tmp_path / "part-000000.parquet").write_text("Mine")
    with pytest.raises(FileError, match="neither a batch's folder nor an empty one"):
        batch.annotate(corpus, tmp_path, replace=True)
    assert [x.name for x in tmp_path.iterdir()] == ["part-000000.parquet"]
    with locked(tmp_path / "out", ""), pytest.raises(FileError, match="another batch is writing"):
        batch.annotate(corpus, tmp_path / "out", replace=True)


@pytest.mark.parametrize(
    "wrong",
    [
        {"format": "csv"},
        {"workers": 0},
        {"workers": 2, "cluster": "x"},
        {"encoding": "x"},
        {"layers": "x"},
        {"timeout": 0},
    ],
    ids=str,
)
def test_a_wrong_argument_writes_nothing(wrong, corpus, tmp_path):
    with pytest.raises(ArgumentError):
        batch.annotate(corpus, tmp_path / "out", **wrong)
    assert not (tmp_path / "out").exists()


def test_bad_documents_are_listed_and_the_rest_are_analysed(in_workers, tmp_path):
    pytest.importorskip("pypdfium2")
    files = {
        "binary.txt": bytes(range(256)),
        "corrupt.pdf": b"%PDF-1.4 and no more",
        "corrupt.parquet": b"PAR1",
        "empty.txt": b"",
        "french.txt": b"Le chien de ma voisine aboie toute la nuit, et personne ne dort.",
        "late.txt": "Café, thé. ".encode() * 30_000 + b"\xff",
        "rows.csv": b'n,text\n1,One\n2,Two,many\n3,"Three\n4,Four\n',
        "rows.jsonl.gz": gzip.compress(
            '{"text": "Café “thé”"}\n{"text": \n{"n": 1}\n'.encode()
            + b'{"text": "\xff"}\n{"text": "POISON"}\n{"text": "Half \\ud83d"}\n'
        ),
    }
    (texts := tmp_path / "texts").mkdir()
    for name, data in files.items():
        (texts / name).write_bytes(data)
    (texts / "gone.txt").symlink_to(texts / "nowhere")
    pq.write_table(pa.table({"Text": ["Five", None], "n": [5, 6]}), texts / "table.parquet")
    in_workers(BEFORE_EACH_JOB.format("if any('POISON' in x for x in items): os._exit(9)"))
    with pytest.warns(LanguageWarning, match="looks French"):
        report = batch.annotate(texts, tmp_path / "out", workers=1, shard_size=40)
    reasons = {
        "binary.txt": "binary",
        "corrupt.parquet": "not a readable Parquet",
        "corrupt.pdf": "not a readable PDF",
        "gone.txt": "no such file",
        "late.txt:1": "not utf-8",
        "rows.csv:4": "quotes do not pair",
        "rows.csv:3": "3 cells",
        "rows.jsonl.gz:2": "not a JSON object",
        "rows.jsonl.gz:3": "no column is called text",
        "rows.jsonl.gz:4": "encoding",
        "rows.jsonl.gz:5": "crashes its worker, with exit status 9",
    }
    errors = errors_of(report)
    assert errors.keys() == reasons.keys()
    assert all(reasons[name] in errors[name] for name in errors)
    docs = list(batch.read_shards(report.folder))
    expected = ["", "Le chien de", "One", "Four", "Café “thé”", "Half \ufffd", "Five"]
    assert [doc.text[:11] for doc in docs] == expected
    assert docs[-1].metadata == {"n": "5"}


def test_a_stream_that_goes_bad_says_where_its_text_ends(website, tmp_path):
    site, address = website
    (site / "a.txt").write_bytes(f"Café.{' ' * 200}".encode() * 1000 + b"\xff")
    report = batch.annotate(f"{address}/a.txt", tmp_path / "out", model="en", shard_size=50_000)
    error = json.loads(report.error_file.read_text())
    kept = sum(len(doc.text) for doc in batch.read_shards(report.folder))
    assert (error["doc_id"], error["text_offset"]) == (0, kept)
    assert kept > 100_000


def test_the_document_that_fails_is_found_among_the_others(in_workers, tmp_path):
    rows = [json.dumps({"text": "POISON" if n in (2, 7) else "Fine"}) for n in range(1, 12)]
    (tmp_path / "a.jsonl").write_text("\n".join(rows))
    in_workers(BEFORE_EACH_JOB.format("if any('POISON' in x for x in items): raise KeyError(1)"))
    report = batch.annotate(tmp_path / "a.jsonl", tmp_path / "out", workers=1, format="conllu")
    assert (report.documents, report.shards) == (9, 1)
    assert list(errors_of(report)) == ["a.jsonl:2", "a.jsonl:7"]
    report.error_file.unlink()
    again = batch.annotate(tmp_path / "a.jsonl", report.folder, workers=1, format="conllu")
    assert list(errors_of(again)) == ["a.jsonl:2", "a.jsonl:7"]


HANGS = """
import re, time, syntagma.batch.annotating as module
def text_of(data, *_):
    time.sleep(0.3)
    return "Fine" if data == b"Fine" else re.match("(a|aa)+$", "a" * 99 + "!")  # It keeps the GIL.
module.formatted_text = text_of
"""


def test_each_document_has_its_own_time(in_workers, tmp_path):
    for number in range(8):
        (tmp_path / f"{number}.md").write_text("Slow" if number == 6 else "Fine")
    in_workers(HANGS)
    report = batch.annotate(sorted(tmp_path.glob("*.md")), tmp_path / "out", timeout=1.5)
    assert errors_of(report) == {"6.md": "it gives no result in 1.5 s. Allow more with --timeout"}
    assert (report.documents, report.shards) == (7, 1)


def test_the_status_tells_of_failed_documents_on_a_rerun_too(syntagma, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "Hello."}\n{}\n')
    for _ in range(2):
        done = syntagma("batch", tmp_path / "a.jsonl", "-o", tmp_path / "out")
        assert (done.returncode, "1 document failed" in done.stderr) == (3, True)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import syntagma; syntagma.__version__ = '99'", "a worker has syntagma 99, not"),
        ("import syntagma.core.container as x; x.checksum_of = lambda _: '0'", r"en\.model 0, not"),
        ("os._exit(3)", "ends as soon as it starts, with exit status 3"),
    ],
)
def test_a_worker_that_is_unfit_stops_the_run(code, message, corpus, in_workers, tmp_path):
    in_workers(code)
    with pytest.raises(WorkerError, match=message):
        batch.annotate(corpus, tmp_path / "out", workers=1)
    assert not list((tmp_path / "out").glob("part*"))


def test_each_file_is_read_once_and_no_batch_is_read_by_accident(made, tmp_path):
    shards = shutil.copytree(made["conllu"], tmp_path / "earlier")
    (text := tmp_path / "a.txt").write_text("One")
    (tmp_path / "link.txt").symlink_to(text)
    given = [tmp_path, shards / ".." / "a.txt", text]
    assert planning.distinct_files(given, tmp_path / "out") == [text]
    assert planning.distinct_files([shards], tmp_path / "out") == sorted(shards.glob("part*"))


def test_small_documents_share_shards_that_grow():
    items = (Text(n, "", "x" * 500, {}) for n in range(200_000))
    sizes = [*map(len, planning.shards(items, None))]
    assert sum(sizes) == 200_000
    assert len(sizes) < 300
    assert sizes[-2] > 10 * sizes[0]


def test_the_command_names_a_wrong_column_and_then_takes_the_right_one(syntagma, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"body": "Hello."}\n' * 3)
    command = ["batch", tmp_path / "a.jsonl", "-o", tmp_path / "out", "--format", "conllu"]
    done = syntagma(*command)
    assert done.returncode == 1
    assert "a.jsonl:1: no column is called text. Name it with --column" in done.stderr
    done = syntagma(*command, "--column", "body")
    assert done.returncode == 0
    assert done.stderr.endswith("out has 3 documents and 6 tokens in 1 shard.\n")
    assert (tmp_path / "out/_errors.jsonl").read_text() == ""
