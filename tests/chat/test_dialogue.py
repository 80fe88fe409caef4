import json
import pickle
from pathlib import Path

import pytest

from syntagma import chat, speech
from syntagma.core.errors import FormatError

START = "Book a flight from Mumbai to Delhi"
PIZZA = """
[intents.order]
examples = ["order a pizza", "I am hungry"]
done = "A {size} {topping} pizza at {time}."
slots.size = { values = ["small", "large"], ask = "What size?" }
slots.topping = "cheese|mushroom"
slots.time = { type = "time" }

[intents.cancel]
examples = ["cancel my order"]
done = "Order {number} is off."
slots.number = { type = "number" }
"""


def talk(turns, bot=None):
    bot = bot or chat.Dialogue.load("flight", reference="2024-03-03")
    return bot, [bot.respond(turn) for turn in turns.split("|")]


def test_it_asks_for_what_is_missing():
    bot, replies = talk(START)
    assert (bot.values, replies) == (
        {"origin": "Mumbai", "destination": "Delhi"},
        ["On what date?"],
    )
    talk("tomorrow|yes please", pickle.loads(pickle.dumps(bot)))
    assert bot.steps("tomorrow")[-1][1] == bot.respond("tomorrow")
    assert not bot.completed
    assert bot.respond("Yes, go ahead and book.").startswith("Booked")
    assert [*bot.completed[0].values.values()] == ["Mumbai", "Delhi", "2024-03-04", 1]


@pytest.mark.parametrize(
    ("turns", "values"),
    [
        ("i want to fly|mumbai|new york|march 1", "Mumbai, New York, 2025-03-01"),
        ("mumbai to delhi tomorrow for two", "Mumbai, Delhi, 2024-03-04, 2"),
        ("book a flight|Mumbai|no, Chennai", "Chennai"),
        ("book a flight|Delhi or Pune", ""),
        ("book a hotel in Paris", ""),
        ("order a pizza from Dominos", ""),
        ("to Goa for 2 people", "Goa, 2"),
        ("Hi, I'm John and I want to fly to Paris", "Paris"),
        ("book a flight with Air India to Delhi", "Delhi"),
        ("Book a flight for Ravi Kumar to Goa", "Goa"),
        ("book a flight|what is the weather in Delhi", ""),
        ("I don't want to book a flight|Goa", ""),
        (f"{START}|Monday|no don't book it|yes", ""),
        ("Book a flight from Blorptown to Qwxzy|Asdfgh|Narnia", ""),
        ("book a flight|sao paulo|GOA", "São Paulo, Goa"),
        ("Book a flight from Paris, France to New Delhi", "Paris, New Delhi"),
        ("book a flight|that is nice", ""),
        (f"{START}|no, to Xyzzy", "Mumbai"),
        (f"{START} for two adults and one child", "Mumbai, Delhi, 3"),
        (f"{START}|2 adults, 2 children and 1 infant", "Mumbai, Delhi, 5"),
        (f"{START}|two tickets for two people", "Mumbai, Delhi, 2"),
        (f"{START}|no, to Pune", "Mumbai, Pune"),
        (f"{START}|Monday|actually make it Friday", "Mumbai, Delhi, 2024-03-08"),
        (f"{START}|Monday, sorry, Tuesday", "Mumbai, Delhi, 2024-03-05"),
        (f"{START}|change Mumbai to Goa", "Goa, Delhi"),
        (f"{START}|Agra, not Delhi", "Mumbai, Agra"),
        (f"{START}|change the origin to Goa", "Goa, Delhi"),
        (f"{START}|make it Pune|the destination", "Mumbai, Pune"),
        (f"{START}|Monday|no|the date|Friday", "Mumbai, Delhi, 2024-03-08"),
        (f"{START}|Monday|yes, but for 3 people", "Mumbai, Delhi, 2024-03-04, 3"),
        (f"{START}|yesterday|next week|01/02/2025|0 people", "Mumbai, Delhi"),
        (f"{START}|how much luggage can I take?|Friday", "Mumbai, Delhi, 2024-03-08"),
        (f"{START}|to Mumbai", "Mumbai"),
        (f"{START}|don't cancel", "Mumbai, Delhi"),
        (f"{START}|Monday|never mind|yes", ""),
        (f"{START}|start over|Goa", "Goa"),
    ],
)
def test_frames(turns, values):
    bot, _ = talk(turns)
    assert (", ".join(map(str, bot.values.values())), bot.completed) == (values, [])


def test_an_unknown_city_is_named():
    assert talk("Book a flight from Mumbay to Delhi")[1] == [
        '"Mumbay" is not on the list. The nearest is Mumbai. Where are you flying from?'
    ]


def test_a_dialogue_of_ones_own():
    turns = "I'd like to order a large pizza|cheese|7 pm|cancel my order|42"
    _, replies = talk(turns, chat.Dialogue.fromstring(PIZZA))
    assert replies == [
        *["What is the topping?", "What is the time?", "A large cheese pizza at 19:00."],
        *["What is the number?", "Order 42 is off."],
    ]


def test_a_template_is_a_dialogue():
    bot = chat.load(Path(__file__).parents[2] / "examples/flight.toml")
    assert talk(f"{START}|5 May 2030", bot)[1][1].endswith("Delhi, date Sunday 5 May 2030.")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{size}", "{sise}", "no slot 'sise'. Did you mean size"),
        ("examples", "example", "Did you mean examples"),
        ('"time" }', '"time", required = false }', "may be empty"),
        ('"time" }', '"tim" }', "intent order: slot time"),
        ("]", "", "not TOML"),
        ('["small", "large"]', '"sizes"', "no list 'sizes'"),
        ('["small", "large"]', "[1, 2]", "not a list of words"),
        ("{size}", "{si-ze}", "no slot 'si-ze'"),
        ('"What size?"', "3", "ask is not a string"),
        ("intents.order", "intent.order", "Did you mean intents"),
        ("done =", 'future = ["size"]\ndone =', "is no date"),
        ('"time" }', '"date" }\ndefaults.time = "2024-13-45"', "default is no date"),
        ("[", '[intents.a]\nexamples = ["a"]\nconfirm = "Sure?"\n[', "nothing to confirm"),
    ],
)
def test_bad_files(old, new, message):
    with pytest.raises(FormatError, match=message):
        chat.Dialogue.fromstring(PIZZA.replace(old, new, 1))


def test_the_command(syntagma):
    lines = f"{START}\r\n\r\nFriday\r\nyes\r\nquit\r\nunread".encode("utf-8-sig")
    done = syntagma("chat", "flight", "--today", "2024-03-03", "--format", "jsonl", stdin=lines)
    turns = [*map(json.loads, done.stdout.splitlines())]
    assert len(turns) == 4
    assert turns[2]["completed"]["values"]["date"] == "2024-03-08"


def test_from_and_to_audio(syntagma, tmp_path):
    pytest.importorskip("piper")
    speech.speak("You are like my father.", tmp_path / "in.wav")
    done = syntagma("chat", "--audio", tmp_path / "in.wav", "-o", tmp_path / "out.mp3")
    assert "like your father" in done.stdout
    assert speech.Audio.load(tmp_path / "out.mp3").duration > 1


def test_a_question_confirms_nothing():
    bot = chat.Dialogue.load("flight", reference="2024-03-03")
    bot.respond("book a flight from Pune to Goa on Monday")
    assert bot.respond("right?").endswith("Shall I book it?")
    assert not bot.completed
