import copy
import pickle

import numpy as np
import pytest

from syntagma.core.strings import Labels
from syntagma.doc import Doc, Token

CONLLU = "1\tDogs\tdog\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tbark\tbark\tVERB\t_\t_\t0\troot\t_\t_"


def test_a_token_sees_a_column_that_was_changed_or_replaced():
    doc = Doc.from_conllu(CONLLU)
    first, second = doc
    assert (first.upos, first.head, second.head) == ("NOUN", second, None)
    doc.columns.labels["upos"] = Labels(np.array([1, 0], np.int64), ["X", "PROPN"])
    doc.columns.numbers["head"][:] = [-1, 0]
    assert (first.upos, first.head, second.head) == ("PROPN", None, first)


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_document_whose_tokens_were_read_can_be_copied(copied):
    doc = Doc.from_conllu(CONLLU)
    lemmas = [token.lemma for token in doc]
    assert [token.lemma for token in copied(doc)] == lemmas == ["dog", "bark"]
    assert copied(doc[0]).head.text == "bark"


def test_a_row_past_the_end_is_not_read():
    with pytest.raises(IndexError):
        str(Token(Doc.from_conllu(CONLLU).columns, 2))
