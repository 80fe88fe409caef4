"""Tokens without letters: punctuation, emoji, emoticons and phone numbers."""

import cython
from cython.cimports.syntagma.tokenize._kernels.source import (
    COMBINING,
    DIGIT,
    SPACE,
    TERMINAL,
    WORD,
    Code,
    Source,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def after_symbol(
    source: Source, start: cython.Py_ssize_t, group_stops: cython.bint
) -> cython.Py_ssize_t:
    """Return the end of the token at `start`. With `group_stops`, `?!` is one token."""
    codes, traits = source.codes, source.traits
    code: cython.uchar = codes[start]
    end = start + 1
    if traits[codes[end]] & SPACE:
        return end
    if code == Code.EMOJI:
        while traits[codes[end]] & COMBINING or (
            codes[end] == Code.EMOJI and codes[end - 1] == Code.JOINER
        ):
            end += 1
        return end
    emoticon = _after_emoticon(source, start)
    if emoticon:
        return emoticon
    if group_stops and traits[code] & TERMINAL:
        return source.skip(start, TERMINAL)
    if code == Code.FLAG_HALF or code in b"`'":
        return end + (codes[end] == code)
    if code == ord("<") and codes[end] == ord("-") and not traits[codes[end + 1]] & DIGIT:
        code = ord("-")
    if code in b".-=_*~+#/<>" or code == Code.ELLIPSIS or (group_stops and code == ord("$")):
        while codes[end] == code:
            end += 1
        if code in b"-=" and codes[end] in b"-=" and (end > start + 1 or codes[end + 1] in b"-="):
            while codes[end] in b"-=":  # A ruled line, such as `----==`.
                end += 1
        return end + (code in b"-=" and codes[end] == ord(">"))
    return end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _after_emoticon(source: Source, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
    codes, traits = source.codes, source.traits
    eyes = codes[start]
    end: cython.Py_ssize_t = start + 1
    if eyes == ord(">") and codes[end] == ord(":"):
        return _after_emoticon(source, end)
    if eyes == ord("(") and codes[end] == ord(":") and traits[codes[end + 1]] & SPACE:
        return end + 1
    if eyes in b":;=":
        end += codes[end] in b"-'" or (codes[end] == ord("o") and codes[end + 1] == ord(")"))
        mouth = codes[end]
        free: cython.bint = start == 0 or not traits[codes[start - 1]] & WORD
        if not (mouth in b")(DPpO/|]" if free else eyes == ord(":") and mouth in b")(D"):
            return 0
        end += 1
        while mouth in b")(" and codes[end] == mouth:
            end += 1
    elif eyes == ord("<") and codes[end] == ord("3") and not traits[codes[end + 1]] & DIGIT:
        if start and traits[codes[start - 1]] & WORD:  # x<3
            return 0
        end += 1
    elif eyes in b"^-" and codes[end] == ord("_") and codes[end + 1] == eyes:
        end += 2
    else:
        return 0
    return 0 if traits[codes[end]] & WORD or codes[end] == ord("/") else end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def after_phone_number(
    source: Source, start: cython.Py_ssize_t, spaced: cython.bint
) -> cython.Py_ssize_t:
    """Return the end of a phone number or a date such as 2027-01-02 at `start`, or else 0.

    Two groups count only as `555-0100`, since `1914-1918` is a range. With `spaced`, an area code
    may stand apart, as in `+1 (555) 010-2030`.
    """
    codes, traits = source.codes, source.traits
    position: cython.Py_ssize_t = start + (codes[start] == ord("+"))
    end: cython.Py_ssize_t = 0
    previous: cython.Py_ssize_t = 0
    has_space: cython.bint = False
    for group in range(5):
        bracketed: cython.bint = spaced and codes[position] == ord("(")
        first: cython.Py_ssize_t = position + bracketed
        position = first
        while position < first + 5 and traits[codes[position]] & DIGIT:
            position += 1
        size = position - first
        if not 0 < size < 5 or (bracketed and codes[position] != ord(")")):
            break
        position += bracketed
        if group == 2 and codes[position] == ord("T") and traits[codes[position + 1]] & DIGIT:
            while traits[codes[position + 1]] & DIGIT or codes[position + 1] in b":+-Z":
                position += 1  # The time of an ISO 8601 date.
            return position + (codes[position] not in b":+-")
        local: cython.bint = previous == 3 and size == 4 and (group > 1 or not has_space)
        if (local or (group > 1 and not has_space)) and not traits[codes[position]] & WORD:
            end = position
        previous = size
        if codes[position] == ord("-") or (codes[position] == ord("/") and size == 3):
            position += 1
        elif spaced and codes[position] == ord(" ") and (size <= 3 and not end):
            has_space = True
            position += 1
        elif not bracketed:
            break
    return end
