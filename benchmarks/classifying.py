"""Classifiers, language identification and clustering, beside their fastest peers."""

import lzma
import os
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import fastnltk.classify
import nltk.classify
import py3langid
import pycld2
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics import accuracy_score, f1_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC
from timing import HEADER, Comparison, compare, show

import syntagma as sg
from syntagma import classify

PEERS = {"NLTK": nltk.classify, "fastNLTK": fastnltk.classify}


def _table(name: str) -> list[list[str]]:
    with lzma.open(Path(os.environ["SYNTAGMA_DATA"], name), "rt", encoding="utf-8") as lines:
        return [line.rstrip("\n").split("\t") for line in lines]


def _names() -> list:
    names = [(n, kind) for kind in ("male", "female") for n in sg.corpus.names.words(f"{kind}.txt")]
    random.Random(0).shuffle(names)
    return [({"first": n[0], "last": n[-1], "ending": n[-2:]}, kind) for n, kind in names]


def _reviews() -> list:
    """The features of the NLTK book: whether a review has each of the 2,000 commonest words.

    The values are strings, since fastNLTK refuses booleans.
    """
    corpus = sg.corpus.movie_reviews
    documents = {name: list(corpus.words(name)) for name in corpus.fileids()[::8]}
    common = sg.FreqDist(word for words in documents.values() for word in words).most_common(2000)
    sets = {name: set(words) for name, words in documents.items()}
    return [
        ({f"contains({w})": str(w in has) for w, _ in common}, name[:3])
        for name, has in sets.items()
    ]


def _each(function, items) -> list:
    return list(map(function, items))


def _dictionaries() -> Iterator[Comparison]:
    names, reviews = _names(), _reviews()
    maxent = {"trace": 0, "max_iter": 10}
    for kind, name, data, settings in [
        ("NaiveBayesClassifier", "names", names, {}),
        ("NaiveBayesClassifier", "reviews", reviews, {}),
        ("DecisionTreeClassifier", "names", names, {}),
        ("DecisionTreeClassifier", "reviews", reviews[::4], {}),
        ("MaxentClassifier", "names", names[:2000], maxent),
    ]:
        train = {
            peer: partial(getattr(module, kind).train, data, **settings)
            for peer, module in {"": classify, **PEERS}.items()
            # fastNLTK's tree is NLTK's, and its maximum entropy classifier learns nothing.
            if peer != "fastNLTK" or kind == "NaiveBayesClassifier"
        }
        sets = [features for features, _ in data]
        label = {peer: partial(_each, make().classify, sets) for peer, make in train.items()}
        details = {"amount": len(data), "unit": "examples"}
        yield compare(f"`{kind}.train`, {name}", train.pop(""), train, rounds=2, **details)
        yield compare(f"`{kind}.classify`, {name}", label.pop(""), label, rounds=5, **details)


def _texts() -> Iterator[Comparison]:
    """Each peer has the same kinds of n-gram. A run trains, and then labels the dev split."""
    words = TfidfVectorizer(ngram_range=(1, 2))
    both = make_union(words, TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 4)))
    for name, file, settings, steps in [
        ("default, SST-2", "sst2", {}, [both, LinearSVC()]),
        ("default, SMS", "sms_spam", {}, [both, LinearSVC()]),
        ("word n-grams only, SST-2", "sst2", {"char_ngrams": None}, [words, LinearSVC()]),
        (
            "naive Bayes, SST-2",
            "sst2",
            {"model": "naive_bayes"},
            [CountVectorizer(), MultinomialNB()],
        ),
    ]:
        labels, texts = zip(*_table(f"classify/{file}-train.tsv.xz"), strict=True)
        unseen = [text for _, text in _table(f"classify/{file}-dev.tsv.xz")]

        def run(model, texts=texts, labels=labels, unseen=unseen):
            return model.fit(texts, labels).predict(unseen)

        ours = partial(run, classify.TextClassifier(**settings))
        peers = {"scikit-learn": partial(run, make_pipeline(*steps))}
        yield compare(f"`TextClassifier`, {name}", ours, peers, rounds=3)


def comparisons() -> Iterator[Comparison]:
    yield from _dictionaries()
    yield from _texts()
    sentences = [text for row in _table("mt/tatoeba-dev.tsv.xz") for text in row[1:]]
    pages = [sg.corpus.gutenberg.raw("austen-emma.txt")[i * 3000 :][:3000] for i in range(200)]
    for name, texts in ("Tatoeba's sentences", sentences), ("pages of *Emma*", pages):
        yield compare(
            f"`identify_language`, {name}",
            partial(_each, classify.identify_language, texts),
            {
                "pycld2": partial(_each, pycld2.detect, texts),
                "py3langid": partial(_each, py3langid.classify, texts),
            },
            rounds=3,
            amount=len(texts),
            unit="texts",
        )
    news = [sg.corpus.reuters.raw(name) for name in sg.corpus.reuters.fileids()[:3000]]
    theirs = make_pipeline(
        TfidfVectorizer(stop_words="english"), KMeans(8, n_init=10, random_state=0)
    )
    yield compare(
        "`cluster_documents`, 3,000 Reuters stories, 10 starts",
        lambda: classify.cluster_documents(news, 8),
        {"scikit-learn": lambda: theirs.fit(news)},
        rounds=2,
    )


def accuracy() -> Iterator[list[str]]:
    yield ["The default `TextClassifier`", "Score", "Target"]
    for name, file, score, target in [
        ("SMS dev, F1 for spam", "sms_spam", partial(f1_score, pos_label="spam"), 95),
        ("SST-2 dev, accuracy", "sst2", accuracy_score, 82),
    ]:
        (labels, texts), (right, unseen) = (
            zip(*_table(f"classify/{file}-{split}.tsv.xz"), strict=True)
            for split in ("train", "dev")
        )
        guesses = classify.TextClassifier().fit(texts, labels).predict(unseen)
        yield [name, f"{100 * score(right, guesses):.1f}", str(target)]


def rows() -> Iterator[list[str]]:
    show(accuracy())
    yield HEADER
    yield from (comparison.cells() for comparison in comparisons())
