"""Entailment by paraphrase: a hypothesis's graph laid over what a premise asserts.

This is no proof. Every name, number and content word must still have a counterpart that is
asserted, so nothing under `not`, `if` or `says` can serve, and no argument may change its role.
But a noun may stand for its verb, a possessive or a preposition for a light verb, and in a long
sentence, whose tree is seldom wholly right, a short path for an edge.
"""

from collections.abc import Iterator
from dataclasses import replace

from syntagma.understand import vocabulary as en
from syntagma.understand.boxes import Atom, Box, Kind, Ref
from syntagma.understand.facts import Basis, Fact, Facts
from syntagma.understand.flattening import Graph, flatten
from syntagma.understand.lexicon import Lexicon
from syntagma.understand.matching import LEXICAL, Matcher
from syntagma.understand.paraphrases import (
    CONTRARY,
    GROUPS,
    LIGHT_NOUNS,
    LIGHT_VERBS,
    SUPPORTING,
    UNREAL,
)
from syntagma.understand.reading import Reading

LONG = 14  # Words in a sentence.
_REACH = 6  # Edges that may stand for one.
_WORD_REACH = {Kind.COUNT: 0, Kind.OPAQUE: 0, Kind.NAME: 1, Kind.NOUN: 2}
_EDGE_REACH = {Kind.SAME: 2, Kind.OPAQUE: 3, Kind.ROLE: 4}
_LARGEST = 300  # Conditions in a hypothesis.
_MOST_TRIES = 20_000


def align(statement: Reading, text: Reading, lengths: list[int]) -> Basis | None:
    """`lengths` are those of the text's sentences."""
    claim = flatten(statement.top, statement.said)
    if not claim.whole or len(claim.atoms) > _LARGEST:
        return None
    return _Alignment(claim, flatten(text.top), text.referents.lexicon, lengths).search()


class _Alignment:
    def __init__(self, claim: Graph, text: Graph, lexicon: Lexicon, lengths: list[int]) -> None:
        self.claim, self.text, self.lexicon, self.lengths = claim, text, lexicon, lengths
        self.facts, self.matcher = Facts(), Matcher(lexicon)
        self.facts.assume(Box(conds=list(text.atoms)), {}, frozenset(), copy=False)
        # A state is where its bearer is: "was king in 1900" puts the king near the year.
        themes = [a for a in claim.atoms if a.kind is Kind.ROLE and a.key == "theme"]
        bearers = {atom.args[0]: atom.args[1] for atom in themes}
        atoms = [a for a in claim.atoms if a not in themes and not a.key.startswith("be_")]
        for atom in atoms:
            atom.args = tuple(bearers.get(ref, ref) for ref in atom.args)
        self.labels: dict[Ref, list[Atom]] = {}
        self.edges = [atom for atom in atoms if len(atom.args) == 2]
        for atom in atoms:
            if len(atom.args) == 1:
                self.labels.setdefault(atom.args[0], []).extend(self._pieces(atom))
        self.anchors = {
            atom: list(self._anchors(atom)) for found in self.labels.values() for atom in found
        }
        self._near: dict[tuple[Ref, bool], dict[Ref, int]] = {}
        self.tries = 0

    def _pieces(self, atom: Atom) -> list[Atom]:
        """A long name that the premise does not have whole is looked for word by word."""
        if atom.kind is not Kind.NAME or len(atom.parts) < 2 or any(self._anchors(atom)):
            return [atom]
        words = [word for word in atom.word.subtree() if word.lower.rstrip(".") in atom.parts]
        keys = {word.lower.rstrip("."): word for word in words}
        return [
            Atom(Kind.NAME, k, atom.args, w, parts=frozenset([k])) for k, w in keys.items()
        ] or [atom]

    def _anchors(self, goal: Atom) -> Iterator[Fact]:
        for fact in self.facts.own:
            if len(fact.args) != 1 or fact.args[0].generation or not self._may_serve(goal, fact):
                continue
            headline = goal.kind is Kind.VERB and goal.key not in LIGHT_VERBS  # "Storm hits Cuba"
            if not goal.is_contemporary(fact.atom):
                if not (headline and goal.tense == "present" and self._is_long(fact.args[0])):
                    continue
                fact = fact._replace(atom=replace(fact.atom, tense=""))
            if self.matcher.match(goal, fact, {}, self.facts) or self._is_akin(goal, fact):
                yield fact

    def _may_serve(self, goal: Atom, fact: Fact) -> bool:
        """What is only said or wanted serves a claim that it is said or wanted, and no other."""
        mine = self.claim.governors.get(goal, ())
        for atom in (each for each in fact.basis if isinstance(each, Atom)):
            theirs = self.text.governors.get(atom, ())
            if theirs and (theirs != mine or goal.key != fact.atom.key):
                return False
            if mine and not theirs and goal.kind not in (Kind.NOUN, Kind.NAME, Kind.QUALITY):
                return False
        if goal.args[0] in self.claim.generics and goal.kind is Kind.NOUN:
            kind = fact.args[0]
            same = fact.atom.key == goal.key and kind.qualities == goal.args[0].qualities
            return same and kind in self.text.generics
        return True

    def _is_akin(self, goal: Atom, fact: Fact) -> bool:
        atom, words = fact.atom, self.lexicon
        if atom.kind not in (*LEXICAL, Kind.NAME) or goal.kind not in (*LEXICAL, Kind.NAME):
            return False
        # A dog bowl is no dog, though paper costs are costs of paper.
        is_part = atom.kind is Kind.QUALITY and goal.kind is Kind.NOUN and goal.word.role != "nmod"
        is_exact = goal.kind is atom.kind or goal.kind is Kind.NAME or is_part
        if is_exact and not self._is_long(fact.args[0]):
            return False
        if goal.kind is Kind.VERB and atom.kind is not Kind.VERB:
            governors = [
                f.args[0] for f in self.facts.about(fact.args[0]) if f.args[1:] == fact.args
            ]
            if any(ref.word.lemma in UNREAL for ref in governors):
                return False
        theirs = (
            atom.parts | {atom.key}
            if atom.kind is Kind.NAME
            else {atom.key, atom.word.lemma}
            if "_" not in atom.key or atom.kind is Kind.VERB
            else {atom.key}
        )
        if goal.kind is Kind.NAME:
            if (
                atom.kind is Kind.NAME
                and atom.word.entity != "LOC" != goal.word.entity
                and len(atom.parts) > 1
                and atom.parts <= goal.parts
            ):
                return True
            if atom.kind is Kind.NAME and goal.parts <= atom.parts:
                return True
        if atom.kind is goal.kind is Kind.VERB:
            return False
        if {goal.kind, atom.kind} == {Kind.VERB, Kind.NOUN} and self._is_long(fact.args[0]):
            family = words.relatives(atom.key, atom.kind)  # An assassination is a killing.
            if any(words.implies(each, goal.key, goal.kind) for each in family - {atom.key}):
                return True
        mine = words.relatives(goal.key, goal.kind)
        return not mine.isdisjoint(theirs) or goal.key in words.relatives(atom.key, atom.kind)

    def _is_long(self, ref: Ref) -> bool:
        return self.lengths[ref.word.sentence] >= LONG

    def near(self, ref: Ref, *, tied: bool = False) -> dict[Ref, int]:
        """Return the referents within reach, each with its distance.

        Those who merely take part in one event are not `tied`, nor are two events of one person.
        """
        if (ref, tied) not in self._near:
            found = self._near[ref, tied] = {ref: 0}
            waiting = [(ref, False)]
            for each, by_role in waiting:
                for fact in self.facts.about(each) if found[each] < _REACH else ():
                    is_role = fact.atom.kind is Kind.ROLE and not _supports(fact.args[0])
                    if self.lengths[fact.atom.word.sentence] < LONG or (
                        tied and by_role and is_role
                    ):
                        continue
                    for other in fact.args:
                        if other not in found:
                            found[other] = found[each] + 1
                            waiting.append((other, is_role))
        return self._near[ref, tied]

    def search(self) -> Basis | None:
        options: dict[Ref, list[tuple[Ref, Basis]]] = {}
        light = []
        for ref, labels in self.labels.items():
            options[ref] = list(self._options(labels))
            verb = labels[0]
            if not options[ref] and len(labels) == 1 and verb.key in LIGHT_VERBS | LIGHT_NOUNS:
                light.append(ref)
                del options[ref]
        for ref in light:  # Its arguments must then be related to each other.
            ends = [edge.args[edge.args[0] is ref] for edge in self.edges if ref in edge.args]
            ends = [end for end in ends if end not in light]
            self.edges = [edge for edge in self.edges if ref not in edge.args]
            if len(ends) < 2 and ref.sort == "e":
                return None
            self.edges += [Atom(Kind.OPAQUE, "", (ends[0], end), ref.word) for end in ends[1:]]
        if len(options) < 1 or any(ref not in options for edge in self.edges for ref in edge.args):
            return None
        return self._extend(sorted(options.items(), key=lambda item: len(item[1])), {}, frozenset())

    def _options(self, labels: list[Atom]) -> Iterator[tuple[Ref, Basis]]:
        """A referent goes where its head word is. Its other words must be on it, or close."""
        head = min(
            labels,
            key=lambda atom: (atom.kind is not Kind.NAME, atom.kind not in (Kind.NOUN, Kind.VERB)),
        )
        for fact in self.anchors[head]:
            ref, basis = fact.args[0], fact.basis
            for atom in labels:
                reach = _WORD_REACH.get(atom.kind, 3)
                if atom.kind is Kind.TIME and any(
                    f.atom.kind is Kind.TIME for f in self.facts.about(ref)
                ):
                    reach = 0
                near = self.near(ref, tied=atom.kind in (Kind.QUALITY, Kind.TIME))
                close = [f for f in self.anchors[atom] if near.get(f.args[0], 9) <= reach]
                if atom.kind is Kind.NOUN:
                    close = [f for f in close if not self._is_another(f.args[0], ref)]
                if close:
                    basis |= close[0].basis
                elif not (atom.key in LIGHT_NOUNS and atom is not head and self._is_long(ref)):
                    break
            else:
                yield ref, basis

    def _is_another(self, described: Ref, ref: Ref) -> bool:
        """Ann's lawyer is not Ann, and nor is a lawyer with a name of her own."""
        if described is ref or not ref.name:
            return False
        edges = [
            f for f in self.facts.about(described) if ref in f.args and f.atom.label != "related"
        ]
        roles = [
            {f.args[0] for f in self.facts.about(each) if f.atom.kind is Kind.ROLE}
            for each in (described, ref)
        ]
        return bool(described.name or edges or roles[0] & roles[1])

    def _extend(
        self, left: list[tuple[Ref, list[tuple[Ref, Basis]]]], chosen: dict[Ref, Ref], basis: Basis
    ) -> Basis | None:
        if not left:
            return basis
        (ref, options), *rest = left
        for value, grounds in options:
            self.tries += 1
            if self.tries > _MOST_TRIES:
                return None
            new = {**chosen, ref: value}
            edges = [e for e in self.edges if ref in e.args and all(arg in new for arg in e.args)]
            fits = all(self._holds(edge, new) for edge in edges)
            if fits and (found := self._extend(rest, new, basis | grounds)):
                return found
        return None

    def _holds(self, edge: Atom, chosen: dict[Ref, Ref]) -> bool:
        first, second = (chosen[ref] for ref in edge.args)
        between = [fact for fact in self.facts.about(first) if fact.args == (first, second)]
        if same := [fact for fact in between if self.matcher.match(edge, fact, {}, self.facts)]:
            mine = self.claim.governors.get(edge, ())  # To be said to be taller is not to be so.
            return any(self.text.governors.get(fact.atom, mine) == mine for fact in same)
        direct = [fact.atom for fact in between]
        if any(atom.key == edge.key and atom.args[1:] == (second,) for atom in self.text.denied):
            return False
        if any(
            f.args == (second, first) and f.atom.key == edge.key != "of"
            for f in self.facts.about(first)
        ):
            return False
        if edge.kind is Kind.OPAQUE:  # Those who merely take part in one event are not related.
            casts = [
                {f.args[0] for f in self.facts.about(each) if f.atom.kind is Kind.ROLE}
                for each in (first, second)
            ]
            if any(event.word.lemma in en.SAYING for event in casts[0] & casts[1]):
                return False
        ways = {f.atom.key for f in self.facts.about(second) if f.args[1:] == (second,)}
        ways = {atom.key for atom in direct} if edge.key in ways else ways
        if any({key, edge.key} == pair for key in ways for pair in CONTRARY):
            return False
        if edge.kind is Kind.ROLE and first.sort == "e":
            if any(atom.kind is Kind.ROLE for atom in direct):
                return False  # It has another role.
            rivals = [f.args[1] for f in self.facts.fillers(first, edge.key)]
            rivals_named = second.name and all(rival.name for rival in rivals)
            if rivals and (rivals_named or not any(self._stands_for(r, second) for r in rivals)):
                return False
        if (
            edge.kind is Kind.LINK and first.sort == "e"
        ):  # Born in one place is not born in another.
            rivals = [fact.args[1] for fact in self.facts.fillers(first, edge.key)]
            if rivals and not any(self.near(rival).get(second, 9) <= 2 for rival in rivals):
                return False
            if rivals and edge.key not in en.AT and (direct or ways & {"about", "against"}):
                return False
        if edge.kind is Kind.ROLE and first.sort == "x":  # "Google's purchase of YouTube"
            markers = {(atom.key, atom.word.rel == "nmod:poss") for atom in direct}
            has_other = any(
                f.atom.key in ("of", "by") and f.args[1] is not second
                for f in self.facts.fillers(first, "of", "by")
            )
            agentive = ("by", False) in markers or (("of", True) in markers and has_other)
            if (("of", False) in markers and has_other) or agentive:
                return (edge.key == "agent") == agentive or direct[0].label == "related"
        near = self.near(first, tied=first.sort == "x" or edge.kind is Kind.OPAQUE)
        return near.get(second, 9) <= _EDGE_REACH.get(edge.kind, _REACH)

    def _stands_for(self, whole: Ref, part: Ref) -> bool:
        """A group of students is students, but the brother of Smith is not Smith."""
        links = [f.atom for f in self.facts.about(whole) if f.args == (whole, part)]
        if any(link.kind is Kind.LINK and link.label != "related" for link in links):
            return not whole.nouns or whole.word.lemma in GROUPS
        return self.near(whole).get(part, 9) <= 1


def _supports(event: Ref) -> bool:
    return event.word.lemma in SUPPORTING or event.word.upos != "VERB"
