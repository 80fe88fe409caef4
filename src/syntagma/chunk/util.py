"""Chunk trees to and from IOB tags and text."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from syntagma.chunk.scoring import ChunkScore as ChunkScore, check_tree
from syntagma.core._kernels.sequences import first_stray_tag
from syntagma.core.checks import check_text
from syntagma.core.cursor import Cursor
from syntagma.core.errors import ArgumentError, ArgumentTypeError, FormatError
from syntagma.tagsets import Chunk, iob_to_chunks, map_tag, str2tuple
from syntagma.tree import Tree

if TYPE_CHECKING:
    from syntagma.chunk.api import ChunkParserI


def tag_of(node: Any) -> Any:
    """Return a token's tag, or a chunk's label."""
    if isinstance(node, Tree):
        return node.label()
    if not isinstance(node, tuple | list) or len(node) < 2 or isinstance(node[1], tuple | list):
        fix = "Pass one sentence, as pos_tag gives it"
        raise ArgumentTypeError(f"expected (word, tag) pairs, but got {node!r:.60}", fix=fix)
    return node[1]


def tree_of(label: Any, tokens: Sequence[Any], chunks: Iterable[Chunk]) -> Tree:
    """Return the tokens with a subtree for each of the chunks, which are in order."""
    children: list[Any] = []
    done = 0
    for start, stop, kind in chunks:
        children += tokens[done:start]
        children.append(Tree(kind, tokens[start:stop]))
        done = stop
    children += tokens[done:]
    return Tree(label, children)


def read_chunks(tags: Iterable[Any], at: str | None = None) -> list[Chunk]:
    """Return the spans that IOB, BIOES or BILOU tags mark. `None` is outside."""
    listed = ["O" if tag is None else tag for tag in tags]
    if (i := first_stray_tag(listed)) >= 0:
        place = f"{at}, token {i + 1}" if at else f"token {i + 1}"
        fix = "Write O, or a label after B- or I-, as in B-NP"
        raise FormatError(f"{listed[i]!r} is not a chunk tag", at=place, fix=fix)
    return iob_to_chunks(listed)


def tree2conlltags(t: Tree) -> list[tuple[Any, ...]]:
    """Return (word, tag, IOB tag) for each token of a tree whose chunks hold only tokens.

    >>> tree2conlltags(tagstr2tree("[ the/DT dog/NN ] ran/VBD"))
    [('the', 'DT', 'B-NP'), ('dog', 'NN', 'I-NP'), ('ran', 'VBD', 'O')]
    """
    check_tree(t)
    rows: list[tuple[Any, ...]] = []
    for child in t:
        is_chunk = type(child) is not tuple and isinstance(child, Tree)
        tag, later = (f"B-{child.label()}", f"I-{child.label()}") if is_chunk else ("O", "O")
        for token in child if is_chunk else (child,):
            if type(token) is not tuple and isinstance(token, Tree):
                cause = "the tree is too deeply nested for IOB tags"
                raise ArgumentError(cause, fix="Flatten its chunks")
            is_tagged = type(token) is tuple or isinstance(token, tuple | list)
            rows.append((token[0], token[1], tag) if is_tagged else (token, tag))
            tag = later
    return rows


def tree2conllstr(t: Tree) -> str:
    """Return a line for each token."""
    rows = tree2conlltags(t)
    return "\n".join([("%s %s %s" if len(row) == 3 else "%s %s") % row for row in rows])


def conlltags2tree(
    sentence: Iterable[Sequence[Any]],
    chunk_types: Collection[str] | None = None,
    root_label: Any = "S",
    strict: bool = False,
) -> Tree:
    """Return the tree of (word, tag, IOB tag) triples, with all chunks or those of `chunk_types`.

    An `I-` tag with nothing to continue opens a chunk or, if `strict`, is an error.
    """
    rows = list(sentence)
    for number, row in enumerate(rows, 1):
        if (type(row) is not tuple and not isinstance(row, tuple | list)) or len(row) != 3:
            cause = f"expected (word, tag, IOB tag), but got {row!r:.60}"
            raise ArgumentError(cause, at=f"token {number}")
    chunks = read_chunks([row[2] for row in rows])
    for start, _, label in chunks if strict else ():
        if rows[start][2].startswith("I"):
            raise FormatError(f"I-{label} continues no chunk", at=f"token {start + 1}")
    if chunk_types is not None:
        kept = [chunk_types] if isinstance(chunk_types, str) else chunk_types
        chunks = [chunk for chunk in chunks if chunk[2] in kept]
    return tree_of(root_label, [(word, tag) for word, tag, _ in rows], chunks)


def conllstr2tree(
    s: str, chunk_types: Collection[str] | None = ("NP", "PP", "VP"), root_label: Any = "S"
) -> Tree:
    """Read one sentence with a word, its tag and its IOB tag on each line."""
    rows = [line.split() for line in check_text(s).removeprefix("\ufeff").splitlines()]
    for number, row in enumerate(rows, 1):
        if len(row) not in (0, 3):
            raise FormatError(f"this line has {len(row)} columns, not 3", at=f"line {number}")
    return conlltags2tree(filter(None, rows), chunk_types, root_label)


def tagstr2tree(
    s: str,
    chunk_label: Any = "NP",
    root_label: Any = "S",
    sep: str | None = "/",
    source_tagset: str | None = None,
    target_tagset: str | None = None,
) -> Tree:
    """Read tagged tokens with chunks in square brackets."""
    cursor = Cursor(check_text(s))
    tree, opened = Tree(root_label, []), None
    for match in re.compile(r"[\[\]]|[^\[\]\s]+").finditer(s, cursor.position):
        token: Any = match[0]
        if token == "[" and opened is None:
            tree.append(Tree(chunk_label, []))
            opened = match.start()
        elif token == "]" and opened is not None:
            opened = None
        elif token in ("[", "]"):
            cause = "chunks cannot nest" if token == "[" else "this ] has no ["
            raise cursor.error(cause, match.start())
        else:
            if sep is not None:
                token = str2tuple(token, sep)
                if source_tagset and target_tagset:
                    token = token[0], map_tag(source_tagset, target_tagset, token[1])
            (tree if opened is None else tree[-1]).append(token)
    if opened is not None:
        raise cursor.error("this [ has no ]", opened)
    return tree


def accuracy(chunker: "ChunkParserI", gold: Iterable[Tree]) -> float:
    """Return the share of tokens whose IOB tag a chunker gets right."""
    return chunker.accuracy(gold).accuracy()
