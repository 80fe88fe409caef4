import gzip
import json
import lzma

import docx
import openpyxl
import pytest
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from syntagma import read_documents
from syntagma.core.errors import FileError, FormatError

ROWS = [('Café, "good"; yes', {"id": "1"}), ("Two\nlines", {"id": "2"})]
CLEAN = 'id,review\n1,"Café, ""good""; yes"\n2,"Two\nlines"\n'
PROSE = "The harbour was quiet that morning, and the boats lay still on the grey water. " * 4


def read(path, **options):
    return [(each.read(), dict(each.metadata)) for each in read_documents(path, **options)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CLEAN.encode()),
        ("a.CSV.gz", gzip.compress(CLEAN.encode("utf-8-sig"))),
        ("a.csv.xz", lzma.compress(CLEAN.replace("\n", "\r\n").encode("cp1252"))),
        (
            "a.csv",
            'sep=;\nReview;\n;\nid; REVIEW \n1;"Café, ""good""; yes"\n;\n\n2;"Two\nlines"'.encode(),
        ),
        ("a.tsv", 'id\treview\n1\tCafé, "good"; yes\n2\t"Two\nlines"\n'.encode("utf-16")),
        (
            "a.jsonl",
            "\n\n".join(
                json.dumps({"id": n, "Review": t}) for n, (t, _) in enumerate(ROWS, 1)
            ).encode(),
        ),
    ],
    ids=range(6),
)
def test_tables_as_they_are_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read(tmp_path / name, column="review") == ROWS


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Reviews of 2020"], [], ["id", "Review"], [1, ROWS[0][0]], [], [2, ROWS[1][0]]]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx", column="review") == ROWS


def test_tables_with_no_header_one_column_or_loose_quotes(tmp_path):
    (tmp_path / "a.tsv").write_text('ham\t"Hi" she said\nspam\t"Win, now\n')
    assert read(tmp_path / "a.tsv", column="2") == [
        ('"Hi" she said', {"1": "ham"}),
        ('"Win, now', {"1": "spam"}),
    ]
    (tmp_path / "c.tsv").write_text('id\ttext\n1\t"open\n2\tclose"\n')
    assert [text for text, _ in read(tmp_path / "c.tsv")] == ['"open', 'close"']
    (tmp_path / "b.csv").write_text("Text\nYes, we can\n")
    assert read(tmp_path / "b.csv") == [("Yes, we can", {})]


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.csv", "id,review\n1,a", "--column.*id, review"),
        ("a.csv", "id,text\n1,a, b", "a.csv:2: this row has 3 cells"),
        ("a.csv", 'id,text\n1,"a\n2,b', "quotes do not pair"),
        ("a.jsonl", '{"text": "a"}\n[1]', "a.jsonl:2"),
        ("a.pdf", "no", "not a readable PDF"),
        ("a.docx", "no", "not a readable DOCX"),
        ("a.xlsx", "no", "not a readable workbook"),
        ("a.txt.gz", "no", "cannot read it"),
    ],
)
def test_faults_are_named(tmp_path, name, text, words):
    (tmp_path / name).write_text(text)
    with pytest.raises((FormatError, FileError), match=words):
        read(tmp_path / name)


def test_markdown_and_docx(tmp_path):
    (tmp_path / "a.md").write_text(
        "---\ntitle: x\n---\n# Head\nSome *bold* [link](http://x)\nhere\n```\ncode\n```\n- item"
    )
    document = docx.Document()
    document.add_heading("Head")
    document.add_paragraph("Some ").add_run("bold link here")
    document.add_table(1, 1).cell(0, 0).text = "item"
    document.save(tmp_path / "b.docx")
    assert read(tmp_path) == [("Head\n\nSome bold link here\n\nitem", {})] * 2


def test_pdfs(tmp_path):
    figure = Figure()
    figure.savefig(tmp_path / "scan.pdf")
    figure.text(0.1, 0.5, "Rain fell.")
    with rc_context({"pdf.fonttype": 42}):
        figure.savefig(tmp_path / "text.pdf")
    errors = []
    assert read(tmp_path, on_error=errors.append) == [("Rain fell.", {})]
    assert [error.cause for error in errors] == ["this PDF has no text"]


def test_an_offset_in_a_pdf_has_a_page(tmp_path):
    with rc_context({"pdf.fonttype": 42}), PdfPages(tmp_path / "a.pdf") as pdf:
        for words in ["Rain\nfell.", "", "Snow fell."]:
            (figure := Figure()).text(0.1, 0.5, words)
            pdf.savefig(figure)
    (tmp_path / "b.txt").write_text("Hail fell.")
    paged, plain = read_documents(tmp_path)
    text = paged.read()
    offsets = [0, text.index("."), text.index("Snow"), len(text) - 1]
    assert [*map(paged.page_at, offsets)] == [1, 1, 3, 3]
    assert plain.page_at(0) is None


def test_web_pages(website):
    folder, address = website
    page = f"""<html><head><meta charset="windows-1252"><script>var x</script></head><body><nav><a
    href="/">Home</a></nav><article><h1>Café</h1><p>{PROSE}</p><p>The <b>end</b>.</p></article>"""
    (folder / "index.html").write_bytes(page.encode("cp1252"))
    assert read(f"{address}/") == [(f"Café\n\n{PROSE.strip()}\n\nThe end.", {})]
    (folder / "small.html").write_text("<h1>Rain</h1><p>It fell.</p><ul><li>on us</li></ul>")
    assert read(folder / "small.html") == [("Rain\n\nIt fell.\n\non us", {})]
    with pytest.raises(FileError, match="cannot fetch"):
        read(f"{address}/missing.txt")


def test_comments_with_separators_above_a_guessed_header(tmp_path):
    path = tmp_path / "export.csv"
    path.write_text("# Exported: Jan 2, 2027\n\nid,review\n1,Great phone\n2,#fail screen\n")
    found = read_documents(path, any_column=True)
    assert [document.read() for document in found] == ["Great phone", "#fail screen"]
