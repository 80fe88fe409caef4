"""Entailment by paraphrase: a hypothesis's graph laid over what a premise asserts.

This is no proof. Every name, number and content word must still have a counterpart that is
asserted, so nothing under `not`, `if` or `says` can serve, and no argument may change its role.
But a noun may stand for its verb, a possessive or a preposition for a light verb, and in a long
sentence, whose tree is seldom wholly right, a short path for an edge.
"""

from collections.abc import Iterator

from syntagma.understand import vocabulary as en
from syntagma.understand.boxes import Atom, Kind, Ref
from syntagma.understand.facts import Basis, Fact
from syntagma.understand.matching import LEXICAL, Matcher
from syntagma.understand.proofs import Knowledge
from syntagma.understand.reading import Reading

LONG = 18  # Words in a sentence.
_REACH = 4  # Edges that may stand for one.
_MOST_TRIES = 20_000
_LIGHT_VERBS = en.listed("""
    locate base situate headquarter live reside work belong have own employ take happen occur hold
    come find lie exist make use become know call serve include
""")
_LIGHT_NOUNS = en.listed(
    "place company city country person member employee part name town group organization"
)
_UNREAL = en.listed("""
    prevent deny cancel plan propose avoid want threaten threat demand seek fear hope expect oppose
    reject ban accuse suspect attempt call consider dream risk rumour rumor claim lack
""")
_CONTRARY = [
    en.listed(words)
    for words in (
        "to from",
        "before after",
        "for against",
        "above below",
        "over under",
        "into from",
        "in outside",
        "in near",
    )
]


def align(statement: Reading, knowledge: Knowledge, lengths: list[int]) -> Basis | None:
    conds = [*statement.top.conds, *statement.said.conds]
    atoms = [cond for cond in conds if isinstance(cond, Atom) and cond.args]
    if len(atoms) < len(conds):
        return None
    return _Alignment(
        [atom for atom in atoms if atom.kind is not Kind.TENSE], knowledge, lengths
    ).search()


class _Alignment:
    def __init__(self, atoms: list[Atom], knowledge: Knowledge, lengths: list[int]) -> None:
        self.facts, self.lexicon = knowledge.facts, knowledge.lexicon
        self.matcher = Matcher(knowledge.lexicon)
        self.lengths = lengths
        self.labels: dict[Ref, list[Atom]] = {}
        self.edges = [atom for atom in atoms if len(atom.args) == 2]
        for atom in atoms:
            if len(atom.args) == 1:
                self.labels.setdefault(atom.args[0], []).append(atom)
        self.anchors = {
            atom: list(self._anchors(atom)) for found in self.labels.values() for atom in found
        }
        self._near: dict[Ref, dict[Ref, int]] = {}
        self.tries = 0

    def _anchors(self, goal: Atom) -> Iterator[Fact]:
        for fact in self.facts.own:
            if len(fact.args) == 1 and not fact.args[0].generation:
                if self.matcher.match(goal, fact, {}, self.facts) or self._is_akin(goal, fact):
                    yield fact

    def _is_akin(self, goal: Atom, fact: Fact) -> bool:
        atom, words = fact.atom, self.lexicon
        if atom.kind not in (*LEXICAL, Kind.NAME) or goal.kind not in (*LEXICAL, Kind.NAME):
            return False
        if not self._is_long(fact.args[0]) and (goal.kind is atom.kind or goal.kind is Kind.NAME):
            return False
        if goal.kind is Kind.VERB and atom.kind is not Kind.VERB:
            governors = [
                f.args[0] for f in self.facts.about(fact.args[0]) if f.args[1:] == fact.args
            ]
            if any(ref.word.lemma in _UNREAL for ref in governors):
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
        mine = words.relatives(goal.key, goal.kind)
        return not mine.isdisjoint(theirs) or goal.key in words.relatives(atom.key, atom.kind)

    def _is_long(self, ref: Ref) -> bool:
        return self.lengths[ref.word.sentence] >= LONG

    def near(self, ref: Ref) -> dict[Ref, int]:
        """Return the referents within reach, each with its distance."""
        if ref not in self._near:
            found = self._near[ref] = {ref: 0}
            waiting = [ref]
            for each in waiting:
                for fact in self.facts.about(each) if found[each] < _REACH else ():
                    if self.lengths[fact.atom.word.sentence] >= LONG:
                        for other in fact.args:
                            if other not in found:
                                found[other] = found[each] + 1
                                waiting.append(other)
        return self._near[ref]

    def search(self) -> Basis | None:
        options: dict[Ref, list[tuple[Ref, Basis]]] = {}
        light = []
        for ref, labels in self.labels.items():
            options[ref] = list(self._options(labels))
            verb = labels[0]
            if not options[ref] and len(labels) == 1 and verb.key in _LIGHT_VERBS | _LIGHT_NOUNS:
                light.append(ref)
                del options[ref]
        for ref in light:  # Its arguments must then be related to each other.
            ends = [edge.args[edge.args[0] is ref] for edge in self.edges if ref in edge.args]
            ends = [end for end in ends if end not in light]
            self.edges = [edge for edge in self.edges if ref not in edge.args]
            if len(ends) < 2 and ref.sort == "e":
                return None
            self.edges += [Atom(Kind.LINK, "", (ends[0], end), ref.word) for end in ends[1:]]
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
                reach = 0 if atom.kind in (Kind.COUNT, Kind.OPAQUE) else _REACH - 1
                close = [f for f in self.anchors[atom] if self.near(ref).get(f.args[0], 9) <= reach]
                if close:
                    basis |= close[0].basis
                elif not (atom.key in _LIGHT_NOUNS and atom is not head and self._is_long(ref)):
                    break
            else:
                yield ref, basis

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
            if all(self._holds(edge, new) for edge in edges):
                if found := self._extend(rest, new, basis | grounds):
                    return found
        return None

    def _holds(self, edge: Atom, chosen: dict[Ref, Ref]) -> bool:
        first, second = (chosen[ref] for ref in edge.args)
        direct = [f.atom for f in self.facts.about(first) if f.args == (first, second)]
        if any(self.matcher.key_fits(atom.key, edge) for atom in direct):
            return True
        if any({atom.key, edge.key} <= pair for atom in direct for pair in _CONTRARY):
            return False
        if edge.kind is Kind.ROLE and first.sort == "e":
            if any(atom.kind is Kind.ROLE for atom in direct):
                return False  # It has another role.
            rivals = [f.args[1] for f in self.facts.fillers(first, edge.key)]
            if rivals and not any(self.near(rival).get(second, 9) <= 1 for rival in rivals):
                return False
        if edge.kind is Kind.ROLE and first.sort == "x":  # "Google's purchase of YouTube"
            markers = {(atom.key, atom.word.rel == "nmod:poss") for atom in direct}
            has_other = any(
                f.atom.key in ("of", "by") and f.args[1] is not second
                for f in self.facts.fillers(first, "of", "by")
            )
            agentive = ("by", False) in markers or (("of", True) in markers and has_other)
            if ("of", False) in markers and has_other or agentive:
                return (edge.key == "agent") == agentive or direct[0].label == "related"
        if edge.kind is Kind.SAME:
            return self.near(first).get(second, 9) <= 2
        return self.near(first).get(second, 9) <= _REACH
