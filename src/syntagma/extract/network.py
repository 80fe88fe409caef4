"""A semantic network: things joined by relations, which kinds pass down to their members."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from syntagma.core import screen
from syntagma.core.checks import check_count, check_text
from syntagma.core.errors import ArgumentTypeError
from syntagma.core.rows import Rows
from syntagma.doc import Span
from syntagma.extract import network_formats
from syntagma.extract.network_picture import network_svg
from syntagma.extract.parses import Text
from syntagma.extract.relations import triples
from syntagma.extract.results import Triple
from syntagma.morphology import inflect

IS_A = "is a"
_IS_A = re.compile(r"(?i)is[ _-]?an?")
_ARTICLE = re.compile(r"(?i)^(?:an?|the|every|all|each)\s+(?:(?:kind|type|sort) of\s+)?(?=\S)")


class Edge(NamedTuple):
    subject: str
    relation: str
    object: str
    negated: bool = False
    context: str = ""

    @property
    def label(self) -> str:
        return f"{'not ' * self.negated}{self.relation}".replace("not can", "cannot", self.negated)


class SemanticNetwork:
    """A graph made of triples, or of tuples (subject, relation, object[, negated]).

    Names are matched in any case and without their articles.

    >>> net = SemanticNetwork([("canary", "is a", "bird"), ("bird", "have", "wings")])
    >>> net.holds("a canary", "have", "wings"), net.holds("canary", "have", "gills")
    (True, None)
    """

    def __init__(self, edges: Iterable[Triple | Sequence[Any]] = ()) -> None:
        self.edges: Rows[Edge] = Rows(Edge._fields)
        self._names: dict[str, str] = {}
        self._from: dict[str, dict[Edge, None]] = defaultdict(dict)
        is_several = isinstance(edges, Iterable) and not isinstance(edges, str)
        for each in edges if is_several else [edges]:
            if isinstance(each, Triple):
                self._add_triple(each)
            elif isinstance(each, tuple | list) and 3 <= len(each) <= 5:
                self.add(*each)
            else:
                fix = "Give (subject, relation, object) tuples, or use from_text"
                raise ArgumentTypeError(f"{each!r} is not an edge", fix=fix)

    @classmethod
    def from_text(cls, text: Text) -> Self:
        return cls(triples(text, intransitive=True))

    def add(
        self, subject: str, relation: str, object: str, negated: bool = False, context: str = ""
    ) -> None:
        """Add an edge. One with a `context` is drawn and exported, but answers no query."""
        subject, object = (
            self._names.setdefault(_key(name), _bare(name)) for name in (subject, object)
        )
        edge = Edge(subject, _relation(relation), object, bool(negated), context)
        for kind in (subject, object) if edge.relation == IS_A else ():
            if kind.islower():
                self._names.setdefault(_key(inflect(kind, "NNS")), kind)
        if edge not in self._from[subject]:
            self._from[subject][edge] = None
            self.edges.append(edge)

    def _add_triple(self, triple: Triple) -> None:
        subject, relation, target, negated, context, source = triple
        if relation == "be" and _is_kind(source.object):
            relation, target = IS_A, self._singular(target, source.object)
        if [*map(tuple, context)] == [("modal", "can")]:  # That birds can fly is a plain fact.
            relation, target, context = "can", f"{relation} {target}".strip(), ()
        elif not target:
            relation, target = "do", relation
        subject = self._singular(subject, source.subject)
        self.add(subject, relation, target, negated, "; ".join(map(str, context)))

    def _singular(self, name: str, span: Span) -> str:
        """Name `birds` as the kind `bird`, but leave `the birds` and `some birds` alone."""
        last = span[-1]
        plural = last.xpos == "NNS" and name.endswith(last.text) and last.lemma
        words = [word for word in span if word.text.lower() not in ("all", "no")]
        if not plural or any(word.upos not in ("NOUN", "ADJ") for word in words):
            return name
        kind = _bare(name.removesuffix(last.text) + (last.lemma or ""))
        return self._names.setdefault(_key(name), self._names.setdefault(_key(kind), kind))

    @property
    def nodes(self) -> list[str]:
        return list(dict.fromkeys(name for e in self.edges for name in (e.subject, e.object)))

    def _name(self, name: str) -> str:
        return self._names.get(_key(name), name)

    def _inherited(self, name: str) -> Iterator[Edge]:
        """Yield a node's edges and then its kinds', less those that a nearer one overrides."""
        kinds = [name]
        seen, settled = {name}, set()
        for kind in kinds:
            for edge in self._from.get(kind, ()):
                claim = edge.relation, edge.object
                if edge.context or (claim in settled and kind != name):
                    continue
                if kind != name and edge.relation == IS_A and edge.object == name:
                    continue
                settled.add(claim)
                yield edge
                if edge.relation == IS_A and not edge.negated and edge.object not in seen:
                    seen.add(edge.object)
                    kinds.append(edge.object)

    def query(
        self, subject: str | None = None, relation: str | None = None, object: str | None = None
    ) -> Rows[tuple[str, str, str, str]]:
        """Return the facts that fit, each with the node that states it. `None` fits anything."""
        names = list(self._from) if subject is None else [self._name(subject)]
        rows = (
            (name, edge.relation, edge.object, edge.subject)
            for name in names
            for edge in self._inherited(name)
            if not edge.negated and self._fits(edge, relation, object)
        )
        return Rows(["subject", "relation", "object", "stated_of"], rows)

    def _fits(self, edge: Edge, relation: str | None, target: str | None) -> bool:
        return (
            relation is None or _relation(relation).casefold() == edge.relation.casefold()
        ) and (target is None or self._name(target) == edge.object)

    def holds(self, subject: str, relation: str, object: str) -> bool | None:
        """Return what the nearest node says, or `None` if none does, or it says both."""
        edges = self._inherited(self._name(subject))
        answers = {not edge.negated for edge in edges if self._fits(edge, relation, object)}
        return answers.pop() if len(answers) == 1 else None

    def is_a(self, name: str, kind: str) -> bool:
        return bool(self.holds(name, IS_A, kind))

    def around(self, name: str, depth: int = 1) -> Self:
        """Return the part that is within some edges of a node."""
        near = {self._name(name)}
        edges: list[Edge] = []
        for _ in range(min(check_count("depth", depth, 0), len(self.edges))):
            edges = [edge for edge in self.edges if edge.subject in near or edge.object in near]
            near |= {end for edge in edges for end in (edge.subject, edge.object)}
        return type(self)(edges)

    def to_svg(self) -> str:
        """Draw up to 150 edges. Denied ones are red, and those in a context are dashed."""
        return network_svg(self.nodes, self.edges)

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if len(self.edges) <= 60 else None

    def draw(self) -> Path:
        """Open the picture or, with no screen, save it and say where."""
        return screen.show(self.to_svg(), "network")

    def to_dot(self) -> str:
        """Return the graph for Graphviz."""
        return network_formats.dot(self.edges)

    def to_graphml(self) -> str:
        """Return the graph for Gephi or NetworkX."""
        return network_formats.graphml(self.nodes, self.edges)

    def to_ntriples(self) -> str:
        """Return the plain facts as RDF, which has no way to deny or to report one."""
        return network_formats.ntriples(self.edges)

    def __len__(self) -> int:
        return len(self.edges)

    def __repr__(self) -> str:
        return f"<SemanticNetwork of {len(self.nodes):,} nodes and {len(self.edges):,} edges>"


def _bare(name: str) -> str:
    return _ARTICLE.sub("", " ".join(check_text(name).split()))


def _key(name: str) -> str:
    return _bare(name).casefold()


def _relation(name: str) -> str:
    return IS_A if _IS_A.fullmatch(check_text(name)) else " ".join(name.split())


def _is_kind(span: Span) -> bool:
    opening = span[0].text.lower()
    return opening in ("a", "an") or (span[-1].xpos == "NNS" and span[0].upos in ("NOUN", "ADJ"))
