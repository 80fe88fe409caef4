"""Semantic actions: a function for each rule of a context-free grammar."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from syntagma.core.checks import check_text, check_tokens
from syntagma.core.errors import (
    ArgumentError,
    ArgumentTypeError,
    LimitError,
    NotationError,
    Place,
    SyntagmaError,
)
from syntagma.core.rows import Rows
from syntagma.grammar import CFG, Nonterminal, Production
from syntagma.logic.terms import table
from syntagma.parse import EarleyChartParser
from syntagma.tree import Tree

MOST_PARSES = 10_000
_PATTERN_RULE = re.compile(r"\s*(\S+?)\s*(?:->|→)\s*/(.+)/\s*", re.S)


class ActionError(SyntagmaError, ValueError):
    """An action raised an error, which is this one's `__cause__`."""


class DivisionError(ActionError, ZeroDivisionError):
    """An action divided by zero."""


class ActionStep(NamedTuple):
    rule: Production
    arguments: list[Any]
    value: Any


class Actions:
    """A grammar whose rules compute. The first rule's left is the start.

    An action takes the values of the rule's categories, and none for its quoted words. With `None`
    for an action, a rule hands on its one value. `X -> /pattern/` gives its action the token.

    >>> sums = Actions({"Sum -> Sum '+' N": operator.add, "Sum -> N": None, "N -> /[0-9]+/": int})
    >>> sums.evaluate("1 + 2 + 39")
    42
    """

    def __init__(self, rules: Mapping[str | Production, Callable[..., Any] | None]) -> None:
        self._actions: dict[Production, Callable[..., Any] | None] = {}
        self._patterns: dict[str, re.Pattern[str]] = {}  # By the word that stands for each.
        for rule, action in table(rules).items():
            if action is not None and not callable(action):
                raise ArgumentTypeError("an action is a function or None", at=rule)
            self._actions.update(dict.fromkeys(self._productions(rule), action))
        if not self._actions:
            raise ArgumentError("there are no rules", fix="Give each rule with its action")
        self.grammar = CFG(next(iter(self._actions)).lhs(), list(self._actions))
        self._parser = EarleyChartParser(self.grammar)
        words = [word for word in self._parser.words if word not in self._patterns]
        self._words = frozenset(words)
        literals = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
        self._scanners = [re.compile(literals), *self._patterns.values()]

    def _productions(self, rule: str | Production) -> list[Production]:
        if isinstance(rule, Production):
            return [rule]
        if match := _PATTERN_RULE.fullmatch(check_text(rule)):
            try:
                self._patterns[word := f"/{match[2]}/"] = re.compile(match[2])
            except re.error as error:
                raise ArgumentError(f"the pattern is wrong: {error}", at=rule) from error
            return [Production(Nonterminal(match[1]), [word])]
        # In a text with no quotes at all, a symbol that no rule defines would be read as a word.
        return list(CFG.fromstring(f"{rule}\nS -> 'quoted'").productions())[:-1]

    def _scanned(self, text: str) -> Iterator[Place]:
        """Take the longest token at each place."""
        end = 0
        for run in re.finditer(r"\S+", text):
            while (start := max(end, run.start())) < run.end():
                matches = filter(None, (each.match(text, start) for each in self._scanners))
                if (end := max((match.end() for match in matches), default=start)) == start:
                    raise NotationError("no rule has this", at=Place("<string>", text, start))
                yield Place("<string>", text, start, end - start)

    def _word(self, token: str) -> str:
        matching = (word for word, pattern in self._patterns.items() if pattern.fullmatch(token))
        return token if token in self._words else next(matching, token)

    def _parses(self, sentence: str | Sequence[str]) -> tuple[list[Tree], list[str]]:
        if isinstance(sentence, str):
            places = [*self._scanned(sentence)]
            tokens = [sentence[place.offset : place.offset + place.width] for place in places]
        else:
            places, tokens = [], check_tokens(sentence)
        words = [*map(self._word, tokens)]
        trees = list(islice(self._parser.parse(words), MOST_PARSES + 1))
        if len(trees) > MOST_PARSES:
            raise LimitError(f"there are over {MOST_PARSES:,} parses", fix="Give the rules levels")
        if trees:
            return trees, tokens
        explanation = self._parser.explain(words)
        if not isinstance(sentence, str) or explanation.position is None:
            raise NotationError(f"there is no parse. {explanation}")
        if explanation.position < len(places):
            raise NotationError("this cannot stand here", at=places[explanation.position])
        raise NotationError("this ends too soon", at=Place("<string>", sentence, len(sentence)))

    def _run(self, tree: Tree, tokens: Sequence[str]) -> Iterator[ActionStep]:
        stack: list[tuple[Tree, Iterator[Any], list[Any], int]] = [(tree, iter(tree), [], 0)]
        position = 0
        while stack:
            node, children, arguments, start = stack[-1]
            if isinstance(child := next(children, None), Tree):
                stack.append((child, iter(child), [], position))
            elif child is not None:
                if self._word(child) in self._patterns:
                    arguments.append(tokens[position])
                position += 1
            else:
                rhs = [
                    Nonterminal(x.label()) if isinstance(x, Tree) else self._word(x) for x in node
                ]
                rule = Production(Nonterminal(node.label()), rhs)
                value = self._value(rule, arguments, tokens, slice(start, position))
                yield ActionStep(rule, arguments, value)
                stack.pop()
                if stack:
                    stack[-1][2].append(value)

    def _value(
        self, rule: Production, values: list[Any], tokens: Sequence[str], span: slice
    ) -> Any:
        if rule not in self._actions:
            raise ArgumentError(f"the tree uses {rule}, which is not among the rules")
        if (action := self._actions[rule]) is None:
            if len(values) > 1:
                raise ArgumentError(f"{rule} has {len(values)} values", fix="Give it an action")
            return values[0] if values else " ".join(tokens[span])
        try:
            return action(*values)
        except ZeroDivisionError as error:
            raise DivisionError("division by zero", at=" ".join(tokens[span])[-80:]) from error
        except Exception as error:
            cause = f"the action of {rule} failed: {error}"
            raise ActionError(cause, at=" ".join(tokens[span])[-80:]) from error

    def _runs(self, sentence: str | Sequence[str] | Tree) -> Iterator[list[ActionStep]]:
        if isinstance(sentence, Tree):
            trees, tokens = [sentence], sentence.leaves()
        else:
            trees, tokens = self._parses(sentence)
        return ([*self._run(tree, tokens)] for tree in trees)

    def values(self, sentence: str | Sequence[str] | Tree) -> list[Any]:
        """Return the value of each parse of a text or of tokens, or that of a tree."""
        return [steps[-1].value for steps in self._runs(sentence)]

    def evaluate(self, sentence: str | Sequence[str] | Tree) -> Any:
        """Return the one value. Parses that disagree are an error."""
        first, *others = self.values(sentence)
        for other in others:
            if other != first:
                cause = f"this is ambiguous: it gives both {first} and {other}"
                raise ArgumentError(cause, fix="Call `values` for all of them")
        return first

    def steps(self, sentence: str | Sequence[str] | Tree) -> Rows[ActionStep]:
        """Return each action of the first parse, in the order in which they run."""
        return Rows(["Rule", "Arguments", "Value"], next(self._runs(sentence)))

    def __repr__(self) -> str:
        return f"<Actions for {len(self._actions)} rules>"


@cache
def _calculator() -> Actions:
    return Actions({
        "Sum -> Sum '+' Product": operator.add,
        "Sum -> Sum '-' Product | Sum '−' Product": operator.sub,
        "Sum -> Product": None,
        "Product -> Product '*' Factor | Product '×' Factor": operator.mul,
        "Product -> Product '/' Factor | Product '÷' Factor": operator.truediv,
        "Product -> Factor": None,
        "Factor -> '-' Factor | '−' Factor": operator.neg,
        "Factor -> '(' Sum ')' | '+' Factor": None,
        r"Factor -> /\d+\.?\d*|\.\d+/": Fraction,
    })  # fmt: skip


def arithmetic(text: str | Sequence[str]) -> int | float:
    """Work out `+ - * /` and brackets in exact fractions. A whole result is an `int`.

    >>> arithmetic("3 + (4 / 2)"), arithmetic("0.1 + 0.2")
    (5, 0.3)
    """
    value = _calculator().evaluate(text)
    try:
        return int(value) if value.denominator == 1 else float(value)
    except OverflowError:
        raise LimitError("the result is too large for a float") from None
