import math
import random
from functools import cache

import numpy as np
import pytest

from syntagma.spell import channel
from syntagma.spell._kernels.search import Trie

PLAIN = 70


def edit_cost(typed, meant, edits):
    """The cheapest way to write `meant` as `typed`, by the definition."""
    typed, meant = typed + "\n", meant + "\n"

    @cache
    def cost(a, b):
        if not a or not b:
            return math.inf if a or b else 0
        ways = [cost(a[1:], b[1:])] if a[0] == b[0] else []
        for i, j in [(1, 0), (0, 1), (1, 1)]:
            if "\n" not in a[:i] + b[:j]:
                ways.append(PLAIN + cost(a[i:], b[j:]))
        if len(a) > 2 and a[:2] == b[:2][::-1]:
            ways.append(PLAIN + cost(a[2:], b[2:]))
        for one, sources in edits.items():
            for other, price in sources.items():
                if a.startswith(one) and b.startswith(other):
                    ways.append(price + cost(a[len(one) :], b[len(other) :]))
        return min(ways)

    return cost(typed, meant)


@pytest.mark.parametrize("seed", range(25))
def test_a_wide_search_finds_what_brute_force_does(seed):
    rng = random.Random(seed)
    letters = "abcdé猫"
    # Letters past the 31st share a bit, so half the runs put some of them there.
    alphabet = "\n" + letters[:3] + "".join(map(chr, range(900, 900 + seed % 2 * 40))) + letters[3:]

    def text(least, most):
        return "".join(rng.choices(letters, k=rng.randint(least, most)))

    words = sorted({text(1, 6) for _ in range(40)})
    priors = np.array([rng.randint(0, 90) for _ in words], np.uint8)
    edits = {}
    for _ in range(30):
        end = rng.choice(["", "", "\n"])
        one, other = text(0, 2) + end, text(0, 2) + end
        if one != other:
            edits.setdefault(one, {})[other] = rng.randint(60, 69)
    trie = Trie("\n".join([*words, ""]), priors, alphabet, edits, PLAIN, 0)
    assert [trie.find(word) for word in words] == list(range(len(words)))
    for typed in [text(1, 5) + rng.choice(["", "", "z"]) for _ in range(4)]:
        costs = [edit_cost(typed, word, edits) for word in words]
        totals = sorted(cost + int(prior) for cost, prior in zip(costs, priors, strict=True))
        found = trie.search(typed, 4, 1000, 1000, 100_000, 0, 1000)
        assert [total for total, _, _ in found] == totals[:4]
        assert all(costs[word] == cost for _, word, cost in found)


@pytest.mark.parametrize("words", ["b\na\n", "a\na\n", "a\nc\n", "a\n", "a\n" + "b" * 60 + "\n"])
def test_bad_word_lists_are_refused(words):
    with pytest.raises(ValueError, match=r"words|alphabet"):
        Trie(words, np.zeros(2, np.uint8), "\nab", {}, PLAIN, 0)


def test_an_edit_costs_less_the_more_often_it_is_made():
    pairs = {("fone", "phone"): 3, ("foto", "photo"): 3, ("vrase", "phrase"): 1}
    edits = channel.learn(pairs)
    assert edits["f"]["ph"] < edits["v"]["ph"]
