"""What a question asks for, and where the answer would stand if it were a statement.

Treebanks have few questions, so the order of the words is trusted before their tree.
"""

from typing import NamedTuple

from syntagma.classify.language import LanguageIdentifier
from syntagma.extract.parses import Parse
from syntagma.morphology import inflect
from syntagma.pipeline import analyze
from syntagma.qa import vocabulary as en
from syntagma.qa.vocabulary import Kind
from syntagma.search.terms import Analyzer

ANALYZER = Analyzer.of("en")
NOUNS = ("NOUN", "PROPN")

_CONTENT = (*NOUNS, "VERB", "ADJ", "ADV", "NUM", "X", "INTJ")
_IN_A_NAME = (*NOUNS, "ADJ", "NUM")
_FOREIGN = 5  # The log odds by which another language must lead.
_PREPOSITIONS = ("IN", "TO", "RP")


def forms_of(parse: Parse, word: int) -> frozenset[str]:
    """Return the stems of a word and of its lemma. Words that share one are the same word."""
    return frozenset(ANALYZER.term(each)[0] for each in (parse.words[word], parse.lemmas[word]))


def is_content(parse: Parse, word: int) -> bool:
    text, tag = parse.words[word], parse.upos[word]
    is_function = text in ANALYZER.stop_words or text in en.NEGATORS or text in en.QUESTION_WORDS
    return tag in _CONTENT and (tag in ("PROPN", "NUM") or not is_function)


def _looks_english(text: str) -> bool:
    """Names say little about the language around them, so they are left out."""
    first, *rest = text.split()
    odds = LanguageIdentifier().log_odds(" ".join([first, *(w for w in rest if not w.istitle())]))
    return odds.get("en", -_FOREIGN) > max(odds.values()) - _FOREIGN if odds else text.isascii()


class Keyword(NamedTuple):
    word: int
    weight: float
    is_needed: bool  # A text that answers must have it, or a word for the same.
    offset: int  # In keywords from the answer, in a statement; negative if before it.


class Question:
    """`role` is the answer's to the main `verb`: subject, object, oblique, adjunct or predicate."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.parse = parse = Parse(analyze(" ".join(text.split()), "en"))
        self.size = len(parse.words)
        while self.size and parse.upos[self.size - 1] == "PUNCT":
            self.size -= 1
        self.focus: int | None = None  # The noun for what the answer is.
        self.verb: int | None = None
        self.subject: list[int] = []
        self.object: list[int] = []
        self.preposition = ""
        self.first = self._question_word()
        self.word = parse.words[self.first] if self.first < self.size else ""
        self.stop = self._phrase_end()
        self.role, gap = self._role()
        self.asks_sort = self._is_about_a_sort()
        self.kind = self._kind()
        self.is_negated = any(word in en.NEGATORS for word in parse.words)
        own = range(self.first, self.stop)
        self.before = [word for word in range(gap) if word not in own]
        self.after = [word for word in range(gap, self.size) if word not in own]
        self.keywords = self._keywords()
        self.is_english = self.word in en.QUESTION_WORDS or _looks_english(text)

    @property
    def query(self) -> str:
        """The question, with the forms of its verbs that stemming would not find."""
        parse = self.parse
        verbs = [parse.lemmas[k.word] for k in self.keywords if parse.upos[k.word] == "VERB"]
        forms = {inflect(verb, tag) for verb in verbs for tag in ("VB", "VBD", "VBN")}
        known = set(ANALYZER.terms(self.text))
        others = sorted(form for form in forms if not known.issuperset(ANALYZER.terms(form)))
        return " ".join([self.text, *others])

    def _question_word(self) -> int:
        words, tags = self.parse.words, self.parse.upos
        found = [
            at
            for at, word in enumerate(words[: self.size])
            if word in en.QUESTION_WORDS
            if word not in ("when", "where") or self._is_asking(at)
        ]
        is_request = "you" in words[1:3]
        if found and (words[0] not in en.AUXILIARIES or is_request):
            free = [at for at in found if not at or tags[at - 1] not in NOUNS]
            plain = [at for at in found if not at or words[at] == "what"]
            return (plain or free or found)[0]
        return 0 if words[:1] and words[0] in en.REQUESTS else self.size

    def _is_asking(self, at: int) -> bool:
        """Tell `When did it end?` from `When it ended, who won?`."""
        words = self.parse.words
        others = not en.QUESTION_WORDS.isdisjoint(words[:at] + words[at + 1 :])
        return (
            not others and "," not in words[at:] and len(words) < 14
        ) or not en.AUXILIARIES.isdisjoint(words[at + 1 : at + 2])

    def _nouns_end(self, at: int) -> int:
        """Return the end of the nouns and their modifiers that start at a word."""
        parse, stop = self.parse, at
        for word in range(at, self.size):
            joined = "-" in parse.words[max(word - 1, at) : word + 2]
            modifies = parse.relations[word] in ("amod", "case") and parse.upos[word] != "ADP"
            is_degree = parse.xpos[word] in ("RBS", "RBR")
            if parse.words[word] in en.AUXILIARIES and parse.xpos[word] != "POS":
                break
            if not (parse.upos[word] in _IN_A_NAME or joined or modifies or is_degree):
                break
            is_postposed = parse.upos[word] == "ADJ" and stop > at and parse.upos[stop - 1] in NOUNS
            stop = word + 1 if parse.upos[word] in _IN_A_NAME and not is_postposed else stop
        return stop

    def _set_focus(self, at: int) -> int:
        """Find the noun of a phrase, or that of `kind of`. Return where the phrase ends."""
        parse = self.parse
        while at < self.size and parse.xpos[at] in ("DT", "RB", "PRP$"):
            at += 1
        stop = self._nouns_end(at)
        if stop > at:
            self.focus = stop - 1
            is_sort = parse.lemmas[stop - 1] in en.SORTS or parse.words[stop - 1] == "name"
            if is_sort and parse.words[stop : stop + 1] == ["of"]:
                return self._set_focus(stop + 1)
        return stop

    def _phrase_end(self) -> int:
        parse, after = self.parse, self.first + 1
        if after >= self.size:
            return self.size
        if self.word == "how":
            if parse.words[after] in ("many", "much"):
                return self._set_focus(after + 1)
            return after + (parse.upos[after] in ("ADJ", "ADV") or parse.words[after] == "come")
        if self.word in ("what", "which", "whose") and parse.xpos[after] not in ("DT", "RB"):
            return self._set_focus(after)
        return after

    def _role(self) -> tuple[str, int]:
        """Find the main verb, its arguments and the answer's role. Return that, and its place."""
        parse, words, tags = self.parse, self.parse.words, self.parse.xpos
        if self.first and self.word and tags[self.first - 1] in _PREPOSITIONS:
            self.preposition = words[self.first - 1]
        verbs = [w for w in range(self.size) if parse.upos[w] == "VERB"]
        verbs = [w for w in verbs if parse.relations[w] not in ("amod", "compound", "case")]
        opening = next(
            (w for w in range(self.stop, self.size) if words[w] in en.AUXILIARIES or w in verbs),
            self.size,
        )
        if self.word in en.REQUESTS:
            self._set_focus(self.stop)
            return "predicate", self.first
        is_fronted = self.first <= 1 or "," in words[self.first - 2 : self.first]
        if opening == self.size or (not is_fronted and any(w < self.first for w in verbs)):
            self.verb = max((w for w in verbs if w < self.first), default=None)
            return "oblique" if self.preposition else "object", self.first
        following = next(
            (w for w in range(opening + 1, self.size) if parse.upos[w] not in ("ADV", "PART")),
            self.size,
        )
        is_adjunct = self.word in ("when", "where", "why") or (
            self.word == "how" and words[self.first + 1] not in ("many", "much")
        )
        has_no_subject = following in verbs or words[following : following + 1] in (
            ["be"],
            ["been"],
        )
        if words[following : following + 2] in (["be", "the"], ["be", "a"]):
            return self._inverted(following, [], is_adjunct=is_adjunct)
        is_verb = words[opening] not in en.AUXILIARIES
        later = [w for w in verbs if w > opening]
        is_be = parse.lemmas[opening] == "be"
        # With no other verb, `do` is the main one in `Who did it?`, but not in `What did it cost?`.
        is_support = parse.lemmas[opening] == "do" and (
            self.word == "how"
            or self.focus is None
            or parse.upos[self.size - 2] == "PROPN" != parse.upos[self.size - 1]
        )
        is_inverted = is_be or later or is_adjunct or self.preposition
        if is_support and self.word != "who" and self.size > opening + 2:
            is_inverted = True
        if is_verb or has_no_subject or not is_inverted:
            self.verb = opening if is_verb or not later else later[0]
            self.object = self._noun_phrase(self.verb + 1)
            if is_adjunct:
                return "adjunct", self.size
            is_passive = (
                not is_verb
                and tags[self.verb] == "VBN"
                and "be" in parse.lemmas[opening : self.verb]
            )
            return "object" if is_passive else "subject", self.first
        return self._inverted(opening, later, is_adjunct=is_adjunct)

    def _inverted(self, opening: int, verbs: list[int], *, is_adjunct: bool) -> tuple[str, int]:
        parse, words, tags = self.parse, self.parse.words, self.parse.xpos
        last = self.size - 1
        stranded = next(
            (
                word
                for word in range(opening + 2, self.size)
                if tags[word] in ("IN", "TO") or (word == last and tags[word] == "RP")
                if word == last
                or (tags[word + 1] == "IN" and words[word + 1] != "of" and word - 1 in verbs)
            ),
            None,
        )
        if is_be := parse.lemmas[opening] == "be":
            is_open = is_adjunct or self.preposition or stranded is not None
            verbs = [
                word
                for word in verbs
                if tags[word] in ("VBN", "VBG", "VBD")
                if is_open or word == last or parse.heads[word] < 0
                if parse.relations[word] not in ("acl:relcl", "advcl") or word == last
            ]
        else:
            bare = [
                word for word in verbs if tags[word] in ("VB", "VBP") and words[word - 1] != "to"
            ]
            verbs = bare if bare and parse.lemmas[opening] != "have" else verbs
        self.verb = verbs[0] if verbs else None if is_be else last - (stranded == last)
        self.subject = self._noun_phrase(opening + 1, self.verb)
        if self.verb is not None:
            self.object = self._noun_phrase(self.verb + 1)
            if is_be and tags[self.verb] != "VBG":  # A passive's subject is what is acted on.
                self.subject, self.object = [], self.subject
        if stranded is not None and not self.preposition:
            self.preposition = words[stranded]
            return "oblique", stranded + 1
        if self.verb is None and self.word == "how" and self.stop > self.first + 1:
            return "predicate", self.size
        if is_adjunct or self.preposition:
            return "adjunct" if is_adjunct else "oblique", self.size
        if self.verb is None and self.subject == [last] and parse.upos[last] == "ADJ":
            self.verb, self.subject = last, []
            return "subject", self.first
        if self.verb is None:
            if self.focus is None and self.word != "how":
                self._set_focus(opening + 1)
            return "predicate", self.first
        gap = self.verb + 1
        while words[gap : gap + 1] == ["to"] and gap + 1 < self.size and tags[gap + 1] == "VB":
            self.verb, self.object, gap = gap + 1, [], gap + 2
        return "object", gap

    def _noun_phrase(self, at: int, limit: int | None = None) -> list[int]:
        parse = self.parse
        while at < self.size and (parse.upos[at] in ("DET", "PART") or parse.xpos[at] == "PRP$"):
            at += 1
        stop = min(self._nouns_end(at), self.size if limit is None else limit)
        return [word for word in range(at, stop) if is_content(parse, word)]

    def _is_about_a_sort(self) -> bool:
        own = self.parse.lemmas[self.first : self.stop]
        return "of" in own and not {"kind", "type", "sort", "style", "form"}.isdisjoint(own)

    def _kind(self) -> Kind:
        parse, words = self.parse, self.parse.words
        focus = "" if self.focus is None else parse.lemmas[self.focus].lower()
        verb = "" if self.verb is None else parse.lemmas[self.verb]
        if not self.word:
            openings = [0, *(at + 1 for at in range(self.size - 1) if words[at] == ",")]
            is_polar = self.size and any(words[at] in en.AUXILIARIES for at in openings)
            return Kind.WHETHER if is_polar else Kind.THING
        if self.word == "how":
            if self.stop == self.first + 1:
                return Kind.MANNER
            kind = en.BY_ADJECTIVE.get(words[self.first + 1], Kind.MEASURE)
            is_money = focus == "money" or (not focus and verb in ("cost", "pay", "earn", "spend"))
            return Kind.MONEY if kind is Kind.AMOUNT and is_money else kind
        plain = {"when": Kind.TIME, "where": Kind.PLACE, "why": Kind.REASON}
        if self.word in plain:
            return plain[self.word]
        if self.word in ("who", "whom", "whose"):
            names = [word for word in self.subject if parse.upos[word] == "PROPN"]
            is_named = self.role == "predicate" and names and names[0] + len(names) == self.size
            return Kind.THING if is_named else Kind.PERSON
        if self.stop == self.first + 1 and (
            verb == "happen" or (verb, self.role) == ("do", "object")
        ):
            return Kind.ACTION
        if focus == "way" and self.preposition:
            return Kind.MANNER
        return Kind.THING if self.asks_sort else en.BY_NOUN.get(focus, Kind.THING)

    def _keywords(self) -> list[Keyword]:
        parse = self.parse
        offsets = dict.fromkeys(range(self.first + 1, self.stop), 0)
        for side, words in (-1, self.before[::-1]), (1, self.after):
            content = [word for word in words if is_content(parse, word)]
            offsets |= {word: side * rank for rank, word in enumerate(content, 1)}
        found, seen = [], set[frozenset[str]]()
        for word, offset in sorted(offsets.items()):
            if not is_content(parse, word) or (forms := forms_of(parse, word)) in seen:
                continue
            seen.add(forms)
            is_name = parse.upos[word] == "PROPN"
            is_light = parse.lemmas[word] in en.LIGHT and not is_name
            is_typed = word == self.focus and self.kind not in (Kind.THING, Kind.COUNT)
            is_label = not offset and (is_typed or (self.word == "how" and word == self.first + 1))
            weight = 0.3 if is_light or is_label else 0.7 if parse.upos[word] == "ADV" else 1.0
            if (
                is_name
                and "PROPN" in parse.upos[max(word - 1, 0) : word] + parse.upos[word + 1 : word + 2]
            ):
                weight = 0.7
            is_counted = word == self.focus and self.kind is Kind.COUNT
            is_needed = weight > 0.3 and (bool(offset) or is_counted)
            found.append(Keyword(word, weight, is_needed, offset))
        if sum(each.weight for each in found if each.is_needed) > 1.5:
            return found
        # With so little else to go by, `Where did Mary go?` needs its verb.
        core = [w for w in (self.verb, self.focus) if w and parse.lemmas[w] in en.NEEDED_ALONE]
        return [
            k._replace(weight=1, is_needed=True) if k.word in core and k.offset else k
            for k in found
        ]
