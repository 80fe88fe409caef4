"""Telling a file's notation from how it begins, since courses give them all sorts of names."""

import re

from syntagma.core.errors import FormatError
from syntagma.core.reading import ending_of, read_text, source_name
from syntagma.core.writing import StrPath
from syntagma.fst.att import read_att
from syntagma.fst.expressions import LEXICON, RULES, Definitions, read_expression
from syntagma.fst.lexc import read_lexc
from syntagma.fst.machine import FST
from syntagma.fst.net import Net
from syntagma.fst.scripts import Script
from syntagma.fst.tokens import BLANK
from syntagma.fst.twolc import read_grammar
from syntagma.fst.twolevel import TwoLevelRules

_START = re.compile(
    rf"(?>{BLANK.pattern})(?:(?P<att>\d+[ \t]+\d+[ \t])"
    r"|(?P<lexc>(?i:Multichar_Symbols|LEXICON|Definitions)\s)"
    r"|(?P<twolc>Alphabet\s)"
    r"|(?P<script>(?:def|define|regex|read|source|clear|set|echo)\b))"
)


def _notation(text: str) -> str | None:
    return match.lastgroup if (match := _START.match(text)) else None


def read_file(path: StrPath, definitions: Definitions, encoding: str | None) -> Net:
    text, source = read_text(path, encoding), source_name(path)
    kind = _notation(text) or ending_of(path)
    if kind in ("twolc", "twol"):
        raise FormatError("these are two-level rules", at=source, fix="Use TwoLevelRules.read")
    return _compiled(text, source, kind, definitions)


def compile_sealed(rules: str, notation: str | None = None, lexicon: str = "") -> FST:
    """Compile a text in any of our notations, and refuse whatever in it would read a file.

    A `lexicon` in lexc is joined to two-level rules. Other rules know it as `Lexicon`.

    >>> compile_sealed("Lexicon .o. a -> o", lexicon="LEXICON Root cat # ;").generate("cat")
    ['cot']
    """
    known: Definitions = {"Lexicon": read_lexc(lexicon, LEXICON, {})} if lexicon.strip() else {}
    kind = notation or _notation(rules)
    if known and not notation and kind == "lexc":  # The rules begin by naming the lexicon.
        kind = None
    if kind != "twolc":
        return FST(_compiled(rules, RULES, kind, known))
    two_level = TwoLevelRules(read_grammar(rules, RULES))
    words = known.get("Lexicon")
    return (two_level.join(FST(words)) if isinstance(words, Net) else two_level).machine


def _compiled(text: str, source: str, kind: str | None, definitions: Definitions) -> Net:
    if kind == "att":
        return read_att(text, source)
    if kind == "lexc":
        return read_lexc(text, source, definitions)
    if kind in ("script", "foma", "xfst"):
        return Script(definitions).result(text, source)
    return read_expression(text, source, definitions)
