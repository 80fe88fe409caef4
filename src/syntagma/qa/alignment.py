"""A question's words, set beside those of one sentence."""

from collections.abc import Iterator
from functools import cached_property

from syntagma.extract.parses import Parse
from syntagma.qa import vocabulary as en
from syntagma.qa.passages import Passage
from syntagma.qa.questions import ANALYZER, Question, forms_of, is_content
from syntagma.understand.boxes import Kind as Class
from syntagma.understand.lexicon import Lexicon

# Words of the passage, and how surely each means a word of the question.
Matches = dict[int, float]

_CLASSES = {"NOUN": Class.NOUN, "PROPN": Class.NOUN, "VERB": Class.VERB, "ADJ": Class.QUALITY}
_EARLIER, _ELSEWHERE = 0.4, 0.15  # The worth of a word that is only in another sentence.


def _likeness(asked: Parse, word: int, passage: Passage, lexicon: Lexicon) -> Matches:
    parse, forms = passage.parse, forms_of(asked, word)
    lemma, kind = asked.lemmas[word].lower(), _CLASSES.get(asked.upos[word])
    is_open = kind is not None and lemma not in en.LIGHT
    kin = lexicon.relatives(lemma, kind) if kind and is_open else ()
    family = {ANALYZER.term(each)[0] for each in kin}
    alike = en.ALIKE.get(lemma, frozenset())
    found = {}
    for other, own in enumerate(passage.forms):
        if not forms.isdisjoint(own):
            found[other] = 1.0
        elif kind and (theirs := _CLASSES.get(parse.upos[other])):
            text = parse.lemmas[other].lower()
            are_names = parse.upos[other] == asked.upos[word] == "PROPN"  # Austria, Australia.
            is_kin = not family.isdisjoint(own) or (_share_a_root(lemma, text) and not are_names)
            if is_kin or text in alike:
                found[other] = 0.8
            elif (
                (
                    is_open
                    and kind is theirs
                    and "PROPN" not in (parse.upos[other], asked.upos[word])
                )
                and text not in en.LIGHT
                and lexicon.implies(text, lemma, kind)
            ):
                found[other] = 0.7
    for pronoun, named in passage.antecedents.items():
        if best := max((found.get(each, 0) for each in named), default=0):
            found.setdefault(pronoun, 0.9 * best)
    return found


def _share_a_root(word: str, other: str) -> bool:
    size = max(6, min(len(word), len(other)) - 2)
    return word[:size] == other[:size] and abs(len(word) - len(other)) < 5 and word.isalpha()


class Alignment:
    """`matches` holds, for each keyword of the question, the sentence's words that mean it."""

    def __init__(
        self,
        question: Question,
        passage: Passage,
        number: int,
        everywhere: dict[int, Matches],
        weights: dict[int, float],
    ) -> None:
        self.question, self.passage, self.number = question, passage, number
        self.everywhere, self.weights = everywhere, weights
        self.first, self.stop = passage.parse.sentences[number]
        self.matches = {
            word: {at: worth for at, worth in found.items() if self.first <= at < self.stop}
            for word, found in everywhere.items()
        }
        self.matched = {at for found in self.matches.values() for at in found}
        self.repeated = {at for own in self.matches.values() for at in own if own[at] > 0.85}

    def context(self, word: int) -> float:
        """Return the worth of a keyword that this sentence lacks."""
        earlier = self.passage.parse.sentences[max(self.number - 1, 0)][0]
        found = self.everywhere[word].items()
        return max(
            (w * (_EARLIER if earlier <= at < self.first else _ELSEWHERE) for at, w in found),
            default=0,
        )

    @cached_property
    def support(self) -> float:
        """The share of the question's weight that the sentence has, with a little for context."""
        return sum(
            weight * max(self.matches[word].values(), default=self.context(word))
            for word, weight in self.weights.items()
        )

    @cached_property
    def pairs(self) -> float:
        """The share of the question's neighbouring words that are neighbours here too."""
        asked, parse = self.question.parse, self.passage.parse
        links = {(word, asked.heads[word]) for word in self.matches} | {
            (word, word + 1) for word in self.matches
        }
        kept = [
            any(
                b in (a + 1, parse.heads[a]) or a == parse.heads[b]
                for a in self.matches[word]
                for b in self.matches[other]
            )
            for word, other in links
            if other in self.matches
        ]
        return sum(kept) / (len(kept) + 1)

    @cached_property
    def verbs(self) -> dict[int, dict[str, list[int]]]:
        """The words that mean the question's main verb, with their arguments."""
        verb, parse = self.question.verb, self.passage.parse
        if verb is None:
            return {}
        lemma = self.question.parse.lemmas[verb]
        same = (w for w in range(self.first, self.stop) if parse.lemmas[w] == lemma)
        found = self.matches.get(verb) or [word for word in same if parse.upos[word] == "VERB"]
        return {word: self.passage.arguments(word) for word in found}

    def is_new(self, word: int) -> bool:
        """Say whether a word tells something that the question did not."""
        parse = self.passage.parse
        is_empty = parse.lemmas[word] in en.EMPTY
        return is_content(parse, word) and word not in self.repeated and not is_empty


def align(question: Question, passage: Passage, lexicon: Lexicon) -> Iterator[Alignment]:
    """Yield each sentence's alignment. A word that is in many of them weighs less."""
    everywhere = {
        each.word: _likeness(question.parse, each.word, passage, lexicon)
        for each in question.keywords
    }
    weights = {}
    for each in question.keywords:
        spread = len({passage.parse.sentence_of(at) for at in everywhere[each.word]})
        weights[each.word] = each.weight / max(spread, 1) ** 0.5
    total = sum(weights.values())
    weights = {word: weight / total for word, weight in weights.items()}
    for number in range(len(passage.parse.sentences)):
        yield Alignment(question, passage, number, everywhere, weights)
