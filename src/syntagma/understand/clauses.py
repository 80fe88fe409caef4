"""The meanings of clauses: events with their roles, under what negates or suspends them."""

from syntagma.understand import vocabulary as en
from syntagma.understand.boxes import Box, Kind, Ref
from syntagma.understand.complements import ComplementReader, Subject
from syntagma.understand.plurals import is_joint, is_mutual, reciprocal_of, spreaders
from syntagma.understand.tenses import FINITE, is_past
from syntagma.understand.verdicts import truth_of
from syntagma.understand.words import Word

_RELATIVE = ("WP", "WP$", "WDT", "WRB")


class ClauseReader(ComplementReader):
    def clause(self, word: Word, box: Box, subject: list[Ref] | None = None) -> Ref | None:
        """Read a clause and those coordinated with it, and return its event or its subject."""
        self.used.add(word)
        if word.quoted and not box.under("scope") and not (word.head and word.head.quoted):
            box = box.modal("quotation", word)
        own = word.first("nsubj", "csubj")
        first = own.index if own else word.index
        box = self._conditions([kid for kid in word.all("advcl") if kid.index < first], box)
        apart = [kid for kid in word.all("conj") if kid.all("nsubj", "csubj", "expl")]
        boxes = self._joined([word, *apart], box)
        event = self._with_subject(word, boxes[0], subject)
        for each, inner in zip(apart, boxes[1:], strict=True):
            self.clause(each, inner)
        for kid in word.all("parataxis"):
            self.utterance(kid, box)
        return event

    def utterance(self, word: Word, box: Box) -> None:
        """Read a clause that stands by itself, and so may ask or command."""
        if word.quoted and not box.under("scope"):
            box = box.modal("quotation", word)
        stops = [kid.text for kid in word.all("punct") if kid.quoted == word.quoted]
        subject, auxiliary = word.first("nsubj", "expl"), word.first("aux", "cop")
        inverted = subject and auxiliary and auxiliary.index < subject.index < word.index
        opens = inverted and auxiliary is word.subtree("punct", "cc", "discourse")[0]
        if self.asserts and (any("?" in stop for stop in stops) or opens):
            box = box.modal("question", word)
        elif word.marker() == "if":  # "If only she had left!"
            box = box.modal("supposition", word)
        elif (
            word.is_clause
            and not subject
            and not word.all("csubj")
            and (auxiliary or word).xpos in ("VB", "VBP")
        ):
            box = box.modal("command", word)
        if word.is_clause:
            self.clause(word, box)
        elif word.upos in ("NOUN", "PROPN", "PRON", "NUM"):
            box = self.phrase(word, box)[1]
            for kid in word.all("parataxis", "list"):
                self.utterance(kid, box)

    def _joined(self, words: list[Word], box: Box) -> list[Box]:
        if any(cc.lower == "or" for word in words[1:] for cc in word.all("cc")):
            return box.alternatives(len(words), words[0])
        return [box] * len(words)

    def _conditions(self, clauses: list[Word], box: Box) -> Box:
        """Return the consequent of any conditions among some adverbial clauses."""
        for word in clauses:
            marker = _subordinator(word)
            habitual = (
                marker == "when" and word.head and not is_past(word) and not is_past(word.head)
            )
            inverted = not marker and (word.first("aux", "cop") or word).lower in (
                "had",
                "should",
                "were",
            )
            if word in self.used or not (
                marker.partition("_")[0] in en.CONDITIONS or habitual or inverted
            ):
                continue
            self.used.update(kid for kid in word.all("advmod") if kid.xpos == "WRB")
            only = [kid for kid in word.all("advmod") if kid.lower == "only"]
            self.used.update(only)
            antecedent, consequent = box.conditional(word)
            if only:  # The condition is necessary: it follows from the rest of the clause.
                consequent.parent, antecedent.context = box, "if"
                self.clause(word, consequent)
                consequent.parent, box = antecedent, antecedent
                continue
            self.clause(word, antecedent.negated(word) if marker == "unless" else antecedent)
            box = consequent
        return box

    def _with_subject(self, word: Word, box: Box, given: list[Ref] | None) -> Ref | None:
        own = word.first("nsubj")
        subject: Subject = given or []
        dummy = own and own.lower == "it" and (word.lemma in en.WEATHER or word.all("csubj"))
        stated, truth = word.first("csubj", "ccomp"), truth_of(word)
        if (
            stated
            and truth is not None
            and stated.marker() == "that"
            and (not own or own.lower == "it")
        ):
            self.used.update(word.all("nsubj"))
            box = self._operators(word, box)
            return self.clause(stated, box if truth else box.negated(word))
        if own and dummy:
            self.used.add(own)
        elif own and (word.all("expl") or self._is_unspecific(own, word) or _is_naming(own, word)):
            subject = own
        elif own:
            subject, box = self._subject(own, word, box)
        elif clausal := word.first("csubj"):
            content, inner = box.scope(clausal, word.lemma)
            self.clause(clausal, inner)
            subject = [content]
        return self._predicates(word, box, subject)

    def _subject(self, own: Word, verb: Word, box: Box) -> tuple[list[Ref], Box]:
        only = [kid for kid in own.all("advmod") if kid.lower == "only" and not own.all("nummod")]
        refs, inner = self.phrase(own, box)
        if only and own.is_name and inner is box:  # Whoever did it is Tom.
            self.used.update(only)
            antecedent, consequent = box.conditional(own)
            other = antecedent.new("x", own)
            unread = set(self.used)
            self._predicates(verb, antecedent, [other])
            self.used = unread
            for ref, branch in zip(refs, consequent.alternatives(len(refs), own), strict=True):
                branch.add(Kind.SAME, "=", own, other, ref)
        return refs, inner

    def _is_unspecific(self, subject: Word, verb: Word) -> bool:
        """`A thief may come` does not say that there is one."""
        modal = any(en.MODALS.get(kid.lower, "can") != "can" for kid in verb.all("aux"))
        return modal and any(kid.lower in ("a", "an") for kid in subject.all("det"))

    def _predicates(self, word: Word, box: Box, subject: Subject) -> Ref | None:
        """Read a predicate, and those that share its subject."""
        rest = [kid for kid in word.all("conj") if not kid.all("nsubj", "csubj", "expl")]
        rest = [kid for kid in rest if kid.is_clause or word.all("cop") or word.upos != "VERB"]
        # "Did not eat or drink" has one negation over both verbs.
        bare = [kid for kid in rest if _shares_auxiliaries(kid, word)]
        apart = [kid for kid in rest if kid not in bare]
        boxes = self._joined([word, *apart], box)
        if isinstance(subject, list) and len(subject) > 1 and self._is_of_each(word):
            events = self._one_by_one(word, bare, boxes[0], subject)
        else:
            events = [self._predicate(word, bare, boxes[0], subject)]
        for each, inner in zip(apart, boxes[1:], strict=True):
            self.used.add(each)
            if isinstance(subject, Word):
                inner = inner.modal("may", each)
            self._predicates(each, inner, subject if isinstance(subject, list) else [])
        return events[0]

    def _is_of_each(self, word: Word) -> bool:
        """Otherwise several subjects share one event, and whatever it brings in."""
        reflexive = any(kid.lower.endswith("selves") for kid in word.all("obj", "iobj", "obl"))
        if reflexive or reciprocal_of(word) or is_mutual(word) or spreaders(word):
            return True
        if self.negation(word, mark=False):  # Neither of them did.
            return not (word.all("cop") and is_joint(word))
        return not (self.asserts or self.wanted or is_joint(word))  # Any way of doing it will do.

    def _one_by_one(
        self, word: Word, bare: list[Word], box: Box, subjects: list[Ref]
    ) -> list[Ref | None]:
        reciprocal = reciprocal_of(word)
        unread = {*self.used, *spreaders(word), *(reciprocal.subtree() if reciprocal else ())}
        unread.discard(reciprocal)
        events = []
        for ref in subjects:
            self.used, others = set(unread), [each for each in subjects if each is not ref]
            if reciprocal:
                self.bound[reciprocal] = others
            elif is_mutual(word) and len(others) == 1:
                self.gaps[word] = others[0]
            events.append(self._predicate(word, bare, box, [ref]))
        return events

    def _predicate(self, word: Word, bare: list[Word], box: Box, subject: Subject) -> Ref | None:
        base = self._conditions(word.all("advcl"), box)
        circumstances = [kid for kid in word.all("advcl") if kid not in self.used]
        known = subject if isinstance(subject, list) else []
        before = [
            (kid, self._circumstance(kid, base, known))
            for kid in circumstances
            if kid.index < word.index
        ]
        box = self._operators(word, base)
        if isinstance(subject, Word):
            if _is_naming(subject, word):
                self.used.add(subject)
                owners, box = self.phrase(subject.all("nmod:poss")[0], box)
                self.call(word, owners[0], box)
                return owners[0]
            subject, box = self.phrase(subject, box)
        boxes = self._joined([word, *bare], box)
        event = self.core(word, boxes[0], subject, base)
        for each, inner in zip(bare, boxes[1:], strict=True):
            self.used.add(each)
            self._predicates(each, inner, subject)
        after = [
            (kid, self._circumstance(kid, base, subject))
            for kid in circumstances
            if kid.index > word.index
        ]
        for kid, other in before + after:
            # "He did not go because it rained" still says that he did not go.
            if event and event.box is base:
                self.link(_subordinator(kid) or "while", kid, event, other, base)
        return event

    def _circumstance(self, word: Word, box: Box, subject: list[Ref]) -> Ref | None:
        marker = _subordinator(word)
        self.used.update(kid for kid in word.all("advmod") if kid.xpos == "WRB")
        if not word.is_clause:
            word.rel = "advcl:pred"
        if marker in ("without", "instead_of", "rather_than"):
            return self.clause(word, box.negated(word), subject)
        finite = (word.first("aux", "cop") or word).xpos in FINITE
        stated = marker in en.FACTUAL_LINKS and (marker != "so" or is_past(word))
        if marker in ("before", "until", "till", "once", "after"):
            stated = is_past(word) or (not finite and word.head is not None and is_past(word.head))
        if marker == "before" and word.head and word.head.lemma in en.FORESTALLING:
            stated = False
        if stated or (marker in ("", "by") and word.xpos != "VB"):
            return self.clause(word, box, subject)
        content, inner = box.scope(word, marker)
        self.clause(word, inner, subject)
        return content

    def _operators(self, word: Word, box: Box) -> Box:
        """Return the box that lies under a predicate's negation, modals and hedges."""
        for kid in word.all("obl"):
            if kid.marker() == "according_to" or (kid.marker() == "in" and kid.lemma in en.VIEWS):
                sources, box = self.phrase(kid, box)
                content, inner = box.scope(word, "say")
                for source in sources:
                    box.add(Kind.LINK, "according_to", kid, content, source)
                box = inner
        denied = self.negation(word)
        for kid in word.all("aux", "cop", "advmod"):
            if kid.lower not in en.NEGATIONS and self.negation(kid):  # "No longer", "not often"
                denied = True
                self.used.update([kid] if kid.lower in en.CHANGES else [])
        for kid in word.all("advmod"):
            if kid.lower in en.HEDGES:
                self.used.add(kid)
                box = box.modal(kid.lower, kid)
        modal = next((kid for kid in word.all("aux") if kid.lower in en.MODALS), None)
        if modal and modal.lower == "'d" and word.xpos == "VBN":
            modal = None
        operator = en.MODALS[modal.lower] if modal else ""
        if denied and operator in ("", "can", "will", "would", "need"):
            box, denied = box.negated(word), False
        if modal:
            box = box.modal(operator, modal)
        return box.negated(word) if denied else box

    def modifying_clause(self, word: Word, ref: Ref, box: Box) -> None:
        if word.rel != "acl:relcl" and (word.marker() or word.xpos == "VB" or word.all("nsubj")):
            content, inner = box.scope(word, ref.word.lemma)  # "A plan to leave"
            box.add(Kind.ROLE, "topic", word, ref, content)
            self.clause(word, inner)
            return
        before = [each for each in word.subtree() if each.index < word.index]
        pronouns = [
            w for w in before if w.xpos in _RELATIVE or (w.lower == "that" and w.role != "det")
        ]
        if pronouns and pronouns[0].role != "mark":
            self.bound[pronouns[0]] = [ref]
        elif word.all("nsubj"):
            self.gaps[word] = ref
        self.referents.mention(ref, ref.word)
        self.clause(word, box, [ref])


def _subordinator(word: Word) -> str:
    adverbs = [kid.lower for kid in word.all("advmod") if kid.xpos == "WRB"]
    return word.marker() or "_".join(adverbs[:1])


def _shares_auxiliaries(word: Word, first: Word) -> bool:
    if word.all("aux", "cop") or word.xpos in FINITE:
        return False
    contrasts = any(cc.lower in ("but", "nor") for cc in word.all("cc"))
    modal = any(kid.lower in en.MODALS for kid in first.all("aux"))
    denied = any(kid.lower in en.NEGATIONS for kid in first.all("advmod", "cc"))
    return not contrasts or (modal and not denied)


def _is_naming(subject: Word, predicate: Word) -> bool:
    """`Her name was Ann.`"""
    named = subject.lemma == "name" and subject.all("nmod:poss") and predicate.all("cop")
    return bool(named) and predicate.text[0].isupper()
