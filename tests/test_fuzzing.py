"""Damaged input is read, or refused with an error of our own. CONTRIBUTING.md has the long run."""

import json
import os
import random
import re
import struct
import zlib
from contextlib import suppress
from itertools import islice
from pathlib import Path

import pytest

import syntagma as sg
from syntagma.fst.files import compile_sealed
from syntagma.parse.util import grammar_from, parser_for

ROUNDS = int(os.environ.get("SYNTAGMA_FUZZ_ROUNDS", "200"))
EXAMPLES = Path(__file__).parents[1] / "examples"
SIGNS = [*"()[]{}<>\"'\\/|&-+*?^$%#@:;,.=!~_0\n\t \0é猫\u2028\ud800", "->", "99999", "-1", "1e999"]
WORDS = "the dog saw a cat in the park and the cat ran".split()
TAGGED = [list(zip(WORDS, "DNVDNPDNCDNV", strict=True))] * 3

pytestmark = pytest.mark.filterwarnings("ignore")


def damaged(text, rng):
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(rng.choice([1, 1, 2, 4])):
        start = rng.randrange(len(pieces) + 1)
        stop = start + rng.choice([0, 1, 1, 3, 20])
        elsewhere = rng.choices([*pieces, "a"], k=rng.choice([1, 2]))
        repeated = pieces[start:stop] * rng.choice([2, 2, 2, 1500 // (stop - start + 1)])
        pieces[start:stop] = rng.choice([[], [rng.choice(SIGNS)], elsewhere, repeated])
    return "".join(pieces)


def grammar(kind):
    def use(text, rng):
        parser = parser_for(grammar_from(text, "fuzz", kind), max_size=20_000)
        tokens = rng.choices(sorted(parser.words, key=str) or ["a"], k=rng.randrange(5))
        return [*map(str, islice(parser.parse(tokens), 3)), parser.explain(tokens)]

    return [path.read_text("utf-8") for path in EXAMPLES.glob(f"grammars/*.{kind}")], use


def transducer(text, rng):
    machine = compile_sealed(text)
    return machine.generate(rng.choice(["cat", "fox+N+Pl", ""])), machine.analyze("cats")


def formula(kind):
    def use(text, _):
        read = kind.fromstring(text)
        assert kind.fromstring(str(read)) == read
        return read.simplify().free()

    return use


def tree(text, _):
    read = sg.Tree.fromstring(text)
    assert sg.Tree.fromstring(str(read)) == read
    return read.to_svg(), read.to_text(), read.chomsky_normal_form()


def conllu(text, _):
    doc = sg.Doc.from_conllu(text)
    return doc.to_conllu(), [(s.to_svg(), [t.head for t in s]) for s in doc.sentences], doc.entities


def features(text, _):
    read = sg.FeatStruct(text)
    return str(read), read.unify(sg.FeatStruct("[a=[n=?x], b=?x]"))


NOTATIONS = {
    **{kind: grammar(kind) for kind in ("cfg", "pcfg", "fcfg", "ccg", "tag", "mcfg", "rtn")},
    "tree": (["(S (NP (D the) (N dog)) (VP (V saw) (NP it)) (. .))"], tree),
    "features": (
        ["[a=(1)[n=sg, +p], b->(1), c=<\\x.f(x)>, d={?x+?y}, e=NP[]/VP, f=[1,2]]"],
        features,
    ),
    "formula": (
        ["all x.(dog(x) -> exists y.(-(x = y) & saw(x,y)))", r"(\P Q.P(Q) <-> q)(\x.f(x), a)"],
        formula(sg.Expression),
    ),
    "drs": (
        [r"([x],[dog(x), -([y],[saw(x,y)]) -> ([],[p:([],[x = y])])]) + (\z.([],[PRO(z)]))(x)"],
        formula(sg.DrtExpression),
    ),
    "valuation": (["a => b\nsee => {(b, c), (c, b)}\nd => {b}"], lambda t, _: sg.read_valuation(t)),
    "transducer": (
        [
            *((EXAMPLES / f"morphology/english.{x}").read_text("utf-8") for x in ("lexc", "twolc")),
            "define V [a|e];\ndefine R(x) x -> o || V _ ;\nregex [V|c|t]+ .o. R(t);\n",
            "[a:b | {cat}]* .o. b (->) c || _ .#. ,, a @-> o // ~$[c^2] _",
            "0\t1\tc\tk\n1\t1\ta\t@0@\n1\t2\tt\tt\n2\n",
        ],
        transducer,
    ),
    "query": (
        [
            '[lemma="see" & !(upos="N.*"%c | word!="a")]{1,3} ("a" | "c.t")+ [] within s',
            '[] >nsubj|obj ([] >> "the") <root []',
        ],
        lambda text, _: list(sg.analyze(" ".join(WORDS)).match(text)),
    ),
    "chunks": (
        ["NP: {<D>?<N.*|J>{1,2}} # nouns\n }<V>+{\n <N>}{<D>\n <N>{}<P>\nPP: <V>{<P><NP>}<C>"],
        lambda text, _: sg.RegexpParser(text).parse(TAGGED[0]),
    ),
    "conllu": (
        [
            (Path(__file__).parent / "fixtures/french.conllu")
            .read_text("utf-8")[:1500]
            .rpartition("\n\n")[0]
            + "\n\n"
        ],
        conllu,
    ),
    "dependencies": (
        ["the\tD\t2\tdet\ndog\tN\t3\tnsubj\nran\tV\t0\troot\n"],
        lambda text, _: sg.DependencyGraph(text).tree(),
    ),
}


@pytest.mark.parametrize("name", NOTATIONS)
def test_notations(name):
    seeds, use = NOTATIONS[name]
    accepted = 0
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        text = damaged(rng.choice(sorted(seeds)), rng)
        try:
            with suppress(sg.SyntagmaError):
                use(text, rng)
                accepted += 1
        except Exception as error:
            raise AssertionError(f"seed {seed}: {text[:600]!r}") from error
    assert 0 < accepted < ROUNDS


def forged(content, rng):
    """Change a number in a saved thing's header or arrays, and give it the right checksum."""
    magic, version, _, length = struct.unpack_from("<8sIIQ", content)
    header, arrays = content[24 : 24 + length].decode(), bytearray(content[24 + length :])
    if arrays and rng.random() < 0.6:
        entry = rng.choice(list(json.loads(header)["arrays"].values()))
        place = min(entry["offset"] + rng.randrange(48), len(arrays) - 1)
        arrays[place] = rng.choice([0, 1, 9, 127, 255])
    else:
        old = rng.choice(list(re.finditer(r"\d+|true|false|null|\[[^][]*\]", header)))
        new = rng.choice(["0", "1", "-1", "70000", "[]", "null", '"a"'])
        header = header[: old.start()] + new + header[old.end() :]
    body = (padded := header.encode().ljust(len(header) + -(24 + len(header)) % 64)) + arrays
    return struct.pack("<8sIIQ", magic, version, zlib.crc32(body), len(padded)) + body


TREES = [sg.Tree.fromstring("(S (NP (D the) (N dog)) (VP (V saw) (NP (D a) (N cat))))")] * 3
TEXTS = ["the dog saw a cat", "a cat ran", "the park and the dog", "the cat ran in the park"]


def tags(tagger):
    return tagger.tag([*WORDS, "new"])


MODELS = {
    "fst": (lambda: sg.FST.fromstring("[a:b | {cat}]*"), lambda m: m.generate("acat")),
    "lm": (lambda: sg.LanguageModel.train([WORDS], order=3), lambda m: m.perplexity([WORDS])),
    "hmm": (lambda: sg.HiddenMarkovModelTagger.train(TAGGED), tags),
    "perceptron": (lambda: sg.PerceptronTagger(load=False).train(TAGGED), tags),
    "bigram": (lambda: sg.BigramTagger(TAGGED, backoff=sg.DefaultTagger("N")), tags),
    "tfidf": (lambda: sg.TfidfVectorizer().fit(TEXTS), lambda m: m.transform(TEXTS)),
    "treebank": (lambda: sg.TreebankParser.train(TREES), lambda m: m.parse_one(WORDS[:5])),
    "segmenter": (
        lambda: sg.UnigramTokenizer(sg.FreqDist(WORDS)),
        lambda m: m.tokenize("thedogsaw"),
    ),
}


@pytest.mark.parametrize("name", MODELS)
def test_saved_models(name, tmp_path):
    make, use = MODELS[name]
    model = make()
    model.save(tmp_path / "whole")
    assert str(use(type(model).load(tmp_path / "whole"))) == str(use(model))
    content = (tmp_path / "whole").read_bytes()
    for seed in range(ROUNDS):
        (path := tmp_path / f"forged-{seed}").write_bytes(forged(content, random.Random(seed)))
        try:
            with suppress(sg.SyntagmaError):
                use(type(model).load(path))
        except Exception as error:
            raise AssertionError(f"seed {seed}") from error
