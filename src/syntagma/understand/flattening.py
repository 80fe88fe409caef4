"""A DRS as one graph of atoms, for aligning. What is denied or conditional is left out."""

from dataclasses import replace
from typing import NamedTuple

from syntagma.understand import vocabulary as en
from syntagma.understand.boxes import Atom, Box, If, Kind, Not, Ref, Scope

_KINDS = {"NOUN": Kind.NOUN, "NUM": Kind.NOUN, "ADJ": Kind.QUALITY, "ADV": Kind.ADVERB}


class Graph(NamedTuple):
    atoms: list[Atom]
    governors: dict[Atom, tuple[str, ...]]  # For an atom that is not asserted, what it is under.
    generics: set[Ref]
    denied: list[Atom]
    whole: bool  # Whether nothing was left out.


def flatten(*boxes: Box) -> Graph:
    generics: set[Ref] = set()
    denied: list[Atom] = []
    atoms, governors, whole = [], {}, True
    waiting: list[tuple[Box, tuple[str, ...]]] = [(box, ()) for box in boxes]
    for box, under in waiting:
        for cond in box.conds:
            if isinstance(cond, Atom):
                pieces = _words(cond) if cond.key == "unread" else [cond]
                whole &= bool(pieces)
                atoms += [atom for atom in pieces if atom.kind is not Kind.TENSE and atom.args]
                governors.update(dict.fromkeys(pieces, under) if under else {})
            elif isinstance(cond, Scope) and cond.governor not in ("unread", "question", "command"):
                waiting.append((cond.box, (*under, cond.governor)))
                inner = [ref for ref in cond.box.refs if ref.word is cond.word or ref.sort == "e"]
                links = [Atom(Kind.LINK, "content", (cond.ref, r), cond.word) for r in inner[:1]]
                atoms += [Atom(Kind.OPAQUE, "content", (cond.ref,), cond.word), *links]
            elif isinstance(cond, If) and cond.generic:
                generics.update(ref for ref in cond.antecedent.refs if ref.word is cond.word)
                waiting += [(cond.antecedent, under), (cond.consequent, under)]
            else:
                whole = False
                denied += cond.box.atoms() if isinstance(cond, Not) else ()
    return Graph(atoms, governors, generics, denied, whole)


def _words(unread: Atom) -> list[Atom]:
    """An unread phrase with no verb or operator is taken as so many words about its head."""
    words = unread.word.subtree()
    operators = en.NEGATIONS | en.NEGATIVE | en.HEDGES | en.NOT_INTERSECTIVE | en.EXCEPTING
    operators |= en.listed("or without rather instead")
    if not unread.value or any(
        w.is_clause or w.role == "orphan" or w.lower in operators for w in words
    ):
        return []
    found = [
        replace(unread, kind=_KINDS[w.upos], key=w.lemma, word=w, value="")
        for w in words
        if w.upos in _KINDS
    ]
    names = {w.lower.rstrip("."): w for w in words if w.upos == "PROPN"}
    found += [
        Atom(Kind.NAME, key, unread.args, w, parts=frozenset([key])) for key, w in names.items()
    ]
    return found if unread.args else []
