"""Head rules: which child a phrase is built around."""

import re
from collections.abc import Iterable
from typing import Any, Final, NamedTuple

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError, NotationError, Place
from syntagma.tree._kernels import walks
from syntagma.tree.tree import Tree

PUNCTUATION: Final = frozenset(", . : `` '' -LRB- -RRB- HYPH NFP PU PUNCT".split())
CONJUNCTIONS: Final = frozenset(["CC", "CONJP"])
TRACE: Final = "-NONE-"

_UNLISTED = 1 << 30
_SIDES = ("left", "right")
_ADDITIONS = re.compile(r"(?<=.)[-=^].*")


def category(label: object) -> str:
    """Return a label less its function tags and annotation: `NP-SBJ-1` and `NP^S` are `NP`."""
    name = str(label)
    return name if name.startswith("-") else _ADDITIONS.sub("", name)


class Attachment(NamedTuple):
    word: Any
    tag: str
    head: int  # Words count from 1, and the root's head is 0.
    relation: str  # The labels of the parent, the head child and the dependent: `S/VP/NP`.


class HeadRules:
    """A line for each label, with the children that may head it, the most preferred first.

    `left` and `right` say which of equals wins from there on, and `A|B` are equal. If nothing
    matches, the head is the outermost child on the line's first side that is not punctuation.
    `*` is the line for all other labels. A later line replaces an earlier one. Of conjuncts, the
    first is the head. One of the `copulas` yields to the child that the line `copula` lists.
    A child whose label is among the `separators` depends on the sister that it sets off.

    >>> rules = HeadRules("S: left VP\\nNP: right N|NP")
    >>> print(rules.lexicalise(Tree.fromstring("(S (NP (D the) (N dog)) (VP (V barks)))")))
    (S[barks] (NP[dog] (D the) (N dog)) (VP[barks] (V barks)))
    """

    def __init__(
        self, rules: str, *, copulas: Iterable[str] = (), separators: Iterable[str] = ()
    ) -> None:
        self._text = check_text(rules).removeprefix("\ufeff")
        self.copulas = frozenset(word.lower() for word in _listed(copulas))
        self.separators = frozenset(_listed(separators))
        self._lines = {"*": _line(["left"])}
        for found in re.finditer(r"\S[^\r\n]*", self._text):
            if found[0].startswith("#"):
                continue
            label, _, rest = found[0].partition(":")
            fields = rest.split()
            if len(label.split()) != 1 or not fields or fields[0].lower() not in _SIDES:
                place = Place("<string>", self._text, found.start(), len(found[0]))
                cause = "expected a label, a colon, and then left or right"
                raise NotationError(cause, at=place, fix="Write it like NP: right NN|NNS NP")
            self._lines[label.strip()] = _line(fields)

    def extended(self, rules: str) -> "HeadRules":
        """Return these rules with some lines added or replaced."""
        text = f"{self._text.rstrip()}\n{HeadRules(rules)}"
        return HeadRules(text, copulas=self.copulas, separators=self.separators)

    def rank(self, parent: str, child: str) -> int:
        """Of two categories. The child of least rank is the head: the last such, if it is odd."""
        ranks, unlisted = self._lines.get(parent) or self._lines["*"]
        return ranks.get(child, unlisted + 2 * (child in PUNCTUATION))

    def head_child(self, tree: Tree) -> int:
        """Return the index of the child that holds the head word."""
        return self._head(tree).child

    def head_word(self, tree: Tree) -> Any:
        return self._head(tree).word

    def _head(self, tree: Tree) -> "_Head":
        if not (found := self._walk(tree, lambda *_: None)):
            raise ArgumentError("the tree has no words")
        return found

    def lexicalise(self, tree: Tree, *, tags: bool = False) -> Tree:
        """Return a copy in which phrases are like `VP[saw]`, or with `tags`, `VP[saw/VBD]`."""
        copy: Tree = Tree.convert(tree)
        labels = []

        def note(node: Tree, head: _Head, _: list[_Head]) -> None:
            if len(node) > 1 or isinstance(node[0], Tree):
                labels.append((node, f"{node.label()}[{head.word}{f'/{head.tag}' * tags}]"))

        self._walk(copy, note)
        for node, label in labels:
            node.set_label(label)
        return copy

    def attachments(self, tree: Tree) -> list[Attachment]:
        """Return each word, traces aside, with the word that it depends on."""
        arcs: dict[int, tuple[_Head, int, str]] = {}

        def note(node: Tree, head: _Head, children: list[_Head]) -> None:
            middle = [each.position for each in children].index(head.position)
            for side in children[:middle], children[:middle:-1]:
                outer = head  # The nearest sister on the far side that can take a separator.
                for each in side:
                    governor = outer if each.label in self.separators else head
                    relation = f"{head.label}/{children[middle].label}/{each.label}"
                    arcs[each.position] = each, governor.position, relation
                    if each.label not in self.separators and each.label not in PUNCTUATION:
                        outer = each

        if top := self._walk(tree, note):
            arcs[top.position] = top, 0, "root"
        order = sorted(arcs)
        numbers = {0: 0} | {position: number for number, position in enumerate(order, 1)}
        return [
            Attachment(own.word, own.tag, numbers[head], relation)
            for own, head, relation in map(arcs.__getitem__, order)
        ]

    def _walk(self, tree: Tree, visit: Any) -> "_Head | None":
        """Call `visit` with each node that has words, its head and its children's heads."""
        if not isinstance(tree, Tree):
            fix = "Read brackets with Tree.fromstring"
            raise ArgumentTypeError(f"expected a Tree, but got a {type(tree).__name__}", fix=fix)
        leaves = 0

        def of_leaf(leaf: Any) -> _Head:
            nonlocal leaves
            leaves -= 1  # They come from right to left.
            word, tag = leaf if isinstance(leaf, tuple) and len(leaf) == 2 else (leaf, "")
            return _Head(tag, word, tag, leaves, 0)

        def of_tree(node: Tree, children: list[_Head | None]) -> _Head | None:
            label = category(node.label())
            kept = {i: each for i, each in enumerate(children) if each}
            if label == TRACE or not kept:
                return None
            heads = list(kept.values())
            chosen = self._choose(label, heads) if len(heads) > 1 else 0
            own = heads[chosen]
            tag = own.tag or (str(node.label()) if len(heads) == 1 else "")
            head = _Head(label, own.word, tag, own.position, list(kept)[chosen])
            visit(node, head, heads)
            return head

        return walks.fold(tree, Tree, of_tree, of_leaf)  # type: ignore[no-any-return]

    def _choose(self, parent: str, children: "list[_Head]") -> int:
        labels = [each.label for each in children]
        ranks = [self.rank(parent, label) for label in labels]
        best = _least(ranks)
        own = children[best]
        if own.label == own.tag and str(own.word).lower() in self.copulas:
            listed = self._lines.get("copula", ({}, 0))[0]
            after = [listed.get(label, _UNLISTED) for label in labels[best + 1 :]]
            if own.tag.startswith("V") and min(after, default=_UNLISTED) < _UNLISTED:
                return best + 1 + _least(after)
        joined = best > 1 and labels[best - 1] in CONJUNCTIONS
        return ranks.index(ranks[best]) if joined else best

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<HeadRules for {len(self._lines) - 1} labels>"


class _Head(NamedTuple):
    label: str
    word: Any
    tag: str
    position: int
    child: int


def _listed(names: Iterable[str]) -> Iterable[str]:
    return names.split() if isinstance(names, str) else names


def _least(ranks: list[int]) -> int:
    least = min(ranks)
    return len(ranks) - 1 - ranks[::-1].index(least) if least % 2 else ranks.index(least)


def _line(fields: list[str]) -> tuple[dict[str, int], int]:
    """Return the rank of each label that is listed, and of the others."""
    ranks: dict[str, int] = {}
    side = first = _SIDES.index(fields[0].lower())
    for step, field in enumerate(fields):
        if field.lower() in _SIDES:
            side = _SIDES.index(field.lower())
        else:
            ranks = dict.fromkeys(field.split("|"), 2 * step + side) | ranks
    return ranks, 2 * len(fields) + first


SYNTACTIC_HEADS: Final = HeadRules("""\
S: left TO VP S SBAR ADJP UCP NP
SBAR: left WHNP WHPP WHADVP WHADJP IN DT S SQ SINV SBAR FRAG
SBARQ: left SQ S SINV SBARQ FRAG
SINV: left VBZ VBD VBP VB MD VP S SINV ADJP NP
SQ: left VBZ VBD VBP VB MD VP SQ
VP: left TO VBD|VBN|MD|VBZ|VB|VBG|VBP|V|Verb VP ADJP NN NNS NP
NP: right POS NN|NNP|NNPS|NNS|NX|NML|JJR|ADD|N|Noun left NP PRP right $|ADJP CD JJ|JJS|RB|QP
NML: right POS NN|NNP|NNPS|NNS left NML|NP right CD JJ
NX: right NN|NNP|NNPS|NNS left NX
NAC: left NN NNS NNP NNPS NP NAC
PP: left IN|TO|P VBG VBN RP FW PP
ADJP: right JJ|JJR|JJS left VBN|VBG ADJP $ NN|NNS QP ADVP NP DT FW RBR RBS SBAR RB
ADVP: right RB|RBR|RBS FW ADVP TO CD JJR JJ IN NP JJS NN
QP: left $ NNS NN right CD left JJ RB DT QP JJR JJS
WHNP: left WDT WP WP$ WHADJP WHPP WHNP
WHADJP: left WRB JJ ADJP
WHADVP: right WRB
WHPP: left IN TO FW
CONJP: right CC RB IN
PRT: right RP
RRC: right VP NP ADVP ADJP PP
LST: right LS
FRAG: left S|SQ|SBARQ|VP|FRAG NP|ADJP SBAR|PP
""")
"""Heads in the manner of Collins (1999): auxiliaries, prepositions and complementisers."""

CONTENT_HEADS: Final = HeadRules(
    str(SYNTACTIC_HEADS)
    + """\
S: left VP S|SQ|SBARQ|SINV|FRAG ADJP|UCP right NP left SBAR PP
SBAR: left S|SQ|SINV|SBAR|FRAG|SBARQ
SINV: left VP VBZ|VBD|VBP|VB MD S|SINV ADJP NP
SQ: left VP SQ|S ADJP VBZ|VBD|VBP|VB MD
VP: left VP VBD|VBN|VBZ|VB|VBG|VBP|V|Verb MD ADJP NN NNS NP TO
NP: right NN|NNP|NNPS|NNS|NX|NML|ADD|N|Noun left NP PRP right $|QP ADJP CD JJ|JJR|JJS DT RB
NML: right NN|NNP|NNPS|NNS left NML|NP right CD JJ
PP: left NP|S|SBAR|SQ|SBARQ|UCP PP ADJP ADVP
WHNP: right NN|NNS|NNP|NNPS|NML left WHNP NP WHADJP WP|WDT
WHADJP: left JJ ADJP
WHADVP: right RB|JJ WRB
WHPP: left WHNP|WHADVP
CONJP: left CC RB IN
copula: left ADJP|UCP NP PP
""",
    copulas="am are is was were be been being 's 're 'm ’s ’re ’m s m r ai",
    separators="CC CONJP , :",
)
"""Heads nearer to Universal Dependencies: main verbs, predicates and the nouns of prepositions."""
