"""Natural Semantic Metalanguage: its primes, and explications written in them."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from syntagma.core.checks import check_text, check_tokens
from syntagma.core.errors import ArgumentError, LimitError
from syntagma.core.rows import Rows
from syntagma.morphology import inflect
from syntagma.sem.lexical.entries import shipped

MOST_LINES = 1000
_WORD = re.compile(r"\[[mM]\]|\w+(?:'\w+)*")
_VARIABLE = re.compile(r"[A-HJ-Z]\d?(?:'s)?")
_CANNOT = re.compile(r"(?i)\b(?:(can)(?:not|'t)|(could)n't)\b")
_MARK = "[m]"


class Prime(NamedTuple):
    name: str
    category: str
    forms: tuple[str, ...]  # Its allolexes and their inflections.


class Word(NamedTuple):
    """`kind` is prime, molecule, variable, grammar or unknown. Only a prime has a `prime`."""

    line: int
    text: str
    kind: str
    prime: str


@cache
def _table() -> tuple[tuple[Prime, ...], dict[str, str]]:
    """Return the primes, and the prime of each form. A word of grammar has an empty one."""
    found, category = [], ""
    for line in shipped("primes.txt").splitlines():
        name, _, forms = line.partition(":")
        if line.startswith("["):
            category = line.strip("[]")
        elif forms and not line.startswith("#"):
            found.append(Prime(name, category, tuple(form.strip() for form in forms.split(","))))
    owners = {form: prime.name for prime in reversed(found) for form in prime.forms}
    return tuple(prime for prime in found if prime.name), owners


def primes() -> Rows[Prime]:
    """Return the 65 primes, with their English exponents."""
    return Rows(Prime._fields, _table()[0])


class Explication:
    """A paraphrase, a line to a component, checked word by word. It is true if it passes.

    A molecule is marked as in `hands [m]`, or is among the `molecules`. Capitals are variables.

    >>> Explication("someone X felt something bad").primes
    ['SOMEONE', 'FEEL', 'SOMETHING', 'BAD']
    >>> Explication("someone X felt sorrow").unknown
    ['sorrow']
    """

    def __init__(self, text: str, *, molecules: Iterable[str] = ()) -> None:
        self.lines = [line.strip() for line in check_text(text).splitlines() if _WORD.search(line)]
        if not self.lines:
            raise ArgumentError("the explication has no words")
        if len(self.lines) > MOST_LINES:
            raise LimitError(f"an explication has at most {MOST_LINES:,} lines")
        allowed = {
            form
            for each in map(str.lower, check_tokens(molecules))
            for form in (each, *(inflect(each, tag) for tag in ("NNS", "VBD", "VBN", "VBG")))
        }
        words = (w for n, line in enumerate(self.lines, 1) for w in _words(n, line, allowed))
        self.words: Rows[Word] = Rows(Word._fields, words)

    def _of_kind(self, kind: str) -> list[str]:
        chosen = (word.prime or word.text for word in self.words if word.kind == kind)
        return list(dict.fromkeys(chosen))

    @property
    def primes(self) -> list[str]:
        return self._of_kind("prime")

    @property
    def molecules(self) -> list[str]:
        return self._of_kind("molecule")

    @property
    def unknown(self) -> list[str]:
        """The words that are not allowed."""
        return self._of_kind("unknown")

    def __bool__(self) -> bool:
        return not self.unknown

    def _components(self) -> list[tuple[str, ...]]:
        """Lines with the same primes in order are alike, whatever their tense or variables."""
        lines: list[list[str]] = [[] for _ in self.lines]
        variables: dict[str, str] = {}
        for line, text, kind, prime in self.words:
            if kind == "variable":
                lines[line - 1].append(variables.setdefault(text[0], str(len(variables))))
            elif kind != "grammar" or text.lower() in ("to", "with", "about"):
                lines[line - 1].append(prime or text.lower())
        return [*map(tuple, lines)]

    def compare(self, other: "Explication | str") -> "Comparison":
        other = other if isinstance(other, Explication) else Explication(other)
        matcher = SequenceMatcher(None, self._components(), other._components(), autojunk=False)
        rows = []
        for change, start, stop, first, last in matcher.get_opcodes():
            if change == "equal":
                rows += [("both", line) for line in self.lines[start:stop]]
            else:
                rows += [("first", line) for line in self.lines[start:stop]]
                rows += [("second", line) for line in other.lines[first:last]]
        return Comparison(["in", "line"], rows)

    def __str__(self) -> str:
        return "\n".join(self.lines)

    def __repr__(self) -> str:
        faults = [f"{w.text} (line {w.line})" for w in self.words if w.kind == "unknown"]
        passed = f"primes and the molecules {', '.join(self.molecules)}"
        verdict = (
            f"not primes: {', '.join(faults)}"
            if faults
            else passed
            if self.molecules
            else "primes only"
        )
        return f"<Explication, {verdict}>"

    def _repr_html_(self) -> str:
        return self.words._repr_html_()


class Comparison(Rows[tuple[str, str]]):
    """The lines of two explications, aligned."""

    @property
    def shared(self) -> list[str]:
        return [line for side, line in self if side == "both"]

    @property
    def only_first(self) -> list[str]:
        return [line for side, line in self if side == "first"]

    @property
    def only_second(self) -> list[str]:
        return [line for side, line in self if side == "second"]


def _words(number: int, line: str, molecules: set[str]) -> Iterable[Word]:
    unlabelled = re.sub(r"^(?:\(?[a-z\d]{1,2}\)|[a-z\d]\.)\s", "", line.replace("’", "'"))
    written = _WORD.findall(_CANNOT.sub(lambda word: f"{word[1] or word[2]} not", unlabelled))
    lowered, owners = [*map(str.lower, written), ""], _table()[1]
    place = 0
    while place < len(written):
        spans = ((size, " ".join(lowered[place : place + size])) for size in (4, 3, 2, 1))
        size, form = next(((n, f) for n, f in spans if f in owners or f in molecules), (1, ""))
        text = " ".join(written[place : place + size])
        form = form or (stem if (stem := text.lower().removesuffix("'s")) in owners else "")
        place += size
        if lowered[place] == _MARK or (form in molecules and form not in owners):
            yield Word(number, text, "molecule", "")
        elif _VARIABLE.fullmatch(text) and (text != "A" or place > 1):
            yield Word(number, text, "variable", "")
        elif form:
            name = _read_as(owners[form], form, lowered[place:])
            yield Word(number, text, "prime" if name else "grammar", name)
        elif text.lower() != _MARK:
            yield Word(number, text, "unknown", "")


def _read_as(prime: str, form: str, following: list[str]) -> str:
    """Tell apart the primes that share a form, by the words after it."""
    ahead = [_table()[1].get(word) or word for word in following[:5]]
    if prime == "DO" and ahead[0] == "NOT" and form in ("do", "does", "did"):
        return ""
    if prime != "BE (SOMEONE/SOMETHING)":
        return prime
    if following[0].endswith("ing") and ahead[0] in (
        "DO",
        "HAPPEN",
        "MOVE",
        "THINK",
        "SAY",
        "TOUCH",
    ):
        return ""
    places = ("in", "at", "WHERE", "HERE", "ABOVE", "BELOW", "FAR", "NEAR", "INSIDE")
    after = next((word for word in ahead if word not in ("NOT", "VERY")), "")
    return "BE (SOMEWHERE)" if after in places else prime
