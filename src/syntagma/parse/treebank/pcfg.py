"""The grammar that a treebank implies, with parent annotation and markovisation."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from syntagma.core import container
from syntagma.core.checks import check_count
from syntagma.core.errors import ArgumentError
from syntagma.grammar import PCFG, Nonterminal, ProbabilisticProduction
from syntagma.parse.explanation import Explanation
from syntagma.parse.forest import Forest, describe_count
from syntagma.parse.packed import Packed, rows
from syntagma.parse.treebank.annotation import Subtrees, subtrees_of
from syntagma.parse.treebank.api import ParsedTree, Tokens, paired_tokens, words_and_tags
from syntagma.parse.treebank.binary import BinaryGrammar
from syntagma.parse.treebank.charts import THRESHOLD, Pruned, PruningParser, trees_of
from syntagma.parse.treebank.cleaning import ROOTS, cleaned
from syntagma.parse.treebank.conversion import state_of
from syntagma.parse.treebank.lexicon import Lexicon
from syntagma.parse.treebank.pieces import cuts, joined
from syntagma.parse.treebank.stored import Stored
from syntagma.tree import Tree

LONGEST = 150  # Words in one chart.

_TIED = 1 - 1e-9  # As a threshold, it keeps the best tree and those that tie with it.
_PIECE = 1e-3  # What each further piece of a fallback costs.

# Reweighs one chart's forest, given its words.
Refiner = Callable[[Packed, list[str]], Packed]


class Settings(NamedTuple):
    vertical: int
    horizontal: int | None
    smoothing: float

    def check(self) -> None:
        check_count("vertical", self.vertical)
        check_count("horizontal", self.horizontal or 0, 0)
        if not 0 <= self.smoothing < math.inf:
            raise ArgumentError(f"smoothing is {self.smoothing}", fix="Give 0 or more")


def check_threshold(threshold: float) -> float:
    if not 0 <= threshold <= 1:
        raise ArgumentError(f"the threshold is {threshold}", fix="Give one from 0 to 1")
    return threshold


class TreebankParser(Stored, PruningParser):
    """A probabilistic grammar read off a treebank. Make one with `train` or `load`.

    >>> tree = Tree.fromstring("(S (NP (N Dogs)) (VP (V chase) (NP (N cats))))")
    >>> TreebankParser.train([tree]).parse_one(["Owls", "chase", "mice"]).pos()
    [('Owls', 'N'), ('chase', 'V'), ('mice', 'N')]
    """

    _format = "treebank grammar", 1

    def __init__(self, data: dict[str, Any], arrays: container.Arrays | None = None) -> None:
        super().__init__(data, arrays)
        arrays = self._arrays
        self.settings = Settings(*data["settings"]) if data["settings"] else None
        self.symbols: list[str] = data["symbols"]  # The grammar's own, such as `NP^<S>`.
        chains, start, size = data["chains"], data["start"], len(data["symbols"])
        self._root = (chains[start] or ROOTS)[0]
        # Two more symbols make a fallback: one for a run of pieces, and a root above it.
        pieces = [symbol for symbol in range(size) if symbol != start]
        runs = [(size, left, right) for s in pieces for left, right in ((-1, s), (s, size))]
        glue = np.array([*runs, (size + 1, -1, size)], np.int32)
        rules = np.concatenate([arrays["rules"].astype(np.int32), glue])
        own, priors = arrays["probabilities"].astype(np.float64), arrays["priors"][pieces]
        gluing = np.append(np.outer(priors, [1, _PIECE]), [1])
        chains = [*chains, [], [self._root]]
        if len(chains) != size + 2 or not all(((x >= 0) & (x <= 1)).all() for x in (own, gluing)):
            raise ValueError("its rules do not fit its symbols")
        self._plain = BinaryGrammar(rules, np.append(own, 0 * gluing), start, chains)
        self._glued = BinaryGrammar(rules, np.append(own, gluing), size + 1, chains)
        self.labels = self._plain.labels  # The treebank's.
        self.lexicon = Lexicon(data["terminals"], arrays, self.symbols)

    @classmethod
    def train(
        cls,
        trees: Iterable[Tree],
        *,
        vertical: int = 2,
        horizontal: int | None = 1,
        smoothing: float = 0.5,
    ) -> Self:
        """Count a treebank's rules, less function tags and traces.

        A phrase's symbol names `vertical` labels: its own and its ancestors'. A child depends on
        `horizontal` siblings, or on all if that is None. `smoothing` is the weight, in words, that
        a rare word gives to the tags of its class.
        """
        settings = Settings(vertical, horizontal, smoothing)
        settings.check()
        return cls.of_subtrees(subtrees_of(cleaned(trees), vertical, horizontal), settings)

    @classmethod
    def of_subtrees(cls, table: Subtrees, settings: Settings) -> Self:
        is_tag, size = table.right < 0, len(table.names)
        totals = np.bincount(table.symbol, table.uses, size)
        uses = np.bincount(table.rule[~is_tag], table.uses[~is_tag])
        tagged = np.bincount(table.symbol[is_tag], table.uses[is_tag], size)
        entries = np.column_stack([table.rule, table.symbol, table.uses])[is_tag].tolist()
        counts = {(table.words[word], tag): count for word, tag, count in entries}
        lexicon = Lexicon.train(counts, table.names, tagged / totals, settings.smoothing)
        is_piece = np.array([*map(bool, table.chains)]) | (tagged > 0)
        data = {"symbols": table.names, "chains": table.chains, "start": table.start}
        arrays = {
            "rules": table.rules,
            "probabilities": uses / totals[table.rules[:, 0]],
            "priors": totals * is_piece / (totals @ is_piece),
        }
        data |= {"settings": [*settings], "terminals": lexicon.terminals}
        return cls(data, arrays | lexicon.arrays())

    @classmethod
    def of_grammar(cls, grammar: PCFG) -> Self:
        """Make a parser, with unknown words and a fallback, of a grammar of any origin.

        Empty rules and cycles are first transformed away, and trees then show the new rules.
        """
        return cls(*state_of(grammar))

    def grammar(self) -> PCFG:
        """Return the rules in their annotated symbols. `lexicon.terminal` gives a word's."""
        return self._grammar

    @cached_property
    def _grammar(self) -> PCFG:
        symbols = [*map(Nonterminal, self.symbols)]
        numbered = zip(self._arrays["rules"].tolist(), self._arrays["probabilities"], strict=True)
        rules = [
            ProbabilisticProduction(symbols[a], [symbols[s] for s in rhs if s >= 0], prob=float(p))
            for (a, *rhs), p in numbered
        ]
        firsts, tags, probabilities = self.lexicon.entries
        words = np.repeat(np.array(self.lexicon.terminals, object), np.diff(firsts))
        entries = zip(tags.tolist(), words, probabilities.tolist(), strict=True)
        rules += [ProbabilisticProduction(symbols[t], [word], prob=p) for t, word, p in entries]
        rules.sort(key=lambda rule: (rule.is_lexical(), rule.lhs().symbol(), -rule.prob()))
        return PCFG(symbols[self._plain.start], rules)

    def packed(
        self, tokens: Tokens, threshold: float, *, is_best: bool, refine: Refiner | None = None
    ) -> Pruned:
        """Return the pruned forest's arrays, the words, and whether it is a fallback."""
        check_threshold(threshold)
        words, tags = words_and_tags(tokens)
        self.lexicon.check_tags(tags)
        root = self.labels.index(self._root)
        if not words:
            empty = Packed(rows([root, 0, 0, 0]), rows([0, -1, -1, 0]), 0, self.labels)
            return empty._replace(weights=np.array([-math.inf])), words, True
        pieces, fallback = [], False
        for cut in cuts(words, min(LONGEST, self._plain.longest)):
            lexical = self.lexicon.lexical(words[cut], tags[cut])
            grammar, table = self._plain, self._plain.table(lexical, is_best=is_best)
            if table is None:
                grammar, table = self._glued, self._glued.table(lexical, is_best=is_best)
                assert table is not None, "each word is a piece"
                fallback = True
            piece = grammar.packed(table, lexical, min(threshold, _TIED))
            pieces.append(refine(piece, words[cut]) if refine else piece)
        return (
            (pieces[0], words, fallback)
            if len(pieces) == 1
            else (joined(pieces, root), words, True)
        )

    def _pruned(self, tokens: Tokens, threshold: float) -> Pruned:
        return self.packed(tokens, threshold, is_best=False)

    def parse(self, tokens: Tokens) -> Iterator[ParsedTree]:
        """Return, best first, the trees whose every rule is in some tree near the best.

        Near is within a factor of 10,000. `kbest` has no such bound.
        """
        return trees_of(*self.packed(tokens, THRESHOLD, is_best=True))

    def parse_one(self, tokens: Tokens) -> ParsedTree:
        """Return the most probable tree."""
        return next(trees_of(*self.packed(tokens, 1, is_best=True)))

    def kbest(self, tokens: Tokens, k: int) -> list[ParsedTree]:
        """Return exactly the `k` most probable trees, or all if there are fewer."""
        check_count("k", k, 0)
        pairs = paired_tokens(tokens)
        threshold = 1 / max(k, 1) ** 2
        while True:  # Widen the beam until it holds every tree as good as the last one found.
            packed, words, fallback = self.packed(pairs, threshold, is_best=True)
            trees = Forest(packed, words).best(k)
            found = [ParsedTree.of(tree, fallback=fallback) for tree in trees]
            if len(found) < k and threshold and words:
                threshold = threshold**2 / 100 if threshold > 1e-20 else 0
                continue
            gap = math.exp2(found[-1].logprob() - found[0].logprob()) if k and words else 1
            if gap >= threshold:
                return found
            threshold = gap * _TIED

    def explain(self, tokens: Tokens) -> Explanation:
        """Say whether the parse is a fallback and why, and which classes stand for words."""
        packed, words, fallback = self.packed(tokens, THRESHOLD, is_best=False)
        if len(words) > min(LONGEST, self._plain.longest):
            lines = ["The sentence is too long for one chart, so its parts are parsed apart."]
        elif fallback:
            lines = ["No derivation spans the sentence, so its likeliest parts stand side by side."]
        else:
            lines = [f"Pruning leaves {describe_count(Forest(packed, words).count())}."]
        unknown = dict.fromkeys(word for word in words if word not in self.lexicon)
        lines += [f"{word!r} is read as {self.lexicon.terminal(word)}." for word in unknown]
        return Explanation("stuck" if fallback else "parsed", "\n".join(lines))

    def __repr__(self) -> str:
        return f"<TreebankParser: {len(self._arrays['rules']):,} rules and {self.lexicon.size()}>"
