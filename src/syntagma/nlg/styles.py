"""Word choice, and the settings that give a speaker a personality."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.nlg.aggregation import is_statement
from syntagma.nlg.agreement import gender
from syntagma.nlg.checks import check_all, check_setting
from syntagma.nlg.phrases import NP, PP, Adjective, Clause, Coordination, Part, Series
from syntagma.nlg.realiser import SPELLINGS, main_clause


@dataclass(frozen=True, kw_only=True)
class Style:
    """How a speaker talks. The rates, from 0 to 1, are the chance in each sentence."""

    formality: float = 0.5  # Picks among the words of a lexicon.
    variety: float = 0  # The rate at which another word that fits is taken.
    hedges: float = 0
    emphasis: float = 0
    fillers: float = 0
    exclamations: float = 0
    contractions: bool = False
    spelling: str = "british"
    pronouns: bool = True
    predicates: int = 2  # The most verbs that aggregation gives one subject.
    items: int = 6  # The most things that it puts in one list.

    def __post_init__(self) -> None:
        for name in ("formality", "variety", "hedges", "emphasis", "fillers", "exclamations"):
            rate = getattr(self, name)
            if not (isinstance(rate, int | float) and 0 <= rate <= 1):
                raise ArgumentError(f"{name} is {rate!r}", fix="Give from 0 to 1")
        check_setting("spelling", self.spelling, SPELLINGS)
        check_count("predicates", self.predicates)
        check_count("items", self.items)


STYLES = {
    "neutral": Style(),
    "formal": Style(formality=1, predicates=3),
    "casual": Style(formality=0, contractions=True, fillers=0.25, variety=0.3),
    "extravert": Style(
        formality=0.2, contractions=True, emphasis=0.35, exclamations=0.5, predicates=3, variety=0.5
    ),
    "introvert": Style(formality=0.7, hedges=0.4, predicates=1),
    "plain": Style(formality=0.3, pronouns=False, predicates=1, items=1),
}
_HEDGES = ("I think", "it seems that", "perhaps", "as far as I know,")
_FILLERS = ("well,", "you know,", "anyway,", "actually,")
_EMPHATICS = ("really", "definitely", "certainly")


class Word(NamedTuple):
    """One way to say a concept. `when` is given the phrase that the word would head."""

    text: str
    formality: float = 0.5
    when: Callable[[Any], bool] | None = None


Lexicon = Mapping[str, str | Word | Sequence[str | Word]]
_HEADS = {Clause: "verb", NP: "noun", Adjective: "word"}
_BELOW = {
    Clause: ("subject", "object", "recipient", "complement", "modifiers", "front"),
    NP: ("adjectives", "modifiers", "owner", "relative"),
    PP: ("object",),
    Adjective: ("than",),
    Coordination: ("items",),
    Series: ("items",),
}


def read_lexicon(lexicon: Lexicon) -> dict[str, list[Word]]:
    if not isinstance(lexicon, Mapping):
        raise ArgumentTypeError("the lexicon is not a mapping", fix='Write {"buy": ["get", "buy"]}')
    return {
        concept: [
            each if isinstance(each, Word) else Word(each)
            for each in check_all("lexicon", entry, str | Word, "text or a Word")
        ]
        for concept, entry in lexicon.items()
    }


class Stylist:
    """Makes the choices of one text."""

    def __init__(self, style: Style, lexicon: Mapping[str, list[Word]], seed: int) -> None:
        self.style, self.lexicon, self.rng = style, lexicon, random.Random(seed)
        self.last = ""
        self.nouns: dict[str, str] = {}  # A thing that changed its noun would seem another thing.

    def worded(self, phrase: Any) -> Any:
        if isinstance(phrase, tuple):
            return tuple(map(self.worded, phrase))
        if not self.lexicon or type(phrase) not in _BELOW:
            return phrase
        changes = {name: self.worded(getattr(phrase, name)) for name in _BELOW[type(phrase)]}
        head = _HEADS.get(type(phrase))
        if head and (concept := getattr(phrase, head)) in self.lexicon:
            changes[head] = self._word(concept, phrase)
        if isinstance(phrase, NP):
            changes["gender"] = gender(phrase)
        return phrase.replace(**changes)

    def _word(self, concept: str, phrase: Part) -> str:
        words = self.lexicon[concept]
        specific = [each for each in words if each.when and each.when(phrase)]
        fitting = specific or [each for each in words if not each.when] or [Word(concept)]
        best = min(fitting, key=lambda each: abs(each.formality - self.style.formality))
        word = (self.rng.choice(fitting) if self._happens(self.style.variety) else best).text
        return (
            self.nouns.setdefault(concept, word)
            if isinstance(phrase, NP) and not specific
            else word
        )

    def _happens(self, rate: float) -> bool:
        return self.rng.random() < rate

    def _fresh(self, options: Sequence[str]) -> str:
        self.last = self.rng.choice([each for each in options if each != self.last])
        return self.last

    def coloured(self, sentence: Part) -> tuple[Part, bool]:
        """Return a sentence with at most one marker of personality, and whether to exclaim it."""
        clause = main_clause(sentence)
        if not clause or not is_statement(clause):
            return sentence, False
        can_open = not (isinstance(sentence, Series) or clause.front)
        if can_open and self._happens(self.style.hedges):
            return Series((self._fresh(_HEDGES), sentence)), False
        if not (clause.adverb or clause.negated) and self._happens(self.style.emphasis):
            stressed = clause.replace(adverb=self._fresh(_EMPHATICS))
            if isinstance(sentence, Coordination | Series):
                sentence = sentence.replace(
                    items=[stressed if x is clause else x for x in sentence.items]
                )
            else:
                sentence = stressed
        elif can_open and self._happens(self.style.fillers):
            sentence = Series((self._fresh(_FILLERS), sentence))
        return sentence, self._happens(self.style.exclamations)
