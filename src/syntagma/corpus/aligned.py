"""A sentence, its translation, and the links between their words."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

from syntagma.core.checks import check_text
from syntagma.core.drawing import PALETTE, element, label, scrolling, svg, text_width
from syntagma.core.errors import ArgumentError, ArgumentTypeError, FormatError
from syntagma.corpus._kernels.links import inverted, read

_SIZE, _CELL, _MARGIN = 14, 22, 10


class Alignment(frozenset[tuple[Any, ...]]):
    """Pairs of positions. `None` in a pair is NULL: the word has no counterpart.

    >>> links = Alignment.fromstring("0-0 1-2 2-1")
    >>> links[1], str(links.invert())
    ([(1, 2)], '0-0 1-2 2-1')
    """

    __slots__ = ()

    @classmethod
    def fromstring(cls, s: str) -> Self:
        if (pairs := read(s if type(s) is str else check_text(s))) is None:
            wrong = next(each for each in s.split() if read(each) is None)
            raise FormatError(f"{wrong[:30]!r} is not a link", fix="Write links as 0-0 1-2")
        return cls(pairs)

    def __getitem__(self, position: int) -> list[tuple[Any, ...]]:
        return [link for link in self._ordered() if link[0] == position]

    def invert(self) -> Self:
        return type(self)(inverted(self))

    def links(self) -> list[tuple[int, int]]:
        """Return the pairs in order, without those of NULL."""
        return sorted((i, j) for i, j, *_ in self if i is not None and j is not None)

    def range(self, positions: Iterable[int] | None = None) -> list[int]:
        """Return the positions that some positions, or any, are linked to."""
        wanted = set(positions or ())
        return sorted({j for i, j in self.links() if not wanted or i in wanted})

    def _ordered(self) -> list[tuple[Any, ...]]:
        return sorted(self, key=lambda link: [-1 if x is None else x for x in link[:2]])

    def __repr__(self) -> str:
        return f"Alignment({self._ordered()})"

    def __str__(self) -> str:
        return " ".join(f"{i}-{j}" for i, j in self.links())


def as_alignment(links: str | Iterable[Any]) -> Alignment:
    return Alignment.fromstring(links) if isinstance(links, str) else Alignment(map(tuple, links))


def check_links(alignment: Alignment, words: int, mots: int) -> Alignment:
    for i, j in alignment.links():
        if not (0 <= i < words and 0 <= j < mots):
            cause = f"the link {i}-{j} is outside sentences of {words} and {mots} words"
            raise ArgumentError(cause, fix="Count positions from 0")
    return alignment


class AlignedSent:
    """Two lists of words. Each link has a position in `words` and then one in `mots`.

    >>> AlignedSent(["das", "Haus"], ["the", "house"], "0-0 1-1").invert()
    AlignedSent(['the', 'house'], ['das', 'Haus'], Alignment([(0, 0), (1, 1)]))
    """

    _links: Any = Alignment()

    def __init__(
        self, words: Iterable[str], mots: Iterable[str], alignment: Iterable[Any] | None = None
    ) -> None:
        if isinstance(words, str) or isinstance(mots, str):
            fix = "Call word_tokenize on each side first"
            raise ArgumentTypeError("expected lists of words, but got a string", fix=fix)
        self.words, self.mots = [*words], [*mots]
        if alignment is not None:
            self.alignment = alignment

    @property
    def alignment(self) -> Alignment:
        links = self._links
        if not isinstance(links, Alignment):
            links = Alignment((i, None if j < 0 else j) for i, j in enumerate(links.tolist()))
            self._links = links
        return links

    @alignment.setter
    def alignment(self, links: Iterable[Any]) -> None:
        self._links = check_links(as_alignment(links), len(self.words), len(self.mots))

    def set_sources(self, sources: Any) -> None:
        """Take an aligner's array of each word's position in `mots`, with -1 for NULL."""
        self._links = sources

    def invert(self) -> "AlignedSent":
        return AlignedSent(self.mots, self.words, self.alignment.invert())

    def to_svg(self, *, grid: bool = False) -> str:
        """Draw the sentences with lines between their words, or as the sides of a grid."""
        shapes, width, height = self._grid() if grid else self._lines()
        return svg("".join(shapes), width, height, f"Alignment of {' '.join(self.words)}")

    def _lines(self) -> tuple[list[str], float, float]:
        links, shapes = self.alignment.links(), []
        sides = self.words, self.mots
        widths = [[text_width(str(word), _SIZE) + 12 for word in side] for side in sides]
        width = max(map(sum, widths)) + 2 * _MARGIN
        middles: list[list[float]] = [[], []]
        for row, side in enumerate(sides):
            space = (width - 2 * _MARGIN - sum(widths[row])) / max(len(side), 1)
            left, linked = float(_MARGIN), {link[row] for link in links}
            for i, (word, own) in enumerate(zip(side, widths[row], strict=True)):
                middles[row].append(x := left + (own + space) / 2)
                ink = 1 if i in linked else 0.5
                shapes.append(label(str(word), x, 22 + 86 * row, _SIZE, opacity=ink))
                left += own + space
        for i, j in links:
            path = f"M{middles[0][i]:.1f} 31L{middles[1][j]:.1f} 89"
            shapes.append(element("path", d=path, stroke=PALETTE[0], stroke_width=1.5))
        return shapes, width, 122

    def _grid(self) -> tuple[list[str], float, float]:
        wide, tall = (
            max((text_width(str(word), _SIZE) for word in side), default=0)
            for side in (self.words, self.mots)
        )
        left, top, shapes = _MARGIN + wide + 6, _MARGIN + 0.87 * tall + 12, []
        right, bottom = left + _CELL * len(self.mots), top + _CELL * len(self.words)
        for i, word in enumerate(self.words):
            shapes.append(
                label(str(word), left - 6, top + _CELL * i + 16, _SIZE, text_anchor="end")
            )
        for j, mot in enumerate(self.mots):
            x, y = left + _CELL * j + 14, top - 6
            turn = f"rotate(-60 {x:.1f} {y:.1f})"
            shapes.append(label(str(mot), x, y, _SIZE, text_anchor="start", transform=turn))
        for i, j in self.alignment.links():
            x, y = left + _CELL * j, top + _CELL * i
            shapes.append(element("rect", x=x, y=y, width=_CELL, height=_CELL, fill=PALETTE[0]))
        rules = [
            f"M{left:.1f} {top + _CELL * i:.1f}H{right:.1f}" for i in range(len(self.words) + 1)
        ]
        rules += [
            f"M{left + _CELL * j:.1f} {top:.1f}V{bottom:.1f}" for j in range(len(self.mots) + 1)
        ]
        shapes.append(element("path", d="".join(rules), stroke="#8888"))
        return shapes, right + tall / 2 + _MARGIN, bottom + _MARGIN

    def draw(self, *, grid: bool = False) -> Path:
        """Open the picture, or save it and say where if there is no screen."""
        from syntagma.core.screen import show

        return show(self.to_svg(grid=grid), "alignment")

    def _repr_html_(self) -> str:
        return scrolling(self.to_svg())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AlignedSent) and (
            (self.words, self.mots, self.alignment) == (other.words, other.mots, other.alignment)
        )

    def __hash__(self) -> int:
        return hash((tuple(self.words), tuple(self.mots)))

    def __repr__(self) -> str:
        return f"AlignedSent({self.words}, {self.mots}, {self.alignment!r})"
