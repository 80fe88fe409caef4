import random

import pytest

from syntagma.fst import FST, regex


@pytest.mark.parametrize(
    ("rule", "text", "outputs"),
    [
        ("a -> b || a _", "aaa", ["abb"]),
        ("a -> b // a _", "aaa", ["aba"]),
        ("a -> b \\\\ _ a", "aaa", ["aba"]),
        ("a -> b, b -> a", "abж猫😀", ["baж猫😀"]),
        ("a (->) b", "aa", ["aa", "ab", "ba", "bb"]),
        ("a+ -> x", "aa", ["x", "xx"]),
        ("a+ @-> %[ ... %]", "baab", ["b[aa]b"]),
        ("a a ->@ x", "aaa", ["ax"]),
        ("a+ >@ x || _ b", "aab", ["axb"]),
        ("[..] -> x", "ab", ["xaxbx"]),
        ("[. a* .] -> x", "bab", ["xbxxxbx"]),
        ("[..] -> x || b _ ,, b -> c d", "ab", ["acdx"]),
        ("a b (->) a", "ab", ["a", "ab"]),
        ("\\a (->) x", "a", ["a"]),
        ("a:b -> || c _", "aca", ["acb"]),
        ("a <-> b", "b", []),
        ("a -> b || ? _", "aa", ["ab"]),
        ("a -> b || [.#. | c] _", "aaca", ["bacb"]),
        ("a → b ∘ b → ε", "abc", ["c"]),
        ("σ -> ς || _ .#.", "σοσ", ["σος"]),
        ("`[a b a, a, c]", "cbc", ["cbc"]),
        ("[a b] ./. x", "axb", ["axb"]),
        ("[a b] ./. x", "xab", []),
        ('"\\u0041" %0 {a b} # a comment', "A0a b", ["A0a b"]),
    ],
)
def test_known_results(rule, text, outputs):
    assert regex(rule).generate(text) == outputs


def test_weighted_rules():
    assert regex("a (->) b::1.5").generate_weighted("aa")[::3] == [("aa", 0), ("bb", 3)]
    assert regex("a -> [b::1 | c::0.5] || x _").generate_weighted("xa") == [("xc", 0.5), ("xb", 1)]


def test_large_tables():
    rng = random.Random(0)
    words = {"".join(rng.choices("abcdefghijklmnop", k=rng.randint(2, 8))) for _ in range(1000)}
    table = {word: f"[{word}]" for word in words}
    text = "".join(rng.choices(sorted(words), k=30))
    marker = regex("Words @-> %[ ... %]", Words=FST.from_words(words))
    assert marker.generate(text) == [scanned(table, text, max)]
    readings = regex(
        ", ".join(f"{chr(0x4E00 + i)} -> {{{x}}}" for i, x in enumerate(sorted(words)))
    )
    assert readings.generate("一!") == [f"{min(words)}!"]


def scanned(table, text, choose):
    """Karttunen's directed replacement, as a loop."""
    if not text:
        return ""
    found = [key for key in table if text.startswith(key)]
    key = choose(found, key=len) if found else text[0]
    return table.get(key, key) + scanned(table, text[len(key) :], choose)


@pytest.mark.parametrize("arrow", ["@->", "@>", "->@", ">@"])
def test_parallel_directed_rules(arrow, strings):
    choose, way = max if "-" in arrow else min, 1 if arrow[0] == "@" else -1
    for seed in range(8):
        table = dict(zip(random.Random(seed).sample(strings("ab", 3)[1:], 3), "xyz", strict=True))
        machine = regex(", ".join(f"{{{key}}} {arrow} {value}" for key, value in table.items()))
        turned = {key[::way]: value for key, value in table.items()}
        for text in strings("abc", 5):
            assert machine.generate(text) == [scanned(turned, text[::way], choose)[::way]]
