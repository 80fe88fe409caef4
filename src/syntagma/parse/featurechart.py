"""Chart parsing of feature grammars."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, ClassVar, NamedTuple

from syntagma.featstruct import SLASH
from syntagma.featstruct._kernels.unifier import WHOLE
from syntagma.featstruct.codec import Clash, Codec
from syntagma.grammar import FeatStructNonterminal, FeatureGrammar, Production
from syntagma.grammar.rule_graphs import MOTHER, RuleGraphs
from syntagma.parse import chart as plain
from syntagma.parse._kernels.chart import LOOKING_AHEAD, PREDICTING
from syntagma.parse._kernels.features import FeatureChart, State
from syntagma.parse.edges import EdgeParser
from syntagma.parse.explanation import Explanation, pointing
from syntagma.parse.forest import Forest
from syntagma.parse.packed import MAX_ITEMS, PART, WORD, Builder, Packed
from syntagma.parse.steps import ChartStep, Steps

_UNKNOWN = -(10**9)
_CLASHES_SHOWN = 3
_TOP = FeatStructNonterminal("START")


class RuleClash(NamedTuple):
    """A rule that could not take a constituent. `clash` has the path and the two values."""

    rule: Production
    daughter: int
    start: int
    end: int
    clash: Clash

    def describe(self) -> str:
        feature, wanted, found = self.clash.feature, self.clash.first, self.clash.second
        if self.clash.path == (SLASH,):
            gap = "needs a gap" if found == "False" else "allows no gap"
            return f"This rule {gap} here: {self.rule!r}"
        if self.rule.lhs() == _TOP:
            start = self.rule.rhs()[0]
            return f"{feature} is {found} here, but the start is {start!r}. %start names another."
        return f"{feature} is {found} here, but this rule needs {wanted}: {self.rule!r}"


class _Categories(Sequence[Any]):
    """Decodes each category only if a tree needs it."""

    def __init__(self, graphs: list[bytes], codec: Codec) -> None:
        self._graphs, self._codec = graphs, codec
        self._decoded: dict[int, FeatStructNonterminal] = {}

    def __len__(self) -> int:
        return len(self._graphs)

    def __getitem__(self, index: Any) -> Any:
        if index not in self._decoded:
            category = self._codec.decode(self._graphs[index], FeatStructNonterminal.empty)
            category.freeze()
            self._decoded[index] = category
        return self._decoded[index]


class FeatureChartParser(EdgeParser):
    """Parses bottom-up, matching categories by unification. Each tree is found once.

    >>> grammar = FeatureGrammar.fromstring(
    ...     "S -> N[NUM=?n] V[NUM=?n]; N[NUM=sg] -> 'owl';"
    ...     "V[NUM=sg] -> 'hoots'; V[NUM=pl] -> 'hoot'"
    ... )
    >>> print(*FeatureChartParser(grammar).parse(["owl", "hoots"]))
    (S[] (N[NUM='sg'] owl) (V[NUM='sg'] hoots))
    >>> FeatureChartParser(grammar).explain(["owl", "hoot"]).clashes[0].clash
    Clash(path=('NUM',), first='sg', second='pl')
    """

    _takes: ClassVar[type] = FeatureGrammar

    def __init__(
        self, grammar: FeatureGrammar, trace: int = 0, *, max_size: int = MAX_ITEMS
    ) -> None:
        super().__init__(grammar, trace, max_size=max_size)
        self._opening()

    @property
    def words(self) -> Collection[Any]:
        return self._grammar.analysis.words  # type: ignore[no-any-return]

    def _opening(self) -> tuple[State, list[tuple[int, int, bytes]]]:
        """Return the state in which every rule is alive, and the empty rules."""

        def build() -> tuple[State, list[tuple[int, int, bytes]]]:
            rules = self._grammar.analysis.rules
            items = [(i, 0, graph) for i, graph in enumerate(RuleGraphs.of(self._grammar).graphs)]
            return State(0, tuple(items), rules), [item for item in items if not rules[item[0]][1]]

        return self._grammar.compiled("opening", build)  # type: ignore[no-any-return]

    def _starts(self, tokens: list[Any]) -> list[State]:
        """Return the rules that may start at each position."""
        return [self._opening()[0]] * (len(tokens) + 1)

    def _run(
        self, tokens: list[Any], exhaustive: bool = False, failures: list[Any] | None = None
    ) -> tuple[FeatureChart, Codec, list[int]]:
        """Return the chart, its codec and its roots. `failures` receives each failed match."""
        graphs, analysis = RuleGraphs.of(self._grammar), self._grammar.analysis
        codec = graphs.codec.fork()
        unifier = codec.unifier()
        record: Callable[..., None] | None = None
        if failures is not None:
            record = lambda *where: failures.append((*where, codec.clash(unifier)))  # noqa: E731
        numbers = [analysis.words.get(token, _UNKNOWN) for token in tokens]
        chart = FeatureChart(analysis.rules, unifier, numbers, record)
        starts = (FeatureChartParser._starts if exhaustive else type(self)._starts)(self, tokens)
        chart.run(starts, self._opening()[1], self.max_size)
        roots = []
        for node, category in chart.spanning(0):
            if unifier.unify(graphs.start, WHOLE, chart.graphs[category], True):
                roots.append(node)
            elif record:
                record(-1, 0, 0, 0, len(tokens))
        return chart, codec, roots

    def _chart(self, tokens: list[Any], *, exhaustive: bool = False) -> Packed:
        chart, codec, roots = self._run(tokens, exhaustive)
        builder = Builder(0, 2 * self.max_size)
        builder.nodes, builder.edges = chart.nodes, chart.edges
        return builder.packed(roots, _Categories(chart.graphs, codec))

    def _steps(self, tokens: list[Any]) -> Steps[Any]:
        chart, codec, _ = self._run(tokens)
        productions, categories = self._grammar.productions(), _Categories(chart.graphs, codec)
        nodes, edges = chart.nodes, chart.edges
        steps = []
        for head, left, right in zip(edges[::4], edges[1::4], edges[2::4], strict=True):
            what, start, end = nodes[4 * head : 4 * head + 3]
            if what >= 0:
                name, text = "finish" if left >= 0 else "empty rule", repr(categories[what])
            else:
                name = (
                    "scan" if nodes[4 * right] == WORD else "complete" if left >= 0 else "project"
                )
                items = chart.states[PART - what].items
                text = "\n".join(
                    _dotted(productions[rule], dot, graph, codec) for rule, dot, graph in items
                )
            sources = tuple(node + 1 - len(tokens) for node in (left, right) if node >= len(tokens))
            steps.append(ChartStep(head + 1 - len(tokens), name, start, end, text, sources))
        return Steps(steps, len(tokens))

    def _explain(self, tokens: list[Any]) -> Explanation:
        bare = Forest(plain.fill(self._grammar, tokens, PREDICTING, self.max_size), tokens)
        if not bare:
            return plain.expectations(self._grammar, tokens, self.max_size)
        clashes = self._clashes(tokens, bare)
        lines = ["The words fit the rules, but their features clash."]
        for each in clashes[:_CLASHES_SHOWN]:
            lines += pointing(tokens, each.start, each.end), each.describe()
        position = clashes[0].start if clashes else None
        return Explanation("clash", "\n".join(lines), position, clashes=tuple(clashes))

    def _clashes(self, tokens: list[Any], bare: Forest) -> list[RuleClash]:
        """Return the failed matches that the parses without features would have needed."""
        grammar, failures = self._grammar, list[Any]()
        chart, _, _ = self._run(tokens, True, failures)
        symbols, productions = grammar.analysis.symbols, grammar.productions()
        built = {(symbols[kind].symbol(), start, end) for kind, start, end in chart.constituents()}
        names, is_missing = bare.constituents(), dict[Any, bool]()
        for node, children, _ in bare.local_trees():
            rule = tuple(names[each][0] for each in (node, *children))
            for dot, child in enumerate(children):
                key = (rule, dot, names[node][1], *names[child][1:])
                is_missing[key] = is_missing.get(key, False) or names[node] not in built
        top = Production(_TOP, [grammar.start()])
        ranks = {}
        for index, dot, origin, start, end, clash in failures:
            lhs, rhs = grammar.analysis.rules[index]
            rule = tuple(symbols[s].symbol() if s >= 0 else symbols[s] for s in (lhs, *rhs))
            missing = index < 0 or is_missing.get((rule, dot, origin, start, end))
            if missing is not None:
                found = RuleClash(top if index < 0 else productions[index], dot, start, end, clash)
                # The widest attempts came nearest to a parse.
                ranks[found] = (not missing, clash.path[:1] == (SLASH,), origin - end, start)
        # A failure does not matter if another rule built the same phrase.
        best = min(ranks.values(), default=(True, True))[:2]
        return sorted((each for each in ranks if ranks[each][:2] == best), key=ranks.__getitem__)


class FeatureEarleyChartParser(FeatureChartParser):
    """Starts only the rules that Earley's algorithm predicts for the grammar without features."""

    def _starts(self, tokens: list[Any]) -> list[State]:
        grammar = self._grammar
        owners = plain.compiled(grammar)[0].owners.tolist()
        predicted: list[set[int]] = [set() for _ in range(len(tokens) + 1)]
        chart = plain.fill(grammar, tokens, PREDICTING | LOOKING_AHEAD, 10 * self.max_size)
        for what, start, _, _ in chart.nodes[chart.nodes[:, 1] == chart.nodes[:, 2]].tolist():
            predicted[start].add(what if what >= 0 else owners[PART - what])
        rules, items = grammar.analysis.rules, self._opening()[0].items
        states = {
            key: State(0, tuple(item for item in items if rules[item[0]][0] in key), rules)
            for key in set(map(frozenset, predicted))
        }
        return [states[frozenset(each)] for each in predicted]


def _dotted(rule: Production, dot: int, graph: bytes, codec: Codec) -> str:
    """Show a rule with what it has unified. The symbols before the dot are as they were written."""
    parts = codec.decode(graph, FeatStructNonterminal.empty)
    rhs = [parts.get(position, symbol) for position, symbol in enumerate(rule.rhs(), 1)]
    return Production(parts[MOTHER], rhs).dotted(dot)
