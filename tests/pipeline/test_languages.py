import pickle
import re
from itertools import accumulate, pairwise

import pytest

import syntagma as sg
from syntagma.data import shipped_model

TEXTS = {
    "id": "Ibunya membeli buku-buku itu. Apakah kamu melihat sepedaku?\n",
    "zh": "他说：“明天见。”我们在Google工作了3.5年，你呢？請問火車站在哪裡？",
    "ko": "나는 어제 친구와 영화를 봤어요. 그는 'AI'를 좋아한다.\n\n",
}


def words(text, lang, field="text"):
    return " ".join(getattr(token, field) for token in sg.analyze(text, lang))


@pytest.mark.parametrize("text", ["我 喜欢 猫", "我喜欢猫", "我喜歡貓"])
def test_coursework_chinese(text):
    assert words(text, "zh", "upos") == "PRON VERB NOUN"
    assert words(text, "Chinese", "deprel") == "nsubj root obj"


def test_coursework_korean():
    school, went = sg.analyze("학교에 갔다", "ko")
    assert (school.lemma, school.xpos) == ("학교+에", "NNG+JKB")
    assert (went.lemma, went.xpos[:7], went.upos) == ("가+았+다", "VV+EP+E", "VERB")
    assert school.head == went


def test_indonesian_clitics_and_lemmas():
    text = "Jerapahnya hanya membaca buku-buku di sekolah suku itu, bukan di rumahku"
    found = "Jerapah nya hanya membaca buku-buku di sekolah suku itu , bukan di rumah ku"
    assert words(text, "id") == found
    assert words(text, "id", "lemma").split()[3:5] == ["baca", "buku"]
    assert "\n1-2\tJerapahnya\t" in sg.analyze(text, "id").to_conllu()


def test_chinese_mixed_with_other_text():
    text = "公司于２０２３年发布了iPhone 15，涨了3.5%，请看https://example.org/a?b=1。"
    found = (
        "公司 于 ２０２３ 年 发布 了 iPhone 15 ， 涨 了 3.5% ， 请 看 https://example.org/a?b=1 。"
    )
    assert words(text, "zh") == " ".join(sg.word_tokenize(text, "zh")) == found
    assert words("我們學習語言", "zh") == "我們 學習 語言"


def test_korean_quotes_and_latin_words():
    assert words("'사랑'을 XML로 썼다", "ko") == "' 사랑 ' 을 XML로 썼다"
    assert words("XML로 https://example.org", "ko", "lemma") == "XML+로 https://example.org"


@pytest.mark.parametrize("lang", TEXTS)
def test_pieces_equal_the_whole(lang):
    def rows(docs):
        return [(t.text, t.lemma, t.upos, t.deprel) for doc in docs for t in doc]

    pipeline = pickle.loads(pickle.dumps(sg.Pipeline.load(lang)))
    text = TEXTS[lang] * (40_000 // len(TEXTS[lang]))
    pieces = list(pipeline.stream(text[i : i + 777] for i in range(0, len(text), 777)))
    assert len(pieces) > 1
    assert rows(pieces) == rows([pipeline(text)])


@pytest.mark.parametrize("lang", TEXTS)
@pytest.mark.parametrize("text", ["", " \n", "-nya", "\ud800😀\u0301가", "가" * 500, "猫" * 3000])
def test_odd_text_is_kept(lang, text):
    assert "".join(token.text for token in sg.analyze(text, lang)) == text.strip()


@pytest.mark.parametrize("lang", TEXTS)
def test_conllu_is_valid(lang, validate):
    validate(sg.analyze(TEXTS[lang], lang).to_conllu())


def test_the_three_are_small():
    assert sum(shipped_model(lang).stat().st_size for lang in TEXTS) < 9_000_000


@pytest.mark.parametrize(
    ("lang", "name", "least"),
    [
        ("ko", "ko_gsd-dev", {"Words": 99, "UPOS": 93.5, "Lemmas": 92.5, "LAS": 74}),
        # An older standard, with no clitics split off and other relations.
        ("id", "id_gsd2017-nc-train", {"Tokens": 99, "UPOS": 84.5, "UAS": 71}),
    ],
)
def test_scores_on_text_that_was_not_trained_on(data_folder, lang, name, least):
    gold = sg.read_conllu(data_folder / "ud" / f"{name}.conllu.xz")
    scores = sg.Pipeline.load(lang).evaluate(gold)
    assert [name for name in least if 100 * scores[name].f1 < least[name]] == []


def test_chinese_words_in_another_standard_and_script(nltk_file):
    def spans(words):
        return set(pairwise([0, *accumulate(map(len, words))]))

    trees = nltk_file("corpora/sinica_treebank/parsed").read_text("utf-8").splitlines()
    sentences = [re.findall(r":([^:|()]+)[|)]", tree) for tree in trees[5000:6000]]
    gold = spans([word for sentence in sentences for word in sentence])
    found = spans(sg.word_tokenize("\n".join(map("".join, sentences)), "zh"))
    assert 2 * len(gold & found) / (len(gold) + len(found)) > 0.8


def test_a_korean_stop_needs_no_space_after_it():
    text = "친구가 집에 왔다.그리고 한.미 회담을 봤다."
    assert sg.sent_tokenize(text, "korean") == ["친구가 집에 왔다.", "그리고 한.미 회담을 봤다."]
    assert [token.text for token in sg.analyze(text, "ko")][2:6] == ["왔다", ".", "그리고", "한.미"]
