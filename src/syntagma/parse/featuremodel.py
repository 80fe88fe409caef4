"""The notation in which users say what a transition parser looks at."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices

LINKS = ("head", "left", "right", "left2", "right2", "previous", "next")
BUILT = ("deprel", "lefts", "rights")  # These come from the arcs so far.
GIVEN = ("form", "suffix", "tag", "lemma", "upos", "xpos", "feats")

_PLACE = re.compile(r"([sb])([0-9]{1,3})")

# After Zhang and Nivre (2011). L and R are the two words that an arc would join, and N is the next.
_USUAL = """
    L.form, L.tag, L.form L.tag, R.form, R.tag, R.form R.tag, N.form, N.tag, N.form N.tag
    L.suffix L.tag, R.suffix R.tag, N2.form N2.tag, N2.tag
    L.form L.tag R.form R.tag, L.form L.tag R.tag, L.tag R.form R.tag, L.form R.form, L.tag R.tag
    R.tag N.tag, R.tag N.tag N2.tag, L.tag R.tag N.tag, L.tag R.tag N.form, L.tag R.form N.tag
    L.tag R.tag N.tag N2.tag, B.tag L.tag R.tag, B.form L.tag R.tag, B2.tag B.tag L.tag R.tag
    L.tag L.next.tag R.previous.tag R.tag, L.previous.tag L.tag R.tag, R.previous.form R.tag L.tag
    L.tag L.left.tag R.tag, L.tag L.right.tag R.tag, L.tag R.tag R.left.tag
    L.tag L.left.deprel R.tag R.left.deprel, L.tag L.right.deprel R.tag R.left.deprel
    L.form R.tag R.left.form, L.tag R.form R.left.form, L.tag R.tag R.left.form
    L.tag L.left.form R.tag, L.tag R.tag R.left2.form
    L.form distance, R.form distance, L.tag R.tag distance
    L.form L.rights, L.tag L.rights, L.tag L.lefts, R.tag R.lefts, R.form R.lefts
    L.left.form, L.right.form, R.left.form, L.left2.form, L.right.deprel, R.left.deprel
    L.tag L.left.deprel L.left2.deprel, L.tag L.right.deprel L.right2.deprel
    R.tag R.left.deprel R.left2.deprel, L.tag R.tag R.left.deprel R.left2.deprel
"""
_EAGER = """
    L.deprel, L.head.form, L.deprel L.tag R.tag, L.head.tag L.deprel R.tag R.left.deprel
    L.head.deprel L.deprel R.tag, L.head.form R.left.form R.tag, L.head.tag L.tag R.left.form
"""
_STANDARD = """
    R.right.form, R.tag R.rights, R.tag R.right.deprel R.right2.deprel, L.tag R.tag R.right.deprel
    R.form N.form, R.form N.tag N2.tag, R.tag N.form N2.tag
"""


def usual_features(system: str) -> list[str]:
    """Return the features that a system has by default. They read only words and tags."""
    is_eager = system == "arc-eager"
    places = "s0 b0 b1 b2 s1 s2" if is_eager else "s1 s0 b0 b1 s2 s3"
    names = dict(zip(["L", "R", "N", "N2", "B", "B2"], places.split(), strict=True))
    text = _USUAL + (_EAGER if is_eager else _STANDARD)
    return _listed(re.sub(r"[A-Z]2?", lambda found: names[found[0]], text))


def _listed(text: str) -> list[str]:
    parts = (part for line in text.splitlines() for part in line.partition("#")[0].split(","))
    return [" ".join(part.split()) for part in parts if part.strip()]


class FeatureModel(NamedTuple):
    features: list[str]
    attributes: list[str]  # Those of `GIVEN` that it reads.
    atoms: NDArray[np.int32]
    templates: NDArray[np.int32]


def compile_features(features: str | Iterable[str]) -> FeatureModel:
    lines = [features] if isinstance(features, str) else list(features)
    if not all(isinstance(line, str) for line in lines):
        raise ArgumentTypeError("a feature is a string", fix='Write it as in "s0.tag b0.tag"')
    listed = _listed("\n".join(lines))
    if not listed:
        raise ArgumentError("there are no features", fix="Write some, such as s0.tag b0.tag")
    used = dict.fromkeys(atom for feature in listed for atom in feature.lower().split())
    attributes = [name for name in GIVEN if any(atom.endswith(f".{name}") for atom in used)]
    numbers = {atom: number for number, atom in enumerate(used)}
    templates = [[numbers[atom] for atom in feature.lower().split()] for feature in listed]
    atoms = [_atom(atom, attributes) for atom in used]
    return FeatureModel(listed, attributes, _ended(atoms), _ended(templates))


def _atom(atom: str, attributes: list[str]) -> list[int]:
    if atom == "distance":
        return [2, 0, 0]
    start, *path = atom.split(".")
    if not (place := _PLACE.fullmatch(start)) or not path:
        fix = "Write a place in the stack or the buffer and an attribute, as in s0.tag or b1.form"
        raise ArgumentError("this is no feature", at=atom, fix=fix)
    *links, name = path
    for link in links:
        if link not in LINKS:
            raise ArgumentError(f"there is no link {link!r}", at=atom, fix=choices(link, LINKS))
    if name not in GIVEN + BUILT:
        fix = choices(name, GIVEN + BUILT)
        raise ArgumentError(f"there is no attribute {name!r}", at=atom, fix=fix)
    field = [*LINKS, *BUILT, *attributes].index(name)
    return ["sb".index(place[1]), int(place[2]), field, *map(LINKS.index, links)]


def _ended(rows: list[list[int]]) -> NDArray[np.int32]:
    """Return a table in which each row ends with at least one -1."""
    width = max(map(len, rows)) + 1
    return np.array([row + [-1] * (width - len(row)) for row in rows], np.int32)
