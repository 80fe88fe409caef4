"""Readers of corpora that have a record on each line, or on each few lines."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from syntagma.core.errors import ArgumentError
from syntagma.corpus.aligned import AlignedSent
from syntagma.corpus.reader.base import CorpusReader, Names, Resource
from syntagma.corpus.reader.bracket_parse import BracketParseCorpusReader
from syntagma.corpus.reader.markup import XMLCorpusReader
from syntagma.corpus.reader.tagged import flat
from syntagma.corpus.views import CorpusView, lines
from syntagma.tree import Tree

_FIELD = re.compile(r"(\S+)[ \t]*(.*)", re.DOTALL)


class PPAttachment(NamedTuple):
    sent: str
    verb: str
    noun1: str
    prep: str
    noun2: str
    attachment: str


class PPAttachmentCorpusReader(CorpusReader):
    def attachments(self, fileids: Names = None) -> CorpusView[PPAttachment]:
        def read(name: str) -> Iterator[PPAttachment]:
            return (PPAttachment(*line.split()) for line in lines(self._text(name)))

        return self._view(read, fileids)

    tuples = attachments


class AlignedCorpusReader(CorpusReader):
    """Three lines for each sentence: its words, those of its translation, and pairs such as 0-1."""

    def _aligned(self, fileid: str) -> Iterator[AlignedSent]:
        rows = iter(self._text(fileid).split("\n"))
        for words, mots, pairs in zip(rows, rows, rows, strict=False):
            links = [(int(i), int(j)) for i, j in re.findall(r"(\d+)-(\d+)", pairs)]
            yield AlignedSent(words.split(), mots.split(), links)

    def aligned_sents(self, fileids: Names = None) -> CorpusView[AlignedSent]:
        return self._view(self._aligned, fileids)

    def _sents(self, fileid: str) -> list[list[str]]:
        return [line.split() for line in self._text(fileid).split("\n")[:-1:3]]

    def sents(self, fileids: Names = None) -> CorpusView[list[str]]:
        return self._view(self._sents, fileids)

    def words(self, fileids: Names = None) -> CorpusView[str]:
        return self._view(lambda name: flat(self._sents(name)), fileids)


class ToolboxCorpusReader(CorpusReader):
    r"""Fields such as `\lx kaa`. The `key` field starts each record."""

    def fields(self, fileids: Names) -> list[tuple[str, str]]:
        texts = ("\n" + self._text(name).replace("\r\n", "\n") for name in self._select(fileids))
        found = (_FIELD.match(field) for text in texts for field in text.split("\n\\")[1:])
        return [(field[1], _joined(field[2].rstrip())) for field in found if field]

    def words(self, fileids: Names, key: str = "lx") -> list[str]:
        return [value for marker, value in self.fields(fileids) if marker == key]

    def entries(self, fileids: Names, key: str = "lx") -> list[tuple[str, list[tuple[str, str]]]]:
        entries: list[Any] = [("", [])]
        for marker, value in self.fields(fileids):
            if marker == key:
                entries.append((value, []))
            else:
                entries[-1][1].append((marker, value))
        return entries[1:]

    def xml(self, fileids: Names, key: str | None = None) -> Element:
        root = Element("toolbox_data")
        record = SubElement(root, "header")
        for marker, value in self.fields(fileids):
            key = key or (None if marker.startswith("_") else marker)
            record = SubElement(root, "record") if marker == key else record
            SubElement(record, marker).text = value
        return root


def _joined(value: str) -> str:
    return re.sub(r"\n+", " ", value) if "\n" in value else value


class TreePointer(str):
    """A node as `word:height`, or several that `*` joins in a chain or `,` in a split."""

    @property
    def wordnum(self) -> int:
        return int(self.partition(":")[0])

    @property
    def height(self) -> int:
        return int(self.partition(":")[2])

    @property
    def pieces(self) -> list["TreePointer"]:
        return [*map(TreePointer, self.split("*" if "*" in self else ","))]

    def select(self, tree: Tree) -> Tree:
        if len(pieces := self.pieces) > 1:
            label = "*CHAIN*" if "*" in self else "*SPLIT*"
            return Tree(label, [piece.select(tree) for piece in pieces])
        return tree[self.treepos(tree)]  # type: ignore[no-any-return]

    def treepos(self, tree: Tree) -> tuple[int, ...]:
        return tree.leaf_treeposition(self.wordnum)[: -self.height - 1]


def _letter(place: int) -> property:
    return property(lambda self: self[place])


class Inflection(str):
    """A letter or a dash for each of five features of a verb, as in `vp--a`."""

    form, tense, aspect, person, voice = map(_letter, range(5))


_TREEBANK = BracketParseCorpusReader(Resource("corpora/treebank/combined"), r"wsj_.*\.mrg")


class PropbankInstance(NamedTuple):
    fileid: str
    sentnum: int
    wordnum: int
    tagger: str
    roleset: str
    inflection: Inflection
    predicate: TreePointer
    arguments: tuple[tuple[TreePointer, str], ...]

    @property
    def baseform(self) -> str:
        return self.roleset.partition(".")[0]

    @property
    def tree(self) -> Tree | None:
        """The sentence, if it is in NLTK's sample of the Penn Treebank."""
        known = self.fileid in _TREEBANK.fileids()
        return _TREEBANK.parsed_sents(self.fileid)[self.sentnum] if known else None


def _instance(line: str) -> PropbankInstance:
    file, sentence, word, tagger, roleset, inflection, *rest = line.split()
    roles = [(TreePointer(pointer), role) for pointer, _, role in (r.partition("-") for r in rest)]
    predicate = next(pointer for pointer, role in roles if role == "rel")
    arguments = tuple(pair for pair in roles if pair[1] != "rel")
    place = file.rpartition("/")[2], int(sentence), int(word)
    return PropbankInstance(*place, tagger, roleset, Inflection(inflection), predicate, arguments)


class PropbankCorpusReader(XMLCorpusReader):
    def lines(self) -> list[str]:
        return self._text("prop.txt").splitlines()

    def verbs(self) -> list[str]:
        return self._text("verbs.txt").split()

    def instances(self, baseform: str | None = None) -> CorpusView[PropbankInstance]:
        def read(name: str) -> Iterator[PropbankInstance]:
            likely = (line for line in lines(self._text(name)) if (baseform or "") in line)
            return (each for each in map(_instance, likely) if baseform in (None, each.baseform))

        return self._view(read, "prop.txt")

    def rolesets(self, baseform: str | None = None) -> CorpusView[Element]:
        frames = [name for name in self._fileids if name.startswith("frames/")]
        chosen = frames if baseform is None else [f"frames/{baseform}.xml"]
        return self._view(lambda name: list(self.xml(name).iter("roleset")), chosen)

    def roleset(self, roleset_id: str) -> Element:
        for roleset in self.rolesets(roleset_id.partition(".")[0]):
            if roleset.get("id") == roleset_id:
                return roleset
        raise ArgumentError(f"there is no roleset {roleset_id!r}", fix="See rolesets(verb)")
