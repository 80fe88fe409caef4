"""Files in the Analyse view: the text of an upload, and an analysis to download."""

import codecs
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from syntagma import doc
from syntagma.core.documents import documents_in
from syntagma.core.drawing import printable
from syntagma.core.errors import LimitError
from syntagma.core.rows import csv_lines
from syntagma.doc import records
from syntagma.doc.formats import WRITERS
from syntagma.workbench import limits
from syntagma.workbench.analysis import SAMPLE, AnalyzeRequest, analysed, pipeline_for
from syntagma.workbench.messages import Answer, Name, Reply, Request, encoded, example

FILES = {
    "conllu": ("conllu", "text/plain"),
    "jsonl": ("jsonl", "application/jsonl"),
    "csv": ("csv", "text/csv"),
    "html": ("html", "text/html"),
    "brackets": ("mrg", "text/plain"),
    "table": ("txt", "text/plain"),
}

if TYPE_CHECKING:
    Format = str
else:
    Format = Literal[*FILES]


class ExportRequest(AnalyzeRequest):
    model_config = example(text=SAMPLE, format="conllu")

    format: Format = "conllu"


def export(request: ExportRequest) -> Reply:
    """Analyse a text, and get the result as a file."""
    needed = {"brackets": ["constituents"], "html": ["entities", "dependencies"]}
    asked = ["default"] if request.layers is None else request.layers
    pipeline = pipeline_for(request.language(), [*asked, *needed.get(request.format, [])])
    document = analysed(pipeline, request.text, request.pretokenized)
    if request.format == "csv":  # Without the mark, Excel reads it as Windows-1252.
        body = codecs.BOM_UTF8 + encoded("".join(_csv(document)))
    else:
        body = encoded("".join(WRITERS[request.format]([document])))
    suffix, media_type = FILES[request.format]
    attached = {"content-disposition": f'attachment; filename="analysis.{suffix}"'}
    return Reply(body, 200, media_type, attached)


def _csv(document: doc.Doc) -> Iterator[str]:
    table = records.word_table(document.columns, 0, len(document.sentences))
    numbers = [each.number + 1 for each in document.sentences for _ in range(len(each))]
    rows = zip(numbers, *table.values(), strict=True)
    return csv_lines(["sentence", *table], (["" if x is None else x for x in row] for row in rows))


class Upload(Request):
    name: Annotated[str, Field(max_length=1000)] = "upload.txt"
    """Its ending tells the format. It is never opened."""
    column: Name | None = None
    """The column of a table that has the text. By default it is found."""
    encoding: Annotated[str, Field(max_length=40, pattern=r"^[A-Za-z0-9_ -]*$")] | None = None


class FileText(Answer):
    text: str
    documents: int
    """How many were joined, such as the rows of a table."""


def read(upload: Upload, data: bytes) -> FileText:
    name = printable(upload.name).replace("\\", "/").rpartition("/")[2]
    pieces, size, count = [], 0, 0
    for each in documents_in(data, name, column=upload.column, encoding=upload.encoding):
        pieces.append("\n\n" * bool(count))
        size, count = size + len(pieces[-1]), count + 1
        for chunk in each.chunks:
            pieces.append(chunk)
            if (size := size + len(chunk)) > limits.TEXT:
                cause = f"this file has over {limits.TEXT:,} characters"
                raise LimitError(cause, at=name, fix="Give it to `syntagma analyze`")
        if each.is_conllu:
            pieces = [doc.Doc.from_conllu("".join(pieces)).text]
    whole = "".join(pieces).encode("utf-16", "surrogatepass")  # No request may hold a lone one.
    return FileText(text=whole.decode("utf-16", "replace"), documents=count)
