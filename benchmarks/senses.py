"""WordNet and word senses, beside NLTK."""

import os
import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import nltk.corpus
import nltk.wsd
from timing import HEADER, Comparison, compare, seconds, show

import syntagma as sg
from syntagma import wsd

OURS, THEIRS = sg.corpus.wordnet, nltk.corpus.wordnet


def _first_lookup(package: str) -> None:
    code = f"from {package}.corpus import wordnet; wordnet.synsets('dogs')[0].definition()"
    subprocess.run([sys.executable, "-c", code], check=True)


def comparisons() -> Iterator[Comparison]:
    nouns = random.Random(0).sample(list(OURS.all_synsets("n")), 100)
    synsets = {OURS: nouns, THEIRS: [THEIRS.synset(noun.name()) for noun in nouns]}
    words = list(sg.corpus.brown.words(categories="hobbies")[:20_000])

    def pairs(wordnet):
        return [a.wup_similarity(b) for a in synsets[wordnet] for b in synsets[wordnet]]

    def matrix(wordnet):
        return OURS.similarity_matrix(nouns) if wordnet is OURS else pairs(wordnet)

    def looked_up(wordnet):
        return [wordnet.synsets(word) for word in words]

    def paths(wordnet):
        return [synset.hypernym_paths() for synset in synsets[wordnet] * 100]

    start = {"NLTK": lambda: _first_lookup("nltk")}
    yield compare(
        "Process start to first lookup", lambda: _first_lookup("syntagma"), start, target=10
    )
    for task, work, amount, unit, target in [
        ("`wup_similarity`", pairs, 10_000, "pairs", 100),
        ("`similarity_matrix`", matrix, 10_000, "pairs", 100),
        ("`synsets`, running text", looked_up, len(words), "words", 2),
        ("`hypernym_paths`", paths, 10_000, "synsets", 2),
    ]:
        ours, peers = (lambda work=work: work(OURS)), {"NLTK": lambda work=work: work(THEIRS)}
        yield compare(task, ours, peers, rounds=3, amount=amount, unit=unit, target=target)
    held = _held_out()[:500]
    asked = [(tokens, keys[0].partition("%")[0]) for tokens, own in held for keys in own.values()]
    yield compare(
        "`lesk`, for each tagged word",
        lambda: [wsd.lesk(*each) for each in asked],
        {"NLTK": lambda: [nltk.wsd.lesk(*each) for each in asked]},
        rounds=2,
        amount=len(asked),
        unit="words",
    )


def _held_out() -> list[wsd.Tagged]:
    return wsd.read_semcor(sg.corpus.semcor.fileids()[8:186:10])


def accuracy() -> Iterator[list[str]]:
    folder = Path(os.environ["SYNTAGMA_DATA"], "wsd")
    semeval = wsd.read_senseval(
        folder / "semeval2007.data.xml.xz", folder / "semeval2007.gold.key.txt.xz"
    )
    held = _held_out()
    yield ["Method", "SemCor, held out", "SemEval-2007", "Words/s"]
    models = wsd.SenseModel.load(), wsd.EncoderSenseModel.load()
    for method in wsd.FirstSense(), wsd.Lesk(), wsd.PageRank(), *models:
        scores = [f"{100 * method.evaluate(each).f1:.1f}" for each in (held, semeval)]
        time = seconds(lambda method=method: method.evaluate(semeval))
        rate = sum(len(tokens) for tokens, _ in semeval) / time
        yield [f"`{type(method).__name__}`", *scores, f"{rate:,.0f}"]


def speeds() -> Iterator[list[str]]:
    """Each is timed once, on text that the process has not seen."""
    yield ["The shipped sense model", "Words/s", "Target"]
    pipeline = sg.Pipeline.load(layers="senses")
    stories = sg.corpus.abc.raw("rural.txt").split("\n\n")
    sentences = [
        sg.word_tokenize(s) for story in stories[800:1200] for s in sg.sent_tokenize(story)
    ]
    held, model = _held_out(), wsd.SenseModel.load()
    asked = [
        (tokens, i, keys[0].partition("%")[0], "nvara"[int(keys[0].partition("%")[2][0]) - 1])
        for tokens, own in held
        for i, keys in own.items()
    ]
    for task, work, size in [
        (
            "The `senses` layer, from raw text",
            lambda: list(pipeline.pipe(stories[:800])),
            sum(len(sg.word_tokenize(story)) for story in stories[:800]),
        ),
        (
            "`tag`, a sentence a call",
            lambda: [*map(model.tag, sentences)],
            sum(map(len, sentences)),
        ),
        (
            "`disambiguate`, a call for each tagged word of SemCor",
            lambda: [wsd.disambiguate(t, i, lemma=lemma, pos=pos) for t, i, lemma, pos in asked],
            sum(len(tokens) for tokens, _ in held),
        ),
    ]:
        rate = size / seconds(work)
        yield [task, f"{rate:,.0f}", "20,000" + ", missed" * (rate < 20_000)]


def rows() -> Iterator[list[str]]:
    show(speeds())
    if "SYNTAGMA_DATA" in os.environ:
        show(accuracy())
    yield HEADER
    yield from (comparison.cells() for comparison in comparisons())
