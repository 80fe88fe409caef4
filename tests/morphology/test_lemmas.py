import random

import pytest

import syntagma as sg
from syntagma.morphology.edits import find_edit


def test_an_edit_turns_its_word_into_its_lemma():
    rng = random.Random(0)
    for _ in range(2000):
        word, lemma = ("".join(rng.choices("abc", k=rng.randint(1, 6))) for _ in range(2))
        old_prefix, new_prefix, old_suffix, new_suffix = find_edit(word, lemma)
        stem = word.removeprefix(old_prefix).removesuffix(old_suffix)
        assert new_prefix + stem + new_suffix == lemma


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("She was riding home and paid her taxes.", "she be ride home and pay her tax ."),
        (
            "They are allowlisting hosts and geotagging photos.",
            "they be allowlist host and geotag photo .",
        ),
        ("The wolves dined and the men were fined.", "the wolf dine and the man be fine ."),
        ("The sun was shining, so he moped.", "the sun be shine , so he mope ."),
        ("They were traveling and focusing.", "they be travel and focus ."),
        ("It’s Ana’s, and I can't.", "it be Ana 's , and I can not ."),
        ("Dogs like London.", "dog like London ."),
    ],
)
def test_english_lemmas(text, lemmas):
    assert [token.lemma for token in sg.analyze(text)] == lemmas.split()
