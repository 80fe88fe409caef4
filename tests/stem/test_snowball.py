import pytest
import Stemmer

from syntagma.stem import SnowballStemmer, snowball

WITH_DATA = "dutch english french german hindi indonesian italian porter portuguese russian spanish"


@pytest.mark.parametrize("language", WITH_DATA.split())
def test_the_vocabularies(vocabulary, language):
    words, stems = vocabulary(language)
    assert SnowballStemmer(language).stem_all(words) == stems


def test_every_language_takes_the_empty_string():
    assert {"hungarian", "hindi"} <= set(SnowballStemmer.languages)
    assert {SnowballStemmer(language).stem("") for language in SnowballStemmer.languages} == {""}


def test_the_cache_changes_nothing(invented_words):
    words = invented_words * 3
    expected = Stemmer.Stemmer("english", 0).stemWords([word.lower() for word in words])
    assert snowball.EnglishStemmer().stem_all(words) == expected


def test_case_and_apostrophes():
    assert SnowballStemmer("English").stem_all(["RUNNING", "Dog’s"]) == ["run", "dog"]
    assert snowball.GermanStemmer().stem("HÄUSER") == "haus"


def test_stop_words():
    assert SnowballStemmer("english").stem("having") == "have"
    sparing = SnowballStemmer("english", ignore_stopwords=True)
    assert sparing.stem_all(["Having", "saving"]) == ["having", "save"]


def test_stop_words_of_another_language(nltk_file):
    nltk_file("corpora/stopwords")
    assert snowball.GermanStemmer(True).stem_all(["keinen", "Katzen"]) == ["keinen", "katz"]


def test_an_unknown_language():
    with pytest.raises(ValueError, match="Did you mean english"):
        SnowballStemmer("englsh")


@pytest.mark.parametrize(
    ("language", "written", "plain"),
    [
        ("turkish", "KİTAPLARI", "kitapları"),
        ("turkish", "Işıklar", "ışıklar"),
        ("german", "Ha\u0308user", "häuser"),
        ("spanish", "cancio\u0301n", "canción"),
        ("russian", "красныи\u0306", "красный"),
    ],
)
def test_capitals_and_separate_accents_do_not_change_a_stem(language, written, plain):
    assert SnowballStemmer(language).stem(written) == Stemmer.Stemmer(language).stemWord(plain)
