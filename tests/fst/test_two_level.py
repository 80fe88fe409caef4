import pickle
import random

import pytest

from syntagma.fst import FST, TwoLevelRules, regex

SIDES = ["a", "b", "c", "a:", ":b", "V", "V:", ":V", "a:b", "c:0", "?", "\\a", ":0", "D"]
FORMS = ["", "{}", "{}", "{} {}", "[ {} | {} ]", "{} {}*", "( {} ) {}"]


def grammar(rng):
    inserts = rng.random() < 0.3  # HFST can insert beyond a boundary, so then no rule sees one.
    forms = FORMS[1:4] if inserts else [*FORMS, ".#."]
    sides = [side for side in SIDES if not inserts or side not in ("?", "\\a")]

    def context():
        return "{} _ {} ;".format(
            *(rng.choice(forms).format(*rng.choices(sides, k=2)) for _ in "lr")
        )

    rules = []
    for number in range(rng.randint(1, 3)):
        centre = rng.choice(["a:b", "c:0", "b:a", "X:Y", "a:b | c:0", *["0:c"] * 3 * inserts])
        rule = f'"{number}" {centre} {rng.choice(["=>", "<=", "<=>", "/<="])} {context()}'
        rule += rng.choice(["", "", f" {context()}", f" except {context()}"])
        rules.append(rule + " where X in ( a b ) Y in ( b c ) matched ;" * (centre == "X:Y"))
    head = "Alphabet a b c a:b c:0 ;\nSets\nV = a b ;\nDefinitions\nD = a c | b: ;\nRules\n"
    return head + "\n".join(rules) + "\n"


@pytest.mark.parametrize("seed", range(25))
def test_agreement_with_hfst(seed, tool):
    text, words, short = grammar(random.Random(seed)), "[a | b | c | z]^<4", regex("?^<6")
    tool("hfst-twolc", "-q", "-o", "rules.hfst", stdin=text)
    tool("hfst-regexp2fst", "-o", "words.hfst", stdin=words)
    tool("hfst-compose-intersect", "-1", "words.hfst", "-2", "rules.hfst", "-o", "all.hfst")
    theirs = FST.from_att(tool("hfst-fst2txt", "all.hfst"))
    rules = TwoLevelRules.fromstring(text)
    for ours in (rules.join(regex(words)).machine, regex(words) @ rules.machine):
        assert (ours @ short).pairs() == (theirs @ short).pairs(), text


def test_check_names_the_rule_and_the_place(examples):
    rules = pickle.loads(pickle.dumps(TwoLevelRules.read(examples / "english.twolc")))
    assert rules.check("f:f o:o x:x +:e s:s") == rules.check("é x +:e s") == []
    assert rules.check("f o x +:0 s") == [(3, "+:0", "e before s")]
    assert rules.check("t o y:i +:e s") == [(2, "y:i", "y becomes i")]
    assert rules.check("a:b") == [(0, "a:b", "(not in the alphabet)")]


def test_variables_and_insertion():
    rules = TwoLevelRules.fromstring(
        """Alphabet a e p t b d N:m N:n ; Sets Stop = p t ; Rules
        "nasal" N:X <=> _ Y: ; where X in (m n) Y in Stop matched ;
        "schwa" 0:e <=> Stop _ Stop ;"""
    )
    assert rules.generate_all(["aNpta", "aNt"]) == [["ampeta"], ["ant"]]
    assert rules.check("p t") == [(1, "t", "schwa")]
