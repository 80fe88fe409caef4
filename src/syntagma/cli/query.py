"""`syntagma query`."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any

from syntagma.cli import options
from syntagma.cli.output import say, write_all, written_rows
from syntagma.cli.signatures import Argument, Option, as_text
from syntagma.core.errors import ArgumentError
from syntagma.core.rows import Rows

if TYPE_CHECKING:
    from syntagma.query import Hits

_NONE = "No matches."


def query(
    folder: Annotated[str, Argument(metavar="DIR", help="An index from `syntagma index`.")],
    pattern: Annotated[
        str, Argument(metavar="PATTERN", type=as_text, help="Words, CQL or a dependency pattern.")
    ],
    where: Annotated[
        list[str] | None,
        Option(metavar="FIELD=VALUE", type=as_text, help="Only these documents. * is any text."),
    ] = None,
    count: Annotated[bool, Option("--count", help="Print only the number of matches.")] = False,
    by: Annotated[
        str | None,
        Option(
            *("--by", "--group-by"),
            metavar="NAME",
            type=as_text,
            help="Count by an attribute or a field.",
        ),
    ] = None,
    collocates: Annotated[bool, Option("--collocates", help="Rank the words nearby.")] = False,
    sketch: Annotated[bool, Option("--sketch", help="Rank words by grammatical relation.")] = False,
    window: Annotated[int, Option(metavar="N", help="Tokens on each side, for collocates.")] = 4,
    measure: Annotated[
        str, Option(metavar="NAME", help="likelihood_ratio, pmi, student_t, chi_sq or dice.")
    ] = "likelihood_ratio",
    context: Annotated[int, Option(metavar="N", min=0, help="Tokens on each side of a match.")] = 6,
    limit: Annotated[
        int | None, Option(metavar="N", min=1, help="Only N rows, or N for each relation.")
    ] = None,
    form: Annotated[options.RowFormat | None, options.TABLE_FORMAT] = None,
    output: options.Output = None,
) -> None:
    """Search an index by word, lemma, tag or syntax.

    \b
    Examples:
      syntagma query papers.index "white whale"
      syntagma query papers.index '[lemma="break"] []{0,3} [upos="NOUN"]' --count
      syntagma query papers.index '[lemma="break"] >obj []' --by lemma -o objects.csv
    """
    from syntagma.query import CorpusIndex
    from syntagma.query.company import strongest

    if count + collocates + sketch > 1 or (count and by):
        raise ArgumentError("these options ask for different results", fix="Give one of them")
    kind = form or options.format_of(output, options.RowFormat, "table")
    index = CorpusIndex(folder)
    hits = index.query(pattern, _filters(where or []))
    if count:
        write_all([f"{hits.count()}\n"], output)
    elif collocates or sketch or by:
        if collocates:
            rows: Rows[Any] = hits.collocates(window, by=by, measure=measure)
        else:
            rows = hits.sketch(by=by) if sketch else hits.frequencies(by or "")
        kept = strongest(rows, limit) if sketch else rows[:limit]
        write_all(written_rows(rows.header, kept, kind, rows.right, _NONE), output)
        _note(len(kept), len(rows))
    else:
        fields = [] if kind == "table" else [field for field in index.fields if field != "source"]
        header = ["left", "match", "right", "source"]
        header += [f"{field}_" if field in header else field for field in fields]
        write_all(
            written_rows(header, _lines(hits, fields, context, limit), kind, [0], _NONE), output
        )
        _note(limit or 0, hits.count() if limit else 0)


def _filters(conditions: list[str]) -> dict[str, list[str]]:
    filters: dict[str, list[str]] = {}
    for condition in conditions:
        field, sign, value = condition.partition("=")
        if not sign:
            raise ArgumentError(
                f"{condition!r} is not a filter", fix="Write it as in --where year=2020"
            )
        filters.setdefault(field.strip().casefold(), []).append(value.strip())
    return filters


def _lines(hits: "Hits", fields: list[str], context: int, limit: int | None) -> Iterator[list[str]]:
    for line in islice(hits.lines(context), limit):
        yield [*line[:4], *(line.metadata.get(field, "") for field in fields)]


def _note(shown: int, total: int) -> None:
    if shown < total:
        say(f"Showing {shown:,} of {total:,}.")
