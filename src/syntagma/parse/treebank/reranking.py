"""How a reranker is trained: held-out lists of candidates, and weights that pick the best."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from syntagma.core import container
from syntagma.core.arrays import narrow
from syntagma.core.checkpoints import Checkpoint
from syntagma.core.garbage import collector_paused
from syntagma.core.writing import StrPath
from syntagma.parse.treebank._kernels.contrasts import Index
from syntagma.parse.treebank.binary import Floats, Ints
from syntagma.parse.treebank.features import Contrasts, Describer
from syntagma.parse.treebank.numbering import END, LABEL, PARENT, SHAPE, START, Numbering
from syntagma.tree import Tree

Report = Callable[[str], object]

_RUN = 100
_RATE = 0.03
_TRUST = 0.3  # The first weight of the base's log probability.
_LEAST_WEIGHT = 0.01


class Candidates(NamedTuple):
    rows: Any
    scores: Floats


class Example(NamedTuple):
    contrasts: Contrasts
    scores: Floats
    errors: Floats


def dealt(trees: Sequence[Tree], folds: int) -> list[Tree]:
    """Deal out runs of trees, so that each fold has all the genres but mostly its own documents."""
    run = max(1, min(_RUN, len(trees) // (10 * folds)))
    return [trees[i] for i in sorted(range(len(trees)), key=lambda i: i // run % folds)]


def candidate_lists(
    trees: Sequence[Tree],
    numbering: Numbering,
    base: Any,
    k: int,
    folds: int,
    checkpoint: StrPath | None,
    report: Report,
) -> list[Candidates]:
    """Parse each stretch of the treebank with a parser that learned from the rest."""
    folds = min(folds, len(trees))
    text = " ".join(word for tree in trees for word in tree.leaves()).encode(errors="replace")
    data = numbering.rows(trees), np.frombuffer(text, np.uint8)
    saved = Checkpoint(checkpoint, [base.__name__, k, folds, numbering.labels], *data)
    with saved.restoring() as (done, arrays):
        lists = _unpacked(arrays, numbering) if done else []
    for fold in range(done, folds if folds > 1 else 0):
        start, stop = len(trees) * fold // folds, len(trees) * (fold + 1) // folds
        parser = base.train([*trees[:start], *trees[stop:]])
        with collector_paused():
            for tree in trees[start:stop]:
                found = parser.kbest(tree.leaves(), k)
                scores = np.array([each.logprob() for each in found])
                lists.append(Candidates(narrow(numbering.rows(found)), scores))
        if checkpoint:
            saved.save(fold + 1, _packed(lists))
        report(f"parsed fold {fold + 1} of {folds}")
    return lists


def _packed(lists: list[Candidates]) -> container.Arrays:
    arrays = {}
    for name, column in zip(Candidates._fields, zip(*lists, strict=True), strict=True):
        arrays[name] = np.concatenate(column)
        arrays[f"{name} ends"] = np.cumsum([*map(len, column)])
    return arrays


def _unpacked(arrays: container.Arrays, numbering: Numbering) -> list[Candidates]:
    columns = (np.split(arrays[x].copy(), arrays[f"{x} ends"][:-1]) for x in Candidates._fields)
    lists = [*map(Candidates, *columns)]
    for rows, _ in lists:
        numbering.check(rows.astype(np.int32))
    return lists


def _errors(gold: Ints, nodes: Ints) -> Floats:
    """Count each candidate's wrong and missing brackets. A wrong tag counts as half of one."""

    def brackets(own: Ints) -> tuple[Any, Any]:
        label, shape, start, end = own.T[[LABEL, SHAPE, START, END]].astype(np.int64)
        return (label << 21 | start) << 21 | end, np.where(shape, 1, 0.25 * (label > 0))

    (right, worth), (found, costs) = brackets(gold), brackets(nodes)
    right.sort()
    is_right = right[np.searchsorted(right, found).clip(max=len(right) - 1)] == found
    owners = np.cumsum(nodes[:, PARENT] < 0) - 1
    return np.bincount(owners, np.where(is_right, -costs, costs)) + worth.sum()  # type: ignore[no-any-return]


def _examples(
    trees: Sequence[Tree], lists: list[Candidates], describer: Describer, index: Index
) -> Iterator[Example]:
    numbering, model = describer.numbering, describer.numbering.model()
    useful = []
    for number, (tree, (rows, scores)) in enumerate(zip(trees, lists, strict=False)):
        nodes = model.analyse(rows.astype(np.int32), True)
        errors = _errors(model.analyse(numbering.rows([tree]), True), nodes)
        if errors.min() < errors.max():
            words = describer.words(tree.leaves())
            describer.contrasts(index, words, nodes, noting=number)
            useful.append((words, rows, scores - scores[0], errors - errors.min()))
    for words, rows, scores, errors in useful:
        nodes = model.analyse(rows.astype(np.int32), True)
        yield Example(describer.contrasts(index, words, nodes), scores, errors)


def fitted(
    trees: Sequence[Tree],
    lists: list[Candidates],
    describer: Describer,
    epochs: int,
    seed: int,
    report: Report,
) -> tuple[Ints, Floats, float]:
    """Return features, their weights, and the weight of the base's score.

    AdaGrad lowers the expected number of errors, which suits F1 better than the likelihood does.
    """
    index = Index(
        np.zeros((0, 6), np.int32), max(2 * sum(len(each.rows) for each in lists), 1 << 16)
    )
    examples = list(_examples(trees, lists, describer, index))
    features = index.listed()
    weights, squares, slopes = np.zeros((3, len(features)))
    trust, trust_square, random = _TRUST, 1.0, np.random.default_rng(seed)
    for epoch in range(epochs):
        wrong = 0.0
        for number in random.permutation(len(examples)):
            contrasts, scores, errors = examples[number]
            totals = contrasts.scores(weights, len(scores)) + trust * scores
            wrong += errors[totals.argmax()]
            shares = np.exp(totals - np.logaddexp.reduce(totals))
            wanted = shares * (shares @ errors - errors)
            used = contrasts.features.astype(np.intp)
            np.add.at(slopes, used, contrasts.amounts(wanted))
            slope = slopes[used]  # A feature that comes twice is given the same value twice.
            slopes[used] = 0
            squares[used] = square = squares[used] + slope**2
            weights[used] += _RATE * slope / np.sqrt(square + 1)
            trust_square += (pull := float(wanted @ scores)) ** 2
            trust += _RATE * pull / trust_square**0.5
        each = wrong / (len(examples) or 1)
        report(f"pass {epoch + 1} of {epochs}: {each:.2f} avoidable errors in a sentence")
    kept = abs(weights) >= _LEAST_WEIGHT
    return features[kept], weights[kept], trust
