import lzma
import pickle
import random
from itertools import combinations

import numpy as np
import pytest

import syntagma as sg
from syntagma.core.errors import ArgumentError, FormatError, MissingLayerError, ModelError
from syntagma.decode import nested_spans
from syntagma.doc.formats import brackets
from syntagma.neural.annotator import Annotator, shipped_annotator
from syntagma.neural.constituents import SpanFeatures


@pytest.fixture(scope="module")
def parser():
    return sg.Pipeline.load("en", layers=["default", "constituents"])


def trees(doc):
    return [sentence.tree for sentence in doc.sentences]


@pytest.mark.parametrize("seed", range(40))
def test_nested_spans_are_the_best_that_do_not_cross(seed):
    size = 1 + seed % 5
    scores = np.random.default_rng(seed).integers(-3, 6, (size, size))
    gainers = [(i, j + 1) for i in range(size) for j in range(i, size) if scores[i, j] > 0]

    def total(spans):
        crosses = any(i < k < j < m for i, j in spans for k, m in spans)
        return -1 if crosses else sum(scores[i, j - 1] for i, j in spans)

    found = nested_spans(scores)
    subsets = (each for n in range(2 * size) for each in combinations(gainers, n))
    assert total(found) == max(map(total, subsets))
    assert found == sorted(set(found), key=lambda span: (span[0], -span[1]))


@pytest.mark.parametrize("seed", range(30))
def test_candidates_disagree_with_at_most_two_arcs(seed):
    rng, size = random.Random(seed), 2 + seed % 9
    order = rng.sample(range(size), size)
    heads = {word: rng.choice(order[:i]) if i else -1 for i, word in enumerate(order)}

    def depth(word):
        return 0 if word < 0 else 1 + depth(heads[word])

    expected = []
    for first in range(size):
        for last in range(first, size):
            span = range(first, last + 1)
            top = min(span, key=depth)
            wrong = [w for w in heads if (w in span) != (heads[w] in span) and w != top]
            if sum(w in span or heads[w] != top for w in wrong) <= 2:
                expected.append([first, last, top])
    features = SpanFeatures(shipped_annotator("en").model.description)
    zeros = np.zeros(size, np.int32)
    candidates = features.candidates(
        np.array([heads[w] for w in range(size)], np.int32), zeros, zeros
    )
    assert candidates.listed(0, size)[:, :3].tolist() == expected


@pytest.mark.parametrize(
    "tree",
    [
        "(S (NP (DT The) (NN dog)) (VP (VBD chased) (NP (DT a) (NN ball))) (. .))",
        "(SBARQ (WHNP (WP What)) (SQ (VBD did) (NP (PRP you)) (VP (VB say))) (. ?))",
        "(S (VP (VB Close) (NP (DT the) (NN door))) (. !))",
    ],
)
def test_simple_sentences(parser, tree):
    gold = sg.Tree.fromstring(f"(ROOT {tree})")
    (found,) = trees(parser(" ".join(gold.leaves())))
    assert (found, found.fallback) == (gold, False)


def test_the_other_layers_are_unchanged(parser, pipeline, story):
    with_trees, without = parser(story).to_dataframe(), pipeline(story).to_dataframe()
    assert with_trees.drop(columns="brackets").equals(without)
    with pytest.raises(MissingLayerError, match="'constituents' among the layers"):
        _ = pipeline(story).sentences[0].tree


def test_trees_do_not_depend_on_batches_or_threads(parser, story):
    texts = story.split("\n\n") * 20
    two = pickle.loads(pickle.dumps(sg.Pipeline.load("en", layers="constituents", threads=2)))
    assert [*map(trees, two.pipe(texts))] == [trees(parser(text)) for text in texts]


@pytest.mark.parametrize(
    "text", ["", "...", "f(x) = :) \\ * (", '" , "', "a\\) 😀 中文\n\n- -", "word " * 700]
)
def test_every_format_keeps_the_tree_of_any_text(parser, text):
    doc = parser(text)
    assert [tree.leaves() for tree in trees(doc)] == [[t.text for t in s] for s in doc.sentences]
    assert trees(sg.Doc.from_conllu(doc.to_conllu())) == trees(doc)
    assert trees(sg.Doc.from_jsonl(doc.to_jsonl())) == trees(doc)

    def unescaped(word):
        return word.replace("-LRB-", "(").replace("-RRB-", ")")

    lines = "".join(brackets([doc])).splitlines()
    assert [sg.Tree.fromstring(line, read_leaf=unescaped) for line in lines] == trees(doc)


def test_a_sentence_longer_than_the_window_is_a_fallback(parser):
    (tree,) = trees(parser("the cat and " * 200, pretokenized=True))
    assert (tree.fallback, len(tree), len(tree.leaves())) == (True, 3, 600)


@pytest.mark.parametrize("bit", ["(S*", "(S*))"])
def test_unbalanced_brackets_in_a_file_are_refused(bit):
    doc = sg.Doc.from_conllu(f"1\tHi\t_\t_\tUH\t_\t_\t_\t_\tBrackets={bit}")
    with pytest.raises(FormatError, match="do not balance"):
        trees(doc)


@pytest.mark.parametrize("name", ["span_table", "span_weights", "span_bias", "span_graph"])
def test_a_damaged_head_is_refused(name):
    model = shipped_annotator("en").model
    damaged = model._replace(arrays={**model.arrays, name: model.arrays[name][:-1]})
    with pytest.raises(ModelError, match="constituents are damaged"):
        sg.Pipeline(Annotator(damaged), "constituents")("Hello")


def test_the_command_prints_a_tree_on_each_line(syntagma):
    done = syntagma("analyze", "--format", "brackets", stdin=b"Dogs bark.\nCats sleep.")
    assert done.stdout.splitlines() == [
        "(ROOT (S (NP (NNS Dogs)) (VP (VBP bark)) (. .)))",
        "(ROOT (S (NP (NNS Cats)) (VP (VBP sleep)) (. .)))",
    ]


def test_score_on_ewt(parser, data_folder):
    with lzma.open(data_folder / "const/en_ewt-dev.ptb.xz", "rt", encoding="utf-8") as lines:
        assert parser.evaluate_constituents(map(sg.Tree.fromstring, lines)).f1 > 0.82


def test_training_learns_other_labels_and_resumes(pipeline, tmp_path):
    pytest.importorskip("torch")
    nouns = "dog cat bird child teacher".split()
    gold = [
        sg.Tree.fromstring(f"( (C (DP-SBJ (D the) (N {a})) (P (V saw) (DP (D a) (N {b})))) )")
        for a, b in combinations(nouns, 2)
    ]

    def stop(line):
        if line.startswith("epoch 3"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pipeline.train_constituents(gold, checkpoint=tmp_path / "state", report=stop)
    lines = []
    resumed = pipeline.train_constituents(gold, checkpoint=tmp_path / "state", report=lines.append)
    resumed.save(tmp_path / "resumed")
    pipeline.train_constituents(gold).save(tmp_path / "whole")
    assert lines[0].startswith("epoch 4/")
    assert (tmp_path / "resumed").read_bytes() == (tmp_path / "whole").read_bytes()
    (tree,) = trees(
        sg.Pipeline.load(tmp_path / "whole", layers="constituents")("the man saw a fox")
    )
    assert [
        node.label() for node in tree.subtrees(lambda t: t.height() > 2)
    ] == "ROOT C DP P DP".split()
    with pytest.raises(ArgumentError, match="tree 1: a word in NP has no tag"):
        pipeline.train_constituents([sg.Tree.fromstring("(S (NP the dog) (V ran))")])


def test_the_commands_train_and_score_constituents(syntagma, tmp_path):
    pytest.importorskip("torch")
    trees, model = tmp_path / "trees.txt", tmp_path / "my.model"
    trees.write_text("# Two trees\n" + "(C (DP (D the) (N dog)) (P (V ran)))\n" * 30)
    assert '"f1": 0.0' in syntagma("evaluate", trees, "--format", "json").stdout
    assert syntagma("train", "constituents", trees, "-o", model).returncode == 0
    assert '"f1": 1.0' in syntagma("evaluate", model, trees, "--format", "json").stdout
    assert sorted(tmp_path.iterdir()) == [model, trees]
