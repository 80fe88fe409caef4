"""Proof on the boxes themselves, after Kamp and Reyle's verifying embeddings.

A box holds if its referents can be bound so that each condition does. A negation holds if
supposing its box leads to a clash that the supposition has a part in, so a text that contradicts
itself does not prove everything. Unlike a refutation in clauses, a proof gives its bindings, which
answer `who`, and it looks only at facts that share a word or a referent with the goal.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, product

from syntagma.understand.boxes import Atom, Box, Condition, If, Kind, Not, Or, Ref, Scope
from syntagma.understand.facts import Basis, Bindings, Fact, Facts, Held, notes
from syntagma.understand.lexicon import Lexicon
from syntagma.understand.matching import LEXICAL, Matcher
from syntagma.understand.vocabulary import AT, TOWARDS, UPWARD

MOST_STEPS = 1_000_000
_GENERATIONS = 3  # "Everyone has a mother" would go on for ever.
_SUPPOSITIONS = 6  # Layers of facts.
_WITNESSES = 20
_NOTHING: Basis = frozenset()

Proof = tuple[Bindings, Basis]


class OutOfStepsError(Exception):
    """The answer is unknown."""


class Knowledge:
    """A text's facts, with its rules, denials and alternatives indexed by their words."""

    def __init__(self, box: Box, lexicon: Lexicon) -> None:
        self.lexicon, self.facts = lexicon, Facts()
        self.facts.assume(box, {}, _NOTHING, copy=False)
        self._general, self.facts.held = self.facts.held, []
        self._by_word: dict[tuple[str, Kind], list[int]] = defaultdict(list)
        for number, held in enumerate(self._general):
            words = _words(held.cond.boxes)
            if isinstance(held.cond, Or):  # "Tom or Ann came" has its verb outside the boxes.
                refs = {
                    atom.args[0] for box in held.cond.boxes for atom in box.atoms() if atom.args
                }
                refs |= {fact.args[0] for ref in refs for fact in self.facts.about(ref)}
                words |= {(f.atom.key, f.atom.kind) for ref in refs for f in self.facts.about(ref)}
            for word in words:
                self._by_word[word].append(number)

    @cached_property
    def _denials(self) -> dict[tuple[object, ...], int]:
        """The last word that plainly denies each quality or place."""
        denied = [held.cond.box for held in self._general if isinstance(held.cond, Not)]
        conds = [[cond for cond in box.conds if not _is_tense(cond)] for box in denied]
        atoms = [own[0] for own in conds if len(own) == 1 and isinstance(own[0], Atom)]
        return {(atom.key, *atom.args): atom.word.index for atom in atoms}

    def takes_back(self, ref: Ref, state: Fact) -> bool:
        """Say whether the text later denies a thing's quality, or its being in a place."""
        keys = AT if state.atom.key in AT | TOWARDS else [state.atom.key]
        since = state.atom.word.index
        return any(self._denials.get((key, ref, *state.args[1:]), -1) > since for key in keys)

    def relevant(self, goal: list[Box]) -> list[Held]:
        """Return the complex conditions that a chain of related words ties to a goal."""
        waiting, others = list(_words(goal)), set(self._by_word)
        found: set[int] = set()
        while waiting:
            word = waiting.pop()
            for other in [each for each in others if self._related(word, each)]:
                others.remove(other)
                for number in set(self._by_word[other]) - found:
                    found.add(number)
                    if not isinstance(self._general[number].cond, Not) or len(others) < 100:
                        waiting += _words(self._general[number].cond.boxes) & others
        return [self._general[number] for number in sorted(found)]

    def _related(self, first: tuple[str, Kind], second: tuple[str, Kind]) -> bool:
        (a, kind), (b, other_kind) = first, second
        if a == b or kind is not other_kind or kind not in LEXICAL:
            return a == b
        words = self.lexicon
        return words.implies(a, b, kind) or words.implies(b, a, kind) or words.excludes(a, b, kind)


def _words(boxes: list[Box]) -> set[tuple[str, Kind]]:
    atoms = [atom for box in boxes for atom in box.atoms()]
    found = {(a.key, a.kind) for a in atoms if a.kind in (*LEXICAL, Kind.OPAQUE, Kind.SAME)}
    links = {(a.key, a.kind) for a in atoms if a.kind is Kind.LINK and a.args[0].sort == "x"}
    return found | links | ({("have", Kind.VERB)} if ("of", Kind.LINK) in links else set())


class Prover:
    """The search for one answer. It leaves the knowledge as it was."""

    def __init__(self, knowledge: Knowledge, goal: list[Box]) -> None:
        self.matcher, self.steps = Matcher(knowledge.lexicon), 0
        self.facts = Facts(knowledge.facts)
        self.facts.held = knowledge.relevant(goal)
        self._free: dict[Box, list[Ref]] = {}
        self._order_comparatives(goal)
        self.cut_short = False
        try:
            self._saturate(self.facts)
        except OutOfStepsError:
            self.cut_short, self.steps = True, 0

    def _order_comparatives(self, goal: list[Box]) -> None:
        """`Taller than` is transitive and asymmetric."""
        atoms = {a.key: a for box in goal for a in box.atoms() if a.key.endswith("_than")}
        for key, atom in atoms.items():
            if atom.kind is Kind.LINK:
                axioms = Box()
                chain, shortcut = axioms.conditional(atom.word)
                x, y, z = (chain.new("x", atom.word) for _ in range(3))
                loop = axioms.negated(atom.word)
                same = loop.new("x", atom.word)
                for box, *args in [
                    (chain, x, y),
                    (chain, y, z),
                    (shortcut, x, z),
                    (loop, same, same),
                ]:
                    box.add(Kind.LINK, key, atom.word, *args)
                note = frozenset([f"“{key.replace('_', ' ')}” is an order"])
                self.facts.assume(axioms, {}, note, cite=False)

    def _step(self, count: int = 1) -> None:
        self.steps += count
        if self.steps > MOST_STEPS:
            raise OutOfStepsError

    def proofs(self, box: Box, bindings: Bindings, facts: Facts) -> Iterator[Proof]:
        yield from self._all([c for c in box.conds if not _is_tense(c)], bindings, facts)

    def proof(self, box: Box, bindings: Bindings, facts: Facts) -> Basis | None:
        """Return what some proof rests on, going by cases if that is needed."""
        for _, basis in self.proofs(box, bindings, facts):
            return basis
        for held in self._held(facts) if len(facts.layers) < 4 else ():
            if isinstance(held.cond, Or):
                total = held.basis
                for branch in held.cond.boxes:
                    case = self.suppose(branch, held.bindings, facts, _NOTHING)[0]
                    if not (found := next(self.proofs(box, bindings, case), None)):
                        break
                    total |= found[1]
                else:
                    return total | {"it follows in each case"}
        return None

    def _all(self, conds: list[Condition], bindings: Bindings, facts: Facts) -> Iterator[Proof]:
        """Search depth first, always for the condition with the fewest ways to be true."""
        stack = [(conds, iter([(bindings, _NOTHING)]), _NOTHING)]
        while stack:
            left, ways, so_far = stack[-1]
            if not (way := next(ways, None)):
                stack.pop()
            elif not left:
                yield way[0], so_far | way[1]
            else:
                self._step(len(left))
                best = min(left, key=lambda cond: self._cost(cond, way[0], facts))
                rest = [cond for cond in left if cond is not best]
                stack.append((rest, self._ways(best, way[0], facts), so_far | way[1]))

    def _cost(self, cond: Condition, bindings: Bindings, facts: Facts) -> float:
        if not isinstance(cond, Atom):
            return 1e10 if isinstance(cond, Scope) else 1e12
        known = [bindings[ref] for ref in cond.args if ref in bindings]
        if len(known) == len(cond.args):
            return 0
        if cond.kind is Kind.LINK and cond.args[0].sort == "e" and cond.args[0] not in bindings:
            return 1e9  # Only from the event can a place that hangs on its object be found.
        if known:
            return min(self.matcher.mentions(ref, facts) for ref in known) / 4
        if cond.kind in (Kind.PRONOUN, Kind.SAME):
            return 1e11
        if cond.kind in (Kind.ROLE, Kind.LINK, Kind.TIME):
            return 1e9
        return sum(len(self.matcher.by_key(cond, layer)) for layer in facts.layers)

    def _ways(self, cond: Condition, bindings: Bindings, facts: Facts) -> Iterator[Proof]:
        if isinstance(cond, Atom):
            yield from self._atom(cond, bindings, facts)
        elif isinstance(cond, Scope):
            yield from self._scope(cond, bindings, facts)
        elif isinstance(cond, Or):
            for box in cond.boxes:
                yield from self.proofs(box, bindings, facts)
        elif len(facts.layers) < _SUPPOSITIONS:
            for values in self._instances(cond, bindings, facts):
                if isinstance(cond, Not):
                    basis = self.refutation(cond.box, values, facts)
                else:
                    case, inner = self.suppose(cond.antecedent, values, facts, _NOTHING)
                    found = list(islice(self.proofs(cond.consequent, inner, case), _WITNESSES))
                    yield from found  # Their bindings answer "What do cats chase?"
                    basis = None if found else self.proof(cond.consequent, inner, case)
                if basis is not None:
                    yield values, basis

    def _atom(self, goal: Atom, bindings: Bindings, facts: Facts) -> Iterator[Proof]:
        if goal.kind is Kind.SAME and (known := [bindings[r] for r in goal.args if r in bindings]):
            if known[0] is known[-1]:
                yield {**bindings, **dict.fromkeys(goal.args, known[0])}, _NOTHING
                return
            for fact in facts.about(known[0]):
                if fact.atom.kind is Kind.SAME and known[1] in fact.args:
                    yield bindings, fact.basis
                    return
            return
        if goal.kind is Kind.PRONOUN and (ref := bindings.get(goal.args[0])):
            found = [Fact(goal, (ref,), _NOTHING)]
        else:
            found = self.matcher.candidates(goal, bindings, facts)
        self._step(len(found) // 4)
        for fact in found:
            if match := self.matcher.match(goal, fact, bindings, facts):
                yield match

    def _instances(self, cond: Not | If, bindings: Bindings, facts: Facts) -> Iterator[Bindings]:
        """`Who did not come?` is tried on everyone."""
        free = dict.fromkeys(ref for box in cond.boxes for ref in self.free(box))
        open_refs = [ref for ref in free if ref not in bindings and ref.box not in cond.boxes]
        open_refs = [ref for ref in open_refs if not any(ref in box.refs for box in cond.boxes)]
        layers = facts.layers if open_refs else []
        things = dict.fromkeys(ref for layer in layers for ref in layer.by_ref if ref.sort == "x")
        for values in product(things, repeat=len(open_refs)):
            self._step()
            yield {**bindings, **dict(zip(open_refs, values, strict=True))}

    def free(self, box: Box) -> list[Ref]:
        if box not in self._free:
            used: list[Ref] = []
            own = set(box.refs)
            for cond in box.conds:
                if isinstance(cond, Atom):
                    used += cond.args
                else:
                    used += [ref for inner in cond.boxes for ref in self.free(inner)]
                    own.update(cond.antecedent.refs if isinstance(cond, If) else ())
            self._free[box] = [ref for ref in dict.fromkeys(used) if ref not in own]
        return self._free[box]

    def _closed(self, held: Held, box: Box) -> dict[Ref, Ref]:
        """A text's own referents stand for themselves."""
        return {ref: held.bindings.get(ref, ref) for ref in self.free(box)}

    def _scope(self, goal: Scope, bindings: Bindings, facts: Facts) -> Iterator[Proof]:
        """What was said must itself imply the goal's content. Facts only say who is who."""
        held = facts.content(bindings[goal.ref]) if goal.ref in bindings else None
        if not held or not isinstance(held.cond, Scope):
            return
        inside = Facts()
        inside.assume(held.cond.box, held.bindings, held.basis)
        stated = {cond for cond in held.cond.box.conds if not _is_tense(cond)}
        outer = [held.bindings.get(ref, ref) for ref in self.free(held.cond.box)]
        for fact in [fact for ref in outer for fact in facts.about(ref)]:
            if fact.atom.kind in (Kind.NOUN, Kind.NAME):
                inside.add(fact)
        self._step(len(inside.own))
        for values, basis in self.proofs(goal.box, bindings, inside):
            used = stated & basis
            if used and (goal.governor in UPWARD or _is_all(stated, basis)):
                yield values, basis

    def suppose(
        self, box: Box, bindings: Bindings, facts: Facts, basis: Basis
    ) -> tuple[Facts, Bindings]:
        case = Facts(facts)
        values = case.assume(box, bindings, basis, cite=False)
        self._step(10 + len(case.own))
        self._saturate(case)
        return case, values

    def refutation(self, box: Box, bindings: Bindings, facts: Facts) -> Basis | None:
        return next(self.refutations(box, bindings, facts), None)

    def refutations(self, box: Box, bindings: Bindings, facts: Facts) -> Iterator[Basis]:
        mark = object()
        case, _ = self.suppose(box, bindings, facts, frozenset([mark]))
        for basis in self._clashes(case):
            if mark in basis:
                yield basis - {mark}

    def _held(self, facts: Facts) -> list[Held]:
        return [held for layer in facts.layers for held in layer.held]

    def _clashes(self, case: Facts) -> Iterator[Basis]:
        for held in self._held(case):
            if isinstance(held.cond, Not):
                for _, basis in self._new_proofs(held, held.cond.box, case):
                    yield held.basis | basis
            elif isinstance(held.cond, Or) and len(case.layers) < _SUPPOSITIONS - 1:
                closed = [self._refuted(held, box, case) for box in held.cond.boxes]
                if all(basis is not None for basis in closed):
                    yield held.basis.union(*(basis or () for basis in closed))
        for fact in list(case.own):
            if len(fact.args) == 1:
                others = case.about(fact.args[0])
                self._step(len(others) // 4)
                for other in others:
                    if reason := self.matcher.clash(fact, other):
                        yield fact.basis | other.basis | {reason}
            if fact.atom.kind is Kind.VERB:
                yield from self._opposite_events(fact, case)

    def _opposite_events(self, event: Fact, case: Facts) -> Iterator[Basis]:
        """Winning a race rules out losing it."""
        roles = [f for f in case.about(event.args[0]) if f.atom.kind is Kind.ROLE]
        cast = {(role.atom.key, role.args[1]) for role in roles}
        for role in case.about(roles[0].args[1]) if roles else ():
            if role.atom.kind is Kind.ROLE and role.args[0] is not event.args[0]:
                others = case.about(role.args[0])
                theirs = {(f.atom.key, f.args[1]) for f in others if f.atom.kind is Kind.ROLE}
                for verb in others if cast == theirs else ():
                    a, b = verb.atom.key, event.atom.key
                    rival = verb.atom.kind is Kind.VERB and verb.atom.is_contemporary(event.atom)
                    if rival and self.matcher.lexicon.excludes(a, b, Kind.VERB):
                        yield event.basis | verb.basis | {f"“{a}” excludes “{b}”"}

    def _refuted(self, held: Held, box: Box, facts: Facts) -> Basis | None:
        return self.refutation(box, self._closed(held, box), facts)

    def _new_proofs(self, held: Held, box: Box, facts: Facts) -> Iterator[Proof]:
        """Return the proofs of a box that the newest layer of facts may have made possible."""
        bindings = self._closed(held, box)
        conds = [cond for cond in box.conds if not _is_tense(cond)]
        atoms = [cond for cond in conds if isinstance(cond, Atom)]
        self._step(len(conds))
        plain = all(isinstance(cond, Atom | Scope) for cond in conds)
        if any(held is own for own in facts.held[-50:]) or facts is self.facts or not plain:
            if plain or len(facts.layers) < _SUPPOSITIONS - 1:
                yield from self._all(conds, bindings, facts)
            return
        for atom in atoms:
            known = [bindings[ref] for ref in atom.args if ref in bindings]
            seeds = facts.by_ref.get(known[0], []) if known else self.matcher.by_key(atom, facts)
            for fact in list(seeds):
                if seeded := self.matcher.match(atom, fact, bindings, facts):
                    rest = [cond for cond in conds if cond is not atom]
                    for values, basis in self._all(rest, seeded[0], facts):
                        yield values, basis | seeded[1]

    def _saturate(self, facts: Facts) -> None:
        """Apply the rules, and take the one alternative that is left, until nothing is new."""
        size = -1
        while size < len(facts.applied):
            size = len(facts.applied)
            for held in self._held(facts):
                if isinstance(held.cond, If):
                    self._apply(held, held.cond, facts)
                elif isinstance(held.cond, Or) and len(facts.layers) < 4:
                    self._eliminate(held, held.cond, facts)
                elif (box := _twice_denied(held)) and self._is_new((box, id(held.bindings)), facts):
                    facts.assume(box, held.bindings, held.basis, cite=False)

    def _is_new(self, key: object, facts: Facts) -> bool:
        if any(key in layer.applied for layer in facts.layers):
            return False
        facts.applied.add(key)
        return True

    def _apply(self, held: Held, rule: If, facts: Facts) -> None:
        for values, basis in list(self._new_proofs(held, rule.antecedent, facts)):
            closed = {**self._closed(held, rule.consequent), **values}
            carried = {ref: closed[ref] for ref in self.free(rule.consequent)}
            remote = any(ref.generation >= _GENERATIONS for ref in carried.values())
            if remote and any(ref.sort == "x" for ref in rule.consequent.refs):
                continue
            if self._is_new((rule, *carried.values()), facts):
                self._step(10)
                facts.assume(rule.consequent, carried, held.basis | basis, cite=False)

    def _eliminate(self, held: Held, either: Or, facts: Facts) -> None:
        key = either, id(held.bindings)
        if any(key in layer.applied for layer in facts.layers):
            return
        closed = {box: self._refuted(held, box, facts) for box in either.boxes}
        left = [box for box, basis in closed.items() if basis is None]
        if len(left) == 1 and self._is_new(key, facts):
            basis = held.basis.union(*(each or () for each in closed.values()))
            facts.assume(left[0], held.bindings, basis, cite=False)


def _is_tense(cond: Condition) -> bool:
    return isinstance(cond, Atom) and cond.kind is Kind.TENSE


def _twice_denied(held: Held) -> Box | None:
    if not isinstance(held.cond, Not) or held.cond.box.refs or len(held.cond.box.conds) != 1:
        return None
    inner = held.cond.box.conds[0]
    return inner.box if isinstance(inner, Not) else None


def _is_all(stated: set[Condition], basis: Basis) -> bool:
    """Whether a proof used all of a content, in its very words."""
    return stated <= basis and not notes(basis)
