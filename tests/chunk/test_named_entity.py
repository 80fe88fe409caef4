import pytest

import syntagma as sg
from syntagma.core.errors import ArgumentTypeError


def test_entity_chunks():
    tagged = sg.pos_tag(sg.word_tokenize("Hello! Asha Verma joined Google in Paris in 2007."))
    tree = sg.ne_chunk(tagged)
    chunks = [
        (chunk.label(), chunk[0][0], len(chunk)) for chunk in tree if isinstance(chunk, sg.Tree)
    ]
    assert chunks == [("PERSON", "Asha", 2), ("ORGANIZATION", "Google", 1), ("GPE", "Paris", 1)]
    assert tree.leaves() == tagged
    assert [t.label() for t in sg.ne_chunk(tagged, binary=True).subtrees()] == ["S", *["NE"] * 3]
    assert sg.ne_chunk_sents([[], tagged, tagged]) == [sg.Tree("S", []), tree, tree]


def test_tokens_need_tags():
    with pytest.raises(ArgumentTypeError, match="pos_tag"):
        sg.ne_chunk(["He", "is"])
