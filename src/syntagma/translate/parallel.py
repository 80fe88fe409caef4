"""Reading sentences and their translations: a file for each language, or a table."""

import csv
import io
import json
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from syntagma.classify.language_names import identifier, known_code
from syntagma.core.documents.records import quotes_are_text
from syntagma.core.errors import ArgumentError, FormatError
from syntagma.core.reading import ending_of, find_files, read_text, source_name
from syntagma.core.writing import StrPath
from syntagma.translate import languages

_TABLES = ("tsv", "csv", "tab", "jsonl", "ndjson")
_HEADINGS = frozenset(
    "source target src tgt trg text sentence original translation reference input output id".split()
)
_SAMPLE = 200  # Rows.


class _Column(NamedTuple):
    name: str
    cells: Sequence[str]

    def sample(self) -> list[str]:
        filled = [cell for cell in self.cells if cell]
        return filled[:: len(filled) // _SAMPLE + 1]

    def is_text(self, may_be_label: bool) -> bool:
        """Numbers, identifiers and labels are not."""
        sample = self.sample()
        worded = [cell for cell in sample if " " in cell or not any(map(str.isdigit, cell))]
        is_label = 4 * len({*sample}) <= len(sample) and not any(" " in cell for cell in sample)
        return 2 * len(worded) > len(sample) and not (may_be_label and is_label)


def read_parallel(
    *paths: StrPath,
    source: str | None = None,
    target: str | None = None,
    encoding: str | None = None,
) -> list[tuple[str, str]]:
    """Return the pairs in tables, or in files that have a language each and a sentence a line.

    `source` and `target` choose columns or files by heading, by number or by language. Without
    them there must be two that hold text, and the first is the source.
    """
    files = find_files(paths)
    if not files:
        raise ArgumentError("there is nothing to read", fix="Name a table, or two files")
    texts = [(source_name(file), read_text(file, encoding)) for file in files]
    endings = [*map(ending_of, files)]
    if len(files) > 1 and not all(
        end in _TABLES or _is_tabbed(text) for end, (_, text) in zip(endings, texts, strict=True)
    ):
        tables = [(", ".join(name for name, _ in texts), _side_by_side(texts))]
    else:
        tables = [
            (name, _columns(_rows(text, end, name), name, (source, target)))
            for end, (name, text) in zip(endings, texts, strict=True)
        ]
    pairs, usual = [], [("source", "target"), ("src", "tgt"), ("src", "trg")]
    for name, columns in tables:
        headings = {column.name.casefold() for column in columns}
        named = [pair for pair in usual if headings >= {*pair} and not (source or target)]
        first, second = _chosen(columns, [*named[0]] if named else [source, target], name)
        if first.name and second.name:  # The next table may have them the other way round.
            usual.insert(0, (first.name.casefold(), second.name.casefold()))
        pairs += [(a, b) for a, b in zip(first.cells, second.cells, strict=True) if a or b]
    return pairs


def _side_by_side(texts: list[tuple[str, str]]) -> list[_Column]:
    sides = [[line.strip() for line in text.rstrip().split("\n")] for _, text in texts]
    filled = [[*filter(None, lines)] for lines in sides]
    for lines in sides, filled:
        if len({*map(len, lines)}) == 1:
            return [_Column(name, own) for (name, _), own in zip(texts, lines, strict=True)]
    counts = [f"{name} has {len(own):,}" for (name, _), own in zip(texts, sides, strict=True)]
    cause = f"the files differ in their number of lines: {' and '.join(counts)}"
    raise FormatError(cause, fix="Put each sentence on the same line as its translation")


def _is_tabbed(text: str, separator: str = "\t") -> bool:
    lines = [line for line in text[:100_000].split("\n") if line.strip()]
    return 2 * sum(separator in line for line in lines) > len(lines)


def _rows(text: str, ending: str, name: str) -> list[list[str]]:
    def reader(separator: str, text: str = text, strict: bool = True) -> Any:
        spaced = separator != "\t"
        return csv.reader(
            io.StringIO(text), delimiter=separator, strict=strict, skipinitialspace=spaced
        )

    def regularity(separator: str) -> int:
        widths = Counter(len(row) for row in reader(separator, text[:100_000], False) if row[1:])
        return max(widths.values(), default=0)

    if ending in ("jsonl", "ndjson"):
        return _json_rows(text, name)
    if _is_tabbed(text, " ||| "):
        return [line.split("|||") for line in text.split("\n")]
    csv.field_size_limit(2**31 - 1)
    if _is_tabbed(text) or ending not in (*_TABLES, ""):
        if quotes_are_text(reader("\t")):
            return [line.split("\t") for line in text.split("\n")]
        return list(reader("\t"))
    rows = reader(max("\t;,|", key=regularity))
    try:
        return list(rows)
    except csv.Error as error:
        fix = 'Close each quote, and write a quote inside a cell as ""'
        raise FormatError(
            "the quotes do not pair", at=f"{name}:{rows.line_num}", fix=fix
        ) from error


def _json_rows(text: str, name: str) -> list[list[str]]:
    rows: list[list[str]] = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if record := line.strip() and json.loads(line):
                cells = inner if isinstance(inner := record.get("translation"), dict) else record
                rows = rows or [[*cells]]
                rows.append([str(cells.get(key) or "") for key in rows[0]])
        except (ValueError, AttributeError, RecursionError) as error:
            raise FormatError("this is not a JSON object", at=f"{name}:{number}") from error
    return rows


def _columns(rows: list[list[str]], name: str, wanted: Sequence[str | None]) -> list[_Column]:
    numbered = [
        (n, [*map(str.strip, row)]) for n, row in enumerate(rows, 1) if "".join(row).strip()
    ]
    widths = Counter(len(row) for _, row in numbered)
    width = max(widths, key=lambda each: (widths[each], each), default=0)
    if width < 2:
        fix = "Name two files, or a table with a sentence and its translation in each row"
        raise FormatError("it has only one column" if width else "it is empty", at=name, fix=fix)
    while numbered[1:] and sum(map(bool, numbered[0][1])) < 2:  # A title.
        del numbered[0]
    for number, row in numbered:
        if any(row[width:]):
            cause = f"this row has {len(row)} cells, but most have {width}"
            raise FormatError(
                cause, at=f"{name}:{number}", fix="Put a cell with separators in quotes"
            )
    columns = [*zip(*([*row, *[""] * width][:width] for _, row in numbered), strict=True)]
    asked = {each.casefold() for each in wanted if each and not each.isdecimal()}

    def is_heading(top: str, *others: str) -> bool:
        words = top.casefold().replace("_", " ").split()
        named = sum(word in _HEADINGS or bool(known_code(word)) for word in words)
        return (top.casefold() in asked or 0 < len(words) <= 2 * named) and top not in others[:50]

    headings = [is_heading(*cells[:51]) for cells in columns]
    is_short = all(len(cells[0].split()) <= 3 for cells in columns)
    if is_short and 2 * sum(headings) >= min(width, 4):
        return [_Column(cells[0], cells[1:]) for cells in columns]
    return [_Column("", cells) for cells in columns]


def _chosen(columns: list[_Column], wanted: list[str | None], place: str) -> list[_Column]:
    texts = [i for i, column in enumerate(columns) if column.is_text(len(columns) > 2)]
    if len(texts) < 2:
        fix = "Each row needs a sentence and its translation"
        raise FormatError("it has fewer than two columns of text", at=place, fix=fix)
    samples = {i: "\n".join(columns[i].sample()) for i in texts}

    def find(name: str) -> int | None:
        code = known_code(name)
        for i, column in enumerate(columns):
            if name.casefold() == column.name.casefold() or (
                code and code in map(known_code, (column.name, ending_of(column.name)))
            ):
                return i
        if name.isdecimal() and 0 < int(name) <= len(columns):
            return int(name) - 1
        odds = {i: languages.odds_of(code, sample) for i, sample in samples.items()}
        fitting = [i for i in texts if code and languages.may_be(code, samples[i])]
        if len(fitting) == 1 or (fitting and len(texts) > 2):
            return max(fitting, key=odds.__getitem__)
        # It may be a language that we cannot tell, or there may be too little text to tell it by.
        if len(texts) == 2 and not name.isdecimal() and (fitting or not code):
            return None
        raise ArgumentError(f"no column is {name!r}", at=place, fix=advice())

    def advice() -> str:
        found = {i: identifier().identify(samples[i]) for i in texts}
        listed = ", ".join(f"{i + 1} ({columns[i].name or found[i]})" for i in texts)
        return f"Choose with --from and --to, or source= and target= in Python: {listed}"

    found = [None if name is None else find(str(name)) for name in wanted]
    free = [i for i in texts if i not in found]
    if None in found and len(free) != found.count(None):
        raise ArgumentError(f"it has {len(texts)} columns of text", at=place, fix=advice())
    first, second = (free.pop(0) if i is None else i for i in found)
    if first == second:
        raise ArgumentError("the source and the target are the same column", at=place, fix=advice())
    return [columns[first], columns[second]]
