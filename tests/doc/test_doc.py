import pickle

import pytest

import syntagma as sg
from syntagma.core.errors import ArgumentError, MissingLayerError


@pytest.fixture
def doc(treebank_path):
    return sg.read_conllu(treebank_path)


def test_indexing_and_slicing(doc):
    words = [token.text for token in doc]
    assert words[:6] == ["Il", "parle", "de", "le", "café", "."]
    for key in [slice(1, 5), slice(-3, None), slice(5, 2), slice(None, 99)]:
        assert [token.text for token in doc[key]] == words[key]
    assert doc[-1].text == "."
    assert doc[1:5][-1] == doc[4] == doc.tokens[4]
    assert (doc[1:5].text, doc[1:5].start, doc[1:5].end) == ("parle du café", 3, 16)
    assert doc[5:2].text == ""
    with pytest.raises(IndexError):
        doc[len(doc)]
    with pytest.raises(ArgumentError):
        doc[::2]


def test_surface_tokens_are_not_words(doc):
    sentence = doc.sentences[0]
    assert [token.text for token in sentence.surface_tokens] == ["Il", "parle", "du", "café", "."]
    assert [word.text for word in sentence.surface_tokens[2]] == ["de", "le"]
    assert doc[2].surface == doc[3].surface == doc[2:4]
    assert (doc[2].start, doc[2].end) == (doc[3].start, doc[3].end) == (9, 11)


def test_the_tree(doc):
    sentence = doc.sentences[2]
    root = sentence.root
    assert (root.text, root.head, root.deprel, root.sentence) == ("froide", None, "root", sentence)
    assert [child.text for child in root.children] == ["eau", "est", "."]
    assert [word.text for word in root.children[0].subtree] == ["L'", "eau", "de", "le", "lac"]
    for token in doc:
        assert token.children == [other for other in doc if other.head == token]


def test_values(doc):
    token = doc[1]
    assert (token.lemma, token.upos, token.xpos, token.tag_confidence) == (
        "parler",
        "VERB",
        None,
        None,
    )
    assert token.feats == {"Number": "Sing", "Person": "3"}
    assert [(entity.text, entity.label) for entity in doc.entities] == [("Anne", "PERSON")]
    assert [chunk.text for chunk in doc.sentences[3].noun_chunks] == ["Les enfants", "l'école"]


def test_an_absent_layer_is_not_an_empty_answer():
    doc = sg.analyze("Asha left Paris.", layers=["lemmas"])
    assert (doc[1].lemma, doc[1].upos, doc[1].head) == ("leave", None, None)
    for ask in (lambda: doc.entities, lambda: doc.noun_chunks, lambda: doc[0].children):
        with pytest.raises(MissingLayerError):
            ask()


def test_pickling(pipeline, story):
    doc = pipeline(story)
    copy = pickle.loads(pickle.dumps(doc))
    assert (copy.text, copy.to_jsonl()) == (story, doc.to_jsonl())


def test_dataframe(doc):
    frame = doc.to_dataframe()
    assert len(frame) == len(doc)
    row = frame.iloc[7][["sentence", "id", "text", "lemma", "head", "deprel"]]
    assert row.tolist() == [1, 2, "va", "aller", 0, "root"]
