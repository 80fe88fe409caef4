from decimal import Decimal

import pytest

from syntagma import SyntagmaError, nlg
from syntagma.nlg import NP, Clause, Node

RUN = Clause("Sam", "run")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nlg.realise(Clause("Sam", "to run")), "base form"),
        (lambda: Clause("Sam", "run", negated="no"), "True or False"),
        (lambda: Clause("Sam", "run", particle=5), "particle"),
        (lambda: NP("dog", 5), "determiner"),
        (lambda: NP("dog", count=float("nan")), "count"),
        (lambda: nlg.Adjective("big", modifier=3), "modifier"),
        (lambda: nlg.Coordination(["a", "b"], None), "conjunction"),
        (lambda: Node("dog", "noun"), "NOUN"),
        (lambda: Node("dog", "NOUN", None), "features"),
        (lambda: Node.from_token("dog"), "no tree"),
        (lambda: nlg.write(RUN, lexicon={"run": 5}), "lexicon"),
        (lambda: nlg.write(RUN, lexicon=["run"]), "lexicon"),
        (lambda: nlg.write(RUN, context=["a dog"]), "entities"),
        (lambda: nlg.Style(formality="high"), "formality"),
        (lambda: nlg.Style(spelling="irish"), "spelling"),
        (lambda: nlg.aggregate([RUN], items=None), "items"),
        (lambda: nlg.Schema(5), "schema"),
        (lambda: nlg.Schema("a").plan(None), "pool"),
        (lambda: nlg.Fact("a", RUN, about=["Sam"]), "about a list"),
        (lambda: nlg.Link("cause", 1, RUN), "link"),
        (lambda: nlg.RST("cause", None, RUN), "relation"),
        (lambda: nlg.RhetoricalPlanner(["cause"]), "operators"),
        (lambda: nlg.describe("dog", []), "entities"),
        (lambda: nlg.narrate([{"actor": "girl", "action": "run", "place": "park"}]), "'place'"),
        (lambda: nlg.narrate(None), "no action"),
        (lambda: nlg.SystemNetwork().to_svg("pasive"), "passive"),
        (lambda: nlg.FunctionalGrammar().realise(5), "description"),
        (lambda: nlg.article(["owl"]), "text"),
        (lambda: nlg.Template("{a}").fill(a=Decimal("NaN")), "no value"),
    ],
)
def test_the_error_is_ours_and_names_the_cause(call, message):
    with pytest.raises(SyntagmaError, match=message):
        call()


def test_the_gaps_of_a_data_frame_are_missing():
    pandas = pytest.importorskip("pandas")
    for gap in pandas.NA, pandas.NaT:
        with pytest.raises(nlg.MissingSlotError):
            nlg.Template("{a}").fill(a=gap)


def test_loose_but_clear_input_is_taken():
    frame = {"actor": "girl", "action": "run", "setting": " ", "time": 1999}
    assert nlg.narrate(frame) == "A girl ran in 1999."
    assert nlg.Microplanner(order="size").order == ("size",)
