"""The running text of formatted files. Blank lines part its paragraphs."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from syntagma.core.checks import require
from syntagma.core.errors import FormatError

_BREAK = "\u2e3f"  # A rare sign that the extractor keeps.
_BLOCK_END = re.compile(r"(?i)(?<=[^\s>])\s{0,80}(?=</(?:p|h\d|li|td)>)")
_PDFIUM = Lock()  # It is not safe in threads.


@contextmanager
def reading_as(kind: str, name: str) -> Iterator[None]:
    """Report whatever a library raises on a damaged file as an error of ours."""
    try:
        yield
    except Exception as error:
        cause = f"this is not a readable {kind} file ({error})"
        raise FormatError(cause, at=name, fix="Save it again, with no password") from error


def markdown_text(markdown: str) -> str:
    """Drop the markup, the blocks of code, the pictures and any front matter."""
    from markdown_it import MarkdownIt

    if markdown.startswith("---\n") and ":" in markdown.split("\n", 2)[1]:
        markdown = markdown.partition("\n---\n")[2] or markdown
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(markdown)
    paragraphs = (
        "".join(
            part.content if part.type in ("text", "code_inline") else " " * ("break" in part.type)
            for part in block.children
        )
        for block in blocks
        if block.children
    )
    return "\n\n".join(filter(None, map(str.strip, paragraphs)))


def declared_encoding(html: bytes) -> str | None:
    """Return what a page's `<meta>` declares, unless that is an encoding we recognise anyway."""
    match = re.search(
        rb"""(?i)<meta[^>]*charset=["']?(?!utf|us-|iso-8859-1\b|windows-1252)([\w-]+)""",
        html[:4096],
    )
    return match[1].decode() if match else None


def html_text(html: str) -> str:
    """Keep the main text, without menus, scripts or comments."""
    require("documents", "trafilatura")
    import trafilatura

    page = html if "<html" in html[:1000].lower() else f"<html><body>{html}"  # A fragment.
    page = _BLOCK_END.sub(_BREAK, page)  # A short page comes back as one block.
    found = trafilatura.bare_extraction(page, include_comments=False, favor_recall=True)
    body = getattr(found, "body", None)
    if body is None:
        return trafilatura.html2txt(page).replace(_BREAK, "\n\n").strip()
    for block in body.iter("p", "head", "item", "cell", "quote", "lb"):
        block.tail = _BREAK + (block.tail or "")
    paragraphs = (" ".join(part.split()) for part in "".join(body.itertext()).split(_BREAK))
    return "\n\n".join(filter(None, paragraphs))


def pdf_pages(data: bytes, name: str) -> list[str]:
    require("documents", "pypdfium2")
    import pypdfium2

    with _PDFIUM, reading_as("PDF", name), pypdfium2.PdfDocument(data) as pdf:
        pages = [page.get_textpage().get_text_range() for page in pdf]
    if not any(map(str.strip, pages)):
        fix = "If it is a scan, give it a text layer with an OCR program"
        raise FormatError("this PDF has no text", at=name, fix=fix)
    # U+FFFE stands for a hyphen that only breaks a word at the end of a line.
    return [page.replace("\r\n", "\n").replace("\ufffe", "") for page in pages]


def docx_text(data: bytes, name: str) -> str:
    """Keep the body's paragraphs, with those in tables and any tracked insertions."""
    require("documents", "docx")
    import docx

    with reading_as("DOCX", name):
        paragraphs = docx.Document(io.BytesIO(data)).element.xpath(".//w:p[not(ancestor::w:p)]")
        texts = (
            "".join(
                run.text for run in each.xpath(".//w:r[not(ancestor::w:moveFrom or ancestor::w:r)]")
            )
            for each in paragraphs
        )
        return "\n\n".join(filter(str.strip, texts))


def pdf_text(data: bytes, name: str) -> str:
    return "\n".join(pdf_pages(data, name))
