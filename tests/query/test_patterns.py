import random
import re
from itertools import permutations

import pytest

import syntagma as sg
from syntagma.core.errors import NotationError


def conllu(rng, sentences):
    lines = []
    for _ in range(sentences):
        order = rng.sample(range(1, (size := rng.randint(1, 7)) + 1), size)
        heads = {word: rng.choice(order[:n] or [0]) for n, word in enumerate(order)}
        for n in range(1, size + 1):
            lines.append(
                f"{n}\t{rng.choice('abcA')}\t_\t_\t_\t_\t{heads[n]}\t{rng.choice('xy')}\t_\t_"
            )
        lines.append("")
    return "\n".join(lines)


def pattern(rng, depth=2):
    """Return the same pattern in CQL and as a regular expression over letters."""
    tokens = [
        ('"a"', "a"),
        ('"a"%c', "[aA]"),
        ('[word="b|c"]', "[bc]"),
        ("[]", "."),
        ('[word!="[ab]"]', "[^ab]"),
        ('[word="c" | !(word="." & word!="b")]', "[bc]"),
    ]
    parts = []
    for _ in range(rng.randint(1, 3)):
        part = rng.choice(tokens)
        if depth and rng.random() < 0.2:
            part = [
                f"({a}|{b})" for a, b in zip(pattern(rng, depth - 1), pattern(rng, 0), strict=True)
            ]
        repeat = rng.choice(["", "", "", "?", "*", "+", "{2}", "{0,2}"])
        parts.append([each + repeat for each in part])
    return [" ".join(each) for each in zip(*parts, strict=True)]


def test_token_patterns_agree_with_re(tmp_path):
    rng = random.Random(0)
    (tmp_path / "a.conllu").write_text(conllu(rng, 6))
    doc, index = (
        sg.read_conllu(tmp_path / "a.conllu"),
        sg.CorpusIndex.build(tmp_path, tmp_path / "index"),
    )
    letters = "".join(token.text for token in doc)
    for _ in range(300):
        cql, regular = pattern(rng)
        bounds = doc.columns.sentence_bounds() if {"*", "+"} & set(cql) else [(0, len(doc))]
        matches = re.compile(regular, re.VERBOSE).fullmatch
        expected = [
            (i, j)
            for a, b in bounds
            for i in range(a, b)
            for j in range(i + 1, b + 1)
            if matches(letters[i:j])
        ]
        assert [(m[0].index, m[-1].index + 1) for m in doc.match(cql)] == expected, cql
        assert index.query(cql).count() == len(expected), cql


def above(token):
    return [token.head, *above(token.head)] if token.head else []


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        (
            '"a" >x [] > "b"',
            lambda p, q, r: (p.text, q.head, q.deprel, r.head, r.text) == ("a", p, "x", p, "b"),
        ),
        (
            '[] <y ("a|b" > [])',
            lambda p, q, r: (p.head, p.deprel, r.head) == (q, "y", q) and q.text in "ab",
        ),
        ('[] >> "c" << []', lambda p, q, r: p in above(q) and q.text == "c" and r in above(p)),
    ],
)
def test_dependency_patterns_agree_with_brute_force(text, holds):
    doc = sg.Doc.from_conllu(conllu(random.Random(1), 40))
    expected = [
        words for sentence in doc.sentences for words in permutations(sentence, 3) if holds(*words)
    ]
    assert [tuple(match.words) for match in doc.match(text)] == expected != []


def test_plain_words_and_other_attributes():
    doc = sg.analyze("Dr. Rao doesn’t like her whales (in Paris).")
    for text, expected in {
        "dr. RAO": "Dr. Rao",
        "doesn't": "doesn’t",
        "wha.*": "whales",
        "(": "(",
        '[tag="PRP$"] [feats="Number=Plur"]': "her whales",
        '[entity="LOC" & pos="propn"]': "Paris",
    }.items():
        assert [match.text for match in doc.match(text)] == [expected]


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ('[lema="a"]', 2, "Did you mean lemma"),
        ('[lemma="a" [', 12, "expected ]"),
        ("[lemma=a]", 8, "in quotes"),
        ('[] "a(b"', 6, "regular expression"),
        ('[upos="NN"]', 8, "xpos"),
        ("[]{3,1}", 3, "bounds"),
        ("[] >obj", 8, "a token"),
    ],
)
def test_a_bad_pattern_shows_where(text, column, words):
    with pytest.raises(NotationError, match=words) as caught:
        sg.patterns.Pattern(text)
    assert caught.value.column == column


@pytest.mark.parametrize("text", ["self-driving", "cannot", "e-mail", "Sam's", "$5", "cars, too."])
def test_a_plain_word_is_found_however_it_was_split(text):
    doc = sg.analyze("Sam's e-mail cannot buy $5 self-driving cars, too.")
    assert [match.text for match in doc.match(text)] == [text]


def test_an_index_and_a_document_agree_on_regular_expressions(story, tmp_path):
    (tmp_path / "story.txt").write_text(story, "utf-8")
    doc, index = (
        sg.analyze(story),
        sg.CorpusIndex.build(tmp_path, tmp_path / "index", layers="tokens"),
    )
    for text in [
        '"th.*"',
        "th.*",
        ".*ED",
        "the?.*e",
        "s.*|.*s",
        r'"t\w+"',
        "[a-m].*ed",
        "wa{1,2}s",
    ]:
        assert index.query(text).count() == len(doc.match(text)) > 0, text
