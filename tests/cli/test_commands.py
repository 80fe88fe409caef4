import json
import subprocess
import sys

import pytest

import syntagma as sg
from syntagma.cli.app import COMMANDS


@pytest.fixture
def story_path(story, tmp_path):
    (tmp_path / "story.txt").write_text(story, "utf-8")
    return tmp_path / "story.txt"


def assert_one_line_error(done, words):
    assert (done.returncode, done.stdout) == (1, "")
    assert len(done.stderr.splitlines()) == 1
    assert words in done.stderr


def test_the_table(syntagma):
    lines = syntagma("analyze", stdin=b"Asha sings.").stdout.splitlines()
    assert lines[0] == "Asha sings."
    assert lines[1].split()[:4] == ["ID", "TEXT", "LEMMA", "UPOS"]
    assert lines[3].split()[:7] == ["2", "sings", "sing", "VERB", "VBZ", "0", "root"]


def test_conllu_of_several_files_is_valid(syntagma, story_path, validate):
    done = syntagma("analyze", story_path, "-", "--format", "conllu", "--threads", 2, stdin=b"Hi.")
    assert (done.returncode, done.stderr, done.stdout.count("# newdoc")) == (0, "", 2)
    validate(done.stdout)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_read_alike(syntagma, story, encoding):
    content = story.replace("\n", "\r\n").encode(encoding)
    done = syntagma("analyze", "--format", "jsonl", stdin=content)
    assert done.stdout.replace('"source":"<stdin>",', "") == sg.analyze(story).to_jsonl()


def test_encoding_layers_and_pretokenized(syntagma):
    options = ("--encoding", "cp1251", "--layers", "tags", "--pretokenized", "--format", "jsonl")
    done = syntagma("analyze", *options, stdin="Да. Нет.\nIt's".encode("cp1251"))
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert [[t["text"] for t in r["tokens"]] for r in records] == [["Да.", "Нет."], ["It's"]]
    assert "upos" in records[0]["tokens"][0]
    assert "head" not in records[0]["tokens"][0]


def test_the_name_of_the_output_chooses_the_format(syntagma, tmp_path):
    syntagma("analyze", "-o", tmp_path / "out.html", stdin=b"<script>alert(1)</script>")
    page = (tmp_path / "out.html").read_text("utf-8")
    assert page.startswith("<!doctype html>")
    assert "&lt;script&gt;" in page
    assert "<script" not in page


def test_empty_input(syntagma):
    done = syntagma("analyze", "--format", "conllu")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_bad_files(syntagma, story_path, tmp_path):
    binary, model = tmp_path / "picture.png", tmp_path / "cut.model"
    binary.write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    model.write_bytes(sg.data.shipped_model("en").read_bytes()[:100_000])
    assert_one_line_error(syntagma("analyze", story_path, "absent.txt"), "absent.txt: there is no")
    assert_one_line_error(syntagma("analyze", binary), "binary")
    assert_one_line_error(syntagma("analyze", story_path, "--model", model), "damaged")
    assert_one_line_error(syntagma("analyze", story_path, "--model", story_path), "not a Syntagma")
    assert_one_line_error(syntagma("analyze", story_path, "--lang", "xx"), "no model ships")
    assert_one_line_error(syntagma("analyze", "-o", tmp_path / "out.csv"), "no format csv")
    assert_one_line_error(syntagma("evaluate", story_path), "story.txt:1")


def test_the_output_is_whole_or_untouched(syntagma, story, story_path, tmp_path):
    assert_one_line_error(syntagma("analyze", story_path, "-o", story_path), "overwrite an input")
    assert_one_line_error(syntagma("analyze", tmp_path, "-o", story_path), "overwrite an input")
    with story_path.open("rb") as redirected:
        command = [sys.executable, "-m", "syntagma", "analyze", "-o", story_path]
        assert subprocess.run(command, stdin=redirected, capture_output=True).returncode == 1
    failing = story.encode() * 300 + b"\xff"
    assert_one_line_error(syntagma("analyze", "-o", story_path, stdin=failing), "not utf-8")
    assert list(tmp_path.iterdir()) == [story_path]
    assert story_path.read_text("utf-8") == story


def test_a_closed_pipe_ends_quietly(story, story_path):
    story_path.write_text(story * 300, "utf-8")
    command = [sys.executable, "-m", "syntagma", "analyze", story_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_evaluate(syntagma, story, tmp_path):
    own = sg.analyze(story.split("\n\n")[1]).to_conllu()
    (tmp_path / "gold.conllu").write_text(own.replace("\tnsubj\t", "\tobj\t"), "utf-8")
    scores = json.loads(syntagma("evaluate", tmp_path / "gold.conllu", "--format", "json").stdout)
    assert scores["LAS"]["f1"] < scores["UAS"]["f1"] == 1
    assert "UAS 100.00 100.00 100.00" in " ".join(syntagma("evaluate", tmp_path).stdout.split())


def commands(table=COMMANDS):
    for name, (_, place) in table.items():
        yield from [name] if isinstance(place, str) else (f"{name} {x}" for x in commands(place))


def test_a_command_imports_no_other():
    script = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import syntagma.__main__"
    )
    for words, own in (
        (["--help"], set()),
        (["train", "lm", "--help"], {"syntagma.cli.train.texts"}),
    ):
        loaded = subprocess.check_output([sys.executable, "-c", script, *words], text=True).split()
        assert {*loaded} & {"numpy", "syntagma.cli.analyze", "syntagma.cli.train.texts"} == own


def test_a_mistyped_command_gets_the_nearest(syntagma):
    done = syntagma("analyse")
    assert done.returncode == 2
    assert "analyze" in done.stderr


@pytest.mark.parametrize("command", ["", *commands()])
def test_help_has_an_example(syntagma, command):
    assert "Example" in syntagma(*command.split(), "--help").stdout


@pytest.mark.skipif(sys.platform == "win32", reason="there is no /dev/stdin")
def test_evaluate_reads_a_pipe_once(syntagma, treebank_path):
    piped = syntagma("evaluate", "/dev/stdin", "--lang", "en", stdin=treebank_path.read_bytes())
    assert piped.returncode == 0
    assert piped.stdout == syntagma("evaluate", treebank_path, "--lang", "en").stdout


def test_evaluate_writes_a_file_and_refuses_a_picture_early(syntagma, treebank_path, tmp_path):
    syntagma("evaluate", treebank_path, "-o", tmp_path / "scores.json")
    assert "LAS" in json.loads((tmp_path / "scores.json").read_text("utf-8"))
    done = syntagma("evaluate", treebank_path, "--confusion", tmp_path / "mistakes.svg")
    assert_one_line_error(done, "only a tagger or a classifier")
