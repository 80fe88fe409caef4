"""`syntagma ask`."""

import json
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

from syntagma.cli import options
from syntagma.cli.inputs import Searched
from syntagma.cli.output import say, write_all, written_rows
from syntagma.cli.reading import starts_with
from syntagma.cli.signatures import Argument, Option, as_text
from syntagma.core.errors import ArgumentError, FormatError
from syntagma.core.phrasing import visible
from syntagma.core.writing import StrPath

if TYPE_CHECKING:
    from syntagma import qa

_SQLITE = b"SQLite format 3\0"


class Format(StrEnum):
    text = "text"
    json = "json"
    jsonl = "jsonl"
    csv = "csv"


def ask(
    question: Annotated[
        str, Argument(metavar="QUESTION", type=as_text, help="In quotation marks.")
    ],
    files: Annotated[
        list[str] | None,
        Argument(
            metavar="FILE...",
            help="Files, folders, URLs, an index or one SQLite file; - or none for stdin.",
        ),
    ] = None,
    model: Annotated[
        str | None, Option(metavar="NAME", help="A pretrained reader: a hub's model or a folder.")
    ] = None,
    k: Annotated[
        int, Option("-k", "--passages", metavar="N", min=1, help="How many passages to read.")
    ] = 5,
    guess: Annotated[
        bool, Option("--guess", help="Give the best candidate, however poor its evidence.")
    ] = False,
    steps: Annotated[bool, Option("--steps", help="Show how the answer was found.")] = False,
    sql: Annotated[bool, Option("--sql", help="Show the query to a database.")] = False,
    lexicon: Annotated[
        str | None, Option(metavar="FILE", help="More words for a database's things.")
    ] = None,
    column: options.Column = None,
    encoding: options.Encoding = None,
    form: Annotated[Format | None, options.TEXT_FORMAT] = None,
    output: options.Output = None,
) -> None:
    """Answer a question from documents, with the source, or from an SQLite file.

    \b
    Examples:
      syntagma ask "Where did the man kick a ball?" story.txt
      syntagma ask "Who founded the firm?" reports/ --format json
      syntagma ask "Who won?" news.index --model deepset/roberta-base-squad2
      syntagma ask "Which engineers earn more than 90,000?" company.db --sql
    """
    kind = form or options.format_of(output, Format, "text")
    searched = Searched(files, output, lexicon)
    if databases := [path for path in searched.paths if starts_with(path, _SQLITE)]:
        if len(searched.paths) + len(searched.indexes) > 1:
            fix = "Name it alone, or name only the documents"
            raise ArgumentError(
                "a database cannot be asked with other files", at=databases[0], fix=fix
            )
        if model or guess:
            raise ArgumentError("--model and --guess are for documents, and this is a database")
        write_all(
            _from_database(question, databases[0], lexicon, kind, sql=sql, steps=steps), output
        )
        return
    if sql or lexicon:
        raise ArgumentError("--sql and --lexicon are for a database", fix="Name an SQLite file")
    from syntagma.qa import api

    api.checked(question, k, model)
    index = searched.index(column=column, encoding=encoding)
    if not any(text.strip() for _, text in index.items()):
        searched.finish()
        raise FormatError("the input has no text", fix="Check the files, and --column for a table")
    found = api.ask(question, index, model=model, k=k, guess=guess)
    if steps:
        say(found.steps)
    write_all(_written(question, found, kind), output)
    searched.finish()


def _line(text: object) -> str:
    return visible(" ".join(str(text).split()))


def _written(question: str, found: "qa.Answer", kind: str) -> Iterable[str]:
    record = {"question": question, **found.record()}
    if kind == "csv":
        return written_rows([*record], [["" if v is None else v for v in record.values()]], kind)
    if kind != "text":
        return [json.dumps(record, ensure_ascii=False) + "\n"]
    if not found.found:
        return [f"No answer found: {_line(found.reason)}.\n"]
    place = f"{_line(found.source)}, characters {found.start}-{found.end}"
    return [f"{_line(found)}\n  {place}: {_line(found.sentence)}\n"]


def _from_database(
    question: str, path: StrPath, lexicon: str | None, kind: str, *, sql: bool, steps: bool
) -> Iterator[str]:
    from syntagma.sem import Database

    found = Database(path, lexicon).ask(question)
    if steps:
        say(found.steps)
    if sql and kind != "json":
        query = found.sql + f"  -- {found.parameters}" * bool(found.parameters)
        if kind == "text":
            yield f"{query}\n\n"
        else:
            say(query)
    rows: list[Any] = [[v.hex() if isinstance(v, bytes) else v for v in row] for row in found.rows]
    if kind == "json":
        record = {"question": question, "source": str(path), "columns": found.columns, "rows": rows}
        query_of = {"truth": found.truth, "sql": found.sql, "parameters": found.parameters}
        yield json.dumps(record | query_of, ensure_ascii=False) + "\n"
    elif kind == "jsonl":
        yield from written_rows(found.columns, rows, kind)
    else:
        yield found.to_csv() if kind == "csv" else f"{found!r}\n"
