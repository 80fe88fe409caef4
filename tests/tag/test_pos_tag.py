import pytest

import syntagma as sg
from syntagma.core.errors import ArgumentError, ArgumentTypeError


@pytest.mark.parametrize(
    "tagged",
    [
        "Close/VB the/DT window/NN ./.",
        "She/PRP went/VBD to/TO a/DT well-known/JJ school/NN (/( twice/RB )/) ./.",
        "He/PRP said/VBD \"/`` yes/UH \"/'' to/TO me/PRP",
        "``/`` We/PRP ca/MD n't/RB go/VB ''/''",
    ],
)
def test_penn_tags(tagged):
    pairs = [tuple(pair.split("/")) for pair in tagged.split()]
    assert sg.pos_tag([word for word, _ in pairs]) == pairs


def test_other_tag_sets():
    words = ["Asha", "is", "singing", "."]
    assert [tag for _, tag in sg.pos_tag(words, "universal")] == ["NOUN", "VERB", "VERB", "."]
    assert [tag for _, tag in sg.pos_tag(words, "upos")] == ["PROPN", "AUX", "VERB", "PUNCT"]
    with pytest.raises(ArgumentError):
        sg.pos_tag(words, "brown")


def test_tokens_are_kept_as_given():
    sentences = [[], ["New York", "", "it's", "\n"], [], ["Go"]]
    tagged = sg.pos_tag_sents(sentences)
    assert [[word for word, _ in sentence] for sentence in tagged] == sentences
    assert tagged == [sg.pos_tag(sentence) for sentence in sentences]


def test_a_string_is_not_a_list_of_tokens():
    with pytest.raises(ArgumentTypeError, match="word_tokenize"):
        sg.pos_tag("Close the window.")
