import json
import lzma
import random

import numpy as np
import pytest

from syntagma.core.errors import ArgumentError
from syntagma.search import Dictionary, SearchIndex, pagerank, ranking_scores
from syntagma.search.spaces import PASSAGE, passages

SPAM = {"A": "cheap cheap pills", "B": "cheap offer", "C": "meeting offer"}
CARS = ["car engine", "automobile engine", "banana fruit", "apple fruit"]


class Topics:
    """Stands for an encoder: it counts the words of two topics."""

    name = "topics"

    def __init__(self):
        self.read = []

    def texts(self, texts, role=None):
        self.read += texts * (role == "document")
        topics = [("car", "automobile"), ("banana", "apple")]
        rows = np.array([[*(sum(map(t.count, words)) for words in topics), 0.1] for t in texts])
        return (rows / np.linalg.norm(rows, axis=1, keepdims=True)).astype(np.float32)


def test_the_coursework_links_and_dictionary():
    ranks = pagerank([("A", "B"), ("A", "C"), ("B", "C"), ("C", "A")])
    assert [round(rank, 4) for rank in ranks.values()] == [0.3878, 0.2148, 0.3974]
    index = SearchIndex.build(SPAM)
    assert index.search("Murah!", dictionary={"murah": "cheap"}) == index.search("cheap")
    assert [hit.id for hit in index.search("offer")] == ["B", "C"]
    assert [hit.id for hit in index.search("offer", prior=ranks)] == ["C", "B"]


def test_a_dictionary_takes_phrases_inflections_and_weights():
    entries = [("rumah sakit", "hospital"), ("rumah", {"house": 3, "home": 1}), ("beli", "buy")]
    found = Dictionary(entries, "id").translate("Budi membeli rumah di rumah sakit")
    assert found == [("Budi", 1), ("buy", 1), ("house", 0.75), ("home", 0.25), ("hospital", 1)]
    chinese = Dictionary({"图书馆": "library", "书": "book"})
    assert [w for w, _ in chinese.translate("去图书馆看书") if w.isascii()] == ["library", "book"]


def test_a_prior_can_raise_a_document_from_far_down():
    rng = random.Random(0)
    index = SearchIndex.build((n, "ant " + "bee " * rng.randrange(30)) for n in range(900))
    prior = {n: rng.random() ** 40 for n in range(900)}
    mean = sum(prior.values()) / 900
    plain = index.scores("ant")
    expected = {n: s * (1 + 3 * prior[n] / (prior[n] + mean)) for n, s in plain.items()}
    hits = index.search("ant", 5, prior=prior, prior_weight=3)
    assert [hit.score for hit in hits] == pytest.approx(sorted(expected.values())[:-6:-1])
    with pytest.raises(ArgumentError, match="no id of the prior"):
        index.search("ant", prior={"1": 1})


def test_steps_follow_each_stage_of_the_ranking():
    index = SearchIndex.build(enumerate(["car engine", "automobile engine", "banana", "apple"]))
    options = {"method": "hybrid", "model": "lsi", "prior": {1: 5}}
    steps = index.steps("car", 2, **options)
    assert [step.term for step in steps if step.id == 0] == ["car", "(lsi)", "(hybrid)", "(prior)"]
    scores = {(step.id, step.term): step.score for step in steps}
    for hit in index.search("car", 2, **options):
        assert scores[hit.id, "(prior)"] == hit.score
        assert scores[hit.id, "(hybrid)"] == pytest.approx(hit.score / (1 + hit.id / 2))


def test_lsi_is_the_svd_of_the_weighted_counts():
    rng = np.random.default_rng(0)
    counts = rng.poisson(0.6, (30, 20))
    texts = [" ".join(f"w{term} " * n for term, n in enumerate(row)) for row in counts]
    index = SearchIndex.build(enumerate(["w1 w77", *texts], -1), dimensions=4)
    index.delete(-1)
    having = (counts > 0).sum(0)
    idf = np.log(1 + (30 - having + 0.5) / (having + 0.5))
    rows = np.where(counts, 1 + np.log(counts.clip(1)), 0) * idf
    axes = np.linalg.svd(rows / np.linalg.norm(rows, axis=1, keepdims=True))[2][:4].T
    documents, query = rows @ axes, idf[[1, 5]] @ axes[[1, 5]]
    cosines = documents @ query / np.linalg.norm(documents, axis=1) / np.linalg.norm(query)
    found = index.scores("w1 w5", method="lsi")
    assert list(found.values()) == pytest.approx(cosines.clip(0), abs=1e-4)


def test_lsi_finds_synonyms_and_follows_changes(tmp_path):
    index = SearchIndex.build(enumerate(CARS), tmp_path)
    assert {hit.id for hit in index.search("car", method="lsi")} == {0, 1}
    assert [hit.id for hit in index.search("automobile", method="hybrid", model="lsi")] == [1, 0]
    index.add({0: "banana apple"})
    assert [hit.id for hit in SearchIndex.open(tmp_path).search("engine", method="lsi")] == [1]


def test_passages_cover_a_text():
    rng = random.Random(0)
    for pieces in ["word ", "end. ", "\n\n"], ["图书", "。"], ["x"]:
        for size in 0, 1, 300, 5000:
            text = "".join(rng.choices(pieces, k=size))
            parts = [text[start:end] for start, end in passages(text)]
            assert "".join(parts) == text
            assert max(len(part.encode()) for part in parts) <= 1.3 * PASSAGE


def test_a_long_document_is_found_by_its_end_and_embedded_once(tmp_path):
    model, long = Topics(), "We ate a banana. " * 400 + "An automobile came. " * 70
    index = SearchIndex.build({"long": long, "fruit": "apple", "empty": ""}, tmp_path, model=model)
    hit = index.search("car", method="dense")[0]
    assert (hit.id, hit.snippet[:13]) == ("long", "An automobile")
    model.read.clear()
    index.add({"new": "a car"})
    assert index.search("car", method="hybrid")[0].id == "new"
    index.delete("long")
    hits = SearchIndex.open(tmp_path).search("banana", method="dense", model=model)
    assert ([hit.id for hit in hits], model.read) == (["fruit", "new"], ["a car"])


def test_reranking_reads_the_part_that_matched():
    class Model:
        def relevance(self, query, texts):
            return [3 * ("red car" in text) - 1 for text in texts]

    index = SearchIndex.build({1: "car car", 2: "Filler here. " * 900 + "A red car."})
    assert index.search("car", 1)[0].id == 1
    [hit] = index.search("car", 1, rerank=Model())
    assert (hit.id, hit.score) == (2, pytest.approx(1 / (1 + np.exp(-2))))


def test_pretrained_models():
    pytest.importorskip("transformers")
    texts = ["The physician treated her patient.", "Stocks fell on Monday.", "A dog barked."]
    index = SearchIndex.build(enumerate(texts))
    assert index.search("doctor") == []
    assert index.search("doctor", method="dense")[0].id == 0
    assert index.search("what did share prices do?", method="hybrid", rerank=True)[0].id == 1


def test_cranfield(data_folder):
    def read(part):
        with lzma.open(data_folder / f"ir/cranfield-{part}.jsonl.xz") as lines:
            return [json.loads(line) for line in lines]

    index = SearchIndex.build((each["id"], each["text"]) for each in read("docs"))
    queries = read("queries-dev")
    hits = index.search_many(each["text"] for each in queries)
    assert ranking_scores(hits, [each["relevant"] for each in queries]).ndcg > 0.392  # bm25s: 0.391


def test_many_queries_share_their_options():
    index = SearchIndex.build({"a": "cheap offer", "b": "cheap cheap offer", "c": "dear offer"})
    options = {"prior": {"c": 5, "a": 1}, "prior_weight": 3, "dictionary": {"murah": "cheap"}}
    queries = ["murah", "offer", ""]
    each = [index.search(query, 2, **options) for query in queries]
    assert index.search_many(queries, 2, **options) == each
    assert [hit.id for hit in each[1]] == ["c", "a"]
