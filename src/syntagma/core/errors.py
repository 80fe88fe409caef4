"""The errors that Syntagma raises. Each names the place, the cause and the fix."""

from collections.abc import Collection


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


class ModelError(FormatError):
    """A saved model is damaged, of another kind, or from a newer release."""


class MissingResourceError(SyntagmaError, LookupError):
    """A model or a corpus is not on this machine."""


class MissingLayerError(SyntagmaError, LookupError):
    """A document was asked for a layer of analysis that it does not have."""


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
