import copy
import math
import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial

import numpy as np
import pytest

import syntagma as sg
from syntagma.core import container
from syntagma.core.errors import ArgumentError, ArgumentTypeError, LimitError, ModelError
from syntagma.parse import DOP1, DOPParser, TreebankParser, self_train
from syntagma.parse.treebank import clean, reduction, selftraining

read = sg.Tree.fromstring

BANK = [
    read(f"(ROOT {text})")
    for text in [
        "(S (NP (DT the) (NN dog)) (VP (VBD saw) (NP (DT a) (JJ big) (NN cat))) (. .))",
        "(S (NP (PRP I)) (VP (VBD saw) (NP (DT a) (NN bird)) (PP (IN on) (NP (NNS hills)))) (. .))",
        "(S (NP (PRP I)) (VP (VBD fed) (NP (NP (NNS cats)) (PP (IN on) (NP (NNS mats))))) (. .))",
        "(S (NP (NNS dogs)) (VP (VBD tried) (S (VP (TO to) (VP (VB run))))) (. .))",
        "(NP (NP (DT a) (NN dog)) (PRN (-LRB- -LRB-) (NP (NNP Rex)) (-RRB- -RRB-)))",
    ]
]
LIKES = [read("(S (NP Sam) (VP (V likes) (NP Kim)))"), read("(S (NP Lee) (VP (V hates) (NP Pat)))")]
AMBIGUOUS = "I saw a dog on mats on hills .".split()
EXACT = {"vertical": 1, "horizontal": None, "smoothing": 0}
both = pytest.mark.parametrize("kind", [TreebankParser, DOPParser])


def random_treebank(seed, widths=(2, 2, 3, 4), size=5):
    """`A` is both a tag and a phrase. Only tags are only children, so no chain is joined."""
    rng = random.Random(seed)

    def tree(label, depth):
        if not depth:
            tag = sg.Tree(rng.choice("AXY"), [rng.choice("abc")])
            return sg.Tree("B", [tag]) if rng.random() < 0.2 else tag
        below = (rng.randrange(depth) for _ in range(rng.choice(widths)))
        return sg.Tree(label, [tree(rng.choice("SAB"), each) for each in below])

    return [tree("S", rng.choice([1, 2, 2, 3])) for _ in range(size)]


def short(trees, longest=6):
    sentences = [tree.leaves() for tree in trees if len(tree.leaves()) <= longest]
    return sentences + [words[::-1] for words in sentences]


@pytest.mark.parametrize("seed", range(20))
def test_without_annotation_it_is_the_induced_grammar(seed):
    trees = random_treebank(seed)
    parser = TreebankParser.train(trees, **EXACT)
    rules = [rule for tree in trees for rule in tree.productions()]
    oracle = sg.InsideChartParser(sg.induce_pcfg(sg.Nonterminal("S"), rules))
    for words in short(trees):
        expected, best = oracle.forest(words), parser.parse_one(words)
        assert best.fallback == (not expected)
        assert best.leaves() == words
        if expected:
            found = parser.kbest(words, 12)
            assert found[0] == best == next(parser.parse(words))
            assert len({*map(str, found)}) == len(found)
            assert [t.prob() for t in found] == pytest.approx([t.prob() for t in expected.best(12)])
            forest = parser.forest(words, 0)
            assert forest.count() == expected.count()
            assert forest.posteriors() == pytest.approx(expected.posteriors())


@pytest.mark.parametrize(("vertical", "horizontal"), [(1, 0), (2, 1), (3, 2), (2, None)])
def test_the_grammar_on_show_is_the_one_that_parses(vertical, horizontal):
    parser = TreebankParser.train(BANK, vertical=vertical, horizontal=horizontal)
    viterbi = sg.ViterbiParser(parser.grammar())
    for words in [*(tree.leaves() for tree in BANK), "the wug saw a big cat .".split()]:
        expected = viterbi.parse_one([*map(parser.lexicon.terminal, words)])
        assert parser.parse_one(words).logprob() == pytest.approx(expected.logprob())
    assert ("NP^<S>" in parser.symbols) == (vertical == 2)


def test_pruning_keeps_the_likely_constituents():
    parser = TreebankParser.train(BANK, vertical=1)
    whole, pruned = parser.forest(AMBIGUOUS, 0), parser.forest(AMBIGUOUS, 0.02)
    assert 1 < pruned.count() < whole.count()
    assert {key for key, p in whole.posteriors().items() if p > 0.2} <= {*pruned.posteriors()}
    assert parser.forest(AMBIGUOUS, 1).count() == 1
    steps = {row[:3]: row[3] for row in parser.steps(AMBIGUOUS)}
    likely = {key: p for key, p in whole.posteriors().items() if p > 0.01}
    assert steps == pytest.approx(likely, abs=0.005)


def test_cleaning():
    raw = """( (S (NP-SBJ-1 (-NONE- *)) (PP=2 (-LRB- -LRB-) (NP (NP (-NONE- *T*-1))))
        (ADVP|PRT (RB-X up))) )"""
    assert clean(read(raw)) == read("(S (PP (-LRB- -LRB-)) (ADVP (RB-X up)))")
    assert clean(read("( (X a) (Y b))")).label() == "ROOT"
    assert clean(read("(S (-NONE- *))")) is None


@both
@pytest.mark.parametrize(
    "text",
    [
        "(TOP (S (VP (VP (ncn+jx 가) (^ b) (|<> c)))))",
        "(S (NP the dog) (VP barks at (NP (NP me))))",
        "(ROOT (ROOT (X a)))",
        "(X a)",
    ],
)
@pytest.mark.parametrize("vertical", [1, 2])
def test_trees_come_back_in_their_own_labels(kind, text, vertical):
    tree = read(text)
    parsed = kind.train([tree], vertical=vertical, smoothing=0).parse_one(tree.leaves())
    assert (parsed, parsed.fallback, tree) == (read(text), False, read(text))


@both
def test_unknown_words_brackets_and_given_tags(kind):
    parser = kind.train(iter(BANK))
    tree = parser.parse_one(iter("a ワグ ( Rex )".split()))
    assert tree[0, 1].pos() == [("(", "-LRB-"), ("Rex", "NNP"), (")", "-RRB-")]
    assert not tree.fallback
    pairs = [("saw", "PRP"), ("dog", "VBD"), ("the", "NNS"), (".", ".")]
    assert parser.parse_one(pairs).pos() == pairs
    assert "'wug' is read as <unk" in str(parser.explain(["a", "wug"]))
    with pytest.raises(ArgumentError, match="never saw tags such as DET, NOUN"):
        parser.parse_one([("a", "DET"), ("dog", "NOUN")])


def test_classes_go_by_shape_and_ending():
    words = {"V": "going doing saying seeing", "N": "cats dogs hats mats", "P": "Al Bo Cy Di"}
    trees = [read(f"(S ({tag} {word}))") for tag, own in words.items() for word in own.split()]
    parser = TreebankParser.train(trees)
    assert [parser.parse_one([w])[0].label() for w in ("wugging", "wugs", "Wug")] == [*"VNP"]


@both
def test_there_is_always_a_tree(kind):
    parser = kind.train(BANK)
    pairs = [(".", "."), ("a", "DT"), ("dog", "NN"), ("on", "IN")]
    tree = parser.parse_one(pairs)
    assert tree == read("(ROOT (. .) (NP (DT a) (NN dog)) (IN on))")
    assert str(tree).endswith("(fallback)")
    assert copy.deepcopy(tree).fallback
    assert tree.copy().fallback
    assert parser.explain(pairs).kind == "stuck"
    assert parser.kbest([], 2) == [read("(ROOT )")]
    assert parser.parse_one([]).fallback
    parser = kind.train(BANK, vertical=1)
    for repeats, fallback in (70, False), (300, True):
        words = "I saw cats".split() + ["on", "mats"] * repeats + ["."]
        tree = parser.parse_one(words)
        assert (tree.leaves(), tree.fallback) == (words, fallback)
        assert -math.inf < tree.logprob() < -100
    with pytest.raises(LimitError, match="kbest"):
        parser.parse_all([*words[:63], "."])


@both
def test_bad_input(kind):
    for trees, error in ([], ArgumentError), (["(S a)"], ArgumentTypeError), (3, ArgumentTypeError):
        with pytest.raises(error):
            kind.train(trees)
    with pytest.raises(ArgumentTypeError, match="tree 2: a leaf"):
        kind.train([BANK[0], sg.Tree("S", [("a", "DT")])])
    for setting in {"vertical": 0}, {"horizontal": -1}, {"smoothing": math.nan}:
        with pytest.raises(ArgumentError, match=next(iter(setting))):
            kind.train(BANK, **setting)
    for tokens in "a dog", [["a", "big", "dog"]], [1], None:
        with pytest.raises(ArgumentTypeError):
            kind.train(BANK).parse_one(tokens)


@pytest.mark.parametrize("kind", [TreebankParser, DOPParser, DOP1])
def test_saving_pickling_and_threads(kind, tmp_path):
    parser = kind.train(BANK)
    parser.save(tmp_path / "model")
    expected = [*map(str, parser.kbest(AMBIGUOUS, 3))]
    others = [kind.load(tmp_path / "model"), pickle.loads(pickle.dumps(parser)), parser, parser]
    with ThreadPoolExecutor(4) as pool:
        for found in pool.map(lambda other: other.kbest(AMBIGUOUS, 3), others):
            assert [*map(str, found)] == expected


@pytest.mark.parametrize("name", "rules probabilities priors firsts tags usual left rule".split())
def test_a_damaged_model_is_refused(name, tmp_path):
    DOPParser.train(BANK).save(path := tmp_path / "model")
    with container.load(path, "DOP parser", 1) as (data, arrays):
        for values in arrays[name] + 1000, -arrays[name] - 1000:
            container.save(tmp_path / "bad", "DOP parser", 1, data, {**arrays, name: values})
            with pytest.raises(ModelError, match="damaged"):
                DOPParser.load(tmp_path / "bad")


def test_dop1_of_two_trees():
    model = DOP1.train(LIKES)
    totals = Counter()
    for fragment in model.fragments():
        totals[fragment.tree.label()] += fragment.occurrences
    assert (len(model.fragments()), totals) == (31, {"S": 20, "VP": 8, "NP": 4, "V": 2})
    new, seen = "Kim likes Pat".split(), "Sam likes Kim".split()
    derivations = model.derivations(new)
    assert (len(derivations), derivations[0].probability) == (6, Fraction(1, 160))
    assert (
        sum(each.probability for each in derivations) == model.probability(new) == Fraction(1, 64)
    )
    assert (len(model.derivations(seen)), model.probability(seen)) == (16, Fraction(11, 80))
    assert "(S (NP ) (VP (V likes) (NP ))) ∘ (NP Kim) ∘ (NP Pat)" in repr(derivations)
    assert model.parse_one(new).prob() == pytest.approx(1 / 64)
    assert DOP1.train(LIKES, depth=1).probability(seen) == Fraction(1, 32)
    fallback = model.parse_one("likes Kim today".split())
    assert (fallback, fallback.fallback) == (read("(ROOT (VP (V likes) (NP Kim)) today)"), True)
    with pytest.raises(LimitError, match="DOPParser"):
        DOP1.train([sg.Tree("S", [read("(X a)")] * 30)])


@pytest.mark.parametrize("seed", range(20))
def test_goodmans_reduction_equals_dop1(seed):
    trees = random_treebank(seed, widths=[2], size=4)
    model = DOP1.train(trees)
    written = sg.InsideChartParser(model.reduction())
    compiled = DOPParser.train(trees, estimator="dop1", threshold=0, **EXACT)
    for words in short(trees, 4):
        total = model.probability(words)
        assert written.forest(words).inside() == pytest.approx(total)
        assert compiled.parse_one(words).fallback == (not total)
        if total:
            expected = Counter()
            for tree in model.parse(words):
                for node, start, end in spans(tree):
                    expected[node.label(), start, end] += tree.prob() / total
            forest = compiled.forest(words, 0)
            assert forest.inside() == pytest.approx(total)
            assert forest.posteriors() == pytest.approx(dict(expected))
            worth = [sum(gains(tree, expected)) for tree in compiled.parse(words)]
            assert worth == pytest.approx(sorted(worth, reverse=True))
            assert sum(tree.prob() for tree in compiled.parse(words)) == pytest.approx(total)


def spans(tree, start=0):
    yield tree, start, start + len(tree.leaves())
    for child in tree if isinstance(tree[0], sg.Tree) else ():
        yield from spans(child, start)
        start += len(child.leaves())


def gains(tree, posteriors):
    return (posteriors[n.label(), i, j] - 0.42 * (n.height() > 2) for n, i, j in spans(tree))


@pytest.mark.parametrize("estimator", ["bonnema", "equal-weights", "dop1"])
def test_each_estimator_is_a_distribution(estimator):
    parser = DOPParser.train(LIKES, estimator=estimator, objective="rules", **EXACT)
    names = "Sam Kim Lee Pat".split()
    sentences = ([a, verb, b] for a in names for b in names for verb in ("likes", "hates"))
    assert sum(parser.parse_one(words).prob() for words in sentences) == pytest.approx(1)


def test_without_growth_dop_is_the_pcfg():
    parser = DOPParser.train(BANK, growth=0)
    assert parser.forest(AMBIGUOUS).inside() == pytest.approx(
        parser.base.forest(AMBIGUOUS).inside()
    )


def test_past_its_limit_dop_falls_back_on_the_pcfg(monkeypatch):
    monkeypatch.setattr(reduction, "_MOST_SCORES", 5)
    tree = DOPParser.train(BANK).parse_one(iter(BANK[0].leaves()))
    assert (tree, tree.fallback) == (BANK[0], True)


def test_self_training_learns_words_and_resumes(tmp_path, monkeypatch):
    monkeypatch.setattr(selftraining, "_LEAST_PART", 1)
    text = ["the wug saw a dax .".split(), [(".", "."), ("blick", "IN")], ["a", "(", "]"]]
    run = partial(self_train, BANK, text, checkpoint=tmp_path / "checkpoint")

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(report=interrupt)
    parser = run(report=(lines := []).append)
    assert lines[0] == "parsed 2 of 3 sentences, and left out 1"
    assert ("wug" in parser.lexicon, "blick" in parser.lexicon) == (True, False)
    assert np.array_equal(parser.lexicon.entries[2], self_train(BANK, text).lexicon.entries[2])


def test_accuracy_on_a_real_treebank(data_folder):
    train, dev = (
        sg.corpus.read_trees(data_folder / f"const/en_ewt-{part}.ptb.xz")
        for part in ("train", "dev")
    )
    parser = DOPParser.train(train)
    plain, fragments = (p.evaluate(dev[::8], longest=40).f1 for p in (parser.base, parser))
    assert 0.72 < plain < fragments - 0.04


def test_a_fallback_says_so_however_it_is_shown():
    trees = [sg.Tree.fromstring("(S (N-bar-SBJ (N Dogs)) (VP (V bark)))")] * 2
    parser = sg.parse.Reranker.train(trees, base="pcfg")
    whole = parser.parse_one(sg.analyze("Dogs bark").sentences[0])
    assert whole.pformat() == "(S (N-bar (N Dogs)) (VP (V bark)))"
    parts = parser.parse_one(["bark"] * 3)
    for tree in whole, parts:
        shown = str(tree), repr(tree), tree._repr_svg_()
        assert {"(fallback)" in each for each in shown} == {tree is parts}
    assert "No derivation" in str(parser.explain(["bark"] * 3))
