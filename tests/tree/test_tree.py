import copy
import pickle
import random
import xml.etree.ElementTree as ET

import nltk
import pytest

import syntagma.tree
from syntagma import MultiParentedTree, ParentedTree, ProbabilisticTree, Tree
from syntagma.core.errors import ArgumentError, ArgumentTypeError, NotationError
from syntagma.tree import TreePrettyPrinter

SAM = "(S (NP Sam) (VP (V saw) (NP (Det the) (N owl))))"


def written(rng, depth=4):
    label = rng.choice(["S", "NP", "VP", "Long-Label"])
    if not depth or rng.random() < 0.2:
        return f"({label} {rng.choice(['a', 'word', 'extraordinary'])})"
    return f"({label} {' '.join(written(rng, depth - 1) for _ in range(rng.randint(1, 4)))})"


@pytest.mark.parametrize("seed", range(60))
def test_trees_agree_with_nltk(seed):
    text = written(random.Random(seed))
    ours, theirs = Tree.fromstring(text), nltk.Tree.fromstring(text)
    for view in (
        str,
        repr,
        lambda t: t.pformat(margin=30, parens="[]", quotes=True),
        lambda t: t.flatten().pformat(),
    ):
        assert view(ours) == view(theirs)
    for name in ("leaves", "pos", "height", "productions", "pformat_latex_qtree"):
        assert str(getattr(ours, name)()) == str(getattr(theirs, name)())
    for order in ("preorder", "postorder", "bothorder", "leaves"):
        assert ours.treepositions(order) == theirs.treepositions(order)
    assert list(map(str, ours.subtrees())) == list(map(str, theirs.subtrees()))


@pytest.mark.parametrize("kind", [Tree, ParentedTree])
@pytest.mark.parametrize("options", [{}, {"factor": "left"}, {"horzMarkov": 1, "vertMarkov": 2}])
def test_transforms_agree_with_nltk_and_can_be_undone(kind, options):
    for seed in range(20):
        text = f"(TOP {written(random.Random(seed))})"
        ours, theirs = kind.fromstring(text), nltk.Tree.fromstring(text)
        for tree in (ours, theirs):
            tree.collapse_unary(collapsePOS=seed % 2)
            tree.chomsky_normal_form(**options)
        assert str(ours) == str(theirs)
        ours.un_chomsky_normal_form()
        assert ours == Tree.fromstring(text)


def test_parent_annotation_tells_noun_phrases_apart():
    tree = Tree.fromstring(
        "(S (NP (Pro I)) (VP (VP (V saw) (NP (Det a) (N bird)))"
        " (PP (P from) (NP (Det my) (N window)))))"
    )
    tree.chomsky_normal_form(vertMarkov=1)
    labels = [node.label() for node in tree.subtrees() if node.label().startswith("NP")]
    assert labels == ["NP^<S>", "NP^<VP>", "NP^<PP>"]


def test_any_words_are_read_back():
    assert Tree.fromstring(str(Tree("S", [Tree("SYM", [":-)"])]))) == Tree(
        "S", [Tree("SYM", [":-)"])]
    )
    rng = random.Random(0)
    for _ in range(1000):
        label, *leaves = ("".join(rng.choices("a()\\ \n/", k=rng.randint(1, 4))) for _ in range(3))
        assert Tree.fromstring(str(Tree(label, leaves))) == Tree(label, leaves)
    assert Tree.fromstring(r"( (CD 1\/2))", remove_empty_top_bracketing=True) == Tree(
        "CD", [r"1\/2"]
    )


@pytest.mark.parametrize("kind", [Tree, ParentedTree, ProbabilisticTree])
def test_deep_trees(kind):
    text = "(S a " * 1500 + "b" + ")" * 1500
    tree = kind.fromstring(text)
    assert (len(tree.leaves()), tree.height(), len(tree.productions())) == (1501, 1501, 1500)
    for other in (
        pickle.loads(pickle.dumps(tree)),
        copy.deepcopy(tree),
        kind.fromstring(tree.pformat()),
    ):
        assert other == tree
    assert all([repr(tree), tree.to_svg(), tree.to_text(), tree.pformat_latex_qtree()])
    for transform in (tree.chomsky_normal_form, tree.collapse_unary, tree.un_chomsky_normal_form):
        transform()
    assert tree == Tree.fromstring(text)


def test_paths():
    tree = Tree.fromstring(SAM)
    tree[1, 1, 1, 0] = "cat"
    del tree[1, 1, 0]
    assert (tree[()], tree[1, 1], tree[:1]) == (tree, Tree("NP", [Tree("N", ["cat"])]), [tree[0]])
    with pytest.raises(IndexError):
        tree[0, 0, 0]


def test_derivations():
    forms = [
        " ".join(form) for form in Tree.fromstring("(S (A a) (B (C ) b))").rightmost_derivation()
    ]
    assert forms == ["S", "A B", "A C b", "A b", "a b"]


def test_parents_follow_every_change():
    tree = ParentedTree.fromstring(SAM)
    subject = tree.pop(0)
    assert subject.parent() is None
    tree[0].insert(0, subject)
    tree[0, 1] = ParentedTree("V", ["fed"])
    tree += [ParentedTree("X", [])]
    with pytest.raises(ArgumentError, match="parent already"):
        tree.append(subject)
    for each in (tree, pickle.loads(pickle.dumps(tree)), tree.copy()):
        assert all(
            each[node.treeposition()] is node and node.root() is each for node in each.subtrees()
        )
    assert pickle.loads(pickle.dumps(subject)).right_sibling() == Tree("V", ["fed"])


def test_probabilities_survive_copying():
    tree = ProbabilisticTree("S", [ProbabilisticTree("A", ["a"], prob=0.5)], logprob=-2000)
    for other in (tree.copy(deep=True), pickle.loads(pickle.dumps(tree))):
        assert (other.logprob(), other[0].prob()) == (-2000, 0.5)


def test_text_art(capsys):
    Tree.fromstring(SAM).pretty_print()
    assert capsys.readouterr().out.splitlines()[:-1] == [
        "     S",
        " ____|_____",
        " |        VP",
        " |    ____|___",
        " |    |      NP",
        " |    |    __|___",
        " NP   V   Det   N",
        " |    |    |    |",
        "Sam  saw  the  owl",
    ]


@pytest.mark.parametrize(("words", "way"), [(["نام", "الولد"], -1), (["लड़का", "सोया"], 1)])
def test_a_picture_runs_the_way_of_its_script(words, way):
    texts = ET.fromstring(Tree("S", words).to_svg()).iterfind(".//{*}text")
    first, second = (float(e.get("x")) for e in texts if e.text in words)
    assert (second - first) * way > 0


def test_words_stay_text():
    tree = Tree("<b>", ["a&b", "50%_[x]"])
    assert [e.text for e in ET.fromstring(tree.to_svg()).iterfind(".//{*}text")] == [
        "<b>",
        "a&b",
        "50%_[x]",
    ]
    assert tree.pformat_latex_qtree() == r"\Tree [.\textless{}b\textgreater{} a\&b {50\%\_[x]} ]"


def test_drawing_without_a_screen(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr("webbrowser.open", lambda _: False)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    path = Tree.fromstring(SAM).draw()
    assert path.read_text("utf-8").startswith("<svg")
    assert str(path) in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "place"), [("(S (NP a)", "1:1"), ("(S a))", "1:6"), ("S", "1:1"), ("", "1:1")]
)
def test_bad_brackets(text, place):
    with pytest.raises(NotationError, match=place):
        Tree.fromstring(text)


def test_a_frozen_tree_is_a_key_and_cannot_change():
    tree = Tree.fromstring("(S (NP Sam) (VP (V sleeps)))")
    frozen = tree.freeze()
    assert {frozen: 1}[pickle.loads(pickle.dumps(tree.freeze()))] == 1
    for change in (frozen.clear, frozen[1].pop, lambda: frozen.append("x")):
        with pytest.raises(ValueError, match="frozen"):
            change()
    assert frozen == tree
    assert type(Tree.convert(frozen)[0]) is Tree


def test_from_nested_lists():
    assert str(Tree.fromlist([1, [2, [3]], [4]])) == "(1 (2 3) 4)"


def test_shared_subtrees_know_their_parents_as_in_nltk():
    def described(kind):
        rng, trees = random.Random(0), [kind("0", ["leaf"])]
        for n in range(1, 12):
            trees.append(kind(str(n), rng.choices(trees, k=3)))
            trees[-1].insert(1, rng.choice(trees[:-1]))
            del trees[-1][rng.randrange(4)]
        for tree in trees:
            for related in (tree.parents, tree.roots, tree.left_siblings, tree.right_siblings):
                yield sorted(each.label() for each in related())
            yield sorted(tree.treepositions(trees[-1])), tree.parent_indices(trees[-1])

    assert [*described(MultiParentedTree)] == [*described(nltk.tree.MultiParentedTree)]
    tree = MultiParentedTree.fromstring(SAM)
    assert pickle.loads(pickle.dumps(tree))[0].parents() == [tree]
    with pytest.raises(ArgumentError, match="inside itself"):
        tree[1, 1].append(tree)


def test_walks_of_wide_and_empty_trees_are_as_in_nltk():
    for text in ["(S )", "(S (A ) b)", "(S " + "(A a (B b (C ))) " * 300 + ")"]:
        ours, theirs = Tree.fromstring(text), nltk.Tree.fromstring(text)
        assert (ours.leaves(), ours.height()) == (theirs.leaves(), theirs.height())
        assert [*map(repr, ours.productions())] == [*map(repr, theirs.productions())]


def test_a_shared_subtree_is_sought_in_any_sequence_and_from_a_named_root():
    tree = MultiParentedTree.fromstring(SAM)
    assert tree[1].parent_indices("Sam") == []
    assert tree[1].parent_indices(tuple(tree)) == [1]
    assert tree[1, 1].treepositions(root=tree) == [(1, 1)]


@pytest.mark.parametrize(
    "name", ["chomsky_normal_form", "un_chomsky_normal_form", "collapse_unary"]
)
def test_a_transform_takes_only_a_tree(name):
    with pytest.raises(ArgumentTypeError, match="expected a Tree, but got int"):
        getattr(syntagma.tree, name)(5)


def test_brackets_and_quotes_of_any_length():
    tree = Tree("S", [Tree("A", ["a"]), "b"])
    assert tree.pformat(parens=("<<", ">>"), quotes="[]") == "<<S <<A [a]>> [b]>>"
    assert tree.pformat(parens=["", ""]) == "S A a b"
    with pytest.raises(ValueError, match="two strings"):
        tree.pformat(parens="(")


def test_the_printer_gives_the_pictures():
    tree = Tree("S", ["a", "b"])
    printer = TreePrettyPrinter(tree)
    assert printer.text(unicodelines=True).splitlines() == [" S", "┌┴─┐", "a  b"]
    assert printer.svg() == tree.to_svg()
    with pytest.raises(TypeError, match="fromstring"):
        TreePrettyPrinter("(S a b)")


def test_productions_of_many_labels_and_of_odd_ones():
    trees = [Tree(f"N{i}", [Tree(i, []), ("a", "b")]) for i in range(5000)]
    for i, tree in enumerate(trees):
        first, second = tree.productions()
        assert (first.lhs().symbol(), second.lhs().symbol(), second.rhs()) == (f"N{i}", i, ())
        assert first.rhs() == (second.lhs(), ("a", "b"))
