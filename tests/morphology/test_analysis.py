import random
import subprocess
import sys

import pytest

from syntagma.core import container
from syntagma.core.errors import ArgumentError, ArgumentTypeError, ModelError
from syntagma.morphology import analyze, generate, segment, transducer
from syntagma.morphology.lexicon import Lexicon
from syntagma.morphology.storage import KIND, PATH, VERSION


@pytest.mark.parametrize(
    ("analysis", "forms"),
    [
        ("fox+N+PL", "foxes"),
        ("spy+N+PL", "spies"),
        ("toy+N+PL", "toys"),
        ("goose+N+PL", "geese"),
        ("sheep+N+PL", "sheep"),
        ("index+N+PL", "indexes indices"),
        ("analysis+N+PL", "analyses"),
        ("knife+N+PL", "knives"),
        ("potato+N+PL", "potatoes"),
        ("stomach+N+PL", "stomachs"),
        ("mother-in-law+N+PL", "mothers-in-law"),
        ("policeman+N+PL", "policemen"),
        ("human+N+PL", "humans"),
        ("grandchild+N+PL", "grandchildren"),
        ("child+N+PL+POSS", "children's"),
        ("dog+N+PL+POSS", "dogs'"),
        ("German+PROPN+PL", "Germans"),
        ("dream+V+PAST", "dreamed dreamt"),
        ("travel+V+PAST", "traveled travelled"),
        ("refer+V+PRESPART", "referring"),
        ("offer+V+PRESPART", "offering"),
        ("dye+V+PAST", "dyed"),
        ("panic+V+PAST", "panicked"),
        ("tie+V+PRESPART", "tying"),
        ("singe+V+PRESPART", "singeing"),
        ("outrun+V+PAST", "outran"),
        ("behave+V+PAST", "behaved"),
        ("be+V+PAST", "was were"),
        ("have+V+3SG", "has"),
        ("can+MOD+PAST", "could"),
        ("we+PRON+ACC", "us"),
        ("good+ADJ+COMP", "better"),
        ("big+ADJ+SUP", "biggest"),
        ("well+ADV+SUP", "best"),
    ],
)
def test_both_ways(analysis, forms):
    assert generate(analysis) == forms.split()
    assert all(analysis in analyze(form) for form in forms.split())


def test_likeliest_first():
    assert analyze("foxes") == ["fox+N+PL", "fox+V+3SG"]
    assert set(analyze("flies")) == {"fly+N+PL", "fly+V+3SG"}
    assert [analyze(word)[0] for word in ["saw", "does", "men", "Dogs", "DOGS", "US", "Paris"]] == [
        *["see+V+PAST", "do+V+3SG", "man+N+PL", "dog+N+PL", "dog+N+PL", "US+N+SG", "Paris+PROPN+SG"]
    ]


def test_misspellings_are_rejected():
    wrong = "foxs spys toies runned goed childs stoped tryed beautifuller mother-in-laws"
    assert [word for word in wrong.split() if analyze(word)] == []
    assert analyze("gooses") == ["goose+V+3SG"]
    assert generate("allowlist+V+PAST") == []


def test_guesses():
    assert analyze("unmuting", guess=True) == ["unmute+V+PRESPART"]
    assert analyze("cyberwolves", guess=True) == ["cyberwolf+N+PL"]
    assert analyze("Zyxels", guess=True) == analyze("собаки", guess=True) == []


def test_every_analysis_generates_its_word(story):
    words = {word for word in story.split() if word.isalpha() and word.islower() and analyze(word)}
    assert len(words) > 30
    assert all(word in generate(analysis) for word in words for analysis in analyze(word))


def test_the_transducer_shows_its_path():
    steps = transducer().steps("foxes", "fox+N+PL")
    assert [step.pair for step in steps] == ["f:f", "o:o", "x:x", "+N:e", "+PL:s"]


@pytest.mark.parametrize(
    ("morphemes", "slices"),
    [
        ("fox s", "fox es"),
        ("un happy ness", "un happi ness"),
        ("Un happy ness", "Un happi ness"),
        ("re write ing", "re writ ing"),
        ("re wrote", "re wrote"),
        ("stop ed", "stopp ed"),
        ("teach er s", "teach er s"),
        ("care less ly", "care less ly"),
        ("un believe able", "un believ able"),
        ("modern ize ation", "modern iz ation"),
        ("sing er", "sing er"),
        ("real ly", "real ly"),
        ("geo tag ed", "geo tagg ed"),
        ("un google able", "un googl able"),
        ("mother s in law", "mother s - in - law"),
        ("dog 's", "dog 's"),
    ],
)
def test_segments(morphemes, slices):
    word = slices.replace(" ", "")
    assert segment(word) == morphemes.split()
    assert segment(word, surface=True) == slices.split()


def test_words_that_only_look_derived_stay_whole():
    words = "corner flower mother number uncle under ready early repair boss thing"
    words += " geese seen Texas 1990 собаки"
    assert [word for word in words.split() if segment(word) != [word]] == []


def test_slices_spell_the_word():
    rng = random.Random(0)
    pieces = "un re Over happy try dine stop able ness ly es s ed ing er ie y É İ ß - ' 1".split()
    for _ in range(1500):
        word = "".join(rng.choices(pieces, k=rng.randint(0, 5)))
        slices = segment(word, surface=True)
        assert "".join(slices) == word
        assert all(slices)


def test_bad_input():
    assert analyze("") == analyze("fox+N+PL") == analyze("a" * 100_000, guess=True) == []
    assert segment("un" * 50_000) == ["un" * 50_000]
    with pytest.raises(ArgumentError, match="Did you mean PL"):
        generate("fox+N+PLL")
    for partial, cause in [("fox+PL", "word class"), ("fox+N", "no SG or PL")]:
        with pytest.raises(ArgumentError, match=cause):
            generate(partial)
    with pytest.raises(ArgumentError, match="has no tags"):
        generate("fox")
    with pytest.raises(ArgumentTypeError):
        analyze(["foxes"])


def test_a_model_with_bad_content_is_refused(tmp_path):
    with container.load(PATH, KIND, VERSION) as (data, arrays):
        cut = {name: array[:-1] if "forms" in name else array for name, array in arrays.items()}
        container.save(tmp_path / "bad", KIND, VERSION, data, cut)
    with pytest.raises(ModelError, match="damaged"):
        Lexicon.load(tmp_path / "bad")


def test_the_network_does_not_load_the_transducers():
    script = "import sys, syntagma.morphology.lemmas; assert 'syntagma.fst' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_tags_as_textbooks_write_them():
    assert generate("fox +N +PL") == generate("fox+N+Pl") == generate("fox+n+pl\n") == ["foxes"]
    assert generate("catch +V +PastPart") == ["caught"]


def test_common_words_that_only_look_derived_stay_whole():
    words = "several union letter fury heavy weary champion compliment request literal".split()
    assert [segment(word) for word in words] == [[word] for word in words]
    assert segment("informal") == ["in", "form", "al"]
