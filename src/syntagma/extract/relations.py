"""Subject-relation-object triples, read off dependency trees."""

from collections.abc import Iterator
from itertools import product

from syntagma.core.errors import LimitError
from syntagma.core.garbage import collector_paused
from syntagma.doc import Sentence
from syntagma.extract.contexts import (
    SUBJECTS,
    Context,
    Scopes,
    is_content,
    is_never,
    is_view,
)
from syntagma.extract.parses import Parse, Text, analysed
from syntagma.extract.phrases import PRONOUN, Phrase, Phrases
from syntagma.extract.results import Source, Triple, Triples

MOST_IN_A_CLAUSE = 10_000

_OBLIQUES = ("obl", "obl:unmarked", "obl:tmod")
_SUBJECT_CONTROL = frozenset(["promise", "vow", "swear"])
_OBJECT_CONTROL = ("from", "into", "of")  # "kept Sam from going"
_QUOTED = (Context("reported", "in quotes"),)
_ASIDES = frozenset(
    "short fact example instance course addition general turn particular least".split()
)
_NOT_ARGUMENTS = ("according to", "in case", "subject to")


Claims = Iterator[tuple[Phrase, Phrase, Phrase]]


def triples(text: Text, *, pronouns: bool = True, intransitive: bool = False) -> Triples:
    """Return who does what to whom, in a string, a `Doc` or a sentence.

    A passive with an agent is made active. Pronouns give way to their antecedents, unless
    `pronouns` is false or a `Doc` lacks the `coref` layer. With `intransitive`, a clause with
    nothing but a subject gives a triple whose object is empty.

    >>> list(triples("Police say that the car was not stolen by Sam."))
    [(Sam; not steal; the car) [reported: Police say]]
    """
    resolves = pronouns and isinstance(text, str) and bool(PRONOUN.search(text))
    span = analysed(text, ["coref"] * resolves)
    with collector_paused():
        reader = _Reader(Parse(span), pronouns, intransitive)
        found = reader.read()
    if len(span) < len(reader.parse.words):
        found = [each for each in found if span.start <= each.source.relation.start < span.end]
    return Triples(found)


class _Reader:
    def __init__(self, parse: Parse, pronouns: bool, intransitive: bool) -> None:
        self.parse, self._intransitive = parse, intransitive
        self._phrases = Phrases(parse, pronouns)

    def read(self) -> list[Triple]:
        parse = self.parse
        upos, relations = parse.upos, parse.relations
        copular = {head for head, each in zip(parse.heads, relations, strict=True) if each == "cop"}
        found: dict[object, Triple] = {}
        for number, (first, stop) in enumerate(parse.sentences, parse.first_sentence):
            scopes, sentence = Scopes(parse, first, stop), Sentence(parse.columns, number)
            for word in range(first, stop):
                relation = relations[word]
                if upos[word] == "VERB" and relation not in ("amod", "case", "compound"):
                    claims = self._verbal(word)
                elif relation == "appos":
                    claims = self._apposition(word)
                elif word in copular:
                    claims = self._copular(word)
                else:
                    continue
                for triple in self._placed(word, claims, scopes, sentence):
                    found.setdefault((number, triple[:5]), triple)
        return list(found.values())

    def _placed(
        self, word: int, claims: Claims, scopes: Scopes, sentence: Sentence
    ) -> Iterator[Triple]:
        parse, span = self.parse, self.parse.span
        for count, (subject, relation, target) in enumerate(claims):
            if count > MOST_IN_A_CLAUSE:
                cause = f"one clause gives over {MOST_IN_A_CLAUSE:,} triples"
                raise LimitError(cause, at=f"sentence {sentence.number + 1}", fix="Split its lists")
            negated, outer, own = scopes.status(word)
            context = outer + own + subject.context + relation.context + target.context
            negated ^= subject.negated or relation.negated or target.negated
            if context:
                idle = "alternative" if negated else "scope"
                context = tuple([each for each in dict.fromkeys(context) if each.kind != idle])
            if not context or all(each.kind != "reported" for each in context):
                context += scopes.source(word) or _QUOTED * parse.quoted[word]
            source = Source(
                span(*subject.bounds), span(*relation.bounds), span(*target.bounds), sentence
            )
            yield Triple(subject.text, relation.text, target.text, negated, context, source)

    def _subjects(self, word: int) -> list[int]:
        """Return a clause's subject, or the word that it borrows for one."""
        parse = self.parse
        while not (found := parse.below(word, *SUBJECTS)):
            head, relation = parse.heads[word], parse.relations[word]
            if head < 0 or parse.below(word, "csubj", "expl"):
                break
            if relation == "acl":
                return [] if parse.marker(word, "mark") else [head]
            if relation == "xcomp" and parse.lemmas[head] not in _SUBJECT_CONTROL:
                if objects := parse.below(head, "obj", "iobj"):
                    return objects[:1]
            elif relation == "advcl" and parse.marker(word, "mark") in _OBJECT_CONTROL:
                if objects := parse.below(head, "obj", "nsubj:pass"):
                    return objects[:1]
            elif relation == "advcl" and word > head and self._hides_its_doer(head):
                break  # In "it was built to last" and "to house troops", the doers differ.
            if relation not in ("conj", "xcomp", "advcl"):
                break
            word = head
        return found[-1:]

    def _is_time(self, word: int) -> bool:
        parse = self.parse
        return parse.entities[word].endswith(("DATE", "TIME")) or parse.lemmas[word] == "end"

    def _hides_its_doer(self, word: int) -> bool:
        return self._is_passive(word) or bool(self.parse.below(word, "iobj"))

    def _apposition(self, word: int) -> Claims:
        parse = self.parse
        head = parse.heads[word]
        kinds = [parse.upos[head], parse.upos[word]]
        dated = any(parse.entities[each].endswith("DATE") for each in (head, word))
        if parse.words[parse.extent(word)[0]] in ("not", "such", "especially", "including"):
            return
        if dated or "NOUN" not in kinds or not {*kinds} <= {"NOUN", "PROPN"}:
            return
        if kinds == ["NOUN", "NOUN"] and not parse.below(word, "det", "nmod:poss"):
            return  # Without an article, it is more often an item of a list.
        named, described = self._phrases.of([word]), [self._phrases.one(head)]
        if kinds[1] != "PROPN":
            named, described = described, named
        link = Phrase("be", (word, word))
        yield from product(named, [link], described)

    def _copular(self, word: int) -> Claims:
        parse = self.parse
        subjects = self._phrases.of(self._subjects(word))
        if parse.below(word, "expl", "xcomp", "ccomp") or not subjects:
            return
        copula = parse.below(word, "cop")[0]
        link = Phrase(f"be {parse.marker(word, 'case')}".strip(), (copula, copula + 1))
        own = self._phrases.one(word)
        obliques = list(self._obliques(word, link._replace(text=f"{link.text} {own.text}")))
        if (
            parse.upos[word] != "ADJ"
            or not obliques
            or obliques[0][1].bounds[0] > own.bounds[1] + 2
        ):
            yield from product(subjects, [link], self._phrases.of([word]))
        for relation, target in obliques:
            yield from product(subjects, [relation._replace(negated=own.negated)], [target])

    def _obliques(self, word: int, verb: Phrase) -> Iterator[tuple[Phrase, Phrase]]:
        parse = self.parse
        deadlines = filter(self._is_time, parse.below(word, "obl:agent"))  # "closed by May"
        for child in (*parse.below(word, *_OBLIQUES), *deadlines):
            preposition = parse.marker(child, "case") or " ".join(
                parse.words[each] for each in parse.below(child, "case")
            )
            if not preposition and self._is_time(child):
                preposition = "(time)"
            aside = parse.words[child] in _ASIDES and not parse.below(child, "det", "nmod")
            aside |= is_never(parse, child) or is_view(parse, child)
            if preposition and not aside and not preposition.startswith(_NOT_ARGUMENTS):
                for target in self._phrases.of([child]):
                    yield Phrase(f"{verb.text} {preposition}", *verb[1:]), target

    def _is_passive(self, word: int) -> bool:
        parse = self.parse
        if parse.below(word, "aux:pass", "nsubj:pass", "obl:agent"):
            return parse.xpos[word] != "VBD" or bool(
                parse.below(word, "aux:pass", "aux", "obl:agent")
            )
        if parse.xpos[word] != "VBN" or parse.below(word, "aux", "nsubj", "obj"):
            return False
        while parse.relations[word] == "conj":
            word = parse.heads[word]
        return bool(parse.below(word, "aux:pass")) or not parse.below(word, "aux", "nsubj")

    def _objects(self, word: int) -> list[int]:
        parse = self.parse
        if found := parse.below(word, "obj"):
            return found[1:] if found[1:] and is_content(parse, word) else found
        head, relation = parse.heads[word], parse.relations[word]
        if relation == "conj":  # "Sam bought and sold the car"
            return [each for each in parse.below(head, "obj") if each > word]
        for other in parse.below(word, "conj"):
            if other == word + 2 and parse.xpos[other] == parse.xpos[word] != "VBN":
                return parse.below(other, "obj")
        if relation == "acl:relcl" and not parse.below(word, "ccomp", "xcomp", "nsubj:pass"):
            first = parse.extent(word)[0]  # "the car Sam bought"
            gapped = parse.xpos[first][:1] != "W" and parse.upos[first] != "ADP"
            if gapped and parse.lemmas[head] not in ("time", "way", "day", "year", "reason"):
                return [head]
        return []

    def _verbal(self, word: int) -> Claims:
        parse = self.parse
        subjects = self._phrases.of(self._subjects(word))
        if not subjects or parse.below(word, "expl"):
            return
        particles = [parse.words[each] for each in parse.below(word, "compound:prt")]
        verb = Phrase(" ".join([parse.lemmas[word].lower(), *particles]), (word, word + 1))
        objects = self._phrases.of(self._objects(word))
        if self._is_passive(word):
            agents = [each for each in parse.below(word, "obl:agent") if not self._is_time(each)]
            if agents and not objects:
                subjects, objects = self._phrases.of(agents), subjects
            else:
                verb = verb._replace(text=" ".join(["be", parse.words[word], *particles]))
        results = [
            each
            for each in parse.below(word, "xcomp")
            if parse.upos[each] != "VERB" and not parse.below(each, "cop")
        ]
        recipients = parse.below(word, "iobj")
        if not objects and results:
            objects, results = self._phrases.of(results), []
        elif not objects:
            objects, recipients = self._phrases.of(recipients), []
        governs = parse.below(word, "ccomp") or any(
            parse.upos[each] == "VERB" for each in parse.below(word, "xcomp")
        )
        if governs or (not objects and verb.text in ("say", "add", "state")):
            return  # The clause below has this one as its context.
        extras: list[tuple[Phrase, Phrase]] = []
        for held in objects[:8] or [Phrase("", (word + 1, word + 1))]:
            whole = Phrase(f"{verb.text} {held.text}".strip(), verb.bounds, *held[2:])
            extras += self._obliques(word, whole)
            if results:
                extras += product([whole], self._phrases.of(results))
            if recipients:
                giving = whole._replace(text=f"{whole.text} to")
                extras += product([giving], self._phrases.of(recipients))
        if extras:  # Denying "sold it on Monday" does not deny "sold it".
            limits = [
                parse.text(*parse.extent(each))
                for each in parse.below(word, *_OBLIQUES)
                if not is_never(parse, each)
            ]
            verb = Phrase(*verb[:3], (Context("scope", ", ".join(limits)),) * bool(limits))
        if not objects and not extras and self._intransitive:
            objects = [Phrase("", (word + 1, word + 1))]
        if len(subjects) > 1 and "respectively" in parse.words[word : parse.extent(word)[1]]:
            ends = (
                extras
                if len(extras) == len(subjects) > len(objects)
                else [(verb, o) for o in objects]
            )
            if len(ends) == len(subjects):
                yield from ((subject, *end) for subject, end in zip(subjects, ends, strict=True))
            return
        if not results:
            yield from product(subjects, [verb], objects)
        yield from ((subject, *extra) for subject in subjects for extra in extras)
