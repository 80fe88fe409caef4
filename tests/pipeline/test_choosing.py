import json
import pickle
import warnings

import pytest

import syntagma as sg
from syntagma.core.errors import LanguageError, LanguageWarning

TEXTS = {
    "en": "The children are playing in the garden.",
    "id": "Anak-anak sedang bermain di kebun karena cuacanya bagus.",
    "zh": "孩子们正在花园里玩。",
    "ko": "아이들이 정원에서 놀고 있다.",
}
FRENCH = "Les enfants jouent dans le jardin depuis ce matin."


def test_auto_gives_what_naming_the_language_gives():
    expected = [sg.analyze(text, lang).to_jsonl() for lang, text in TEXTS.items()]
    auto = pickle.loads(pickle.dumps(sg.Pipeline.load("auto")))
    assert [doc.lang for doc in auto.pipe(TEXTS.values())] == list(TEXTS)
    assert [doc.to_jsonl() for doc in auto.pipe(TEXTS.values())] == expected
    assert [sg.analyze(text, "auto").to_jsonl() for text in TEXTS.values()] == expected
    assert [next(auto.stream(iter(text))).to_jsonl() for text in TEXTS.values()] == expected


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (FRENCH, "French"),
        ("मैं घर जा रहा हूँ।", "Hindi"),
        ("今日は寒いですね。", "Japanese"),
        ("ᏣᎳᎩ ᎦᏬᏂᎯᏍᏗ", "script"),
    ],
)
def test_a_language_with_no_model_is_reported(text, found):
    with pytest.raises(LanguageError, match=found):
        sg.analyze(text, "auto")
    with pytest.warns(LanguageWarning, match=found) as caught:
        assert sg.analyze(text).text == text
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    "text",
    [
        "",
        "12:45",
        "Thanks!",
        "Gabriel García Márquez was born in Aracataca.",
        "Johann Wolfgang von Goethe was born in Germany.",
    ],
)
def test_names_and_scraps_pass_for_english(text):
    with warnings.catch_warnings(action="error"):
        assert sg.analyze(text).lang == sg.analyze(text, "auto").lang == "en"
        assert sg.analyze(FRENCH, "en").lang == "en"


def test_the_command_skips_and_names_what_it_has_no_model_for(syntagma, tmp_path):
    table, out = tmp_path / "posts.csv", tmp_path / "out.jsonl"
    table.write_text("\n".join(["text", TEXTS["zh"], FRENCH, TEXTS["en"]]), "utf-8")
    done = syntagma("analyze", table, "--lang", "auto", "-o", out)
    assert done.returncode == 1
    assert "posts.csv:3: this text looks French" in done.stderr
    written = out.read_text("utf-8")
    assert [json.loads(line).get("lang") for line in written.splitlines()] == ["zh", None]
    assert syntagma("analyze", "--lang", "auto", "-o", out, stdin=FRENCH.encode()).returncode == 1
    assert out.read_text("utf-8") == written


def test_the_command_needs_no_language_for_a_clear_case(syntagma):
    korean = TEXTS["ko"].encode()
    named = syntagma("analyze", "--lang", "ko", stdin=korean)
    assert (syntagma("analyze", stdin=korean).stdout, named.returncode) == (named.stdout, 0)
    french = syntagma("analyze", stdin=FRENCH.encode())
    assert "text that looks French is analysed as English" in french.stderr


def test_an_address_has_no_language_and_kana_are_not_chinese():
    assert sg.analyze("https://example.com/a", "auto").lang == "en"
    with pytest.raises(LanguageError, match="Japanese"):
        sg.analyze("東京大学大学院情報理工学系研究科の教授", "auto")


def test_a_layer_that_one_language_lacks_costs_only_its_documents(syntagma, tmp_path):
    for lang in "en", "zh":
        (tmp_path / f"{lang}.txt").write_text(TEXTS[lang], "utf-8")
    done = syntagma("analyze", tmp_path / "zh.txt", tmp_path / "en.txt", "-o", tmp_path / "o.ptb")
    assert done.returncode == 1
    assert "zh.txt: this model for zh was not trained for constituents" in done.stderr
    assert (tmp_path / "o.ptb").read_text("utf-8").startswith("(ROOT (S (NP (DT The)")


def test_an_index_picks_each_model_and_finds_words_however_they_were_split(syntagma, tmp_path):
    rows = ["她在图书馆买了一本书。", "Ibunya membeli buku itu di pasar.", FRENCH, TEXTS["en"]]
    table, folder = tmp_path / "posts.csv", tmp_path / "index"
    table.write_text("\n".join(["text", *rows]), "utf-8")
    done = syntagma("index", table, "--lang", "auto", "-o", folder)
    assert "posts.csv:4: this text looks French" in done.stderr
    index = sg.CorpusIndex(folder)
    for words in "图书馆", "买了一本书。", "Ibunya membeli", "the garden":
        assert [line.match for line in index.query(words.upper())] == [words]
    assert [len(index.query(words)) for words in ("dipasar", "书馆", "jardin")] == [0, 0, 0]
    (tmp_path / "more.txt").write_text(TEXTS["zh"], "utf-8")
    index.add(tmp_path / "more.txt")
    assert index.query("花园").count() == 1


def test_other_languages_get_universal_tags_from_their_own():
    tagged = sg.pos_tag("Saya membeli buku .".split(), tagset="universal", lang="id")
    assert [tag for _, tag in tagged] == ["PRON", "VERB", "NOUN", "."]
    assert sg.pos_tag(["집에"], lang="ko") == [("집에", "NNG+JKB")]
