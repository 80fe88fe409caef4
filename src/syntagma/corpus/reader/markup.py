"""Readers of corpora in XML."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from html import unescape
from io import BytesIO
from itertools import chain
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring, iterparse

from syntagma.core.errors import ArgumentError, FormatError
from syntagma.core.reading import read_blocks
from syntagma.corpus.reader.base import CorpusReader, Names, listed
from syntagma.corpus.reader.tagged import Paragraphs, TaggedReader, flat
from syntagma.corpus.views import CorpusView, pieces
from syntagma.tree import Tree
from syntagma.util import Index
from syntagma.wordnet import Lemma, standard

_USER = re.compile(r"^\S*?User(?=\d)")  # `10-19-20sUser7` is known as `U7`.
_WORD = re.compile(r'<wf pos="(.*?)">(.*?)</wf>')


class XMLCorpusReader(CorpusReader):
    def xml(self, fileid: str) -> Element:
        with self._parsing(fileid) as content:
            return fromstring(content)

    def _elements(self, fileid: str, tag: str) -> Iterator[Element]:
        """Yield the elements that have a tag, and parse only as far as they are wanted."""
        with self._parsing(fileid) as content:
            yield from (each for _, each in iterparse(BytesIO(content)) if each.tag == tag)

    @contextmanager
    def _parsing(self, fileid: str) -> Iterator[bytes]:
        try:
            yield b"".join(read_blocks(self.root / self._select(fileid)[0]))
        except ParseError as error:
            raise FormatError(f"this is not XML ({error})", at=self.abspath(fileid)) from error


class NPSChatCorpusReader(XMLCorpusReader, TaggedReader):
    """A post is a sentence."""

    def _paragraphs(self, fileid: str) -> Paragraphs:
        posts = self._elements(fileid, "Post")
        return [([*map(_chat_token, post.iter("t"))] for post in posts)]

    def xml_posts(self, fileids: Names = None) -> CorpusView[Element]:
        return self._view(lambda name: self._elements(name, "Post"), fileids)

    posts, tagged_posts = TaggedReader.sents, TaggedReader.tagged_sents


def _chat_token(element: Element) -> tuple[str, str]:
    word = element.attrib["word"]
    return _USER.sub("U", word) if "User" in word else word, element.attrib["pos"]


class SensevalInstance(NamedTuple):
    word: str
    position: int
    context: list[tuple[str, str]]
    senses: tuple[str, ...]


class SensevalCorpusReader(CorpusReader):
    """Uses of a word, each with its sense. The files are not quite XML."""

    def _instances(self, fileid: str) -> Iterator[SensevalInstance]:
        text = self._text(fileid)
        word = next(re.finditer(r'<lexelt item="(.*?)"', text))[1]
        parts = (piece.split("<instance ")[1:] for piece in pieces(text, "</instance>"))
        for instance in chain.from_iterable(parts):
            before, _, after = instance.partition("<head>")
            left, right = (_WORD.findall(part) for part in (before, after))
            context = [(unescape(form), unescape(tag)) for tag, form in left + right]
            senses = tuple(re.findall(r'senseid="(.*?)"', instance))
            yield SensevalInstance(word, len(left), context, senses)

    def instances(self, fileids: Names = None) -> CorpusView[SensevalInstance]:
        return self._view(self._instances, fileids)


class IEERDocument(NamedTuple):
    docno: str
    doctype: str
    date_time: str
    headline: Tree
    text: Tree


class IEERCorpusReader(CorpusReader):
    """News in SGML. A headline or a text is a tree of words and entities."""

    def _documents(self, fileid: str) -> list[IEERDocument]:
        def field(document: str, name: str) -> str:
            return document.partition(f"<{name}>")[2].partition(f"</{name}>")[0].strip()

        return [
            IEERDocument(
                field(d, "DOCNO"),
                field(d, "DOCTYPE"),
                field(d, "DATE_TIME"),
                _chunks(field(d, "HEADLINE")),
                _chunks(field(d, "TEXT")),
            )
            for d in self._text(fileid).split("<DOC>")[1:]
        ]

    def parsed_docs(self, fileids: Names = None) -> CorpusView[IEERDocument]:
        return self._view(self._documents, fileids)


def _chunks(text: str) -> Tree:
    opened = [Tree("DOCUMENT", [])]
    for piece in re.findall(r"<[^>]+>|[^\s<]+", text):
        if kind := re.match(r'<b_.*?type="(\w+)"', piece):
            opened[-1].append(Tree(kind[1], []))
            opened.append(opened[-1][-1])
        elif piece.startswith("<e_"):
            opened.pop()
        else:
            opened[-1].append(piece)
    return opened[0]


class SemcorCorpusReader(XMLCorpusReader):
    """A chunk is a word or a compound. Its sense is a `Lemma`, or a key that WordNet lacks."""

    def _sentences(self, fileid: str, convert: Any) -> list[list[Any]]:
        return [[*map(convert, sentence)] for sentence in self.xml(fileid).iter("s")]

    def words(self, fileids: Names = None) -> CorpusView[str]:
        return self._view(lambda name: flat(flat(self._sentences(name, _parts))), fileids)

    def sents(self, fileids: Names = None) -> CorpusView[list[str]]:
        return self._view(lambda name: [*map(flat, self._sentences(name, _parts))], fileids)

    def chunks(self, fileids: Names = None) -> CorpusView[list[str]]:
        return self._view(lambda name: flat(self._sentences(name, _parts)), fileids)

    def chunk_sents(self, fileids: Names = None) -> CorpusView[list[list[str]]]:
        return self._view(lambda name: self._sentences(name, _parts), fileids)

    def tagged_chunks(self, fileids: Names = None, tag: str = "pos") -> CorpusView[Any]:
        """`tag` is pos, sem or both."""
        return self._view(
            lambda name: flat(self._sentences(name, lambda e: _chunk(e, tag))), fileids
        )

    def tagged_sents(self, fileids: Names = None, tag: str = "pos") -> CorpusView[list[Any]]:
        return self._view(lambda name: self._sentences(name, lambda e: _chunk(e, tag)), fileids)


def _parts(element: Element) -> list[str]:
    return (element.text or "").split("_")


def _chunk(element: Element, tag: str) -> Any:
    chunk: Any = _parts(element) if tag == "sem" else Tree(element.get("pos"), _parts(element))
    if tag == "pos":
        return chunk
    children = chunk if tag == "sem" else [chunk]
    if "pn" in element.attrib:
        children = [chunk := Tree("NE", children)]
    if "lexsn" in element.attrib:
        return Tree(_sense(element), children)
    return chunk


def sense_keys(element: Element) -> list[str]:
    """A word of SemCor has no sense, one, or a few that all fit."""
    senses = filter(None, element.get("lexsn", "").split(";"))
    return [f"{element.get('lemma')}%{re.sub(r'[(].*?[)]', '', sense)}" for sense in senses]


def _sense(element: Element) -> Lemma | str:
    key = sense_keys(element)[0]
    row = standard.database.lemma_of_key(key)
    return key if row is None else Lemma(standard.database, row)


class RTEPair(NamedTuple):
    challenge: str
    id: str
    text: str
    hyp: str
    value: int  # 1 if the text entails the hypothesis.
    task: str | None
    length: str | None

    @property
    def gid(self) -> str:
        return f"{self.challenge}-{self.id}"


class RTECorpusReader(XMLCorpusReader):
    def pairs(self, fileids: Names = None) -> CorpusView[RTEPair]:
        def read(fileid: str) -> list[RTEPair]:
            root = self.xml(fileid)
            return [
                RTEPair(
                    root.get("challenge", ""),
                    pair.get("id", ""),
                    pair.findtext("t", ""),
                    pair.findtext("h", ""),
                    int(pair.get("value", pair.get("entailment", "")).upper() in ("TRUE", "YES")),
                    pair.get("task"),
                    pair.get("length"),
                )
                for pair in root.iter("pair")
            ]

        return self._view(read, fileids)


class VerbnetCorpusReader(XMLCorpusReader):
    """A class is named in full, as `give-13.1`, by its number, by its file or by its element."""

    @cached_property
    def _classes(self) -> dict[str, tuple[str, Element]]:
        return {
            element.attrib["ID"]: (name, element)
            for name in self._fileids
            for element in self.xml(name).iter()
            if element.tag in ("VNCLASS", "VNSUBCLASS")
        }

    @cached_property
    def _having(self) -> dict[tuple[str, str], list[str]]:
        """The classes, in order, that have each member's name and each WordNet key."""
        return Index(
            ((attribute, value), name)
            for name, (_, element) in sorted(self._classes.items())
            for attribute in ("name", "wn")
            for value in set(self._members_of(element, attribute))
        )

    @cached_property
    def _longids(self) -> dict[str, str]:
        return {key: name for name in reversed(self._classes) for key in (name, self.shortid(name))}

    def fileids(self, vnclass_ids: Names = None) -> list[str]:
        """Return all the files, or the one that holds each of some classes."""
        if vnclass_ids is None:
            return super().fileids()
        return [self._classes[self.longid(name)][0] for name in listed(vnclass_ids)]

    def shortid(self, longid: str) -> str:
        if number := re.search(r"(?:^|-)(\d.*)", longid):
            return number[1]
        raise ArgumentError(f"there is no class {longid!r}", fix="See classids()")

    def longid(self, shortid: str) -> str:
        if name := self._longids.get(shortid.removesuffix(".xml")):
            return name
        raise ArgumentError(f"there is no class {shortid!r}", fix="See classids()")

    def vnclass(self, name: str | Element) -> Element:
        return self._classes[self.longid(name)][1] if isinstance(name, str) else name

    def _members_of(self, vnclass: str | Element | None, attribute: str) -> list[str]:
        chosen = (
            [e for _, e in self._classes.values()] if vnclass is None else [self.vnclass(vnclass)]
        )
        found = [
            v.lstrip("?")  # It marks a doubt.
            for e in chosen
            for m in e.findall("MEMBERS/MEMBER")
            for v in m.get(attribute, "").split()
        ]
        return sorted(set(found)) if vnclass is None else found

    def lemmas(self, vnclass: str | Element | None = None) -> list[str]:
        return self._members_of(vnclass, "name")

    def wordnetids(self, vnclass: str | Element | None = None) -> list[str]:
        return self._members_of(vnclass, "wn")

    def classids(
        self,
        lemma: str | None = None,
        wordnetid: str | None = None,
        fileid: Names = None,
        classid: str | None = None,
    ) -> list[str]:
        if lemma is not None:
            names = self._having.get(("name", lemma), [])
        else:
            names = sorted(self._classes)
        if wordnetid is not None:
            names = [name for name in self._having.get(("wn", wordnetid), []) if name in names]
        if fileid is not None:
            names = [name for name in names if self._classes[name][0] in listed(fileid)]
        if classid is not None:
            names = sorted(set(names).intersection(self.subclasses(classid)))
        return list(names)

    def subclasses(self, vnclass: str | Element) -> list[str]:
        return [
            each.attrib["ID"] for each in self.vnclass(vnclass).findall("SUBCLASSES/VNSUBCLASS")
        ]

    def themroles(self, vnclass: str | Element) -> list[dict[str, Any]]:
        roles = self.vnclass(vnclass).findall("THEMROLES/THEMROLE")
        return [{"type": r.get("type"), "modifiers": _restrictions(r, "SELRESTR")} for r in roles]

    def frames(self, vnclass: str | Element) -> list[dict[str, Any]]:
        return [*map(_frame, self.vnclass(vnclass).findall("FRAMES/FRAME"))]

    def pprint(self, vnclass: str | Element) -> str:
        """Return a class's subclasses, members, roles and frames as text."""
        lines = [
            self.vnclass(vnclass).attrib["ID"],
            f"  Subclasses: {' '.join(self.subclasses(vnclass)) or '(none)'}",
            f"  Members: {' '.join(self.lemmas(vnclass))}",
            f"  Thematic roles: {' '.join(role['type'] for role in self.themroles(vnclass))}",
        ]
        for frame in self.frames(vnclass):
            slots = (
                f"{s['pos_tag']}[{s['modifiers']['value']}]".removesuffix("[]")
                for s in frame["syntax"]
            )
            lines += (
                f"  {frame['description']['primary']}: {frame['example']}",
                f"    {' '.join(slots)}",
            )
            for each in frame["semantics"]:
                arguments = ", ".join(argument["value"] for argument in each["arguments"])
                lines.append(f"    {'¬' * each['negated']}{each['predicate_value']}({arguments})")
        return "\n".join(lines)


def _restrictions(element: Element, kind: str) -> list[dict[str, Any]]:
    return [
        {"value": r.get("Value"), "type": r.get("type")} for r in element.findall(f"{kind}S/{kind}")
    ]


def _frame(frame: Element) -> dict[str, Any]:
    about = next(frame.iter("DESCRIPTION")).attrib
    return {
        "example": frame.findtext("EXAMPLES/EXAMPLE", ""),
        "description": {name: about.get(name, "") for name in ("primary", "secondary")},
        "syntax": [
            {
                "pos_tag": slot.tag,
                "modifiers": {
                    "value": slot.get("value", ""),
                    "selrestrs": _restrictions(slot, "SELRESTR"),
                    "synrestrs": _restrictions(slot, "SYNRESTR"),
                },
            }
            for slot in frame.findall("SYNTAX/*")
        ],
        "semantics": [
            {
                "predicate_value": predicate.get("value"),
                "arguments": [
                    {"type": a.get("type"), "value": a.get("value")} for a in predicate.iter("ARG")
                ],
                "negated": predicate.get("bool") == "!",
            }
            for predicate in frame.findall("SEMANTICS/PRED")
        ],
    }
