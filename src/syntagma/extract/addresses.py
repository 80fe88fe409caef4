"""Postal addresses in the styles of the United States, the United Kingdom and India."""

import re
from dataclasses import asdict, dataclass

from syntagma.core.checks import check_text
from syntagma.core.errors import FormatError
from syntagma.core.rows import Rows
from syntagma.extract.found import Found, any_of, find_all, folded, tidied


def _names(entries: str) -> dict[str, str]:
    """Map each of the comma-separated names of an entry, in lower case, to its first."""
    lists = [[" ".join(name.split()) for name in entry.split(",")] for entry in entries.split(";")]
    return {name.lower(): names[0] for names in lists for name in names}


_STATES = _names("""AL,Alabama; AK,Alaska; AZ,Arizona; AR,Arkansas; CA,California,Calif;
    CO,Colorado; CT,Connecticut; DE,Delaware; DC,D.C,District of Columbia; FL,Florida; GA,Georgia;
    HI,Hawaii; ID,Idaho; IL,Illinois; IN,Indiana; IA,Iowa; KS,Kansas; KY,Kentucky; LA,Louisiana;
    ME,Maine; MD,Maryland; MA,Massachusetts; MI,Michigan; MN,Minnesota; MS,Mississippi; MO,Missouri;
    MT,Montana; NE,Nebraska; NV,Nevada; NH,New Hampshire; NJ,New Jersey; NM,New Mexico;
    NY,N.Y,New York; NC,North Carolina; ND,North Dakota; OH,Ohio; OK,Oklahoma; OR,Oregon;
    PA,Pennsylvania; PR,Puerto Rico; RI,Rhode Island; SC,South Carolina; SD,South Dakota;
    TN,Tennessee; TX,Texas; UT,Utah; VT,Vermont; VA,Virginia; WA,Washington; WV,West Virginia;
    WI,Wisconsin; WY,Wyoming""")
_INDIAN_STATES = _names("""Andhra Pradesh; Arunachal Pradesh; Assam; Bihar; Chhattisgarh; Goa;
    Gujarat; Haryana; Himachal Pradesh; Jharkhand; Karnataka; Kerala; Madhya Pradesh; Maharashtra;
    Manipur; Meghalaya; Mizoram; Nagaland; Odisha,Orissa; Punjab; Rajasthan; Sikkim; Tamil Nadu;
    Telangana; Tripura; Uttar Pradesh; Uttarakhand; West Bengal; Jammu and Kashmir; Ladakh""")
_COUNTRIES = _names("""US,USA,U.S.A,U.S,United States,United States of America; IN,India;
    GB,UK,U.K,United Kingdom,England,Scotland,Wales,Northern Ireland""")
_WAYS = _names("""Street,St; Avenue,Ave,Av; Road,Rd; Boulevard,Blvd; Drive,Dr; Lane,Ln; Court,Ct;
    Place,Pl; Square,Sq; Terrace; Parkway,Pkwy; Highway,Hwy; Circle,Cir; Way; Close; Crescent;
    Gardens; Mews; Row; Loop; Plaza; Trail; Broadway; Marg; Path; Salai; Cross; Gali""")
_UNITS = _names("Apartment,Apt; Suite,Ste; Unit,#; Flat; Floor; Room,Rm; Shop; PO Box,P.O. Box")
_COUNTY = r"\w+shire|Kent|Surrey|Essex|Devon|Cornwall|Norfolk|Suffolk|Somerset|Dorset|\w+ Sussex"

_POSTCODES = {
    "US": r"\d{5}(?:-\d{4})?",
    "GB": r"[A-Z]{1,2}\d[A-Z\d]?\s?\d[A-Z]{2}",
    "IN": r"[1-9]\d\d\s?\d{3}",
}
_POSTCODE = re.compile(
    r"(?i)(?:\bPIN(?: ?code)?\W*)?(?<![\w#])(?:{})(?=$|,)".format(
        "|".join(f"(?P<{country}>{code})" for country, code in _POSTCODES.items())
    )
)
_NUMBER = r"\d{1,6}[A-Za-z]?(?:[-/]\d{1,4}[A-Za-z]?){0,3}"
_UNIT = rf"(?i:(?<!\w){any_of(_UNITS)})\.?\s?(?:No\.?\s?|\#)?(?:[A-Za-z]-?)?\d{{1,5}}[A-Za-z]?\b"
_UNIT = rf"(?:{_UNIT}|\b(?i:flat|unit|apt\.?|suite)\s[A-Z]\b|\b\d\d?(?:st|nd|rd|th)\s[Ff]loor\b)"
_WAY = rf"(?i:{any_of(_WAYS)})\b"
_QUARTER = r"(?i:[NS][EW]|[NSEW])\b"
_HOUSE = re.compile(rf"(?i)(?:(?:(?:house|plot|door|h)\.? ?)?no\.? ?|plot )?({_NUMBER})(?: |$)")
_STREET = re.compile(rf"((?:.+? |(?=Broadway)){_WAY}(?: {_WAY})*)\.?( {_QUARTER})?\.?(?: (.+))?")

# Names and gaps give nothing back, or a long run of them would take exponential time.
_NAME = r"""(?>(?:St|Dr|Mt|[A-Z](?:\.[A-Z]){0,3})\.(?=\s?[A-Z])
    |[A-Z][\w'’]{0,30}(?:-[A-Za-z]{1,20}){0,3}|\d{1,3}(?:st|nd|rd|th))"""
_GAP = r"(?>\s?[-–]\s?|[,.]{0,2}\s{1,9})"
_YEAR = "|".join(  # "In 2019 Wall Street fell"
    rf"(?i:(?<=\b{word}\s)(?:19|20)\d\d\s|(?<=\b{word}\s(?:19|20)\d\d\s))"
    for word in ("in", "by", "since", "until")
)
_IN_TEXT = re.compile(
    rf"""(?<![\w/.,-])(?=[\dA-Z\#])(?!{_YEAR})(?:{_UNIT}{_GAP}(?:(?:{_NAME}{_GAP}){{1,4}})??)?
    (?:{_NUMBER},?\s|(?<=[\d,]\s))
    (?:(?:(?>{_UNIT}|{_NAME}|upon|of|\d{{1,3}}){_GAP}){{2,16}}?
       (?:{"|".join(_POSTCODES.values())})\b(?:,\s{any_of(_INDIAN_STATES.values())})?
       (?:,\s(?:USA?|UK|India|United\s(?:States|Kingdom))\b)?
      |(?<=[\w,]\s)(?:{_NAME}\s){{1,4}}(?=[A-Z]){_WAY}(?:\s[NS][EW]\b)?
       (?:\.?,?\s{_UNIT})?
       (?:\.?,\s(?!I\b){_NAME}(?:\s{_NAME}){{0,2}}(?:,\s[A-Z]{{2}}\b)?)?)""",
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Address:
    """What the text lacks is `None`. `locality` is a building or a district."""

    number: str | None = None
    street: str | None = None
    unit: str | None = None
    locality: str | None = None
    city: str | None = None
    region: str | None = None
    postcode: str | None = None
    country: str | None = None

    def __str__(self) -> str:
        street = " ".join(filter(None, [self.number, self.street]))
        area = " ".join(filter(None, [self.region, self.postcode]))
        lines = [self.unit, street, self.locality, self.city, area, self.country]
        return ", ".join(filter(None, lines))

    def __repr__(self) -> str:
        known = [f"{name}={value!r}" for name, value in asdict(self).items() if value]
        return f"Address({', '.join(known)})"


def normalize_address(text: str) -> Address:
    """Return the parts of one address, with streets spelled out and codes in their standard form.

    >>> print(normalize_address("350 fifth ave. ste 300, new york, New York 10118"))
    Suite 300, 350 Fifth Avenue, New York, NY 10118, US
    """
    rest = tidied(re.sub(r"[\r\n]+", ", ", check_text(text).strip()))
    rest, country = _ending(rest, {k: v for k, v in _COUNTRIES.items() if k != "in"})
    postcode = unit = region = None
    if code := next((m for m in _POSTCODE.finditer(rest) if _follows_a_place(m)), None):
        country, postcode = country or code.lastgroup, code[code.lastgroup or 0].upper()
        postcode = postcode.replace(" ", "")
        postcode = f"{postcode[:-3]} {postcode[-3:]}" if code["GB"] else postcode
        rest = rest[: code.start()].rstrip(" ,-–") + rest[code.end() :]
    for owner, regions in ("IN", _INDIAN_STATES), ("US", _STATES):
        before, name = _ending(rest, regions)
        # Without a code or a city before it, Washington is a city and Ct a street.
        if name and (country == owner or (not country and "," in before)):
            if owner == "US" and before.count(",") == 0 and rest.lower().endswith(", new york"):
                before = rest
            rest, region, country = before, name, owner
    if named := re.search(_UNIT, rest):
        unit, rest = _unit(named[0]), f"{rest[: named.start()]},{rest[named.end() :]}"
    lines = [_cased(line) for each in rest.split(",") if (line := each.strip(" .-–"))]
    if country == "GB" and len(lines) > 2 and re.fullmatch(_COUNTY, lines[-1]):
        region = lines.pop()
    number, street, places = _street(lines)
    if not (postcode or (street and re.search("[A-Za-z]", street) and (number or places))):
        fix = "Write it like 10 Downing Street, London SW1A 2AA"
        raise FormatError(f"{text!r} is not a postal address", fix=fix)
    city = places.pop() if places else None
    return Address(number, street, unit, ", ".join(places) or None, city, region, postcode, country)


def find_addresses(text: str) -> Rows[Found]:
    """Return each address that has a number and capitals, and a kind of street or a postcode."""
    return find_all(_IN_TEXT, text, normalize_address)


def _follows_a_place(code: re.Match[str]) -> bool:
    before = code.string[: code.start()].lower().rstrip()
    return bool(before) and not before.endswith(("box", "suite", "no", "no."))


def _ending(text: str, names: dict[str, str]) -> tuple[str, str | None]:
    text = text.rstrip(" ,.")
    match = re.search(rf"(?i)[ ,]({any_of(names)})$", text)
    return (text[: match.start()].rstrip(" ,"), names[folded(match[1])]) if match else (text, None)


def _cased(line: str) -> str:
    if not (line.islower() or line.isupper()):
        return line
    return re.sub(r"(?<![\w'’])[a-z]", lambda letter: letter[0].upper(), line.lower())


def _unit(text: str) -> str:
    if kind := re.match(rf"(?i)({any_of(_UNITS)})\.? ?(?:No\.? ?|#)?", text):
        return f"{_UNITS[folded(kind[1])]} {text[kind.end() :].upper()}"
    return "Floor " + re.sub(r"\D", "", text)


def _street(lines: list[str]) -> tuple[str | None, str | None, list[str]]:
    """Return the house number, the street and the other lines."""
    number = None
    for place, line in enumerate(lines):
        house = None if number else _HOUSE.match(line)
        if house:
            number, line = house[1].upper(), line[house.end() :]
            lines[place] = line
        if way := _STREET.fullmatch(line):
            *name, kind = way[1].split()
            street = " ".join([*name, _WAYS[folded(kind)]]) + (way[2] or "").upper()
            return number, street, [*filter(None, [*lines[:place], way[3], *lines[place + 1 :]])]
    rest = [*filter(None, lines)]
    return (number, rest[0], rest[1:]) if number and len(rest) > 1 else (number, None, rest)
