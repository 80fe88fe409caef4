import random
from itertools import permutations

import pytest

from syntagma.core.errors import ArgumentError
from syntagma.metrics import coreference_scores


def muc(key, response):
    def parts(chain):
        return len({next((i for i, r in enumerate(response) if m in r), (m,)) for m in chain})

    return sum(len(k) - parts(k) for k in key) / (sum(len(k) - 1 for k in key) or 1)


def b_cubed(key, response):
    shares = [sum(len(k & r) for r in response if m in r) / len(k) for k in key for m in k]
    return sum(shares) / (len(shares) or 1)


def ceaf(key, response):
    few, many = sorted([key, response], key=len)
    totals = (
        sum(2 * len(a & b) / (len(a) + len(b)) for a, b in zip(few, order, strict=True))
        for order in permutations(many, len(few))
    )
    return max(totals) / (len(key) or 1)


@pytest.mark.parametrize("seed", range(80))
def test_the_metrics_follow_their_definitions(seed):
    rng, singletons = random.Random(seed), seed % 2

    def chains():
        sets = [set() for _ in range(rng.randint(1, 6))]
        for mention in rng.sample(range(24), rng.randint(0, 24)):
            rng.choice(sets).add(mention)
        return sets

    given = chains(), chains()
    scores = coreference_scores(*given, singletons=singletons)
    key, response = ([x for x in sets if len(x) > 1 - singletons] for sets in given)
    for name, recall in {"MUC": muc, "B-cubed": b_cubed, "CEAF-e": ceaf}.items():
        assert scores[name][:2] == pytest.approx((recall(response, key), recall(key, response)))
    assert scores.f1 == pytest.approx(sum(scores[name].f1 for name in list(scores)[:3]) / 3)


def test_a_mention_is_in_one_chain():
    with pytest.raises(ArgumentError, match="'b' is in 2 chains"):
        coreference_scores(["ab", "bc"], ["ab"])
