"""The errors that Syntagma raises. Each names the place, the cause and the fix."""

from collections.abc import Collection
from typing import NamedTuple


class SyntagmaError(Exception):
    """The base of every error that Syntagma raises on purpose.

    >>> print(SyntagmaError("the file is empty", at="a.txt", fix="Name another"))
    a.txt: the file is empty. Name another.
    """

    def __init__(self, cause: str, *, at: object = None, fix: str | None = None) -> None:
        self.cause, self.at, self.fix = cause, None if at is None else str(at), fix
        message = cause if at is None else f"{at}: {cause}"
        if fix:
            message += f". {fix}" + ("" if fix.endswith(("?", "`")) else ".")
        super().__init__(message)


class ArgumentError(SyntagmaError, ValueError):
    """An argument has a value that the call cannot use."""


class ArgumentTypeError(SyntagmaError, TypeError):
    """An argument is the wrong kind of thing, such as a string in place of tokens."""


class FileError(SyntagmaError, OSError):
    """A file cannot be opened, read or written."""


class FormatError(SyntagmaError, ValueError):
    """Input is not in the format that it should be in."""


class Place(NamedTuple):
    """A position in a text that a user wrote. Its line and column count from 1."""

    source: str
    text: str
    offset: int
    width: int = 1

    @property
    def line(self) -> int:
        return self.text.count("\n", 0, self.offset) + 1

    @property
    def column(self) -> int:
        return self.offset - self.text.rfind("\n", 0, self.offset)

    def excerpt(self) -> str:
        """Return the line, or the part of a long one near the place, with carets beneath."""
        before = self.text[max(self.offset - 50, self.offset - self.column + 1) : self.offset]
        before = before.lstrip()
        after = self.text[self.offset : self.offset + 50].partition("\n")[0].rstrip()
        carets = "^" * max(1, min(self.width, len(after)))
        return f"    {before}{after}\n    {' ' * len(before)}{carets}".replace("\t", " ")

    def __str__(self) -> str:
        return f"{self.source}:{self.line}:{self.column}"


class NotationError(FormatError):
    """A tree, a formula or a feature structure is badly written. It shows the line at fault."""

    def __init__(self, cause: str, *, at: Place | None = None, fix: str | None = None) -> None:
        super().__init__(cause, at=at, fix=fix)
        self.line: int | None = at.line if at else None
        self.column: int | None = at.column if at else None
        self.width: int | None = at.width if at else None
        if at:
            advice = [fix if fix.endswith("?") else f"{fix}."] if fix else []
            self.args = ("\n".join([f"{at}: {cause}", at.excerpt(), *advice]),)


class GrammarError(NotationError):
    """A grammar is badly written, or cannot serve for what was asked."""


class LimitError(SyntagmaError, ValueError):
    """The work would pass a stated limit of size."""


class ModelError(FormatError):
    """A saved model is damaged, of another kind, or from a newer release."""


class MissingResourceError(SyntagmaError, LookupError):
    """A model or a corpus is not on this machine."""


class MissingLayerError(SyntagmaError, LookupError):
    """A document was asked for a layer of analysis that it does not have."""


class LanguageError(MissingResourceError):
    """A text is in a language that has no model."""


class LanguageWarning(SyntagmaError, UserWarning):
    """A text is analysed with the model of another language."""


class MissingExtraError(SyntagmaError, ImportError):
    """A feature needs an optional library."""


def choices(name: str, valid: Collection[str]) -> str:
    """Return the fix for a wrong name: the nearest valid one, or else all of them.

    >>> choices("lemas", ["tags", "lemmas"])
    'Did you mean lemmas?'
    """
    import difflib

    near = difflib.get_close_matches(name, valid, n=1, cutoff=0.7)
    return f"Did you mean {near[0]}?" if near else f"Choose from {', '.join(valid)}"
