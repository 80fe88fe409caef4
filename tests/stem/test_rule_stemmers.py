import random
import re

import pytest

from syntagma.core.errors import ArgumentError, LimitError
from syntagma.stem import LancasterStemmer, PorterStemmer, RegexpStemmer, SnowballStemmer

MODES = ["NLTK_EXTENSIONS", "MARTIN_EXTENSIONS", "ORIGINAL_ALGORITHM"]


@pytest.fixture(scope="module")
def peer():
    return pytest.importorskip("nltk.stem")


def test_the_classroom_comparison():
    words = ["writing", "dying", "generously", "news"]
    original = PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM)
    assert original.stem_all(words) == ["write", "dy", "gener", "new"]
    assert PorterStemmer().stem_all(words) == ["write", "die", "gener", "news"]
    assert LancasterStemmer().stem_all(words) == ["writ", "dying", "gen", "new"]
    assert SnowballStemmer("english").stem_all(words) == ["write", "die", "generous", "news"]
    assert RegexpStemmer("ing$").stem("writing") == "writ"


@pytest.mark.parametrize("mode", MODES)
def test_porter_on_a_very_long_word(mode):
    assert PorterStemmer(mode).stem("he" + "y" * 1500) == "he" + "y" * 1499 + "i"


def test_lancaster_on_a_very_long_word():
    assert LancasterStemmer().stem("ab" + "e" * 1_000_000) == "ab"


def test_the_original_porter_matches_its_vocabulary(vocabulary):
    words, stems = vocabulary("porter")
    assert PorterStemmer("ORIGINAL_ALGORITHM").stem_all(words) == stems


@pytest.mark.parametrize(("mode", "name"), [(mode, mode.split("_")[0].lower()) for mode in MODES])
def test_porter_matches_the_published_outputs(nltk_file, mode, name):
    words = nltk_file("stemmers/porter_test/porter_vocabulary.txt").read_text().splitlines()
    stems = nltk_file(f"stemmers/porter_test/porter_{name}_output.txt").read_text().splitlines()
    assert PorterStemmer(mode).stem_all(words) == stems


@pytest.mark.parametrize("mode", MODES)
def test_porter_agrees_with_nltk(peer, invented_words, mode):
    ours, theirs = PorterStemmer(mode), peer.PorterStemmer(mode)
    for word in invented_words:
        assert ours.stem(word) == theirs.stem(word.lower()), word
    for word in invented_words[:3000]:
        assert ours.stem(word, to_lowercase=False) == theirs.stem(word, to_lowercase=False), word


@pytest.mark.parametrize("prefixes", [False, True])
def test_lancaster_agrees_with_nltk(peer, invented_words, prefixes):
    ours, theirs = (kind(None, prefixes) for kind in (LancasterStemmer, peer.LancasterStemmer))
    for word in invented_words:
        assert ours.stem(word) == theirs.stem(word), word


def test_lancaster_agrees_with_nltk_on_real_words(peer, vocabulary):
    words = vocabulary("english")[0][::3]
    assert LancasterStemmer().stem_all(words) == list(map(peer.LancasterStemmer().stem, words))


def test_lancaster_agrees_with_nltk_on_random_rules(peer):
    rng = random.Random(0)

    def letters(least, most):
        return "".join(rng.choices("abey", k=rng.randint(least, most)))

    def rule():
        cut = rng.randint(1, 4)  # It adds fewer than it cuts, so that stemming ends.
        intact, end = rng.choice(["", "*"]), rng.choice([">", ".", ""])
        return f"{letters(1, 3)}{intact}{cut}{letters(0, cut - 1)}{end}"

    for _ in range(150):
        rules, words = tuple(rule() for _ in range(8)), [letters(1, 9) for _ in range(40)]
        theirs = peer.LancasterStemmer(rules)
        assert LancasterStemmer(rules).stem_all(words) == list(map(theirs.stem, words)), rules


def test_regexp_agrees_with_nltk(peer, invented_words):
    for pattern, least in [("ing$|s$|e$|able$", 4), (re.compile("^kilo|l+", re.I), 0), ("y*", 9)]:
        theirs = list(map(peer.RegexpStemmer(pattern, least).stem, invented_words[:3000]))
        assert RegexpStemmer(pattern, min=least).stem_all(invented_words[:3000]) == theirs


def test_steps():
    assert PorterStemmer().steps("Generalizations") == [
        ("1a", "s → ∅", "generalization"),
        ("2", "(m>0) ization → ize", "generalize"),
        ("3", "(m>0) alize → al", "general"),
        ("4", "(m>1) al → ∅", "gener"),
    ]
    assert LancasterStemmer(strip_prefix_flag=True).steps("microwaves") == [
        ("prefix", "micro- → ∅", "waves"),
        ("s*1>", "-s → ∅", "wave"),
        ("e1>", "-e → ∅", "wav"),
    ]
    assert RegexpStemmer("^un|ing$").steps("undoing") == [("un", 0, "doing"), ("ing", 4, "do")]


@pytest.mark.parametrize(
    "stemmer", [PorterStemmer(), LancasterStemmer(), RegexpStemmer("s|ed$", 4)]
)
def test_steps_end_at_the_stem(stemmer, invented_words):
    for word in map(str.lower, invented_words[:2000]):
        assert [word, *(row[-1] for row in stemmer.steps(word))][-1] == stemmer.stem(word)


def test_bad_settings():
    with pytest.raises(ValueError, match="Did you mean ORIGINAL_ALGORITHM"):
        PorterStemmer("original_algorithm")
    with pytest.raises(ValueError, match="rule 2: 'ing>3' is not a rule"):
        LancasterStemmer(["s1.", "ing>3"])
    with pytest.raises(ArgumentError, match="column 1 of the pattern"):
        RegexpStemmer("(ing")


@pytest.mark.parametrize("rule", ["s0>", "s1s>", "s0ssssssssss>"])
def test_rules_that_never_stop(rule):
    with pytest.raises(LimitError, match=f"the rule {rule} fires without end"):
        LancasterStemmer([rule]).stem("cats")


def test_rules_can_be_replaced():
    stemmer = LancasterStemmer()
    stemmer.parseRules(("ssen4.",))
    assert stemmer.stem_all(["kindness", "writing"]) == ["kind", "writing"]
