import pickle
import random
from pathlib import Path

import pytest

from syntagma import inference
from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError
from syntagma.understand import Story, formula

STORIES = (Path(__file__).parent / "stories.txt").read_text("utf-8").split("\n\n")[1:]
NAMES, KINDS = ["Tom", "Ann", "Mary"], ["farmer", "doctor", "singer", "teacher"]


@pytest.mark.parametrize("block", STORIES, ids=lambda block: block[:20])
def test_stories(block, wn):
    text, *lines = block.strip().splitlines()
    story = Story(text)
    for question, expected in (line.split(" | ") for line in lines):
        assert str(story.ask(question)).lower() in expected.lower().split("/"), question


def test_a_classroom_story():
    story = Story("The man kicked a ball on the beach.", wordnet=False)
    (frame,) = story.frames
    assert frame[:4] == ("man", "kick", "ball", "beach")
    assert frame.background == "beach"
    answer = story.ask("Where did the man kick a ball?")
    assert (str(answer), answer.sources) == ("on the beach", [story.doc.text])


def test_an_answer_cites_the_rule_and_the_fact():
    text = "Ann sings. Every dog barks. Tom sleeps. Rex is a dog."
    answer = Story(text, wordnet=False).ask("Does Rex bark?")
    assert answer == "yes"
    assert [text[s.start : s.end] for s in answer.sources] == ["Every dog barks.", "Rex is a dog."]
    assert [step for step, _ in answer.steps] == ["rule", "fact", "yes"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann says that Tom stole the cake.",
        '"Tom stole the cake," said Ann.',
        "Tom stole the cake, Ann thinks.",
        "If Tom stole the cake, Ann is sad.",
        "Tom may have stolen the cake.",
        "Perhaps Tom stole the cake.",
        "Tom wanted to steal the cake.",
        "Did Tom steal the cake?",
        "Tom or Ann stole the cake.",
        "Ann asked whether Tom stole the cake.",
    ],
)
def test_what_is_not_asserted_is_unknown(text):
    story = Story(text)
    assert story.ask("Did Tom steal the cake?") == "unknown"
    assert story.ask("Who stole the cake?") in ("unknown", "Tom or Ann")
    assert (
        all((frame.actor, frame.action) != ("Tom", "steal") for frame in story.frames)
        or " or " in text
    )


@pytest.mark.parametrize("seed", range(25))
def test_answers_agree_with_the_prover(seed):
    rng = random.Random(seed)
    forms = [
        "{n} is a {a}.",
        "{n} is a {a}.",
        "{n} is not a {a}.",
        "Every {a} is a {b}.",
        "No {a} is a {b}.",
    ]
    pairs = [rng.sample(KINDS, 2) for _ in range(5)]
    text = " ".join(rng.choice(forms).format(n=rng.choice(NAMES), a=a, b=b) for a, b in pairs)
    story = Story(text, wordnet=False)
    if inference.prove(None, [story.formula]):
        assert story.ask("Is Tom a pilot?") == "unknown"  # A contradiction does not spread.
        return
    for name in [name for name in NAMES if name in text]:
        for kind in KINDS:
            claims = formula(f"{name} is a {kind}."), formula(f"{name} is not a {kind}.")
            yes, no = (inference.prove(claim, [story.formula]) for claim in claims)
            expected = "yes" if yes else "no" if no else "unknown"
            assert story.ask(f"Is {name} a {kind}?") == expected, (text, name, kind)


def test_a_long_story():
    filler = "Ann painted a box in the garden. Bob did not buy a hat. " * 500
    story = Story(f"Tom found a key under the bed. {filler}Every man has a mother. Tom is a man.")
    assert story.ask("Where did Tom find a key?").sources[0].number == 0
    assert story.ask("Does Tom have a mother?") == "yes"


def test_pickling():
    story = pickle.loads(pickle.dumps(Story("Tom sleeps.")))
    answer = pickle.loads(pickle.dumps(story.ask("Who sleeps?")))
    assert (answer, answer.sources[0].number) == ("Tom", 0)


def test_odd_questions():
    story = Story("Tom sleeps.")
    assert all(story.ask(q) == "unknown" for q in ["What", "Is", "how many", "Whose", "猫?"])
    assert Story("").ask("Who sleeps?") == "unknown"
    for question, error in [("?", ArgumentError), (3, ArgumentTypeError), ("a " * 99, LimitError)]:
        with pytest.raises(error):
            story.ask(question)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Did Ann write a novel?", "unknown"),
        ("What did Ann begin to write?", "a novel"),
        ("Did Tom build a boat?", "unknown"),
        ("Who started building a boat?", "Tom"),
        ("Did the baby cry?", "yes"),
    ],
)
def test_what_is_begun_is_not_made(question, answer):
    text = "Ann began to write a novel. The baby began to cry. Tom started building a boat."
    assert Story(text).ask(question) == answer


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("Tom sleeps. Ann sleeps.", "Do Tom and Ann sleep?", "yes"),
        ("Tom and Ann sleep.", "Does Ann sleep?", "yes"),
        ("Tom and Ann ate five apples.", "Did Tom eat five apples?", "unknown"),
        ("Tom and Ann ate five apples.", "Did Tom eat apples?", "yes"),
        ("Tom and Ann ate five apples.", "How many apples did Tom eat?", "unknown"),
        ("Tom and Ann ate five apples.", "How many apples did Tom and Ann eat?", "five"),
        ("Tom and Ann each ate five apples.", "Did Ann eat five apples?", "yes"),
        ("Tom and Ann saw five birds.", "How many birds did Ann see?", "five"),
        ("Tom and Ann are a couple.", "Is Tom a couple?", "unknown"),
        ("Tom and Ann are a couple.", "Are Tom and Ann a couple?", "yes"),
        ("Tom and Ann met.", "Who did Tom meet?", "Ann"),
        ("Tom and Ann love each other.", "Who does Tom love?", "Ann"),
        ("Tom was building a house.", "Did Tom build a house?", "unknown"),
        ("Tom was building a house.", "What was Tom building?", "a house"),
        ("A house was being built by Tom.", "Was a house built?", "unknown"),
        ("Tom built a house.", "Was Tom building a house?", "yes"),
        ("Tom did not build a house.", "Was Tom building a house?", "unknown"),
        ("Bob was dying.", "Is Bob dead?", "unknown"),
        ("Ann was cooking.", "Did Ann cook?", "yes"),
        ("Tom stole the cake. That is a lie.", "Did Tom steal the cake?", "no"),
        ("Tom stole the cake. That is not a lie.", "Did Tom steal the cake?", "yes"),
        ("Tom stole the cake. That may be a lie.", "Did Tom steal the cake?", "yes"),
        ("Ann says that Tom left. That is a lie.", "Did Tom leave?", "no"),
        ("Ann says that Tom left. That is a lie.", "Does Ann say that Tom left?", "yes"),
        ("Ann says that Tom left. That is true.", "Did Tom leave?", "yes"),
        ("Ann said that Tom left, but it was not true.", "Did Tom leave?", "no"),
        ("Tom told a story. That was a lie.", "Did Tom tell a story?", "yes"),
        ("Tom saw a tooth. It was false.", "Did Tom see a tooth?", "yes"),
        ("It is false that Ann sings.", "Does Ann sing?", "no"),
    ],
)
def test_plurals_progressives_and_verdicts(text, question, answer):
    assert Story(text).ask(question) == answer


@pytest.fixture(scope="module")
def week():
    return Story("""On Monday Lena went to the library. On Tuesday she went to the cafe.
        On Friday she went to the park. Tom was sad on Monday. Tom was happy on Friday.
        On Monday Ben said that it rained. On Friday Ben said that it snowed.
        Ben told Ann that he was ill. Omar stopped running.""")


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("Where is Lena now?", "in the park"),
        ("Where was Lena on Monday?", "in the library"),
        ("Where was Lena on Sunday?", "unknown"),
        ("Where was Lena before the cafe?", "in the library"),
        ("Where was Lena after the library?", "in the cafe"),
        ("How did Tom feel on Monday?", "sad"),
        ("How will Tom feel?", "unknown"),
        ("What did Lena do on Monday?", "went to the library"),
        ("What did Lena not do?", "unknown"),
        ("What will Lena do?", "unknown"),
        ("What did Lena do before Ben spoke?", "unknown"),
        ("What did Ben say on Friday?", "it snowed"),
        ("What did Ben say on Sunday?", "unknown"),
        ("What did Ben tell Ann?", "he was ill"),
        ("What did Ben tell Bob?", "unknown"),
        ("What did Ben not say?", "unknown"),
        ("What did Ben ask?", "unknown"),
        ("Is Omar running?", "unknown"),
        ("Did Omar run?", "yes"),
    ],
)
def test_no_time_denial_or_modal_of_a_question_is_dropped(week, question, wanted):
    assert week.ask(question) == wanted


@pytest.mark.parametrize(
    "predicate",
    ["in the garden", "at home", "from Paris", "Ben", "with Ann", "a doctor", "ill", "near a lake"],
)
@pytest.mark.parametrize(("copula", "denial"), [("is", "not"), ("was", "not"), ("is", "never")])
def test_a_denied_predicate_is_denied_once(copula, denial, predicate):
    story = Story(f"Tom {copula} {denial} {predicate}.")
    assert story.ask(f"{copula.title()} Tom {predicate}?") == "no"
    assert story.ask(f"Who {copula} {predicate}?") != "Tom"


def test_an_answer_is_of_the_kind_that_is_asked_for():
    story = Story("""Tom sold the car to Ben for 500 dollars. The school is old. The box is small.
        Ann stayed for two hours.""")
    assert story.ask("How much did Tom sell the car for?") == "500 dollars"
    assert story.ask("What size is the box?") == "small"
    assert story.ask("What size is the school?") == "unknown"
    assert story.ask("When did Ann stay?") == "unknown"


@pytest.mark.parametrize(("clause", "asked"), [("left", "leave"), ("broke a vase", "break a vase")])
def test_a_cleft_says_what_the_plain_clause_does(clause, asked):
    assert Story(f"It was Tom who {clause}.").ask(f"Who {clause}?") == "Tom"
    assert Story(f"It was not Tom who {clause}.").ask(f"Did Tom {asked}?") == "no"
    assert Story(f"It may be Tom who {clause}.").ask(f"Did Tom {asked}?") == "unknown"


def test_a_cleft_may_be_asked():
    assert Story("Tom broke the vase.").ask("Was it Tom who broke the vase?") == "yes"
