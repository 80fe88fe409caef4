"""Seeded random expressions and cascades, which must mean what they mean in foma.

The generators leave out what docs/transducers.md lists as differences. `test_rules.py` has those.
"""

import random

import pytest

from syntagma.fst import FST

SIMPLE = ["{} {}", "{} {}", "[{} | {}]", "[{} | {}]", "[{}]+"]
LANGUAGES = [
    *SIMPLE,
    *["[{} - {}]", "[{} & {}]", "[{}]*", "({})", "~[{}]", "$[{}]", "$.[{}]", "$?[{}]", "[{}]^2"],
    *["[{}]^{{1,2}}", "[{}]^<2", "[{}]^>1", "[[{}]/[{}]]", "[{} <> {}]", "[{} < {}]", "[{} > {}]"],
    "[a => {} _ {}]",
    "[b c => {} _ , _ {}]",
]
RELATIONS = ["{} {}", "[{} | {}]", "[{}]*", "({})", "[{} .o. {}]", "[{}].i", "[{}].u", "[{}].l"]
LETTERS = ["a", "b", "c", "a", "b", "{ab}"]
PAIRS = ["a:b", "b:0", "0:c", "?:a", "b:?", "?", "a", "?:0", "[a c]:[b*]", "[a+ .x. b | c c]"]
# foma's files have no alphabet, so this gives each symbol an arc.
ALPHABET = "Q [a | b | c | x | y]"


def grown(rng, depth, forms, leaves):
    if depth <= 0 or rng.random() < 0.2:
        return rng.choice(leaves)
    form = rng.choice(forms)
    return form.format(*(grown(rng, depth - 1, forms, leaves) for _ in range(form.count("{}"))))


def context(rng):
    def side():
        return rng.choice(["", ".#.", grown(rng, 1, SIMPLE, [*LETTERS, "?", "\\a", "b*"])])

    return f"{side()} _ {side()}"


def rule(rng):
    arrow = rng.choice(["->", "->", "->", "(->)", "@->", "@>", "<-"])

    def group():
        outputs = ["x", "y x", "[x | y]"]
        outputs += ["0", "a", "b c", "x ... y"] * (arrow not in ("(->)", "<-"))
        text = f"{grown(rng, 2, SIMPLE, LETTERS)} {arrow} {rng.choice(outputs)}"
        if rng.random() < 0.25:
            return text
        sign = rng.choice(["||", "||", "//"] + ["\\\\", "\\/"] * ("@" not in arrow))
        return f"{text} {sign} {' , '.join(context(rng) for _ in range(rng.randint(1, 2)))}"

    if rng.random() < 0.15:
        return f"[..] -> {rng.choice('xab')} || {context(rng)}"
    return " ,, ".join(group() for _ in range(1 if "@" in arrow else rng.choice([1, 1, 2])))


def test_languages(foma):
    leaves = [*LETTERS, "?", "\\a", "0"]
    written = [grown(random.Random(seed), 3, LANGUAGES, leaves) for seed in range(200)]
    written = [f"[{each}] | {ALPHABET}" for each in written]
    for each, theirs in zip(written, foma(written), strict=True):
        ours = FST.fromstring(each)
        assert ours.equivalent(theirs), each
        assert ours.num_states == theirs.num_states, each


def test_relations(foma):
    written = [grown(random.Random(seed), 3, RELATIONS, PAIRS) for seed in range(200)]
    written += ["a:b .P. [a | c]:x", "a:b .p. [c:b | a:x]", "[a:b | a:c | b] .O. c", "[a:b c].r"]
    written = [f"[{each}] | {ALPHABET}" for each in written]
    bounds = [FST.fromstring(f"[a | b | c | x | z]^<{size}") for size in (4, 5)]
    for each, theirs in zip(written, foma(written), strict=True):
        ours = FST.fromstring(each)
        assert (bounds[0] @ ours @ bounds[1]).pairs() == (bounds[0] @ theirs @ bounds[1]).pairs()


@pytest.mark.parametrize(("count", "depth"), [(80, 1), (30, 3)])
def test_rule_cascades(foma, flookup, strings, count, depth):
    rngs = [random.Random(1000 * depth + seed) for seed in range(count)]
    written = [" .o. ".join(rule(rng) for _ in range(depth)) for rng in rngs]
    foma(written)
    words = strings("abcé", 4)[1:]
    for number, each in enumerate(written):
        assert FST.fromstring(each).generate_all(words) == flookup(f"{number}.bin", words, "-i"), (
            each
        )


def test_flags(foma, flookup, strings):
    flags = [f'"@{test}.f.{value}@"' for test in "PNRDU" for value in "xy"]
    flags += ['"@C.f@"', '"@R.f@"', '"@D.f@"', '"@U.g.x@"', '"@R.g@"']
    rngs = map(random.Random, range(40))
    written = [
        "[{} a | {} b:c | {} c]*".format(*(rng.choice(flags) for _ in range(3))) for rng in rngs
    ]
    foma(written)
    words = strings("abc", 4)[1:]
    for number, each in enumerate(written):
        ours, expected = FST.fromstring(each), flookup(f"{number}.bin", words)
        assert ours.analyze_all(words) == expected, each
        assert ours.eliminate_flags().analyze_all(words) == expected, each


@pytest.mark.parametrize("name", ["english", "tagalog", "indonesian", "arabic"])
def test_the_examples_run_in_foma(name, examples, tool, tmp_path):
    (tmp_path / "english.lexc").write_bytes((examples / "english.lexc").read_bytes())
    tool("foma", "-e", f"source {examples / name}.foma", "-e", "write att out.att", "-s")
    assert FST.read(tmp_path / "out.att").pairs() == FST.read(examples / f"{name}.foma").pairs()


@pytest.mark.parametrize(("setting", "output"), [("ON", "xb"), ("OFF", "ab")])
def test_rules_can_look_past_flags(setting, output, tool, flookup, tmp_path):
    script = f'set flag-is-epsilon {setting}\nregex a "@U.f.v@" b .o. a -> x || _ b;\n'
    (tmp_path / "a.foma").write_text(script + "save stack a.bin\n")
    tool("foma", "-f", "a.foma")
    assert [FST.from_script(script).generate("ab")] == flookup("a.bin", ["ab"], "-i") == [[output]]


def test_lexc(tool, tmp_path):
    (tmp_path / "a.lexc").write_text(
        """Multichar_Symbols +N +Pl +P1 %<x%> @U.n.a@ @U.n.b@ ! two flags
        Definitions
        V = a | e ;
        LEXICON Root
        @U.n.a@ Stem ; @U.n.b@un Stem ;
        LEXICON Stem
        New% York End ;  1%0:ten End "a gloss" ;
        a0b:0cd   End ;  wow%!%;%: End ;
        :x End ;  y: End ;  %<x%>:é End ;
        < V:o "+N" (z) > End ;
        LEXICON End
        @U.n.a@+N+Pl:@U.n.a@s # ;
        +P1:0 # ;
        # ;
        """,
        "utf-8",
    )
    tool("foma", "-e", "read lexc a.lexc", "-e", "write att out.att", "-s")
    assert FST.read(tmp_path / "a.lexc").pairs() == FST.read(tmp_path / "out.att").pairs()


def test_foma_and_hfst_read_our_att(tool, flookup, tmp_path):
    machine = FST.fromstring('a -> " " || _ b .o. ~$z')
    machine.to_att(tmp_path / "a.att")
    tool("foma", "-e", "read att a.att", "-e", "save stack a.bin", "-s")
    assert flookup("a.bin", ["abq", "z"], "-i") == [[" bq"], []]
    machine = FST.fromstring('[a:" "::1.25 | ?::3]+ b:0')
    tool("hfst-txt2fst", "-o", "a.hfst", stdin=machine.to_att(space="@_SPACE_@"))
    assert FST.from_att(tool("hfst-fst2txt", "a.hfst")).equivalent(machine)
