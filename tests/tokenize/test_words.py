import random
import unicodedata

import nltk
import pytest

import syntagma as sg
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.tokenize import SentenceTokenizer

PIECES = [
    *"aZ9 .,;:!?'\"-–—_/@#$%&*+=<>()[]\n\r\t\0’“”…。।é猫\u0301\u200d\ufe0f\ud800👩🏽🇮🇳",
    *["n't", "'s", "http://", "www.", ".com", "Mr", "e.g", "cannot", "555-0100", "\n\n", " The "],
]


def noise(seed, count=3000):
    rng = random.Random(seed)
    return ["".join(rng.choices(PIECES, k=rng.randrange(25))) for _ in range(count)]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        (
            "Mail kim@example.org or see https://example.org/a?b=1.",
            "Mail kim@example.org or see https://example.org/a?b=1 .",
        ),
        ("(at https://example.org/A_(b)), ok", "( at https://example.org/A_(b) ) , ok"),
        (
            "<a.b+c@my-host.co.uk>, www.example.org/x!",
            "< a.b+c@my-host.co.uk > , www.example.org/x !",
        ),
        ("见https://example.org/a请看", "见 https://example.org/a 请看"),
        ("We don’t know Ana’s plan.", "We do n’t know Ana ’s plan ."),
        ("We don't know Ana's plan.", "We do n't know Ana 's plan ."),
        ("I wasn’t there", "I was n’t there"),
        ("He shouldn't've; I CAN'T, cannot", "He should n't 've ; I CA N'T , can not"),
        (
            "'Hi,' the dogs' O'Neil said at 5 o'clock",
            "' Hi , ' the dogs ' O'Neil said at 5 o'clock",
        ),
        ("do n't 's the '90s", "do n't 's the '90s"),
        ("Enter the id of part K7M here", "Enter the id of part K7M here"),
        ("Ask the 👩🏽‍🔬!", "Ask the 👩🏽‍🔬 !"),
        ("🇮🇳🇺🇸1️⃣ ❤️👨‍👩‍👧👍🏿", "🇮🇳 🇺🇸 1️⃣ ❤️ 👨‍👩‍👧 👍🏿"),
        ("$3.50, €5,000 or ₹1,00,000 (3.5%).", "$ 3.50 , € 5,000 or ₹ 1,00,000 ( 3.5 % ) ."),
        ("-5 to .5 at 5:30, 1/2 on May 5,2007", "-5 to .5 at 5:30 , 1/2 on May 5 , 2007"),
        ("Dr. Rao, Ph.D., left the U.S. etc.", "Dr. Rao , Ph.D. , left the U.S. etc."),
        ("No. 5 said no. Mr.Lee left.Then", "No. 5 said no . Mr. Lee left . Then"),
        ("a well-known and/or AT&T C++ tool", "a well-known and/or AT&T C++ tool"),
        ("wait...what--no?! @kim #nlp :-)", "wait ... what -- no ? ! @kim #nlp :-)"),
        ("Roe v. Wade, U.S.-led, 5'11\"", "Roe v. Wade , U.S.-led , 5 ' 11 \""),
        ("@_kim @50cent #100Days #1 >:( :o)", "@_kim @50cent #100Days # 1 >:( :o)"),
        (
            "www.a.org?q=1 d'a@a.org _https://a.org/x_",
            "www.a.org?q=1 d'a@a.org _ https://a.org/x _",
        ),
        ("मुझे किताबें पसंद हैं।", "मुझे किताबें पसंद हैं ।"),
        ("गया।", "गया ।"),
        ("हिन्दी भाषा", "हिन्दी भाषा"),
        ("مرحبا، كيف حالك؟", "مرحبا ، كيف حالك ؟"),
        ("cafe\u0301, co\u00adop\u00a0a\0b", "cafe\u0301 , co\u00adop a b"),
        (" \n", ""),
        ("Use .NET, (.Net) or a .bz2 file.", "Use .NET , ( .Net ) or a .bz2 file ."),
        (
            '".gitignore", *.tar.gz, ~/.bashrc .DS_Store',
            '" .gitignore " , * .tar.gz , ~/.bashrc .DS_Store',
        ),
        ('late .Then ok .it was "so".he .I know', 'late . Then ok . it was " so " . he . I know'),
        ("\x1b[1;31mError\x1b[0m: no \x1b[38;5;196mcafé\x1b(B\x1b[m\x1b[K", "Error : no café"),
        ("See \x1b]8;;https://a.org\x1b\\this\x1b]8;;\x07 \x1b[", "See this ["),
    ],
)
def test_words(text, tokens):
    assert sg.word_tokenize(text) == tokens.split()


def test_sentences_of_words():
    text = "Hello! My name is Asha Verma. Today you'll be learning NLTK."
    assert [len(sg.word_tokenize(sentence)) for sentence in sg.sent_tokenize(text)] == [2, 6, 7]


def test_quotes_keep_their_offsets():
    spans = sg.TreebankWordTokenizer().span_tokenize('She typed "done" twice.')
    assert list(spans) == [(0, 3), (4, 9), (10, 11), (11, 15), (15, 16), (17, 22), (22, 23)]


def test_other_languages():
    assert sg.word_tokenize("L'eau jusqu'ici aujourd'hui", "french") == [
        *["L'", "eau", "jusqu'", "ici", "aujourd'hui"]
    ]
    with pytest.raises(ArgumentError, match="Did you mean german"):
        sg.word_tokenize("Hallo", "germen")


def test_plain_english_agrees_with_nltk():
    rng = random.Random(0)
    words = "the dog can't John's we'll well-known 3.5 1,000 $5 20% (so) gonna I'm a/b".split()
    for _ in range(500):
        sentence = " ".join(w + rng.choice(["", "", ",", ";"]) for w in rng.choices(words, k=8))
        sentence += rng.choice([" now.", " now?", " now!"])
        assert sg.word_tokenize(sentence) == nltk.word_tokenize(sentence, preserve_line=True)
        assert sg.wordpunct_tokenize(sentence) == nltk.wordpunct_tokenize(sentence)


@pytest.mark.parametrize(
    "tokenizer",
    [
        sg.TreebankWordTokenizer(),
        sg.TreebankWordTokenizer("french"),
        sg.WordPunctTokenizer(),
        sg.WhitespaceTokenizer(),
        sg.TweetTokenizer(),
        SentenceTokenizer(),
        SentenceTokenizer("german"),
    ],
    ids=repr,
)
def test_tokens_are_ordered_slices_that_lose_only_space(tokenizer):
    for text in noise(1):
        spans = list(tokenizer.span_tokenize(text))
        assert tokenizer.tokenize(text) == [text[start:end] for start, end in spans]
        assert all(start < end for start, end in spans)
        edges = [0, *(edge for span in spans for edge in span), len(text)]
        assert edges == sorted(edges)
        gaps = "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        assert all(unicodedata.category(character) in ("Zs", "Cc") for character in gaps)


def test_the_width_of_a_string_changes_nothing():
    for text in noise(2, 500):
        for wide in "é猫🙂":
            assert sg.word_tokenize(f"{text}\n\n{wide}")[:-1] == sg.word_tokenize(text)


@pytest.mark.parametrize(
    "unit", ["ACGT", "a.", "a-", "a'", "1,", "a@", ".", "(", "://", "a/", "1 ", "\n", "A.\n"]
)
def test_long_runs_finish(unit):
    text = unit * 300_000
    assert "".join(sg.word_tokenize(text)) == "".join(text.split())
    assert "".join("".join(sg.sent_tokenize(text)).split()) == "".join(text.split())


def test_a_long_word_is_one_token():
    assert sg.word_tokenize("ACGT" * 50000) == ["ACGT" * 50000]


@pytest.mark.parametrize("function", [sg.word_tokenize, sg.sent_tokenize, sg.wordpunct_tokenize])
def test_only_text_is_taken(function):
    class Text(str):
        pass

    assert function(Text("word")) == ["word"]
    for wrong in (None, b"bytes", ["word"], float("nan")):
        with pytest.raises(ArgumentTypeError, match="expected text"):
            function(wrong)


def test_terminal_codes_are_space_for_all_but_a_users_pattern():
    text = "\x1b[32m3 passed.\x1b[0m \x1b[1mIt is done.\x1b[0m\n"
    assert sg.sent_tokenize(text) == ["3 passed.", "It is done."]
    assert sg.WhitespaceTokenizer().tokenize(text) == ["3", "passed.", "It", "is", "done."]
    assert sg.regexp_tokenize(text, r"\w+")[0] == "32m3"
    assert next(sg.TreebankWordTokenizer("zh").span_tokenize(text)) == (5, 6)
    assert sg.sent_tokenize("猫.\n\na\x1b[mb\n\na   b\n\nThe end.")[1:3] == ["a\x1b[mb", "a   b"]
    doc = sg.analyze("It \x1b[31mfailed\x1b[0m today.")
    assert "# text = It failed today.\n" in doc.to_conllu()


def test_whitespace_agrees_with_split_across_batches():
    rng = random.Random(0)
    text = "".join(rng.choices(["a", "é’", " ", "\n"], k=90_000)) + " " * 40_000 + "b" * 40_000
    for each in (text, text + " ", "a", " "):
        assert sg.WhitespaceTokenizer().tokenize(each) == each.split()


def test_a_time_keeps_the_period_of_its_suffix():
    assert sg.word_tokenize("at 5:30p.m. or 6a.m. today") == "at 5:30p.m. or 6a.m. today".split()
    assert len(sg.sent_tokenize("Come at 5p.m. on Monday. It is 2.5x. Go.")) == 3


@pytest.mark.parametrize(
    "name",
    ["a.py", "/etc/hosts", "~/src/a.py", "../up", "./.config", r"C:\Users\bo\notes.txt", "/a/b/"],
)
def test_a_path_is_one_token(name):
    text = f"Open ({name}) or {name}. Then stop."
    assert sg.word_tokenize(text) == ["Open", "(", name, ")", "or", name, *". Then stop .".split()]


def test_a_slash_before_a_word_is_no_path():
    assert sg.word_tokenize("this /or that /so/ ./") == "this / or that / so / . /".split()
