"""The phrases that fill triples: conjuncts taken apart, and pronouns resolved."""

import re
from typing import NamedTuple

from syntagma.extract.contexts import NOBODY, Context, Contexts, is_nobody
from syntagma.extract.operators import NEGATORS
from syntagma.extract.parses import Parse

_RELATIVES = frozenset(["who", "whom", "which", "that"])
_UNIVERSAL = frozenset("all every everyone everybody everything both many".split())
_DENYING = frozenset(["not", "no", "nor", "neither", "zero", *NOBODY])
_NOT_ANY = [["even", "one"], ["a", "single"], ["one"], ["a"], ["even"]]
_THIRD_PERSON = frozenset("he him she her it they them himself herself itself themselves".split())
PRONOUN = re.compile(rf"(?i)\b(?:{'|'.join(sorted(_THIRD_PERSON))})\b")


class Phrase(NamedTuple):
    text: str
    bounds: tuple[int, int]
    negated: bool = False
    context: Contexts = ()


class Phrases:
    def __init__(self, parse: Parse, pronouns: bool) -> None:
        self.parse = parse
        self._pronouns = pronouns and "coref" in parse.columns.labels
        self._phrases: dict[int, list[Phrase]] = {}

    def _antecedent(self, word: int) -> int:
        """Return the noun that a relative pronoun stands for, or -1 if it stands for a clause."""
        parse = self.parse
        if parse.words[word] == "what" and parse.below(word, "acl:relcl"):
            return -1  # Alone, it says nothing.
        if parse.words[word] not in _RELATIVES:
            return word
        clause = parse.heads[word]
        while clause >= 0 and parse.relations[clause] in ("conj", "xcomp", "ccomp"):
            clause = parse.heads[clause]
        if clause >= 0 and parse.relations[clause] == "acl:relcl":
            return parse.antecedent(clause)
        return -1 if parse.words[word] == "which" else word

    def of(self, words: list[int]) -> list[Phrase]:
        """Return a phrase for each conjunct of each word."""
        found = []
        for word in words:
            if word not in self._phrases:
                self._phrases[word] = self._conjoined(word)
            found += self._phrases[word]
        return found

    def _conjoined(self, word: int) -> list[Phrase]:
        parse = self.parse
        if (noun := self._antecedent(word)) != word:
            return [] if noun < 0 else [self.one(noun)._replace(negated=False)]
        members = parse.conjuncts(word)
        if len(members) == 1:
            return [self.one(word)]
        phrases = [*map(self.one, members)]
        joiners = [parse.marker(each, "cc") for each in members]
        if parse.marker(word, "case") in ("between", "among"):
            bounds = phrases[0].bounds[0], phrases[-1].bounds[1]
            return [Phrase(parse.text(*bounds), bounds)]
        if "nor" in joiners or (phrases[0].negated and "or" in joiners):
            return [phrase._replace(negated=True) for phrase in phrases]
        if "or" in joiners:
            either = (Context("alternative", " or ".join(each.text for each in phrases)),)
            return [phrase._replace(context=either) for phrase in phrases]
        clause = word if parse.below(word, "cop") else parse.heads[word]
        denied = any(parse.words[each] in NEGATORS for each in parse.below(clause, "advmod"))
        opposed = ["rather than", "instead of", *["but"] * denied]  # "not a doctor but a nurse"
        return [
            phrase._replace(negated=phrase.negated or joiner in opposed)
            for phrase, joiner in zip(phrases, joiners, strict=True)
        ]

    def one(self, word: int) -> Phrase:
        parse = self.parse
        first, stop = bounds = parse.phrase(word)
        if parse.is_near(word, _DENYING) and (denied := self._denied(word, first, stop)):
            return denied
        if self._pronouns and parse.words[word] in _THIRD_PERSON:
            return Phrase(_resolved(parse, word) or parse.text(first, stop), bounds)
        if parse.words[first] == "whose" and first < word:
            clause = parse.heads[word]
            if clause >= 0 and parse.relations[clause] == "acl:relcl":
                owner = parse.text(*parse.phrase(parse.heads[clause], base=True))
                return Phrase(f"{owner}'s {parse.text(first + 1, stop)}", bounds)
        return Phrase(parse.text(first, stop), bounds)

    def _denied(self, word: int, first: int, stop: int) -> Phrase | None:
        """Read a phrase such as `not all dogs`, `not one dog` or `no dog`."""
        parse, bounds = self.parse, (first, stop)
        lowered = parse.words[word]
        opening = first + (parse.words[first] == "not" and first < word)
        if parse.words[opening] in _UNIVERSAL and parse.words[opening - 1 : opening] == ["not"]:
            text = parse.text(opening, stop)
            # If the "not" hangs on the clause, the clause is denied already.
            own = opening <= parse.heads[opening - 1] < stop and not parse.below(word, "cop")
            return Phrase(text, bounds, own, (Context("scope", f"not {text}"),))
        for words in _NOT_ANY:
            if parse.words[opening - 1 : opening + len(words)] == ["not", *words]:
                after = opening + len(words)
                text = parse.text(after, stop) if after < stop else ""
                text = f"any {text}".strip() if after > word else text
                # If the "not" hangs on the clause, the clause is denied already.
                own = opening <= parse.heads[opening - 1] < stop
                if not parse.below(word, "cop") and (own or parse.relations[word] == "nsubj"):
                    return Phrase(text, bounds, own)
        if is_nobody(parse, word) and not (
            parse.below(word, "cop") and parse.words[first] not in ("no", *NOBODY)
        ):
            if lowered in NOBODY or lowered == "neither":
                rest = f" {parse.text(word + 1, stop)}" if stop > word + 1 else ""
                return Phrase(NOBODY.get(lowered, "either") + rest, bounds, True)
            first += first < word and parse.words[first] in ("no", "neither", "zero")
            text = parse.text(first, stop)
            return Phrase("anyone" if text == "one" else text, bounds, True)
        return None


def _resolved(parse: Parse, word: int) -> str | None:
    """Return the name of what a pronoun refers to, or else the nearest phrase for it."""
    pronoun = parse.doc[word + parse.offset]
    chain, mention = pronoun.chain, pronoun.antecedent
    if not (chain and mention):
        return None
    mention = chain.main if chain.main.root.upos == "PROPN" else mention
    root = mention.root
    if root.upos not in ("NOUN", "PROPN"):
        return None
    home = parse if 0 <= root.index - parse.offset < len(parse.words) else Parse(mention)
    members = [
        each
        for each in home.conjuncts(root.index - home.offset)
        if each + home.offset <= mention[-1].index
    ]
    first, stop = home.phrase(members[0], base=True)[0], home.phrase(members[-1], base=True)[1]
    return re.sub(r"\s?['’]s?$", "", home.text(first, stop))
