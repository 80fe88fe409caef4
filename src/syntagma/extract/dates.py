"""Dates and times as ISO 8601. The clock is never read."""

import re
from calendar import Calendar
from datetime import date, datetime, timedelta
from functools import partial

from syntagma.core.errors import ArgumentError, FormatError
from syntagma.core.rows import Rows
from syntagma.extract.found import AmbiguityError, Found, any_of, find_all, folded, tidied
from syntagma.extract.numbers import NUMBER, exact_number, whole_number
from syntagma.extract.times import HOUR, TIME, iso_time
from syntagma.morphology.dates import MONTHS, WEEKDAYS
from syntagma.morphology.numerals import ORDINALS, SMALL_WORDS

Reference = date | str | None

_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(MONTHS, 1)}
_NEAR = {"today": 0, "tonight": 0, "tomorrow": 1, "yesterday": -1}
_NEAR |= {"day after tomorrow": 2, "day before yesterday": -2}
_NEAR |= {"this morning": 0, "this afternoon": 0, "this evening": 0, "last night": -1}
_STEPS = {"last": -1, "this": 0, "next": 1}
_NTH = {"first": 0, "second": 1, "third": 2, "fourth": 3, "last": -1}
_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14}
_RELATIVE = frozenset(["near", "step", "weekday", "count"])
_ORDERS = ("DMY", "MDY", "YMD")

_MONTH = rf"(?:{any_of(MONTHS)}\b|{any_of([*(m[:3] for m in MONTHS), 'sept'])}\b(?:\.(?=\s?\d))?)"
_WEEKDAY = rf"{any_of(WEEKDAYS)}\b"
_DAY = rf"(?:[0-3]?\d(?:st|nd|rd|th)?|(?:(?:twenty|thirty)[\s-])?{any_of(ORDINALS)})\b(?!:\d)"
_DAYS = rf"(?P<day>{_DAY})(?:(?:\s?[-–]\s?|\sto\s)(?P<last>{_DAY}))?"
_YEAR = r"(?P<year>[12]\d{3})\b"
_UNIT = r"(?P<unit>day|week|fortnight|month|year)s?"
_FORMS = [
    rf"{_YEAR}[-/.](?P<month>[01]?\d)[-/.](?P<day>[0-3]?\d)(?!\d)",
    r"(?P<digits>\d\d?(?:/\d\d?/(?:\d\d){1,2}|-\d\d?-(?:\d\d){1,2}|\.\d\d?\.\d{4}))\b",
    rf"(?P<day>[0-3]?\d)-(?P<month>{_MONTH})-(?P<year>(?:\d\d){{1,2}})\b",
    rf"(?:the\s)?{_DAYS}\s(?:of\s)?(?P<month>{_MONTH})(?:\.?,?\s{_YEAR})?",
    rf"(?P<month>{_MONTH})\s?(?:the\s)?{_DAYS}(?!\s?[ap]\.?m\b)(?:(?:,\s?|\s){_YEAR})?",
    rf"(?P<month>{_MONTH}),?\s(?:of\s)?{_YEAR}",
    rf"{_YEAR}-(?P<month>0[1-9]|1[0-2])\b(?!-)",
    rf"(?:the\s(?=day))?(?P<near>{any_of(_NEAR)})\b",
    rf"(?P<step>last|this|next)\s(?:(?P<unit>week|month|year)\b|(?P<month>{_MONTH}))",
    rf"(?P<weekday>{_WEEKDAY})\s(?:of\s)?(?P<step>last|this|next)\s(?P<unit>week)\b",
    rf"(?:the\s)?(?P<nth>{any_of(_NTH)})\s(?P<of_month>{_WEEKDAY})\s(?:of|in)\s"
    rf"(?P<month>{_MONTH})(?:,?\s{_YEAR})?",
    rf"(?:(?P<step>last|this|next)\s)?(?P<weekday>{_WEEKDAY})",
    rf"in\s(?P<count>{NUMBER}|a)\s{_UNIT}\b",
    rf"(?P<count>{NUMBER}|a)\s{_UNIT}\s(?:(?P<ago>ago)|from\s(?:now|today))\b",
    r"(?:the\s)?(?P<decade>[12]\d\d)0['’]?s\b",
]
# In running text these are as often something else.
_ALONE = [rf"(?P<month>{_MONTH})\.?", _YEAR, rf"{_YEAR}\s?(?:[-–]|to)\s?(?P<until>[12]\d{{3}})"]
_FLAGS = re.VERBOSE | re.IGNORECASE
_NAMED_DAY = rf"(?:(?P<named>{_WEEKDAY}|{any_of(d[:3] for d in WEEKDAYS)}\b\.?),?\s)"
_READERS = [
    re.compile(f"{_NAMED_DAY}?{form}" if place < 5 else form, _FLAGS)
    for place, form in enumerate([*_FORMS, *_ALONE])
]


def _unnamed(pattern: str) -> str:
    return re.sub(r"\(\?P<\w+>", "(?:", pattern)


_DATE = _unnamed("(?:{}?(?:{})|{})".format(_NAMED_DAY, "|".join(_FORMS[:5]), "|".join(_FORMS[5:])))
_TIME, _JOIN = _unnamed(TIME), r"(?:,?\s(?:at\s|on\s)?|(?<=\d)T)"
_SUBJECT = "|".join(rf"(?<=\b{word}\s)" for word in "i you he she it we they".split())
_VERB = rf"(?:{_SUBJECT})(?:may|(?-i:march))|(?-i:march)\s\d+\s(?:miles|km|kilomet)"
_PARTS = "morning|afternoon|evening|night"
_SHIFT = re.compile(
    rf"""(?P<count>\d\d?|{any_of(SMALL_WORDS)}|a)\s(?P<unit>{any_of(_DAYS_IN)})s?\s
    (?P<way>before|after|(?<=\ba\sweek\s)(?:on|from)(?=\s(?:{_WEEKDAY}|tomorrow)))\s""",
    _FLAGS,
)
_OF_DAY = rf"(?:{_unnamed(_SHIFT.pattern)})?{_DATE}(?:\s(?:{_PARTS})\b)?"
_IN_PART = "(?:{})".format("|".join(f"(?<={part})" for part in _PARTS.split("|")))
_AFTER_HOUR = any_of("and or but for in at on to with from if so then sharp please i we".split())
_BARE_HOUR = rf"{HOUR}(?=$|\s*[.,;:!?)\n](?!\d)|\s{_AFTER_HOUR}\b)"  # Not "at 10 Downing Street".
_IN_TEXT = re.compile(
    rf"""(?<![\w/.:-])(?!{_VERB})(?:{_OF_DAY}(?:{_JOIN}{_TIME}|{_IN_PART}\sat\s{_BARE_HOUR})?
    |{_TIME}(?:{_JOIN}{_OF_DAY})?|(?<=\bat\s){HOUR}\s{_OF_DAY}{_IN_PART}
    |(?:(?<=\bin\s)|(?<=\bsince\s)|(?<=\buntil\s))(?:{any_of(MONTHS)}\b|(?:1[5-9]|20)\d\d\b))""",
    _FLAGS,
)
_ONE_DAY = re.compile(r"(?:\d{4}|-)-\d\d-\d\d")
_SIGN_OF_TIME = re.compile(r"(?i):|[ap]\.?m|clock|noon|mid|past|quarter|ing|night")
_TIME_WITHIN = re.compile(rf"(?:(?<![^\s])|(?<=\dT)){_TIME}", _FLAGS)
_PART_OF_DAY = re.compile(rf"(?:{_PARTS})$")
_HOUR_WITHIN = re.compile(
    rf"{_IN_PART}\sat\s(?P<last>{HOUR})$|^(?P<first>{HOUR})\s(?=(?!at\b|in\b).*(?:{_PARTS})$)(?!{_MONTH})",
    _FLAGS,
)
_JOIN_AT_START, _JOIN_AT_END = (re.compile(_JOIN + end, _FLAGS) for end in ("", "$"))


def normalize_date(text: str, *, reference: Reference = None, order: str | None = None) -> str:
    """Return a date, a time or both in ISO 8601, and no more exact than the text is.

    Words such as `tomorrow` need a `reference` date, and `01/02/2024` an `order`: DMY, MDY or YMD.

    >>> normalize_date("3rd of March 2024 at 5 pm"), normalize_date("March 2024")
    ('2024-03-03T17:00', '2024-03')
    >>> normalize_date("July 4"), normalize_date("next Friday", reference="2024-03-03")
    ('--07-04', '2024-03-08')
    """
    reference, order = settings(reference, order)
    phrase = folded(tidied(text)).removeprefix("on ").removeprefix("at ")
    phrase = phrase if phrase.endswith(".m.") else phrase.removesuffix(".")
    day, clock = date_and_time(phrase)
    try:
        if not clock:
            return _date(phrase, reference, order)
        part = found[0] if (found := _PART_OF_DAY.search(day or "")) else ""
        time = iso_time(clock, part)
        if not day:
            return time
        day = _date(day, reference, order)
        if not _ONE_DAY.fullmatch(day):
            raise AmbiguityError(f"{text!r} gives a time, but no one day for it")
        if part == "night" and time < "05" and day[0] != "-":  # The night runs into the next day.
            day = str(date.fromisoformat(day) + timedelta(1))
        return f"{day}T{time}"
    except FormatError:
        raise
    except (ValueError, OverflowError) as error:
        raise FormatError(f"{text!r} is not in the calendar: {error}") from None


def find_dates(text: str, *, reference: Reference = None, order: str | None = None) -> Rows[Found]:
    """Return each date and time in a text, as `normalize_date` reads it."""
    reference, order = settings(reference, order)
    return find_all(_IN_TEXT, text, partial(normalize_date, reference=reference, order=order))


def date_and_time(phrase: str) -> tuple[str | None, str | None]:
    """Return the words of a phrase that give its day, and those that give its time."""
    if not (time := _SIGN_OF_TIME.search(phrase) and _TIME_WITHIN.search(phrase)):
        if hour := _HOUR_WITHIN.search(phrase):
            return phrase[: hour.start()] + phrase[hour.end() :], hour["last"] or hour["first"]
        return phrase, None
    if time.end() == len(phrase):
        return _JOIN_AT_END.sub("", phrase[: time.start()]) or None, time[0]
    if not time.start() and (join := _JOIN_AT_START.match(phrase, time.end())):
        return phrase[join.end() :], time[0]
    return phrase, None


def settings(reference: Reference, order: str | None) -> tuple[date | None, str | None]:
    if order is not None and str(order).upper() not in _ORDERS:
        raise ArgumentError(f"there is no order {order!r}", fix="Use DMY, MDY or YMD")
    if reference is not None:
        try:
            reference = datetime.fromisoformat(str(reference)).date()
        except ValueError:
            fix = "Give a datetime.date, or a string like 2024-03-31"
            raise ArgumentError(f"the reference {reference!r} is not a date", fix=fix) from None
    return reference, order and order.upper()


def _date(phrase: str, reference: date | None, order: str | None) -> str:
    if phrase not in _NEAR:
        phrase = re.sub(rf" (?:{_PARTS})$", "", phrase)
    if shift := _SHIFT.match(phrase):
        return _shifted(_date(phrase[shift.end() :], reference, order), shift)
    for reader in _READERS:
        if match := reader.fullmatch(phrase):
            break
    else:
        fix = "Write one like 3 March 2024, or use find_dates on running text"
        raise FormatError(f"{phrase!r} is not a date or a time", fix=fix)
    parts = {name: value for name, value in match.groupdict().items() if value}
    if not _RELATIVE.isdisjoint(parts):
        if reference is None:
            fix = "Give reference=, the date on which it was written"
            raise AmbiguityError(f"{phrase!r} depends on when it was said", fix=fix)
        return _relative(parts, reference)
    if "nth" in parts:
        return _nth_weekday(parts, phrase)
    if "decade" in parts:
        return f"{parts['decade']}0/{parts['decade']}9"
    if "until" in parts:
        return _interval(parts["year"], parts["until"])
    if "digits" in parts:
        result = _numeric(parts["digits"], order)
    elif "last" in parts:
        result = _interval(_iso(parts, "day"), _iso(parts, "last"))
    else:
        result = _iso(parts, "day")
    if "named" in parts and result[0] != "-":
        weekday = WEEKDAYS[date.fromisoformat(result[:10]).weekday()]
        if weekday[:3] != parts["named"][:3]:
            raise AmbiguityError(f"{result[:10]} is a {weekday.title()}, unlike {phrase!r}")
    return result


def _shifted(start: str, shift: re.Match[str]) -> str:
    """Return the day that is, for instance, `three days before` another."""
    if not _ONE_DAY.fullmatch(start) or start[0] == "-":
        raise AmbiguityError(f"{shift[0].strip()!r} needs one day of one year to count from")
    days = _DAYS_IN[shift["unit"]] * (1 if shift["count"] == "a" else whole_number(shift["count"]))
    return str(date.fromisoformat(start) + timedelta(-days if shift["way"] == "before" else days))


def _nth_weekday(parts: dict[str, str], phrase: str) -> str:
    if "year" not in parts:
        raise AmbiguityError(f"{phrase!r} depends on the year")
    year, month = int(parts["year"]), _month(parts["month"])
    days = [
        week[WEEKDAYS.index(parts["of_month"])]
        for week in Calendar().monthdayscalendar(year, month)
    ]
    return str(date(year, month, [day for day in days if day][_NTH[parts["nth"]]]))


def _interval(start: str, end: str) -> str:
    if end < start:
        raise ValueError("it ends before it starts")
    return f"{start}/{end}"


def _month(name: str) -> int:
    return _MONTH_NUMBERS.get(name[:3]) or int(name)


def _year(digits: str) -> int:
    """Two digits are a year from 1969 to 2068, as in POSIX."""
    return int(digits) + (0 if len(digits) > 2 else 1900 if int(digits) > 68 else 2000)


def _iso(parts: dict[str, str], day: str) -> str:
    if "month" not in parts:
        return parts["year"]
    year = _year(parts.get("year", "2000"))  # A leap year, in which any day can be.
    full = date(year, _month(parts["month"]), whole_number(parts.get(day, "1"))).isoformat()
    known = full if day in parts else full[:7]
    return known if "year" in parts else f"-{known[4:]}"


def _numeric(digits: str, order: str | None) -> str:
    fields = re.split(r"\D", digits)
    readings = {}
    for each in [order] if order else _ORDERS[:2]:
        year, month, day = (fields[each.index(letter)] for letter in "YMD")
        try:
            readings[date(_year(year), int(month), int(day)).isoformat()] = each
        except ValueError:
            continue
    if len(readings) > 1:
        fix = "Give order='DMY' or order='MDY'"
        raise AmbiguityError(f"{digits} may be {' or '.join(readings)}", fix=fix)
    if not readings:
        raise ValueError(f"no day has these numbers{f' in the order {order}' if order else ''}")
    return next(iter(readings))


def _relative(parts: dict[str, str], today: date) -> str:
    step = _STEPS.get(parts.get("step", "this"), 0)
    if "near" in parts:
        return str(today + timedelta(_NEAR[parts["near"]]))
    if "weekday" in parts:
        ahead = WEEKDAYS.index(parts["weekday"]) - today.weekday()
        if "unit" in parts:  # "Friday next week"
            return str(today + timedelta(ahead + 7 * step))
        ahead %= 7
        return str(today + timedelta(ahead - 7 if step < 0 else ahead or 7 * step))
    if "month" in parts:
        month = _month(parts["month"])
        return f"{today.year + step * ((month - today.month) * step <= 0)}-{month:02}"
    unit = parts["unit"]
    if "count" in parts:
        count = 1 if parts["count"] == "a" else exact_number(parts["count"])
        if count % 1:
            raise AmbiguityError(f"{parts['count']} {unit}s is no whole number of them")
        step = -int(count) if "ago" in parts else int(count)
    if unit in _DAYS_IN:
        day = today + timedelta(step * _DAYS_IN[unit])
        return str(day) if "count" in parts else "{}-W{:02}".format(*day.isocalendar()[:2])
    year, month = divmod(
        12 * today.year + today.month - 1 + step * (12 if unit == "year" else 1), 12
    )
    return date(year, month + 1, 1).isoformat()[: 4 if unit == "year" else 7]
