import runpy
from pathlib import Path

import pytest

import syntagma as sg


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("in New Delhi.", ("New_Delhi", "nominal", None, False)),
        ("He kicked the bucket.", ("kick_the_bucket", "idiom", "semantic", False)),
        ("We looked it up.", ("look_up", "verb-particle", "semantic", True)),
        ("look it up", ("look_up", "verb-particle", "semantic", True)),
        ("kicked the bucket", ("kick_the_bucket", "idiom", "semantic", False)),
        ("They took a long walk.", ("take_walk", "light verb", "statistical", True)),
        ("Stop at the Traffic lights.", ("traffic_light", "nominal", "semantic", False)),
        ("It is on top of the box.", ("on_top_of", "prepositional", "semantic", False)),
        ("It was an ad hoc rule.", ("ad_hoc", "idiom", "lexical", False)),
        ("By and large, it works.", ("by_and_large", "idiom", "syntactic", False)),
    ],
)
def test_types(text, expected):
    assert [(*found[:3], found.has_gap) for found in sg.mwe.find(sg.analyze(text))] == [expected]


def test_your_own_lexicon(tmp_path):
    sg.mwe.Lexicon(["spill the beans"]).save(tmp_path / "own")
    doc = sg.analyze("Kim spilled all the beans. Sam spilled tea when the beans fell.")
    (found,) = sg.mwe.find(doc, sg.mwe.Lexicon.load(tmp_path / "own"))
    assert [token.index for token in found.tokens] == [1, 3, 4]


def test_streusle(data_folder):
    score = runpy.run_path(str(Path(__file__).parents[1] / "training/multiwords/streusle.py"))[
        "score"
    ]
    assert score(data_folder / "mwe/streusle-dev.vis.xz").f1 > 0.5


def test_entries_match_as_typed_and_survive_saving(tmp_path):
    lexicon = sg.mwe.Lexicon(["five o’clock", sg.mwe.Entry(("New York", "minute"))])
    lexicon.save(tmp_path / "own.mwe")
    assert list(sg.mwe.Lexicon.load(tmp_path / "own.mwe")) == list(lexicon)
    found = sg.mwe.find(sg.analyze("At five o’clock it took a New York minute."), lexicon)
    assert [each.lemma for each in found] == ["five_o'clock", "new_york_minute"]


@pytest.mark.parametrize(
    ("heads", "expected"), [([2, 0, 4, 2, 2], ["look_up"]), ([2, 0, 4, 2, 4], [])]
)
def test_a_particle_counts_only_under_its_own_verb(heads, expected):
    words = zip("I look the word up".split(), "PRON VERB DET NOUN ADP".split(), heads, strict=True)
    lines = (
        f"{n}\t{word}\t{word}\t{tag}\t_\t_\t{head}\tdep\t_\t_\n"
        for n, (word, tag, head) in enumerate(words, 1)
    )
    doc = sg.Doc.from_conllu("".join(lines))
    assert [found.lemma for found in sg.mwe.find(doc)] == expected
