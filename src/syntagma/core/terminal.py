"""The codes with which programs colour and move text on a terminal (ECMA-48)."""

import re

ESCAPE = "\x1b"
# A control sequence, a command such as a link's address, or the choice of a character set.
ESCAPE_CODES = re.compile(
    r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b\n]*+(?:\x07|\x1b\\)|[()][0-2AB]|[78=>])"
)


def without_codes(text: str) -> str:
    r"""Return a text with spaces in the place of its codes, so that offsets stay as they are.

    >>> without_codes("\x1b[31mError\x1b[0m")
    '     Error    '
    """
    return ESCAPE_CODES.sub(lambda code: " " * len(code[0]), text) if ESCAPE in text else text
