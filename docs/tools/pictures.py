"""Draw docs/pictures again: `python docs/tools/pictures.py [PAGE...]`.

A picture in a page shows what the examples above it last put in the variable `picture`: SVG,
Matplotlib's axes, or HTML. HTML has no size of its own, so a comment such as `<!-- 640x60 -->`
follows its image. The script needs what the examples need, such as WordNet.
"""

import contextlib
import doctest
import io
import re
import shutil
import sys
import tempfile
from pathlib import Path

from matplotlib import pyplot

from syntagma.core import plots
from syntagma.core.drawing import FONT, element

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PARTS = re.compile(
    r"(?s)```pycon\n(?P<code>.*?)```"
    r"|\]\((?P<file>(docs/)?pictures/[\w-]+\.svg)\)(<!-- (?P<size>\d+x\d+) -->)?"
)
MARGIN = 12
# An image cannot take its ink from the page, so it brings a ground that suits its own.
STYLE = (
    ":root{color:#1f2328}#ground{fill:#fff}"
    "@media(prefers-color-scheme:dark){:root{color:#e6edf3}#ground{fill:#161b22}}"
)


def framed(picture, size):
    """Return a picture that is legible on any page."""
    if not isinstance(picture, str):
        picture.figure.set_size_inches(7, 3.2)
        picture = plots.to_svg(picture, inline=True)
        pyplot.close("all")
    elif size:
        width, height = size.split("x")
        style = f"font:15px/1.5 {FONT}"
        block = element("div", picture, xmlns="http://www.w3.org/1999/xhtml", style=style)
        picture = element("foreignObject", block, width=width, height=height)
    *size, unit = re.search(r'width="([\d.]+)\w*" height="([\d.]+)(\w*)"', picture).groups()
    width, height = (round(float(x) * (4 / 3 if unit == "pt" else 1)) + 2 * MARGIN for x in size)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}"><style>{STYLE}</style>'
        f'<rect id="ground" width="{width}" height="{height}" rx="8"/>'
        f'<g transform="translate({MARGIN} {MARGIN})">{picture.strip()}</g></svg>\n'
    )


def draw(page):
    """Run a page's examples as far as its last picture. Yield each file with its SVG."""
    names, waiting = {}, []
    for part in PARTS.finditer(page.read_text("utf-8")):
        waiting += doctest.DocTestParser().get_examples(part["code"] or "")
        if part["file"] and any(example.source.startswith("picture =") for example in waiting):
            with contextlib.redirect_stdout(io.StringIO()):
                for example in waiting:
                    if not example.exc_msg:
                        exec(example.source, names)
            waiting.clear()
            yield page.parent / part["file"], framed(names["picture"], part["size"])


def main(pages):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(ROOT / "examples", "examples")
        for page in pages:
            for path, svg in draw(page):
                path.write_text(svg, "utf-8", newline="\n")
                print(path.relative_to(ROOT))


if __name__ == "__main__":
    main([Path(name).resolve() for name in sys.argv[1:]] or PAGES)
