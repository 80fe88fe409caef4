"""LR(0), SLR and LALR tables."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any, Final, NamedTuple, TypeVar

from syntagma.core.drawing import scrolling
from syntagma.core.errors import ArgumentError, ArgumentTypeError, choices
from syntagma.core.tables import Table
from syntagma.grammar import CFG, FeatureGrammar, Nonterminal, Production
from syntagma.grammar.analysis import components
from syntagma.parse.lr_picture import automaton_svg
from syntagma.parse.packed import MAX_ITEMS, too_large

METHODS: Final = ("lr0", "slr", "lalr")

Item = tuple[int, int]  # A rule and its dot.
K = TypeVar("K", bound=Hashable)


class Conflict(NamedTuple):
    """A cell with more than one action. Its `kind` is shift/reduce or reduce/reduce."""

    state: int
    word: Any  # None for the end of the input.
    kind: str
    actions: tuple[str, ...]

    def __repr__(self) -> str:
        word = "the end" if self.word is None else repr(self.word)
        return f"{self.kind} in state {self.state} on {word}: {', or '.join(self.actions)}"


class LRTable:
    """A grammar's LR(0) automaton, with the lookaheads of one `method`: lr0, slr or lalr.

    Rule 0 is the added `S' -> S`. Word `w` is lookahead `~w`, and the last lookahead is the end.

    >>> table = LRTable(CFG.fromstring("E -> E + E | E * E | id"), "slr")
    >>> len(table.states), len(table.conflicts)
    (7, 4)
    """

    def __init__(self, grammar: CFG, method: str = "lalr", *, max_size: int = MAX_ITEMS) -> None:
        if not isinstance(grammar, CFG) or isinstance(grammar, FeatureGrammar):
            raise ArgumentTypeError("an LR table needs a CFG", fix="Read one with CFG.fromstring")
        self.method = method.lower().replace("(", "").replace(")", "").removesuffix("1")
        if self.method not in METHODS:
            raise ArgumentError(f"there is no method {method!r}", fix=choices(method, METHODS))
        analysis = self._analysis = grammar.analysis
        productions = grammar.productions()
        distinct = {analysis.rules[i]: i for i in reversed(analysis.useful_rules())}
        self.indexes = [-1, *sorted(distinct.values())]  # Of the rules, in the grammar.
        self.rules = [
            (len(analysis.categories), (0,)),
            *(analysis.rules[i] for i in self.indexes[1:]),
        ]
        top = Production(Nonterminal(f"{grammar.start()}'"), [grammar.start()])
        self.productions = [top, *(productions[i] for i in self.indexes[1:])]
        self.end = len(analysis.words)
        self._by_lhs: defaultdict[int, list[int]] = defaultdict(list)
        for rule, (lhs, _) in enumerate(self.rules):
            self._by_lhs[lhs].append(rule)
        self._items: list[list[Item]] = []
        self.moves: list[dict[int, int]] = []
        self._build(max_size)
        self.reductions = self._reductions()  # For each state, each rule's lookaheads as bits.

    def _build(self, limit: int) -> None:
        numbers: dict[tuple[Item, ...], int] = {((0, 0),): 0}
        kernels = list(numbers)
        size = 0
        for kernel in kernels:
            items = list(kernel)
            advanced: dict[int, list[Item]] = {}
            for rule, dot in items:
                if rhs := self.rules[rule][1][dot : dot + 1]:
                    if rhs[0] not in advanced and rhs[0] >= 0:
                        items += [(own, 0) for own in self._by_lhs[rhs[0]]]
                    advanced.setdefault(rhs[0], []).append((rule, dot + 1))
            size += len(items)
            if size > limit:
                raise too_large(limit, "LR automaton")
            self._items.append(items)
            self.moves.append({})
            for symbol, moved in advanced.items():
                target = self.moves[-1][symbol] = numbers.setdefault(
                    key := tuple(sorted(moved)), len(numbers)
                )
                if target == len(kernels):
                    kernels.append(key)

    def _reductions(self) -> list[dict[int, int]]:
        """Find lookaheads as DeRemer and Pennello (1982) do. SLR merges them over all states."""
        nullable, moves = self._analysis.nullable, self.moves
        gotos = [(state, s) for state, row in enumerate(moves) for s in row if s >= 0]
        direct = {(p, a): sum(1 << ~s for s in moves[moves[p][a]] if s < 0) for p, a in gotos}
        direct[0, 0] |= 1 << self.end
        reads = {
            (p, a): [(moves[p][a], s) for s in moves[moves[p][a]] if s in nullable]
            for p, a in gotos
        }
        includes: dict[tuple[int, int], list[tuple[int, int]]] = {goto: [] for goto in gotos}
        origins: list[dict[int, list[tuple[int, int]]]] = [defaultdict(list) for _ in moves]
        for origin, category in gotos:
            for rule in self._by_lhs[category]:
                state, rhs = origin, self.rules[rule][1]
                for dot, symbol in enumerate(rhs, 1):
                    if symbol >= 0 and nullable.issuperset(rhs[dot:]):
                        includes[state, symbol].append((origin, category))
                    state = moves[state][symbol]
                origins[state][rule].append((origin, category))
        follow = _closed(_closed(direct, reads), includes)
        anywhere: defaultdict[int, int] = defaultdict(int)
        for (_, category), bits in follow.items():
            anywhere[category] |= bits if self.method == "slr" else (2 << self.end) - 1
        reductions: list[dict[int, int]] = [{} for _ in moves]
        reductions[moves[0][0]][0] = 1 << self.end
        for row, own in zip(reductions, origins, strict=True):
            for rule, gotos in own.items():
                for goto in gotos:
                    row[rule] = row.get(rule, 0) | (
                        follow[goto] if self.method == "lalr" else anywhere[goto[1]]
                    )
        return reductions

    @property
    def states(self) -> list[list[str]]:
        """The dotted rules of each state."""
        return [
            [self.productions[rule].dotted(dot) for rule, dot in items] for items in self._items
        ]

    def _word(self, lookahead: int) -> Any:
        return None if lookahead == self.end else self._analysis.symbols[~lookahead]

    def _cell(self, state: int, lookahead: int) -> tuple[int | None, list[int]]:
        rules = [rule for rule, bits in self.reductions[state].items() if bits >> lookahead & 1]
        return self.moves[state].get(~lookahead), rules

    def each_conflict(self) -> Iterator[Conflict]:
        for state, row in enumerate(self.reductions):
            taken, twice = sum(1 << ~symbol for symbol in self.moves[state] if symbol < 0), 0
            for bits in row.values():
                taken, twice = taken | bits, twice | (taken & bits)
            for lookahead in (i for i in range(twice.bit_length()) if twice >> i & 1):
                shift, rules = self._cell(state, lookahead)
                actions = [
                    f"reduce {self.productions[rule]!r}" if rule else "accept" for rule in rules
                ]
                kind = "reduce/reduce" if shift is None else "shift/reduce"
                yield Conflict(
                    state, self._word(lookahead), kind, (*["shift"] * (shift is not None), *actions)
                )

    @property
    def conflicts(self) -> list[Conflict]:
        return list(self.each_conflict())

    def table(self) -> Table:
        """Return the actions and the gotos. `s4` shifts to state 4, and `r2` reduces by rule 2."""
        categories = sorted(set(self._by_lhs) - {self.rules[0][0]})
        if len(self.moves) * (self.end + len(categories)) > MAX_ITEMS:
            raise too_large(MAX_ITEMS, "printed table")
        words = [str(self._word(lookahead)) for lookahead in range(self.end)]
        rows = []
        for state, moves in enumerate(self.moves):
            cells = (self._cell(state, lookahead) for lookahead in range(self.end + 1))
            actions = [
                "/".join([f"s{s}"] * (s is not None) + [f"r{r}" if r else "accept" for r in rs])
                for s, rs in cells
            ]
            rows.append(
                [str(state), *actions, *(str(moves.get(category, "")) for category in categories)]
            )
        return Table(
            ["State", *words, "$", *(str(self._analysis.symbols[c]) for c in categories)], rows
        )

    def _tables(self) -> list[Table]:
        rules = [(f"r{number}", repr(rule)) for number, rule in enumerate(self.productions)][1:]
        return [self.table(), Table(("Rule", ""), rules)]

    def to_svg(self) -> str:
        """Return a picture of the automaton."""
        symbols = self._analysis.symbols
        moves = [
            {repr(symbols[symbol]): target for symbol, target in row.items()} for row in self.moves
        ]
        return automaton_svg(
            self.states, moves, {conflict.state for conflict in self.each_conflict()}
        )

    def to_html(self) -> str:
        return "<br>".join(
            [*(table.to_html() for table in self._tables()), scrolling(self.to_svg())]
        )

    _repr_html_ = to_html

    def __str__(self) -> str:
        return "\n\n".join(
            [*map(repr, self._tables()), "\n".join(map(repr, self.each_conflict()))]
        ).rstrip()

    def __repr__(self) -> str:
        return f"<{self.method.upper()} table with {len(self.moves)} states>"


def _closed(bits: dict[K, int], edges: dict[K, list[K]]) -> dict[K, int]:
    """Give each key the bits of all the keys that it leads to."""
    keys = list(bits)
    numbers = {key: number for number, key in enumerate(keys)}
    result = dict(bits)
    for group in components([[numbers[target] for target in edges[key]] for key in keys]):
        union = 0
        for member in group:
            for key in (keys[member], *edges[keys[member]]):
                union |= result[key]
        result.update({keys[member]: union for member in group})
    return result
