import pickle
import random

import nltk
import pytest

from syntagma import FeatStruct, Variable, unify
from syntagma.core.errors import ArgumentError, NotationError


def written(rng, tags, depth=0):
    features = []
    for name in rng.sample("abc", rng.randrange(4)):
        kind = rng.random()
        if kind < 0.15 and tags:
            features.append(f"{name}->({rng.choice(tags)})")
        elif kind < 0.5 and depth < 2:
            features.append(f"{name}={written(rng, tags, depth + 1)}")
        else:
            features.append(f"{name}={rng.choice(['x', 'x', 'y', '?u', '?v'])}")
    tags.append(len(tags) + 1)
    return f"({tags[-1]})[{', '.join(features)}]"


def test_unification_agrees_with_nltk():
    rng, unified = random.Random(0), 0
    for _ in range(3000):
        texts = [written(rng, []) for _ in range(2)]
        first, second = map(FeatStruct, texts)
        theirs = [nltk.FeatStruct(text) for text in texts]
        assert (repr(first), str(first)) == (repr(theirs[0]), str(theirs[0]))
        result, expected = first.unify(second), theirs[0].unify(theirs[1])
        assert (result is None) == (expected is None) == (first.clash(second) is not None)
        assert [first, second] == list(map(FeatStruct, texts))
        if result is not None:
            assert first.subsumes(result)
            assert second.subsumes(result)
            bound = FeatStruct(repr(expected))
            assert bound.subsumes(result)
            if first.subsumes(bound) and second.subsumes(bound):  # NLTK can lose some sharing.
                unified += 1
                assert result.subsumes(bound)
    assert unified > 1000


def test_a_cycle_loses_nothing():
    loop = FeatStruct("(1)[a->(1), b=x]")
    assert loop.unify(FeatStruct("[a=[b=[c=x]]]")) is None
    assert loop.unify(FeatStruct("[a=[a=[c=y]]]")) == FeatStruct("(1)[a->(1), b=x, c=y]")


def test_sharing():
    result = FeatStruct("[a=(1)[n=sg], b->(1)]").unify(FeatStruct("[b=[p=3]]"))
    assert result["a"] is result["b"]
    assert result["a"] == {"n": "sg", "p": 3}
    apart = FeatStruct("[a=[n=sg, p=3], b=[n=sg, p=3]]")
    assert (result == apart, apart.subsumes(result), result.subsumes(apart)) == (False, True, False)
    assert pickle.loads(pickle.dumps(result)) == result.copy() == result


def test_variables():
    assert repr(FeatStruct("[a=?x]").unify(FeatStruct("[b=?x]"))) == "[a=?x, b=?x2]"
    assert FeatStruct("[a=?x, b=1]").unify(FeatStruct("[b=?x]"), rename_vars=False) == {
        "a": 1,
        "b": 1,
    }
    bindings = {Variable("?y"): 2}
    assert FeatStruct("[a=?x, b=?y]").unify(FeatStruct("[a=1]"), bindings) == {"a": 1, "b": 2}
    assert bindings == {Variable("?x"): 1, Variable("?y"): 2}
    assert FeatStruct("[a=?x, b=?y]").substitute_bindings(
        {Variable("?x"): 1}
    ).remove_variables() == {"a": 1}


@pytest.mark.parametrize(
    ("first", "second", "result"),
    [
        ("[s=<?f(sam)>, f=?f]", r"[f=<\x.run(x)>]", r"[f=<\x.run(x)>, s=<run(sam)>]"),
        (r"[s=<\x.run(x)>]", r"[s=<\y.run(y)>]", r"[s=<\x.run(x)>]"),
        ("[t=(?a + c), a=?a]", "[a=(a, b)]", "[a=(a, b), t=(a, b, c)]"),
        ("[t={?a + {c}}, a=?a]", "[a={a}]", "[a={a}, t={a, c}]"),
        ("[l=[?x, 2], x=?x]", "[l=[1, ?y]]", "[l=[1, 2], x=1]"),
        ("[l=[1]]", "[l=[1, 2]]", "None"),
        ("VP/?x", "VP[+A]/NP", "VP[+A]/NP[]"),
        ("VP", "VP/NP", "None"),
    ],
)
def test_kinds_of_value(first, second, result):
    assert repr(FeatStruct(first).unify(FeatStruct(second))) == result


def test_use_as_a_mapping():
    structure = FeatStruct(AGR={"NUM": "sg"}, POS="N")
    structure["AGR", "PER"] = 3
    assert (structure["AGR", "PER"], ("AGR", "X") in structure, structure.get(("POS", "X"))) == (
        3,
        False,
        None,
    )
    assert unify({"a": {"b": 1}}, {"a": {"c": 2}}) == {"a": {"b": 1, "c": 2}}
    assert structure.clash(FeatStruct("[AGR=[NUM=pl]]")) == (("AGR", "NUM"), "sg", "pl")
    structure.freeze()
    assert structure in {structure}
    for change in (structure.clear, lambda: structure["AGR"].update(NUM="pl")):
        with pytest.raises(ArgumentError, match="frozen"):
            change()


def test_deep_nesting_is_refused():
    with pytest.raises(NotationError, match="nested"):
        FeatStruct("[a=" * 5000)


def test_bindings_reach_the_variables_of_both_sides():
    x, bindings = Variable("?x"), {}
    first = FeatStruct("[a=?x]").unify(FeatStruct(a=12), bindings)
    assert first.unify(FeatStruct("[b=?x]"), bindings) == FeatStruct(a=12, b=12)
    bindings = {}
    FeatStruct(a=1).unify(FeatStruct("[a=?x]"), bindings)
    assert bindings == {x: 1}


def test_equal_values_ignore_sharing():
    shared, apart = FeatStruct("[a=(1)[n=1], b->(1)]"), FeatStruct("[a=[n=1], b=[n=1]]")
    assert shared.equal_values(apart)
    assert not shared.equal_values(apart, True)
    assert not shared.equal_values(FeatStruct("[a=[n=1], b=[n=2]]"))
    assert FeatStruct("(1)[a->(1)]").equal_values(FeatStruct("(1)[a=[a->(1)]]"))


def test_a_deep_copy_shares_no_value_that_can_change():
    original = FeatStruct("[a=(1)[n=?x], b->(1), sem=<walk(x)>]")
    original["cases"], original["pair"] = {"nom"}, (original["a"], 1)
    copy = original.copy()
    assert copy == original
    assert copy["a"] is copy["b"] is copy["pair"][0] is not original["a"]
    copy["cases"].add("acc")
    assert original["cases"] == {"nom"}


def test_lists_unify_item_by_item():
    assert repr(FeatStruct([1, 2, Variable("?y")]).unify(FeatStruct("[1, ?x, 3]"))) == "[1, 2, 3]"
    assert repr(unify([{"a": 1}, 3], [{"b": 2}, 3])) == "[[a=1, b=2], 3]"
    assert repr(FeatStruct("(1)[1, ->(1)]")) == "(1)[1, ->(1)]"
    assert unify([1], [1, 2]) is None
    assert unify([1], {"a": 1}) is None
    with pytest.raises(NotationError, match="the end"):
        FeatStruct("[1] 2")
    with pytest.raises(TypeError, match="expected features, but got int"):
        FeatStruct(3)


def test_bindings_keep_sharing_from_one_call_to_the_next():
    bindings = {}
    first = FeatStruct("[a=?x]").unify(FeatStruct("[a=[]]"), bindings)
    assert repr(first.unify(FeatStruct("[b=?x]"), bindings)) == "[a=(1)[], b->(1)]"


def test_renaming_keeps_variables_apart():
    renamed = FeatStruct("[a=?x, b=[c=?x2, d=<f(?x)>]]").rename_variables(None, [Variable("?x3")])
    assert repr(renamed) == "[a=?x4, b=[c=?x5, d=<f(?x4)>]]"


def test_a_list_clashes_with_named_features():
    listed = FeatStruct("[x=[1]]")
    assert listed.clash(FeatStruct("[x=[a=1]]")).path == ("x",)
    assert listed.clash(FeatStruct("[x=[1, 2]]")).feature == "x.length"
    assert listed.unify(FeatStruct("[x=[]]")) == listed
    assert not FeatStruct("[x=[a=1]]").subsumes(listed)
