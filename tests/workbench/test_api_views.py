"""Grammars, the corpus, words and logic, and the document that describes them all."""

import math
import re
from pathlib import Path

import pytest

import syntagma as sg

ROOT = Path(__file__).parents[2]
GRAMMAR = "S -> NP V\nNP -> 'dogs' | 'cats'\nV -> 'bark'"
AMBIGUOUS = "S -> S S | 'a'"


@pytest.fixture(scope="module")
def described(server):
    return server.get("/openapi.json").json()


def examples_in(described):
    for path, methods in described["paths"].items():
        content = methods.get("post", {}).get("requestBody", {}).get("content", {})
        if "application/json" in content:
            name = content["application/json"]["schema"]["$ref"].rpartition("/")[2]
            yield path, described["components"]["schemas"][name]["examples"][0]


def test_every_example_gets_the_answer_that_is_described(server, described, wn):
    jsonschema = pytest.importorskip("jsonschema")
    examples = dict(examples_in(described))
    assert set(described["paths"]) - set(examples) == {
        *["/health", "/api/info", "/api/corpus", "/api/read"]
    }
    for path in set(described["paths"]) - {"/api/read", "/api/analyze/export"}:
        answer = server.ask(path, **examples[path]) if path in examples else server.get(path).json()
        (operation,) = described["paths"][path].values()
        assert set(operation["responses"]) == {"200", "4XX"}
        schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
        jsonschema.validate(answer, schema | {"components": described["components"]})


def test_the_manual_has_every_path_and_code(described):
    from syntagma.workbench.messages import STATUSES

    manual = (ROOT / "docs/api.md").read_text("utf-8")
    assert set(re.findall(r"(?m)^\| `(?:GET|POST) (\S+)`", manual)) == set(described["paths"])
    rows = re.findall(r"(?m)^\| (\d{3}) \| `([\w-]+)`", manual)
    assert {code: int(status) for status, code in rows} == STATUSES


def test_a_fault_in_a_grammar_has_its_place(server):
    error = server.refused("/api/grammar/check", grammar="S -> NP\nNP -> 'dogs")
    assert (error["code"], error["field"], error["line"]) == ("notation", "grammar", 2)
    findings = server.ask("/api/grammar/check", grammar=f"{GRAMMAR} | 'see' NPP")["findings"]
    assert [(x["symbol"], x["line"], x["column"], x["width"]) for x in findings] == [
        ("NPP", 3, 21, 3)
    ]


def test_parses_are_counted_exactly_and_paged(server):
    def page(length, **options):
        return server.ask(
            "/api/grammar/parse", grammar=AMBIGUOUS, sentence="a " * length, **options
        )

    assert page(41, limit=0)["count"] == str(math.comb(80, 40) // 41)
    trees = [tree["text"] for at in (0, 5, 10) for tree in page(5, offset=at, limit=5)["trees"]]
    expected = sg.ChartParser(sg.CFG.fromstring(AMBIGUOUS)).parse(["a"] * 5)
    assert sorted(map(sg.Tree.fromstring, trees)) == sorted(expected)
    cyclic = server.ask("/api/grammar/parse", grammar="S -> S | 'a'", sentence="a")
    assert cyclic["count"] == "infinite"


@pytest.mark.parametrize("sentence", ["dogs cats", "dogs brak", "dogs"])
def test_a_failure_is_explained(server, sentence):
    answer = server.ask("/api/grammar/parse", grammar=GRAMMAR, sentence=sentence)
    why = sg.ChartParser(sg.CFG.fromstring(GRAMMAR)).explain(sentence.split())
    assert (answer["count"], answer["trees"]) == ("0", [])
    assert (answer["explanation"]["message"], answer["explanation"]["position"]) == (why.message, 1)


def test_every_algorithm_parses_and_shows_its_steps(server):
    algorithms = server.get("/api/info").json()["algorithms"]["cfg"]
    assert len(algorithms) > 10
    for algorithm in algorithms:
        asked = {"grammar": GRAMMAR, "sentence": "dogs bark", "algorithm": algorithm}
        assert server.ask("/api/grammar/parse", **asked)["count"] == "1"
        whole = server.ask("/api/grammar/steps", **asked)
        assert whole["total"] == len(whole["steps"]) > 3
        page = server.ask("/api/grammar/steps", **asked, offset=1, limit=2)
        assert page["steps"] == whole["steps"][1:3]


def test_the_index_that_was_named_is_queried(start_server, tmp_path):
    table = tmp_path / "pets.csv"
    table.write_text("kind,text\ndog,The dog ran home. A dog sat.\ncat,The cat saw one dog.\n")
    index = sg.CorpusIndex.build(table, tmp_path / "pets.index")
    with start_server("--index", tmp_path / "pets.index") as server:
        about = server.get("/api/corpus").json()
        assert (about["name"], about["tokens"]) == ("pets.index", len(index))
        assert server.ask("/api/corpus/concordance", query=about["example"])["total"]
        page = server.ask("/api/corpus/concordance", query="dog", offset=2, context=1)
        assert page["total"] == 3
        assert [(x["left"].strip(), x["match"]) for x in page["lines"]] == [("one", "dog")]
        counted = server.ask("/api/corpus/frequencies", query="dog", where={"kind": ["dog"]})
        assert [row[:2] for row in counted["rows"]] == [["dog", 2]]
        spread = server.ask("/api/corpus/dispersion", query="cat", parts=2)
        assert [part["count"] for part in spread["parts"]] == [0, 1]
        error = server.refused("/api/corpus/sketch", query='[lema="dog"]')
        assert (error["code"], error["column"]) == ("notation", 2)
        (tmp_path / "more.txt").write_text("One more dog.")
        sg.CorpusIndex.build(tmp_path / "more.txt", tmp_path / "pets.index")
        assert server.ask("/api/corpus/concordance", query="dog")["total"] == 4


def test_wordnet(server, wn):
    found = server.ask("/api/wordnet", word="geese", pos="noun")["synsets"]
    assert [each["name"] for each in found] == [each.name() for each in wn.synsets("geese", "n")]
    graph = server.ask("/api/wordnet/graph", synsets=["dog.n.01", "cat.n.01"])
    assert graph["meeting"] == ["carnivore.n.01"]
    assert server.refused("/api/wordnet/graph", synsets=["dog.n.99"])["code"] == "invalid"


def test_a_transducer_shows_its_path(server):
    answer = server.ask("/api/transducer", rules='{cat} "+PL":s', text="cats")
    assert [each["text"] for each in answer["outputs"]] == ["cat+PL"]
    assert [(arc["upper"], arc["lower"]) for arc in answer["path"]][-1] == ("+PL", "s")
    other = server.ask("/api/transducer", rules='{cat} "+PL":s', text="cat+PL")
    assert (other["direction"], other["outputs"][0]["text"]) == ("generate", "cats")


def test_formulas_and_boxes(server):
    answer = server.ask("/api/logic/formula", formula=r"(\x.bark(x))(rex)")
    assert answer["simplified"]["text"] == "bark(rex)"
    box = server.ask("/api/logic/formula", formula="([x],[dog(x)])")
    assert box["first_order"]["text"] == "exists x.dog(x)"
    assert box["svg"].startswith("<svg")


def test_proofs_and_countermodels(server):
    given = ["all x.(man(x) -> mortal(x))", "dog(rex)", "man(sam)"]
    proved = server.ask("/api/logic/prove", goal="mortal(sam)", assumptions=given)
    assert (proved["status"], proved["needed"]) == ("valid", [0, 2])
    refuted = server.ask("/api/logic/prove", goal="mortal(rex)", assumptions="\n".join(given))
    valuation = refuted["countermodel"]["valuation"]
    assert refuted["status"] == "invalid"
    assert [valuation["sam"]] in valuation["mortal"]
    assert [valuation["rex"]] not in valuation["mortal"]
    error = server.refused("/api/logic/prove", goal="P", assumptions=["Q", "(Q &"])
    assert error["field"] == "assumptions.1"


def test_a_story(server):
    text, question = "Sam owns a dog. Every dog barks.", "Who owns a dog?"
    (answer,) = server.ask("/api/story", text=text, questions=[question])["answers"]
    assert answer["answer"] == sg.Story(text).ask(question).text
    assert [source["text"] for source in answer["sources"]] == ["Sam owns a dog."]
