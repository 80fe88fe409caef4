import pickle
import random

import pytest

from syntagma import tag
from syntagma.core.errors import ArgumentError, ArgumentTypeError


@pytest.mark.parametrize(
    ("votes", "weights", "winner"),
    [
        ("NVN", None, "N"),
        ("VN", None, "V"),
        ("NVN", [1, 3, 1], "V"),
        ([None, None, "V"], None, "V"),
        ([None, None], None, None),
    ],
)
def test_voting(votes, weights, winner, tmp_path):
    tag.VotingTagger(map(tag.DefaultTagger, votes), weights=weights).save(tmp_path / "m")
    tagger = tag.VotingTagger.load(tmp_path / "m")
    assert tagger.tag(iter(["flies"])) == [("flies", winner)]
    assert tagger.steps(["flies"]) == [("flies", *votes, winner)]
    assert tagger.tag([]) == []


def test_the_judge_learns_whom_to_trust_on_unseen_words(tmp_path):
    rng = random.Random(0)
    words = [str(rng.randrange(10**9)) for _ in range(1200)]
    truth = tag.RegexpTagger([(r"\d\d\d[0-4]", "LOW"), ("", "HIGH")])
    data = [truth.tag(words[i : i + 6]) for i in range(0, len(words), 6)]

    def memory(part):  # Perfect on its own training data, and no use on any other.
        return tag.UnigramTagger(part, backoff=tag.DefaultTagger("LOW"))

    lines = []
    stack = tag.StackedTagger.train(
        iter(data[:150]), taggers=[memory, memory, truth], folds=3, report=lines.append
    )
    stack.save(tmp_path / "m")
    for each in stack, tag.load_tagger(tmp_path / "m"), pickle.loads(pickle.dumps(stack)):
        assert each.accuracy(data[150:]) > 0.97
    assert tag.VotingTagger(stack.taggers).accuracy(data[150:]) < 0.6
    assert lines[0] == "fold 1 of 3"


def test_bad_input():
    noun, data = tag.DefaultTagger("N"), [[("a", "X"), ("b", "Y")]]
    with pytest.raises(ArgumentError, match="no taggers"):
        tag.VotingTagger([])
    with pytest.raises(ArgumentTypeError, match="tagger 2"):
        tag.VotingTagger([noun, tag.UnigramTagger])
    with pytest.raises(ArgumentError, match="Give 1 numbers"):
        tag.VotingTagger([noun], weights=[1, 2])
    with pytest.raises(ArgumentError, match="5 parts of 1 sentences"):
        tag.StackedTagger.train(data, taggers=[tag.UnigramTagger])
    with pytest.raises(ArgumentTypeError, match="cannot be trained"):
        tag.StackedTagger.train(data * 2, taggers=["unigram"])
