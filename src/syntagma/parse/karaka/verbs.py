"""Verb groups: a verb, its auxiliaries, and the label of tense, aspect and modality."""

from collections.abc import Sequence
from typing import NamedTuple

from syntagma.parse.karaka.charts import Features
from syntagma.parse.karaka.grammar import KarakaGrammar
from syntagma.parse.karaka.lexicon import Reading
from syntagma.parse.karaka.words import Word

_FINITENESS = frozenset(["finite", "nonfinite"])
_MOST_WORDS = 8
_MOST_READINGS = 32


class Verb(NamedTuple):
    """A reading of a verb group."""

    lemma: str
    tam: str
    features: Features


class _Chain(NamedTuple):
    lemma: str
    tam: str
    label: str  # That of the last form.
    lasting: Features  # From auxiliaries.
    aspect: Features  # From the last form that is not of an auxiliary of tense.
    agreement: Features


def chain(
    first: Sequence[Reading], rest: Sequence[Word], grammar: KarakaGrammar
) -> tuple[int, list[Verb]]:
    """Return the length and the readings of the longest verb group that starts with `first`."""
    labels, size = grammar.lexicon.labels, 1
    none: Features = frozenset()
    chains = [
        _Chain(r.lemma, r.marker, r.marker, none, labels.get(r.marker, none), r.features)
        for r in first
        if grammar.has(r.lemma) or "unknown" in r.features
    ]
    for word in rest[:_MOST_WORDS]:
        longer = [
            _Chain(
                each.lemma,
                f"{each.tam}_{grammar.lexicon.citations[form.lemma, form.marker]}",
                form.marker,
                each.lasting | rule.features,
                each.aspect if "tense" in rule.features else labels.get(form.marker, none),
                _overlaid(each.agreement, form.features, grammar.dimensions),
            )
            for each in chains
            for form in word.of("verb")
            for rule in grammar.auxiliaries.get(form.lemma, ())
            if each.label in rule.after and "unknown" not in form.features
        ]
        if not longer or word.of("conjunction"):
            break
        chains, size = [*dict.fromkeys(longer)][:_MOST_READINGS], size + 1
    verbs = []
    for each in chains:
        finiteness = labels.get(each.label, none) & _FINITENESS or {"finite"}
        features = (each.aspect - _FINITENESS).union(each.lasting, each.agreement, finiteness)
        verbs.append(Verb(each.lemma, each.tam, features))
    return size, verbs


def _overlaid(old: Features, new: Features, dimensions: Sequence[Features]) -> Features:
    return old.difference(*(values for values in dimensions if values & new)) | new


def being(finiteness: str, verbs: Sequence[Verb]) -> tuple[Verb, ...]:
    """Return the readings that can be finite, or nonfinite, as just that."""
    able = (verb for verb in verbs if finiteness in verb.features)
    return tuple(v._replace(features=v.features - _FINITENESS | {finiteness}) for v in able)
