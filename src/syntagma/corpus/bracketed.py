"""Treebanks in brackets, and text that has some brackets and no labels."""

import re
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from syntagma.core.errors import FormatError, NotationError, Place
from syntagma.core.garbage import collector_paused
from syntagma.core.reading import find_files, read_text, source_name
from syntagma.core.writing import StrPath
from syntagma.tree import Tree

_REMARK = re.compile(r"(?m)^(?:(?:\*x\*|#|%|;;).*|[^\s()]+(?=\t\())")  # Or an id before a tab.
_ID = re.compile(r"(?im)^#\s*(?:sent(?:ence)?[_ ]?)?id\s*[=:]\s*(\S+)|^([^\s()]+)\t\(")
_OPENING = re.compile(r"(?m)^(?:([ \t]*)|[^\s()#%]+\t)\(")
_NESTED = re.compile(r"\([^\s()]*\s*\(")
_TOP = re.compile(r"\(\s*(?:\(|(?:ROOT|TOP)\s)")
_ESCAPED = re.compile(r"\\[\\()]")
_BRACKET_WORD = re.compile(r"(?<=[^\s(] )\((?=\))|(?<=\(-RRB- )\)(?=\))")
_CLOSING_WORD = re.compile(r"(\([^\s()]+ )(?=\)\))")
_MOST_MISTAKES = 0.2  # Where more of the parts fail, they may be the lines of unindented trees.
_MOST_LOOSE = 30  # Words between the trees, besides one for each.
_CONLLU = re.compile(r"(?m)^1(?:\t[^\t\n]+){9}$")
_NOTES = re.compile(r"readme|licen[cs]e|copying", re.IGNORECASE)
_NAME_TREES = "Name a treebank, with trees such as (S (NP (NNP Sam)) (VP (VBD left)))"


def _surplus(text: str) -> int:
    """Return how many more brackets are opened than closed."""
    plain = _ESCAPED.sub("", text) if "\\" in text else text
    return plain.count("(") - plain.count(")")


def _mended(part: str) -> str:
    """Protect the words that treebanks write bare: `(-LRB- ()`, `(-RRB- ))` and `(SYM \\)`."""
    if " ()" in part or " ))" in part:
        part = _BRACKET_WORD.sub(r"\\\g<0>", part)
        part = _CLOSING_WORD.sub(r"\1\\", part) if _surplus(part) < 0 else part
    if "\\)" in part and _surplus(part) and part.count("(") == part.count(")"):
        return part.replace("\\", "\\\\")
    return part


def _items(part: str) -> list[Any] | None:
    try:
        return Tree.fromstring(f"(all {part}\n)")
    except NotationError:
        return None


def _is_unindented(parts: list[str], faulty: list[int]) -> bool:
    """Say whether the parts that do not balance are lines of trees, not trees with mistakes."""
    if len(faulty) < _MOST_MISTAKES * len(parts):
        return False
    depths = accumulate(map(_surplus, parts), initial=0)
    return not any(depth and _TOP.match(part) for depth, part in zip(depths, parts, strict=False))


def trees_in(text: str, source: str) -> list[Tree]:
    """Read a file's trees. Each begins a line, and its other lines are usually further in."""
    plain = _REMARK.sub(lambda remark: " " * len(remark[0]), text)
    openings = [*_OPENING.finditer(text)]
    starts = [
        each.end() - 1 for each in openings if len(each[1] or "") <= len(openings[0][1] or "")
    ]
    title = plain[: starts[0]] if starts else plain
    if _NESTED.search(title) or (starts and _surplus(title) < 0):
        starts.insert(0, len(title) - len(title.lstrip()))
    parts = [_mended(plain[start:end]) for start, end in pairwise([*starts, len(text)])]
    with collector_paused():
        found = [*map(_items, parts)]
        if faulty := [number for number, items in enumerate(found) if items is None]:
            whole = _items("".join(parts)) if _is_unindented(parts, faulty) else None
            if whole is None:
                raise _unpaired(text, source, starts, parts)
            found = [whole]
    pieces = [piece for items in found for piece in items or ()]
    trees = [piece for piece in pieces if isinstance(piece, Tree)]
    loose = sum(isinstance(piece, str) and piece.isalpha() for piece in pieces)
    if loose > len(trees) + _MOST_LOOSE:
        raise FormatError("this is text with some brackets, not trees", at=source, fix=_NAME_TREES)
    return [tree[0] if not tree.label() and len(tree) == 1 else tree for tree in trees]


def _unpaired(text: str, source: str, starts: list[int], parts: list[str]) -> NotationError:
    """Name the first tree that has not closed when the next begins, or that closes too much."""
    first = depth = 0
    number = 1
    is_flat = 2 * sum(_items(part) is None for part in parts[:50]) > len(parts[:50]) > 4
    for index, part in enumerate(parts):
        if depth and (not is_flat or _TOP.match(part)):
            break
        if not depth:
            first = index
        depth += _surplus(part)
        items = None if depth else _items("".join(parts[first : index + 1]))
        if depth <= 0 and items is None:
            break
        number += sum(isinstance(item, Tree) for item in items or ())
    ids = _ID.findall(text, starts[first - 1] if first else 0, starts[first] + 1)
    name = f"tree {number}" + (f", with id {''.join(ids[-1])}," if ids else "")
    brackets = "1 bracket" if abs(depth) == 1 else f"{abs(depth)} brackets"
    cause = f"leaves {brackets} open" if depth > 0 else f"closes {brackets} too many"
    cause = cause if depth else "closes a bracket before it opens it"
    fix = "Mend its brackets, and write one that is a word as -LRB- or -RRB-"
    return NotationError(f"{name} {cause}", at=Place(source, text, starts[first]), fix=fix)


def read_trees(*paths: StrPath, encoding: str | None = None) -> list[Tree]:
    """Read the trees of files or folders in the Penn Treebank's brackets, in any layout.

    A folder's README and licence are passed over.
    """
    trees, files = [], find_files(paths)
    for path in [x for x in files if x in paths or not _NOTES.match(Path(x).name)] or files:
        if _CONLLU.search(text := read_text(path, encoding), 0, 10_000):
            cause = "this holds dependencies in CoNLL-U, not brackets"
            raise FormatError(cause, at=source_name(path), fix=_NAME_TREES)
        found = trees_in(text, source_name(path))
        if not any(isinstance(child, Tree) for tree in found for child in tree):
            raise FormatError("there are no trees in it", at=source_name(path), fix=_NAME_TREES)
        trees += found
    return trees


def read_bracketed(*paths: StrPath, encoding: str | None = None) -> list[list[Any]]:
    """Read a sentence a line, such as `(the dog) barks`, with a list for each pair of brackets."""
    sentences: list[list[Any]] = []
    for path in find_files(paths):
        text = read_text(path, encoding)
        for number, line in enumerate(re.finditer(r"\S.*", text), 1):
            stack: list[list[Any]] = [[]]
            for token in re.findall(r"[()]|[^\s()]+", line[0]):
                if token == "(":
                    stack.append([])
                    stack[-2].append(stack[-1])
                elif token != ")":
                    stack[-1].append(token)
                else:
                    stack.pop()
                    if not stack:
                        break
            if len(stack) != 1:
                place = Place(source_name(path), text, line.start())
                fix = "Write a bracket that is a word as -LRB- or -RRB-"
                raise NotationError(
                    f"the brackets of sentence {number} do not pair", at=place, fix=fix
                )
            sentences.append(stack[0])
    return sentences
