"""Reading, reducing and evaluating formulas, beside NLTK and fastnltk."""

import random
from collections.abc import Iterator

import fastnltk.sem
import nltk.sem.drt
from timing import HEADER, Comparison, compare

from syntagma import sem

EVERY, SOME = r"(\P.\Q.all x.(P(x) -> Q(x)))", r"(\P.\Q.exists x.(P(x) & Q(x)))"
SENTENCE = rf"{EVERY}(\x.girl(x))(\x.{SOME}(\y.dog(y))(\y.chase(x,y)))"
A_BOX, ALL_BOXES = r"(\P Q.(([x],[]) + P(x) + Q(x)))", r"(\P Q.([],[((([x],[]) + P(x)) -> Q(x))]))"
DONKEY = rf"{ALL_BOXES}(\x.([],[farmer(x)]))(\x.{A_BOX}(\y.([],[donkey(y)]))(\y.([],[own(x,y)])))"


def _numeral(n: int) -> str:
    return rf"(\F.\x.{'F(' * n}x{')' * n})"


TERMS = {
    "one redex": (r"(\x.walk(x))(john)", 2000),
    "a sentence": (SENTENCE, 200),
    "50 sentences": (" & ".join([f"({SENTENCE})"] * 50), 3),
    "Church's 8 × 9": (rf"(\M.\N.\F.M(N(F)))({_numeral(8)})({_numeral(9)})", 20),
}


def _repeated(task, count, ours, peers, target) -> Comparison:
    def loop(work):
        return lambda: [None for _ in range(count) if work() is None]

    theirs = {name: loop(work) for name, work in peers.items()}
    return compare(task, loop(ours), theirs, rounds=3, target=target, amount=count)


def _terms() -> Iterator[Comparison]:
    read, other = sem.Expression.fromstring, nltk.sem.Expression.fromstring
    for name, (text, count) in TERMS.items():
        peers = {"NLTK": lambda text=text: other(text)}
        yield _repeated(f"Reading, {name}", count, lambda text=text: read(text), peers, 2)
        peers = {"NLTK": other(text).simplify}
        yield _repeated(f"Reduction, {name}", count, read(text).simplify, peers, 5)
    peers = {"NLTK": nltk.sem.drt.DrtExpression.fromstring(DONKEY).simplify}
    yield _repeated(
        "Reduction, a DRS", 100, sem.DrtExpression.fromstring(DONKEY).simplify, peers, 5
    )
    # fastnltk has no terms of its own: it turns one string into another.
    for name in ("one redex", "a sentence"):
        text, count = TERMS[name]
        peers = {"fastnltk": lambda text=text: fastnltk.sem.simplify(text)}
        task = f"Text to reduced text, {name}"
        yield _repeated(task, count, lambda text=text: str(read(text).simplify()), peers, None)


def _models() -> Iterator[Comparison]:
    for name, text, size, count in [
        ("an atom", "see(sam,sam)", 4, 2000),
        ("two quantifiers", "all x.(dog(x) -> exists y.(dog(y) & see(x,y)))", 4, 500),
        ("two quantifiers", "all x.all y.(see(x,y) -> exists z.see(y,z))", 90, 1),
        ("transitivity", "all x y z.((before(x,y) & before(y,z)) -> before(x,z))", 25, 1),
    ]:
        rng, domain = random.Random(0), [f"d{i}" for i in range(size)]
        pairs = [(a, b) for a in domain for b in domain]
        facts = [
            ("sam", "d0"),
            ("dog", set(domain[::2])),
            ("see", {(a, b) for a, b in pairs if a == b or rng.random() < 0.1}),
            ("before", {(a, b) for a, b in pairs if a < b}),
        ]

        def check(library, text=text, facts=facts, domain=frozenset(domain)):
            model = library.Model(set(domain), library.Valuation(facts))
            formula, g = library.Expression.fromstring(text), library.Assignment(set(domain))
            return lambda: model.satisfy(formula, g)

        task = f"Model checking, {name}, {size} individuals"
        yield _repeated(task, count, check(sem), {"NLTK": check(nltk.sem)}, 5)


def rows() -> Iterator[list[str]]:
    yield HEADER
    yield from (comparison.cells() for comparison in (*_terms(), *_models()))
