"""The words of clauses and phrases, inflected and in order."""

import re

from syntagma.core.errors import ArgumentError
from syntagma.morphology.analysis import analyze
from syntagma.morphology.inflection import inflect, possessive
from syntagma.nlg.agreement import agreement, gender, is_same, pronoun_for
from syntagma.nlg.descriptions import introduction
from syntagma.nlg.guessing import is_only_plural, is_plural
from syntagma.nlg.orthography import COMMA, NOT, A, negative
from syntagma.nlg.phrases import (
    ADVERBIAL_QUESTIONS,
    NP,
    PP,
    ROLES,
    Adjective,
    Clause,
    Coordination,
    Entity,
    Name,
    Part,
    Series,
)
from syntagma.nlg.verbs import verb_and_particle, verb_group
from syntagma.nlg.words import numeral, pronoun_in

_WH = frozenset("who whom whose what which how".split())
_PLURAL_DETERMINERS = {"this": "these", "that": "those", "a": "", "an": ""}
_UNCOUNTED_PLURAL = {"every": "all", "each": "all", "much": "many", "another": "other"}
_SINGULAR_DETERMINERS = {"these": "this", "those": "that"}
_NEVER_COUNTED = frozenset("information advice furniture luggage homework equipment".split())
_INDEFINITE = re.compile("(?:some|any|no|every)(?:thing|body|one)")
_RELATIVES = frozenset("who whom which that".split())
_NEGATIVE_ADVERBS = frozenset(["never", "rarely", "seldom", "no longer"])
_BEFORE_NOT = frozenset("still probably also certainly definitely obviously clearly".split())
_CAUSATIVES = frozenset("make let see hear watch".split())  # Make him go.
_ADDRESSING = frozenset(
    "tell ask show teach promise remind warn persuade convince inform assure advise order".split()
)
_DEGREES = {"comparative": "COMP", "superlative": "SUP"}
# The verbs that can take two objects, with the preposition that marks the first if it moves.
_DATIVE = dict.fromkeys(
    "give send show tell lend offer hand bring teach sell pay write owe".split(), "to"
) | dict.fromkeys("buy make bake cook build find get".split(), "for")


class Speaker:
    """Says phrases. `subject` is that of the clause being said, which reflexives point to."""

    def __init__(self, contractions: bool, subject: Part | None = None) -> None:
        self.contractions, self.subject = contractions, subject

    def say(self, phrase: Part | None, case: str = "object", main: bool = False) -> list[str]:
        if phrase is None:
            return []
        if (
            case == "object"
            and self.subject
            and (phrase == "self" or is_same(phrase, self.subject))
        ):
            return [pronoun_for(self.subject).reflexive]
        if isinstance(phrase, str):
            own = pronoun_in(phrase) if case in ("subject", "object") else None
            is_personal = own and phrase.lower() not in ("his", "its")
            return [getattr(own, case) if is_personal else phrase]
        if isinstance(phrase, Clause):
            return self.clause(phrase, "main" if main else "complement")
        if isinstance(phrase, NP):
            return self._noun_phrase(phrase, case)
        if isinstance(phrase, PP):
            inner = phrase.object
            if isinstance(inner, Clause):
                return [phrase.preposition, *self.clause(inner, "subordinate")]
            return [phrase.preposition, *self.say(inner, main=True)]
        if isinstance(phrase, Coordination):
            return self._joined(phrase, [self.say(item, case, main) for item in phrase.items])
        if isinstance(phrase, Series):
            said = ([COMMA] if x == "," else self.say(x, "text", True) for x in phrase.items)
            return [word for words in said for word in words]
        if isinstance(phrase, Adjective):
            return self._graded(phrase) + self._than(phrase)
        if isinstance(phrase, Entity):
            return self.say(introduction(phrase), case)
        raise ArgumentError(f"a {type(phrase).__name__} has no words", fix="Pass a Clause or an NP")

    def _joined(self, phrase: Coordination, said: list[list[str]]) -> list[str]:
        if len(said) == 1:
            return said[0]
        last = phrase.items[-1]
        whole = isinstance(last, Clause) and last.form == "finite"
        nested = any(word in ("and", "or") for words in said for word in words)
        words = [word for each in said[:-1] for word in (*each, COMMA)]
        if not (whole or (nested and (len(said) > 2 or isinstance(last, Clause)))):
            words.pop()
        opening = ["neither"] if phrase.conjunction == "nor" else []
        return [*opening, *words, phrase.conjunction, *said[-1]]

    def _graded(self, phrase: Adjective) -> list[str]:
        word = phrase.word
        if phrase.degree in _DEGREES:
            kinds = {each.split("+")[1] for each in analyze(word)}
            kind = "ADV" if "ADV" in kinds and ("ADJ" not in kinds or word == "well") else "ADJ"
            word = inflect(word, f"{kind}+{_DEGREES[phrase.degree]}")
        return [phrase.modifier, word] if phrase.modifier else [word]

    def _than(self, phrase: Part) -> list[str]:
        if isinstance(phrase, Adjective) and phrase.than:
            return ["than", *self.say(phrase.than, main=True)]
        return []

    def _noun_phrase(self, phrase: NP, case: str) -> list[str]:
        plural, determiner = agreement(phrase)[1], phrase.determiner or ""
        if plural or phrase.count is not None:
            changed = _PLURAL_DETERMINERS.get(determiner.lower(), determiner)
            determiner = changed if plural or not changed else determiner
        if plural and phrase.count is None:
            determiner = _UNCOUNTED_PLURAL.get(determiner, determiner)
        elif not plural:
            is_mass = phrase.noun in _NEVER_COUNTED and determiner in ("a", "an")
            determiner = "some" if is_mass else _SINGULAR_DETERMINERS.get(determiner, determiner)
        words: list[str] = []
        after: list[str] = []
        owner = phrase.owner
        if isinstance(owner, NP) and owner.relative and not is_same(owner, self.subject):
            phrase = phrase.replace(owner=None, modifiers=[*phrase.modifiers, PP("of", owner)])
            determiner = determiner or "the"
        if phrase.owner and determiner in ("", "the"):
            words += self._possessive(phrase.owner)
        elif determiner:
            words.append(A if determiner.lower() in ("a", "an") else determiner)
        if phrase.owner and determiner not in ("", "the"):
            after += ["of", *self._possessive(phrase.owner, "independent")]
        if phrase.count is not None:
            words.append(numeral(phrase.count) if phrase.count or words else "no")
        for each in phrase.adjectives:
            words += self._graded(each) if isinstance(each, Adjective) else self.say(each, "text")
            after += self._than(each)
        noun = phrase.noun
        if pronoun_in(noun):
            words += self.say(inflect(noun, "PRON+PL") if phrase.plural else noun, case)
        elif _INDEFINITE.fullmatch(noun):
            words.insert(0, noun)
        elif plural:
            is_ready = isinstance(phrase, Name) or is_plural(f"the {noun}")
            words.append(noun if is_ready else inflect(noun, "N+PL"))
        else:
            *before, last = noun.split()
            is_one = phrase.count is not None and is_only_plural(noun)
            lemmas = [x.partition("+")[0] for x in analyze(last) if "+N+" in x] if is_one else []
            words += [*before, lemmas[0]] if lemmas else [noun]
        for each in phrase.modifiers:
            after += self.say(each, "text")
        if phrase.relative:
            is_name = noun[0].isupper() and not determiner and not plural
            commas = [COMMA] if phrase.aside or is_name else []
            after += [*commas, *self._relative(phrase, phrase.relative, bool(commas)), *commas]
        return words + after

    def _possessive(self, owner: Part, form: str = "possessive") -> list[str]:
        if self.subject and (owner == "self" or is_same(owner, self.subject)):
            return [getattr(pronoun_for(self.subject), form)]
        if isinstance(owner, str) and (own := pronoun_in(owner)):
            return [getattr(own, form)]
        if owner == "who":
            return ["whose"]
        if isinstance(owner, str) and owner.endswith(("'s", "’s", "s'", "s’")):
            return [owner]
        if isinstance(owner, Coordination) and any(
            isinstance(item, str) and pronoun_in(item) for item in owner.items
        ):
            return self._joined(owner, [self._possessive(item, form) for item in owner.items])
        *words, last = [word for word in self.say(owner) if word is not COMMA]
        return [*words, possessive(last, plural=agreement(owner)[1])]

    def _relative(self, head: NP, clause: Clause, aside: bool) -> list[str]:
        role = clause.grammatical_subject
        subject, is_person = getattr(clause, role), gender(head) != "neuter"
        if isinstance(subject, NP) and (subject.determiner == "whose" or subject.owner == "who"):
            return self.clause(clause, "subordinate")
        for name in ROLES:  # A relative pronoun marks the gap as well as None does.
            said = getattr(clause, name)
            if isinstance(said, str) and said in _RELATIVES and (said != "that" or name == role):
                gapped = clause.replace(**{name: None})
                return [said, *self._relative(head, gapped, aside)[1:]]
        if clause.question in ADVERBIAL_QUESTIONS:
            return self.clause(clause, "complement")
        if clause.form in ("infinitive", "gerund"):
            return self.clause(clause, "subordinate", head)
        pronoun = "who" if is_person else "which" if aside else "that"
        if subject:
            pronoun = "that" if not aside else "whom" if is_person else pronoun
        has_gap = any(isinstance(x, PP) and not x.object for x in clause.modifiers)
        if subject and clause.object and not has_gap and is_person:
            if role != "subject" and not clause.subject:
                clause = clause.replace(modifiers=["by", *clause.modifiers])
            elif clause.verb in _DATIVE and not clause.recipient:
                clause = clause.replace(modifiers=[_DATIVE[clause.verb], *clause.modifiers])
        return [pronoun, *self.clause(clause, "subordinate", head)]

    def clause(self, clause: Clause, place: str, understood: Part | None = None) -> list[str]:
        """Say a clause. One with no subject of its own agrees with the `understood` one."""
        roles = {role: getattr(clause, role) for role in ROLES}
        first, form, question = clause.grammatical_subject, clause.form, clause.question
        if question is True:
            question = next((role for role in ROLES if _is_wh(roles[role])), True)
        if question in roles and not _is_wh(roles[str(question)]):
            roles[str(question)] = _question_word(roles[str(question)], str(question))
        subject = roles.pop(first)
        if subject == "self" and roles.get("subject"):
            subject = roles["subject"]  # Kim is seen by herself.
        if form == "imperative" and agreement(subject) == (1, True):
            joint = clause.replace(form="infinitive")
            return self.clause(Clause(None, "let", joint, form="imperative"), place)
        if (
            isinstance(subject, Clause)
            and subject.form == form == "finite"
            and (question or first != "subject")
        ):
            postponed = Series(tuple(self.clause(subject, "complement")))
            clause, subject = clause.replace(modifiers=[*clause.modifiers, postponed]), "it"
        if place in ("controlled", "bare") and is_same(subject, self.subject):
            subject = None if place == "controlled" else pronoun_for(subject).reflexive
        agreeing = subject or understood
        if form == "imperative":
            subject = agreeing = subject if agreement(subject)[0] == 2 else "you"
        if agreeing is None and form == "finite":
            fix = 'Give one, such as "it", or form="imperative"'
            raise ArgumentError(f"the clause of {clause.verb!r} has no {first}", fix=fix)
        if isinstance(subject, str) and subject.lower() == "there":
            agreeing = _existing(roles.get("object") or roles["complement"])
        person, plural = agreement(agreeing)
        is_there = subject is not None and agreeing is not subject
        inner = Speaker(self.contractions, None if is_there else agreeing or self.subject)
        asked: list[str] = []
        stranded: list[str] = []
        if question in roles:
            asked = inner.say(roles.pop(str(question)))
            stranded = {"subject": ["by"], "recipient": [_DATIVE.get(clause.verb, "to")]}.get(
                str(question), []
            )
        elif question in ADVERBIAL_QUESTIONS:
            asked = [str(question)]
        inverts = bool(question) and place == "main" and question != first and form == "finite"
        front = [word for each in clause.front for word in (*self.say(each, "text"), COMMA)]
        if form == "finite" and not question and front and front[-2] in _NEGATIVE_ADVERBS:
            front, inverts = front[:-1], True  # Never has she sung.
        if clause.negated and isinstance(clause.adverb, str) and clause.adverb in _NEGATIVE_ADVERBS:
            clause = clause.replace(negated=False)
        verb, particle = verb_and_particle(clause)
        verbs, has_operator = verb_group(clause, verb, person, plural, inverts or clause.negated)
        before = Speaker(self.contractions).say(
            subject, "object" if form in ("infinitive", "gerund") else "subject"
        )
        if form in ("predicate", "imperative"):
            before = []
        if asked and not (inverts or clause.negated or verbs[1:]):
            verbs = ["".join(verbs[0])]  # No longer ours to shorten: I know where she is now.
        elif len(before) > 1 and (verbs[0] == "am" or not clause.negated):
            verbs[0] = "".join(verbs[0])  # Nor after a phrase that ends in a pronoun.
        middle = [NOT] * clause.negated + inner.say(clause.adverb, "text")
        if inverts:
            core = self._inverted(before, middle, verbs)
        elif has_operator:
            core = _around_operator(before, middle, verbs)
        elif form == "infinitive":
            opening = ["for"] if before and place not in ("controlled", "bare") else []
            core = [*opening, *before, *middle, *["to"] * (place != "bare"), *verbs]
        else:
            core = [*before, *middle, *verbs]
        if place == "complement" and question is True:
            asked = ["whether"]
        elif place == "complement" and not question and form == "finite":
            asked = ["that"]
        opening = [*front, *asked] if place == "main" else [*asked, *front]
        return [*opening, *core, *inner._after_verb(clause, roles, particle, stranded)]

    def _inverted(self, subject: list[str], middle: list[str], verbs: list[str]) -> list[str]:
        if self.contractions and middle and middle[0] is NOT and (short := negative(verbs[0])):
            return [short, *subject, *middle[1:], *verbs[1:]]
        return [verbs[0], *subject, *middle, *verbs[1:]]

    def _after_verb(
        self,
        clause: Clause,
        roles: dict[str, Part | None],
        particle: str | None,
        stranded: list[str],
    ) -> list[str]:
        thing, recipient = roles.get("object"), roles.get("recipient")
        complement, agent = roles.get("complement"), roles.get("subject")
        if isinstance(thing, Clause):
            place = "complement"
            if thing.form == "infinitive" and not thing.question:
                place = "bare" if clause.verb in _CAUSATIVES and thing.subject else "controlled"
            to = ["to"] if recipient and clause.verb not in _ADDRESSING else []
            words = [*to, *self.say(recipient), *filter(None, [particle])]
            words += self.clause(thing, place)
        else:
            said = self.say(thing)
            is_light = (
                thing == "self"
                or (isinstance(thing, str) and pronoun_in(thing))
                or is_same(thing, self.subject)
            )
            particles = [particle] if particle else []
            words = said + particles if is_light else particles + said
            is_short = isinstance(recipient, str) and pronoun_in(recipient)
            is_first = is_short and not is_light and clause.verb in _DATIVE
            if recipient and ((is_first and said) or clause.verb == "ask"):
                words = self.say(recipient) + words
            elif recipient:
                has_to = clause.object or clause.question == "object" or clause.verb not in _DATIVE
                words += [_DATIVE.get(clause.verb, "to")] * bool(has_to) + self.say(recipient)
        words += self.say(complement)
        words += ["by", *self.say(agent)] if agent else stranded
        for each in clause.modifiers:
            words += self.say(each, "text")
        return words


def _around_operator(subject: list[str], middle: list[str], verbs: list[str]) -> list[str]:
    """Adverbs follow the first auxiliary, but not in `still does not`."""
    if middle and middle[0] is NOT and middle[-1] in _BEFORE_NOT:
        return [*subject, *middle[1:], verbs[0], NOT, *verbs[1:]]
    return [*subject, verbs[0], *middle, *verbs[1:]]


def _existing(phrase: Part | None) -> Part | None:
    """Return what the verb agrees with in `there seem to be mice` or `there is Tom and Ann`."""
    if isinstance(phrase, Clause):
        phrase = phrase.object
    return phrase.items[0] if isinstance(phrase, Coordination) else phrase


def _is_wh(phrase: Part | None) -> bool:
    if isinstance(phrase, NP):
        return phrase.owner == "who" or _is_wh(phrase.determiner)
    return isinstance(phrase, str) and phrase.partition(" ")[0].lower() in _WH


def _question_word(phrase: Part | None, role: str) -> str:
    if phrase is None:
        return "who" if role in ("subject", "recipient") else "what"
    return "what" if gender(phrase) == "neuter" else "who"
