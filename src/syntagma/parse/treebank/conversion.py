"""Any PCFG in unary and binary rules, for the compiled chart."""

from collections import defaultdict
from typing import Any

import numpy as np

from syntagma.core.arrays import offsets_of, ranges
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.grammar import PCFG, ProbabilisticProduction
from syntagma.parse.treebank.binary import Ints, children_first, grouped, has_cycle
from syntagma.parse.treebank.cleaning import spelling
from syntagma.parse.treebank.lexicon import Lexicon

_LEAST = 1e-60  # A parser leaves out rules less probable than this, which training drives to 0.


def merged(grammar: PCFG, least: float = 0) -> PCFG:
    """Return a grammar with each rule once, and none that is less probable than `least`."""
    if not isinstance(grammar, PCFG):
        cause = f"expected a PCFG, but got a {type(grammar).__name__}"
        raise ArgumentTypeError(cause, fix="Read one with PCFG.fromstring")
    totals: defaultdict[Any, float] = defaultdict(float)
    for rule, weight in zip(grammar.productions(), grammar.weights(), strict=True):
        totals[rule.lhs(), rule.rhs()] += weight
    rules = (ProbabilisticProduction(*rule, prob=p) for rule, p in totals.items() if p >= least)
    return PCFG.unchecked(grammar.start(), rules)


class Binarized:
    """New symbols, which trees do not show, stand for the ends of long rules and for their words.

    `origins` and `tag_origins` give the grammar's rule for each rule and each entry of a word. It
    is -1 for those of the new symbols, which have probability 1.
    """

    def __init__(self, grammar: PCFG) -> None:
        analysis = grammar.analysis
        names = [*map(str, analysis.categories), "START"]
        shown = len(names) - 1
        rules, entries = [(shown, -1, 0, -1)], []
        new: dict[tuple[int, ...], int] = {}

        def symbol_for(run: tuple[int, ...]) -> int:
            """The symbols for all shorter ends of the run exist already."""
            if len(run) == 1 and run[0] >= 0:
                return run[0]
            if run not in new:
                symbol = new[run] = len(names)
                names.append(f"|<{'-'.join(str(analysis.symbols[s]) for s in run)}>")
                add(symbol, run, -1)
            return new[run]

        def add(lhs: int, rhs: tuple[int, ...], origin: int) -> None:
            if len(rhs) > 1:
                rules.append((lhs, symbol_for(rhs[:1]), symbol_for(rhs[1:]), origin))
            elif rhs[0] >= 0:
                rules.append((lhs, -1, rhs[0], origin))
            else:
                entries.append((~rhs[0], lhs, origin))

        for origin, (lhs, rhs) in enumerate(analysis.rules):
            for dot in range(len(rhs) - 2, 0, -1):
                symbol_for(rhs[dot:])
            if rhs:
                add(lhs, rhs, origin)
        table = np.array(rules, np.int32)
        self.rules, numbers = children_first(table[:, :3], len(names))
        self.origins, self.start = table[:, 3], numbers[shown]
        order = np.argsort(numbers).tolist()
        self.names = [names[old] for old in order]
        self.chains = [[names[old]] if old < shown else [] for old in order]
        self.words, tags, self.tag_origins = np.array(entries, np.int32).reshape(-1, 3).T
        self.tags = np.array(numbers, np.int32)[tags]
        self._firsts, self._by_word = grouped(self.words, len(analysis.words))
        self.is_faithful = not (analysis.nullable or has_cycle(self.rules))

    def entries(self, words: Ints) -> tuple[Ints, Ints]:
        """Return where each word's entries begin, and their indexes."""
        starts = self._firsts[words]
        sizes = self._firsts[1:][words] - starts
        return offsets_of(sizes, np.int32), self._by_word[ranges(starts, sizes)]


def state_of(grammar: PCFG) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return what a `TreebankParser` is made of."""
    grammar = merged(grammar, _LEAST)
    if grammar.analysis.nullable:
        grammar = grammar.without_empty_rules()
        grammar = PCFG.unchecked(grammar.start(), filter(len, grammar.productions()))
    if not (binary := Binarized(grammar)).is_faithful:
        binary = Binarized(grammar := grammar.without_unit_rules())
    words: list[Any] = [*grammar.analysis.words]
    if not words or not all(isinstance(word, str) for word in words):
        raise ArgumentError("the grammar must have words, and they must be strings")
    weights, size = np.array([*grammar.weights(), 1]).clip(_LEAST, 1), len(binary.names)
    counts: defaultdict[tuple[str, int], float] = defaultdict(float)
    emissions = weights[binary.tag_origins]
    for word, tag, p in zip(binary.words.tolist(), binary.tags.tolist(), emissions, strict=True):
        counts[spelling(words[word]), tag] += float(p)
    sums = np.bincount(binary.tags, emissions, size).astype(float)
    lexicon = Lexicon.train(counts, binary.names, sums, 0)
    is_piece = np.array([*map(bool, binary.chains)]) | (sums > 0)
    data = {"symbols": binary.names, "chains": binary.chains, "start": binary.start}
    arrays = {"rules": binary.rules, "probabilities": weights[binary.origins]}
    return (
        data | {"settings": None, "terminals": lexicon.terminals},
        arrays | {"priors": is_piece / is_piece.sum()} | lexicon.arrays(),
    )
