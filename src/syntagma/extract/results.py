"""Triples, and tables of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from syntagma.core.checks import require
from syntagma.core.rows import Rows
from syntagma.core.tables import Table
from syntagma.doc import Sentence, Span, Token
from syntagma.doc.columns import Columns

if TYPE_CHECKING:
    import pandas

    from syntagma.extract.network import SemanticNetwork

_PARTS = ("subject", "relation", "object")
_SHOWN = [*_PARTS, "negated", "context"]


class Context(NamedTuple):
    """A reason why a triple is no plain fact, and the words that give it."""

    kind: str
    text: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.text}"


@dataclass(repr=False, slots=True, unsafe_hash=True)
class Source:
    """Where a triple was read. A pronoun's span is the pronoun's, not its antecedent's.

    Few are ever looked at, so the spans are made on demand.
    """

    _columns: Columns
    _firsts: tuple[int, int, int]
    _stops: tuple[int, int, int]

    @property
    def subject(self) -> Span:
        return Span(self._columns, self._firsts[0], self._stops[0])

    @property
    def relation(self) -> Span:
        return Span(self._columns, self._firsts[1], self._stops[1])

    @property
    def object(self) -> Span:
        return Span(self._columns, self._firsts[2], self._stops[2])

    @property
    def sentence(self) -> Sentence:
        return Token(self._columns, self._firsts[1]).sentence

    @property
    def spans(self) -> tuple[Span, Span, Span]:
        return self.subject, self.relation, self.object

    def __repr__(self) -> str:
        return f"Source{tuple(span.text for span in self.spans)}"


class Triple(NamedTuple):
    subject: str
    relation: str
    object: str
    negated: bool
    context: tuple[Context, ...]
    source: Source

    @property
    def is_fact(self) -> bool:
        """Whether the text asserts it outright: not denied, reported, supposed or asked."""
        return not (self.negated or self.context)

    def __repr__(self) -> str:
        claim = f"({self.subject}; {'not ' * self.negated}{self.relation}; {self.object})"
        return "".join([claim, *(f" [{each}]" for each in self.context)])


class Triples(Rows[Triple]):
    """A list of triples that shows as a table."""

    def __init__(self, triples: Iterable[Triple] = ()) -> None:
        super().__init__(_SHOWN, triples)

    def __getitem__(self, key: Any) -> Any:
        found = super().__getitem__(key)
        return Triples(found) if isinstance(key, slice) else found

    @property
    def facts(self) -> "Triples":
        """Those that are neither negated nor in any context."""
        return Triples(triple for triple in self if triple.is_fact)

    def records(self) -> Rows[tuple[Any, ...]]:
        """Return plain values, with each triple's sentence and the offsets of its parts."""
        edges = [f"{part}_{edge}" for part in _PARTS for edge in ("start", "end")]
        rows = (
            (
                *triple[:4],
                "; ".join(map(str, triple.context)),
                triple.source.sentence.text,
                *(edge for span in triple.source.spans for edge in (span.start, span.end)),
            )
            for triple in self
        )
        return Rows([*_SHOWN, "sentence", *edges], rows)

    def table(self) -> Table:
        rows = [[*t[:3], "not" * t.negated, "; ".join(map(str, t.context))] for t in self]
        return Table(_SHOWN, rows, [])

    def to_csv(self) -> str:
        """Return `records`. Text that a spreadsheet would run gets an apostrophe before it."""
        return self.records().to_csv()

    def to_dataframe(self) -> "pandas.DataFrame":
        """Return `records`. This needs the `tables` extra."""
        require("tables", "pandas")
        import pandas

        records = self.records()
        return pandas.DataFrame(list(records), columns=records.header)

    def to_network(self) -> "SemanticNetwork":
        from syntagma.extract.network import SemanticNetwork

        return SemanticNetwork(self)
