"""Weighted operations, against sets of pairs worked out by their definitions."""

import math
import random
from functools import reduce

import pytest

from syntagma.fst import FST, regex


def least(triples):
    found = {}
    for upper, lower, weight in triples:
        found[upper, lower] = min(weight, found.get((upper, lower), math.inf))
    return found


def listed(machine):
    return least(machine.weighted_pairs())


def sample(seed, acceptor=False):
    """Return a machine with empty arcs, dead ends and no cycle, and its pairs."""
    rng = random.Random(seed)
    arcs = []
    for _ in range(10):
        upper, lower = rng.choices(["a", "b", ""], k=2)
        ends = sorted(rng.sample(range(6), 2))
        arcs.append((*ends, upper, upper if acceptor else lower, rng.randint(-2, 8) / 4))
    arcs.append((0, 5, "a", "a", 3))
    finals = {state: rng.randint(0, 3) / 2 for state in rng.sample(range(6), 2)}
    lines = [f"{s}\t{t}\t{x or '@0@'}\t{y or '@0@'}\t{w}" for s, t, x, y, w in arcs]
    lines += [f"{state}\t{weight}" for state, weight in finals.items()]

    def onward(state):
        if state in finals:
            yield "", "", finals[state]
        for source, target, x, y, weight in arcs:
            if source == state:
                yield from ((x + u, y + v, weight + w) for u, v, w in onward(target))

    return FST.from_att("\n".join(lines)), least(onward(0))


def both(first, second):
    return ((x, y, u, v, w + z) for (x, y), w in first.items() for (u, v), z in second.items())


@pytest.mark.parametrize("seed", range(60))
def test_transducers(seed):
    (a, first), (b, second) = sample(seed), sample(seed + 100)
    triples = [(*pair, weight) for pair, weight in first.items()]
    for same in (a, a.remove_epsilons(), a.determinize(), a.minimize(), FST.from_att(a.to_att())):
        assert listed(same) == first
        assert same.equivalent(a)
    assert listed(a | b) == least([*triples, *((*pair, w) for pair, w in second.items())])
    assert listed(a + b) == least((x + u, y + v, w) for x, y, u, v, w in both(first, second))
    assert listed(a @ b) == least((x, v, w) for x, y, u, v, w in both(first, second) if y == u)
    assert listed(a.cross(b)) == least((x, v, w) for x, _, _, v, w in both(first, second))
    assert listed(a.invert()) == least((y, x, w) for x, y, w in triples)
    assert listed(a.reverse()) == least((x[::-1], y[::-1], w) for x, y, w in triples)
    assert listed(a.lower()) == least((y, y, w) for _, y, w in triples)
    assert listed(a.closure(1, 2)) == listed(a | a + a)
    assert a.equivalent(b) == (first == second)
    assert a.equivalent(FST.from_pairs(triples))
    best = listed(a.shortest_path(3))
    assert sorted(best.values()) == sorted(first.values())[:3]
    assert best.items() <= first.items()
    labels = [arc[:3] for arc in a.determinize().arcs()]
    assert len(set(labels)) == len(labels)
    for upper, lower in first:
        outputs = sorted((w, y) for x, y, w in triples if x == upper)
        assert a.generate_weighted(upper) == [(y, w) for w, y in outputs]
        assert a.generate_weighted(upper, best=1)[0][1] == outputs[0][0]
        assert a.analyze(lower) == [
            x for _, x in sorted((w, x) for x, y, w in triples if y == lower)
        ]
        steps = a.steps(upper, lower, direction="generate")
        assert "".join(step.lower for step in steps).replace("0", "") == lower


@pytest.mark.parametrize("seed", range(40))
def test_acceptors(seed, strings):
    (a, first), (b, second) = sample(seed, True), sample(seed + 100, True)
    assert listed(a & b) == {pair: w + second[pair] for pair, w in first.items() if pair in second}
    assert listed(a - b) == {pair: w for pair, w in first.items() if pair not in second}
    others = ~a
    assert all((text in others) != ((text, text) in first) for text in strings("abz", 3))
    # The least machine has a state for each set of endings, up to a common weight.
    futures = set()
    for start in {word[:i] for word, _ in first for i in range(len(word) + 1)}:
        ends = {x[len(start) :]: w for (x, _), w in first.items() if x.startswith(start)}
        futures.add(frozenset((end, w - min(ends.values())) for end, w in ends.items()))
    assert a.minimize().num_states == max(len(futures), 1)


def test_weights_that_floats_would_round_apart():
    assert regex("a::0.1 b::0.2").equivalent(regex("a::0.3 b"))
    assert regex("[a::0.1 b::0.2]* | [a::0.3 b]*").minimize().num_states == 2


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("[a:0 0:b]*", "[a:b]*", True),
        ("a:0 a* 0:a", "a+", True),
        ("[a:0 0:b]* c", "[a:b]* c:d", False),
        ("[a:b | b:a]*", "[a | b]*", False),
        ("?*", "[a | \\a]*", True),
        ("?", "?:?", False),
        ("[a:b]::1*", "[a:0 0:b]::2*", False),
    ],
)
def test_equivalence_is_of_relations(first, second, same):
    assert regex(first).equivalent(regex(second)) is same


def test_listing():
    assert regex("a* b").words(best=3) == ["b", "ab", "aab"]
    assert regex("[a | b]^40").words(best=1) == ["a" * 40]
    assert (regex("[a | b]^40").count(), regex("a*").count()) == (2**40, math.inf)
    assert FST.from_words([]).words() == regex("a & b").pairs(best=1) == []
    assert FST.from_words({"cats": 1, "cat": 2.5, "": 3}).words() == ["cats", "cat", ""]
    assert FST.from_words(iter(["0", "?", "a b"])).words() == ["0", "?", "a b"]


@pytest.mark.parametrize("seed", range(10))
def test_a_cascade_is_its_compositions_one_by_one(seed):
    rules = "a -> b || _ c; b (->) 0; [..] -> c || a _; c -> a b::1; ? -> a || b _; [a | b | c]*"
    first, *others = map(regex, random.Random(seed).choices(rules.split(";"), k=5))
    expected = reduce(FST.compose, others, first)
    assert first.compose(*others).to_att() == expected.to_att()
