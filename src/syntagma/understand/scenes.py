"""Who is in a place, and what happened: answers that no one proof gives."""

from collections.abc import Iterator

from syntagma.understand import vocabulary as en
from syntagma.understand.answers import Found
from syntagma.understand.boxes import Kind
from syntagma.understand.deciding import Inquiry
from syntagma.understand.places import placing, presence
from syntagma.understand.questions import Question
from syntagma.understand.wording import circumstances, words_for
from syntagma.understand.words import Word


def those_present(question: Question, inquiry: Inquiry) -> Iterator[Found]:
    """`Who is on the beach?` goes by where each was last."""
    if not (goal := placing(inquiry.asked)):
        return
    lexicon = inquiry.prover.matcher.lexicon
    for bindings, facts, _ in inquiry.settings():
        place = bindings.get(goal.args[1])
        around = [fact.args[0] for fact in facts.about(place)] if place else []
        around += [fact.args[0] for ref in around for fact in facts.about(ref)]
        for ref in dict.fromkeys(f.args[-1] for each in around for f in facts.about(each)):
            fits = ref.sort == "x" and lexicon.is_animate(ref) == (question.kind == "who")
            if fits and (basis := presence(ref, goal, place, facts, past=question.past)):
                yield Found(words_for(ref, facts), basis)


def happenings(root: Word, inquiry: Inquiry) -> Iterator[Found]:
    """`What happened to Tom?` gives each sentence that asserts an event with him in it."""
    if root.all("advcl", "advmod", "aux"):
        return
    links = [atom for atom in inquiry.asked.atoms() if atom.kind is Kind.LINK]
    if len(links) != len(root.all("obl")):
        return
    for bindings, facts, _ in inquiry.settings():
        for verb in facts.layers[-1].own:
            if verb.atom.kind is not Kind.VERB or verb.atom.word.head or not verb.atom.args:
                continue
            if verb.atom.key in en.STATES:
                continue
            cast = {
                ("to" if fact.atom.kind is Kind.ROLE else fact.atom.key, fact.args[-1])
                for fact in circumstances(verb.args[0], facts)
            }
            if all((link.key, bindings.get(link.args[1])) in cast for link in links):
                yield Found(verb.atom.word.phrase(), verb.basis)
