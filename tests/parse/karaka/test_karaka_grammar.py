import pickle
import random
from itertools import islice
from xml.etree import ElementTree

import pytest

from syntagma.core.errors import ArgumentTypeError, GrammarError, LimitError
from syntagma.parse import KarakaGrammar, KarakaParser

JAPANESE = """
    postposition: ga o ni de
    endings verb ru: ru
    endings verb rareru passive: rareru
    class transitive: k1 ga, k3 de optional, k2 o
    verbs transitive: tabe mi
    transform passive: k1 ni optional, k2 ga
"""


def test_another_language(tmp_path):
    path = tmp_path / "ja.karaka"
    path.write_bytes(JAPANESE.replace("\n", "\r\n").encode("utf-16"))
    parser = pickle.loads(pickle.dumps(KarakaParser(KarakaGrammar.load(path))))
    for sentence in "sakana o neko ga taberu", "sakana ga neko ni taberareru":
        (only,) = parser.parse(sentence)
        assert only.karakas == {"k1": "neko", "k2": "sakana"}
        assert pickle.loads(pickle.dumps(only)) == only
    assert parser.explain("neko ga miru").expected == ("k2",)


def test_case_endings():
    text = "endings noun: s=nom, m=acc\nnoun: deva\nchart paśyati: k1 nom, k2 acc"
    (only,) = KarakaParser(KarakaGrammar.fromstring(text)).parse("aśvam devas paśyati")
    assert only.karakas == {"k1": "devas", "k2": "aśvam"}


def test_an_extension_replaces_charts_and_leaves_its_base():
    hindi = KarakaGrammar.hindi()
    parser = KarakaParser(hindi.extend("chart खा: k1 0, k2 को\nverbs se-object: सहम"))
    assert parser.parse_one("laṛkā seb khātā hai") is None
    assert parser.parse_one("bacca kutte se sahma").karakas == {"k1": "bacca", "k2": "kutte"}
    assert len(hindi.charts("khā")[0].demands) == 3


@pytest.mark.parametrize(
    ("text", "line", "column", "message"),
    [
        ("\nchrt khā: k1 0", 2, 1, "Did you mean chart"),
        ("chart khā k1 0", 1, 14, "colon"),
        ("chart khā: k1 0,\n  k2 koo", 2, 6, "Did you mean ko"),
        ("chart khā: k1 0 k2 ko", 1, 17, "no comma"),
        ("chart khā: k1 0, k1 ne", 1, 18, "already has k1"),
        ("chart khā: k1", 1, 12, "no vibhakti"),
        ("verbs transitiv: khā", 1, 7, "Did you mean transitive"),
        ("auxiliary after yaa: jā", 1, 17, "no form"),
    ],
)
def test_errors_have_a_place(text, line, column, message):
    with pytest.raises(GrammarError, match=message) as caught:
        KarakaGrammar.hindi().extend(text)
    assert (caught.value.line, caught.value.column) == (line, column)


def test_tags_decide_what_a_word_is():
    tagged = [("zubin", "PROPN"), ("ne", "ADP"), ("śaljam", "NOUN"), ("gaṭkā", "VERB", "gaṭak")]
    assert KarakaParser().parse_one(tagged).karakas == {"k1": "zubin", "k2": "śaljam"}


def test_dropped_karakas():
    solution = KarakaParser(dropped=True).parse_one("seb khāyā")
    assert (solution.karakas, [karaka for _, karaka in solution.unmet]) == ({"k2": "seb"}, ["k1"])


def test_long_and_wrong_input():
    parser = KarakaParser()
    ambiguous = "laṛkā seb khātā hai aur " * 30
    assert len({*islice(parser.parse(ambiguous), 20)}) == 20
    for sentence in "seb " * 100_000, iter(lambda: "seb", None):
        with pytest.raises(LimitError, match="200 words"):
            parser.parse(sentence)
    for wrong in None, b"seb", [1], [["seb", "khāo"]]:
        with pytest.raises(ArgumentTypeError):
            parser.parse(wrong)


def test_any_jumble_gives_trees_or_a_reason():
    words = """rām ne ko kī seb khā khākar khāne gayā hai aur ki jo agar nahīṁ , - ( ) <b>&
        yah acchā madad vālā bhī ke lie kahā us 12""".split()
    rng, parser, solved = random.Random(0), KarakaParser(), 0
    for _ in range(400):
        sentence = rng.choices(words, k=rng.randint(1, 8))
        solution = parser.parse_one(sentence)
        assert (parser.explain(sentence).kind == "parsed") == (solution is not None)
        assert parser.steps(sentence)
        if solution:
            solved += 1
            graph = solution.graph()
            assert len([*graph.triples()]) == len(sentence) - 1
            assert ElementTree.fromstring(solution.to_svg()).tag.endswith("svg")
    assert solved > 20
