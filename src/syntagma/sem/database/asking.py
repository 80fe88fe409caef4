"""A database that answers questions."""

import difflib
import math
import os
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from syntagma.core.checks import check_count, check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError, FormatError, LimitError
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.sem.database.answer import Answer, QuestionError
from syntagma.sem.database.chart import Chart, Phrase, Word
from syntagma.sem.database.connection import Connection, connect, translated
from syntagma.sem.database.keys import connect_kinds
from syntagma.sem.database.lexicon import Lexicon, grammar_words, spans
from syntagma.sem.database.meaning import Listing, Tally, Things, Whether
from syntagma.sem.database.questions import GRAMMAR
from syntagma.sem.database.relations import is_to_many
from syntagma.sem.database.schema import read_tables
from syntagma.sem.database.sql import compile_query, headings
from syntagma.sem.database.synonyms import Synonyms, add_synonyms, read_synonyms, reshape
from syntagma.sem.database.values import Values, text_columns
from syntagma.sem.database.words import Token, singular, tokens

MOST_WORDS = 80
MOST_READINGS = 24  # Of equal cost, which are all run to see whether they agree.


class Database:
    """An SQLite file that answers questions in English. It is only ever read.

    `synonyms` is a mapping such as `{"town": "city"}`, or the path of a lexicon file. A query
    stops after `timeout` seconds, unless that is None, or `max_rows` rows, with a `LimitError`.
    """

    def __init__(
        self,
        path: StrPath,
        synonyms: Synonyms | None = None,
        *,
        timeout: float | None = 30,
        max_rows: int = 1_000_000,
    ) -> None:
        if not isinstance(path, str | os.PathLike):
            cause = f"expected the path of an SQLite file, but got {type(path).__name__}"
            raise ArgumentTypeError(cause)
        timeout = math.inf if timeout is None else timeout
        if not (isinstance(timeout, int | float) and timeout > 0):
            raise ArgumentError(f"timeout is {timeout!r}", fix="Pass seconds above 0, or None")
        self.path, self.timeout = Path(path).absolute(), timeout
        self.max_rows = check_count("max_rows", max_rows)
        self._lines = read_synonyms({} if synonyms is None else synonyms)
        self._loaded: tuple[object, Lexicon] | None = None
        with closing(connect(self.path, timeout)) as connection, translated(self.path, timeout):
            self._lexicon(connection)

    def _lexicon(self, connection: Connection) -> Lexicon:
        """Return the lexicon, made afresh if the file has been written to."""
        files = (file for file in (self.path, Path(f"{self.path}-wal")) if file.exists())
        states = (file.stat() for file in files)
        version = [(state.st_mtime_ns, state.st_size) for state in states if state.st_size]
        if (loaded := self._loaded) and loaded[0] == version:
            return loaded[1]
        if not (kinds := read_tables(connection, self.timeout)):
            raise FormatError("it has no tables", at=self.path, fix="Name an SQLite file with data")
        connect_kinds(connection, kinds)
        reshape(kinds, self._lines)
        lexicon = Lexicon(kinds, Values(connection, text_columns(kinds), self.timeout))
        add_synonyms(lexicon, self._lines)
        self._loaded = version, lexicon
        return lexicon

    def ask(self, question: str) -> Answer:
        """Answer a question, or raise a `QuestionError` that says why it cannot be."""
        found = tokens(check_text(question)[: 100 * MOST_WORDS])
        if len(found) > MOST_WORDS or len(question) > 100 * MOST_WORDS:
            raise LimitError(f"a question may have {MOST_WORDS} words", fix="Ask a shorter one")
        if not found:
            raise QuestionError("the question is empty")
        with closing(connect(self.path, self.timeout)) as link, translated(self.path, self.timeout):
            lexicon = self._lexicon(link)
            link.allow(self.timeout)
            readings = _readings(question, found, _read(lexicon, link, question, found), lexicon)
            answers = list(map(partial(self._answer, link, question, found), readings))
        first = Counter(answers[0].rows) if answers[1:] else None
        for other in answers[1:]:
            if Counter(other.rows) != first:
                raise _ambiguity(answers[0], other, answers)
        return answers[0]

    def steps(self, question: str) -> Rows[tuple[str, str, str]]:
        """Return how each word of a question is read."""
        return self.ask(question).steps

    def _answer(self, link: Connection, text: str, found: list[Token], reading: Phrase) -> Answer:
        query = reading.meaning
        sql, parameters = compile_query(query)
        rows = link.execute(sql, parameters).fetchmany(self.max_rows + 1)
        if len(rows) > self.max_rows:
            cause = f"the answer has more than {self.max_rows:,} rows"
            raise LimitError(cause, fix="Narrow the question, or pass a larger max_rows")
        steps = Rows(
            ["Words", "Category", "Meaning"], (_step(text, found, w) for w in reading.words)
        )
        truth = bool(rows[0][0]) if isinstance(query, Whether) else None
        return Answer(text, sql, parameters, headings(query), rows, steps, truth)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_loaded": None}

    def __repr__(self) -> str:
        return f"Database({str(self.path)!r})"


def _written(text: str, found: Sequence[Token], start: int, end: int) -> str:
    return text[found[start].start : found[end - 1].end]


def _step(text: str, found: Sequence[Token], word: Word) -> tuple[str, str, str]:
    meaning = (
        {True: "high", False: "low"}[word.meaning] if type(word.meaning) is bool else word.meaning
    )
    shown = "" if meaning is None else str(meaning)
    return _written(text, found, word.start, word.end), word.category, shown


def _unknown(words: Sequence[Word], length: int) -> list[int]:
    covered = {at for word in words for at in range(word.start, word.end)}
    return [at for at in range(length) if at not in covered]


def _read(lexicon: Lexicon, link: Connection, text: str, found: list[Token]) -> list[Word]:
    """Large columns are searched only for phrases that are capitalised, quoted or not known."""
    words = list(lexicon.read(text, found, {}))
    if not lexicon.values.unread:
        return words
    odd = {n for n, t in enumerate(found) if t.quotation or (n and text[t.start].isupper())}
    odd.update(_unknown([word for word in words if word.category != "Text"], len(found)))
    odd.update(n for word in words if word.category == "Name" for n in range(word.start, word.end))
    near = ((a, b) for a, b in spans(found) if b - a <= 8 and odd.intersection(range(a, b)))
    searched = lexicon.values.search(link, [_written(text, found, *span) for span in near])
    return list(lexicon.read(text, found, searched))


def _readings(text: str, found: list[Token], words: list[Word], lexicon: Lexicon) -> list[Phrase]:
    """Return the cheapest readings that use every word."""
    if unknown := _unknown(words, len(found)):
        runs = (
            [at for _, at in run] for _, run in groupby(enumerate(unknown), lambda p: p[1] - p[0])
        )
        raise _not_known([_written(text, found, run[0], run[-1] + 1) for run in runs], lexicon)
    chart = Chart(GRAMMAR, words, len(found))
    if not (readings := chart.cells[0, len(found)].get("Question")):
        raise _not_parsed(text, found, chart)
    cheapest = [each for each in readings if each.cost < readings[0].cost + 1e-6]
    distinct = {compile_query(each.meaning): each for each in cheapest}
    if len(distinct) > MOST_READINGS:
        cause = f"the question has {len(distinct)} readings"
        raise QuestionError(cause, fix="Name the tables and columns that you mean")
    for reading in distinct.values():
        _check_source(reading, found)
    return list(distinct.values())


def _check_source(reading: Phrase, found: list[Token]) -> None:
    """States have a population, so "the average population by state" need not be their cities'."""
    query = reading.meaning
    for tally in query.measures if isinstance(query, Listing) else ():
        if not (isinstance(tally, Tally) and (column := tally.column) and column.type == "number"):
            continue
        kind, said = query.things.kind, {singular(token.word) for token in found}
        named = said >= set(column.kind.words) or any(
            isinstance(word.meaning, Things)
            and word.category == "Noun"
            and word.meaning.kind is column.kind
            for word in reading.words
        )
        own = [each for each in kind.columns if each.words == column.words]
        if own and not named and is_to_many(tuple(hop.step for hop in tally.path)):
            raise QuestionError(f"it may be about {own[0]} or {column}", fix="Name the table")


def _not_known(phrases: list[str], lexicon: Lexicon) -> QuestionError:
    first = phrases[0].lower()
    known = (" ".join(key) for table in (lexicon.nouns, lexicon.values.whole) for key in table)
    alike = [each for each in known if each[:1] == first[:1] and abs(len(each) - len(first)) < 4]
    alike += [" ".join(key) for key in grammar_words()]
    near = difflib.get_close_matches(first, alike[:20_000], n=1, cutoff=0.8)
    tables = ", ".join(dict.fromkeys(kind.table for kind in lexicon.kinds[:12]))
    fix = f"Did you mean {near[0]!r}?" if near else f"Add a synonym, or ask about {tables}"
    listed = " or ".join(map(repr, phrases))
    error = QuestionError(f"no table, column, value or known word matches {listed}", fix=fix)
    error.words = phrases
    return error


def _not_parsed(text: str, found: list[Token], chart: Chart) -> QuestionError:
    ends = (end for end in range(len(found) - 1, 1, -1) if "Question" in chart.cells[0, end])
    fix = "Reword it with the names of tables and columns, or add a synonym"
    if end := next(ends, 0):
        start, rest = _written(text, found, 0, end), _written(text, found, end, len(found))
        return QuestionError(f"{start!r} is understood, but {rest!r} does not fit it", fix=fix)
    return QuestionError("the words are known, but do not make a question about this data", fix=fix)


def _ambiguity(one: Answer, other: Answer, answers: list[Answer]) -> QuestionError:
    if one.truth is not None and list(one.steps) == list(other.steps):
        cause = "the data does not settle it: a value is missing, or two things have one name"
        error = QuestionError(cause, fix="Ask for the values themselves")
        error.readings = answers
        return error
    for (words, _, meaning), (same, _, rival) in zip(one.steps, other.steps, strict=False):
        if words == same and meaning != rival and meaning and rival:
            cause = f"{words!r} may mean {meaning} or {rival}, and the answers differ"
            break
    else:
        cause = f"two readings give different answers: `{one.sql}` and `{other.sql}`"
    error = QuestionError(cause, fix="Say which you mean")
    error.readings = answers
    return error
