"""Relations between neighbouring entities, found by a pattern for the words between them."""

import re
from collections.abc import Iterable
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
    if not all(isinstance(tree, Tree) for tree in trees):
        raise ArgumentTypeError("expected a tree of chunks", fix="Make one with ne_chunk")
    try:
        fits = re.compile(pattern or "").match
    except re.error as error:
        raise ArgumentError(f"this is no regular expression: {error}", at=pattern) from None
    wanted, found = (_short(subjclass), _short(objclass)), []
    for tree in trees:
        places = [-1, *(i for i, node in enumerate(tree) if isinstance(node, Tree)), len(tree)]
        gaps = [tree[start + 1 : stop] for start, stop in pairwise(places)]
        for n, (i, j) in enumerate(pairwise(places[1:-1])):
            before, between, after = gaps[n : n + 3]
            kinds = _short(tree[i].label()), _short(tree[j].label())
            if kinds == wanted and len(between) <= window and fits(_text(between)):
                found.append({
                    "lcon": _text(before[-_CONTEXT:]),
                    **_entity("subj", tree[i]),
                    "filler": _text(between),
                    "untagged_filler": " ".join(map(_word, between)),
                    **_entity("obj", tree[j]),
                    "rcon": _text(after[:_CONTEXT]),
                })  # fmt: skip
    return found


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
