"""The meanings of noun phrases.

Each is read in a box, and gives back its referents and the box that the rest of the clause goes
in: `every dog` gives the consequent of a new conditional. So scope follows the order of the words.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from syntagma.understand import vocabulary as en
from syntagma.understand.amounts import amount_of
from syntagma.understand.boxes import Atom, Box, Kind, Ref
from syntagma.understand.lexicon import Lexicon
from syntagma.understand.nouns import (
    DESCRIBING,
    adjective,
    indefinite,
    is_generic,
    is_specific,
    modifiers_of,
    spoils,
    summary,
    unit_of,
)
from syntagma.understand.referents import Referents
from syntagma.understand.words import Word

Read = tuple[list[Ref], Box]

_QUANTIFIERS = en.UNIVERSAL | en.NEGATIVE | en.FREE_CHOICE | en.PROPORTIONS


class PhraseReader(ABC):
    def __init__(self, lexicon: Lexicon, chains: Mapping[int, int]) -> None:
        self.top = Box()
        self.referents = Referents(lexicon, chains)
        self.problems: list[tuple[Word, str]] = []
        self.used: set[Word] = set()
        self.anchors: dict[Word, tuple[Box, list[Ref]]] = {}  # Where a word's meaning went.
        self.bound: dict[Word, list[Ref]] = {}  # Relative pronouns, and what is read already.
        self.speakers: list[Ref] = []
        self.asking = False
        self.wanted: Word | None = None  # What stands for `who` in a question.
        self._unbound: dict[str, Ref] = {}

    @abstractmethod
    def modifying_clause(self, word: Word, ref: Ref, box: Box) -> None: ...

    @abstractmethod
    def predicate_noun(
        self, word: Word, refs: list[Ref], box: Box, *, negate: bool = True
    ) -> None: ...

    @abstractmethod
    def describe(self, word: Word, ref: Ref, box: Box) -> None: ...

    @abstractmethod
    def modify(self, word: Word, ref: Ref, box: Box, *, known: bool) -> None: ...

    def phrase(self, word: Word, box: Box, others: Sequence[Ref] = ()) -> Read:
        """Read a noun phrase, with those that are coordinated with it."""
        if word in self.bound:
            self.used.add(word)
            return self.bound[word], box
        rest = [kid for kid in word.all("conj") if not kid.is_clause and not kid.marker()]
        if not rest:
            return self.single(word, box, others)
        joiners = {kid.lower for each in (word, *rest) for kid in each.all("cc")}
        if joiners & {"or", "nor"}:
            self.used.update(word.all("cc", "det"))
            if "nor" in joiners or self.quantifier(word) == "no":
                box = box.negated(word)
            ref = box.new("x", word)
            for each, branch in zip(
                [word, *rest], box.alternatives(len(rest) + 1, word), strict=True
            ):
                self.predicate_noun(each, [ref], branch, negate=False)
            self.referents.mention(ref, word)
            return [ref], box
        refs = []
        for each in [word, *rest]:
            if not self.negation(each, mark=False):  # "Tom, and not Ann" is reported.
                found, box = self.single(each, box, others)
                refs += found
        self.referents.mention(Ref("x", word, box, plural=True, members=refs), word)
        return refs, box

    def negation(self, word: Word, *, mark: bool = True) -> bool:
        """Whether a word is denied. `Not only` denies nothing."""
        found = [kid for kid in word.all("advmod", "cc") if kid.lower in en.NEGATIONS]
        found += [kid for kid in word.all("cc") if kid.lower in ("rather", "instead")]
        after = (
            {kid.index - 1 for kid in word.subtree() if kid.lower in ("only", "just")}
            if found
            else ()
        )
        if mark:
            self.used.update(found)
        return any(kid.index not in after for kid in found)

    def quantifier(self, word: Word) -> str:
        kids = word.all("det", "amod")
        if word.lower == "one" and any(kid.lower == "no" for kid in kids):
            return "nobody"
        for each in [*kids, word]:
            if each.lower in _QUANTIFIERS and not each.is_name:
                determiners = {kid.lower for kid in [*kids, *each.kids]} & {"a", "the"}
                return "several" if each.lower == "few" and determiners else each.lower
        return ""

    def single(self, word: Word, box: Box, others: Sequence[Ref] = (), forced: str = "") -> Read:
        self.used.add(word)
        quantifier = forced or self.quantifier(word)
        marks = [kid for kid in word.all("det", "amod") if kid.lower in _QUANTIFIERS]
        self.used.update(marks)
        for each in [word, *marks]:
            # The `not` of `is not in the garden` has denied its clause already.
            is_spent = any(
                kid in self.used and kid.lower in en.NEGATIONS for kid in each.all("advmod")
            )
            if each.lower != "neither" and not (is_spent or word.all("cc")) and self.negation(each):
                box = box.negated(each)
            if any(kid.lower in en.HEDGES for kid in each.all("advmod")) and quantifier:
                self.used.update(each.all("advmod"))
                quantifier = "several" if quantifier in en.NEGATIVE else "most"
        whole = next((kid for kid in word.all("nmod") if kid.marker() == "of"), None)
        if (
            whole
            and word.lower in en.PARTITIVE
            and (whole.upos == "NOUN" or word.lower in en.UNIVERSAL | en.NEGATIVE)
        ):
            if whole.upos == "NOUN":
                return self.single(whole, box, others, quantifier or "some")
            return self.single(whole, box.negated(word) if quantifier in en.NEGATIVE else box)
        if word.lower in en.PRONOUNS and word.upos == "PRON":
            refs = self._pronoun(word, box, others)
        elif word.is_name and not quantifier and word.first("det") not in indefinite(word):
            refs = [self._named(word, box)]
        else:
            return self._common(word, box, quantifier)
        self.anchors[word] = box, refs
        return refs, box

    def _pronoun(self, word: Word, box: Box, others: Sequence[Ref]) -> list[Ref]:
        pronoun = en.PRONOUNS[word.lower]
        if pronoun == "i" and word.quoted and self.speakers:
            return self.speakers
        personal = pronoun in ("i", "we", "you")
        ref = None if personal else self.referents.antecedent(word, box, list(others))
        if not ref and pronoun == "they" and (pair := self.referents.recent_pair(word, box)):
            return pair
        if not ref:
            key = f"{pronoun} {word.sentence}" if word.quoted or not personal else pronoun
            if key not in self._unbound:
                new = self._unbound[key] = self.top.new("x", word)
                new.gender, new.plural = pronoun, pronoun in ("they", "we")
                self.top.add(Kind.PRONOUN, pronoun, word, new)
            ref = self._unbound[key]
            if not personal:
                self.problems.append((word, "the pronoun has no accessible antecedent"))
        self.referents.mention(ref, word)
        return ref.members or [ref]

    def name_of(self, word: Word) -> Atom:
        words = [word]
        for each in words:
            words += [
                kid
                for kid in each.all("flat", "compound", "nummod", "amod", "nmod:desc")
                if kid.role in ("flat", "nummod") or not kid.text.islower()
                if kid.role != "amod" or kid.upos == "PROPN" or kid.entity == word.entity != ""
                if not any(
                    w.text.islower() and w.upos == "NOUN"
                    for w in each.kids
                    if kid.index < w.index < each.index
                )
            ]
        self.used.update(words)
        words.sort(key=lambda each: each.index)
        parts = frozenset(each.lower.rstrip(".") for each in words)
        if spoilers := [
            kid for kid in word.all("amod", "compound") if spoils(kid) and kid not in words
        ]:
            self.used.update(spoilers)  # A former president is none.
            parts = parts - {words[0].lower} | {f"{spoilers[0].lower}_{words[0].lower}"}
            word = words[-1] if word is words[0] else word
        label = "_".join(each.text.rstrip(".") or "." for each in words)
        return Atom(Kind.NAME, label.lower(), (), word, label, parts=parts)

    def _named(self, word: Word, box: Box) -> Ref:
        name = self.name_of(word)
        # The Bank of England is not the Bank of Japan.
        qualified = any(kid.marker() == "of" for kid in word.all("nmod"))
        ref = (
            self._unbound.get(word.phrase("case")) if qualified else self.referents.named(name, box)
        )
        if not ref:
            ref = self.top.new("x", word)
            ref.plural = word.xpos == "NNPS"
            name.args = (ref,)
            self.top.conds.append(name)
            if qualified:
                ref.name, self._unbound[word.phrase("case")] = name, ref
            self.referents.give_name(ref, name)
        self.referents.mention(ref, word)
        if word.all(*DESCRIBING):
            aside = box.inner()
            self.modify(word, ref, aside, known=True)
            self._project(aside, box, stays=box.under("scope"))
        return ref

    def _common(self, word: Word, box: Box, quantifier: str) -> Read:
        owners: list[Ref] = []
        if owner := word.first("nmod:poss"):
            owners, box = self.phrase(owner, box)
        determiners = {kid.lower for kid in word.all("det")}
        definite = bool(owners or determiners & en.DEFINITE or word.lower in en.DEFINITE)
        amount = amount_of(word)
        if definite and (not quantifier or quantifier in ("all", "both", "each")):
            ref = self._definite(word, box, owners)
            if not quantifier or amount or quantifier == "both":
                return [ref], box
        generic = not (quantifier or determiners - {"a", "an"} or amount) and is_generic(word)
        free = quantifier in en.FREE_CHOICE and word.role == "nsubj" and not box.under("not", "if")
        rest = box
        if quantifier in en.UNIVERSAL or generic or (free and not self.asking):
            box, rest = box.conditional(word, generic=generic)
        elif (
            quantifier in en.NEGATIVE
            or quantifier == "few"
            or (amount and amount.relation in ("at_most", "fewer_than"))
        ):
            box = rest = box.negated(word)
        elif box.context == "not" and box.parent and not self.asking and is_specific(word):
            box = box.parent
        ref = box.new("x", word)
        self._own(word, ref, owners, box)
        self.describe(word, ref, box)
        if quantifier in en.PROPORTIONS:
            # Most dogs are not most animals, so the proportion is of these very words.
            kind = "_".join(
                each.lemma
                for each in word.subtree("det", "case")
                if each.lower not in en.PROPORTIONS
            )
            key = (
                "several"
                if quantifier == "several"
                else f"{quantifier}_{kind}".replace("few_", "many_")
            )
            box.add(Kind.OPAQUE, key, word, ref)
        self.referents.mention(ref, word)
        return [ref], rest

    def _definite(self, word: Word, box: Box, owners: list[Ref]) -> Ref:
        aside = box.inner()
        new = Ref("x", word, aside, plural=word.xpos == "NNS", owners=list(owners))
        new.nouns = [self._noun(word)] if word.upos != "PRON" else []
        new.qualities = {summary(kid) for kid in modifiers_of(word) if kid.role != "appos"}
        ref = self.referents.described(new, box)
        if ref:
            self.modify(word, ref, aside, known=True)
            if amount := amount_of(word):
                self.used.update(amount.words)
        else:
            ref = aside.new("x", word)
            self._own(word, ref, owners, aside)
            self.describe(word, ref, aside)
            if word.upos == "PRON":
                self.problems.append((word, "what it points to is not resolved"))
        self.referents.mention(ref, word)
        asks = self.wanted is not None and self.wanted in word.subtree("nsubj")
        claims = bool(word.all("acl", "appos")) and box.under("scope")
        self.anchors[word] = self._project(aside, box, stays=asks or claims), [ref]
        return ref

    def _project(self, aside: Box, box: Box, *, stays: bool) -> Box:
        """Put what is presupposed in the outermost box where its referents are all accessible."""
        needed = {ref.box for atom in aside.atoms() for ref in atom.args}
        home = box if stays else next((b for b in box.outwards() if b in needed), self.top)
        home.absorb(aside)
        for word, (anchor, refs) in self.anchors.items():
            if anchor is aside:
                self.anchors[word] = box, refs
        return home

    def _own(self, word: Word, ref: Ref, owners: Iterable[Ref], box: Box) -> None:
        for owner in owners:
            self._relate("of", word, ref, owner, box).word = word.first("nmod:poss") or word
            if box is ref.box:
                ref.owners.append(owner)

    def _relate(self, marker: str, noun: Word, ref: Ref, other: Ref, box: Box) -> Atom:
        atom = box.add(Kind.LINK, marker, noun, ref, other)
        if marker == "of" and noun.upos == "NOUN":
            # Ann's brother and Sue's friend is not Ann's friend.
            atom.parts = frozenset([noun.lemma])
            atom.label = f"{noun.lemma}_of" if ref.word is not noun else ""
        return atom

    def _noun(self, word: Word) -> str:
        """A former president is no president, so the two words make one predicate."""
        spoilers = [kid for kid in word.all("amod", "compound") if spoils(kid)]
        self.used.update(spoilers)
        noun = adjective(word) if unit_of(word) else word.lemma
        return "_".join([*(kid.lower for kid in spoilers), noun])
