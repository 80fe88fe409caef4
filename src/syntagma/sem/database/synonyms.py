"""What a user adds to the lexicon: a mapping, or a file of lines like `town, borough = city`."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from syntagma.core.errors import ArgumentTypeError, NotationError, Place, choices
from syntagma.core.reading import read_text
from syntagma.core.writing import StrPath
from syntagma.morphology.numerals import cardinal
from syntagma.sem.database.chart import Chart
from syntagma.sem.database.lexicon import Lexicon
from syntagma.sem.database.meaning import Compare, Is
from syntagma.sem.database.measures import Field, Scale
from syntagma.sem.database.questions import GRAMMAR
from syntagma.sem.database.relations import Verb, meeting
from syntagma.sem.database.schema import Column, Kind, link, projection
from syntagma.sem.database.words import Words, lemmas, name_words, singular, tokens, words

Synonyms = Mapping[str, str | Sequence[str]] | StrPath

_COLUMNS = r"([^()]+)\(([^()]+)\)"


class Line(NamedTuple):
    text: str
    place: Place
    phrases: Sequence[str] = ()  # With these, `text` is their meaning. Without, it is a statement.

    def error(self, cause: str, fix: str | None = None) -> NotationError:
        return NotationError(cause, at=self.place, fix=fix)


def read_synonyms(synonyms: Synonyms) -> list[Line]:
    if not isinstance(synonyms, Mapping | str | os.PathLike):
        cause = f"expected synonyms, but got {type(synonyms).__name__}"
        raise ArgumentTypeError(cause, fix="Pass a dict, or the path of a lexicon file")
    return list(_entries(synonyms) if isinstance(synonyms, Mapping) else _lines(synonyms))


def _entries(synonyms: Mapping[str, str | Sequence[str]]) -> Iterator[Line]:
    for key, value in synonyms.items():
        listed: list[Any] = list(value) if isinstance(value, list | tuple | set) else [value]
        if not all(isinstance(each, str) for each in (key, *listed)):
            fix = 'Write {"town": "city"}, or {"city": ["town", "borough"]}'
            raise ArgumentTypeError(f"the synonym {key!r} is not text", fix=fix)
        shown = f"{key!r}: {value!r}"
        place = Place("synonyms", shown, 0, len(shown))
        yield Line(value, place, [key]) if isinstance(value, str) else Line(key, place, listed)


def _lines(path: StrPath) -> Iterator[Line]:
    text = read_text(path)
    for found in re.finditer(r"(?m)^[ \t]*([^#\s].*?)(?:\s#[ ].*)?[ \t\r]*$", text):
        place = Place(str(path), text, found.start(1), len(found[1]))
        phrases, equals, meaning = found[1].partition("=")
        yield Line(meaning, place, phrases.split(",")) if equals else Line(found[1].strip(), place)


def _kind(name: str, kinds: Sequence[Kind]) -> Kind | None:
    return next((k for k in reversed(kinds) if k.table.lower() == name.strip().lower()), None)


def _needed_kind(name: str, kinds: Sequence[Kind], line: Line) -> Kind:
    if kind := _kind(name, kinds):
        return kind
    fix = choices(name.strip(), [each.table for each in kinds])
    raise line.error(f"there is no table {name.strip()!r}", fix)


def _needed_columns(table: str, names: str, kinds: Sequence[Kind], line: Line) -> list[Column]:
    kind, columns = _needed_kind(table, kinds, line), []
    for name in map(str.strip, names.split(",")):
        if not (column := kind.column(name)):
            fix = choices(name, [each.name for each in kind.columns])
            raise line.error(f"{kind.table} has no column {name!r}", fix)
        columns.append(column)
    return columns


def reshape(kinds: list[Kind], lines: Sequence[Line]) -> None:
    """Carry out the statements, which say what the schema does not."""
    for line in (each for each in lines if not each.phrases):
        if found := re.fullmatch(rf"thing\s+([^:]+):{_COLUMNS}", line.text):
            _add_thing(found[1].strip(), _needed_columns(found[2], found[3], kinds, line), kinds)
        elif found := re.fullmatch(rf"(link|same)\s{_COLUMNS}\s*->{_COLUMNS}", line.text):
            keys = _needed_columns(found[2], found[3], kinds, line)
            targets = _needed_columns(found[4], found[5], kinds, line)
            if len(keys) != len(targets):
                raise line.error("the two sides have different numbers of columns")
            link(keys, targets, one_to_one=found[1] == "same")
        elif found := re.fullmatch(r"prefer\s(.+)", line.text):
            preferred = [_needed_kind(name, kinds, line) for name in found[1].split(",")]
            for kind in kinds:
                kind.cost += 0.005 * (
                    preferred.index(kind) if kind in preferred else len(preferred)
                )
        else:
            fix = "Write `words = meaning`, or start with thing, link, same or prefer"
            raise line.error("this line has no meaning", fix)


def _add_thing(name: str, columns: Sequence[Column], kinds: list[Kind]) -> None:
    """Make some of a table's columns a kind of their own, and take them from the table."""
    base, thing = columns[0].kind, projection(name, name_words(name), columns)
    copies = dict(zip(columns, thing.columns, strict=True))
    inherited = [step for step in base.steps if step.up and step.here[0] in copies]
    for step in inherited:
        link([copies[step.here[0]]], step.there)
    if (key := base.label[:1]) and key[0] in columns[1:]:
        link([copies[key[0]]], key)
    elif not inherited:
        link(columns[:1], thing.columns[:1])
    for column in columns:
        if not column.is_reference and column not in base.label:
            column.words, column.type = (), "other"
    columns[0].words, columns[0].type = (), "other"
    if columns[0] in base.label:
        base.label, base.words = (), ()
    thing.columns[0].words = (*thing.words, "name")
    kinds.append(thing)


def add_synonyms(lexicon: Lexicon, lines: Sequence[Line]) -> None:
    for line in lines:
        for phrase in line.phrases:
            if not words(phrase):
                raise line.error("a word is missing before the meaning")
            for meaning in line.text.split("|"):
                _define(lexicon, words(phrase), meaning.strip(), line)


def _column(name: str, kinds: Sequence[Kind], line: Line) -> Column | None:
    table, dot, column = name.partition(".")
    return _needed_columns(table, column, kinds, line)[0] if dot and _kind(table, kinds) else None


def _define(lexicon: Lexicon, phrase: Words, meaning: str, line: Line) -> None:
    kinds, noun = lexicon.kinds, tuple(map(singular, phrase))
    verbs = lexicon.verbs[next(iter(lemmas(phrase[0], "V")), phrase[0]), *phrase[1:]]
    graded = re.fullmatch(r"(high|low)\s+(.+)", meaning)
    tested = re.fullmatch(r"(.+?)\s*([<>]=?|=)\s*(.+)", meaning)
    if "->" in meaning:
        subject, target = (_needed_kind(name, kinds, line) for name in meaning.split("->", 1))
        verb = Verb(pairs=frozenset([(subject, target)]))
        verbs.append(("Verb", verb, 0))
        lexicon.exact[phrase].append(("Prep", verb, 0.1))
    elif graded and (column := _column(graded[2], kinds, line)):
        lexicon.add_adjective(" ".join(phrase), Scale(column, graded[1] == "high"), -0.1)
    elif tested and (column := _column(tested[1], kinds, line)):
        value = cardinal(words(tested[3]))
        if value is None and tested[2] != "=":
            raise line.error(f"{tested[3]} is not a number")
        text = tested[3].strip("\"'")
        test = Is(column, (text,)) if value is None else Compare(column, tested[2], value)
        lexicon.exact[phrase].append(("Adj", meeting(column.kind, (test,)), 0))
    elif kind := _kind(meaning, kinds):
        lexicon.add_noun(noun, kind)
        verbs += [("Verb", Verb(frozenset(kind.words)), 0.1)] * (not kind.label)
    elif column := _column(meaning, kinds, line):
        _define_column(lexicon, phrase, column, column.kind.cost)
    else:
        _paraphrase(lexicon, phrase, meaning, line)


def _define_column(lexicon: Lexicon, phrase: Words, column: Column, cost: float) -> None:
    """The word may be a noun, a verb ("earn") or an adjective ("big")."""
    noun = tuple(map(singular, phrase))
    lexicon.nouns[noun].append(("Attr", Field(column), cost))
    if verb := lemmas(phrase[0], "V"):
        cues = frozenset(column.words)
        lexicon.verbs[verb[0], *phrase[1:]].append(("Verb", Verb(cues, doers=cues), cost + 0.1))
    is_graded = any(category == "Scale" for category, _, _ in lexicon.exact[phrase])
    if phrase == lemmas(phrase[0], "ADJ")[:1] and column.type == "number" and not is_graded:
        lexicon.add_adjective(phrase[0], Scale(column, True), cost)


def _paraphrase(lexicon: Lexicon, phrase: Words, meaning: str, line: Line) -> None:
    """Give a phrase every reading that some other words have."""
    found = tokens(meaning)
    if not 0 < len(found) < 30:
        raise line.error("the meaning must be of 1 to 29 words")
    cell = Chart(GRAMMAR, lexicon.read(meaning, found, {}), len(found)).cells[0, len(found)]
    if not cell:
        known = {name for kind in lexicon.kinds for name in (kind.table, *map(str, kind.columns))}
        fix = choices(meaning, sorted(known))
        raise line.error(f"{meaning!r} is no table, column, value or phrase of this database", fix)
    for category, readings in cell.items():
        least = readings[0].cost
        for reading in readings:
            match reading.meaning:
                case Field(Column() as column, "") if category == "Attr":
                    _define_column(lexicon, phrase, column, reading.cost - least)
                    continue
            entry = category, reading.meaning, reading.cost - 0.15
            if category == "Verb":
                lexicon.verbs[next(iter(lemmas(phrase[0], "V")), phrase[0]), *phrase[1:]].append(
                    entry
                )
            elif category == "Scale":
                lexicon.add_adjective(" ".join(phrase), reading.meaning, entry[2])
            elif category in ("Noun", "Nom", "Class"):
                lexicon.nouns[tuple(map(singular, phrase))].append(entry)
            else:
                lexicon.exact[phrase].append(entry)
