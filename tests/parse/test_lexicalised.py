import lzma
import math
import pickle
import random
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from syntagma.core import container
from syntagma.core.errors import ArgumentError, ArgumentTypeError, ModelError
from syntagma.parse import LexicalisedParser, Reranker, surprisal
from syntagma.parse.treebank.frames import verb_lemma
from syntagma.tree import SYNTACTIC_HEADS, Tree


def sentence(verb, noun, tool):
    """A PP goes with the verb if that is `ate`, which no PCFG can know."""
    thing, phrase = f"(NP (DT the) (NN {noun}))", f"(PP (IN with) (NP (NNS {tool})))"
    rest = f"{thing} {phrase}" if verb == "ate" else f"(NP {thing} {phrase})"
    return Tree.fromstring(f"(ROOT (S (NP (PRP we)) (VP (VBD {verb}) {rest})))")


RNG = random.Random(0)
EATEN = ["ate"], ["pie", "rice"], ["forks", "spoons"]
LIKED = ["liked"], ["pie", "rice"], ["nuts", "beans"]
MEALS = [sentence(*map(RNG.choice, each)) for each in [EATEN, LIKED] * 40]


@pytest.fixture(scope="module")
def parser():
    return LexicalisedParser.train(iter(MEALS))


@pytest.fixture(scope="module")
def reranker():
    return Reranker.train(iter(MEALS), base="pcfg")


@pytest.fixture(params=["parser", "reranker"])
def either(request):
    return request.getfixturevalue(request.param)


def grown(rng, depth):
    if not depth or rng.random() < 0.3:
        tag = rng.choice(["NN", "VBD", "IN", "CC"])
        return Tree(tag, [rng.choice(["saw", "Saw", "sees", "dog", "in"])])
    children = [grown(rng, depth - 1) for _ in range(rng.choice([1, 2, 2, 3]))]
    return Tree(rng.choice(["NP", "VP", "PP"]), children)


def events(tree):
    """The model's story, told again: each choice, with its histories from wide to narrow."""

    def known(node):
        if isinstance(node[0], str):
            return (node.label(), "tag"), node.label(), node[0]
        head, flat = SYNTACTIC_HEADS.head_child(node), node.height() == 3
        return (node.label(), "flat" if flat else head > 0), *known(node[head])[1:]

    def dependent(node, side, tag, word, last):
        name, own_tag, own_word = known(node)
        if name[1] != "tag":
            yield "tag", own_tag, [(name,), (side, name, tag, last), (side, name, word)]
        yield own_tag, own_word, [(side, name, tag, last), (side, name, word)]

    def expand(node, above):
        name, tag, word = known(node)
        word, middle = (
            verb_lemma(word) if tag == "VBD" else word.lower(),
            SYNTACTIC_HEADS.head_child(node),
        )
        head = known(node[middle])[0]
        yield "head", head, [(name, tag), (name, tag, above), (name, tag, above, word)]
        for side, sisters in ("left", node[:middle][::-1]), ("right", node[middle + 1 :]):
            last = before = None
            for child in [*sisters, None]:
                wide = (side, name[0], last)
                close = (*wide, name[1], head, tag)
                histories = [wide, close, (close, above, before), (close, word)]
                yield "sister", child and known(child)[0], histories
                if child:
                    yield from dependent(child, (side, name[0]), tag, word, last)
                    before, last = last, child.label()
        for child in node:
            if not isinstance(child[0], str):
                yield from expand(child, name[0])

    yield "root", known(tree)[0], [()]
    yield from dependent(tree, "top", None, None, None)
    yield from expand(tree, None)


@pytest.mark.parametrize("seed", range(6))
def test_probabilities_and_search_against_a_plain_model(seed):
    rng = random.Random(seed)
    trees = [Tree("ROOT", [grown(rng, 3)]) for _ in range(40)]
    parser = LexicalisedParser.train(trees, beam=10_000, threshold=0.01)
    labels = len({node.label() for tree in trees for node in tree.subtrees()}) + 2
    counts = defaultdict(Counter)
    for kind, event, histories in (each for tree in trees for each in events(tree)):
        for level, history in enumerate(histories):
            counts[kind, level, history][event] += 1

    def logprob(tree):
        total = 0
        for kind, event, histories in events(tree):
            chance = 1 / labels / (1 if kind == "tag" else 4)
            chance = parser.base.lexicon.tags(event)[kind] if kind.isupper() else chance
            for level, history in enumerate(histories):
                if seen := counts[kind, level, history]:
                    chance = (seen[event] + 6 * len(seen) * chance) / (seen.total() + 6 * len(seen))
            total += math.log2(chance)
        return total

    for tree in trees[:10]:
        assert parser.logprob(tree) == pytest.approx(logprob(tree))
    for words in [["saw", "dog"], ["dog", "Saw", "in"], ["in", "in", "sees"]]:
        expected = sorted(map(logprob, parser.base.forest(words, 0.01)), reverse=True)[:3]
        found = parser.kbest(words, 3)
        assert [tree.logprob() for tree in found] == pytest.approx(expected)
        assert [*map(logprob, found)] == pytest.approx(expected)


def test_words_decide_what_the_pcfg_cannot(either):
    assert either.base.evaluate(MEALS).exact < 0.7
    assert either.evaluate(MEALS).exact == 1
    assert not either.parse_one(MEALS[0].pos()).fallback


@pytest.mark.parametrize("words", [[], ["("], ["猫", "", "\ud800"], ["with"] * 5, ["we"] * 400])
def test_there_is_always_a_tree(either, words):
    tree = either.parse_one(words)
    assert tree.leaves() == words
    assert tree.fallback
    assert not math.isnan(tree.logprob())
    assert "nan" not in repr(either.steps(words))


@pytest.mark.parametrize("kind", [LexicalisedParser, Reranker])
@pytest.mark.parametrize(
    "texts",
    [["(N a)"], ["(S (NP the dog) (VP barks))", "(NP (NP the dog) of (NP (N mine)))"] * 3],
)
def test_classroom_treebanks(kind, texts):
    trees = [*map(Tree.fromstring, texts)]
    parser = kind.train(trees)
    assert [Tree.convert(parser.parse_one(tree.leaves())) for tree in trees] == trees


def test_saving_pickling_and_threads(either, tmp_path):
    either.save(tmp_path / "model")
    sentences = [tree.leaves() for tree in MEALS[:20]]
    expected = [str(either.parse_one(words)) for words in sentences]
    for copy in type(either).load(tmp_path / "model"), pickle.loads(pickle.dumps(either)):
        with ThreadPoolExecutor(3) as pool:
            assert [*map(str, pool.map(copy.parse_one, sentences))] == expected


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("rows", lambda rows: rows[:-1]),
        ("rows", lambda rows: rows * np.array([20, 1])),
        ("rows", lambda rows: rows + np.array([0, 1])),
        ("leaves", lambda leaves: leaves[1:]),
        ("leaves", lambda leaves: leaves + 200),
    ],
)
def test_damage_is_refused(parser, tmp_path, name, damage):
    data, arrays = parser.state()
    arrays[name] = damage(arrays[name])
    container.save(tmp_path / "model", "lexicalised parser", 1, data, arrays)
    with pytest.raises(ModelError, match="damaged"):
        LexicalisedParser.load(tmp_path / "model")


def test_the_steps_add_up(parser, reranker):
    words = MEALS[0].leaves()
    assert sum(row[1] for row in parser.steps(words)) == pytest.approx(parser.logprob(MEALS[0]))
    first, second = reranker.parse_all(words)
    lead = (first.logprob() - second.logprob()) * math.log(2)
    assert sum(row.weight for row in reranker.reasons(words)) == pytest.approx(lead)
    assert sum(row[2] for row in reranker.steps(words)) == pytest.approx(1)


def test_a_template_of_ones_own_and_its_weights():
    reranker = Reranker.train(MEALS, base="pcfg", templates="child: label child child_object")
    weights = dict(reranker.weights(None))
    assert weights["child: label=VP child=PP child_object=forks"] > 0
    assert weights["child: label=VP child=PP child_object=nuts"] < 0


def test_training_resumes(reranker, tmp_path):
    def interrupt(line):
        if "fold 2" in line:
            raise KeyboardInterrupt

    path, lines = tmp_path / "checkpoint", []
    with pytest.raises(KeyboardInterrupt):
        Reranker.train(MEALS, base="pcfg", checkpoint=path, report=interrupt)
    resumed = Reranker.train(MEALS, base="pcfg", checkpoint=path, report=lines.append)
    assert lines[0] == "parsed fold 3 of 5"
    assert resumed.weights(None) == reranker.weights(None)
    Reranker.train(MEALS[1:], base="pcfg", checkpoint=path, report=(others := []).append)
    assert others[0] == "parsed fold 1 of 5"


def test_the_next_word_has_a_distribution(parser):
    lexicon = parser.base.lexicon
    for prefix in [], ["we", "ate"], ["we", "ate", "the", "pie"], ["with", "with"]:
        chances = [
            2 ** -parser.surprisal([*prefix, word])[-1].bits
            for word in lexicon.terminals
            if word in lexicon
        ]
        total = sum(chances) + 2 ** -parser.surprisal(prefix, end=True)[-1].bits
        assert 0.9 < total < 1 + 1e-9  # The rest is for unknown words.


def test_the_surprisals_of_a_treebank_grammar_add_up(parser):
    words = ["we", "ate", "the", "rice", "with", "nuts"]
    total = sum(row.bits for row in surprisal(parser.base, words, end=True))
    assert -total == pytest.approx(parser.base.forest(words, 0).log_inside())


def test_bad_input(either):
    with pytest.raises(ArgumentTypeError, match="one string"):
        either.parse_one("we ate")
    with pytest.raises(ArgumentError, match="no trees"):
        type(either).train([])
    with pytest.raises(ArgumentTypeError, match="tree 1"):
        type(either).train(["(S a)"])
    with pytest.raises(ArgumentTypeError, match="train"):
        type(either)(MEALS)


def test_bad_settings():
    with pytest.raises(ArgumentError, match="Did you mean length"):
        Reranker.train(MEALS, templates="phrase: label lenght")
    with pytest.raises(ArgumentError, match="folds is 1"):
        Reranker.train(MEALS, folds=1)
    with pytest.raises(ArgumentError, match="threshold"):
        LexicalisedParser.train(MEALS, threshold=2)


@pytest.fixture(scope="module")
def web(data_folder):
    def read(split):
        with lzma.open(
            data_folder / f"const/en_ewt-{split}.ptb.xz", "rt", encoding="utf-8"
        ) as file:
            return [*map(Tree.fromstring, file)]

    return LexicalisedParser.train(read("train")), read("dev")


def test_it_beats_its_pcfg_on_the_web_treebank(web):
    parser, dev = web
    ours, plain = (each.evaluate(dev[::8], longest=40).f1 for each in (parser, parser.base))
    assert ours > plain + 0.03


def test_verbs_that_prefer_an_object_mislead_at_the_second_verb(web):
    def bits(verb):
        return web[0].surprisal(f"The waiter {verb} the reservation was made".split())[5].bits

    assert min(map(bits, ["confirmed", "accepted"])) > max(map(bits, ["insisted", "wished"]))
