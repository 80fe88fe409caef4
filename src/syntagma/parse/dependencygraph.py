"""A sentence's dependency tree, with NLTK's numbered nodes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, Self

import numpy as np

from syntagma.core.arrays import offsets_of
from syntagma.core.errors import ArgumentError, ArgumentTypeError, FormatError, MissingLayerError
from syntagma.core.reading import read_text, source_name
from syntagma.core.strings import Labels
from syntagma.core.writing import StrPath
from syntagma.doc import Doc, Sentence
from syntagma.doc._kernels.conllu import SENTENCE_ID, first_in_cycle
from syntagma.doc.columns import Columns
from syntagma.doc.words import given_sentences
from syntagma.tree import Tree

Node = dict[str, Any]
Row = tuple[str, str, str, str, str, int, str]

_KEYS = ("word", "lemma", "ctag", "tag", "feats", "head", "rel")
_COLUMNS = {"lemma": "lemma", "upos": "ctag", "xpos": "tag", "feats": "feats", "deprel": "rel"}
_STYLES = {
    3: ("word", "tag", "head"),
    4: ("word", "tag", "head", "rel"),
    10: ("address", *_KEYS, "_", "_"),
}
_NO_WORD = re.compile(r"\d+[-.]\d+")  # The IDs of CoNLL-U's ranges and empty nodes.


class DependencyGraph:
    """Read lines of a word, a tag, a head and perhaps a relation, or of CoNLL's ten fields.

    >>> graph = DependencyGraph("Dogs NNS 2 nsubj\\nbark VBP 0 root")
    >>> print(graph.tree())
    (bark Dogs)
    >>> list(graph.triples())
    [(('bark', 'VBP'), 'nsubj', ('Dogs', 'NNS'))]
    """

    def __init__(
        self,
        tree_str: str | Iterable[str] | None = None,
        *,
        zero_based: bool = False,
        cell_separator: str | None = None,
        top_relation_label: str | None = None,
    ) -> None:
        """NLTK needs `top_relation_label` to find the root. Here its head is enough."""
        lines = tree_str.splitlines() if isinstance(tree_str, str) else [*(tree_str or ())]
        if not all(isinstance(line, str) for line in lines):
            fix = "Use DependencyGraph.of for an analysed sentence"
            raise ArgumentTypeError("expected lines of text", fix=fix)
        self._rows = _read(enumerate(lines, 1), "<string>", zero_based, cell_separator)

    @classmethod
    def of_rows(cls, rows: Iterable[Row]) -> Self:
        """Take each word's form, lemma, coarse and fine tag, features, head and relation."""
        graph = cls.__new__(cls)
        graph._rows = list(rows)
        return graph

    @classmethod
    def of(cls, sentence: Sentence) -> Self:
        """Take an analysed sentence."""
        if not isinstance(sentence, Sentence | Doc):
            raise ArgumentTypeError(f"expected a sentence, but got a {type(sentence).__name__}")
        if len(sentence) > 1 and not any(token.head for token in sentence):
            fix = "Analyse its text with dependencies among the layers"
            raise MissingLayerError("this sentence has no heads", fix=fix)
        return cls(sentence.to_conllu().split("\n"))

    @classmethod
    def load(
        cls,
        filename: StrPath,
        zero_based: bool = False,
        cell_separator: str | None = None,
        top_relation_label: str | None = None,
        *,
        encoding: str | None = None,
    ) -> list[Self]:
        """Read a file with a blank line after each sentence."""
        text, source = read_text(filename, encoding), source_name(filename)
        return cls.all_in(text, source, zero_based, cell_separator)

    @classmethod
    def all_in(
        cls, text: str, source: str, zero_based: bool = False, separator: str | None = None
    ) -> list[Self]:
        blocks: list[list[tuple[int, str]]] = [[]]
        for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
            if line.strip():
                blocks[-1].append((number, line))
            elif blocks[-1]:
                blocks.append([])
        each = (_read(x, source, zero_based, separator, n) for n, x in enumerate(blocks, 1))
        return [cls.of_rows(rows) for rows in each if rows]

    @cached_property
    def nodes(self) -> dict[int, Node]:
        """The words by their number from 1. Node 0 is above the root."""
        top = (None, None, "TOP", "TOP", None, None, None)
        nodes: dict[int, Node] = {
            i: {
                "word": word,
                "lemma": lemma,
                "ctag": coarse,
                "tag": tag,
                "feats": features,
                "head": head,
                "rel": relation,
                "address": i,
                "deps": defaultdict(list),
            }
            for i, (word, lemma, coarse, tag, features, head, relation) in enumerate(
                [top, *self._rows]
            )
        }
        for i, row in enumerate(self._rows, 1):
            nodes[row[5]]["deps"][row[6]].append(i)
        return nodes

    @property
    def root(self) -> Node | None:
        return next((self.nodes[i] for i in self._below(0)), None)

    def words(self) -> list[Node]:
        return list(self.nodes.values())[1:]

    def get_by_address(self, node_address: int) -> Node:
        return self.nodes[node_address]

    def _below(self, address: int) -> list[int]:
        dependents = self.nodes[address]["deps"]
        return sorted(chain(*dependents.values())) if dependents else []

    def left_children(self, node_index: int) -> int:
        return sum(i < node_index for i in self._below(node_index))

    def right_children(self, node_index: int) -> int:
        return sum(i > node_index for i in self._below(node_index))

    def tree(self) -> Tree:
        """Return words over their dependents. Several roots hang from `TOP`."""
        nodes, top = self.nodes, Tree("TOP", [])
        waiting = [(top, self._below(0))]
        for tree, dependents in waiting:
            for i in dependents:
                node = nodes[i]
                if (below := node["deps"] and self._below(i)) or tree is top:
                    tree.append(own := Tree(node["word"], []))
                    waiting.append((own, below))
                else:
                    tree.append(node["word"])
        return top[0] if len(top) == 1 else top

    def triples(self) -> Iterator[tuple[tuple[str, str], str, tuple[str, str]]]:
        """Yield (head, relation, dependent) from the top down. A word comes with its coarse tag."""
        nodes, waiting = self.nodes, self._below(0)[::-1]
        while waiting:
            node = nodes[i := waiting.pop()]
            if node["head"]:
                head = nodes[node["head"]]
                yield (head["word"], head["ctag"]), node["rel"], (node["word"], node["ctag"])
            if node["deps"]:
                waiting += self._below(i)[::-1]

    def to_conll(self, style: int) -> str:
        """Return lines of 3, 4 or 10 fields."""
        if style not in _STYLES:
            raise ArgumentError(f"there is no style {style!r}", fix="Give 3, 4 or 10")
        keys = _STYLES[style]
        cells = [f"{node.get(key, '')}" or "_" for node in self.words() for key in keys]
        if " ".join(cells).split() != cells:
            cells = [" ".join(cell.split()) or "_" for cell in cells]
        return ("\t".join(["%s"] * len(keys)) + "\n") * (len(cells) // len(keys)) % tuple(cells)

    def to_svg(self) -> str:
        return doc_of([self]).to_svg()

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return self.to_conll(4).rstrip("\n")

    def __repr__(self) -> str:
        return f"<DependencyGraph with {len(self.nodes)} nodes>"


def doc_of(graphs: Sequence[DependencyGraph]) -> Doc:
    sentences = [*filter(None, map(DependencyGraph.words, graphs))]
    text, words = given_sentences([node["word"] for node in each] for each in sentences)
    starts = offsets_of(map(len, sentences), np.int32)[:-1]
    labels = {
        column: Labels.of("" if n[key] == "_" else n[key] for each in sentences for n in each)
        for column, key in _COLUMNS.items()
    }
    pairs = zip(starts.tolist(), sentences, strict=True)
    heads = [n["head"] - 1 + start * bool(n["head"]) for start, each in pairs for n in each]
    filled = {name: column for name, column in labels.items() if any(column.names)}
    return Doc(Columns(text, words, starts, filled, {"head": np.array(heads, np.int32)}))


def _read(
    lines: Iterable[tuple[int, str]],
    source: str,
    zero_based: bool,
    separator: str | None,
    name: int | str = 1,
) -> list[Row]:
    rows: list[Row] = []
    numbers: list[int] = []

    def fault(row: int, cause: str, fix: str | None = None) -> FormatError:
        return FormatError(cause, at=f"{source}:{numbers[row]}", fix=fix)

    for number, line in lines:
        if not (line := line.lstrip("\ufeff").strip()):
            continue
        cells = line.split(separator or ("\t" if "\t" in line else None))
        if separator or " " in line or not line.isascii():
            cells = [*map(str.strip, cells)]
        if line[0] == "#":
            name = found[1] if (found := SENTENCE_ID.match(line)) else name
            if not (len(cells) in (3, 4) and cells[2].isdecimal()):
                continue
        elif len(cells) == 10 and not cells[0].isdecimal() and _NO_WORD.fullmatch(cells[0]):
            continue
        numbers.append(number)
        if len(cells) == 10:
            address, word, lemma, coarse, tag, features, head, relation, _, _ = cells
            if address != (due := str(len(numbers) - zero_based)):
                fix = "Number one sentence's words in order. DependencyGraph.load reads many"
                raise fault(-1, f"the ID is {address!r} where {due} is due", fix)
        elif len(cells) in _STYLES:
            word, tag, head, relation = cells if len(cells) == 4 else [*cells, ""]
            lemma, coarse, features = word, tag, ""
        else:
            fix = "Write a word, its tag, its head and its relation, or CoNLL's ten fields"
            raise fault(-1, f"this line has {len(cells)} fields", fix)
        if not (head.isascii() and head.removeprefix("-").isdecimal() and len(head) < 10):
            raise fault(-1, f"the head {head!r} in sentence {name} is not a number")
        rows.append((word, lemma, coarse, tag, features, int(head) + zero_based, relation))
    heads = [row[5] - 1 for row in rows]
    if heads and not -1 <= min(heads) <= max(heads) < len(heads):
        i = next(i for i, head in enumerate(heads) if not -1 <= head < len(heads))
        raise fault(i, f"the head of {rows[i][0]!r} is not a word of sentence {name}")
    if (looped := first_in_cycle(heads)) is not None:
        cause = f"{rows[looped][0]!r} of sentence {name} is its own ancestor"
        raise fault(looped, cause, "Break the cycle")
    return rows
