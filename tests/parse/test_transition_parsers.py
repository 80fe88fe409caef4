import pickle
import random
from itertools import product

import numpy as np
import pytest

import syntagma as sg
from syntagma.core import container
from syntagma.core.errors import ArgumentError, ArgumentTypeError, FormatError, ModelError
from syntagma.decode import projective_tree
from syntagma.metrics import attachment_scores
from syntagma.parse import DependencyGraph, MaltParser, TransitionParser, oracle
from syntagma.parse.oracles import SYSTEMS

BIRD = "I saw a bird from my window .".split()


def graph(heads, words=None):
    words = words or [f"w{i}" for i in range(1, len(heads) + 1)]
    rows = zip(words, heads, strict=True)
    return DependencyGraph(f"{w} T{w} {h} {f'to{w}' if h else 'root'}" for w, h in rows)


def heads_of(parsed):
    return [node["head"] for node in parsed.words()]


def is_tree(heads):
    def reaches_root(word):
        for _ in heads:
            word = word and heads[word - 1]
        return not word

    return heads.count(0) == 1 and all(map(reaches_root, range(1, len(heads) + 1)))


def crosses(heads):
    arcs = [sorted(arc) for arc in enumerate(heads, 1)]
    return any(a < c < b < d for a, b in arcs for c, d in arcs)


def trees(size):
    return [[*heads] for heads in product(range(size + 1), repeat=size) if is_tree(heads)]


def replayed(steps, system, size):
    """The textbook's definition of each move."""
    stack, buffer, heads = [0], [*range(1, size + 1)], {}
    for step in steps:
        assert step.stack == tuple(f"w{i}" if i else "ROOT" for i in stack)
        assert step.buffer == tuple(f"w{i}" for i in buffer)
        match step.move, system == "arc-eager":
            case "SH", _:
                stack.append(buffer.pop(0))
            case "RE", True:
                assert stack.pop() in heads
            case "UN", True:
                buffer.append(stack.pop())
            case "LA", True:
                heads[stack.pop()] = buffer[0]
            case "RA", True:
                heads[buffer[0]] = stack[-1]
                stack.append(buffer.pop(0))
            case "LA" | "RA", False:
                word = stack.pop(-2 if step.move == "LA" else -1)
                heads[word] = stack[-1]
            case _:
                assert (step.move, system) == ("SW", "swap")
                buffer.insert(0, stack.pop(-2))
    return [heads[word] for word in range(1, size + 1)]


def test_the_classroom_sentence():
    gold, guess = graph([2, 0, 4, 2, 7, 7, 2, 2], BIRD), graph([2, 0, 4, 2, 7, 7, 4, 2], BIRD)
    moves = " ".join(step.move for step in oracle(gold))
    assert moves == "SH LA RA SH LA RA SH SH LA LA RE RA RE RA"
    assert attachment_scores(gold, guess)["UAS"].f1 == 7 / 8
    assert attachment_scores([gold], [guess], punctuation=False)["LAS"].f1 == 6 / 7


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_oracle_builds_every_tree_that_its_system_can(system):
    for heads in (heads for size in range(1, 6) for heads in trees(size)):
        if crosses(heads) and system != "swap":
            with pytest.raises(ArgumentError, match="crossing"):
                oracle(graph(heads), system)
        else:
            assert replayed(oracle(graph(heads), system), system, len(heads)) == heads


@pytest.mark.parametrize("system", SYSTEMS)
def test_any_weights_give_a_tree_and_the_steps_build_it(system):
    rng, moves = random.Random(0), set()
    for seed in range(6):
        noise = [*map(graph, rng.sample(trees(5), 40))]
        parser = TransitionParser.train(noise, system=system, epochs=1, seed=seed)
        for size in range(1, 30):
            pairs = [(f"w{i}", f"Tw{rng.randint(1, 5)}") for i in range(1, size + 1)]
            parsed, steps = parser.parse_one(pairs), parser.steps(pairs)
            assert is_tree(heads_of(parsed))
            assert system == "swap" or not crosses(heads_of(parsed))
            assert all((node["rel"] == "root") == (not node["head"]) for node in parsed.words())
            assert replayed(steps, system, size) == heads_of(parsed)
            moves |= {step.move for step in steps}
    assert {"arc-eager": "UN", "arc-standard": "LA", "swap": "SW"}[system] in moves


def test_only_swap_learns_crossing_arcs():
    gold = graph([3, 0, 2, 1])
    scores = [TransitionParser.train([gold], system=s).evaluate([gold])["LAS"].f1 for s in SYSTEMS]
    assert scores == [0.5, 0.5, 1]


@pytest.mark.parametrize("size", range(1, 6))
def test_eisner_finds_the_best_projective_tree(size):
    allowed = [heads for heads in trees(size) if not crosses(heads)]
    for scores in np.random.default_rng(size).normal(size=(30, size, size)):
        totals = [sum(scores[i, h - 1 if h else i] for i, h in enumerate(each)) for each in allowed]
        assert (projective_tree(scores) + 1).tolist() == allowed[np.argmax(totals)]


def test_a_parser_sees_only_its_features():
    data = [DependencyGraph("a X 2 l\nb X 0 root"), DependencyGraph("b X 0 root\na X 1 r")]
    blind, seeing = (
        TransitionParser.train(data, features=f) for f in ("s0.tag", "S0.form b0.form")
    )
    assert [each.evaluate(data)["LAS"].f1 for each in (blind, seeing)] == [0.5, 1]


@pytest.mark.parametrize(
    ("features", "cause"),
    [
        ("s0.tga", "tag"),
        ("s0.haed.tag", "head"),
        ("x1.tag", "no feature"),
        ("# none", "no features"),
        ("s0.feats", "the words lack"),
    ],
)
def test_a_faulty_feature_is_named(features, cause):
    with pytest.raises(ArgumentError, match=cause):
        TransitionParser.train([graph([0, 1])], features=features)


def test_bad_treebanks_and_sentences(tmp_path):
    (path := tmp_path / "a.dep").write_text("a X 0\n\nb X 2\nc X 1\n")
    with pytest.raises(FormatError, match=r"a.dep:3: 'b' of sentence 2 is its own ancestor"):
        DependencyGraph.load(path)
    with pytest.raises(FormatError, match="not a word of sentence 1"):
        DependencyGraph("a X 2")
    with pytest.raises(ArgumentError, match="sentence 2: the sentence has 2 roots"):
        TransitionParser.train([graph([0]), graph([0, 0])])
    with pytest.raises(ArgumentError, match="no sentences"):
        TransitionParser.train([])
    rows = "# sent_id = x7\n1\ta\t_\tX\t_\t_\t0\troot\t_\t_\n2\tb\t_\tX\t_\t_\t_\t_\t_\t_\n"
    with pytest.raises(FormatError, match="word 2 of sentence x7 has no head"):
        TransitionParser.train(sg.Doc.from_conllu(rows))
    parser = TransitionParser.train([graph([0, 1])])
    with pytest.raises(FormatError, match="x7 has no head"):
        parser.evaluate(sg.Doc.from_conllu(rows))
    with pytest.raises(ArgumentTypeError, match="Tag the words"):
        parser.parse_one(["is", "it"])
    with pytest.raises(ArgumentError, match="never saw tags"):
        parser.parse_one([("a", "DT"), ("b", "NN")])
    assert parser.parse_one([]).root is None


def test_saving_and_pickling(tmp_path, treebank_path):
    gold = sg.read_conllu(treebank_path)
    parser = TransitionParser.train(gold, features="s0.lemma b0.lemma, s0.feats b0.upos distance")
    parser.save(path := tmp_path / "my.parser")
    for copy in TransitionParser.load(path), pickle.loads(pickle.dumps(parser)):
        assert copy.annotate(gold).to_conllu() == parser.annotate(gold).to_conllu()
    with container.load(path, "dependency parser", 1) as (data, arrays):
        data["relations"] = data["relations"][:2]
        container.save(tmp_path / "bad", "dependency parser", 1, data, arrays)
    with pytest.raises(ModelError, match="damaged"):
        TransitionParser.load(tmp_path / "bad")


def test_graphs_agree_with_nltk():
    nltk = pytest.importorskip("nltk")
    for heads in trees(4):
        text = graph(heads).to_conll(4)
        ours, theirs = (
            DependencyGraph(text),
            nltk.DependencyGraph(text, top_relation_label="root"),
        )
        assert str(ours.tree()) == str(theirs.tree())
        assert [*ours.triples()] == [*theirs.triples()]
        assert ours.nodes == {i: dict(node) for i, node in theirs.nodes.items()}
        assert all(ours.left_children(i) == theirs.left_children(i) for i in ours.nodes)


def test_malt_parser_needs_no_set_up(tmp_path):
    with pytest.warns(UserWarning, match="built-in English"):
        parser = sg.parse.malt.MaltParser("maltparser-1.7.2", "engmalt.linear-1.7.mco")
    assert str(parser.parse_one("I saw a bird .".split()).tree()) == "(saw I (bird a) .)"
    assert [len(next(each).nodes) for each in parser.parse_sents([[], ["Hi"], BIRD])] == [1, 2, 9]
    with pytest.raises(ArgumentError, match="cannot be read"):
        MaltParser("malt", "swemalt-1.7.2.mco")
    TransitionParser.train([graph([0, 1])]).save(path := tmp_path / "my.parser")
    own = MaltParser(model_filename=path, tagger=lambda words: [(w, f"T{w}") for w in words])
    assert own.parse_one(["w1", "w2"]).nodes[2]["rel"] == "tow2"


def test_arc_eager_on_ewt(data_folder):
    train, dev = (
        sg.read_conllu(data_folder / f"ud/en_ewt-{s}.conllu.xz") for s in ("train", "dev")
    )
    assert TransitionParser.train(train, epochs=2).evaluate(dev)["LAS"].f1 > 0.82


def test_words_that_look_like_comments_and_ranges_are_words(treebank_path):
    text = "# sent_id = 1\n#\tSYM\t2\n1.5\tCD\t0\n2-3\tCD\t2"
    assert str(DependencyGraph(text).tree()) == "(1.5 # 2-3)"
    sizes = [len(each.words()) for each in DependencyGraph.load(treebank_path)]
    assert sizes == [*map(len, sg.read_conllu(treebank_path).sentences)]


def test_training_resumes_where_it_stopped(treebank_path, tmp_path):
    treebank, state, lines = sg.read_conllu(treebank_path), tmp_path / "state", []

    def stop(line):
        if line.startswith("pass 2"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        TransitionParser.train(treebank, checkpoint=state, report=stop)
    TransitionParser.train(treebank, checkpoint=state, report=lines.append).save(tmp_path / "a")
    TransitionParser.train(treebank).save(tmp_path / "b")
    assert lines[0].startswith("pass 3")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    TransitionParser.train(treebank, seed=1, checkpoint=state, report=lines.append)
    assert lines[-10].startswith("pass 1")


def test_a_graph_is_one_sentence_with_its_words_in_order():
    first = "1 a a N N _ 2 x _ _\n2 b b N N _ 0 root _ _\n"
    assert str(DependencyGraph(first)) == "a\tN\t2\tx\nb\tN\t0\troot"
    for wrong in f"{first}\n{first}", first.replace("2 b", "3 b"):
        with pytest.raises(FormatError, match="is due"):
            DependencyGraph(wrong)
    with pytest.raises(FormatError, match="of sentence s9 is its own ancestor"):
        DependencyGraph("# sent_id = s9\na N 2\nb N 1")
    parted = DependencyGraph("a b|N|0|top", cell_separator="|", top_relation_label="top")
    assert parted.root["word"] == "a b"
    with pytest.raises(sg.SyntagmaError, match="dependencies"):
        oracle(sg.analyze("Dogs bark.", layers=["tags"]).sentences[0])


def test_tags_that_a_small_treebank_lacked_still_get_a_tree():
    parser = TransitionParser.train([DependencyGraph("Dogs NOUN 2 subj\nbark VERB 0 root")])
    for tags in ["INTJ", "PUNCT"], ["NOUN", "odd", "rare"], [None, "VERB"]:
        ((parsed,),) = parser.parse_sents([[("w", tag) for tag in tags]])
        assert is_tree(heads_of(parsed))
    tagger = sg.UnigramTagger([[("I", "PRP")]])
    assert is_tree(heads_of(MaltParser(tagger=tagger).parse_one(["I", "run"])))


@pytest.mark.parametrize("wrong", [{"seed": -1}, {"epochs": 2.5}, {"features": [("s0", "tag")]}])
def test_wrong_settings_are_named(wrong):
    with pytest.raises(sg.SyntagmaError):
        TransitionParser.train([graph([0, 1])], **wrong)


@pytest.mark.parametrize("title", ["# sentence 1", "# Sentence 2 (news)"])
@pytest.mark.parametrize("row", ["Hi N 0", "Hi\tN\t0\troot", "1\tHi\t_\tN\tN\t_\t0\troot\t_\t_"])
def test_a_comment_with_a_number_is_no_word(title, row):
    assert [node["word"] for node in DependencyGraph(f"{title}\n{row}").words()] == ["Hi"]


@pytest.mark.parametrize("rows", ["# # 2\n5 CD 0", "#\tsym\t2\n5\tCD\t0", "#nlp X 0\n#ml X 1"])
def test_a_word_may_start_with_a_hash(rows):
    assert len(DependencyGraph(rows).words()) == 2


def test_only_a_line_end_ends_a_row():
    assert DependencyGraph("a\u2028b\tN\t0\r\nc\tN\t1").root["word"] == "a\u2028b"


def test_a_changed_head_shows_everywhere():
    graph = DependencyGraph("saw V 0 root\nstars N 1 obj\ntwo D 1 num")
    graph.nodes[3]["head"] = 2
    assert str(graph.tree()) == "(saw (stars two))"
    assert [*graph.triples()][1] == (("stars", "N"), "num", ("two", "D"))
    assert graph.to_conll(3).endswith("two\tD\t2\n")


def test_malt_loads_a_model_of_ours_whatever_its_name(tmp_path):
    TransitionParser.train([DependencyGraph("Hi N 0 top")]).save(tmp_path / "engmalt.parser")
    own = MaltParser(model_filename=tmp_path / "engmalt.parser")
    assert own.parse_one(["Hi"]).root["rel"] == "top"
    for parser in own, MaltParser():
        assert repr(pickle.loads(pickle.dumps(parser))) == repr(parser)


def test_two_sentences_do_not_become_one_graph():
    with pytest.raises(FormatError, match=":4: a second sentence"):
        DependencyGraph("a N 2\nb V 0\n\nc N 2\nd V 0")
    assert str(DependencyGraph("a N 2\n\nb V 0").tree()) == "(b a)"
    assert len(DependencyGraph("\na N 0\nb V 0\n").tree()) == 2
    with pytest.raises(ArgumentError, match="one sentence"):
        DependencyGraph.of(sg.analyze("Dogs bark. Cats nap."))


def test_the_last_of_ten_fields_may_be_empty():
    assert DependencyGraph("1\tHi\t_\tN\tN\t_\t0\troot\t\t").root["rel"] == "root"


def test_a_graph_that_lost_a_node_gives_no_wrong_tree():
    graph = DependencyGraph("a N 2\nb V 0\nc N 2")
    del graph.nodes[1]
    with pytest.raises(ArgumentError, match="gap"):
        graph.tree()


def test_malt_takes_the_sentence_of_a_document():
    (sentence,) = sg.analyze("I saw a bird.").sentences
    assert str(MaltParser().parse_one(sentence).tree()) == "(saw I (bird a) .)"
