"""Whether a text makes a statement true, false or neither."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from syntagma.understand import vocabulary as en
from syntagma.understand.answers import evidence
from syntagma.understand.boxes import Atom, Box, If, Kind, Not, Ref
from syntagma.understand.facts import Basis, Bindings, Facts, notes
from syntagma.understand.matching import number_in
from syntagma.understand.proofs import MOST_STEPS, Knowledge, OutOfStepsError, Prover
from syntagma.understand.reading import Reading
from syntagma.understand.tenses import is_past
from syntagma.understand.words import Word

_READINGS = 12  # Things that the names and descriptions of a question may mean.
_PROOFS = 200  # For and against, to find the latest.
OUT_OF_STEPS = f"the search stopped at its limit of {MOST_STEPS:,} steps"


class Decision(NamedTuple):
    holds: bool | None
    basis: Basis
    reason: str


class Inquiry:
    """A statement, with what it presupposes found in a text."""

    def __init__(self, knowledge: Knowledge, statement: Reading) -> None:
        self.given, self.asked = statement.top, statement.said
        self.knowledge, self.sharers = knowledge, statement.sharers
        self.prover = Prover(knowledge, [self.given, self.asked])

    def settings(self) -> Iterator[tuple[Bindings, Facts, Basis]]:
        """Bind the names and descriptions. What the text lacks is supposed, for its rules' sake."""
        prover, facts = self.prover, self.prover.facts
        names = [c for c in self.given.conds if isinstance(c, Atom) and c.kind is Kind.NAME]
        found = list(islice(prover.proofs(self.given, {}, facts), 100 * _READINGS))
        distinct = {
            tuple(values.get(ref) for ref in self.given.refs): (values, basis)
            for values, basis in found
        }
        for values, basis in list(distinct.values())[: -_READINGS - 1 : -1]:
            yield values, facts, basis
        if found:
            return
        known: dict[Ref, Ref] = {}
        for group in [*_components(self.given), *([name] for name in names)]:
            for values, _ in islice(prover.proofs(Box(conds=list(group)), known, facts), 1):
                known = dict(values)
        rest = [
            c for c in self.given.conds if not isinstance(c, Atom) or not set(c.args) <= set(known)
        ]
        case, values = prover.suppose(
            Box(refs=self.given.refs, conds=rest), known, facts, frozenset()
        )
        yield values, case, frozenset()

    def decide(self, *, past: bool, narrative: bool) -> Decision:
        """In a `narrative`, what is true may change. A question in the `past` is about any time."""
        pros: list[Basis] = []
        cons: list[Basis] = []
        try:
            for bindings, facts, presupposed in self.settings():
                found = [
                    b for _, b in islice(self.prover.proofs(self.asked, bindings, facts), _PROOFS)
                ]
                if (
                    not found
                    and (basis := self.prover.proof(self.asked, bindings, facts)) is not None
                ):
                    found = [basis]
                found = [b if evidence(b) else b | presupposed for b in found]
                found = [basis for basis in found if evidence(basis)]
                if facts is not self.prover.facts:  # Only a generalisation covers what is supposed.
                    found = [b for b in found if not all(isinstance(c, Atom) for c in evidence(b))]
                if found and not pros:
                    cons = []  # They were about something else of the same description.
                if found or not pros:
                    pros += found
                    against = islice(self.prover.refutations(self.asked, bindings, facts), _PROOFS)
                    cons += [b if evidence(b) else b | presupposed for b in against]
                    cons += [] if found else self._too_many(bindings, facts)
        except OutOfStepsError:
            if not pros and not cons:
                return Decision(None, frozenset(), OUT_OF_STEPS)
        cons = [basis for basis in cons if evidence(basis)]
        if pros and cons:
            return _weigh(pros, cons, past=past, narrative=narrative)
        if pros:
            return Decision(True, min(pros, key=_length), "it follows")
        if cons:
            return Decision(False, min(cons, key=_length), "to suppose it leads to a contradiction")
        silent = "the text neither implies it nor rules it out"
        return Decision(None, frozenset(), OUT_OF_STEPS if self.prover.cut_short else silent)

    def contested(self, things: Iterable[Ref]) -> Iterator[Ref]:
        """Yield the things of which the text may deny what is asked, or say its opposite."""
        prover, lexicon = self.prover, self.knowledge.lexicon
        asked = [atom for atom in self.asked.atoms() if atom.kind in (Kind.VERB, Kind.QUALITY)]
        keys = {atom.key for atom in asked}
        denied = {
            ref
            for held in prover.facts.held
            for cond in [held.cond, *held.cond.boxes[-1].conds]
            if isinstance(cond, Not) and any(atom.key in keys for atom in cond.box.atoms())
            for ref in prover.free(cond.box)
        }
        is_general = any(ref.box.context == "if" for ref in denied)
        for ref in things:
            own = {f.atom.key for f in prover.facts.about(ref) if f.atom.kind is Kind.QUALITY}
            is_opposed = any(lexicon.excludes(a, b, Kind.QUALITY) for a in own for b in keys)
            if is_general or is_opposed or ref in denied:
                yield ref

    def stands(self, proof: Basis, bindings: Bindings, facts: Facts) -> bool:
        """Say whether a proof about the present outweighs what the text has against it."""
        against = islice(self.prover.refutations(self.asked, bindings, facts), _PROOFS)
        cons = [basis for basis in against if evidence(basis)]
        return not cons or _weigh([proof], cons, past=False, narrative=True).holds is not False

    def _too_many(self, bindings: Bindings, facts: Facts) -> list[Basis]:
        """Someone who is said to have three apples does not have five."""
        counts = [c for c in self.asked.conds if isinstance(c, Atom) and c.kind is Kind.COUNT]
        if len(counts) != 1 or (want := number_in(counts[0])) is None:
            return []
        rest = replace(
            self.asked, conds=[cond for cond in self.asked.conds if cond is not counts[0]]
        )
        groups = {
            values[counts[0].args[0]]: b
            for values, b in self.prover.proofs(rest, bindings, facts)
            if counts[0].args[0] in values
        }
        for ref, basis in groups.items() if len(groups) == 1 else ():
            for fact in facts.about(ref):
                have = number_in(fact.atom) if fact.atom.key == "count" else None
                if (
                    have is not None
                    and have < want
                    and ref.nouns[:1] == counts[0].args[0].nouns[:1]
                ):
                    return [
                        basis | fact.basis | {f"{fact.atom.value} is less than {counts[0].value}"}
                    ]
        return []


def _components(box: Box) -> list[list[Atom]]:
    groups: list[tuple[set[Ref], list[Atom]]] = []
    for atom in (cond for cond in box.conds if isinstance(cond, Atom)):
        joined = [group for group in groups if not group[0].isdisjoint(atom.args)]
        groups = [group for group in groups if group[0].isdisjoint(atom.args)]
        refs = set(atom.args).union(*(group[0] for group in joined))
        groups.append((refs, [atom, *(each for group in joined for each in group[1])]))
    return [atoms for _, atoms in groups]


def _length(basis: Basis) -> tuple[int, int]:
    return len({cond.word.sentence for cond in evidence(basis)}), len(notes(basis))


def latest(basis: Basis) -> Word:
    return evidence(basis)[-1].word


def _weigh(pros: list[Basis], cons: list[Basis], *, past: bool, narrative: bool) -> Decision:
    """Settle evidence on both sides: by an exception to a generic, or by the passing of time."""
    strict = [
        [b for b in side if not any(isinstance(c, If) and c.generic for c in b)]
        for side in (pros, cons)
    ]
    if bool(strict[0]) != bool(strict[1]):
        return Decision(
            bool(strict[0]), (strict[0] or strict[1])[0], "it is an exception to a rule"
        )
    pro, con = (max(side, key=lambda basis: latest(basis).index) for side in (pros, cons))
    is_one_sentence = latest(pro).sentence == latest(con).sentence
    if evidence(pro) == evidence(con) or (is_one_sentence and notes(con)):
        return Decision(True, pro, "it follows")  # A ball may be red and blue.
    earlier, later = sorted([latest(pro), latest(con)], key=lambda word: word.index)
    first, second = earlier.clause, later.clause
    changed = is_past(first) != is_past(second)
    changed |= any(word.lower in en.CHANGES for word in second.subtree())
    acted = any(word.lemma in en.RESULTS or word.role == "xcomp" for word in (first, second, later))
    timeless = any(isinstance(cond, If) for cond in pro | con) or (
        first.upos == second.upos == "NOUN" and not first.marker()
    )
    words = {word.lower for word in first.subtree() + second.subtree()}
    timeless |= not changed and not words.isdisjoint(en.NEGATIVE | {"never"})
    passed = narrative and not timeless and is_past(first) and later.sentence - earlier.sentence > 1
    if not (changed or acted or passed):
        return Decision(None, pro | con, "the text contradicts itself")
    if past:
        return Decision(True, pro, "it was so at some time")
    holds = later is latest(pro)
    return Decision(holds, pro if holds else con, "that is the latest that the text says of it")
