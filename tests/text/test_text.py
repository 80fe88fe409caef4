import random

import nltk
import pytest

import syntagma as sg
from syntagma.text import keyness, lexical_diversity, readability
from syntagma.text.measures import syllables

WORDS = random.Random(0).choices("a A b c dd e f ,".split(), k=400)


def test_concordance_is_as_in_nltk_and_says_what_it_hides(capsys):
    ours, theirs = sg.Text(WORDS), nltk.Text(WORDS)
    expected = [line[:4] for line in theirs.concordance_list("a", lines=1000)]
    assert [line[:4] for line in ours.concordance_list("a")] == expected
    assert len(ours.concordance("a")) == 25
    assert f"25 of {len(expected)} matches" in capsys.readouterr().out


def test_similar_by_its_definition():
    words = ["*", *(word.lower() for word in WORDS if word.isalpha()), "*"]
    contexts = {
        word: {(x, z) for x, y, z in sg.trigrams(words) if y == word} for word in set(words)
    }
    expected = {w: n for w, own in contexts.items() if w != "a" and (n := len(own & contexts["a"]))}
    assert dict(sg.Text(WORDS).similar("A")) == expected
    assert sg.Text(WORDS).similar("absent") == []


def test_neighbours():
    text = sg.Text(("the cat sat down . the dog sat down . we eat hot soup . " * 5).split())
    assert text.neighbours("cat")[0][0] == "dog"


@pytest.mark.parametrize("pattern", ["<a> (<.*>) <b>", "<[aA]>{2,}", "<c|dd><.*>*?<f>", "<zz>"])
def test_findall_is_as_in_nltk(pattern):
    assert sg.Text(WORDS).findall(pattern) == nltk.text.TokenSearcher(WORDS).findall(pattern)


def test_a_collection():
    texts = [["a", "b"], ["a", "c", "c"]]
    assert sg.TextCollection(texts).tf_idf("c", texts[1]) == nltk.TextCollection(texts).tf_idf(
        "c", texts[1]
    )


def test_measures():
    words = [word.lower() for word in WORDS if word.isalpha()]
    windows = [len(set(window)) / 10 for window in sg.ngrams(words, 10)]
    assert lexical_diversity(WORDS, window=10).mattr == pytest.approx(sum(windows) / len(windows))
    assert lexical_diversity("a b a a b a").mtld == 3
    assert readability("The cat sat on the mat.")[:2] == pytest.approx((116.145, -1.45))
    assert [*map(syllables, "make table walked wanted boxes radio being nation".split())] == [
        1,
        2,
        1,
        2,
        2,
        3,
        2,
        2,
    ]
    first, last = keyness({"x": 10, "y": 90}, {"x": 990, "y": 998_910})
    assert (first.word, round(first.likelihood, 3), last.likelihood < 0) == ("x", 73.417, True)


def test_generate_follows_the_trigrams(capsys):
    text = sg.Text("We bake bread . We sell bread . They bake pies .".split())
    made = text.generate(12, text_seed=["They"])
    assert capsys.readouterr().out == made + "\n"
    words = made.split()
    assert (len(words), words[:4]) == (12, ["They", "bake", "pies", "."])
    assert " ".join(words[4:8]) in " ".join(text)
    assert text.generate(50) == text.generate(50) != text.generate(50, random_seed=1)


def test_contexts_say_why_a_word_has_none():
    with pytest.raises(ValueError, match="only for words of letters"):
        sg.Text(["a", "million-dollar", "deal"]).common_contexts(["million-dollar"])


def test_a_count_follows_a_change_of_the_tokens():
    text = sg.Text(["a", "b", "a"])
    assert [text.count("a"), text.vocab()["a"], text.count("a")] == [2, 2, 2]
    text.tokens[1] = "a"
    assert text.count("a") == 3


def test_an_accent_may_be_typed_either_way():
    text = sg.Text(["the", "Café", "is", "the", "cafe\u0301", "is", "the", "bar", "is"])
    assert text.offsets("cafe\u0301", ignore_case=True) == [1, 4]
    assert text.similar("cafe\u0301") == [("bar", 1)]
