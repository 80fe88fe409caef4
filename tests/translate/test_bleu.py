import lzma
import pickle
import random

import pytest

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.translate import SmoothingFunction, bleu, chrf, corpus_bleu, sentence_bleu

PIECES = [*"ab ab  ..,,--19'(é你。😀\n\t\xa0", " the ", " cat ", "&amp;", "&lt;", "<skipped>", "A"]


def test_classroom_scores_and_exact_extremes():
    score = sentence_bleu(["the cat sat on the mat".split()], "the cat sat on a mat".split())
    assert score == pytest.approx(0.5373, abs=5e-5)
    assert sentence_bleu([["a", "b", "c"]], ["a", "b", "c"]) == 1
    same = ["we ate rice today".split(), ["yes"]]
    assert corpus_bleu([[each] for each in same], same) == 1
    assert sentence_bleu(["the red kite flew off".split()], "the kite red off flew".split()) == 0
    assert sentence_bleu([["a"]], []) == 0


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("method", range(8))
def test_smoothing_is_nltks(method):
    peer, rng = pytest.importorskip("nltk.translate.bleu_score"), random.Random(method)
    for _ in range(100):
        texts = [
            [*"abc", *rng.choices("abcd", k=rng.randint(2, 8))] for _ in range(rng.randint(2, 4))
        ]
        ours, theirs = (
            getattr(kind(), f"method{method}")
            for kind in (SmoothingFunction, peer.SmoothingFunction)
        )
        weights = [(0.25,) * 4, (0.5, 0.5), (0, 1, 0, 0)]
        wanted = peer.sentence_bleu(texts[1:], texts[0], weights, theirs)
        assert sentence_bleu(texts[1:], texts[0], weights, ours) == pytest.approx(wanted)


@pytest.mark.parametrize("seed", range(150))
def test_scores_are_sacrebleus(seed):
    peer, rng = pytest.importorskip("sacrebleu"), random.Random(seed)
    bases = [rng.choices(PIECES, k=rng.randint(0, 25)) for _ in range(rng.randint(1, 4))]
    guesses, *references = (
        ["".join(x if rng.random() < 0.85 else rng.choice(["", *PIECES]) for x in b) for b in bases]
        for _ in range(rng.randint(2, 4))
    )
    for name in "13a", "zh", "char", "none":
        settings = {"tokenize": name, "lowercase": seed % 2}
        ours, theirs = (
            bleu(guesses, references, **settings),
            peer.corpus_bleu(guesses, references, **settings),
        )
        assert (ours.counts, ours.totals, ours.ref_len) == (
            theirs.counts,
            theirs.totals,
            theirs.ref_len,
        )
        assert ours == pytest.approx(theirs.score)
    firsts = guesses[0], [each[0] for each in references]
    assert bleu(*firsts, tokenize="13a") == pytest.approx(peer.sentence_bleu(*firsts).score)
    for order in 0, 2:
        wanted = peer.corpus_chrf(guesses, references, word_order=order).score
        assert chrf(guesses, references, word_order=order) == pytest.approx(wanted)


def test_real_text(data_folder):
    peer = pytest.importorskip("sacrebleu")
    with lzma.open(data_folder / "mt/tatoeba-dev.tsv.xz", "rt", encoding="utf-8") as file:
        texts = [line.rstrip("\n").split("\t")[2] for line in file][::5]
    guesses = [text[: len(text) // 2] + text[len(text) // 2 + 2 :] for text in texts]
    assert repr(bleu(guesses, texts)) == str(peer.corpus_bleu(guesses, [texts]))
    assert repr(chrf(guesses, texts, word_order=2)) == str(
        peer.corpus_chrf(guesses, [texts], word_order=2)
    )


def test_scores_pickle():
    score = bleu(["a b c d e"], ["a b c d f"])
    assert repr(pickle.loads(pickle.dumps(score))) == repr(score)


def test_bad_input():
    with pytest.raises(ArgumentError, match="2 hypotheses, but 1 references"):
        bleu(["a", "b"], [["a"], ["b"]])
    with pytest.raises(ArgumentError, match="nothing to compare"):
        chrf([], [])
    with pytest.raises(ArgumentTypeError, match="lists of tokens"):
        sentence_bleu(["the", "cat"], ["the", "cat"])


@pytest.mark.parametrize(
    ("guess", "reference", "tokenize"),
    [
        ("我喜欢在图书馆学习。", "我喜欢在图书馆看书。", "zh"),
        ("私は毎日学校に行きます。", "私は毎日学校へ行きます。", "char"),
        ("ฉันรักแมวมาก", "ฉันรักหมามาก", "char"),
        ("the word 猫 means a cat", "the word 猫 means cat", "13a"),
    ],
)
def test_the_script_chooses_the_tokenizer(guess, reference, tokenize):
    assert bleu([guess], [reference]) == bleu([guess], [reference], tokenize=tokenize) > 30
