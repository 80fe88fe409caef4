"""The pipeline's dates and quantities, with their values."""

from functools import partial

from syntagma.core.errors import FormatError
from syntagma.core.rows import Rows
from syntagma.extract.dates import Reference, normalize_date, settings
from syntagma.extract.found import Found, read_at
from syntagma.extract.parses import Text, analysed, columns_of
from syntagma.extract.quantities import find_quantities, normalize_quantity


def values(text: Text, *, reference: Reference = None, order: str | None = None) -> Rows[Found]:
    """Return the value of each DATE, TIME, MONEY, PERCENT and NUMBER entity, with any unit.

    >>> [str(each.value) for each in values("In 2019 she ran 42 km for $5,000.")]
    ['2019', '42 km', '5000 USD']
    """
    reference, order = settings(reference, order)
    span = analysed(text)
    source = columns_of(span).text
    read_date = partial(normalize_date, reference=reference, order=order)
    results: list[Found] = []
    for entity in span.entities:
        start, end = entity.start, entity.end
        if results and start < results[-1].end:
            continue
        if entity.label in ("DATE", "TIME"):
            result = read_at(source, start, end, read_date)
            if result.problem and _is_duration(entity.text):
                result = read_at(source, start, end, normalize_quantity)
            results.append(result)
        elif entity.label in ("MONEY", "PERCENT", "NUMBER"):
            opening = start - 8 * (source[max(0, start - 8) : start].lower() == "between ")
            whole = next(iter(find_quantities(source[opening : end + 60])), None)
            if whole and whole.start + opening <= start and whole.end + opening >= end:
                start, end = whole.start + opening, whole.end + opening
            results.append(read_at(source, start, end, normalize_quantity))
    return Rows(Found._fields, results)


def _is_duration(text: str) -> bool:
    try:
        return normalize_quantity(text).kind in ("duration", "calendar")
    except FormatError:
        return False
