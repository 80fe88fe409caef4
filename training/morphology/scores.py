"""Scores against a treebank's forms, lemmas and morphemes."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from evidence import Token

from syntagma.metrics import Score

INFLECTED = frozenset("NNS VBZ VBD VBN VBG JJR JJS RBR RBS".split())


def inflected(tokens: Iterable[Token]) -> list[Token]:
    """Return the inflected words, less those that the tag alone cannot give, such as 's."""
    return [t for t in tokens if t.xpos in INFLECTED and t.form.isalpha() and t.lemma != "be"]


def inflection(inflect: Callable[[str, str], str], tokens: Sequence[Token]) -> float:
    """Return the percentage of forms that are right, letter case aside."""
    return (
        100 * sum(inflect(t.lemma, t.xpos).lower() == t.form.lower() for t in tokens) / len(tokens)
    )


def lemmas(lemmatize: Callable[[str, str], str], tokens: Sequence[Token]) -> float:
    """Return the percentage of lemmas that are right, letter case aside."""
    right = sum(lemmatize(t.form, t.xpos).lower() == t.lemma.lower() for t in tokens)
    return 100 * right / len(tokens)


def boundaries(segment: Callable[[str], Sequence[str]], tokens: Iterable[Token]) -> Score:
    """Score the places at which words are cut."""
    gold, found = set(), set()
    for number, token in enumerate(tokens):
        if token.form.isalpha():
            for cuts, pieces in [(gold, token.morphemes), (found, segment(token.form))]:
                cuts.update((number, end) for end in accumulate(map(len, pieces[:-1])))
    return Score.of(gold, found)
