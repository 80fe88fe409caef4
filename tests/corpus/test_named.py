import re

import nltk
import pytest

import syntagma as sg
from syntagma import corpus

WORDS = """brown gutenberg inaugural reuters webtext genesis state_union nps_chat movie_reviews
treebank treebank_chunk conll2000 conll2002 indian semcor comtrans words names swadesh"""


@pytest.fixture(autouse=True)
def _data(nltk_file):
    nltk_file("corpora/brown")


@pytest.mark.parametrize("name", WORDS.split())
def test_words_and_tags_are_as_in_nltk(name):
    ours, theirs = getattr(corpus, name), getattr(nltk.corpus, name)
    assert ours.fileids() == theirs.fileids()
    some = ours.fileids()[-1 :: -(len(ours.fileids()) // 3 + 2)]
    assert ours.words(some)[:20_000] == list(theirs.words(some)[:20_000])
    if hasattr(theirs, "tagged_words"):
        assert ours.tagged_words(some)[:20_000] == list(theirs.tagged_words(some)[:20_000])


@pytest.mark.parametrize(
    ("name", "method", "argument"),
    [
        ("brown", "tagged_paras", "ca01"),
        ("treebank", "parsed_sents", "wsj_0003.mrg"),
        ("conll2000", "chunked_sents", "test.txt"),
        ("conll2002", "iob_sents", "ned.testa"),
        ("semcor", "tagged_chunks", "brown1/tagfiles/br-a01.xml"),
        ("toolbox", "entries", "rotokas.dic"),
        ("udhr", "words", "Polish-Latin2"),
        ("verbnet", "frames", "put-9.1"),
        ("verbnet", "classids", "give"),
        ("verbnet", "fileids", ["admire-31.2", "obtain-13.5.2-1"]),
        ("sinica_treebank", "parsed_sents", "parsed"),
        ("conll2007", "tagged_sents", "eus.test"),
    ],
)
def test_structures_are_as_in_nltk(name, method, argument):
    ours, theirs = (
        getattr(getattr(each, name), method)(argument) for each in (corpus, nltk.corpus)
    )
    assert [*map(repr, ours)] == [*map(repr, theirs)]


def test_every_brown_tag_maps_as_published(nltk_file):
    rows = nltk_file("taggers/universal_tagset/en-brown.map").read_text().splitlines()
    assert [(tag, sg.map_tag("brown", "universal", tag)) for tag, _ in map(str.split, rows)] == [
        tuple(row.split()) for row in rows
    ]


def test_sizes():
    brown, reuters = corpus.brown, corpus.reuters
    assert (len(brown.fileids()), len(brown.categories()), len(brown.words())) == (
        500,
        15,
        1_161_192,
    )
    assert (len(corpus.inaugural.fileids()), len(corpus.udhr.fileids())) == (59, 310)
    assert (len(reuters.fileids()), len(reuters.categories())) == (10_788, 90)
    assert sum(name.startswith("test/") for name in reuters.fileids()) == 3019
    assert reuters.categories("training/9865") == ["barley", "corn", "grain", "wheat"]
    emma = "austen-emma.txt"
    assert (len(corpus.gutenberg.raw(emma)), len(corpus.gutenberg.words(emma))) == (
        887_071,
        192_427,
    )
    assert len(corpus.treebank_chunk.chunked_sents()[0]) == 11


def test_emma_has_the_sentences_that_the_manual_gives():
    """Punkt finds 7,752, but it never ends a sentence at Austen's `.--`."""
    sentences = corpus.gutenberg.sents("austen-emma.txt")
    assert len(sentences) == 8004
    assert sum(sentence[-1] == ".--" for sentence in sentences) > 8004 - 7752


def test_the_statistics_of_one_file():
    words = corpus.brown.words("ca01")
    tokens, types = len(words), len({*map(str.lower, words)})
    sentences, letters = len(corpus.brown.sents("ca01")), sum(map(len, words))
    assert (tokens, sentences, types) == (2242, 98, 800)
    means = [letters / tokens, tokens / sentences, tokens / types]
    assert means == pytest.approx([4.57, 22.88, 2.80], abs=0.005)


def test_brown_by_genre():
    tags = sg.FreqDist(tag for _, tag in corpus.brown.tagged_words(categories="news"))
    assert [tags[tag] for tag in ("NN", "NP", "NNS", "NN-TL")] == [13_162, 6866, 5066, 2486]
    pairs = (
        (genre, w) for genre in ("news", "romance") for w in corpus.brown.words(categories=genre)
    )
    rows = sg.ConditionalFreqDist(pairs).tabulate(samples="can could may might must will".split())
    assert rows == [("news", 93, 86, 66, 38, 50, 389), ("romance", 74, 193, 11, 51, 45, 43)]


def test_word_lists_and_records():
    assert len(set(corpus.names.words("male.txt")) & set(corpus.names.words("female.txt"))) == 365
    letters = sg.FreqDist("egivrvonl")
    found = [
        w for w in corpus.words.words() if len(w) >= 6 and "r" in w and sg.FreqDist(w) <= letters
    ]
    assert (len(found), found[0], found[-1]) == (19, "glover", "virole")
    assert dict(corpus.swadesh.entries(["fr", "en"]))["chien"] == "dog"
    assert len(corpus.cmudict.dict()["fire"]) == 2
    assert [len(corpus.ppattach.attachments(x)) for x in ("training", "test")] == [20_801, 3097]
    pairs = corpus.rte.pairs("rte3_test.xml")
    assert (len(pairs), sum(pair.value for pair in pairs)) == (800, 410)
    assert corpus.comtrans.aligned_sents()[0].alignment == {(0, 0), (1, 1), (1, 2), (2, 3)}
    instance = corpus.propbank.instances()[0]
    assert instance.predicate.select(instance.tree).leaves() == ["join"]
    assert corpus.propbank.roleset("turn.01").get("name") == "rotation"


def test_the_book():
    from syntagma.book import sent1, sent9, text1, text2, text4

    assert (sent1, sent9[-1]) == (["Call", "me", "Ishmael", "."], ".")
    assert (len(text1), len(text1.vocab()), len(text1.vocab().hapaxes())) == (260_819, 19_317, 9002)
    assert [len(text1.concordance_list(word)) for word in ("monstrous", "whale")] == [11, 1226]
    assert {score for _, score in text1.similar("monstrous")} == {1}
    shared = {"_".join(pair) for pair, _ in text2.common_contexts(["monstrous", "very"])}
    assert shared == {"am_glad", "a_pretty", "a_lucky", "is_pretty", "be_glad"}
    assert text4.collocations()[:2] == [("United", "States"), ("fellow", "citizens")]
    assert text1.collocations()[:2] == [("Sperm", "Whale"), ("Moby", "Dick")]
    axes = text4.dispersion_plot("citizens democracy freedom duties America".split())
    assert [len(line.get_xdata()) for line in axes.lines] == [241, 65, 180, 92, 240]


@pytest.mark.parametrize("name", ["sentence_polarity", "subjectivity"])
def test_sentences_by_category(name):
    ours, theirs = getattr(corpus, name), getattr(nltk.corpus, name)
    assert ours.categories() == theirs.categories()
    last = ours.categories()[-1]
    assert ours.sents(categories=last)[:40] == list(theirs.sents(categories=last)[:40])
    assert len(ours.sents()) == {"sentence_polarity": 10_662, "subjectivity": 10_000}[name]


def test_opinions_and_senses():
    lexicon, tweets = corpus.opinion_lexicon, corpus.twitter_samples
    assert (len(lexicon.positive()), len(lexicon.negative())) == (2006, 4783)
    name = "positive_tweets.json"
    assert tweets.strings(name) == nltk.corpus.twitter_samples.strings(name)
    assert tweets.tokenized(name)[0][-1] == ":)"
    happy = corpus.sentiwordnet.senti_synsets("happy", "a")[0]
    assert (str(happy), happy.obj_score()) == ("<happy.a.01: PosScore=0.875 NegScore=0.0>", 0.125)
    assert len([*corpus.sentiwordnet.all_senti_synsets()]) == 117_659
    uses = corpus.senseval.instances("interest.pos")
    for ours, theirs in zip(
        uses[:30], nltk.corpus.senseval.instances("interest.pos"), strict=False
    ):
        assert ours == (theirs.word, theirs.position, theirs.context, theirs.senses)
    assert len(uses) == 2368
    assert corpus.shakespeare.xml("hamlet.xml")[0].text.startswith("The Tragedy of Hamlet")


def test_relations_in_the_news():
    pattern, name = re.compile(r".*\bin\b(?!\b.+ing)"), "NYT_19980315"
    ours, theirs = (
        [
            (m.sem.rtuple(relation, lcon=True), m.sem.clause(relation, "IN"))
            for doc in m.corpus.ieer.parsed_docs(name)
            for relation in m.sem.extract_rels("ORG", "LOC", doc, "ieer", pattern)
        ]
        for m in (sg, nltk)
    )
    assert ours == theirs
    assert ours[0][1] == "IN('whyy', 'philadelphia')"


def test_the_dependency_treebank(nltk_file):
    nltk_file("corpora/dependency_treebank")
    ours, theirs, name = corpus.dependency_treebank, nltk.corpus.dependency_treebank, "wsj_0003.dp"
    assert ours.tagged_sents(name) == list(theirs.tagged_sents(name))
    assert [str(graph.tree()) for graph in ours.parsed_sents(name)] == [
        str(graph.tree()) for graph in theirs.parsed_sents(name)
    ]


def test_the_turns_of_switchboard():
    ours, theirs = corpus.switchboard, nltk.corpus.switchboard
    assert ours.tagged_turns()[:200] == [*map(list, theirs.tagged_turns()[:200])]
    assert [*map(len, ours.discourses())] == [*map(len, theirs.discourses())]


def test_mac_morpho_keeps_its_full_stops():
    ours, theirs = corpus.mac_morpho.tagged_sents()[:9], nltk.corpus.mac_morpho.tagged_sents()[:9]
    assert ours == [[*sentence, (".", ".")] for sentence in theirs]


def test_the_parts_of_records():
    document = corpus.ieer.parsed_docs("APW_19980314")[0]
    assert (document.doctype, document.date_time) == ("NEWS STORY", "03/14/1998 10:36:00")
    parts = corpus.propbank.instances()[103].inflection
    assert parts == parts.form + parts.tense + parts.aspect + parts.person + parts.voice == "vp--a"


def test_verbnet_has_no_marks_of_doubt_and_refuses_a_bad_id():
    verbnet = corpus.verbnet
    (name,) = verbnet.classids(wordnetid="nab%2:35:01")
    assert "nab%2:35:01" in verbnet.wordnetids(name)
    with pytest.raises(ValueError, match="no class"):
        verbnet.shortid("give")
