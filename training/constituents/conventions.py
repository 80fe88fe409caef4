"""Bringing GUM's trees, which a parser made, into line with the revised Penn guidelines."""

from itertools import count

from syntagma import Tree
from syntagma.doc.columns import Columns

_WH_TAGS = {"WDT", "WP", "WP$", "WRB"}
_FRONTED = {"NP", "PP", "ADVP", "ADJP"}
_NOMINAL = {"NP", "NML", "WHNP"}


def mend(tree: Tree, columns: Columns, first: int) -> None:
    """Mend a tree in place. Its words are those of `columns` from `first` on."""
    for node in reversed(list(tree.subtrees(lambda node: isinstance(node[0], Tree)))):
        if node.label() in ("SBAR", "SBARQ"):
            for child in node[:-1]:
                _mark_wh(child)
        elif node.label() in ("NP", "ADVP") and all(child.label() == "UH" for child in node):
            node.set_label("INTJ")
        elif node.label() in ("NX", "NAC"):
            node.set_label("NML")
        elif node.label() == "PRN" and _is_bracketed_phrase(node):
            node.set_label(node[1].label())
            node[1:2] = list(node[1])
    numbers = count(first)
    places = {id(node): next(numbers) for node in tree.subtrees() if isinstance(node[0], str)}
    for node in list(tree.subtrees(lambda node: node.label() in _NOMINAL)):
        _group_modifiers(node, places, columns)


def _is_bracketed_phrase(node: Tree) -> bool:
    """Such a phrase takes its brackets inside it, and needs no PRN."""
    ends = node[0].label(), node[-1].label()
    return ends == ("-LRB-", "-RRB-") and len(node) == 3 and isinstance(node[1][0], Tree)


def _mark_wh(node: Tree) -> bool:
    """GUM's function tags took the place of WH in WHNP and WHADVP."""
    if node.label() not in _FRONTED:
        return node.label() in _WH_TAGS or node.label().startswith("WH")
    if found := any(map(_mark_wh, node)):
        node.set_label(f"WH{node.label()}")
    return found


def _group_modifiers(phrase: Tree, places: dict[int, int], columns: Columns) -> None:
    """Put NML round a noun that modifies a later one and has modifiers of its own."""
    for child in phrase[::-1]:
        word = places.get(id(child))
        is_modifier = word is not None and columns.label("deprel", word) == "compound"
        words = [places.get(id(each)) for each in phrase]
        if is_modifier and word in words and columns.numbers["head"][word] in words:
            below = [word]
            for each in below:
                below += columns.children(each)
            if len(below) > 1 and {*below} <= {*words}:
                start, stop = words.index(min(below)), words.index(max(below)) + 1
                if stop - start == len(below):
                    phrase[start:stop] = [group := Tree("NML", phrase[start:stop])]
                    _group_modifiers(group, places, columns)
