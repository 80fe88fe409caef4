"""Rebuild the realiser's word order: python training/order DATA_FOLDER"""

import sys
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

import syntagma as sg
from syntagma.core import container
from syntagma.nlg import ordering
from syntagma.nlg._kernels import order
from syntagma.nlg.nodes import Node

TREEBANKS = ["en_ewt-train", "en_gum-train"]
SMALLEST_WEIGHT = 0.25


def collect(token, node, tasks):
    """Add the examples below a token to the three tasks, as (cues for, cues against, label)."""
    children = [child for child in token.children if child.deprel != "goeswith"]
    below = [collect(*pair, tasks) for pair in zip(children, node.children, strict=True)]
    asking = (
        wh and x.deprel not in order.CLAUSAL
        for x, (_, wh) in zip(node.children, below, strict=True)
    )
    wh = order.is_wh(node) or any(asking)
    around, sides = order.Context(node, wh), ([], [])
    for child, own, summary in zip(children, node.children, below, strict=True):
        dependent, after = order.Dependent(own, *summary, around, None), child.index > token.index
        tasks[0].append((dependent.cues, [], after))
        sides[after].append(dependent)
    for side, task in zip(sides, tasks[1:], strict=True):
        for pair in combinations(side, 2):
            first, second = sorted(pair, key=lambda each: each.key)
            if first.key != second.key:
                both = order.Pair(first, second, around, None).cues
                task.append((second.cues + both, first.cues, first is pair[0]))
    return 1 + sum(size for size, _ in below), wh


def fitted(task, numbers):
    def matrix(column):
        rows = [[numbers[cue] for cue in each[column] if cue in numbers] for each in task]
        columns = np.array([number for row in rows for number in row], np.int32)
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        return csr_matrix((np.ones(len(columns)), columns, starts), (len(rows), len(numbers)))

    settings = {"solver": "liblinear", "dual": True, "tol": 0.1, "random_state": 0}
    model = LogisticRegression(C=0.7, fit_intercept=False, **settings)
    return model.fit(matrix(0) - matrix(1), [each[2] for each in task]).coef_[0]


def train(sentences, path):
    tasks = [], [], []
    for sentence in sentences:
        collect(sentence.root, Node.from_token(sentence.root), tasks)
    counts = Counter(cue for task in tasks for each in task for cue in each[0])
    numbers = {cue: n for n, cue in enumerate(cue for cue, count in counts.items() if count > 1)}
    table = np.array([fitted(task, numbers) for task in tasks], np.float16).T
    kept = np.abs(table).max(axis=1) >= SMALLEST_WEIGHT
    cues = [cue for cue, keep in zip(numbers, kept, strict=True) if keep]
    container.save(path, ordering.KIND, 1, {"cues": cues}, {"weights": table[kept]})


if __name__ == "__main__":
    docs = [sg.read_conllu(Path(sys.argv[1], "ud", f"{name}.conllu.xz")) for name in TREEBANKS]
    train([sentence for doc in docs for sentence in doc.sentences], ordering.MODEL)
