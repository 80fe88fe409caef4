"""Which lemmas there are, and the forms of each."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from evidence import UNLISTED, WORD, Evidence

from syntagma.fst import FST
from syntagma.morphology.compounds import split_head
from syntagma.morphology.lexicon import PREFIXES
from syntagma.morphology.tags import BASES, OF_PENN, OF_UPOS, OF_WORDNET, SUFFIXES, word_class

_CLASS_BY_SUFFIX = re.compile(
    r"(?P<ADV>.*ly)|(?P<N>.*(?:ness|ism|ity|tion))"
    r"|(?P<ADJ>.*(?:ous|less|[ai]ble|ful|ish|ic)|un.*(?:ed|ing))"
)
_PRONOUN_TAGS = ["NOM", "ACC", "POSS", "INDEP", "REFL"]
_LISTED_TAGS = {
    "verbs": ["V+PAST", "V+PASTPART"],
    "nouns": ["N+PL"],
    "adjectives": ["ADJ+COMP", "ADJ+SUP"],
    "adverbs": ["ADV+COMP", "ADV+SUP"],
}


class Form(NamedTuple):
    text: str
    lemma: str
    tag: str
    rank: int = 0  # Among the variants.
    ending: str = ""  # The mark and the suffix, if the rules spell it.


class Paradigms:
    def __init__(self, evidence: Evidence, rules: FST) -> None:
        self.evidence, self.level, self.lists = evidence, evidence.level, evidence.lists
        self.spelled = cache(lambda marked: next(iter(rules.generate(marked)), None))
        self.given = {
            (lemma, f"PROP{tag}" if lemma.istitle() else tag): variants.split("/")
            for heading, tags in _LISTED_TAGS.items()
            for lemma, *cells in self.lists[heading]
            for tag, variants in zip(tags, cells, strict=True)
        }
        self.fixed = {(word, "N"): "N+SG" for (word,) in self.lists["invariable"]}
        self.fixed |= {(word, "N"): "N+PL" for (word,) in self.lists["plural"]}
        self.annotated = Counter(
            (token.lemma, word_class(OF_PENN.get(token.xpos, "")))
            for token in evidence.tokens
            if token.lemma in (token.form, token.form.lower())
        )
        self.kinds_of_name: set[str] = set()  # Such as American, which has a plural.
        self.lemmas = self._from_wordnet() | {(w, word_class(tag)) for w, tag in self.given}
        self.lemmas |= {*self.fixed, *((word, "N") for (word,) in self.lists["new nouns"])}
        self.lemmas |= {(word, "V") for (word,) in self.lists["new verbs"]}
        self.closed = list(self._closed_classes())

    def forms(self) -> list[Form]:
        """Return every form. The word lists add what WordNet's lemmas do not account for."""
        found = self._of(self.lemmas)
        for more in (self._from_treebanks, self._from_word_lists, self._names):
            new = set(more({form.text for form in [*found, *self.closed]})) - self.lemmas
            self.lemmas |= new
            found += self._of(new)
        inflected = {
            (form.text, word_class(form.tag)): form
            for form in found
            if form.text != form.lemma and not form.rank
        }
        dropped = {key for key in self.lemmas if key in inflected and self._is_only(inflected[key])}
        settled = {(form.lemma, form.tag) for form in self.closed}
        return [
            *self.closed,
            *(
                form
                for form in found
                if (form.lemma, word_class(form.tag)) not in dropped
                and (form.lemma, form.tag) not in settled
            ),
        ]

    def _is_only(self, form: Form) -> bool:
        """Return whether a lemma, such as WordNet's `days`, is no more than this form."""
        key = form.text, word_class(form.tag)
        if key[1] == "V" or key in self.fixed or (form.text, form.tag) in self.given:
            return False
        if key[1] != "N":
            return key[1] == "PROPN" or self.annotated[key] < 3
        if form.ending:
            return not form.text.endswith("ics") and not self._is_singular(form.text)
        has_plural = self.level(form.text + "s") <= 50 and (form.text, "V") not in self.lemmas
        return not has_plural and self.level(form.text) >= self.level(form.lemma) - 10

    def _is_singular(self, word: str) -> bool:
        return self.level(word + "es") <= 60 and (word, "V") not in self.lemmas

    def _from_wordnet(self) -> set[tuple[str, str]]:
        lemmas, individuals = set(), set()
        for synset in self.evidence.synsets.values():
            is_one_thing = any(symbol == "@i" for symbol, *_ in synset.links)
            for word in filter(WORD.fullmatch, synset.words):
                kind = OF_WORDNET[synset.pos]
                if kind == "N" and word[0].isupper() and not word.isupper():
                    kind = "PROPN"
                    if is_one_thing:
                        individuals.add(word)
                    elif self.level(word) <= 60:
                        self.kinds_of_name.add(word)
                    else:
                        continue  # Most are Latin names of genera.
                if len(word) > 2 or (len(word) == 2 if word.isupper() else self.level(word) <= 35):
                    lemmas.add((word, kind))
        self.kinds_of_name -= {name for name in individuals if self.level(name + "s's") < UNLISTED}
        return lemmas

    def _from_treebanks(self, _: set[str]) -> Iterator[tuple[str, str]]:
        for (lemma, kind), count in self.annotated.items():
            if kind in BASES and count >= 3 and WORD.fullmatch(lemma) and len(lemma) > 1:
                if lemma.islower():
                    known = self.level(lemma) < UNLISTED and (kind != "N" or lemma[-1] != "s")
                    fits = known and kind != "PROPN"
                else:
                    fits = kind in ("N", "PROPN") and self.level(lemma.lower()) == UNLISTED
                if fits:
                    yield lemma, kind

    def _from_word_lists(self, known: set[str]) -> Iterator[tuple[str, str]]:
        """SCOWL has no classes, but it lists each word with its regular forms."""
        words = {w for w, level in self.evidence.levels.items() if level <= 60 and w.islower()}
        new = {word for word in words - known if word.isalpha() and len(word) > 2}
        of_verbs = set()
        for word in sorted((w for w in words if w.isalpha() and len(w) > 2), key=len):
            for stem in (word, f"{word}^STRESS"):
                past, participle = self.spelled(f"{stem}+ed"), self.spelled(f"{stem}+ing")
                forms = {past, participle, self.spelled(f"{word}+s")}
                if forms <= words and {past, participle} & new:
                    of_verbs |= forms
                    yield word, "V"
            plural = self.spelled(f"{word}+s")
            is_noun = plural in words and (f"{word}'s" in words or word.endswith("ing"))
            if is_noun and (word in new or plural in new):
                yield word, "N"
            elif (
                word in new
                and word not in of_verbs
                and (suffixed := _CLASS_BY_SUFFIX.fullmatch(word))
            ):
                yield word, suffixed.lastgroup

    def _names(self, known: set[str]) -> Iterator[tuple[str, str]]:
        """Only the names that look like other words, or like inflected ones, need listing."""
        for word, level in self.evidence.levels.items():
            is_name = level <= 50 and word.istitle() and word.isalpha() and word not in known
            endings = ("s", "ed", "ing", "men", "y", "man")
            if is_name and (word.lower() in known or word.endswith(endings)):
                yield word, "PROPN"

    def _closed_classes(self) -> Iterator[Form]:
        seen: Counter[str] = Counter()
        for text, analysis in self.lists["forms"]:
            lemma, _, tag = analysis.partition("+")
            yield Form(text, lemma, tag, seen[analysis])
            seen[analysis] += 1
        for cells in self.lists["pronouns"]:
            for tag, variants in zip(_PRONOUN_TAGS, cells, strict=True):
                for rank, text in enumerate(variants.split("/") if variants != "-" else []):
                    yield Form(text, cells[0], f"PRON+{tag}", rank)
        taken = {text for text, _ in self.lists["forms"]} - {"that"}
        taken |= {
            text.lower() for row in self.lists["pronouns"] for text in "/".join(row).split("/")
        }
        counts = Counter(
            (token.lemma, OF_UPOS.get(token.upos))
            for token in self.evidence.tokens
            if token.lemma == token.form.lower() and token.lemma.isalpha()
        )
        totals = Counter(token.form.lower() for token in self.evidence.tokens)
        for (word, kind), count in sorted(counts.items(), key=str):
            closed = kind and kind not in BASES and (word, kind) != ("that", "DET")
            usual = count > totals[word] / 10 and len(word) > 1
            if closed and usual and word not in taken and self.level(word) <= 50:
                yield Form(word, word, kind)

    def _of(self, lemmas: set[tuple[str, str]]) -> list[Form]:
        function_words = {form.text for form in self.closed if form.text != "does"}
        found = []
        for lemma, kind in sorted(lemmas):
            found.append(Form(lemma, lemma, self.fixed.get((lemma, kind), BASES[kind])))
            for tag in SUFFIXES if (lemma, kind) not in self.fixed else ():
                variants = self._variants(lemma, tag) if word_class(tag) == kind else {}
                found += [
                    Form(text, lemma, tag, rank, ending)
                    for rank, (text, ending) in enumerate(variants.items())
                    if tag != "N+PL" or text not in function_words or text == "ones"
                ]
        return found

    def _variants(self, lemma: str, tag: str) -> dict[str, str]:
        """Return the forms of a lemma for a tag, the usual one first, each with its ending."""
        kind = word_class(tag)
        if given := self.given.get((lemma, tag)):
            endings = self._options(lemma, tag)
            regular = next(t for t in [*self._regular(lemma, tag), *endings] if t[-3:] != "men")
            return {(text := regular if v == "*" else v): endings.get(text, "") for v in given}
        if kind in ("ADJ", "ADV"):
            return self._compared(lemma, tag) if kind == "ADJ" else {}
        if kind == "PROPN" and lemma not in self.kinds_of_name:
            return {}
        if len(lemma) == 1:
            return {}
        if lemma.isupper():
            return {} if lemma[-1] == "S" or kind != "N" else {lemma + "s": ""}
        before, head, after = split_head(lemma, kind)
        if head != lemma:
            return {before + text + after: "" for text in self._variants(head, tag)}
        if kind == "V":
            return self._as_its_tail(lemma, tag) or self._regular(lemma, tag)
        return self._plurals(lemma, tag)

    def _options(self, lemma: str, tag: str) -> dict[str, str]:
        """Return each way in which the rules could spell a form, with its ending."""
        suffix = SUFFIXES[tag]
        marks = ["", "^STRESS", "^KEEP", *["^UMLAUT", "^VOICE"] * tag.endswith("N+PL")]
        endings = [f"{mark}+{suffix}" for mark in marks] + ["+es"] * (suffix == "s")
        options: dict[str, str] = {}
        for ending in endings:
            if text := self.spelled(lemma + ending):
                options.setdefault(text, ending)
        return options

    def _regular(self, lemma: str, tag: str) -> dict[str, str]:
        """Return the options that the sources attest, commonest first, or else the likeliest."""
        kind, options = word_class(tag), self._options(lemma, tag)
        exceptions = self.evidence.exceptions.get((lemma, kind), ())

        def attested(text: str, ending: str) -> bool:
            if text in exceptions:
                return True
            # Serves is not of serf, nor hoes of ho, nor skies of ski, nor rolled of rol.
            if ending == "+es":
                rival = lemma[:-1] + "y" if lemma[-1] == "i" else lemma + "e"
            else:
                rival = lemma + lemma[-1] if "STRESS" in ending else None
            unlikely = "VOICE" in ending or (kind == "V" and text.endswith(("tieing", "tchs")))
            return self.level(text) < UNLISTED and not unlikely and (rival, kind) not in self.lemmas

        found = [text for text, ending in options.items() if attested(text, ending)]
        if not found:
            usual = ["^UMLAUT+s"] + ["^KEEP+s"] * (kind == "PROPN" and lemma[-1] == "y")
            found = [text for text, ending in options.items() if ending in usual] or [*options][:1]
        if kind == "N" and (lemma, "V") in self.lemmas:  # Knifes is the verb's.
            found = [text for text in found if "VOICE" in options[text]] or found
        found.sort(key=self.level)
        last = self.level(found[0]) + (3 if tag == "V+3SG" else 30)
        near = [text for text in found if self.level(text) <= last]
        return {text: options[text] for text in near}

    def _as_its_tail(self, verb: str, tag: str) -> dict[str, str]:
        """Outrun goes as run does, but behave does not go as have, nor reprove as prove."""
        regular = self._regular(verb, tag)
        exceptions = self.evidence.exceptions.get((verb, "V"), ())
        for cut in range(1, len(verb) - 1):
            front, tail = verb[:cut], verb[cut:]
            if (tail, "V+PAST") not in self.given:
                continue
            forms = {
                front + text: ending
                for rank, (text, ending) in enumerate(self._variants(tail, tag).items())
                if not rank or self.level(front + text) < UNLISTED
            }
            own_past = next(iter(self._regular(verb, "V+PAST")))
            past = [front + text for text in self._variants(tail, "V+PAST")]
            compound = front in PREFIXES or (cut > 2 and self.level(front) <= 35)
            if self.level(own_past) == UNLISTED or own_past in past:
                vouched = any(
                    t in exceptions or self.level(t) < UNLISTED for t in past if t != verb
                )
                if (compound or (vouched and cut > 1)) and self.level(own_past) == UNLISTED:
                    return forms
            if compound:  # Both are in use, or only the regular one is.
                odd = [t for t in forms if t in exceptions or (t == verb and tail == "cast")]
                both = {**dict.fromkeys(odd, ""), **regular} if tag[2:6] == "PAST" else regular
                return dict(sorted(both.items(), key=lambda pair: self.level(pair[0])))
        return {}

    def _plurals(self, noun: str, tag: str) -> dict[str, str]:
        regular = self._regular(noun, tag)
        if tag == "PROPN+PL":
            if noun.endswith("ese"):
                return {noun: ""}
            return {text: e for text, e in regular.items() if self.level(text) < UNLISTED}
        attested = {text: e for text, e in regular.items() if self.level(text) <= 60}
        odd = [
            text
            for text in self.evidence.exceptions.get((noun, "N"), ())
            if text not in self._options(noun, tag)
            and not text.endswith(("ing", "ings"))
            and (self.level(text) < UNLISTED or not attested)
        ]
        if odd:
            both = {**attested, **dict.fromkeys(odd, "")}
            return dict(sorted(both.items(), key=lambda pair: self.level(pair[0])))
        for cut in range(3, len(noun) - 2):
            front, tail = noun[:cut], noun[cut:]
            irregular = self.given.get((tail, tag), ["*"])[0] != "*" and tail not in ("die", "man")
            if irregular and self.level(front) <= 50:
                first = front + self.given[tail, tag][0]
                if not attested or self.level(first) < UNLISTED:
                    return {first: self._options(noun, tag).get(first, ""), **attested}
        if not attested and re.search(r"(?<![sui])s$", noun):
            return {} if noun.endswith("ics") else {noun: ""}
        return regular

    def _compared(self, adjective: str, tag: str) -> dict[str, str]:
        """Return the forms in -er or -est, if the sources have the one in -est."""
        exceptions = self.evidence.exceptions.get((adjective, "ADJ"), ())
        superlatives = self._regular(adjective, "ADJ+SUP")
        if not any(text in exceptions or self.level(text) < UNLISTED for text in superlatives):
            odd = [text for text in exceptions if text.endswith(f"i{SUFFIXES[tag]}")]  # Cagier.
            return dict.fromkeys(odd, "")
        ending = next(iter(superlatives.values())).replace("est", SUFFIXES[tag])
        return {self.spelled(adjective + ending): ending}
