"""The tokens of xfst's regular expressions."""

import re
from typing import NamedTuple

from syntagma.core.cursor import Cursor

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_OPERATORS = r"""
    (@->) (->@) (@>) (>@) (<->) (->) (<-) <-> @-> ->@ @> >@ -> <- => <> || // \\ \/ ,, ... [..]
    .#. .o. .O. .x. .P. .p. ./. .u .l .i .r .1 .2 .f $. $? [. .] [ ] ( ) | & - ~ \ $ * + : ? / , _
    ; < > `
""".split()
_ALIASES = dict(
    pair.split("=", 1)
    for pair in """
        →=-> (→)=(->) ←=<- ↔=<-> ⇒==> ∘=.o. ×=.x. ∪=| ∨=| ∩=& ∧=& ¬=~ ∥=<> ≺=< ≻=>
        ⁻¹=.i ₁=.u ₂=.l .1=.u .2=.l Σ=? ε=0 ∅=∅
    """.split()
)
# Σ and ε are operators only where they stand alone, so that Greek words can be written.
_RESERVED = r"""\s!"#$%&()*+,\-./:;<>?\[\\\]^_`{|}~→←↔⇒∘×∪∨∩∧¬∥≺≻⁻₁₂∅"""
NAME = rf"(?:%[\s\S]|(?!=>|@-?>)[^{_RESERVED}])+"
_SIGNS = sorted({*_OPERATORS, *_ALIASES} - {"Σ", "ε"}, key=lambda sign: (-len(sign), sign))
_TOKEN = re.compile(
    rf"""(?P<weight>::{NUMBER})
    |(?P<power>\^(?:\{{\s*\d+\s*,\s*\d+\s*\}}|[<>]?\d+))
    |(?P<file>@(?:s?txt|re|bin|pl)?"[^"\n]*")
    |(?P<call>_[a-z]+\()
    |(?P<sign>(?!\[\.\#\.(?!\#))(?:{"|".join(map(re.escape, _SIGNS))})|\[)
    |(?P<quoted>"(?:\\.|[^"\n])*"|"\\")
    |(?P<braces>\{{(?:%[{{}}%](?=[^\n{{]*\}})|[^}}\n])*\}})
    |(?P<name>{NAME})""",
    re.VERBOSE,
)
BLANK = re.compile(r"(?:\s+|[#!][^\n]*)*")
_ESCAPE = re.compile(r"""\\(?:u([0-9A-Fa-f]{4})|x([0-9A-Fa-f]{2})|([ntr"\\]))""")
_PERCENT = re.compile(r"%([\s\S])")
# What foma takes for a comment or a symbol, but nobody means as one.
_SLIPS = {
    re.compile(r"(?<=[^;])[ \t]*+(\#)(?=[ \t]*(?:[;\]]|_\s|\.o\.|\Z))"): (
        "# begins a comment",
        "Write .#. for the edge of the word, or %# for the character",
    ),
    re.compile(r'\s*+([“„])[^\s“”"|]+[”“]'): ("these quotation marks are curly", 'Write "'),
    re.compile(r"\s*+@?([–—−])>"): ("this arrow has a dash", "Write -> with a hyphen"),
}
_UNCLOSED = {'"': "this quotation mark is never closed", "{": "this brace is never closed"}


class Token(NamedTuple):
    kind: str  # A sign is its own kind. At the end it is "end".
    text: str
    offset: int


def unescaped(text: str) -> str:
    return _PERCENT.sub(r"\1", text) if "%" in text else text


def unquoted(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        if code := match[1] or match[2]:
            return chr(int(code, 16))
        return {"n": "\n", "t": "\t", "r": "\r"}.get(match[3], match[3])

    return _ESCAPE.sub(character, text[1:-1])


def next_token(cursor: Cursor) -> Token:
    for slip, (cause, fix) in _SLIPS.items():
        if match := cursor.take(slip):
            raise cursor.error(cause, match.start(1), fix=fix)
    cursor.take(BLANK)
    offset = cursor.position
    if offset >= cursor.end:
        return Token("end", "", len(cursor.text[: cursor.end].rstrip()))
    if not (match := cursor.take(_TOKEN)):
        character = cursor.text[offset]
        if character in _UNCLOSED:
            raise cursor.error(_UNCLOSED[character], offset)
        fix = f'For the character itself, write %{character} or "{character}"'
        raise cursor.error(f"{character} means nothing here", offset, fix=fix)
    kind, text = str(match.lastgroup), match[0]
    if kind == "sign" or (kind == "name" and text in ("0", "ε", "Σ")):
        kind = _ALIASES.get(text, text)
    return Token(kind, text, offset)
