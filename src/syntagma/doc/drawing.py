"""Dependency arcs, and highlights for entities, arguments and mentions."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from syntagma.core.drawing import (
    PALETTE,
    colour,
    element,
    escape,
    label,
    reads_leftward,
    svg,
    text_width,
)
from syntagma.core.phrasing import shortened
from syntagma.doc.columns import Columns
from syntagma.doc.words import ROOT

Mark = tuple[int, int, str, str]  # The first word, the word after the last, a name and a colour.

_KINDS = ("PERSON", "ORG", "LOC", "DATE", "TIME", "MONEY", "PERCENT", "NUMBER")
_WORD, _TAG, _RELATION = 15, 10.5, 11  # Font sizes.
_GAP = 18
_LEVEL = 25
_MARGIN = 8
_ARC_INK = "#6b86c9"
_LONGEST_LABEL = 40
_LINE_WIDTH = 720


def arcs_svg(columns: Columns, start: int, stop: int) -> str:
    """Draw words with their tags and entities below, and the arcs among them above."""
    forms = [shortened(form, _LONGEST_LABEL) for form in columns.words.forms.strings(start, stop)]
    tags, relations = columns.strings("upos", start, stop), columns.strings("deprel", start, stop)
    heads = columns.numbers["head"][start:stop].tolist() if "head" in columns.numbers else []
    arcs = [(i, head - start) for i, head in enumerate(heads) if start <= head < stop]
    entities = [(i - start, j - start, kind) for i, j, kind in columns.entities(start, stop)]
    widths = [
        max(text_width(form, _WORD), text_width(tag, _TAG))
        for form, tag in zip(forms, tags, strict=True)
    ]
    for first, _, kind in entities:
        widths[first] = max(widths[first], text_width(kind, _TAG))
    centres = _centres(widths, arcs, relations)
    width = (centres[-1] + widths[-1] / 2 if forms else 0) + _MARGIN
    if reads_leftward(forms):
        centres = [width - centre for centre in centres]
    levels = _levels(arcs, len(forms))
    floor = _MARGIN + _LEVEL * (max(levels, default=0) + (ROOT in heads)) + 8
    lines, texts = [], []
    for (word, head), level in zip(arcs, levels, strict=True):
        tip = centres[word]
        tail = centres[head] + (1 if tip > centres[head] else -1) * max(3, 11 - 2 * level)
        lines.append(_arc(tail, tip, floor, floor - level * _LEVEL + 6))
        texts.append(
            label(relations[word], (tail + tip) / 2, floor - level * _LEVEL + 2, _RELATION)
        )
    for word in (i for i, head in enumerate(heads) if head == ROOT):
        lines.append(f"M{centres[word]:.1f} {_MARGIN + 14}" + _arrow(floor))
        texts.append(label(relations[word], centres[word], _MARGIN + 9, _RELATION))
    shapes = [
        element("path", d="".join(lines), fill="none", stroke=_ARC_INK, stroke_width=1.3),
        element("g", "".join(texts), opacity=0.8),
    ]
    for first, after, kind in entities:
        left = min(centres[i] - widths[i] / 2 for i in (first, after - 1)) - 5
        right = max(centres[i] + widths[i] / 2 for i in (first, after - 1)) + 5
        shapes.append(_highlight(kind, left, floor + 3, right - left, 54))
        shapes.append(label(kind, (left + right) / 2, floor + 51, _TAG, font_weight=600))
    for form, tag, centre in zip(forms, tags, centres, strict=True):
        shapes.append(label(form, centre, floor + 20, _WORD))
        shapes.append(label(tag, centre, floor + 36, _TAG, opacity=0.7))
    return svg("".join(shapes), width, floor + (62 if entities else 44), " ".join(forms))


def _centres(widths: list[float], arcs: list[tuple[int, int]], relations: list[str]) -> list[float]:
    """Place each word clear of the last, and far enough on for the labels of its arcs."""
    needs: list[list[tuple[int, float]]] = [[] for _ in widths]
    for word, head in arcs:
        needs[max(word, head)].append(
            (min(word, head), text_width(relations[word], _RELATION) + 16)
        )
    centres: list[float] = []
    for i, width in enumerate(widths):
        clear = centres[-1] + widths[i - 1] / 2 + _GAP if i else _MARGIN
        centres.append(max([clear + width / 2, *(centres[j] + room for j, room in needs[i])]))
    return centres


def _levels(arcs: list[tuple[int, int]], size: int) -> list[int]:
    """Put each arc one level above all the shorter arcs that it overlaps."""
    heights = [0] * size  # Over the gap after each word.
    levels = [0] * len(arcs)
    for index in sorted(range(len(arcs)), key=lambda i: abs(arcs[i][0] - arcs[i][1])):
        left, right = sorted(arcs[index])
        levels[index] = max(heights[left:right]) + 1
        heights[left:right] = [levels[index]] * (right - left)
    return levels


def _arc(tail: float, tip: float, floor: float, top: float) -> str:
    turn = 7 if tip > tail else -7
    return (
        f"M{tail:.1f} {floor}V{top + 7}q0 -7 {turn} -7H{tip - turn:.1f}q{turn} 0 {turn} 7"
        + _arrow(floor)
    )


def _arrow(floor: float) -> str:
    return f"V{floor}m-3 -6l3 6l3 -6"


def _highlight(kind: str, x: float, y: float, width: float, height: float) -> str:
    fill = colour(kind, _KINDS)
    return element("rect", x=x, y=y, width=width, height=height, rx=5, fill=fill, opacity="0.25")


def _stretches(columns: Columns, start: int, stop: int) -> Iterator[tuple[str, str]]:
    """Yield the text of the words in pieces, each with its kind of entity or the empty string."""
    if start >= stop:
        return
    starts, ends = columns.words.starts, columns.words.ends
    position = starts.item(start)
    for first, after, kind in columns.entities(start, stop):
        yield columns.text[position : starts.item(first)], ""
        yield columns.text[max(position, starts.item(first)) : ends.item(after - 1)], kind
        position = ends.item(after - 1)
    yield columns.text[position : ends.item(stop - 1)], ""


def marked_html(columns: Columns, start: int, stop: int, marks: Iterable[Mark]) -> str:
    """Return the text of some words with highlights, which may nest."""
    starts, ends = columns.words.starts, columns.words.ends
    position = starts.item(start) if start < stop else 0
    pieces: list[str] = []
    unclosed: list[tuple[int, str]] = [(stop, "")]
    for first, after, name, ink in [*sorted(marks, key=lambda m: (m[0], -m[1])), (stop, 0, "", "")]:
        while start < stop and unclosed and unclosed[-1][0] <= first:
            end, closer = unclosed.pop()
            pieces += escape(columns.text[position : ends.item(end - 1)]), closer
            position = max(position, ends.item(end - 1))
        if first < stop:
            opener, closer = _mark(name, ink)
            pieces += escape(columns.text[position : starts.item(first)]), opener
            position = max(position, starts.item(first))
            unclosed.append((min(after, unclosed[-1][0]), closer))
    paragraphs = re.sub(r"\n\s*\n", "<br>", "".join(pieces))
    return element("p", paragraphs, dir="auto", style="line-height:2;overflow-wrap:anywhere")


@lru_cache(1024)
def _mark(name: str, ink: str) -> tuple[str, str]:
    small = element("small", escape(name), style="font:600 .68em system-ui;margin:0 0 0 .5em")
    style = f"background:{ink}40;color:inherit;padding:.15em .35em;border-radius:.3em"
    return element("mark", style=style).removesuffix("</mark>"), f"{small}</mark>"


def entities_html(columns: Columns, start: int, stop: int) -> str:
    """Return the text with each entity highlighted and named."""
    marks = [(i, j, kind, colour(kind, _KINDS)) for i, j, kind in columns.entities(start, stop)]
    return marked_html(columns, start, stop, marks)


def mentions_html(columns: Columns, start: int, stop: int, only: int | None = None) -> str:
    """Return the text with the mentions of each chain, or `only` of one, in a colour."""
    marks = [
        (first, after, str(chain), PALETTE[(chain - 1) % len(PALETTE)])
        for first, after, chain in columns.chains.between(start, stop)
        if only in (None, chain)
    ]
    return marked_html(columns, start, stop, marks)


def entities_svg(columns: Columns, start: int, stop: int) -> str:
    """Draw the text in lines, with each entity highlighted and named."""
    shapes = []
    widest, y = 0.0, _MARGIN
    for line in _lines(_stretches(columns, start, stop)):
        x = float(_MARGIN)
        for text, kind in line:
            words, name = _box_widths(text, kind)
            if kind:
                shapes.append(_highlight(kind, x, y, words + name, 25))
                shapes.append(label(kind, x + words + name / 2, y + 17, _TAG, font_weight=600))
            # No font can be measured here, so the text is fitted to the room that it was given.
            shapes.append(
                label(text, x + words / 2 + 4 * bool(kind), y + 18, _WORD, textLength=words)
            )
            x += words + name + 5
        widest, y = max(widest, x), y + 32
    return svg("".join(shapes), widest + _MARGIN, y, "Entities")


def _box_widths(text: str, kind: str) -> tuple[float, float]:
    return 0.93 * text_width(text, _WORD), text_width(kind, _TAG) + 14 if kind else 0


def _lines(stretches: Iterator[tuple[str, str]]) -> list[list[tuple[str, str]]]:
    """Wrap the text between words, never inside an entity."""
    lines: list[list[tuple[str, str]]] = [[]]
    room = float(_LINE_WIDTH)
    for text, kind in stretches:
        for piece in [" ".join(text.split())] if kind else re.findall(r"\S+|\n\s*\n", text):
            piece = shortened(piece, _LONGEST_LABEL)
            needed = sum(_box_widths(piece, kind)) + 5
            if lines[-1] and (not piece or needed > room):
                lines.append([])
                room = _LINE_WIDTH
            if piece and lines[-1] and not kind and not lines[-1][-1][1]:
                lines[-1][-1] = (f"{lines[-1][-1][0]} {piece}", "")
            elif piece:
                lines[-1].append((piece, kind))
            room -= needed
    return lines
