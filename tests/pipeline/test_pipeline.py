import gc
import itertools
import pickle
import random
import tracemalloc
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

import syntagma as sg
from syntagma.core.errors import ArgumentError, ArgumentTypeError, MissingResourceError
from syntagma.doc import formats
from syntagma.pipeline.pieces import LONGEST_PASSAGE


def exact(doc):
    """Everything about each word, down to the last bit of its confidences."""
    return [
        (t.text, t.lemma, t.xpos, t.feats, t.deprel, t.entity, t.tag_confidence, t.head_confidence)
        for t in doc
    ], [t.head and t.head.index - t.index for t in doc]


def assert_trees(doc):
    assert sum(map(len, doc.sentences)) == len(doc)
    for sentence in doc.sentences:
        (root,) = [token for token in sentence if token.head is None]
        assert root.subtree == list(sentence)
        assert [token for token in sentence if token.deprel == "root"] == [root]


@pytest.fixture(scope="module")
def texts(story):
    rng, words = random.Random(0), story.split(" ")
    sizes = [0, 1, 2, 700, *(rng.randrange(60) for _ in range(300))]
    return [" ".join(rng.choices(words, k=size)) for size in sizes] + ["word " * 600, "ha " * 250]


def test_a_sentence():
    doc = sg.analyze("She builds self-driving cars.")
    assert [t.text for t in doc] == ["She", "builds", "self", "-", "driving", "cars", "."]
    subject, verb = doc[:2]
    assert (subject.upos, subject.head, subject.deprel) == ("PRON", verb, "nsubj")
    assert (verb.lemma, verb.xpos, verb.feats["Tense"], verb.head) == ("build", "VBZ", "Pres", None)
    assert 0.9 < verb.tag_confidence <= 1
    assert 0.9 < subject.head_confidence <= 1


def test_clitics_are_words_of_one_surface_token():
    doc = sg.analyze("I don’t know, you cannot and we didnt.")
    joined = [[word.text for word in token] for token in doc.surface_tokens if len(token) > 1]
    assert joined == [["do", "n’t"], ["can", "not"], ["did", "nt"]]


def test_names_and_codes_stay_whole():
    text = "Send an IM about 3M , 5G , Q3 and 3e-10"
    assert [token.text for token in sg.analyze(text)] == text.split()


def test_decomposed_accents_change_nothing_but_the_text():
    text = "Zoë met José at the cafés."
    composed, decomposed = (
        sg.analyze(unicodedata.normalize(form, text), "en") for form in ("NFC", "NFD")
    )
    assert [word[1:] for word in exact(composed)[0]] == [word[1:] for word in exact(decomposed)[0]]


def test_any_text_gives_slices_and_trees(pipeline, texts):
    for text, doc in zip(texts, pipeline.pipe(texts), strict=True):
        assert doc.text == text
        assert all(token.text == text[token.start : token.end] for token in doc)
        assert_trees(doc)


def test_analysis_does_not_depend_on_batch_or_threads(pipeline, texts):
    alone = [exact(pipeline(text)) for text in texts]
    threaded = sg.Pipeline.load("en", threads=3)
    assert [exact(doc) for doc in pipeline.pipe(texts)] == alone
    assert [exact(doc) for doc in threaded.pipe(texts[::-1])] == alone[::-1]
    with ThreadPoolExecutor(4) as pool:
        assert [exact(doc) for doc in pool.map(pipeline, texts)] == alone
    whole = exact(threaded("\n\n".join(texts)))
    assert whole[0] == [word for words, _ in alone for word in words]


@pytest.mark.parametrize("pretokenized", [False, True])
@pytest.mark.parametrize("separator", ["\n\n", " "])
def test_a_stream_adds_up_to_the_whole(pipeline, texts, separator, pretokenized):
    text = " \n" + separator.join(texts * 2)
    chunks = [text[i : i + 999] for i in range(0, len(text), 999)]
    docs = list(pipeline.stream(chunks, pretokenized=pretokenized))
    whole = pipeline(text, pretokenized=pretokenized)
    assert len(docs) > 2
    assert "".join(doc.text for doc in docs) == text
    assert "".join(formats.conllu(docs)) == whole.to_conllu()
    assert "".join(formats.jsonl(docs)) == whole.to_jsonl()


def test_a_stream_with_no_sentence_ends_or_spaces_stays_bounded(pipeline):
    for unit in ("word ", "x", "雨停了。"):
        docs = itertools.islice(pipeline.stream(itertools.repeat(unit * 5000)), 2)
        assert [0 < len(doc.text) <= LONGEST_PASSAGE + 10_000 for doc in docs] == [True, True]


def test_pipe_is_lazy():
    docs = sg.Pipeline.load("en", threads=2).pipe(itertools.repeat("It rains."))
    assert next(docs).text == "It rains."


@pytest.mark.parametrize("layer", ["tags", "morphology", "lemmas", "dependencies", "entities"])
def test_one_layer_is_as_it_is_among_all(pipeline, story, layer):
    full, part = pipeline(story).to_dataframe(), sg.analyze(story, layers=[layer]).to_dataframe()
    assert 5 < len(part.columns) < 9
    assert part.equals(full[part.columns])


@pytest.mark.parametrize("text", ["", " \n\0"])
def test_empty_text(text):
    doc = sg.analyze(text)
    assert (len(doc), doc.text, doc.to_conllu(), doc.to_jsonl()) == (0, text, "", "")
    assert doc.sentences == doc.entities == doc.noun_chunks == doc.surface_tokens == []
    assert len(doc.to_dataframe()) == 0
    assert doc.to_svg().startswith("<svg")


@pytest.mark.parametrize("word", ["ACGT" * 50000, "9" * 200_000, "\ud800", "é" * 200_000], ids=len)
def test_odd_words(word):
    assert [token.text for token in sg.analyze(f"See {word}\0now", "en")] == ["See", word, "now"]


def test_a_very_long_sentence(pipeline):
    text = "the dog saw a cat and " * 1700
    doc = pipeline(text, pretokenized=True)
    assert [len(sentence) for sentence in doc.sentences] == [10200]
    assert_trees(doc)
    assert_trees(pipeline(text))


def test_pretokenized_text_keeps_its_words_and_lines(pipeline):
    doc = pipeline("It's late. We left.\r\n\n  self-driving  cars\n", pretokenized=True)
    words = [[token.text for token in sentence] for sentence in doc.sentences]
    assert words == [["It's", "late.", "We", "left."], ["self-driving", "cars"]]


def test_memory_stays_bounded(pipeline):
    def grown_by(numbers):
        tracemalloc.start()
        for _ in pipeline.pipe(f"order {number}" for number in numbers):
            pass
        gc.collect()
        size = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        return size

    assert grown_by(range(20_000)) < 1_000_000


def test_saving_and_pickling(pipeline, story, tmp_path):
    pipeline.save(tmp_path / "copy.model")
    for copy in (sg.Pipeline.load(tmp_path / "copy.model"), pickle.loads(pickle.dumps(pipeline))):
        assert exact(copy(story)) == exact(pipeline(story))


def test_wrong_arguments(pipeline):
    with pytest.raises(ArgumentError, match="Did you mean lemmas"):
        sg.analyze("Hi", layers="tags,lemas")
    with pytest.raises(MissingResourceError, match="train pipeline"):
        sg.analyze("Hallo", lang="de")
    with pytest.raises(ArgumentError, match="threads"):
        sg.Pipeline.load("en", threads=0)
    with pytest.raises(ArgumentTypeError, match="many texts"):
        pipeline.pipe("One text")
    with pytest.raises(ArgumentTypeError, match="expected text"):
        list(pipeline.pipe(["Fine", None]))
