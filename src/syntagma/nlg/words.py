"""What the realiser knows of single words: pronouns, modals, verbs and numerals."""

from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from syntagma.morphology.analysis import generate
from syntagma.morphology.inflection import inflect
from syntagma.morphology.numerals import SMALL_WORDS
from syntagma.nlg.orthography import British


class Pronoun(NamedTuple):
    subject: str
    object: str
    possessive: str
    independent: str
    reflexive: str
    person: int
    plural: bool


def _pronoun(word: str, person: int, plural: bool) -> Pronoun:
    forms = [inflect(word, f"PRON+{case}") for case in ("ACC", "POSS", "INDEP", "REFL")]
    return Pronoun(word, forms[0], forms[1], forms[2], forms[3], person, plural)


_PERSONAL = [
    *[_pronoun(word, 3, False) for word in ("he", "she", "it")],
    *[_pronoun("I", 1, False), _pronoun("we", 1, True)],
    *[_pronoun("you", 2, False), _pronoun("they", 3, True)],
]
PRONOUNS = {form: each for each in _PERSONAL for form in each[:3]} | {"i": _PERSONAL[3]}
MODALS = frozenset("can could may might must shall should will would ought".split())
GENDERS = {"masculine": "he", "feminine": "she", "neuter": "it", "common": "they"}
PREPOSITIONS = frozenset(
    "of in on at to from with without for by about under over near between among behind "
    "after before during into through across against".split()
)
MASS = frozenset(
    "water milk tea coffee wine beer juice bread rice cheese butter sugar salt meat food soup "
    "money gold silver sand snow rain music information advice furniture luggage homework news "
    "equipment help grass wood honey flour oil fruit love work research evidence software".split()
)


@lru_cache(1 << 14)
def verb_form(verb: str, tag: str) -> str:
    form, (head, space, rest) = inflect(verb, tag), verb.partition(" ")
    doubled = head + ("ling" if tag == "V+PRESPART" else "led")
    if not form.startswith((head + "ed", head + "ing")) or not head.isalpha():
        return form
    if not head.endswith("l") or doubled not in generate(f"{head}+{tag}"):
        return form
    british = British(doubled + space + rest)
    british.american = form
    return british


@lru_cache(1 << 14)
def finite(verb: str, past: bool, person: int, plural: bool) -> str:
    if past and verb.partition(" ")[0] != "be":
        return verb_form(verb, "V+PAST")
    return inflect(verb, f"V+{'PAST' if past else 'PRES'}+{person}{'PL' if plural else 'SG'}")


def numeral(number: float | Decimal) -> str:
    """Write a number as running text does: in words up to ten, and then in figures."""
    if number != int(number):
        return f"{float(number):,}"
    return SMALL_WORDS[int(number)] if 0 <= number <= 10 else f"{int(number):,}"


def pronoun_in(text: str) -> Pronoun | None:
    """Return the pronoun that the text is. `US` and `IT` are names."""
    return PRONOUNS.get(text) or (PRONOUNS.get(text.lower()) if text.istitle() else None)
