import pytest

from syntagma.morphology.lemmas import Dictionary, LemmaTables
from syntagma.morphology.morphemes import Morphemes

NOUNS = ["학교", "친구", "나라", "바다", "의자", "나무"]
WORDS = [
    *(
        (f"{n}{p}", f"NNG+{t}", f"{n}+{p}")
        for n in NOUNS
        for p, t in [("에", "JKB"), ("를", "JKO")]
    ),
    *((noun, "NNG", noun) for noun in ["시계", "모자", "구두", "우유"]),
    ("바다나라", "NNG+NNG", "바다+나라"),
    ("갔다", "VV+EP+EF", "가+았+다"),
    ("나온", "VV+ETM", "나오+ㄴ"),
    ("다가가는", "VV+ETM", "다가가+는"),
    ("사는", "VV+ETM", "사+는"),
    ("먹었다", "VV+EP+EF", "먹+었+다"),
    ("2009년", "SN+NNB", "2009+년"),
]


@pytest.mark.parametrize(
    ("form", "tag", "lemma"),
    [
        *WORDS,
        ("기차에", "NNG+JKB", "기차+에"),
        ("학교친구를", "NNG+NNG+JKO", "학교+친구+를"),
        ("도서관의자", "NNG+NNG", "도서관+의자"),
        ("돌아온", "VV+ETM", "돌아오+ㄴ"),
        ("17년", "SN+NNB", "17+년"),
        ("나무를", "UNSEEN", "나무+를"),
        ("가" * 50, "NNG", "가" * 50),
        ("", "NNG", ""),
    ],
)
def test_morphemes_of_seen_and_unseen_words(form, tag, lemma):
    assert Morphemes.train(WORDS, {"NNG": ["도서관"]}).compile()(tag)(form) == lemma


def test_only_joined_lemmas_are_learned_as_morphemes():
    def tables(words):
        return LemmaTables.train([(f, ("X", t), x) for f, t, x in words], dictionary=Dictionary())

    assert tables(WORDS).morphemes
    assert not tables([("cats", "NNS", "cat"), ("c++", "NNP", "c++")]).morphemes


def test_costs_that_do_not_fit_are_refused():
    with pytest.raises(ValueError, match="do not fit"):
        Morphemes.train(WORDS, {})._replace(steps=[[0]]).compile()
