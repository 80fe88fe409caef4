import random

import pytest

import syntagma as sg
from syntagma.core.errors import SyntagmaError
from syntagma.nlg import NP, Clause, Describer, Entity, Node, Template, realise, write

GOES = Clause("she", "go")
SEVERAL = (
    "the Smiths|the Beatles|Americans|3 sheep|A lot of dogs|the dogs I saw|the dogs here|"
    "the books written by Kim|the dogs inside the house|the sales last year|you and I"
)
ONE = (
    "James|the United States|the Thames|the man holding the keys|what he says|the Smiths' dog|"
    "the man next to the dogs|the 2007 series|Texas"
)


def test_the_number_of_text():
    for subjects, ending in [(SEVERAL, " run."), (ONE, " runs.")]:
        said = [realise(Clause(each, "run")) for each in subjects.split("|")]
        assert [each for each in said if not each.endswith(ending)] == []


@pytest.mark.parametrize(
    ("phrase", "text"),
    [
        (Clause(NP("Smiths", "the"), "run"), "The Smiths run."),
        (Clause(Entity(name="Arsenal", plural=True), "win"), "Arsenal win."),
        (Clause(NP("dogs", "this"), "bark"), "These dogs bark."),
        (Clause(NP("dogs", count=1), "bark"), "One dog barks."),
        (NP("dog", "another", plural=True), "other dogs"),
        (NP("something", None, "big"), "something big"),
        (NP("dog", owner="Kim's"), "Kim's dog"),
        (NP("dog", owner=NP("man", "a", relative=Clause(None, "go"))), "the dog of a man who goes"),
        (NP("men", "the", relative=Clause("who", "see", "Kim")), "the men who see Kim"),
        (NP("man", "a", relative=Clause(NP("dog", owner="who"), "go")), "a man whose dog goes"),
        (NP("man", "a", relative=Clause("I", "give", "tea")), "a man that I give tea to"),
        (GOES.replace(adverb="never", negated=True), "She never goes."),
        (GOES.replace(adverb="probably", negated=True), "She probably does not go."),
        (GOES.replace(front="never"), "Never does she go."),
        (Clause("I", "buy", "it", question="recipient"), "Who do I buy it for?"),
        (Clause("I", "say", GOES, recipient="Sam"), "I say to Sam that she goes."),
        (Clause("I", "ask", "the way", recipient="Sam"), "I ask Sam the way."),
        (Clause(GOES, "surprise", "I", question=True), "Does it surprise me that she goes?"),
        (Clause("I", "make", GOES.replace(form="infinitive")), "I make her go."),
        (Clause("I", "want", Clause("I", "go", form="infinitive")), "I want to go."),
        (Clause("we", "go", form="imperative"), "Let us go."),
        (Clause("I", "put on", "it"), "I put it on."),
    ],
)
def test_constructions(phrase, text):
    assert realise(phrase) == text


def test_only_a_whole_subject_hosts_a_contraction():
    late = Clause(["Kim", "I"], "be", "late", aspect="perfect")
    assert realise(late, contractions=True) == "Kim and I have been late."


def test_what_cannot_be_said_is_refused():
    for clause in [Clause("she", "be", "happy", voice="passive"), Clause("she", "can", "swim")]:
        with pytest.raises(SyntagmaError, match=r"no passive|modal='can'"):
            realise(clause)


def test_aggregation_keeps_the_meaning():
    for plan in [
        [Clause("nobody", "sing"), Clause("Kim", "sing")],
        [Clause("Kim", "eat", "two apples"), Clause("Jo", "eat", "two apples")],
        [Clause("Kim", "sing", adverb="never"), Clause("Kim", "dance")],
        [Clause("Kim", "love", "her dog"), Clause("Jo", "love", "her dog")],
        [Clause("Kim", "sing", modal="can", negated=True), Clause("Kim", "quit", tense="past")],
    ]:
        assert write(plan) == " ".join(map(realise, plan))


def test_never_is_over_each_item_of_a_list():
    plan = [Clause("Kim", "eat", food, adverb="never") for food in ("fish", "meat")]
    assert write(plan) == "Kim never eats fish or meat."


def test_a_value_is_only_text():
    assert Template("{a} {b}").fill(a="{b} \\1", b="{a.__class__}") == "{b} \\1 {a.__class__}"


def test_descriptions_against_plain_filtering():
    rng, order = random.Random(0), ["type", "colour", "size"]
    for _ in range(100):
        things = [
            Entity(rng.choice("ab"), {x: rng.choice("pq") for x in order[1:]}) for _ in "12345"
        ]
        target, *rivals = [{"type": each.type, **each.attributes} for each in things]
        for step in Describer(order).steps(things[0], things):
            rivals = [each for each in rivals if each[step.attribute] == target[step.attribute]]
            assert step.left == len(rivals)


@pytest.mark.parametrize("predicate", ["here", "there", "ready", "zorbish"])
@pytest.mark.parametrize("subject", [("it", "PRON"), ("we", "PRON"), ("mouse", "NOUN")])
def test_a_copula_never_follows_its_subject_and_predicate(predicate, subject):
    below = [Node("be", "AUX", "Tense=Pres", "cop"), Node(*subject, "", "nsubj")]
    words = realise(Node(predicate, "ADV", children=below)).lower().split()
    assert words[1] in ("is", "are") or (words[0] in ("here", "there") and subject[1] == "PRON")


def test_any_tree_keeps_its_words_and_the_order_of_its_conjuncts():
    rng = random.Random(0)
    relations = "conj conj nsubj aux cop obl advmod punct flat det".split()
    for size in [*range(16)] * 8:
        places = [rng.choice([None] * 6 + ["front", "middle", "end"]) for _ in range(size)]
        below = [
            Node(f"w{n}", "X", "", rng.choice(relations), place=x) for n, x in enumerate(places)
        ]
        words = realise(Node("head", "X", children=below), sentence=False).split()
        assert sorted(words) == sorted(["head", *(each.lemma for each in below)])
        conjuncts = [x.lemma for x in below if x.deprel == "conj" and not x.place]
        assert [word for word in words if word in conjuncts] == conjuncts


def test_a_parsed_sentence_comes_back(pipeline):
    text = "Yesterday we didn't see the girls' dog. It's a house that I've lived in (since 2007)!"
    doc = pipeline(text)
    assert realise(doc) == text
    assert realise(doc.sentences[0], contractions=False).startswith("Yesterday we did not see")


def test_a_parsed_sentence_is_inflected_from_its_features(tmp_path):
    rows = ["Dog dog NOUN _ Number=Plur 2 nsubj", "run run VERB _ Tense=Past 0 root"]
    lines = ["\t".join([str(n), *row.split(), "_", "_"]) for n, row in enumerate(rows, 1)]
    (tmp_path / "a.conllu").write_text("\n".join(lines) + "\n\n")
    assert realise(sg.read_conllu(tmp_path / "a.conllu")) == "Dogs ran"
