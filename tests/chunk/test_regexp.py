import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import syntagma as sg
from syntagma.chunk import RegexpChunkParser, RegexpParser, regexp
from syntagma.core.errors import ArgumentTypeError, GrammarError


def tagged(text):
    return [*map(sg.str2tuple, text.split())]


def shape(tree):
    return (tree.label(), [*map(shape, tree)]) if isinstance(tree, list) else tree


DOG = tagged("the/DT little/JJ dog/NN barked/VBD at/IN the/DT cat/NN")
TAGS = ["A", "B", "C", "AB"]


def pattern(rng):
    def piece():
        atom = rng.choice(
            ["<A>", "<B>", "<C>", "<A.*>", "<A|C>", "<.*>", "<X>", "<X|Y>", "(<A><B>|<C>)"]
        )
        return atom + rng.choice(["", "", "", "?", "*", "+", "+?"])

    return "".join(piece() for _ in range(rng.choice([1, 1, 2, 3])))


def sentences(rng):
    return [[*enumerate(rng.choices(TAGS, k=rng.randint(1, 12)))] for _ in range(12)]


@pytest.mark.parametrize("seed", range(100))
def test_cascades_agree_with_nltk(seed):
    nltk = pytest.importorskip("nltk")
    rng = random.Random(seed)
    forms = ["{P}", "{<A|B>{2,3}}", "{^P}", "{P$}", "}P<.*>{", "P{}P", "<A|B>{P}<.*>", "{P}<C>"]
    lines = []
    for label in rng.choices("XY", k=rng.randint(1, 3)):
        # NLTK fails when a split matches outside chunks, or a split or a chink matches nothing.
        chosen = ["{<.*>+}", "P}{P<.*>"] if rng.random() < 0.3 else ["{P}"]
        lines += [f"{label}:", *chosen, *rng.choices(forms, k=rng.randrange(3))]
    grammar = "".join(pattern(rng) if c == "P" else c for c in "  # Why.\n".join(lines))
    loop = rng.randint(1, 2)
    ours, theirs = RegexpParser(grammar, loop=loop), nltk.RegexpParser(grammar, loop=loop)
    for sentence in sentences(rng):
        assert shape(ours.parse(sentence)) == shape(theirs.parse(sentence)), grammar


@pytest.mark.parametrize("name", ["UnChunkRule", "ExpandLeftRule", "ExpandRightRule"])
def test_rule_objects_agree_with_nltk(name):
    nltk = pytest.importorskip("nltk")
    rng = random.Random(name)
    for _ in range(30):
        first, *rest = (pattern(rng) for _ in range(2 if name == "UnChunkRule" else 3))
        if name == "ExpandRightRule":  # In NLTK, a match can use up the start of the next one.
            first += "<C>"
        ours, theirs = (
            m.RegexpChunkParser([m.ChunkRule(first, ""), getattr(m, name)(*rest, "")])
            for m in (regexp, nltk.chunk.regexp)
        )
        for sentence in sentences(rng):
            assert shape(ours.parse(sentence)) == shape(theirs.parse(sentence)), str(ours)


def test_the_little_dog(capsys):
    parser = RegexpParser("NP: {<DT>?<JJ>*<NN>}  # A noun: with its words\n}<JJ>{")
    assert parser.steps(DOG)[0] == (
        "NP",
        "{<DT>?<JJ>*<NN>}",
        "A noun: with its words",
        "{<DT> <JJ> <NN>} <VBD> <IN> {<DT> <NN>}",
    )
    assert parser.parse(DOG, trace=1) == RegexpParser(str(parser)).parse(iter(DOG))
    assert "{<DT>} <JJ> {<NN>}" in capsys.readouterr().out
    tree = pickle.loads(pickle.dumps(RegexpParser("NP: {<DT>?<JJ>*<NN>}"))).parse(DOG)
    assert tree == sg.Tree("S", [sg.Tree("NP", DOG[:3]), *DOG[3:5], sg.Tree("NP", DOG[5:])])


def test_conll2000_noun_phrases(nltk_file):
    nltk_file("corpora/conll2000")
    gold = sg.corpus.conll2000.chunked_sents("test.txt", chunk_types=["NP"])
    score = RegexpParser("NP: {<[CDJNP].*>+}").accuracy(gold)
    assert str(score).split()[4::2] == ["87.7%", "70.6%", "67.8%", "69.2%"]


def test_the_first_treebank_sentence(nltk_file):
    nltk_file("corpora/treebank")
    tree = sg.corpus.treebank_chunk.chunked_sents()[0]
    assert tree.to_svg().count(">NP<") == 4


@pytest.mark.parametrize(
    ("grammar", "text", "expected"),
    [
        ("", "a/A", "(S a/A)"),
        ("X: {<A>}", "", "(S )"),
        ("X: {<PRP$><NN>}", "my/PRP$ a/NN i/PRP b/NN", "(S (X my/PRP$ a/NN) i/PRP b/NN)"),
        ("X:\r\n{<#|:>+}\r\n", "a/# b/: c/C", "(S (X a/# b/:) c/C)"),
        ("X: {<[^V]+>}", "a/A b/B c/V", "(S (X a/A) (X b/B) c/V)"),
        ("X: {<C>}\n<A>}{<B>", "a/A b/B c/C", "(S a/A b/B (X c/C))"),
        ("X: {<.*>+}\n}<A>${", "a/A b/A", "(S (X a/A) b/A)"),
        ("X: {<N.*>}", "untagged", "(S untagged/None)"),
        ("\ufeff名詞句: { <名詞> + }", "猫/名詞", "(S (名詞句 猫/名詞))"),
    ],
)
def test_awkward_tags_and_grammars(grammar, text, expected):
    assert str(RegexpParser(grammar).parse(tagged(text))) == expected


def test_a_tree_is_chunked_further_and_left_unchanged():
    tree = RegexpParser("NP: {<DT><JJ>?<NN>}", "ROOT").parse(DOG)
    stage = RegexpChunkParser([regexp.RegexpChunkRule.fromstring("{<IN><NP>}")], "PP")
    result = RegexpParser([stage]).parse(tree)
    assert (result.label(), result[-1].label(), len(tree)) == ("ROOT", "PP", 4)


def test_long_sentences_and_threads():
    grammar = "NP: {<A>+}\n{<B><C>?}\n<A>{}<B>\n}<C>{\nVP: {<AB><NP>}"
    rng = random.Random(0)
    many = [[*enumerate(rng.choices(TAGS, k=size))] for size in [*range(200), 100_000]]
    with ThreadPoolExecutor(4) as pool:
        trees = list(pool.map(RegexpParser(grammar).parse, many))
    assert trees == RegexpParser(grammar).parse_sents(many)
    assert [tree.leaves() for tree in trees] == many


@pytest.mark.parametrize(
    ("grammar", "message"),
    [
        ("{<A>}", ":1:1: expected a label"),
        ("NP: {<A>}\n  {<B><C}", ":2:7: this < has no >"),
        ("NP: {<A> B}", ":1:10: expected a tag"),
        ("NP: {<A>", ":1:5: this brace has no partner"),
        ("NP: <A>", ":1:5: this rule has no braces"),
        ("NP: {<A>}{<B>}", ":1:10: this rule has too many"),
        ("NP: {<A>(<B>}", r":1:9: missing \)"),
        ("NP: {<A><*B>}", ":1:9: nothing to repeat"),
        ("NP: <A>}<B>{", ":1:8: a chink takes no context"),
        ("NP: { }", ":1:5: this rule has no pattern"),
    ],
)
def test_errors_have_places(grammar, message):
    with pytest.raises(GrammarError, match=message):
        RegexpParser(grammar)


@pytest.mark.parametrize("tokens", ["the dog", ["the", "dog"], [DOG], [("a",)], None])
def test_tokens_need_tags(tokens):
    with pytest.raises(ArgumentTypeError, match=r"pos_tag|list of tokens"):
        RegexpParser("NP: {<NN>}").parse(tokens)
