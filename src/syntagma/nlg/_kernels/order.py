"""The cues to word order, and the order that their weights give.

A cue is a letter and up to four strings. Its weights are found by a 64-bit mix of their hashes, so
that no key has to be built. With no weights, the cues are listed for training.

An order of a head and its dependents scores by the side that each takes, by which of each two comes
first, and by the words that meet where one follows another. The best is found over subsets.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memset

MOST_COMPARED = cython.declare(cython.int, 12)  # Past this, dependents are ranked by single scores.
MIXER = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
BARRED = cython.declare(cython.float, -4096)
NUMBERS = cython.declare(tuple, tuple("0123456"))
SIZES = cython.declare(tuple, tuple("0123455666777778"))
IN_GIVEN_ORDER = frozenset(["conj", "flat", "fixed", "list"])
SET_OFF = frozenset("obl obl:unmarked advmod advcl discourse vocative".split())
MODIFYING = frozenset(["advmod", "amod", "compound"])
JOINS = cython.declare(tuple, tuple("VWXYZ"))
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


@cython.cfunc
@cython.inline
def _mixed(key: cython.ulonglong, part: Any) -> cython.ulonglong:
    if part is None:
        return key
    return ((key ^ key >> 29) + cython.cast(cython.ulonglong, hash(part))) * MIXER


@cython.final
@cython.cclass
class Weights:
    """An open hash table of cues. String hashes differ between processes, so it is made at load."""

    keys: cython.ulonglong[::1]
    values: cython.float[:, ::1]
    mask: cython.ulonglong

    def __init__(self, cues: dict[str, str], table: Any) -> None:
        """`cues` gives the last parts for each beginning, and `table` three weights for each."""
        size = 4 << len(table).bit_length() - 1
        self.keys, self.mask = np.zeros(size, np.uint64), size - 1
        slots: list[int] = []
        for start, ends in cues.items():
            key: cython.ulonglong = 0
            for part in start.split("\t"):
                key = _mixed(key, part)
            for part in ends.split("\t"):
                if len(slots) == len(table):
                    raise ValueError("there are more cues than weights")
                slots.append(slot := self.slot(_mixed(key, part)))
                self.keys[slot] = _mixed(key, part) | 1
        values = np.zeros((size, 3), np.float32)
        values[slots] = table
        self.values = values

    @cython.cfunc
    @cython.exceptval(check=False)
    def slot(self, key: cython.ulonglong) -> cython.Py_ssize_t:
        """Return the place of a key, or else an empty place."""
        at: cython.Py_ssize_t = key >> 32 & self.mask
        while self.keys[at] and self.keys[at] != key | 1:
            at = at + 1 & self.mask
        return at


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


@cython.cclass
class Tally:
    """Sums of weights: for following the head, and for a late place before it and after it."""

    weights: Weights
    cues = cython.declare(list, visibility="readonly")
    side: cython.double
    before: cython.double
    after: cython.double

    @cython.cfunc
    def add(self, letter: str, a: Any, b: Any = None, c: Any = None, d: Any = None) -> cython.int:
        if self.weights is None:
            self.cues.append("\t".join([x for x in (letter, a, b, c, d) if x is not None]))
            return 0
        at = self.weights.slot(_mixed(_mixed(_mixed(_mixed(_mixed(0, letter), a), b), c), d))
        if self.weights.keys[at]:
            self.side += self.weights.values[at, 0]
            self.before += self.weights.values[at, 1]
            self.after += self.weights.values[at, 2]
        return 0


@cython.cclass
class Piece(Tally):
    """A run of words, with what a neighbour meets at each end."""

    opening: tuple[Any, ...]
    closing: tuple[Any, ...]
    opening_keys: cython.ulonglong[5]
    closing_keys: cython.ulonglong[5]

    @cython.cfunc
    def ends(self, label: str, first: str, first_tag: str, last: str, last_tag: str) -> cython.int:
        self.opening = label, first, first, first_tag, label
        self.closing = label, last, label, last, last_tag
        n: cython.int
        for n in range(5):
            key = _mixed(_mixed(0, JOINS[n]), self.closing[n])
            self.closing_keys[n] = key ^ key >> 29  # The first half of `_mixed`.
            self.opening_keys[n] = cython.cast(cython.ulonglong, hash(self.opening[n]))
        return 0

    def joining(self, following: Any) -> list[str]:
        opening = cython.cast(Piece, following, typecheck=True).opening
        return [f"{JOINS[n]}\t{self.closing[n]}\t{opening[n]}" for n in range(5)]


@cython.cfunc
def _joined(piece: Piece, following: Piece, weights: Weights) -> cython.float:
    total: cython.float = 0
    n: cython.int
    for n in range(5):
        at = weights.slot((piece.closing_keys[n] + following.opening_keys[n]) * MIXER)
        if weights.keys[at]:
            total += weights.values[at, 0]
    return total


@cython.ccall
def head_and_edge(around: Context) -> tuple[Any, ...]:
    """Return the pieces for the head itself, and for what lies outside its phrase."""
    head: Piece = Piece()
    edge: Piece = Piece()
    tag, outside = around.head.upos, "^" + around.head.deprel
    head.ends(around.kind, around.lemma, tag, around.lemma, tag)
    edge.ends(outside, outside, "^", outside, "^")
    return head, edge


@cython.final
@cython.cclass
class Dependent(Piece):
    node: Word
    row: list[Any]
    comma: Any  # A modifier's one comma, which goes on the side towards its head.
    group: Any  # Those of one group keep the order in which they were given.
    size: cython.int
    key = cython.declare(tuple, visibility="readonly")  # Fixes which of a pair is called first.

    def __init__(
        self, node: Word, row: list[Any], wh: cython.bint, around: Context, weights: Any
    ) -> None:
        self.node, self.row, self.size, self.weights = node, row, len(row), weights
        self.cues = [] if weights is None else None
        label = node.deprel
        self.group = "placed" if node.place else label if label in IN_GIVEN_ORDER else None
        if label == "punct":
            self._mark(node, around)
            label, self.group = self.key[0], node.lemma
        else:
            self._phrase(node, "wh" if wh else "", around)
        first: Word = row[0][0]
        end: cython.int = self.size - 1
        last: Word = row[end][0]
        if label in SET_OFF and self.size > 1 and (first.lemma == ",") != (last.lemma == ","):
            is_first: cython.bint = first.lemma == ","
            self.comma, self.row = (row[0], row[1:]) if is_first else (row[end], row[:end])
            first, last, label = self.row[0][0], self.row[end - 1][0], label + ","
        opening = first.lemma.lower()
        closing = opening if first is last else last.lemma.lower()
        self.ends(label, opening, first.upos, closing, last.upos)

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
            self.add("w", relation, cython.cast(Word, self.row[0][0]).lemma, marks)
            self.add("n", relation, marker, marks, around.commas)
        if relation in CORE:
            self.add("u", around.kind, "PRON" if tag == "PRON" else "", around.lemma)
        if marks and relation in SET_OFF:
            self.add("v", relation, marks, marker or lemma)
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
        if first.size == 1 and second.size == 1 and one not in MODIFYING and other not in MODIFYING:
            return
        self.add("G", one, other, around.lemma)
        self.add("H", one, other, first.node.lemma)
        self.add("I", one, other, second.node.lemma)


@cython.ccall
def is_wh(node: Word) -> cython.bint:
    return node.feats.get("PronType") in ("Int", "Rel")


def ordered(root: Word, weights: Weights, deepest: int) -> list[Any]:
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
    dependents = [Dependent(child, words, asks, around, weights) for child, words, asks in parts]
    best = _best(dependents, around, weights) if len(parts) <= MOST_COMPARED else None
    follows: cython.bint = False
    for each in best or _ranked(dependents):
        if each is None:
            row.append((head, above))
            follows = True
        elif each.comma is None:
            row.extend(each.row)
        else:
            row.extend([each.comma, *each.row] if follows else [*each.row, each.comma])
    return wh


@cython.cfunc
def _side(each: Dependent) -> cython.double:
    """Return the score for following the head."""
    if each.node.place:
        return -BARRED if each.node.place == "end" else BARRED
    return -BARRED if each.node.deprel in IN_GIVEN_ORDER else each.side


@cython.cfunc
def _ranked(dependents: list[Any]) -> list[Any]:
    """Order very many dependents by their own scores. The head stands as `None`."""
    each: Dependent
    keys = []
    for n, each in enumerate(dependents):
        follows = _side(each) > 0
        keys.append((follows, 0 if each.group else each.after if follows else each.before, n))
    keys.append((False, -BARRED, -1))
    return [None if n < 0 else dependents[n] for _, _, n in sorted(keys)]


@cython.cfunc
def _barred(first: Dependent, second: Dependent, around: Context) -> cython.int:
    """Say where `first` may not precede `second`: 1 before the head, 2 after it, 4 across it."""
    one, other = first.node.deprel, second.node.deprel
    if other in SUBJECTS:
        if around.is_statement and one in AUXILIARIES:
            return 7 if second.node.upos == "PRON" and around.lemma in ("here", "there") else 5
        return first.node.place == "middle"
    if one in SUBJECTS:
        if around.is_statement and other in AUXILIARIES:  # Here it is, but Attached is a list.
            return 4 if first.node.upos == "PRON" and around.lemma in ("here", "there") else 6
        return second.node.place == "front"
    return 0


@cython.cfunc
def _best(dependents: list[Any], around: Context, weights: Any) -> Any:
    """Return the best order, with the head as `None`, or nothing if the rules allow no order."""
    size: cython.int = len(dependents)
    # A cube, since Cython reads dimensions in reverse: before, after and across the head.
    pairs = cython.declare(cython.float[16][16][16])
    joins = cython.declare(cython.float[16][16])  # The head and the edge come last.
    sides = cython.declare(cython.float[16])
    places = cython.declare(cython.int[16])
    memset(pairs, 0, 3 * 16 * 16 * 4)
    memset(joins, 0, 16 * 16 * 4)
    first: Dependent
    second: Dependent
    i: cython.int
    j: cython.int
    k: cython.int
    for i in range(size):
        second = dependents[i]
        sides[i] = _side(second)
        for j in range(i):
            first = dependents[j]
            pairs[0][j][i] = second.before - first.before
            pairs[1][j][i] = second.after - first.after
            pairs[2][j][i] = 0
            if first.key != second.key:
                turned: cython.bint = first.key > second.key
                pair: Pair = Pair(
                    second if turned else first, first if turned else second, around, weights
                )
                pairs[0][j][i] += -pair.before if turned else pair.before
                pairs[1][j][i] += -pair.after if turned else pair.after
                pairs[2][j][i] += -pair.side if turned else pair.side
            forward: cython.int = _barred(first, second, around)
            backward: cython.int = _barred(second, first, around)
            if first.group is not None and first.group == second.group:
                backward = 7
            for k in range(3):
                pairs[k][i][j] = BARRED if backward >> k & 1 else -pairs[k][j][i]
                if forward >> k & 1:
                    pairs[k][j][i] = BARRED
            pairs[1][i][j], pairs[1][j][i] = pairs[1][j][i], pairs[1][i][j]  # By the later one.
    pieces = [*dependents, *head_and_edge(around)]
    for i in range(size + 2):
        for j in range(size + 2):
            if i != j:
                joins[i][j] = _joined(pieces[i], pieces[j], weights)
    if not _search(
        size, cython.address(pairs[0][0][0]), cython.address(joins[0][0]), sides, places
    ):
        return None
    return [None if places[k] == size else dependents[places[k]] for k in range(size + 1)]


@cython.cfunc
def _search(
    size: cython.int,
    pairs: cython.p_float,
    joins: cython.p_float,
    sides: cython.p_float,
    places: cython.p_int,
) -> cython.bint:
    """Fill `places` by the Held-Karp algorithm. Rows are 16 wide, so that their loops vectorise."""
    count: cython.int = size + 1
    full: cython.int = (1 << count) - 1
    # The best score for each set of pieces that open the phrase, and the last of them.
    scores = cython.cast(cython.p_float, malloc((full + 1) * 16 * 4))
    if not scores:
        raise MemoryError
    reached = cython.declare(cython.float[16])
    gain = cython.declare(cython.float[16])
    across = cython.declare(cython.float[16])
    placed: cython.int
    i: cython.int
    j: cython.int
    score: cython.float
    for placed in range(full):
        is_after: cython.bint = placed >> size
        for i in range(16):
            reached[i], gain[i], across[i] = BARRED if placed else joins[count * 16 + i], 0, 0
        for j in range(count):
            if placed >> j & 1:
                score = scores[placed * 16 + j]
                for i in range(16):
                    reached[i] = max(reached[i], score + joins[j * 16 + i])
                for i in range(0 if is_after else 16):
                    gain[i] += pairs[j * 16 + i]
                    across[i] += pairs[512 + j * 16 + i]
            elif is_after:
                for i in range(16):
                    gain[i] += pairs[256 + j * 16 + i]
        score = reached[size]
        for i in range(size):
            if not placed >> i & 1:
                regret: cython.float = sides[i] if is_after else -sides[i]
                scores[(placed | 1 << i) * 16 + i] = reached[i] + gain[i] + min(regret, 0)
                score += across[i]
        if not is_after:
            scores[(placed | 1 << size) * 16 + size] = score
    following: cython.int = count
    is_allowed: cython.bint = True
    for i in range(size, -1, -1):
        best: cython.float = 0
        last: cython.int = -1
        for j in range(count):
            if full >> j & 1:
                score = scores[full * 16 + j] + joins[j * 16 + following]
                if last < 0 or score > best:
                    best, last = score, j
        is_allowed = is_allowed and best > BARRED / 2
        places[i], following, full = last, last, full ^ 1 << last
    free(scores)
    return is_allowed
