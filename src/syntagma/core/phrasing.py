"""Counts and users' text, as messages and tables show them."""


def counted(number: int, noun: str) -> str:
    """Return a number with a noun whose plural is regular.

    >>> counted(1, "token"), counted(1200, "token")
    ('1 token', '1,200 tokens')
    """
    return f"{number:,} {noun}{'s' * (number != 1)}"


def shortened(text: str, size: int) -> str:
    r"""Return a text as one line of at most `size` characters.

    >>> shortened("Dogs\nbark loudly", 10)
    'Dogs bark…'
    """
    line = " ".join(text.split())
    return line if len(line) <= size else line[: size - 1] + "…"


def visible(text: str, kept: str = "") -> str:
    r"""Spell out the characters that a terminal would hide or obey, except the `kept` ones.

    >>> print(visible("a\x1b[2Jb"))
    a\x1b[2Jb
    """
    return "".join(c if c.isprintable() or c in kept else repr(c)[1:-1] for c in text)
