import random
import runpy
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def example():
    pytest.importorskip("torch")
    return runpy.run_path(str(Path(__file__).parents[2] / "examples/networks.py"))


def _tree(rng):
    label, word = rng.choice([(0, "awful"), (0, "dull"), (4, "superb"), (4, "lovely")])
    noun = rng.choice(["film", "plot", "cast"])
    return f"({label} (2 A) ({label} ({label} {word}) (2 {noun})))"


def test_neurons_and_networks(example, tmp_path, capsys):
    rng, trees = random.Random(0), tmp_path / "trees"
    trees.write_text("\n".join([*(_tree(rng) for _ in range(40)), "(4 superb)"]))
    example["main"]([str(trees), str(trees), "--epochs", "30"])
    lines = capsys.readouterr().out.splitlines()
    assert [line[-12:] for line in lines[1:4]] == ["[0, 0, 0, 1]", "[0, 1, 1, 1]", "[0, 1, 1, 0]"]
    assert "one neuron gets 4" not in lines[4]
    assert lines[4].endswith("a hidden layer 4 of 4")
    names = ["FeedForward", "Convolutional", "Recurrent", "Recursive"]
    assert [line.split()[:3] for line in lines[-4:]] == [[n, "100.0%", "100.0%"] for n in names]


def test_a_tree_without_ratings_is_named(example, tmp_path):
    (tmp_path / "trees").write_text("(2 a)\n(S (NP it) (VP works))")
    with pytest.raises(SystemExit, match="trees:2: each node needs a label"):
        example["read_trees"](tmp_path / "trees")
