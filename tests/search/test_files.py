import json

import pytest

from syntagma.core.errors import FileError, FormatError
from syntagma.query import CorpusIndex, texts
from syntagma.search import SearchIndex, index_files
from syntagma.search.files import read_pairs


@pytest.fixture
def papers(tmp_path):
    (folder := tmp_path / "papers").mkdir()
    (folder / "a.txt").write_text("Dull words follow.\n\n" * 4000 + "The wings  stalled.")
    (folder / "b.csv").write_text("text\nA wing broke\n=HYPERLINK(wing)\nRain fell\n")
    return folder


def test_a_corpus_index_needs_no_sources_and_follows_them(papers, tmp_path):
    folder = tmp_path / "index"
    for change in {}, {"c.txt": "One more wing"}, {"b.csv": "text\nNo wing, no stall\n"}:
        for name, text in change.items():
            (papers / name).write_text(text)
        CorpusIndex.build(papers, folder, layers="tokens")
        expected = index_files(papers)
        assert index_files(folder).scores("stalling wing") == expected.scores("stalling wing")
    papers.rename(tmp_path / "gone")
    index = SearchIndex.open(folder)
    assert dict(index.items()) == dict(expected.items())
    with pytest.raises(FileError, match="corpus index"):
        index.add({"x": "y"})


def test_a_huge_document_is_searched_in_parts(papers, tmp_path, monkeypatch):
    monkeypatch.setattr(texts, "LONGEST_PART", 1000)
    CorpusIndex.build(papers / "a.txt", tmp_path / "index", layers="tokens")
    [hit] = SearchIndex.open(tmp_path / "index").search("stall")
    assert (papers / "a.txt").read_text()[int(hit.id.rpartition("@")[2]) :] == hit.text


def test_an_index_among_the_files_is_not_a_document(papers):
    before = list(index_files(papers))
    CorpusIndex.build(papers, papers / "index", layers="tokens")
    assert list(index_files([papers, papers / "a.txt", papers / "index"])) == before


def test_the_command(syntagma, papers, tmp_path):
    done = syntagma("search", "stalled?", papers, "--format", "jsonl")
    hit = json.loads(done.stdout)
    assert (papers / "a.txt").read_text()[hit["start"] : hit["end"]] == hit["snippet"]
    (words := tmp_path / "words.txt").write_text("sayap = wing\n")
    (links := tmp_path / "links.csv").write_text(f"from,to\n{papers}/b.csv:2,{papers}/b.csv:3\n")
    options = "--dictionary", words, "--links", links, "-k", 1, "--format", "csv"
    done = syntagma("search", "sayap", papers, *options)
    assert (done.stderr, done.stdout.count('"\'=HYPERLINK(wing)"')) == ("", 1)
    done = syntagma("search", "wing", stdin=b"Rain")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "No matches.\n")


@pytest.mark.parametrize("mark", ["\t", ",", " ; ", " = "])
def test_pairs_as_people_write_them(mark, tmp_path):
    (path := tmp_path / "words").write_text(
        f"My words\n\nrumah sakit{mark}hospital\r\nair{mark}water"
    )
    assert read_pairs(path) == [("rumah sakit", "hospital"), ("air", "water")]
    path.write_text(f"air{mark}water\nmurah")
    with pytest.raises(FormatError, match="'murah' is not a pair"):
        read_pairs(path)
