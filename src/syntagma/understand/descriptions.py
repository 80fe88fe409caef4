"""What a noun and its dependents say of a referent."""

from syntagma.understand import vocabulary as en
from syntagma.understand.amounts import amount_of, is_time, time_parts
from syntagma.understand.boxes import Box, Kind, Ref
from syntagma.understand.nouns import (
    adjective,
    indefinite,
    is_added,
    modifiers_of,
    spoils,
    summary,
    unit_of,
)
from syntagma.understand.phrases import PhraseReader
from syntagma.understand.words import Word, spelled

_LESSENING = en.HEDGES | en.PARTIALLY | en.listed("less least second third")


class DescriptionReader(PhraseReader):
    def predicate_noun(self, word: Word, refs: list[Ref], box: Box, *, negate: bool = True) -> None:
        """Say of some referents that they are what a noun phrase describes."""
        self.used.add(word)
        kind = word.first("nmod")
        if word.lower == "one" and kind and kind.upos == "NOUN" and kind.marker() == "of":
            self.predicate_noun(kind, refs, box)
            return
        quantifier = self.quantifier(word)
        if negate and quantifier == "no":
            box = box.negated(word)
        is_pronoun = word.upos == "PRON" and word.lower in en.PRONOUNS
        if is_pronoun or (word.is_name and word.first("det") not in indefinite(word)):
            others, box = self.single(word, box, refs)
            for ref, other in zip(refs, others, strict=False):
                box.add(Kind.SAME, "=", word, ref, other)
                if other.name and not box.under("not", "if", "or", "scope"):
                    other.gender = other.gender or ref.gender
            return
        owners: list[Ref] = []
        if owner := word.first("nmod:poss"):
            owners, box = self.phrase(owner, box)
        if quantifier == "no":
            self.used.update(word.all("det"))
        for ref in refs:
            known = None
            if any(kid.lower == "the" for kid in word.all("det")) and not modifiers_of(word):
                known = self.referents.described(Ref("x", word, box, nouns=[word.lemma]), box)
            if known and known is not ref and not known.name and word.lemma in known.nouns:
                box.add(Kind.SAME, "=", word, ref, known)
            self._own(word, ref, owners, box)
            self.describe(word, ref, box)

    def describe(self, word: Word, ref: Ref, box: Box) -> None:
        if word is self.wanted:
            self.bound[word] = [ref]
        if ref.word is word:
            ref.plural = word.xpos in ("NNS", "NNPS")
        is_fact = ref.box is box or not box.under("not", "if", "or", "scope")
        if word.lower in en.SOMEONE or (word.lower == "one" and self.quantifier(word)):
            box.add(Kind.PRONOUN, "person", word, ref)
        elif word.lower in en.SOMETHING | en.PARTITIVE | en.DEFINITE or word.upos == "NUM":
            box.add(Kind.PRONOUN, "thing", word, ref)
        elif word.is_name:
            name = self.name_of(word)  # "A Ford" is a kind.
            for part in sorted(name.parts):
                box.add(Kind.NOUN if part == word.lower else Kind.QUALITY, part, word, ref)
        else:
            box.add(Kind.NOUN, noun := self._noun(word), word, ref)
            if is_fact:
                self.referents.give_noun(ref, noun)
        if amount := amount_of(word):
            self.used.update(amount.words)
            relation = {"at_most": "more_than", "fewer_than": "at_least"}.get(amount.relation)
            target = box.negated(word) if relation and box.context != "not" else box
            target.add(Kind.COUNT, relation or amount.relation, word, ref).value = amount.value
        self.modify(word, ref, box, known=False)
        if is_fact:
            ref.qualities.update(summary(kid) for kid in modifiers_of(word))

    def modify(self, word: Word, ref: Ref, box: Box, *, known: bool) -> None:
        """Add what a noun's dependents say. Of a `known` referent, only what is new."""
        self.anchors[word] = box, [ref]
        for kid in word.all("nummod"):
            if kid not in self.used and is_time(kid):  # "The 1968 election"
                self.time(kid, ref, box)
        for kid in modifiers_of(word):
            if kid in self.used and kid.upos != "NOUN" and not kid.is_clause and kid.role != "nmod":
                if kid.is_name and kid.role != "appos":
                    self.modify(kid, ref, box, known=True)
                continue
            if known and summary(kid) in ref.qualities and not kid.kids:
                self.used.add(kid)
            elif kid.role == "acl":
                self.modifying_clause(kid, ref, box)
            elif kid.role == "appos":
                self._apposition(kid, ref, box)
            elif kid.role == "nmod" and kid.marker():
                also = [each for each in kid.all("conj") if each.marker() and is_added(each)]
                for each in [kid, *also]:
                    self._complement(word, each, ref, box)
            elif word.is_name and kid.upos == "NOUN" and not kid.all("nummod"):
                self.predicate_noun(kid, [ref], box)  # A title: "director Fellini".
            elif kid.is_name:
                box.add(Kind.LINK, "of", kid, ref, self._named(kid, box)).label = "related"
            elif kid.role == "nmod" and is_time(kid):
                self.time(kid, ref, box)
            elif kid.role != "nmod" and not spoils(kid):
                self.quality(kid, ref, box)
        self.used.update(kid for kid in word.all("det") if kid.lower not in en.NEGATIVE)
        self.used.update(kid for kid in word.all("advmod") if kid.lower in en.FILLERS)

    def _apposition(self, word: Word, ref: Ref, box: Box) -> None:
        if word.is_clause:
            return
        if (is_time(word) and not word.is_name) or word.entity == "DATE":
            self.time(word, ref, box)
            return
        if ref.plural and word.all("conj"):  # "Two friends, Tom and Ann"
            for member in self.phrase(word, box)[0] if word.is_name else ():
                box.add(Kind.LINK, "among", word, member, ref)
                for noun in ref.nouns[:1]:
                    box.add(Kind.NOUN, noun, ref.word, member)
            return
        if word.lower == "one" and (kind := word.first("nmod")) and kind.marker() == "of":
            self.used.add(word)
            self.predicate_noun(kind, [ref], box)
            return
        if word.is_name and not ref.name:
            self.call(word, ref, box)
        elif (word.is_name and word.entity != ref.word.entity) or word.entity == "LOC":
            box.add(Kind.LINK, "in", word, ref, self._named(word, box))  # "Paris, Texas"
        elif word.is_name and ref.word.entity == "LOC":
            box.add(Kind.LINK, "in", word, ref, self._named(word, box))
        elif word.is_name:
            self.call(word, ref, box)
        elif word.upos == "NOUN":
            for each in [word, *word.all("conj")]:
                if not each.is_clause and not self.negation(each, mark=False):
                    self.predicate_noun(each, [ref], box)

    def call(self, word: Word, ref: Ref, box: Box) -> None:
        """Give a referent a name."""
        name = self.name_of(word)
        name.args = (ref,)
        known = self.referents.named(name, box)
        if known and known is not ref:
            box.add(Kind.SAME, "=", word, ref, known)
        else:
            box.conds.append(name)
            if not box.under("not", "if", "or", "scope"):
                self.referents.give_name(ref, name)
        self.modify(word, ref, box, known=True)

    def _complement(self, noun: Word, word: Word, ref: Ref, box: Box) -> None:
        marker = word.marker()
        if is_time(word) and marker != "without":
            self.time(word, ref, box)
            return
        if marker == "without" or marker.partition("_")[0] in en.EXCEPTING:
            box = box.negated(word)
        others, box = self.phrase(word, box)
        for other in others:
            if marker.partition("_")[0] in en.EXCEPTING:
                box.add(Kind.SAME, "=", word, ref, other)
            else:
                self._relate(marker.replace("without", "with"), noun, ref, other, box).word = word
        if marker == "of" and noun.lemma in en.MEASURES and word.upos == "NOUN":
            box.add(Kind.NOUN, self._noun(word), word, ref)  # A cup of tea is tea.

    def time(self, word: Word, ref: Ref, box: Box) -> None:
        words = word.subtree("cop", "nsubj", "aux", "advcl", "obl", "parataxis", "mark", "cc")
        for kid in word.all("obl:unmarked"):  # "A day later"
            words += kid.subtree()
        words.sort(key=lambda each: each.index)
        words = [each for each in words if each.lower not in en.NEGATIONS]
        self.used.update(words)
        atom = box.add(Kind.TIME, "time", word, ref)
        atom.value, atom.parts = spelled(words) if words else word.text, time_parts(words)

    def quality(self, word: Word, ref: Ref, box: Box) -> None:
        """An adjective before its noun, or the first noun of a compound."""
        if word.head and word is unit_of(word.head):  # It is in its head's predicate already.
            self.used.add(word)
            word = word.all("nummod")[0]
        rest = [kid for kid in word.all("conj") if not kid.is_clause]
        either = any(cc.lower == "or" for kid in rest for cc in kid.all("cc"))
        boxes = box.alternatives(len(rest) + 1, word) if either else [box] * (len(rest) + 1)
        for each, inner in zip([word, *rest], boxes, strict=True):
            self.used.add(each)
            inner = inner.negated(each) if self.negation(each) else inner
            before = [kid for kid in each.all("advmod") if kid.lower not in en.NEGATIONS]
            self.used.update(before)
            hedges = [kid.lower for kid in before if kid.lower in _LESSENING]
            atom = inner.add(Kind.QUALITY, "_".join([*hedges, adjective(each)]), each, ref)
            if each.upos == "NOUN" and each.head:
                atom.label = f"{each.lemma}_{each.head.lemma}"
            if (each.xpos == "JJS" or each.lower in en.RELATIVE) and each.head:
                atom.parts = frozenset([each.head.lemma])  # The biggest ant is no biggest animal.
            for kid in before:
                if kid.lower not in en.FILLERS - en.INTENSIFIERS and kid.lower not in hedges:
                    inner.add(Kind.OPAQUE, f"{kid.lower}_{atom.key}", kid, ref)
            self.anchors[each] = inner, [ref]
            for kid in each.all(
                "compound", "amod", "nummod", "flat", "obl:unmarked", "nmod:unmarked"
            ):
                if kid.is_name and each.upos == "NOUN":
                    inner.add(Kind.LINK, "of", kid, ref, self._named(kid, inner)).label = "related"
                else:
                    self.quality(kid, ref, inner)
