"""VerbNet's classes in the notation of case frames."""

from collections.abc import Container, Iterator
from typing import Any
from xml.etree.ElementTree import Element

_TYPES = dict.fromkeys(["animate", "human", "animal", "organization"], "animate")
_TYPES |= dict.fromkeys(["concrete", "solid", "machine", "vehicle", "body_part"], "concrete")
_TYPES |= {"int_control": "animate force tool", "comestible": "food"}


def verbnet_entries(reader: Any, known: Container[str]) -> str:
    """Return an entry for each class with members that are not `known`."""
    if reader is None:
        from syntagma.corpus import verbnet as reader
    return "\n".join(
        line for name in reader.fileids() for line in _entries(reader.xml(name), "event", [], known)
    )


def _entries(
    verbs: Element, parent: str, inherited: list[str], known: Container[str]
) -> Iterator[str]:
    patterns = [*inherited]
    prepositions: dict[str, str] = {}
    for syntax in verbs.findall("FRAMES/FRAME/SYNTAX"):
        core, pending = [], None
        for part in syntax:
            value = part.get("value", "").lstrip("?").replace("-", "_")
            if part.tag == "PREP":
                pending = [word for word in value.split() if word.isalpha()]
            elif part.tag == "NP" and pending is not None:
                prepositions |= dict.fromkeys(pending, value)
                pending = None
            elif part.tag in ("NP", "VERB"):
                core.append(value or "V")
        if core[1:2] == ["V"] and core.count("V") == 1:
            patterns.append(" ".join(core))
    features = {
        "isa": repr(parent),
        "verbs": repr(
            " ".join(
                n for m in verbs.findall("MEMBERS/MEMBER") if (n := m.get("name", "")) not in known
            )
        ),
        "patterns": repr(" | ".join(dict.fromkeys(patterns))),
        "prepositions": _written(
            {k: f"{v} Time Location Manner Partner" for k, v in prepositions.items()}
        ),
        "restrictions": _written(
            {
                r.attrib["type"].replace("-", "_"): _types(r)
                for r in verbs.findall("THEMROLES/THEMROLE")
            }
        ),
    }
    name = verbs.attrib["ID"]
    if patterns:
        yield f"{name} [{', '.join(f'{key}={value}' for key, value in features.items())}]"
    for subclass in verbs.findall("SUBCLASSES/VNSUBCLASS"):
        yield from _entries(subclass, name if patterns else parent, patterns, known)


def _types(role: Element) -> str:
    """A restriction that we have no type for lets anything pass."""
    wanted = [each.get("type", "") for each in role.iter("SELRESTR") if each.get("Value") == "+"]
    known = all(each in _TYPES for each in wanted)
    return " ".join(dict.fromkeys(_TYPES[each] for each in wanted)) if known else ""


def _written(values: dict[str, str]) -> str:
    return f"[{', '.join(f'{key}={value!r}' for key, value in values.items())}]"
