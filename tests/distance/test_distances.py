import gzip
import math
import random
import zlib
from itertools import combinations

import pytest

import syntagma as sg
from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError
from syntagma.distance import ncd, ncd_matrix, nwd, nwd_matrix


def test_nwd_of_the_classroom_counts():
    assert nwd(1000, 100, 10, 1_000_000) == pytest.approx(0.5)
    assert round(nwd(46_700_000, 12_200_000, 2_630_000, 8_058_044_651), 4) == 0.4431
    assert nwd(1000, 100, 0, 1_000_000) == nwd(0, 0, 0, 5) == math.inf
    assert nwd(5, 5, 5, 5) == nwd(3, 3, 3, 9) == 0
    matrix = nwd_matrix({"x": 1000, "y": 100, "z": 1}, {("y", "x"): 10}, 10**6)
    assert (matrix["x", "y"], matrix["x", "z"]) == (pytest.approx(0.5), math.inf)


@pytest.mark.parametrize(
    "counts", [(5, 3, 4, 9), (5, 3, 1, 4), (-1, 3, 0, 9), (math.nan, 1, 1, 9), (0, 0, 0, 0)]
)
def test_impossible_counts(counts):
    with pytest.raises(ArgumentError):
        nwd(*counts)


def test_nwd_over_documents_and_an_index_is_by_the_definition(tmp_path):
    rng = random.Random(0)
    words = "horse Horse rider cat red red barn hay oats".split()
    documents = [
        [["The", *rng.choices(words, k=rng.randint(1, 3))] for _ in range(rng.randint(1, 3))]
        for _ in range(40)
    ]
    texts = [" ".join(" ".join(sentence) + "." for sentence in each) for each in documents]
    paths = [tmp_path / f"{number}.txt" for number in range(len(texts))]
    for path, text in zip(paths, ["The horse and the cat.", *texts[1:]], strict=True):
        path.write_text(text)
    index = sg.CorpusIndex.build(paths[:25], tmp_path / "index", layers="tokens")
    paths[0].write_text(texts[0])  # Its old self must not count.
    index.add(paths)
    terms = ["horse", "RIDER", "red barn", "zebra", "cat"]
    sentences = [" ".join(sentence) for each in documents for sentence in each]
    for by, units in [("document", texts), ("sentence", sentences)]:
        pages = {t: {i for i, unit in enumerate(units) if t.lower() in unit.lower()} for t in terms}
        for corpus in (index, iter(texts), dict(enumerate(texts))):
            matrix = nwd_matrix(terms, corpus=corpus, by=by)
            for x, y in combinations(terms, 2):
                least, most = sorted([len(pages[x]), len(pages[y])])
                both = len(pages[x] & pages[y])
                value = math.log(most / both) / math.log(len(units) / least) if both else math.inf
                assert matrix[x, y] == matrix[y, x] == pytest.approx(value)
    tokens = [sentence.split() for sentence in sentences]
    assert nwd("horse", "cat", corpus=tokens) == matrix["horse", "cat"]


@pytest.mark.parametrize(
    "term",
    [".*", "c.t", "C++", '[lemma="be"]', "a|b", "/c.t/", "\\", '"', "don't", "self-driving", "<s>"],
)
def test_terms_stay_text(term, tmp_path):
    texts = [f"mark {term} here", "mark the cat be a", "b", "nothing"]
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.txt").write_text(text.replace("'", "’"), "utf-8")
    index = sg.CorpusIndex.build(tmp_path, tmp_path / "index", layers="tokens")
    assert nwd(term, "mark", corpus=texts) == nwd(term, "mark", corpus=index) == 0.5


def test_analysed_documents(pipeline):
    docs = [pipeline("I saw a horse. It had a rider."), pipeline("A horse ran."), pipeline("Hi.")]
    assert nwd("horse", "rider", corpus=docs) == pytest.approx(math.log(2, 3))
    assert nwd("horse", "rider", corpus=docs, by="sentence") == math.inf


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: nwd("a", "b", ["a b"]), ArgumentTypeError),
        (lambda: nwd("a", "b", corpus="a b"), ArgumentTypeError),
        (lambda: nwd("a", "b", corpus=[1]), ArgumentTypeError),
        (lambda: nwd("a", "b", corpus=[]), ArgumentError),
        (lambda: nwd("a", " ", corpus=["a"]), ArgumentError),
        (lambda: nwd("a", "b", corpus=["a"], by="page"), ArgumentError),
        (lambda: nwd_matrix({"a": 1}, {("a", "b"): 1}, 9), ArgumentError),
        (lambda: nwd_matrix("ab", corpus=["a"]), ArgumentTypeError),
        (lambda: ncd("a", 1), ArgumentTypeError),
        (lambda: ncd("a", "b", compressor="zip"), ArgumentError),
        (lambda: ncd_matrix("ab"), ArgumentTypeError),
        (lambda: ncd_matrix([]), ArgumentError),
        (lambda: ncd_matrix(["a", "b"], ["a"]), ArgumentError),
    ],
)
def test_bad_arguments(call, error):
    with pytest.raises(error):
        call()


@pytest.mark.parametrize(("compressor", "nearest"), [("lzma", 0.75), ("zlib", 0.82)])
def test_ncd_finds_related_languages(nltk_file, compressor, nearest):
    names = "English Spanish_Espanol Italian_Italiano Indonesian Malay_BahasaMelayu".split()
    texts = {n[:3]: nltk_file(f"corpora/udhr/{n}-Latin1").read_text("latin-1") for n in names}
    matrix = ncd_matrix(texts, compressor=compressor)
    assert [pair[:2] for pair in matrix.pairs(2)] == [("Ind", "Mal"), ("Spa", "Ita")]
    assert matrix["Ind", "Mal"] == pytest.approx(nearest, abs=0.03)
    assert matrix.cluster().cut(2) == [["Eng", "Spa", "Ita"], ["Ind", "Mal"]]
    assert all(ncd(text, text, compressor=compressor) < 0.05 for text in texts.values())


def test_a_novel_is_near_itself(nltk_file):
    emma = nltk_file("corpora/gutenberg/austen-emma.txt").read_text("latin-1")[:100_000]
    assert ncd(emma, emma) < 0.005


def test_no_window_is_overrun():
    data = random.Random(0).randbytes(500_000)
    assert ncd(data, data) < 0.005
    for compressor in ("zlib", "bz2"):
        with pytest.raises(LimitError, match="lzma"):
            ncd(data, data, compressor=compressor)
        with pytest.raises(LimitError, match="lzma"):
            ncd_matrix(["a", data, data], compressor=compressor)


@pytest.mark.parametrize("compressor", ["lzma", "zlib", "bz2", gzip.compress])
def test_a_matrix_has_the_symmetric_distances(story, compressor):
    texts = [story[:300], story[100:400], story[:50].encode(), "", "猫\ud800", story[:300]]
    for threads in (1, 3):
        matrix = ncd_matrix(iter(texts), compressor=compressor, threads=threads)
        for (i, x), (j, y) in combinations(enumerate(texts), 2):
            assert matrix[i, j] == ncd(x, y, compressor=compressor)
            assert matrix[i, j] == ncd(y, x, compressor=compressor)
    assert ncd("", "", compressor=compressor) == 0


def test_ncd_is_by_the_definition(story):
    x, y = story[:400].encode(), story[300:600].encode()
    first, second, both = (len(zlib.compress(each, 9)) - 8 for each in (x, y, x + y))
    assert ncd(x, y, compressor="zlib") == (both - min(first, second)) / max(first, second)


def test_each_item_is_compressed_once():
    calls = []
    ncd_matrix(list("abcd"), compressor=lambda data: calls.append(data) or data)
    assert len(calls) == len(set(calls)) == 1 + 4 + 6
