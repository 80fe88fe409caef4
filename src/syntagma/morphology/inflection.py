"""The usual form of any lemma, known or not."""

import re
from functools import lru_cache

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError
from syntagma.morphology.casing import is_latin, recase
from syntagma.morphology.compounds import PARTICLES, split_head
from syntagma.morphology.lexicon import PREFIXES, Lexicon, english
from syntagma.morphology.spelling import LONGEST_WORD
from syntagma.morphology.tags import CLASSES, SUFFIXES, Features, read_features, word_class

Parts = frozenset[str]

_VERBAL = frozenset("INF FIN PRES PAST PARTICIPLE PRESPART PASTPART SUBJ PASSIVE".split())
_CASES = ("REFL", "INDEP", "POSS", "ACC", "NOM")
_PLURAL_PRONOUNS = {"I": "we", "he": "they", "she": "they", "it": "they"}
_ANALYTIC = {"COMP": "more", "SUP": "most"}
_UNFIT = {
    **dict.fromkeys(["N", "PROPN"], _VERBAL | _ANALYTIC.keys()),
    **dict.fromkeys(["ADJ", "ADV"], _VERBAL),
}
_EVERYDAY = 11  # The weight of a noun that stays one with a capital: Cities, but the Berrys.
# One syllable, or two that end in a consonant and y.
_SHORT = re.compile(
    r"(?!.+[aeiouy].*ed$|..+ied$)(?:qu|[^aeiou])*[aeiouy]+[^aeiouy]*(?:e|(?<![aeiou])e?y)?"
)
# Longer adjectives that usually take -er all the same, and short ones that seldom do.
_LIGHT = re.compile(r"(?:un)?[^aeiou]*[aeiou]+[^aeiou]+(?:le|ow|ie|y)|.*[^l]y|quiet|clever")
_TAKES_MORE = frozenset("real right wrong fun like prone apt just fake hostile fragile".split())
_PLURAL = re.compile("[^aeiousy]s$|ies$")
_ENDS_A_WORD = re.compile(r"[0-9A-Za-zÀ-ɏ][.+#!']*$")


def inflect(lemma: str, features: Features) -> str:
    """Return the usual form of a lemma, in its letter case. The lemma need not be known.

    `features` is one of our tags, a Penn tag, or UD features as a string or a mapping.

    >>> inflect("geotag", "V+PAST"), inflect("Mother-in-law", "NNS"), inflect("careful", "JJR")
    ('geotagged', 'Mothers-in-law', 'more careful')
    >>> inflect("be", "Tense=Past|Number=Plur"), inflect("look up", {"VerbForm": "Ger"})
    ('were', 'looking up')
    """
    return _remembered(check_text(lemma), read_features(features))


@lru_cache(1 << 16)
def _remembered(lemma: str, parts: Parts) -> str:
    return inflected(english(), lemma, parts)


def possessive(form: str, *, plural: bool) -> str:
    return form + ("'" if plural and form.endswith(("s", "S")) else "'s")


def inflected(lexicon: Lexicon, lemma: str, parts: Parts) -> str:
    kind = _class(lexicon, lemma, parts)
    if kind in ("N", "PROPN"):
        form = _form(lexicon, lemma, f"{kind}+PL") if "PL" in parts else lemma
        return possessive(form, plural="PL" in parts) if "POSS" in parts and form else form
    if kind == "V":
        return _verb(lexicon, lemma, parts)
    if kind in ("ADJ", "ADV"):
        degree = next((each for each in _ANALYTIC if each in parts), None)
        return _compared(lexicon, lemma, kind, degree) if degree and lemma else lemma
    return _function_word(lexicon, lemma, kind, parts)


def _class(lexicon: Lexicon, lemma: str, parts: Parts) -> str:
    """Return the word class that was asked for, or that the features and the lemma imply."""
    if len(given := sorted(parts & CLASSES)) > 1:
        raise ArgumentError(f"a word cannot be both {given[0]} and {given[1]}", fix="Name one")
    if given and given != ["V"]:
        if unfit := sorted(parts & _UNFIT.get(given[0], set())):
            cause = f"a word of class {given[0]} has no {unfit[0]} form"
            raise ArgumentError(cause, fix="Name the class that has it")
        return given[0]
    known = [word_class(r.tag) for r in lexicon.readings(lemma) if r.lemma.lower() == lemma.lower()]
    if given or parts & _VERBAL:
        modal = "MOD" in known and ("V" not in known or not given)
        return "MOD" if modal and not parts & {"PARTICIPLE", "PRESPART", "PASTPART"} else "V"
    if parts & _ANALYTIC.keys():
        return next((kind for kind in known if kind in ("ADJ", "ADV")), "ADJ")
    if lemma.lower() in ("this", "that"):
        return "DET"
    if any(each.tag.startswith("PRON") for each in lexicon.readings(lemma)[:1]):
        return "PRON"
    if parts & {"1", "2", "3"} and known[:1] != ["N"]:
        return "MOD" if known[:1] == ["MOD"] else "V"
    return "V" if {"3", "SG"} <= parts and "V" in known else "N"


def _verb(lexicon: Lexicon, lemma: str, parts: Parts) -> str:
    agreeing = "FIN" in parts and not parts & {"INF", "SUBJ"}
    if "PRESPART" in parts or {"PARTICIPLE", "PRES"} <= parts:
        tag = "V+PRESPART"
    elif parts & {"PASTPART", "PARTICIPLE"} or ("PASSIVE" in parts and not parts & {"FIN", "INF"}):
        tag = "V+PASTPART"
    elif "PAST" in parts:
        tag = "V+PAST"
    elif parts & {"INF", "SUBJ"} or not (agreeing or parts & {"PRES", "SG", "PL", "1", "2", "3"}):
        return lemma
    elif not parts & {"1", "2", "PL"} and parts & {"3", "SG"}:
        tag = "V+3SG"
    else:
        tag = "V+1SG" if "1" in parts and "PL" not in parts else "V+PRES"
    before, head, after = split_head(lemma, "V")
    if head.lower() == "be":
        forms = lexicon.forms.generate(f"be+{tag}")  # The past is was, then were.
        return before + recase(forms[-1 if parts & {"PL", "2", "SUBJ"} else 0], head) + after
    return _form(lexicon, lemma, tag) if tag in SUFFIXES else lemma


def _function_word(lexicon: Lexicon, lemma: str, kind: str, parts: Parts) -> str:
    base = "I" if lemma in ("I", "i") else lemma.lower()
    if kind == "PRON":
        base = _PLURAL_PRONOUNS.get(base, base) if "PL" in parts else base
        feature = next((case for case in _CASES if case in parts), "NOM")
    else:
        feature = "PAST" if "PAST" in parts else "PL" if "PL" in parts else ""
    forms = lexicon.forms.generate(f"{base}+{kind}+{feature}") or [lemma]
    form = forms[-1 if "PL" in parts else 0]  # Yourself, then yourselves.
    return form if lemma == "I" else recase(form, lemma)


def _compared(lexicon: Lexicon, lemma: str, kind: str, degree: str) -> str:
    lower, tag = lemma.lower(), f"{kind}+{degree}"
    forms = lexicon.forms.generate(f"{lower}+{tag}")
    if not forms and kind == "ADV" and not lower.endswith("ly") and lexicon.has(lower, "ADJ"):
        return _compared(lexicon, lemma, "ADJ", degree)
    if kind == "ADJ" and lower.endswith("ly") and not lexicon.has(lower, kind):
        return _compared(lexicon, lemma, "ADV", degree)
    usual = forms and (kind == "ADV" or _SHORT.fullmatch(lower) or _LIGHT.fullmatch(lower))
    if usual and lower not in _TAKES_MORE:
        return recase(forms[0], lemma)
    if lower in ("more", "most", "less", "least") or any(
        each.tag == tag for each in lexicon.exact_readings(lower)
    ):
        return lemma
    plain = lemma.islower() and len(lemma) <= LONGEST_WORD and is_latin(lemma)
    new = plain and not lexicon.has(lemma, kind)
    if new and _SHORT.fullmatch(lemma) and not (kind == "ADV" and lemma.endswith("ly")):
        return _regular(lexicon, lemma, tag)
    if lemma.isupper() and len(lemma) > 1:
        return f"{_ANALYTIC[degree].upper()} {lemma}"
    if lemma.istitle() and not lexicon.has(lemma, "ADJ"):
        return f"{_ANALYTIC[degree].title()} {lower}"
    return f"{_ANALYTIC[degree]} {lemma}"


def _form(lexicon: Lexicon, lemma: str, tag: str) -> str:
    """Return the form of a noun or a verb for a tag that has a suffix."""
    if tag == "N+PL" and len(lemma) == 1 and "a" <= lemma <= "z":
        return lemma + "'s"  # Not as, is or us.
    if forms := lexicon.forms.generate(f"{lemma}+{tag}"):
        return forms[0]
    kind = word_class(tag)
    before, head, after = split_head(lemma, kind)
    if kind == "V" and _is_verb_last(lexicon, head.lower(), after[1:].lower()):
        before, head, after = lemma[: -len(after) + 1], after[1:], ""
    if head != lemma:
        whole = lexicon.forms.generate(f"{lemma.lower()}+{tag}")
        return recase(whole[0], lemma) if whole else before + _form(lexicon, head, tag) + after
    if not _ENDS_A_WORD.search(lemma[-5:]):  # Another script, or no word at all.
        return lemma
    lower = lemma.lower()
    best = lexicon.readings(lemma)[:1]
    is_word = best[0].lemma.islower() if best else len(lemma) > 5
    if not is_latin(lemma) or (lemma.isupper() and (len(lemma) == 1 or not is_word)):
        sibilant = SUFFIXES[tag] == "s" and lower.endswith(("s", "x", "z"))  # As in CDs and 1990s.
        return lemma + "e" * sibilant + SUFFIXES[tag]
    if kind != "V" and lemma != lower:
        if best and best[0].tag == "PROPN+PL":
            return lemma
        if listed := lexicon.forms.generate(f"{lemma}+PROPN+PL"):
            return listed[0]
        if lemma.istitle() and _is_name(lexicon, lemma, kind):
            return recase(_regular(lexicon, lower, "PROPN+PL"), lemma)
    return recase(_common_form(lexicon, lower, tag.replace("PROPN", "N")), lemma)


def _is_verb_last(lexicon: Lexicon, first: str, last: str) -> bool:
    """As in "ice skate" and "dry clean", but not in "take part" or "point out"."""
    if not last or last in PARTICLES or not lexicon.has(last, "V"):
        return False
    return all(word_class(each.tag) != "V" for each in lexicon.exact_readings(first)[:1])


def _is_name(lexicon: Lexicon, noun: str, kind: str) -> bool:
    if not lexicon.has(noun.lower(), "N"):
        return kind == "PROPN" or noun.endswith("y") or lexicon.has(noun, "PROPN")
    everyday = lexicon.weight(noun.lower()) <= _EVERYDAY
    return kind == "PROPN" and not everyday and lexicon.has(noun, "PROPN")


def _common_form(lexicon: Lexicon, lemma: str, tag: str) -> str:
    if forms := lexicon.forms.generate(f"{lemma}+{tag}"):
        return forms[0]
    known = {each.tag for each in lexicon.exact_readings(lemma)}
    if tag == "N+PL" and (tag in known or ("N+SG" in known and lemma[-1] == "s")):
        return lemma  # As cattle and news are.
    if tag == "N+PL" and not known and _PLURAL.search(lemma[-3:]):
        return lemma
    for front, tail in lexicon.tails(lemma):
        forms = lexicon.forms.generate(f"{tail}+{tag}")
        # A known word of another class is regular: grandstanded.
        fits = forms and (not known or forms[0].startswith(tail))
        if fits and (front in PREFIXES or lexicon.is_common(tail)):
            return front + forms[0]
    return _regular(lexicon, lemma, tag)


def _regular(lexicon: Lexicon, lemma: str, tag: str) -> str:
    spelling, front, stem = lexicon.spelling, lemma[:-LONGEST_WORD], lemma[-LONGEST_WORD:]
    endings = filter(None, [spelling.marks[tag].guess(stem), f"+{SUFFIXES[tag]}"])
    return front + next(filter(None, (spelling.attach(stem, each) for each in endings)), stem)
