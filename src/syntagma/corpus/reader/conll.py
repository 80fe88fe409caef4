"""The reader of columns."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any

from syntagma.core.errors import ArgumentError, FormatError
from syntagma.core.phrasing import counted
from syntagma.core.writing import StrPath
from syntagma.corpus.reader.base import Names, listed
from syntagma.corpus.reader.tagged import Paragraphs, TaggedReader
from syntagma.corpus.views import CorpusView, lines
from syntagma.doc.conllu_reader import FIRST_LINE
from syntagma.tagsets import iob_to_chunks
from syntagma.tree import Tree

_UD = ("ignore", "words", "ignore", "pos", *["ignore"] * 6)


class ConllCorpusReader(TaggedReader):
    """A word on each line, and blank lines between sentences.

    `columntypes` names the columns: words, pos, chunk, ne, tree or ignore. CoNLL-U needs none, and
    its comments, ranges and empty nodes are left out.
    """

    def __init__(
        self,
        root: StrPath,
        fileids: str | Sequence[str] = ".*",
        columntypes: Sequence[str] = _UD,
        chunk_types: Names = None,
        root_label: str = "S",
        *,
        separator: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__(root, fileids, **options)
        self._columntypes, self._separator = list(columntypes), separator
        self._chunk_types, self._root_label = chunk_types, root_label

    def _rows(self, fileid: str, *kinds: str) -> Iterator[list[Any]]:
        """Yield each sentence as a tuple, for each word, of these kinds of column."""
        types = [
            "chunk" if t == "ne" and "chunk" not in self._columntypes else t
            for t in self._columntypes
        ]
        for kind in set(kinds) - set(types):
            raise ArgumentError(f"this corpus has no {kind} column", fix="Name one in columntypes")
        places, text = [types.index(kind) for kind in kinds], self._text(fileid)
        is_conllu = bool(FIRST_LINE.search(text, 0, 100_000))
        separator = self._separator or ("\t" if is_conllu else None)
        chosen, last = itemgetter(*places), max(places)
        sentence: list[Any] = []
        for number, line in enumerate(map(str.rstrip, chain(lines(text), [""])), 1):
            if not line:
                if sentence:
                    yield sentence
                sentence = []
                continue
            row = line.split(separator)
            if row[0] == "-DOCSTART-" or (is_conllu and not row[0].isdecimal()):
                continue
            if len(row) > last:
                sentence.append(chosen(row))
            else:
                cause = f"this line has {counted(len(row), 'column')}, not {len(types)}"
                raise FormatError(
                    cause, at=f"{self.abspath(fileid)}:{number}", fix="Check columntypes"
                )

    def _paragraphs(self, fileid: str) -> Paragraphs:
        return [self._rows(fileid, "words", "pos" if "pos" in self._columntypes else "words")]

    def _retag(self, tagset: str | None) -> Any:
        if "pos" not in self._columntypes:
            raise ArgumentError("this corpus has no pos column", fix="Name one in columntypes")
        return super()._retag(tagset)

    def _iob(self, fileid: str, tagset: str | None) -> Iterator[list[tuple[str, str, str]]]:
        retag = self._retag(tagset)
        for rows in self._rows(fileid, "words", "pos", "chunk"):
            if tagset:
                pairs = zip(retag([row[:2] for row in rows]), rows, strict=True)
                rows[:] = [(*token, row[2]) for token, row in pairs]
            yield rows

    def iob_sents(self, fileids: Names = None, tagset: str | None = None) -> CorpusView[Any]:
        return self._view(lambda name: self._iob(name, tagset), fileids)

    def iob_words(self, fileids: Names = None, tagset: str | None = None) -> CorpusView[Any]:
        return self._view(lambda name: chain.from_iterable(self._iob(name, tagset)), fileids)

    def _chunked(self, fileid: str, chunk_types: Names, tagset: str | None) -> Iterator[Tree]:
        chosen = self._chunk_types if chunk_types is None else chunk_types
        kept = None if chosen is None else listed(chosen)
        return (_chunk_tree(self._root_label, rows, kept) for rows in self._iob(fileid, tagset))

    def chunked_sents(
        self, fileids: Names = None, chunk_types: Names = None, tagset: str | None = None
    ) -> CorpusView[Tree]:
        return self._view(lambda name: self._chunked(name, chunk_types, tagset), fileids)

    def chunked_words(
        self, fileids: Names = None, chunk_types: Names = None, tagset: str | None = None
    ) -> CorpusView[Any]:
        return self._view(
            lambda name: chain.from_iterable(self._chunked(name, chunk_types, tagset)), fileids
        )

    def parsed_sents(self, fileids: Names = None) -> CorpusView[Tree]:
        """Read the `tree` column, in which `*` stands for the word, as in `(S(NP*)`."""

        def tree(rows: list[Any]) -> Tree:
            leaves = (Tree(tag, [word]).pformat() for word, tag, _ in rows)
            return Tree.fromstring(
                "".join(row[2].replace("*", f" {next(leaves)} ") for row in rows)
            )

        return self._view(lambda name: map(tree, self._rows(name, "words", "pos", "tree")), fileids)


def _chunk_tree(label: str, rows: list[Any], kept: Collection[str] | None) -> Tree:
    tree = Tree(label, [row[:2] for row in rows])
    for start, stop, kind in reversed(iob_to_chunks(row[2] for row in rows)):
        if kept is None or kind in kept:
            tree[start:stop] = [Tree(kind, tree[start:stop])]
    return tree
