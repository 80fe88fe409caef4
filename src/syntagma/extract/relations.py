"""Subject-relation-object triples, read off dependency trees."""

import re
from functools import partial

from syntagma.core.garbage import collector_paused
from syntagma.doc import Span
from syntagma.extract._kernels.claims import read_triples
from syntagma.extract.operators import THIRD_PERSON
from syntagma.extract.parses import Parse, Text, analysed
from syntagma.extract.results import Triple, Triples

_PRONOUN = re.compile(rf"(?i)\b(?:{'|'.join(sorted(THIRD_PERSON))})\b")
_POSSESSIVE = re.compile(r"\s?['’]s?$")


def triples(text: Text, *, pronouns: bool = True, intransitive: bool = False) -> Triples:
    """Return who does what to whom, in a string, a `Doc` or a sentence.

    A passive with an agent is made active. Pronouns give way to their antecedents, unless
    `pronouns` is false or a `Doc` lacks the `coref` layer. With `intransitive`, a clause with
    nothing but a subject gives a triple whose object is empty.

    >>> list(triples("Police say that the car was not stolen by Sam."))
    [(Sam; not steal; the car) [reported: Police say]]
    """
    needs_coref = pronouns and isinstance(text, str) and bool(_PRONOUN.search(text))
    span = analysed(text, ["coref"] * needs_coref)
    with collector_paused():
        return Triples(_within(span, pronouns, intransitive))


def _within(span: Span, pronouns: bool, intransitive: bool) -> list[Triple]:
    parse = Parse(span)
    resolves = pronouns and "coref" in parse.columns.labels
    found = read_triples(parse, partial(_resolved, parse) if resolves else None, intransitive)
    if len(span) < len(parse.words):
        return [each for each in found if span.start <= each.source.relation.start < span.end]
    return found


def _resolved(parse: Parse, word: int) -> str | None:
    """Return the name of what a pronoun refers to, or else the nearest phrase for it."""
    pronoun = parse.span(word, word + 1)[0]
    chain, mention = pronoun.chain, pronoun.antecedent
    if not (chain and mention):
        return None
    mention = chain.main if chain.main.root.upos == "PROPN" else mention
    root = mention.root
    if root.upos not in ("NOUN", "PROPN"):
        return None
    home = parse if 0 <= root.index - parse.offset < len(parse.words) else Parse(mention)
    members = [
        each
        for each in home.conjuncts(root.index - home.offset)
        if each + home.offset <= mention[-1].index
    ]
    first, stop = home.phrase(members[0], base=True)[0], home.phrase(members[-1], base=True)[1]
    return _POSSESSIVE.sub("", home.text(first, stop))
