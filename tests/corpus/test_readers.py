import os
import pickle
import random

import pytest

import syntagma as sg
from syntagma import corpus
from syntagma.corpus import views


def test_your_own_categorized_folder(tmp_path):
    for name, text in {"pos/a.txt": "Good film. See it.", "neg/b.txt": "Bad film."}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    os.link(tmp_path / "pos/a.txt", tmp_path / "link")
    reader = corpus.CategorizedPlaintextCorpusReader(tmp_path, r".*\.txt", cat_pattern=r"(\w+)/")
    assert reader.categories() == ["neg", "pos"]
    assert (len(reader.words()), len(reader.sents()), len(reader.words(categories="pos"))) == (
        9,
        3,
        6,
    )
    assert pickle.loads(pickle.dumps(reader)).words("link")[:2] == ["Good", "film"]
    with pytest.raises(ValueError, match="Did you mean pos"):
        reader.words(categories="poss")


def test_a_mark_and_windows_line_ends(tmp_path):
    (tmp_path / "a.txt").write_bytes("Rain fell.\r\n\r\nIt stopped.\r\n".encode("utf-8-sig"))
    expected = [[["Rain", "fell", "."]], [["It", "stopped", "."]]]
    assert corpus.PlaintextCorpusReader(tmp_path, ".*", encoding="utf8").paras() == expected


def test_tags_trees_and_columns(tmp_path):
    rows = [("1", "I", "PRON"), ("2-3", "can't", "_"), ("2", "ca", "AUX"), ("3", "n't", "PART")]
    lines = ["\t".join([n, word, "_", tag, *"______"]) for n, word, tag in rows]
    (tmp_path / "a.conllu").write_text("\n".join(["# text = I can't", *lines]))
    (tmp_path / "a.pos").write_text("I/prp ran/vbd 1/2/cd\n\nगया/VB\n", "utf-8")
    (tmp_path / "a.mrg").write_text("( (S (NP I)\n (VP ran)))\n(S (VP Go))")
    (tmp_path / "b.mrg").write_text("(S (VP Go))\n(S (VP Go)")
    assert corpus.ConllCorpusReader(tmp_path, r".*\.conllu").words() == ["I", "ca", "n't"]
    tagged = corpus.TaggedCorpusReader(tmp_path, r".*\.pos", tagset="en-ptb")
    assert tagged.tagged_sents(tagset="universal")[0] == [
        ("I", "PRON"),
        ("ran", "VERB"),
        ("1/2", "NUM"),
    ]
    trees = corpus.BracketParseCorpusReader(tmp_path, r".*\.mrg")
    assert [*map(str, trees.parsed_sents("a.mrg"))] == ["(S (NP I) (VP ran))", "(S (VP Go))"]
    with pytest.raises(ValueError, match=r"b\.mrg:2:1"):
        trees.parsed_sents("b.mrg")[0]


def test_a_view_acts_as_a_list_and_reads_only_what_it_must(monkeypatch):
    monkeypatch.setattr(views, "_KEPT", 3)
    rng = random.Random(0)
    for _ in range(500):
        files = {str(n): [rng.random() for _ in range(rng.randrange(4))] for n in range(5)}
        items = [item for own in files.values() for item in own]
        view = views.CorpusView(list(files), files.get)
        key = slice(*rng.choices([None, *range(-9, 12)], k=2), rng.choice([None, 2, -1]))
        assert view[key] == items[key]
        assert [view[i] for i in range(-len(items), len(items))] == items * 2
    assert views.CorpusView(["a", "unread"], {"a": [1, 2]}.__getitem__)[:2] == [1, 2]


def test_english_stop_words_need_no_download(monkeypatch):
    monkeypatch.setattr(sg.data, "path", [])
    reader = corpus.reader.plaintext.StopwordsReader(
        corpus.reader.base.Resource("corpora/stopwords")
    )
    assert {"the", "don't"} < set(reader.words("english"))
    with pytest.raises(LookupError, match="data get stopwords"):
        reader.words("french")


def test_a_view_reads_only_as_far_as_it_must(monkeypatch):
    monkeypatch.setattr(views, "_KEPT", 300)
    rng, made = random.Random(0), []

    def read(size):
        for n in range(size):
            made.append(n)
            yield size, n

    sizes = [0, 64, 1, 500, 0, 128]
    assert views.CorpusView(sizes[3:], read)[:5][4] == (500, 4)
    assert len(made) < 20
    items = [(size, n) for size in sizes for n in range(size)]
    for _ in range(100):
        view = views.CorpusView(sizes, read)
        for _ in range(4):
            start, stop = rng.randrange(-693, 693), rng.randrange(-800, 800)
            assert (view[start:stop:3], view[start]) == (items[start:stop:3], items[start])
        assert (list(view), len(view)) == (items, len(items))


def test_a_file_that_fails_never_passes_for_a_short_one(tmp_path):
    (tmp_path / "a").write_text("dog NN\n\n" * 200 + "cat\n")
    words = corpus.ConllCorpusReader(tmp_path, "a", ["words", "pos"]).words()
    for _ in range(2):
        with pytest.raises(ValueError, match=r"a:401: this line has 1 col"):
            len(words)


def test_toolbox_fields_run_over_lines(tmp_path):
    (tmp_path / "a.dic").write_text("\\lx kaa \n\\ge to\n\ngag\n\\\n\\nt\n\n\\lx b\\c", "utf-8")
    assert corpus.ToolboxCorpusReader(tmp_path).entries("a.dic") == [
        ("kaa", [("ge", "to gag"), ("nt", "")]),
        ("b\\c", []),
    ]
