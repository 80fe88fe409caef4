"""Reading and counting corpora, beside NLTK."""

from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stdout

import nltk
from timing import HEADER, Comparison, compare

import syntagma as sg


def _read_brown(module):
    """A new reader each time, so that nothing is remembered."""
    root = str(sg.data.find("corpora/brown"))
    return list(module.corpus.reader.TaggedCorpusReader(root, r"c[a-z]\d\d").tagged_words())


def _similar(module, words):
    with redirect_stdout(None):
        module.Text(words).similar("whale")


def comparisons() -> Iterator[Comparison]:
    brown = list(sg.corpus.brown.words())
    novel = list(sg.corpus.gutenberg.words("melville-moby_dick.txt"))

    def finder(module):
        return module.BigramCollocationFinder.from_words(brown)

    def measure(module):
        return module.collocations.BigramAssocMeasures.likelihood_ratio

    for task, work, target in [
        ("Reading Brown's tagged words", _read_brown, 10),
        ("Ranking Brown's bigrams, `nbest`", lambda m: finder(m).nbest(measure(m), 100), 30),
        (
            "The same, listing all by `score_ngrams`",
            lambda m: finder(m).score_ngrams(measure(m)),
            30,
        ),
        ("`similar`, first call on *Moby Dick*", lambda m: _similar(m, novel), 30),
    ]:
        peers = {"NLTK": lambda work=work: work(nltk)}
        yield compare(task, lambda work=work: work(sg), peers, rounds=2, target=target)
    yield compare(
        "`FreqDist` of Brown",
        lambda: sg.FreqDist(brown),
        {"Counter": lambda: Counter(brown)},
        target=1,
    )


def rows() -> Iterator[list[str]]:
    yield HEADER
    yield from (comparison.cells() for comparison in comparisons())
