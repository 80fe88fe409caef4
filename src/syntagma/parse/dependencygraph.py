"""A sentence's dependency tree, with NLTK's numbered nodes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import Any, Self

import numpy as np

from syntagma.core.arrays import offsets_of
from syntagma.core.errors import ArgumentError, ArgumentTypeError, MissingLayerError
from syntagma.core.phrasing import counted
from syntagma.core.reading import read_text, source_name
from syntagma.core.strings import Labels
from syntagma.core.writing import StrPath
from syntagma.doc import Doc, Sentence
from syntagma.doc.columns import Columns
from syntagma.doc.words import given_sentences
from syntagma.parse.conll import Row, lines_of, read_rows, read_sentences
from syntagma.tree import Tree

Node = dict[str, Any]

_ROW_OF = itemgetter("word", "lemma", "ctag", "tag", "feats", "head", "rel")
_TOP = (None, None, "TOP", "TOP", None, None, None)
_COLUMNS = {"lemma": "lemma", "upos": "ctag", "xpos": "tag", "feats": "feats", "deprel": "rel"}
# The fields of each style, by their places in a row that its address and a blank follow.
_STYLES = {3: itemgetter(0, 3, 5), 4: itemgetter(0, 3, 5, 6), 10: itemgetter(7, *range(7), 8, 8)}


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
        lines = lines_of(tree_str) if isinstance(tree_str, str) else [*(tree_str or ())]
        if not all(isinstance(line, str) for line in lines):
            fix = "Use DependencyGraph.of for an analysed sentence"
            raise ArgumentTypeError("expected lines of text", fix=fix)
        self._rows = read_rows([*enumerate(lines, 1)], "<string>", zero_based, cell_separator)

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
        if isinstance(sentence, Doc) and len(sentence.sentences) > 1:
            raise ArgumentError("a graph is one sentence", fix="Pass each of doc.sentences")
        if len(sentence) > 1 and not any(token.head for token in sentence):
            fix = "Analyse its text with dependencies among the layers"
            raise MissingLayerError("this sentence has no heads", fix=fix)
        return cls(sentence.to_conllu())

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
        return [*cls.all_in(text, source, zero_based, cell_separator)]

    @classmethod
    def all_in(
        cls, text: str, source: str, zero_based: bool = False, separator: str | None = None
    ) -> Iterator[Self]:
        return map(cls.of_rows, read_sentences(text, source, zero_based, separator))

    @cached_property
    def nodes(self) -> dict[int, Node]:
        """The words by their number from 1. Node 0 is above the root."""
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
                [_TOP, *self._rows]
            )
        }
        for i, row in enumerate(self._rows, 1):
            nodes[row[5]]["deps"][row[6]].append(i)
        return nodes

    @property
    def root(self) -> Node | None:
        return next((node for node in self.nodes.values() if node["head"] == 0), None)

    def words(self) -> list[Node]:
        return list(self.nodes.values())[1:]

    def pos(self) -> list[tuple[str, str]]:
        """Return each word with its tag."""
        return [(word, tag) for word, _, _, tag, _, _, _ in self._current()]

    def get_by_address(self, node_address: int) -> Node:
        return self.nodes[node_address]

    def left_children(self, node_index: int) -> int:
        return sum(i < node_index for i in self._listed(node_index))

    def right_children(self, node_index: int) -> int:
        return sum(i > node_index for i in self._listed(node_index))

    def _listed(self, address: int) -> Iterator[int]:
        return chain.from_iterable(self.nodes[address]["deps"].values())

    def _current(self) -> list[Any]:
        """Return the words' rows, with any changes that were made to `nodes`."""
        if "nodes" not in vars(self):
            return self._rows
        rows, numbers = [*map(_ROW_OF, self.words())], range(len(self.nodes))
        if [*self.nodes] != [*numbers] or not all(row[5] in numbers for row in rows):
            cause = "the nodes have a gap in their numbers, or a head that is none of them"
            raise ArgumentError(cause, fix="Make a new graph to add or drop words")
        return rows

    def _arcs(self) -> tuple[list[Any], list[list[int]]]:
        """Return each node's row, and its dependents as their heads have it."""
        rows = self._current()
        below: list[list[int]] = [[] for _ in range(len(rows) + 1)]
        for i, row in enumerate(rows, 1):
            below[row[5]].append(i)
        return [_TOP, *rows], below

    def tree(self) -> Tree:
        """Return words over their dependents. Several roots hang from `TOP`."""
        rows, below = self._arcs()
        parts = [row[0] for row in rows]
        order = below[0].copy()
        for i in order:
            order += below[i]
        for i in reversed(order):
            if below[i] or not rows[i][5]:
                parts[i] = Tree(parts[i], map(parts.__getitem__, below[i]))
        roots = [parts[i] for i in below[0]]
        return roots[0] if len(roots) == 1 else Tree("TOP", roots)

    def triples(self) -> Iterator[tuple[tuple[str, str], str, tuple[str, str]]]:
        """Yield (head, relation, dependent) from the top down. A word comes with its coarse tag."""
        rows, below = self._arcs()
        waiting = below[0][::-1]
        while waiting:
            word, _, tag, _, _, head, relation = rows[i := waiting.pop()]
            if head:
                yield (rows[head][0], rows[head][2]), relation, (word, tag)
            if below[i]:
                waiting += below[i][::-1]

    def to_conll(self, style: int) -> str:
        """Return lines of 3, 4 or 10 fields."""
        if style not in _STYLES:
            raise ArgumentError(f"there is no style {style!r}", fix="Give 3, 4 or 10")
        rows, chosen = self._current(), _STYLES[style]
        cells = [f"{x}" or "_" for i, row in enumerate(rows, 1) for x in chosen((*row, i, ""))]
        if " ".join(cells).split() != cells:
            cells = [" ".join(cell.split()) or "_" for cell in cells]
        return ("\t".join(["%s"] * style) + "\n") * (len(cells) // style) % tuple(cells)

    def to_svg(self) -> str:
        return doc_of([self]).to_svg()

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return self.to_conll(4).rstrip("\n")

    def __repr__(self) -> str:
        return f"<DependencyGraph with {counted(len(self.nodes), 'node')}>"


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
