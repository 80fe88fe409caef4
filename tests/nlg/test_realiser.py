import pickle
import random
from decimal import Decimal
from itertools import product

import numpy as np
import pytest

import syntagma as sg
from syntagma.core.errors import LimitError, SyntagmaError
from syntagma.nlg import NP, PP, Adjective, And, Clause, Node, Or, article, realise

KICK = Clause("the man", "kick", "a ball", tense="past")
MAN = NP("man", "the")


@pytest.mark.parametrize(
    ("phrase", "text"),
    [
        (KICK.replace(question="subject"), "Who kicked a ball?"),
        (KICK.replace(question="subject", voice="passive"), "Who was a ball kicked by?"),
        (KICK.replace(question="why", negated=True), "Why did the man not kick a ball?"),
        (KICK.replace(modal="must", question=True), "Did the man have to kick a ball?"),
        (KICK.replace(modal="ought", negated=True), "The man ought not to have kicked a ball."),
        (KICK.replace(modal="can", tense="future"), "The man will be able to kick a ball."),
        (KICK.replace(verb="give", recipient="I"), "The man gave me a ball."),
        (KICK.replace(object="self"), "The man kicked himself."),
        (Clause(None, "be", "late", form="imperative", negated=True), "Do not be late."),
        (Clause("there", "be", NP("mouse", count=3), question=True), "Are there three mice?"),
        (Clause("there", "be", ["a cat", "a dog"]), "There is a cat and a dog."),
        (Clause(["him", "me"], "see", ["she", "they"]), "He and I see her and them."),
        (Clause(["Sam", "I"], "hurt", "self"), "Sam and I hurt ourselves."),
        (Clause(Or("Kim", "the dogs"), "be", "late"), "Kim or the dogs are late."),
        (Clause("the keys to the door", "be", "here"), "The keys to the door are here."),
        (Clause("the US", "sell", "iPhones"), "The US sells iPhones."),
        (Clause("iPhones", "sell", None, "in the U.S."), "iPhones sell in the U.S."),
        (Clause(MAN, "wash", NP("car", owner=MAN)), "The man washes his car."),
        (Clause("she", "look up", "it"), "She looks it up."),
        (Clause("she", "look after", "he"), "She looks after him."),
        (
            Clause("I", "wonder", KICK.replace(question=True)),
            "I wonder whether the man kicked a ball.",
        ),
        (Clause("I", "want", Clause("he", "go", form="infinitive")), "I want him to go."),
        (Clause("Sam", "buy", "which ball", question=True), "Which ball does Sam buy?"),
        (Clause(NP("Kim", relative=Clause(None, "sing")), "go"), "Kim, who sings, goes."),
        (NP("dog", "the", plural=True, relative=Clause(None, "bark")), "the dogs that bark"),
        (NP("house", "a", relative=Clause("I", "live", None, PP("in"))), "a house that I live in"),
        (NP("dog", "a", Adjective("big", than="mine")), "a bigger dog than mine"),
        (NP("friend", "a", owner="I"), "a friend of mine"),
        (NP("toy", owner=NP("girl", "the", plural=True)), "the girls' toy"),
        (And("tea", "milk", "vitamin a"), "tea, milk and vitamin a"),
    ],
)
def test_constructions(phrase, text):
    assert realise(phrase) == str(pickle.loads(pickle.dumps(phrase))) == text


def test_every_verb_group_against_affix_hopping():
    forms = {
        "have": {"s": "has", "ed": "had", "": "have"},
        "be": {"s": "is", "ed": "was", "": "be", "en": "been", "ing": "being"},
        "take": {"s": "takes", "ed": "took", "": "take", "en": "taken", "ing": "taking"},
        "do": {"s": "does", "ed": "did"},
        "will": {"s": "will"},
    }
    for tense, *flags in product(["present", "past", "future"], *[[False, True]] * 5):
        perfect, progressive, passive, negated, question = flags
        row = ["ed" if tense == "past" else "s", *["will", ""] * (tense == "future")]
        row += ["have", "en"] * perfect + ["be", "ing"] * progressive + ["be", "en"] * passive
        row += ["do", ""] * (len(row) == 1 and (negated or question)) + ["take"]
        first, *rest = [forms[verb][affix] for affix, verb in zip(row[::2], row[1::2], strict=True)]
        subject, last = ("it", "by her") if passive else ("she", "it")
        words = [*[subject, first][:: -1 if question else 1], *["not"] * negated, *rest, last]
        aspect = " ".join(["perfect"] * perfect + ["progressive"] * progressive) or "simple"
        voice = "passive" if passive else "active"
        clause = Clause("she", "take", "it", tense=tense, aspect=aspect, voice=voice)
        text = realise(clause.replace(negated=negated, question=question))
        assert text == " ".join(words).capitalize() + ".?"[question]


def test_articles():
    an = "hour FBI 8 11 18th 11,000 1800s X-ray MRI SUV uninformed onerous heir $80 élan mp3 Uber"
    a = "university 110 one-off European unicorn NASA UFO URL historic HUGE xylophone ewe 猫"
    assert {article(word) for word in an.split()} == {"an"}
    assert {article(word) for word in [*a.split(), ""]} == {"a"}


def test_articles_against_the_pronouncing_dictionary(nltk_file):
    nltk_file("corpora/cmudict")
    said = sg.corpus.cmudict.dict()
    words = [
        x
        for x in said
        if x[0] in "ehou" and len(x) > 3 and x.isalpha() and sg.morphology.analyze(x)
    ]
    wrong = [x for x in words if (article(x) == "an") not in {s[0][0] in "AEIOU" for s in said[x]}]
    assert len(wrong) < 0.003 * len(words), wrong


def test_contractions_and_spelling():
    late = Clause("I", "be", "late", negated=True)
    assert realise(late, contractions=True) == "I'm not late."
    assert (
        realise(late.replace(tense="future", question=True), contractions=True)
        == "Won't I be late?"
    )
    assert realise(Clause("they", "have", "a dog"), contractions=True) == "They have a dog."
    assert realise(Clause("we", "travel", tense="past"), spelling="american") == "We traveled."


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: KICK.replace(tense="pst"), "Did you mean past"),
        (lambda: KICK.replace(verb=" "), "verb is empty"),
        (lambda: KICK.replace(object={"a": 1}), "a dict cannot"),
        (lambda: realise(KICK.replace(subject=None)), "has no subject"),
        (lambda: realise(KICK.replace(modal="cann")), "Did you mean can"),
        (lambda: NP("dog", count="2"), "count"),
        (lambda: Node("a", "X", "Past"), "not features"),
        (lambda: realise(KICK.replace(verb="kicked")), "Write 'kick'"),
        (And, "nothing to join"),
    ],
)
def test_bad_input(make, message):
    with pytest.raises(SyntagmaError, match=message):
        make()


def test_depth_is_limited():
    clause, node = KICK, Node("a", "X")
    for _ in range(2000):
        clause, node = Clause("I", "say", clause), Node("a", "X", "", "dep", [node])
    for deep in (clause, node):
        with pytest.raises(LimitError):
            realise(deep)


def _shuffled(node, rng):
    node.children = [
        _shuffled(child, rng) for child in rng.sample(node.children, len(node.children))
    ]
    return node


@pytest.mark.parametrize(
    "text",
    [
        "The old man has not given her an apple.",
        "These children were taken to the biggest park by their teachers.",
        "There are two mice in my kitchen.",
        "Did the man kick a ball?",
    ],
)
def test_a_tree_comes_back_whatever_its_order(pipeline, text):
    root = pipeline(text).sentences[0].root
    assert realise(root, keep_order=False) == text
    assert {realise(_shuffled(Node.from_token(root), random.Random(n))) for n in range(9)} == {text}


def test_places_and_long_lists_keep_their_order():
    items = [Node(f"x{n}", "NOUN", "", "conj") for n in range(500)]
    assert realise(Node("x", "NOUN", children=items)).split()[1:] == [x.lemma for x in items]
    for place, text in [
        ("front", "Now she sings"),
        ("middle", "She now sings"),
        ("end", "She sings now"),
    ]:
        below = [Node("now", "ADV", "", "advmod", place=place), Node("she", "PRON", "", "nsubj")]
        assert realise(Node("sing", "VERB", "Tense=Pres", children=below)) == text


def test_a_whole_document_and_a_pickled_tree(pipeline):
    doc = pipeline("She sings. The dogs barked.")
    assert realise(doc) == doc.text
    assert (
        realise(pickle.loads(pickle.dumps(Node.from_token(doc.sentences[0].root)))) == "She sings."
    )
    with pytest.raises(SyntagmaError, match="not a Node"):
        realise(Node("a", "X", children=["b"]))


def test_the_plural_of_an_abbreviation():
    assert realise(Node("Dr.", "PROPN", "Number=Plur")) == "Drs."


@pytest.mark.parametrize(
    ("phrase", "text"),
    [
        (Clause("Sam or I", "be", "late"), "Sam or I am late."),
        (Clause("neither you nor she", "sing"), "Neither you nor she sings."),
        (Clause("Sam", "score", np.int64(3)), "Sam scores 3."),
        (NP("dog", count=np.int64(3)), "three dogs"),
        (NP("dog", count=1e6), "1,000,000 dogs"),
        (NP("mile", count=Decimal("2.5")), "2.5 miles"),
    ],
)
def test_agreement_with_the_nearest_and_numbers_of_any_type(phrase, text):
    assert realise(phrase) == text


def test_a_document_keeps_its_paragraphs():
    text = "I ran. She sat.\n\nYou left."
    doc = sg.analyze(text)
    assert realise(doc) == text
    assert realise(Node.from_token(doc.sentences[2])) == "You left."
