# cython: boundscheck=True, wraparound=True, nonecheck=True
"""The claims that clauses make, as subjects, relations and objects."""
# mypy: disable-error-code="attr-defined, has-type"

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.syntagma.extract._kernels.branches import Branches
from cython.cimports.syntagma.extract._kernels.scopes import (
    Scopes,
    closing_source,
    context,
    is_content,
    is_never,
    is_nobody,
    is_view,
    without,
)

from syntagma.core.errors import LimitError
from syntagma.extract.operators import NEGATORS, NOBODY, THIRD_PERSON, listed
from syntagma.extract.results import Source, Triple

MOST_IN_A_CLAUSE = cython.declare(cython.int, 10_000)

_UNIVERSAL = listed("all every everyone everybody everything both many")
_NOT_ANY = [["even", "one"], ["a", "single"], ["one"], ["a"], ["even"]]
_ASIDES = listed("short fact example instance course addition general turn particular least")
_NOT_ARGUMENTS = ("according to", "in case", "subject to")
_NO_OBJECTS = listed("time way day year reason")  # "the day Sam left"


@cython.final
@cython.cclass
class _Phrase:
    text: str
    first: cython.int
    stop: cython.int
    negated: cython.bint
    contexts: tuple[Any, ...]

    @cython.cfunc
    def copy(self, negated: cython.bint) -> _Phrase:
        phrase = _phrase(self.text, self.first, self.stop, negated)
        phrase.contexts = self.contexts
        return phrase

    @cython.cfunc
    def followed(self, words: str) -> _Phrase:
        phrase = self.copy(self.negated)
        phrase.text = f"{self.text} {words}" if words else self.text
        return phrase


@cython.cfunc
def _phrase(
    text: str, first: cython.int, stop: cython.int, negated: cython.bint = False
) -> _Phrase:
    phrase: _Phrase = _Phrase.__new__(_Phrase)
    phrase.text, phrase.first, phrase.stop = text, first, stop
    phrase.negated, phrase.contexts = negated, ()
    return phrase


@cython.final
@cython.cclass
class _Phrases:
    """The phrases that fill triples: conjuncts taken apart, and pronouns resolved."""

    parse: Branches
    resolve: Any
    known: list[Any]

    def __init__(self, parse: Branches, resolve: Any) -> None:
        self.parse, self.resolve, self.known = parse, resolve, [None] * len(parse.words)

    @cython.cfunc
    def of(self, words: list[int]) -> list[Any]:
        """Return a phrase for each conjunct of each word."""
        word: cython.int
        found = []
        for word in words:
            if self.known[word] is None:
                self.known[word] = self.conjoined(word)
            found.extend(self.known[word])
        return found

    @cython.cfunc
    def conjoined(self, word: cython.int) -> list[Any]:
        parse = self.parse
        if (noun := parse.referent(word)) != word:
            return [] if noun < 0 else [self.one(noun).copy(False)]
        if not parse.has(word, "conj") or len(members := parse.conjuncts(word)) == 1:
            return [self.one(word)]
        phrases = [self.one(each) for each in members]
        joiners = [parse.marker(each, "cc") for each in members]
        opening: _Phrase = phrases[0]
        phrase: _Phrase = phrases[-1]
        if parse.marker(word, "case") in ("between", "among"):
            return [_phrase(parse.text(opening.first, phrase.stop), opening.first, phrase.stop)]
        if "nor" in joiners or (opening.negated and "or" in joiners):
            return [phrase.copy(True) for phrase in phrases]
        if "or" in joiners:
            either = context("alternative", " or ".join([phrase.text for phrase in phrases]))
            for phrase in phrases:
                phrase.contexts = either
            return phrases
        clause = word if parse.has(word, "cop") else parse.head(word)
        denied = clause >= 0 and parse.has_word(clause, "advmod", NEGATORS)
        for place, phrase in enumerate(phrases):  # "not a doctor but a nurse"
            joiner = joiners[place]
            phrase.negated |= joiner in ("rather than", "instead of") or (
                denied and joiner == "but"
            )
        return phrases

    @cython.cfunc
    def one(self, word: cython.int) -> _Phrase:
        parse = self.parse
        first, stop = parse.phrase(word)
        if (denied := _denied(parse, word, first, stop)) is not None:
            return denied
        if self.resolve is not None and parse.word(word) in THIRD_PERSON:
            return _phrase(self.resolve(word) or parse.text(first, stop), first, stop)
        if first < word and parse.word(first) == "whose":
            clause = parse.head(word)
            if clause >= 0 and parse.relation(clause) == "acl:relcl":
                start, end = parse.phrase(parse.head(clause), True)
                text = f"{parse.text(start, end)}'s {parse.text(first + 1, stop)}"
                return _phrase(text, first, stop)
        return _phrase(parse.text(first, stop), first, stop)


@cython.cfunc
def _denied(parse: Branches, word: cython.int, first: cython.int, stop: cython.int) -> Any:
    """Read a phrase such as `not all dogs`, `not one dog` or `no dog`, or return `None`."""
    lowered, is_predicate = parse.word(word), parse.has(word, "cop")
    opening: cython.int = first + (parse.word(first) == "not" and first < word)
    if parse.word(opening - 1) == "not":
        # If the "not" hangs on the clause, the clause is denied already.
        own: cython.bint = not is_predicate and opening <= parse.head(opening - 1) < stop
        if parse.word(opening) in _UNIVERSAL:
            phrase = _phrase(parse.text(opening, stop), first, stop, own)
            phrase.contexts = context("scope", f"not {phrase.text}")
            return phrase
        for words in _NOT_ANY if own or parse.relation(word) == "nsubj" else ():
            after: cython.int = opening + len(words)
            if parse.words[opening:after] == words and not is_predicate:
                text = parse.text(after, stop) if after < stop else ""
                return _phrase(f"any {text}".strip() if after > word else text, first, stop, own)
    if not is_nobody(parse, word):
        return None
    if is_predicate and parse.word(first) != "no" and parse.word(first) not in NOBODY:
        return None
    if lowered in NOBODY or lowered == "neither":
        rest = f" {parse.text(word + 1, stop)}" if stop > word + 1 else ""
        return _phrase(NOBODY.get(lowered, "either") + rest, first, stop, True)
    opening = first + (first < word and parse.word(first) in ("no", "neither", "zero"))
    text = parse.text(opening, stop)
    return _phrase("anyone" if text == "one" else text, first, stop, True)


def read_triples(
    parse: Branches, resolve: Callable[[int], str | None] | None, intransitive: bool
) -> list[Triple]:
    """Return the triples of a `Parse`. `resolve` gives the words for a pronoun, if it has any."""
    reader: _Reader = _Reader(parse, resolve, intransitive)
    for first, stop in parse.sentences:
        reader.sentence(first, stop)
    return reader.found


@cython.final
@cython.cclass
class _Reader:
    parse: Branches
    scopes: Scopes
    phrases: _Phrases
    intransitive: cython.bint
    columns: Any
    offset: cython.int
    quoted: list[bool]
    found: list[Triple]
    seen: set[Any]  # In this sentence.
    source_starts: cython.int
    source: tuple[Any, ...]
    clause: cython.int
    limited: _Phrase  # A verb of which other claims say more.
    count: cython.int  # Of this clause's claims.

    def __init__(self, parse: Any, resolve: Any, intransitive: bool) -> None:
        self.parse, self.scopes, self.phrases = parse, Scopes(parse), _Phrases(parse, resolve)
        self.columns, self.offset = parse.columns, parse.offset
        self.intransitive, self.quoted, self.found = intransitive, parse.quoted, []

    @cython.cfunc
    def sentence(self, first: cython.int, stop: cython.int) -> cython.int:
        parse = self.parse
        self.source_starts, self.source = closing_source(parse, first, stop)
        self.seen = set()
        for word in range(first, stop):
            self.clause, self.count = word, 0
            relation = parse.relation(word)
            if parse.tag(word) == "VERB" and relation not in ("amod", "case", "compound"):
                self.verbal(word)
            elif relation == "appos":
                self.apposition(word)
            elif parse.has(word, "cop"):
                self.copular(word)
        return 0

    @cython.cfunc
    def claim(self, subject: _Phrase, relation: _Phrase, target: _Phrase) -> cython.int:
        self.count += 1
        if self.count > MOST_IN_A_CLAUSE:
            number = cython.cast(object, self.parse).first_sentence
            place = f"sentence {number + self.parse.sentence_of(self.clause) + 1}"
            cause = f"one clause gives over {MOST_IN_A_CLAUSE:,} triples"
            raise LimitError(cause, at=place, fix="Split its lists")
        status = self.scopes.status(self.clause)
        negated: cython.bint = status.negated ^ (
            subject.negated or relation.negated or target.negated
        )
        contexts = status.own + relation.contexts
        if negated and relation is self.limited:
            contexts += _limits(self.parse, self.clause)
        contexts += target.contexts
        if negated:  # The denial covers an `or` that follows it, but not "Tom or Ann did not".
            contexts = status.outer + subject.contexts + without(contexts, "alternative")
        else:
            contexts = without(status.outer + subject.contexts + contexts, "scope")
        if len(contexts) > 1:
            contexts = tuple(dict.fromkeys(contexts))
        has_source: cython.bint = self.clause < self.source_starts
        if (has_source or self.quoted[self.clause]) and without(contexts, "reported") == contexts:
            contexts += self.source if has_source else context("reported", "in quotes")
        claim = subject.text, relation.text, target.text, negated, contexts
        if claim not in self.seen:
            self.seen.add(claim)
            at = self.offset
            firsts = at + subject.first, at + relation.first, at + target.first
            stops = at + subject.stop, at + relation.stop, at + target.stop
            source = Source(self.columns, firsts, stops)
            self.found.append(tuple.__new__(Triple, (*claim, source)))
        return 0

    @cython.cfunc
    def claim_all(self, subjects: list[Any], relation: _Phrase, targets: list[Any]) -> cython.int:
        for subject in subjects:
            for target in targets:
                self.claim(subject, relation, target)
        return 0

    @cython.cfunc
    def apposition(self, word: cython.int) -> cython.int:
        parse = self.parse
        head = parse.head(word)
        if parse.word(parse.extent(word)[0]) in ("not", "such", "especially", "including"):
            return 0
        if head < 0 or parse.entity(head).endswith("DATE") or parse.entity(word).endswith("DATE"):
            return 0
        kinds, link = (parse.tag(head), parse.tag(word)), _phrase("be", word, word)
        if kinds == ("NOUN", "PROPN"):
            return self.claim_all(self.phrases.of([word]), link, [self.phrases.one(head)])
        # A second noun without an article is more often an item of a list.
        if kinds == ("PROPN", "NOUN") or (
            kinds == ("NOUN", "NOUN") and parse.has(word, "det", "nmod:poss")
        ):
            return self.claim_all([self.phrases.one(head)], link, self.phrases.of([word]))
        return 0

    @cython.cfunc
    def copular(self, word: cython.int) -> cython.int:
        parse = self.parse
        subjects = self.phrases.of(parse.subjects(word))
        if not subjects or parse.has(word, "expl", "xcomp", "ccomp"):
            return 0
        copula: cython.int = parse.below(word, "cop")[0]
        link = _phrase("be", copula, copula + 1).followed(parse.marker(word, "case"))
        own = self.phrases.one(word)
        obliques = self.obliques(word, link.followed(own.text).copy(own.negated))
        nearest: _Phrase = obliques[0][1] if obliques else own
        if parse.tag(word) != "ADJ" or not obliques or nearest.first > own.stop + 2:
            self.claim_all(subjects, link, self.phrases.of([word]))
        for relation, target in obliques:
            self.claim_all(subjects, relation, [target])
        return 0

    @cython.cfunc
    def obliques(self, word: cython.int, verb: _Phrase) -> list[Any]:
        """Return a relation and an object for each prepositional phrase and each time."""
        parse = self.parse
        child: cython.int
        found = []
        for child in parse.below(word, "obl", "obl:unmarked", "obl:tmod", "obl:agent"):
            if parse.relation(child) == "obl:agent" and not _is_time(parse, child):
                continue  # But "closed by May" has no agent.
            preposition = parse.marker(child, "case")
            if not preposition:  # It may follow, as in "a year ago".
                following = " ".join([parse.word(each) for each in parse.below(child, "case")])
                preposition = following or "(time)" * _is_time(parse, child)
            if (
                preposition
                and not preposition.startswith(_NOT_ARGUMENTS)
                and not (parse.word(child) in _ASIDES and not parse.has(child, "det", "nmod"))
                and not (is_never(parse, child) or is_view(parse, child))
            ):
                relation = verb.followed(preposition)
                for target in self.phrases.of([child]):
                    found.append((relation, target))
        return found

    @cython.cfunc
    def verbal(self, word: cython.int) -> cython.int:
        parse, phrases = self.parse, self.phrases
        results: list[int] = []
        for each in parse.below(word, "ccomp", "xcomp"):
            if parse.relation(each) == "ccomp" or parse.tag(each) == "VERB":
                return 0  # The clause below has this one as its context.
            if not parse.has(each, "cop"):
                results.append(each)
        subjects = phrases.of(parse.subjects(word))
        if not subjects or parse.has(word, "expl"):
            return 0
        objects, action = phrases.of(_objects(parse, word)), parse.lemma(word).lower()
        if parse.is_passive(word):
            agents = [each for each in parse.below(word, "obl:agent") if not _is_time(parse, each)]
            if agents and not objects:
                subjects, objects = phrases.of(agents), subjects
            else:
                action = f"be {parse.word(word)}"
        for each in parse.below(word, "compound:prt"):
            action = f"{action} {parse.word(each)}"
        recipients = parse.below(word, "iobj")
        if not objects and results:
            objects, results = phrases.of(results), []
        elif not objects and recipients:
            objects, recipients = phrases.of(recipients), []
        if not objects and action in ("say", "add", "state"):
            return 0
        verb, nothing = _phrase(action, word, word + 1), _phrase("", word + 1, word + 1)
        held: _Phrase
        extras = []
        for held in objects[:8] or [nothing]:
            whole = verb.followed(held.text)
            whole.negated, whole.contexts = held.negated, held.contexts
            extras += self.obliques(word, whole)
            for each in phrases.of(results) if results else ():
                extras.append((whole, each))
            for each in phrases.of(recipients) if recipients else ():
                extras.append((whole.followed("to"), each))
        if extras:
            self.limited = verb
        elif not objects and self.intransitive:
            objects = [nothing]
        if len(subjects) > 1 and "respectively" in parse.words[word : parse.extent(word)[1]]:
            if not len(extras) == len(subjects) > len(objects):
                extras = [(verb, each) for each in objects]
            for place in range(len(subjects) if len(extras) == len(subjects) else 0):
                self.claim(subjects[place], extras[place][0], extras[place][1])
            return 0
        if not results:
            self.claim_all(subjects, verb, objects)
        for subject in subjects:
            for relation, target in extras:
                self.claim(subject, relation, target)
        return 0


@cython.cfunc
def _limits(parse: Branches, word: cython.int) -> tuple[Any, ...]:
    """Denying `sold it on Monday` does not deny `sold it`."""
    limits = []
    for each in parse.below(word, "obl", "obl:unmarked", "obl:tmod"):
        if not is_never(parse, each):
            first, stop = parse.extent(each)
            limits.append(parse.text(first, stop))
    return context("scope", ", ".join(limits)) if limits else ()


@cython.cfunc
def _is_time(parse: Branches, word: cython.int) -> cython.bint:
    return parse.entity(word).endswith(("DATE", "TIME")) or parse.lemma(word) == "end"


@cython.cfunc
def _objects(parse: Branches, word: cython.int) -> list[int]:
    if found := parse.below(word, "obj"):
        return found[1:] if len(found) > 1 and is_content(parse, word) else found
    head, relation = parse.head(word), parse.relation(word)
    if relation == "conj" and head >= 0:  # "Sam bought and sold the car"
        return [each for each in parse.below(head, "obj") if each > word]
    for other in parse.below(word, "conj"):
        if other == word + 2 and parse.penn(other) == parse.penn(word) != "VBN":
            return parse.below(other, "obj")
    if relation == "acl:relcl" and head >= 0 and not parse.has(word, "xcomp", "nsubj:pass"):
        first = parse.extent(word)[0]  # "the car Sam bought"
        is_gapped = not parse.penn(first).startswith("W") and parse.tag(first) != "ADP"
        if is_gapped and parse.lemma(head) not in _NO_OBJECTS:
            return [head]
    return []
