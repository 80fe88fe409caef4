import unicodedata
from itertools import permutations
from pathlib import Path
from runpy import run_path

import pytest

from syntagma.parse import KarakaGrammar, KarakaParser

EAT = "chart khā: k1 ∅, k2 ∅|ko, k3 se optional"


@pytest.fixture(scope="module")
def parser():
    return KarakaParser()


@pytest.fixture(scope="module", params=["shipped", "written"])
def grammar(request):
    hindi = KarakaGrammar.hindi()
    return hindi.extend(EAT) if request.param == "written" else hindi


def test_the_chart_of_eat_in_any_order(grammar):
    for groups in permutations(["laṛkā", "cākū se", "seb ko", "khātā hai"]):
        (only,) = KarakaParser(grammar).parse(" ".join(groups).split())
        assert only.karakas == {"k1": "laṛkā", "k2": "seb", "k3": "cākū"}


def test_two_unmarked_groups_give_two_solutions(grammar):
    first, second = KarakaParser(grammar).parse("laṛkā seb khātā hai")
    assert first.karakas == {"k1": "laṛkā", "k2": "seb"}
    assert second.karakas == {"k1": "seb", "k2": "laṛkā"}
    assert first.cost < second.cost


def test_transformations(grammar):
    for sentence in "laṛke ne seb khāyā", "laṛke ko seb khānā paṛā":
        (only,) = KarakaParser(grammar).parse(sentence)
        assert only.karakas == {"k1": "laṛke", "k2": "seb"}
    assert KarakaParser(grammar, transform=False).parse_all("laṛke ne seb khāyā") == []


CLASSROOM = """
seb laṛkā khātā hai: k1 laṛkā, k2 seb
चूहा बिल्ली खाती है: k1 बिल्ली, k2 चूहा
राम ने मोहन को किताब दी।: k1 राम, k4 मोहन, k2 किताब
Ram ne Mohan ko kitaab di.: k1 Ram, k4 Mohan, k2 kitaab
Rāma ne Mohana ko pustaka dī: k1 Rāma, k4 Mohana, k2 pustaka
बच्चे मैदान में खेल रहे हैं: k1 बच्चे, k7p मैदान
hum kal dilli jayenge: k1 hum, k7t kal, k2p dilli
peṛ se pattā girā: k1 pattā, k5 peṛ
rām calā gayā: k1 rām
rām ne mohan se bāt kī: k1 rām, k4 mohan
usne yah salāh dī: k1 usne, k2 salāh
narendra nāval paṛhtā hai: k1 narendra, k2 nāval
narendra sūrī dillī meṁ rahte haiṁ: k1 sūrī, k7p dillī
rām se calā nahī̃ jātā: k1 rām
rām se roṭī nahīṃ khāī jātī: k1 rām, k2 roṭī
चोर पुलिस द्वारा पकड़ा गया: k1 पुलिस, k2 चोर
वह सारी मिठाई खा गया: k1 वह, k2 मिठाई
उसने खाना खा लिया है: k1 उसने, k2 खाना
तुम्हें सच बोलना चाहिए: k1 तुम्हें, k2 सच
बारिश होनी चाहिए: k1 बारिश
mujhe bhūkh lagī hai: k4a mujhe, k1 bhūkh
mujhe chai pasand hai: k4a mujhe, k1 chai
yah kitāb acchī hai: k1 kitāb, k1s acchī
मोहन डॉक्टर बन गया: k1 मोहन, k1s डॉक्टर
rām sāṁp se ḍartā hai: k1 rām, k5 sāṁp
māṁ ne naukar se bacce ko khānā khilvāyā: k1 māṁ, mk1 naukar, jk1 bacce, k2 khānā
rām ne sītā kī madad nahīṁ kī: k1 rām, r6-k2 sītā
दरवाज़ा बंद करो: k2 दरवाज़ा
पिता जी ने मुझे जाने दिया: k1 पिता, jk1 मुझे
राम ने मोहन को मूर्ख समझा: k1 राम, k2 मोहन, k2s मूर्ख
ram ne kaha ki mohan ghar gaya: k1 ram, k2 gaya
maine usko paise diye: k1 maine, k4 usko, k2 paise
sita pani piti hai: k1 sita, k2 pani
rām aur mohan seb khāte haiṁ: k1 rām, k2 seb
kyā tum cāy piyoge?: qm kyā, k1 tum, k2 cāy
अध्यापक छात्रों को हिंदी पढ़ाते हैं: k1 अध्यापक, k4 छात्रों, k2 हिंदी
māṁ parāṭhā banātī hai: k1 māṁ, k2 parāṭhā
राम ने पहले सेब खाया: k1 राम, k7t पहले, k2 सेब
गंगा हिमालय से निकलती है: k1 गंगा, k5 हिमालय
tālā cābī se khulā: k1 tālā, k3 cābī
bacca kutte se jhagda: k1 bacca, k2 kutte
rāmne mohanko dekhā: k1 rāmne, k2 mohanko
rām ne bhāī ko phal kāṭkar diyā: k1 rām, k4 bhāī, k2 phal, vmod kāṭkar
राम मोहन को स्कूल ले गया: k1 राम, k2 मोहन, k2p स्कूल
zubin śaljam gaṭaktā hai: k1 zubin, k2 śaljam
mujhe nahīṁ patā: k4a mujhe
mujhe nahi pata: k4a mujhe
मुझे पता नहीं।: k4a मुझे
mujhe chai pasand nahi: k4a mujhe, k1 chai
vah ḍākṭar nahīṁ: k1 vah, k1s ḍākṭar
main ja nahi pata: k1 main
khānā khāo: k2 khānā
ghar jā rahā hūṁ: k2p ghar
ghar jā rahā hai: k2p ghar
यह काम करना होगा: k2 काम
मोहन, इधर आओ: rad मोहन, k7p इधर
हे राम, मेरी रक्षा करो: rad राम, r6-k2 मेरी
वह बस से स्कूल जाता है: k1 वह, k3 बस, k2p स्कूल
मोहन राम से लंबा है: k1 मोहन, k5 राम, k1s लंबा
राजा ने गरीबों को दान दिया: k1 राजा, k4 गरीबों, k2 दान
yah kitāb hai: k1 yah, k1s kitāb
स्कूल में मोहन अध्यापक है: k7p स्कूल, k1 मोहन, k1s अध्यापक
gāṁv meṁ kabaḍḍī akhāṛā hai: k7p gāṁv, k1 akhāṛā
मैं पाँच किलो चावल लाया: k1 मैं, k2 चावल
tum kya kar rahe ho: k1 tum, k2 kya
do ladke vahan gaye: k1 ladke, k7p vahan
usne das seb khaye: k1 usne, k2 seb
दादी पूजा करती है: k1 दादी
मेले का उद्घाटन राजा ने किया: k1 राजा, pof उद्घाटन
rām ne seb, kelā ādi khāe: k1 rām, k2 seb
keval rām āyā: k1 rām
vah camkīlā seb khātā hai: k1 vah, k2 seb
harṣit seb khātā hai: k1 harṣit, k2 seb
"""


@pytest.mark.parametrize("row", CLASSROOM.strip().split("\n"))
def test_classroom_sentences(parser, row):
    sentence, karakas = row.split(": ")
    assert parser.parse_one(sentence).karakas == dict(map(str.split, karakas.split(", ")))


@pytest.mark.parametrize(
    "sentence",
    ["लड़के ने सेब खाया", "लडके ने सेब खाया", "LAṚKE NE SEB KHĀYĀ", "larke ne seb khaaya"],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_spellings(parser, sentence, form):
    (only,) = parser.parse(unicodedata.normalize(form, sentence))
    assert (only["k1"].lemma, only.verb.lemma, only.verb.tam) == ("laṛkā", "khā", "yā")


@pytest.mark.parametrize("nasal", ["हँसता हूँ", "हंसता हूं", "hãstā hū̃", "haṃstā hūm̐", "hansta hoon"])
def test_nasals(parser, nasal):
    assert parser.parse_one(nasal).verb[3:6] == ("haṁs", "", "tā_hai")


@pytest.mark.parametrize(
    ("sentence", "kind", "unmet", "left"),
    [
        ("laṛkā khātā hai", "unmet demand", ("k2",), []),
        ("laṛke ne seb khātā hai", "unmet demand", ("k1",), ["laṛke ne"]),
        ("rām ne soyā", "unmet demand", ("k1",), ["rām ne"]),
        ("laṛkā seb ko sotā hai", "left over", (), ["seb ko"]),
        ("laṛkā seb sotā hai", "left over", (), ["seb"]),
        ("laṛkā seb", "no verb", (), []),
        ("kitnā sundar phūl!", "no verb", (), []),
        ("nahīṁ", "no verb", (), []),
        ("", "no verb", (), []),
    ],
)
def test_failures_are_explained(parser, sentence, kind, unmet, left):
    why = parser.explain(sentence)
    assert parser.parse_one(sentence) is None
    assert (why.kind, why.expected, [*map(str, why.clashes)]) == (kind, unmet, left)
    assert parser.steps(sentence)[-1].stage == "failure"


def test_what_is_left_unsaid_is_named(parser):
    assert "dropped=True" in parser.explain("seb khā liyā").message
    assert KarakaParser(dropped=True).parse_one("seb khā liyā").karakas == {"k2": "seb"}
    assert "copula" in parser.explain("laṛkā seb").message


def test_a_negation_stands_for_the_copula(parser):
    for sentence in "mujhe nahīṁ patā", "mujhe patā nahīṁ":
        verb = parser.parse_one(sentence).verb
        assert (verb.lemma, verb.start, verb.end) == ("patā_hai", 1, 3)


def test_a_list_of_titles_ends_at_its_postposition(parser):
    best = parser.parse_one("rājā aur mantrī mohan ne seb khāyā")
    assert (best["k1"].text, best["k2"].text) == ("rājā aur mantrī mohan ne", "seb")


def test_a_tag_tells_a_determiner_from_a_pronoun(parser):
    for tag, k1 in ("DET", "yah kitāb"), ("PRON", "yah"):
        assert parser.parse_one([("yah", tag), "kitāb", "hai"])["k1"].text == k1


def test_a_suffix_tells_what_an_unknown_word_is(parser):
    sentence = "rām zubinoṭ seb khātā hai"
    grammar = parser.grammar().extend("guess adjective: oṭ")
    assert KarakaParser(grammar).parse_one(sentence)["k2"].text == "zubinoṭ seb"
    assert parser.parse_one(sentence)["k2"].text == "seb"


@pytest.mark.parametrize("name", ["gaṭak", "gaṭaknā", "गटकना"])
def test_a_verb_is_added_by_its_stem_or_its_infinitive(parser, name):
    grammar = parser.grammar().extend(f"chart {name}: k1 ∅, k9 ∅|ko")
    assert KarakaParser(grammar).parse_one("rām dūdh gaṭaktā hai")["k9"].text == "dūdh"
    assert grammar.charts("खाना") == grammar.charts("khā")
    assert grammar.charts("banā") != grammar.charts("ban")


def test_local_word_groups(parser):
    groups = parser.groups("rām ne hī mez ke nīce do lāl seb nahīṁ khā lie the")
    assert [(group.text, group.vibhakti or group.tam) for group in groups] == [
        ("rām ne hī", "ne"),
        ("mez ke nīce", "ke_nīce"),
        ("do lāl seb", "∅"),
        ("nahīṁ khā lie the", "0_liyā_thā"),
    ]


def test_a_non_finite_verb_shares_karakas(parser):
    (only,) = parser.parse("rām ne phal kāṭkar khāyā")
    shared = {(a.head.text, a.karaka, a.dependent.head) for a in only.arcs if a.shared}
    assert shared == {("kāṭkar", "k1", "rām"), ("kāṭkar", "k2", "phal")}
    told = parser.parse_one("rām ne mohan ko jāne ko kahā")
    assert told.get("k1", told["k2"]).head == "mohan"


def test_agreement_with_the_treebank(parser, data_folder, monkeypatch):
    folder = Path(__file__).parents[3] / "benchmarks"
    if not folder.is_dir():
        pytest.skip("the benchmarks are not beside the tests")
    monkeypatch.syspath_prepend(folder)
    part = run_path(str(folder / "karaka.py"))
    clauses = part["halves"](data_folder)["held out"]
    for given, floor in ("gold tags", 0.8), ("words", 0.76):
        scores = part["scores"](parser, clauses, part["INPUTS"][given])
        assert scores["recall"] > floor
        assert scores["precision"] > floor - 0.04
        assert scores["coverage"] > 0.9
