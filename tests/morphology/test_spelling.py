import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from syntagma.core.errors import ArgumentError
from syntagma.morphology import lemma_candidates, spelling_rules

RULES = Path(__file__).parents[2] / "training/morphology/spelling.foma"


def stems(count):
    rng = random.Random(0)
    onsets, codas = "b st ch qu y tr".split(), ["", *"p t c s x sh ch y e ll n".split()]
    for _ in range(count):
        syllables = (rng.choice(onsets) + rng.choice("aeiou") for _ in range(rng.randint(1, 2)))
        yield "".join(syllables) + rng.choice(codas)


def by_the_book(stem, suffix):
    if suffix == "est":
        stem = re.sub("([aeiou][^aeiouy]+)ey$", r"\1y", stem)
    if re.search("(?:[^aeiou]|qu)y$", stem) and suffix != "ing":
        return stem[:-1] + ("ies" if suffix == "s" else "i" + suffix)
    if suffix == "s":
        return stem + ("es" if stem.endswith(("s", "x", "sh", "ch")) else "s")
    if stem.endswith("ie") and suffix == "ing":
        return stem[:-2] + "ying"
    if stem.endswith("e") and (suffix != "ing" or re.search("(?:[aeiouy][^aeiouy]+|u)e$", stem)):
        return stem[:-1] + suffix
    if stem.endswith(("ac", "ic")):
        return f"{stem}k{suffix}"
    return stem + stem[-1] * bool(re.fullmatch("(?:qu|y|[^aeiouy]+)[aeiou][ptn]", stem)) + suffix


def test_rules_follow_the_school_grammar_in_both_directions():
    for stem in stems(600):
        for suffix, pos in [("s", "n"), ("ed", "v"), ("ing", "v"), ("est", "a")]:
            word = by_the_book(stem, suffix)
            assert spelling_rules().generate(f"{stem}+{suffix}") == [word]
            assert stem in lemma_candidates(word, pos)


@pytest.mark.skipif(not shutil.which("foma"), reason="needs foma")
def test_the_shipped_rules_are_what_foma_makes_of_the_rule_file(tmp_path):
    command = ["foma", "-l", RULES, "-e", "save stack rules.bin", "-s"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    endings = "s es ed ied ing ves men er ly ness able ility ses".split()
    words = sorted({stem + ending for stem in stems(100) for ending in endings})
    lines = subprocess.check_output(
        ["flookup", tmp_path / "rules.bin"], input="\n".join(words), text=True
    )
    theirs = {tuple(line.split("\t")) for line in lines.splitlines() if line and line[-1] != "?"}
    assert {(word, each) for word in words for each in spelling_rules().analyze(word)} == theirs


def test_the_pairs_of_foxes():
    pairs = [step.pair for step in spelling_rules().steps("fox+s")]
    assert pairs == ["f:f", "o:o", "x:x", "+:e", "s:s"]


@pytest.mark.parametrize(
    "case",
    "dined v dine|stares v stare|taped v tape|tapped v tap|visited v visit|travelled v travel|"
    "singing v sing|dyed v dye|being v be|"
    "dying v die|flies n fly|wolves n wolf|knives n knife|firemen n fireman|"
    "churches n church|heroes n hero|analyses n analysis|taxes n tax|happier a happy|"
    "nicest a nice|bigger a big|faster r fast".split("|"),
)
def test_the_likeliest_candidate(case):
    word, pos, lemma = case.split()
    assert lemma_candidates(word, pos)[0] == lemma


def test_what_the_rules_forbid():
    assert lemma_candidates("dined", "v") == ["dine"]
    assert lemma_candidates("boss", "n") == lemma_candidates("foxs", "n") == []
    assert lemma_candidates("", "n") == lemma_candidates("s", "n") == []
    assert lemma_candidates("saves", "n") == ["save"]
    assert "wolf" not in lemma_candidates("wolves", "v")
    with pytest.raises(ArgumentError, match="Choose from n, v, a, r"):
        lemma_candidates("dogs", "noun")


def test_candidates_that_a_dictionary_has():
    assert lemma_candidates("walked", "v", where={"walke"}.__contains__) == ["walke"]
