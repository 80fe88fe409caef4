"""The inside-outside algorithm, on raw or partly bracketed text (Pereira and Schabes 1992)."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from syntagma.core.checkpoints import Checkpoint
from syntagma.core.checks import check_count, warn
from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError
from syntagma.core.rows import Rows
from syntagma.core.writing import StrPath
from syntagma.grammar import PCFG, Nonterminal, ProbabilisticProduction, Production
from syntagma.parse._kernels.chart import FILTERING, LOOKING_AHEAD
from syntagma.parse.chart import fill
from syntagma.parse.forest import Forest
from syntagma.parse.packed import MAX_SIZE
from syntagma.parse.treebank.binary import BinaryGrammar, Floats, Lexical
from syntagma.parse.treebank.cleaning import clean
from syntagma.parse.treebank.conversion import Binarized, merged
from syntagma.parse.treebank.pcfg import LONGEST
from syntagma.tree import Tree

Text = Iterable[Iterable[Any]]  # In a sentence, a list or a tree in place of a word is a bracket.

MOST_RULES = 5_000_000  # In a random grammar.


class Reestimate(NamedTuple):
    grammar: PCFG
    likelihoods: list[float]  # Of the text, to base 2: at the start, and after each pass.
    skipped: list[int]  # The indexes of the sentences that have no parse, or are too long.

    def __repr__(self) -> str:
        first, last = self.likelihoods[0], self.likelihoods[-1]
        epochs = len(self.likelihoods) - 1
        return f"<Reestimate: {epochs=}, log likelihood from {first:.2f} to {last:.2f}>"


class _Sentence(NamedTuple):
    words: list[str]
    brackets: list[tuple[int, int]]

    def barred(self) -> NDArray[np.uint8]:
        """Mark, by end and start, the spans that cross a bracket."""
        marks = np.zeros((len(self.words) + 1,) * 2, np.uint8)
        for start, end in self.brackets:
            marks[start + 1 : end, :start] = marks[end + 1 :, start + 1 : end] = 1
        return marks


def _read(sentence: Any, number: int) -> _Sentence:
    if isinstance(sentence, str | bytes) or not isinstance(sentence, Iterable):
        cause = f"expected a list of words, but got a {type(sentence).__name__}"
        fix = "Pass sentences such as ['she', 'left'] or [['the', 'dog'], 'left']"
        raise ArgumentTypeError(cause, at=f"sentence {number}", fix=fix)
    result = _Sentence([], [])
    stack = [(0, iter(clean(sentence) or () if isinstance(sentence, Tree) else sentence))]
    while stack:
        for item in stack[-1][1]:
            if isinstance(item, list):
                stack.append((len(result.words), iter(item)))
                break
            if not isinstance(item, str):
                cause = f"expected a word or a list, but got a {type(item).__name__}"
                fix = "Give words or tags, not pairs, and write a bracket as a list"
                raise ArgumentTypeError(cause, at=f"sentence {number}", fix=fix)
            result.words.append(item)
        else:
            start = stack.pop()[0]
            if stack and len(result.words) - start > 1:
                result.brackets.append((start, len(result.words)))
    return result


def _sentences(text: Text) -> list[_Sentence]:
    given = [text] if isinstance(text, Tree) or not isinstance(text, Iterable) else text
    sentences = [_read(sentence, number) for number, sentence in enumerate(given, 1)]
    if not any(sentence.words for sentence in sentences):
        raise ArgumentError("there are no words to learn from")
    return sentences


def random_grammar(words: Iterable[str], categories: int = 10, *, seed: int = 0) -> PCFG:
    """Return every rule in Chomsky normal form over `S`, `X1`, `X2` and so on, weighed at random.

    >>> random_grammar(["a", "b"], 2)
    <Grammar with 12 productions>
    """
    check_count("categories", categories)
    check_count("seed", seed, 0)
    terminals: list[Any] = [(word,) for word in dict.fromkeys(words)]
    if categories * (categories**2 + len(terminals)) > MOST_RULES:
        cause = f"the grammar would have over {MOST_RULES:,} rules"
        raise LimitError(cause, fix="Give fewer categories, or tags in place of words")
    symbols = [Nonterminal(f"X{number}" if number else "S") for number in range(categories)]
    random, rules = np.random.default_rng(seed), []
    halves: list[list[Any]] = [[*product(symbols, repeat=2)], terminals]
    for lhs, rights in product(symbols, halves):
        weights = (random.dirichlet(np.ones(len(rights))) / 2).tolist()
        pairs = zip(rights, weights, strict=True)
        rules += [ProbabilisticProduction(lhs, rhs, prob=weight) for rhs, weight in pairs]
    return PCFG(symbols[0], rules, normalize=True)


class _Counter:
    """Counts a grammar's rules under changing probabilities.

    The compiled chart does it where it can, and the general forest where there are empty rules or
    cycles, or scores too small for that chart.
    """

    def __init__(self, grammar: PCFG, sentences: Sequence[_Sentence]) -> None:
        self._grammar, self._binary, self._sentences = grammar, Binarized(grammar), sentences
        known = grammar.analysis.words
        self._entries = {
            number: self._binary.entries(np.array([~known[word] for word in words], int))
            for number, (words, _) in enumerate(sentences)
            if len(words) <= LONGEST and all(word in known for word in words)
        }

    def expected(self, probabilities: Floats) -> tuple[Floats, float]:
        """Return each rule's expected count, and the log likelihood of the sentences that parse."""
        binary, weights = self._binary, np.append(probabilities, [1])
        counts, uses, total = np.zeros(len(weights)), np.zeros(len(binary.rules)), 0.0
        parts = binary.rules, weights[binary.origins], binary.start, binary.chains
        compiled = BinaryGrammar(*parts) if binary.is_faithful else None
        for number, (firsts, entries) in [*self._entries.items()]:
            sentence, origins = self._sentences[number], binary.tag_origins[entries]
            lexical = Lexical(firsts, binary.tags[entries], weights[origins])
            table = compiled and compiled.table(lexical, is_best=False, barred=sentence.barred())
            if table:
                table.count(uses, tag_uses := np.empty(len(entries)))
                np.add.at(counts, origins, tag_uses)
                total += math.log2(table.total()) + table.exponent
            elif (logprob := self._by_forest(sentence, probabilities, counts)) > -math.inf:
                total += logprob
            else:
                del self._entries[number]
        np.add.at(counts, binary.origins, uses)
        return counts[:-1], total

    def _by_forest(self, sentence: _Sentence, probabilities: Floats, counts: Floats) -> float:
        packed = fill(self._grammar, sentence.words, FILTERING | LOOKING_AHEAD, MAX_SIZE)
        edges = packed.edges.copy()
        labels, starts, ends, _ = packed.nodes[edges[:, 0]].T
        edges[(labels >= 0) & (sentence.barred()[ends, starts] > 0), 3] = len(probabilities)
        with np.errstate(divide="ignore"):
            weights = np.log(np.append(probabilities, [0]))
        forest = Forest(packed._replace(edges=edges, weights=weights), sentence.words)
        if forest.log_inside() > -math.inf:
            np.add.at(counts, forest.edges[:, 3].clip(-1), forest.uses()[1])
        return forest.log_inside()

    def skipped(self) -> list[int]:
        """Return the sentences that were left out, with a warning."""
        numbers = [n for n in range(len(self._sentences)) if n not in self._entries]
        if numbers:
            words = self._sentences[numbers[0]].words
            unknown = [word for word in words if word not in self._grammar.analysis.words]
            cause = (
                f"has over {LONGEST} words"
                if len(words) > LONGEST
                else f"has the word {unknown[0]!r}, which the grammar lacks"
                if unknown
                else "has no parse"
            )
            first = f"sentence {numbers[0] + 1} {cause}"
            if not self._entries:
                raise ArgumentError(f"no sentence can be used: {first}")
            count = f"{len(numbers):,} of {len(self._sentences):,} sentences"
            warn(f"left out {count}: {first}")
        return numbers


def expected_counts(grammar: PCFG, text: Text) -> Rows[tuple[Production, float]]:
    """Return how often each rule is expected to be used in the sentences, given their words.

    >>> grammar = PCFG.fromstring("S -> S S [0.5] | 'a' [0.5]")
    >>> dict(expected_counts(grammar, [["a", "a"]]))
    {S -> S S: 1.0, S -> 'a': 2.0}
    """
    grammar = merged(grammar)
    counter = _Counter(grammar, _sentences(text))
    counts = counter.expected(np.array(grammar.weights()))[0].tolist()
    counter.skipped()
    rules = (Production(rule.lhs(), rule.rhs()) for rule in grammar.productions())
    return Rows(("Rule", "Expected count"), zip(rules, counts, strict=True))


def inside_outside(
    text: Text,
    grammar: PCFG | None = None,
    *,
    categories: int = 10,
    epochs: int = 20,
    seed: int = 0,
    checkpoint: StrPath | None = None,
    report: Callable[[str], object] | None = None,
) -> Reestimate:
    """Fit a grammar's probabilities to sentences. No pass lowers their likelihood.

    Without a `grammar`, it starts from a `random_grammar`. A list or a tree within a sentence is a
    bracket that no constituent may cross. The same call goes on from the file `checkpoint`.

    >>> inside_outside([["a", "a"]], PCFG.fromstring("S -> S S [0.9] | 'a' [0.1]"), epochs=1)
    <Reestimate: epochs=1, log likelihood from -6.80 to -2.75>
    """
    check_count("epochs", epochs, 0)
    sentences = _sentences(text)
    if grammar is None:
        grammar = random_grammar((w for s in sentences for w in s.words), categories, seed=seed)
    grammar = merged(grammar)
    rules, weights = grammar.analysis.rules, grammar.weights()
    probabilities, parents = np.array(weights, float), np.array([lhs for lhs, _ in rules], int)
    run = [rules, [*map(str, grammar.analysis.words)], sentences, epochs] if checkpoint else None
    progress, likelihoods = Checkpoint(checkpoint, run, probabilities), []
    with progress.restoring() as (done, kept):
        if done:
            probabilities[:], likelihoods = kept["probabilities"], kept["likelihoods"].tolist()
    counter, skipped = _Counter(grammar, sentences), None
    for done in range(len(likelihoods), epochs + 1):
        counts, likelihood = counter.expected(probabilities)
        skipped = counter.skipped() if skipped is None else skipped
        likelihoods.append(likelihood)
        if done < epochs:  # A category that is never used keeps its probabilities.
            totals = np.bincount(parents, counts)[parents]
            np.divide(counts, totals, out=probabilities, where=totals > 0)
            state = {"probabilities": probabilities, "likelihoods": np.array(likelihoods)}
            progress.save(done + 1, state)
        if report:
            report(f"after {done} of {epochs} passes: log likelihood {likelihood:,.2f}")
    pairs = zip(grammar.productions(), probabilities.tolist(), strict=True)
    fitted = [ProbabilisticProduction(rule.lhs(), rule.rhs(), prob=p) for rule, p in pairs]
    return Reestimate(PCFG.unchecked(grammar.start(), fitted), likelihoods, skipped or [])
