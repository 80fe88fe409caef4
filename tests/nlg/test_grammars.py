import pickle
from xml.etree import ElementTree

import pytest

from syntagma.core.errors import ArgumentError, GrammarError
from syntagma.nlg import NP, PP, Clause, FunctionalGrammar, SystemNetwork, realise

MEANING = {"process": "kick", "actor": "the man", "goal": "a ball", "place": "on the beach"}
EVENT = (
    "[process=kick, tense=past, agent=[lex=man], patient=[lex=ball, definite=False],"
    " place=[prep=on, np=[lex=beach]], %s]"
)


@pytest.mark.parametrize(
    ("settings", "feature", "more", "text"),
    [
        ({}, "active", "focus=agent", "The man kicked a ball on the beach."),
        (
            {"voice": "passive"},
            "passive",
            "focus=patient",
            "A ball was kicked by the man on the beach.",
        ),
        (
            {"question": True},
            "yes-no",
            "mood=interrogative",
            "Did the man kick a ball on the beach?",
        ),
    ],
)
def test_coursework_three_ways(settings, feature, more, text):
    parts = NP("man", "the"), "kick", NP("ball", "a"), PP("on", NP("beach", "the"))
    assert realise(Clause(*parts, tense="past", **settings)) == text
    assert SystemNetwork().realise(MEANING, ["past", feature]) == text
    assert FunctionalGrammar().realise(EVENT % more) == text
    assert [str(NP(noun, "a")) for noun in ("hour", "university")] == ["an hour", "a university"]


def test_each_selection_is_what_a_traversal_takes():
    network = pickle.loads(pickle.dumps(SystemNetwork()))
    meaning = {**MEANING, "modal": "can", "time": "today", "attribute": "happy"}
    for selection in list(network.selections())[::37]:
        assert tuple(step.feature for step in network.steps(meaning, selection)) == selection
        assert network.realise(meaning, selection).endswith("?") == ("interrogative" in selection)


def test_what_is_asked_for_goes_unsaid():
    assert SystemNetwork().realise(MEANING, "wh-place") == "Where does the man kick a ball?"
    assert (
        FunctionalGrammar().realise("[process=go, agent=Kim, unknown=place]")
        == "Where does Kim go?"
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: SystemNetwork().realise(MEANING, "active passive"), "VOICE cannot be both"),
        (lambda: SystemNetwork().realise({**MEANING, "plce": "x"}), "Did you mean place"),
        (lambda: SystemNetwork().realise({**MEANING, "tense": "pst"}), "Did you mean past"),
        (lambda: SystemNetwork().realise(MEANING, "modal"), "needs the slot 'modal'"),
        (lambda: FunctionalGrammar().realise(EVENT % "mood=odd"), "'mood'"),
        (lambda: FunctionalGrammar().realise(EVENT % "tens=past"), "Did you mean tense"),
        (lambda: FunctionalGrammar().realise("[agent=Kim]"), "no verb"),
    ],
)
def test_bad_meanings(call, message):
    with pytest.raises(ArgumentError, match=message):
        call()


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        *[(SystemNetwork, x) for x in ["", "[A", "[A]\nx = 1", "[A]\nx = {set = {tens = 1}}"]],
        (SystemNetwork, '[A]\nx = {}\n[B]\nentry = "y"\nz = {}'),
        *[(FunctionalGrammar, x) for x in ["[vp]\na = 1", "[np]\na = 1", '[np]\na = ["[x"]']],
    ],
)
def test_bad_grammars(kind, text):
    with pytest.raises(GrammarError):
        kind(text)


def test_a_changed_grammar_from_a_file(tmp_path):
    text = FunctionalGrammar().text.replace("determiner=the", "determiner=this")
    (tmp_path / "mine.toml").write_text(text.replace("\n", "\r\n"), "utf-16")
    grammar = FunctionalGrammar.load(tmp_path / "mine.toml")
    assert grammar.realise("[process=bark, agent=[lex=dog, number=plural]]") == "These dogs bark."


def test_the_picture_shows_names_as_text():
    network = SystemNetwork(SystemNetwork().text + '\n["<b>"]\n"x&y" = {}')
    shown = set(ElementTree.fromstring(network.to_svg()).itertext())
    assert shown >= {"<b>", "x&y", *(x for each in network.systems for x in each.features)}
