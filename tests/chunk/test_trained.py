import pickle
import random

import pytest

import syntagma as sg
from syntagma import tag
from syntagma.chunk import (
    EntityRecognizer,
    TaggerChunker,
    TaggerSegmenter,
    tagstr2tree,
    tree2conlltags,
)
from syntagma.core.errors import ArgumentError, ArgumentTypeError, FormatError, ModelError

TREES = [
    tagstr2tree("[the/DT dog/NN] saw/VBD [a/DT big/JJ cat/NN]"),
    tagstr2tree("[it/PRP] gave/VBD [a/DT boy/NN] [the/DT ball/NN]"),
] * 3
NEW = tagstr2tree("[the/DT owl/NN] ate/VBD [a/DT small/JJ mouse/NN]")
DRUGS = ["aspirin", "vitamin C", "St. John's wort", "ibuprofen", "cod liver oil"]
FRAMES = ["Take {} daily.", "It hurts. She was given {} at noon.", "  Is {} safe?\n\nAsk."]
TEXTS = [
    (frame.format(drug), [(frame.index("{"), frame.index("{") + len(drug), "DRUG")])
    for frame in FRAMES
    for drug in DRUGS
]
CHINESE = [["我", "喜欢", "猫"], ["他们", "喜欢", "图书馆"], ["猫", "在", "图书馆"]]


def copies(model, path):
    model.save(path)
    return model, type(model).load(path), pickle.loads(pickle.dumps(model))


@pytest.mark.parametrize(
    ("tagger", "reads"),
    [
        (lambda: tag.PerceptronTagger, "tokens"),
        (lambda: tag.CRFTagger(), "tokens"),
        (lambda: tag.MaxentTagger.train, "tokens"),
        (lambda: lambda data: tag.PerceptronTagger(load=False).train(data), "tokens"),
        (lambda: tag.UnigramTagger, "tags"),
        (lambda: tag.HiddenMarkovModelTagger, "tags"),
        (lambda: tag.TnT, "tags"),
        (lambda: tag.BrillTaggerTrainer(tag.DefaultTagger("O"), tag.brill.brill24()), "tags"),
        (lambda: lambda data: tag.BigramTagger(data, backoff=tag.UnigramTagger(data)), "tags"),
    ],
)
def test_any_tagger_is_a_chunker(tagger, reads, tmp_path):
    chunker = TaggerChunker.train(iter(TREES), tagger=tagger())
    assert chunker.reads == reads
    for each in copies(chunker, tmp_path / "m"):
        assert each.parse(NEW.leaves()) == NEW
        assert each.parse([]) == sg.Tree("S", [])


def test_the_forms_of_data():
    triples, lines = [*map(tree2conlltags, TREES)], []
    chunker = TaggerChunker.train([[], *triples], report=lines.append)
    assert chunker.accuracy(triples).f_measure() == 1
    assert lines[0].startswith("pass 1")
    by_words = TaggerChunker.train([[(word, iob) for word, _, iob in row] for row in triples])
    assert by_words.parse(TREES[0].leaves()) == TREES[0]
    assert by_words.chunks("the dog saw a cat".split()) == [(0, 2, "NP"), (3, 5, "NP")]
    with pytest.raises(ArgumentTypeError, match="pos_tag"):
        chunker.parse(["the", "dog"])


def test_part_of_conll2000(nltk_file):
    nltk_file("corpora/conll2000")
    data = sg.corpus.conll2000.iob_sents("test.txt")
    assert TaggerChunker.train(data[:1000]).accuracy(data[1000:1500]).f_measure() > 0.89


def test_entities_in_text_and_tokens(tmp_path):
    text = "Ünal came.  She was given zinc at noon. Take cod liver oil daily."
    for each in copies(EntityRecognizer.train(iter(TEXTS)), tmp_path / "m"):
        assert each.recognize(text) == [("zinc", "DRUG", 26, 30), ("cod liver oil", "DRUG", 45, 58)]
        assert each.recognize("Take vitamin C daily .".split()) == [("vitamin C", "DRUG", 1, 3)]
        assert each.recognize("") == each.recognize([]) == each.recognize(" \n") == []
    assert each.evaluate(TEXTS).scores() == {"DRUG": (15, 15, 15)}
    with pytest.raises(ModelError, match="entity recognizer"):
        TaggerChunker.load(tmp_path / "m")


def test_entities_in_text_without_spaces():
    recognizer = EntityRecognizer.train([("猫在北京。", [(2, 4, "LOC")])])
    assert recognizer.recognize("他在北京。") == [("北京", "LOC", 2, 4)]
    with pytest.raises(ArgumentTypeError):
        recognizer.recognize([["猫", "在"], ["北", "京"]])


def test_spans_as_people_mark_them():
    seen = []

    def spy(data):
        seen.extend(data)
        return tag.UnigramTagger(data)

    data = [
        ("anti-aspirin x", {"entities": [[5, 13, "D"]]}),
        {"text": "Go. Now. No", "entities": [{"start": 0, "end": 7, "label": "T"}]},
        [("zinc", "NN", "B-D")],
    ]
    recognizer = EntityRecognizer.train(data, tagger=spy)
    assert seen == [
        [("anti-", "O"), ("aspirin", "B-D"), ("x", "O")],
        [("Go", "B-T"), (".", "I-T"), ("Now", "I-T"), (".", "O")],
        [("No", "O")],
        [("zinc", "B-D")],
    ]
    assert recognizer.evaluate(data[:1]).recall() == 0  # The gold spans do not help to tokenize.


@pytest.mark.parametrize("repeats", [1, 20])
def test_segmenter(repeats, tmp_path):
    for each in copies(TaggerSegmenter.train(iter(CHINESE * repeats)), tmp_path / "m"):
        assert each.tokenize("他们在图书馆\r\n喜 欢猫") == [
            "他们",
            "在",
            "图书馆",
            "喜",
            "欢",
            "猫",
        ]
    assert each.evaluate(CHINESE) == (9, 9, 9)
    rng = random.Random(0)
    for text in ("".join(rng.choices("我喜欢 \na\u0301😀", k=size)) for size in range(60)):
        assert "".join(each.tokenize(text)) == "".join(text.split())
    assert TaggerSegmenter(tag.DefaultTagger("S")).tokenize("a\u0301b") == ["a\u0301", "b"]


@pytest.mark.parametrize(
    ("model", "data", "error", "message"),
    [
        (TaggerChunker, [], ArgumentError, "no sentences"),
        (TaggerChunker, "the dog", ArgumentTypeError, "expected sentences"),
        (TaggerChunker, NEW, ArgumentTypeError, "expected sentences"),
        (TaggerChunker, ["the dog"], ArgumentTypeError, "sentence 1"),
        (TaggerChunker, [[("a", "DT", "O")]], ArgumentError, "no chunks"),
        (TaggerChunker, [[("a", "DT", "B-NP"), ("b", "O")]], ArgumentError, "sentence 1, token 2"),
        (TaggerChunker, [NEW, [("a", "DT")]], FormatError, "sentence 2, token 1: 'DT' is not"),
        (EntityRecognizer, [("a b", [])], ArgumentError, "no entities"),
        (EntityRecognizer, [("a b", [(0, 9, "X")])], ArgumentError, "text 1: .* 3 characters"),
        (EntityRecognizer, [("a b", [(0, 3, "X"), (2, 3, "Y")])], ArgumentError, "overlap"),
        (EntityRecognizer, [("a b", [("a", "X")])], ArgumentTypeError, "start, end, label"),
        (TaggerSegmenter, ["我 喜欢"], ArgumentTypeError, "sentence 1"),
        (TaggerSegmenter, [["我", "猫"]], ArgumentError, "nothing to learn"),
    ],
)
def test_bad_data(model, data, error, message):
    with pytest.raises(error, match=message):
        model.train(data)
