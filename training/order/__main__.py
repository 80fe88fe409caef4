"""Rebuild the realiser's word order: python training/order DATA_FOLDER

The order of each head and its dependents is contrasted with every order that moves one of them.
"""

import sys
from array import array
from collections import defaultdict
from itertools import combinations, count, pairwise, permutations
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import softmax

import syntagma as sg
from syntagma.core import container
from syntagma.nlg import ordering
from syntagma.nlg._kernels import order
from syntagma.nlg.nodes import Node

TREEBANKS = ["en_ewt-train", "en_gum-train"]
LONGEST, MOST_CUES, STEPS, RATE, PENALTY = 10, 85_000, 60, 0.1, 2.0


class Parts:
    """Rows of signed cues: one for each dependent and pair, or for each two possible neighbours."""

    def __init__(self):
        self.numbers = defaultdict(count().__next__)
        self.columns, self.starts, self.signs = array("i"), array("i", [0]), array("f")

    def add(self, cues, sign=1):
        self.columns.extend(map(self.numbers.__getitem__, cues))
        self.starts.append(len(self.columns))
        self.signs.append(sign)
        return len(self.signs) - 1

    def matrix(self):
        """Return the rows, and the names of the columns: the cues that are seen more than once."""
        values = np.repeat(self.signs, np.diff(self.starts))
        kept = np.flatnonzero(np.bincount(self.columns) > 1)
        names = list(self.numbers)
        return csr_matrix((values, self.columns, self.starts))[:, kept], [names[n] for n in kept]


def collect(token, node, above, ranks, joins, phrases):
    """Add the phrases below a token, and return its words in order and whether they ask."""
    children = [child for child in token.children if child.deprel != "goeswith"]
    pairs = zip(children, node.children, strict=True)
    below = [(own, *collect(x, own, node, ranks, joins, phrases)) for x, own in pairs]
    wh = order.is_wh(node) or any(asks and x.deprel not in order.CLAUSAL for x, _, asks in below)
    place = sum(child.index < token.index for child in children)
    if 0 < len(below) <= LONGEST:
        around = order.Context(node, wh)
        dependents = [order.Dependent(*each, around, None) for each in below]
        rows = [ranks.add(each.cues) for each in dependents]
        for pair in combinations(dependents, 2):
            first, second = sorted(pair, key=lambda each: each.key)
            cues = order.Pair(first, second, around, None).cues if first.key != second.key else []
            rows.append(ranks.add(cues, 1 if first is pair[0] else -1))
        pieces = [*dependents, *order.head_and_edge(around)]
        meetings = [joins.add(one.joining(other)) for one, other in permutations(pieces, 2)]
        phrases[len(below), place].append((rows[0], meetings[0]))
    words = [words for _, words, _ in below]
    words.insert(place, [(node, above)])
    return [word for each in words for word in each], wh


def uses(sequence, size):
    """Return how often an order uses each part's scores. The head is numbered `size`."""
    pairs = {pair: size + n for n, pair in enumerate(combinations(range(size), 2))}
    ranks, place = np.zeros((size + len(pairs), 3), np.float32), sequence.index
    after = [place(n) > place(size) for n in range(size)]
    ranks[:size, 0] = after
    for (one, other), row in pairs.items():
        sign = 1 if place(one) < place(other) else -1
        column = 1 + after[one] if after[one] == after[other] else 0
        ranks[row, column] = sign
        if column:
            ranks[[other, one], column] += sign, -sign
    met = set(pairwise([size + 1, *sequence, size + 1]))
    return ranks.ravel(), np.float32([pair in met for pair in permutations(range(size + 2), 2)])


def contrasts(size, place, starts):
    """Return the uses of the true order and its rivals, and where each phrase's scores are."""
    true = (*range(place), size, *range(place, size))
    orders = dict.fromkeys([true])
    for start, end in permutations(range(size + 1), 2):
        moved = list(true)
        moved.insert(end, moved.pop(start))
        orders[tuple(moved)] = None
    tables = [np.array(each) for each in zip(*(uses(x, size) for x in orders), strict=True)]
    firsts = (np.array(starts) * [3, 1]).T
    return [
        (x, first[:, None] + np.arange(x.shape[1])) for x, first in zip(tables, firsts, strict=True)
    ]


def fitted(matrices, groups, steps):
    """Maximise the likelihood of the true orders with Adam."""
    weights = [np.zeros((x.shape[1], n), np.float32) for x, n in zip(matrices, (3, 1), strict=True)]
    moments = [np.zeros((2, *each.shape), np.float32) for each in weights]
    for step in range(1, steps + 1):
        scores = [(x @ each).ravel() for x, each in zip(matrices, weights, strict=True)]
        errors = [np.zeros_like(each) for each in scores]
        for group in groups:
            totals = sum(x[at] @ table.T for x, (table, at) in zip(scores, group, strict=True))
            chances = softmax(totals, axis=1)
            chances[:, 0] -= 1
            for error, (table, at) in zip(errors, group, strict=True):
                error[at] = chances @ table
        for x, each, error, (mean, square) in zip(matrices, weights, errors, moments, strict=True):
            slope = x.T @ error.reshape(x.shape[0], -1) + PENALTY * each
            mean += 0.2 * (slope - mean)
            square += 0.1 * (slope**2 - square)
            rate = RATE * min(1, 2 - 2 * step / steps) * (1 - 0.9**step) ** 0.5 / (1 - 0.8**step)
            each -= rate * mean / (np.sqrt(square) + 0.1)
    return weights


def train(sentences, path):
    ranks, joins, phrases = Parts(), Parts(), defaultdict(list)
    for sentence in sentences:
        node = Node.from_token(sentence.root)
        collect(sentence.root, node, node, ranks, joins, phrases)
    matrices, names = zip(ranks.matrix(), joins.matrix(), strict=True)
    groups = [contrasts(*key, each) for key, each in phrases.items()]
    # A first fit chooses the cues, and a second shares the weight among those that are left.
    worth = [
        np.abs(weights).max(axis=1) * x.getnnz(axis=0) ** 0.15
        for x, weights in zip(matrices, fitted(matrices, groups, STEPS // 2), strict=True)
    ]
    least = np.sort(np.concatenate(worth))[-MOST_CUES:][0]
    kept = [np.flatnonzero(each >= least) for each in worth]
    first, second = fitted([x[:, n] for x, n in zip(matrices, kept, strict=True)], groups, STEPS)
    cues = [each[n] for each, numbers in zip(names, kept, strict=True) for n in numbers]
    save(cues, np.vstack([first, np.pad(second, [(0, 0), (0, 2)])]), path)


def save(cues, table, path):
    rows = sorted(range(len(cues)), key=lambda n: cues[n].split("\t"))
    ends = defaultdict(list)
    for start, _, end in (cues[n].rpartition("\t") for n in rows):
        ends[start].append(end)
    scale = float(np.abs(table).max()) / 127
    data = {"cues": {start: "\t".join(each) for start, each in ends.items()}, "scale": scale}
    container.save(
        path, ordering.KIND, 1, data, {"weights": np.int8(np.round(table[rows] / scale))}
    )


if __name__ == "__main__":
    docs = [sg.read_conllu(Path(sys.argv[1], "ud", f"{name}.conllu.xz")) for name in TREEBANKS]
    train([sentence for doc in docs for sentence in doc.sentences], ordering.MODEL)
