"""The manual's links, pictures and limits. `test_package.py` runs its examples."""

import ast
import re
from functools import reduce
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

import syntagma as sg

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
CARDS = sorted((ROOT / "src/syntagma/models").glob("*.md"))
GUIDES = sorted(DOCS.glob("*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("*/README.md")), *GUIDES, *CARDS]


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def links_of(page):
    """Return each link or image within the repository as (path, anchor)."""
    inline = [child for token in tokens_of(page) for child in token.children or []]
    targets = filter(None, (x.attrGet("href") or x.attrGet("src") for x in inline))
    parts = [target.partition("#") for target in targets if not re.match(r"\w+:", target)]
    return [((page.parent / path).resolve() if path else page, anchor) for path, _, anchor in parts]


def anchors_of(page):
    tokens = tokens_of(page)
    headings = [tokens[i + 1].content for i, x in enumerate(tokens) if x.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def constant(file, name):
    """Read a constant from the source, since a compiled kernel does not show its own."""
    for statement in ast.parse((ROOT / "src/syntagma" / file).read_text("utf-8")).body:
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            target = statement.target if hasattr(statement, "target") else statement.targets[0]
            values = getattr(statement.value, "elts", [statement.value])
            for each, value in zip(getattr(target, "elts", [target]), values, strict=False):
                if ast.unparse(each) == name:
                    return eval(
                        ast.unparse(value.args[1] if isinstance(value, ast.Call) else value)
                    )
    raise LookupError(f"{file} has no {name}")


def section_of(page, heading):
    return (DOCS / page).read_text("utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    for path, anchor in links_of(page):
        assert path.exists()
        assert not anchor or anchor in anchors_of(path), path


def test_every_page_and_card_is_listed():
    assert set(GUIDES) - {path for path, _ in links_of(DOCS / "index.md")} == {DOCS / "index.md"}
    assert not set(CARDS) - {path for path, _ in links_of(DOCS / "models.md")}


def test_every_picture_is_shown_and_well_formed():
    pictures = set((DOCS / "pictures").iterdir())
    assert pictures
    assert not pictures - {path for page in PAGES for path, _ in links_of(page)}
    for path in [path for path in pictures if path.suffix == ".svg"]:
        assert ElementTree.parse(path).getroot().tag == "{http://www.w3.org/2000/svg}svg"


def test_every_command_is_listed():
    from syntagma.cli.app import COMMANDS

    table = re.findall(r"(?m)^\| \[(`.*?`)\]", (DOCS / "command-line.md").read_text("utf-8"))
    assert set(re.findall(r"\w+", " ".join(table))) == set(COMMANDS)


def test_limits_are_those_of_the_code():
    text = section_of("formats-and-limits.md", "Limits")
    stated = re.findall(r"([\d,]+)( GB)?<!-- (\S+) (\w+) -->", text)
    assert len(stated) == text.count(".py ") > 0
    for number, gigabytes, file, name in stated:
        assert int(number.replace(",", "")) << 30 * bool(gigabytes) == constant(file, name), name


def names_in(heading):
    """Yield the names in a section's table of modules, whose second column has them."""
    rows = re.findall(r"(?m)^\| `([\w.]+)` \| (.*?) \|", section_of("from-nltk.md", heading))
    assert rows
    for module, cell in rows:
        yield from (f"{module}.{name}" for name in re.findall(r"`([\w.]+)`", cell))


def has(name):
    return reduce(lambda x, part: getattr(x, part, None), name.split("."), sg) is not None


def test_the_names_from_nltk_are_as_listed():
    assert not [name for name in names_in("What is the same") if not has(name)]
    assert not [name for name in names_in("What is absent") if has(name)]
