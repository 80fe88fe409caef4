"""Questions about a text."""

from functools import cached_property

from syntagma.core.checks import check_text
from syntagma.core.rows import Rows
from syntagma.understand.answers import Answer, Found, answer, evidence
from syntagma.understand.boxes import Atom, Kind, Ref
from syntagma.understand.deciding import OUT_OF_STEPS, Decision, Inquiry, latest
from syntagma.understand.facts import notes
from syntagma.understand.frames import Frame, frames_of
from syntagma.understand.meaning import Meaning
from syntagma.understand.places import has_left, placing, presence
from syntagma.understand.proofs import Knowledge, OutOfStepsError
from syntagma.understand.questions import Question, readings
from syntagma.understand.reading import Reading
from syntagma.understand.wh import Finder

_TRIED = 4  # Readings of a question.


class Story(Meaning):
    """A text that answers questions.

    >>> story = Story("The man kicked a ball on the beach.")
    >>> story.ask("Where did the man kick a ball?")
    Answer('on the beach', sources=['The man kicked a ball on the beach.'])
    """

    @cached_property
    def _knowledge(self) -> Knowledge:
        return Knowledge(self._reading.top, self._lexicon)

    @property
    def frames(self) -> Rows[Frame]:
        """The actor, action, object and setting of each event that the text asserts."""
        atoms = [cond for cond in self._reading.top.conds if isinstance(cond, Atom)]
        past = {atom.args[0] for atom in atoms if atom.kind is Kind.TENSE}
        return Rows(Frame._fields, frames_of(self._knowledge.facts, past))

    def ask(self, question: str) -> Answer:
        """Return `yes`, `no`, `unknown`, or the words that answer who, what, where or when."""
        answers = []
        for reading in readings(check_text(question))[:_TRIED]:
            statement = Reading(self._lexicon, {}, asserts=False)
            statement.asking, statement.wanted = True, reading.wanted
            statement.read(reading.words)
            found = (
                self._whether(reading, statement)
                if reading.kind == "whether"
                else self._which(reading, statement)
            )
            cited = {source.number for source in found.sources}
            found.omissions = [
                each for each in statement.omissions if "antecedent" not in each.reason
            ]
            found.omissions += [each for each in self._reading.omissions if each.sentence in cited]
            answers.append(found)
            # A worse parse of a whole question may prove less than was asked.
            if found.sources or (reading.kind == "whether" and _is_sound(reading, statement)):
                return found
        return answers[0] if answers else self._unknown("the question was not understood")

    def _unknown(self, reason: str) -> Answer:
        return answer("unknown", self.doc, frozenset(), reason)

    def _whether(self, question: Question, statement: Reading) -> Answer:
        inquiry = Inquiry(self._knowledge, statement)
        decision = self._is_there(inquiry, past=question.past) or inquiry.decide(
            past=question.past, narrative=True
        )
        text = {True: "yes", False: "no", None: "unknown"}[decision.holds]
        return answer(text, self.doc, decision.basis, decision.reason)

    def _is_there(self, inquiry: Inquiry, *, past: bool) -> Decision | None:
        """`Is Mary in the kitchen?` goes by where she last went."""
        if not (goal := placing(inquiry.asked)):
            return None
        if inquiry.decide(past=past, narrative=True).holds is False:
            return None
        facts = inquiry.prover.facts
        for bindings, *_ in inquiry.settings():
            thing, place = (bindings.get(ref) for ref in goal.args)
            if not thing:
                continue
            if basis := presence(thing, goal, place, facts, past=past):
                return Decision(True, basis, "that is where it was" + " last" * (not past))
            if not past and (basis := has_left(thing, place, facts)):
                return Decision(False, basis, "it last went somewhere else")
        return None

    def _which(self, question: Question, statement: Reading) -> Answer:
        target = statement.bound.get(question.wanted, [None])[0] if question.wanted else None
        if question.wanted and not target:
            return self._unknown("the question was not understood")
        if target and target.box.under("not"):
            _lift(target, statement)
        for atom in statement.said.atoms():  # A story in the present is asked about in the past.
            atom.tense = atom.tense.replace("past", "")
        try:
            found = Finder(question, Inquiry(self._knowledge, statement), target).answers()
        except OutOfStepsError:
            return self._unknown(OUT_OF_STEPS)
        found = _preferred(found, _verb(question))
        if not found:
            return self._unknown("the text does not say")
        distinct: dict[str, str] = {}
        for each in found:
            distinct.setdefault(
                each.text.lower().removeprefix("the ").removeprefix("a "), each.text
            )
        parts = [*distinct.values()]
        text = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
        text = "; ".join(parts) if _verb(question) == "happen" else text
        basis = frozenset(x for each in found for x in (*evidence(each.basis), *notes(each.basis)))
        return answer(text, self.doc, basis, "it makes the question true", parts)


def _preferred(found: list[Found], verb: str) -> list[Found]:
    """Return answers in the text's order. Those that use the question's own verb oust the rest."""
    found = [each for each in found if each.text and evidence(each.basis)]
    found.sort(key=lambda each: latest(each.basis).index)
    literal = [each for each in found if not any(f"“{verb}”" in x for x in notes(each.basis))]
    return literal or found


def _is_sound(question: Question, statement: Reading) -> bool:
    return not statement.omissions and not any(word.role == "appos" for word in question.words)


def _verb(question: Question) -> str:
    return next(word.lemma for word in question.words if not word.head)


def _lift(target: Ref, statement: Reading) -> None:
    """`What did Tom not eat?` asks for a thing that he did not eat."""
    box, said = target.box, statement.said
    own = [c for c in box.conds if isinstance(c, Atom) and c.args == (target,)]
    box.refs.remove(target)
    box.conds = [cond for cond in box.conds if cond not in own]
    said.refs.append(target)
    said.conds += own
    target.box = said
