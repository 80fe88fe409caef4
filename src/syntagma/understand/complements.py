"""The meaning of a predicate with its objects, complements and modifiers."""

from abc import abstractmethod
from collections.abc import Mapping

from syntagma.understand import vocabulary as en
from syntagma.understand.amounts import is_time
from syntagma.understand.boxes import Atom, Box, Kind, Not, Ref
from syntagma.understand.descriptions import DescriptionReader
from syntagma.understand.lexicon import Lexicon
from syntagma.understand.nouns import adjective, indefinite
from syntagma.understand.phrases import Read
from syntagma.understand.plurals import is_collective
from syntagma.understand.tenses import is_progressive, tense_of
from syntagma.understand.words import Word

Subject = list[Ref] | Word  # A word is read later, inside the negation and the modals.
Roles = list[tuple[str, Word, list[Ref]]]

_RECEIVING = {"to": en.GIVING, "for": en.MAKING_FOR}
_DEGREES = en.PARTIALLY | en.listed("more less most least as twice enough")
_UNREAD_ADVERBS = en.listed("only more less respectively")


class ComplementReader(DescriptionReader):
    def __init__(self, lexicon: Lexicon, chains: Mapping[int, int], *, asserts: bool) -> None:
        super().__init__(lexicon, chains)
        self.asserts = asserts  # False for a question that is to be answered.
        self.sharers = 0  # Of what a question asks the number of.
        self.gaps: dict[Word, Ref] = {}  # In "the ball Tom kicked", the verb lacks the ball.

    @abstractmethod
    def clause(self, word: Word, box: Box, subject: list[Ref] | None = None) -> Ref | None: ...

    def core(self, word: Word, box: Box, subject: list[Ref], base: Box) -> Ref | None:
        """Read a predicate in `box`. `base` is the box outside its negation."""
        if word.lemma == "be" and not word.all("cop"):
            self.anchors[word] = box, subject
            return self._existence(word, box, subject)
        resulting = word.lower in en.RESULTS.values() and word.xpos == "VBN"
        if word.upos not in ("VERB", "AUX") or word.all("cop"):
            return self._state(word, box, subject)
        if resulting and not word.all("obl", "obj") and word.all("aux:pass"):
            return self._state(word, box, subject)
        complement = word.first("xcomp")
        if complement and word.lemma in en.NAMING and not complement.text.islower():
            named, box = self.phrase(word.all("obj")[0], box) if word.all("obj") else (subject, box)
            self.anchors[word] = box, named
            for ref in named:
                self.call(complement, ref, box)
            return None
        if complement and not word.all("obj", "obl"):
            if word.lemma == "feel" and complement.upos == "ADJ":
                self.anchors[word] = box, subject
                return self.clause(complement, box, subject)
            if complement.marker() == "to" and word.lemma in en.SUCCEEDING | en.FAILING:
                self.anchors[word] = box, subject
                inner = box.negated(word) if word.lemma in en.FAILING else box
                return self.clause(complement, inner, subject)
        return self._event(word, box, subject, base)

    def _existence(self, word: Word, box: Box, subject: list[Ref]) -> Ref | None:
        if not subject:
            self.used.discard(word)
            return None
        times = [kid for kid in word.all("obl") if is_time(kid)]
        roles, box = self._obliques(
            [kid for kid in word.all("obl") if kid not in times], box, subject
        )
        for ref in subject:
            self._modifiers(word, ref, roles, box)
        return subject[0]

    def _state(self, word: Word, box: Box, subject: list[Ref]) -> Ref | None:
        refs = subject or [box.new("e", word)]
        marker = word.marker() if word.all("case") else ""
        key = adjective(word)
        if marker and is_time(word):
            for ref in refs:
                self.time(word, ref, box)
        elif marker:
            box = box.negated(word) if marker == "without" else box
            others, box = self.single(word, box, refs)
            self._fill(refs, [(marker.replace("without", "with"), word, others)], box)
        elif word.upos in ("NOUN", "PROPN", "PRON", "NUM", "SYM"):
            if refs[1:] and is_collective(word):
                members, refs = refs, [box.new("x", word)]
                self._fill(members, [("among", word, refs)], box)
            self.predicate_noun(word, refs, box)
        else:
            key, box = self._graded(word, refs, box)
        for cond in box.conds:
            if isinstance(cond, Atom) and cond.word is word:
                cond.tense = self._tense(word, box)
        self.anchors[word] = box, refs
        obliques = [kid for kid in word.all("obl") if kid not in self.used]
        adverbs = [kid for kid in word.all("advmod") if kid not in self.used]
        self.used.update(kid for kid in adverbs if kid.lower in en.FILLERS | en.CHANGES)
        modified = obliques or set(adverbs) - self.used or word.all("ccomp", "xcomp", "advcl")
        past = any(kid.xpos == "VBD" for kid in word.all("cop"))
        if not modified and not past:
            return refs[0]
        roles, box = self._obliques(obliques, box, refs)
        state = box.new("e", word)
        # With nothing more to say of it, the state only carries the tense.
        box.add(Kind.OPAQUE if modified else Kind.TENSE, f"be_{key}", word, state)
        for ref in refs:
            box.add(Kind.ROLE if modified else Kind.TENSE, "theme", word, state, ref)
        if past:
            box.add(Kind.TENSE, "past", word, state)
        self._modifiers(word, state, roles, box)
        for kid in word.all("ccomp", "xcomp"):
            self._content(kid, state, box, refs)
        return state if modified else refs[0]

    def _graded(self, word: Word, refs: list[Ref], box: Box) -> tuple[str, Box]:
        """Read an adjective with its degree: one who is `as tall as Ann` need not be tall."""
        adverbs = word.all("advmod")
        degrees = [kid for kid in adverbs if kid.lower in _DEGREES]
        self.used.update(degrees)
        key = "_".join([*(kid.lower for kid in degrees), adjective(word)])
        if standard := next((kid for kid in word.all("obl") if kid.marker() == "than"), None):
            others, box = self.phrase(standard, box, refs)
            self._fill(refs, [(f"{key}_than", standard, others)], box)
            return key, box
        strong = [kid for kid in adverbs if kid.lower in en.INTENSIFIERS and kid.index < word.index]
        for ref in refs:
            box.add(Kind.ADVERB if word.upos == "ADV" else Kind.QUALITY, key, word, ref)
            for kid in strong:  # What is not very hot may be hot.
                box.add(Kind.OPAQUE, f"{kid.lower}_{key}", word, ref)
            if not box.under("not", "if", "or", "scope"):
                ref.qualities.add(key)
        return key, box

    def _event(self, word: Word, box: Box, subject: list[Ref], base: Box) -> Ref:
        particles = word.all("compound:prt")
        self.used.update(particles)
        verb = "_".join([word.lemma, *(kid.lower for kid in particles)])
        passive = is_passive(word)
        objects = word.all("iobj", "obj") or _shared_objects(word)
        gap = self.gaps.get(word)
        roles: Roles = []
        if subject:
            role = "agent"
            if passive:
                role = "recipient" if objects else "patient"
            elif verb in en.INCHOATIVE and not objects and not gap:
                role = "patient"
            roles.append((role, word.first("nsubj") or word, subject))
        for kid in objects:
            sought = verb in en.SEEKING and not word.all("xcomp")
            refs, box = self._object(kid, box, subject, sought=sought)
            if kid.head is not word or word in _sharing(kid):
                self.bound[kid] = refs
            receives = kid is objects[0] and bool(objects[1:] or word.all("ccomp"))
            roles.append(("recipient" if receives else "patient", kid, refs))
        if gap:
            stranded = [kid for kid in word.all("obl") if kid.upos == "ADP"]
            self.used.update(stranded)
            taken = any(role == "patient" for role, *_ in roles)
            role = stranded[0].lower if stranded else "in" if taken else "patient"
            roles.append((role, gap.word, [gap]))
        obliques, box = self._obliques(
            [k for k in word.all("obl") if k not in self.used], box, subject
        )
        for marker, kid, refs in obliques:
            if marker == "by" and passive and (kid.rel == "obl:agent" or kid.entity != "LOC"):
                marker = "agent"
            elif verb in _RECEIVING.get(marker, ()) and all(
                map(self.referents.lexicon.is_animate, refs)
            ):
                marker = "recipient"
            roles.append((marker, kid, refs))
        if self._is_unfinished(word, verb, roles):
            verb = en.PARTLY + verb
        if not passive and word.lemma not in en.PRIVATE:
            self._share(objects, subject, box)
        event = box.new("e", word)
        box.add(Kind.VERB, verb, word, event).tense = self._tense(word, box)
        if tense_of(word) == "past" or (word.xpos == "VBN" and not word.all("aux")):
            box.add(Kind.TENSE, "past", word, event)
        self.anchors[word] = box, [event]
        self._modifiers(word, event, roles, box)
        controller = next((refs for role, kid, refs in roles if kid in objects), subject)
        for kid in word.all("ccomp", "xcomp"):
            self._complement_clause(kid, event, box, base, subject, controller)
        return event

    def _is_unfinished(self, word: Word, verb: str, roles: Roles) -> bool:
        """One who was building a house may not have built one. But one who was cooking cooked."""
        if any(kid.lower in en.PARTIALLY for kid in word.all("advmod")):
            return True
        above = word.head.lemma if word.head and word.role == "xcomp" else ""
        if above not in en.UNFINISHING and not is_progressive(word):
            return False
        things = [kid for role, kid, _ in roles if role == "patient"]
        is_bounded = any(kid.upos != "NOUN" or kid.all("det", "nummod", "nmod") for kid in things)
        return verb in en.ENDING or (verb in en.COMPLETING and (is_bounded or not self.asserts))

    def _share(self, objects: list[Word], subject: list[Ref], box: Box) -> None:
        """Note how many have the objects' numbers between them."""
        if objects and not any(ref.plural or ref.word.lower in en.SOMEONE for ref in subject):
            for cond in box.conds:
                if isinstance(cond, Atom) and cond.kind is Kind.COUNT and cond.word in objects:
                    cond.sharers = len(subject)
            if self.wanted in objects:
                self.sharers = len(subject)

    def _tense(self, word: Word, box: Box) -> str:
        """A rule in the present holds at all times, and what is reported has no time of its own."""
        tense = tense_of(word)
        timeless = tense == "present" and self.asserts and box.under("if")
        return "" if timeless or box.under("scope") else tense

    def _object(self, word: Word, box: Box, others: list[Ref], *, sought: bool) -> Read:
        """`Tom wants a pony` does not say that there is one."""
        if not (sought and indefinite(word)) or word is self.wanted:
            return self.phrase(word, box, others)
        content, inner = box.scope(word, "want")
        self.phrase(word, inner)
        return [content], box

    def _obliques(self, words: list[Word], box: Box, subject: list[Ref]) -> tuple[Roles, Box]:
        roles: Roles = []
        for word in words:
            if word.marker() != "without" and not is_time(word) and word.upos != "ADP":
                for each in [word, *(kid for kid in word.all("conj") if kid.marker())]:
                    if each is word or not any(cc.lower != "and" for cc in each.all("cc")):
                        verb = word.head.lemma if word.head else ""
                        sought = each.marker() == "for" and verb in en.SEEKING_FOR
                        others = subject if each.marker() == "to" else []
                        refs, box = self._object(each, box, others, sought=sought)
                        roles.append((each.marker() or "extent", each, refs))
        return roles, box

    def _fill(self, refs: list[Ref], roles: Roles, box: Box) -> None:
        for role, word, fillers in roles:
            kind = Kind.ROLE if role in ("agent", "patient", "recipient") else Kind.LINK
            for ref in refs:
                for filler in fillers:
                    box.add(kind, role, word, ref, filler)

    def _modifiers(self, word: Word, ref: Ref, roles: Roles, box: Box) -> None:
        self._fill([ref], roles, box)
        for kid in word.all("obl", "advmod"):
            if kid in self.bound and kid.xpos == "WRB":  # "The house where he lived"
                self.used.add(kid)
                self._fill([ref], [("in", self.bound[kid][0].word, self.bound[kid])], box)
            elif any(kid is filler for _, filler, _ in roles) or kid.lower in en.NEGATIONS:
                continue
            elif kid.marker() == "without":
                others, inner = self.phrase(kid, box.negated(kid))
                self._fill([ref], [("with", kid, others)], inner)
            elif (
                kid.lower in en.TIME_ADVERBS
                or any(map(is_time, kid.all("obl:unmarked")))
                or (kid.role == "obl" and is_time(kid))
            ):
                if not self.negation(kid, mark=False):
                    self.time(kid, ref, box)
            elif kid.lower in en.FILLERS | en.CHANGES | en.HEDGES | {"each", "both", "apiece"}:
                self.used.add(kid)
            elif kid.role == "advmod" and kid.lower not in _UNREAD_ADVERBS:
                self.used.update([kid, *(each for each in kid.kids if each.lower in en.FILLERS)])
                box.add(Kind.ADVERB, kid.lower, kid, ref)
                inner_roles, inner = self._obliques(kid.all("obl"), box, [])  # "Back to the house"
                if inner is box:
                    self._fill([ref], inner_roles, box)
                self.anchors[kid] = box, [ref]

    def _complement_clause(
        self, word: Word, event: Ref, box: Box, base: Box, subject: list[Ref], controller: list[Ref]
    ) -> None:
        verb = event.word.lemma
        if word.role == "ccomp":
            asks = word.marker() not in ("", "that") or word.subtree()[0].xpos.startswith("W")
            factive = verb in en.FACTIVE or (verb in en.FINDING and box is base)
            if factive and not asks and not word.quoted:
                home = base if box.parent is base and box.context == "not" else box
                self.link("topic", word, event, self.clause(word, home), box)
                return
            self.speakers, outer = subject, self.speakers
            self._content(word, event, box, None)
            self.speakers = outer
            return
        acts_on_other = controller is not subject or is_passive(event.word)
        if word.upos == "VERB" or word.all("cop"):
            happens = verb in (en.WITNESSING if acts_on_other else en.DOING)
            if word.marker() == "to":
                happens = verb in ("begin", "start", "continue", "force", "cause", "help")
        else:
            happens = verb in (en.RENDERING if acts_on_other else en.BECOMING)
        if happens:
            self.link("topic", word, event, self.clause(word, box, controller), box)
            return
        inner = self._content(word, event, box, subject if verb == "promise" else controller)
        if verb in en.REFUSING and not box.under("not", "if"):
            box.conds.append(Not(inner, event.word))

    def _content(self, word: Word, event: Ref, box: Box, subject: list[Ref] | None) -> Box:
        content, inner = box.scope(word, event.word.lemma)
        box.add(Kind.ROLE, "topic", word, event, content)
        if word.marker() in ("if", "whether"):
            inner = inner.modal("question", word)
        if word.is_clause or word.role == "xcomp":
            self.clause(word, inner, subject)
        else:
            self.anchors[event.word] = box, [event]
        return inner

    def link(self, key: str, word: Word, ref: Ref, other: Ref | None, box: Box) -> None:
        """Relate a clause to another, by its words if it has no event that is accessible."""
        if other and other.box in box.outwards():
            box.add(Kind.LINK, key, word, ref, other)
        else:
            box.add(Kind.OPAQUE, key, word, ref).value = word.phrase("mark").lower()


def is_passive(word: Word) -> bool:
    if word.all("aux:pass", "nsubj:pass", "obl:agent"):
        return word.xpos != "VBG" and (word.xpos != "VBD" or bool(word.all("aux", "obl:agent")))
    if word.xpos != "VBN" or word.all("aux", "obj"):
        return False
    if word.role == "conj" and word.head and not word.all("nsubj"):
        return is_passive(word.head)
    return word.role in ("acl", "advcl", "xcomp") and not word.all("nsubj")


def _sharing(word: Word) -> list[Word]:
    """The verbs of `washed and dried the dishes`, given the object."""
    verb = word.head
    if not verb:
        return []
    later = [kid for kid in verb.all("conj") if kid.index < word.index]
    return [verb, *later] if later else []


def _shared_objects(word: Word) -> list[Word]:
    if word.role == "conj" and word.head:
        return [kid for kid in word.head.all("obj") if word in _sharing(kid)]
    return []
