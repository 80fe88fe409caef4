"""Training n-gram models and scoring with them, beside NLTK, KenLM, fastNLTK and rustling."""

import math
import tempfile
from collections.abc import Iterator
from pathlib import Path

import fastnltk.lm
import kenlm
import nltk.lm
import rustling.lm
from timing import HEADER, Comparison, compare

import syntagma as sg
from syntagma import lm


def _fitted(module, sentences, kind="KneserNeyInterpolated"):
    model = getattr(module, kind)(3)
    model.fit(*module.preprocessing.padded_everygram_pipeline(3, sentences))
    if module is lm:
        model.score("the", ["one", "of"])  # The estimates are made on first use.
    return model


def _training(sentences) -> Iterator[Comparison]:
    sample = sentences[:5000]
    yield compare(
        "Kneser-Ney trigrams, by NLTK's calls",
        lambda: _fitted(lm, sample),
        {"NLTK": lambda: _fitted(nltk.lm, sample)},
        rounds=2,
        target=20,
        amount=sum(map(len, sample)),
        unit="tokens",
    )
    # Rustling has no Kneser-Ney, and fastNLTK's gives the same scores in every context.
    sample = sentences[:15000]
    yield compare(
        "Add-one trigrams",
        lambda: _fitted(lm, sample, "Laplace"),
        {
            "fastNLTK": lambda: fastnltk.lm.Laplace(3).fit(sample),
            "rustling": lambda: rustling.lm.Laplace(order=3).fit(sample),
        },
        rounds=2,
        amount=sum(map(len, sample)),
        unit="tokens",
    )


def _scoring(training, held_out) -> Iterator[Comparison]:
    ours = lm.LanguageModel.train(training)
    settings = kenlm.Config()
    settings.show_progress, settings.arpa_complain = False, kenlm.ARPALoadComplain.NONE
    with tempfile.TemporaryDirectory() as folder:
        ours.to_arpa(path := Path(folder) / "brown.arpa")
        score = kenlm.Model(str(path), settings).score
    lines = [" ".join(sentence) for sentence in held_out]
    lists = [line.split() for line in lines]
    assert math.isclose(ours.logprobs(lists, base=10).sum(), sum(map(score, lines)), rel_tol=1e-6)

    def of_lines():
        return [score(line) for line in lines]

    def of_lists():
        return [score(" ".join(tokens)) for tokens in lists]

    for task, work, theirs, target in [
        ("Scoring unseen text, from lists of tokens", lambda: ours.logprobs(lists), of_lists, 2),
        ("The same, from lines", lambda: ours.logprobs(lines, split=True), of_lines, 2),
        ("One list a call", lambda: [ours.logprob(each) for each in lists], of_lists, None),
        ("One line a call", lambda: [ours.logprob(s, split=True) for s in lines], of_lines, None),
    ]:
        amount = sum(map(len, lists))
        yield compare(task, work, {"KenLM": theirs}, target=target, amount=amount, unit="tokens")


def comparisons() -> Iterator[Comparison]:
    brown = [list(sentence) for sentence in sg.corpus.brown.sents()]
    yield from _training(brown)
    yield from _scoring([s for i, s in enumerate(brown) if i % 5], brown[::5])


def rows() -> Iterator[list[str]]:
    yield HEADER
    yield from (comparison.cells() for comparison in comparisons())
