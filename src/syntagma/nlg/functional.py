"""Functional unification grammars, after Kay: a meaning is unified with the grammar."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any, NamedTuple

from syntagma.core.errors import (
    ArgumentError,
    ArgumentTypeError,
    GrammarError,
    LimitError,
    NotationError,
    choices,
)
from syntagma.core.rows import Rows
from syntagma.featstruct import FeatStruct
from syntagma.logic.terms import Variable
from syntagma.nlg.checks import DEEPEST, check_setting, too_deep
from syntagma.nlg.grammars import Grammar
from syntagma.nlg.phrases import NP, PP, Clause
from syntagma.nlg.realiser import realise

MOST_TRIALS = 20_000  # For one constituent.

_PHRASES: dict[str, Any] = {"clause": Clause, "np": NP, "pp": PP}
_SETTINGS = {name: [each.name for each in fields(kind)] for name, kind in _PHRASES.items()}
_HEADS = {"clause": "verb", "np": "noun", "pp": "preposition"}


class Branch(NamedTuple):
    text: str
    features: FeatStruct
    given: list[str]


class Attempt(NamedTuple):
    constituent: str
    alternation: str
    branch: str
    result: str


def _is_set(value: object) -> bool:
    return not (value is None or value == "none" or isinstance(value, Variable))


class FunctionalGrammar(Grammar):
    """Alternations of feature structures for each category. The default is English.

    >>> FunctionalGrammar().realise("[process=bark, agent=[lex=dog, number=plural]]")
    'The dogs bark.'
    """

    _ENGLISH = "functional.toml"

    def _read(self, tables: dict[str, dict[str, Any]]) -> None:
        self.categories: dict[str, dict[str, list[Branch]]] = {}
        for category, table in tables.items():
            if category not in _PHRASES:
                raise self._fault(f"the realiser has no {category!r}", choices(category, _PHRASES))
            self.categories[category] = {
                x: self._branches(f"{category}.{x}", table[x]) for x in table
            }

    def _branches(self, name: str, texts: Any) -> list[Branch]:
        if not (isinstance(texts, list) and texts and all(isinstance(x, str) for x in texts)):
            raise self._fault(f"{name} is not a list of branches", 'Write ["[a=b]", "[a=c]"]')
        branches = []
        for text in texts:
            try:
                features = FeatStruct(text)
            except NotationError as error:
                raise GrammarError(f"{self.source}: in {name}: {error}") from None
            given = [each for each, value in features.items() if value == "given"]
            for each in given:
                del features[each]
            branches.append(Branch(text, features, given))
        return branches

    def unify(self, description: str | Mapping[str, Any]) -> FeatStruct:
        """Return the description with all that the grammar adds to it and to its constituents."""
        return self._whole(description, [])

    def steps(self, description: str | Mapping[str, Any]) -> Rows[Attempt]:
        """Return each branch that was tried, and where it clashed. A failure ends the list."""
        record: Rows[Attempt] = Rows(Attempt._fields)
        try:
            self._whole(description, record)
        except ArgumentError as error:
            record.append(Attempt(error.at or "", "", "", error.cause))
        return record

    def phrase(self, description: str | Mapping[str, Any]) -> Any:
        """Return the realiser's clause or phrase for a description."""
        return _built(self.unify(description))

    def realise(self, description: str | Mapping[str, Any]) -> str:
        return realise(self.phrase(description))

    def _whole(self, description: str | Mapping[str, Any], record: list[Attempt]) -> FeatStruct:
        if not isinstance(description, str | Mapping):
            cause = f"a {type(description).__name__} is no description"
            raise ArgumentTypeError(cause, fix='Write {"process": "kick", ...}')
        start = FeatStruct(description).copy()
        start.setdefault("cat", "clause")
        self._expand(start, str(start["cat"]), record, 0)
        return start

    def _expand(self, node: Any, path: str, record: list[Attempt], depth: int) -> None:
        """Unify a constituent with its category, in place, and then those within it."""
        if depth > DEEPEST:
            raise too_deep()
        names: Any = range(len(node)) if isinstance(node, list) else list(node)
        if isinstance(node, dict) and "cat" in node:
            check_setting("category", node["cat"], self.categories)
            solved = self._solved(FeatStruct(node), path, record)
            node.clear()
            node.update(solved)
            names = [name for name in _SETTINGS[node["cat"]] if name in node]
        for name in names:
            if isinstance(node[name], dict | list):
                self._expand(node[name], f"{path}.{name}", record, depth + 1)

    def _solved(self, start: FeatStruct, path: str, record: list[Attempt]) -> FeatStruct:
        """Take one branch of each alternation, going back to the last choice at a dead end."""
        alternations = list(self.categories[start["cat"]].items())
        known = [
            x
            for _, branches in alternations
            for each in branches
            for x in [*each.features, *each.given]
        ]
        for name in (x for x in start if x not in ["cat", *known, *_SETTINGS[start["cat"]]]):
            fix = choices(str(name), list(dict.fromkeys(known)))
            raise ArgumentError(f"the grammar has no feature {name!r}", at=path, fix=fix)
        first, deepest = len(record), (0, "")

        def options(current: FeatStruct, index: int) -> Iterator[FeatStruct]:
            name, branches = alternations[index]
            for branch in branches:
                absent = [each for each in branch.given if not _is_set(current.get(each))]
                result = None if absent else current.unify(branch.features)
                outcome = "unifies" if result is not None else _failure(current, branch, absent)
                record.append(Attempt(path, name, branch.text, outcome))
                if result is not None:
                    yield result

        stack = [options(start, 0)]
        while stack:
            if len(record) - first > MOST_TRIALS:
                cause = f"the grammar was tried in more than {MOST_TRIALS:,} ways"
                raise LimitError(cause, at=path, fix="Put the alternations that can fail first")
            if (result := next(stack[-1], None)) is None:
                deepest = max(deepest, (len(stack), alternations[len(stack) - 1][0]))
                stack.pop()
            elif len(stack) == len(alternations):
                return result
            else:
                stack.append(options(result, len(stack)))
        fix = "See its branches with steps"
        raise ArgumentError(f"no branch of the alternation {deepest[1]!r} fits", at=path, fix=fix)

    def __repr__(self) -> str:
        count = sum(map(len, self.categories.values()))
        return f"<FunctionalGrammar of {count} alternations for {', '.join(self.categories)}>"


def _failure(current: FeatStruct, branch: Branch, absent: list[str]) -> str:
    if absent:
        return f"no {absent[0]}"
    clash = current.clash(branch.features)
    return f"clash at {'.'.join(map(str, clash.path))}" if clash else "clash"


def _built(value: Any) -> Any:
    if isinstance(value, list):
        return [*map(_built, value)]
    if not isinstance(value, dict):
        return value if _is_set(value) else None
    if "cat" not in value:
        return [_built(value[name]) for name in sorted(value)]
    category = value["cat"]
    settings = {x: _built(value[x]) for x in _SETTINGS[category] if _is_set(value.get(x))}
    if _HEADS[category] not in settings:
        raise ArgumentError(f"a {category} has no {_HEADS[category]}", fix="Give its word")
    return _PHRASES[category](**({"subject": None} if category == "clause" else {}) | settings)
