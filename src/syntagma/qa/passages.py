"""A passage's parse, with what its pronouns stand for and who does what in each clause."""

from functools import lru_cache

from syntagma.extract._kernels.scopes import Scopes
from syntagma.extract.parses import SUBJECTS, Parse
from syntagma.pipeline import analyze
from syntagma.qa import vocabulary as en
from syntagma.qa.candidates import Candidate, candidates
from syntagma.qa.questions import forms_of

_PERSONS = dict.fromkeys(("he", "she", "his", "her", "him"), en.Kind.PERSON)


class Passage:
    def __init__(self, text: str) -> None:
        self.text = text
        self.doc = doc = analyze(text, "en", ["default", "coref"])
        self.parse = parse = Parse(doc)
        self.forms = [forms_of(parse, word) for word in range(len(parse.words))]
        self.scopes = Scopes(parse)
        self.candidates: list[list[Candidate]] = [
            candidates(parse, *bounds) for bounds in parse.sentences
        ]
        self.antecedents: dict[int, range] = {}
        for word in range(len(parse.words)):
            if (head := self._antecedent(word)) is not None:
                self.antecedents[word] = self.antecedents.get(head) or self._named(head)

    def _antecedent(self, word: int) -> int | None:
        """Go by coreference or, where it is silent, by the subject of an earlier sentence."""
        parse = self.parse
        is_pronoun = parse.xpos[word] in ("PRP", "PRP$")
        is_definite = parse.upos[word] == "NOUN" and parse.marker(word, "det") in ("the", "this")
        if not (is_pronoun or is_definite):
            return None
        if (found := self.doc[word].antecedent) and found.root.index < word:
            return found.root.index
        kind = (
            en.BY_NOUN.get(parse.lemmas[word]) if is_definite else _PERSONS.get(parse.words[word])
        )
        if kind not in en.LABELS or parse.below(word, "nmod", "compound", "appos", "acl:relcl"):
            return None
        number = parse.sentence_of(word)
        for first, stop in reversed(parse.sentences[max(number - 2, 0) : number]):
            for other in range(first, stop):
                is_name = parse.upos[other] == "PROPN" and parse.relations[other] in SUBJECTS
                if is_name and parse.entities[other][2:] in (en.LABELS[kind], ""):
                    return other
        return None

    def _named(self, head: int) -> range:
        """Return a phrase or, as in `a girl called Lily`, the name that it is given."""
        parse = self.parse
        names = [each for each in self._names_of(head) if parse.upos[each] == "PROPN"]
        if names and parse.upos[head] != "PROPN":
            return range(*parse.phrase(names[0], base=True))
        return range(*parse.phrase(head, base=True))

    def _names_of(self, head: int) -> list[int]:
        parse = self.parse
        verbs = [verb for verb in parse.below(head, "acl") if parse.lemmas[verb] in en.NAMING]
        given = [each for verb in verbs for each in parse.below(verb, "xcomp", "obj")]
        return parse.below(head, "appos") + given

    def arguments(self, verb: int) -> dict[str, list[int]]:
        """Return the heads of a verb's `subject`, `object` and prepositions, as in the active."""
        parse = self.parse
        found: dict[str, list[int]] = {"subject": [], "object": []}
        is_passive = parse.is_passive(verb)
        found["object" if is_passive else "subject"] += self._subjects(verb)
        for child in parse.children[verb]:
            relation, mark = parse.relations[child], parse.marker(child, "case")
            if relation in ("obj", "ccomp", "xcomp"):
                found["object"].append(child)
            elif relation == "iobj":
                found.setdefault("to", []).append(child)
            elif relation.startswith(("obl", "nmod", "adv")):
                found.setdefault(mark or parse.marker(child, "mark"), []).append(child)
                if mark == "by" and (is_passive or parse.upos[verb] == "NOUN"):
                    found["subject"].append(child)
        if parse.relations[verb] == "acl:relcl" and not is_passive and not found["object"]:
            found["object"] += {parse.heads[verb]} - set(found["subject"])
        return {
            role: [same for head in heads for same in self.aliases(head)]
            for role, heads in found.items()
        }

    def _subjects(self, verb: int) -> list[int]:
        """A modifier with no subject of its own is taken to be about its noun."""
        parse = self.parse
        is_modifier = parse.relations[verb] in ("acl", "acl:relcl", "amod")
        found = parse.subjects(verb) or parse.below(verb, "csubj")
        return found or [parse.heads[verb]] * is_modifier

    def aliases(self, head: int) -> list[int]:
        """Return a word, and the heads of the phrases that are joined to it or mean the same."""
        parse = self.parse
        if (noun := parse.referent(head)) >= 0:
            head = noun
        found = parse.conjuncts(head)
        if parse.relations[head] == "appos":
            found.append(parse.heads[head])
        if parse.below(head, "cop"):
            found += parse.below(head, *SUBJECTS)
        return found + [
            each for word in found for each in self._names_of(word) + parse.below(word, "flat")
        ]

    def distances(self, word: int) -> dict[int, float]:
        """Return how far each word of the sentence is from one, in the tree."""
        parse, found, waiting = self.parse, {word: 0.0}, [word]
        for at in waiting:
            for other in (parse.heads[at], *parse.children[at]):
                if other >= 0 and other not in found:
                    relation = parse.relations[at if other == parse.heads[at] else other]
                    is_close = relation in ("appos", "flat", "compound", "conj")
                    found[other] = found[at] + (0.5 if is_close else 1)
                    waiting.append(other)
        return found


# Questions tend to come several to a text.
read = lru_cache(128)(Passage)
