"""Telling a file's notation from how it begins, since courses give them all sorts of names."""

import re

from syntagma.core.errors import FormatError
from syntagma.core.reading import ending_of, read_text, source_name
from syntagma.core.writing import StrPath
from syntagma.fst.att import read_att
from syntagma.fst.expressions import Definitions, read_expression
from syntagma.fst.lexc import read_lexc
from syntagma.fst.net import Net
from syntagma.fst.scripts import Script
from syntagma.fst.tokens import BLANK

_START = re.compile(
    rf"(?>{BLANK.pattern})(?:(?P<att>\d+[ \t]+\d+[ \t])"
    r"|(?P<lexc>(?i:Multichar_Symbols|LEXICON|Definitions)\s)"
    r"|(?P<twolc>Alphabet\s)"
    r"|(?P<script>(?:def|define|regex|read|source|clear|set|echo)\b))"
)


def read_file(path: StrPath, definitions: Definitions, encoding: str | None) -> Net:
    text, source = read_text(path, encoding), source_name(path)
    kind = match.lastgroup if (match := _START.match(text)) else ending_of(path)
    if kind in ("twolc", "twol"):
        raise FormatError("these are two-level rules", at=source, fix="Use TwoLevelRules.read")
    if kind == "att":
        return read_att(text, source)
    if kind == "lexc":
        return read_lexc(text, source, definitions)
    if kind in ("script", "foma", "xfst"):
        return Script(definitions).result(text, source)
    return read_expression(text, source, definitions)
