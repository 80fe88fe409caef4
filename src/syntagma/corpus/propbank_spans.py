"""PropBank's release files: a word on each line, and a column of brackets for each predicate."""

import re

from syntagma.core.errors import FormatError
from syntagma.core.reading import read_text, source_name
from syntagma.core.strings import Labels
from syntagma.core.writing import StrPath
from syntagma.doc import Doc
from syntagma.doc.columns import Columns
from syntagma.doc.words import given_sentences

_WORD, _ROLESET, _ARGUMENTS = 3, 7, 8
_BRACKET = re.compile(r"(?:\(([^()*:,]+))?\*(\))?")


def read_roles(path: StrPath, encoding: str | None = None) -> Doc:
    """Read a file's words and predicates. An argument's `role` is the same as its `label`.

    The columns are file, sentence, word number, word, tag, parse, frame and roleset, and then
    one for each predicate. Tags and parses are left out.
    """
    return Doc(parse(read_text(path, encoding), source_name(path)))


def parse(content: str, source: str) -> Columns:
    sentences, rolesets, arguments = [], [], []
    rows: list[list[str]] = []
    for number, line in enumerate([*content.splitlines(), ""], 1):
        if line.strip() and not line.startswith("#"):
            rows.append(line.split())
        elif rows and not line.strip():
            try:
                arguments += _arguments(rows)
            except (ValueError, IndexError):
                cause = "the sentence that ends here lacks a column of brackets for some predicate"
                raise FormatError(cause, at=f"{source}:{number - 1}") from None
            sentences.append([row[_WORD] for row in rows])
            rolesets += [row[_ROLESET].strip("-") for row in rows]
            rows = []
    text, words = given_sentences(sentences)
    labels = {"roleset": Labels.of(rolesets), "arguments": Labels.of(arguments)}
    return Columns(text, words, words.marks.nonzero()[0].astype("int32"), labels)


def _arguments(rows: list[list[str]]) -> list[str]:
    result = [""] * len(rows)
    predicates = [word for word, row in enumerate(rows) if row[_ROLESET] != "-"]
    for column, predicate in enumerate(predicates, _ARGUMENTS):
        found, label, first = [], "", 0
        for number, row in enumerate(rows, 1):
            if not (bracket := _BRACKET.fullmatch(row[column])):
                raise ValueError(row[column])
            label, first = (bracket[1], number) if bracket[1] else (label, first)
            if bracket[2] and label not in ("", "V", "C-V"):
                found.append(f"{first}-{number}:{label}:{label}")
        result[predicate] = ",".join(found)
    return result
