"""Grammars that say which words can depend on which."""

from collections.abc import Iterable
from typing import Self

from syntagma.core.errors import GrammarError
from syntagma.grammar.reader import read_rules


class DependencyGrammar:
    """Pairs of a head and a dependent.

    >>> DependencyGrammar.fromstring("'saw' -> 'I' | 'stars'").contains("saw", "stars")
    True
    """

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self.pairs = dict.fromkeys(pairs)
        self.words = frozenset(word for pair in self.pairs for word in pair)

    @classmethod
    def fromstring(cls, text: str, *, source: str = "<string>") -> Self:
        """Read rules that have a head on the left and its possible dependents on the right."""
        written = read_rules(text, source)
        for rule in written.rules:
            if len(rule.left) != 1 or not rule.right:
                fix = "Write it as in 'saw' -> 'I' | 'stars'"
                raise GrammarError(
                    "a rule has one head and a dependent", at=written.place(rule), fix=fix
                )
        return cls((str(rule.left[0]), str(word)) for rule in written.rules for word in rule.right)

    def contains(self, head: str, mod: str) -> bool:
        return (head, mod) in self.pairs

    def __repr__(self) -> str:
        return f"Dependency grammar with {len(self.pairs)} productions"

    def __str__(self) -> str:
        return "\n  ".join([repr(self), *(f"{head!r} -> {word!r}" for head, word in self.pairs)])
