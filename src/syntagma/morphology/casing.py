"""Letter case, script and shared beginnings."""

import re

_LATIN = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ\u0300-\u036f]+")


def is_latin(word: str) -> bool:
    """Return whether a word is all Latin letters."""
    return _LATIN.fullmatch(word) is not None


def shared_start(first: str, second: str) -> int:
    """Two forms of a word differ only near their end, so the search starts there."""
    shared = min(len(first), len(second))
    while not first.startswith(second[:shared]):
        shared -= 1
    return shared


def recase(form: str, model: str) -> str:
    """Return a form in the letter case of another form of its word.

    >>> recase("geese", "GOOSE"), recase("went", "Go"), recase("iphones", "iPhone")
    ('GEESE', 'Went', 'iPhones')
    """
    if model.islower():
        return form
    if model.isupper() and len(model) > 1:
        return form.upper()
    if len(model.lower()) != len(model):  # The lower case of İ is two characters.
        return model[0] + recase(form[len(model[0].lower()) :], model[1:])
    shared = shared_start(form, model.lower())
    return model[:shared] + form[shared:] if shared else form[:1].upper() + form[1:]
