"""Answers to who, what, where, when and the like: the bindings of proofs, put into words."""

from collections.abc import Iterator

from syntagma.morphology.numerals import SMALL_WORDS, cardinal
from syntagma.understand import vocabulary as en
from syntagma.understand.amounts import amount_of
from syntagma.understand.answers import Found, evidence
from syntagma.understand.boxes import Atom, Box, Kind, Not, Ref
from syntagma.understand.changes import has_lapsed, is_part_of
from syntagma.understand.deciding import Inquiry, latest
from syntagma.understand.facts import Basis, Bindings, Fact, Facts
from syntagma.understand.occasions import at_occasion
from syntagma.understand.places import whereabouts
from syntagma.understand.questions import OF_STATES, Question
from syntagma.understand.scenes import happenings, those_present
from syntagma.understand.tenses import is_past
from syntagma.understand.wording import ASIDES, circumstances, place_of, words_for
from syntagma.understand.words import Word, spelled

_REASONS = en.listed("because because_of since as to so so_that in_order_to for if due_to")
_TIMING = en.OCCASIONS | {"when", "while"}
_ARRIVED = {"to": "in", "into": "in", "onto": "on"}
_OPERATORS = en.NEGATIONS | en.MODALS.keys()
_VALUES = {"colour": en.COLOURS, "size": en.SIZES}
_THINKING = en.listed("think believe hope")

Solution = tuple[Bindings, Facts, Basis]


class Finder:
    def __init__(self, question: Question, inquiry: Inquiry, target: Ref | None) -> None:
        self.question, self.inquiry, self.target = question, inquiry, target
        self.root = next(word for word in question.words if not word.head)
        self.asked = inquiry.asked

    def answers(self) -> list[Found]:
        root, kind = self.root, self.question.kind
        subject = root.first("nsubj")
        # What is read straight off the facts cannot answer `What will she do?` or `not do`.
        is_plain = _OPERATORS.isdisjoint(word.lower for word in self.question.words)
        if is_plain and (found := self._read_off()) is not None:
            return found
        proofs = self._current(list(self._proofs(self.asked)))
        found = [each for proof in proofs for each in self._read(*proof)]
        if kind in ("who", "what") and subject is self.question.wanted:
            found += happenings(root, self.inquiry) if root.lemma == "happen" else ()
            found += those_present(self.question, self.inquiry)
        found = found or list(self._denied())
        if is_plain and not found and kind == "what" and root.lemma in ("say", "ask", "tell"):
            found = self._deeds(speech=True)
        return self._total(found) if kind == "how many" else found

    def _read_off(self) -> list[Found] | None:
        """Answer a question that asks for an attribute or a deed, if it is one."""
        root, kind, wanted = self.root, self.question.kind, self.question.wanted
        if root.lower == "here" or (kind == "how" and root.lemma in ("feel", "look")):
            return self._of_subject(kind)
        if kind not in ("who", "what") or not (subject := root.first("nsubj")):
            return None
        if root.lemma in en.NAMING and root.all("aux:pass"):
            return self._of_subject("name")
        equates = root.all("cop") and not root.marker() and wanted in (root, subject)
        if equates and (subject if wanted is root else root).is_name:
            return self._of_subject("noun")
        return self._deeds() if root.lemma == "do" and wanted in root.all("obj") else None

    def _proofs(self, box: Box) -> Iterator[Solution]:
        for bindings, facts, presupposed in self.inquiry.settings():
            for values, basis in self.inquiry.prover.proofs(box, bindings, facts):
                is_enough = self.question.kind != "whose" and not self._only_equates(box)
                yield values, facts, basis if is_enough and evidence(basis) else basis | presupposed

    def _current(self, proofs: list[Solution]) -> list[Solution]:
        """`Who is hungry?` leaves out one who no longer is."""
        target = self.target
        if not target or self.question.past or is_past(self.root):
            return proofs
        told = [each for each in proofs if target in each[0] and evidence(each[2])]
        last = {each[0][target]: each for each in sorted(told, key=lambda x: latest(x[2]).index)}
        own, gone = set(self.asked.refs) - {target}, set()
        for ref in self.inquiry.contested(last):
            values, facts, basis = last[ref]
            known = {each: value for each, value in values.items() if each not in own}
            if not self.inquiry.stands(basis, known, facts):
                gone.add(ref)
        return [each for each in proofs if each[0].get(target) not in gone]

    def _has_ended(self, ref: Ref, state: Fact, facts: Facts) -> bool:
        if self.question.past:
            return False
        return has_lapsed(state, facts) or self.inquiry.knowledge.takes_back(ref, state)

    def _denied(self) -> Iterator[Found]:
        """`What does Tom not like?` is answered from inside `Tom does not like carrots`."""
        denials = [cond for cond in self.asked.conds if isinstance(cond, Not)]
        if len(denials) != 1 or not self.target:
            return
        prover = self.inquiry.prover
        goal = Box(
            conds=[*(c for c in self.asked.conds if c not in denials), *denials[0].box.conds]
        )
        for bindings, facts, _ in self.inquiry.settings():
            for held in prover.facts.held:
                if isinstance(held.cond, Not):
                    inside = Facts(facts)
                    own = inside.assume(held.cond.box, held.bindings, held.basis, cite=False)
                    roles = [f for f in inside.own if f.atom.kind is Kind.ROLE]
                    for values, basis in prover.proofs(goal, bindings, inside):
                        ref = values.get(self.target)
                        whole = all(f.args[1] in values.values() for f in roles)
                        if (
                            ref
                            and whole
                            and held.cond in basis
                            and ref in map(own.get, held.cond.box.refs)
                        ):
                            yield Found(words_for(ref, inside), basis)

    def _only_equates(self, box: Box) -> bool:
        return all(atom.kind in (Kind.PRONOUN, Kind.SAME) for atom in box.atoms())

    def _read(self, values: Bindings, facts: Facts, basis: Basis) -> Iterator[Found]:
        kind = self.question.kind
        if self.target:
            if (ref := values.get(self.target)) is None or not evidence(basis):
                return
            roles = [f for f in facts.about(ref) if f.args[1:] == (ref,) and f.basis <= basis]
            mention = roles[0].atom.word if roles else None
            if kind == "how much":  # An amount with its unit. Several are not added up.
                if any(fact.atom.kind is Kind.COUNT for fact in facts.about(ref)):
                    yield Found(words_for(ref, facts), basis)
            elif kind == "how many":
                counts = [f for f in facts.about(ref) if f.atom.kind is Kind.COUNT]
                if not all(fact.atom.is_had_by(self.inquiry.sharers) for fact in counts):
                    return
                for fact in counts[:1]:
                    yield Found(_amount(fact.atom), basis | fact.basis | {ref})
                if not counts:
                    is_one = not ref.plural and (ref.name or ref.word.all("det"))
                    if ref.word.lemma in en.MEASURES - {*self.target.nouns}:  # "A pair of shoes"
                        is_one = False
                    yield Found("one" if is_one else "some", basis | {ref})
            elif not ref.generation or any(
                cond.word.sentence == ref.word.sentence for cond in evidence(basis)
            ):
                text = words_for(ref, facts, mention, by_name=kind != "what" or not roles)
                if kind == "which" and not ref.name:
                    text = words_for(ref, facts)
                yield Found(text + "'s" * (kind == "whose"), basis)
            return
        if kind == "why":
            yield from self._reasons(basis)
            return
        events = [values[ref] for ref in self.asked.refs if ref.word is self.root and ref in values]
        events += [v for ref, v in values.items() if ref.sort == "e" and ref.word.role == "xcomp"]
        if not events and (own := self.root.first("nsubj")):
            events = [v for ref, v in values.items() if ref.word is own]
        for event in events:
            for fact in circumstances(event, facts):
                if not any(fact.args[1:] == (each,) for each in values.values()) and (
                    text := self._circumstance(fact, facts)
                ):
                    yield Found(text, basis | fact.basis)
                    if kind == "where" and not fact.atom.word.all("conj"):
                        break

    def _circumstance(self, fact: Fact, facts: Facts) -> str:
        atom, kind = fact.atom, self.question.kind
        if kind == "where":
            return place_of(fact, facts)
        if kind == "when":
            if atom.kind is Kind.TIME:
                return "" if "for" in atom.parts else atom.value  # "For an hour" is how long.
            timed = atom.kind in (Kind.LINK, Kind.OPAQUE) and atom.key in _TIMING
            return atom.word.phrase() if timed else ""
        if atom.kind is Kind.ADVERB and not place_of(fact, facts):
            return atom.key
        return atom.word.phrase() if atom.kind is Kind.LINK and atom.key in ("with", "by") else ""

    def _reasons(self, basis: Basis) -> Iterator[Found]:
        """A reason is read off the tree, since that of a denial is no part of what is denied."""
        for word in dict.fromkeys(cond.word for cond in evidence(basis)):
            if word.lemma != self.root.lemma and not word.is_clause:
                continue
            for kid in word.all("advcl", "obl"):
                if kid.marker() in _REASONS and (kid.role == "advcl" or "_" in kid.marker()):
                    yield Found(kid.phrase(), basis)
            is_result = any(kid.lower == "so" for kid in word.kids)
            if is_result and word.head and word.role in ("conj", "advcl", "parataxis"):
                first = word.subtree()[0].index
                if cause := [each for each in word.head.subtree() if each.index < first]:
                    yield Found(f"because {spelled(cause)}", basis)

    def _subjects(self, word: Word | None) -> Iterator[tuple[Ref, Facts, Basis]]:
        own = [ref for ref in [*self.inquiry.given.refs, *self.asked.refs] if ref.word is word]
        nouns: list[Atom] = [
            a
            for a in self.asked.conds
            if isinstance(a, Atom) and word and a.word in word.subtree(*ASIDES)
        ]
        box = Box(conds=[a for a in nouns if a.kind in (Kind.NOUN, Kind.QUALITY)])
        for values, facts, basis in self._proofs(box):
            yield from (
                (values[ref], facts, basis)
                for ref in own
                if ref in values and not values[ref].generation
            )

    def _of_subject(self, kind: str) -> list[Found]:
        word = self.root.first("nsubj")
        word = self.root if word is self.question.wanted else word
        found = []
        for ref, facts, _ in self._subjects(word):
            if kind == "where":
                for place, basis in at_occasion(self.question, whereabouts(ref, facts))[-1:]:
                    if not self._has_ended(ref, place, facts):
                        found.append(Found(_arrived(place_of(place, facts)), basis))
                continue
            about = [fact for fact in facts.about(ref) if fact.args[0] is ref]
            asked = {each.lemma for each in self.question.words}
            said = [(f, _attribute(kind, f.atom)) for f in about if f.atom.key not in asked]
            said = [(f, text) for f, text in said if text and not self._has_ended(ref, f, facts)]
            other = "present" if self.question.past else "past"
            if kind == "noun":  # One who was a soldier and is a teacher is only the second.
                said = [(fact, text) for fact, text in said if fact.atom.tense != other] or said
            if kind in OF_STATES:
                said = at_occasion(self.question, said)
            if kind in ("colour", "size", "how") and said:  # The latest, since it may have changed.
                last = max(fact.atom.word.sentence for fact, _ in said)
                said = [(fact, text) for fact, text in said if fact.atom.word.sentence == last]
            found += [Found(text, fact.basis) for fact, text in said]
        return found

    def _deeds(self, *, speech: bool = False) -> list[Found]:
        found = []
        for ref, facts, _ in self._subjects(self.root.first("nsubj")):
            for role in facts.about(ref):
                verb = role.args[0].word
                if role.atom.key != "agent" or not verb.is_clause or verb.role == "xcomp":
                    continue
                if not self._has_the_rest(role.args[0], facts):
                    continue
                if not speech:
                    own = verb.subtree("conj", "advcl", "parataxis")
                    found.append(Found(spelled(own[own.index(verb) :]), role.basis))
                elif verb.lemma in ({"ask"} if self.root.lemma == "ask" else en.SAYING - _THINKING):
                    said = facts.fillers(role.args[0], "topic")
                    found += [Found(words_for(f.args[1], facts), f.basis) for f in said]
        return found

    def _has_the_rest(self, event: Ref, facts: Facts) -> bool:
        """Say whether an event has the times, places and people that the question adds."""
        others = self.root.all("obl", "obj", "iobj", "advcl")
        others += [each for kid in others for each in kid.all("nmod")]
        wanted = {kid.lemma for kid in others if kid is not self.question.wanted}
        wanted |= {kid.lemma for kid in self.root.all("advmod") if kid.lower in en.TIME_ADVERBS}
        told = {word.lemma for word in event.word.subtree("ccomp")}
        for ref in (fact.args[-1] for fact in facts.about(event)):  # Whom a pronoun stands for.
            told.update(ref.nouns, ref.name.parts if ref.name else ())
        return wanted <= told

    def _total(self, found: list[Found]) -> list[Found]:
        groups = {next(ref for ref in each.basis if isinstance(ref, Ref)): each for each in found}
        if not groups:
            for bindings, facts, _ in self.inquiry.settings():
                if (
                    basis := self.inquiry.prover.refutation(self.asked, bindings, facts)
                ) and evidence(basis):
                    return [Found("none", basis)]
        if self.root.lemma in ("have", "own") and self._is_unsettled(list(groups)):
            return []
        if self.root.all("cop", "expl") and self._is_uncounted(list(groups)):
            return []
        numbers = [cardinal(each.text.split()) for each in groups.values()]
        if any(each.text == "some" for each in groups.values()):
            return []
        if len(groups) < 2 or None in numbers:
            return list(groups.values())
        total = sum(each or 0 for each in numbers)
        text = SMALL_WORDS[int(total)] if total in range(13) else str(total)
        return [Found(text, frozenset().union(*(each.basis for each in groups.values())))]

    def _is_uncounted(self, groups: list[Ref]) -> bool:
        """Whether a number is only of each of several, or some of the things have since moved."""
        if not groups or any(ref.generation for ref in groups):
            return True
        first = min(groups, key=lambda ref: ref.word.index)
        roles = [fact for fact in self.inquiry.knowledge.facts.own if fact.atom.kind is Kind.ROLE]
        return (len(groups) > 1 or not self.question.past) and any(
            thing.word.index > first.word.index and is_part_of(thing, first)
            for event, thing in (role.args for role in roles)
            if event.word.lemma in en.MOVING | en.PARTING | en.TAKING | {"leave", "die"}
        )

    def _is_unsettled(self, owned: list[Ref]) -> bool:
        """Whether the same things may be told of twice, or some have since come or gone."""
        kinds = [(*ref.nouns, *sorted(ref.qualities)) for ref in owned if not ref.name]
        if len(set(kinds)) < len(kinds):
            return True
        if self.question.past or not owned:
            return False
        facts, last = self.inquiry.prover.facts, max(ref.word.index for ref in owned)
        nouns = {noun for ref in owned for noun in ref.nouns}
        return any(
            thing.word.index > last and (thing.word.upos == "NUM" or nouns & {*thing.nouns})
            for owner, _, _ in self._subjects(self.root.first("nsubj"))
            for role in facts.about(owner)
            if role.atom.kind is Kind.ROLE and role.args[0].word.lemma not in en.STATES
            for thing in (fact.args[1] for fact in facts.fillers(role.args[0], "patient"))
        )


def _amount(count: Atom) -> str:
    amount = amount_of(count.word)
    return spelled(amount.words) if amount else count.value


def _arrived(place: str) -> str:
    """Someone who went to the kitchen is in it."""
    preposition, _, rest = place.partition(" ")
    return f"{_ARRIVED.get(preposition, preposition)} {rest}".strip()


def _attribute(kind: str, atom: Atom) -> str:
    if kind == "name":
        return atom.label.replace("_", " ") if atom.kind is Kind.NAME else ""
    if kind == "noun":
        return atom.word.phrase(*ASIDES) if atom.kind is Kind.NOUN else ""
    if kind == "when":
        return atom.value if atom.kind is Kind.TIME else ""
    if atom.kind is not Kind.QUALITY:
        return ""
    if kind == "how old":
        has_age = atom.word.lower == "old" and atom.word.all("obl", "nmod")
        return atom.word.phrase(*ASIDES - {"obl"}) if has_age else ""
    fits = not atom.label if kind == "how" else atom.key in _VALUES.get(kind, ())
    return atom.key.replace("_", " ") if fits else ""
