"""What is known: the conditions of a DRS, indexed, with what each one rests on."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from syntagma.understand import vocabulary as en
from syntagma.understand.boxes import Atom, Box, Condition, If, Kind, Not, Or, Ref, Scope
from syntagma.understand.tenses import is_past

Bindings = Mapping[Ref, Ref]
Basis = frozenset[object]  # Conditions of the text, notes on words, and marks of suppositions.


class Fact(NamedTuple):
    atom: Atom
    args: tuple[Ref, ...]
    basis: Basis


class Held(NamedTuple):
    """A complex condition that is true of some referents."""

    cond: Not | If | Or | Scope
    bindings: Bindings
    basis: Basis


class Facts:
    """A supposition adds a layer over its `parent`, which never changes."""

    def __init__(self, parent: "Facts | None" = None) -> None:
        self.layers: list[Facts] = [self, *(parent.layers if parent else [])]
        self.own: list[Fact] = []
        self.by_ref: dict[Ref, list[Fact]] = defaultdict(list)
        self.by_key: dict[str, list[Fact]] = defaultdict(list)
        self.held: list[Held] = []
        self.contents: dict[Ref, Held] = {}
        self.applied: set[object] = set()

    def about(self, ref: Ref) -> list[Fact]:
        return [fact for layer in self.layers for fact in layer.by_ref.get(ref, ())]

    def content(self, ref: Ref) -> Held | None:
        return next((layer.contents[ref] for layer in self.layers if ref in layer.contents), None)

    def assume(
        self, box: Box, bindings: Bindings, basis: Basis, *, copy: bool = True, cite: bool = True
    ) -> dict[Ref, Ref]:
        """Make a box true, of new referents if `copy`. With `cite`, its conditions are evidence."""
        values = dict(bindings)
        generation = 1 + max((ref.generation for ref in bindings.values()), default=0)
        new = {ref for ref in box.refs if ref not in values}
        for ref in box.refs if copy else ():
            if ref in new:
                values[ref] = Ref(ref.sort, ref.word, ref.box, ref.gender, ref.plural, ref.name)
                values[ref].nouns, values[ref].generation = ref.nouns, generation
        start, equations = len(self.own), []
        for cond in box.conds:
            grounds = basis | {cond} if cite else basis
            if isinstance(cond, Scope):
                self.contents[values.get(cond.ref, cond.ref)] = Held(cond, values, grounds)
            elif not isinstance(cond, Atom):
                self.held += [Held(each, values, grounds) for each in (cond, *_not_done(cond))]
            elif cond.kind is not Kind.TENSE:
                fact = Fact(cond, tuple(values.get(ref, ref) for ref in cond.args), grounds)
                self.add(fact)
                equations += [fact] * (cond.kind is Kind.SAME)
        for fact in self.own[start:]:
            for consequence in self._consequences(fact):
                self.add(consequence)
        for fact in equations:
            self._identify(fact)
        return values

    def add(self, fact: Fact) -> None:
        self.own.append(fact)
        for ref in set(fact.args):
            self.by_ref[ref].append(fact)
        for key in fact.atom.parts if fact.atom.kind is Kind.NAME else [fact.atom.key]:
            self.by_key[key].append(fact)

    def _identify(self, equation: Fact) -> None:
        """Whatever is true of one side is true of the other."""
        first, second = equation.args
        pairs = [(first, second, self.about(first)), (second, first, self.about(second))]
        for old, new, facts in pairs if first is not second else ():
            known = {(fact.atom, fact.args) for fact in self.about(new)}
            for fact in facts:
                args = tuple(new if ref is old else ref for ref in fact.args)
                if (fact.atom, args) not in known and fact is not equation:
                    known.add((fact.atom, args))
                    self.add(Fact(fact.atom, args, fact.basis | equation.basis))

    def fillers(self, event: Ref, *roles: str) -> list[Fact]:
        found = self.about(event)
        return [f for f in found if f.atom.key in roles and f.args[0] is event and f.args[1:]]

    def _consequences(self, fact: Fact) -> Iterator[Fact]:
        """Meaning postulates: having and possessives, and the states that events leave."""
        atom, word = fact.atom, fact.atom.word
        if atom.kind is Kind.LINK and word.rel == "nmod:poss":
            having = Ref("e", word, fact.args[0].box, generation=1)
            verb = word.head and word.head.role == "obj" and word.head.head
            tense = "past" if verb and verb.lemma in en.PARTING and is_past(verb) else ""
            yield Fact(Atom(Kind.VERB, "have", (), word, tense=tense), (having,), fact.basis)
            for role, ref in zip(("patient", "agent"), fact.args, strict=True):
                yield Fact(Atom(Kind.ROLE, role, (), ref.word), (having, ref), fact.basis)
        if atom.kind is not Kind.VERB or atom.key.startswith(en.PARTLY):
            return
        agents, patients = (self.fillers(fact.args[0], role) for role in ("agent", "patient"))
        if atom.key == "belong":
            agents, patients = self.fillers(fact.args[0], "to"), agents
        if atom.key in ("have", "own", "possess", "belong"):
            for agent in agents:
                for patient in patients:
                    args = patient.args[1], agent.args[1]
                    yield Fact(Atom(Kind.LINK, "of", (), word), args, fact.basis)
        states = {en.RESULTS.get(atom.key.removesuffix("_up")), word.xpos == "VBN" and word.lower}
        for state in sorted(filter(None, states)):
            for each in patients or (agents if atom.key in ("die", "wake", "wake_up") else []):
                yield Fact(Atom(Kind.QUALITY, str(state), (), word), each.args[1:], fact.basis)


def _not_done(cond: Condition) -> list[Not]:
    """What cannot be done is not done."""
    first = (
        cond.box.conds[0]
        if isinstance(cond, Not) and len(cond.box.refs) == 1 and cond.box.conds
        else None
    )
    return (
        [Not(first.box, cond.word)] if isinstance(first, Scope) and first.governor == "can" else []
    )


def notes(basis: Basis) -> list[str]:
    return sorted(each for each in basis if isinstance(each, str))


def conditions(basis: Basis) -> list[Condition]:
    found = [each for each in basis if isinstance(each, Atom | Not | If | Or | Scope)]
    return sorted(found, key=lambda cond: cond.word.index)
