"""Pictures of rhetorical trees and system networks."""

import textwrap
from typing import TYPE_CHECKING, Any

from syntagma.core.drawing import PALETTE, arrow, element, label, svg, text_width
from syntagma.nlg.rhetoric import RST

if TYPE_CHECKING:
    from syntagma.nlg.systemic import System, SystemNetwork

_INK, _ACCENT = "currentColor", PALETTE[0]
_LEVEL, _LINE, _ROW = 58, 17, 21


def _path(d: str, ink: str = _INK, width: float = 1.2) -> str:
    return element("path", d=d, stroke=ink, fill="none", stroke_width=width)


def rst_svg(tree: RST) -> str:
    """Mann and Thompson's diagram: a span stands over its nucleus, and a satellite points to it."""
    marks: list[str] = []
    right, bottom = 10.0, 0.0

    def drawn(span: Any, y: float) -> float:
        """Draw a span with its bar at `y`, and return where lines meet the bar."""
        nonlocal right, bottom
        left = right
        if not isinstance(span, RST):
            lines = textwrap.wrap(str(span), 22) or [""]
            width = max(110, *(text_width(line, 13) for line in lines))
            middle = left + width / 2
            marks.extend(label(x, middle, y + _LINE * n, 13) for n, x in enumerate(lines, 1))
            right, bottom = left + width + 16, max(bottom, y + _LINE * len(lines))
        else:
            operator, low = span.operator, y + _LEVEL
            turn = (
                -1
                if operator.satellite_first and not (operator.conjunction and not operator.fronted)
                else 1
            )
            main, other = [drawn(x, low) for x in [span.nucleus, span.satellite][::turn]][::turn]
            between = (main + other) / 2
            if operator.nucleus == "both":
                middle = between
                marks.append(_path(f"M{main:.1f} {low}L{middle:.1f} {y}L{other:.1f} {low}"))
                marks.append(label(span.relation, middle, low - 10, 12, fill=_ACCENT))
            else:
                middle, tip, neck = main, main + 5 * turn, main + 11 * turn
                marks.append(_path(f"M{main:.1f} {y}V{low}"))
                marks.append(
                    _path(
                        f"M{other:.1f} {low}Q{between:.1f} {low - 50} {neck:.1f} {low - 6}",
                        _ACCENT,
                    )
                )
                marks.append(arrow((neck, low - 6), (tip, low - 1.5), _ACCENT))
                marks.append(label(span.relation, between, low - 33, 12, fill=_ACCENT))
        marks.append(_path(f"M{left:.1f} {y}H{right - 16:.1f}", width=2))
        return middle

    drawn(tree, 10)
    return svg("".join(marks), right - 6, bottom + 12, "Rhetorical structure")


def network_svg(network: "SystemNetwork", marked: set[str]) -> str:
    """A square bracket is a choice, and a brace joins systems that are entered together."""
    below: dict[str, list[System]] = {}
    for system in network.systems:
        below.setdefault(system.entry[0][0], []).append(system)
    marks: list[str] = []
    bottom, right = 14.0, 0.0

    def feature(name: str, x: float, width: float) -> float:
        nonlocal bottom, right
        systems, end = below.get(name, []), x + width + 8
        heights = [choice(each, end + 22 * (len(systems) > 1)) for each in systems]
        if not heights:
            heights, bottom = [bottom], bottom + _ROW
        top, low = heights[0], heights[-1]
        y = (top + low) / 2
        if len(systems) > 1:
            brace = f"M{end + 20:.1f} {top - 8}q-8 0 -8 8V{y - 8}q0 8 -10 8q10 0 10 8V{low}q0 8 8 8"
            marks.append(_path(brace))
        style = {"fill": _ACCENT, "font_weight": "bold"} if name in marked else {}
        marks.append(label(name, x, y + 4, 13, text_anchor="start", **style))
        right = max(right, end)
        return y

    def choice(system: "System", x: float) -> float:
        nonlocal bottom
        condition = " or ".join(" and ".join(group) for group in system.entry)
        note = f"if {condition}" if " " in condition else ""
        bar = x + max(text_width(system.name, 10), text_width(note, 10)) + 20
        heights = [feature(name, bar + 12, text_width(name, 13)) for name in system.features]
        y = (heights[0] + heights[-1]) / 2
        ticks = "".join(f"M{bar:.1f} {each}h8" for each in heights)
        marks.extend(
            [_path(f"M{bar:.1f} {heights[0]}V{heights[-1]}{ticks}"), arrow((x, y), (bar, y), _INK)]
        )
        marks.append(label(system.name, x + 2, y - 5, 10, text_anchor="start"))
        if note:
            marks.append(label(note, x + 2, y + 14, 10, text_anchor="start", font_style="italic"))
        bottom += 8
        return y

    feature(network.root, 8, text_width(network.root, 13))
    return svg("".join(marks), right + 8, bottom, "System network")
