import pickle
from xml.etree import ElementTree

import pytest

import syntagma as sg
from syntagma import sem
from syntagma.core.errors import ArgumentError
from syntagma.sem.lexical.entries import words_in

GRAMMAR = """
S -> NP VP
VP -> V NP | VP PP
NP -> 'Sam' | Det N | NP PP
PP -> P NP
Det -> 'the' | 'a'
N -> 'window' | 'crack' | 'hammer'
V -> 'broke'
P -> 'with'
"""
BREAKING = {"Agent": "Sam", "Patient": "the window"}
GIVING = {"Agent": "Sam", "Patient": "a book", "Recipient": "Mary"}


@pytest.fixture(scope="module")
def frames(wn):
    return sem.CaseFrames()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sam broke the window with a hammer", BREAKING | {"Instrument": "a hammer"}),
        ("Sam broke the window with the crack", BREAKING),
        ("The hammer broke the window", {"Instrument": "The hammer", "Patient": "the window"}),
        ("The window broke", {"Patient": "The window"}),
        ("Sam gave Mary a book", GIVING),
        ("Sam gave a book to Mary", GIVING),
        ("Mary was given a book by Sam.", GIVING),
    ],
)
def test_roles(frames, text, expected):
    roles = frames.assign(text)
    assert roles == expected == frames.assign(sg.analyze(text))
    assert roles.modifiers == [("window", "with the crack")] * ("crack" in text)
    assert not roles.anomalous


@pytest.mark.parametrize("giver", ["The table", "The rock", "An idea"])
def test_an_inanimate_giver_is_rejected(frames, giver):
    roles = frames.assign(f"{giver} gave Mary a book")
    assert not roles
    assert roles.violations == [f"the Agent of give must be animate, and {giver!r} is not"]


@pytest.mark.parametrize(("noun", "kept", "objects"), [("crack", 1, 5), ("hammer", 2, 2)])
def test_restrictions_choose_among_parses(frames, noun, kept, objects):
    parser = sg.ChartParser(sg.CFG.fromstring(GRAMMAR))
    trees = list(parser.parse(f"Sam broke the window with the {noun}".split()))
    best = frames.filter(trees)
    assert (len(trees), len(best)) == (2, kept)
    assert (
        len(next(best[0].subtrees(lambda t: t.label() == "NP" and t[0] != "Sam")).leaves())
        == objects
    )
    assert sum("must be tool" in row[2] for row in frames.steps(trees)) == 2 - kept


def test_every_shipped_synset_exists(wn):
    entries = [*sem.CaseFrames().values(), *sem.GenerativeLexicon().values()]
    values = [v for e in entries for v in (e.get("synsets"), *e.get("restrictions", {}).values())]
    assert all(wn.synset(name) for value in values for name in words_in(value) if ".n." in name)


def test_users_add_frames(wn, tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("# Mine\r\nfeed [isa=act,\r\n restrictions=[Patient='animal.n.01']]", "utf-16")
    frames = pickle.loads(pickle.dumps(sem.CaseFrames.load(path)))
    assert frames.assign("Sam fed the horse.")
    assert not frames.assign("Sam fed the wall.")


def test_verbnet(wn, nltk_file):
    nltk_file("corpora/verbnet")
    frames = sem.CaseFrames.from_verbnet()
    assert frames.assign("The teacher praised the boy.")["Agent"] == "The teacher"
    assert frames.assign("The wall praised the boy.").anomalous


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ("a [isa=b] b [isa=a]", "inherits from itself"),
        ("a [isa=brake]", "1:1: there is no entry brake"),
        ("a [pattern='x']", "Did you mean patterns"),
        ("a [patterns='Agent Patient']", "and then V"),
        ("a [restrictions=[Agent=animat]]", "Did you mean animate"),
        ("a [restrictions=x]", "must be"),
    ],
)
def test_bad_entries(entries, message):
    with pytest.raises(sg.SyntagmaError, match=message):
        sem.CaseFrames(entries)


def test_qualia():
    lexicon = sem.GenerativeLexicon("thriller [isa=novel, qualia=[constitutive=suspense]]")
    novel = {"formal": "book", "constitutive": "narrative", "telic": "read", "agentive": "write"}
    assert lexicon.qualia("novel") == novel
    assert lexicon.qualia("thriller") == novel | {"constitutive": "suspense"}
    assert lexicon.interpret("Sam began the novel") == [
        ("Sam began to read the novel", "coercion", "telic", "read"),
        ("Sam began to write the novel", "coercion", "agentive", "write"),
    ]
    assert lexicon.interpret("Sam began reading") == [
        ("Sam began reading", "selection", "", "read")
    ]
    assert lexicon.interpret("a fast typist")[0].paraphrase == "a typist who types quickly"
    assert lexicon.coerce("begin", "typist") == []
    with pytest.raises(KeyError, match="no entry for 'zorb'"):
        lexicon.coerce("begin", "zorb")


def test_primes():
    assert len({prime.name for prime in sem.primes()}) == len(sem.primes()) == 65
    assert all(sem.Explication(form) for prime in sem.primes() for form in prime.forms)
    good = sem.Explication("someone X felt something bad")
    assert (bool(good), good.primes) == (True, ["SOMEONE", "FEEL", "SOMETHING", "BAD"])
    assert sem.Explication("someone X felt sorrow").unknown == ["sorrow"]
    marked = sem.Explication("X is in water [m]; X can't move X's hands", molecules=["hand"])
    assert marked.molecules == ["water", "hands"]
    assert marked.primes == ["BE (SOMEWHERE)", "CAN", "NOT", "MOVE"]


def test_sad_and_unhappy_share_a_line():
    sad = sem.Explication("X feels something bad\nX thinks: I can't do anything")
    both = sad.compare("Y felt something bad\nY thinks: something very bad happened to me")
    assert both.shared == ["X feels something bad"]
    assert (len(both.only_first), len(both.only_second)) == (1, 1)


def test_a_sale_has_a_price(frames):
    assert frames.assign("He sold Ann a car for ten dollars")["Asset"] == "ten dollars"
    assert frames.assign("He sold the car for a week")


def test_falling_asleep_is_no_motion(frames):
    event = sem.event_structure("The baby fell asleep")
    assert event.transitions == (("The baby", "consciousness", "awake", "asleep"),)


def test_a_common_noun_is_not_the_people_of_that_name(frames):
    assert not frames.assign("The dog killed the stone")
    assert frames.assign("The frost killed the tree").keys() >= {"Patient"}


def test_waking_up(frames):
    alone = sem.event_structure("Sam woke up")
    assert alone.participants == (("Patient", "Sam", "animate"),)
    assert alone.transitions == (("Sam", "consciousness", "asleep", "awake"),)
    assert alone.causer is None
    caused = sem.event_structure("Mary woke Sam up")
    assert (caused.transitions, caused.causer) == (alone.transitions, ("Agent", "Mary", "animate"))
    assert sem.event_structure("wake up", transitive=True).causer.role == "Agent"
    assert not sem.event_structure("Sam did not wake up").transitions
    awake = caused.apply({"Sam": {"consciousness": "asleep"}})
    assert awake == {"Sam": {"consciousness": "awake"}}
    with pytest.raises(ValueError, match="to be asleep"):
        caused.apply(awake)
    structure = caused.to_featstruct()
    assert structure["cause"] is structure["Agent"]
    assert {"Mary", "causes", "asleep"} <= {*ElementTree.fromstring(caused.to_svg()).itertext()}


def test_no_phrase_of_a_clause_is_lost(frames):
    roles = frames.assign("Sam ate the cake with a fork in the kitchen")
    assert roles.get("Location") or ("fork", "in the kitchen") in roles.modifiers
    assert frames.assign("Sam opened the door last week")["TIME"] == "last week"


def test_a_change_needs_its_states():
    with pytest.raises(ArgumentError, match="change"):
        sem.CaseFrames("zap [isa=hit, changes=[Patient=dead]]")


@pytest.mark.parametrize(
    ("text", "paraphrase"),
    [
        ("Which book did Sam begin?", "Which book did Sam begin to read?"),
        ("The novel was finished by Sam", "finish reading the novel"),
    ],
)
def test_an_object_before_its_verb_is_coerced(text, paraphrase):
    assert sem.GenerativeLexicon().interpret(text)[0].paraphrase == paraphrase
