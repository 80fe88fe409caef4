import pickle
import random
from itertools import product
from pathlib import Path

import pytest

from syntagma.core.errors import ArgumentTypeError, GrammarError, LimitError
from syntagma.tag import ConstraintTagger

HEADLINES = Path(__file__).parents[2] / "examples/grammars/headlines.cg"
LEXICON = {"a": "X", "b": "X Y", "c": "Y Z", "d": "X Y Z"}


def tags(tagged):
    return " ".join(str(tag) for _, tag in tagged)


def test_teacher_strikes_idle_kids(tmp_path):
    tagger = ConstraintTagger.fromfile(HEADLINES)
    tagger.save(tmp_path / "m")
    words = "Teacher Strikes Idle Kids".split()
    for each in tagger, ConstraintTagger.load(tmp_path / "m"), pickle.loads(pickle.dumps(tagger)):
        assert [*map(tags, each.readings(words))] == ["NN NNS VBP NNS", "NN VBZ JJ NNS"]
    assert tags(tagger.tag("Union Plans to End the Race".split())) == "NN VBZ TO VB DT NN"
    assert tagger.steps(words)[0] == (
        13,
        "REMOVE VB IF (NOT -1 TO)",
        2,
        "Idle",
        ("VB",),
        ("JJ", "VBP"),
    )


def holds(context, words, choice, i):
    negated, offset, scans, wanted, barrier = context
    marks = {j: {tag, f'"{words[j]}"'} for j, tag in enumerate(choice)} | {-1: {">>>"}}
    marks[len(words) - 1].add("<<<")
    for step in range(len(words) + 1 if scans else 1):
        here = marks.get(i + offset + step * (1 if offset > 0 else -1), set())
        if wanted in here:
            return not negated
        if barrier in here:
            break
    return negated


@pytest.mark.parametrize("seed", range(150))
def test_readings_are_the_choices_that_no_rule_forbids(seed):
    rng = random.Random(seed)

    def context():
        offset = rng.randint(-3, 3)
        scans = bool(offset) and rng.random() < 0.4
        wanted = rng.choice([*"XYZXYZ", '"b"', ">>>", "<<<"])
        return (
            rng.random() < 0.3,
            offset,
            scans,
            wanted,
            rng.choice([None, *"XZ"] if scans else [None]),
        )

    rules = [
        (rng.choice(["REMOVE", "SELECT"]), rng.choice("XYZ"), [context() for _ in range(n)])
        for n in rng.choices([1, 2], k=3)
    ]
    text = "\n".join(
        f"{verb} {target} IF "
        + " ".join(
            f"({'NOT ' * no}{'*' * scans}{offset}C {wanted}{f' BARRIER {bar}' * bool(bar)})"
            for no, offset, scans, wanted, bar in contexts
        )
        + ";"
        for verb, target, contexts in rules
    )
    tagger = ConstraintTagger(text, LEXICON)
    for words in (rng.choices("abcd", k=rng.randint(1, 5)) for _ in range(4)):
        choices = list(product(*(each for _, each in tagger.candidates(words))))
        allowed = [
            " ".join(choice)
            for choice in choices
            if not any(
                target in LEXICON[word]
                and (choice[i] == target) == (verb == "REMOVE")
                and all(holds(each, words, choice, i) for each in contexts)
                for i, word in enumerate(words)
                for verb, target, contexts in rules
            )
        ]
        found = [*map(tags, tagger.readings(words))]
        assert found == allowed if allowed else found
        assert tags(tagger.tag(words)) == found[0]


@pytest.mark.parametrize(
    ("rules", "words", "left"),
    [
        ("REMOVE Y IF (-1 X);", "bc", "XY Z"),
        ("REMOVE Y IF (-1C X);", "bc", "XY YZ"),
        ("REMOVE X; REMOVE Y;", "ab", "X Y"),
        ("REMOVE Y IF (1C Z); SELECT Z IF (0 <<<);", "bc", "X Z"),
        ("select (X) or Z if (-1 >>>);", "dd", "XZ XYZ"),
        ('REMOVE X IF (*1 "A" BARRIER Z);', "bcbba", "XY YZ Y Y X"),
        ("LIST L = X Y; REMOVE L IF (NOT 1 L); # Ends.", "dd", "Z Z"),
    ],
)
def test_candidates(rules, words, left):
    candidates = ConstraintTagger(rules, LEXICON).candidates(iter(words))
    assert " ".join("".join(each) for _, each in candidates) == left


def test_a_lexicon_from_tagged_sentences():
    data = [[("the", "DT"), ("race", "NN")]] * 3 + [[("to", "TO"), ("race", "VB")]] * 2
    assert tags(ConstraintTagger.train(data).tag(["To", "race"])) == "TO NN"
    tagger = ConstraintTagger.train(data, rules="SELECT VB IF (-1 TO); UNKNOWN = NN VB;")
    assert tags(tagger.tag(["to", "fly", "kites"])) == "TO VB NN"


def test_long_empty_and_unknown():
    tagger = ConstraintTagger("REMOVE X IF (-1C X); REMOVE Y IF (*1C Z);", LEXICON)
    assert tagger.readings([]) == [[]]
    assert ConstraintTagger('"Paris" = N').tag(["PARIS"]) == [("PARIS", "N")]
    assert tagger.tag(["猫"]) == [("猫", None)]
    assert tags(tagger.tag(["d"] * 3000)) == " ".join(["X", "Y"] * 1500)
    with pytest.raises(LimitError, match="10,000 readings"):
        tagger.readings(["d"] * 100)
    with pytest.raises(ArgumentTypeError, match="word_tokenize"):
        tagger.tag("a b")


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("\nREMOVE X IF (-1 W);", ":2:17: W is neither"),
        ("REMOVE X IF (-1 Y)\nREMOVE Y;", ":1:19: expected ;"),
        ('"e" = X\n"f" = Y;', ":1:8: expected ;"),
        ("REMOVE X IF (Y);", ":1:14: expected a position"),
        ("REMOVE X IF (1 Y", r":1:17: expected \)"),
        ("REMOV X;", "Did you mean REMOVE"),
        ('"e = X;', ":1:1: expected a word between two quotes"),
    ],
)
def test_errors_have_places(rules, message):
    with pytest.raises(GrammarError, match=message):
        ConstraintTagger(rules, LEXICON)
