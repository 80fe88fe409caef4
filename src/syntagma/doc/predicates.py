"""Predicates and their arguments.

A predicate's word has two columns: its roleset, and its arguments, as in
`1-1:ARG0:Agent,3-4:ARG1:Patient`. The numbers count the words of the sentence from 1.
"""

from collections.abc import Iterator
from functools import lru_cache

from syntagma.core.drawing import colour
from syntagma.core.errors import FormatError, SyntagmaError
from syntagma.doc import drawing
from syntagma.doc.columns import Columns
from syntagma.doc.views import Span, Token

_COLOURED = ("Agent", "Patient", "Instrument", "Recipient", "Time", "Location", "Theme")


class MissingRoleError(SyntagmaError, KeyError):
    """A predicate has no argument of that name."""

    __str__ = Exception.__str__  # A `KeyError` would put its message in quotes.


class Argument(Span):
    """A span with PropBank's `label`, such as ARG0, and a thematic `role`, such as Agent."""

    __slots__ = ("role",)

    def __init__(self, columns: Columns, first: int, stop: int, label: str, role: str) -> None:
        super().__init__(columns, first, stop, label)
        self.role = role

    def _repr_html_(self) -> str:
        mark = self._first, self._stop, f"{self.role} {self.label}", colour(self.role, _COLOURED)
        return drawing.marked_html(self._columns, self._first, self._stop, [mark])

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, {self.role})"


class Predicate:
    """A word that names an event or a state. It indexes its arguments by either of their names."""

    __slots__ = ("_columns", "roleset", "token")

    def __init__(self, columns: Columns, word: int, roleset: str) -> None:
        self._columns, self.token = columns, Token(columns, word)
        self.roleset = roleset  # PropBank's sense, such as `break.01`.

    @property
    def lemma(self) -> str:
        """That of the roleset: `decide` for `decision`, and `give_up` for `gave up`."""
        return self.roleset.rpartition(".")[0] or self.roleset

    @property
    def arguments(self) -> list[Argument]:
        """The arguments and the modifiers, in the order of the text."""
        return [Argument(self._columns, *x) for x in arguments_of(self._columns, self.token.index)]

    def get(self, name: str) -> Argument | None:
        """Return the first argument that has this label or this role, if there is one.

        A role gives `the man` before `who`, and a core argument before a modifier.
        """
        wanted = str(name).upper()
        found = [x for x in self.arguments if wanted in (x.label, x.role.upper())]
        return min(
            found, key=lambda x: ("-" in (x.label or "")[:2], len(x.label or "")), default=None
        )

    def __getitem__(self, name: str) -> Argument:
        if (found := self.get(name)) is None:
            names = ", ".join(f"{each.role} ({each.label})" for each in self.arguments)
            raise MissingRoleError(
                f"{self.roleset} has no {name} here", fix=f"It has {names or 'none'}"
            )
        return found

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def __iter__(self) -> Iterator[Argument]:
        return iter(self.arguments)

    def to_html(self) -> str:
        """Return its words with each argument highlighted and named, as a piece of a page."""
        word = self.token.index
        marks = [(word, word + 1, self.roleset, "#888888")]
        for first, stop, label, role in arguments_of(self._columns, word):
            marks.append((first, stop, f"{role} {label}", colour(role, _COLOURED)))
        start, stop = min(mark[0] for mark in marks), max(mark[1] for mark in marks)
        return drawing.marked_html(self._columns, start, stop, marks)

    _repr_html_ = to_html

    def __eq__(self, other: object) -> bool:
        return self.token == other.token if isinstance(other, Predicate) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.token)

    def __str__(self) -> str:
        text = self._columns.text_between
        found = arguments_of(self._columns, self.token.index)
        return f"{self.roleset}({', '.join([f'{role}={text(i, j)!r}' for i, j, _, role in found])})"

    def __repr__(self) -> str:
        return f"Predicate({self})"


def predicates(columns: Columns, start: int, stop: int) -> list[Predicate]:
    columns.require("roleset", "roles")
    rolesets = enumerate(columns.strings("roleset", start, stop), start)
    return [Predicate(columns, word, roleset) for word, roleset in rolesets if roleset]


def arguments_of(columns: Columns, word: int) -> list[tuple[int, int, str, str]]:
    """Return the first word, the word after the last, the label and the role of each argument."""
    if not (written := columns.label("arguments", word)):
        return []
    starts = columns.sentence_starts
    number = int(starts.searchsorted(word, "right"))
    start, stop = (
        starts.item(number - 1),
        starts.item(number) if number < len(starts) else len(columns),
    )
    try:
        found = [_parsed(part) for part in written.split(",")]
        if not all(0 <= first < last <= stop - start for first, last, _, _ in found):
            raise ValueError(written)
    except ValueError:
        cause = (
            f"the arguments {written[:60]!r} do not fit {columns.text_between(start, stop)[:60]!r}"
        )
        raise FormatError(cause, at=columns.source, fix="Analyse its text again") from None
    return [(start + first, start + last, label, role) for first, last, label, role in found]


@lru_cache(4096)
def _parsed(argument: str) -> tuple[int, int, str, str]:
    words, label, role = argument.split(":")
    first, last = map(int, words.split("-"))
    return first - 1, last, label, role
