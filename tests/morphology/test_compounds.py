import pytest

from syntagma.morphology.compounds import split_head


@pytest.mark.parametrize(
    ("marked", "word_class"),
    [
        ("field [mouse]", "N"),
        ("[point] of view", "N"),
        ("face-to-[face]", "N"),
        ("[hanger]-on", "N"),
        ("power-[up]", "N"),
        ("higher-[up]", "N"),
        ("deputy [attorney] general", "N"),
        ("[president]-elect", "PROPN"),
        ("[look] up to", "V"),
        ("double-[check] it", "V"),
        ("[log]-in", "V"),
        ("well-[known]", "ADJ"),
        ("-[ism]", "N"),
    ],
)
def test_the_head_of_several_words(marked, word_class):
    parts = tuple(marked.replace("]", "[").split("["))
    assert split_head("".join(parts), word_class) == parts
