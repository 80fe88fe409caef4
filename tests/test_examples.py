"""Every lab and job runs from another folder, and says what its text claims."""

import json
import os
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[1] / "examples"
LABS = sorted((EXAMPLES / "course").glob("*.py"))
DATA = {"02": "inaugural", "04": "wordnet", "07": "conll2000"}
EXPECTED = {
    "01": [r"\$ \| 4\.50", r"\['the', 'men', 'dine', 'here'\]", r"Tokenizer: 发展 \| 中国 \| 经济"],
    "02": [r"rank +1  the", r"Typical since 1945:\n.*\nwe ", r"\ns +\d", "United States"],
    "03": [r"hoping: \['hope\+PROG'\]", r"tryed: \[\]", r"is \['hop\+PROG', 'hope\+PROG'\]"],
    "04": [r"crane.n.05 and heron.n.02: 0\.92", r"Lesk on 'crane':\n.*\ncrane\.n\.04"],
    "05": ["The 3 edits", "8: N V N. Viterbi: N V N", r"all: ([\d.]+) Forward: \1", "58,786 trees"],
    "06": [r"0\.00 +inf", r"add-one, on new text( +[\d.]+){5} +1\d\.", r"Ney, on new .* 3\.\d\d\n"],
    "07": [r"9[5-9]\.\d%  all clues", "a/B-NP plan/I-NP", r"perceptron +precision 9"],
    "08": ["Simmer pasta garden 0.50", "Simmer pasta: kitchen", "Prune tulips: garden"],
    "09": ["Expected N", "69%: 'with a bell' describes the feeding", "NUM is sg here"],
    "10": ["True and False", "invalid\nCountermodel", r"hunt\? yes", r"bird\? no", r"p\? unknown"],
    "11": ["The brown hen followed her", "round 20   cat 1.00", "corre = the white cat runs"],
    "12": [r"shopper hears:\n.*\nthe sale", r"sailor hears:\n.*\nthe sail", "30 dB.*fresh fish"],
}


@pytest.fixture
def run(tmp_path):
    """Run a script in `tmp_path`, which also gets its temporary files."""

    def finished(script, *arguments, stdin=""):
        command = [sys.executable, "-X", "utf8", EXAMPLES / script, *arguments]
        environment = os.environ | {"TMPDIR": str(tmp_path)}
        return subprocess.run(
            command,
            cwd=tmp_path,
            env=environment,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )

    return finished


@pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.stem)
def test_a_lab_runs_as_a_script(lab, run, nltk_file, tmp_path):
    number = lab.name[:2]
    if number in DATA:
        assert f"`syntagma data get {DATA[number]}`" in lab.read_text("utf-8")
        nltk_file(f"corpora/{DATA[number]}")
    if number == "12":
        pytest.importorskip("faster_whisper")
    done = run(lab)
    assert done.returncode == 0, done.stderr
    assert "Warning" not in done.stderr
    assert [each for each in EXPECTED[number] if not re.search(each, done.stdout)] == []
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.stem)
def test_a_lab_is_a_notebook(lab):
    jupytext, nbformat = map(pytest.importorskip, ["jupytext", "nbformat"])
    notebook = jupytext.read(lab)
    nbformat.validate(notebook)
    first, *middle, last = notebook.cells
    assert first.source.startswith(f"# {int(lab.name[:2])}. ")
    assert "**Needs**" in first.source
    assert last.source.startswith("## Exercises")
    code = [cell.source for cell in middle if cell.cell_type == "code"]
    assert len(code) > 4
    for source in code:
        assert "__file__" not in compile(source, lab.name, "exec").co_names
    assert f"(course/{lab.name})" in (EXAMPLES / "README.md").read_text("utf-8")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.names, self.texts = set(), []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.names |= {tag, *dict(attributes)}

    def handle_data(self, data):
        self.texts.append(data)


def test_the_report_on_the_sample(run, tmp_path):
    done = run("jobs/review_report.py")
    assert (done.returncode, done.stderr) == (0, "")
    texts = Page(tmp_path / "review-report.html").texts
    assert {"26 reviews", "staff", "shower", "street noise", "letter.md"} <= {*texts}
    assert texts.index("The staff were rude when we asked for a refund.") < texts.index(
        "Warmest praise"
    )


def test_the_report_on_a_folder_of_odd_files(run, tmp_path):
    (folder := tmp_path / "reviews").mkdir()
    markup = 'The <script>alert("$title")</script> screen is awful <img src=x onerror=y>.'
    (folder / "a&amp;b.txt").write_text(markup, "utf-16")
    (folder / "rows.csv").write_text("Export\n\nid;Comment\n1;The café is superb\n2;\n", "cp1252")
    (folder / "german.txt").write_text("Das Zimmer war sehr schmutzig und laut.")
    (folder / "empty.txt").touch()
    (folder / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    done = run("jobs/review_report.py", "reviews", "-o", "out.html", "--title", "<u>")
    assert "1 negative, 0 neutral, 1 positive" in done.stdout
    assert re.findall(r"Left out reviews.(\w+)", done.stderr) == ["german", "photo"]
    page = Page(tmp_path / "out.html")
    assert not page.names & {"script", "img", "onerror", "u"}
    assert {markup, "a&amp;b.txt", "The café is superb", "Left out"} <= {*page.texts}


def test_the_report_overwrites_no_review(run, tmp_path):
    (tmp_path / "a.txt").write_text("Superb.")
    assert "among the reviews" in run("jobs/review_report.py", ".", "-o", "a.txt").stderr
    assert (tmp_path / "a.txt").read_text() == "Superb."


@pytest.mark.parametrize("job", ["review_report", "pdf_answers"])
def test_a_job_names_a_missing_folder(job, run):
    done = run(f"jobs/{job}.py", "nowhere")
    assert done.returncode == 1
    assert done.stderr.startswith("nowhere: there is no such file")


def test_answers_from_the_sample(run):
    pytest.importorskip("pypdfium2")
    printed = run("jobs/pdf_answers.py").stdout
    assert re.search(r"2023\?\n  412,000.*\n.*annual-report.pdf, page 2: The ferries", printed)
    assert re.search(r"kept\?\n  under the seats.*\n.*passenger-guide.pdf, page 2", printed)
    assert "lighthouse?\n  No answer" in printed


def test_answers_from_a_folder_of_odd_files(run, tmp_path):
    pytest.importorskip("pypdfium2")
    folder = shutil.copytree(EXAMPLES / "jobs/pdfs", tmp_path / "own")
    (folder / "broken.pdf").write_text("no")
    (folder / "note.txt").write_text("Ann Roy designed the lighthouse.")
    questions = "Who has ordered an electric ship?\n\n???\nWho designed the lighthouse?\n"
    done = run("jobs/pdf_answers.py", "own", "--json", stdin=questions)
    ship, bad, lighthouse = map(json.loads, done.stdout.splitlines())
    assert (ship["answer"], ship["page"]) == ("The board", 3)
    assert Path(ship["file"]) == Path("own/annual-report.pdf")
    assert "the question is empty" in bad["reason"]
    assert (lighthouse["answer"], lighthouse["page"]) == ("Ann Roy", None)
    assert "broken.pdf: this is not a readable PDF" in done.stderr
