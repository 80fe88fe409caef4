import random
from itertools import combinations, product

import pytest

from syntagma.parse.karaka.solver import DISORDER, Clause, Frame, Option, Solver


def problem(rng):
    """The last group is the finite verb, and some others are non-finite."""
    size = rng.randint(2, 6)
    verbs = [*(i for i in range(size - 1) if rng.random() < 0.3), size - 1]

    def frame(verb, number):
        vacancies = [rng.choice([None, 0, 0, 2]) for _ in range(rng.randint(1, 3))]
        options = {}
        for group in range(verb):
            slots = [slot for slot in range(len(vacancies)) if rng.random() < 0.6]
            options[group] = [Option(group, verb, f"k{s}", s, rng.randint(-1, 4)) for s in slots]
            if rng.random() < 0.6:
                needs = rng.choice([0, rng.randrange(1 << len(vacancies))])
                options[group].append(Option(group, verb, "k7", None, rng.randint(0, 3), needs))
        return Frame(verb, number, rng.randint(0, 2), vacancies, options)

    frames = {verb: [frame(verb, n) for n in range(rng.randint(1, 2))] for verb in verbs}
    return Clause(size - 1, range(size - 1)), frames


def cost_under(frame, arcs):
    own = [arc for arc in arcs if arc.head == frame.verb]
    slots = [arc.slot for arc in own if arc.slot is not None]
    empty = [slot for slot in range(len(frame.vacancies)) if slot not in slots]
    missed = any(frame.vacancies[s] is None or any(a.needs >> s & 1 for a in own) for s in empty)
    if missed or len(set(slots)) < len(slots):
        return None
    disorder = DISORDER * sum(a > b for a, b in combinations(slots, 2))
    return frame.cost + sum(a.cost for a in own) + sum(frame.vacancies[s] for s in empty) + disorder


def brute_force(clause, frames):
    best = {}
    for chosen in product(*frames.values()):
        offers = [[o for f in chosen for o in f.options.get(i, ())] for i in clause.groups]
        for arcs in product(*offers):
            crossing = any(b.group < a.head < b.head for a, b in combinations(arcs, 2))
            costs = [cost_under(frame, arcs) for frame in chosen]
            if not crossing and None not in costs:
                key = frozenset(arc[:3] for arc in arcs)
                best[key] = min(best.get(key, sum(costs)), sum(costs))
    return best


@pytest.mark.parametrize("seed", range(4))
def test_every_solution_comes_once_and_cheapest_first(seed):
    rng, total = random.Random(seed), 0
    for _ in range(100):
        clause, frames = problem(rng)
        found = [*Solver().solve([clause], frames)]
        expected = brute_force(clause, frames)
        assert {frozenset(arc[:3] for arc in each.arcs): each.cost for each in found} == expected
        assert [each.cost for each in found] == sorted(expected.values())
        total += len(found)
    assert total > 300
