"""`syntagma search`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from syntagma.cli import options
from syntagma.cli.inputs import Searched
from syntagma.cli.output import say, write_all, written_rows
from syntagma.cli.signatures import Argument, Option, as_text
from syntagma.core.errors import ArgumentError

if TYPE_CHECKING:
    from syntagma.search import Hits, SearchIndex


class Method(StrEnum):
    bm25 = "bm25"
    lsi = "lsi"
    dense = "dense"
    hybrid = "hybrid"


def search(
    query: Annotated[
        str,
        Argument(
            metavar="QUERY", type=as_text, help="Plain text. If it starts with -, put -- before it."
        ),
    ],
    files: Annotated[
        list[str] | None,
        Argument(metavar="FILE...", help="Files, folders, URLs or an index; - or none for stdin."),
    ] = None,
    k: Annotated[
        int, Option("-k", "--limit", "--top", metavar="N", min=1, help="How many hits to show.")
    ] = 10,
    method: Annotated[Method, Option(help="The last two use a pretrained encoder.")] = Method.bm25,
    model: Annotated[
        str | None, Option(metavar="NAME", help="That encoder's name or folder.")
    ] = None,
    rerank: Annotated[
        bool, Option("--rerank", help="Order the best hits again with a cross-encoder.")
    ] = False,
    reranker: Annotated[
        str | None, Option(metavar="NAME", help="That cross-encoder's name or folder.")
    ] = None,
    links: Annotated[
        str | None,
        Option(metavar="FILE", help="Favour a high PageRank. Each row is a link: from, to."),
    ] = None,
    dictionary: Annotated[
        str | None,
        Option(metavar="FILE", help="Translate the query. Each row is a word and its translation."),
    ] = None,
    query_lang: Annotated[
        str | None,
        Option(metavar="L", type=as_text, help="The query's language, to look up inflected words."),
    ] = None,
    steps: Annotated[bool, Option("--steps", help="Show the parts of each score.")] = False,
    lang: Annotated[
        str | None, options.language("The documents' language. [default: as they read]")
    ] = None,
    column: options.Column = None,
    encoding: options.Encoding = None,
    form: Annotated[options.RowFormat | None, options.TABLE_FORMAT] = None,
    output: options.Output = None,
) -> None:
    """Rank documents by how well they match a query.

    \b
    Examples:
      syntagma search "heat transfer in slabs" papers/
      syntagma index papers/ -o papers.index --layers tokens
      syntagma search "why do wings stall?" papers.index --method hybrid -k 3
    """
    from syntagma.search import Dictionary, pagerank
    from syntagma.search.files import read_pairs
    from syntagma.search.storage import is_index

    if not query.strip():
        raise ArgumentError("the query is empty", fix="Give some words to look for")
    kind = form or options.format_of(output, options.RowFormat, "table")
    if files and is_index(Path(query)) and not Path(files[0]).exists():
        raise ArgumentError(
            "this is an index", at=query, fix="Give the query first, then the index"
        )
    words = Dictionary(read_pairs(dictionary, encoding), query_lang) if dictionary else None
    if words and words.translate(query) == Dictionary({}, query_lang).translate(query):
        say(f"No word of the query is in the first column of {dictionary}.")
    searched = Searched(files, output, links, dictionary)
    language = None if lang == "auto" else lang
    index = searched.index(language=language, column=column, encoding=encoding)
    how: dict[str, Any] = {"model": model, "rerank": reranker or rerank, "dictionary": words}
    if links:
        how["prior"] = pagerank(_links(read_pairs(links, encoding), index))
    if steps:
        parts = index.steps(query, k, method=method.value, **how)
        lines = written_rows(parts.header, parts, kind, parts.right, "No matches.")
    else:
        lines = _written(index.search(query, k, method=method.value, **how), kind)
    write_all(lines, output)
    searched.finish()


def _links(pairs: list[tuple[str, str]], index: "SearchIndex") -> list[Any]:
    """Name each end as the index does. The first row is a header if it names no document."""
    ids = {str(name): name for name in index}
    rows = pairs if ids.keys() & pairs[0] else pairs[1:]
    if unknown := {end for row in rows for end in row} - ids.keys():
        note = f"{len(unknown):,} of the linked ids are not in the index, such as {min(unknown)!r}."
        say(note)
    return [[ids.get(end, end) for end in row] for row in rows or pairs]


def _written(hits: "Hits", kind: str) -> Any:
    if kind == "table":
        rows = [(f"{hit.score:.4f}", str(hit.id), hit.snippet.line()) for hit in hits]
        return written_rows(["score", "id", "snippet"], rows, kind, [0], "No matches.")
    records = (
        (rank, hit.id, hit.score, hit.snippet.text, hit.snippet.start, hit.snippet.end)
        for rank, hit in enumerate(hits, 1)
    )
    return written_rows(["rank", "id", "score", "snippet", "start", "end"], records, kind)
