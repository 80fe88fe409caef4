import random

import pytest

import syntagma as sg
from syntagma import chunk
from syntagma.core.errors import ArgumentError, FormatError


def rows(rng, size):
    return [(f"w{i}", "T", rng.choice(["O", "B-NP", "I-NP", "B-VP", "I-VP"])) for i in range(size)]


@pytest.mark.parametrize("seed", range(10))
def test_conversions_and_scores_agree_with_nltk(seed):
    nltk = pytest.importorskip("nltk")
    rng = random.Random(seed)
    pairs = [(rows(rng, size), rows(rng, size)) for size in range(1, 15)]
    results = []
    for module in chunk, nltk.chunk:
        score, texts = module.ChunkScore(), []
        for pair in pairs:
            gold, guess = map(module.conlltags2tree, pair)
            score.score(gold, guess)
            texts.append(module.tree2conllstr(gold))
            assert module.conllstr2tree(texts[-1]) == gold
        wrong = [sorted(map(str, trees)) for trees in (score.missed(), score.incorrect())]
        results.append((texts, str(score), len(score), round(score.f_measure(0.3), 9), wrong))
    assert results[0] == results[1]


def test_the_books_unigram_chunker():
    class UnigramChunker(chunk.ChunkParserI):
        def __init__(self, trees):
            data = [[(t, c) for _, t, c in chunk.tree2conlltags(tree)] for tree in trees]
            self.tagger = sg.tag.UnigramTagger(data)

        def parse(self, sentence):
            tags = self.tagger.tag([pos for _, pos in sentence])
            return chunk.conlltags2tree((*x, y[1]) for x, y in zip(sentence, tags, strict=True))

    chunker = UnigramChunker([chunk.tagstr2tree("[ the/DT dog/NN ] ran/VBD")])
    gold = [chunk.tagstr2tree("[a/DT cat/NN] saw/VBD [it/PRP]")]
    assert chunker.evaluate(iter(gold)).scores() == {"NP": (1, 1, 2)}
    assert chunk.accuracy(chunker, gold) == 0.75


def test_other_schemes_of_tags():
    tags = ["B-X", "E-X", "I-X", "U-X", "S-X", None, "B-Y", "L-Y"]
    tree = chunk.conlltags2tree([("w", "T", tag) for tag in tags])
    assert [row[2] for row in chunk.tree2conlltags(tree)] == "B-X I-X B-X B-X B-X O B-Y I-Y".split()


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: chunk.conlltags2tree([("a", "DT", "NP")]), FormatError, "token 1: 'NP' is not"),
        (lambda: chunk.conlltags2tree([("a", "DT", "I-NP")], strict=True), FormatError, "no chunk"),
        (lambda: chunk.conlltags2tree([("a", "DT")]), ArgumentError, "token 1"),
        (lambda: chunk.conllstr2tree("\na DT B-NP\nb NN"), FormatError, "line 3"),
        (lambda: chunk.tagstr2tree("a/DT [ b/NN"), FormatError, ":1:6"),
        (
            lambda: chunk.tree2conlltags(sg.Tree.fromstring("(S (A (B c)))")),
            ArgumentError,
            "nested",
        ),
        (lambda: chunk.ChunkScore().score(sg.Tree("S", ["a"]), []), ArgumentError, "1 tokens"),
        (lambda: chunk.RegexpParser("").accuracy([]), ArgumentError, "no sentences"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()
