"""Reading the tag patterns and the braces of chunk rules."""

import re

from syntagma.core.cursor import Cursor
from syntagma.patterns.angles import TOKEN

END = "\x01"  # Follows the last token, so that `$` does not match where a search stops.

_REPEAT = r"\{\s*(?:\d+\s*(?:,\s*\d*)?|,\s*\d+)\s*\}"
_PIECE = re.compile(rf"\(\?(?:[:=!]|<[=!])|{TOKEN.pattern}|{_REPEAT}|[\s()|?*+^$]")
_BARE_DOLLAR = re.compile(r"(\\.)|\$")
_FORMS = "Write {<DT><NN>} to chunk, }<IN>{ to chink, <A>}{<B> to split or <A>{}<B> to merge"


def tag_pattern(cursor: Cursor, start: int, stop: int) -> str:
    """Check a stretch of the text, and return it in the notation of `patterns.angles`."""
    pieces, skeleton, offsets = [], "", []
    at = start
    while at < stop:
        match = _PIECE.match(cursor.text, at, stop)
        if not match:
            cause = "this < has no >" if cursor.text[at] == "<" else "expected a tag in < and >"
            raise cursor.error(cause, at, fix="Write a pattern as in <DT>?<JJ>*<NN.*>")
        piece = shape = "".join(match[0].split())
        if match[1] is not None:
            piece, shape = _tag_test(cursor, match), "x"
        elif piece == "$":
            piece = f"(?={END})"
        pieces.append(piece)
        skeleton += shape
        offsets += [at] * len(shape)
        at = match.end()
    try:
        re.compile(skeleton)
    except re.error as error:
        raise cursor.error(error.msg, [*offsets, stop][error.pos or 0]) from error
    except (OverflowError, RecursionError) as error:
        raise cursor.error("this pattern is too large", start) from error
    return "".join(pieces)


def _tag_test(cursor: Cursor, token: re.Match[str]) -> str:
    """A `$` in a tag is itself, as in `<PRP$>`."""
    test = _BARE_DOLLAR.sub(lambda match: match[1] or r"\$", "".join(token[1].split()))
    try:
        re.compile(test)
    except re.error as error:
        fix = r"Put a backslash before a sign that stands for itself, as in <\(>"
        raise cursor.error(error.msg, token.start(), len(token[0]), fix) from error
    return f"<{test}>"


def rule_parts(cursor: Cursor) -> tuple[str, list[str], str]:
    """Return a rule's two braces, the patterns before, between and after them, and its comment."""
    text, start = cursor.text, cursor.position
    braces: list[int] = []
    while cursor.position < cursor.end and text[cursor.position] != "#":
        if not cursor.take(_PIECE):
            if text[cursor.position] not in "{}":
                tag_pattern(cursor, cursor.position, cursor.end)  # Raises the error.
            braces.append(cursor.position)
            cursor.position += 1
    stop = cursor.position
    if len(braces) > 2:
        raise cursor.error("this rule has too many braces", braces[2], fix="Put one rule on a line")
    form = "".join(text[at] for at in braces)
    if form not in ("{}", "}{"):
        cause = "this brace has no partner" if braces else "this rule has no braces"
        raise cursor.error(cause, braces[-1] if braces else start, fix=_FORMS)
    bounds = [(start, braces[0]), (braces[0] + 1, braces[1]), (braces[1] + 1, stop)]
    left, middle, right = (tag_pattern(cursor, *each) for each in bounds)
    if not (left or middle or right):
        raise cursor.error("this rule has no pattern", braces[0], fix=_FORMS)
    if form == "}{" and middle and (left or right):
        raise cursor.error("a chink takes no context", braces[0], fix=_FORMS)
    return form, [text[a:b].strip() for a, b in bounds], text[stop + 1 : cursor.end].strip()
