"""Times of day."""

import re
from datetime import time

from syntagma.extract.found import AmbiguityError, any_of
from syntagma.extract.numbers import whole_number

# IST, CST and BST each name several zones, but one of them far more often in English.
_ZONES = {"utc": "Z", "gmt": "Z", "ist": "+05:30", "bst": "+01:00", "cet": "+01:00"}
_ZONES |= {"cest": "+02:00", "jst": "+09:00", "est": "-05:00", "edt": "-04:00", "cst": "-06:00"}
_ZONES |= {"cdt": "-05:00", "mst": "-07:00", "mdt": "-06:00", "pst": "-08:00", "pdt": "-07:00"}
HOUR = r"(?:\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_HALF = r"(?:\s?[ap](?:\.m\.?|m\b)|\sin\sthe\s(?:morning|afternoon|evening)|\sat\snight)"
TIME = rf"""(?:
    (?:(?:a\s)?(?P<part>half|quarter|five|ten|twenty)\s(?P<way>past|to(?<=quarter\sto))\s
       (?P<near>{HOUR})\b
      |(?P<hour>{HOUR})(?:(?::|\.(?=\d\d{_HALF}))(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?(?!\d)
        |\s(?P<spoken>fifteen|thirty|forty[\s-]five)(?={_HALF})|\so['’]clock|(?={_HALF})))
    (?P<half>{_HALF})?|(?:12\s)?(?P<word>noon|midday|midnight)\b)
    (?:\s?(?P<zone>{any_of(_ZONES)})\b(?![+-]\d)|(?:\s?(?:utc|gmt)|(?<=:\d\d:\d\d)\s)?(?P<offset>z\b
       |\+\d\d:?\d\d\b|(?:(?<=:\d\d:\d\d)|(?<=[ct\s]))-\d\d:?\d\d\b(?!:)))?"""
_TIME = re.compile(TIME, re.VERBOSE)
_HALVES = {"morning": "am", "afternoon": "pm", "evening": "pm", "night": "at night"}
_MINUTES = {"half": 30, "quarter": 15, "five": 5, "ten": 10, "twenty": 20}


def iso_time(phrase: str, part: str = "") -> str:
    """Read what `TIME` matches, in lower case. An impossible time is a `ValueError`.

    With a `part` of the day, such as `night`, a bare hour will do.
    """
    if not (match := _TIME.fullmatch(phrase) or (part and _TIME.fullmatch(f"{phrase} o'clock"))):
        raise ValueError("it is no time of day")
    zone = _ZONES.get(match["zone"]) or (match["offset"] or "").upper()
    zone = f"{zone[:3]}:{zone[3:]}" if len(zone) == len("+0530") else zone
    if match["word"]:
        return ("00:00" if match["word"] == "midnight" else "12:00") + zone
    hour = whole_number(match["hour"] or match["near"])
    minute = whole_number(match["minute"] or match["spoken"] or "0")
    half = (match["half"] or _HALVES.get(part, "")).strip()
    if half and hour > 12 and half[0] == "a" and "night" not in half:
        raise ValueError("a morning has 12 hours")
    if half and hour <= 12:
        early = "morning" in half or (half[0] == "a" and ("night" not in half or hour % 12 < 5))
        hour = hour % 12 + 12 * (not early)
    elif not half and not match["minute"] and hour <= 12:
        raise AmbiguityError(f"{phrase!r} may be before or after noon", fix="Add am or pm")
    if match["part"]:
        shift = _MINUTES[match["part"]] * (1 if match["way"] == "past" else -1)
        hour, minute = divmod((60 * hour + shift) % 1440, 60)
    time(hour, minute, int(float(match["second"] or 0)))
    return f"{hour:02}:{minute:02}{':' + match['second'] if match['second'] else ''}{zone}"
