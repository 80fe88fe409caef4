"""What MkDocs needs beyond the pages: navigation, the reference, and files outside docs/.

The pages link to model cards, examples and grammars as a code host sees them. Each such file is
given a page under `source/`, so that the site stands alone and nothing is kept twice.
"""

import os
import re
from pathlib import Path

import reference
from mkdocs.plugins import get_plugin_logger
from mkdocs.structure.files import File, InclusionLevel

DOCS = Path(__file__).resolve().parents[1]
ROOT = DOCS.parent
CARDS = ROOT / "src/syntagma/models"
# Code is matched too, so that what looks like a link inside it is left alone.
LINK = re.compile(r"(?s:```.*?```)|`[^`\n]*`|(?<=\]\()(?!\w+:)(?P<target>[^)#\s]+)")
# What a browser would load from another host, unlike a link that the reader may follow.
OUTSIDE = re.compile(r'<(?:link\b[^>]* href|\w+\b[^>]* src)="((?:https?:)?//[^"]*)')
log = get_plugin_logger(__name__)


def place(path):
    """Return where a file of the repository is in the site."""
    if path.is_relative_to(DOCS):
        return path.relative_to(DOCS).as_posix()
    if path.parent == CARDS:
        return f"models/{path.name}"
    name = f"source/{path.relative_to(ROOT).as_posix()}"
    return name if path.suffix in (".md", ".pdf") else f"{name}.md"


def links(path, text):
    targets = [match["target"] for match in LINK.finditer(text) if match["target"]]
    return [(path.parent / target).resolve() for target in targets]


def markdown_of(path):
    title = f"# {path.relative_to(ROOT).as_posix()}\n\n"
    if path.is_dir():
        names = sorted(each.name for each in path.iterdir() if each.name[0] not in "._")
        return title + "".join(f"- [{name}]({path.name}/{name})\n" for name in names)
    text = path.read_text("utf-8")
    return text if path.suffix == ".md" else f"{title}`````{path.suffix[1:]}\n{text}\n`````\n"


def on_config(config):
    """Each heading of the index is a group, and each row of its table a page."""
    config.nav = [{"Home": "index.md"}]
    for section in (DOCS / "index.md").read_text("utf-8").split("\n## ")[1:]:
        rows = re.findall(r"(?m)^\| \[(.+?)\]\(([^)#]+)\)", section)
        group = [{title: place((DOCS / target).resolve())} for title, target in rows]
        config.nav.append({section.partition("\n")[0]: group})
    cards = sorted(CARDS.glob("*.md"), key=lambda card: card.stem)
    config.nav.append({"Model cards": [*map(place, cards)]})
    config.extra["reference"] = pages = reference.pages()
    names = [{name.removeprefix("syntagma."): f"reference/{name}.md"} for name in pages]
    config.nav.append({"API reference": names[-1:] + names[:-1]})


def on_files(files, config):
    for name, text in config.extra["reference"].items():
        files.append(File.generated(config, f"reference/{name}.md", content=text))
    config.extra["origins"] = origins = {}
    waiting = [*DOCS.glob("*.md"), *CARDS.glob("*.md")]
    for path in waiting:
        uri = place(path)
        if uri in origins or not path.exists():
            continue
        origins[uri] = path
        is_page = uri.endswith(".md")
        content = markdown_of(path) if is_page else path.read_bytes()
        if not path.is_relative_to(DOCS):
            unlisted = InclusionLevel.NOT_IN_NAV
            files.append(File.generated(config, uri, content=content, inclusion=unlisted))
        waiting += links(path, content) if is_page else []


def on_page_markdown(markdown, page, config, files):
    origin = config.extra["origins"].get(page.file.src_uri)

    def moved(match):
        if not match["target"]:
            return match[0]
        target = place((origin.parent / match["target"]).resolve())
        return Path(os.path.relpath(target, Path(page.file.src_uri).parent)).as_posix()

    return LINK.sub(moved, markdown) if origin else markdown


def on_post_page(output, page, config):
    for address in OUTSIDE.findall(output):
        log.warning("%s loads %s from outside the site", page.file.src_uri, address)
