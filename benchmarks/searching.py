"""Ranked search beside bm25s: quality on Cranfield, and speed on 200,000 documents."""

import json
import lzma
import os
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import bm25s
import numpy as np
import Stemmer
from timing import HEADER, compare

from syntagma.search import SearchIndex, ranking_scores

DOCUMENTS, RARE_WORDS = 200_000, 300_000
STEMMER = Stemmer.Stemmer("english")


def cranfield(part: str) -> list[dict]:
    with lzma.open(Path(os.environ["SYNTAGMA_DATA"], f"ir/cranfield-{part}.jsonl.xz")) as lines:
        return [json.loads(line) for line in lines]


def _tokens(texts: list[str] | str, **options):
    return bm25s.tokenize(texts, stopwords="en", stemmer=STEMMER, show_progress=False, **options)


def _their_index(texts: list[str]) -> bm25s.BM25:
    """Numba is the fastest of its backends."""
    index = bm25s.BM25(backend="numba")
    index.index(_tokens(texts), show_progress=False)
    return index


def _their_search(index: bm25s.BM25, queries: list[str] | str):
    tokens = _tokens(queries, return_ids=False)
    return index.retrieve(tokens, k=10, show_progress=False, n_threads=1).documents


def quality() -> Iterator[list[str]]:
    documents, queries = cranfield("docs"), cranfield("queries-dev")
    ids, texts = [each["id"] for each in documents], [each["text"] for each in documents]
    asked, relevant = [each["text"] for each in queries], [each["relevant"] for each in queries]
    index = SearchIndex.build(zip(ids, texts, strict=True))
    found = _their_search(_their_index(texts), asked).tolist()
    theirs = 100 * ranking_scores([[ids[row] for row in rows] for rows in found], relevant).ndcg
    for name, options, target in [
        ("BM25", {}, 0),
        ("LSI", {"method": "lsi"}, None),
        ("dense", {"method": "dense"}, None),
        ("hybrid", {"method": "hybrid"}, 3),
    ]:
        ours = 100 * ranking_scores(index.search_many(asked, **options), relevant).ndcg
        aim = "" if target is None else f"+{target}" + ", missed" * (ours < theirs + target)
        cells = f"{ours:.1f}", f"bm25s: {theirs:.1f}", f"{ours - theirs:+.1f}", aim
        yield [f"Cranfield dev, nDCG@10, {name}", *cells]


def collection() -> list[str]:
    """Return documents of 20 to 120 words, each drawn from one abstract, from all, or rare."""
    rng = np.random.default_rng(0)
    abstracts = [re.findall(r"\S+", each["text"]) for each in cranfield("docs") if each["text"]]
    counts = Counter(word for words in abstracts for word in words)
    numbers = {word: number for number, word in enumerate(counts)}
    stream = np.array([numbers[word] for words in abstracts for word in words])
    letters = str.maketrans("0123456789", "ghijklmnop")
    rare = [f"{number:x}o".translate(letters) for number in range(RARE_WORDS)]
    words, sizes = np.array([*counts, *rare], object), np.array([*map(len, abstracts)])
    texts = []
    for _ in range(20):
        lengths = rng.integers(20, 121, DOCUMENTS // 20)
        topics = np.repeat(rng.integers(len(sizes), size=len(lengths)), lengths)
        kinds, picks = rng.random((2, len(topics)))
        own = sizes.cumsum()[topics] - 1 - (picks * sizes[topics]).astype(int)
        drawn = stream[np.where(kinds < 0.5, own, (picks * len(stream)).astype(int))]
        drawn = np.where(kinds < 0.9, drawn, len(counts) - 1 + (RARE_WORDS**picks).astype(int))
        texts += map(" ".join, np.split(words[drawn], lengths.cumsum()[:-1]))
    return texts


def speed(folder: str) -> Iterator[list[str]]:
    texts, built = collection(), {}
    _their_search(_their_index(texts[:100]), "flow")  # Numba compiles before the clock starts.
    yield HEADER
    yield compare(
        f"Indexing {DOCUMENTS:,} documents, ours to disk",
        lambda: built.update(ours=SearchIndex.build(enumerate(texts), folder)),
        {"bm25s": lambda: built.update(theirs=_their_index(texts))},
        rounds=1,
        amount=DOCUMENTS,
        unit="documents",
    ).cells()
    ours, theirs = built["ours"], partial(_their_search, built["theirs"])
    long = [each["text"] for each in cranfield("queries-dev")]
    short = [" ".join(re.findall(r"\w{4,}", query)[-3:]) for query in long]
    for name, queries in {"Cranfield's queries": long * 3, "Three words": short * 3}.items():
        details = {"rounds": 5, "amount": len(queries), "unit": "queries"}
        one_by_one = {"bm25s": lambda queries=queries: [*map(theirs, queries)]}
        work = lambda queries=queries: [*map(ours.search, queries)]  # noqa: E731
        yield compare(f"{name}, one a call", work, one_by_one, **details).cells()
        work, at_once = partial(ours.search_many, queries), {"bm25s": partial(theirs, queries)}
        yield compare(f"{name}, in a batch", work, at_once, **details).cells()


def rows() -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        yield from speed(folder)
    yield from quality()
