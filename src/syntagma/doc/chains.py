"""Chains of mentions that refer to one thing."""

from collections.abc import Sequence
from typing import overload

from syntagma.doc import drawing
from syntagma.doc.columns import Columns
from syntagma.doc.mentions import Mention
from syntagma.doc.views import Span, Token

_SHOWN = 12  # Mentions, in a chain's repr and in its picture.


class Chain(Sequence[Span]):
    """The mentions of one thing, in the order of the text. Each is a whole noun phrase."""

    __slots__ = ("_columns", "_mentions", "id")

    def __init__(self, columns: Columns, number: int) -> None:
        self._columns, self._mentions = columns, columns.chains.by_chain[number]
        self.id = number  # The pieces of a streamed text agree on it.

    def __len__(self) -> int:
        return len(self._mentions)

    @overload
    def __getitem__(self, key: int) -> Span: ...
    @overload
    def __getitem__(self, key: slice) -> list[Span]: ...
    def __getitem__(self, key: int | slice) -> Span | list[Span]:
        if isinstance(key, slice):
            return [Span(self._columns, first, stop) for first, stop, _ in self._mentions[key]]
        return Span(self._columns, *self._mentions[key][:2])

    @property
    def mentions(self) -> list[Span]:
        return self[:]

    @property
    def main(self) -> Span:
        """The first name, or else the first mention that is not a pronoun, or else the first."""
        best = min(self._mentions, key=self._columns.chains.vagueness.__getitem__)
        return Span(self._columns, *best[:2])

    def to_html(self) -> str:
        """Return the sentences that have its mentions, as a piece of a page."""
        return self._html(self._mentions)

    def _repr_html_(self) -> str:
        hidden = len(self) - _SHOWN
        note = f"<p>… and {hidden:,} more mentions. to_html() has all.</p>" if hidden > 0 else ""
        return self._html(self._mentions[:_SHOWN]) + note

    def _html(self, mentions: list[Mention]) -> str:
        columns = self._columns
        numbers = dict.fromkeys(Token(columns, first).sentence.number for first, _, _ in mentions)
        bounds = (columns.sentence_bounds(number, number + 1)[0] for number in numbers)
        return "".join(drawing.mentions_html(columns, i, j, self.id) for i, j in bounds)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Chain):
            return NotImplemented
        return self._columns is other._columns and self.id == other.id

    def __hash__(self) -> int:
        return hash((id(self._columns), self.id))

    def __repr__(self) -> str:
        shown = [repr(mention.text) for mention in self[:_SHOWN]] + ["..."] * (len(self) > _SHOWN)
        return f"Chain({', '.join(shown)})"


def chains(columns: Columns, start: int, stop: int) -> list[Chain]:
    numbers = dict.fromkeys(chain for _, _, chain in columns.chains.between(start, stop))
    return [Chain(columns, number) for number in numbers]


def chain_at(columns: Columns, mention: Mention | None) -> Chain | None:
    return Chain(columns, mention[2]) if mention else None


def antecedent(columns: Columns, mention: Mention | None) -> Span | None:
    found = columns.chains.antecedents.get(mention) if mention else None
    return Span(columns, *found[:2]) if found else None
