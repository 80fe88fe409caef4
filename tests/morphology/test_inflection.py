import lzma

import pytest

from syntagma.core.errors import ArgumentError, ArgumentTypeError
from syntagma.morphology import inflect

CASES = """
allowlist VBG allowlisting | geotag VBD geotagged | blog V+PRESPART blogging | selfie NNS selfies
outrun VBD outran | outswim VBN outswum | glorp VBZ glorps | snib VBD snibbed
shine VBD shone | shine VBN shone | outshine VBD outshone
cyberwolf NNS cyberwolves | batwoman NNS batwomen | superhuman NNS superhumans | news NNS news
look_up VBD looked_up | double-check VBG double-checking | take_part VBD took_part
ice_skate VBD ice_skated | point_out VBD pointed_out | cringey JJR cringier
passer-by NNS passers-by | attorney_general NNS attorneys_general | point_of_view NNS points_of_view
sister-in-law NNS sisters-in-law | field_mouse NNS field_mice | grown-up NNS grown-ups
Kennedy NNPS Kennedys | Jones NNPS Joneses | German NNPS Germans | City NNS Cities
CD NNS CDs | DM VBD DMed | 1990 NNS 1990s | iPhone NNS iPhones | собака NNS собака
Goose NNS Geese | GOOSE NNS GEESE | Go VBD Went | STOP vbg STOPPING | café NNS cafés
big JJR bigger | happy JJS happiest | careful JJR more_careful | good ADJ+SUP best
quickly RBR more_quickly | fast RBS fastest | tired JJR more_tired | glitchy JJR glitchier
be VBD was | be VBP are | be VBZ is | be VB be | be V+1SG am | be V+PAST+3PL were
zonkify VBZ zonkifies | fun JJR more_fun | be V+PAST+2SG were
be Person=1|Number=Sing|Tense=Pres am | be Number=Plur|Tense=Past were | be Mood=Sub|Tense=Past were
walk Person=3|Number=Sing|Tense=Pres walks | walk Person=3|Number=Plur|Tense=Pres walk
write Tense=Past|VerbForm=Part written | write Tense=Pres|VerbForm=Part writing
write VerbForm=Inf write | child Number=Plur children | child N+PL+POSS children's
can Tense=Past could | can Person=3|Number=Sing|Tense=Pres can | can VBD canned | must VBZ must
I Case=Acc me | they PRP$ their | you Number=Plur|Reflex=Yes yourselves | this Number=Plur these
"""


@pytest.mark.parametrize("case", " | ".join(CASES.strip().splitlines()).split(" | "))
def test_inflect(case):
    lemma, features, form = (field.replace("_", " ") for field in case.split())
    assert inflect(lemma, features) == form


def test_features_as_a_mapping():
    assert inflect("be", {"Person": 3, "Number": "Sing", "Tense": "Pres", "Gender": "Fem"}) == "is"
    assert inflect("mouse", {"Number": "Plur"}) == "mice"
    assert inflect("mouse", {}) == inflect("mouse", "_") == "mouse"


def test_bad_input():
    assert inflect("", "NNS") == inflect("", "VBD") == inflect("", "JJR") == ""
    assert inflect("ab" * 50_000, "NNS") == "ab" * 50_000 + "s"
    assert inflect("a" * 500_000, "JJR") == "more " + "a" * 500_000
    for features, message in [
        ("V+PASTT", "Did you mean PAST"),
        ("Numbr=Plur", "Did you mean Number"),
        ("Tense=Fut", "English has no form for Tense=Fut"),
        ("N+V", "both N and V"),
        ("N+PAST", "class N has no PAST form"),
    ]:
        with pytest.raises(ArgumentError, match=message):
            inflect("walk", features)
    for arguments in [(None, "NNS"), ("dog", None), (["dog"], "NNS")]:
        with pytest.raises(ArgumentTypeError):
            inflect(*arguments)


def test_a_treebank_is_rebuilt_from_its_lemmas_and_features(data_folder):
    with lzma.open(data_folder / "ud/en_gum-dev.conllu.xz", "rt", encoding="utf-8") as lines:
        rows = [line.split("\t") for line in lines if line[0].isdigit()]
    words = [row for row in rows if row[3] in ("NOUN", "VERB", "AUX", "ADJ") and row[1].isalpha()]
    right = sum(inflect(row[2], row[5]).lower() == row[1].lower() for row in words)
    assert right / len(words) > 0.98


def test_the_plural_of_a_letter_is_not_another_word():
    assert [inflect(letter, "NNS") for letter in "aiux"] == ["a's", "i's", "u's", "x's"]
