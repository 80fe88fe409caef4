import json
import lzma
import pickle
import random
from itertools import islice, product

import numpy as np
import pytest

from syntagma.core import container
from syntagma.core.errors import (
    ArgumentError,
    ArgumentTypeError,
    FormatError,
    LanguageError,
    ModelError,
)
from syntagma.translate import Translator, Weights, read_parallel, translator as module
from syntagma.translate.words import joined, tokens

NOUNS = {"Hund": "dog", "Mann": "man", "Ball": "ball", "Garten": "garden", "Tisch": "table"}
VERBS = {"gesehen": "seen", "gefunden": "found", "gekauft": "bought"}
PAIRS = [
    *(
        (f"Der {a} hat den {b} {v}.", f"The {NOUNS[a]} has {VERBS[v]} the {NOUNS[b]}.")
        for a, b, v in product(NOUNS, NOUNS, VERBS)
        if a != b
    ),
    *((f"Der {a} ist hier.", f"The {b} is here.") for a, b in NOUNS.items()),
]


@pytest.fixture(scope="module")
def model():
    return Translator.train(iter(PAIRS))


def test_reordering_names_compounds_and_case(model):
    assert (model.source, model.target) == ("de", "en")
    assert model.translate("Der Hund hat den Hund gesehen.") == "The dog has seen the dog."
    assert model("Der McCoy ist hier.") == "The McCoy is here."
    assert {"garden", "table"} < {*model("der Gartentisch ist hier").split()}
    assert model("der Tisch ist hier") == "the table is here"
    assert model("Der 北京 ist hier.") == "The 北京 is here."
    assert model("DER HUND IST HIER.") == "THE DOG IS HERE."
    assert model.phrases("Hund")[0].target == "dog"
    assert model.phrases("Katze") == model.phrases("") == []


def test_layout(model):
    text = "  Der Hund ist hier. Der Ball ist hier.\nDer Mann\n\n\n12\n\nDer Hund\nist hier.\n"
    wanted = "  The dog is here. The ball is here.\nThe man\n\n\n12\n\nThe dog is here.\n"
    assert model.translate(text) == wanted
    assert model.translate(text, lines=True).count("\n") == text.count("\n")
    assert model.translate_many(["", " \n"]) == ["", " \n"]
    assert model.translate("der Hund " * 300).split().count("dog") == 300


@pytest.mark.parametrize(
    "text", ["l'homme, « oui » (x)!", "他有 3.5 元。", 'don\'t "go"...', "यह घर है।"]
)
def test_tokens_give_the_text_back(text):
    assert joined(tokens(text, None)) == text.replace(" 3.5 ", "3.5")


def derivations(lattice, model, size, covered=frozenset(), last=(-1, 0), said=()):
    """Yield the score of every way to go on, by the definition."""
    weights = model.weights
    if len(covered) == size:
        yield weights.lm * model.lm.logprob([model._names[word] for word in said])
    for option, (start, end) in enumerate(zip(lattice.starts, lattice.ends, strict=True)):
        if covered.isdisjoint(span := range(start, end)):
            words, values = [w for w in lattice.words[option] if w >= 0], lattice.values[option]
            turn = values[5 if start == last[1] else 6 if end == last[0] else 7]
            own = np.dot([*values[:5], turn, 1, len(words), abs(start - last[1])], weights[:-1])
            rest = derivations(
                lattice, model, size, covered | {*span}, (start, end), (*said, *words)
            )
            yield from (own + score for score in rest)


@pytest.mark.parametrize("seed", range(8))
def test_a_wide_beam_finds_every_derivation_in_order(seed):
    rng = random.Random(seed)
    model = Translator.train(
        [
            [" ".join(rng.choices(x, k=rng.randint(1, 4))) for x in ("abcd", "wxyz")]
            for _ in range(12)
        ]
    )
    model.weights, model.beams = Weights(*(rng.uniform(-1, 1) for _ in range(9))), 2000
    sentence = " ".join(rng.choices("abcde", k=4))
    lattice, _ = model._one(sentence)
    wanted = sorted(derivations(lattice, model, 4), reverse=True)[:50]
    found = [(lattice.features(path) @ model.weights).sum() for path in islice(lattice.paths(), 50)]
    assert found == pytest.approx(wanted)
    best, steps = model.nbest(sentence, 3), model.steps(sentence)
    assert best[0].score == pytest.approx(wanted[0]) == steps[-1].score
    assert best[0].text == model(sentence) == " ".join(step.target for step in steps)


def test_reach_bounds_jumps(model):
    copy = pickle.loads(pickle.dumps(model))
    for copy.reach in range(4):
        steps = copy.steps("gesehen hier den hat Hund ist Der Ball gekauft den")
        assert max(step.jump for step in steps) <= copy.reach


def test_tuning_mends_bad_weights(data_folder, monkeypatch):
    with lzma.open(data_folder / "mt/multi30k-train.tsv.xz", "rt", encoding="utf-8") as file:
        pairs = [line.split("\t")[1::-1] for line in islice(file, 1400)]
    monkeypatch.setattr(module, "_ENOUGH_TO_TUNE", 1000)
    monkeypatch.setattr(module, "_TUNING_ROUNDS", 1)
    monkeypatch.setattr(module, "Weights", lambda: Weights(words=-2))
    model = Translator.train(pairs[:1200])
    score = model.evaluate(pairs[1200:]).bleu
    model.weights = Weights(words=-2)
    assert score > max(15, model.evaluate(pairs[1200:]).bleu)


def test_saving(model, tmp_path):
    model.save(path := tmp_path / "model")
    assert Translator.load(path).nbest(PAIRS[0][0]) == model.nbest(PAIRS[0][0])
    for name in "text", "starts":
        with container.load(path, "translator", 1) as (data, arrays):
            container.save(
                tmp_path / name, "translator", 1, data, arrays | {name: arrays[name] + 99}
            )
        with pytest.raises(ModelError, match="damaged"):
            Translator.load(tmp_path / name)


def test_bad_input(model):
    with pytest.raises(LanguageError, match="looks French, but the translator reads German"):
        model.translate("Le chien est dans le jardin avec les enfants.")
    with pytest.raises(ArgumentError, match="nothing to learn"):
        Translator.train([("", "a")])
    with pytest.raises(ArgumentTypeError, match="pair 1"):
        Translator.train(["ab"])


FEW = [("Der Hund, der bellt, ist hier.", 'The "barking" dog is here.'), *PAIRS[:8]]


def table(pattern, top=""):
    return top + "".join(
        pattern.format(*pair, n=n, q=pair[1].replace('"', '""')) + "\n"
        for n, pair in enumerate(FEW)
    )


@pytest.mark.parametrize(
    ("name", "text", "sides"),
    [
        ("a.tsv", table("{0}\t{1}"), {}),
        ("a.txt", table("{0} ||| {1}"), {}),
        ("a.tsv", table("{n}\tdeu\t{0}\t{1}\r\n"), {}),
        ("a.csv", table('"{0}","{q}"', "My corpus\n\nGerman,English\n"), {}),
        ("a.csv", table('{0};"{q}"', "source;target\n"), {}),
        ("a.tsv", table("{1}\t{0}", "Target\tSource\n"), {}),
        ("a.tsv", table("{1}\t{0}"), {"source": "German"}),
        (
            "a.tsv",
            table("{1}\tLe chien est dans le jardin.\t{0}"),
            {"source": "de", "target": "en"},
        ),
        ("a.tsv", table("{1}\tx y\t{0}"), {"source": "3", "target": "1"}),
        ("a.tsv", table("{1}\tx y\t{0}", "New\tNote\tOld\n"), {"source": "old", "target": "new"}),
        ("a.jsonl", "\n".join(json.dumps({"translation": {"de": a, "en": b}}) for a, b in FEW), {}),
    ],
)
def test_tables(name, text, sides, tmp_path):
    (tmp_path / name).write_text(text, "utf-16", newline="")
    assert read_parallel(tmp_path / name, **sides) == FEW


def test_files_that_do_not_fit(tmp_path):
    (one := tmp_path / "a.de").write_text("eins\nzwei\ndrei\n")
    (other := tmp_path / "a.en").write_text("one\ntwo\n\n")
    with pytest.raises(FormatError, match=r"a\.de has 3 and .*a\.en has 2"):
        read_parallel(one, other)
    with pytest.raises(FormatError, match="only one column"):
        read_parallel(one)
    (numbered := tmp_path / "ids.tsv").write_text(table("{n}\t{0}"))
    with pytest.raises(FormatError, match="fewer than two columns of text"):
        read_parallel(numbered)
    (wide := tmp_path / "a.tsv").write_text(table("{0}\t{1}\t{1}"))
    with pytest.raises(ArgumentError, match=r"3 columns of text.*1 \(de\), 2 \(en\)"):
        read_parallel(wide)


def test_commands(syntagma, tmp_path):
    files, saved = [tmp_path / "train.de", tmp_path / "train.en"], tmp_path / "de-en.model"
    for file, lines in zip(files, zip(*PAIRS, strict=True), strict=True):
        file.write_text("\n".join(lines))
    assert syntagma("train", "translator", *files, "-o", saved).returncode == 0
    done = syntagma("translate", "--model", saved, stdin=b"Der Ball ist hier.\r\n\r\nDer Mann")
    assert done.stdout == "The ball is here.\n\nThe man\n"
    scores = json.loads(syntagma("evaluate", saved, *files[::-1], "--format", "json").stdout)
    assert scores == pytest.approx({"sentences": len(PAIRS), "bleu": 100, "chrf": 100})
    done = syntagma("translate", "--model", saved, "--to", "id", stdin=b"Der Mann")
    assert (done.returncode, "to English, not Indonesian" in done.stderr) == (1, True)


def test_a_classroom_corpus_with_crossing_words():
    rows = """el gato duerme=the cat sleeps; el perro come=the dog eats; un gato come=a cat eats;
        el gato negro come=the black cat eats; un perro negro corre=a black dog runs;
        un gato blanco duerme=a white cat sleeps; el perro blanco corre=the white dog runs;
        un perro duerme=a dog sleeps"""
    model = Translator.train([row.strip().split("=") for row in rows.split(";")])
    assert model.translate("el gato blanco corre") == "the white cat runs"
    assert model.translate("el gato corre") == "the cat runs"
