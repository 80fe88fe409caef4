import nltk
import pytest

from syntagma import Tree
from syntagma.sem import relextract

TEXT = "(S The (PERSON Asha Verma) works in (GPE Pune) a b c d e f (ORG X) near (GPE Y) now)"


@pytest.mark.parametrize("window", [1, 5])
def test_relations_are_nltks_and_the_last_pair(window):
    theirs = nltk.sem.relextract
    expected = theirs.semi_rel2reldict(theirs.tree2semi_rel(nltk.Tree.fromstring(TEXT)), window)
    pairs = relextract.tree2semi_rel(Tree.fromstring(TEXT))
    *found, last = relextract.semi_rel2reldict(pairs, window)
    assert found == expected
    assert relextract.rtuple(last) == "[ORG: 'X'] 'near' [GPE: 'Y']"
