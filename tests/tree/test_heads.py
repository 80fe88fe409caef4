import lzma
import pickle
import random

import pytest

from syntagma.core.errors import ArgumentError, ArgumentTypeError, NotationError
from syntagma.parse import DependencyGraph, to_dependencies
from syntagma.tree import CONTENT_HEADS, SYNTACTIC_HEADS, HeadRules, Tree

SLEPT = Tree.fromstring(
    "(ROOT (S (NP-SBJ (DT The) (NN dog)) (VP (VBZ has) (VP (VBN slept) (NP (-NONE- *))"
    " (PP (IN in) (NP (NNS beds) (CC and) (NNS boxes))))) (. .)))"
)


def heads(tree, rules):
    return [node["head"] for node in to_dependencies(tree, rules).words()]


def test_both_sets_of_rules():
    assert heads(SLEPT, SYNTACTIC_HEADS) == [2, 3, 0, 3, 4, 5, 6, 6, 3]
    assert heads(SLEPT, CONTENT_HEADS) == [2, 4, 4, 0, 6, 4, 8, 6, 4]


def test_a_copula_yields_to_its_predicate():
    tree = Tree.fromstring("(S (NP (PRP It)) (VP (VBZ is) (RB not) (ADJP (JJ red))))")
    assert (SYNTACTIC_HEADS.head_word(tree), CONTENT_HEADS.head_word(tree)) == ("is", "red")
    assert CONTENT_HEADS.head_child(tree[1]) == 2


def test_lexicalising_leaves_the_tree_as_it_was():
    before = SLEPT.copy(deep=True)
    named = SYNTACTIC_HEADS.lexicalise(SLEPT, tags=True)
    assert [named.label(), named[0, 0].label()] == ["ROOT[has/VBZ]", "NP-SBJ[dog/NN]"]
    assert named.pos() == SLEPT.pos()
    assert before == SLEPT


def test_rules_can_be_replaced_and_pickled():
    rules = pickle.loads(pickle.dumps(SYNTACTIC_HEADS.extended("# DP\r\nNP : LEFT DT\r\n")))
    assert rules.head_word(SLEPT[0, 0]) == "The"
    assert rules.head_word(SLEPT) == "has"


@pytest.mark.parametrize("seed", range(30))
def test_heads_against_a_search_through_the_list(seed):
    rng = random.Random(seed)
    steps = [(rng.choice(["left", "right"]), rng.sample("ABCDE", 2)) for _ in range(2)]
    rules = HeadRules("*: " + " ".join(f"{side} {'|'.join(labels)}" for side, labels in steps))

    def grown(depth):
        size = rng.randint(1, 4) if depth else 0
        return Tree(rng.choice("ABCDE"), [grown(depth - 1) for _ in range(size)] or ["w"])

    tree = grown(3)
    for node in tree.subtrees(lambda each: each.height() > 2):
        places = {"left": range(len(node)), "right": range(len(node))[::-1]}
        searches = [*steps, (steps[0][0], "ABCDE")]
        found = (i for side, ok in searches for i in places[side] if node[i].label() in ok)
        assert rules.head_child(node) == next(found)
    graph = DependencyGraph(to_dependencies(tree, rules).to_conll(10))  # Reading finds any cycle.
    assert [node["head"] for node in graph.words()].count(0) == 1


def test_bare_words_tagged_leaves_and_depth():
    assert heads(Tree.fromstring("(S (NP the dog) (VP barks))"), SYNTACTIC_HEADS) == [2, 3, 0]
    assert SYNTACTIC_HEADS.head_word(Tree("NP", [("dog", "NN"), ("here", "RB")])) == "dog"
    tree = Tree("NN", ["a"])
    for _ in range(5000):
        tree = Tree("NP", [Tree("DT", ["b"]), tree])
    assert heads(tree, SYNTACTIC_HEADS) == [5001] * 5000 + [0]


def test_bad_input():
    with pytest.raises(NotationError, match=":2:1: expected a label"):
        HeadRules("S: left VP\nNP: NN")
    with pytest.raises(ArgumentTypeError, match="fromstring"):
        to_dependencies("(S a)")
    with pytest.raises(ArgumentTypeError, match="CONTENT_HEADS"):
        to_dependencies(SLEPT, "content")
    with pytest.raises(ArgumentError, match="no words"):
        SYNTACTIC_HEADS.head_child(Tree("S", []))


def test_content_heads_agree_with_universal_dependencies(data_folder):
    graphs = DependencyGraph.load(data_folder / "ud/en_ewt-dev.conllu.xz")
    gold = {tuple(node["word"] for node in graph.words()): graph.words() for graph in graphs}
    with lzma.open(data_folder / "const/en_ewt-dev.ptb.xz", "rt", encoding="utf-8") as lines:
        trees = [tree for tree in map(Tree.fromstring, lines) if tuple(tree.leaves()) in gold]
    agreed = [
        head == node["head"]
        for tree in trees
        for head, node in zip(heads(tree, CONTENT_HEADS), gold[tuple(tree.leaves())], strict=True)
    ]
    assert sum(agreed) / len(agreed) > 0.88
