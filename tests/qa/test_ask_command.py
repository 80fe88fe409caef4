import json
import sqlite3
from contextlib import closing
from pathlib import Path

BEACH = "The man kicked a ball on the beach."
WHERE = "Where did the man kick a ball?"


def test_documents(syntagma, tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/story.db").write_text(BEACH)
    (tmp_path / "docs/other.txt").write_text("Mary ate an apple.")
    done = syntagma("ask", WHERE, tmp_path / "docs", "--steps")
    source = tmp_path / "docs/story.db"
    assert done.stdout == f"on the beach\n  {source}, characters 22-34: {BEACH}\n"
    assert "Type: place" in done.stderr
    syntagma("index", tmp_path / "docs", "-o", tmp_path / "index", "--layers", "tokens")
    found = json.loads(syntagma("ask", WHERE, tmp_path / "index", "--format", "json").stdout)
    assert (found["answer"], found["start"], found["end"]) == ("on the beach", 22, 34)


def test_no_answer(syntagma):
    done = syntagma("ask", "When did the man kick a ball?", stdin=BEACH.encode())
    assert (done.returncode, done.stdout[:15]) == (0, "No answer found")


def test_a_database_is_known_by_its_content(syntagma, tmp_path):
    path, lexicon = tmp_path / "company.txt", tmp_path / "words"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((Path(__file__).parents[2] / "examples/company.sql").read_text())
    lexicon.write_text("coder = engineer\n")
    question = "Which coders earn more than 90,000?"
    done = syntagma("ask", question, path, "--lexicon", lexicon, "--sql")
    assert done.stdout.startswith("SELECT name FROM employees")
    assert done.stdout.endswith("name\nSam Lee\n")
    declined = syntagma("ask", question, path)
    assert (declined.returncode, declined.stdout) == (1, "")
    assert "'coders'" in declined.stderr
    assert "with other files" in syntagma("ask", question, tmp_path).stderr


def test_the_answer_does_not_replace_a_file_of_the_index(syntagma, tmp_path):
    index = tmp_path / "index"
    syntagma("index", "-o", index, "--layers", "tokens", stdin=BEACH.encode())
    stored = min(file for file in index.iterdir() if file.is_file() and file.stat().st_size)
    before = stored.read_bytes()
    done = syntagma("ask", WHERE, index, "--format", "text", "-o", stored)
    assert (done.returncode, stored.read_bytes()) == (1, before)


def test_input_without_text_is_not_taken_for_a_lack_of_answers(syntagma, tmp_path):
    for content in ("", " \n", "name,text\n", "name,text\nfirst,\n"):
        (tmp_path / "export.csv").write_text(content)
        done = syntagma("ask", WHERE, tmp_path / "export.csv")
        assert (done.returncode, done.stdout) == (1, "")
        assert "has no text" in done.stderr


def test_a_question_keeps_its_accents_in_an_ascii_locale(syntagma, monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    text = "Zoë Müller founded the café in Paris."
    done = syntagma("ask", "Who founded the café?", stdin=text.encode())
    assert done.stdout.startswith("Zoë Müller\n")
