"""Drawing primitives: SVG and HTML in which users' text stays text, in light and dark mode."""

import html
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence

FONT = "system-ui,-apple-system,'Segoe UI',Roboto,'Noto Sans',sans-serif"

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
PALETTE = ["#3b82f6", "#f59e0b", "#10b981", "#ec4899", "#8b5cf6", "#06b6d4", "#ef4444", "#84cc16"]
_PAGE_STYLE = f"""
:root {{ color-scheme: light dark; font-family: {FONT}; }}
body {{ max-width: 72rem; margin: 2rem auto; padding: 0 1rem; line-height: 1.5; }}
h2 {{ font-size: 1rem; opacity: .7; margin: 2.5rem 0 .5rem; overflow-wrap: anywhere; }}
section {{ border-top: 1px solid #8884; padding: .5rem 0 1rem; content-visibility: auto; }}
"""
PAGE_END = "</body></html>\n"


def printable(text: str) -> str:
    """Replace the characters that no XML file may hold."""
    return _NOT_XML.sub("\ufffd", text)


def escape(text: str) -> str:
    """Make text safe in an element or a quoted attribute."""
    return printable(html.escape(text))


def element(tag: str, content: str = "", **attributes: str | float) -> str:
    """Return an element around markup. Underscores in attribute names become hyphens.

    >>> element("text", escape("a<b"), x=1.25, font_size=12)
    '<text x="1.2" font-size="12">a&lt;b</text>'
    """
    written = "".join(f' {key.replace("_", "-")}="{_value(x)}"' for key, x in attributes.items())
    return f"<{tag}{written}>{content}</{tag}>"


def _value(value: str | float) -> str | float:
    return escape(value) if isinstance(value, str) else round(value, 1)


def text_width(text: str, size: float) -> float:
    """Estimate, generously, the width of text in a sans-serif font that we cannot measure."""
    return size * sum(map(_character_width, text))


def _character_width(character: str) -> float:
    if character in "ijlI.,:;!|'’()[] ":
        return 0.34
    if character in "mwMW@%—…":
        return 0.98
    if not character.isascii():
        if unicodedata.category(character) in ("Mn", "Me", "Cf"):
            return 0
        if unicodedata.east_asian_width(character) in "WF":
            return 1.25 if unicodedata.category(character) == "So" else 1.05
    return 0.74 if character.isupper() else 0.62


def reads_leftward(words: Iterable[str]) -> bool:
    """Say whether most letters are of a script that runs from the right, as Arabic does."""
    text = "".join(words)
    if text.isascii():
        return False
    kinds = Counter(map(unicodedata.bidirectional, text))
    return kinds["R"] + kinds["AL"] > kinds["L"]


def pooled(wishes: Iterable[float], offsets: Sequence[float]) -> list[float]:
    """Return places as near the `wishes` as can be, in order, and as far apart as the `offsets`.

    >>> pooled([0, 0, 9], [0, 2, 4])
    [-1.0, 1.0, 9.0]
    """
    pools: list[tuple[float, int]] = []  # The mean wish of some that touch, and their number.
    for wish, offset in zip(wishes, offsets, strict=True):
        mean, size = float(wish - offset), 1
        while pools and pools[-1][0] > mean:
            earlier, more = pools.pop()
            mean, size = (earlier * more + mean * size) / (more + size), more + size
        pools.append((mean, size))
    shifts = (mean for mean, size in pools for _ in range(size))
    return [offset + shift for offset, shift in zip(offsets, shifts, strict=True)]


def label(text: str, x: float, y: float, size: float, **attributes: str | float) -> str:
    """Return SVG text centred on `x`, with its baseline at `y`."""
    return element("text", escape(text), x=x, y=y, font_size=size, **attributes)


def svg(content: str, width: float, height: float, title: str) -> str:
    """Return a picture that takes its ink from the page around it."""
    return element(
        "svg",
        element("title", escape(title)) + content,
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width:.1f} {height:.1f}",
        role="img",
        font_family=FONT,
        text_anchor="middle",
        fill="currentColor",
        style="max-width:none",
    )


def preformatted(text: str) -> str:
    """Keep text in its columns. Jupyter gives a plain `pre` the page's own font."""
    return element("pre", escape(text), style="font:13px/1.25 ui-monospace,monospace")


def scrolling(markup: str) -> str:
    return element("div", markup, style="overflow-x:auto")


def colour(name: str, known: tuple[str, ...] = ()) -> str:
    """Return a colour that is always the same for a name, and distinct for the `known` ones."""
    number = known.index(name) if name in known else zlib.crc32(name.encode(errors="replace"))
    return PALETTE[number % len(PALETTE)]


def page_start(title: str) -> str:
    """Return all of a self-contained page that comes before its content. `PAGE_END` follows."""
    return (
        '<!doctype html>\n<html><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_PAGE_STYLE}</style></head><body>\n"
    )


def arrow(
    start: tuple[float, float], end: tuple[float, float], ink: str, head: bool = True, **style: str
) -> str:
    """Return an SVG line, with a `head` at its end."""
    line = element(
        "path", d="M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*start, *end), stroke=ink, **style
    )
    tip, way = complex(*end), complex(*end) - complex(*start)
    if not (head and way):
        return line
    corners = [tip + way / abs(way) * corner for corner in (0, -9 + 4j, -9 - 4j)]
    points = " ".join(f"{corner.real:.1f},{corner.imag:.1f}" for corner in corners)
    return line + element("polygon", points=points, fill=ink)
