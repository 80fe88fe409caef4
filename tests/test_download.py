import hashlib
import zipfile

import pytest

import syntagma as sg
from syntagma.core.errors import SyntagmaError
from syntagma.data.downloading import INDEX


@pytest.fixture
def mirror(website, tmp_path):
    folder, address = website
    (folder / "packages").mkdir()
    lines = []
    for name, files in {
        "toy": {"toy/a.txt": "Hello"},
        "slip": {"slip/a.txt": "", "../../escaped.txt": "!"},
        "wrong": {"wrong/a.txt": ""},
    }.items():
        path = folder / f"packages/{name}.zip"
        with zipfile.ZipFile(path, "w") as archive:
            for member, text in files.items():
                archive.writestr(member, text)
        checksum = hashlib.md5(path.read_bytes() * (name != "wrong")).hexdigest()
        url = INDEX.replace("index.xml", f"packages/{name}.zip")
        lines.append(f'<package id="{name}" subdir="corpora" url="{url}" checksum="{checksum}"/>')
    lines.append('<collection id="set"><item ref="toy"/><item ref="set"/></collection>')
    (folder / "index.xml").write_text(f"<nltk_data>{''.join(lines)}</nltk_data>")
    before = sg.data.path[:]
    yield address
    sg.data.path[:] = before


def test_a_collection_is_installed_and_then_needs_no_network(mirror, tmp_path):
    with pytest.raises(LookupError, match="syntagma data get toy"):
        sg.data.find("corpora/toy/a.txt")
    assert sg.download("set", tmp_path / "data", mirror=mirror)
    assert sg.data.load("corpora/toy/a.txt") == "Hello"
    assert sg.download(["toy", "punkt"], mirror=str(tmp_path / "nowhere"))


@pytest.mark.parametrize(
    ("name", "words"), [("slip", "outside"), ("wrong", "checksum"), ("toys", "mean toy")]
)
def test_a_bad_package_leaves_nothing(mirror, tmp_path, name, words):
    with pytest.raises(SyntagmaError, match=words):
        sg.download(name, tmp_path / "data", mirror=mirror, raise_on_error=True)
    assert not sg.download(name, tmp_path / "data", mirror=mirror)
    assert not [*tmp_path.glob("data/corpora/*"), *tmp_path.rglob("escaped.txt")]


def test_the_commands(mirror, tmp_path, syntagma, monkeypatch):
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "data"))
    assert "syntagma data get toy" in syntagma("data", "path", "toy").stderr
    assert syntagma("data", "get", "toy", "--mirror", mirror).returncode == 0
    assert syntagma("data", "path", "toy").stdout.strip() == str(tmp_path / "data/corpora/toy")
    assert "toy      yes" in syntagma("data", "list", "--mirror", mirror).stdout


def test_a_zipped_corpus_is_read_in_place(tmp_path, monkeypatch):
    (tmp_path / "corpora").mkdir()
    with zipfile.ZipFile(tmp_path / "corpora/toy.zip", "w") as archive:
        archive.writestr("toy/in/a.txt", "Good film.")
        archive.writestr("toy/g.cfg", "S -> 'a'")
    monkeypatch.setattr(sg.data, "path", [str(tmp_path)])
    reader = sg.corpus.PlaintextCorpusReader(
        sg.corpus.reader.base.Resource("corpora/toy"), r".*\.txt"
    )
    assert (reader.fileids(), reader.words()) == (["in/a.txt"], ["Good", "film", "."])
    assert len(sg.data.load("corpora/toy/g.cfg").productions()) == 1
