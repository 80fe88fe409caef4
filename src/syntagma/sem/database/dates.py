"""Dates that are stored as text in some order other than year, month and day with hyphens."""

import re
from collections.abc import Sequence

_YEAR_FIRST = re.compile(r"\d{4}([/.])\d\d\1\d\d(?: \d\d:\d\d\S*)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2\d{4}(?: \d\d:\d\d\S*)?")


def are_dates(texts: Sequence[str]) -> bool:
    return all(map(_YEAR_FIRST.fullmatch, texts)) or all(map(_YEAR_LAST.fullmatch, texts))


def as_iso(name: str, dates: Sequence[str]) -> str:
    """Return SQL for a column's value as `2024-03-01`, or nothing if its `dates` leave that open.

    A number over 12 tells the day from the month.
    """
    if _YEAR_FIRST.fullmatch(dates[0]):
        hyphenated = f"replace(replace({name}, '/', '-'), '.', '-')"
        return f"CASE WHEN {name} GLOB '[0-9]*' THEN {hyphenated} END"
    found = [*filter(None, map(_YEAR_LAST.fullmatch, dates))]
    days = {place for each in found for place in (1, 3) if int(each[place]) > 12}
    if len(days) != 1 or len(marks := {each[2] for each in found}) != 1:
        return ""
    (mark,) = marks
    second = f"substr({name}, instr({name}, '{mark}') + 1)"
    year = f"substr({second}, instr({second}, '{mark}') + 1)"
    day, month = (name, second) if days == {1} else (second, name)
    written = f"printf('%04d-%02d-%02d', {year}, {month}, {day}) || substr({year}, 5)"
    return f"CASE WHEN {name} GLOB '[0-9]*{mark}*{mark}[0-9][0-9][0-9][0-9]*' THEN {written} END"
