import pickle
from pathlib import Path

import pytest

from syntagma import SyntagmaError
from syntagma.extract import Quantity, Slot, Template


@pytest.fixture(scope="module")
def flight():
    return Template.load(Path(__file__).parents[2] / "examples/flight.toml")


def test_a_missing_slot_is_asked_for(flight):
    form = flight.fill("Book a flight from Mumbai to Delhi", reference="2024-03-03")
    assert form == {"origin": "Mumbai", "destination": "Delhi"}
    assert (form.missing, form.question) == (["date"], "On what date?")
    done = pickle.loads(pickle.dumps(form)).update("Tomorrow, for two people")
    assert (done["date"], done["passengers"], done.complete) == ("2024-03-04", 2, True)
    assert done.update("Not to Delhi, to New York")["destination"] == "New York"
    assert flight.fill("Book a flight to Delhi").update("Mumbai")["origin"] == "Mumbai"


def test_unclear_values_stay_missing(flight):
    form = flight.fill("Fly to Rome or to Paris on 01/02/2024")
    assert form.missing == ["origin", "destination", "date"]
    assert "Rome or Paris" in form.problems["destination"]
    assert "order=" in form.problems["date"]


def test_a_form_for_each_sentence():
    deal = Template(
        {
            "buyer": '[lemma="buy"] >nsubj []',
            "bought": '[lemma="buy"] >obj []',
            "price": Slot(type="money"),
        },
        trigger='[lemma="buy"]',
    )
    forms = deal.findall("Acme bought the old mill for $2m. It cost $5. Sam bought a farm.")
    assert forms == [
        {"buyer": "Acme", "bought": "the old mill", "price": Quantity(2_000_000, "USD")},
        {"buyer": "Sam", "bought": "a farm"},
    ]
    assert deal.fill("") == {}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs slots"),
        ("[a]\npattern = [upos", "not TOML"),
        ("[a]\npatern = 'x'", "slot a.*Did you mean pattern"),
        ("[a]\ntype = 'dat'", "Did you mean date"),
        ("[a]\npattern = '[upos='", "slot a: pattern:1"),
    ],
)
def test_bad_templates(text, message):
    with pytest.raises(SyntagmaError, match=message):
        Template.fromstring(text)


def test_a_list_of_values():
    city = {"pattern": '[upos="PROPN"]+', "after": "to", "values": ["Málaga"]}
    template = Template({"size": {"values": ["Large", "extra large"]}, "to": city})
    assert dict(template.fill("An EXTRA large one to Malaga")) == {
        "size": "extra large",
        "to": "Málaga",
    }
    form = template.fill("A large one to Paris")
    assert (dict(form), form.problems) == ({"size": "Large"}, {"to": '"Paris" is not on the list.'})


def test_zero_is_a_value_like_any_other():
    assert dict(Template({"bags": Slot(type="number")}).fill("0 bags, zero")) == {"bags": 0}


def test_a_cue_at_the_start_has_nothing_before_it():
    assert not Template({"bags": Slot(type="number", before='"bags"')}).fill("bags 3")
