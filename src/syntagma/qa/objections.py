"""Reasons why the best candidate of a sentence may still be no answer."""

from syntagma.extract._kernels.scopes import is_nobody
from syntagma.extract.parses import SUBJECTS
from syntagma.extract.results import Context
from syntagma.qa import vocabulary as en
from syntagma.qa.alignment import Alignment
from syntagma.qa.candidates import Candidate
from syntagma.qa.questions import NOUNS, Keyword
from syntagma.qa.vocabulary import Kind

SHORT = 4  # Keywords. A question with no more is held to the sentence's exact structure.


class Objections:
    """Each method returns a reason against the candidate, or nothing."""

    def __init__(self, alignment: Alignment, candidate: Candidate) -> None:
        self.alignment, self.candidate = alignment, candidate
        self.question, self.passage = alignment.question, alignment.passage
        self.parse, self.asked = self.passage.parse, self.question.parse
        self.needed = [each for each in self.question.keywords if each.is_needed]
        self.verb = self._governor()

    def first(self, features: dict[str, float]) -> str:
        found = self.contrary() or self.lack() or self.other_verb() or self.other_role()
        return found or self.unlinked(features) or self.other_type(features)

    def contrary(self) -> str:
        """The sentence is about something else, or does not say that it is so."""
        found = self.denial() or self.doubt() or self.other_parts()
        found = found or self.other_names() or self.other_place() or self.other_one()
        if found or len(self.needed) >= SHORT:
            return found
        found = self.other_time() or self.other_degree() or self.other_dimension()
        return found or self.other_stuff() or self.moved()

    def other_time(self) -> str:
        """Where Tom lived is not where he lives."""
        asked, verb = self.asked, self.question.verb
        if verb is None or asked.lemmas[verb] not in en.LASTING:
            return ""
        is_over = self.verb in self.alignment.verbs and self.parse.xpos[self.verb] == "VBD"
        return "the sentence is about the past" * (is_over and self._asks_about_now())

    def _asks_about_now(self) -> bool:
        return "VBD" not in self.asked.xpos and not {"VBZ", "VBP"}.isdisjoint(self.asked.xpos)

    def moved(self) -> str:
        """`Where is Mary?` is not answered by a place that she has since left."""
        question, parse = self.question, self.parse
        if question.word != "where" or question.verb is not None or not self._asks_about_now():
            return ""
        mentions = [at for each in self.needed for at in self.alignment.everywhere[each.word]]
        has_moved = any(
            parse.relations[at] == "nsubj" and parse.lemmas[parse.heads[at]] in en.MOVING
            for at in mentions
            if at >= self.alignment.stop
        )
        is_left = parse.marker(self.candidate.head, "case") in ("from", "off", "out of")
        has_moved |= is_left and parse.lemmas[self.verb] in en.MOVING and not question.preposition
        return "it has since moved" * has_moved

    def other_degree(self) -> str:
        """`Older` is not `oldest`."""
        own = self.parse.xpos[self.alignment.first : self.alignment.stop]
        lacking = any(
            degree.isdisjoint(own) and not degree.isdisjoint(self.asked.xpos)
            for degree in ({"JJS", "RBS"}, {"JJR", "RBR"})
        )
        return "the sentence makes no such comparison" * (lacking and self.question.word == "who")

    def other_dimension(self) -> str:
        """A river's length is not its depth."""
        question, stop = self.question, self.candidate.stop
        ours = self.asked.words[question.stop - 1] if question.word == "how" else ""
        for theirs in self.parse.words[stop - 1 : stop + 1] if ours in en.DIMENSIONS else ():
            if en.DIMENSIONS.get(theirs) not in (None, en.DIMENSIONS[ours]):
                return f"the sentence has “{theirs}”, not “{ours}”"
        return ""

    def other_stuff(self) -> str:
        """The `two` of `two apples` is no number of pears."""
        question, parse, noun = self.question, self.parse, self.candidate.head
        focus = question.focus
        if question.word != "how" or focus is None or self.asked.lemmas[focus] in en.LIGHT:
            return ""
        noun = parse.heads[noun] if parse.relations[noun] == "nummod" else noun
        wholes = [each for each in parse.below(noun, "nmod") if parse.marker(each, "case") == "of"]
        counted = [each for each in [noun, *wholes] if parse.upos[each] == "NOUN"]
        is_measured = question.kind is not Kind.COUNT and not wholes
        if is_measured or not counted or not self.alignment.matched.isdisjoint(counted):
            return ""
        return f"it is an amount of “{parse.words[counted[-1]]}”"

    def other_one(self) -> str:
        """Lily's mother is not her father, and a girl's name is not that of her village."""
        asked, parse, matches = self.asked, self.parse, self.alignment.matches
        for word in (each.word for each in self.needed if not matches[each.word]):
            owners = asked.below(word, "nmod:poss") if asked.lemmas[word] in en.PEOPLE else []
            for at in (at for owner in owners for at in matches.get(owner, ())):
                if (
                    parse.relations[at] == "nmod:poss"
                    and parse.lemmas[parse.heads[at]] in en.PEOPLE
                ):
                    theirs, ours = parse.words[parse.heads[at]], asked.words[word]
                    return f"the sentence has “{theirs}”, not “{ours}”"
        verb = parse.heads[self.candidate.head]
        if len(self.needed) > 2 or verb < 0 or parse.relations[verb] != "acl":
            return ""
        is_naming = all({"name", "call"} & {*each} for each in (asked.lemmas, [parse.lemmas[verb]]))
        is_other = is_naming and parse.heads[verb] not in self.alignment.matched
        return f"it is the name of the {parse.words[parse.heads[verb]]}" * is_other

    def other_type(self, features: dict[str, float]) -> str:
        is_placed = self.parse.marker(self.candidate.head, "case") in ("in", "at", "on")
        is_placed &= len(self.needed) < SHORT
        if is_placed and self.question.word == "who" and self.question.role == "subject":
            return "it is no doer, but a place or a time"
        least = 0.25 if features["role"] == 1 else 0.45
        return "it is not of the type that is asked for" * (features["type"] < least)

    def unlinked(self, features: dict[str, float]) -> str:
        """`Who is Tom?` needs a sentence that says what he is, not one that only names him."""
        question, head = self.question, self.candidate.head
        is_bare = question.verb is None and len(self.needed) <= 2
        if not is_bare or question.kind not in (Kind.PERSON, Kind.THING):
            return ""
        is_linked = features["role"] or features["focus"] or features["neighbours"] > 0.5
        is_circular = question.stop == question.first + 1 and head in self.alignment.repeated
        is_circular &= self.parse.upos[head] != "PROPN" and bool(
            self.parse.below(head, "nmod:poss")
        )
        return "the sentence only mentions it" * (is_circular or not is_linked)

    def other_place(self) -> str:
        """What is under the bed is not on it."""
        for word in (each.word for each in self.needed if len(self.needed) <= 2):
            ours = self.asked.marker(word, "case")
            theirs = {self.parse.marker(at, "case") for at in self.alignment.matches[word]}
            is_plain = {ours, *theirs} <= en.PLAIN_PLACE_MARKS
            if theirs and ours not in theirs and {ours, *theirs} <= en.PLACE_MARKS and not is_plain:
                return f"the sentence has “{min(theirs)}”, not “{ours}”"
        return ""

    def _governor(self) -> int:
        """Return the verb that makes the candidate the answer: the question's own, if it can."""
        parse, word = self.parse, self.candidate.head
        for verb, arguments in self.alignment.verbs.items():
            if any(word in heads for heads in arguments.values()):
                return verb
        if self.candidate.shape in ("clause", "sentence") and parse.heads[word] >= 0:
            word = parse.heads[word]
        while parse.heads[word] >= 0 and not self._is_predicate(word):
            word = parse.heads[word]
        return word

    def _is_predicate(self, word: int) -> bool:
        is_verb = self.parse.upos[word] == "VERB" and self.parse.relations[word] != "amod"
        return is_verb or bool(self.parse.below(word, "cop"))

    def denial(self) -> str:
        parse, alignment, candidate = self.parse, self.alignment, self.candidate
        is_denied = self.passage.scopes.status(self.verb).negated or any(
            is_nobody(parse, each) for each in parse.below(self.verb, *SUBJECTS, "obj")
        )
        opening = parse.words[max(parse.extent(candidate.head)[0] - 1, 0) : candidate.first]
        is_denied |= not {"not", "neither", "nor", "instead", "without"}.isdisjoint(opening[-3:])
        before = parse.words[max(candidate.first - 2, 0) : candidate.first]
        if before[1:] in (["but"], ["except"]) and before[0] in en.UNIVERSAL:
            return "" if self.question.is_negated else "the sentence leaves it out"
        is_denied &= "but" not in opening[:2] or (
            self.verb < candidate.first and parse.relations[self.verb] == "conj"
        )
        if self.question.is_negated:
            is_negative = not en.NEGATIVES.isdisjoint(parse.words[alignment.first : alignment.stop])
            is_fit = is_denied or (is_negative and self.verb not in alignment.verbs)
            return "" if is_fit else "the sentence does not deny it"
        is_said = not en.NEGATORS.isdisjoint(parse.words[candidate.first : candidate.stop])
        return "the sentence denies it" if is_denied and not is_said else ""

    def doubt(self) -> str:
        status = self.passage.scopes.status(self.verb)
        return next(filter(None, map(self._doubt, status.outer + status.own)), "")

    def _doubt(self, context: Context) -> str:
        kind, words = context.kind, context.text.lower().replace("n't", " not").split()
        asked = self.asked
        if kind == "question":
            return "the sentence only asks it"
        if len(self.needed) <= 2 and self._is_imagined(kind, words):
            return f"the sentence does not say that it is so ({context.text})"
        if self.verb not in self.alignment.verbs or not words:
            return ""
        if kind in ("reported", "attitude") and not en.NEGATIVES.isdisjoint(words):
            return "" if self.question.is_negated else "the sentence denies it"
        is_fact = "MD" not in asked.xpos and ("VBD" in asked.xpos or "have" in asked.lemmas)
        is_open = kind in ("supposed", "condition") and words[0] in ("if", "unless")
        is_planned = kind == "attitude" and en.INTENTIONS.isdisjoint(asked.lemmas)
        is_planned &= self.parse.lemmas[self.parse.heads[self.verb]] in en.INTENTIONS
        is_unsure = kind in ("modal", "future") and words[0] in en.UNSURE
        if is_fact and (is_planned or ((is_open or is_unsure) and words[0] not in asked.words)):
            return f"the sentence does not say that it happened ({context.text})"
        return ""

    def _is_imagined(self, kind: str, words: list[str]) -> bool:
        """The clause is only thought or supposed, and the question does not ask for that."""
        asked = self.asked
        if kind == "reported":
            governor = self.parse.lemmas[self.parse.heads[self.verb]]
            return governor in en.IMAGINING and en.IMAGINING.isdisjoint(asked.lemmas)
        is_open = kind == "supposed" and words[:1] in (["if"], ["unless"])
        return is_open and self.verb in self.alignment.verbs and "MD" not in asked.xpos

    def _given(self, verb: int, role: str) -> list[int]:
        heads = self.passage.arguments(verb)[role]
        heads += self.parse.below(verb, "iobj") * (role == "object")
        return [w for w in heads if self.parse.upos[w] in NOUNS or w in self.passage.antecedents]

    def _parts(self) -> list[tuple[str, list[int]]]:
        """Return the subject and the object that the question names."""
        question, needed = self.question, {each.word for each in self.needed}
        parts = ("subject", question.subject), ("object", question.object)
        named = [(role, [w for w in words if w in needed]) for role, words in parts]
        return [(role, words) for role, words in named if words and role != question.role]

    def _found(self, words: list[int]) -> set[int]:
        """Return the words that match a phrase. `Her brother` is no match for `Asha`."""
        found = {at for word in words for at in self.alignment.matches[word]}
        is_owner = any(self.asked.relations[word] == "nmod:poss" for word in words)
        relations = self.parse.relations
        is_kin = [self.parse.lemmas[self.parse.heads[at]] in en.PEOPLE for at in found]
        pairs = zip(found, is_kin, strict=True)
        return {at for at, kin in pairs if is_owner or not (kin and relations[at] == "nmod:poss")}

    def other_parts(self) -> str:
        """The question's verb is there, but with another subject or object."""
        parse, verb = self.parse, self.verb
        is_unsure = parse.relations[verb] in ("advcl", "acl")  # Its subject is only inferred.
        is_unsure &= not parse.below(verb, *SUBJECTS) and len(self.needed) >= SHORT
        if verb not in self.alignment.verbs or parse.upos[verb] != "VERB" or is_unsure:
            return ""
        is_same = parse.lemmas[verb] == self.asked.lemmas[self.question.verb or 0]
        for role, words in self._parts():
            given, found = self._given(verb, role), self._found(words)
            if not given or any(at in range(*parse.extent(head)) for head in given for at in found):
                continue
            other = self._given(verb, "object" if role == "subject" else "subject")
            is_swapped = is_same and not found.isdisjoint(other)
            is_elsewhere = found and len(self.needed) > SHORT
            if is_swapped or not (is_elsewhere or self.candidate.head in given):
                return f"the {role} of “{parse.words[verb]}” is another"
        return ""

    def other_names(self) -> str:
        """The sentence has another year than the question, or a namesake."""
        asked, parse, alignment = self.asked, self.parse, self.alignment
        own = range(self.candidate.first, self.candidate.stop)
        spare = [w for w in range(alignment.first, alignment.stop) if w not in own]
        spare = [w for w in spare if w not in alignment.matched]
        for word in (each.word for each in self.needed if not alignment.matches[each.word]):
            rivals = []
            if en.YEAR.fullmatch(asked.words[word]):
                rivals = [w for w in spare if en.YEAR.fullmatch(parse.words[w])]
            elif asked.upos[word] in ("PROPN", "NUM", "ADJ"):
                rivals = [
                    at - side
                    for side in (1, -1)
                    for at, worth in alignment.matches.get(word + side, {}).items()
                    if worth == 1 and at - side in spare
                    if parse.upos[at - side] == asked.upos[word]
                    if asked.upos[word] != "ADJ" or self._exclude_each_other(word, at - side)
                    if parse.relations[at - side] != "nmod:desc"
                ]
            if rivals and len(self.needed) <= SHORT + 1:
                theirs, ours = parse.text(rivals[0], rivals[0] + 1), asked.text(word, word + 1)
                return f"the sentence has “{theirs}”, not “{ours}”"
        return ""

    def _exclude_each_other(self, word: int, other: int) -> bool:
        pair = frozenset([self.asked.lemmas[word], self.parse.lemmas[other]])
        return pair in en.OPPOSITES or pair <= en.ORDINALS or pair <= en.COLOURS

    def _is_missing(self, keyword: Keyword) -> bool:
        """One word of a name stands for all of it."""
        word, matches, tags = keyword.word, self.alignment.matches, self.asked.upos
        beside = [
            w for w in (word - 1, word + 1) if w in matches and tags[w] == tags[word] == "PROPN"
        ]
        return not any(matches[each] for each in (word, *beside))

    def lack(self) -> str:
        """Too much of the question is missing. The shorter it is, the less may be."""
        alignment, keywords = self.alignment, self.question.keywords
        # The `much` of `How much did it cost?` is never expected in the text.
        needed = self.needed or [each for each in keywords if each.offset] or keywords
        missing = [each for each in needed if self._is_missing(each)]
        here = sum(each.weight for each in needed if alignment.matches[each.word])
        here += sum(k.weight / 2 for k in keywords if k not in needed and alignment.matches[k.word])
        elsewhere = 0.6 if len(needed) < 3 else 0.25 if len(needed) == 3 else 0.1
        cost = sum(k.weight * (elsewhere if alignment.everywhere[k.word] else 1) for k in missing)
        if missing and cost > (here - 0.5 if here < 2 and len(needed) < SHORT else 1.5 * here):
            words = ", ".join(self.asked.text(each.word, each.word + 1) for each in missing)
            return f"the sentence lacks: {words}"
        return ""

    def other_verb(self) -> str:
        """All that the question names is in a plain clause, but with another verb."""
        question, parse, verb = self.question, self.parse, self.verb
        needed, parts = {each.word for each in self.needed}, self._parts()
        if question.verb not in needed or self.alignment.verbs:
            return ""
        named = {word for _, words in parts for word in words}
        is_plain = needed - named == {question.verb} and self._is_predicate(verb)
        if is_plain or (len(needed) <= SHORT and self.alignment.stop - self.alignment.first < 14):
            return (
                f"the sentence says “{parse.words[verb]}”, not “{self.asked.words[question.verb]}”"
            )
        return ""

    def other_role(self) -> str:
        """The question's verb is there, but the candidate goes with it otherwise, or not at all."""
        question, parse, verb, verbs = self.question, self.parse, self.verb, self.alignment.verbs
        lemma = self.asked.lemmas[question.verb or 0]
        same = [each for each in verbs if parse.lemmas[each] == lemma and self._is_predicate(each)]
        if not same or lemma in en.LIGHT or len(self.needed) > SHORT:
            return ""
        roles = {
            role for role, heads in verbs.get(verb, {}).items() if self.candidate.head in heads
        }
        if roles and verb in same and question.kind in (Kind.PERSON, Kind.THING):
            wanted = question.preposition or question.role
            alike = [group for group in en.PREPOSITIONS if wanted in group] or [frozenset([wanted])]
            is_other = all(roles.isdisjoint(group) for group in alike)
            return f"it has another role with “{parse.words[verb]}”" * is_other
        is_below = any(
            self.candidate.head in range(*parse.extent(head))
            for each in verbs.values()
            for heads in each.values()
            for head in heads
        )
        is_apart = verb not in verbs and not is_below and question.kind is not Kind.REASON
        return f"it does not go with “{parse.words[same[0]]}”" * is_apart
