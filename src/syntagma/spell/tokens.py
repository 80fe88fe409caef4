"""A text as the speller sees it: words of prose, and marks for all else."""

import re
import unicodedata

from syntagma.core.errors import LimitError
from syntagma.core.terminal import without_codes
from syntagma.spell._kernels.prose import Tokens

_LONGEST_TEXT = 300_000_000
# Each pattern is tried only if the text has its sign.
_NOT_PROSE = [
    ("`", re.compile(r"(?s)```.*?(?:```|\Z)|(?<!`)(``?)(?!`)[^`\n]{1,500}(?<!')\1(?!`)")),
    ("~~~", re.compile(r"(?ms)^ {0,3}~~~\w*\r?$.*?^ {0,3}~~~")),
    ("</", re.compile(r"(?is)<(code|pre|script|style)\b.*?(?:</\1>|\Z)")),
    ("= ", re.compile(r"(?m)^[ \t]*[\w.\[\]]+ [-+*/:]?= .*")),  # An assignment.
    # An indented line that calls or opens a block, and the indented lines after it.
    ("\n ", re.compile(r"(?m)^ {4}(?=.*(?:\w\(|\{\r?$)).*(?:\n {4}.*)*")),
    ("-\n", re.compile(r"(?<=\w-\n)[ \t]*\w+")),  # The rest of a word that a line's end broke.
    ("-\r", re.compile(r"(?<=\w-\r)\n?[ \t]*\w+")),
]
_CLITIC = re.compile(r"(?<=\w\w)['’](?:s|d|ll|re|ve)\Z", re.IGNORECASE)
_TYPOGRAPHY = str.maketrans({"’": "'", "\xad": None})


def folded(word: str) -> str:
    """Return a word as the dictionary looks it up."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", word.translate(_TYPOGRAPHY).lower())


def without_clitic(word: str) -> str:
    return word if word.isalpha() else _CLITIC.sub("", word)


def cased(word: str, typed: str) -> str:
    """Return `word` with the capitals and the apostrophe of what was typed.

    >>> cased("doesn't", "Dosen’t"), cased("the", "TEH"), cased("London", "londn")
    ('Doesn’t', 'THE', 'London')
    """
    if "’" in typed:
        word = word.replace("'", "’")
    if not typed[:1].isupper():
        return word
    return word.upper() if len(typed) > 1 and typed.isupper() else word[0].title() + word[1:]


def _prose(text: str) -> list[tuple[int, int]]:
    skipped = [m.span() for sign, rule in _NOT_PROSE if sign in text for m in rule.finditer(text)]
    if not skipped:
        return [(0, len(text))]
    spans, at = [], 0
    for start, end in sorted(skipped):
        if start >= at:
            spans.append((at, start))
        at = max(at, end)
    return [*spans, (at, len(text))]


def tokens_of(text: str) -> Tokens:
    if len(text) > _LONGEST_TEXT:
        cause = f"the text has {len(text):,} characters, and the limit is {_LONGEST_TEXT:,}"
        raise LimitError(cause, fix="Pass it in parts")
    return Tokens(without_codes(text), _prose(text))
