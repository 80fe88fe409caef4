"""The English speller's methods, as functions."""

from syntagma.core.rows import Rows
from syntagma.spell.speller import Mistake, Speller, Step


def correct(text: str) -> str:
    """Return `text` with its misspelt words changed, and nothing else.

    >>> correct("Their are two midterms, and I recieved no  warnign.")
    'There are two midterms, and I received no  warning.'
    """
    return Speller.load().correct(text)


def suggest(word: str, limit: int = 5, *, before: str = "", after: str = "") -> list[str]:
    """Return what `word` may stand for, likeliest first. `before` and `after` are its context.

    >>> suggest("fonetik", 1)
    ['phonetic']
    """
    return Speller.load().suggest(word, limit, before=before, after=after)


def check(text: str) -> Rows[Mistake]:
    """Return the words that `correct` would change, with their offsets and suggestions."""
    return Speller.load().check(text)


def steps(text: str) -> Rows[Step]:
    """Return each candidate that `correct` weighs, with its probabilities."""
    return Speller.load().steps(text)
