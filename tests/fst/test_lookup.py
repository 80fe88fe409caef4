import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

from syntagma.core.errors import ArgumentTypeError, LimitError, ModelError
from syntagma.fst import FST, regex


def test_the_longest_symbol_is_taken():
    machine = regex('["+P":1 | "+PL":2 | "+PLUS":3 | L | U | "猫猫":4]*')
    assert machine.generate("+PLU+PLUS+P猫猫") == ["2U314"]


def test_a_large_alphabet():
    rng = random.Random(0)
    letters = [chr(0x4E00 + i) for i in range(3000)]
    pairs = [("".join(rng.choices(letters, k=2)), rng.choice(letters)) for _ in range(5000)]
    machine = FST.from_pairs(pairs)
    expected = {}
    for upper, lower in sorted(set(pairs)):
        expected.setdefault(lower, []).append(upper)
    texts = letters * 2
    found = machine.analyze_all(texts)
    assert found == [expected.get(text, []) for text in texts]
    assert found[0] is not found[3000]


def test_ambiguity_and_length_cost_no_more_than_the_lattice():
    assert regex('[a:"xy" | a:x 0:y | a:0 0:x 0:y]*').generate("a" * 300) == ["xy" * 300]
    assert regex("[a:b | a:c]* d | a*").generate("a" * 300) == ["a" * 300]
    assert regex("a -> b || _ c").generate("acя" * 100_000) == ["bcя" * 100_000]
    assert len(regex("a (->) b").generate("a" * 12)) == 2**12


def test_too_many_outputs():
    with pytest.raises(LimitError, match="'ab' has infinitely many outputs"):
        regex("0 -> x").generate_all(["ab"])
    with pytest.raises(LimitError, match="more than the limit of 100,000 outputs"):
        regex("a (->) b").generate("a" * 100)
    assert regex("a -> 0::1").analyze("é", best=3) == ["é", "aé", "éa"]
    assert regex("[0:x]* b | a").generate("a") == ["a"]
    assert "ab" in regex("0 -> x")


def test_steps():
    steps = regex("x -> y::2").steps("éx")
    assert [step.pair for step in steps] == ["é:é", "x:y"]
    assert [step.pair for step in regex("a:b").steps("b")] == ["a:b"]
    assert regex("a").steps("b") == []


@pytest.mark.parametrize("texts", ["cats", [b"cats"], [None]])
def test_wrong_types(texts):
    with pytest.raises(ArgumentTypeError):
        regex("a").analyze_all(texts)


def test_saving_pickling_and_threads(tmp_path):
    machine = regex('"+PL" -> s::0.5 || _ .#.')
    machine.save(tmp_path / "a.fst")
    assert machine.generate("猫+PL") == ["猫s"]
    arrays = {**regex("a").to_arrays("one."), **machine.to_arrays("two.")}
    copies = FST.load(tmp_path / "a.fst"), pickle.loads(pickle.dumps(machine))
    for copy in (*copies, FST.from_arrays(arrays, "two.")):
        with ThreadPoolExecutor(4) as pool:
            assert [*pool.map(copy.generate_weighted, ["猫+PL"] * 50)] == [[("猫s", 0.5)]] * 50


def test_damaged_arrays_are_refused_or_harmless():
    rng, refused = random.Random(0), 0
    whole = regex('["@U.a.b@" a:b::1 | ? "+N"]*').to_arrays()
    for _ in range(300):
        arrays = {name: array.copy() for name, array in whole.items()}
        name = rng.choice(["starts", "arcs", "lengths"])
        arrays[name].flat[rng.randrange(arrays[name].size)] = rng.choice([-1, 0, 1, 2, 5, 2**30])
        try:
            machine = FST.from_arrays(arrays)
            machine.generate("ax+N"), machine.analyze("b"), machine @ machine
        except ModelError:
            refused += 1
        except LimitError:
            pass
    assert refused > 150


def test_loading_imports_no_compiler(tmp_path):
    regex("a:b").save(tmp_path / "a.fst")
    script = "import sys, syntagma.fst as f; f.FST.load('a.fst').analyze('b'); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert "syntagma.fst.lookup" in done.stdout
    assert not any(name in done.stdout for name in ("fst.syntax", "fst.rules", "core.drawing"))


def test_pictures():
    picture = ElementTree.fromstring(regex('["<b>" | c:0]+ d::2').to_svg())
    texts = [node.text for node in picture.iter("{http://www.w3.org/2000/svg}text")]
    assert {"0", "1", "2", "d", "<b>\u2002c:ε", "/2"} <= set(texts)
    assert "<svg" in FST.from_att("1\t0\ta\ta\n0").to_svg()
    assert regex("a^200")._repr_svg_() is None
    with pytest.raises(LimitError, match="up to 100 states"):
        regex("a^200").to_svg()


def test_a_picture_picks_out_a_path():
    machine = regex("[a:x | [b:y | e | b:z] c] [d | f]* [?:0 | ?]")
    picture = ElementTree.fromstring(machine.to_svg(machine.steps("bcdq", "ycdq")))
    assert {node.text for node in picture.iterfind(".//{*}tspan")} == {"b:y", "c", "d", "@"}
