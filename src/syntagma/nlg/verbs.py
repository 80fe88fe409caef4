"""The verb group: auxiliaries for tense, aspect, voice, modality, negation and questions."""

from functools import lru_cache

from syntagma.core.errors import ArgumentError
from syntagma.morphology.analysis import analyze
from syntagma.morphology.compounds import PARTICLES
from syntagma.nlg.checks import check_setting
from syntagma.nlg.orthography import Own
from syntagma.nlg.phrases import Clause
from syntagma.nlg.words import MODALS, finite, verb_form

_PAST = {"can": "could", "will": "would", "shall": "should", "may": "might"}
_FUTURE = {"can": "be able to", "must": "have to"}
# These may also be prepositions, which stay before a pronoun: look it up, but run over it.
_SEPARABLE = PARTICLES & {"up", "down", "out", "off", "away", "back", "apart", "aside", "together"}
_PHRASAL = frozenset(
    f"{verb} {particle}"
    for particle, verbs in {
        "on": "turn switch put try",
        "in": "hand plug let bring fill",
        "over": "hand knock think turn",
    }.items()
    for verb in verbs.split()
)


def verb_and_particle(clause: Clause) -> tuple[str, str | None]:
    verb, _, last = clause.verb.rpartition(" ")
    if (
        not clause.particle
        and verb
        and " " not in verb
        and (last in _SEPARABLE or clause.verb in _PHRASAL)
    ):
        return verb, last
    return clause.verb, clause.particle


@lru_cache(1 << 14)
def _check_base_form(verb: str) -> None:
    head, _, rest = verb.partition(" ")
    if head == "to" and rest:
        raise ArgumentError(f"{verb!r} is not the base form of a verb", fix=f"Write {rest!r}")
    readings = [each.split("+") for each in analyze(head)]
    verbal = [each for each in readings if each[1] in ("V", "MOD")]
    if verbal and not any(each[1:] == ["V"] for each in verbal):
        fix = (
            f"Write modal={head!r}"
            if verbal[0][1] == "MOD"
            else f"Write {verbal[0][0]!r}, with a tense"
        )
        raise ArgumentError(f"{head!r} is not the base form of a verb", fix=fix)


def verb_group(
    clause: Clause, verb: str, person: int, plural: bool, needs_operator: bool
) -> tuple[list[str], bool]:
    """Return the verbs in order, and whether the first can invert and take `not`."""
    _check_base_form(verb)
    if verb == "be" and clause.voice == "passive":
        raise ArgumentError("'be' has no passive", fix="Leave the voice active")
    if verb in MODALS and f"{clause.object}+V" in analyze(str(clause.object)):
        fix = f"Write Clause(subject, {clause.object!r}, modal={verb!r})"
        raise ArgumentError(f"{verb!r} is a modal", fix=fix)
    tense, form, modal = clause.tense, clause.form, clause.modal
    is_finite = form in ("finite", "predicate")
    perfect = clause.aspect.startswith("perfect")
    chain: list[tuple[str, str]] = []  # Each auxiliary, with the form that it asks of the next.
    if modal:
        check_setting("modal", modal, sorted(MODALS))
        if tense == "future" and modal in _FUTURE:
            chain += ("will", "VB"), (_FUTURE[modal], "VB")
        elif tense == "past" and modal == "must" and not perfect and not clause.negated:
            chain.append(("have to", "VB"))
        else:
            perfect = perfect or (tense == "past" and modal not in ("can", "will"))
            chain.append((_PAST.get(modal, modal) if tense == "past" else modal, "VB"))
    elif tense == "future" and is_finite:
        chain.append(("will", "VB"))
    if perfect:
        chain.append(("have", "VBN"))
    if clause.aspect.endswith("progressive"):
        chain.append(("be", "VBG"))
    if clause.voice == "passive":
        chain.append(("be", "VBN"))
    has_operator = chain[0][0] != "have to" if chain else verb.partition(" ")[0] == "be"
    if needs_operator and (form == "imperative" or (is_finite and not has_operator)):
        chain.insert(0, ("do", "VB"))
        has_operator = True
    words: list[str] = []
    wanted = "finite" if is_finite else "VBG" if form == "gerund" else "VB"
    for lemma, asked in [*chain, (verb, "")]:
        if wanted == "VB" or (asked and lemma in MODALS):
            word = lemma
        elif wanted == "finite":
            word = finite(lemma, tense == "past", person, plural)
        else:
            word = verb_form(lemma, "V+PRESPART" if wanted == "VBG" else "V+PASTPART")
        if has_operator and not words:
            first, _, rest = word.partition(" ")
            words += filter(None, [Own(first), "to" if lemma == "ought" and asked else rest])
        else:
            words.append(word)
        wanted = asked
    return words, has_operator and (is_finite or (needs_operator and form == "imperative"))
