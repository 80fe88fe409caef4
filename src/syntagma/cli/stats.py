"""`syntagma stats`."""

import json
from enum import StrEnum
from itertools import chain, islice
from typing import Annotated

from syntagma.cli import options
from syntagma.cli.inputs import Files, Inputs
from syntagma.cli.output import write_all
from syntagma.cli.signatures import Option


class Format(StrEnum):
    table = "table"
    html = "html"
    json = "json"


def stats(
    files: Files = None,
    column: options.Column = None,
    top: Annotated[int, Option(metavar="N", min=1, help="The length of each list.")] = 20,
    form: Annotated[Format | None, options.TABLE_FORMAT] = None,
    lang: options.Lang = None,
    model: options.Model = None,
    encoding: options.Encoding = None,
    output: options.Output = None,
) -> None:
    """Profile a corpus: sizes, diversity, readability, frequent words and collocations.

    \b
    Examples:
      syntagma stats novels/
      syntagma stats reviews.csv --column review -o profile.html
    """
    from syntagma.text import Profile

    inputs, kind = Inputs(files, output, model), form or options.format_of(output, Format, "table")
    pipeline = options.load_pipeline(lang, model, "tokens", 1)
    with inputs.reading() as watching:
        docs = pipeline.read_corpus(*inputs.paths, column=column, encoding=encoding, **watching)
        docs = inputs.unless_all_skipped(docs)
        first = list(islice(docs, 1))
        is_english = all((doc.lang or pipeline.lang) == "en" for doc in first)
        profile = Profile(chain(first, docs), top=top, is_english=is_english)
        text = (
            json.dumps(profile.to_dict(), ensure_ascii=False) if kind == "json" else repr(profile)
        )
    write_all([profile.to_html() if kind == "html" else f"{text}\n"], output)
    inputs.finish()
