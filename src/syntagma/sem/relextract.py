"""Relations between neighbouring entities, found by a pattern for the words between them."""

import re
from collections.abc import Iterable, Sequence
from html import unescape
from itertools import pairwise
from typing import Any

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.tree import Tree

_SHORT = {"LOCATION": "LOC", "ORGANIZATION": "ORG", "PERSON": "PER"}
_CONTEXT = 5  # Words.

Relation = dict[str, str]


def extract_rels(
    subjclass: str,
    objclass: str,
    doc: Any,
    corpus: str = "ace",
    pattern: str | re.Pattern[str] | None = None,
    window: int = 10,
) -> list[Relation]:
    r"""Return the pairs with at most `window` words between them, whose start matches `pattern`.

    `doc` is a tree of chunks, as `ne_chunk` gives, or with `corpus="ieer"` one of that corpus's
    documents. A tagged word is matched as `word/TAG`.

    >>> tree = Tree.fromstring("(S (PERSON Asha Verma) works in (GPE Pune))")
    >>> [clause(each, "IN") for each in extract_rels("PER", "GPE", tree, pattern=r".*\bin\b")]
    ["IN('asha_verma', 'pune')"]
    """
    trees = [doc.text, doc.headline] if corpus == "ieer" and hasattr(doc, "headline") else [doc]
    try:
        fits = re.compile(pattern or "").match
    except re.error as error:
        raise ArgumentError(f"this is no regular expression: {error}", at=pattern) from None
    wanted, found = (_short(subjclass), _short(objclass)), []
    for tree in trees:
        gaps, chunks = _divided(tree)
        for n, (subject, target) in enumerate(pairwise(chunks)):
            kinds, between = (_short(subject.label()), _short(target.label())), gaps[n + 1]
            if kinds == wanted and len(between) <= window and fits(_text(between)):
                found.append(_relation(subject, target, gaps[n : n + 3], _CONTEXT))
    return found


def tree2semi_rel(tree: Tree) -> list[list[Any]]:
    """Return each chunk of a tree, in a pair after the words since the chunk before."""
    return [*map(list, zip(*_divided(tree), strict=False))]


def semi_rel2reldict(
    pairs: Sequence[Sequence[Any]], window: int = _CONTEXT, trace: bool = False
) -> list[Relation]:
    """Return the relation of each two neighbours among `pairs`, with `window` words around it."""
    gaps: list[list[Any]] = [*(words for words, _ in pairs), []]
    found = []
    for n, ((_, subject), (_, target)) in enumerate(pairwise(pairs)):
        found.append(_relation(subject, target, gaps[n : n + 3], window))
        if trace:
            print("({untagged_filler}({subjclass}, {objclass})".format_map(found[-1]))
    return found


def _divided(tree: Tree) -> tuple[list[list[Any]], list[Tree]]:
    """Return the runs of words before, between and after the chunks, and the chunks."""
    if not isinstance(tree, Tree):
        raise ArgumentTypeError("expected a tree of chunks", fix="Make one with ne_chunk")
    places = [i for i, node in enumerate(tree) if isinstance(node, Tree)]
    gaps = [tree[start + 1 : stop] for start, stop in pairwise([-1, *places, len(tree)])]
    return gaps, [tree[i] for i in places]


def _relation(subject: Tree, target: Tree, gaps: list[list[Any]], window: int) -> Relation:
    before, between, after = gaps
    return {
        "lcon": _text(before[max(len(before) - window, 0) :]),
        **_entity("subj", subject),
        "filler": _text(between),
        "untagged_filler": " ".join(map(_word, between)),
        **_entity("obj", target),
        "rcon": _text(after[:window]),
    }


def rtuple(reldict: Relation, lcon: bool = False, rcon: bool = False) -> str:
    """Write a relation with the words between its entities and, if asked, those around it."""
    subject = f"[{_short(reldict['subjclass'])}: {reldict['subjtext']!r}]"
    target = f"[{_short(reldict['objclass'])}: {reldict['objtext']!r}]"
    before = f"...{reldict['lcon']!r})" if lcon else ""
    after = f"({reldict['rcon']!r}..." if rcon else ""
    return f"{before}{subject} {reldict['filler']!r} {target}{after}"


def clause(reldict: Relation, relsym: str) -> str:
    return f"{relsym}({reldict['subjsym']!r}, {reldict['objsym']!r})"


def _short(kind: str) -> str:
    return _SHORT.get(kind, kind)


def _word(leaf: Any) -> str:
    return leaf if isinstance(leaf, str) else leaf[0]


def _text(leaves: Iterable[Any]) -> str:
    return " ".join(leaf if isinstance(leaf, str) else "/".join(leaf) for leaf in leaves)


def _entity(end: str, chunk: Tree) -> Relation:
    symbol = unescape("_".join(map(_word, chunk.leaves()))).lower().replace(".", "")
    return {f"{end}class": chunk.label(), f"{end}text": _text(chunk.leaves()), f"{end}sym": symbol}
