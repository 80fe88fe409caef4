"""Accents, as they are typed in any locale and as they are saved in either Unicode form."""

import json
import shutil
from unicodedata import normalize

import pytest

TABLE = "thème,résumé\nété,Le café est fermé.\nhiver,Le thé est chaud.\n".encode()


@pytest.fixture
def ascii_locale(monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)


@pytest.mark.usefixtures("ascii_locale")
def test_typed_words_and_headings(syntagma, tmp_path):
    (table := tmp_path / "notes.csv").write_bytes(TABLE)
    (grammar := tmp_path / "fr.cfg").write_text("S -> 'café'", "utf-8")
    index, column = tmp_path / "index", ["--column", "résumé"]
    syntagma("index", table, *column, "--lang", "en", "--layers", "tokens", "-o", index)
    for arguments, wanted in [
        (["query", index, "café", "--by", "thème", "--where", "thème=été"], "été"),
        (["search", "thé", table, *column], "chaud"),
        (["parse", grammar, "café"], "(S café)"),
        (["prove", "∃x.né(x)", "né(zoé)"], "né(zoé)"),
        (["chat", table, "--question", "thème", "--answer", "résumé"], "fermé"),
    ]:
        assert wanted in syntagma(*arguments, stdin="été\n".encode()).stdout, arguments


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="eSpeak NG is not installed")
def test_typed_speech(syntagma, request, tmp_path):
    pytest.importorskip("av")
    speak = ["speak", "Un été doré", "--lang", "fr", "-o"]
    syntagma(*speak, tmp_path / "usual.wav")
    request.getfixturevalue("ascii_locale")
    syntagma(*speak, tmp_path / "ascii.wav")
    assert (tmp_path / "usual.wav").read_bytes() == (tmp_path / "ascii.wav").read_bytes()


@pytest.mark.parametrize("forms", [("NFC", "NFC"), ("NFD", "NFD"), ("NFC", "NFD")])
def test_stats_count_an_accented_word_as_one(syntagma, forms):
    text = " ".join(normalize(form, "The CAFÉ has a café.") for form in forms)
    figures = json.loads(syntagma("stats", "--format", "json", stdin=text.encode()).stdout)
    assert (figures["Words"], figures["Distinct words"]) == (10, 4)
    assert figures["Letters per word"] == 3
    assert figures["Commonest words"][0] == ["café", 4]
