"""What is wrong with a grammar, and where it stands in the Chomsky hierarchy."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from syntagma.core.errors import Place
from syntagma.featstruct import SLASH, FeatStruct
from syntagma.featstruct.printing import references
from syntagma.featstruct.values import variables_in
from syntagma.grammar.reader import read_rules
from syntagma.grammar.symbols import Production, is_nonterminal, is_terminal
from syntagma.grammar.words import nearest
from syntagma.logic import Variable

if TYPE_CHECKING:
    from syntagma.grammar.cfg import CFG

TOLERANCE = 0.01 + 1e-9  # Three rules of 0.33 pass.

_QUOTED_OR_COMMENT = re.compile(r"""(?<![\w'])(?:'[^'\n]*'|"[^"\n]*")|#.*""")
_FEATURES = re.compile(r"\w\[\s*(?:[+\-\]]|\w+\s*(?:=|->))|/\?")


class Finding(NamedTuple):
    """One fault. Its kind is undefined, unproductive, unreachable, cycle, repeated or weights."""

    kind: str
    symbol: str
    message: str
    fix: str
    place: Place | None = None

    def __repr__(self) -> str:
        advice = self.fix if self.fix.endswith("?") else f"{self.fix}."
        return f"{f'{self.place}: ' if self.place else ''}{self.message}. {advice}"


def lint(text: str, *, source: str = "<string>") -> list[Finding]:
    """Find the faults in a grammar's text, even one whose weights would stop it from loading.

    >>> lint("S -> NP VPP\\nNP -> 'Sam'\\nVP -> 'sleeps'")[0]
    <string>:1:9: no rule defines VPP. Did you mean VP?
    """
    from syntagma.grammar.cfg import read_grammar

    return read_grammar(text, source=source, strict=False).lint()


def has_features(text: str) -> bool:
    return (
        "[" in text and bool(_FEATURES.search(_QUOTED_OR_COMMENT.sub("''", text)))
    ) or "/?" in text


def findings(grammar: CFG) -> list[Finding]:
    analysis = grammar.analysis
    names = list(map(str, analysis.categories))
    defined = {name for name, rules in zip(names, analysis.by_lhs, strict=True) if rules}
    reachable = analysis.reachable(range(len(analysis.rules)))
    first_use = {s: i for i, (_, rhs) in reversed(list(enumerate(analysis.rules))) for s in rhs}
    found: list[Finding] = []

    def note(kind: str, category: int, message: str, fix: str) -> None:
        rules = analysis.by_lhs[category]
        place = (
            grammar.place(rules[0] if rules else first_use.get(category, 0))
            if analysis.rules
            else None
        )
        if place and not rules:
            use = re.compile(rf"(?<![\w'\"]){re.escape(names[category])}(?![\w'\"])")
            if match := use.search(place.text, place.offset):
                place = place._replace(offset=match.start(), width=len(names[category]))
        found.append(Finding(kind, names[category], message, fix, place))

    for category, name in enumerate(names):
        if name not in defined:
            near = nearest(name, defined) if len(found) < 20 else []  # The search is slow.
            fix = (
                f"Did you mean {near[0]}?"
                if near
                else "Add one, or put it in quotes if it is a word"
            )
            note("undefined", category, f"no rule defines {name}", fix)
    for category, name in enumerate(names):
        if name in defined and category not in analysis.heights:
            note(
                "unproductive",
                category,
                f"{name} derives no string",
                "Give it a rule that ends in words",
            )
    for category, name in enumerate(names):
        if name in defined and category not in reachable:
            note(
                "unreachable",
                category,
                f"{name} is unreachable from {names[0]}",
                "Use it, or remove it",
            )
    for cycle in [] if isinstance(grammar.start(), FeatStruct) else analysis.cycles:
        through = ", ".join(names[category] for category in sorted(cycle))
        message = f"a cycle through {through} gives some sentences infinitely many trees"
        note("cycle", min(cycle), message, "Remove one of its rules")
    return [*found, *_repeated(grammar), *weight_findings(grammar)]


def _repeated(grammar: CFG) -> Iterator[Finding]:
    seen = set()
    for index, rule in enumerate(grammar.productions()):
        if (key := (rule.lhs(), rule.rhs())) in seen:
            message = f"{rule!r} is given twice"
            yield Finding("repeated", str(rule.lhs()), message, "Remove one", grammar.place(index))
        seen.add(key)


def weight_totals(grammar: CFG) -> list[float]:
    weights = grammar.weights()
    return (
        [math.fsum(weights[i] for i in rules) for rules in grammar.analysis.by_lhs]
        if weights
        else []
    )


def weight_findings(grammar: CFG) -> Iterator[Finding]:
    for category, total in enumerate(weight_totals(grammar)):
        rules = grammar.analysis.by_lhs[category]
        if rules and abs(total - 1) > TOLERANCE:
            name = str(grammar.analysis.categories[category])
            message = f"the weights of {name} sum to {total:g}, not 1"
            fix = "Change them, or have them scaled with normalize=True (--normalize)"
            yield Finding("weights", name, message, fix, grammar.place(rules[0]))


def chomsky_class(text: str) -> str:
    """Return the narrowest class that rules have the form of. They may rewrite several symbols.

    >>> chomsky_class("S -> a S | b"), chomsky_class("S -> a b c | a S B c; c B -> B c; b B -> b b")
    ('regular', 'context-sensitive')
    """
    return class_of([(rule.left, rule.right) for rule in read_rules(text).rules])


def class_of(rules: Sequence[tuple[Sequence[Any], Sequence[Any]]]) -> str:
    if all(len(left) == 1 and is_nonterminal(left[0]) for left, _ in rules):
        sides = (slice(None, -1), slice(1, None))
        linear = any(
            all(all(map(is_terminal, right[side])) for _, right in rules) for side in sides
        )
        return "regular" if linear else "context-free"
    start = rules[0][0]
    may_be_empty = not any(start[0] in right for _, right in rules)
    grows = all(
        len(left) <= len(right) or (left == start and may_be_empty) for left, right in rules
    )
    return "context-sensitive" if grows else "unrestricted"


def nests(rules: Iterable[Production]) -> bool:
    """Say whether some rule puts a variable deeper in its left than a feature of the category."""
    for rule in rules:
        lhs = rule.lhs()
        for name, value in lhs.items() if isinstance(lhs, FeatStruct) else ():
            if isinstance(value, dict | list):
                inner = (s if isinstance(s, list) else s.values() for s in references(value))
                if name != SLASH and any(variables_in(v) for values in inner for v in values):
                    return True
            elif not isinstance(value, Variable) and variables_in(value):
                return True
    return False
