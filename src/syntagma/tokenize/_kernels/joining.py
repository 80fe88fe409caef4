"""Joining tokens back into text."""

from collections.abc import Iterable

import cython
from cython.cimports.cpython.unicode import (
    PyUnicode_DATA,
    PyUnicode_FromKindAndData,
    PyUnicode_KIND,
    PyUnicode_READ,
)
from cython.cimports.syntagma.core._kernels.ints import Ints

from syntagma.core.checks import check_text, check_tokens

_OPENING = cython.declare(frozenset, frozenset("([{“‘«„$£€¥₹#¿¡") | {"``"})
_CLOSING = cython.declare(frozenset, frozenset(")]}”’»,;:%、，.") | {"''"})
_STOPS = ".!?…。！？।॥؟"
_CLITICS = frozenset({"'s", "'m", "'d", "'ll", "'re", "'ve", "n't"})
_FUSED = frozenset({"cannot", "gonna", "gotta", "wanna", "gimme", "lemme", "outta"})
_PENN_QUOTES = {"``": '"', "''": '"'}
_PENN_BRACKETS = {
    f"-{side}{shape}B-": bracket
    for shape, pair in {"R": "()", "S": "[]", "C": "{}"}.items()
    for side, bracket in zip("LR", pair, strict=True)
}


def joined(tokens: Iterable[str], convert_parentheses: cython.bint) -> str:
    letters: Ints = Ints()
    open_quotes: cython.int = 0  # A bit for each of the two kinds.
    previous: str = ""
    token: str
    written: str
    opened: cython.bint = True
    opens: cython.bint
    closes: cython.bint
    for given in check_tokens(tokens) if isinstance(tokens, (str, bytes)) else tokens:
        token = given if type(given) is str else check_text(given)
        if not token:
            continue
        if convert_parentheses:
            token = _PENN_BRACKETS.get(token, token)
        written = token
        if _is_word(token):
            opens, closes = False, _is_fused(previous, token)
        elif token in ('"', "'"):
            possessive = token == "'" and previous[len(previous) - 1 :] in ("s", "S") and not opened
            kind: cython.int = 1 if token == "'" else 2
            closes = open_quotes & kind or possessive
            opens = not closes
            open_quotes = open_quotes | kind if opens else open_quotes & ~kind
        elif token in _CLOSING:
            opens, closes, written = False, True, _PENN_QUOTES.get(token, token)
        elif token == "--":
            opens = closes = True
        else:
            opens = token in _OPENING and not (
                token in "€£¥" and previous[len(previous) - 1 :].isdigit()
            )
            closes = not token.strip(_STOPS) or token.lower().replace("’", "'") in _CLITICS
            written = _PENN_QUOTES.get(token, token)
        _write(letters, written, not (opened or closes))
        previous, opened = token, opens
    return PyUnicode_FromKindAndData(4, letters.data, letters.size) if letters.size else ""


@cython.cfunc
@cython.inline
def _write(letters: Ints, token: str, is_spaced: cython.bint) -> None:
    size: cython.int = min(len(token), 1 << 30)  # That is more than `add` allows.
    start = letters.add(size + is_spaced)
    out, kind, data = letters.data + start, PyUnicode_KIND(token), PyUnicode_DATA(token)
    out[0] = ord(" ")
    for i in range(size):
        out[is_spaced + i] = PyUnicode_READ(kind, data, i)


@cython.cfunc
def _is_word(token: str) -> cython.bint:
    """Say whether a token starts with a letter and is not `n't`."""
    first: cython.Py_UCS4 = token[0]
    is_letter: cython.bint = "a" <= first <= "z" or first.isalpha()
    return is_letter and not (len(token) == 3 and token[1] in "'’")


@cython.cfunc
def _is_fused(first: str, second: str) -> cython.bint:
    if len(first) != 3 or not 2 <= len(second) <= 3 or second[0] not in "nNtTmM":
        return False
    return (first + second).lower() in _FUSED
