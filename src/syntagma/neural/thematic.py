"""Thematic names for PropBank's labels."""

from collections.abc import Mapping

_CORE = {"ARG0": "Agent", "ARG1": "Patient", "ARG3": "Source", "ARG4": "Destination"}
_MODIFIERS = {
    "TMP": "Time",
    "LOC": "Location",
    "MNR": "Manner",
    "CAU": "Cause",
    "PRP": "Purpose",
    "DIR": "Direction",
    "GOL": "Beneficiary",
    "EXT": "Extent",
    "COM": "Partner",
    "NEG": "Negation",
    "MOD": "Modal",
    "DIS": "Discourse",
    "ADV": "Adverbial",
    "ADJ": "Attribute",
    "PRD": "Attribute",
    "REC": "Partner",
    "LVB": "Support",
    "PRR": "Event",
    "CXN": "Construction",
}
_USABLE = {"tool", "artifact", "body", "substance", "object", "vehicle"}
_LIFELESS = {"phenomenon", "event", "act", "state", "attribute", "process", "feeling", "object"}
_ANIMATE = {"person", "animal", "group"}
_PLACES = {"location", "building"}
PREPOSITIONS = {
    "with": "Instrument",
    "from": "Source",
    "for": "Beneficiary",
    "about": "Topic",
    "as": "Attribute",
    "by": "Extent",
    **dict.fromkeys("to into onto toward towards".split(), "Destination"),
    **dict.fromkeys("in on at under near behind".split(), "Location"),
}


def thematic_name(frame: Mapping[str, str], label: str, category: str, preposition: str) -> str:
    """Name an argument by its roleset's `frame`, its noun's category and its preposition.

    >>> frame = {"ARG0": "Agent", "ARG1": "Patient", "ARG2": "Instrument"}
    >>> [thematic_name(frame, "ARG0", noun, "") for noun in ("person", "tool", "phenomenon")]
    ['Agent', 'Instrument', 'Cause']
    """
    label = label.removeprefix("R-").removeprefix("C-")
    is_listed = label in frame
    if label.startswith("ARGM-"):
        name = _MODIFIERS.get(label[5:], "Adverbial")
    elif is_listed or label in ("ARG0", "ARG1"):
        name = frame.get(label) or _CORE[label]
    else:
        name = PREPOSITIONS.get(preposition) or _CORE.get(label, "Theme")
    if name == "Agent" and "Instrument" in frame.values() and category in _USABLE - {"vehicle"}:
        return "Instrument"
    if name == "Agent" and category in _LIFELESS and frame.get("ARG1", "Patient") == "Patient":
        return "Cause"
    if preposition == "with" and name in ("Manner", "Adverbial", "Partner") and not is_listed:
        return "Instrument" if category in _USABLE else name
    if preposition == "with" and name == "Instrument" and category in _ANIMATE:
        return "Partner"
    if name == "Recipient" and category in _PLACES and preposition:
        return "Destination"
    if name == "Beneficiary" and PREPOSITIONS.get(preposition) == "Destination":
        return "Destination" if category in _PLACES else "Recipient"
    return name
