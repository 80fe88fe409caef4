"""What the driver hands to workers, and what comes back. Each item has its document's id."""

import re
from functools import cache
from importlib.metadata import version
from typing import NamedTuple, Self

from syntagma.core.checks import require
from syntagma.core.errors import LanguageWarning, SyntagmaError
from syntagma.pipeline.pieces import Piece

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")  # In a library's message, it differs from run to run.
_EXTRACTORS = {
    "pdf": ("pypdfium2", "pypdfium2"),
    "docx": ("docx", "python-docx"),
    **dict.fromkeys(["md", "markdown"], ("markdown_it", "markdown-it-py")),
    **dict.fromkeys(["html", "htm", "xhtml"], ("trafilatura", "trafilatura")),
}


class Text(NamedTuple):
    id: int
    source: str
    text: str
    metadata: dict[str, str]


class Part(NamedTuple):
    """A piece of a document that is long enough to be shared out."""

    id: int
    source: str
    piece: Piece


class Packed(NamedTuple):
    """A file such as a PDF. Getting its text is slow and may crash, so a worker does it."""

    id: int
    source: str
    data: bytes
    kind: str
    extractor: str


class Failure(NamedTuple):
    id: int
    source: str
    reason: str
    offset: int | None = None  # If only a part of the document is lost.

    @classmethod
    def of(cls, number: int, error: SyntagmaError) -> Self:
        return cls(number, error.at or "", str(error).removeprefix(f"{error.at}: "))

    def record(self) -> dict[str, object]:
        place = {} if self.offset is None else {"text_offset": self.offset}
        reason = _ADDRESS.sub("", self.reason)
        return {"doc_id": self.id, "source": self.source, **place, "reason": reason}


Item = Text | Part | Packed | Failure


class Shard(NamedTuple):
    content: bytes  # Empty if no document is left.
    documents: int
    tokens: int
    failures: list[Failure]
    warnings: list[LanguageWarning]


@cache
def extractor_of(kind: str) -> str:
    """Return the library, with its version, that gets the text from a kind of file here."""
    module, library = _EXTRACTORS[kind]
    require("documents", module)
    return f"{library} {version(library)}"
