"""The meaning of a text, as a DRS and as a formula."""

import re
from collections import Counter
from functools import cached_property
from itertools import groupby, product
from typing import Any

from syntagma import logic
from syntagma.core.drawing import scrolling
from syntagma.core.rows import Rows
from syntagma.doc import Doc
from syntagma.understand.boxes import Atom, Box, Condition, If, Kind, Not, Or, Ref, Scope
from syntagma.understand.lexicon import lexicon_for
from syntagma.understand.reading import Omission, Reading, parsed

_VARIABLE = re.compile(r"[A-Za-z]\d*|True|False")


class Meaning:
    """What an English text says.

    `wordnet` is whether to use WordNet; by default it is used if it is installed.

    >>> print(Meaning("Sam owns a dog.").drs)
    ([e1,x1,x2],[Sam(x1), dog(x2), own(e1), agent(e1,x1), patient(e1,x2)])
    """

    def __init__(self, text: str | Doc, *, wordnet: bool | None = None) -> None:
        self.doc, self._wordnet = parsed(text), wordnet
        self._lexicon = lexicon_for(wordnet)
        self._reading = Reading.of(self.doc, self._lexicon)

    @property
    def omissions(self) -> Rows[Omission]:
        """The words that the meaning does not represent, each with the reason."""
        return Rows(Omission._fields, self._reading.omissions)

    @cached_property
    def drs(self) -> logic.DRS:
        return self.to_drs()

    @cached_property
    def formula(self) -> logic.Expression:
        """The DRS in first-order logic. It is closed."""
        return self.drs.fol()

    def to_drs(self, *, events: bool = True) -> logic.DRS:
        """Without `events`, a verb with nothing but its arguments is a relation: `own(x1,x2)`."""
        return _Writer(self._reading.top, events=events).drs(self._reading.top)

    def __str__(self) -> str:
        return str(self.drs)

    def __repr__(self) -> str:
        sentences, omissions = len(self.doc.sentences), len(self._reading.omissions)
        return f"<{type(self).__name__}: sentences {sentences:,}, omissions {omissions:,}>"

    def _repr_html_(self) -> str:
        omitted = self.omissions._repr_html_() if self.omissions else ""
        return scrolling(self.drs.to_svg()) + omitted

    def __reduce__(self) -> tuple[Any, ...]:
        return _read_again, (type(self), self.doc, self._wordnet)


def _read_again(kind: type[Meaning], doc: Doc, wordnet: bool | None) -> Meaning:
    return kind(doc, wordnet=wordnet)


def drs(text: str | Doc, *, events: bool = True) -> logic.DRS:
    """Return a text's DRS. It has a condition `unread` for any words that are not represented.

    >>> print(drs("Sam owns a dog.", events=False))
    ([x1,x2],[Sam(x1), dog(x2), own(x1,x2)])
    """
    return Meaning(text).to_drs(events=events)


def formula(text: str | Doc, *, events: bool = True) -> logic.Expression:
    """Return a text's meaning as a closed formula of first-order logic."""
    return drs(text, events=events).fol()


class _Writer:
    def __init__(self, top: Box, *, events: bool) -> None:
        self._names: dict[Ref, str] = {}
        self._counts = Counter[str]()
        self._plain: dict[Ref, list[Atom]] = {}  # The roles of events that become relations.
        if events:
            return
        atoms = list(top.atoms())
        self._plain = {ref: [] for atom in atoms for ref in atom.args if ref.sort == "e"}
        for atom in atoms:
            for place, ref in enumerate(atom.args):
                if place or atom.kind not in (Kind.VERB, Kind.ROLE, Kind.TENSE):
                    self._plain.pop(ref, None)
                elif atom.kind is Kind.ROLE and ref in self._plain:
                    self._plain[ref].append(atom)
        for ref, roles in list(self._plain.items()):
            roles.sort(key=lambda role: role.key)  # Agent, patient, recipient, topic.
            if roles and roles[0].key != "agent":
                del self._plain[ref]

    def _name(self, ref: Ref) -> str:
        if ref not in self._names:
            self._counts[ref.sort] += 1
            self._names[ref] = f"{ref.sort}{self._counts[ref.sort]}"
        return self._names[ref]

    def drs(self, box: Box) -> logic.DRS:
        refs = [self._name(ref) for ref in box.refs if ref not in self._plain]
        return logic.DRS(refs, [term for cond in box.conds for term in self._terms(cond)])

    def _terms(self, cond: Condition) -> list[logic.Expression]:
        if not isinstance(cond, Atom):
            return [self._complex(cond)]
        if not cond.args or cond.args[0] not in self._plain:
            return [self._atom(cond, cond.args)]
        if cond.kind is not Kind.VERB:
            return []
        roles = groupby(self._plain[cond.args[0]], key=lambda role: role.key)
        fillers = [[role.args[1] for role in alike] for _, alike in roles]
        return [self._atom(cond, refs) for refs in product(*fillers)]

    def _complex(self, cond: Not | If | Or | Scope) -> logic.Expression:
        boxes = [self.drs(box) for box in cond.boxes]
        if isinstance(cond, Not):
            return logic.NegatedExpression(boxes[0])
        if isinstance(cond, If):
            return logic.ImpExpression(*boxes)
        if isinstance(cond, Or):
            return logic.disjunction(boxes)
        return logic.Proposition(self._name(cond.ref), boxes[0])

    def _atom(self, atom: Atom, refs: tuple[Ref, ...]) -> logic.Expression:
        names = [self._name(ref) for ref in refs]
        if atom.kind is Kind.SAME:
            return logic.EqualityExpression(*map(logic.VariableExpression, names))
        names += [_constant(atom.value)] if atom.value else []
        predicate = _constant((atom.label or atom.key) + "_in_all" * (atom.sharers > 1))
        return logic.atom(predicate, *names) if names else logic.VariableExpression(predicate)


def _constant(word: str) -> str:
    """A word must not be taken for a variable or a truth value."""
    if word[:1] in "?@":
        return f"_{word}"
    return f"{word}_" if _VARIABLE.fullmatch(word) else word
