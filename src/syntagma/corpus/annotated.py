"""Tagged and chunked sentences, from the files in which people keep them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import eq
from typing import NamedTuple

from syntagma.core.errors import FormatError, choices
from syntagma.core.phrasing import counted
from syntagma.core.reading import ending_of, find_files, read_text, source_name
from syntagma.core.writing import StrPath
from syntagma.doc import conllu_reader

Row = list[str]

_CONLLU_COLUMNS = ("upos", "xpos", "entity", "feats", "deprel", "lemma")
_COMMENT = re.compile(r"-DOCSTART-|# [^\t=]+ = ")  # A `#` alone is a word.
_TOKEN = re.compile(r"[\S\xa0\u202f]+")  # A no-break space is part of a word.
_IOB = re.compile(r"O|[BI]-\S.*|[ESLU]-\S.*", re.IGNORECASE)
_AS_IOB = {"E": "I", "L": "I", "S": "B", "U": "B"}
_WORD_NAMES = ("word", "words", "token", "tokens", "form")
_TAG_NAMES = ("tag", "tags", "label", "pos", "upos", "xpos", "chunk", "ner")
_SENTENCE_NAME = re.compile(r"sent(?:ence)?[ _]?(?:id|no\.?|#|idx)?")


class _Table(NamedTuple):
    """The first column has the words. Each of the others has its names: a number, or a heading."""

    place: str
    names: list[tuple[str, ...]]
    sentences: list[list[Row]]

    def column(self, name: str) -> int:
        for number, own in enumerate(self.names):
            if str(name).strip().lower() in own:
                return number
        valid = [own[-1] for own in self.names[1:]]
        raise FormatError(f"there is no column {name!r}", at=self.place, fix=choices(name, valid))

    def usual_column(self) -> int:
        """A column that mostly repeats the words has their lemmas."""
        rows = [row for sentence in self.sentences[:100] for row in sentence if row[0].isalpha()]
        same = sum(row[0].lower() == row[1].lower() for row in rows)
        return 2 if len(self.names) > 2 and 2 * same > len(rows) else 1

    def values(self, column: int) -> set[str]:
        return {row[column] for sentence in self.sentences for row in sentence}

    def iob_columns(self) -> list[int]:
        own = ((number, self.values(number)) for number in range(1, len(self.names)))
        return [n for n, values in own if all(map(_IOB.fullmatch, values)) and values != {"O"}]


def read_tagged(
    *paths: StrPath, tag: str | None = None, encoding: str | None = None
) -> list[list[tuple[str, str]]]:
    """Read sentences of (word, tag) pairs: from CoNLL-U, columns, or lines of `word/TAG`.

    `tag` is the name or the number of a column. By default it is the first with a heading
    such as `tag` or `pos`, or else the one after the words and any lemmas.
    """
    sentences = []
    for table in _tables(paths, encoding):
        column = table.usual_column() if tag is None else table.column(tag)
        _check_filled(table, column)
        sentences += [[(row[0], row[column]) for row in rows] for rows in table.sentences]
    return sentences


def read_chunked(
    *paths: StrPath, tag: str | None = None, encoding: str | None = None
) -> list[list[tuple[str, str | None, str]]]:
    """Read sentences of (word, part of speech, IOB tag). Without such a column, that is `None`.

    `tag` chooses among several columns of IOB tags. BIOES and BILOU tags become IOB.
    """
    sentences = []
    for table in _tables(paths, encoding):
        found = table.iob_columns()
        chosen = found if tag is None else [table.column(tag)]
        if len(chosen) > 1:
            names = " or ".join(table.names[column][-1] for column in chosen)
            fix = f"Choose with --tag, or tag= in Python: {names}"
            raise FormatError("several columns have IOB tags", at=table.place, fix=fix)
        if not chosen or chosen[0] not in found:
            column = chosen[0] if chosen else len(table.names) - 1
            odd = min(table.values(column), key=lambda value: (bool(_IOB.fullmatch(value)), value))
            cause = f"it marks no chunks with tags such as B-NP, I-NP and O, but has {odd!r}"
            raise FormatError(cause, at=table.place)
        (column,), has_pos = chosen, 1 not in found and len(table.values(1)) > 1
        tags = {own: _as_iob(own) for own in table.values(column)}
        sentences += [
            [(row[0], row[1] if has_pos else None, tags[row[column]]) for row in rows]
            for rows in table.sentences
        ]
    return sentences


def _as_iob(tag: str) -> str:
    return _AS_IOB.get(tag[0].upper(), tag[0].upper()) + tag[1:]


def _check_filled(table: _Table, column: int) -> None:
    for number, rows in enumerate(table.sentences, 1):
        for row in (row for row in rows if not row[column]):
            cause = f"{row[0]!r} has no tag in the column {table.names[column][-1]}"
            raise FormatError(cause, at=f"{table.place}, sentence {number}")


def _tables(paths: tuple[StrPath, ...], encoding: str | None) -> Iterator[_Table]:
    for path in find_files(paths):
        text, place = read_text(path, encoding), source_name(path)
        lines = list(enumerate(text.split("\n"), 1))
        if conllu_reader.FIRST_LINE.search(text):
            table = _of_conllu(text, place)
        elif joint := _joint(text):
            table = _of_joined(lines, joint, place)
        else:
            table = _of_columns(_split(lines, ending_of(path) == "csv"), place)
        if not table.sentences or len(table.names) < 2:
            fix = "Give CoNLL-U, a word and its tag on each line, or sentences of word/TAG"
            raise FormatError("there are no tagged words in it", at=place, fix=fix)
        yield table


def _of_conllu(text: str, place: str) -> _Table:
    columns = conllu_reader.parse(text, place)
    names = [name for name in _CONLLU_COLUMNS if name in columns.labels]
    rows = [
        *map(list, zip(columns.words.forms.strings(), *map(columns.strings, names), strict=True))
    ]
    sentences = [rows[start:stop] for start, stop in columns.sentence_bounds()]
    return _Table(place, [(name,) for name in ("form", *names)], sentences)


def _joint(text: str) -> str | None:
    """Return what joins words to their tags, if anything does."""
    tokens = text[:20_000].split()
    shares = {joint: sum(joint in token[1:-1] for token in tokens) for joint in "/_|"}
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] > 0.6 * len(tokens) else None


def _of_joined(lines: list[tuple[int, str]], joint: str, place: str) -> _Table:
    sentences: list[list[Row]] = []
    numbers: list[int] = []
    for number, line in lines:
        if joint not in line and (not sentences or line.lstrip()[:1] in ("", "#")):
            continue  # A title, a comment or a blank.
        sentences.append([[*token.rpartition(joint)[::2]] for token in _TOKEN.findall(line)])
        numbers.append(number)
        for row in (row for row in sentences[-1] if not all(row)):
            cause = f"{''.join(row)!r} is not written as word{joint}TAG"
            raise FormatError(cause, at=f"{place}:{number}")
    if all(len(rows) == 1 for rows in sentences):  # A word on each line, so gaps end sentences.
        runs = groupby(range(len(numbers)), lambda i: numbers[i] - i)
        sentences = [[sentences[i][0] for i in run] for _, run in runs]
    # As in word|POS|chunk.
    more = min((word[1:].count(joint) for rows in sentences for word, _ in rows), default=0)
    if more:
        sentences = [[[*w.rsplit(joint, more), tag] for w, tag in rows] for rows in sentences]
    return _Table(place, [(str(i + 1),) for i in range(more + 2)], sentences)


def _split(lines: list[tuple[int, str]], is_csv: bool) -> list[tuple[int, Row]]:
    """Return the cells of each line. A blank line has none."""
    filled = [line for _, line in lines[:500] if line.strip()]
    shares = {mark: sum(mark in line for line in filled) for mark in "\t,;"[: 1 + 2 * is_csv]}
    mark = max(shares, key=shares.__getitem__)
    kept = ((number, line) for number, line in lines if not _COMMENT.match(line))
    if shares[mark] <= len(filled) / 2:
        return [(number, line.split()) for number, line in kept]
    rows = (
        (number, next(csv.reader([line], delimiter=mark), []) if is_csv else line.split(mark))
        for number, line in kept
        if mark in line or not line.startswith("#")
    )
    return [(n, [*map(str.strip, row)] if "".join(row).strip() else []) for n, row in rows]


def _of_columns(rows: list[tuple[int, Row]], place: str) -> _Table:
    sizes = Counter(_filled(row) for _, row in rows if row)
    width = max(sizes, key=sizes.__getitem__, default=0)
    first = next((i for i, (_, row) in enumerate(rows) if row and _filled(row) == width), 0)
    if not width:
        return _Table(place, [], [])
    header = [""] * width
    for number, (_, row) in enumerate(rows[first : first + 5], first):  # A title may come first.
        is_top = all(" " in "".join(above) for _, above in rows[first:number] if above)
        if is_top and _is_header(row, width):
            first, header = number + 1, [cell.lower() for cell in row[:width]]
    if not any(header) and _lacks_words(rows[first][1]):
        fix = "Give each word a row, in a column named word"
        raise FormatError("it has no column of words", at=f"{place}:{rows[first][0]}", fix=fix)
    above = [row for _, row in rows[:first] if row]
    is_titled = len(above) == 1 and " " in " ".join(above[0]) and not rows[first - 1][1]
    rows = rows[first:] if any(header) or is_titled else rows
    rows = [
        (number, row)
        for number, row in rows
        if not (row[:1] == ["#"] and len(row) > width)  # A comment.
        and row != ["", "O"]  # Tweets have blanks as tokens.
    ]
    for number, row in rows:
        if row and _filled(row) != width:
            cause = f"this line has {counted(_filled(row), 'column')}, and most have {width}"
            raise FormatError(cause, at=f"{place}:{number}", fix="Give each word all its tags")
    marker = next((i for i, name in enumerate(header) if _SENTENCE_NAME.fullmatch(name)), None)
    firsts = [row[0] for _, row in rows if row]
    has_numbers = width > 2 and not any(header) and all(map(str.isdecimal, firsts))
    if has_numbers and all(row for _, row in rows[:-1]) and any(map(eq, firsts, firsts[1:])):
        marker = 0 if firsts == sorted(firsts, key=int) else None
    sentences = _sentences([row for _, row in rows], marker)
    is_numbered = has_numbers or any(
        all(row[0] == str(n) for own in sentences for n, row in enumerate(own, start))
        for start in (0, 1)
    )
    word = next((i for i, name in enumerate(header) if name in _WORD_NAMES), int(is_numbered))
    others = (i for i in range(0 if any(header) else word, width) if i not in (word, marker))
    order = [word, *sorted(others, key=lambda i: header[i] not in _TAG_NAMES)]
    for number, _ in (each for each in rows if each[1] and not each[1][word]):
        raise FormatError("this line has no word", at=f"{place}:{number}")
    names = [tuple(filter(None, (str(i + 1), header[i]))) for i in order]
    return _Table(place, names, [[[row[i] for i in order] for row in own] for own in sentences])


def _filled(row: Row) -> int:
    return max((number for number, cell in enumerate(row, 1) if cell), default=0)


def _is_header(row: Row, width: int) -> bool:
    cells = {cell.lower() for cell in row}
    is_named = not cells.isdisjoint(_TAG_NAMES)
    return _filled(row) == width and is_named and not cells.isdisjoint(_WORD_NAMES)


def _lacks_words(row: Row) -> bool:
    """Recognise a header such as `sentence,tag`."""
    cells = {cell.lower() for cell in row}
    return any(map(_SENTENCE_NAME.fullmatch, cells)) and not cells.isdisjoint(_TAG_NAMES)


def _sentences(rows: list[Row], marker: int | None) -> list[list[Row]]:
    """Blank lines end sentences, unless a column numbers them, in every row or in the first."""
    if marker is None:
        return [list(group) for is_filled, group in groupby(rows, bool) if is_filled]
    sentences: list[list[Row]] = []
    for row in filter(None, rows):
        if not sentences or row[marker] not in ("", sentences[-1][0][marker]):
            sentences.append([])
        sentences[-1].append(row)
    return sentences
