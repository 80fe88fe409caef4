"""Chart parsing of context-free grammars."""

from collections.abc import Collection
from typing import Any, ClassVar, Final

from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.grammar import CFG, FeatureGrammar
from syntagma.parse._kernels import chart as kernel
from syntagma.parse.automaton import Automaton
from syntagma.parse.edges import EdgeParser
from syntagma.parse.explanation import Explanation, stuck
from syntagma.parse.packed import MAX_SIZE, WORD, Packed, rows, too_large
from syntagma.parse.steps import MOST_STEPS, ChartStep, Steps, triangle

TD_STRATEGY: Final = "top-down"
BU_STRATEGY: Final = "bottom-up"
LC_STRATEGY: Final = "left-corner"
BU_LC_STRATEGY: Final = BU_STRATEGY

_STRATEGIES: Final = {
    TD_STRATEGY: kernel.PREDICTING | kernel.DEPTH_FIRST,
    BU_STRATEGY: 0,
    LC_STRATEGY: kernel.FILTERING | kernel.LOOKING_AHEAD,
    "earley": kernel.PREDICTING,
    "cky": kernel.BY_WIDTH,
}


def compiled(grammar: CFG, shared: bool = True) -> tuple[Automaton, kernel.Machine]:
    def build() -> tuple[Automaton, kernel.Machine]:
        automaton = Automaton(grammar, shared)
        return automaton, kernel.Machine(automaton)

    return grammar.compiled(("automaton", shared), build)


def fill(grammar: CFG, tokens: list[Any], strategy: int, limit: int, shared: bool = True) -> Packed:
    """Run the chart on a grammar or, if it has features, on the grammar without them."""
    automaton, machine = compiled(grammar, shared)
    numbers = [automaton.words.get(token, -1) for token in tokens]
    result = kernel.fill_chart(machine, numbers, strategy, limit)
    if result is None:
        raise too_large(limit)
    return Packed(rows(result[0]), rows(result[1]), result[2], automaton.labels, automaton.weights)


def expectations(grammar: CFG, tokens: list[Any], limit: int) -> Explanation:
    """Run Earley's algorithm, which stops at the first token that no sentence could have there."""
    if 0 not in grammar.analysis.heights:
        faults = [
            f for f in grammar.lint() if f.kind in ("undefined", "unproductive", "unreachable")
        ]
        return Explanation(
            "grammar", "\n".join(["The grammar has no sentences.", *map(repr, faults)])
        )
    automaton = compiled(grammar)[0]
    nodes = fill(grammar, tokens, kernel.PREDICTING, limit).nodes
    position = int(nodes[nodes[:, 0] < WORD, 2].max())
    here = nodes[nodes[:, 2] == position].tolist()
    categories: dict[Any, None] = {}
    words: dict[Any, None] = {}
    for what, start, _, _ in (node for node in here if node[0] < WORD):
        arcs = slice(*automaton.first_arcs[-2 - what : -what])
        for symbol in automaton.arc_symbols[arcs].tolist():
            if symbol >= automaton.categories:
                words[automaton.symbols[symbol]] = None
            elif start < position or automaton.owners[-2 - what] == position == 0:
                categories[automaton.symbols[symbol]] = None
    complete = any(node[:2] == [0, 0] for node in here)
    explanation = stuck(tokens, position, list(categories), list(words), complete)
    faults = [f for f in grammar.lint() if f.kind in ("undefined", "unproductive")][:3]
    return explanation._replace(message="\n".join([explanation.message, *map(repr, faults)]))


class ChartParser(EdgeParser):
    """Finds every parse. The strategies differ in their work, and never in their trees.

    `strategy` is left-corner, which is the fastest, or top-down, bottom-up, earley or cky.

    >>> parser = ChartParser(CFG.fromstring("S -> NP 'sleeps'; NP -> 'Sam' | 'Kim'"))
    >>> print(*parser.parse(["Sam", "sleeps"]))
    (S (NP Sam) sleeps)
    """

    _takes: ClassVar[type] = CFG
    strategy = LC_STRATEGY

    def __init__(
        self, grammar: CFG, strategy: str | None = None, trace: int = 0, *, max_size: int = MAX_SIZE
    ) -> None:
        super().__init__(grammar, trace, max_size=max_size)
        if isinstance(grammar, FeatureGrammar):
            cause = f"{type(self).__name__} would ignore the features"
            raise ArgumentTypeError(cause, fix="Use FeatureChartParser")
        self.strategy = strategy or self.strategy
        if self.strategy not in list(_STRATEGIES):
            fix = choices(str(strategy), _STRATEGIES)
            raise ArgumentError(f"there is no strategy {strategy!r}", fix=fix)
        compiled(grammar)

    @property
    def words(self) -> Collection[Any]:
        return self._grammar.analysis.words  # type: ignore[no-any-return]

    def _chart(self, tokens: list[Any], *, exhaustive: bool = False) -> Packed:
        strategy = 0 if exhaustive else _STRATEGIES[self.strategy] | kernel.LOOKING_AHEAD
        return fill(self._grammar, tokens, strategy, self.max_size)

    def _explain(self, tokens: list[Any]) -> Explanation:
        return expectations(self._grammar, tokens, self.max_size)

    def _steps(self, tokens: list[Any]) -> Steps[Any]:
        """Run the same chart with a state for each dotted rule, and read its edges in order."""
        strategy = _STRATEGIES[self.strategy] | kernel.SPARING_WORDS
        limit = min(self.max_size, 4 * MOST_STEPS) if self.max_size == MAX_SIZE else self.max_size
        chart = fill(self._grammar, tokens, strategy, limit, shared=False)
        dotted, productions = compiled(self._grammar, False)[0].dotted, self._grammar.productions()
        nodes = chart.nodes.tolist()
        numbers: dict[int, int] = {}
        steps = []
        items = 0
        for head, left, right, rule in chart.edges.tolist():
            what, start, end, _ = nodes[head]
            if what >= 0 and left >= 0:  # A constituent goes by the number of its finished item.
                numbers.setdefault(head, numbers[left])
                continue
            if head not in numbers:
                items = numbers[head] = items + 1
            index, dot = (rule, 0) if what >= 0 else dotted[-2 - what]
            if right < 0:
                name, sources = "empty rule" if what >= 0 else "predict", [-2 - rule] * (what < 0)
            else:
                name = "scan" if nodes[right][0] == WORD else "complete" if left >= 0 else "project"
                sources = [left, right]
            known = tuple(numbers[source] for source in sources if source in numbers)
            steps.append(
                ChartStep(numbers[head], name, start, end, productions[index].dotted(dot), known)
            )
        cells = (
            (str(chart.labels[what]), start, end) for what, start, end, _ in nodes if what >= 0
        )
        return Steps(
            steps, len(tokens), triangle(tokens, cells) if self.strategy == "cky" else None
        )


class _FixedStrategy(ChartParser):
    def __init__(self, grammar: CFG, trace: int = 0, *, max_size: int = MAX_SIZE) -> None:
        super().__init__(grammar, None, trace, max_size=max_size)


class TopDownChartParser(_FixedStrategy):
    """Predicts rules from the goals, and follows each as far as it leads before the next."""

    strategy = TD_STRATEGY


class BottomUpChartParser(_FixedStrategy):
    """Starts every rule whose first symbol has been found."""

    strategy = BU_STRATEGY


BottomUpLeftCornerChartParser = BottomUpChartParser


class LeftCornerChartParser(_FixedStrategy):
    """Starts such a rule only if it can begin a goal, and waits only for what can come next."""


class EarleyChartParser(_FixedStrategy):
    """Predicts rules from the goals, and finishes each position before the next."""

    strategy = "earley"


class CKYParser(_FixedStrategy):
    """Fills the narrow spans before the wide ones. The grammar needs no normal form."""

    strategy = "cky"
