import re

import pytest

import syntagma as sg


@pytest.mark.parametrize(
    "marked",
    [
        "Hello! My name is [Asha Verma|PERSON].",
        "[Asha Verma|PERSON] joined [Google|ORG] in [2007|DATE].",
        "We met on [Monday, March 3, 2020|DATE] at [5:30 pm EST|TIME].",
        "It opened on the [3rd of May|DATE], on [01/02/2024|DATE] and [last week|DATE].",
        "Prices rose [3.5 percent|PERCENT] in the [1990s|DATE].",
        "They fell [12%|PERCENT] [two years ago|DATE].",
        "They paid [$4.5 million|MONEY], [£5m|MONEY], [20€|MONEY] and [twenty-five dollars|MONEY].",
        "It costs [Rs. 1500|MONEY] per kg.",
        "She has [2000|NUMBER] cows, [two hundred and five|NUMBER] hens, [1,250.5|NUMBER] acres.",
        "May I go? In [May|DATE] we left at [noon|TIME] for [three hours|TIME].",
        "It fell [-2.5%|PERCENT] in [mid-March|DATE], and rose [+3%|PERCENT] in [mid-2020|DATE].",
        "The [2020|DATE] elections cost [€1.234,56|MONEY] at [2020-03-03T10:00:00Z|DATE].",
        "It had [10k|NUMBER] users in [nineteen eighty-four|DATE], not on 13/13/2020 at 29:59.",
        "No one may march, and the red one sat in the sun.",
        "We counted [20|NUMBER]\n\nPercent is a word.",
        "1. Mix [3|NUMBER] eggs.\n2. Bake them.",
    ],
)
def test_entities(marked):
    pattern = r"\[(.*?)\|(\w+)\]"
    doc = sg.analyze(re.sub(pattern, r"\1", marked))
    assert [(entity.text, entity.label) for entity in doc.entities] == re.findall(pattern, marked)


def test_entities_chunks_and_verbs_of_one_sentence():
    doc = sg.analyze(
        "When Daniel Weber started working on self-driving cars at Google in 2007, "
        "few people outside of the company took him seriously."
    )
    entities = [(entity.text, entity.label) for entity in doc.entities]
    assert entities == [("Daniel Weber", "PERSON"), ("Google", "ORG"), ("2007", "DATE")]
    assert [chunk.text for chunk in doc.noun_chunks] == [
        *["Daniel Weber", "self-driving cars", "Google", "few people", "the company", "him"]
    ]
    assert [t.lemma for t in doc if t.upos == "VERB"] == ["start", "work", "drive", "take"]


def test_a_possessor_is_part_of_its_noun_chunk():
    doc = sg.analyze("The old man's very small dog ate it.")
    assert [chunk.text for chunk in doc.noun_chunks] == ["The old man's very small dog", "it"]
