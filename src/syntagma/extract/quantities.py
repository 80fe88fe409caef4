"""Amounts of money, percentages and measures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, FormatError, choices
from syntagma.core.rows import Rows
from syntagma.extract.found import Found, any_of, folded, read_at
from syntagma.extract.numbers import NUMBER, exact_number, joined_up
from syntagma.morphology.numerals import plain

# A unit, its size in the first unit of its kind, and its names, each of which may take an s.
_MEASURES = {
    "length": """m 1 meter metre; km 1000 kms kilometer kilometre; cm .01 centimeter centimetre;
        mm .001 millimeter millimetre; mi 1609.344 mile; yd .9144 yard; ft .3048 foot feet;
        inch .0254 inches""",
    "mass": """kg 1 kgs kilo kilogram kilogramme; g .001 gm gram gramme; mg .000001 milligram;
        tonne 1000 metric_ton; quintal 100; lb .45359237 lbs; oz .028349523125 ounce""",
    "volume": "l 1 liter litre; ml .001 milliliter millilitre; m³ 1000 cubic_meter cubic_metre",
    "area": """m² 1 sq_m square_meter square_metre; km² 1000000 sq_km square_kilometer
        square_kilometre; ft² .09290304 sq_ft square_foot square_feet; ha 10000 hectare;
        acre 4046.8564224; mi² 2589988.110336 sq_mi square_mile""",
    "duration": """s 1 sec second; ms .001 millisecond; min 60 mins minute; h 3600 hr hour;
        day 86400 days; week 604800 weeks""",
    "calendar": "month 1 months; year 12 yr years; decade 120 decades; century 1200 centuries",
    "speed": """km/h 1 kph kmph kilometers_per_hour kilometres_per_hour km_per_hour;
        mph 1.609344 miles_per_hour miles_an_hour; m/s 3.6""",
    "data": "MB 1 megabyte; kB .001 kilobyte; GB 1000 gigabyte; TB 1000000 terabyte",
    "percent": "% 1 ％ percent per_cent pct",
}
# These have no one size: a pound may be money, and gallons and tons differ between countries.
_OTHERS = {
    "money": """USD $ us$ dollar dlr buck; EUR € euro; GBP £ pounds_sterling; JPY ¥ yen;
        INR ₹ rs rs. rupee; CNY yuan; CAD c$ canadian_dollar; AUD a$ australian_dollar;
        CHF swiss_franc; HKD hk$; NZD nz$; SGD s$ singapore_dollar; BRL r$; KRW ₩; RUB ₽;
        cent ¢ cts cents; pence""",
    "temperature": "°C ℃ degrees_celsius degrees_c celsius; °F ℉ degrees_fahrenheit degrees_f",
    "measure": "pound pounds; ton tons; gallon gallons; pint pints; degree ° degrees; "
    "barrel barrels; percentage_point percentage_points",
}


class _Unit(NamedTuple):
    symbol: str
    kind: str
    size: Fraction | None


def _units() -> dict[str, _Unit]:
    units: dict[str, _Unit] = {}
    for kind, entries in (_MEASURES | _OTHERS).items():
        for entry in entries.split(";"):
            symbol, *names = (name.replace("_", " ") for name in entry.split())
            unit = _Unit(symbol, kind, Fraction(names.pop(0)) if kind in _MEASURES else None)
            plurals = [f"{name}s" for name in names if name.isascii() and name[-1] not in "s$."]
            units |= dict.fromkeys([symbol.lower(), *names, *plurals], unit)
    return units


_UNITS = _units()
_SIGN = any_of(
    name
    for name, unit in _UNITS.items()
    if unit.kind == "money" and name not in ("cts", "dlr", "yen", "rub") and len(name) <= 3
)
_SHORT = {"k": 10**3, "m": 10**6, "b": 10**9}
_UNIT = rf"[\s-]?(?!(?-i:[GMS])\b){any_of(_UNITS)}(?![^\W\d])"  # 5G is no weight.
_SUFFIX = r"(?:k\b|(?-i:[MB])\b|(?(sign)[mb]\b|(?!)))"
_LABELLED = "|".join(
    rf"(?<=\b{word}\s)"
    for word in "room flat apartment apt suite seat gate platform row class form section".split()
)
_BEFORE_AGE = "|".join(rf"(?<=\b{word}\s)" for word in "the my your his her our their".split())
# No amounts: "the 1990s", "her 60s", "no one", "COVID-19", "seat 12B" and "221B Baker Street".
_LOOKALIKE = rf"""[12]\d\d0s\b|(?:{_BEFORE_AGE}|(?<=['’]))\d0s\b|(?<=\bno[\s-])one\b
    |(?-i:(?<=[A-Z]-))\d|(?:{_LABELLED})\d+[kmb]\b|(?-i:\d+B,?\s[A-Z][a-z])"""
_DIVISIBLE = "|".join(
    f"(?<={unit})"
    for unit in "feet foot ft lb lbs hour hours min minutes dollar dollars euros".split()
)
_QUANTITY = re.compile(
    rf"""(?<![\w.,/:$])(?!{_LOOKALIKE})(?:(?P<between>between\s)|from\s(?=.{{1,30}}?\sto\s\W?\d))?
    (?P<minus>[-−](?={_SIGN}))?(?:(?P<sign>{_SIGN})\s?)?
    (?P<low>{NUMBER}|an?(?=\s(?:hour|day|week|month|year|mile|dollar|kilo|minute)\b))
    (?P<low_suffix>{_SUFFIX})?
    (?:(?P<low_unit>{_UNIT})??(?:\s?[-–]\s?|\sto\s|(?(between)\sand\s|(?!)))
       (?:(?P<high_sign>{_SIGN})\s?)?(?P<high>{NUMBER})(?P<high_suffix>{_SUFFIX})?)?
    (?:(?:(?:(?<=quarter)|(?<=quarters)|(?<=third)|(?<=thirds))\sof\san?)?(?P<unit>{_UNIT})
       (?:(?:{_DIVISIBLE})(?:\sand)?\s(?P<rest>{NUMBER})\s
          (?P<rest_unit>inch(?:es)?|oz|ounces?|min(?:ute)?s?|sec(?:ond)?s?|cents?)\b
         |(?P<half>\sand\sa\shalf)\b(?![\s-]{any_of(_UNITS)}\b))?)?
    (?:/-)?(?![\w:]|/(?(sign)\d)|[.,]\d)""",
    re.VERBOSE | re.IGNORECASE,
)
_SCALED = re.compile(r"(?i)\s?(?:hundred|thousand|[mb]illion|trillion|lakhs?|crores?|[mb]l?n)$")


@dataclass(frozen=True, slots=True)
class Quantity:
    """An amount. A range has its lower end as `value`, and a `high`."""

    value: int | float
    unit: str | None = None
    high: int | float | None = None

    @property
    def kind(self) -> str:
        """Such as `money`, `percent`, `length` or, with no unit, `number`."""
        return _unit(self.unit).kind if self.unit else "number"

    def to(self, unit: str) -> "Quantity":
        """Convert to another unit of the same kind.

        >>> normalize_quantity("two and a half miles").to("km")
        Quantity(4.02336, 'km')
        """
        own, other = _unit(self.unit) if self.unit else None, _unit(unit)
        if not (own and own.size and other.size and own.kind == other.kind):
            raise ArgumentError(f"there is no fixed ratio of {self.unit or 'a number'} to {unit}")
        ratio = own.size / other.size
        high = None if self.high is None else plain(Fraction(str(self.high)) * ratio)
        return Quantity(plain(Fraction(str(self.value)) * ratio), other.symbol, high)

    def __str__(self) -> str:
        amount = f"{self.value}" if self.high is None else f"{self.value} to {self.high}"
        return f"{amount} {self.unit}" if self.unit else amount

    def __repr__(self) -> str:
        unit = f", {self.unit!r}" if self.unit else ""
        return f"Quantity({self.value}{unit}{'' if self.high is None else f', high={self.high}'})"


def _unit(name: str) -> _Unit:
    key = " ".join(folded(check_text(name)).lstrip("-").split())
    if key not in _UNITS:
        raise ArgumentError(f"there is no unit {name!r}", fix=choices(key, _UNITS))
    return _UNITS[key]


def normalize_quantity(text: str) -> Quantity:
    """Return the amount and the unit of one quantity. Currencies get their ISO 4217 codes.

    >>> normalize_quantity("Rs 2.5 crore"), normalize_quantity("five to ten per cent")
    (Quantity(25000000, 'INR'), Quantity(5, '%', high=10))
    """
    if not (match := _QUANTITY.fullmatch(joined_up(text))):
        fix = "Write one amount, like $5 million or 3-4 km, or use find_quantities"
        raise FormatError(f"{text!r} is not a quantity", fix=fix)
    named = match["unit"] or match["high_sign"] or match["sign"] or match["low_unit"]
    unit = _unit(named) if named else None
    if match["sign"] and unit and unit.kind != "money":  # As in "a $5 day pass".
        unit = _unit(match["sign"])
    low = Fraction(1) if match["low"].lower() in ("a", "an") else exact_number(match["low"])
    low *= _SHORT.get((match["low_suffix"] or "").lower(), 1) * (-1 if match["minus"] else 1)
    if match["rest"] and unit:
        low += _rest(match, unit)
    half = Fraction(bool(match["half"]), 2)
    if not match["high"]:
        return Quantity(plain(low + half), unit and unit.symbol)
    scale = Fraction(_SHORT.get((match["high_suffix"] or "").lower(), 1))
    high = exact_number(match["high"]) * scale + half
    if word := _SCALED.search(match["high"]):
        scale = exact_number(word[0])
    if not (match["low_suffix"] or _SCALED.search(match["low"])) and low * scale <= high:
        low *= scale  # "5 to 10 million"
    own = match["low_unit"] or match["sign"]
    if own and unit and (first := _unit(own)) != unit:
        if not (first.size and unit.size and first.kind == unit.kind):
            raise FormatError(f"{text!r} is a range whose ends have different units")
        low *= first.size / unit.size
    if low > high:
        raise FormatError(f"{text!r} is not a range, for it ends below its start")
    return Quantity(plain(low), unit and unit.symbol, plain(high))


def _rest(match: re.Match[str], unit: _Unit) -> Fraction:
    """Return the inches of `5 feet 10 inches`, or the like, in the larger unit."""
    small = _unit(match["rest_unit"])
    if small.kind != unit.kind or match["high"]:
        raise FormatError(f"{match[0]!r} is more than one quantity")
    return exact_number(match["rest"]) * (small.size or 1) / (unit.size or 100)


def find_quantities(text: str) -> Rows[Found]:
    """Return each number, amount of money, percentage and measure in a text."""
    return Rows(Found._fields, _quantities(check_text(text)))


def _quantities(text: str) -> Iterator[Found]:
    position = 0
    while match := _QUANTITY.search(text, position):
        result = read_at(text, *match.span(), normalize_quantity)
        if result.problem and match["high"]:  # No range, as in "rose 5% to $2 million".
            start = min(match.start(name) for name in ("minus", "sign", "low") if match[name])
            end = max(map(match.end, ["low", "low_suffix", "low_unit"]))
            result = read_at(text, start, end, normalize_quantity)
        position = result.end
        yield result
