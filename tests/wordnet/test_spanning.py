import re
from functools import partial

import nltk
import pytest

from syntagma.corpus import wordnet


@pytest.mark.parametrize("name", ["bound.a.01", "concrete.a.01"])
@pytest.mark.parametrize("method", ["acyclic_tree", "mst"])
def test_spanning_trees_are_as_in_nltk(name, method, nltk_file):
    nltk_file("corpora/wordnet")
    ours, theirs = (
        getattr(each.synset(name), method)(lambda synset: sorted(synset.also_sees()))
        for each in (wordnet, nltk.corpus.wordnet)
    )
    unnumbered = partial(re.sub, r"\.s\.\d+", ".s")  # NLTK 3.10 counts satellites apart.
    assert unnumbered(repr(ours)) == unnumbered(repr(theirs))


def test_a_spanning_tree_stops_at_a_depth(nltk_file):
    nltk_file("corpora/wordnet")
    dog, hypernyms = wordnet.synset("dog.n.01"), lambda synset: synset.hypernyms()
    assert dog.acyclic_tree(hypernyms, 1, "...") == [dog, *([x, "..."] for x in dog.hypernyms())]
