"""Context-free grammars: plain, with probabilities, and with features."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, TypeVar

from syntagma.core.errors import ArgumentTypeError, GrammarError, Place
from syntagma.featstruct.reader import TermParser
from syntagma.grammar import checks, generation
from syntagma.grammar.analysis import Analysis
from syntagma.grammar.reader import Rules, read_rules
from syntagma.grammar.symbols import Nonterminal, ProbabilisticProduction, Production, backbone
from syntagma.grammar.words import check_coverage

if TYPE_CHECKING:
    from syntagma.grammar.normal_forms import Weighted

T = TypeVar("T")


class CFG:
    """A context-free grammar. It never changes: each transformation returns a new one.

    >>> grammar = CFG.fromstring("S → a S b | ε")
    >>> grammar.productions(), grammar.chomsky_class()
    ([S -> 'a' S 'b', S -> ], 'context-free')
    """

    def __init__(self, start: Nonterminal, productions: Iterable[Production]) -> None:
        self._start, self._productions = start, list(productions)
        if not isinstance(start, Nonterminal):
            raise ArgumentTypeError("the start must be a Nonterminal", fix="Pass Nonterminal('S')")
        if not all(isinstance(rule, Production) for rule in self._productions):
            raise ArgumentTypeError("expected rules", fix="Read a text with fromstring")
        self._written: Rules | None = None
        self._compiled: dict[Hashable, Any] = {}

    @classmethod
    def fromstring(cls, text: str | list[str], *, source: str = "<string>") -> Self:
        """Read NLTK's notation or BNF. Errors give their place in `source`."""
        return cls._of_rules(read_rules(text, source))

    @classmethod
    def _of_rules(cls, written: Rules, **options: Any) -> Self:
        for rule in written.rules:
            if len(rule.left) != 1 or not isinstance(rule.left[0], Nonterminal):
                cause = "a context-free rule has one category on its left"
                raise GrammarError(cause, at=written.place(rule), fix="Write it as in S -> NP VP")
        grammar = cls(written.start, cls._productions_of(written), **options)
        grammar._written = written
        return grammar

    @classmethod
    def _productions_of(cls, written: Rules) -> list[Production]:
        for rule in written.rules:
            if rule.weight is not None:
                cause = f"a {cls.__name__} has no weights"
                raise GrammarError(
                    cause, at=written.place(rule), fix="Read it with PCFG.fromstring"
                )
        return [Production(rule.left[0], rule.right) for rule in written.rules]

    def start(self) -> Nonterminal:
        return self._start

    def productions(
        self, lhs: Any = None, rhs: Any = None, empty: bool = False
    ) -> list[Production]:
        """Return the rules, or those with this `lhs`, with `rhs` first on the right, or `empty`."""
        rules = self._productions
        if lhs is not None:
            number = self.analysis.number(backbone(lhs)) if isinstance(lhs, Nonterminal) else None
            rules = [] if number is None else [rules[i] for i in self.analysis.by_lhs[number]]
        if rhs is not None:
            first = backbone(rhs)
            rules = [rule for rule in rules if rule.rhs() and backbone(rule.rhs()[0]) == first]
        return [rule for rule in rules if not rule.rhs()] if empty else list(rules)

    @cached_property
    def analysis(self) -> Analysis:
        """The rules in numbers, without any features."""
        return Analysis(self._start, ((rule._lhs, rule._rhs) for rule in self._productions))

    def compiled(self, key: Hashable, build: Callable[[], T]) -> T:
        """Return what a parser derives from this grammar, building it only once."""
        if key not in self._compiled:
            self._compiled[key] = build()
        return self._compiled[key]  # type: ignore[no-any-return]

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_compiled": {}}

    def place(self, index: int) -> Place | None:
        """Return where the rule at an index was written, if it was read from a text."""
        return self._written.place(self._written.rules[index]) if self._written else None

    def weights(self) -> list[float] | None:
        """Return each rule's probability, if the grammar has them."""
        return None

    def check_coverage(self, tokens: Iterable[Hashable]) -> None:
        """Raise an error that names any tokens for which there is no rule."""
        check_coverage(list(tokens), self.analysis.words)

    def lint(self) -> list[checks.Finding]:
        """Find undefined, unreachable and unproductive categories, cycles and repeated rules."""
        return checks.findings(self)

    def chomsky_class(self) -> str:
        """Return `regular` or `context-free`, by the form of the rules."""
        return checks.class_of([((rule.lhs(),), rule.rhs()) for rule in self._productions])

    def is_chomsky_normal_form(self) -> bool:
        """Say whether each rule has two categories or a word, but for an empty start."""
        rules = self.analysis.rules
        start_recurs = any(0 in rhs for _, rhs in rules)
        return all(
            (len(rhs) == 1 and rhs[0] < 0)
            or (len(rhs) == 2 and min(rhs) >= 0)
            or not (rhs or lhs or start_recurs)
            for lhs, rhs in rules
        )

    def generate(
        self,
        *,
        start: Any = None,
        depth: int | None = None,
        n: int | None = None,
        seed: int | None = None,
    ) -> Iterator[list[Any]]:
        """Yield the sentence of each tree up to `depth` or, with a `seed`, random sentences."""
        return generation.generate(self, start, depth, n, seed=seed)

    def trimmed(self) -> Self:
        """Return the grammar without the rules that no sentence uses."""
        return self._transformed("trimmed")

    def binarized(self) -> Self:
        """Return a grammar for the same language with at most two symbols on each right."""
        return self._transformed("binarized")

    def without_empty_rules(self) -> Self:
        """Return a grammar for the same language in which only the start can be empty."""
        return self._transformed("binarized", "without_empty_rules")

    def without_unit_rules(self) -> Self:
        """Return a grammar for the same language with no rule of the form `A -> B`."""
        return self._transformed("without_unit_rules")

    def chomsky_normal_form(self) -> Self:
        """Return the Chomsky normal form. Each sentence keeps its probability."""
        return self._transformed(*_CHOMSKY)

    def greibach_normal_form(self) -> Self:
        """Return a grammar for the same language whose rules are a word and then categories."""
        return self._transformed(*_CHOMSKY, "greibach")

    def _transformed(self, *steps: str) -> Self:
        from syntagma.grammar import normal_forms

        grammar = normal_forms.Weighted.of(self)
        for step in steps:
            grammar = getattr(normal_forms, step)(grammar)
        return self._of_weighted(normal_forms.trimmed(grammar))

    @classmethod
    def _of_weighted(cls, grammar: Weighted) -> Self:
        return cls(grammar.start, [Production(lhs, rhs) for lhs, rhs in grammar.rules])

    def __repr__(self) -> str:
        return f"<Grammar with {len(self._productions)} productions>"

    def __str__(self) -> str:
        heading = (
            f"Grammar with {len(self._productions)} productions (start state = {self._start!r})"
        )
        return "\n    ".join([heading, *map(repr, self._productions)])


_CHOMSKY = ("binarized", "with_words_alone", "without_empty_rules", "without_unit_rules")


class PCFG(CFG):
    """A grammar in which the probabilities of each category's rules sum to one.

    >>> PCFG.fromstring("S -> 'a' [3] | 'b' [1]", normalize=True).productions()
    [S -> 'a' [0.75], S -> 'b' [0.25]]
    """

    def __init__(
        self,
        start: Nonterminal,
        productions: Iterable[Production],
        *,
        normalize: bool = False,
        _written: Rules | None = None,
    ) -> None:
        super().__init__(start, productions)
        self._written = _written
        if not all(isinstance(rule, ProbabilisticProduction) for rule in self._productions):
            raise ArgumentTypeError(
                "each rule needs a probability", fix="Count them by induce_pcfg"
            )
        if normalize:
            totals = checks.weight_totals(self)
            self._productions = [
                ProbabilisticProduction(rule.lhs(), rule.rhs(), prob=weight / (totals[lhs] or 1))
                for rule, weight, (lhs, _) in zip(
                    self._productions, self.weights(), self.analysis.rules, strict=True
                )
            ]
        for finding in checks.weight_findings(self):
            raise GrammarError(finding.message, at=finding.place, fix=finding.fix)

    @classmethod
    def fromstring(
        cls, text: str | list[str], *, source: str = "<string>", normalize: bool = False
    ) -> Self:
        """Read rules with weights such as `[0.25]`. `normalize` scales them to sum to one."""
        written = read_rules(text, source)
        return cls._of_rules(written, normalize=normalize, _written=written)

    @classmethod
    def _productions_of(cls, written: Rules) -> list[Production]:
        for rule in written.rules:
            if rule.weight is None or not math.isfinite(rule.weight):
                fix = "End each choice with one, as in [0.25]"
                raise GrammarError("this rule lacks a weight", at=written.place(rule), fix=fix)
        return [
            ProbabilisticProduction(r.left[0], r.right, prob=r.weight or 0) for r in written.rules
        ]

    @classmethod
    def unchecked(cls, start: Nonterminal, productions: Iterable[Production]) -> Self:
        """Return a grammar whose weights need not sum to one, as after dropping useless rules."""
        grammar = cls.__new__(cls)
        CFG.__init__(grammar, start, productions)
        return grammar

    @classmethod
    def _of_weighted(cls, grammar: Weighted) -> Self:
        rules = (
            ProbabilisticProduction(lhs, rhs, prob=p) for (lhs, rhs), p in grammar.rules.items()
        )
        return cls.unchecked(grammar.start, rules)

    def normalized(self) -> Self:
        """Return the grammar with each category's weights scaled to sum to one."""
        return type(self)(self._start, self._productions, normalize=True, _written=self._written)

    def weights(self) -> list[float]:
        return [rule.prob() for rule in self._productions]  # type: ignore[attr-defined]


class FeatureGrammar(CFG):
    """A grammar whose categories have features, and match by unification.

    >>> FeatureGrammar.fromstring("S -> NP[NUM=?n] VP[NUM=?n]/NP").productions()
    [S[] -> NP[NUM=?n] VP[NUM=?n]/NP[]]
    """

    @classmethod
    def fromstring(
        cls,
        text: str | list[str],
        *,
        source: str = "<string>",
        logic_parser: TermParser | None = None,
    ) -> Self:
        """Read NLTK's `.fcfg` notation. `logic_parser` reads the values in `<...>`."""
        return cls._of_rules(read_rules(text, source, features=True, logic_parser=logic_parser))

    @cached_property
    def analysis(self) -> Analysis:
        rules = ((backbone(r.lhs()), [*map(backbone, r.rhs())]) for r in self._productions)
        return Analysis(backbone(self._start), rules)

    def _transformed(self, *steps: str) -> Self:
        raise GrammarError("a feature grammar has no normal forms", fix="Use a CFG or a PCFG")

    def chomsky_class(self) -> str:
        """Return `unrestricted` if features can nest without bound, and else the rules' class."""
        return "unrestricted" if checks.nests(self._productions) else super().chomsky_class()


def induce_pcfg(start: Nonterminal, productions: Iterable[Production]) -> PCFG:
    """Return the grammar in which each rule's probability is its relative frequency."""
    counts = Counter((rule.lhs(), rule.rhs()) for rule in productions)
    rules = (ProbabilisticProduction(lhs, rhs, prob=count) for (lhs, rhs), count in counts.items())
    return PCFG(start, rules, normalize=True)


def read_grammar(
    text: str,
    *,
    source: str = "<string>",
    logic_parser: TermParser | None = None,
    strict: bool = True,
) -> CFG:
    """Read a grammar of whichever kind its notation shows. Unless `strict`, any weights will do."""
    if checks.has_features(text):
        return FeatureGrammar.fromstring(text, source=source, logic_parser=logic_parser)
    written = read_rules(text, source)
    if all(rule.weight is None for rule in written.rules):
        return CFG._of_rules(written)
    if strict:
        return PCFG._of_rules(written, _written=written)
    grammar = PCFG.unchecked(written.start, PCFG._productions_of(written))
    grammar._written = written
    return grammar
