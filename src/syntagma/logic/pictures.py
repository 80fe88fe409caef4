"""Boxes, drawn in text and in SVG."""

from __future__ import annotations

from typing import NamedTuple

from syntagma.core import drawing
from syntagma.core.tables import cells
from syntagma.logic import terms
from syntagma.logic._kernels import nodes
from syntagma.logic._kernels.writing import ASCII, UNICODE, Style, in_order
from syntagma.logic.boxes import Proposition
from syntagma.logic.terms import Expression

_SIZE, _LINE, _PAD, _GAP = 14, 22, 8, 5
_REFERENTS_IN_A_LINE = 24


class _Box(NamedTuple):
    referents: list[str]  # Lines.
    conditions: list[list[str | _Box]]


def _row(term: Expression, style: Style) -> list[str | _Box]:
    """Return a term as the texts and boxes that stand side by side."""
    if not term.has_box:
        return [style.written(term)]
    first, *others = [_row(part, style) for part in term.parts] or [[]]
    if term.kind == nodes.BOX:
        names, step = in_order(term.bound), _REFERENTS_IN_A_LINE
        lines = [" ".join(names[i : i + step]) for i in range(0, len(names), step)]
        return [_Box(lines or [""], [first, *others] if term.parts else [])]
    if isinstance(term, terms.Binder):
        return [style.prefix(term), *first]
    if isinstance(term, terms.NegatedExpression):
        return ["¬", *first]
    if isinstance(term, Proposition):
        return [f"{term.parts[0]}:", *others[0]]
    if isinstance(term, terms.BinaryExpression):
        sign = f" {style.sign(term.symbol)} "
        return ["(", *first, *(piece for row in others for piece in (sign, *row)), ")"]
    return [*first, "(", *[piece for row in others for piece in (",", *row)][1:], ")"]


def text_picture(term: Expression) -> str:
    """Draw as NLTK does.

    >>> print(text_picture(Expression.fromstring("([x],[dog(x)])")))
    ... # doctest: +NORMALIZE_WHITESPACE
     ________
    | x      |
    |--------|
    | dog(x) |
    |________|
    """
    return "\n".join(_lines(_row(term, ASCII)))


def _padded(line: str, width: int) -> str:
    return line + " " * (width - cells(line))


def _lines(row: list[str | _Box]) -> list[str]:
    if len(row) == 1 and isinstance(row[0], str):
        return [row[0]]
    blocks = [*map(_block, row)]
    widths = [max(map(cells, block)) for block in blocks]
    return [
        "".join(_padded("".join(b[i : i + 1]), w) for b, w in zip(blocks, widths, strict=True))
        for i in range(max(map(len, blocks)))
    ]


def _block(piece: str | _Box) -> list[str]:
    if isinstance(piece, str):
        if piece.startswith("\\"):
            return ["", " \\", f" /\\ {piece[1:]}"]
        return ["", "", "__  ", "  |"] if piece == "¬" else ["", "", piece]
    conditions = [line for lines in map(_lines, piece.conditions) for line in lines]
    width = max(map(cells, [*piece.referents, *conditions]))
    top, bottom = ([f"| {_padded(x, width)} |" for x in xs] for xs in (piece.referents, conditions))
    return [f" _{'_' * width}_ ", *top, f"|-{'-' * width}-|", *bottom, f"|_{'_' * width}_|"]


class _Figure(NamedTuple):
    width: float
    height: float
    markup: str


def svg_picture(term: Expression) -> str:
    figure = _beside(_row(term, UNICODE))
    content = _placed(figure, 2, 2)
    return drawing.svg(content, figure.width + 4, figure.height + 4, term.unicode()[:500])


def _placed(figure: _Figure, x: float, y: float) -> str:
    return drawing.element("g", figure.markup, transform=f"translate({x:.1f} {y:.1f})")


def _beside(row: list[str | _Box]) -> _Figure:
    if len(row) == 5 and row[0] == "(" and isinstance(row[1], _Box) and isinstance(row[3], _Box):
        row = row[1:4]  # Two boxes and their connective need no brackets.
    figures = [*map(_figure, row)]
    height, x, markup = max(figure.height for figure in figures), 0.0, []
    for figure in figures:
        markup.append(_placed(figure, x, (height - figure.height) / 2))
        x += figure.width + _GAP
    return _Figure(x - _GAP, height, "".join(markup))


def _figure(piece: str | _Box) -> _Figure:
    if isinstance(piece, str):
        text = piece.strip()
        markup = drawing.label(text, 0, 16, _SIZE, text_anchor="start")
        is_sign = len(text) == 1 and not text.isascii()  # Logical signs are wider than letters.
        return _Figure(_SIZE if is_sign else drawing.text_width(text, _SIZE), _LINE, markup)
    figures = [*map(_figure, piece.referents), *map(_beside, piece.conditions)]
    width = max(24, *(figure.width for figure in figures)) + 2 * _PAD
    rule, y, parts = _LINE * len(piece.referents), 0.0, []
    for number, figure in enumerate(figures):
        margin = 4 * (figure.height > _LINE)
        y += margin + 4 * (number == len(piece.referents))
        parts.append(_placed(figure, _PAD, y))
        y += figure.height + margin
    height = max(y + 4, rule + _LINE)
    frame = drawing.element(
        "path",
        d=f"M0 0H{width:.1f}V{height:.1f}H0ZM0 {rule}H{width:.1f}",
        fill="none",
        stroke="currentColor",
    )
    return _Figure(width, height, frame + "".join(parts))
