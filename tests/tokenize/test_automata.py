"""The automaton behind `RegexpTokenizer`, against `re`."""

import pickle
import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from syntagma.tokenize import RegexpTokenizer
from syntagma.tokenize.regexp import _automaton

ATOMS = [*"aabbA.é😀", r"\w", r"\S", r"\s", r"\.", "[ab]", "[^a ]", r"[]\d]", r"\x61", "\\ ", " "]
REPEATS = [*[""] * 8, *"* + ? *? +? ?? {2} {0} {1,2} {2,} {0,2}? {2}? ++".split()]
FLAGS = [0, re.IGNORECASE, re.DOTALL, re.VERBOSE, re.ASCII]


def written(rng, depth=2):
    def item():
        if depth and rng.random() < 0.3:
            return f"{rng.choice(['(', '(?:'])}{written(rng, depth - 1)}){rng.choice(REPEATS)}"
        atom = rng.choice(ATOMS)
        return atom + rng.choice(REPEATS) * (atom != " ")

    sizes = rng.choices([0, 1, 2, 3], [1, 8, 8, 4], k=rng.randint(1, 3))
    return "|".join("".join(item() for _ in range(size)) for size in sizes)


@pytest.mark.parametrize("seed", range(4))
def test_matches_are_those_of_re(seed):
    rng, compiled = random.Random(seed), 0
    for _ in range(300):
        pattern, flags = written(rng), rng.choice(FLAGS)
        if not _automaton(pattern, re.compile(pattern, flags).flags):
            continue
        compiled += 1
        for _ in range(8):
            text = "".join(rng.choices("aaabbAB .\n1]é😀", k=rng.randrange(14)))
            spans = [match.span() for match in re.finditer(pattern, text, flags)]
            assert [*RegexpTokenizer(pattern, flags=flags).span_tokenize(text)] == spans, pattern
            gaps = re.split(re.sub(r"\((?!\?)", "(?:", pattern), text, flags=flags)
            assert RegexpTokenizer(pattern, True, False, flags).tokenize(text) == gaps, pattern
    assert compiled > 80


@pytest.mark.parametrize(
    "pattern",
    [r"\bab", r"(a)\1", "a(?=b)", "^a", "b$", "a*", "(?i:A)b", "a{,2}b", "a{", r"(?#x)a", r"\141"],
)
def test_other_patterns_are_left_to_re(pattern):
    text = "aab ab a{ cab"
    assert not _automaton(pattern, re.UNICODE)
    assert RegexpTokenizer(pattern).tokenize(text) == [
        match[0] for match in re.finditer(pattern, text) if match[0]
    ]


def test_a_verbose_pattern():
    pattern = r"""(?x)  # A flag, (and a comment).
        (?:[A-Z]\.)+ | \$?\d+(?:\.\d+)?%?  # Money.
        | \w+(?:-\w+)* | [][.,#]
    """
    assert _automaton(pattern, re.UNICODE)
    tokenizer = pickle.loads(pickle.dumps(RegexpTokenizer(pattern)))
    assert tokenizer.tokenize("U.S.A. top-ten [$1.5#") == ["U.S.A.", "top-ten", "[", "$1.5", "#"]


def test_too_many_states_and_many_threads():
    pattern, rng = "[ab]*a[ab]{9}", random.Random(0)
    texts = ["".join(rng.choices("ab ", [9, 9, 1], k=3000)) for _ in range(8)]
    with ThreadPoolExecutor(4) as pool:
        found = [*pool.map(RegexpTokenizer(pattern).tokenize, texts)]
    assert found == [re.findall(pattern, text) for text in texts]


def test_nested_repeats_do_not_take_exponential_time():
    assert RegexpTokenizer(r"(\w+ ?)+!").tokenize("a" * 200 + ". b!") == ["b!"]


def test_a_large_state_is_left_to_re():
    pattern, text = "((a{1,60}a?){1,60}b?){1,60}c", "a" * 300 + "c"
    with pytest.raises(OverflowError):
        _automaton(pattern, re.UNICODE).split(text[:100], False, True, False)
    assert RegexpTokenizer(pattern).tokenize(text) == [text]


def test_many_atoms_and_posix_classes_are_left_to_the_engines():
    assert not _automaton("|".join(map(chr, range(0x4E00, 0x5000))), re.UNICODE)
    with pytest.warns(FutureWarning):
        assert RegexpTokenizer(r"[[:alpha:]\w]+").tokenize("né ici") == ["né", "ici"]
