"""Word alignment beside NLTK, BLEU and chrF beside sacreBLEU, and the translator on Multi30k."""

import lzma
import os
import time
from collections.abc import Iterator
from pathlib import Path

import fastnltk.translate
import nltk.translate
import sacrebleu
from timing import HEADER, Comparison, compare

from syntagma import translate

ALIGNED = 3000  # Pairs. NLTK takes most of a minute for all 29,000.


def _pairs(split: str) -> list[list[str]]:
    """German, and then English."""
    path = Path(os.environ["SYNTAGMA_DATA"]) / f"mt/multi30k-{split}.tsv.xz"
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return [line.split("\t")[1::-1] for line in file]


def _aligning(pairs) -> Iterator[Comparison]:
    for name, size, target in ("IBMModel1", ALIGNED, 100), ("IBMModel2", ALIGNED // 6, 2):
        words = [[side.lower().split() for side in pair] for pair in pairs[:size]]

        def trainer(module, name=name, words=words):
            corpus = [module.AlignedSent(*pair) for pair in words]
            return lambda: getattr(module, name)(corpus, 5)

        task, peers = f"`{name}`, 5 rounds on {size:,} pairs", {"NLTK": trainer(nltk.translate)}
        yield compare(task, trainer(translate), peers, rounds=2, target=target)


def _scoring(guesses, wanted) -> Iterator[Comparison]:
    each = {"amount": len(guesses), "unit": "sentences", "rounds": 3}
    for task, ours, theirs in [
        ("BLEU", lambda: translate.bleu(guesses, wanted), sacrebleu.BLEU),
        ("chrF", lambda: translate.chrf(guesses, wanted), sacrebleu.CHRF),
        (
            "chrF++",
            lambda: translate.chrf(guesses, wanted, word_order=2),
            lambda: sacrebleu.CHRF(word_order=2),
        ),
    ]:
        peers = {"sacreBLEU": lambda theirs=theirs: theirs().corpus_score(guesses, [wanted])}
        yield compare(task, ours, peers, **each)
    words, singles = [x.split() for x in guesses], [x.split() for x in wanted]
    references = [[each] for each in singles]
    peers = {
        "NLTK": lambda: nltk.translate.bleu_score.corpus_bleu(references, words),
        "fastnltk": lambda: fastnltk.translate.corpus_bleu(words, singles),
    }
    yield compare("`corpus_bleu`", lambda: translate.corpus_bleu(references, words), peers, **each)


def rows() -> Iterator[list[str]]:
    train, (german, english) = _pairs("train"), map(list, zip(*_pairs("dev"), strict=True))
    start = time.perf_counter()
    model = translate.Translator.train(train)
    trained = time.perf_counter()
    guesses = model.translate_many(german)
    rate = len(german) / (time.perf_counter() - trained)
    score = sacrebleu.corpus_bleu(guesses, [english]).score
    yield HEADER
    yield ["Training the translator on Multi30k", f"{trained - start:.0f} s", "", "", "180 s"]
    yield ["German to English on dev, BLEU", f"{score:.1f}", "", "", "28"]
    yield ["Translating dev", f"{rate:.0f} sentences/s", "", "", ""]
    for comparisons in _aligning(train), _scoring(guesses, english):
        yield from (comparison.cells() for comparison in comparisons)
