"""English dates, times, money, percentages and numbers, by rule.

Each word gets one letter for its class, and one regular expression reads the letters.
"""

import re
from bisect import bisect_right

import numpy as np

from syntagma.core.strings import Labels
from syntagma.doc.columns import Columns

_WORDS = {
    "w": "one two three four five six seven eight nine",
    "v": "zero ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen",
    "t": "twenty thirty forty fifty sixty seventy eighty ninety",
    "k": "hundred thousand million billion trillion dozen lakh crore",
    "K": "k m bn mil",
    "o": """
        first third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
        fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth
    """,
    "M": "january february april june july september october november december",
    "m": "march may august jan feb mar apr jun jul aug sep sept oct nov dec",  # Also other words.
    "W": """
        monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays
        thursdays fridays saturdays sundays
    """,
    "V": "mon tue tues wed thu thur thurs fri sat sun",
    "R": "today tomorrow yesterday",
    "N": "last next this",
    "U": "day days week weeks weekend month months year years decade decades",
    "Y": "century centuries",
    "S": "spring summer autumn fall winter quarter",
    "u": "hour hours hr hrs minute minutes min mins seconds",
    "p": "morning afternoon evening night",
    "O": "noon midnight tonight",
    "A": "am pm a.m p.m o'clock o’clock",
    "Z": "utc gmt est edt cst cdt mst mdt pst pdt cet ist",
    "E": "bc bce ad ce b.c a.d",
    "$": "$ £ € ¥ ₹ ₩ ₽ us$ a$ c$ hk$ nz$ r$ rs rp usd eur gbp inr jpy cad aud chf",
    "C": "dollar dollars cent cents euro euros rupee rupees yen yuan pesos francs bucks pence",
    "L": "pound pounds",
    "%": "% ％ percent pct",
    "e": "per",
    "g": "ago old",
    "i": "in since until till during by from the",
    "f": "of",
    "&": "and",
    "a": "a an",
    "x": ". ! ? ( ) : ; 's n't",  # Listed only to spare them the search for numerals.
    "-": "- –",
    ",": ",",
}
_CLASS_OF_WORD = {
    spelled + period: ord(letter)
    for letter, words in _WORDS.items()
    for word in words.split()
    for spelled in (word.capitalize(), word.upper(), *([] if letter in "mVEZ" else [word]))
    for period in ("", ".")
}
_NUMERALS = re.compile(
    r"""
      (?P<n>0?[1-9]|[12]\d|3[01])
    | (?P<y>1\d{3}|20\d\d)
    | (?P<o>[0-3]?\d(?:st|nd|rd|th))
    | (?P<T>(?:[01]?\d|2[0-4]):[0-5]\d(?::[0-5]\d)?)
    | (?P<O>[01]?\d(?:[:.][0-5]\d)?[ap]\.?m\.?)
    | (?P<D>(?!(?:1[3-9]|[23]\d)[-/](?:1[3-9]|[23]\d)[-/])
            [0-3]?\d(?P<a>[-/])[0-3]?\d(?P=a)(?:\d\d){1,2}
        | [0-3]?\d\.[0-3]?\d\.[12]\d{3}
        | [12]\d{3}(?P<b>[-/])[01]?\d(?P=b)[0-3]?\d(?:t\d[\d:+z-]+)? | (?:1\d|20)\d0['’]?s
        | (?:mid|pre|post)-(?:\d\d|[12]\d{3})s? | ['’]\d0s)
    | (?P<d>[-+−]?\d+(?:[.,]\d+)* | \.\d+ | \d+/\d+ | \d*[¼½¾])
    | (?P<s>\d+(?:\.\d+)?b)
    """,
    re.VERBOSE,
)

_SMALL = r"(?:t(?:-?w)?|[wv])"
_SPELLED = rf"(?:{_SMALL}|ak)(?:k|(?<=k)&?{_SMALL}){{0,8}}"
_NUMBER = rf"(?:[nyd]k{{0,2}}|{_SPELLED})"
_RANGE = rf"{_NUMBER}(?:-{_NUMBER})?"
_DAY = r"(?:n(?:-n)?|(?:t-?)?o)"
_PATTERNS = {
    "MONEY": rf"\$(?:{_NUMBER}K?|s)(?:-{_NUMBER})?C?|{_RANGE}K?(?:C|\$(?![nyd]))|{_NUMBER}(?<=k)L",
    "PERCENT": rf"{_RANGE}(?:%|eC)",
    "TIME": rf"(?:[nT]-)?(?:[ndwvT]A|T|O)Z?|[NR]p|(?:{_RANGE}|a)-?ug?",
    "DATE": rf"""
        (?:[WV],?)?(?: [Mm]{_DAY}(?:,?y)?(?![%uUC]) | {_DAY}f?[Mm](?:,?y)? | n-[Mm]-[nyd] | D )
        | [Mm],?f?y | N?[MW] | Nm | (?<=i)m(?![nyd]) | R | N[US]
        | (?:{_RANGE}|a(?=Ug))-?[UY](?:-?g)?
        | (?:t-?)?o-?Y | [nyd]E | vt(?:-?w)? | y(?:-[ynd])?(?![k$C])
    """,
    "NUMBER": rf"{_NUMBER}(?:(?<=[nd])K)?",
}
_QUANTITY = re.compile(
    "(?=[^xif&,-])(?:{})".format("|".join(f"(?P<{k}>{v})" for k, v in _PATTERNS.items())).encode(),
    re.VERBOSE,
)
_TAGS = [f"{position}-{kind}" for kind in _PATTERNS for position in "BI"]
_CLASS_OF_WORD |= {
    f"{prefix}-{month.capitalize()}": ord("D")
    for prefix in ("mid", "Mid")
    for month in [*_WORDS["M"].split(), "march", "may", "august"]
}
_OTHER = ord("x")


def _numeral_class(word: str) -> int:
    numeral = _NUMERALS.fullmatch(word.lower()) if len(word) < 40 else None
    return ord(numeral.lastgroup or "x") if numeral else _OTHER


def add_quantities(columns: Columns) -> None:
    """Add quantities to the entity column, among the words that no name has claimed."""
    forms, (codes, names) = columns.words.forms, columns.labels["entity"]
    letters = bytes(
        [
            _CLASS_OF_WORD.get(w) or (_OTHER if w.isalpha() else _numeral_class(w))
            for w in forms.names
        ]
    )
    classes = np.frombuffer(letters, np.uint8)[forms.codes]
    classes[codes != names.index("O")] = _OTHER
    text = classes.tobytes()
    limits: list[int] = []
    position = 0
    while match := _QUANTITY.search(text, position):
        start = match.start()
        limits = limits or [*columns.sentence_starts.tolist(), len(text)]
        limit = limits[bisect_right(limits, start)]
        if match.end() > limit:
            match = _QUANTITY.match(text, start, limit)
        position = match.end() if match else start + 1
        if match and (kind := _checked(columns, match, limit)):
            codes[start] = len(names) + _TAGS.index(f"B-{kind}")
            codes[start + 1 : position] = codes[start] + 1
    columns.labels["entity"] = Labels(codes, [*names, *_TAGS])


def _checked(columns: Columns, match: re.Match[bytes], limit: int) -> str | None:
    """Let the tags decide what the classes cannot: `1500 cows`, list items, the pronoun `one`."""
    start, stop = match.span()
    if match.lastgroup == "NUMBER" and columns.label("xpos", start) == "LS":
        return None
    if match[0] == b"w" and columns.label("upos", start) != "NUM":
        return None
    if match[0] == b"y":
        counts = stop < limit and columns.label("xpos", stop) == "NNS"
        dated = match.string[start - 1 : start] in (b"i", b"f")
        year = int(columns.words.forms.at(start))
        if not dated and (year < 1600 or (counts and year % 50 == 0)):
            return "NUMBER"
    return match.lastgroup
