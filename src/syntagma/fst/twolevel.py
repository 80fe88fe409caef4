"""Two-level morphology: rules on pairs of lexical and surface symbols, all in force at once."""

import re
from functools import cached_property
from typing import NamedTuple, Self

from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.phrasing import counted
from syntagma.core.reading import read_text, source_name
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.fst import operations as op
from syntagma.fst.flags import without_flags
from syntagma.fst.lookup import Lookup
from syntagma.fst.machine import FST, net_of
from syntagma.fst.net import BOUNDARY, IDENTITY, SPECIAL, UPPER, Net, listed, narrowed
from syntagma.fst.rules import FOCUS, MARK, unbounded
from syntagma.fst.tokens import unescaped
from syntagma.fst.transducer import Transducer
from syntagma.fst.twolc import Grammar, pair_name, pair_of, read_grammar

_WRITTEN_PAIR = re.compile(r"((?:%.|\S)(?:%.|[^\s:])*)(?::((?:%.|\S)+))?")


class PairStep(NamedTuple):
    analysis: str  # The lexicon's upper symbol. An empty side is `0`.
    lexical: str
    surface: str
    pair: str


class Violation(NamedTuple):
    position: int  # Of the pair at fault, from 0.
    pair: str
    rule: str


class TwoLevelRules(Transducer):
    """Rules in the twolc notation, alone or joined to a lexicon.

    >>> rules = TwoLevelRules.fromstring('Alphabet f o x s %+:0 ; Rules "e" %+:e <=> x _ s ;')
    >>> rules.generate("fox+s"), [step.pair for step in rules.steps("fox+s")]
    (['foxes'], ['f:f', 'o:o', 'x:x', '+:e', 's:s'])
    """

    def __init__(self, grammar: Grammar, lexicon: Net = op.ANYTHING) -> None:
        if not isinstance(grammar, Grammar):
            raise ArgumentTypeError("TwoLevelRules() takes no notation", fix="Call its fromstring")
        self._grammar, self._lexicon = grammar, lexicon

    @classmethod
    def fromstring(cls, text: str) -> Self:
        return cls(read_grammar(check_text(text), "<string>"))

    @classmethod
    def read(cls, path: StrPath, *, encoding: str | None = None) -> Self:
        return cls(read_grammar(read_text(path, encoding), source_name(path)))

    def join(self, lexicon: FST) -> Self:
        """Apply the rules to a lexicon's lower side, without building their whole intersection."""
        return type(self)(self._grammar, without_flags(net_of(lexicon)))

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self._grammar.faults]

    @property
    def machine(self) -> FST:
        """The one transducer that does what these do, to compose, draw or save."""
        return FST(self._net)

    @cached_property
    def _paired(self) -> Net:
        """From the lexicon's upper side to the strings of pairs that every rule allows."""
        pairs = self._grammar.pairs
        arcs = [(0, 0, pair[0], pair_name(pair), 0.0) for pair in pairs]
        arcs.append((0, 0, SPECIAL[IDENTITY], SPECIAL[IDENTITY], 0.0))
        net = op.composition(self._lexicon, listed(arcs, {0: 0}, [lower for _, lower in pairs]))
        for _, faults in self._grammar.faults:
            rejected = unbounded(op.substitution(faults, {FOCUS: ""}))
            net = op.composition(net, op.complement(rejected))
        return net

    @cached_property
    def _net(self) -> Net:  # type: ignore[override]
        surface = {pair_name(pair): pair[1] for pair in self._grammar.pairs}
        return narrowed(op.substitution(self._paired, surface), surface)

    @cached_property
    def _pairing(self) -> Lookup:
        return Lookup(self._paired, UPPER)

    def steps(
        self, text: str, output: str | None = None, *, direction: str | None = None
    ) -> Rows[PairStep]:
        """Return the pairs of the best result, or of `output`. See `FST.steps`."""
        for analysis, word, _ in self._paths(text, output, direction):
            for _, path in self._pairing.paths(analysis):
                pairs = [pair_of(step.lower) if step.lower != "0" else ("", "") for step in path]
                if "".join(surface for _, surface in pairs) == word:
                    rows = (
                        PairStep(step.upper, x or "0", y or "0", f"{x or 0}:{y or 0}")
                        for step, (x, y) in zip(path, pairs, strict=True)
                    )
                    return Rows(PairStep._fields, rows)
        return Rows(PairStep._fields)

    def check(self, pairs: str) -> Rows[Violation]:
        """Say which rules reject a string of pairs, such as `f o x +:0 s`, and where."""
        feasible = set(self._grammar.pairs)
        named = {symbol for pair in feasible for symbol in pair}
        written, symbols, found = check_text(pairs).split(), [], []
        for position, text in enumerate(written):
            if not (match := _WRITTEN_PAIR.fullmatch(text)):
                raise ArgumentError(f"{text} is not a pair", fix="Write a:b, a:0, 0:b or a")
            upper, lower = ("" if x == "0" else unescaped(x) for x in match.groups(match[1]))
            if upper == lower and len(upper) > 1 and upper not in named:
                raise ArgumentError(f"there is no symbol {upper}", fix="Put spaces between pairs")
            symbols.append(pair_name((upper, lower)))
            if (upper, lower) not in feasible and (upper != lower or upper in named):
                found.append(Violation(position, text, "(not in the alphabet)"))
        marked = op.ignoring(op.string([BOUNDARY, *symbols, BOUNDARY]), MARK)
        for name, faults in self._grammar.faults:
            places = _first_marks(op.intersection(marked, faults))
            for position in {min(max(place - 1, 0), len(written)) for place in places}:
                found.append(Violation(position, [*written, BOUNDARY][position], name))
        return Rows(Violation._fields, sorted(found))

    def __repr__(self) -> str:
        rules, pairs = len(self._grammar.faults), len(self._grammar.pairs)
        return f"<TwoLevelRules: {counted(rules, 'rule')} on {pairs} pairs>"


def _first_marks(net: Net) -> list[int]:
    """Return how many symbols come before the first mark, in each marking of one string."""
    places, state, read = [], 0, 0
    while state >= 0:
        arcs, state = net.arcs[net.starts[state] : net.starts[state + 1]].tolist(), -1
        for symbol, _, target in arcs:
            if net.symbols[symbol] == FOCUS:
                places.append(read)
            else:
                state = target
        read += 1
    return places
