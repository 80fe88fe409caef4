import os
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pytest

import syntagma as sg
from syntagma.core.errors import FileError, FormatError, MissingResourceError
from syntagma.wordnet import WordNet, compiling, database


def reopened(folder):
    database._opened.pop(folder, None)
    return WordNet(folder)


def names(synsets):
    return [synset.name() for synset in synsets]


def cache_files(folder):
    return [file for file in (folder.parent / "cache").iterdir() if file.suffix != ".lock"]


def test_an_invented_wordnet_reads_whole(tiny):
    wn = WordNet(tiny)
    assert wn.get_version() == "9.9"
    assert names(wn.synsets("Cranes")) == ["machine.n.01", "crane.n.02"]
    assert names(wn.synsets("geese")) == ["crane.n.02"]
    bird, crane = wn.synset("bird.n.01"), wn.synset("crane.n.02")
    assert (bird.definition(), bird.examples()) == ("it flies", ["a bird sang"])
    assert crane.definition() == 'a tall bird, as in "a crane"'
    assert names(bird.co_hyponyms()) == ["machine.n.01"]
    assert crane.wup_similarity(wn.synset("machine.n.01")) == 2 / (2 + 1 + 2)
    assert wn.lemma("lanky.s.01.lanky").key() == "lanky%5:00:00:tall:00"
    assert wn.lemma("tall.a.01.tall").syntactic_marker() == "(a)"
    assert wn.lemma("hold.v.01.hold").frame_strings() == ["Somebody hold something"]


def test_a_cycle_of_hypernyms_ends(tiny):
    hold, grip = map(WordNet(tiny).synset, ["hold.v.01", "grip.v.01"])
    assert hold.hypernym_paths() == [[hold]]
    assert list(hold.closure(lambda synset: synset.hypernyms())) == [grip]
    assert hold.tree(lambda synset: synset.hypernyms()) == [hold, [grip]]
    assert hold.wup_similarity(hold) == 1
    assert hold.path_similarity(grip) == 0.5


def test_glosses_stay_text_in_the_picture(tiny):
    wn = WordNet(tiny)
    graph = wn.synset("crane.n.02").hypernym_graph(wn.synset("machine.n.01"))
    assert names(graph.meeting) == ["thing.n.01"]
    assert len(graph.edges) == 3
    assert "it lifts <b>loads</b> & more" in ElementTree.fromstring(graph.to_svg()).itertext()


def test_the_cache_is_used_until_it_is_stale(tiny, monkeypatch):
    WordNet(tiny).ensure_loaded()
    with monkeypatch.context() as patch:
        patch.setattr(compiling, "compile_database", pytest.fail)
        assert reopened(tiny).synset("bird.n.01").definition() == "it flies"
    (tiny / "data.noun").write_text((tiny / "data.noun").read_text().replace("flies", "sings out"))
    assert reopened(tiny).synset("bird.n.01").definition() == "it sings out"
    assert len(cache_files(tiny)) == 1


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda whole: whole[:-70], lambda whole: whole.replace(b"ies", b"ows")],
)
def test_a_damaged_cache_is_rebuilt(tiny, damage):
    subprocess.run(
        [sys.executable, "-m", "syntagma", "define", "bird", "--wordnet", tiny], check=True
    )
    (file,) = cache_files(tiny)
    whole = file.read_bytes()
    file.write_bytes(damage(whole))
    assert WordNet(tiny).synset("bird.n.01").definition() == "it flies"
    assert file.read_bytes() == whole


def test_a_cache_that_cannot_be_written_stops_nothing(tiny, monkeypatch):
    monkeypatch.setenv("SYNTAGMA_CACHE", str(tiny / "data.noun" / "cache"))  # Even for root.
    assert names(WordNet(tiny).synsets("bird")) == ["bird.n.01"]


def test_threads_race_for_the_first_lookup(tiny):
    wn = WordNet(tiny)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(wn.synsets, ["crane"] * 8)) == [wn.synsets("crane")] * 8


def test_processes_race_for_the_first_lookup(tiny):
    command = [sys.executable, "-m", "syntagma", "define", "crane", "--wordnet", tiny]
    racers = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(4)]
    (output,) = {racer.communicate()[0] for racer in racers}
    assert b"a tall bird" in output
    assert len(cache_files(tiny)) == 1


def test_a_zipped_package_is_read_in_place(tiny, tmp_path, monkeypatch):
    shutil.copytree(tiny, tmp_path / "stage/wordnet31")
    shutil.make_archive(tmp_path / "corpora/wordnet31", "zip", tmp_path / "stage")
    monkeypatch.setattr(sg.data, "path", [str(tmp_path)])
    monkeypatch.setattr(database, "_opened", {})
    assert names(WordNet("3.1").synsets("lanky")) == ["lanky.s.01"]


def test_entries_pickle(tiny):
    lemma = WordNet(tiny).lemma("crane.n.02.Goose")
    assert pickle.loads(pickle.dumps([lemma, lemma.synset()])) == [lemma, lemma.synset()]


def test_bad_folders_are_named(tiny, monkeypatch):
    with pytest.raises(FileError, match=r"no data\.noun"):
        WordNet(tiny.parent / "cache").synsets("a")
    (tiny / "data.noun").write_text((tiny / "data.noun").read_text()[:150])
    with pytest.raises(FormatError, match="damaged"):
        WordNet(tiny).synsets("a")
    monkeypatch.setattr(sg.data, "path", [])
    monkeypatch.setattr(database, "_opened", {})
    with pytest.raises(MissingResourceError, match=r"download\('wordnet31'\)"):
        WordNet("3.1").synsets("a")


def test_debians_copy_serves_but_not_for_princetons_offsets(nltk_file, tmp_path):
    if not Path("/usr/share/wordnet/data.noun").exists():
        pytest.skip("install Debian's wordnet-base")
    (tmp_path / "corpora").mkdir()
    (tmp_path / "corpora/omw-1.4").symlink_to(nltk_file("corpora/omw-1.4"))
    script = f"""
import syntagma as sg
sg.data.path[:] = [{str(tmp_path)!r}]
print(sg.corpus.wordnet.synsets("ran")[0])
sg.corpus.wordnet.synsets("courir", lang="fra")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, env=os.environ)
    assert done.stdout.strip() == b"Synset('run.v.01')"
    assert b"needs Princeton's offsets" in done.stderr
