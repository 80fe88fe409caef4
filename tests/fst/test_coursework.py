import pytest

from syntagma.fst import FST, TwoLevelRules


@pytest.fixture(scope="module")
def two_level(examples):
    return TwoLevelRules.read(examples / "english.twolc").join(FST.read(examples / "english.lexc"))


@pytest.fixture(scope="module", params=["two-level", "cascade"])
def english(request, examples, two_level):
    return two_level if request.param == "two-level" else FST.read(examples / "english.foma")


@pytest.mark.parametrize(
    ("noun", "plural"), [("fox", "foxes"), ("spy", "spies"), ("toy", "toys"), ("goose", "geese")]
)
def test_plurals(english, noun, plural):
    assert english.generate(f"{noun}+N+PL") == [plural]
    assert f"{noun}+N+PL" in english.analyze(plural)


def test_rejections_and_ambiguity(english):
    assert english.analyze_all(["foxs", "spys", "gooses"]) == [[], [], ["goose+V+3SG"]]
    assert english.analyze("flies") == ["fly+N+PL", "fly+V+3SG"]


@pytest.mark.parametrize("text", ["foxes", "fox+N+PL"])
def test_the_pairs_are_shown(two_level, text):
    assert " ".join(step.pair for step in two_level.steps(text)) == "f:f o:o x:x +:e s:s"


def test_both_kinds_of_rule_give_one_relation(examples, two_level):
    assert two_level.machine.equivalent(FST.read(examples / "english.foma"))


@pytest.mark.parametrize(
    ("language", "analysis", "word", "wrong"),
    [
        ("indonesian", "buku+PL", "buku-buku", "buku-kuda"),
        ("arabic", "k-t-b+CaCaCa", "kataba", "katasa"),
        ("arabic", "d-r-s+maCCuuC", "madruus", "madruub"),
        ("tagalog", "sulat+ACTOR", "sumulat", "umsulat"),
        ("tagalog", "alis+ACTOR", "umalis", "alumis"),
    ],
)
def test_difficult_morphology(examples, language, analysis, word, wrong):
    machine = FST.read(examples / f"{language}.foma")
    assert machine.generate(analysis) == [word]
    assert machine.analyze_all([word, wrong]) == [[analysis], []]
