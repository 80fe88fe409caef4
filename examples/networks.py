"""From one neuron to four networks that read the sentiment of a sentence.

    python examples/networks.py train.trees dev.trees [--vectors glove.txt] [--epochs 2]

The files hold a tree on each line, as in the Stanford Sentiment Treebank: every node has a label
from 0 (very negative) to 4 (very positive). It needs PyTorch.
"""

import argparse
import random
import sys
import time
from itertools import groupby
from typing import NamedTuple

import torch
from torch import nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from syntagma import SyntagmaError, Tree
from syntagma.core.reading import read_text
from syntagma.vectors import WordVectors

CLASSES, HIDDEN, BATCH = 5, 100, 64
INPUTS = torch.tensor([[0.0, 0], [0, 1], [1, 0], [1, 1]])


# 1. Neurons


def neuron(inputs, weights, threshold):
    """Fire if the weighted sum of the inputs reaches the threshold (McCulloch and Pitts 1943)."""
    return (inputs @ torch.tensor(weights, dtype=torch.float) >= threshold).float()


def xor(inputs):
    """No line parts XOR's ones from its zeros, but a hidden layer can say "OR, and not AND"."""
    hidden = torch.stack([neuron(inputs, [1, 1], 1), neuron(inputs, [1, 1], 2)], dim=1)
    return neuron(hidden, [1, -1], 1)


def learn_xor(network):
    """Return how many of XOR's four cases a network gets right after gradient descent."""
    targets = xor(INPUTS)
    optimizer = torch.optim.Adam(network.parameters(), lr=0.05)
    for _ in range(200):
        optimizer.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(network(INPUTS)[:, 0], targets).backward()
        optimizer.step()
    return int(((network(INPUTS)[:, 0] > 0) == targets).sum())


def show_neurons():
    print("Inputs             ", INPUTS.int().tolist())
    print("Threshold 2 is AND ", neuron(INPUTS, [1, 1], 2).int().tolist())
    print("Threshold 1 is OR  ", neuron(INPUTS, [1, 1], 1).int().tolist())
    print("Two layers give XOR", xor(INPUTS).int().tolist())
    layered = nn.Sequential(nn.Linear(2, 8), nn.Tanh(), nn.Linear(8, 1))
    print(f"Learning XOR, one neuron gets {learn_xor(nn.Linear(2, 1))} of 4,", end=" ")
    print(f"and a hidden layer {learn_xor(layered)} of 4\n")


# 2. Data


class Node(NamedTuple):
    label: int
    words: list[int]  # Rows of the embedding.
    children: tuple["Node", ...]  # Two, or none.
    height: int


def read_trees(path):
    trees = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            try:
                trees.append(tree := Tree.fromstring(line))
            except SyntagmaError as error:
                sys.exit(f"{path}:{number}: {error.cause}")
            if not all(map(is_rated, tree.subtrees())):
                sys.exit(f"{path}:{number}: each node needs a label 0-4, and words or two subtrees")
    return trees or sys.exit(f"{path}: there are no trees")


def is_rated(tree):
    shape = [isinstance(child, Tree) for child in tree]
    return tree.label() in list("01234") and (shape == [True, True] or set(shape) == {False})


def numbered(tree, rows):
    if isinstance(tree[0], str):
        return Node(int(tree.label()), [rows.get(tree[0].lower(), 0)], (), 0)
    left, right = (numbered(child, rows) for child in tree)
    height = 1 + max(left.height, right.height)
    return Node(int(tree.label()), left.words + right.words, (left, right), height)


def nodes_of(node):
    return [node, *(each for child in node.children for each in nodes_of(child))]


def embedding_for(words, vectors):
    """Start from the word vectors, centred and scaled. Row 0 is for padding and unknown words."""
    weights = torch.zeros(len(words) + 1, vectors.dimensions)
    known = [row for row, word in enumerate(words, 1) if word in vectors]
    found = torch.tensor(vectors[[words[row - 1] for row in known]])
    weights[known] = nn.functional.normalize(found - found.mean(0))
    return weights


# 3. Networks. Each turns a batch of nodes into five scores for each.


class Network(nn.Module):
    def __init__(self, weights):
        super().__init__()
        self.embed = nn.Embedding.from_pretrained(weights.clone(), False, 0, sparse=True)
        self.classify = nn.Sequential(nn.Dropout(0.3), nn.Linear(HIDDEN, CLASSES))

    def examples(self, trees):
        """One epoch's lessons: each sentence, and a sample of the rated phrases in it."""
        phrases = [node for tree in trees for node in nodes_of(tree)[1:]]
        phrases = [node for node in phrases if node.label != 2 or random.random() < 0.15]
        return trees + random.sample(phrases, min(len(phrases), 6 * len(trees)))

    def padded(self, nodes):
        rows = pad_sequence([torch.tensor(node.words) for node in nodes], batch_first=True)
        return self.embed(rows), torch.tensor([len(node.words) for node in nodes])

    def loss(self, nodes):
        return cross_entropy(self(nodes), torch.tensor([node.label for node in nodes]))


class FeedForward(Network):
    """A hidden layer over the sum of the words' vectors. It cannot see their order."""

    def __init__(self, weights):
        super().__init__(weights)
        self.hidden = nn.Linear(weights.shape[1], HIDDEN)

    def forward(self, nodes):
        words, lengths = self.padded(nodes)
        return self.classify(self.hidden(words.sum(1) / lengths[:, None].sqrt()).relu())


class Convolutional(Network):
    """Filters slide over each three words, and each keeps its strongest response (Kim 2014)."""

    def __init__(self, weights):
        super().__init__(weights)
        self.filters = nn.Conv1d(weights.shape[1], HIDDEN, kernel_size=3, padding=1)

    def forward(self, nodes):
        words, lengths = self.padded(nodes)
        is_word = torch.arange(words.shape[1]) < lengths[:, None]
        responses = self.filters(words.transpose(1, 2)).relu() * is_word[:, None]
        return self.classify(responses.amax(2))


class Recurrent(Network):
    """An LSTM reads from left to right, and its last state stands for the whole."""

    def __init__(self, weights):
        super().__init__(weights)
        self.lstm = nn.LSTM(weights.shape[1], HIDDEN, batch_first=True)

    def forward(self, nodes):
        words, lengths = self.padded(nodes)
        states, _ = self.lstm(words)
        return self.classify(states[range(len(nodes)), lengths - 1])


class Recursive(Network):
    """One layer joins two children into their parent, all the way up (Socher et al. 2013).

    Gates say how much of each child passes unchanged, so that a deep word is not forgotten.
    """

    def __init__(self, weights):
        super().__init__(weights)
        self.leaf = nn.Linear(weights.shape[1], HIDDEN)
        self.join = nn.Linear(2 * HIDDEN, 3 * HIDDEN)

    def examples(self, trees):
        return trees  # A pass over a tree meets all its phrases.

    def states(self, trees):
        """Return all the nodes and their vectors. Those of one height are computed together."""
        nodes = sorted((n for tree in trees for n in nodes_of(tree)), key=lambda n: n.height)
        levels = [list(level) for _, level in groupby(nodes, key=lambda n: n.height)]
        rows = {id(node): row for row, node in enumerate(nodes)}
        states = self.leaf(self.embed(torch.tensor([node.words[0] for node in levels[0]])))
        for level in levels[1:]:
            below = torch.tensor([rows[id(child)] for node in level for child in node.children])
            children = states.index_select(0, below).view(-1, 2 * HIDDEN)
            gates, new = self.join(children.tanh()).split(2 * HIDDEN, dim=1)
            kept = ((gates + 1).sigmoid() * children).view(-1, 2, HIDDEN).sum(1)
            states = torch.cat([states, kept + new.tanh()])
        return nodes, states.tanh(), [rows[id(tree)] for tree in trees]

    def forward(self, trees):
        _, states, roots = self.states(trees)
        return self.classify(states[roots])

    def loss(self, trees):
        nodes, states, _ = self.states(trees)
        return cross_entropy(self.classify(states), torch.tensor([node.label for node in nodes]))


# 4. Training and scoring


def batches(nodes):
    """Nodes of like length go together, so that little of a batch is padding."""
    ordered = sorted(nodes, key=lambda node: (len(node.words), random.random()))
    cut = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    return random.sample(cut, len(cut))


def train(network, trees, epochs):
    embedding, *layers = network.parameters()
    optimizers = [torch.optim.SparseAdam([embedding], 0.01), torch.optim.Adam(layers, 0.003)]
    lessons = [batch for _ in range(epochs) for batch in batches(network.examples(trees))]
    rates = [torch.optim.lr_scheduler.LinearLR(each, 1, 0, len(lessons)) for each in optimizers]
    for batch in lessons:
        network.zero_grad()
        network.loss(batch).backward()
        for part in optimizers + rates:
            part.step()
    return network.eval()


@torch.no_grad()
def accuracies(network, trees):
    """Return the accuracy on five classes, and on positive or negative where it is either."""
    chances = network(trees).softmax(1)
    labels = torch.tensor([tree.label for tree in trees])
    is_positive = chances[:, 3:].sum(1) > chances[:, :2].sum(1)
    polar = (is_positive == (labels > 2))[labels != 2]
    return (chances.argmax(1) == labels).float().mean().item(), polar.float().mean().item()


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("train", help="the trees to learn from")
    parser.add_argument("test", help="the trees to score on")
    parser.add_argument("--vectors", help="a word2vec or GloVe file; else they are trained")
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    random.seed(options.seed)
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)  # These networks are too small to gain from more.
    show_neurons()

    training, test = read_trees(options.train), read_trees(options.test)
    sentences = [[word.lower() for word in tree.leaves()] for tree in training]
    if options.vectors:
        vectors = WordVectors.read(options.vectors)
    else:
        vectors = WordVectors.train(sentences, dimensions=50, punctuation=True, seed=options.seed)
    words = sorted({word for sentence in sentences for word in sentence})
    words += sorted({w.lower() for t in test for w in t.leaves() if w in vectors} - {*words})
    rows = {word: row for row, word in enumerate(words, 1)}
    training, test = ([numbered(tree, rows) for tree in trees] for trees in (training, test))
    weights = embedding_for(words, vectors)

    print(f"{'Network':<14}{'Five classes':>13}{'Two classes':>13}{'Seconds':>9}")
    for kind in (FeedForward, Convolutional, Recurrent, Recursive):
        start = time.perf_counter()
        five, two = accuracies(train(kind(weights), training, options.epochs), test)
        seconds = time.perf_counter() - start
        print(f"{kind.__name__:<14}{five:>13.1%}{two:>13.1%}{seconds:>9.0f}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except SyntagmaError as error:
        sys.exit(str(error))
