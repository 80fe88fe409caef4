import pickle
import random
import re

import nltk
import pytest

import syntagma as sg
from syntagma.core.errors import ArgumentError, ArgumentTypeError

TEXT = "Good muffins cost $3.88\nin New_York.  Please buy me\ntwo of them.\n\nThanks."


@pytest.mark.parametrize(
    ("pattern", "gaps"),
    [(r"\w+", False), (r"\w+|\$[\d.]+|\S+", False), (r"[A-Z]\w+", False), (r"\s+", True)],
)
def test_regexp_agrees_with_nltk(pattern, gaps):
    ours, theirs = (module.RegexpTokenizer(pattern, gaps=gaps) for module in (sg, nltk))
    assert ours.tokenize(TEXT) == theirs.tokenize(TEXT) == sg.regexp_tokenize(TEXT, pattern, gaps)
    assert list(ours.span_tokenize(TEXT)) == list(theirs.span_tokenize(TEXT))


def test_regexp_groups_marks_and_errors():
    assert sg.regexp_tokenize("a-b c", r"\w+(-\w+)*") == ["a-b", "c"]
    assert sg.regexp_tokenize("a,,b", "(,)", gaps=True, discard_empty=False) == ["a", "", "b"]
    assert sg.regexp_tokenize("Ab", re.compile("[a-z]+", re.IGNORECASE)) == ["Ab"]
    for pattern in (r"\w+", r"\b\w+\b"):
        assert sg.regexp_tokenize("हिन्दी भाषा।", pattern) == ["हिन्दी", "भाषा"]
    assert sg.wordpunct_tokenize("हिन्दी भाषा") == ["हिन्दी", "भाषा"]
    with pytest.raises(ArgumentError, match="column 2"):
        sg.RegexpTokenizer("a(")


@pytest.mark.parametrize(
    "tweet",
    [
        "@kim_9: That's sooooo COOL #nlp :-) <3 -> http://example.org/x!!!",
        "Fish &amp; chips ;) it's well-known... call (555) 010-2030 :D",
    ],
)
@pytest.mark.parametrize(
    "options", [{}, {"preserve_case": False, "reduce_len": True, "strip_handles": True}]
)
def test_tweets_agree_with_nltk(tweet, options):
    theirs = [token.strip() for token in nltk.TweetTokenizer(**options).tokenize(tweet)]
    assert sg.TweetTokenizer(**options).tokenize(tweet) == theirs


def test_rewritten_tweets_keep_their_offsets_and_their_numbers():
    text = "@kim nooooo &lt;3 10000 &amp; more"
    tokenizer = sg.TweetTokenizer(reduce_len=True, strip_handles=True)
    assert tokenizer.tokenize(text) == ["nooo", "<3", "10000", "&", "more"]
    assert [text[i:j] for i, j in tokenizer.span_tokenize(text)] == text.split()[1:]


def test_expressions_agree_with_a_plain_search():
    rng = random.Random(0)
    for _ in range(300):
        listed = {"".join(rng.choices("abc", k=rng.randint(2, 4))) for _ in range(4)}
        text = "".join(rng.choices("abc", k=15))
        longest_first = "|".join([*sorted(listed, key=len, reverse=True), "."])
        tokenizer = sg.MWETokenizer(map(tuple, listed), separator="")
        assert tokenizer.tokenize(list(text)) == re.findall(longest_first, text)
        spans = [match.span() for match in re.finditer(longest_first, text)]
        assert list(tokenizer.span_tokenize(list(text))) == spans


def test_expressions_in_a_text():
    tokenizer = sg.MWETokenizer()
    tokenizer.add_mwe(("New", "Delhi"))
    assert tokenizer.tokenize("in New Delhi.") == ["in", "New_Delhi", "."]
    assert list(tokenizer.span_tokenize("in New Delhi.")) == [(0, 2), (3, 12), (12, 13)]
    with pytest.raises(ArgumentTypeError):
        tokenizer.add_mwe("New Delhi")


def test_punkt_learns_abbreviations(tmp_path):
    training = "We saw the spec. in the lab today and then went home for a long rest. " * 3
    training += "Our rest was long and we liked the spec. that our team had made for us. " * 3
    text = "Read the spec. before you start. We like the spec. Our team does not."
    trained = sg.PunktSentenceTokenizer(training)
    assert "spec" in trained.abbreviations
    assert "rest" not in trained.abbreviations
    assert len(sg.PunktSentenceTokenizer().tokenize(text)) == 4
    trained.save(tmp_path / "punkt")
    loaded = sg.PunktSentenceTokenizer.load(tmp_path / "punkt")
    for tokenizer in (trained, loaded, pickle.loads(pickle.dumps(trained))):
        assert list(tokenizer.span_tokenize(text)) == [(0, 32), (33, 50), (51, 69)]


@pytest.mark.parametrize(
    "text",
    [
        "It rained. We left.",
        'She said, "I can\'t pay $5 (or 10%)," and left...',
        "The dogs' bowls cannot be Ana’s; they’re “mine”!",
        "He said 'no' twice--why?",
    ],
)
def test_detokenizing_undoes_tokenizing(text):
    assert sg.TreebankWordDetokenizer().detokenize(sg.word_tokenize(text)) == text


def test_detokenizing_penn_tokens():
    tokens = ["``", "Hi", "''", "-LRB-", "so", "-RRB-"]
    assert sg.TreebankWordDetokenizer().detokenize(tokens, convert_parentheses=True) == '"Hi" (so)'


def test_lines_agree_with_nltk():
    rng = random.Random(0)
    for _ in range(500):
        text = "".join(rng.choices("ab \n", k=rng.randint(0, 8)))
        for blanks in ("discard", "keep", "discard-eof"):
            ours = sg.LineTokenizer(blanks)
            assert ours.tokenize(text) == nltk.LineTokenizer(blanks).tokenize(text)
            assert [text[i:j] for i, j in ours.span_tokenize(text)] == ours.tokenize(text)
