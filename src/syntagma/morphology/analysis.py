"""From words to analyses and back, by the lexicon."""

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError
from syntagma.fst import FST
from syntagma.morphology.guessing import guess_reading
from syntagma.morphology.lexicon import english
from syntagma.morphology.tags import check_parts


def transducer() -> FST:
    """Return the lexicon: a weighted transducer with analyses above and words below."""
    return english().forms


def analyze(word: str, *, guess: bool = False) -> list[str]:
    """Return a word's analyses, likeliest first.

    A word that the lexicon lacks has none, or with `guess` those that its ending suggests.

    >>> analyze("foxes"), analyze("foxs"), analyze("geotagged", guess=True)
    (['fox+N+PL', 'fox+V+3SG'], [], ['geotag+V+PAST', 'geotag+V+PASTPART'])
    """
    lexicon, word = english(), check_text(word)
    found = lexicon.readings(word)
    if guess and not found:
        found = guess_reading(lexicon, word)
    return list(dict.fromkeys(map(str, found)))


def generate(analysis: str) -> list[str]:
    """Return the forms of an analysis, the usual one first. For any other lemma, see `inflect`.

    >>> generate("fox+N+PL"), generate("dream+V+PAST")
    (['foxes'], ['dreamed', 'dreamt'])
    """
    forms = english().forms.generate(check_text(analysis))
    if not forms and not check_parts(analysis.partition("+")[2]):
        raise ArgumentError(f"{analysis!r} has no tags", fix="Write it as in fox+N+PL")
    return forms
