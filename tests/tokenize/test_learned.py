import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate

import numpy as np
import pytest

import syntagma as sg
from syntagma.tokenize import PunktParameters
from syntagma.tokenize.segmenter import Segmenter
from syntagma.tokenize.unspaced import WordCutter, WordList

WORDS = {
    "han": "我们 他 喜欢 图书馆 在 学习 猫 北京 大学 的 朋友 很 高兴 电脑",
    "kana": "私 は 学校 に 行き ました コーヒー を 飲み たい です とても 猫 が",
    "thai": "ฉัน รัก แมว เขา ไป โรงเรียน กิน ข้าว น้ำ ที่ บ้าน วันนี้ ไม่ เพื่อน",
}


def treebank(sentences, misc="_"):
    """A token with a plus sign in it holds several words."""
    lines = []
    for tokens in sentences:
        number = 1
        for token in tokens:
            surface, _, words = token.rpartition("=")
            words = words.split("+")
            if words[1:]:
                span = f"{number}-{number + len(words) - 1}"
                lines.append("\t".join([span, surface or "".join(words), *"_" * 8]))
            for word in words:
                lines.append("\t".join([str(number), word, "_", "X", *"_____", misc]))
                number += 1
        lines.append("")
    return sg.Doc.from_conllu("\n".join(lines) + "\n").columns


def drawn(script, seed, count):
    rng = random.Random(seed)
    return [[*rng.choices(WORDS[script].split(), k=6), "。"] for _ in range(count)]


def trained(script, words=None):
    gold = treebank(drawn(script, 0, 150), "SpaceAfter=No")
    return Segmenter.train([gold], language="und", words=words)


def forms(segmenter, text):
    return segmenter.split(text).forms.strings()


@pytest.mark.parametrize("script", WORDS)
def test_an_unspaced_script_is_learned(script):
    segmenter = trained(script)
    again = Segmenter(**segmenter.settings(), arrays=segmenter.arrays)
    for words in drawn(script, 1, 30):
        assert forms(again, "".join(words)) == words


def test_a_word_list_gives_unseen_words_and_other_forms_of_letters():
    rng, letters = random.Random(0), [chr(0x4E00 + i) for i in range(3000)]
    words = ["".join(rng.choices(letters, k=rng.choice([2, 2, 3]))) for _ in range(4000)]
    listed = WordList(dict.fromkeys(words, 1), variants={"龍": words[-1][0]})
    gold = treebank([rng.choices(words[:2000], k=8) for _ in range(200)], "SpaceAfter=No")
    segmenter = Segmenter.train([gold], language="zh", words=listed)
    unseen = [*words[-30:-1], "龍" + words[-1][1:]]
    assert forms(segmenter, "".join(unseen)) == unseen
    assert segmenter.standard(unseen) == words[-30:]


def test_any_text_is_cut_into_slices_and_its_pieces_agree():
    rng, cutter = random.Random(3), WordCutter(trained("han").arrays)
    pieces = [*"我们他喜欢𠮷กเかカ가aÐ1％%.,' \n\u3000\u0301\ud800😀", "http://a.b/"]
    texts = ["".join(rng.choices(pieces, k=size)) for size in [*range(12)] * 50 + [30_000]]
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(pickle.loads(pickle.dumps(cutter)).split, texts))
    for text, tokens in zip(texts, found, strict=True):
        assert "".join(tokens) == "".join(text.split())
        rows = cutter.word_rows(text)
        assert [text[a:b] for a, b in zip(rows[::3], rows[1::3], strict=True)] == tokens
        assert cutter.split(f"猫。 {text}") == ["猫", "。", *tokens]


@pytest.mark.parametrize(
    ("name", "array"),
    [
        ("words", np.ones(9, np.uint32)),
        ("weights", np.ones((0, 4), np.int8)),
        ("weights", np.ones((9, 3), np.int8)),
        ("steps", np.ones(3, np.float32)),
        ("settings", np.array([1, 99])),
    ],
)
def test_tables_that_do_not_fit_are_refused(name, array):
    with pytest.raises(ValueError, match=r"fit|shape"):
        WordCutter(trained("han").arrays | {f"segmenter/{name}": array})


def test_clitics_are_split_from_unseen_words():
    split = "buku+nya rumah+nya nama+nya ibu+nya mata+nya air+nya tas+nya du=de+le"
    segmenter = Segmenter.train([treebank([split.split(), ["hanya", "dia"]])], language="id")
    words = segmenter.split("Kucingnya hanya du nya 3nya punya-punya")
    assert words.forms.strings() == "Kucing nya hanya de le nya 3nya punya-punya".split()
    assert words.starts.tolist()[:3] == [0, *accumulate([6, 4])]
    assert (words.marks & 1).tolist() == [0, 1, 0, 0, 1, 0, 0, 0]


def test_two_clitics_and_a_listed_exception():
    stems = ["घरा", "राजा", "मुला", "गावा", "झाडा"]
    gold = treebank([[f"{stem}+च्या", f"{stem}+च्या+वर", f"{stem}+वर"] for stem in stems])
    listed = WordList(multiword={"सरोवर": ["सरोवर"]})
    segmenter = Segmenter.train([gold], language="mr", words=listed)
    assert forms(segmenter, "देवाच्यावर नदीवर सरोवर") == "देवा च्या वर नदी वर सरोवर".split()


def test_a_few_slips_make_no_rule():
    plain = [f"{letter}{other}ts" for letter in "abcdefgh" for other in "aeiou"]
    segmenter = Segmenter.train([treebank([["mare+s", "cow+s", *plain]])], language="und")
    assert forms(segmenter, "mares pigs") == ["mares", "pigs"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("thanks alot, atleast I tried", "thanks a lot , at least I tried"),
        ("Its a shame the ITS a team runs", "It s a shame the ITS a team runs"),
        ("its tail and its so-called owner", "its tail and its so - called owner"),
        ("its A grade", "its A grade"),
        ("your not my friend, your dog is", "you r not my friend , your dog is"),
        ("its", "its"),
        ("ask joh...@example.org today", "ask joh...@example.org today"),
        ("wait...now", "wait ... now"),
        ("send a .pdf file", "send a .pdf file"),
        ("----==---- and x-=1", "----==---- and x - = 1"),
    ],
)
def test_english_typed_in_haste(text, expected):
    gold = sg.Doc.from_conllu(
        "1\twell\t_\tX\t_\t_\t_\t_\t_\tSpaceAfter=No\n2\t-\t_\tX\t_\t_\t_\t_\t_\tSpaceAfter=No\n"
        "3\tread\t_\tX\t_\t_\t_\t_\t_\t_\n\n"
    )
    assert forms(Segmenter.train([gold.columns], language="en"), text) == expected.split()


def test_abbreviations_as_parameters():
    parameters = PunktParameters()
    parameters.abbrev_types.add("temp")
    text = "The temp. 5 days ago was high. It fell."
    assert len(sg.PunktSentenceTokenizer().tokenize(text)) == 3
    assert len(sg.PunktSentenceTokenizer(parameters).tokenize(text)) == 2
