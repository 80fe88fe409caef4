"""How often each form is used, roughly."""

import math
from collections import Counter, defaultdict

from evidence import UNLISTED, Evidence
from paradigms import Form

from syntagma.morphology.inflection import possessive
from syntagma.morphology.tags import BASES, OF_PENN, OF_UPOS, word_class

_TOKENS = 500_000  # About as many as the counts are from.
_PRIORS = {10: 3, 20: 0.8, 35: 0.2, 50: 0.05, UNLISTED: 0.01}  # By SCOWL's level.
_SHARES = {
    "N+SG": 0.75,
    "N+PL": 0.25,
    "PROPN+SG": 1,
    "PROPN+PL": 0.3,
    "ADJ": 1,
    "ADV": 1,
    "V": 0.35,
    "V+3SG": 0.08,
    "V+PAST": 0.2,
    "V+PASTPART": 0.2,
    "V+PRESPART": 0.15,
}
_OTHER_SHARE = 0.03
_POSSESSIVE = 4
_STEP = 0.5  # Coarse weights let rare words share their states.


def weigh(forms: list[Form], evidence: Evidence) -> dict[Form, float]:
    """Return minus the logarithm of each form's frequency. A variant outweighs the usual form."""
    used: Counter[tuple[str, str, str]] = Counter()
    of_lemma: Counter[tuple[str, str]] = Counter()
    of_word: Counter[tuple[str, str]] = Counter()
    for token in evidence.tokens:
        tag = OF_PENN.get(token.xpos, "")
        kind = "MOD" if tag == "MOD" else OF_UPOS.get(token.upos, "")
        text = token.form.lower().replace("’", "'")
        if text == "n't":
            kind = "ADV"
        used[text, token.lemma, "V" if tag == "V+PRES" else tag] += 1
        of_lemma[token.lemma, word_class(tag)] += 1
        of_word[text, kind, token.lemma if text == "'s" else ""] += 1

    inflections = {form.text for form in forms if form.text != form.lemma}
    own_lemmas = {word for (word,) in evidence.lists["invariable"] + evidence.lists["plural"]}

    def count(form: Form) -> float:
        text, kind = form.text.lower(), word_class(form.tag)
        if kind not in BASES or form.tag.endswith(("1SG", "PRES", "SHORT")):
            times = 0.5 + of_word[text, kind, form.lemma if text == "'s" else ""]
            return times / 3 if form.tag.endswith("INDEP") else times
        level = evidence.level(form.lemma)
        prior = next(prior for last, prior in _PRIORS.items() if level <= last)
        if form.lemma in inflections:  # The level of "riding" is the verb's.
            prior /= 20
        senses = evidence.senses[form.lemma, kind]
        if form.lemma in inflections and kind != "V":
            senses = max(0, senses - 2)
        if form.lemma.isupper():  # Treebanks tag acronyms as names.
            senses += 2 * of_lemma[form.lemma, "PROPN"]
        if kind == "PROPN" and evidence.level(form.lemma.lower()) > 50:
            senses = evidence.senses[form.lemma.lower(), "N"]
        share = _SHARES.get(form.tag, _OTHER_SHARE)
        if form.text != form.lemma and evidence.level(form.text) > max(level, 50):
            share /= 10
        if form.tag == "N+PL" and form.lemma.endswith("is"):  # Bases is mostly of base.
            share /= 10
        if form.tag == "N+PL" and form.lemma != form.text and form.text in own_lemmas:
            return 0.01
        expected = prior + 0.5 * senses + 0.2 * of_lemma[form.lemma, kind]
        return used[text, form.lemma, form.tag] + share * expected

    weights: dict[Form, float] = {}
    heaviest: defaultdict[tuple[str, str], float] = defaultdict(float)
    for form in sorted(forms, key=lambda form: form.rank):
        weight = _STEP * round(-math.log(count(form) / _TOKENS) / _STEP)
        weight = max(weight, heaviest[form.lemma, form.tag] + _STEP)
        weights[form] = heaviest[form.lemma, form.tag] = weight
    return weights


def possessives(weights: dict[Form, float]) -> dict[Form, float]:
    """Return the possessive of each noun, but not where it would be read as in it's or let's."""
    others = {form.text for form in weights if word_class(form.tag) in ("PRON", "DET")}
    others |= {"let", "here", "there", "where", "when", "how", "why"}
    return {
        Form(possessive(f.text, plural=f.tag.endswith("PL")), f.lemma, f"{f.tag}+POSS"): (
            weight + _POSSESSIVE
        )
        for f, weight in weights.items()
        if word_class(f.tag) in ("N", "PROPN") and f.text.lower() not in others
    }
