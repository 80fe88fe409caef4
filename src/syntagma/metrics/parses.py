"""Scores for parses of given words: PARSEVAL for constituents, and attachment for dependencies."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, NamedTuple

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.metrics.scores import Score, Scores, paired
from syntagma.tree import Tree

Bracket = tuple[str, int, int]

_PUNCTUATION = frozenset([",", ":", "``", "''", "."])
_TOPS = frozenset(["TOP", "ROOT", ""])
_FUNCTIONS = re.compile(r"(?<=.)[-=].*")


class Parseval(NamedTuple):
    precision: float
    recall: float
    f1: float
    exact: float  # The share of sentences whose brackets are all right.
    crossing: float  # Guessed brackets that cross a gold one, in each sentence.
    tagging: float
    sentences: list[Score]
    labels: Scores

    def __repr__(self) -> str:
        figures = zip(self._fields[:-2], self[:-2], strict=True)
        return f"Parseval({', '.join(f'{name}={value:.4f}' for name, value in figures)})"


def parseval(
    reference: Tree | Iterable[Tree],
    test: Tree | Iterable[Tree | None],
    *,
    labelled: bool = True,
    longest: int | None = None,
) -> Parseval:
    """Score brackets by evalb's usual conventions. `None` is a parse with no brackets.

    >>> gold = Tree.fromstring("(S (NP (N Dogs)) (VP (V chase) (NP (N cats))) (. .))")
    >>> guess = Tree.fromstring("(S (NP (N Dogs) (N chase)) (NP (N cats) (. .)))")
    >>> parseval(gold, guess).sentences
    [Score(correct=2, predicted=3, gold=4)]
    """
    sides = ([each] if isinstance(each, Tree) else each for each in (reference, test))
    totals: tuple[Counter[str], ...] = Counter(), Counter(), Counter()
    sentences, crossing, tagged, counted = [], 0, 0, 0
    for number, (gold, guess) in enumerate(zip(*paired(*sides), strict=True), 1):
        words, tags, expected = _read(gold)
        if longest is not None and len(words) > longest:
            continue
        own, guesses, found = (words, [""] * len(words), []) if guess is None else _read(guess)
        _check_same(words, own, number)
        is_kept = [tag not in _PUNCTUATION for tag in tags]
        places = [0, *accumulate(is_kept)]
        right, given = (_compared(each, places, labelled) for each in (expected, found))
        counts = right & given, given, right
        sentences.append(Score(*(each.total() for each in counts)))
        for total, each in zip(totals, counts, strict=True):
            total.update(label for label, _, _ in each.elements())
        for (_, i, j), count in (given - right).items():
            crossing += count * any(i < k < j < m or k < i < m < j for _, k, m in right)
        tagged += sum(k and a == b for k, a, b in zip(is_kept, tags, guesses, strict=True))
        counted += places[-1]
    if not sentences:
        raise ArgumentError(f"no sentence has {longest} words or fewer")
    names = sorted(totals[1] | totals[2])
    labels = Scores({name: Score(*(total[name] for total in totals)) for name in names})
    whole, size = labels.micro(), len(sentences)
    exact = sum(len({*score}) == 1 for score in sentences)
    shares = exact / size, crossing / size, tagged / (counted or 1)
    return Parseval(whole.precision, whole.recall, whole.f1, *shares, sentences, labels)


def _read(tree: Tree) -> tuple[list[Any], list[str], list[Bracket]]:
    """Return the words less traces, their tags, and the brackets above the tags."""
    if not isinstance(tree, Tree):
        raise ArgumentTypeError(f"expected a Tree, but got a {type(tree).__name__}")
    words: list[Any] = []
    tags, brackets = [], []
    waiting: list[tuple[Any, int | None]] = [(tree, None)]
    while waiting:
        node, start = waiting.pop()
        if start is not None:
            brackets.append((str(node.label()), start, len(words)))
        elif not isinstance(node, Tree):
            words.append(node)
            tags.append("")
        elif len(node) != 1 or isinstance(node[0], Tree):
            waiting += [(node, len(words)), *((child, None) for child in reversed(node))]
        elif node.label() != "-NONE-":
            words.append(node[0])
            tags.append(str(node.label()))
    return words, tags, brackets


def _compared(brackets: list[Bracket], places: list[int], labelled: bool) -> Counter[Bracket]:
    plain = ((_FUNCTIONS.sub("", label), places[i], places[j]) for label, i, j in brackets)
    return Counter(
        (("ADVP" if label == "PRT" else label) if labelled else "", i, j)
        for label, i, j in plain
        if i < j and label not in _TOPS
    )


def _check_same(words: list[Any], others: list[Any], number: int) -> None:
    if words != others:
        pairs = zip([*words, None], [*others, None], strict=False)
        ours, theirs = next(pair for pair in pairs if pair[0] != pair[1])
        cause = f"the reference has the word {ours!r} where the test has {theirs!r}"
        raise ArgumentError(cause, at=f"sentence {number}", fix="Parse the reference's own words")


def attachment_scores(reference: Any, test: Any, *, punctuation: bool = True) -> Scores:
    """Return UAS and LAS for two `DependencyGraph`s, or two lists of them. Subtypes don't count."""
    sides = ([each] if hasattr(each, "nodes") else each for each in (reference, test))
    attached = labelled = counted = 0
    for number, pair in enumerate(zip(*paired(*sides), strict=True), 1):
        if not all(hasattr(each, "nodes") for each in pair):
            fix = "DependencyGraph.of(sentence) makes one from a document's sentence"
            raise ArgumentTypeError("expected DependencyGraphs", fix=fix)
        gold, guess = (graph.words() for graph in pair)
        _check_same([node["word"] for node in gold], [node["word"] for node in guess], number)
        for right, found in zip(gold, guess, strict=True):
            if punctuation or any(unicodedata.category(c)[0] != "P" for c in right["word"]):
                counted += 1
                if right["head"] == found["head"]:
                    attached += 1
                    labelled += right["rel"].partition(":")[0] == found["rel"].partition(":")[0]
    return Scores(UAS=Score(attached, counted, counted), LAS=Score(labelled, counted, counted))
