"""Texts with their classes, from the files in which people keep them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from syntagma.core.documents import Document, read_documents
from syntagma.core.documents.records import LABEL_NAMES
from syntagma.core.errors import FormatError, choices
from syntagma.core.reading import ending_of, find_files, read_text, source_name
from syntagma.core.writing import StrPath

_TABLES = "csv tsv xlsx xlsm xls ods jsonl ndjson".split()
_FASTTEXT = re.compile(r"__label__(\S+)\s(.*)")
_NEEDLESS_END = re.compile(r"\A(-?\d+)\.0\Z|(?<=[^\W\d])\.\Z")


def read_labelled(
    *paths: StrPath,
    column: str | None = None,
    label: str | None = None,
    encoding: str | None = None,
) -> list[tuple[str, str]]:
    """Read (text, label) pairs from tables, or from a folder that has a folder for each class.

    `column` and `label` are the names of two columns, or their numbers where there is no header.
    A text file has a label, a tab and a text on each line, or is in fastText's format. Labels that
    differ only in letter case, Unicode form or a final full stop are one.
    """
    pairs: list[tuple[str, str]] = []
    for path in paths:
        for file in find_files([path]):
            above = Path(file).relative_to(path).parts[:-1] if Path(path).is_dir() else ()
            if ending_of(file) in _TABLES:
                rows = [*read_documents(file, column=column, any_column=True, encoding=encoding)]
                pairs += _of_table(rows, label, source_name(file))
            elif above:
                pairs += (
                    (each.read(), above[0]) for each in read_documents(file, encoding=encoding)
                )
            elif not (Path(path).is_dir() and any(map(Path.is_dir, Path(path).iterdir()))):
                pairs += _of_lines(read_text(file, encoding), source_name(file))
    if not pairs:
        raise FormatError("there are no texts in it", at=source_name(paths[0]) if paths else None)
    names = [name for name, _ in Counter(name for _, name in pairs).most_common()]
    usual: dict[str, str] = {}
    spellings = {name: usual.setdefault(label_key(name), name) for name in names}
    return [(text, spellings[name]) for text, name in pairs]


def _of_table(rows: Sequence[Document], label: str | None, place: str) -> Iterator[tuple[str, str]]:
    filled = Counter(name for row in rows for name in row.metadata)
    names = [name for name in filled if name.casefold() == (label or "").strip().casefold()]
    if label is None:
        usual = [name for name in filled if 2 * filled[name] > len(rows)]
        names = [name for name in filled if name.casefold() in LABEL_NAMES] or usual
        is_named = len(names) == 1 and names[0].casefold() in LABEL_NAMES
        if len(names) > 1 or (len(rows) > 3 and not is_named):  # Identifiers are no classes.
            names = [n for n in names if len({row.metadata.get(n) for row in rows}) < len(rows)]
    if rows and len(names) != 1:
        if label is not None and filled:
            raise FormatError(f"there is no column {label!r}", at=place, fix=choices(label, filled))
        fix = f"Name it with --label, or label= in Python: {', '.join(filled)}" if filled else None
        raise FormatError("it is not clear which column has the labels", at=place, fix=fix)
    for row in rows:
        if names[0] not in row.metadata:
            raise FormatError("this row has no label", at=row.source, fix="Add one, or delete it")
        yield row.read(), row.metadata[names[0]]


def _of_lines(text: str, place: str) -> Iterator[tuple[str, str]]:
    rows: list[list[str]] = []
    marked: dict[int, tuple[str, str]] = {}  # fastText's lines, by their row.
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if match := _FASTTEXT.fullmatch(line):
            if "__label__" in match[2]:
                fix = "Give each text one"
                raise FormatError("this line has several labels", at=f"{place}:{number}", fix=fix)
            marked[len(rows)] = match[2], match[1]
            rows.append([])
        elif "\t" in line:
            rows.append(line.split("\t"))
        elif line:
            fix = "Write a label, a tab and a text, or use a table or a folder for each class"
            raise FormatError("this line has no label", at=f"{place}:{number}", fix=fix)
    tabbed = [row for row in rows if row]
    if tabbed and min(map(len, tabbed)) > 2:
        fix = "End its name in .tsv, so that its columns can be chosen"
        raise FormatError("it has more columns than a label and a text", at=place, fix=fix)
    is_last = _variety([row[-1] for row in tabbed]) < _variety([row[0] for row in tabbed])
    for number, row in enumerate(rows):
        if not row:
            yield marked[number]
            continue
        label, cells = (row[-1], row[:-1]) if is_last else (row[0], row[1:])
        is_heading = label.strip().lower() in LABEL_NAMES and len(" ".join(cells).split()) == 1
        if number or not is_heading:
            yield "\t".join(cells).strip(), label.strip()


def _variety(cells: list[str]) -> tuple[int, int]:
    """Labels recur, and are shorter than texts."""
    return len(set(cells)), sum(map(len, cells))


def label_key(label: str) -> str:
    """Return what the spellings of one label share. A spreadsheet may write 1 as 1.0."""
    return _NEEDLESS_END.sub(r"\1", unicodedata.normalize("NFKC", label)).casefold()
