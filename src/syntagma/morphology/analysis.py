"""From words to analyses and back, by the lexicon."""

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError
from syntagma.fst import FST
from syntagma.morphology.guessing import guess_reading
from syntagma.morphology.lexicon import english
from syntagma.morphology.tags import CLASSES, check_parts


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
    lexicon = english().forms
    if forms := lexicon.generate(check_text(analysis)):
        return forms
    lemma, _, tag = analysis.partition("+")
    parts, fix = check_parts(tag.upper()), "Write it as in fox+N+PL or walk+V+PAST"
    if not parts:
        raise ArgumentError(f"{analysis!r} has no tags", fix=fix)
    if parts[0] not in CLASSES:
        raise ArgumentError(f"the tags of {analysis!r} do not begin with a word class", fix=fix)
    if parts[0] in ("N", "PROPN") and parts[1:2] not in (["SG"], ["PL"]):
        raise ArgumentError(f"{analysis!r} has no SG or PL after its class", fix=fix)
    return lexicon.generate("+".join([lemma.strip(), *parts]))
