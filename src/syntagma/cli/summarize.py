"""`syntagma summarize`."""

import json
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain
from typing import TYPE_CHECKING, Annotated, Any

from syntagma.cli import options
from syntagma.cli.inputs import Files, Inputs
from syntagma.cli.output import say, write_all, written_rows
from syntagma.cli.signatures import Option
from syntagma.core.errors import ArgumentError, FormatError, LanguageError

if TYPE_CHECKING:
    from syntagma.summarize import Summary


class Format(StrEnum):
    text = "text"
    table = "table"
    jsonl = "jsonl"
    csv = "csv"


class Method(StrEnum):
    textrank = "textrank"
    lsa = "lsa"
    abstractive = "abstractive"


def summarize(
    files: Files = None,
    sentences: Annotated[
        int | None,
        Option("--sentences", "-n", metavar="N", help="How many. [default: a fifth, up to 10]"),
    ] = None,
    ratio: Annotated[
        float | None, Option(metavar="R", help="Or this share of the text, such as 0.1.")
    ] = None,
    words: Annotated[int | None, Option(metavar="N", help="Or at most this many words.")] = None,
    method: Annotated[Method | None, Option(help="[default: textrank]")] = None,
    model: Annotated[
        str | None,
        Option(metavar="NAME", help="A hub's model or a folder, which writes in its own words."),
    ] = None,
    diversity: Annotated[
        float, Option(metavar="D", help="What a sentence loses by repeating another: 0 to 0.9.")
    ] = 0.3,
    lang: Annotated[str | None, options.language("[default: detected in each document]")] = None,
    form: Annotated[Format | None, options.TEXT_FORMAT] = None,
    column: options.Column = None,
    encoding: options.Encoding = None,
    output: options.Output = None,
) -> None:
    """Summarise each document by its own best sentences, or with a pretrained model.

    \b
    Examples:
      syntagma summarize report.pdf -n 5
      syntagma summarize berita/ --method lsa --words 60 -o summaries.csv
      syntagma summarize article.txt --model google-t5/t5-small
    """
    inputs = Inputs(files, output)
    chosen = form or options.format_of(output, Format, "text")
    from syntagma.doc.document import Doc, with_treebanks
    from syntagma.summarize import api, reading

    api.check_settings(sentences, ratio, words, method, diversity, model)
    reading.language_of("", lang)
    settings: Any = {"ratio": ratio, "words": words, "method": method, "model": model}

    def summaries(watching: dict[str, Any]) -> Iterator[tuple[str, "Summary"]]:
        is_empty = True
        for each in with_treebanks(*inputs.paths, column=column, encoding=encoding, **watching):
            source, text = each.source or "", each.text if isinstance(each, Doc) else each.read()
            if not text.strip():
                continue
            is_empty = False
            try:
                yield (
                    source,
                    api.summarize(text, sentences, language=lang, diversity=diversity, **settings),
                )
            except LanguageError as error:
                watching["on_error"](LanguageError(str(error), at=source))
            except ArgumentError as error:
                raise ArgumentError(error.cause, at=source, fix=error.fix) from None
        if is_empty:
            inputs.finish()
            raise FormatError("there is no text to summarise")

    with inputs.reading(streaming=True) as watching:
        write_all(_written(inputs.unless_all_skipped(summaries(watching)), chosen), output)
    inputs.finish()


def _written(summaries: Iterable[tuple[str, "Summary"]], form: str) -> Iterator[str]:
    if form == "text":
        yield from _paragraphs(iter(summaries))
    elif form == "jsonl":
        for source, each in summaries:
            record = {"source": source, "language": each.language, "method": each.method}
            found = {"summary": each.text, "sentences": [own._asdict() for own in each.sentences]}
            yield json.dumps(record | found, ensure_ascii=False) + "\n"
    elif form == "csv":
        rows: Any = ((source, each.language, each.text) for source, each in summaries)
        yield from written_rows(["source", "language", "summary"], rows, form)
    else:
        rows = (
            (source, each.language, *figures, " ".join(text.split()))
            for source, each in summaries
            for text, *figures in _records(each)
        )
        header = ["source", "language", "number", "start", "end", "score", "text"]
        yield from written_rows(header, rows, form)


def _records(summary: "Summary") -> list[Any]:
    return [*summary.sentences] or [(summary.text, "", "", "", "")]


def _paragraphs(summaries: Iterator[tuple[str, "Summary"]]) -> Iterator[str]:
    """One document's summary stands alone, with its language on standard error."""
    first, second = next(summaries), next(summaries, None)
    if second is None:
        say(f"Language: {first[1].language_name}")
        yield f"{first[1]}\n"
        return
    for number, (source, each) in enumerate(chain([first, second], summaries)):
        yield "\n" * bool(number) + f"{source} ({each.language_name})\n{each}\n"
