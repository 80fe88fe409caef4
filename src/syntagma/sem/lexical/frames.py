"""Case frames: thematic roles by rule, checked against selectional restrictions."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, Self

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, choices
from syntagma.core.phrasing import counted
from syntagma.core.rows import Rows
from syntagma.featstruct import FeatStruct
from syntagma.sem.lexical.clauses import Clause, Parsed, Phrase, clauses_of
from syntagma.sem.lexical.entries import Entries, MissingEntryError, words_in
from syntagma.sem.lexical.restrictions import can_be
from syntagma.tree import Tree

_CIRCUMSTANCES = ("Time", "Location", "Manner", "Partner")


class Roles(Mapping[str, str]):
    """The phrase in each role of one verb. It is false if the clause is anomalous.

    `violations` say which restrictions failed, and `modifiers` pair each noun with the
    prepositional phrases that belong to it and not to the verb.
    """

    def __init__(self, clause: Clause, frame: str) -> None:
        self.verb, self.frame, self.negated = clause.verb.replace("_", " "), frame, clause.negated
        self.phrases: dict[str, Phrase] = {}
        self.modifiers: list[tuple[str, str]] = []
        self.violations: list[str] = []

    def __getitem__(self, role: str) -> str:
        return self.phrases[role if role in self.phrases else str(role).capitalize()].text

    def __iter__(self) -> Iterator[str]:
        return iter(self.phrases)

    def __len__(self) -> int:
        return len(self.phrases)

    @property
    def anomalous(self) -> bool:
        return bool(self.violations)

    def __bool__(self) -> bool:
        return not self.violations

    def __repr__(self) -> str:
        roles = ", ".join(f"{role}={text!r}" for role, text in self.items())
        lines = [f"{'not ' * self.negated}{self.verb}({roles})"]
        lines += (f"  {phrase!r} modifies {noun}" for noun, phrase in self.modifiers)
        return "\n".join([*lines, *(f"  anomalous: {each}" for each in self.violations)])


class CaseFrames(Entries):
    """Frames for common classes of verbs. docs/lexical-semantics.md gives the notation.

    This needs WordNet.
    """

    FILE = "frames.txt"
    FEATURES: ClassVar = dict.fromkeys(["verbs", "patterns", "synsets", "usual"], False) | (
        dict.fromkeys(["prepositions", "restrictions", "changes"], True)
    )

    def __init__(self, entries: str = "", *, source: str = "<string>") -> None:
        super().__init__(entries, source=source)
        self._of_verb: dict[str, list[str]] = {}
        for name, own in reversed(self._own.items()):  # Users' frames come first.
            verbs = words_in(own.get("verbs", name)) if "patterns" in self[name] else []
            for verb in verbs:
                self._of_verb.setdefault(verb.lower(), []).append(name)

    @classmethod
    def from_verbnet(cls, reader: Any = None) -> Self:
        """Return the shipped frames, and VerbNet's for the verbs that those lack."""
        from syntagma.sem.lexical.verbnet import verbnet_entries

        return cls(verbnet_entries(reader, cls()._of_verb), source="VerbNet")

    def _check(self, name: str, entry: FeatStruct) -> None:
        for pattern in patterns_of(entry):
            if pattern.count("V") != 1 or pattern.index("V") != 1:
                fix = "Write it like 'Agent V Patient | Patient V'"
                cause = f"the pattern {' '.join(pattern)!r} needs one role, and then V"
                raise ArgumentError(cause, at=name, fix=fix)
        for changes in entry.get("changes", {}).values():
            states = changes.values() if isinstance(changes, dict) else [changes]
            if not all(isinstance(each, dict) for each in states):
                fix = "Write it like changes=[Patient=[life=[from=alive, to=dead]]]"
                raise ArgumentError("a change has no attribute with states", at=name, fix=fix)
        types = [key for key, own in self._own.items() if "synsets" in own]
        for value in entry.get("restrictions", {}).values():
            for kind in words_in(value):
                if kind not in types and ".n." not in kind:
                    fix = f"Name a synset, like tool.n.01. {choices(kind, types)}"
                    raise ArgumentError(f"there is no type {kind}", at=name, fix=fix)

    def frames_of(self, verb: str) -> list[str]:
        """Return the names of a verb's frames."""
        return [*self._of_verb.get("_".join(check_text(verb).lower().split()), ())]

    def assign(self, sentence: Parsed) -> Roles:
        """Return the roles of the main verb of a string, a parsed sentence or a tree.

        A tree is judged as it stands. In the others, a prepositional phrase moves between the
        verb and its object if the restrictions call for that.
        """
        if not (clauses := clauses_of(sentence)):
            raise ArgumentError("the parse has no verb with arguments", fix="Give a full sentence")
        if not self.frames_of(verb := clauses[0].verb):
            fix = f"Add one, as in CaseFrames('{verb} [isa=hit]'), or use CaseFrames.from_verbnet()"
            raise MissingEntryError(f"there is no frame for {verb!r}", fix=fix)
        return self._best(clauses[0], not isinstance(sentence, Tree))

    def assign_all(self, text: Parsed) -> list[Roles]:
        """Return the roles of every verb that has a frame."""
        known = [clause for clause in clauses_of(text) if clause.verb in self._of_verb]
        return [self._best(clause, not isinstance(text, Tree)) for clause in known]

    def filter(self, trees: Iterable[Tree]) -> list[Tree]:
        """Return the parses that are not anomalous, first those that fill the most roles."""
        judged = [(tree, self.assign_all(tree)) for tree in _listed(trees)]
        judged.sort(key=lambda pair: -sum(map(len, pair[1])))
        return [tree for tree, roles in judged if all(roles)]

    def steps(self, trees: Iterable[Tree]) -> Rows[tuple[int, str, str]]:
        """Return the number of each parse, its roles, and why `filter` rejects it."""
        rows = (
            (number, repr(roles).partition("\n")[0], "; ".join(roles.violations))
            for number, tree in enumerate(_listed(trees), 1)
            for roles in self.assign_all(tree)
        )
        return Rows(["parse", "roles", "anomaly"], rows)

    def _best(self, clause: Clause, movable: bool) -> Roles:
        tried = [
            self._tried(clause, name, pattern, movable)
            for name in self._of_verb[clause.verb]
            for pattern in patterns_of(self[name])
        ]
        fitting = [roles for roles in tried if roles is not None]
        if fitting:
            return min(fitting, key=_cost)
        roles = Roles(clause, self._of_verb[clause.verb][0])
        count = sum(each.function == "object" for each in clause.phrases) + clause.passive
        roles.violations.append(f"no frame of {roles.verb} takes {counted(count, 'object')}")
        return roles

    def _tried(self, clause: Clause, name: str, pattern: list[str], movable: bool) -> Roles | None:
        subject = [p for p in clause.phrases if p.function == "subject"][:1]
        objects = [each for each in clause.phrases if each.function == "object"]
        others = [each for each in clause.phrases if each.function not in ("subject", "object")]
        core = [subject[0] if subject else None, *objects]
        if clause.passive:
            nearby = others + [each for noun in objects if movable for each in noun.modifiers]
            agent = next((each for each in nearby if each.function == "by"), None)
            core, others = [agent, *core], [each for each in others if each is not agent]
        names = [pattern[0], *pattern[2:]]
        if len(names) != len(core) and not (clause.has_complement and len(names) == len(core) + 1):
            return None
        frame, roles = self[name], Roles(clause, name)
        for role, phrase in zip(names, core, strict=False):
            if phrase:
                roles.phrases[role] = phrase
                roles.violations += self._violation(frame, roles.verb, role, phrase)
        for holder in objects:
            for phrase in (each for each in holder.modifiers if each is not core[0]):
                lifted = self._role(frame, roles, phrase) if movable else None
                if lifted in ("Instrument", "Recipient", "Destination"):
                    roles.phrases[lifted] = phrase
                else:
                    roles.modifiers.append((holder.head, f"{phrase.function} {phrase.text}"))
        for phrase in others:
            self._place(frame, roles, phrase, objects[-1] if objects and movable else None)
        for holder in (*subject, *others):
            roles.modifiers += [(holder.head, f"{x.function} {x.text}") for x in holder.modifiers]
        return roles

    def _place(self, frame: FeatStruct, roles: Roles, phrase: Phrase, noun: Phrase | None) -> None:
        wanted = words_in(frame.get(("prepositions", phrase.function)))
        free = [each for each in wanted if each not in roles.phrases]
        own = [each for each in free if each not in _CIRCUMSTANCES]
        if role := self._role(frame, roles, phrase):
            roles.phrases[role] = phrase
        elif own and noun and phrase.function == "with":
            roles.modifiers.append((noun.head, f"{phrase.function} {phrase.text}"))
        elif own:
            roles.violations += self._violation(frame, roles.verb, own[0], phrase)

    def _role(self, frame: FeatStruct, roles: Roles, phrase: Phrase) -> str | None:
        for role in words_in(frame.get(("prepositions", phrase.function))):
            if role not in roles.phrases and not self._violation(frame, roles.verb, role, phrase):
                return role
        return None

    def _violation(self, frame: FeatStruct, verb: str, role: str, phrase: Phrase) -> list[str]:
        kinds = words_in(frame.get(("restrictions", role)))
        for kind in kinds:
            entry = self[kind] if kind in self._own else {"synsets": kind}
            if can_be(phrase, words_in(entry["synsets"]), usual=bool(entry.get("usual"))):
                return []
        cause = f"the {role} of {verb} must be {' or '.join(kinds)}, and {phrase.text!r} is not"
        return [cause] if kinds else []


def _cost(roles: Roles) -> tuple[int, int, int]:
    return len(roles.violations), len(roles.modifiers), -len(roles.keys() - _CIRCUMSTANCES)


def patterns_of(entry: FeatStruct) -> list[list[str]]:
    written = " ".join(words_in(entry.get("patterns")))
    return [pattern.split() for pattern in written.split("|") if pattern.strip()]


def _listed(trees: Iterable[Tree]) -> Iterable[Tree]:
    return [trees] if isinstance(trees, Tree) else trees
