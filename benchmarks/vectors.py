"""Counts, topics and word vectors, beside scikit-learn and gensim."""

import json
import os
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gensim.models import KeyedVectors, LdaModel, Word2Vec
from sklearn.decomposition import LatentDirichletAllocation, TruncatedSVD
from sklearn.feature_extraction import text as sklearn_text
from timing import HEADER, Comparison, compare

import syntagma as sg
from syntagma.core.reading import read_text
from syntagma.vectors import LDA, LSA, TfidfVectorizer, WordVectors


def _data(name):
    return Path(os.environ["SYNTAGMA_DATA"], name)


def _documents(abstracts) -> Iterator[Comparison]:
    lines = read_text(_data("classify/sms_spam-train.tsv.xz")).strip().split("\n")
    messages = [line.partition("\t")[2] for line in lines]
    for task, texts, settings in [
        ("TF-IDF of Cranfield's abstracts", abstracts, {}),
        ("TF-IDF of text messages", messages, {}),
        ("The same, with bigrams", messages, {"ngram_range": (1, 2)}),
        (
            "The same, by character 2- to 4-grams",
            messages,
            {"analyzer": "char", "ngram_range": (2, 4)},
        ),
    ]:
        ours, theirs = TfidfVectorizer(**settings), sklearn_text.TfidfVectorizer(**settings)
        peers = {"scikit-learn": partial(theirs.fit_transform, texts)}
        yield compare(task, partial(ours.fit_transform, texts), peers, rounds=5, target=3)
    ours, theirs = TfidfVectorizer().fit(messages), sklearn_text.TfidfVectorizer().fit(messages)
    yield compare(
        "TF-IDF of one message",
        lambda: [ours.transform([text]) for text in messages[:200]],
        {"scikit-learn": lambda: [theirs.transform([text]) for text in messages[:200]]},
        amount=200,
        target=3,
    )
    yield compare(
        "LSA of Cranfield, 100 dimensions",
        lambda: LSA.train(abstracts),
        {"scikit-learn": lambda: TruncatedSVD(100).fit_transform(theirs.fit_transform(abstracts))},
        rounds=3,
    )


def _topics(abstracts) -> Comparison:
    """The peers get our counts for free, and ten passes. All are scored by our coherence."""
    vectorizer = LDA.train(abstracts, epochs=1).vectorizer
    counts = vectorizer.transform(abstracts)
    bags = [[*zip(row.indices, row.data, strict=True)] for row in counts]
    found = {}

    def scikit_learn():
        found["scikit-learn"] = (
            LatentDirichletAllocation(20, random_state=0).fit(counts).components_
        )

    def gensim():
        found["gensim"] = LdaModel(bags, 20, passes=10, random_state=0).state.get_lambda()

    def syntagma():
        found[""] = LDA.train(abstracts, topics=20).probabilities

    result = compare("", syntagma, {"scikit-learn": scikit_learn, "gensim": gensim}, rounds=1)
    a, b = (LDA(vectorizer, found[k].T, 1, 1e-6).coherence(abstracts) for k in ("", result.peer))
    return result._replace(task=f"20 topics of Cranfield: NPMI {a:.2f}, and the peer's {b:.2f}")


def _training(sentences, method, found) -> Comparison:
    def gensim():
        vectors = Word2Vec(sentences, sg=method == "skipgram", workers=1).wv
        found["gensim"] = WordVectors(vectors.index_to_key, vectors.vectors)

    def syntagma():
        found[""] = WordVectors.train(sentences, method=method, epochs=5)

    result = compare("", syntagma, {"gensim": gensim}, rounds=1)
    ratings = _data("lexical/wordsim353.tsv.xz")
    a, b = (found[name].evaluate_similarity(ratings).spearman for name in ("", "gensim"))
    task = f"`{method}` on Brown, 5 epochs, one thread: WordSim-353 {a:.2f}, and the peer's {b:.2f}"
    return result._replace(task=task)


def comparisons() -> Iterator[Comparison]:
    lines = read_text(_data("ir/cranfield-docs.jsonl.xz")).splitlines()
    abstracts = [json.loads(line)["text"] for line in lines]
    yield from _documents(abstracts)
    yield _topics(abstracts)
    brown = sg.corpus.brown.sents()
    sentences = [[word.lower() for word in each if any(map(str.isalnum, word))] for each in brown]
    found = {}
    for method in ("cbow", "skipgram"):
        yield _training(sentences, method, found)
    with tempfile.TemporaryDirectory() as folder:
        for form in ("text", "binary"):
            found[""].write(path := f"{folder}/vectors.{form[:3]}")
            load = partial(KeyedVectors.load_word2vec_format, path, binary=form == "binary")
            task = f"Reading a word2vec {form} file"
            yield compare(task, partial(WordVectors.read, path), {"gensim": load}, rounds=3)


def rows() -> Iterator[list[str]]:
    yield HEADER
    yield from (comparison.cells() for comparison in comparisons())
