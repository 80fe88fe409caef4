import random
import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest

from syntagma.core.errors import ArgumentError, NotationError
from syntagma.nlg import (
    NP,
    RST,
    Clause,
    Entity,
    Fact,
    Link,
    MissingSlotError,
    Pool,
    RhetoricalPlanner,
    Schema,
    Template,
    Word,
    describe,
    narrate,
    write,
)

EXAMPLES = Path(__file__).parents[2] / "examples"
RAIN = Clause("it", "rain", tense="past")
CANCEL = Clause(None, "cancel", "the match", tense="past", voice="passive")


def test_coursework_microplan():
    likes = [Clause("Sam", "like", drink) for drink in ("tea", "coffee")]
    assert write(likes) == "Sam likes tea and coffee."
    rows = ["small black dog", "large white dog", "small black cat"]
    things = [dict(zip(["size", "colour", "type"], row.split(), strict=True)) for row in rows]
    assert str(describe(things[0], things, order=["type", "colour", "size"])) == "the black dog"


def test_coursework_text_plan():
    facts = [Fact(kind, f"{kind}.") for kind in ["identify", "attribute", "example"]]
    for seed in range(6):
        shuffled = random.Random(seed).sample(facts, 3)
        assert Schema(["identify", "attribute", "example"]).plan(shuffled).facts == facts
    tree = RhetoricalPlanner().plan([Link("cause", RAIN, CANCEL)])
    assert (str(tree), tree.nucleus) == ("The match was cancelled because it rained.", CANCEL)
    with pytest.raises(MissingSlotError, match="'city'"):
        Template("{name} lives in {city}.").fill(name="Kim")


def test_templates_take_values_as_text():
    assert Template("{a} {{{b}}}").fill(a="{b}", b=0) == "{b} {0}"
    assert Template("{a.b} {n:count ox}").fill({"a.b": "x", "n": "12"}) == "x 12 oxen"
    for values in [{"a": 1}, {"a.real": None}, {"a.real": " "}, {"a.real": float("nan")}]:
        with pytest.raises(MissingSlotError, match=r"'a\.real'"):
            Template("{a.real}").fill(values)
    for text in ["{", "{}", "a}", "{a:999999999}", "{a:{b}}"]:
        with pytest.raises(NotationError):
            Template(text)
    with pytest.raises(ArgumentError, match="'n' needs a number"):
        Template("{n:.1f}").fill(n="many")


def test_a_schema_pulls_only_what_it_needs():
    pool = Pool([Fact("a", "One.", "x"), Fact("a", "Two.", "y")])
    pool.provide("b", lambda topic: [f"Of {topic}."])
    pool.provide("c", lambda _: pytest.fail("not needed"))
    assert str(Schema("a d? / b|c").plan(pool, "y")) == "Two.\n\nOf y."
    with pytest.raises(ArgumentError, match="'d'"):
        Schema("a d").plan(pool)


def test_a_rhetorical_plan_loses_nothing_even_in_cycles():
    for seed in range(60):
        rng = random.Random(seed)
        facts = [Fact("any", Clause(f"P{n}", f"v{n}")) for n in range(6)]
        relations = rng.choices(["cause", "contrast", "example", "condition", "background"], k=5)
        links = [Link(relation, *rng.sample(facts, 2)) for relation in relations]
        planner = RhetoricalPlanner()
        assert len(planner.steps(facts + links)) == len(links)
        assert len(set(re.findall(r"P\d", str(planner.plan(facts + links))))) == len(facts)


def test_a_tree_of_finished_sentences_and_its_picture():
    tree = RST("cause", "Kim <b> left.", "The bus came.")
    assert str(tree) == "Kim <b> left because the bus came."
    assert {"Kim <b> left.", "cause"} <= set(ElementTree.fromstring(tree.to_svg()).itertext())


@pytest.mark.parametrize(
    ("rows", "settings", "text"),
    [
        (["Sam like tea", "Sam like milk"], {"negated": True}, "Sam does not like tea or milk."),
        (["I like tea", "Sam like tea"], {}, "Sam and I like tea."),
        (["Sam like tea", "Sam hate milk", "Sam hate milk"], {}, "Sam likes tea and hates milk."),
        (["Sam own a_dog", "Kim own a_dog"], {}, "Sam owns a dog. Kim owns a dog."),
        (["Sam be the_boss", "Kim be the_boss"], {}, "Sam is the boss. Kim is the boss."),
        (["a_man sing it", "a_man play it"], {}, "A man sings it. A man plays it."),
    ],
)
def test_aggregation_keeps_the_meaning(rows, settings, text):
    assert (
        write(Clause(*(x.replace("_", " ") for x in row.split()), **settings) for row in rows)
        == text
    )


def test_a_description_fits_one_thing_only():
    values = {"type": ["dog", "cat"], "colour": ["red", "tan"], "size": ["big", "wee"]}
    for seed in range(200):
        rng = random.Random(seed)
        things = [{name: rng.choice(x) for name, x in values.items()} for _ in range(4)]
        if things[0] in things[1:]:
            with pytest.raises(ArgumentError, match="nothing tells"):
                describe(things[0], things)
        else:
            words = set(str(describe(things[0], things)).split()[1:])
            assert [x for x in things if words <= set(x.values())] == things[:1]


def test_a_reader_can_resolve_every_pronoun():
    genders = {"Al": "masculine", "Bo": "masculine", "Cy": "feminine", "Di": "feminine"}
    people = {name: Entity(name=name, gender=gender) for name, gender in genders.items()}
    pronouns = {"he": "masculine", "him": "masculine", "she": "feminine", "her": "feminine"}
    resolved = 0
    for seed in range(100):
        rng = random.Random(seed)
        pairs = [rng.sample(sorted(people), 2) for _ in range(6)]
        plan = [
            Clause(people[a], f"v{n}", people[b], front="then") for n, (a, b) in enumerate(pairs)
        ]
        earlier = []
        for pair, sentence in zip(pairs, write(plan)[:-1].split(". "), strict=True):
            for index, word in enumerate(sentence.split()[1::2]):
                fitting = {x for x in earlier + pair[:index] if genders[x] == pronouns.get(word)}
                assert (fitting if word in pronouns else {word}) == {pair[index]}
                resolved += word in pronouns
            earlier = pair
    assert resolved > 100


def test_mentions():
    al, bo = (Entity(name=name, gender="masculine") for name in ("Al", "Bo"))
    one, other = Entity("dog"), Entity("dog")
    assert write([Clause(al, "see", "the king"), Clause("we", "see", al)]).endswith("We see Al.")
    assert write([Clause(al, "see", bo), Clause(bo, "pat", NP("cat", owner=bo))]).endswith(
        "his own cat."
    )
    text = write([Clause(one, "see", other), Clause(other, "bite", other)])
    assert text == "A dog sees another dog. The second dog bites itself."


def test_inner_clauses():
    al = Entity(name="Al", gender="masculine")
    plan = [Clause(al, "want", Clause(None, "wash", al, form="infinitive")), Clause(al, "leave")]
    assert write(plan) == "Al wants to wash himself. He leaves."


def test_word_choice_and_seeded_style():
    lexicon = {
        "eat": [
            Word("gobble", 0),
            Word("consume", 1),
            Word("sip", when=lambda x: x.object == "soup"),
        ]
    }
    meal = [Clause("Al", "eat", "rice"), Clause("Bo", "eat", "soup")]
    assert write(meal, style="formal", lexicon=lexicon) == "Al consumes rice. Bo sips soup."
    texts = [write(meal, style="extravert", seed=seed % 10) for seed in range(20)]
    assert texts[:10] == texts[10:]
    assert len(set(texts)) > 3


def test_a_story_that_was_read_is_told_again():
    from syntagma.understand import Story

    text = "A man kicked a ball on the beach. A dog chased the ball."
    assert narrate(Story(text).frames) == text
    assert narrate([("man", "kick", "ball", "beach"), ("dog", "chase", "ball")]) == text
    assert narrate(Story("Tom was building a house.").frames) == "Tom was building a house."


def test_the_examples(capsys, tmp_path):
    runpy.run_path(str(EXAMPLES / "story.py"), run_name="__main__")
    assert "Mira gave a biscuit and an apple to the dog" in capsys.readouterr().out
    report = runpy.run_path(str(EXAMPLES / "report.py"))["report"]
    text = report(EXAMPLES / "sales.csv")
    assert text.startswith("Our four regions sold 3,779 units this year.")
    assert "rose by 28% to 1,530, but sales in the South fell by 25% to 735." in text
    messy = "Sales\n\n" + (EXAMPLES / "sales.csv").read_text().replace(",", ";").replace(
        "last", "Last"
    )
    (tmp_path / "messy.csv").write_text(messy, "utf-16")
    assert report(tmp_path / "messy.csv") == text
