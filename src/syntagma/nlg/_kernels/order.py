"""The cues to word order, and the order that their weights give.

A cue is a letter and up to four strings. Weights sit in dictionaries nested in that order, so that
no key has to be built. With no weights, the cues are listed for training.
"""

from math import tanh
from typing import Any

import cython

MOST_COMPARED = cython.declare(cython.int, 12)  # Past this, one side is ranked by single scores.
NUMBERS = cython.declare(tuple, tuple("0123456"))
SIZES = cython.declare(tuple, tuple("0123455666777778"))
IN_GIVEN_ORDER = frozenset(["conj", "flat", "fixed", "list"])
KEEPING_ORDER = ("placed", *sorted(IN_GIVEN_ORDER))
CLAUSAL = frozenset("acl acl:relcl advcl advcl:relcl ccomp csubj parataxis conj".split())
SHAPING = cython.declare(
    dict,
    {x: 1 << n for n, x in enumerate("cop aux expl aux:pass obj case det cc mark nsubj".split())},
)
SHAPES = cython.declare(tuple, tuple(map(str, range(2048))))
AUXILIARIES = frozenset(["aux", "aux:pass", "cop"])
SUBJECTS = frozenset(["nsubj", "nsubj:pass", "expl"])
CORE = AUXILIARIES | SUBJECTS


@cython.cclass
class Word:
    """The fields of a `Node`."""

    lemma = cython.declare(str, visibility="public")
    upos = cython.declare(str, visibility="public")
    feats = cython.declare(object, visibility="public")
    deprel = cython.declare(str, visibility="public")
    children = cython.declare(list, visibility="public")
    place = cython.declare(str, visibility="public")


@cython.final
@cython.cclass
class Weight:
    side: cython.float
    before: cython.float
    after: cython.float

    def __init__(self, side: float, before: float, after: float) -> None:
        self.side, self.before, self.after = side, before, after


@cython.final
@cython.cclass
class Context:
    """What the dependents of a head have in common."""

    head: Word
    lemma: str
    kind: str
    shape: str
    commas: str
    mood: str
    is_statement: cython.bint
    has_auxiliary: cython.bint

    def __init__(self, head: Word, wh: cython.bint) -> None:
        child: Word
        shape: cython.int = 1024 if wh else 0
        commas: cython.int = 0
        self.mood = ""
        for child in head.children:
            if bit := SHAPING.get(child.deprel):
                shape |= bit
            elif child.lemma == ",":
                commas += 1
            elif child.lemma.startswith("?"):
                self.mood = "?"
        self.head, self.lemma = head, head.lemma.lower()
        self.kind = (
            head.upos + ("+cop" if shape & 1 else "") + ("+expl" if shape & 4 else "") + self.mood
        )
        self.shape, self.commas = SHAPES[shape], NUMBERS[min(commas, 6)]
        self.is_statement = not (wh or self.mood or shape & 4)
        self.has_auxiliary = bool(shape & 11)


@cython.cfunc
@cython.inline
def _below(level: Any, part: Any) -> Any:
    return level if level is None or part is None else cython.cast(dict, level).get(part)


@cython.cclass
class Tally:
    """Sums of weights: for following the head, and for a late place before it and after it."""

    weights: Any
    cues = cython.declare(list, visibility="readonly")
    side: cython.double
    before: cython.double
    after: cython.double

    @cython.cfunc
    def add(self, letter: str, a: Any, b: Any = None, c: Any = None, d: Any = None) -> cython.int:
        if self.weights is None:
            self.cues.append("\t".join([x for x in (letter, a, b, c, d) if x is not None]))
            return 0
        found = cython.cast(dict, self.weights).get(letter)
        found = _below(_below(_below(_below(found, a), b), c), d)
        if found is not None:
            weight: Weight = found
            self.side += weight.side
            self.before += weight.before
            self.after += weight.after
        return 0


@cython.final
@cython.cclass
class Dependent(Tally):
    node: Word
    row: list[Any]
    size: cython.int
    key = cython.declare(tuple, visibility="readonly")  # Fixes which of a pair is called first.

    def __init__(
        self, node: Word, size: cython.int, wh: cython.bint, around: Context, weights: Any
    ) -> None:
        self.node, self.size, self.weights = node, size, weights
        self.cues = [] if weights is None else None
        if node.deprel == "punct":
            self._mark(node, around)
        else:
            self._phrase(node, "wh" if wh else "", around)

    @cython.cfunc
    def _mark(self, node: Word, around: Context) -> cython.int:
        lemma, above = node.lemma, around.head.deprel
        if lemma != "." and len(around.head.children) <= 2 * MOST_COMPARED:
            twins = [each for each in around.head.children if each.lemma == lemma]
            lemma += f" {min(twins.index(node), 2)}/{min(len(twins), 3)}"
        self.key = lemma, lemma, node.upos, self.size
        self.add("p", lemma)
        self.add("q", lemma, above)
        self.add("r", lemma, above, around.kind)
        return self.add("s", lemma, above, around.shape)

    @cython.cfunc
    def _phrase(self, node: Word, wh: str, around: Context) -> cython.int:
        relation, lemma, tag, feats = node.deprel, node.lemma.lower(), node.upos, node.feats
        form = feats.get("PronType") or feats.get("VerbForm") or feats.get("Degree") or ""
        self.add("a", relation, tag, form, around.kind)
        self.add("b", relation, lemma)
        self.add("d", relation, around.kind, around.shape)
        each: Word
        marker = marks = inner = ""
        for each in node.children:
            if each.deprel in ("case", "mark"):
                marker = max(marker, each.lemma.lower())
            elif each.deprel == "punct":
                marks = max(marks, each.lemma)
            elif each.deprel in ("det", "advmod", "obl", "obl:unmarked"):
                inner = max(
                    inner, each.lemma.lower() if each.deprel == "det" else each.deprel.upper()
                )
        self.key = relation, marker or lemma, tag + marks, self.size
        if self.size == 1 and relation in ("det", "case", "cc"):
            return 0
        self.add("c", relation, SIZES[max(0, min(self.size, 15))], wh)
        self.add("f", relation, marker or tag, around.lemma)
        self.add("g", relation, around.head.deprel, tag, form)
        self.add("k", relation, marks, around.commas, around.kind)
        self.add("t", relation, around.mood, wh)
        if self.size > 1:
            self.add("j", relation, marker, around.kind)
            self.add("l", relation, marker, lemma)
            self.add("m", relation, inner, tag)
            self.add("n", relation, marker, marks, around.commas)
        if relation in CORE:
            self.add("u", around.kind, "PRON" if tag == "PRON" else "", around.lemma)
        if relation == "advmod":
            self.add("e", lemma, around.kind)
            self.add("o", lemma, around.shape)
            self.add("h", lemma, around.lemma)
        if relation in ("advmod", "amod", "compound"):
            self.add(
                "i",
                relation,
                tag,
                "" if lemma == node.lemma else "upper",
                lemma[max(0, len(lemma) - 2) :],
            )
        return 0


@cython.final
@cython.cclass
class Pair(Tally):
    def __init__(self, first: Dependent, second: Dependent, around: Context, weights: Any) -> None:
        self.weights, self.cues = weights, [] if weights is None else None
        one, other = first.key[0], second.key[0]
        self.add("A", one, other)
        self.add("B", one, other, first.key[1])
        self.add("C", one, other, second.key[1])
        self.add("D", one, other, first.key[1], second.key[1])
        self.add(
            "E", one, other, around.kind, NUMBERS[3 + max(-3, min(3, first.size - second.size))]
        )
        self.add("F", one, other, first.key[2], second.key[2])


@cython.ccall
def is_wh(node: Word) -> cython.bint:
    return node.feats.get("PronType") in ("Int", "Rel")


def ordered(root: Word, weights: Any, deepest: int) -> list[Any]:
    """Return each node of a tree with its head, in the order of their words."""
    row: list[Any] = []
    _order(root, root, weights, deepest, row)
    return row


@cython.cfunc
def _order(head: Word, above: Word, weights: Any, room: cython.int, row: list[Any]) -> cython.int:
    """Add the words from `head` down to `row`, and say whether they are a wh-phrase."""
    if room < 0:
        raise RecursionError
    wh: cython.bint = is_wh(head)
    each: Dependent
    child: Word
    parts = []
    for child in head.children:
        if child is None:
            raise TypeError
        words: list[Any] = []
        asks = _order(child, head, weights, room - 1, words)
        parts.append((child, words, asks))
        wh = wh or (asks and child.deprel not in CLAUSAL)
    if not parts:
        row.append((head, above))
        return wh
    around: Context = Context(head, wh)
    left: list[Any] = []
    right: list[Any] = []
    for child, words, asks in parts:
        each = Dependent(child, len(words), asks, around, weights)
        each.row = words
        follows = child.place == "end" if child.place else each.side > 0
        (right if follows or child.deprel in IN_GIVEN_ORDER else left).append(each)
    if around.is_statement and around.has_auxiliary and around.lemma not in ("here", "there"):
        _keep_together(left, right)
    if len(left) > 1:
        left = _around_subject(_ranked(left, False, around, weights), around.is_statement)
    for each in left:
        row.extend(each.row)
    row.append((head, above))
    for each in _ranked(right, True, around, weights) if len(right) > 1 else right:
        row.extend(each.row)
    return wh


@cython.cfunc
def _is_core(dependent: Dependent) -> cython.bint:
    return dependent.node.deprel in CORE


@cython.cfunc
def _keep_together(left: list[Any], right: list[Any]) -> cython.int:
    """A subject follows its predicate only if the auxiliaries do too: `Attached is a list`."""
    moved = [each for each in right if _is_core(each)]
    if moved and [each for each in left if _is_core(each)]:
        left.extend(moved)
        right[:] = [each for each in right if not _is_core(each)]
    return 0


@cython.cfunc
def _around_subject(left: list[Any], is_statement: cython.bint) -> list[Any]:
    """Grammar and the user's places overrule the model on what comes before the subject."""
    each: Dependent
    front, subject, middle = [], [], []  # type: ignore[var-annotated]
    for each in left:
        node = each.node
        if node.place:
            (front if node.place == "front" else middle).append(each)
        elif subject or (is_statement and node.deprel in AUXILIARIES):
            middle.append(each)
        else:
            (subject if node.deprel in SUBJECTS else front).append(each)
    return front + subject + middle if subject else left


@cython.cfunc
def _ranked(side: list[Any], is_after: cython.bint, around: Context, weights: Any) -> list[Any]:
    """Dependents meet in pairs, and stand in order of how often each is expected to come later."""
    first: Dependent
    second: Dependent
    size: cython.int = len(side)
    scores, groups = [], []
    for first in side:
        scores.append(first.after if is_after else first.before)
        groups.append("placed" if first.node.place else first.node.deprel)
    lateness = [0.0] * size if size <= MOST_COMPARED else scores
    i: cython.int
    j: cython.int
    for i in range(size if size <= MOST_COMPARED else 0):
        for j in range(i):
            first, second = side[i], side[j]
            score: cython.double = scores[j] - scores[i]
            if first.key != second.key:
                turned: cython.bint = first.key > second.key
                pair: Pair = Pair(
                    second if turned else first, first if turned else second, around, weights
                )
                score += (pair.after if is_after else pair.before) * (-1 if turned else 1)
            margin: cython.double = tanh(score / 2)
            lateness[i] -= margin
            lateness[j] += margin
    places = sorted(range(size), key=lateness.__getitem__)

    for group in KEEPING_ORDER if size > len(set(groups)) else ():
        if group in groups:
            given = iter([n for n in range(size) if groups[n] == group])
            places = [next(given) if groups[n] == group else n for n in places]
    return [side[n] for n in places]
