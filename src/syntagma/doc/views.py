"""Tokens and spans: views of a document's arrays, made when they are asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from typing import TYPE_CHECKING, Literal, TypeVar, overload

from syntagma.core.drawing import scrolling
from syntagma.core.errors import ArgumentError
from syntagma.doc import conllu_writer, drawing
from syntagma.doc._kernels.rows import Row, noun_chunks
from syntagma.doc.columns import Columns
from syntagma.doc.features import Features
from syntagma.doc.words import JOINED

if TYPE_CHECKING:
    from syntagma.doc.brackets import SentenceTree
    from syntagma.doc.chains import Chain
    from syntagma.doc.predicates import Predicate
    from syntagma.wordnet import Synset

Style = Literal["dependencies", "entities", "roles", "coref"]
T = TypeVar("T")


class Token(Row):
    """A syntactic word. What no layer has set is `None`."""

    __slots__ = ()
    _columns: Columns
    index: int  # In the document, from 0.

    @property
    def start(self) -> int:
        """The offset in the document's text. The words of `du` both have that token's offsets."""
        return self._columns.words.starts.item(self.index)

    @property
    def end(self) -> int:
        return self._columns.words.ends.item(self.index)

    @property
    def feats(self) -> Features:
        return Features(self._columns.label("feats", self.index) or "")

    @property
    def entity(self) -> str | None:
        """The label of the entity that the word is part of."""
        return (self._columns.label("entity", self.index) or "")[2:] or None

    @property
    def sense(self) -> Synset | None:
        """Its meaning in WordNet, which all the words of an entry such as `look up` share."""
        if name := self._columns.label("sense", self.index):
            from syntagma.wordnet import synset

            return synset(name)
        return None

    @property
    def predicate(self) -> Predicate | None:
        """The predicate that this word is, from the `roles` layer."""
        return next(iter(Span(self._columns, self.index, self.index + 1).predicates), None)

    @property
    def chain(self) -> Chain | None:
        """The chain of the shortest mention that this word heads, from the `coref` layer."""
        from syntagma.doc.chains import chain_at

        return chain_at(self._columns, self._columns.chains.headed_by(self.index))

    @property
    def antecedent(self) -> Span | None:
        """The nearest earlier mention in its chain, passing over pronouns unless all are."""
        from syntagma.doc.chains import antecedent

        return antecedent(self._columns, self._columns.chains.headed_by(self.index))

    @property
    def tag_confidence(self) -> float | None:
        """The model's probability for `upos`."""
        return self._number("tag_confidence")

    @property
    def head_confidence(self) -> float | None:
        """The model's probability for `head`, among the words of the sentence."""
        return self._number("head_confidence")

    def _number(self, name: str) -> float | None:
        column = self._columns.numbers.get(name)
        return None if column is None else float(column[self.index])

    @property
    def sentence(self) -> Sentence:
        number = self._columns.sentence_starts.searchsorted(self.index, "right") - 1
        return Sentence(self._columns, int(number))

    @property
    def surface(self) -> Span:
        """The surface token that holds this word: `don't` for `do` and for `n't`."""
        first = self.index
        while first and self._columns.words.marks[first] & JOINED:
            first -= 1
        return Span(self._columns, *self._columns.surface_bounds(first, first + 1)[0])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Token):
            return NotImplemented
        return self._columns is other._columns and self.index == other.index

    def __hash__(self) -> int:
        return hash((id(self._columns), self.index))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Token({', '.join([repr(self.text), *filter(None, (self.upos, self.deprel))])})"


class Span(Sequence[Token]):
    """A run of words. It indexes to a `Token` and slices to a `Span`."""

    __slots__ = ("_columns", "_first", "_stop", "label")

    def __init__(self, columns: Columns, first: int, stop: int, label: str | None = None) -> None:
        self._columns, self._first, self._stop = columns, first, stop
        self.label = label

    def __len__(self) -> int:
        return self._stop - self._first

    def __iter__(self) -> Iterator[Token]:
        return Token(self._columns, self._first)._through(self._stop)

    @overload
    def __getitem__(self, key: int) -> Token: ...
    @overload
    def __getitem__(self, key: slice) -> Span: ...
    def __getitem__(self, key: int | slice) -> Token | Span:
        try:
            chosen = range(self._first, self._stop)[key]
        except IndexError:
            raise IndexError(f"there is no word {key} among these {len(self)}") from None
        if isinstance(chosen, int):
            return Token(self._columns, chosen)
        if chosen.step != 1:
            raise ArgumentError("a span has no gaps", fix="Slice its `tokens` to take a step")
        return Span(self._columns, chosen.start, chosen.start + len(chosen))

    @property
    def text(self) -> str:
        return self._columns.text_between(self._first, self._stop)

    @property
    def start(self) -> int:
        """The offset in the document's text."""
        starts = self._columns.words.starts
        return starts.item(self._first) if self._first < len(starts) else len(self._columns.text)

    @property
    def end(self) -> int:
        return self._columns.words.ends.item(self._stop - 1) if self else self.start

    @property
    def tokens(self) -> Sequence[Token]:
        """The syntactic words."""
        return Views(range(self._first, self._stop), self._columns, Token)

    @property
    def surface_tokens(self) -> list[Span]:
        """The tokens as written, each a slice of the text that holds one or more words."""
        bounds = self._columns.surface_bounds(self._first, self._stop)
        return [Span(self._columns, first, stop) for first, stop in bounds]

    @property
    def entities(self) -> list[Span]:
        """The names, dates and quantities, each with its `label`."""
        self._columns.require("entity", "entities")
        found = self._columns.entities(self._first, self._stop)
        return [Span(self._columns, *entity) for entity in found]

    @property
    def noun_chunks(self) -> list[Span]:
        """The base noun phrases, which do not overlap."""
        found = noun_chunks(self._columns, self._first, self._stop)
        return [Span(self._columns, first, stop, "NP") for first, stop in found]

    @property
    def predicates(self) -> list[Predicate]:
        """The predicates among these words, with their arguments, from the `roles` layer."""
        from syntagma.doc.predicates import predicates

        return predicates(self._columns, self._first, self._stop)

    @property
    def chains(self) -> list[Chain]:
        """The chains that have a mention among these words, from the `coref` layer."""
        from syntagma.doc.chains import chains

        return chains(self._columns, self._first, self._stop)

    @property
    def chain(self) -> Chain | None:
        """The chain of the mention that has just these words, or else that of their root."""
        from syntagma.doc.chains import chain_at

        exact = chain_at(self._columns, self._columns.chains.by_span.get((self._first, self._stop)))
        return exact or (self.root.chain if self else None)

    @property
    def root(self) -> Token:
        """The first word whose head lies outside the span."""
        self._columns.require("head", "dependencies")
        if not self:
            raise ArgumentError("an empty span has no root")
        heads = self._columns.numbers["head"][self._first : self._stop]
        return self[int(((heads < self._first) | (heads >= self._stop)).argmax())]

    def to_svg(self, style: Style = "dependencies") -> str:
        """Return a picture of the dependency arcs, or of the text with its entities."""
        if style not in ("dependencies", "entities"):
            fix = "Use dependencies or entities, or to_html for roles and coref"
            raise ArgumentError(f"there is no style {style!r}", fix=fix)
        draw = drawing.entities_svg if style == "entities" else drawing.arcs_svg
        return draw(self._columns, self._first, self._stop)

    def to_html(self, style: Style = "dependencies") -> str:
        """Return the same as `to_svg`, or the `roles` or `coref`, as a piece of a page."""
        if style == "entities":
            return drawing.entities_html(self._columns, self._first, self._stop)
        if style == "roles":
            return "".join(predicate.to_html() for predicate in self.predicates)
        if style == "coref":
            return drawing.mentions_html(self._columns, self._first, self._stop)
        return scrolling(self.to_svg(style))

    def _repr_html_(self) -> str:
        return self.to_html("entities" if self.label else "dependencies")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Span):
            return NotImplemented
        return self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[int, int, int, str | None]:
        return id(self._columns), self._first, self._stop, self.label

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        text = self.text if len(self.text) <= 80 else self.text[:77] + "..."
        return f"{type(self).__name__}({', '.join([repr(text), *filter(None, [self.label])])})"


class Sentence(Span):
    """A span that is one sentence. A notebook draws its tree."""

    __slots__ = ("number",)

    def __init__(self, columns: Columns, number: int) -> None:
        super().__init__(columns, *columns.sentence_bounds(number, number + 1)[0])
        self.number = number  # In the document, from 0.

    @property
    def tree(self) -> SentenceTree:
        """The phrase-structure tree, from the `constituents` layer. Each call makes a new one."""
        from syntagma.doc.brackets import tree_of

        return tree_of(self._columns, self._first, self._stop)

    def to_conllu(self) -> str:
        return conllu_writer.write(self._columns, self.number, self.number + 1, self.number + 1)

    def _repr_svg_(self) -> str:
        return self.to_svg()


class Views(Sequence[T]):
    """A read-only list whose items are made on demand, so that indexing it costs nothing more."""

    __slots__ = ("_columns", "_indexes", "_make")

    def __init__(self, indexes: range, columns: Columns, make: Callable[[Columns, int], T]) -> None:
        self._indexes, self._columns, self._make = indexes, columns, make

    def __len__(self) -> int:
        return len(self._indexes)

    def __iter__(self) -> Iterator[T]:
        return map(self._make, repeat(self._columns), self._indexes)

    @overload
    def __getitem__(self, key: int) -> T: ...
    @overload
    def __getitem__(self, key: slice) -> list[T]: ...
    def __getitem__(self, key: int | slice) -> T | list[T]:
        if isinstance(key, slice):
            return [self._make(self._columns, index) for index in self._indexes[key]]
        return self._make(self._columns, self._indexes[key])

    def __eq__(self, other: object) -> bool:
        return (
            list(self) == list(other) if isinstance(other, Views | list | tuple) else NotImplemented
        )

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return repr(list(self))
