import csv
import io
import pickle
import random
from itertools import combinations
from xml.etree import ElementTree

import pytest

import syntagma as sg
from syntagma.core.errors import LimitError, MissingLayerError
from syntagma.extract import SemanticNetwork, triples


def plain(text, **options):
    return [(s, "not " * no + r, o) for s, r, o, no, *_ in triples(text, **options)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The car was stolen by Sam.", [("Sam", "steal", "The car")]),
        ("Paris is in France.", [("Paris", "be in", "France")]),
        ("Sam gave up the job.", [("Sam", "give up", "the job")]),
        ("Sam gave Mary a book.", [("Sam", "give", "a book"), ("Sam", "give a book to", "Mary")]),
        ("Sam bought and sold cars.", [("Sam", "buy", "cars"), ("Sam", "sell", "cars")]),
        ("The car that Sam bought is red.", [("Sam", "buy", "The car"), ("The car", "be", "red")]),
        ("Tim Cook, the CEO of Apple, smiled.", [("Tim Cook", "be", "the CEO of Apple")]),
        ("Mary persuaded Sam to sell the car.", [("Sam", "sell", "the car")]),
        ("Not one student passed the exam.", [("student", "not pass", "the exam")]),
        ("Not a single guest brought a gift.", [("guest", "not bring", "a gift")]),
        ("Zero students passed the exam.", [("students", "not pass", "the exam")]),
        ("Under no circumstances did Sam sign the deal.", [("Sam", "not sign", "the deal")]),
        ("Sam at no point signed the deal.", [("Sam", "not sign", "the deal")]),
        (
            "Sam and Ann bought a car and a bike respectively.",
            [("Sam", "buy", "a car"), ("Ann", "buy", "a bike")],
        ),
        ("Sam has no money.", [("Sam", "not have", "money")]),
        ("Nobody saw the thief.", [("anybody", "not see", "the thief")]),
        ("Sam failed to pass the exam.", [("Sam", "not pass", "the exam")]),
        ("Neither John nor Mary likes tea.", [(n, "not like", "tea") for n in ("John", "Mary")]),
        (
            "Sam never met Mary or visited Rome.",
            [("Sam", "not meet", "Mary"), ("Sam", "not visit", "Rome")],
        ),
        (
            "Sam is not a doctor but a nurse.",
            [("Sam", "not be", "a doctor"), ("Sam", "be", "a nurse")],
        ),
        ("Not every student passed the exam.", [("every student", "not pass", "the exam")]),
        ("Tom ate an apple and Ann a pear.", [("Tom", "eat", "an apple")]),
        ("The glass is half full.", [("The glass", "be", "half full")]),
        ("", []),
    ],
)
def test_constructions(text, expected):
    assert plain(text) == expected


@pytest.mark.parametrize(
    "frame",
    [
        "If {}, we will leave.",
        "We will leave unless {}.",
        "Police say that {}.",
        "{}, police said.",
        "According to police, {}.",
        "{}, according to police.",
        "It is not true that {}.",
        "Mary wonders whether {}.",
        "Perhaps {}.",
        "Is it true that {}?",
        "The claim that {} surprised us.",
        '"It rained. {}. It snowed," he said.',
    ],
)
@pytest.mark.parametrize("clause", ["Sam stole the car", "Sam sold the bike and stole the car"])
def test_nothing_embedded_is_a_fact(frame, clause):
    about = [each for each in triples(frame.format(clause)) if each.subject == "Sam"]
    assert about
    assert not any(each.is_fact for each in about)


@pytest.mark.parametrize(
    "text",
    [
        "Sam may have stolen the car and sold the bike.",
        "Did Sam steal the car",
        "Not all birds eat seeds.",
        "Either Tom did not sell the car or Ann stole it.",
        "Tom or Ann did not sign the letter.",
        "Tom sells cars only when he needs money.",
    ],
)
def test_what_is_left_open_has_a_context(text):
    assert {bool(each.context) for each in triples(text)} == {True}


@pytest.mark.parametrize(
    "text", ["Either Sam cooks or Ann cleans.", "If Tom comes, Ann leaves and Bob cries."]
)
def test_a_misparsed_connective_leaves_no_fact(text):
    found = triples(text, intransitive=True)
    assert found
    assert not found.facts


def test_a_context_does_not_repeat_an_endless_clause():
    text = "Ann sells the bike if Sam buys " + ", ".join(["a red car"] * 40) + "."
    (condition,) = triples(text)[0].context
    assert condition.text.startswith("if Sam buys a red car")
    assert condition.text.endswith("…")


def test_a_deadline_is_no_agent():
    assert plain("The plant was closed by 1990.") == [("The plant", "be closed by", "1990")]


def test_contexts_name_the_source_and_the_condition():
    (said,) = triples("Police say that Sam stole the car.")
    assert said.context == (("reported", "Police say"),)
    then = triples("If Sam buys a car, Mary sells the bike.")[1]
    assert then.context == (("condition", "If Sam buys a car"),)
    assert triples("Sam did not buy the car in Paris.")[0].context == (("scope", "in Paris"),)


def test_pronouns_and_offsets():
    text = "Asha Verma joined Google. She builds cars."
    last = triples(text)[-1]
    assert last[:3] == ("Asha Verma", "build", "cars")
    assert [text[s.start : s.end] for s in last.source.spans] == ["She", "builds", "cars"]
    assert plain(sg.analyze(text).sentences[1]) == [("She", "build", "cars")]
    assert pickle.loads(pickle.dumps(triples(text))).to_csv() == triples(text).to_csv()
    with pytest.raises(MissingLayerError):
        triples(sg.analyze(text, layers=["tags"]))


def test_any_tree_gives_triples_within_their_sentence():
    chance = random.Random(0)
    relations = """nsubj nsubj:pass obj iobj obl obl:agent conj cc cop xcomp ccomp advcl acl
        acl:relcl appos case mark advmod aux det punct nmod parataxis""".split()
    words = 'not if who it no or but , " said whose had nothing dog'.split()
    found = 0
    for _ in range(400):
        order = chance.sample(range(1, 11), 10)
        heads = {w: chance.choice(order[:i]) if i else 0 for i, w in enumerate(order)}
        lines = [
            f"{w}\t{(form := chance.choice(words))}\t{form}\t"
            f"{chance.choice(['VERB', 'NOUN', 'PROPN', 'ADJ'])}\t"
            f"{chance.choice(['VBN', 'NN'])}\t_\t"
            f"{heads[w]}\t{chance.choice(relations) if heads[w] else 'root'}\t_\t_"
            for w in range(1, 11)
        ]
        doc = sg.Doc.from_conllu("\n".join(lines))
        result = triples(doc, intransitive=True)
        assert all(each.source.subject.end <= len(doc.text) for each in result)
        found += len(result.to_network())
    assert found > 50


def test_csv_is_safe():
    found = triples("Sam owns the car.")
    found[0] = found[0]._replace(subject="=1+1")
    row = next(csv.DictReader(io.StringIO(found.to_csv())))
    assert (row["subject"], row["object_start"], row["object_end"]) == ("'=1+1", "9", "16")


def test_inheritance_and_exceptions():
    net = SemanticNetwork.from_text(
        "A canary is a bird. A penguin is a bird. Birds can fly. Penguins cannot fly. "
        "Tweety is a canary. Sam says that Tweety is a cat."
    )
    assert net.holds("Tweety", "can", "fly") is True
    assert net.holds("penguin", "can", "fly") is False
    assert net.holds("Tweety", "is a", "cat") is None
    assert net.query("tweety", "can") == [("Tweety", "can", "fly", "bird")]


def test_is_a_is_reachability():
    chance = random.Random(1)
    for _ in range(30):
        pairs = {tuple(chance.sample("pqrstuv", 2)) for _ in range(8)}
        net = SemanticNetwork((a, "isa", b) for a, b in sorted(pairs))
        for _ in range(3):
            pairs |= {(a, d) for a, b in pairs for c, d in pairs if b == c and a != d}
        assert {(s, o) for s, _, o, _ in net.query()} == pairs


def test_exports_keep_text_as_text():
    odd = '<script>"\\&\x00'
    net = SemanticNetwork([(odd, odd, "猫"), ("猫", "see", "猫"), ("x", "r", "y", True)])
    for markup in net.to_svg(), net.to_graphml():
        assert '<script>"\\&' in "".join(ElementTree.fromstring(markup).itertext())
    assert '"<script>\\"\\\\&amp;' in net.to_dot()
    assert [line.count("<") for line in net.to_ntriples().splitlines()] == [3, 3]
    with pytest.raises(LimitError, match="around"):
        SemanticNetwork((str(n), "r", "x") for n in range(200)).to_svg()


@pytest.mark.parametrize(
    "text",
    [
        "In his dream, Sam won the race.",
        "Ann spoke. 'Sam stole the car. He sold it.'",
        "The rumour that Sam stole the car is false.",
        "When Sam signs the deal, Ann gets a bonus.",
    ],
)
def test_dreams_quotations_rumours_and_rules_are_no_facts(text):
    found = triples(text)
    assert found
    assert {fact.relation for fact in found.facts} <= {"be"}


def test_what_is_forgotten_is_not_done():
    assert plain("Sam forgot to lock the door.") == [("Sam", "not lock", "the door")]


def test_a_source_knows_its_place_in_the_whole_document():
    doc = sg.analyze("It rained. Sam sold a car.")
    (triple,) = triples(doc.sentences[1])
    assert triple.source.sentence == doc.sentences[1]
    assert triple.source.spans == (doc[3:4], doc[4:5], doc[5:7])
    assert triple in set(triples(doc))


def test_no_two_boxes_of_a_large_network_overlap():
    chance = random.Random(0)
    edges = [(f"n{chance.randrange(80)}", "likes", f"n{chance.randrange(80)}") for _ in range(150)]
    picture = ElementTree.fromstring(SemanticNetwork(edges).to_svg())
    boxes = [
        [float(each.get(name)) for name in ("x", "y", "width", "height")]
        for each in picture.iterfind(".//{*}rect[@rx]")
    ]
    assert len(boxes) == len(SemanticNetwork(edges).nodes)
    for (x, y, width, height), (u, v, wide, high) in combinations(boxes, 2):
        assert x + width <= u or u + wide <= x or y + height <= v or v + high <= y


def test_a_cleft_names_its_doer():
    assert plain("It was Tom who broke the vase.") == [("Tom", "break", "the vase")]
    assert not triples("It was not Tom who broke the vase.").facts


def test_a_clause_joined_to_a_report_may_be_part_of_it():
    assert not triples("I wish Tom is rich and Ann is poor.").facts
