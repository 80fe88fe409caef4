"""URLs, e-mail addresses, host names, file names and paths, each of which is one token."""

import cython
from cython.cimports.syntagma.tokenize._kernels.source import (
    ALPHANUMERIC,
    LETTER,
    LOWER,
    SPACE,
    WORD,
    Code,
    Role,
    Source,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def after_address(
    source: Source, start: cython.Py_ssize_t, plain_until: cython.p_Py_ssize_t
) -> cython.Py_ssize_t:
    """Return the end of the address at `start`, or else 0.

    On failure `plain_until` is set past what was read, so that no text is read twice.
    """
    codes, traits = source.codes, source.traits
    end = _after_name(source, start)
    sign = end + 3 * _spells(source, end, end + 3, b"...")  # Archives of mail hide a name's end.
    if codes[sign] == ord("@") and traits[codes[sign + 1]] & ALPHANUMERIC:
        return _after_name(source, sign + 1)
    if codes[end] == ord(":"):
        if end == start + 1 and codes[end + 1] == ord("\\") and traits[codes[start]] & LETTER:
            return _after_folders(source, end + 1)
        slashes: cython.bint = codes[end + 1] == ord("/") and codes[end + 2] == ord("/")
        if slashes or (_spells(source, start, end, b"mailto") and traits[codes[end + 1]] & WORD):
            return _after_path(source, end)
    last = end
    while last > start and codes[last - 1] != ord("."):
        last -= 1
    if last > start:
        web: cython.bint = _spells(source, start, start + 4, b"www.") and last > start + 4
        if web or source.roles(last, end) & Role.DOMAIN:
            port: cython.bint = codes[end] == ord(":") and ord("0") <= codes[end + 1] <= ord("9")
            query: cython.bint = codes[end] in b"?#" and traits[codes[end + 1]] & LOWER
            return _after_path(source, end) if port or query or codes[end] == ord("/") else end
    plain_until[0] = end
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def after_rooted_path(source: Source, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Return the end of `/etc/hosts`, `~/notes` or `../a`, or else 0. `/or` is no path."""
    codes = source.codes
    slash: cython.Py_ssize_t = start + (codes[start] in b"~.")
    slash += codes[start] == codes[slash] == ord(".")
    if codes[slash] != ord("/") or not (
        source.traits[codes[slash + 1]] & LETTER or codes[slash + 1] == ord(".")
    ):
        return 0
    end: cython.Py_ssize_t = _after_folders(source, slash)
    is_path: cython.bint = slash > start and end > slash + 1
    for position in range(slash + 1, end - 1):
        is_path |= codes[position] == ord("/")
    return end if is_path else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _after_folders(source: Source, position: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Skip names and the slashes between them, but no stop or dash at the end."""
    codes, traits = source.codes, source.traits
    end = position
    while codes[position] in b"/\\._-" or (
        traits[codes[position]] & WORD and not _changes_script(source, position)
    ):
        position += 1
        if codes[position - 1] not in b".-":
            end = position
    return end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _spells(
    source: Source, start: cython.Py_ssize_t, end: cython.Py_ssize_t, word: cython.p_const_char
) -> cython.bint:
    for i in range(end - start):
        code = source.codes[start + i]
        if not word[i] or (code | 32 if source.traits[code] & LETTER else code) != word[i]:
            return False
    return word[end - start] == 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _after_name(source: Source, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Skip a mailbox or host name: words with single signs between them."""
    codes, traits = source.codes, source.traits
    end = start + 1
    while True:
        if traits[codes[end]] & WORD and not _changes_script(source, end):
            end += 1
        elif codes[end] in b"._%+-'" and traits[codes[end + 1]] & ALPHANUMERIC:
            after: cython.Py_ssize_t = source.skip(end + 1, LETTER) if codes[end] == ord("'") else 0
            if 0 < after <= end + 3 and codes[after] != ord("@"):  # A clitic.
                return end
            end += 2
        else:
            return end


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _changes_script(source: Source, position: cython.Py_ssize_t) -> cython.bint:
    """Chinese and Japanese text resumes after an address without a space."""
    before = source.codes[position - 1]
    return (
        source.codes[position] == Code.CASELESS_LETTER
        and before < 128
        and source.traits[before] & ALPHANUMERIC
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _after_path(source: Source, position: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Skip the rest of a URL, less the punctuation and brackets of the sentence around it."""
    codes, traits = source.codes, source.traits
    end = position
    depth: cython.int = 0
    while True:
        code = codes[position]
        if traits[code] & SPACE or code in b'<>"`{}|':
            return end
        if code >= 128 and (not traits[code] & WORD or _changes_script(source, position)):
            return end
        depth += (code in b"([") - (code in b")]")
        if depth < 0:
            return end
        position += 1
        if code not in b".,;:!?'*_([":
            end = position
