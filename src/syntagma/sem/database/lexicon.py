"""The readings of words: those of English, those that a schema gives, and the user's own."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, Literal

from syntagma.morphology import inflect
from syntagma.morphology.numerals import cardinal
from syntagma.sem.database import english
from syntagma.sem.database.chart import Word
from syntagma.sem.database.meaning import Compare, Is, Linked, Not, Things
from syntagma.sem.database.measures import ORDERED, Field, Scale, is_gradable, is_main_time
from syntagma.sem.database.numbers import period, rank
from syntagma.sem.database.relations import LIGHT, Verb, meeting, path_to
from syntagma.sem.database.schema import Column, Kind, Route, reverse, stem
from syntagma.sem.database.values import Found, Values
from syntagma.sem.database.words import Token, Words, lemmas, singular, words

Entry = tuple[str, Any, float]  # A category, a meaning and a cost.
Entries = dict[Words, list[Entry]]

LONGEST_PHRASE = 24
MOST_FOR_WHAT = 30  # With more tables than this, a bare "what" is not tried against each.
WORD_COST = 0.1  # For each content word, so that "unit price" is one name rather than two.
_TRUE = {"1", "yes", "y", "true", "t"}


@cache
def grammar_words() -> Entries:
    entries: Entries = defaultdict(list)
    for category, phrases in english.FUNCTION_WORDS.items():
        for phrase in phrases.split("|"):
            entries[tuple(phrase.split())].append((category, None, 0))
    for category, table in english.GRADED_WORDS.items():
        for phrases, meaning in table.items():
            for phrase in phrases.split("|"):
                entries[tuple(phrase.split())].append((category, meaning, 0))
    for word in english.PREPOSITIONS.split():
        entries[word,].append(("Prep", LIGHT, 0))
    ends = {word: frozenset(cues.split()) for word, cues in english.DIRECTIONS.items()}
    for word, opposite in [("from", "to"), ("to", "from")]:
        entries[word,].append(("Prep", Verb(toward=ends[word], away=ends[opposite]), 0))
    for word in ["belong", "belongs", "belonging"]:
        entries[word,].append(("Verb", LIGHT, 0))
    for sign, unit in english.SIGNS.items():
        entries[sign,].append(("Unit" if sign == "%" else "Sign", unit, 0))
    return dict(entries)


class Lexicon:
    def __init__(self, kinds: Sequence[Kind], values: Values) -> None:
        self.kinds, self.values = kinds, values
        self.nouns: Entries = defaultdict(list)  # By their singular words.
        self.verbs: Entries = defaultdict(list)  # By the lemma of their first word.
        self.exact: Entries = defaultdict(list)
        self.cues: set[str] = set()  # Every word of the schema...
        self.actions: set[str] = set()  # ...and those that may name what happened.
        for kind in kinds:
            self._add_kind(kind)
        self._add_near_synonyms()

    def _add_kind(self, kind: Kind) -> None:
        self.cues.update(kind.words)
        if not kind.label or sum(step.up for step in kind.steps) > 1:
            self.actions.update(kind.words)
        if kind.words:
            self.add_noun(kind.words, kind)
            self.nouns[kind.words[-1:]] += [("Noun", Things(kind), 1)] * (len(kind.words) > 1)
            self.exact[words(kind.table)].append(("Noun", Things(kind), kind.cost + 0.2))
        for step in kind.steps:
            self.actions.update(step.role)
            if step.up and step.role and not step.one_to_one:
                self.nouns[step.role].append(("Noun", role((step,)), 0.1))
                if step.end is kind and step.role[0] in english.SUPERIORS:
                    for word in ("manager", "supervisor", "boss"):
                        self.nouns[word,].append(("Noun", role((step,)), 0.5))
                        self.cues.add(word)
        for column in kind.columns:
            if column.words:
                self._add_column(column)
        for each in (kind, *(c.values.end for c in kind.columns if _holds_people(c))):
            if each.label and each.words and (each.is_person or len(self.kinds) <= MOST_FOR_WHAT):
                asking, any_one = ("who", "anyone") if each.is_person else ("what", "anything")
                cost = 0.5 + 0.3 * bool(each.owner) + (not each.is_person) + kind.cost
                self.exact[asking,].append(("Anything", Things(each), cost))
                self.exact[any_one,].append(("Anyone", Things(each, quantifier="some"), cost))
                if each.is_person:
                    self.exact["whom",].append(("Anything", Things(each), cost))
                    self.exact["everyone",].append(("Anyone", Things(each, quantifier="all"), cost))
                    self.nouns["person",].append(("Noun", Things(each), cost))

    def add_noun(self, name: Words, kind: Kind) -> None:
        """A table that pairs a kind with itself names a role: "the friends of Sam"."""
        up = [step for step in kind.steps if step.up]
        up.sort(key=lambda step: kind.columns.index(step.here[0]))
        if len(up) == 2 and up[0].end is up[1].end and not kind.label:
            is_bare = all(c.is_identifier or c.is_key for c in kind.columns)
            self.nouns[name].append(("Noun", role((up[0].back, up[1])), 0 if is_bare else 1))
            if is_bare:
                return
        self.nouns[name].append(("Noun", Things(kind), kind.cost))

    def _add_column(self, column: Column) -> None:
        kind, name = column.kind, column.words
        self.cues.update(name)
        if column.type != "text":
            self.actions.update(stem(name) if not column.is_reference else ())
        for short, cost in _short_names(column).items():
            self.nouns[short].append(
                ("Attr", Field(column), cost + 0.6 * column.is_reference + kind.cost)
            )
        self.exact[words(column.name)].append(("Attr", Field(column), 0.7))
        if column.type == "flag":
            self._add_flag(column)
        if name[-1] in ("gender", "sex"):
            self._add_sexes(column)
        if column.type == "number" and "stock" in name:
            for phrase, operator in [(("in", "stock"), ">"), (("out", "of", "stock"), "<=")]:
                self.exact[phrase].append(
                    ("Adj", meeting(kind, (Compare(column, operator, 0),)), 0)
                )
        if column.type not in ORDERED or column.is_identifier:
            return
        is_birth = not {"birth", "born"}.isdisjoint(name)
        for adjective, cue, rising in english.ADJECTIVES:
            is_time = cue in english.TIMES
            if cue not in name or (is_time and (column.type == "number" or is_birth)):
                continue
            if not (is_time and adjective == "old" and kind.is_person):
                cost = 0.2 * (is_time and not is_main_time(column)) + kind.cost
                cost += not is_gradable(column, rising)
                self.add_adjective(adjective, Scale(column, rising), cost)

    def _add_flag(self, column: Column) -> None:
        true = tuple(v for v in dict.fromkeys(column.sample) if str(v).lower() in _TRUE) or (1,)
        holds = (Is(column, true),)
        name = tuple(word for word in column.words if word not in ("is", "flag", "has"))
        if not name:
            return
        for category in ["Adj", "Prop"] if "has" in column.words else ["Adj"]:
            self.nouns[name].append((category, meeting(column.kind, holds), 0))
        for opposite in [("non", *name), *((pre + name[0],) for pre in ("in", "un", "non"))]:
            self.nouns[opposite].append(("Adj", meeting(column.kind, (Not(holds),)), 0))

    def _add_sexes(self, column: Column) -> None:
        for adjective, noun in [("female", "woman"), ("male", "man")]:
            spelled = (adjective, adjective[0], noun)
            if found := tuple(v for v in dict.fromkeys(column.sample) if str(v).lower() in spelled):
                holds = (Is(column, found),)
                self.exact[adjective,].append(("Adj", meeting(column.kind, holds), 0))
                self.nouns[noun,].append(("Noun", Things(column.kind, holds), 0))

    def add_adjective(self, adjective: str, scale: Scale, cost: float = 0) -> None:
        self.exact[words(adjective)].append(("Scale", scale, cost))
        for tag, category in [("JJR", "Comparative"), ("JJS", "Superlative")]:
            if " " not in (form := inflect(adjective, tag)):
                self.exact[form,].append((category, scale, cost))

    def _add_near_synonyms(self) -> None:
        for group in english.NEAR_SYNONYMS:
            known = [entry for word in group for entry in self.nouns.get((word,), ())]
            for word in group:
                if not self.nouns.get((word,)):
                    self.nouns[word,] = [(c, meaning, cost + 0.5) for c, meaning, cost in known]

    def _verb(self, lemma: str) -> Verb | None:
        root = lemma.removesuffix("e")
        doers = {root + "er", root + "or", lemma + lemma[-1] + "er"}
        made = {root + "ing", root + "ion", root + "ation", root + "al", lemma + "ment"}
        made |= {lemma + "y", inflect(lemma, "VBN")}
        listed = english.VERBS.get(lemma, [])
        doers |= {cue[1:] for cue in listed if cue[0] == "<"}
        done = {cue[1:] for cue in listed if cue[0] == ">"}
        cues = (doers | made | {cue.lstrip("<>") for cue in listed}) & self.cues
        cues |= {lemma} & self.actions
        return Verb(frozenset(cues), frozenset(doers), frozenset(done)) if cues else None

    def entries(self, phrase: Words) -> Iterator[Entry]:
        """Yield the readings of a phrase, but for stored values."""
        yield from grammar_words().get(phrase, ())
        base = tuple(map(singular, phrase))
        content = []
        for category, meaning, cost in (*self.exact.get(phrase, ()), *self.nouns.get(base, ())):
            if isinstance(meaning, Things | Field) and base != phrase:
                meaning = replace(meaning, plural=True)
                cost += 0.8 * (len(phrase) == 2 and base[0] != phrase[0] and base[1] == phrase[1])
            content.append((category, meaning, cost))
        for lemma in lemmas(phrase[0], "V") or phrase[:1]:
            own = self.verbs.get((lemma, *phrase[1:]), [])
            content += own
            whole = " ".join([lemma, *phrase[1:]])
            is_verb = whole in english.VERBS or (len(phrase) == 1 and lemmas(phrase[0], "V"))
            if is_verb and not own and lemma not in ("be", "have", "do"):
                content += [("Verb", verb, 0.1)] if (verb := self._verb(whole)) else []
        for category, meaning, cost in content:
            if category == "Verb":
                meaning = replace(meaning, form=_form(phrase[0]))
            yield category, meaning, cost + WORD_COST
        if (value := cardinal(phrase)) is not None:
            yield "Number", value, 0
        if time := period(phrase):
            yield "Period", time, 0
        if len(phrase) == 1:
            yield from [("Rank", nth, 0)] if (nth := rank(phrase[0])) else []
            unit = english.ABBREVIATIONS.get(phrase[0], base[0]).replace("metre", "meter")
            yield from [("Unit", unit, 0)] if unit in english.UNITS else []

    def stored(self, phrase: Words, searched: Mapping[Words, Found]) -> Iterator[Entry]:
        """Yield the readings of a phrase as a value in the data."""
        base = (*phrase[:-1], singular(phrase[-1]))
        for key in dict.fromkeys([phrase, base]):
            found = {**self.values.whole.get(key, {}), **searched.get(key, {})}
            for column, spellings in found.items():
                name, cost = named(column, spellings), WORD_COST + column.kind.cost
                yield "Name", name, cost + 0.1 * bool(name.kind.owner) + 0.5 * (key != phrase)
                if name.kind.owner and (key != phrase or english.CLASSES & set(column.words)):
                    yield "Class", name, cost + 0.5 * (key == phrase)
        for column, value in self.values.partial.get(phrase, ()):
            yield "Name", named(column, (value,)), WORD_COST + column.kind.cost + 1

    def read(
        self, text: str, tokens: Sequence[Token], searched: Mapping[Words, Found]
    ) -> Iterator[Word]:
        for start, end in spans(tokens):
            phrase = tuple(token.word for token in tokens[start:end])
            written = text[tokens[start].start : tokens[end - 1].end]
            found = list(self.stored(phrase, searched))
            if all((word,) in grammar_words() for word in phrase) and not tokens[start].quotation:
                found = [(category, meaning, cost + 2) for category, meaning, cost in found]
            found += [] if found and tokens[start].quotation else self.entries(phrase)
            if start and _is_literal(tokens, start, end):
                found.append(("Text", re.sub(r"[\\%_]", r"\\\g<0>", written), 0))
            yield from (Word(start, end, *entry) for entry in found)


def _form(verb: str) -> Literal["", "present", "ing"]:
    if lemmas(verb, "V+PAST") or not lemmas(verb, "V"):
        return ""
    return "ing" if verb.endswith("ing") else "present"


def spans(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """Yield each run of tokens that does not cut a quotation."""
    marks = [0, *(token.quotation for token in tokens), 0]
    edges = [n for n in range(len(tokens) + 1) if not marks[n] or marks[n] != marks[n + 1]]
    return ((a, b) for a in edges for b in edges if 0 < b - a <= LONGEST_PHRASE)


def _is_literal(tokens: Sequence[Token], start: int, end: int) -> bool:
    """Text to match need not be in the data, but must be quoted or follow "starts with"."""
    if tokens[start].quotation:
        return tokens[start].quotation == tokens[end - 1].quotation
    before = tuple(token.word for token in tokens[max(start - 2, 0) : start])
    is_cued = any(entry[0] == "Matching" for entry in grammar_words().get(before, ()))
    return end == start + 1 and is_cued


def named(column: Column, values: tuple[object, ...]) -> Things:
    if column not in column.kind.label:
        column = column.values.there[0]
    return Things(column.kind, (Is(column, values),), quantifier="name")


def role(route: Route) -> Things:
    return Things(route[-1].end, (Linked(path_to(reverse(route))),), role=route)


def _holds_people(column: Column) -> bool:
    is_own = column.is_reference or column in column.kind.label
    return (
        column.type == "text"
        and not is_own
        and not english.PEOPLE.isdisjoint(stem(column.words)[-1:])
    )


def _short_names(column: Column) -> dict[Words, float]:
    """Return what a column may be called: `unit_price_usd` is also "unit price" and "price"."""
    full, own = column.words, column.kind.words
    names = {full: 0.0}
    bare = full[len(own) :] if full[: len(own)] == own else full
    unitless = (
        tuple(w for w in bare if w not in english.UNITS and w not in ("in", "sq", "square", "2"))
        or bare
    )
    counted = tuple(w for w in unitless if w not in ("number", "count", "total", "of", "quantity"))
    is_count = column.type == "number" and not column.is_key and not column.is_reference
    for name, cost in [
        (bare, 0.1),
        ((*bare, "number") if bare == ("phone",) else (), 0.1),
        (unitless, 0.1),
        (counted if is_count else (), 0.3),
        (stem(bare) if column.type == "text" and column not in column.kind.label else (), 0.1),
        ((bare[-1], "of", *bare[:-1]) if len(bare) > 1 else (), 0.1),
        (unitless[-1:] if not column.is_reference else (), 0.6),
    ]:
        if name:
            names.setdefault(name, cost)
    return names
