"""Word-by-word surprisal: how unexpected each word is after those before it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from syntagma.core.checks import check_tokens
from syntagma.core.drawing import PALETTE, element, label, scrolling, svg, text_width
from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.core.rows import Rows
from syntagma.grammar import PCFG, Nonterminal, normal_forms
from syntagma.parse.treebank.api import StatisticalParser
from syntagma.parse.treebank.pcfg import TreebankParser
from syntagma.parse.treebank.prefixes import Prefixes

END = "</s>"

_SWEEPS = 2000


class Surprisal(NamedTuple):
    word: str
    bits: float  # -log2 P(word | the words before it).
    log_prefix: float  # log2 of the probability of all sentences that start with the words so far.

    @property
    def prefix(self) -> float:
        return math.exp2(self.log_prefix)


class Surprisals(Rows[Surprisal]):
    """A row for each word. A notebook shows them as bars."""

    @classmethod
    def of(
        cls, words: Sequence[str], chances: Iterable[float], end: bool, total: float = 1
    ) -> "Surprisals":
        rows, log_prefix = [], round(math.log2(total), 12) + 0.0  # Rounding error is not shown.
        for word, chance in zip([*words, *[END] * end], chances, strict=False):
            bits = max(0.0, round(-math.log2(chance), 12)) if chance else math.inf
            rows.append(Surprisal(word, bits, log_prefix := log_prefix - bits))
        return cls(["Word", "Surprisal", "Log prefix"], rows)

    def to_svg(self) -> str:
        most = max((row.bits for row in self if row.bits < math.inf), default=0) or 1
        parts: list[str] = []
        x = 8.0
        for word, bits, _ in self:
            width, height = max(44, text_width(word, 14) + 12), 110 * min(bits / most, 1)
            middle, is_finite = x + width / 2, bits < math.inf
            fill = PALETTE[0 if is_finite else 6]
            parts += (
                element("rect", x=middle - 14, y=150 - height, width=28, height=height, fill=fill),
                label(f"{bits:.1f}" if is_finite else "∞", middle, 145 - height, 12),
                label(word, middle, 168, 14),
            )
            x += width
        title = "Surprisal in bits"
        parts += (
            element("path", d=f"M8 150H{x:.0f}", stroke="currentColor", opacity=0.4),
            label(title, 8, 14, 12, text_anchor="start", opacity=0.7),
        )
        return svg("".join(parts), max(x + 8, 120), 178, title)

    def _repr_html_(self) -> str:
        return scrolling(self.to_svg())


def surprisal(
    grammar: PCFG | StatisticalParser, tokens: Iterable[str], *, end: bool = False
) -> Surprisals:
    """Return exact surprisals, from sums over all the sentences that the words could begin.

    With `end`, the last row is for the sentence's ending there. From a word that cannot follow,
    all are infinite. For a treebank's parser, an unknown word has the surprisal of its class.

    >>> surprisal(PCFG.fromstring("S -> S 'a' [0.25] | 'a' [0.75]"), ["a", "a"], end=True)
    Word  Surprisal  Log prefix
    a          0.00        0.00
    a          2.00       -2.00
    </s>      0.415       -2.42
    """
    if hasattr(grammar, "surprisal"):
        return grammar.surprisal(tokens, end=end)  # type: ignore[no-any-return]
    terminals = words = check_tokens(tokens)
    if isinstance(grammar, TreebankParser):
        terminals = [*map(grammar.lexicon.terminal, words)]
        grammar = grammar.grammar()
    if not isinstance(grammar, PCFG):
        cause = f"a {type(grammar).__name__} gives no probabilities to prefixes"
        raise ArgumentTypeError(cause, fix="Pass a PCFG, a TreebankParser or a LexicalisedParser")
    grammar.check_coverage(terminals)
    rules = grammar
    prefixes, tags, total, empty = grammar.compiled("prefixes", lambda: _prepared(rules))
    chances = prefixes.chances([tags.get(word, {}) for word in terminals]) if words else [empty]
    return Surprisals.of(words, chances, end, total)


def _prepared(grammar: PCFG) -> tuple[Prefixes, dict[Any, dict[Any, float]], float, float]:
    """Return rules, tags by word, the mass of all sentences, and the empty one's share of it."""
    rules = normal_forms.Weighted.of(grammar)
    rules = rules.with_rules(rule for rule in rules.triples() if rule[2])
    rules = normal_forms.binarized(normal_forms.trimmed(rules))
    rules = normal_forms.with_words_alone(normal_forms.without_empty_rules(rules))
    # A grammar may lose probability to endless trees. Those are no sentences, so they are left out.
    masses = _masses(rules) if rules.rules else {}
    if not (total := masses.get(rules.start)):
        raise ArgumentError("the grammar has no sentences", fix="See what lint() says of it")
    tags: defaultdict[Any, dict[Any, float]] = defaultdict(dict)
    phrases = []
    for lhs, rhs, weight in rules.triples():
        chance = weight * math.prod(masses.get(each, 1) for each in rhs) / (masses[lhs] or 1)
        if rhs and isinstance(rhs[0], Nonterminal):
            phrases.append((lhs, rhs, chance))
        elif rhs:
            tags[rhs[0]][lhs] = chance
    empty = rules.rules.get((rules.start, ()), 0) / total
    return Prefixes(rules.start, phrases), dict(tags), total, empty


def _masses(grammar: normal_forms.Weighted) -> dict[Any, float]:
    """Sweeps suit a treebank's large grammar. Newton's method is for those that they do not."""
    categories = dict.fromkeys(lhs for lhs, _ in grammar.rules)
    numbers: dict[Any, int] = {lhs: i for i, lhs in enumerate(categories)}
    rows = [[numbers.get(x, -1) for x in (lhs, *rhs, None, None)[:3]] for lhs, rhs in grammar.rules]
    (parents, lefts, rights), weights = np.array(rows).T, np.array([*grammar.rules.values()])
    masses = np.append(np.zeros(len(numbers)), [1])
    for _ in range(_SWEEPS):
        new = np.bincount(parents, weights * masses[lefts] * masses[rights], len(numbers))
        if (new <= masses[:-1] * (1 + 1e-14)).all():
            return dict(zip(numbers, new.tolist(), strict=True))
        if new.max() > 1e30:
            fix = "Call normalized() on it"
            raise ArgumentError("the grammar's probabilities sum to more than 1", fix=fix)
        masses[:-1] = new
    return normal_forms.totals(grammar)
