import textwrap

import pytest

import syntagma as sg

# A bar marks each boundary. The rules and the pipeline must both find these.
BOTH = [
    "Bring a tool, e.g. a wrench.| Okoro et al. (2019) agree.",
    "Okoro et al. [2019] agree.",
    "Take bus No. 14 to the pier.| It runs hourly.",
    '"Is it open?" she asked.| Nobody knew.',
    "“The gate is shut.”| We turned back.",
    "Opening hours|\n\nThe shop opens at nine.",
    "Opening hours|\r\n\r\nThe shop opens at nine.",
    "Opening hours|\nThe shop opens at nine.",
    "雨停了。|我们走吧！",
    "我喜欢猫。|他喜欢狗。",
    "বৃষ্টি থেমেছে।| আমরা যাব।",
    "राम घर गया।| सीता आई।",
    "كيف حالك؟| أنا بخير.",
    "It costs Rs. 1500 per kg.| Buy one.",
    "See Fig. 2 for details, e.g. the top row.| It is clear.",
    "Dr. Rao has a Ph.D. in physics.| He lives in the U.S.| She does not.",
    "J. K. Rowling wrote it.| So did I.| Mary read it.",
    "It rose by 3.5.| We met\nAsha Verma in the park on the day after that.",
]
RULES = [
    '"Why?" Mary asked.| "Stop!"| He ran.',
    "i went home.| it was late.| wait... what?| no way",
    "It is true.[12]| Good! 😀| We live on Main St.| It is near St. Paul.",
    "# Title|\nsome text\nhere.|\n- one|\n- two|\n\n1. First item|\n2. Second item",
    "Results|\nSales rose sharply in the third quarter of the year.",
    "Brown v. Board ended it.| Gov. Lee of Ore. said so.| See Vol. II, Fig. S1 and Eq. (3).",
    "The architect I. M. Pei came at 5 p.m. Monday.| It was 6 p.m.| John left.",
    "It was a sad change.--|She hid.[1, 2]| Then she ran.[a]| Steps: 1. Open it.",
    "From: a@example.org|\nTo: c@example.org|\nSubject: Lunch",
    "真的吗?|是的!|好.",
    "Shopping list|\nMilk|\nEggs",
    "Yahoo! is a firm.| Alas! it was sold.",
    "「行こう。」|彼は言った。",
]


def expected(marked):
    return [sentence.strip() for sentence in marked.split("|")]


@pytest.mark.parametrize("marked", BOTH + RULES)
def test_rules(marked):
    assert sg.sent_tokenize(marked.replace("|", "")) == expected(marked)


@pytest.mark.parametrize("marked", BOTH)
def test_pipeline(marked):
    doc = sg.analyze(marked.replace("|", ""), "en")
    assert [sentence.text for sentence in doc.sentences] == expected(marked)


@pytest.mark.parametrize("width", range(30, 90, 3))
def test_hard_wraps_change_nothing(story, width):
    for paragraph in story.split("\n\n")[1:3]:
        flat = " ".join(paragraph.split())
        wrapped = textwrap.fill(flat, width, break_long_words=False, break_on_hyphens=False)
        assert [" ".join(s.split()) for s in sg.sent_tokenize(wrapped)] == sg.sent_tokenize(flat)


def test_german_ordinals():
    text = "Er kam am 3. Oktober z.B. nach Bonn. Dann ging er."
    assert sg.sent_tokenize(text, language="german") == [text[:36], text[37:]]


def test_many_sentences():
    assert sg.sent_tokenize("The tide rose. " * 200000) == ["The tide rose."] * 200000


def test_an_indonesian_company_keeps_its_title():
    text = "Dia bekerja di PT. Maju Jaya. Saya tidak."
    assert sg.sent_tokenize(text, "indonesian") == ["Dia bekerja di PT. Maju Jaya.", "Saya tidak."]
