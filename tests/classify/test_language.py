import lzma
import math
import pickle
import random
import unicodedata
from collections import Counter

import numpy as np
import pytest

from syntagma.classify import LanguageIdentifier, identify_language
from syntagma.classify._kernels.languages import words
from syntagma.classify.language import SHIPPED
from syntagma.classify.spelling import Profile
from syntagma.core import container
from syntagma.core.errors import ModelError, SyntagmaError

SENTENCES = {
    "ar": "أين محطة القطار؟",
    "de": "Die Straße ist heute gesperrt.",
    "el": "Πού είναι ο σταθμός;",
    "en": "I can't find my keys.",
    "fi": "Juna lähtee kahdeksalta.",
    "hi": "बाज़ार यहाँ से कितनी दूर है?",
    "id": "Saya tidak bisa datang karena mobilnya rusak.",
    "ja": "駅はどこですか。",
    "ko": "기차역이 어디에 있어요?",
    "mr": "बाजार इथून किती लांब आहे?",
    "pt": "Você já comeu alguma coisa?",
    "sw": "Watoto wanacheza nje.",
    "th": "สถานีรถไฟอยู่ที่ไหน",
    "tr": "İstasyon nerede, biliyor musun?",
    "uk": "Де знаходиться вокзал?",
    "vi": "Nhà ga ở đâu vậy?",
    "zh": "請問火車站在哪裡？",
}


@pytest.mark.parametrize(("code", "text"), SENTENCES.items())
def test_a_sentence_however_it_is_typed(code, text):
    address = " https://example.org/the/best/of/the/year @the_one_and_only 😀"
    for variant in text, text.upper(), unicodedata.normalize("NFD", text), text + address:
        assert identify_language(variant) == code
    assert identify_language(f"{text} " * 5000) == code


@pytest.mark.parametrize(
    "text", ["", " \n", "12:45 + 3", "😀❤️", "\ud800\0", "ᚠᚢᚦ", "www.example.org"]
)
def test_no_known_letters(text):
    identifier = LanguageIdentifier()
    assert (identifier.identify(text), identifier.rank(text), identifier.steps(text)) == (
        None,
        [],
        [],
    )


def test_words():
    assert words("L'été, STRAßE 3x猫a e\u0301") == ["l", "été", "strasse", "x", "猫", "a", "é"]


def test_ranking_restricting_and_steps():
    every, text = LanguageIdentifier(), "no me gusta"
    ranked = every.rank(text, None)
    assert ranked[0][:2] == ("es", "Spanish")
    assert sum(guess.probability for guess in ranked) == pytest.approx(1)
    first, second, _ = np.sum([row[1:] for row in every.steps(text)], 0)
    assert math.exp(first - second) == pytest.approx(ranked[0][2] / ranked[1][2])
    assert LanguageIdentifier(["German", "pt"]).languages == {"de": "German", "pt": "Portuguese"}
    assert identify_language(text, languages=iter(["de", "pt"])) == "pt"
    with pytest.raises(SyntagmaError, match="no language 'xx'"):
        every.restrict(["xx"])
    with pytest.raises(SyntagmaError, match="Decode"):
        identify_language(b"bytes")
    assert SHIPPED.stat().st_size < 1_500_000


def spelled(profile, word):
    padded = f" {word} "
    grams = (
        padded[max(end - n, 0) : end]
        for end in range(2, len(padded) + 1)
        for n in range(1, min(end, 4) + 1)
    )
    return sum(profile.ngrams.get(gram, 0) for gram in grams) - 14 * (len(word) + 1)


@pytest.mark.parametrize("seed", range(5))
def test_scores_are_a_mixture_of_a_list_and_a_spelling_model(seed):
    rng = random.Random(seed)

    def word():
        return "".join(rng.choices("ab", [3, 1], k=rng.randint(1, 4)))

    profiles = {name: Profile.of(Counter(word() for _ in range(40)), 5, 25) for name in "pq"}
    identifier = LanguageIdentifier.from_profiles(profiles)
    every = [f"{n:b}"[1:].translate({48: "a", 49: "b"}) for n in range(2, 2**12)]

    def share(profile, word):
        return math.exp(spelled(profile, word)) + math.exp(profile.words.get(word, -math.inf))

    assert 0.93 < sum(share(profiles["p"], each) for each in every) <= 1
    for each in every[:30] * 2:
        found = {guess.language: guess.probability for guess in identifier.rank(each)}
        wanted = math.log(share(profiles["p"], each) / share(profiles["q"], each))
        assert math.log(found["p"] / found["q"]) == pytest.approx(wanted, abs=0.7)


def test_a_users_languages(tmp_path):
    texts = {
        "tok": "mi moku e kili. sina toki pona tawa mi",
        "tlh": ["nuqneH", "tlhIngan Hol vIjatlh"],
    }
    identifier = LanguageIdentifier.train(texts)
    identifier.save(tmp_path / "m")
    for copy in LanguageIdentifier.load(tmp_path / "m"), pickle.loads(pickle.dumps(identifier)):
        assert [copy.identify("sina pilin pona"), copy.identify("Hol Dajatlh")] == ["tok", "tlh"]
    for bad, message in [
        ({}, "no examples"),
        ({"a": "x"}, "every example"),
        ({"a": "x", "b": "1"}, "no letters"),
    ]:
        with pytest.raises(SyntagmaError, match=message):
            LanguageIdentifier.train(bad)
    with container.load(tmp_path / "m", "language identifier", 1) as (rows, arrays):
        container.save(tmp_path / "n", "language identifier", 1, rows[:1], arrays)
    with pytest.raises(ModelError, match="damaged"):
        LanguageIdentifier.load(tmp_path / "n")


def test_tatoeba(data_folder):
    codes = dict(
        zip(
            "deu fra spa ind hin mar cmn jpn kor".split(),
            "de fr es id hi mr zh ja ko".split(),
            strict=True,
        )
    )
    with lzma.open(data_folder / "mt/tatoeba-dev.tsv.xz", "rt", encoding="utf-8") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines]
    assert np.mean([identify_language(row[1]) == "en" for row in rows]) >= 0.97
    assert np.mean([identify_language(row[2]) == codes[row[0]] for row in rows]) >= 0.97
