"""Word order for dependency trees, by a linear model trained on treebanks.

The model puts each dependent before or after its head. Those on one side then meet in pairs, and
stand in order of how often they are expected to come later.
"""

from functools import cache
from itertools import combinations
from math import tanh
from pathlib import Path
from typing import NamedTuple

from syntagma.core import container
from syntagma.nlg.nodes import DEEPEST, Node, too_deep

MODEL = Path(__file__).parents[1] / "models" / "en.order"
KIND = "word order"
IN_GIVEN_ORDER = frozenset(["conj", "flat", "fixed", "list"])

# For each cue: its weight for the side, and for a late place before the head and after it.
Weights = dict[str, tuple[float, float, float]]

_MOST_COMPARED = 12  # More dependents than this on one side are ranked one by one.
_SIZES = "0123455666777778"
_CLAUSAL = frozenset("acl acl:relcl advcl advcl:relcl ccomp csubj parataxis conj".split())
_KEEPING_ORDER = IN_GIVEN_ORDER | {"placed"}
_AUXILIARIES = frozenset(["aux", "aux:pass", "cop"])
_SUBJECTS = frozenset(["nsubj", "nsubj:pass", "expl"])
_CORE = _AUXILIARIES | _SUBJECTS
_SHAPING = frozenset("cop expl aux aux:pass obj case det cc mark nsubj".split())


class Context(NamedTuple):
    lemma: str
    kind: str
    shape: str
    commas: int


class Cues(NamedTuple):
    own: list[str]
    relation: str
    word: str  # Its preposition or conjunction, or else its lemma.
    kind: str
    size: int


@cache
def english() -> Weights:
    with container.load(MODEL, KIND, 1) as (data, arrays):
        return dict(zip(data["cues"], map(tuple, arrays["weights"].tolist()), strict=True))


def context(head: Node, wh: bool) -> Context:
    shape, mood, commas = set(), "", 0
    for child in head.children:
        if child.deprel in _SHAPING:
            shape.add(child.deprel)
        elif child.lemma == ",":
            commas += 1
        elif child.lemma[:1] == "?":
            mood = "?"
    kind = head.upos + "+cop" * ("cop" in shape) + "+expl" * ("expl" in shape) + mood
    return Context(head.lemma.lower(), kind, ",".join(sorted(shape)) + "+wh" * wh, commas)


def cues(child: Node, size: int, wh: bool, head: Node, around: Context) -> Cues:
    """Describe a dependent, which has `size` words and may be a wh-phrase."""
    governor, kind, shape, commas = around
    relation, lemma, tag, feats = child.deprel, child.lemma.lower(), child.upos, child.feats
    if relation == "punct":
        if lemma != "." and len(head.children) <= 2 * _MOST_COMPARED:
            twins = [each for each in head.children if each.lemma == child.lemma]
            lemma += f" {min(twins.index(child), 2)}/{min(len(twins), 3)}"
        found = [f"p {lemma}", f"q {lemma} {head.deprel}", f"r {lemma} {head.deprel} {kind}"]
        return Cues([*found, f"s {lemma} {head.deprel} {shape}"], lemma, lemma, tag, size)
    form = feats.get("PronType") or feats.get("VerbForm") or feats.get("Degree") or ""
    found = [
        f"a {relation} {tag} {form} {kind}",
        f"b {relation} {lemma}",
        f"d {relation} {kind} {shape}",
    ]
    if relation in ("det", "case", "cc") and not child.children:
        return Cues(found, relation, lemma, tag, size)
    marker = marks = inner = ""
    for each in child.children:
        if each.deprel in ("case", "mark"):
            marker = max(marker, each.lemma.lower())
        elif each.deprel == "punct":
            marks = max(marks, each.lemma)
        elif each.deprel in ("det", "advmod", "obl", "obl:unmarked"):
            inner = max(inner, each.lemma.lower() if each.deprel == "det" else each.deprel.upper())
    found += (
        f"c {relation} {_SIZES[min(size, 15)]} {wh}",
        f"f {relation} {governor} {marker or tag}",
        f"g {relation} {head.deprel} {tag} {form}",
        f"k {relation} {marks} {commas} {kind}",
        f"t {relation} {kind[-1] == '?'} {wh}",
    )
    if child.children:
        found += (
            f"j {relation} {marker} {kind}",
            f"l {relation} {marker} {lemma}",
            f"m {relation} {inner} {tag}",
            f"n {relation} {marker} {marks} {commas}",
        )
    if relation in _CORE:
        found.append(f"u {governor} {around.kind} {tag == 'PRON'}")
    if relation == "advmod":
        found += f"e {lemma} {kind}", f"o {lemma} {shape}", f"h {lemma} {governor}"
    if relation in ("advmod", "amod", "compound"):
        found.append(f"i {relation} {child.lemma[:1].isupper()} {tag} {lemma[-2:]}")
    return Cues(found, relation, marker or lemma, f"{tag}{marks}", size)


def pair_cues(first: Cues, second: Cues, around: Context) -> list[str]:
    """Describe two dependents of one head. `first[1:] <= second[1:]`, which tells no order."""
    both = f"{first.relation} {second.relation}"
    longer = max(-3, min(3, first.size - second.size))
    return [
        f"A {both}",
        f"B {both} {first.word}",
        f"C {both} {second.word}",
        f"D {both} {first.word} {second.word}",
        f"E {both} {around.kind} {longer}",
        f"F {both} {first.kind} {second.kind}",
    ]


def is_wh(node: Node) -> bool:
    return node.feats.get("PronType") in ("Int", "Rel")


def passes_wh(child: Node) -> bool:
    return child.deprel not in _CLAUSAL


Row = list[tuple[Node, Node]]  # Words in order, each with its head.
Dependent = tuple[float, float, Cues, Node, Row]  # It has a score for each side.


def ordered(head: Node, above: Node, weights: Weights, depth: int = 0) -> tuple[Row, bool]:
    """Return the words from `head` down, and whether they are a wh-phrase."""
    if depth > DEEPEST:
        raise too_deep()
    parts, wh = [], is_wh(head)
    for child in head.children:
        if child.children:
            row, asks = ordered(child, head, weights, depth + 1)
        else:
            row, asks = [(child, head)], is_wh(child)
        parts.append((child, row, asks))
        wh = wh or (asks and passes_wh(child))
    around, get = context(head, wh), weights.get
    left: list[Dependent] = []
    right: list[Dependent] = []
    for child, row, asks in parts:
        described = cues(child, len(row), asks, head, around)
        side = before = after = 0.0
        for weight in map(get, described.own):
            if weight:
                side += weight[0]
                before += weight[1]
                after += weight[2]
        follows = child.place == "end" if child.place else side > 0
        (right if follows or child.deprel in IN_GIVEN_ORDER else left).append(
            (before, after, described, child, row)
        )
    is_statement = not (wh or around.kind[-1] == "?" or "expl" in around.shape)
    has_auxiliary = "cop" in around.shape or "aux" in around.shape
    if is_statement and has_auxiliary and around.lemma not in ("here", "there"):
        _keep_together(left, right)
    if len(left) > 1:
        left = _around_subject(_ranked(left, 1, around, weights), is_statement)
    if len(right) > 1:
        right = _ranked(right, 2, around, weights)
    words = [word for each in left for word in each[4]]
    words.append((head, above))
    for each in right:
        words += each[4]
    return words, wh


def _keep_together(left: list[Dependent], right: list[Dependent]) -> None:
    """A subject follows its predicate only if the auxiliaries do too, as in `Here is a list`."""
    moved = [each for each in right if each[3].deprel in _CORE]
    if moved and any(each[3].deprel in _CORE for each in left):
        left += moved
        right[:] = [each for each in right if each[3].deprel not in _CORE]


def _around_subject(left: list[Dependent], is_statement: bool) -> list[Dependent]:
    """Grammar and the user's places overrule the model on what comes before the subject."""
    at = next((i for i, each in enumerate(left) if each[3].deprel in _SUBJECTS), None)
    if at is None:
        return left

    def zone(index: int) -> int:
        node = left[index][3]
        if node.place:
            return -1 if node.place == "front" else 1
        if is_statement and node.deprel in _AUXILIARIES:
            return 1
        return (index > at) - (index < at)

    return [left[i] for i in sorted(range(len(left)), key=zone)]


def _ranked(
    side: list[Dependent], column: int, around: Context, weights: Weights
) -> list[Dependent]:
    lateness = scores = [each[0] if column == 1 else each[1] for each in side]
    if len(side) <= _MOST_COMPARED:
        lateness, get = [0.0] * len(side), weights.get
        keys = [each[2][1:] for each in side]
        for i, j in combinations(sorted(range(len(side)), key=keys.__getitem__), 2):
            score = scores[j] - scores[i]
            if keys[i] != keys[j]:
                for weight in map(get, pair_cues(side[i][2], side[j][2], around)):
                    if weight:
                        score += weight[column]
            margin = tanh(score / 2)
            lateness[i] -= margin
            lateness[j] += margin
    places = sorted(range(len(side)), key=lateness.__getitem__)
    groups = ["placed" if each[3].place else each[3].deprel for each in side]
    for group in _KEEPING_ORDER.intersection(groups):
        given = iter([i for i, each in enumerate(groups) if each == group])
        places = [next(given) if groups[i] == group else i for i in places]
    return [side[i] for i in places]
