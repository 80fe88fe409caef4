import random

import pytest

from syntagma.core.errors import ArgumentError
from syntagma.metrics import corpus_rouge, rouge
from syntagma.stem import PorterStemmer


@pytest.mark.parametrize("stems", [False, True])
def test_against_rouge_score(stems):
    package = pytest.importorskip("rouge_score.rouge_scorer")
    peer = package.RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=stems)
    words = (
        "The cat cats was wa running runs U.S. don't don’t 3.5 a_b — well-known dying die !".split()
    )
    rng = random.Random(0)
    for _ in range(300):
        one, other = (" ".join(rng.choices(words, k=rng.randrange(14))) for _ in "ab")
        found = rouge(one, other, stemmer=PorterStemmer() if stems else None)
        for name, wanted in peer.score(one, other).items():
            assert (found[name].precision, found[name].recall, found[name].f1) == pytest.approx(
                wanted
            )


def test_other_scripts():
    assert rouge("राम घर गया।", "राम घर आया")["rouge2"] == (1, 2, 2)
    assert rouge("我爱北京abc。", "我爱上海")["rougeL"] == (2, 4, 5)
    assert rouge("Café ДОМ", "cafe\u0301 дом")["rouge2"].f1 == 1
    assert rouge("café", "caf")["rouge1"].f1 == 0


def test_several_references_and_summaries():
    assert rouge(["a b c d", "a b"], "a b")["rouge1"].f1 == 1
    assert corpus_rouge(["a b", "c"], iter(["a", ""]))["rouge1"] == pytest.approx(
        (0.5, 0.25, 1 / 3)
    )
    with pytest.raises(ArgumentError):
        corpus_rouge(["a"], ["a", "b"])
