"""The tags of analyses, and how Penn tags and UD features map to them."""

from collections.abc import Mapping
from functools import lru_cache

from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices

Features = str | Mapping[str, object]

SUFFIXES = {
    **dict.fromkeys(["N+PL", "PROPN+PL", "V+3SG"], "s"),
    **dict.fromkeys(["V+PAST", "V+PASTPART"], "ed"),
    **dict.fromkeys(["ADJ+COMP", "ADV+COMP"], "er"),
    **dict.fromkeys(["ADJ+SUP", "ADV+SUP"], "est"),
    "V+PRESPART": "ing",
}
BASES = {"N": "N+SG", "PROPN": "PROPN+SG", "V": "V", "ADJ": "ADJ", "ADV": "ADV"}
OF_WORDNET = {"n": "N", "v": "V", "a": "ADJ", "s": "ADJ", "r": "ADV"}
OF_UPOS = {
    "NOUN": "N",
    "VERB": "V",
    "AUX": "V",
    "ADP": "PREP",
    "CCONJ": "CONJ",
    "SCONJ": "CONJ",
    **{upos: upos for upos in "PROPN ADJ ADV PRON DET NUM PART INTJ".split()},
}
OF_PENN = {
    "NN": "N+SG",
    "NNS": "N+PL",
    "NNP": "PROPN+SG",
    "NNPS": "PROPN+PL",
    "MD": "MOD",
    "VB": "V",
    "VBP": "V+PRES",
    "VBZ": "V+3SG",
    "VBD": "V+PAST",
    "VBN": "V+PASTPART",
    "VBG": "V+PRESPART",
    "JJ": "ADJ",
    "JJR": "ADJ+COMP",
    "JJS": "ADJ+SUP",
    "RB": "ADV",
    "RBR": "ADV+COMP",
    "RBS": "ADV+SUP",
    "WRB": "ADV",
    "PRP": "PRON",
    "WP": "PRON",
    "EX": "PRON",
    "PRP$": "PRON+POSS",
    "WP$": "PRON+POSS",
    "DT": "DET",
    "PDT": "DET",
    "WDT": "DET",
    "IN": "PREP",
    "RP": "PREP",
    "CC": "CONJ",
    "CD": "NUM",
    "TO": "PART",
    "POS": "PART",
    "UH": "INTJ",
}
CLASSES = frozenset([*OF_UPOS.values(), "MOD"])

_OF_FEATURES = {
    "Number": {"Sing": "SG", "Plur": "PL", "Ptan": "PL"},
    "Person": {"1": "1", "2": "2", "3": "3"},
    "Tense": {"Past": "PAST", "Pres": "PRES"},
    "VerbForm": {"Fin": "FIN", "Inf": "INF", "Part": "PARTICIPLE", "Ger": "PRESPART"},
    "Mood": {"Ind": "FIN", "Imp": "INF", "Sub": "SUBJ"},
    "Voice": {"Act": "", "Pass": "PASSIVE"},
    "Degree": {"Pos": "", "Cmp": "COMP", "Sup": "SUP"},
    "Case": {"Nom": "NOM", "Acc": "ACC", "Gen": "POSS"},
    "Poss": {"Yes": "POSS"},
    "Reflex": {"Yes": "REFL"},
}
_UNMARKED = (
    "Abbr Animacy Aspect Definite ExtPos Foreign Gender NumForm NumType Polarity PronType "
    "Style Typo"
).split()
_AGREEMENT = {person + number: (person, number) for person in "123" for number in ("SG", "PL")}
PARTS = [
    *sorted(CLASSES),
    *"SG PL POSS INF PRES PAST PRESPART PASTPART COMP SUP NOM ACC INDEP REFL SHORT".split(),
    *_AGREEMENT,
]


def word_class(tag: str) -> str:
    return tag.partition("+")[0]


def check_parts(tag: str) -> list[str]:
    """Return what stands between the plus signs of a tag."""
    parts = [part.strip() for part in tag.split("+") if part]
    for part in parts:
        if part not in PARTS:
            raise ArgumentError(f"{part!r} is not a tag", fix=choices(part.upper(), PARTS))
    return parts


def read_features(features: Features) -> frozenset[str]:
    """Return the parts of our tags that a tag, a Penn tag or some UD features ask for.

    >>> sorted(read_features("VBZ")), sorted(read_features({"Number": "Plur"}))
    (['3', 'SG', 'V'], ['PL'])
    """
    if isinstance(features, Mapping):
        return _read("|".join(f"{name}={value}" for name, value in features.items() if value))
    if not isinstance(features, str):
        raise ArgumentTypeError(
            f"expected features, but got {type(features).__name__}",
            fix='Pass a tag such as "V+PAST" or "VBD", or UD features such as "Number=Plur"',
        )
    return _read(features)


@lru_cache(1024)
def _read(features: str) -> frozenset[str]:
    if "=" in features:
        return frozenset(_of_feature(feature) for feature in features.split("|") if feature) - {""}
    tag = features.strip("_ ").upper()
    parts = check_parts(OF_PENN.get(tag) or "+".join(OF_UPOS.get(p, p) for p in tag.split("+")))
    return frozenset(each for part in parts for each in _AGREEMENT.get(part, [part]))


def _of_feature(feature: str) -> str:
    written, _, value = (part.strip() for part in feature.partition("="))
    known = [*_OF_FEATURES, *_UNMARKED]
    name = next((each for each in known if each.lower() == written.lower()), None)
    if name is None:
        raise ArgumentError(f"{written!r} is not a UD feature", fix=choices(written, known))
    if name in _UNMARKED:
        return ""
    values = _OF_FEATURES[name]
    if value.title() not in values:
        cause = f"English has no form for {name}={value}"
        raise ArgumentError(cause, fix=choices(value, list(values)))
    return values[value.title()]
