"""A user's dictionary, as words with their counts."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from os import PathLike
from statistics import median_low
from typing import Any

from syntagma.core.checks import check_tokens
from syntagma.core.errors import ArgumentError, ArgumentTypeError, FormatError, LimitError
from syntagma.core.reading import ending_of, read_text, source_name
from syntagma.core.writing import StrPath
from syntagma.tokenize._kernels.dictionary import add_counts

Dictionary = StrPath | Mapping[str, float] | Iterable[str] | Iterable[tuple[str, float]]
_Layout = tuple[int, int, int | None]  # The first row of entries, and two columns: word and count.

LONGEST_WORD = 255  # Characters.

_TOP = 50  # The lines that show a file's layout, and may hold its header.
_WORD_NAMES = re.compile(
    r"(?i)(?:word|term|token|lemma|entry|surface|headword|form|vocabulary|text)s?"
    r"|[词詞][语語条條汇彙]?|[单單][词詞]|単語|見出し語?|表層形|단어|คำ(?:ศัพท์)?"
)
_COUNT_NAMES = re.compile(
    r"(?i)(?:.+[ _])?(?:count|freq|frequency|weight|prob|probability|occurrence)s?"
    r"|[词詞][频頻]|[频頻][率次数數度]|次[数數]|[权權]重|回数|빈도수?|ความถี่"
)
_GROUPED = r"[1-9]\d{0,2}(?:[,.'’ \xa0\u202f]\d{3})+"
_IS_GROUPED = re.compile(_GROUPED).fullmatch
_IS_NUMBER = re.compile(rf"{_GROUPED}|[-+]?\d*[.,]?\d+(?:[eE][-+]?\d+)?").fullmatch
_SPACED_COUNT = re.compile(r"(?<!,) +\d{1,3}(?:,\d{3})+(?: +\w+)?$|^\d{1,3}(?:,\d{3})+ ")
_MISREAD = re.compile(
    r"[\xa1-\xff]{3}|(?<!\S)[\xa1-\xff]{2}(?!\S)"
)  # An Asian word, as Windows-1252.
_COMMENT = re.compile(r"#(?:\s+\D|#|\Z)")


def word_counts(dictionary: Dictionary, encoding: str | None = None) -> dict[str, float]:
    """Return the counts above 0. A word that is listed twice counts twice."""
    counts: dict[str, Any]
    if isinstance(dictionary, str | PathLike):
        counts = _read(dictionary, encoding)
    elif hasattr(dictionary, "items"):
        counts = dict(dictionary.items())
        if not set(map(type, counts)) <= {str}:
            counts = dict(zip(check_tokens(counts), counts.values(), strict=True))
    elif isinstance(dictionary, Iterable):
        entries: list[Any] = list(dictionary)
        if entries and all(isinstance(each, tuple) and len(each) == 2 for each in entries):
            return word_counts(_summed(entries))  # As `most_common` gives them.
        counts = dict(Counter(map(str.strip, check_tokens(entries))))
    else:
        fix = "Pass words, a mapping of words to counts, or a file's path"
        raise ArgumentTypeError(f"expected a dictionary, but got {dictionary!r}", fix=fix)
    counts.pop("", None)
    try:
        plain = min(counts.values(), default=1) > 0 and math.isfinite(math.fsum(counts.values()))
    except (TypeError, OverflowError):
        plain = False
    if not plain:
        counts = {word: count for word, count in counts.items() if _checked(word, count)}
    if not counts:
        place = source_name(dictionary) if isinstance(dictionary, str | PathLike) else None
        raise ArgumentError("the dictionary has no words", at=place)
    if len(longest := max(counts, key=len)) > LONGEST_WORD:
        cause = f"the word {longest[:20]!r}… has over {LONGEST_WORD} characters"
        raise LimitError(cause, fix="List one word in each entry")
    return counts


def _summed(entries: list[tuple[str, Any]]) -> dict[str, Any]:
    counts: dict[str, Any] = {}
    for word, count in entries:
        if _checked(word, count):
            counts[word] = counts.get(word, 0) + count
    return counts


def _checked(word: str, count: Any) -> bool:
    try:
        if 0 <= count < 1e300:
            return bool(count)
    except TypeError:
        pass
    fix = "Give counts or probabilities, and not their logarithms"
    raise ArgumentError(f"the count of {word!r} is {count!r}", fix=fix)


def _read(path: StrPath, encoding: str | None) -> dict[str, float]:
    """A word with no count gets the median of the others."""
    name, lines = source_name(path), read_text(path, encoding).split("\n")
    top = [line for line in lines[:_TOP] if line.strip()]
    if not encoding and 2 * sum(map(bool, map(_MISREAD.search, top))) > len(top):
        fix = "Name its encoding with encoding=, such as gb18030, big5, cp932, cp949 or cp874"
        raise FormatError("this is not UTF-8", at=name, fix=fix)
    counts: dict[str, float] = {}
    bare, signed = [], []
    for line, word, cell in _entries(lines, ending_of(path) in ("csv", "tsv"), name, counts):
        if cell.isdecimal():
            counts[word] = counts.get(word, 0) + float(cell)
        elif not cell:
            bare.append(word)
        elif _IS_NUMBER(cell) and cell[0] != "-":
            signed.append((word, cell))
        else:
            fix = "Write a number from 0 up"
            raise FormatError(f"{cell!r} is not a count", at=f"{name}:{line}", fix=fix)
    # 1.234 is over a thousand, unless another number of the file can only be a fraction.
    fractions = {re.sub(r"[^.,]", "", cell) for _, cell in signed if not _IS_GROUPED(cell)}
    for word, cell in signed:
        whole = _IS_GROUPED(cell) and re.sub(r"\d", "", cell) not in fractions
        count = float(re.sub(r"\D", "", cell) if whole else cell.replace(",", "."))
        counts[word] = counts.get(word, 0) + count
    usual = median_low([*filter(None, counts.values())] or [1]) if bare else 1
    return dict.fromkeys(bare, usual) | counts if bare else counts


def _entries(
    lines: list[str], is_table: bool, name: str, counts: dict[str, float]
) -> Iterator[tuple[int, str, str]]:
    """Add the plain entries to `counts`. Yield each other's line number, word, and count."""
    separator = _separator(lines, is_table)
    split = partial(_cells, separator) if separator else str.split
    top = [[] if _COMMENT.match(line) else split(line) for line in lines[:_TOP]]
    first, word, count = _header(top, bool(separator)) or _layout(top, bool(separator), name)
    is_free = not separator and (word, count) == (0, 1)
    others: Iterable[int] = range(first, len(lines))
    if count is not None:
        others = add_counts(lines, first, separator or " ", word, count, counts)
    for place in others:
        number, line = place + 1, lines[place]
        row = split(line)
        if len(row) <= word or not row[word] or (line[0] == "#" and _COMMENT.match(line)):
            continue
        cell = row[count] if count is not None and count < len(row) else ""
        if not cell or cell.isdecimal():
            yield number, row[word], cell
        elif first and row == top[first - 1]:  # Two files were joined.
            continue
        elif not is_free or _IS_NUMBER(cell):
            yield number, row[word], cell
        elif len(row) == 2 and cell.isascii() and not row[0].isascii():  # A word and its tag.
            yield number, row[0], ""
        else:
            yield number, line.strip(), ""  # A phrase.


def _separator(lines: Sequence[str], is_table: bool) -> str | None:
    """Return the sign that most lines have, or None for spaces."""
    spread = [*lines[:_TOP], *lines[_TOP :: len(lines) // _TOP + 1]]
    sample = [_SPACED_COUNT.sub("", line[:999]) for line in spread if line.strip()]
    shares = {sign: sum(sign in line for line in sample) for sign in "\t;|,，"}
    for sign, share in shares.items():
        if 2 * share > len(sample):
            return sign
    return max(",;\t", key=shares.__getitem__) if is_table else None


def _cells(separator: str, line: str) -> list[str]:
    if '"' in line:
        with suppress(csv.Error):  # A quotation mark may be a word.
            (row,) = csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True)
            return [*map(str.strip, row)]
    return [*map(str.strip, line.split(separator))]


def _header(top: Sequence[list[str]], is_table: bool) -> _Layout | None:
    """In a plain list, `word` alone is a word. A header's row ends the titles above it."""
    found = []
    for number, row in enumerate(top):
        word = next((i for i, cell in enumerate(row) if _WORD_NAMES.fullmatch(cell)), None)
        count = next((i for i, cell in enumerate(row) if _COUNT_NAMES.fullmatch(cell[:99])), None)
        if any(map(_IS_NUMBER, row)):
            if sum(map(bool, row)) > 1 and is_table:
                break
        elif word is not None and count is not None:
            return number + 1, word, count
        elif word is not None and is_table and sum(map(any, top[:number])) < 4:
            found.append((number + 1, word, None))
    # With numbers in some column of another name, the rows themselves tell the layout.
    return found[0] if found and not _numeric_columns(top[found[0][0] :])[0] else None


def _numeric_columns(rows: Sequence[list[str]]) -> tuple[list[int], bool]:
    """Return the columns that could hold counts, and whether the first only numbers the rows."""
    filled = [row for row in rows if any(row)]
    numbers = Counter(i for row in filled for i, cell in enumerate(row) if _IS_NUMBER(cell))
    ranks = [row[0] for row in filled if len(row) > 1 and row[0].isdecimal()]
    runs = ([*map(str, range(first, first + len(ranks)))] for first in (0, 1))
    is_ranked = 2 * len(ranks) > max(len(filled), 2) and ranks in runs
    return sorted(
        i for i, n in numbers.items() if 2 * n > len(filled) and i >= is_ranked
    ), is_ranked


def _layout(top: Sequence[list[str]], is_table: bool, name: str) -> _Layout:
    """Read the layout from the rows: a word and its count, in either order, and then anything."""
    (numeric, is_ranked), filled = _numeric_columns(top), [row for row in top if any(row)]
    word = int(is_ranked)
    if numeric[:1] == [0] and (len(numeric) > 1 or max(map(len, filled)) == 1):
        del numeric[0]  # A sorted list starts with the words that are numbers.
    if len(numeric) > 1:
        fix = "Add a header that names the columns word and count"
        raise FormatError("several columns could hold the counts", at=name, fix=fix)
    if not numeric and len(filled) == 1 and sum(map(bool, filled[0])) > 2:
        raise FormatError("all the words are on one line", at=name, fix="Write a word a line")
    if not numeric:
        has_counts = any(len(row) > word + 1 and _IS_NUMBER(row[word + 1]) for row in filled)
        return 0, word, word + 1 if has_counts or not is_table else None
    (count,) = numeric
    others = (i for row in filled for i, cell in enumerate(row) if cell and word <= i != count)
    first = next(n for n, row in enumerate(top) if count < len(row) and _IS_NUMBER(row[count]))
    is_titled = is_table and first and any(top[first - 1][count : count + 1])
    return first if is_titled else 0, min(others, default=count), count
