"""Running the roles and coref layers, whose heads are in files of their own."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, TypeVar

from syntagma.core.strings import Labels
from syntagma.doc.columns import Columns
from syntagma.neural.annotator import Annotator, Batch
from syntagma.neural.coref import CorefHead, Linker, Mentions, by_text
from syntagma.neural.heads import Head, shipped_file
from syntagma.neural.roles import RolesHead
from syntagma.pipeline.pieces import Analysed

H = TypeVar("H", bound=Head)


@lru_cache(8)
def _shipped(kind: type[H], annotator: Annotator) -> H:
    return kind.load(shipped_file(kind.LAYER), annotator)


class Meaning:
    """Whichever of the two heads a pipeline has."""

    def __init__(self, annotator: Annotator, layers: Collection[str]) -> None:
        self.roles = _shipped(RolesHead, annotator) if "roles" in layers else None
        self.coref = _shipped(CorefHead, annotator) if "coref" in layers else None

    def annotate(
        self,
        annotate: Callable[..., list[Columns]],
        size: int,
        predicates: Sequence[bool] | None = None,
    ) -> list[tuple[Columns, Any]]:
        """Add the heads to a call of the annotator on `size` words, of which some may be known
        `predicates`. Return each text with its roles, and its mentions for `linked`.
        """
        rolesets, arguments = [""] * size, [""] * size
        found: list[Mentions] = []
        heads: list[Callable[[Batch], None]] = []
        if self.roles:
            heads.append(partial(self.roles.read, rolesets, arguments, predicates))
        if self.coref:
            heads.append(partial(self.coref.read, found))
        texts, first = annotate(heads=heads), 0
        for text in texts if self.roles else ():
            stop = first + len(text)
            text.labels["roleset"] = Labels.of(rolesets[first:stop])
            text.labels["arguments"] = Labels.of(arguments[first:stop])
            first = stop
        mentions = by_text(found, texts) if self.coref else [None] * len(texts)
        return list(zip(texts, mentions, strict=True))

    def linked(self, analysed: Iterable[Analysed]) -> Iterator[Columns]:
        """Add chains to pieces, in order. They run on through the pieces of one text."""
        if not self.coref:
            yield from (columns for _, columns, _ in analysed)
            return
        linker = None
        for piece, columns, mentions in analysed:
            if linker and not piece.offset:  # Reading its text failed part of the way.
                yield from linker.finished(at_end=True)
            linker = linker if linker and piece.offset else Linker(self.coref)
            linker.add(columns, mentions)
            yield from linker.finished(at_end=piece.is_last)
        if linker:
            yield from linker.finished(at_end=True)
