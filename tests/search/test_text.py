import pickle
import random
import unicodedata

import pytest

from syntagma.search import SearchIndex

MIXED = {
    "en": "The colours of non-linear boundary-layers were analysed in a naïve café.",
    "zh": "我昨天去了北京图书馆看书。",
    "ja": "東京の大学でコンピュータを勉強しています。",
    "ko": "나는 어제 도서관에서 책을 읽었다.",
    "hi": "लड़कियों ने किताबें पढ़ीं।",
    "th": "ฉันชอบกินข้าวผัด",
    "ru": "Мы читали интересные книги.",
    "id": "Harga mobil itu murah.",
    "stop": "To be, or not to be",
}
QUERIES = {
    "en": "color nonlinear linear LAYER analyzing naive cafe ＣＡＦÉ bound\xadary",
    "zh": "图书馆 书 北京",
    "ja": "勉強 コンピュータ ｺﾝﾋﾟｭｰﾀ",
    "ko": "도서관 책이 " + unicodedata.normalize("NFD", "도서관"),
    "hi": "लड़की किताब",
    "th": "ข้าวผัด",
    "ru": "КНИГА",
    "id": "murah",
    "stop": "to.be.or.not",
}


@pytest.mark.parametrize("language", [None, "en"])
def test_every_script_is_found_in_one_index(language):
    index = SearchIndex.build(MIXED, language=language)
    for name, queries in QUERIES.items():
        for query in queries.split():
            [hit] = index.search(query, 1)
            assert (query, hit.id) == (query, name)
            assert hit.snippet.matches


@pytest.mark.parametrize(
    "spellings", ["U.S.A. USA u.s.a", "Ph.D. PhD", "AT&T at&t", "1,250,000 1250000", "C++", "c#"]
)
def test_a_word_with_marks_meets_its_other_spellings(spellings):
    texts = {each: f"It was ({each}), they said." for each in spellings.split()}
    index = SearchIndex.build(texts | {"other": "Vitamin C at 1,25 u ph t"})
    for query in texts:
        found = {hit.id: hit.text[slice(*hit.snippet.matches[0])] for hit in index.search(query)}
        assert found == {each: each.removesuffix(".") for each in texts}


def test_marks_between_whole_words_still_part_them():
    terms = SearchIndex.build([], stop_words=False, stem=False).terms
    assert terms("\x1b[32mgreen\x1b[0m") == ["green"]
    assert terms("go.Now 3.5 1,2345 x+y a#b") == "go now 3 5 1 2345 x y a b".split()


def test_the_language_is_that_of_the_documents():
    texts = ["Anak-anak sedang menuliskan surat untuk gurunya.", "Harga beras di pasar naik lagi."]
    index = SearchIndex.build([])
    index.add(enumerate(texts))
    assert (index.language, index.terms("yang ditulis")) == ("id", ["tulis"])
    assert index.search("ditulis")[0].id == 0
    assert SearchIndex.build({1: "cheap pills", 2: "die"}).language == "en"


def test_stems_and_stop_words_can_be_turned_off():
    index = SearchIndex.build(MIXED, stem=False, stop_words=False)
    assert index.terms("The layers") == ["the", "layers"]
    assert SearchIndex.build(MIXED, stop_words=iter(["Layers"])).terms("The layers") == ["the"]


@pytest.mark.parametrize(
    "query", ['"cheap', "cheap:*", "-cheap AND (", "[cheap]^~\\", "\0cheap\ud800"]
)
def test_punctuation_in_a_query_means_nothing(query):
    index = SearchIndex.build({1: "cheap pills \udc80", 2: "dear and good"})
    assert index.search(query) == index.search("cheap") != []


def test_a_snippet_is_a_slice_with_the_most_of_the_query():
    text = (
        "A wing. "
        + "Nothing happens here. " * 500
        + "Then the wings stalled. "
        + "So ends it. " * 99
    )
    [hit] = SearchIndex.build({1: text}).search("wing stall")
    for each in hit, pickle.loads(pickle.dumps(hit)):
        assert (each, each.text) == (hit, text)
        assert each.snippet.startswith("Then the wings stalled.")
        assert [text[a:b] for a, b in each.snippet.matches] == ["wings", "stalled"]


def test_snippets_of_any_text():
    rng, pieces = random.Random(0), [*"ab图书 \n.-\u0301😀", "non-", "x" * 200, " the "]
    texts = ["".join(rng.choices(pieces, k=rng.randrange(300))) for _ in range(100)]
    index = SearchIndex.build(enumerate(texts), language="en")
    for hits in index.search_many([each[5:20] for each in texts[:40]]):
        for hit in hits:
            snippet = hit.snippet
            assert snippet == texts[hit.id][snippet.start : snippet.end]
            edges = [snippet.start, *(at for span in snippet.matches for at in span), snippet.end]
            assert len(edges) > 2
            assert edges == sorted(edges)


def test_text_stays_text():
    hits = SearchIndex.build({"<i>": "<script>alert(1)</script> & \x1b[2J"}).search("alert")
    assert "&lt;script&gt;<mark>alert</mark>" in hits._repr_html_()
    assert "<i>" not in hits[0]._repr_html_()
    assert "\x1b" not in repr(hits)


def test_one_document_by_id_and_text():
    index = SearchIndex.build({"a": "old"})
    index.update("a", "new")
    index.add(2, "")
    assert list(index.items()) == [("a", "new"), (2, "")]
