import pickle
import random
import string
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import syntagma as sg
from syntagma import qa
from syntagma.core.errors import (
    ArgumentError,
    ArgumentTypeError,
    FileError,
    LanguageError,
    LimitError,
)
from syntagma.metrics import answer_f1, answer_scores
from syntagma.qa.retrieval import split
from syntagma.search import SearchIndex

BEACH = "The man kicked a ball on the beach."
PARK = (
    "Tom went to the park. Mary ate an apple. She gave the core to her dog because it was hungry. "
    "Tom did not buy the car. Sam bought a red bike for $200 on Monday."
)
FACTS = (
    "Asha Verma joined Google in 2007. She builds self-driving cars. Her brother Ravi lives in "
    "Mumbai with his three children. Paris is the capital of France. The Eiffel Tower is 330 "
    "metres tall. It was designed by Gustave Eiffel. Everest is the highest mountain."
)
UNREAL = (
    "The dog chased the cat. If Anna wins the race, she will get a medal. John never visited Rome. "
    "It was Lucy, not Ben, who broke the window. Peter wants to buy a boat. Did Jane steal the "
    "money? Marie Curie was not born in Paris. She was born in Warsaw. The cat is under the bed."
)
ANSWERED = [
    (BEACH, "Where did the man kick a ball?", "on the beach"),
    (BEACH, "WHERE DID THE MAN KICK A BALL", "on the beach"),
    (BEACH, "Who kicked a ball?", "The man"),
    (BEACH, "What was kicked?", "a ball"),
    (BEACH, "What did the man do?", "kicked a ball on the beach"),
    (PARK, "Who gave the core to the dog?", "Mary"),
    (PARK, "Who did Mary give the core to?", "her dog"),
    (PARK, "Why did Mary give the core to her dog?", "because it was hungry"),
    (PARK, "What did Tom not buy?", "the car"),
    (PARK, "What colour is the bike?", "red"),
    (PARK, "How much did the bike cost?", "$200"),
    (FACTS, "When did Asha Verma join Google?", "2007"),
    (FACTS, "What does Asha build?", "self-driving cars"),
    (FACTS, "How many children does Ravi have?", "three"),
    (FACTS, "What is the capital of France?", "Paris"),
    (FACTS, "How tall is the Eiffel Tower?", "330 metres"),
    (FACTS, "Who designed the Eiffel Tower?", "Gustave Eiffel"),
    (FACTS, "Can you tell me where Ravi lives?", "Mumbai"),
    (UNREAL, "Who broke the window?", "Lucy"),
    (UNREAL, "What does Peter want to buy?", "a boat"),
    (UNREAL, "Where was Marie Curie born?", "Warsaw"),
]
UNANSWERED = [
    *((BEACH, f"{asked} the man kick a ball?") for asked in ("When did", "Why did", "How did")),
    (BEACH, "Where did the woman kick a ball?"),
    (BEACH, "Where did the man throw a ball?"),
    (BEACH, "Who kicked the man?"),
    (BEACH, "What did the man kick the ball with?"),
    (BEACH, "Who is the president of France?"),
    (PARK, "What did Tom eat?"),
    (PARK, "Who bought the car?"),
    (PARK, "Where did Mary go?"),
    (FACTS, "When did Asha Verma leave Google?"),
    (FACTS, "Who joined Google in 2010?"),
    (FACTS, "When did Ravi Verma join Google?"),
    (FACTS, "Where does Asha live?"),
    (FACTS, "What is the capital of Germany?"),
    (FACTS, "What is the lowest mountain?"),
    (FACTS, "What is Google?"),
    (UNREAL, "Who chased the dog?"),
    (UNREAL, "Who won the race?"),
    (UNREAL, "Who visited Rome?"),
    (UNREAL, "What did Peter buy?"),
    (UNREAL, "Who stole the money?"),
    (UNREAL, "What is on the bed?"),
    ("Once upon a time, a girl lived in a village.", "How many cats live in the village?"),
    ("A girl named Lily lived in a small village.", "What is the name of the village?"),
    ("In the evening, Lily's mother cooked soup.", "What did Lily's father cook?"),
    ("Tom lived in Paris until 2010.", "Where does Tom live?"),
    ("Tom thinks the key is in the drawer.", "Where is the key?"),
    ("If Ann wins, Tom will cry.", "Who wins?"),
    ("Everyone but Tom went home.", "Who went home?"),
    ("The river is 300 km long.", "How deep is the river?"),
    ("Ann bought two cakes. Tom bought three cakes.", "Who bought the most cakes?"),
    ("Marie Curie died in France in 1934.", "Who killed Marie Curie?"),
    ("Tom bought two red apples.", "How many pears did Tom buy?"),
    ("Tom bought 2 kg of rice.", "How much salt did Tom buy?"),
    ("Mary is in the garden. Then Mary ran away.", "Where is Mary?"),
    ("", "Who won?"),
    (" \n", "Did it rain?"),
]


@pytest.mark.parametrize(("text", "question", "wanted"), ANSWERED)
def test_answers(text, question, wanted):
    found = qa.answer(question, text, wordnet=False)
    assert str(found) == text[found.start : found.end] == wanted
    assert wanted in found.sentence


@pytest.mark.parametrize(("text", "question"), UNANSWERED)
def test_no_answer(text, question):
    found = qa.answer(question, text, wordnet=False)
    assert (bool(found), str(found), found.start) == (False, "no answer", None)
    assert found.reason


def test_a_guess_ignores_objections():
    assert qa.answer("Who bought the car?", "Tom did not buy the car.", guess=True) == "Tom"


def test_yes_and_no():
    yes, no, neither = (
        qa.answer(f"Did {asked}?", PARK)
        for asked in ("Mary eat an apple", "Tom buy the car", "Tom eat a pear")
    )
    assert (yes, no, neither) == ("yes", "no", "no answer")
    assert [(bool(each), each.found) for each in (yes, no)] == [(True, True), (False, True)]
    assert PARK[no.start : no.end] == "Tom did not buy the car."


def test_generated_facts_are_found_in_long_documents():
    rng = random.Random(0)
    people = rng.sample("Anna Peter Maria John Susan David Laura Kevin".split(), 8)
    things = rng.sample("piano boat clock table bicycle lamp fence door".split(), 8)
    facts = list(zip(people, things, rng.sample(range(1900, 2000), 8), strict=True))
    forms = "{0} repaired the {1} in {2}.", "In {2}, the {1} was repaired by {0}."
    filler = "The café’s “weather” was mild 🙂.\r\n" * 80
    texts = [filler + rng.choice(forms).format(*fact) + "\r\n\r\n" + filler for fact in facts]
    index = SearchIndex.build(enumerate(texts))
    for number, (person, thing, year) in enumerate(facts):
        for question, wanted in [
            (f"Who repaired the {thing}?", person),
            (f"When did {person} repair the {thing}?", str(year)),
        ]:
            found = qa.ask(question, index)
            assert (found.source, texts[number][found.start : found.end]) == (number, wanted)
        assert not qa.ask(f"When did {people[number - 1]} repair the {thing}?", index)
    found = qa.answer(f"What did {people[5]} repair?", whole := "".join(texts))
    assert whole[found.start : found.end] == f"the {things[5]}"


def test_passages_cover_the_text_and_are_short():
    rng = random.Random(1)
    parts = ["It rained. ", "word " * 500, "\n\n", "x" * 5000, "Yes! ", "\n"]
    for _ in range(30):
        text = "".join(rng.choices(parts, [20, 1, 3, 0.3, 5, 2], k=rng.randrange(200)))
        spans = list(split(text))
        covered = {at for span in spans for at in range(*span)}
        assert all(at in covered or letter.isspace() for at, letter in enumerate(text))
        assert all(end - start <= 2001 for start, end in spans)


def test_odd_questions_give_a_slice_or_nothing():
    rng = random.Random(2)
    words = (
        'who what how many when where did is was the of to by not , ? " - Tom buy car kind name 2'
    ).split()
    for _ in range(300):
        question = " ".join([*rng.choices(words, k=rng.randrange(6)), rng.choice(words[:14])])
        text = rng.choice([PARK, " ".join(rng.choices(words, k=12))])
        found = qa.answer(question, text, guess=True)
        assert found.text in ("", "yes", "no") or found.text == text[found.start : found.end]


def test_kinds_of_documents(tmp_path):
    (tmp_path / "docs").mkdir()
    path = tmp_path / "docs/beach.txt"
    path.write_text(BEACH, "utf-16")
    SearchIndex.build({"b": BEACH}, tmp_path / "index")
    pairs = (pair for pair in [("a", PARK), ("b", BEACH)])
    given = [path, str(path.parent), [path], tmp_path / "index", pairs, {"b": BEACH}]
    found = [qa.ask("Who kicked a ball?", documents) for documents in given]
    assert found == ["The man"] * 6
    assert [each.source for each in found] == [str(path)] * 3 + ["b"] * 3
    assert qa.ask("Who sang?", {1: "The girl sang well.", 2: PARK}) == "The girl"
    assert qa.ask("What was eaten?", {1: "Mary sang.", 2: PARK}) == "an apple"
    assert qa.answer("Who kicked a ball?", sg.analyze(BEACH)) == "The man"


def test_steps_pickling_and_threads():
    steps = qa.steps("Who kicked a ball?", "The man kicked a <b>ball</b>. " + BEACH)
    assert (steps.type, steps.keywords) == ("person", ["kicked", "ball"])
    name, _, score, *parts, objection = steps.candidates[0]
    assert (name, objection, score) == ("The man", "", pytest.approx(sum(parts), abs=0.05))
    assert "<b>" not in steps._repr_html_()
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda case: qa.answer(case[1], case[0], wordnet=False), ANSWERED))
    assert pickle.loads(pickle.dumps(found)) == [wanted for *_, wanted in ANSWERED]


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: qa.answer(" ? ", BEACH), ArgumentError),
        (lambda: qa.answer("Who?", BEACH, k=0), ArgumentError),
        (lambda: qa.answer("Who?", BEACH.encode()), ArgumentTypeError),
        (lambda: qa.answer(BEACH * 30, "Who?"), LimitError),
        (lambda: qa.answer("Wo hat der Mann gestern den Ball gespielt?", BEACH), LanguageError),
        (lambda: qa.answer("谁踢了球？", BEACH), LanguageError),
        (lambda: qa.ask("Who?", BEACH), FileError),
        (lambda: qa.ask("Who?", None), ArgumentTypeError),
    ],
)
def test_bad_input(call, error):
    with pytest.raises(error):
        call()


def test_answer_f1_against_counting_by_hand():
    rng = random.Random(3)
    words = "the The a an cat Cat dog dog. 1,000 1000 theme".split()

    def bag(text):
        bare = ("".join(c for c in w.lower() if c not in string.punctuation) for w in text.split())
        return Counter(word for word in bare if word not in ("a", "an", "the"))

    for _ in range(300):
        wanted, given = (" ".join(rng.choices(words, k=rng.randrange(5))) + " x" for _ in "ab")
        shared = (bag(wanted) & bag(given)).total()
        precision, recall = shared / bag(given).total(), shared / bag(wanted).total()
        assert answer_f1(wanted, given) == pytest.approx(2 / (1 / precision + 1 / recall))
    assert answer_scores([[], "cat", ["a", "dog"]], [None, None, "The dog"]) == (2 / 3, 2 / 3)
    with pytest.raises(ArgumentError):
        answer_scores(["cat"], [])


def test_the_offsets_of_a_sentence_are_those_of_its_document():
    doc = sg.analyze("Ann sat. Tom ran.")
    found = qa.answer("Who ran?", doc.sentences[1])
    assert doc.text[found.start : found.end] == "Tom"


def test_the_words_that_ask_are_not_looked_for():
    assert qa.answer("How much did it cost?", "It cost 8 million francs.") == "8 million francs"


def test_what_may_happen_has_not():
    assert not qa.answer("Who bought Acme?", "Bolt may buy Acme next year.")
