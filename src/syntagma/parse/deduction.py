"""Parsing as deduction (Shieber, Schabes and Pereira, 1995): state the items and the rules."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from syntagma.core.errors import ArgumentError, LimitError
from syntagma.parse.api import Parser
from syntagma.parse.forest import Forest
from syntagma.parse.packed import MAX_ITEMS, PART, Builder, Packed
from syntagma.parse.steps import ChartStep, Steps

MOST_PREMISES = 100  # Planning a rule takes the cube of their number.

Item = tuple[Any, ...]
Node = tuple[Any, int, int]  # A label, a start and an end.
_Stored = defaultdict[tuple[Any, ...], list[Item]]  # By an index, and the values at its keys.


@dataclass(frozen=True)
class Var:
    """A variable in a pattern."""

    name: str

    def __repr__(self) -> str:
        return self.name


def variables(names: str) -> list[Var]:
    return [Var(name) for name in names.replace(",", " ").split()]


class Rule(NamedTuple):
    """From items that match all the `premises` and all that is `given`, infer the `conclusion`.

    A pattern is a tuple of constants and variables. The conclusion is a pattern, or a function that
    takes the variables by name and returns any number of items. The premises become the
    conclusion's children in trees. What is given is a side condition, and does not.
    """

    name: str
    premises: Sequence[Item]
    conclusion: Item | Callable[..., Iterable[Item]]
    given: Sequence[Item] = ()


class _Index(NamedTuple):
    """Finds the items that have a pattern's constants, by their values at `keys`."""

    size: int
    constants: tuple[tuple[int, Any], ...]
    keys: tuple[int, ...]

    def admits(self, item: Item) -> bool:
        for i, constant in self.constants:  # noqa: SIM110 - a generator is three times as slow
            if item[i] != constant:
                return False
        return True


class _Lookup(NamedTuple):
    place: int  # Of the pattern, in its rule.
    table: _Index
    key_names: tuple[str, ...]
    binds: tuple[tuple[int, str], ...]
    repeats: tuple[tuple[int, int], ...]  # Places that must be equal, since one variable has both.


def _plan(patterns: Sequence[Item], trigger: int) -> list[_Lookup]:
    """Order a rule's patterns from `trigger` on, so that each shares most with those before it."""
    bound: set[str] = set()
    plan: list[_Lookup] = []
    waiting = [trigger]
    while waiting:
        place = max(
            waiting, key=lambda i: sum(isinstance(p, Var) and p.name in bound for p in patterns[i])
        )
        named = [(i, part.name) for i, part in enumerate(patterns[place]) if isinstance(part, Var)]
        keys = {i: name for i, name in named if name in bound}
        constants = tuple((i, p) for i, p in enumerate(patterns[place]) if not isinstance(p, Var))
        index = _Index(len(patterns[place]), constants, tuple(keys))
        firsts = {name: i for i, name in reversed(named) if name not in bound}
        binds = tuple((i, name) for name, i in firsts.items())
        repeats = tuple((firsts[name], i) for i, name in named if firsts.get(name, i) != i)
        plan.append(_Lookup(place, index, tuple(keys.values()), binds, repeats))
        bound |= {name for _, name in named}
        waiting = sorted(set(range(len(patterns))) - {lookup.place for lookup in plan})
    return plan


def _group(size: int, constants: Sequence[tuple[int, Any]]) -> Hashable:
    return (size, constants[0][1]) if constants and constants[0][0] == 0 else size


class Deduction:
    """A system of inference rules. Each join is indexed, so the cost is that of the inferences.

    `node(item)` gives the (label, start, end) that trees show for an item, or `None` to hide it.
    The token at `i` is the item `("word", token, i, i + 1)`.

    >>> A, i, j, k = variables("A i j k")
    >>> system = Deduction(
    ...     [Rule("word", [("word", A, i, j)], ("X", i, j)),
    ...      Rule("pair", [("X", i, k), ("X", k, j)], ("X", i, j))],
    ...     node=lambda item: item,
    ... )
    >>> system.chart("a b c d".split()).forest(("X", 0, 4)).count()
    5
    """

    def __init__(self, rules: Iterable[Rule], node: Callable[[Item], Node | None]) -> None:
        self.rules, self.node = list(rules), node
        self._plans: defaultdict[Hashable, list[tuple[int, list[_Lookup]]]] = defaultdict(list)
        self._indexes: defaultdict[Hashable, dict[_Index, None]] = defaultdict(dict)
        for number, rule in enumerate(self.rules):
            patterns = [*rule.premises, *rule.given]
            if len(patterns) > MOST_PREMISES:
                cause = f"a rule has {len(patterns):,} parts, and the limit is {MOST_PREMISES}"
                raise LimitError(cause, fix="Divide it into shorter rules")
            bound = {part for pattern in patterns for part in pattern if isinstance(part, Var)}
            parts = () if callable(rule.conclusion) else rule.conclusion
            if not patterns or any(isinstance(part, Var) and part not in bound for part in parts):
                cause = f"the rule {rule.name!r} concludes what its premises do not bind"
                raise ArgumentError(cause, fix="Pass an item that needs no premise as an axiom")
            for plan in (_plan(patterns, trigger) for trigger in range(len(patterns))):
                self._plans[_group(*plan[0].table[:2])].append((number, plan))
                for lookup in plan[1:]:
                    self._indexes[_group(*lookup.table[:2])][lookup.table] = None

    def chart(
        self, tokens: Sequence[Any], axioms: Iterable[Item] = (), *, max_size: int = MAX_ITEMS
    ) -> "Chart":
        """Infer all that follows from the tokens and any other `axioms`."""
        chart = Chart(self, list(tokens), max_size)
        for axiom in axioms:
            chart.add(axiom, -1, ())
        stored: _Stored = defaultdict(list)
        for item in chart.items:
            groups = (len(item), (len(item), *item[:1]))
            for group in groups:
                for index in self._indexes.get(group, ()):
                    if index.admits(item):
                        stored[index, *[item[i] for i in index.keys]].append(item)
            for group in groups:
                for number, plan in self._plans.get(group, ()):
                    if plan[0].table.admits(item):
                        self._fire(chart, number, plan, item, stored)
        return chart

    def _fire(
        self, chart: "Chart", number: int, plan: list[_Lookup], trigger: Item, stored: _Stored
    ) -> None:
        """Add all that a rule infers from `trigger` and the stored items."""
        _, premises, conclusion, _ = self.rules[number]
        values: dict[str, Any] = {}
        used = [trigger] * len(plan)
        choices = [iter((trigger,))]  # The items still to try for each lookup so far.
        while choices:
            place, _, _, binds, repeats = plan[len(choices) - 1]
            for item in choices[-1]:
                if repeats and any(item[i] != item[j] for i, j in repeats):
                    continue
                used[place] = item
                for i, name in binds:
                    values[name] = item[i]
                if len(choices) < len(plan):
                    _, index, names, _, _ = plan[len(choices)]
                    if found := stored.get((index, *map(values.__getitem__, names))):
                        choices.append(iter(found))
                        break
                elif callable(conclusion):
                    for inferred in conclusion(**values):
                        chart.add(inferred, number, tuple(used[: len(premises)]))
                else:
                    parts = [values[p.name] if isinstance(p, Var) else p for p in conclusion]
                    chart.add(tuple(parts), number, tuple(used[: len(premises)]))
            else:
                choices.pop()


class Chart:
    """All the items that a system derived, in order, and how."""

    def __init__(self, system: Deduction, tokens: list[Any], max_size: int) -> None:
        self.tokens, self._system = tokens, system
        self.items: list[Item] = [("word", token, i, i + 1) for i, token in enumerate(tokens)]
        self._builder = Builder(len(tokens), max_size)
        self._builder.numbers.update({item: i for i, item in enumerate(self.items)})
        self._labels: dict[Hashable, int] = {}
        self._inferences: dict[tuple[Item, int, tuple[Item, ...]], None] = {}

    def add(self, item: Item, rule: int, children: tuple[Item, ...]) -> None:
        if (item, rule, children) in self._inferences:
            return
        self._inferences[item, rule, children] = None
        numbers = self._builder.numbers
        if item not in numbers:
            self.items.append(item)
            label, start, end = self._system.node(item) or (None, -1, -1)
            index = PART if label is None else self._labels.setdefault(label, len(self._labels))
            self._builder.node(item, index, start, end)
        self._builder.edge(numbers[item], [numbers[child] for child in children])

    def __contains__(self, item: object) -> bool:
        return item in self._builder.numbers

    def packed(self, *goals: Item) -> Packed:
        roots = [self._builder.numbers[goal] for goal in goals if goal in self]
        return self._builder.packed(roots, list(self._labels))

    def forest(self, *goals: Item) -> Forest:
        """Return the derivations of the goals, which trees must show."""
        if any(self._system.node(goal) is None for goal in goals):
            raise ArgumentError("a goal is hidden", fix="Have node() give it a label")
        return Forest(self.packed(*goals), self.tokens)

    def steps(self, describe: Callable[[Item], str] = repr) -> Steps[ChartStep]:
        numbers = {item: n for n, item in enumerate(self.items[len(self.tokens) :], 1)}
        steps = []
        for item, rule, children in self._inferences:
            _, start, end = self._system.node(item) or (None, -1, -1)
            first, last = (start, end) if start >= 0 else (None, None)
            name = self._system.rules[rule].name if rule >= 0 else "axiom"
            sources = tuple(numbers[child] for child in children if child in numbers)
            steps.append(
                ChartStep(numbers.get(item, 0), name, first, last, describe(item), sources)
            )
        return Steps(steps, len(self.tokens))

    def __repr__(self) -> str:
        return f"<Chart of {len(self.items)} items>"


class DeductiveParser(Parser):
    """A parser made of a `Deduction`. A subclass gives the rules and the goals."""

    def __init__(self, grammar: Any, trace: int = 0, *, max_size: int = MAX_ITEMS) -> None:
        super().__init__(grammar, trace, max_size=max_size)
        self._system = self._deduction()

    @abstractmethod
    def _deduction(self) -> Deduction: ...

    @abstractmethod
    def _goals(self, chart: Chart) -> list[Item]: ...

    @abstractmethod
    def _describe(self, item: Item) -> str: ...

    def _axioms(self, length: int) -> Iterable[Item]:
        return ()

    @property
    def words(self) -> Collection[Any]:
        return self._grammar.words  # type: ignore[no-any-return]

    def _derive(self, tokens: list[Any]) -> Chart:
        return self._system.chart(tokens, self._axioms(len(tokens)), max_size=self.max_size)

    def _chart(self, tokens: list[Any], *, exhaustive: bool = False) -> Packed:
        chart = self._derive(tokens)
        return chart.packed(*self._goals(chart))

    def _steps(self, tokens: list[Any]) -> Steps[Any]:
        return self._derive(tokens).steps(self._describe)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), max_size=self.max_size), (self._grammar, self._trace)
