"""The API gives what the library gives."""

import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import syntagma as sg

TEXT = "Asha Verma joined Google in 2007.  She builds robots.\n"


def lines_of(doc):
    return [json.loads(line) for line in doc.to_jsonl().split("\n")[:-1]]


def upload(server, data, **query):
    return server.client.post("/api/read", content=data, params=query)


def test_health(server):
    assert server.get("/health").json() == {"status": "ok"}


@pytest.mark.parametrize(
    "text",
    [TEXT, "", " \n", 'A "quote"\\ \0 \u2028 \r\n😀 and a naïve café.', "Two words. " * 3500],
    ids=["plain", "empty", "blank", "awkward", "long"],
)
def test_a_text_is_analysed_as_by_the_library(server, pipeline, text):
    answer = server.ask("/api/analyze", text=text, lang="en")
    assert answer == {"lang": "en", "sentences": lines_of(pipeline(text)), "warnings": []}
    tokens = [token for sentence in answer["sentences"] for token in sentence["tokens"]]
    assert all(text[token["start"] : token["end"]] == token["text"] for token in tokens)


@pytest.mark.parametrize("layers", [["tags"], "tags, entities", ["default", "roles", "coref"]])
def test_layers(server, layers):
    answer = server.ask("/api/analyze", text=TEXT, layers=layers)
    assert answer["sentences"] == lines_of(sg.Pipeline.load("en", layers=layers)(TEXT))


def test_clients_that_share_a_batch_get_their_own_answers(server, pipeline):
    def ask(number):
        text = f"Client {number} isn't waiting."
        if number % 8 == 7:  # It fails in the worker, among the others.
            return server.refused("/api/analyze", text=text, lang="zh", layers=["entities"])
        answer = server.ask("/api/analyze", text=text, pretokenized=number % 2 == 1)
        assert answer["sentences"] == lines_of(pipeline(text, pretokenized=number % 2 == 1))
        return None

    with ThreadPoolExecutor(16) as clients:
        errors = [*filter(None, clients.map(ask, range(64)))]
    assert [error["code"] for error in errors] == ["invalid"] * 8


def test_another_language_is_noticed(server):
    assert server.ask("/api/analyze", text="我们今天下午在图书馆看了很多书。")["lang"] == "zh"


def test_a_view_is_a_page_of_drawn_sentences(server, pipeline):
    layers = ["default", "constituents", "roles", "coref"]
    view = server.ask("/api/analyze/view", text=TEXT, layers=layers, offset=1, limit=1)
    doc = pipeline(TEXT)
    assert (view["sentence_count"], view["token_count"]) == (len(doc.sentences), len(doc))
    (sentence,) = view["sentences"]
    assert sentence["text"] == doc.sentences[1].text
    assert set(sentence["pictures"]) == {"entities", "dependencies", *layers[1:]}
    assert sentence["pictures"]["dependencies"] == doc.sentences[1].to_svg()
    arguments = [x for each in sentence["predicates"] for x in each["arguments"]]
    mentions = [x for chain in view["chains"] for x in chain["mentions"]]
    assert arguments
    assert all(TEXT[x["start"] : x["end"]] == x["text"] for x in arguments + mentions)


def test_a_view_leaves_out_what_a_language_lacks(server):
    view = server.ask("/api/analyze/view", text="我们看书。", lang="zh", layers="default,roles")
    assert view["warnings"] == ["The model for zh has no roles."]
    assert "dependencies" in view["layers"]


def test_senses_come_with_their_definitions(server, wn):
    senses = server.ask("/api/analyze/view", text="The dog barked.", layers="senses")["senses"]
    assert senses
    assert senses == {name: wn.synset(name).definition() for name in senses}


def test_exports(server, pipeline):
    def exported(kind, text=TEXT):
        response = server.post("/api/analyze/export", text=text, format=kind)
        assert response.headers["content-disposition"].startswith('attachment; filename="analysis.')
        return response.content.decode("utf-8-sig")

    doc = pipeline(TEXT)
    assert exported("conllu") == doc.to_conllu()
    assert exported("jsonl") == doc.to_jsonl()
    assert sg.Tree.fromstring(exported("brackets", "Dogs bark")).leaves() == ["Dogs", "bark"]
    assert [row["text"] for row in csv.DictReader(io.StringIO(exported("csv")))] == [
        token.text for token in doc
    ]
    assert "Verma" in exported("table")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", "Café one.\r\n\r\nCafé number two.".encode("utf-16")),
        ("A.CSV", "id;review\n1;Café one.\n2;Café number two.\n".encode("cp1252")),
        ("a.jsonl", '{"text": "Café one."}\n{"text": "Café number two."}'.encode()),
    ],
)
def test_an_upload_is_read_as_a_file_is(server, name, data):
    assert upload(server, data, name=name).json()["text"] == "Café one.\n\nCafé number two."


def test_a_treebank_gives_its_text(server, treebank_path):
    answer = upload(server, treebank_path.read_bytes(), name="a.conllu").json()
    assert answer["text"] == sg.Doc.from_conllu(treebank_path.read_text("utf-8")).text


@pytest.mark.parametrize(
    ("data", "query", "said"),
    [
        (bytes(range(256)) * 9, {"name": "a.txt"}, "a.txt"),
        (b"id,text\n1,Hi", {"name": "a.csv", "column": "txet"}, "txet"),
        (b"Hi", {"encoding": "no-such"}, "no-such"),
        (b"Hi", {"nmae": "a.txt"}, "nmae"),
        (b"a " * 500_001, {}, "1,000,000 characters"),
    ],
    ids=["binary", "column", "encoding", "option", "long"],
)
def test_a_bad_upload_is_refused_with_its_cause(server, data, query, said):
    response = upload(server, data, **query)
    assert response.status_code == 422
    assert said in response.json()["error"]["message"]
